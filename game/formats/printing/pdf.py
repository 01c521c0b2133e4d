"""A PDF document to draw pages on. Lengths are in points, and y points down from the page's top."""

import io
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from reportlab import rl_config
from reportlab.lib import colors
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from game.formats.printing import typesetting
from game.formats.printing.drawing import Drawing, IconGroup
from game.formats.printing.page_format import PageFormat
from game.formats.printing.shapes import FAINT, GREY, INK, ROCK, Label, Point, Polygon, Shape
from game.runtime.i18n import _
from game.runtime.jobs import checkpoint

LEADING = 1.4  # the height of a line of text, as a multiple of its size

rl_config.useA85 = 0  # streams stay binary: ReportLab encodes ASCII85 in Python, slowly

_MAX_WALL_WIDTH = 1.1 * mm  # at the default weight
_SAVE_LOCK = threading.Lock()  # all documents share the fonts, which ReportLab reads while it saves


@dataclass
class PageArea:
    """A rectangle on a page. The `cut_*` methods shrink it and return the removed part."""

    left: float
    top: float
    width: float
    height: float

    @property
    def centre_x(self) -> float:
        return self.left + self.width / 2

    @property
    def right(self) -> float:
        return self.left + self.width

    def cut_top(self, height: float) -> Self:
        self.top, self.height = self.top + height, self.height - height
        return type(self)(self.left, self.top - height, self.width, height)

    def cut_bottom(self, height: float) -> Self:
        self.height -= height
        return type(self)(self.left, self.top + self.height, self.width, height)

    def fit_centred(self, width: float, height: float, fraction: float = 1) -> Self:
        """Return a centred area in the ratio `width`:`height`, `fraction` of the largest to fit."""
        scale = fraction * min(self.width / width, self.height / height)
        top = self.top + (self.height - scale * height) / 2
        return type(self)(self.centre_x - scale * width / 2, top, scale * width, scale * height)

    def split_grid(self, rows: int, cols: int, gap: float) -> list[Self]:
        """Return `rows` × `cols` equal areas, `gap` apart, in row-major order."""
        column_pitch, row_pitch = (self.width + gap) / cols, (self.height + gap) / rows
        return [
            type(self)(
                self.left + col * column_pitch,
                self.top + row * row_pitch,
                column_pitch - gap,
                row_pitch - gap,
            )
            for row in range(rows)
            for col in range(cols)
        ]


@cache
def _format_colour(colour: str) -> str:
    return " ".join(f"{channel:.4f}" for channel in colors.HexColor(colour).rgb())


