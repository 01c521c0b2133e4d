import json
from itertools import product

import numpy as np
import pytest

from game import MazeError, generate, solve
from game.formats import AmbiguousError, read
from game.formats.source import decode_text
from tests.formats.drawing import (
    create_walls_with_gaps,
    format_rows,
    format_thin_walls,
    get_wall_mask,
    read_best_candidate,
)

WALLS = create_walls_with_gaps(9, 13)
GAPS = (0, 3), (8, 9)
DIGITS = WALLS.astype(int).tolist()


def join_lines(lines, end="\n"):
    return end.join(lines) + end


def format_grid(*symbols, **options):
    return join_lines(format_rows(WALLS, *symbols, **options))


def format_marked_grid(entry, exit, wall="#", floor=" ", separator=""):
    rows = [[wall if tile else floor for tile in row] for row in WALLS]
    rows[7][1], rows[1][11] = entry, exit
    return join_lines(map(separator.join, rows))


def add_row_labels(label, lines, first=0):
    return join_lines(label.format(number) + line for number, line in enumerate(lines, first))


def format_box_drawing(walls, level=3):
    """Box drawing, with the right glyph at each post."""
    glyphs = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
    around = np.pad(walls, 1).astype(int)
    arms = around[:-2, 1:-1] + 2 * around[1:-1, 2:] + 4 * around[2:, 1:-1] + 8 * around[1:-1, :-2]
    lines = [list(line) for line in format_thin_walls(walls, "+", "─" * level, "│")]
    for row, col in np.ndindex(arms[::2, ::2].shape):
        lines[2 * row][col * (level + 1)] = glyphs[arms[2 * row, 2 * col]]
    return list(map("".join, lines))


def format_underscores(walls):
    top = "".join("_" if tile and col % 2 else " " for col, tile in enumerate(walls[0]))
    rows = (
        "".join(
            " _"[int(b)] if col % 2 else " |"[int(a)]
            for col, (a, b) in enumerate(zip(*pair, strict=True))
        )
        for pair in zip(walls[1::2], walls[2::2], strict=True)
    )
    return [top, *rows]


def format_half_blocks(walls):
    even = np.pad(walls, ((0, 1), (0, 0))).astype(int)
    return ["".join(" ▀▄█"[code] for code in row) for row in even[::2] + 2 * even[1::2]]


