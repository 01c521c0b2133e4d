"""Shapes for a maze to fill: boolean arrays that are true inside the shape."""

import os

import numpy as np
from numpy.typing import NDArray

from game.maze.limits import MAX_PIXELS
from game.maze.masks import Mask, get_border_values, get_bounding_box
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.runtime.resources import find_font_file
from game.runtime.text import to_printable

MAX_TEXT_LENGTH = 200
SHAPES = {"heart": N_("Heart"), "circle": N_("Circle"), "star": N_("Star")}

_FONT = "NotoSansSC-Bold.otf"  # Latin, Greek and Cyrillic as well as Chinese
_FONT_SIZE = 240
_MAX_CANVAS_SIDE = 4096  # pixels; an approximate limit on the rendered text
_MAX_PICTURE_SIDE = 2048  # pixels; a larger picture is scaled down


def create_shape_mask(name: str) -> Mask:
    """Return the mask of `name`, a key of `SHAPES`."""
    y, x = np.ogrid[1.3:-1.3:601j, -1.3:1.3:601j]
    if name == "heart":
        lobes = np.hypot(abs(x) - 0.58, y - 0.5) < 0.64
        figure = lobes | (abs(x) < y + 1) & (y < 0.05) | (abs(x) < 0.5) & (abs(y) < 0.5)
    elif name == "circle":
        figure = np.hypot(x, y) < 1.25
    else:  # inside at least four of the five lines that draw a star; blunt, so that cells fit
        angles = np.arange(5) * 2 * np.pi / 5
        lines = sum(x * np.sin(angle) - y * np.cos(angle) > -0.46 for angle in angles)
        figure = (lines >= 4) & (np.hypot(x, y) < 1.25)
    shape: Mask = figure[get_bounding_box(figure)]
    return shape


def mask_from_picture(path: str | os.PathLike[str]) -> Mask:
    """Return the figure in the picture at `path`: its opaque pixels, or else those that differ from
    its border. Raises `MazeError` if the file is unreadable or has no figure.
    """
    pixels = _read_picture(path)
    figure = pixels[..., 3] >= 128
    if get_border_values(figure).mean() > 0.5:
        contrast = np.abs(
            pixels - np.median(get_border_values(pixels), axis=0).astype(np.int16)
        ).max(axis=2)
        figure = contrast > contrast.max() // 3
    if not figure.any():
        message = _("{file} shows no shape. Use a figure on a plain or transparent background.")
        raise MazeError(message.format(file=to_printable(os.fspath(path))))
    return figure[get_bounding_box(figure)]


def mask_from_text(text: str) -> Mask:
    """Return `text` in bold letters, each line centred.

    Raises `MazeError` if it is empty, too long, or has a character that the font lacks.
    """
    from PIL import Image, ImageDraw, ImageFont

    if len(text) > MAX_TEXT_LENGTH:
        raise MazeError(_("A shape takes up to {limit} characters.").format(limit=MAX_TEXT_LENGTH))
    lines = [to_printable(line).strip() for line in text.strip().splitlines()]
    text = "\n".join(lines)
    size = min(_FONT_SIZE, _MAX_CANVAS_SIDE // max([1, len(lines), *map(len, lines)]))
    font = ImageFont.truetype(find_font_file(_FONT), size, layout_engine=ImageFont.Layout.BASIC)
    missing = bytes(font.getmask("\uffff"))
    for letter in "".join(text.split()):
        if bytes(font.getmask(letter)) == missing:
            raise MazeError(_("The font has no {letter}. Leave it out.").format(letter=letter))
    measure = ImageDraw.Draw(Image.new("1", (1, 1)))
    left, top, right, bottom = map(round, measure.textbbox((0, 0), text, font, align="center"))
    canvas = Image.new("1", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(canvas).text((-left, -top), text, 1, font, align="center")
    letters = np.asarray(canvas.convert("L")) > 0
    if not letters.any():
        raise MazeError(_("Type some text for the maze to take the shape of."))
    return letters[get_bounding_box(letters)]


def fit_mask(mask: Mask, rows: int, cols: int) -> Mask:
    """Return `mask` scaled to fit `rows` × `cols` and centred, keeping its aspect ratio."""
    from PIL import Image

    height, width = mask.shape
    if height * cols > width * rows:
        height, width = rows, max(width * rows // height, 1)
    else:
        height, width = max(height * cols // width, 1), cols
    canvas = Image.new("L", (cols, rows))
    scaled = Image.fromarray(mask * np.uint8(255)).resize((width, height), Image.Resampling.BOX)
    canvas.paste(scaled, ((cols - width) // 2, (rows - height) // 2))
    return np.asarray(canvas) >= 96  # below a half, so that thin strokes survive


def _read_picture(path: str | os.PathLike[str]) -> NDArray[np.uint8]:
    """Return the RGBA pixels of the file at `path`, reduced to `_MAX_PICTURE_SIDE`."""
    from PIL import Image

    from game.runtime.images import read_image

    picture = read_image(path, MAX_PIXELS).convert("RGBA")
    picture.thumbnail((_MAX_PICTURE_SIDE, _MAX_PICTURE_SIDE), Image.Resampling.BOX)
    return np.asarray(picture)
