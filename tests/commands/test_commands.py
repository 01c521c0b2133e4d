import json
import sys

import pygame
import pytest

import game
from game.formats.native import share
from game.maze import Blueprint
from game.scenes import routes
from tests.commands.conftest import TEXTBOOK


def test_solve_as_json(clew):
    status, out, err = clew("solve - --border --moves 8 --json --trace", TEXTBOOK)
    report = json.loads(out)
    dfs, bfs = report.pop("results")
    assert (status, err) == (0, "")
    assert report.pop("notes")
    assert report == {"rows": 5, "cols": 6, "moves": "8", "entry": [1, 1], "exits": [[3, 4]]}
    assert dfs["path"] == [[1, 1], [1, 2], [1, 3], [2, 3], [3, 4]]
    assert bfs["path"] == [[1, 1], [1, 2], [2, 3], [3, 4]]
    assert (bfs["steps"], bfs["length"]) == (3, pytest.approx(1 + 2 * 2**0.5))
    assert dfs["trace"][:2] == [["add", 1, 1], ["add", 1, 2]]


def test_no_path(clew):
    status, out, _err = clew("solve maze.txt --border --engine astar --json")
    (result,) = json.loads(out)["results"]
    assert status == 1
    assert [result[key] for key in ("found", "steps", "length", "path")] == [False, None, None, []]
    assert "trace" not in result
    assert "BFS: no path" in clew("solve maze.txt")[1]


def test_solve_as_text(clew):
    out = clew("solve maze.txt --border --moves 8 --engine dfs --trace")[1]
    assert "# S o o # #\n# #   o # #\n# #   # E #" in out
    assert "(1,1) (1,2) (1,3) (2,3) (3,4)" in out
    assert "(1, 1), a corner" in out
    assert "push" in out


def test_the_direction_order_changes_the_path(clew):
    out = clew("solve - --engine dfs --order RDLU --json", "00\n00")[1]
    assert json.loads(out)["results"][0]["path"] == [[0, 0], [0, 1], [1, 1]]


def test_a_huge_answer_is_shortened(clew):
    out = clew("solve -", "0" * 3000)[1]
    assert len(out) < 2000
    assert "(0,2999)" in out


@pytest.mark.parametrize(
    ("command", "expected_message"),
    [
        ("solve maze.txt --border --to 3,1", "exit (3, 1) is on a wall"),
        ("solve maze.txt --from 9,9", "off the grid"),
        ("solve maze.txt --from here", "row and a column"),
        ("solve maze.txt --engine best", "invalid choice"),
        ("solve maze.txt --wall 5", "--wall must name a symbol"),
        ("solve maze.txt --all --limit 2.5", "--limit: must be an integer greater than 0"),
        ("solve lost.txt", "lost.txt: There is no such file"),
        ("solve .", "folder"),
        ("solve -", "empty"),
        ("maze.txt", "clew --help"),
        ("generate --size 9000x9", "8192"),
        ("generate --size 9x9 --count 2", "PDF"),
        ("generate --size 9x9 --density 0.5", "no option"),
        ("generate --size 900x900 -o a.pdf", "501"),
        ("convert maze.txt a.doc", "extension"),
        ("convert maze.txt a.csv --solution", "does not apply"),
        ("convert maze.txt no/a.csv", "no such folder"),
        ("convert maze.txt maze.txt --force", "overwrite"),
        ("edit lost.png", "no such file"),
    ],
)
def test_bad_input(clew, command, expected_message):
    status, out, err = clew(command)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert expected_message in err


def test_control_characters_never_reach_the_terminal(clew):
    code = share.encode(game.Maze.from_text("SE", title="a\x1b[2Jb"))
    for command in (["solve", code], ["check", "\x1b[2J\udcff"], ["solve", code, "--\x1b"]):
        assert "\x1b" not in "".join(clew(command)[1:])


