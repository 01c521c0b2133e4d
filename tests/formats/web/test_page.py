"""Writing a page, and reading its levels back."""

import re
from pathlib import Path

import pytest

import game
from game import export
from game.analysis.reachability import enumerate_states
from game.cli import main
from game.formats import AmbiguousError, read
from game.formats.native import share
from game.formats.pack import is_pack, read_pack
from game.formats.web import graph, texts
from game.gameplay import campaign
from game.maze import Maze, TooManyStatesError
from game.runtime.errors import MazeError
from game.runtime.i18n import load_catalogue
from game.runtime.resources import ASSETS
from game.scenes.routes import Edit, OpenPack, Play

STORED = Path(__file__).parents[2] / "stored"
LEVEL = Maze.from_text(
    "S$_.x\n.|E#M", title="</script> 迷宫", author="A & B", tip="<b>", fog=2, taut=True, pen=3
)


def encode_mazes(mazes):
    return list(map(share.encode, mazes))


@pytest.mark.parametrize(("command", "route_type"), [("play", Play), ("edit", Edit)])
def test_a_page_opens_whole_in_the_window(tmp_path, monkeypatch, command, route_type):
    routes = []
    monkeypatch.setattr("game.app.run", lambda route, _menu: routes.append(route))
    export.save(LEVEL, tmp_path / "one.html")
    export.save([LEVEL, LEVEL], tmp_path / "two.html")
    assert main([command, str(tmp_path / "one.html")]) == 0
    assert main([command, str(tmp_path / "two.html"), *["--pick", "2"] * (command == "edit")]) == 0
    assert list(map(type, routes)) == [route_type, OpenPack if command == "play" else Edit]
    assert share.encode(game.load(tmp_path / "one.html")) == share.encode(LEVEL)


def test_a_page_carries_its_pack(tmp_path):
    original = read_pack(STORED / "pack-1")
    assert main(["convert", str(original.source), "--force", str(tmp_path / "set.html")]) == 0
    assert is_pack(tmp_path / "set.html")
    copy = read_pack(tmp_path / "set.html")
    assert encode_mazes(copy.load_mazes()) == encode_mazes(original.load_mazes())
    for name in ("title", "author", "description", "world"):
        assert getattr(copy, name) == getattr(original, name)
    assert len(copy.optional_levels) == len(original.optional_levels) > 0
    with pytest.raises(AmbiguousError, match="--pick"):
        game.load(tmp_path / "set.html")


def test_the_stored_sample_opens():
    mazes = read_pack(STORED / "page-1.html").load_mazes()
    assert encode_mazes(mazes) == encode_mazes(read_pack(STORED / "pack-1").load_mazes())
    assert share.encode(game.load(STORED / "page-1.html", pick=2)) == share.encode(mazes[1])


def test_the_campaign_is_one_page_under_2_mb(tmp_path):
    path = tmp_path / "campaign.html"
    assert main(["convert", "--campaign", str(path)]) == 0
    assert path.stat().st_size < 2_000_000
    expected = {(level.maze.title, level.world) for level in campaign.list_campaign_levels()}
    assert {(level.maze.title, level.world) for level in read_pack(path).levels} == expected


def test_the_shipped_level_with_the_most_states_and_a_large_maze_are_under_150_kb():
    def count_states(maze):
        board = maze.create_board()
        return len(enumerate_states(board, board.pack_state(maze.start))[0])

    shipped = [maze for pack in campaign.list_shipped_packs() for maze in pack.load_mazes()]
    for maze in (max(shipped, key=count_states), game.generate(201, 201, seed=1)):
        assert len(export.render(maze, "html")) < 150_000


def test_options_name_a_single_level():
    maze = read(export.render(LEVEL, "html", title="New", author="Ada")).maze
    assert (maze.title, maze.author, maze.tip) == ("New", "Ada", LEVEL.tip)


@pytest.mark.parametrize(
    ("taut", "count"), [(False, "has 600 states"), (True, "has over 512 states")]
)
def test_too_many_states_are_refused_with_the_count_and_the_limit(monkeypatch, taut, count):
    monkeypatch.setattr(graph, "MAX_STATES", 128)
    monkeypatch.setattr(graph, "_MAX_COUNTED_STATES", 512)
    maze = Maze.from_text("\n".join(["S" + "." * 29, *["." * 30] * 18, "." * 29 + "E"]), taut=taut)
    with pytest.raises(TooManyStatesError, match=f"{count}; the limit for a web page is 128"):
        export.render(maze, "html")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda page: page[: page.index(b'"codes"') + 20], "damaged or truncated"),
        (lambda page: page.replace(b'"codes":["', b'"codes":[],"x":["'), "damaged or truncated"),
        (lambda page: page.replace(b'{"format":1', b'{"format":2'), "newer Clew"),
        (lambda page: page.replace(b"clew-levels", b"other"), "cannot read this kind"),
    ],
)
def test_a_faulty_page_gets_a_clear_error(change, message):
    with pytest.raises(MazeError, match=message):
        read(change(export.render(LEVEL, "html")))


def test_the_viewer_uses_exactly_the_exported_messages():
    source = "".join(path.read_text("utf-8") for path in (ASSETS / "web").iterdir())
    keys = {key.removesuffix("One") for key in texts.list_messages(load_catalogue("en"))}
    assert set(re.findall(r'(?:format\(|data-text=|data-label=|notice = )"(\w+)"', source)) <= keys
    assert {key for key in keys if not re.search(rf"\b{key}\b", source)} == set()


def test_the_editor_and_the_pack_screens_export_pages(launch, tmp_path):
    window = launch(Edit(LEVEL, None))
    window.press("ctrl+e")
    for label in ("Web page", "Export…"):
        window.click(label)
    window.type(f"{tmp_path / 'level'}\n")
    window.wait_until_idle()
    assert share.encode(game.load(tmp_path / "level.html")) == share.encode(LEVEL)

    window = launch(OpenPack(STORED / "pack-1"))
    window.wait_until_idle()
    for label in ("More", "Export as a web page…"):
        window.click(label)
    window.type(f"{tmp_path / 'set'}\n")
    window.wait_until_idle()
    assert read_pack(tmp_path / "set.html").title == read_pack(STORED / "pack-1").title
