import base64
import struct
import textwrap
import tracemalloc
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from game import Maze, MazeError, generate, load
from game.formats import load_draft, read
from game.formats.native import share
from game.formats.native.level import read_blueprint, rewrite_level, write_level
from game.maze import MOVE_RULES, Blueprint, tiles
from game.maze.blueprint import get_details

STORED = Path(__file__).parents[2] / "stored"
GRID = "grid = '''\n#S.E#\n'''\n"

blueprints = st.builds(
    Blueprint,
    arrays(
        np.uint8,
        array_shapes(min_dims=2, max_dims=2, max_side=9),
        elements=st.sampled_from(tiles.ALL),
    ),
    title=st.text() | st.sampled_from(["'''", "a\ngrid = '''\n", "clew1-AAAAAAAAAAAAAAAAAAAA"]),
    author=st.text(),
    tip=st.text(),
    moves=st.sampled_from(list(MOVE_RULES)),
    fog=st.integers(0, 8192),
    taut=st.booleans(),
    mud=st.integers(2, 99),
    pen=st.just(0) | st.integers(1, 99),
    world=st.sampled_from(["", "glacier"]),
)


def is_same_level(first, second):
    return np.array_equal(first.symbols, second.symbols) and get_details(first) == get_details(
        second
    )


@given(blueprints)
def test_any_level_round_trips_through_a_file_and_a_share_code(blueprint):
    assert is_same_level(read_blueprint(write_level(blueprint)), blueprint)
    assert is_same_level(share.decode_blueprint(share.encode(blueprint)), blueprint)


@pytest.mark.parametrize("name", ["level-1.toml", "share-1.clew"])
def test_the_first_formats_still_open(name):
    maze = load(STORED / name)
    assert str(maze) == "#########\n#S.a#1*~#\n#.###>#.#\n#.A.1.#E#\n#########\n"
    details = {
        "title": "线团 thread",
        "author": "Clew",
        "moves": "8-strict",
        "fog": 3,
        "tip": "Go on.",
    }
    assert get_details(maze) == details | {"taut": False, "mud": 5, "pen": 0, "world": ""}


def test_an_unfinished_level_opens_as_a_blueprint(tmp_path):
    (path := tmp_path / "draft.toml").write_text("format = 1\ngrid = '''\n#S1#\n'''")
    assert isinstance(load_draft(path), Blueprint)
    with pytest.raises(MazeError, match=r"draft\.toml: .*no exit"):
        load(path)


@pytest.mark.parametrize(
    ("content", "expected_message"),
    [
        (f"format = 4\nshape = 'hex'\n{GRID}", "newer Clew"),
        (GRID, "format = 1"),
        (f"format = true\n{GRID}", "format must be an integer"),
        (f"format = '3'\n{GRID}", "format must be an integer from 1 to 3; got '3'"),
        ("format = 1", "needs a grid"),
        ("format = 1\ngrid = [1]", "needs a grid"),
        (f"format = 1\ntitel = 'a'\n{GRID}", "'titel' is not a setting"),
        (f"format = 1\ntitle = 3\n{GRID}", "title must be a quoted string"),
        (f"format = 1\nfog = '3'\n{GRID}", "fog must be an integer"),
        (f"format = 1\nmoves = 6\n{GRID}", "move rule"),
        (f"format = 1\n{GRID}title = oops", "line 5"),
        (f"format = 1\n{'a.' * 5000}a = 1", "too long"),
        ("format = 1\ngrid = '''\n#S?E#\n'''", "column 2"),
    ],
    ids=lambda value: value[:30],
)
def test_an_invalid_level_raises_an_error_with_its_cause(content, expected_message):
    with pytest.raises(MazeError, match=expected_message):
        read(content)


def test_ends_that_cannot_be_drawn_are_refused():
    maze = Maze.from_text("S*E")
    for moved, expected_message in (((0, 2), "both at"), ((0, 1), "Gem")):
        with pytest.raises(MazeError, match=expected_message):
            write_level(maze.copy_with(entry=moved))


