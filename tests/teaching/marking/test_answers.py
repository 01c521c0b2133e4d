"""Reading answers as students really write them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import export, generate
from game.formats.native import share
from game.maze import Direction
from game.runtime.errors import MazeError
from game.teaching.marking.answers import read_answer, read_answer_text
from game.teaching.marking.pasted import detect_answer, detect_answer_in_file

PATH = ((1, 1), (2, 1), (3, 1), (3, 12))
POSITIONS = [
    "(1,1) (2,1) (3,1) (3,12)",
    "[(1, 1), (2, 1), (3, 1), (3, 12)]",
    "[[1,1],[2,1],[3,1],[3,12]]",
    "[[ 1  1]\n [ 2  1]\n [ 3  1]\n [ 3 12]]",
    "[\n  [\n    1,\n    1\n  ],\n  [2, 1], [3, 1], [\n3,\n12\n]\n]",
    "[(np.int64(1), np.int64(1)), (2, 1), (3, 1), (3, 12)]",
    "(1,1)->(2,1) → (3,1) --> (3,12)",
    "(1,1)-(2,1)-(3,1)-(3,12).",
    "1,1 2,1 3,1 3,12",
    "\x1b[1;32m(1,1) (2,1) (3,1) (3,12)\x1b[0m",
    "[[1.0, 1.0], [2.0, 1.0], [3.0, 1.0], [3.0, 12.0]]",
    "1,1->2,1->3,1->3,12",
    "1 1\n2 1\n\n3 1\n3 12\n",
    "row;col\r\n1;1\r\n2;1\r\n3;1\r\n3;12",
    "1\t1\n2\t1\n3\t1\n3\t12",
    "step,row,col\n0,1,1\n1,2,1\n2,3,1\n3,3,12",
    "1. (1,1) start\n2. (2,1)\n3. (3,1)\n4. (3,12): exit",
    "Ada Lovelace 20240017\n2027-01-04\nPath from (1,1) to (3,12)\n(1,1) (2,1)\n(3,1) (3,12)",
    "Name: Wes\nStart: (1,1)\nPath (3 steps): (1,1), (2,1), (3,1), (3,12)\nLength: 3",
    "1.000000000000000000e+00 1.0e+00\n2.00E+00 1E+0\n3.0e+00 1.0e+00\n3.0e+00 1.2e+01",
    "r1c1 r2c1 r3c1 r3c12",
    "row 1, col 1\nrow 2, col 1\ncol 1, row 3\nRow 3, Column 12",
    '[{"row": 1, "col": 1}, {"row": 2,\n"col": 1}, {"row": 3, "col": 1}, {"row": 3, "col": 12}]',
    "row,col,note\n1,1,start\n2,1,\n3,1,turn\n3,12,exit",
    "| step | row | col |\n|--|--|--|\n| 1 | 1 | 1 |\n| 2 | 2 | 1 |\n| 3 | 3 | 1 |\n| 4 | 3 | 12 |",
    "There is no way left from row 2.\n1 1\n2 1\n3 1\n3 12",
    "Diagonals: no\n(1,1) (2,1) (3,1) (3,12)",
    "path = [(1,1), (2,1), (3,1), (3,12)]",
    "The path is (1,1) (2,1) (3,1) (3,12) (3 steps)",
    "路径\uff1a\uff08\uff11\uff0c1\uff09、(2\uff0c1)→(3,1)→(3,12)",
]
MOVES = [
    "DDRRRU",
    "ddrrru",
    "SSEEEN",
    "D, D, R, R, R, U",
    "down down right right right up",
    "Down -> Down -> Right -> Right -> Right -> Up",
    "['S', 'S', 'E', 'E', 'E', 'N']",
    "↓↓→→→↑",
    "D→D→R→R→R→U",
    "下下右右右上",
    "南 南 东 东 东 北",
    "2D 3R U",
    "D D 3R U",
    "D2 R3 U",
    "D2R3U1",
    "2 steps down, 3 steps right and 1 step up",
    "Move down 2 times, then right 3 times, finally up.",
    "向下2步\uff0c向右3步\uff0c再向上1步",
    "2 down, 3 right, 1 up",
    "down 2, right 3, up",
    "Wes\nMoves: DDR\nRRU",
    "1 D\n2 D\n3 R\n4 R\n5 R\n6 U",
]


@pytest.mark.parametrize("text", POSITIONS)
def test_positions_are_parsed_in_each_notation(text):
    assert read_answer(text).positions == PATH
    assert detect_answer(text, diagonals=False) == read_answer(text)


@pytest.mark.parametrize(
    "text", ["(i,j,d): (1,1,2) (2,1,2) (3,1,1) (3,12,0)", "(0,1,1) (1,2,1) (2,3,1) (3,3,12)"]
)
def test_a_third_number_in_each_position_is_ignored(text):
    assert read_answer(text).positions == PATH


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(1,1,2) (2,1,2)", ((1, 1), (2, 1))),
        ("(1,1,2) (2,1,2) (3,1,0)", ((1, 1), (2, 1), (3, 1))),
        ("(0,1,1) (1,1,2)", ((1, 1), (1, 2))),
        ("(0,1,1) (1,1,1) (2,1,2) (3,1,3)", ((1, 1), (1, 1), (1, 2), (1, 3))),
    ],
)
def test_the_rows_of_a_vertical_path_are_distinguished_from_step_numbers(text, expected):
    assert read_answer(text).positions == expected


@pytest.mark.parametrize("text", MOVES)
def test_moves_are_parsed_in_each_notation(text):
    assert "".join(direction.name for direction in read_answer(text).directions) == "SSEEEN"
    assert detect_answer(text, diagonals=False) == read_answer(text)


@pytest.mark.parametrize(
    ("text", "diagonals", "names"),
    [
        ("SE E south-east", True, "SE E SE"),
        ("SE E", False, "S E E"),
        ("SSEE", True, "S S E E"),
        ("DWR", False, "S WAIT E"),
        ("SWE", False, "S W E"),
        ("west wait", False, "W WAIT"),
    ],
)
def test_diagonals_and_waits(text, diagonals, names):
    assert read_answer(text, diagonals).directions == tuple(Direction[n] for n in names.split())


@pytest.mark.parametrize(
    ("text", "xy"),
    [
        ("1,2\n1,3", None),
        ("Max Young\n1,2\n1,3", None),
        ("col,row\n1,2\n1,3", True),
        ("Column\tRow\n1\t2\n1\t3", True),
        ("step;x;y\n5;1;2\n6;1;3", True),
        ("Path (x, y): (1,2) (1,3)", True),
        ("(x=1, y=2) (y=3, x=1)", True),
        ("列,行\n1,2\n1,3", True),
        ("y,x\n1,2\n1,3", False),
        ("row,col\n1,2\n1,3", False),
        ("(x, y) means (row, col)\n(1,2) (1,3)", False),
        ("Here x is the row.\nx,y\n1,2\n1,3", False),
    ],
)
def test_an_answer_may_say_which_number_is_the_column(text, xy):
    answer = read_answer(text)
    assert (answer.positions, answer.xy) == (((1, 2), (1, 3)), xy)
    assert detect_answer(text, diagonals=False) == answer


@pytest.mark.parametrize(
    "text",
    [
        "step action cell from size\n1 push (1,1) 1\n2 push (2,1) (1,1) 2\n3 pop (2,1) 1\n"
        "4 push (1,2) (1,1) 2",
        "step,action,row,col\n1,enqueue,1,1\n2,dequeue,1,1\n3,enqueue,2,1\n4,enqueue,1,2",
        "Push: (1,1)\nPush: (2,1)\nPop: (2,1)\nPush: (1,2)",
        '[["add", 1, 1], ["remove", 1, 1], ["add", 2, 1], ["add", 1, 2]]',
        "入栈(1,1) 入栈(2,1) 出栈(2,1) 入栈(1,2)",
    ],
)
def test_a_table_of_steps_gives_the_cells_that_it_adds(text):
    assert read_answer(text).added_positions == ((1, 1), (2, 1), (1, 2))
    assert detect_answer(text, diagonals=False) == read_answer(text)
    with_path = read_answer(text + "\nPath: (1,1) (1,2)")
    assert (with_path.positions, with_path.added_positions) == (
        ((1, 1), (1, 2)),
        ((1, 1), (2, 1), (1, 2)),
    )


@pytest.mark.parametrize(
    "text",
    [
        *("no path", "Ada\nNo path.", "None", "[]", "Answer: 没有路径", "此迷宫没有通路。"),
        *("-1", "NO", "false", "null", '{"path": null}', "Result: -1", "Path not found", "NO_PATH"),
        *("This maze cannot be solved.", "A path does not exist", "未找到路径", "No valid route!"),
        *("I couldn't find a path", "No path from (1,1) to (8,8)\nAda", "The exit is unreachable."),
    ],
)
def test_no_path(text):
    assert read_answer(text).claims_no_path


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("Ada Lovelace", "no answer"),
        ("(1,1) (2 (3,1)", "Line 1 has “(2”"),
        ("(1,1)\n(2.1)\n(3,1)", "Line 2"),
        ("(1,1) 2,1 (3,1)", "Line 1"),
        ("(1,1) (2,l) (3,1)", "Line 1"),
        ("(1,1) (2,1,3) (3,1)", "Line 1"),
        ("1 1\n2\n3 1", "Line 2"),
        ("1,1\n2,l\n3,1", "Line 2"),
        ("row,col\nn/a,1\n2,1", "Line 2"),
        (",1\n2,1\n3,1", "Line 1"),
        ("[[null, 1], [2, 1]]", "Line 1"),
        ("push (1,1)\npsuh (2,1)\npush (3,1)", "Line 2"),
        ("push (1,1)\npush (2,1)\nenqueue (1,1)", "more than one"),
        ("row,col\n1,1\ncol,row\n1,2", "row first in one heading"),
        ("step,x,y\n1,1,1\n2,1,l\n3,1,3", "Line 3"),
        ("row,col\n#DIV/0!,1\n2,1", "Line 2"),
        ("row,col\nabout 1,1\n2,1", "Line 2"),
        ('[["n/a", 1], [2, 1]]', "Line 1"),
        ("step,col\n0,1\n1,1", "a column for the row"),
        ("r1c1\nr21 r3c1", "Line 2"),
        ("from,action,cell\n,push,(1,1)\n(1,1),push,(2,1)", "before the column"),
        ("DD\nRX\nUU", "Line 2"),
        ("D2R3U", "either move"),
        ("DDEE", "mixes"),
        ("1,ad,1,1\n2,add,2,1\n3,add,3,1", "Line 1"),
        ("(1,1) (2,1) (2,2)\n(1,1) (1,2) (2,2)", "more than one"),
        ("first: DDRR\nsecond: RRDD", "more than one"),
        ("(1,1) (2,1) (3,1)\nno path", "also says"),
        ("(1,1) (2,1) (3,1)\n-1", "also says"),
        ("DFS: (1,1) (2,1) (3,1)\nBFS: (1,1) (1,2) (1,3)", "more than one"),
        ("def solve(maze):\n    return [(1, 1), (2, 1)]", "not run"),
        ("D9999999 R9999999", "too long"),
    ],
)
def test_a_malformed_answer_raises_an_error_with_its_cause(text, cause):
    with pytest.raises(MazeError) as error:
        read_answer(text)
    assert cause in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_in_any_encoding(tmp_path, encoding):
    text = "姓名\uff1a张三\n我找到的路径如下所示\uff1a\n(1,1)→(2,1)→(3,1)→(3,12)"
    (tmp_path / "a.txt").write_text(text, encoding)
    assert read_answer(read_answer_text(str(tmp_path / "a.txt"))).positions == PATH


@pytest.mark.parametrize("form", ["level", "matrix", "csv", "ascii", "c", "python", "movingai"])
def test_an_exported_maze_is_not_detected_as_an_answer(tmp_path, form):
    maze = generate(7, 9, seed=1)
    export.save(maze, tmp_path / "maze.txt", form)
    assert detect_answer_in_file(tmp_path / "maze.txt", diagonals=False) is None


@pytest.mark.parametrize(
    "text", ["0 0\n1 0", "start: (1,1)\nend: (2,2)\n0 0 1\n1 0 0", "[[0, 0], [1, 0]]", "S.E"]
)
def test_a_tiny_maze_or_a_share_code_is_not_detected_as_an_answer(text):
    assert detect_answer(text, diagonals=False) is None
    assert detect_answer(share.encode(generate(7, 9, seed=1)), diagonals=False) is None


def test_a_level_comment_is_not_detected_as_a_no_path_answer():
    assert (
        detect_answer("# There is no way back\nformat = 1\ngrid = 'S.E'", diagonals=False) is None
    )


@given(st.lists(st.sampled_from([*POSITIONS, *MOVES, *"(),-\n:x9٣²", "se", "wait"]), max_size=5))
def test_any_text_parses_or_raises_maze_error(fragments):
    for diagonals in (False, True):
        with suppress(MazeError):
            answer = read_answer("".join(fragments), diagonals)
            assert not (answer.positions and answer.directions)


@pytest.mark.parametrize("template", ["{} {}", "{},{}", "({}, {})"])
def test_a_long_column_of_positions_keeps_its_line_numbers(template):
    lines = [template.format(row, 7) for row in range(40)]
    assert read_answer("\n".join(lines)).positions == tuple((row, 7) for row in range(40))
    lines[30] = template.format(30, "l")
    with pytest.raises(MazeError, match="Line 31"):
        read_answer("\n".join(lines))
