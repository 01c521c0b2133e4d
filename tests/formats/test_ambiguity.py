"""Ambiguous text raises `AmbiguousError`, whose suggested options select the right maze."""

import json

import numpy as np
import pytest

from game import Maze, MazeError, generate, solve
from game.formats import AmbiguousError, read, read_all
from game.formats.native import share
from game.maze.ends import MissingEndError
from tests.formats.drawing import (
    create_walls_with_gaps,
    format_rows,
    format_thin_walls,
    get_wall_mask,
)

CLOSED = get_wall_mask(generate(7, 9, seed=1))
OPEN = [".....", "####.", ".....", ".####", "E####"]


def join_lines(rows):
    return "\n".join(rows) + "\n"


def read_rows(content, **options):
    return str(read(content, **options).maze).split()


def format_with_marks(marks, wall="1", floor="0", walls=CLOSED):
    rows = list(map(list, format_rows(walls, wall, floor)))
    for (row, col), mark in marks.items():
        rows[row][col] = mark
    return join_lines(map("".join, rows))


def read_ends(content, **options):
    maze = read(content, **options).maze
    return maze.entry, *maze.exits


def read_candidate_options(content, **options):
    with pytest.raises(AmbiguousError) as caught:
        read(content, **options)
    return [candidate.options for candidate in caught.value.candidates]


@pytest.mark.parametrize("border", [False, True])
@pytest.mark.parametrize(
    ("content", "flag"),
    [("0 1\n1 1", "--to"), ("1 0 0\n0 0 0", "--from"), ("####\n#..#\n#.##\n####", "--to")],
)
def test_a_blocked_corner_raises_missing_end_error(content, flag, border):
    with pytest.raises(MissingEndError, match=flag):
        read(content, border=border)


def test_a_matrix_from_python_has_the_same_corners():
    with pytest.raises(MissingEndError):
        Maze.from_matrix([[0, 0], [0, 1]])
    assert Maze.from_matrix([[0, 0], [0, 1]], exit=(1, 0)).entry == (0, 0)


def test_an_added_border_hides_no_gaps():
    assert read_ends(join_lines(format_rows(create_walls_with_gaps(9, 13))), border=True) == (
        (1, 4),
        (9, 10),
    )


def test_a_wide_gap_is_one_gap():
    walls = create_walls_with_gaps(9, 13)
    walls[0, 4] = False
    assert read_ends(join_lines(format_rows(walls, "#", "."))) == ((0, 3), (8, 9))


def test_three_gaps_raise_missing_end_error():
    walls = create_walls_with_gaps(9, 13)
    walls[3, 0] = False
    with pytest.raises(MissingEndError, match="--from and --to"):
        read(join_lines(format_rows(walls, "#", ".")))


@pytest.mark.parametrize(("mark", "order"), [("S", 1), ("E", -1)])
def test_beside_one_mark_the_only_gap_is_the_other_end(mark, order):
    assert read_ends(format_with_marks({(5, 5): mark, (0, 3): "0"})) == ((5, 5), (0, 3))[::order]


def test_one_mark_and_two_gaps_raise_missing_end_error():
    with pytest.raises(MissingEndError, match="--to"):
        read(format_with_marks({(3, 3): "S", (0, 1): "0", (6, 7): "0"}))


def test_a_note_names_the_inferred_end():
    maze = read("type octile\nheight 1\nwidth 3\nmap\n...", exit=(0, 0)).maze
    assert "The entry is (0, 2), the last open tile." in maze.notes


@pytest.mark.parametrize("stated", ["end: (3,2)", "goal = [4, 4]", "0 0\n2 3"])
def test_a_stated_end_on_a_wall_is_not_moved(stated):
    content = f"0 0 0 0\n1 1 0 1\n0 0 0 0\n0 1 1 0\n{stated}\n"
    with pytest.raises(MazeError, match=r"on a wall or off the grid.*--to [23],3"):
        read(content)
    assert read_ends(content, exit=(2, 0)) == ((0, 0), (2, 0))


@pytest.mark.parametrize("options", [{}, {"wall": "1"}])
def test_symbols_that_occur_once_are_offered_as_the_ends(options):
    content = format_with_marks({(3, 3): "I", (5, 1): "Q"})
    both = read_candidate_options(content, **options)
    assert both == [{"entry": (3, 3), "exit": (5, 1)}, {"entry": (5, 1), "exit": (3, 3)}]
    assert read_ends(content, **options, **both[1]) == ((5, 1), (3, 3))
    assert read_ends(content, **options, entry=(3, 3)) == ((3, 3), (5, 1))


