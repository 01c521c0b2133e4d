"""Measures, wraps and draws text in a PDF, so that it needs no font on the printer.

Latin, Greek and Cyrillic lines use an embedded font. ReportLab can neither fall back to another
font nor embed CFF or colour fonts, so any other line is drawn as the glyphs that `shaping` gives.
"""

import functools
import io
import re
import zlib
from pathlib import Path
from typing import Any

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from game.runtime.resources import find_font_file
from game.runtime.shaping import load_font, shape_line

# A line may break after a space, or after a Chinese character and the punctuation that follows it.
_WORD = re.compile(r"[^ \u2e80-\u9fff]*[\u2e80-\u9fff][\u3000-\u303f\uff00-\uff20]* *|[^ ]+ *")
_SIMPLE_TEXT = re.compile("[\0-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u200a\u2010-\u2bff]*")


@functools.cache
def register_font(bold: bool = False) -> str:
    """Register the embedded font with ReportLab, and return its name."""
    name = f"NotoSans-{'Bold' if bold else 'Regular'}"
    pdfmetrics.registerFont(TTFont(name, str(find_font_file(f"{name}.ttf"))))
    return name


def measure_text(text: str, size: float, bold: bool = False) -> float:
    """Return the width of `text` in points. Raise `MazeError` if no font has a character."""
    return _measure_unit_width(text, bold) * size


def wrap_text(text: str, size: float, max_width: float, bold: bool = False) -> list[str]:
    """Split `text` at font `size` into lines of at most `max_width`, never within a word."""
    lines = [""]
    for word in _WORD.findall(text):
        if lines[-1] and measure_text((lines[-1] + word).rstrip(), size, bold) > max_width:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines if line]


def encode_text(canvas: Canvas, text: str, size: float, bold: bool) -> str:
    """Return operators that draw `text` at the origin of `canvas`, or "" if it needs shaping."""
    if not _is_embeddable(text, bold):
        return ""
    text_object = canvas.beginText()
    text_object.setFont(register_font(bold), size)
    text_object.textLine(text)
    return text_object.getCode()


def draw_shaped_text(canvas: Canvas, text: str, size: float, bold: bool) -> None:
    """Draw the line `text` in the fill colour, with the left end of its baseline at the origin."""
    canvas.setFont(register_font(bold), size)
    for path, glyph_id, x, y in shape_line(text, bold)[0]:
        scale = size / load_font(path).face.upem
        name = _define_glyph(canvas, path, glyph_id)
        canvas.addLiteral(f"q {scale:.6f} 0 0 {scale:.6f} {x * size:.3f} {y * size:.3f} cm")
        canvas.doForm(name)
        canvas.addLiteral("Q")
    # An invisible letter, which PDF viewers search, copy and speak as the whole text.
    canvas.addLiteral(f"/Span <</ActualText <FEFF{text.encode('utf-16-be').hex()}>>> BDC")
    canvas.drawString(0, 0, "x", mode=3)
    canvas.addLiteral("EMC")


@functools.lru_cache(2**14)
def _measure_unit_width(text: str, bold: bool) -> float:
    if _is_embeddable(text, bold):
        return sum(map(_load_advances(bold).__getitem__, text))
    return shape_line(text, bold)[1]


def _is_embeddable(text: str, bold: bool) -> bool:
    """Return whether the embedded font has all of `text`, and it needs no shaping."""
    return _load_advances(bold).keys() >= set(text)


@functools.cache
def _load_advances(bold: bool) -> dict[str, float]:
    """Return the width at size 1 of each character of the embedded font that needs no shaping."""
    font: Any = pdfmetrics.getFont(register_font(bold))
    characters = filter(_SIMPLE_TEXT.fullmatch, map(chr, font.face.charToGlyph))
    return {character: font.stringWidth(character, 1) for character in characters}


def _define_glyph(canvas: Canvas, font_path: Path, glyph_id: int) -> str:
    """Store `glyph_id` of `font_path` once in `canvas`, as a form XObject; return its name."""
    name = f"glyph{zlib.crc32(bytes(font_path)):x}.{glyph_id}"
    if not canvas.hasForm(name):
        font = load_font(font_path)
        limit = 16 * font.face.upem
        canvas.beginForm(name, -limit, -limit, limit, limit)
        if font.face.has_color_png and (bitmap := font.get_glyph_color_png(glyph_id).data):
            image = ImageReader(Image.open(io.BytesIO(bitmap)).convert("RGBA"))
            left, top, width, height = font.get_glyph_extents(glyph_id)
            canvas.drawImage(image, left, top + height, width, -height, "auto")
        else:
            font.draw_glyph_with_pen(glyph_id, pen := _PathPen())
            canvas.addLiteral(" ".join([*pen.operators, "f"]) if pen.operators else "")
        canvas.endForm()
    return name


class _PathPen:
    """Collects a glyph's outline as PDF path operators. HarfBuzz defines the methods' names."""

    def __init__(self) -> None:
        self.operators: list[str] = []
        self._current = (0.0, 0.0)

    def _append(self, operator: str, *points: tuple[float, float]) -> None:
        self.operators += [*(f"{x:.0f} {y:.0f}" for x, y in points), operator]
        self._current = points[-1] if points else self._current

    moveTo = functools.partialmethod(_append, "m")  # noqa: N815
    lineTo = functools.partialmethod(_append, "l")  # noqa: N815
    curveTo = functools.partialmethod(_append, "c")  # noqa: N815
    closePath = functools.partialmethod(_append, "h")  # noqa: N815

    def qCurveTo(self, control: tuple[float, float], end: tuple[float, float]) -> None:  # noqa: N802
        """PDF has only cubic curves, whose control points are 2/3 of the way to `control`."""
        cubic = (
            ((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self._current, end)
        )
        self._append("c", *cubic, end)
