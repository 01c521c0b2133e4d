import re
import textwrap
from pathlib import Path

from game.search import ENGINES, Engine, search
from tests.search.levels import generate_mixed_levels

PAGE = Path(__file__).parents[2] / "docs" / "architecture.md"


def test_the_engine_on_the_architecture_page_works(monkeypatch):
    recipe = PAGE.read_text(encoding="utf-8").partition("### Add an engine")[2]
    names = {}
    exec(textwrap.dedent(re.search(r"```python\n(.*?)```", recipe, re.DOTALL)[1]), names)
    engine = Engine("newest", "Newest", "stack", names["search_newest_first"], "dfs")
    monkeypatch.setitem(ENGINES, engine.name, engine)
    for maze, _reference in generate_mixed_levels(30):
        assert search(maze, "newest").trace == search(maze, "dfs-push-all").trace
