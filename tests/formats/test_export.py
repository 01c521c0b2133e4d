import io
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image, ImageColor, PngImagePlugin

from game import Maze, MazeError, generate, load
from game.formats import export, read
from game.formats.printing import shapes
from game.maze import MOVE_RULES, tiles
from game.search import solve
from tests.formats.drawing import encode_image
from tests.formats.printing.test_drawing import WAIT_REQUIRED_MAZE

QUEST = Maze.from_text("#########\n#S.a#1*~#\n#.###>#.#\n#.A.1.#E#\n#########")
TITLE = "迷宫 </text><script>"


@st.composite
def mazes(draw, terrain=b"#."):
    shape = array_shapes(min_dims=2, max_dims=2, max_side=9).filter(lambda shape: shape != (1, 1))
    grid = draw(arrays(np.uint8, shape, elements=st.sampled_from(terrain)))
    positions = st.sampled_from(list(np.ndindex(grid.shape)))
    entry, *exits = ends = draw(st.lists(positions, min_size=2, max_size=4, unique=True))
    grid[tuple(np.transpose(ends))] = tiles.FLOOR
    return Maze(grid, entry, tuple(exits), moves=draw(st.sampled_from(list(MOVE_RULES))))


def assert_round_trip(maze, format, **options):
    copy = read(export.render(maze, format, **options)).maze
    assert (str(copy), copy.moves) == (str(maze), maze.moves)


@pytest.mark.parametrize("format", ["matrix", "csv", "c", "python", "ascii"])
@given(maze=mazes())
def test_walls_and_ends_read_back(format, maze):
    assert_round_trip(maze, format)


@pytest.mark.parametrize("format", ["ascii", "png", "level", "share"])
@given(maze=mazes(b"###...*~aA<v!=-"))
def test_all_tiles_read_back(format, maze):
    assert_round_trip(maze, format, style="lines", solution=solve(maze).found)


@given(maze=mazes())
def test_a_moving_ai_map_keeps_the_walls_and_says_what_it_drops(maze):
    assert np.array_equal(read(export.render(maze, "movingai")).maze.terrain, maze.terrain)
    assert "entry" in export.describe_losses(maze, "movingai")[0]


def test_a_usual_maze_is_written_bare():
    assert (
        export.render(Maze.from_text("####\n#SE#\n####"), "csv") == b"1,1,1,1\n1,0,0,1\n1,1,1,1\n"
    )


def test_the_python_array_is_python():
    scope = {}
    exec(export.render(Maze.from_text("E#\n.S"), "python"), scope)
    assert scope["maze"] == [[0, 1], [0, 0]]


def test_the_art_reads_back():
    assert_round_trip(QUEST, "png", solution=True)


def test_a_picture_that_was_drawn_on_is_read_by_its_pixels():
    maze = generate(11, 15, seed=1)
    image = Image.open(io.BytesIO(export.render(maze, "png", style="lines", solution=True)))
    info = PngImagePlugin.PngInfo()
    info.add_text("Clew", image.info["Clew"])
    copy = read(encode_image(image.transpose(Image.Transpose.FLIP_LEFT_RIGHT), pnginfo=info)).maze
    assert np.array_equal(copy.symbols, maze.symbols[:, ::-1])


@pytest.mark.parametrize("style", ["art", "lines"])
def test_a_title_stays_text_in_svg(style):
    content = export.render(replace(QUEST, title=f"{TITLE}\0"), "svg", style=style, solution=True)
    elements = list(ElementTree.fromstring(content).iter())
    assert TITLE in [element.text for element in elements if element.tag.endswith("}text")]
    assert not any("script" in element.tag for element in elements)


@pytest.mark.parametrize("format", ["matrix", "csv", "c", "python", "movingai"])
def test_a_format_names_the_tiles_that_it_would_lose(format):
    with pytest.raises(MazeError, match=r"Gem, Portal, One-way, Diamond door, Diamond key, Ice"):
        export.render(QUEST, format)


def test_a_file_is_replaced_only_when_asked(tmp_path):
    (path := tmp_path / "maze.toml").write_text("mine")
    with pytest.raises(export.ExistsError):
        export.save(QUEST, path)
    with pytest.raises(MazeError, match="lost"):
        export.save(QUEST, path, "csv", replace=True)
    assert path.read_text() == "mine"
    export.save(QUEST, path, replace=True)
    assert str(load(path)) == str(QUEST)


@pytest.mark.parametrize(("format", "style"), [("ascii", "art"), ("png", "art"), ("png", "lines")])
def test_an_answer_with_waits_reads_back(format, style):
    assert_round_trip(WAIT_REQUIRED_MAZE, format, style=style, solution=True)


@pytest.mark.parametrize(("format", "style"), [("ascii", "art"), ("svg", "art"), ("svg", "lines")])
def test_an_answer_with_waits_is_written_out(format, style):
    assert b"wait" in export.render(WAIT_REQUIRED_MAZE, format, style=style, solution=True)


@pytest.mark.parametrize("format", ["ascii", "csv"])
def test_a_taut_thread_is_dropped_only_when_asked(format):
    taut = Maze.from_text("####\n#SE#\n####", taut=True)
    with pytest.raises(export.MechanicsLostError, match="Taut thread"):
        export.render(taut, format)
    assert_round_trip(taut, format, walls_only=True)


@pytest.mark.parametrize(("size", "seed"), [((9, 9), 1), ((15, 21), 2), ((61, 45), 3)])
def test_a_png_has_arrows_outside_its_openings_and_its_pixels_still_read(size, seed):
    maze = generate(*size, seed=seed, ends="outer")
    image = Image.open(io.BytesIO(export.render(maze, "png", style="lines")))
    pixels = np.asarray(image.convert("RGB"))
    top_wall = np.argwhere((pixels == ImageColor.getrgb(shapes.INK)).all(axis=2))[0, 0]
    assert (pixels[: top_wall - 20] == ImageColor.getrgb(shapes.ENTRY)).all(axis=2).any()
    again = read(encode_image(Image.fromarray(pixels))).maze
    assert np.array_equal(again.symbols, maze.symbols)


@pytest.mark.parametrize("style", ["art", "lines"])
def test_a_png_states_the_taut_rule_under_the_maze(style):
    slack, taut = (
        Image.open(io.BytesIO(export.render(replace(QUEST, taut=taut), "png", style=style)))
        for taut in (False, True)
    )
    note = taut.crop((0, slack.height, taut.width, taut.height))
    assert len(note.getcolors(2**16)) > 1


@pytest.mark.parametrize(("text", "pen", "name"), [("S$.E", 0, "Crate"), ("SE#M", 1, "Pen")])
def test_ascii_refuses_to_lose_format_3_rules(text, pen, name):
    maze = Maze.from_text(text, pen=pen)
    with pytest.raises(MazeError, match=name):
        export.render(maze, "ascii")
    assert export.strip_mechanics(maze).tile_types == b""


def test_a_tall_png_is_painted_in_full_detail_to_its_last_row(monkeypatch):
    maze = generate(61, 21, seed=1)
    banded = export.render(maze, "png", solution=True)
    monkeypatch.setattr("game.view.snapshots._BAND_HEIGHT", 8192)
    assert banded == export.render(maze, "png", solution=True)