@pytest.mark.parametrize("options", [{}, {"wall": "1"}])
def test_one_unique_symbol_may_be_either_end(options):
    assert read_candidate_options(format_with_marks({(3, 3): "9"}), **options) == [
        {"exit": (3, 3)},
        {"entry": (3, 3)},
    ]
    assert read_ends(format_with_marks({(3, 3): "9", (5, 1): "S"}), **options) == ((5, 1), (3, 3))


def test_a_unique_symbol_between_thin_walls_may_be_an_end():
    rows = format_thin_walls(CLOSED)
    rows[3] = rows[3][:6] + "?" + rows[3][7:]
    assert {"exit": (3, 3)} in read_candidate_options(join_lines(rows))


def test_a_stray_symbol_beside_known_ends_is_floor_only_if_the_walls_are_named():
    content = format_with_marks({(1, 1): "S", (5, 1): "E", (3, 3): "7"})
    assert read_candidate_options(content) == [{"wall": "1"}, {"wall": "17"}]
    assert np.array_equal(get_wall_mask(read(content, wall="1").maze), CLOSED)


@pytest.mark.parametrize("options", [{}, {"wall": "#"}])
@pytest.mark.parametrize(
    "template",
    [
        '  {{"{}"}},',
        '"{}\\n"',
        "    list('{}'),",
        '  "{}".toCharArray(),',
        'maze[{row}] = "{}";',
        'grid.push_back("{}");  // a row',
        "['{}'],",
        "{},",
        "{{{}}};",
    ],
)
def test_source_punctuation_is_not_a_tile(template, options):
    content = join_lines(template.format(line, row=row) for row, line in enumerate(OPEN))
    assert read_rows(content, **options) == ["S....", *OPEN[1:]]


@pytest.mark.parametrize("grid", [",,S\n,,,\nE,E", ",SEA", "S-\n--\n=E"])
def test_a_stated_size_makes_every_character_a_tile(grid):
    maze = Maze.from_text(grid)
    assert read_rows(f"size: {maze.rows}x{maze.cols}; wall: #\n{grid}\n") == grid.split()


def test_a_programs_messages_are_not_rows():
    program = 'print("Welcome to maze")\nprint("Here is the one")\nmaze = [[0,1],[0,0]]\n'
    assert read_rows(program) == ["S#", ".E"]


def test_spaces_in_strings_are_floor():
    assert read_rows(json.dumps(["    ", " #  ", "    "])) == ["S...", ".#..", "...E"]


@pytest.mark.parametrize("header", ["7x9# o12!", "7.ox", "n=7,m=9##", "0", "1\n7 9", "3", "100"])
@pytest.mark.parametrize("options", [{}, {"wall": "#"}])
def test_a_header_is_not_a_row(header, options):
    maze = read(f"{header}\n{format_with_marks({}, '#', '.')}", **options).maze
    assert np.array_equal(get_wall_mask(maze), CLOSED)


def test_an_empty_line_among_spaces_may_be_a_row():
    assert read_rows("#S#E#\n# # #\n     \n#####") == ["#S#E#", "#.#.#", ".....", "#####"]
    trimmed = "#S#E#\n# # #\n\n#####"
    assert read_candidate_options(trimmed) == [{"blanks": "floor"}, {"blanks": "skip"}]
    assert solve(read(trimmed, blanks="floor").maze).steps == 6
    assert not solve(read(trimmed, blanks="skip").maze).found


@pytest.mark.parametrize("row", ["#S>>>E#", "#S***E#"])
def test_a_line_of_tiles_in_a_level_is_not_a_drawn_solution(row):
    assert read_rows(join_lines(["#######", row, "#.....#", "#######"]))[1] == row


@pytest.mark.parametrize("template", ["{}", "int m[] = {{{}}};", "[{}]"])
def test_a_flat_list_is_reshaped_to_fit_its_outer_wall(template):
    content = template.format(",".join("".join(format_rows(CLOSED))))
    assert np.array_equal(get_wall_mask(read(content).maze), CLOSED)


def test_any_other_flat_list_needs_its_width():
    values = [int(digit) for digit in "0100001" * 4 + "1100010"]
    assert read_candidate_options(str(values))[:2] == [{"width": 7}, {"width": 5}]
    assert read(str(values), width=7).maze.rows == 5
    assert read(json.dumps({"width": 7, "cells": values}, indent=1)).maze.rows == 5
    with pytest.raises(MazeError, match="1, 5, 7, 35"):
        read(str(values), width=6)


