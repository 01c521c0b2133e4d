"""A book's cover: its title above a picture, or the author's picture across the whole page."""

import io
import os
import zlib
from typing import NamedTuple

from PIL import Image, ImageOps
from reportlab.lib.units import inch, mm

from game.formats.printing import shapes
from game.formats.printing.drawing import Drawing
from game.formats.printing.page_format import PageFormat
from game.formats.printing.pdf import PageArea, Pdf
from game.formats.printing.shapes import GREY, PAPER, Polygon
from game.formats.printing.typesetting import wrap_text
from game.generators import generate
from game.runtime.i18n import ngettext
from game.runtime.images import read_image
from game.search import find_shortest_path

_MAX_PIXELS = 2**27
_MAX_RESOLUTION = 300  # pixels per inch; the usual print resolution


class Cover(NamedTuple):
    page_format: PageFormat
    title: str
    author: str
    maze_count: int
    picture: Image.Image | None = None  # by default, a round maze
    is_full_page: bool = False  # `picture` is cropped to fill the page, which has no text

    def draw_page(self, pdf: Pdf, page_index: int) -> None:
        page = self.page_format
        with pdf.add_page(page, page_index) as box:
            if self.picture and self.is_full_page:
                self._draw_picture(pdf, self.picture, PageArea(0, 0, page.width, page.height))
                return
            _draw_frame(pdf, box)
            box = PageArea(box.left + 14 * mm, box.top, box.width - 28 * mm, box.height)
            self._draw_texts(pdf, box)
            if not self.picture:
                _draw_round_maze(pdf, box, self.title)
                return
            box.cut_top(8 * mm)
            width, height = self.picture.size
            self._draw_picture(pdf, self.picture, box.fit_centred(width, height))

    def _draw_texts(self, pdf: Pdf, box: PageArea) -> None:
        """Draw the title and the author, in areas cut from the top and the bottom of `box`."""
        box.cut_top(0.09 * box.height)
        title, count = self.title, self.maze_count
        size = next((s for s in (44, 34) if len(wrap_text(title, s, box.width, True)) <= 2), 24)
        pdf.draw_paragraph(box, title, size, bold=True, align=0.5)
        count_text = ngettext("{count} maze", "{count} mazes", count).format(count=count)
        pdf.draw_paragraph(box, count_text, 18, GREY, align=0.5)
        author_area = box.cut_bottom(0.16 * box.height)
        author_area.cut_top(4 * mm * bool(self.picture))
        pdf.draw_paragraph(author_area, self.author, 18, align=0.5)

    def _draw_picture(self, pdf: Pdf, picture: Image.Image, area: PageArea) -> None:
        """Draw `picture`, cropped to the proportions of `area`."""
        density = min(
            picture.width / area.width,
            picture.height / area.height,
            _MAX_RESOLUTION * self.page_format.scale / inch,
        )
        size = max(round(area.width * density), 1), max(round(area.height * density), 1)
        stream = io.BytesIO()
        ImageOps.fit(picture, size).save(stream, "JPEG", quality=95, subsampling=0)
        pdf.draw_image(stream.getvalue(), area)


def read_cover_picture(path: str | os.PathLike[str]) -> Image.Image:
    """Return the picture at `path` in RGB, on white. Raise `MazeError` if it is unreadable."""
    picture = read_image(path, _MAX_PIXELS)
    if picture.has_transparency_data:
        paper = Image.new("RGBA", picture.size, PAPER)
        picture = Image.alpha_composite(paper, picture.convert("RGBA"))
    return picture.convert("RGB")


def _draw_frame(pdf: Pdf, box: PageArea) -> None:
    """Draw a double border along the edges of `box`."""
    for inset, line_width in ((0, 2.4), (5, 0.6)):
        width, height = box.width - 2 * inset, box.height - 2 * inset
        corners = [
            (box.left + inset + x * width, box.top + inset + y * height)
            for x, y in shapes.create_square(0.5, (0.5, 0.5))
        ]
        pdf.draw_shapes([Polygon(corners, PAPER, line_width)])


def _draw_round_maze(pdf: Pdf, box: PageArea, title: str) -> None:
    """Draw a solved circular maze in `box`, with a seed derived from `title`."""
    seed = zlib.crc32(title.encode(errors="replace"))  # each title has a picture of its own
    maze = generate(41, 41, "growing-tree", seed, mask="circle", ends="outer")
    drawing = Drawing(maze, find_shortest_path(maze), "in")
    _left, _top, width, height = drawing.extent
    area = box.fit_centred(width, height, 0.92)
    pdf.draw_maze(drawing, (area.left, area.top), area.width / width, 1.3)
