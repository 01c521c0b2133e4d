"""Font fallback in the window. The Hebrew, Arabic and Korean fonts come with pygame_gui."""

import numpy as np
import pygame
import pytest

from game.view import fonts


def render_ink(text, **options):
    """Return the alpha channel of `text`, cropped to its bounding box."""
    image = fonts.render(text, 24, "white", **options)
    return pygame.surfarray.array_alpha(image.subsurface(image.get_bounding_rect()))


@pytest.mark.parametrize("mono", [False, True])
@pytest.mark.parametrize("pair", [("미", "로"), ("א", "ב"), ("ع", "ك"), ("Ł迷", "ő迷")])
def test_different_characters_are_not_rendered_as_the_same_missing_glyph(pair, mono):
    assert not np.array_equal(*(render_ink(text, mono=mono) for text in pair))


def test_hebrew_is_rendered_from_right_to_left():
    alef = render_ink("א")
    assert np.array_equal(render_ink("אם")[-len(alef) :].any(1), alef.any(1))
    assert render_ink("אם")[-len(alef) :].sum() == alef.sum()


@pytest.mark.parametrize("text", ["Łódź 迷宫 미로", "מבוך 12", "🧶 a", "\u0e31", "\U00030000"])
def test_the_measured_width_is_the_rendered_width(text):
    image = fonts.render(text, 24, "white")
    assert image.width == fonts.measure_width(text, 24) <= 30 * len(text)
    assert image.height == fonts.render("迷", 24, "white").height