@pytest.mark.parametrize("order", [1, -1])
def test_an_array_of_zeros_is_not_the_maze(order):
    arrays = [f"seen = {np.zeros((9, 9), int).tolist()}", f"maze = {CLOSED.astype(int).tolist()}"]
    assert np.array_equal(get_wall_mask(read(join_lines(arrays[::order])).maze), CLOSED)


@pytest.mark.parametrize(
    "write",
    [
        lambda maze: f"Try this one: {share.encode(maze)}\n",
        lambda maze: join_lines(format_rows(get_wall_mask(maze), "#", " ")) + "\n",
        lambda maze: f"maze = {get_wall_mask(maze).astype(int).tolist()}\n",
    ],
    ids=["codes", "grids", "arrays"],
)
def test_every_maze_of_a_text_can_be_read(write):
    mazes = [generate(7, 7 + 2 * seed, seed=seed) for seed in range(5)]
    content = "".join(map(write, mazes))
    assert read_candidate_options(content) == [{"pick": number} for number in range(1, 6)]
    for result, maze in zip(read_all(content), mazes, strict=True):
        assert np.array_equal(result.maze.terrain, maze.terrain)


def test_a_code_that_a_reply_quotes_is_one_maze():
    code = share.encode(generate(7, 7, seed=1))
    assert len(read_all(f"Solved {code}\n\n> {code}\n")) == 1


@pytest.mark.parametrize("algorithm", ["backtracker", "kruskal", "rooms", "caves"])
def test_a_matrix_walled_with_0_is_never_an_open_field(algorithm):
    for seed in range(12):
        walls = np.pad(
            get_wall_mask(generate(15, 21, algorithm, seed))[1:-1, 1:-1], 1, constant_values=1
        )
        try:
            maze = read(join_lines(format_rows(walls, "0", "1"))).maze
        except AmbiguousError:
            assert algorithm in ("rooms", "caves")
        else:
            assert np.array_equal(get_wall_mask(maze), walls), seed


ARRAY = f"maze = {CLOSED.astype(int).tolist()}\n"


@pytest.mark.parametrize(
    "stated",
    [
        "start_row = 3\nstart_col = 5\nend_row = 5\nend_col = 1",
        "int startX = 5, startY = 3;\nint goalX = 1, goalY = 5;",
        "int sx = 3, sy = 5, ex = 5, ey = 1;\nif (maze[x][y]) return;",
        "Point src = new Point(3, 5), dst = new Point(5, 1);",
        "Find a way from (3, 5) to (5, 1).",
        "Entrance at row 3, column 5. Exit at row 5, column 1.",
        "S: 3 5\nG: 5 1",
        '{"start": {"row": 3, "col": 5}, "goal": {"row": 5, "col": 1}}',
    ],
)
def test_ends_as_programs_and_teachers_state_them(stated):
    assert read_ends(ARRAY + stated) == ((3, 5), (5, 1))


@pytest.mark.parametrize(
    "code",
    [
        "START = 5\nEND = 3",
        "int endX = -1, endY = -1;",
        "start = (0, 200, 0)",
        "seen[start[0]][start[1]] = goal[0] + 1\nwalk(start + 1, 3)\nreturn end - 1, 3",
        "ghosts = [" + "{x: 1, y: 5, speed: 2}," * 20 + "]",
        "seen = [\n" + '"000000000",\n' * 30 + "]",
        "let startX = 0, startY = 0, exitX = 0, exitY = 0;",
        "if (lost) exit(1);\n  3;",
        "colours = [(0, 0, 0), (255, 0, 0), (0, 255, 0)]",
        "int dx[] = {0, 0, 1, -1};\nint dy[] = {1, -1, 0, 0};",
    ],
)
def test_other_numbers_in_a_program_are_not_ends(code):
    assert read_ends(ARRAY + code) == ((1, 1), (5, 7))


def test_two_stated_entries_raise_an_error():
    content = ARRAY + "start = (1, 1)\nstart = (3, 3)"
    with pytest.raises(MazeError, match="--from"):
        read(content)
    assert read_ends(content, entry=(3, 3))[0] == (3, 3)


