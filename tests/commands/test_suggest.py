import json
from pathlib import Path

import pytest

from game import load

LEVEL = "# The idea.\nformat = 1\ngrid = '''\nS...E\n.###.\n..a..\n'''\n"


@pytest.fixture(autouse=True)
def level_file(clew):
    Path("level.toml").write_text(LEVEL)


def test_json_has_a_row_for_every_wall_and_floor(clew):
    status, output, _errors = clew("suggest level.toml --json")
    report = json.loads(output)
    assert (status, report["par"], len(report["edits"])) == (0, 4, 12)
    assert {"at": [0, 2], "tile": "#", "par": 8, "solutions": 1} in report["edits"]
    assert {"at": [1, 2], "tile": ".", "par": 4, "solutions": 1} in report["edits"]


def test_tiles_adds_symbols_and_an_unwinnable_edit_is_null(clew):
    Path("line.txt").write_text("S..E")
    edits = json.loads(clew("suggest line.txt --json --tiles ~S1")[1])["edits"]
    assert [(edit["tile"], edit["par"]) for edit in edits if edit["at"] == [0, 1]] == [
        ("#", None),
        ("~", 2),
        ("S", 2),
    ]


def test_the_text_report_and_an_unsolvable_level(clew):
    assert "(0,1) #  par 8, solutions 1" in clew("suggest level.toml")[1]
    Path("blocked.txt").write_text("S#E")
    assert clew("suggest blocked.txt")[0] == 1
    assert clew("suggest blocked.txt --goal harder -o out.toml")[0] == 1
    assert not Path("out.toml").exists()


def test_a_goal_keeps_comments_and_overwrites_only_with_force(clew):
    command = "suggest level.toml --goal simpler -o level.toml"
    status, _output, errors = clew(command)
    assert (status, "--force" in errors, Path("level.toml").read_text()) == (2, True, LEVEL)
    assert clew(f"{command} --force")[0] == 0
    assert Path("level.toml").read_text() == LEVEL.replace("..a..", ".....")


def test_harder_respects_edits_and_locks(clew):
    Path("room.txt").write_text("S....\n.....\n....E")
    output = clew("suggest room.txt --goal harder --edits 1 --lock 1,2 -o out.toml --json")[1]
    report = json.loads(output)
    changes = load("room.txt").symbols != load("out.toml").symbols
    assert (changes.sum(), changes[1, 2]) == (1, False)
    assert report["luck"] < report["before"]["luck"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--goal harder", "-o OUT"),
        ("-o out.toml", "needs --goal"),
        ("--tiles ?", "not a tile"),
        ("--goal harder --edits 0 -o out.toml", "from 1 to"),
        ("--goal harder --lock 9,9 -o out.toml", "off the grid"),
    ],
)
def test_bad_options_are_named(clew, arguments, expected):
    status, _output, errors = clew(f"suggest level.toml {arguments}")
    assert (status, expected in errors) == (2, True)


def test_check_reports_solutions_and_redundant_pieces(clew):
    report = json.loads(clew("check level.toml --json")[1])
    assert (report["solutions"], report["redundant"]) == (1, [[2, 2]])
    assert "1 piece is redundant" in clew("check level.toml")[1]
