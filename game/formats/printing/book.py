"""Lays out a book or worksheet: a cover, pages of puzzles, and their answers at the back."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from reportlab.lib.units import mm

from game.analysis.gems import find_gem_route
from game.analysis.graph import AnalysisLimitError, StateGraph
from game.analysis.reachability import explore_states
from game.formats.printing import legend, shapes
from game.formats.printing.cover import Cover, read_cover_picture
from game.formats.printing.drawing import Drawing, IconGroup
from game.formats.printing.legend import LegendRow
from game.formats.printing.options import ExportOptions
from game.formats.printing.page_format import PageFormat
from game.formats.printing.pdf import LEADING, PageArea, PagedDocument, Pdf
from game.formats.printing.shapes import INK, PAPER, Polygon
from game.formats.printing.solution import describe_moves, needs_move_list
from game.formats.printing.typesetting import wrap_text
from game.generators.recipe import is_seed_title
from game.maze import Maze, TooManyStatesError, tiles
from game.runtime.errors import MazeError
from game.runtime.i18n import _, pgettext
from game.runtime.text import to_single_line
from game.search import Result, find_shortest_path

_FIGURE_GAP = 9 * mm
_MAX_TILE_SIZE = {True: 11 * mm, False: 18 * mm}  # with thin walls, and without
_MIN_LANDSCAPE_GAIN = 1.15  # the factor by which landscape must enlarge the tiles to be chosen
_WIDE_ASPECT_RATIO = 1.25  # the minimum width of a wide maze, as a multiple of its height
_MAX_SMALL_SIDE = 101  # tiles; the answers to mazes up to this size are printed four to a page
_MIN_FIGURE_HEIGHT = 10 * mm
_NOTE_SIZE = 9
_MAX_MOVE_LIST_LENGTH = 900  # characters of an answer in words
_STAR_COUNT = 5


class BookPuzzle:
    """One maze of a book. Its drawings are computed lazily, so that previewing one page is fast."""

    def __init__(self, maze: Maze, number: int) -> None:
        self.maze, self.number = maze, number

    @cached_property
    def question(self) -> Drawing:
        """The maze to print. Its gems are left out unless one run can collect them all."""
        maze = self.maze
        if tiles.GEM in maze.tile_types and self._gem_route is None:
            maze = replace(
                maze, terrain=np.where(maze.terrain == tiles.GEM, tiles.FLOOR, maze.terrain)
            )
        return Drawing(maze, arrows="near")

    @cached_property
    def answer(self) -> Drawing:
        route = self._gem_route
        solution = find_shortest_path(self.maze) if route is None else route
        return self.question.copy_with_solution(solution)

    @cached_property
    def _gem_route(self) -> Result | None:
        if tiles.GEM in self.maze.tile_types:
            with suppress(AnalysisLimitError, TooManyStatesError):
                return find_gem_route(StateGraph(self.maze, explore_states(self.maze)))
        return None


class _CaptionedMaze(NamedTuple):
    """A maze with the caption above it and the note below."""

    drawing: Drawing
    caption: str
    note: str
    stars: int = 0


class Book(PagedDocument):
    """A PDF of mazes. With `options.sort`, `mazes` must be in ascending difficulty, and get star
    ratings.
    """

    def __init__(self, mazes: Sequence[Maze], options: ExportOptions) -> None:
        self._options = options
        self._puzzles = [BookPuzzle(maze, number) for number, maze in enumerate(mazes, 1)]
        self._title = to_single_line(options.title or "", 120)
        if len(mazes) == 1 and not is_seed_title(mazes[0].title):
            self._title = self._title or to_single_line(mazes[0].title, 120)
        authors = {maze.author for maze in mazes}
        self._author = to_single_line(
            options.author or (authors.pop() if len(authors) == 1 else "")
        )
        # The captions leave out how the mazes were generated, so the file's properties keep that.
        origins = "; ".join(maze.title for maze in mazes if is_seed_title(maze.title))
        super().__init__(self._title or pgettext("title", "Mazes"), self._author, origins)
        if options.cover:
            self._add_cover()
        self._cover_page_count = len(self.pages)
        self._add_pages(self._draw_puzzles, options.per_page)
        if options.solution:
            small = (
                len(mazes) > 2 and max(max(maze.terrain.shape) for maze in mazes) <= _MAX_SMALL_SIDE
            )
            self._add_pages(self._draw_answers, max(options.per_page, 4 if small else 1))

    def _add_pages(self, draw: Callable[..., None], per_page: int) -> None:
        for first in range(0, len(self._puzzles), per_page):
            self.pages.append(partial(draw, self._puzzles[first : first + per_page], per_page))

    def _add_cover(self) -> None:
        options, page = self._options, self._options.page_formats[0]
        title, path = self._title or pgettext("title", "Mazes"), options.cover_picture
        picture = None if path is None else read_cover_picture(path)
        cover = Cover(page, title, self._author, len(self._puzzles), picture, options.full_cover)
        self.pages.append(cover.draw_page)
        if page.gutter:  # the back of the cover is blank, so that page 1 is a right-hand page
            self.pages.append(self._draw_blank_page)

    def _draw_blank_page(self, pdf: Pdf, page_index: int) -> None:
        with pdf.add_page(self._options.page_formats[0], page_index):
            pass

    def _draw_puzzles(
        self, puzzles: list[BookPuzzle], per_page: int, pdf: Pdf, page_index: int
    ) -> None:
        """Add page `page_index` to `pdf`, with `puzzles` in a layout for `per_page`."""
        options = self._options
        figures = [
            _CaptionedMaze(
                puzzle.question,
                self._format_caption(puzzle),
                legend.describe_special_rules(puzzle.question.maze),
                self._count_stars(puzzle),
            )
            for puzzle in puzzles
        ]
        page, rows, cols = self._choose_layout(figures, per_page)
        with pdf.add_page(page, page_index) as box:
            pdf.draw_footer(
                box, self._title if options.cover else "", page_index + 1 - self._cover_page_count
            )
            if not options.cover if options.name_line is None else options.name_line:
                pdf.draw_name_line(box.cut_top(12 * mm))
            if self._title and not options.cover and len(self._puzzles) > 1:
                _draw_heading(pdf, box, self._title)
            draw_legend(
                pdf, box, legend.build_puzzle_legend([figure.drawing for figure in figures])
            )
            self._draw_figures(pdf, figures, box.split_grid(rows, cols, _FIGURE_GAP), per_page)

    def _draw_answers(
        self, puzzles: list[BookPuzzle], per_page: int, pdf: Pdf, page_index: int
    ) -> None:
        """Add page `page_index` to `pdf`, with the solutions of `puzzles`."""
        figures = [
            _CaptionedMaze(
                puzzle.answer, self._format_caption(puzzle), _format_answer_note(puzzle.answer)
            )
            for puzzle in puzzles
        ]
        page, rows, cols = self._choose_layout(figures, per_page)
        with pdf.add_page(page, page_index) as box:
            pdf.draw_footer(box, self._title, page_index + 1 - self._cover_page_count)
            _draw_heading(pdf, box, _("Answers"))
            draw_legend(
                pdf, box, legend.build_answer_legend([figure.drawing for figure in figures])
            )
            self._draw_figures(pdf, figures, box.split_grid(rows, cols, _FIGURE_GAP), per_page)

    def _format_caption(self, puzzle: BookPuzzle) -> str:
        if len(self._puzzles) == 1:
            return self._title
        title = "" if is_seed_title(puzzle.maze.title) else to_single_line(puzzle.maze.title)
        numbered = _("Maze {number}")
        if title in ("", numbered.format(number=title.rpartition(" ")[2])):  # as a pack names them
            return numbered.format(number=puzzle.number)
        return f"{puzzle.number}. {title}"

    def _count_stars(self, puzzle: BookPuzzle) -> int:
        count = len(self._puzzles)
        if not self._options.sort or count == 1:
            return 0
        return 1 + round((min(count, _STAR_COUNT) - 1) * (puzzle.number - 1) / (count - 1))

    def _choose_layout(
        self, figures: list[_CaptionedMaze], per_page: int
    ) -> tuple[PageFormat, int, int]:
        """Return the `(page, rows, cols)` for `per_page` that prints `figures` largest."""

        def score_layout(layout: tuple[PageFormat, int, int]) -> float:
            page, rows, cols = layout
            box = PageArea(*page.get_content_rect())
            box.cut_top(25 * mm)  # the approximate height of the heading and the legend
            cell = box.split_grid(rows, cols, _FIGURE_GAP)[0]
            cell.cut_top(10 * mm)
            smallest = min(_compute_tile_size(figure.drawing, cell) for figure in figures)
            return smallest / (_MIN_LANDSCAPE_GAIN if page.is_landscape else 1)

        extents = [figure.drawing.extent for figure in figures]
        is_wide = any(width > _WIDE_ASPECT_RATIO * height for _left, _top, width, height in extents)
        layouts = [
            (page, per_page // cols, cols)
            for page in self._options.page_formats[: 1 + is_wide]
            for cols in range(1, per_page + 1)
            if per_page % cols == 0
        ]
        return max(layouts, key=score_layout)

    def _draw_figures(
        self, pdf: Pdf, figures: list[_CaptionedMaze], cells: list[PageArea], per_page: int
    ) -> None:
        """Draw each of `figures` in one of `cells`. Raise `MazeError` if one does not fit."""
        size = {1: 20, 2: 15}.get(per_page, 12)
        caption = 1.9 * size * bool(figures[0].caption) + 0.9 * size * bool(figures[0].stars)
        sizes, slack = [], cells[0].height
        for figure, box in zip(figures, cells, strict=False):
            note = len(wrap_text(figure.note, _NOTE_SIZE, box.width)) * LEADING * _NOTE_SIZE
            available = replace(box, height=box.height - caption - note - 2 * mm)
            if available.height < _MIN_FIGURE_HEIGHT:
                raise MazeError(
                    _("The mazes do not fit beside their text. Use fewer a page, or larger paper.")
                )
            sizes.append(_compute_tile_size(figure.drawing, available))
            slack = min(slack, available.height - sizes[-1] * figure.drawing.extent[3])
        for figure, box, tile in zip(figures, cells, sizes, strict=False):
            _left, _top, width, height = figure.drawing.extent
            box.cut_top(0.4 * slack)  # the same for all, so that the captions line up
            top = box.cut_top(caption).top
            anchor = (box.centre_x, top + 0.6 * size)
            pdf.draw_text(figure.caption, anchor, size, bold=True, align=0.5, max_width=box.width)
            if figure.stars:
                _draw_stars(pdf, (box.centre_x, top + 1.8 * size), 0.36 * size, figure.stars)
            corner = (box.centre_x - tile * width / 2, box.cut_top(tile * height + 2 * mm).top)
            pdf.draw_maze(figure.drawing, corner, tile, self._options.line_weight)
            pdf.draw_paragraph(box, figure.note, _NOTE_SIZE, align=0.5)


def draw_legend(pdf: Pdf, box: PageArea, rows: list[LegendRow]) -> None:
    """Draw `rows` in an area cut from the bottom of `box`, in two columns if that is shorter."""
    if not rows:
        return
    icon, line = 5.2 * mm, LEADING * _NOTE_SIZE
    indent, layouts = 2 * icon + 4 * mm, []
    for columns in (1, 2)[: 1 + (len(rows) >= 4)]:
        width = box.split_grid(1, columns, _FIGURE_GAP)[0].width - indent
        heights = [
            max(line * len(wrap_text(row.text, _NOTE_SIZE, width)), icon) + 1.5 * mm for row in rows
        ]
        layouts += [
            (max(sum(heights[:split]), sum(heights[split:])), columns, split, width, heights)
            for split in (range(len(rows)) if columns == 2 else [len(rows)])
        ]
    total_height, columns, split, width, heights = min(layouts)
    area = box.cut_bottom(total_height + 2 * mm)
    box.cut_bottom(4 * mm)
    pdf.draw_lines([(area.left, area.top, area.right, area.top)], 0.4, shapes.SHADE)
    area.cut_top(2.5 * mm)
    cells = area.split_grid(1, columns, _FIGURE_GAP)
    for index, (row, height) in enumerate(zip(rows, heights, strict=True)):
        row_area = cells[index >= split].cut_top(height)
        for icon_index, sample in enumerate(row.icons):
            x_offset = (icon_index + (3 - len(row.icons)) / 2 - 0.5) * (icon + 1 * mm) + icon / 2
            pdf.draw_icons(
                IconGroup(sample, [(row_area.left + x_offset, row_area.top + line / 2)], icon)
            )
        pdf.draw_paragraph(
            PageArea(row_area.left + indent, row_area.top, width, height), row.text, _NOTE_SIZE
        )


def _draw_heading(pdf: Pdf, box: PageArea, text: str) -> None:
    row = box.cut_top(13 * mm)
    pdf.draw_text(
        text, (row.centre_x, row.top + 4 * mm), 20, bold=True, align=0.5, max_width=row.width
    )


def _draw_stars(pdf: Pdf, centre: shapes.Point, radius: float, filled: int) -> None:
    for index in range(_STAR_COUNT):
        points = shapes.create_star(
            radius, (centre[0] + 2.4 * radius * (index - _STAR_COUNT // 2), centre[1])
        )
        pdf.draw_shapes([Polygon(points, INK if index < filled else PAPER, 0.08 * radius)])


def _compute_tile_size(drawing: Drawing, box: PageArea) -> float:
    _left, _top, width, height = drawing.extent
    return min(box.width / width, box.height / height, _MAX_TILE_SIZE[drawing.has_thin_walls])


def _format_answer_note(drawing: Drawing) -> str:
    assert drawing.solution is not None
    if not drawing.solution.found:
        return _("No path")
    words = describe_moves(drawing.solution) if needs_move_list(drawing.solution) else ""
    return words if len(words) <= _MAX_MOVE_LIST_LENGTH else ""