@pytest.mark.parametrize(
    "content",
    [
        join_lines(f"maze.append({list(row)})" for row in OPEN),
        join_lines(
            f"m[{index}] = new char[] {{{str(list(row))[1:-1]}}};" for index, row in enumerate(OPEN)
        ),
        json.dumps([{"row": list(row)} for row in OPEN]),
        json.dumps({"maze": "\n".join(OPEN)}),
        'maze = """' + "\n".join(OPEN) + '"""',
        join_lines(f"// {row}" for row in OPEN),
        "/*\n" + join_lines(f" * {row}" for row in OPEN) + " */",
    ],
)
def test_rows_among_other_source_text(content):
    assert read_rows(content) == ["S....", *OPEN[1:]]


def test_a_vertical_corridor_is_not_a_separator():
    assert read_rows("# #\n" * 3) == ["#S#", "#.#", "#E#"]


def test_a_word_among_numbers_is_named():
    with pytest.raises(MazeError, match="column 0: 'n/a'"):
        read(ARRAY.replace("1", '"n/a"', 1))


def test_a_row_of_0_and_x_is_not_a_size():
    assert read_rows("0000\n00x0\n0x00") == ["S...", "..#.", ".#.E"]


@pytest.mark.parametrize(
    "rows",
    [
        "01000 01010 00010 01110 00000",
        "01000 01010 01010 00010",
        "0000 0110 0110 0000",
        "0000000 0101010 0010100 0100010 0010100 0000000",
    ],
)
def test_sparse_obstacles_are_not_ambiguous(rows):
    walls = [[tile == "1" for tile in row] for row in rows.split()]
    assert get_wall_mask(read(join_lines(rows.split())).maze).tolist() == walls


@pytest.mark.parametrize(
    "content",
    [
        "3 3\n0 0\n1 2\n1 1 0\n0 1 0\n0 1 0",
        "0100\n0110\n0010\n0010",
        "0000\n0110\n0010\n0000",
        "110\n010\n010\nstart: 0,0\nend: 2,1",
    ],
)
def test_a_tiny_matrix_may_be_walled_with_0(content):
    assert read_candidate_options(content) == [{"wall": "0"}, {"wall": "1"}]


def test_a_frame_is_not_a_drawn_solution():
    walls = get_wall_mask(generate(21, 21, seed=1))[1:-1, 1:-1]
    content = format_with_marks({(0, 0): "2", (18, 18): "3"}, walls=walls)
    rows = ["4" * 21, *(f"4{row}4" for row in content.split()), "4" * 21]
    assert {"wall": "14"} in read_candidate_options(join_lines(rows))


def test_blocks_without_an_outer_wall_may_be_one_maze_or_two():
    content = "01000\n01010\n00010\n\n00100\n10101\n10000\n"
    assert read_candidate_options(content) == [{"pick": 1}, {"pick": 2}, {"blanks": "skip"}]
    assert [result.maze.rows for result in read_all(content)] == [3, 3]
    assert read(content, blanks="skip").maze.rows == read("6 5\n" + content).maze.rows == 6


def test_a_block_of_zeros_is_not_a_maze():
    assert read_rows("01000\n01010\n00010\n\n" + "00000\n" * 3) == ["S#...", ".#.#.", "...#E"]


@pytest.mark.parametrize(("head", "foot"), [("Maze {n}", ""), ("{rows} 9", "0 0")])
def test_a_recurring_heading_separates_the_mazes(head, foot):
    mazes = [get_wall_mask(generate(rows, 9, seed=1)) for rows in (7, 5)]
    parts = (
        join_lines([head.format(n=1, rows=len(walls)), *format_rows(walls)]) for walls in mazes
    )
    for result, walls in zip(read_all("".join(parts) + foot), mazes, strict=True):
        assert np.array_equal(get_wall_mask(result.maze), walls)


def test_a_disconnected_cave_walled_with_0_is_ambiguous():
    cave = ["0000000000", "0110000000", "0111101110", "0110000110", "0110001110", "0000000000"]
    with pytest.raises(AmbiguousError, match="--wall"):
        read(join_lines(cave))
    assert not solve(read(join_lines(cave), wall="0").maze)


@pytest.mark.parametrize("floor", "=-,!MaA5o")
@pytest.mark.parametrize("solution", ["", "*"])
def test_a_tile_symbol_that_replaces_the_floor_is_floor(floor, solution):
    rows = ["########", "#S//#__#", "#_#//E_#", "#______#", "########"]
    if floor + solution == "o*":  # how Clew draws a solution among gems
        solution = ""
    content = join_lines(rows).replace("/", solution or floor).replace("_", floor)
    assert read_rows(content) == [row.replace("/", ".").replace("_", ".") for row in rows]


