import numpy as np
import pytest
from PIL import Image, ImageDraw

from game.generators import generate, mask_from_picture, mask_from_text, masks
from game.runtime.errors import MazeError
from game.search import solve
from tests.generators.checks import ANY_SIZE, PERFECT, count_loops, is_connected

ISLANDS = np.zeros((25, 41), bool)
ISLANDS[1:12, 1:14] = ISLANDS[1:24, 21:40] = ISLANDS[19:24, 1:6] = True
ISLANDS[8:17, 26:35] = False


@pytest.mark.parametrize("name", ANY_SIZE)
def test_separate_pieces_become_one_maze_with_short_bridges(name):
    maze = generate(25, 41, name, 1, mask=ISLANDS)
    floor = maze.terrain != ord("#")
    assert solve(maze).found
    assert name == "quest" or is_connected(maze)  # which has portals for passages
    assert (floor & ~ISLANDS).sum() <= 7 + 7
    if name in PERFECT:
        assert floor[1::2, 1::2][ISLANDS[1::2, 1::2]].all()
        assert count_loops(maze) == 0


@pytest.mark.parametrize("name", [name for name in ANY_SIZE if name != "quest"])
def test_dust_is_joined_up_at_any_size(name):
    for seed, size in enumerate([(14, 14), (15, 20), (22, 13)]):
        mask = np.random.default_rng(seed).random(size) < 0.4
        maze = generate(*size, name, seed, mask=mask, ends="farthest")
        assert maze.terrain.shape == size
        assert is_connected(maze)
        assert name not in PERFECT or count_loops(maze) == 0


def test_a_mask_is_scaled_to_fit_and_keeps_its_proportions():
    rows, cols = np.nonzero(generate(21, 61, seed=1, mask=[[1]]).terrain != ord("#"))
    assert (rows.min(), rows.max(), cols.min(), cols.max()) == (1, 19, 21, 39)


def test_a_shape_that_is_too_fine_asks_for_a_larger_maze():
    with pytest.raises(MazeError, match="larger"):
        generate(5, 5, mask=mask_from_text("a long line of text"))


def test_text_has_the_shape_of_its_letters():
    ring, bar, two_lines = map(mask_from_text, ["O", "一", "一\r\n一"])
    assert not ring[ring.shape[0] // 2, ring.shape[1] // 2]
    assert ring[ring.shape[0] // 2, 5]
    assert bar.shape[1] > 4 * bar.shape[0]
    assert bar.mean() > 0.9
    assert two_lines.shape[0] > 4 * bar.shape[0]
    assert is_connected(generate(41, 81, "eller", 1, mask=mask_from_text(" 迷宫\x00")))


@pytest.mark.parametrize(
    ("text", "cause"), [("", "Type"), (" \n\t", "Type"), ("a🦄", "🦄"), ("x" * 201, "200")]
)
def test_text_that_makes_no_shape_is_refused(text, cause):
    with pytest.raises(MazeError, match=cause):
        mask_from_text(text)


@pytest.mark.parametrize(
    ("file", "mode", "ground", "ink"),
    [
        ("plain.png", "RGB", "white", "black"),
        ("negative.png", "L", 0, 255),
        ("pale.bmp", "RGB", "white", "yellow"),
        ("cut-out.png", "RGBA", (0, 0, 0, 0), "white"),
        ("same-brightness.png", "RGB", (0, 130, 0), (255, 0, 0)),
        ("deep.png", "I;16", 60000, 9000),
        ("palette.gif", "P", "white", "navy"),
        ("photo.jpg", "RGB", "white", "black"),
    ],
)
def test_a_picture_gives_its_figure_however_it_was_saved(tmp_path, file, mode, ground, ink):
    picture = Image.new(mode, (64, 48), ground)
    ImageDraw.Draw(picture).rectangle((8, 8, 15, 39), ink)
    ImageDraw.Draw(picture).rectangle((8, 32, 47, 39), ink)
    picture.save(tmp_path / file)
    letter = np.ones((32, 40), bool)
    letter[:24, 8:] = False
    assert np.array_equal(mask_from_picture(tmp_path / file), letter)


def test_pictures_that_give_no_shape_are_refused(tmp_path, monkeypatch):
    Image.new("RGB", (20, 20), "white").save(tmp_path / "blank.png")
    (tmp_path / "words.png").write_text("not a picture")
    for name, cause in [("blank", "no shape"), ("words", "PNG"), ("absent", "No such file")]:
        with pytest.raises(MazeError, match=f"{name}.png.*{cause}"):
            mask_from_picture(tmp_path / f"{name}.png")
    monkeypatch.setattr(masks, "MAX_PIXELS", 399)
    with pytest.raises(MazeError, match="399 pixels"):
        mask_from_picture(tmp_path / "blank.png")