TEXT_VARIANTS = {
    "run together": format_grid(),
    "spaces": format_grid(separator=" "),
    "aligned columns": format_grid("  1", "  0"),
    "commas and spaces": format_grid(separator=", "),
    "semicolons": format_grid(separator=";"),
    "tabs": format_grid(separator="\t"),
    "full-width": format_grid("\uff11", "\uff10", "\uff0c"),
    "floats": format_grid("1.0", "0.0", ","),
    "savetxt": format_grid(f"{1:.18e}", f"{0:.18e}", " "),
    "decimal commas": format_grid("1,00", "0,00", ";"),
    "quoted": format_grid('"1"', '"0"', ","),
    "booleans": format_grid("TRUE", "FALSE", ","),
    "zero is wall": format_grid("0", "1", " "),
    "minus one": format_grid("-1", "0", " "),
    "grey levels": format_grid("0", "255", ","),
    "one and two": format_grid("2", "1", " "),
    "empty cells": format_grid("X", "", ","),
    "words": format_grid("wall", "path", ","),
    "hashes spaced": format_grid("#", " ", " "),
    "hashes and dots spaced": format_grid("#", ".", " "),
    "stars": format_grid("*", " "),
    "at signs": format_grid("@", "."),
    "pluses": format_grid("+", " "),
    "letters": format_grid("w", "c"),
    "odd letters": format_grid("H", "-"),
    "shades": format_grid("█", "░"),
    "emoji": format_grid("⬛\ufe0f", "⬜\ufe0f"),
    "Chinese": format_grid("墙", "路"),
    "squares": format_grid("■", "□", " "),
    "two wide": format_grid("##", "  "),
    "three wide": format_grid("▓▓▓", "   "),
    "brackets": format_grid("[]", "  "),
    "half blocks": join_lines(format_half_blocks(WALLS)),
    "old Mac": join_lines(format_rows(WALLS), "\r"),
    "indented": join_lines("    " + line for line in format_rows(WALLS, "#", " ")),
    "fenced": f"```\n{format_grid('#', '.')}```\n",
    "title and footer": (
        f"Homework 3: the maze\n=======\n\n{format_grid(separator=' ')}\nGood luck!\n"
    ),
    "comment": f"# my first maze\n{format_grid('#', ' ')}",
    "size": f"9 13\n{format_grid()}",
    "width first": f"13,9\n{format_grid(separator=',')}",
    "size on two lines": f"9\n13\n{format_grid('#', ' ')}",
    "size with a cross": f"9x13\n{format_grid('#', ' ')}",
    "pandas": join_lines(
        [",".join(map(str, ["", *range(13)]))]
        + [f"{row},{line}" for row, line in enumerate(format_rows(WALLS, separator=","))]
    ),
    "column numbers": ",".join(map(str, range(13))) + "\n" + format_grid(separator=","),
    "line numbers": add_row_labels("{:6}\t", format_rows(WALLS, "#", "."), 1),
    "a numbered list": add_row_labels("{}. ", format_rows(WALLS), 1),
    "named rows": add_row_labels("Row {}: ", format_rows(WALLS, separator=" ")),
    "rulers": "   0123456789012\n" + add_row_labels("{:<3}", format_rows(WALLS, "#", " ")),
    "thin numbered": join_lines(
        (f"{index // 2} " if index % 2 else "  ") + line
        for index, line in enumerate(format_thin_walls(WALLS))
    ),
    "thin typeset": join_lines(format_thin_walls(WALLS, horizontal="\u2014\u2013")),
    "underlined title": f"My maze\n{'=' * 13}\n{format_grid('#', ' ')}{'-' * 13}\n",
    "quoted in a mail": join_lines("> " + line for line in format_rows(WALLS, "#", " ")),
    "a mark's letter": format_grid("B", "."),
    "empty first column": join_lines("," + line for line in format_rows(WALLS, separator=",")),
    "Markdown": join_lines(f"| {line} |" for line in format_rows(WALLS, separator=" | ")),
    "ruled table": f"{'+---' * 13}+\n".join(
        ["", *(f"| {row} |\n" for row in format_rows(WALLS, separator=" | ")), ""]
    ),
    "colons": format_grid(separator=":"),
    "exponents": format_grid("1E+00", "0E+00", ","),
    "JSON": json.dumps(DIGITS),
    "JSON indented": json.dumps({"name": "a", "maze": DIGITS}, indent=2),
    "JSON strings": json.dumps(format_rows(WALLS, "#", " ")),
    "JSON booleans": json.dumps(WALLS.tolist()),
    "NumPy": str(WALLS.astype(int)),
    "NumPy repr": repr(WALLS.astype(float)),
    "tuples": str(tuple(map(tuple, DIGITS))),
    "characters": str([list(line) for line in format_rows(WALLS, "#", " ")]),
    "program": "ways = [(0, 1), (1, 0)]\nmaze = [\n"
    + join_lines(f"    {row},  # row ({number})" for number, row in enumerate(DIGITS))
    + "]\nprint(solve(maze))\n",
    "C strings": "char *maze[] = {\n"
    + join_lines(f'  "{line}",' for line in format_rows(WALLS, "#", " "))
    + "};",
    "C flat": "int m[9][13] = {\n" + join_lines(format_rows(WALLS, separator=","), ",\n") + "};",
    "MATLAB": f"m = [{'; '.join(format_rows(WALLS, separator=' '))}];",
    "triple quotes": f'maze = """\n{format_grid("#", " ")}"""\n',
    "slashes": " / ".join(format_rows(WALLS)),
    "thin": join_lines(format_thin_walls(WALLS)),
    "thin narrow": join_lines(format_thin_walls(WALLS, horizontal="--")),
    "thin narrowest": join_lines(format_thin_walls(WALLS, horizontal="-")),
    "thin trimmed": "A maze\n\n"
    + join_lines(line.rstrip() for line in format_thin_walls(WALLS, "o")),
    "box drawing": join_lines(format_box_drawing(WALLS)),
    "box drawing compact": join_lines(format_box_drawing(WALLS, 1)[::2]),
    "underscores": join_lines(format_underscores(WALLS)),
}