class Pdf:
    """Frequent operators are written directly, as ReportLab formats numbers slowly."""

    def __init__(self, title: str, author: str = "", subject: str = "") -> None:
        self._stream = io.BytesIO()
        font: Any = typesetting.register_font()  # the stubs take it for a number
        self._canvas = Canvas(self._stream, initialFontName=font, invariant=True)
        self._canvas.setTitle(title)
        self._canvas.setAuthor(author)
        self._canvas.setSubject(subject)
        self._canvas.setCreator("Clew")
        self._forms: dict[str, str] = {}
        self._text_operators: dict[tuple[str, float, bool], str] = {}
        self._is_left_hand = False

    def to_bytes(self) -> bytes:
        with _SAVE_LOCK:
            self._canvas.save()
        return self._stream.getvalue()

    @contextmanager
    def add_page(self, page: PageFormat, page_index: int = 0) -> Iterator[PageArea]:
        """Start the page at the zero-based `page_index`, and yield the area inside its margins."""
        height = page.height * page.scale
        self._canvas.setPageSize((page.width * page.scale, height))
        self._canvas.transform(page.scale, 0, 0, -page.scale, 0, height)
        self._is_left_hand = page.is_left_hand(page_index)
        yield PageArea(*page.get_content_rect(page_index))
        self._canvas.showPage()

    @contextmanager
    def use_transform(self, origin: Point, unit: float) -> Iterator[None]:
        """Translate to `origin` and scale by `unit` inside the context."""
        self._canvas.saveState()
        self._canvas.transform(unit, 0, 0, unit, *origin)
        yield
        self._canvas.restoreState()

    def draw_text(
        self,
        text: str,
        anchor: Point,
        size: float,
        colour: str = INK,
        *,
        bold: bool = False,
        align: float = 0,
        max_width: float = float("inf"),
    ) -> float:
        """Draw one line of `text`, vertically centred on `anchor`, and return its width.

        `align` is 0 for left, 0.5 for centre and 1 for right. A line wider than `max_width` is
        scaled down to fit.
        """
        if not (width := typesetting.measure_text(text, size, bold)):
            return 0
        size, width = size * min(max_width / width, 1), min(width, max_width)
        if (key := (text, size, bold)) not in self._text_operators:
            self._text_operators[key] = typesetting.encode_text(self._canvas, *key)
        x, y = anchor[0] - align * width, anchor[1] + 0.36 * size
        self._canvas.addLiteral(f"q 1 0 0 -1 {x:.3f} {y:.3f} cm {_format_colour(colour)} rg")
        if operators := self._text_operators[key]:
            self._canvas.addLiteral(operators)
        else:
            typesetting.draw_shaped_text(self._canvas, text, size, bold)
        self._canvas.addLiteral("Q")
        return width

    def draw_paragraph(
        self,
        box: PageArea,
        text: str,
        size: float,
        colour: str = INK,
        *,
        bold: bool = False,
        align: float = 0,
    ) -> None:
        """Draw wrapped `text` in rows cut from the top of `box`."""
        lines, width = typesetting.wrap_text(text, size, box.width, bold), box.width
        # Centred lines look best about equally long, so narrow them while none is added.
        while align and len(lines) > 1 and (width := 0.95 * width) > 0.5 * box.width:
            if len(narrower := typesetting.wrap_text(text, size, width, bold)) == len(lines):
                lines = narrower
        for line in lines:
            row = box.cut_top(LEADING * size)
            anchor = (row.left + align * row.width, row.top + row.height / 2)
            self.draw_text(line, anchor, size, colour, bold=bold, align=align, max_width=box.width)

    def draw_name_line(self, row: PageArea) -> None:
        """Draw blanks for a student's name and the date in `row`."""
        y = row.top + 3 * mm
        for label, start, end in ((_("Name"), 0, 0.62), (_("Date"), 0.66, 1)):
            left = row.left + start * row.width
            left += self.draw_text(label, (left, y), 10, GREY) + 2 * mm
            self.draw_lines([(left, y + 2 * mm, row.left + end * row.width, y + 2 * mm)], 0.4, GREY)

    def draw_footer(self, box: PageArea, title: str, number: int) -> None:
        """Draw `title` and the page `number` below `box`, the number at the outer edge."""
        y, outer = box.top + box.height + 4 * mm, int(not self._is_left_hand)
        title_anchor, max_width = (box.right - outer * box.width, y), 0.85 * box.width
        self.draw_text(title, title_anchor, 8, GREY, align=1 - outer, max_width=max_width)
        self.draw_text(str(number), (box.left + outer * box.width, y), 9, GREY, align=outer)

    def draw_image(self, content: bytes, area: PageArea) -> None:
        """Draw the image file `content`, stretched to `area`."""
        self._canvas.saveState()
        self._canvas.transform(area.width, 0, 0, -area.height, area.left, area.top + area.height)
        self._canvas.drawImage(ImageReader(io.BytesIO(content)), 0, 0, 1, 1)
        self._canvas.restoreState()

    def draw_lines(
        self, segments: Iterable[Sequence[float]], width: float, colour: str = INK
    ) -> None:
        """Draw `segments`, each given as `(x1, y1, x2, y2)`."""
        self._canvas.setStrokeColor(colour)
        self._canvas.setLineWidth(width)
        self._canvas.setLineCap(1)
        if path := " ".join(f"{a:g} {b:g} m {c:g} {d:g} l" for a, b, c, d in segments):
            self._canvas.addLiteral(f"{path} S")

    def draw_shapes(self, shapes: Iterable[Shape]) -> None:
        canvas = self._canvas
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        for shape in shapes:
            if isinstance(shape, Label):
                self.draw_text(
                    shape.text, shape.centre, shape.size, shape.colour, bold=True, align=0.5
                )
                continue
            first, *rest = (f"{x:.3f} {y:.3f}" for x, y in shape.points)
            paint = "S"
            if isinstance(shape, Polygon):
                canvas.addLiteral(f"{_format_colour(shape.fill)} rg")
                paint = "b" if shape.width else "f"
            stroke = f"{_format_colour(shape.colour)} RG {shape.width:.4f} w"
            canvas.addLiteral(f"{stroke} {first} m {' l '.join(rest)} l {paint}")

    def draw_icons(self, icons: IconGroup) -> None:
        """Draw `icons`, storing each distinct icon once as a form XObject."""
        canvas = self._canvas
        name = self._forms.setdefault(repr(icons.shapes), f"icon{len(self._forms)}")
        if not canvas.hasForm(name):
            canvas.beginForm(name, -2, -2, 2, 2)
            self.draw_shapes(icons.shapes)
            canvas.endForm()
        for x, y in icons.points:  # not by `use_transform`, which is too slow for a field of ice
            canvas.addLiteral(f"q {icons.size:g} 0 0 {icons.size:g} {x:g} {y:g} cm")
            canvas.doForm(name)
            canvas.addLiteral("Q")

    def draw_maze(self, drawing: Drawing, corner: Point, tile: float, weight: float = 1) -> None:
        """Draw `drawing` with the top left of its extent at `corner`, at `tile` points per tile."""
        left, top, _width, _height = drawing.extent
        with self.use_transform((corner[0] - left * tile, corner[1] - top * tile), tile):
            for icons in drawing.iterate_ground_icons():
                self.draw_icons(icons)
            self.draw_lines(drawing.list_grid_lines(), min(0.04, 0.2 * mm / tile), FAINT)
            if blocks := " ".join(
                f"{x:g} {y:g} {width} 1 re" for x, y, width in drawing.list_blocks()
            ):
                self._canvas.setFillColor(ROCK)
                self._canvas.addLiteral(f"{blocks} f")
            width = min(drawing.get_wall_width(weight), weight * _MAX_WALL_WIDTH / tile)
            self.draw_lines(drawing.list_wall_lines(), width)
            self.draw_shapes([*drawing.create_path_shapes(), *drawing.create_end_arrows()])
            for icons in drawing.iterate_item_icons():
                self.draw_icons(icons)


class PagedDocument:
    """A PDF whose pages are drawn on demand, so that one page can be previewed quickly."""

    def __init__(self, title: str, author: str = "", subject: str = "") -> None:
        self._metadata = title, author, subject
        self.pages: list[Callable[[Pdf, int], None]] = []  # each takes its zero-based index

    def __len__(self) -> int:
        return len(self.pages)

    def write(self, page_index: int | None = None) -> bytes:
        """Return the PDF, or only the page at the zero-based `page_index`."""
        pdf = Pdf(*self._metadata)
        for index in range(len(self)) if page_index is None else [page_index]:
            checkpoint(index / len(self))
            self.pages[index](pdf, index)
        return pdf.to_bytes()