@pytest.mark.parametrize("row", ["#S!==E#", "#S~~~E#", "#S..=E#", "#S,,.E#", "#SaaAE#", "#S1#1E#"])
def test_tile_symbols_that_make_a_level_keep_their_meaning(row):
    assert read_rows(join_lines(["#######", row, "#######"]))[1] == row


def test_gates_that_outnumber_the_floor_and_have_no_lever_are_not_gates():
    assert not read("######\n#S.==#\n#==.=#\n#=#=E#\n######").maze.tile_types


@pytest.mark.parametrize(
    "code",
    [
        "for (i = 0; i < 6; i++) for (int j = 0; j < 9; j += 1) draw(i, j);",
        "void reset() {\n  top = 0;\n  steps = 0;\n  found = 0;\n}",
        "struct Node {\n  int x, y;\n  int cost, parent;\n  char mark, seen;\n};",
        "int dx[9] = {-1, -1, -1, 0, 0, 0, 1, 1, 1};",
        "search(maze, seen, path, 1, 1, rows, cols, 0, best);",
        "MOVES = [(0, 1, 'R'), (1, 0, 'D'), (0, -1, 'L'), (-1, 0, 'U')]",
        "\n".join(["#" * 200, "### helpers", "#" * 200]),
        "NAMES = ['FORMAT_VALUE', 'BUILD_STRING', 'BUILD_TUPLE']",
        "format = options.format",
        "void f() {\n" + "  total = total + weight * 2;\n" * 40 + "}",
    ],
    ids=lambda code: code[:12],
)
@pytest.mark.parametrize("order", [1, -1])
def test_source_code_beside_one_array_is_not_a_second_maze(code, order):
    maze = read("\n".join([ARRAY, code][::order])).maze
    assert np.array_equal(get_wall_mask(maze), CLOSED)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "rows",
    [
        "S.#.. ..... ###.# E....",
        "S... ###. E...",
        "S.... ..... ..... ....E",
        "S#### ..... ####. ..... .#### ..... ####E",
        "#..#. S.... .#..E #.#..",
    ],
)
def test_empty_cells_of_a_spreadsheet_are_floor(rows, separator):
    cells = [[{"#": "1", ".": ""}.get(tile, tile) for tile in row] for row in rows.split()]
    assert read_rows(join_lines(map(separator.join, cells))) == rows.split()


@pytest.mark.parametrize("content", [",,\nS,1,E\n,1,", "S,1,E\n,1,\n,,", ",S,\n,1,1\n,E,"])
def test_empty_cells_around_an_open_spreadsheet_may_be_a_margin(content):
    assert read_candidate_options(content) == [{"blanks": "floor"}, {"blanks": "skip"}]
    assert solve(read(content, blanks="floor").maze).found
    assert not solve(read(content, blanks="skip").maze).found


def test_a_title_cell_is_not_a_row_of_a_sparse_spreadsheet():
    assert read_rows("Modefo report,,,\nS,,1,\n,,,\n1,1,,E") == ["S.#.", "....", "##.E"]


def test_empty_cells_around_a_walled_spreadsheet_are_a_margin():
    rows = [f",{row}," for row in format_rows(CLOSED, "1", "", ",")]
    content = join_lines(["Maze" + "," * 10, "," * 10, *rows, "," * 10])
    assert np.array_equal(get_wall_mask(read(content).maze), CLOSED)
    assert read_candidate_options(content + content) == [{"pick": 1}, {"pick": 2}]


THIN_WALLS = "+--+--+--+\n|S  {}  {} |\n+  +--+  +\n|      E |\n+--+--+--+\n"


@pytest.mark.parametrize("symbols", [" M", "*M", "aA", "~~", " =", " <"])
def test_level_tiles_between_thin_walls_are_refused(symbols):
    with pytest.raises(MazeError, match=r"Row 1, column [35]: .* thin-wall text cannot hold"):
        read(THIN_WALLS.format(*symbols))


@pytest.mark.parametrize("symbols", [">v", "12", "**", " ?"])
def test_a_solution_between_thin_walls_is_floor(symbols):
    assert read_rows(THIN_WALLS.format(*symbols)) == read_rows(THIN_WALLS.format(" ", " "))