def test_generate_is_the_python_call(clew, tmp_path):
    out = clew("generate --size 12x15 --algorithm wilson --seed 7 --moves 8 --loops 0.5")[1]
    assert str(game.generate(12, 15, algorithm="wilson", seed=7, moves="8", loops=0.5)) in out
    assert clew("generate --size 9x9 --count 3 --solution -o a.pdf") == (0, "", "")
    assert (tmp_path / "a.pdf").read_bytes().count(b"/MediaBox") == 4


def test_check_many(clew, tmp_path):
    for name, grid in {"trap": "E.S>.", "blocked": "S#E", "draft": "S.1"}.items():
        (tmp_path / name).write_text(f"format = 1\ngrid = '{grid}'")
    status, out, _err = clew("check trap blocked draft --json")
    keys = ("file", "solvable", "par", "walls_to_open")
    reports = list(map(json.loads, out.splitlines()))
    assert [[report[key] for key in keys] for report in reports] == [
        ["trap", True, 2, []],
        ["blocked", False, None, [[0, 1]]],
        ["draft", False, None, []],
    ]
    assert (status, clew("check trap")[0]) == (1, 0)
    status, out, err = clew("check lost draft")
    assert (status, "lost" in err, "no exit" in out) == (2, True, True)


def test_convert_replaces_only_with_force(clew, tmp_path):
    (out := tmp_path / "out.toml").write_text("mine")
    assert "--force" in clew("convert maze.txt out.toml")[2]
    assert out.read_text() == "mine"
    assert clew("convert maze.txt out.toml --force --title New")[:2] == (0, "")
    assert game.load(out).title == "New"


def test_no_solution_to_draw(clew, tmp_path):
    assert clew("convert maze.txt a.svg --solution")[0] == 1
    assert not (tmp_path / "a.svg").exists()


def test_window_commands(clew, opened_routes, tmp_path):
    (tmp_path / "draft.toml").write_text("format = 1\ngrid = 'S.'")
    for command in ("", "play maze.txt --border", "watch maze.txt", "edit draft.toml", "edit new"):
        assert clew(command) == (0, "", "")
    menu, play, watch, draft, new = opened_routes
    assert (type(menu), type(play), type(watch)) == (routes.Menu, routes.Play, routes.Solve)
    assert (play.maze.rows, play.path) == (5, tmp_path / "maze.txt")
    assert isinstance(draft.level, Blueprint)
    assert new == routes.Edit(None, tmp_path / "new.toml")


def test_a_packs_level_is_watched_in_its_world(clew, opened_routes, tmp_path):
    (tmp_path / "pack.toml").write_text('world = "loom"')
    (tmp_path / "a.toml").write_text("format = 1\ngrid = 'S.E'")
    assert clew("watch a.toml")[0] == 0
    assert opened_routes[0].world == "loom"


def test_classic_pygame_is_named(clew, monkeypatch):
    monkeypatch.delattr("pygame.IS_CE")
    assert "pygame-ce" in clew("")[2]


@pytest.mark.parametrize(
    "command", ["", "play", "edit", "watch", "solve", "homework", "generate", "check", "convert"]
)
def test_help(clew, command):
    status, out, _err = clew(f"{command} --help")
    assert (status, out.startswith(f"usage: clew {command}")) == (0, True)


def test_an_internal_error_is_logged_and_prints_no_traceback(clew, monkeypatch, home):
    monkeypatch.setattr("game.commands.solve.search", None)
    status, _out, err = clew("solve maze.txt")
    (log,) = (home / "logs").iterdir()
    assert (status, "Traceback" in err, str(log) in err) == (2, False, True)


def test_play_restores_the_thread_switch_interval(monkeypatch):
    monkeypatch.setattr("pygame.event.get", lambda *_, **__: [pygame.event.Event(pygame.QUIT)])
    original = sys.getswitchinterval()
    sys.setswitchinterval(0.0625)
    try:
        game.play(game.Maze.from_text("S.E"))
        assert sys.getswitchinterval() == pytest.approx(0.0625, abs=1e-5)
    finally:
        sys.setswitchinterval(original)