@pytest.mark.parametrize("prefix", ["", "> "])
def test_a_share_code_is_read_from_a_wrapped_email(prefix):
    maze = generate(21, 31, "quest", 1)
    lines = textwrap.wrap(share.encode(maze), 40)
    mail = (
        "Try this one:\r\n" + "".join(f"{prefix}{line}\r\n" for line in lines) + "\r\nBest wishes"
    )
    assert is_same_level(read(mail).maze, maze)
    assert is_same_level(load(share.encode(maze)), maze)


@pytest.mark.parametrize("start", ["Clew 2027-01-04", "Look! Clew 1-2 The long way round the ice"])
def test_a_result_line_whose_name_looks_like_a_code_opens_its_maze(start):
    maze = generate(11, 11, seed=1)
    assert is_same_level(read(f"{start} ★★☆ 34/31 {share.encode(maze)}").maze, maze)


def test_a_corrupt_share_code_is_rejected():
    code = share.encode(generate(11, 11, seed=1))
    for index in range(len("clew1-"), len(code) - 4):  # the last bits only close the stream
        other = "B" if code[index] == "A" else "A"
        for damaged in (
            code[:index],
            code[:index] + code[index + 1 :],
            code[:index] + other + code[index + 1 :],
        ):
            with pytest.raises(MazeError, match="damaged"):
                share.decode_blueprint(damaged)


def test_a_newer_code_is_refused():
    with pytest.raises(MazeError, match="newer"):
        read("clew4-AAAA")


@pytest.mark.parametrize("side", [3, 60000])
def test_decoding_a_share_code_uses_bounded_memory(side):
    payload = struct.pack(">HHI", side, side, 2) + b"{}" + bytes(30_000_000)
    code = "clew1-" + base64.urlsafe_b64encode(bytes(4) + zlib.compress(payload, 1, -15)).decode()
    tracemalloc.start()
    with pytest.raises(MazeError):
        share.decode_blueprint(code)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3_000_000


@pytest.mark.parametrize("name", ["level-2.toml", "share-2.clew"])
def test_the_second_formats_still_open(name):
    maze = load(STORED / name)
    assert str(maze) == "#########\n#S.!=,-~#\n#.###M#.#\n#......E#\n#########\n"
    assert (maze.title, maze.taut, maze.mud, maze.world) == ("Every new piece", True, 7, "palace")


@pytest.mark.parametrize("name", ["level-3.toml", "share-3.clew"])
def test_the_third_formats_still_open(name):
    maze = load(STORED / name)
    assert (str(maze), maze.taut, maze.pen) == ("S$_#M\nx.|.#\n###.E\n", True, 2)


@pytest.mark.parametrize(("text", "pen"), [*((f"S{tile}E", 0) for tile in "_|$x"), ("SEM", 1)])
def test_each_format_3_rule_raises_the_format(text, pen):
    maze = Maze.from_text(text, taut=True, pen=pen)
    assert share.encode(maze).startswith("clew3-")
    assert write_level(maze).startswith(b"format = 3\n")


@pytest.mark.parametrize("value", ["0", "100", "true", "2.0", '"2"'])
def test_an_invalid_pen_is_rejected(value):
    with pytest.raises(MazeError, match="pen must be an integer from 1 to 99; got"):
        read_blueprint(f"format = 3\npen = {value}\n{GRID}")


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u3000"])
def test_non_ascii_spaces_separate_tokens_and_are_kept_in_strings_and_comments(space):
    text = (
        "format = 3 \n title = \"it's \\\" #1\" # a 'b\ntip = '''c' d'''\ngrid = '''\n S$E \n''' \n"
    )
    text = text.replace(" ", space)
    maze = read(text).maze
    assert (maze.title, maze.tip) == (f"it's{space}\"{space}#1", f"c'{space}d")
    assert str(maze) == "S$E\n"
    assert f"#{space}a{space}'b" in rewrite_level(text, maze.to_blueprint()).decode()


def test_a_level_is_written_in_the_oldest_format_that_holds_it():
    assert share.encode(Maze.from_text("Sa~E")).startswith("clew1-")
    for newer in (Maze.from_text("S,E"), Maze.from_text("S.E", world="loom")):
        assert share.encode(newer).startswith("clew2-")
