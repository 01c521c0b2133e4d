import csv
import json
import shlex

import pytest

from game import load, solve
from game.cli import main
from tests.samples import SHARED_MAZES, needs_shared

pytestmark = needs_shared


def load_answers():
    return [
        {**row, "file": table.parent / row["file"]}
        for table in sorted(SHARED_MAZES.rglob("answers.tsv"))
        for row in csv.DictReader(table.read_text().splitlines(), delimiter="\t")
    ]


def iter_scenario_problems(path):
    """Yield the entry, exit and optimal length of each problem in the scenario file `path`."""
    for line in path.read_text().splitlines()[1:]:
        if line.strip():
            *_rest, x, y, goal_x, goal_y, length = line.split()
            yield (int(y), int(x)), (int(goal_y), int(goal_x)), float(length)


@pytest.mark.parametrize("answer", load_answers(), ids=lambda answer: answer["file"].name)
def test_known_answers(answer, capsys):
    file = str(answer["file"])
    status = main(["solve", file, *shlex.split(answer["options"]), "--engine", "bfs", "--json"])
    out, err = capsys.readouterr()
    if status == 2 or answer["must"] == "refuse":
        assert (status, out) == (2, "")
        assert "refuse" in answer["must"], err
    else:
        report = json.loads(out)
        actual = report["rows"], report["cols"], report["results"][0]["steps"]
        assert actual == tuple(int(answer[name]) for name in ("rows", "cols", "steps"))


@pytest.mark.parametrize("path", sorted(SHARED_MAZES.glob("*/*.scen")), ids=lambda path: path.name)
def test_a_star_matches_the_published_lengths(path):
    maze, all_problems = load(path.with_suffix("")), list(iter_scenario_problems(path))
    for entry, exit, length in all_problems[:: len(all_problems) // 12]:
        assert solve(maze, "astar", entry=entry, exit=exit).length == pytest.approx(
            length, abs=0.01
        )