@pytest.mark.parametrize("name", TEXT_VARIANTS)
def test_every_notation_gives_the_same_maze(name):
    maze = read(TEXT_VARIANTS[name]).maze
    assert get_wall_mask(maze).tolist() == WALLS.tolist()
    assert (maze.entry, *maze.exits) == GAPS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["spaces", "shades", "box drawing"])
def test_encodings(name, encoding):
    content = TEXT_VARIANTS[name].replace("\n", "\r\n").encode(encoding)
    assert np.array_equal(get_wall_mask(read(content).maze), WALLS)


@pytest.mark.parametrize(
    "marks",
    [
        *["SE", "se", "SG", "sF", "ST", "AB", "ab", "BE", "MC", "@$", "SX", "P.%", "起终墙路"],
        *["2310", "2301,", "SE10 ", "SGXO", "SE#. ", "2910"],
    ],
)
def test_marks(marks):
    maze = read(format_marked_grid(*marks)).maze
    assert (maze.entry, maze.exits) == ((7, 1), ((1, 11),))
    assert np.array_equal(get_wall_mask(maze), WALLS)


@pytest.mark.parametrize(
    "template",
    [
        "13 9\n1 7\n11 1\n{}",
        "9 13\n{}7 1\n1 11\n",
        "start: (7, 1)\nend: (1, 11)\n{}",
        "{}Start x=1 y=7\nGoal x=11 y=1\n",
        "{}start, end = (7, 1), (1, 11)\n",
        "start: [7.0, 1.0]\nend: [1.0, 11.0]\n{}",
        "起点 7,1\n终点 1,11\n{}",
    ],
)
def test_stated_ends(template):
    maze = read(template.format(format_grid(separator=" "))).maze
    assert (maze.entry, maze.exits) == ((7, 1), ((1, 11),))


def test_ends_in_json():
    maze = read(json.dumps({"start": [7, 1], "maze": DIGITS, "goal": [1, 11]}, indent=1)).maze
    assert (maze.entry, maze.exits) == ((7, 1), ((1, 11),))


@pytest.mark.parametrize(
    ("symbols", "path_symbol"), [("# ", "*"), ("# ", "x"), ("10", "2"), ("# ", ".")]
)
def test_a_drawn_solution_is_floor(symbols, path_symbol):
    rows = [list(line) for line in format_rows(WALLS, *symbols)]
    for row, col in solve(read(format_grid()).maze).path:
        rows[row][col] = path_symbol
    rows[0][3], rows[8][9] = "SE"
    maze = read(join_lines(map("".join, rows))).maze
    assert np.array_equal(get_wall_mask(maze), WALLS)
    assert not maze.tile_types


def test_a_bare_level_grid_keeps_its_tiles():
    assert read("#######\n#SaA~E#\n#.*#..#\n#######").maze.tile_types == b"*Aa~"


def test_obstacles_in_an_open_field_are_not_corridors():
    maze = read("0 0 0 0 0 0\n0 1 1 0 0 0\n0 0 0 0 1 0\n0 0 1 0 0 0\n0 0 0 0 0 0").maze
    assert get_wall_mask(maze).sum() == 4


@pytest.mark.parametrize("shape", [(3, 3), (3, 4), (4, 3)])
def test_every_tiny_matrix_with_open_corners_reads_as_typed(shape):
    for middle in product((0, 1), repeat=shape[0] * shape[1] - 2):
        digits = np.reshape([0, *middle, 0], shape)
        maze = read(join_lines(" ".join(map(str, row)) for row in digits)).maze
        assert np.array_equal(get_wall_mask(maze), digits), digits


def test_obstacles_that_resemble_corridors_are_ambiguous():
    with pytest.raises(AmbiguousError):
        read("0 0 0 0 0\n0 1 0 0 0\n0 1 1 1 0\n0 1 0 0 0\n0 0 0 0 0")


@pytest.mark.parametrize("frame", ["++++-|", "┌┐└┘─│"])
def test_a_framed_grid_is_not_a_thin_wall_drawing(frame):
    picture = "a=====b\n!S #  !\n!# # #!\n!#   E!\nc=====d"
    maze = read(picture.translate(str.maketrans("abcd=!", frame))).maze
    assert str(maze) == "#######\n#S.#..#\n##.#.##\n##...E#\n#######\n"


