"""Files with labelled parts, and the removals in a table of steps."""

import re

import pytest

from game.gameplay.campaign import list_textbook_levels
from game.maze import Maze
from game.runtime.errors import MazeError
from game.search import ENGINES, solve
from game.teaching.marking.labelled import PartMarker
from game.teaching.marking.mark import Convention
from game.teaching.marking.parts import read_parts
from game.teaching.step_table import format_step_table

MAZE = list_textbook_levels()[0].maze


def format_engine_path(engine, order=None, stride=1):
    cells = solve(MAZE, engine, order=order).path.tolist()[::stride]
    return " ".join(f"({row},{col})" for row, col in cells)


def list_table_rows(engine):
    return list(format_step_table(solve(MAZE, engine)))


def mark_parts(text, order_of=None):
    marker = PartMarker(MAZE, Convention(), None, order_of)
    return {part.name: marker.mark(part) for part in read_parts(text)}


def get_verdicts(text):
    return {name: mark.verdict for name, mark in mark_parts(text).items()}


@pytest.mark.parametrize(
    "layout",
    [
        "DFS: {}\nBFS: {}",
        "Name: Ada\nExercise 7: DFS and BFS\n\ndfs path = {}\r\nbfs path = {}",
        "DFS path {}\nBFS path {}",
        "DFS: {} BFS: {}",
        "## DFS\nPath: {}\n## BFS\nPath: {}",
        "1. **DFS path:** {}\n2. **BFS path:** {}",
        "a) Path found by depth-first search:\n{}\nb) Path of BFS (14 steps):\n{}",
        "DFS 的路径\uff1a{}\nBFS 的路径\uff1a{}",
        "姓名\uff1a小明\n深度优先搜索路径\uff1a{}\n广度优先\uff1a{}",
        '"DFS path","{}"\n"BFS path","{}"',
    ],
)
def test_both_paths_are_found_however_they_are_labelled(layout):
    text = layout.format(format_engine_path("dfs"), format_engine_path("bfs"))
    assert get_verdicts(text) == {"dfs path": "shortest", "bfs path": "shortest"}


def test_the_key_of_every_engine_is_right():
    engines = [name for name in ENGINES if name != "dfs-unmark"]
    text = "\n".join(f"{ENGINES[name].label} path: {format_engine_path(name)}" for name in engines)
    text += "".join(
        "\n".join(["", ENGINES[name].label, *list_table_rows(name)]) for name in engines
    )
    found = mark_parts(text)
    assert set(found) == {f"{name} {kind}" for name in engines for kind in ("path", "table")}
    assert all(mark.is_correct for mark in found.values())


def test_a_path_other_than_the_engines_is_wrong_and_its_convention_is_named():
    text = f"DFS: {format_engine_path('dfs', 'ESWN')}"
    mark = mark_parts(text)["dfs path"]
    assert (mark.verdict, mark.first_wrong) == ("wrong", 1)
    assert "has (2,1) at step 1, not (1,2)" in mark.message
    assert "--order E," in mark.message
    text = f"DFS: {format_engine_path('dfs-push-all')}"
    assert mark_parts(text)["dfs path"].verdict == "wrong"
    assert mark_parts(text, "dfs-push-all")["dfs path"].verdict == "valid"
    assert mark_parts(f"DFS: {format_engine_path('dfs', stride=-1)}")["dfs path"].is_correct


@pytest.mark.parametrize("invalid_text", ["", "(1,1) (2, (3,1)"])
def test_a_blank_or_mistyped_part_does_not_stop_the_other(invalid_text):
    found = mark_parts(f"BFS path: {format_engine_path('bfs')}\nDFS path: {invalid_text}")
    assert (found["dfs path"].verdict, found["bfs path"].verdict) == ("error", "shortest")
    assert ("Line 2" if invalid_text else "empty") in found["dfs path"].message


