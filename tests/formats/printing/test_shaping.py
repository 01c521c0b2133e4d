"""Text in any script. The Arabic, Hebrew and Korean fonts are installed with pygame_gui."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, features

from game import Maze, MazeError, export
from game.formats.printing.page_format import parse_page_format
from game.formats.printing.pdf import Pdf
from game.runtime.shaping import load_font, shape_line
from game.runtime.text import to_single_line
from tests.formats.pdf_reading import render_greyscale_page


def list_glyph_ids(text):
    return [glyph.glyph_id for glyph in shape_line(text, False)[0]]


def crop_to_ink(pixels):
    image = Image.fromarray(255 - np.asarray(pixels))
    return np.asarray(image.crop(image.getbbox()).resize((60, 12), Image.Resampling.BOX), float)


@pytest.mark.parametrize(
    ("text", "visual_order"),
    [("Łódź 迷宫 미로", "Łódź 迷宫 미로"), ("מבוך 12 (אב)", "(בא) 12 ךובמ"), ("a אב b", "a בא b")],
)
def test_each_character_has_its_glyph_in_visual_order(text, visual_order):
    glyphs, _width = shape_line(text, False)
    for glyph, char in zip(glyphs, visual_order, strict=True):
        assert load_font(glyph.font_path).get_nominal_glyph(ord(char)) == glyph.glyph_id


def test_a_non_joiner_separates_persian_letters_without_a_space():
    text = to_single_line("می\u200cشود")
    assert " " not in text
    assert list_glyph_ids(text)[-2:] == list_glyph_ids("می") != list_glyph_ids("میشود")[-2:]


@pytest.mark.skipif(not features.check("raqm"), reason="needs Pillow's complex text layout")
@pytest.mark.parametrize("text", ["المتاهة", "מבוך", "미로찾기", "迷宫游戏"])
def test_a_page_shows_what_pillow_draws(text):
    pdf = Pdf("")
    with pdf.add_page(parse_page_format("a4")):
        pdf.draw_text(text, (50, 100), 60)
    expected = Image.new("L", (800, 300), "white")
    font = ImageFont.truetype(shape_line(text, False)[0][0].font_path, 120)
    ImageDraw.Draw(expected).text((50, 50), text, "black", font)
    difference = crop_to_ink(render_greyscale_page(pdf.to_bytes())) - crop_to_ink(expected)
    assert abs(difference).mean() < 15


def test_a_character_that_no_font_has_is_named_and_nothing_is_written(tmp_path):
    unassigned = "\U000e0fff"
    with pytest.raises(MazeError, match=r"U\+E0FFF"):
        shape_line(f"a{unassigned}", False)
    with pytest.raises(MazeError, match="No installed font"):  # an impossible cluster
        export.save(Maze.from_text("SE", title="𗀀\U000e0101\u0e31\u05b0"), tmp_path / "a.pdf")
    assert not list(tmp_path.iterdir())