@pytest.mark.parametrize(
    "drawing", [" _ _\n|_  |\n|_ _|", "┌───────┐\n│       │\n├───╴   │\n│       │\n└───────┘"]
)
def test_cells_are_found_without_a_vertical_wall_between_them(drawing):
    assert str(read(drawing).maze) == "#####\n#S..#\n###.#\n#..E#\n#####\n"


def test_a_size_line_as_wide_as_the_grid():
    assert str(read("2 2\n0 1\n0 0").maze) == "S#\n.E\n"


@pytest.mark.parametrize(
    "legend", ["0 = wall, 1 = path", "1 means open, 0 means blocked", "其中0表示障碍"]
)
def test_a_legend_determines_the_wall_symbol(legend):
    assert get_wall_mask(read(f"{legend}\n1 0 1\n1 1 1").maze).sum() == 1


def test_a_corridor_along_the_edge_is_not_an_outer_wall():
    walls = create_walls_with_gaps(21, 13, seed=3)[1:-1, 1:-1]
    with pytest.raises(AmbiguousError, match="--wall"):
        read(join_lines(format_rows(walls, "0", "1")))


def test_a_blank_row_of_an_open_grid_is_floor():
    rows = ["     ", " ### ", "     ", "## ##", " #  #", " ## #", " #   ", "     "]
    assert get_wall_mask(read(join_lines(rows)).maze).tolist() == [
        [c == "#" for c in row] for row in rows
    ]


def test_a_margin_is_not_a_drawn_solution():
    with pytest.raises(MazeError, match="'!' is neither"):
        read(join_lines("!" + line for line in format_rows(WALLS, "#", ".")))


def test_the_encoding_is_detected_from_the_whole_file():
    content = ("1 0 " * 200 + "\n") * 300 + "起点 0,3\n终点 1,1\n"
    assert read(content.encode(), wall="1").maze.entry == (0, 3)


@pytest.mark.parametrize("content", ["#~{ab~}#", "#+AGEAYg-#"])
def test_tildes_and_pluses_are_not_escapes(content):
    assert decode_text(content.encode()) == content


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("0 0 1\n1 0 0\n2 0 3", "..#\n#..\nS.E\n"),
        ("0 1 2\n0 1 0\n3 0 0", ".#S\n.#.\nE..\n"),
        ("3 4\n0 0 0 1\n1 0 0 1\n1 0 1 0\n1 1\n0 0\n", "E..#\n#S.#\n#.#.\n"),
    ],
)
def test_numbers_in_and_around_a_tiny_grid(content, expected):
    assert str(read(content).maze) == expected


def test_marks_in_a_room_without_walls():
    assert str(read("0 0 2\n3 0 0").maze) == "..S\nE..\n"


@pytest.mark.parametrize(
    "content",
    [
        "1 0 1 1\n1 1 1 0\n0 0 1 1",
        "S 1 0\n0 1 0\n0 1 E",
        "Skk\nqqk\nkqE",
        f"{format_grid()}\n{format_grid()}",
    ],
)
def test_ambiguity_is_reported_and_can_be_resolved(content):
    with pytest.raises(AmbiguousError):
        read(content)
    assert read_best_candidate(content).maze.rows in (3, 9)


def test_swap_and_border():
    maze = read("1 0 1\n1 1 1", wall="1", swap=True, border=True).maze
    assert str(maze) == "#####\n#S#.#\n#..E#\n#####\n"