def test_no_part_is_dropped_or_assigned_to_the_wrong_engine():
    assert set(get_verdicts(f"{format_engine_path('dfs')}\nBFS: {format_engine_path('bfs')}")) == {
        "",
        "bfs path",
    }
    text = "\n".join(
        [
            f"DFS path: {format_engine_path('dfs')}",
            f"BFS path: {format_engine_path('bfs')}",
            *list_table_rows("dfs"),
        ]
    )
    assert get_verdicts(text) == {"dfs path": "shortest", "bfs path": "shortest", "": "error"}
    with pytest.raises(MazeError, match="more than one"):
        read_parts("DFS: DDRR\nDFS: RRDD")


def test_removals_are_marked_where_a_table_has_them():
    rows = list_table_rows("bfs")[1:]
    without = [row for row in rows if "dequeue" not in row]
    assert mark_parts("\n".join(without), "bfs")[""].is_correct
    mark = mark_parts("\n".join([rows[0], *rows[2:]]), "bfs")[""]
    assert (mark.first_wrong, mark.step) == (1, 1)
    assert mark.message.startswith("Step 2 should be “dequeue (1,1)”, not “enqueue (2,1)”. A cell")
    assert "stopped before" in mark_parts("\n".join([*rows, "dequeue (8,8)"]), "bfs")[""].message
    assert (
        "--order-of bfs-late"
        in mark_parts("\n".join(list_table_rows("bfs-late")), "bfs")[""].message
    )


@pytest.mark.parametrize("has_heading", [True, False])
@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (r"(?<=\)) +\(1,1\)", " (2,1)", "“from” should be (1,1), not (2,1)."),
        (r"(?<=\)) +2 ", " 3 ", "“size” should be 2, not 3."),
    ],
)
def test_a_wrong_from_or_size_is_found(has_heading, old, new, reason):
    rows = list_table_rows("bfs")
    rows[4] = re.sub(old, new, rows[4], count=1)
    mark = mark_parts("\n".join(rows[not has_heading :]), "bfs")[""]
    assert (mark.verdict, mark.first_wrong, mark.message) == ("wrong", 3, f"Step 4: {reason}")


def test_a_wrong_score_is_found():
    rows = list_table_rows("astar")
    rows[1] = rows[1].replace(" 14 ", " 15 ", 1)
    assert "“h” should be 14, not 15" in mark_parts("\n".join(rows), "astar")[""].message


def test_unknown_columns_are_not_parsed_as_from_or_size():
    rows = [" ".join([*row.split()[:3], "(7,7)", "9"]) for row in list_table_rows("bfs")[1:]]
    assert mark_parts("\n".join(["step action cell next depth", *rows]), "bfs")[""].is_correct


@pytest.mark.parametrize(
    ("index", "row", "reason"),
    [
        (4, "dequeue (1,2)", "front"),
        (3, "dequeue (2,1)", "(1,1) still has a neighbour to try."),
        (4, "enqueue (3,1)", "(1,1) has no neighbour left to add."),
    ],
)
def test_a_wrong_row_has_its_reason(index, row, reason):
    rows = list_table_rows("bfs")[1:]
    mark = mark_parts("\n".join([*rows[:index], row]), "bfs")[""]
    assert mark.first_wrong == index
    assert reason in mark.message


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("a.S.A!=E\n#.######\n########\n.......M", {}),
        ("S.a\n.AE", {"taut": True}),
        ("S$._\n.#$#\n.|.E", {}),
    ],
)
@pytest.mark.parametrize("engine", ["dfs", "bfs", "astar"])
def test_the_columns_of_a_table_with_states_are_read(engine, text, details):
    maze = Maze.from_text(text, **details)
    (part,) = read_parts("\n".join(format_step_table(solve(maze, engine))))
    assert PartMarker(maze, Convention(), None, engine).mark(part._replace(kind="table")).is_correct
    assert all(row.values for row in part.answer.rows)
