import textwrap
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import Maze, MazeError, generate, load
from game.formats import read
from game.formats.native import share
from game.formats.text.matrix import read_matrix
from tests.formats.drawing import (
    draw_thick_tiles,
    draw_thin_walls,
    encode_image,
    read_best_candidate,
)
from tests.formats.test_text import TEXT_VARIANTS, WALLS

SAMPLES = [
    *map(str.encode, TEXT_VARIANTS.values()),
    *(encode_image(draw_thick_tiles(WALLS, 3), kind) for kind in ("PNG", "GIF", "BMP")),
    encode_image(draw_thin_walls(WALLS, 8, 2), "JPEG"),
]


@st.composite
def damaged_samples(draw):
    content = draw(st.sampled_from(SAMPLES))
    start = draw(st.integers(0, len(content)))
    return (
        content[:start] + draw(st.binary(max_size=3)) + content[start + draw(st.integers(0, 30)) :]
    )


@settings(max_examples=400)
@given(st.binary() | st.text() | st.text("01#. SE,;\n[]+-|_") | damaged_samples(), st.booleans())
def test_anything_gives_a_maze_or_a_maze_error(content, resolves_ambiguity):
    with suppress(MazeError):
        assert isinstance((read_best_candidate if resolves_ambiguity else read)(content).maze, Maze)


@given(st.text() | st.text("01 ,;\n[]/2="))
def test_any_typing_gives_a_maze_or_a_maze_error(text):
    with suppress(MazeError):
        assert isinstance(read_matrix(text).maze, Maze)


@pytest.mark.parametrize("source", ["", "no\0name", "x" * 5000, None, 7])
def test_a_bad_source_is_a_maze_error(source):
    with pytest.raises(MazeError):
        load(source)


@pytest.mark.parametrize("row", ["{}\n", "{}\r\n", "  [{}],\n"])
@pytest.mark.parametrize(("rows", "cols"), [(2500, 8193), (9000, 2200)])
def test_a_huge_grid_is_refused_without_a_copy(rows, cols, row):
    content = row.format(",".join(("01" * cols)[:cols])).encode() * rows
    read(b"00")  # so that loading the readers is not counted
    tracemalloc.start()
    try:
        with pytest.raises(MazeError, match=f"{rows}×{cols}"):
            read(content)
        assert tracemalloc.get_traced_memory()[1] < len(content) / 4
    finally:
        tracemalloc.stop()


def test_a_share_code_is_decoded_in_chunks(monkeypatch):
    maze = generate(61, 61, "quest", 1)
    monkeypatch.setattr(share, "_CHUNK_LENGTH", 37)
    assert str(load("\n> ".join(textwrap.wrap(share.encode(maze), 50)))) == str(maze)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.txt").open("wb") as stream:
        stream.truncate(257 * 2**20)
    with pytest.raises(MazeError, match="256 MB"):
        load(path)