@pytest.mark.parametrize(
    ("content", "expected_message"),
    [
        ("", "empty"),
        ("0 0 0\n0 7 1\n1 0 0", "Row 1, column 1: '7'"),
        ("0,0,0\n1,,1\n1,0,0", "Row 1, column 1"),
        ("0 0 0 0\n1 0 1\n1 0 0 0", "Row 1 has 3"),
        ("0 0 1\n1 0 1 1\n1 0 0 0\n1 1 0 0", "Row 0 has 3"),
        ("0 0\n1 0 1 1\n1 0 0 0\n1 1 0 0", "neither a whole row"),
        ("0001\n1001\n1000\n10", "neither a whole row"),
        ("#####\n#..#\n#####", "Row 1 has 4"),
        ("#####\n#S.S#\n#..E#\n#####", "entries at"),
        (f"10 13\n{format_grid()}", "9×13"),
        ("[[0,0,1],\n [1,0,1,\n [1,0,0],\n [1,1,0]]", "bracket"),
        (f"a = {DIGITS}\nb = {DIGITS}", "several mazes"),
        (join_lines(format_thin_walls(WALLS)[:3] + format_thin_walls(WALLS)[4:]), "misaligned"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", "height of 3"),
        ("type octile\nheight 9000\nwidth 2\nmap\n..", "8192"),
        ('cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,0,0,0', "disagree"),
        ('cell,E,W,N,S\n"(2, 2)",0,0,0,0', "missing"),
        ('cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,x,0,0\n"(1, 3)",0,0,0,0', "Line 3"),
        ('cell,E,W,N\n"(1, 1)",0,0,0', "column S"),
        ("Dear Ada,\nhere is the maze that I promised.\nYours", "."),
        ("S" + "." * 999 + ("\n" + "..E." * 250) * 500, "100,000"),
        ("%PDF-1.4", "kind of file"),
        ("01" * 5000, "8192"),
        ("01\n" * 9000, "8192"),
    ],
    ids=lambda value: value[:20],
)
def test_invalid_text_raises_an_error_with_its_cause(content, expected_message):
    with pytest.raises(MazeError, match=expected_message):
        read(content)


def test_moving_ai_letters_are_terrain():
    maze = read("type octile\nheight 2\nwidth 4\nmap\n.SGT\n@W.O\n").maze
    assert (str(maze), maze.moves) == ("S..#\n##E#\n", "8-strict")


def test_micromouse_conventions():
    walls = create_walls_with_gaps(33, 33)
    walls[[0, -1]] = True
    lines = format_thin_walls(walls, "o")
    lines[2] = lines[2].replace("---", " . ", 1)
    maze = read(join_lines(lines)).maze
    assert np.array_equal(get_wall_mask(maze), walls)
    assert (maze.entry, maze.exits) == ((31, 1), ((15, 15), (15, 17), (17, 15), (17, 17)))


def test_pyamaze():
    rows = ['"(1, 1)",1,0,0,0', '"(2, 1)",1,0,0,0', '"(1, 2)",0,1,0,1', '"(2, 2)",0,1,1,0']
    maze = read(join_lines(["  cell  ,E,W,N,S", *rows])).maze
    assert str(maze) == "#####\n#E..#\n###.#\n#..S#\n#####\n"


def test_the_title_comes_from_the_text_or_the_name():
    assert read(f"Minos\n{format_grid()}", name="a.txt").maze.title == "Minos"
    result = read(format_grid(), name="knossos.txt")
    assert (result.maze.title, result.format, result.is_imported) == ("knossos", "grid", True)


def test_a_maze_with_no_outer_wall_is_not_inverted():
    for seed in range(40):
        walls = get_wall_mask(generate(35, 35, seed=seed))[1:-1, 1:-1]
        assert np.array_equal(get_wall_mask(read(join_lines(format_rows(walls))).maze), walls), seed


def test_marks_joined_by_sparse_corridors_are_ambiguous():
    rows = ["000000000", "021111110", *["000000010"] * 4, "000000030", "000000000"]
    with pytest.raises(AmbiguousError):
        read(join_lines(rows))


def test_a_full_height_wall_blocks_an_open_grid():
    assert not solve(read(join_lines(["0001000"] * 7)).maze).found


@pytest.mark.parametrize(
    "rows",
    [
        ["#####", "    #", "### #", "#", "#####"],
        ["%s%%%", "% % %", "% % %", "% e %", "%%% %"],
        ["O,O,O", "X,X,O", "O,s,e"],
    ],
)
def test_a_tiny_grid_of_characters_keeps_all_its_rows(rows):
    walls = [[tile in "#%X" for tile in row.replace(",", "").ljust(len(rows))] for row in rows]
    assert get_wall_mask(read(join_lines(rows)).maze).tolist() == walls
