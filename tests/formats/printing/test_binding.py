"""Books for a printer: page sizes, gutters, cover pictures, and one image for each maze."""

import numpy as np
import pytest
from PIL import Image

from game import Maze, export, generate
from game.formats.printing.drawing import Drawing
from game.generators import Recipe, generate_series
from game.runtime.errors import MazeError
from tests.formats.pdf_reading import extract_page_texts, read_page_sizes, render_greyscale_page

MAZES = generate_series(Recipe(11, 11, seed=1), 3)
WIDE_MAZE = generate(11, 41, seed=1)


def measure_side_margins(content, page_index):
    """Return the blank width at the left and right of a page, in points."""
    has_ink = (render_greyscale_page(content, page_index) < 250).any(axis=0)
    return np.array([has_ink.argmax(), has_ink[::-1].argmax()]) / 2


@pytest.mark.parametrize(
    ("paper", "expected_size"),
    [
        *((text, (432, 648)) for text in ("6x9in", "6 × 9 Inches", '6"x9"', "15,24X22,86cm")),
        ("9x6in", (648, 432)),
        ("A5", (420, 595)),
        ("75x75mm", (213, 213)),
    ],
)
def test_every_page_has_the_given_size(paper, expected_size):
    content = export.render([*MAZES, WIDE_MAZE], "pdf", paper=paper, cover=True, solution=True)
    assert set(read_page_sizes(content)) == {expected_size}


@pytest.mark.parametrize("paper", ["6x9in", "a4", "a3"])
def test_the_gutter_is_at_the_binding_of_each_page(paper):
    content = export.render([WIDE_MAZE] * 2, "pdf", paper=paper, gutter="0.5in", cover=True)
    texts = extract_page_texts(content)
    assert (len(set(read_page_sizes(content))), texts[1]) == (1, "")
    assert [text.split()[0] for text in texts[2:]] == ["1", "2"]
    assert np.subtract(*measure_side_margins(content, 2)) == pytest.approx(36, abs=2)
    assert np.subtract(*measure_side_margins(content, 3)) == pytest.approx(-36, abs=2)


@pytest.mark.parametrize("full_cover", [False, True])
def test_the_cover_shows_the_picture_upright(tmp_path, full_cover):
    picture = Image.new("RGBA", (200, 300))  # the transparent half prints white
    picture.paste("black", (0, 0, 200, 150))
    picture.save(path := tmp_path / "cover.png")
    options = {"cover_picture": path, "full_cover": full_cover, "title": "Threads"}
    content = export.render(MAZES, "pdf", paper="6x9in", **options)
    page = render_greyscale_page(content)
    assert (page[600, 432], page[900, 432]) == (0, 255)
    assert (page[2, 2] == 0) == full_cover == ("Threads" not in extract_page_texts(content)[0])


def test_a_page_that_is_too_small_for_its_text_is_refused():
    maze = Maze.from_text("S.#*~aA11^\n!=,M_|$x.E", taut=True, pen=2)
    with pytest.raises(MazeError, match="larger paper"):
        export.render([maze] * 6, "pdf", paper="75x75mm", per_page=6, gutter="18mm")


def test_several_mazes_give_numbered_images_and_answers(tmp_path):
    mazes = [MAZES[0], Maze.from_text("S#E")]
    export.save(mazes, tmp_path / "a.svg", style="lines", solution=True)
    contents = {path.name: path.read_text() for path in tmp_path.iterdir()}
    has_path = {name: "#2b7bff" in content for name, content in contents.items()}
    assert has_path == {"a-01.svg": False, "a-01-answer.svg": True, "a-02.svg": False}
    assert "<title>Maze 1</title>" in contents["a-01.svg"]


def test_no_numbered_image_is_written_if_one_exists(tmp_path):
    (path := tmp_path / "a-03.svg").write_text("mine")
    with pytest.raises(export.ExistsError):
        export.save(MAZES, tmp_path / "a.svg")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "mine")


@pytest.mark.parametrize(("rows", "cols", "seed"), [(15, 25, 9), (20, 30, 5), (31, 31, 4)])
def test_a_quest_with_rocks_at_its_edge_has_a_straight_outline(rows, cols, seed):
    horizontal, vertical = Drawing(generate(rows, cols, "quest", seed)).links
    assert horizontal[[0, -1]].all()
    assert vertical[:, [0, -1]].all()
