"""Lays out the students' sheets and the teacher's key. Both have mazes above and tables below."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from reportlab.lib.units import mm

from game.formats.printing import legend, shapes
from game.formats.printing.book import draw_legend
from game.formats.printing.drawing import Drawing
from game.formats.printing.page_format import parse_page_format
from game.formats.printing.pdf import PageArea, PagedDocument, Pdf
from game.formats.printing.shapes import GREY, INK, Label, Polyline
from game.formats.printing.solution import describe_outcome, get_move_name
from game.maze import Maze, tiles
from game.maze.directions import MOVE_RULE_NAMES
from game.runtime import jobs
from game.runtime.i18n import N_, _
from game.runtime.text import to_single_line
from game.search import Result
from game.search.engines import ENGINES
from game.search.order import format_order
from game.teaching import step_table
from game.teaching.homework.exercises import Exercise
from game.teaching.lessons import LESSONS, create_timeline
from game.teaching.wording import format_position

_GAP = 5 * mm
_TABLE_TITLE_HEIGHT = 7 * mm
_PATH_BLANK_HEIGHT = 8 * mm
_BLANK_ROW_HEIGHTS = (5.5 * mm, 5 * mm, 4.6 * mm)  # the default, then smaller ones to save a page
_COLUMN_WEIGHTS = (0.7, 1.5, 1.15, 1.15)  # of the step, action, cell and parent, relative
_NUMBER_WIDTH, _CONTENTS_WIDTH = 0.7, 7
_MAX_LISTED_CELLS = 8  # of a stack or queue, in a row of the key
_HEURISTICS = {
    True: N_("h is the Manhattan distance to the exit."),
    False: N_("h is the octile distance to the exit."),
}


class _TableStyle(NamedTuple):
    columns: int  # tables side by side on a page
    row_height: float
    contents: bool  # whether the last column, the stack or queue itself, is shown


class _TraceTable(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]


class _HomeworkDocument(PagedDocument):
    """A PDF with a header page for each exercise, and continuation pages for its tables."""

    def __init__(self, exercises: Sequence[Exercise], style: _TableStyle) -> None:
        self.assignment, self.style = exercises[0].assignment, style
        self._page_format = parse_page_format(self.assignment.paper)
        self.title = to_single_line(self.assignment.title, 120)
        super().__init__(self.title or _("Homework"))

    def add_section(
        self,
        heading: str,
        draw_header: Callable[[Pdf, PageArea], None],
        header_height: float,
        tables: list[_TraceTable],
        fill: bool = False,
    ) -> None:
        """Add pages for `tables`.

        With `fill`, pad each table's last column with numbered empty rows.
        """
        pages = self.paginate_tables(tables, header_height, self.style, fill)
        self.pages.append(partial(self._draw_page, draw_header, header_height, pages[0]))
        draw_continuation = partial(_draw_heading, _("{title}, continued").format(title=heading))
        self.pages += (
            partial(self._draw_page, draw_continuation, 12 * mm, page) for page in pages[1:]
        )

    def paginate_tables(
        self, tables: list[_TraceTable], header_height: float, style: _TableStyle, fill: bool
    ) -> list[list[tuple[PageArea, _TraceTable]]]:
        """Return, for each page, its parts of `tables` with their areas."""
        pages: list[list[tuple[PageArea, _TraceTable]]] = []
        columns = self._iterate_columns(header_height, style.columns)
        for table in tables:
            first_row = 0
            while first_row < len(table.rows):
                page, column = next(columns)
                row_capacity = int((column.height - _TABLE_TITLE_HEIGHT) / style.row_height) - 1
                rows = table.rows[first_row : first_row + row_capacity]
                rows += [[str(first_row + n + 1)] for n in range(len(rows), row_capacity)] * fill
                pages += [[]] * (page == len(pages))
                pages[page].append((column, table._replace(rows=rows)))
                first_row += row_capacity
        return pages

    def _iterate_columns(self, header_height: float, count: int) -> Iterator[tuple[int, PageArea]]:
        """Yield `(page index, column area)` endlessly, leaving `header_height` free on the first
        page.
        """
        page = 0
        while True:
            box = PageArea(*self._page_format.get_content_rect())
            box.cut_top(12 * mm if page else header_height)
            yield from ((page, column) for column in box.split_grid(1, count, _GAP))
            page += 1

    def _draw_page(
        self,
        draw_header: Callable[[Pdf, PageArea], None],
        header_height: float,
        tables: list[tuple[PageArea, _TraceTable]],
        pdf: Pdf,
        page_index: int,
    ) -> None:
        with pdf.add_page(self._page_format) as box:
            pdf.draw_footer(box, self.title, page_index + 1)
            draw_header(pdf, box.cut_top(header_height))
            for column, table in tables:
                _draw_table(pdf, replace(column), table, self.style)


class StudentSheets(_HomeworkDocument):
    """The exercise sheets.

    Mazes of one size get equally many empty rows, so the count reveals no answer.
    """

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        contents = exercises[0].assignment.contents
        has_scores = any(
            ENGINES[name].structure == "open set" for name in exercises[0].assignment.engines
        )
        super().__init__(
            exercises,
            _TableStyle(1 if contents else 3 - has_scores, _BLANK_ROW_HEIGHTS[0], contents),
        )
        self._empty_tables = [_build_trace_table(result) for result in exercises[0].results]
        self.style = self._choose_style(exercises)
        row_counts = _count_blank_rows(exercises)
        for number, exercise in enumerate(exercises, 1):
            self.add_section(
                _format_exercise_title(number),
                partial(self._draw_header, number, exercise),
                _compute_header_height(exercise),
                self._build_blank_tables(exercise, row_counts),
                fill=True,
            )

    def _choose_style(self, exercises: Sequence[Exercise]) -> _TableStyle:
        """Return the most spacious style in which the mazes without a path add the fewest pages.

        Their traces are the longest, and every sheet has rows for those.
        """
        solvable = [exercise for exercise in exercises if exercise.results[0].found]
        if len(solvable) in (0, len(exercises)):
            return self.style

        def count_pages(style: _TableStyle, group: Sequence[Exercise]) -> int:
            tables = self._build_blank_tables(solvable[0], _count_blank_rows(group))
            height = _compute_header_height(solvable[0])
            return len(self.paginate_tables(tables, height, style, fill=False))

        default_count, default = count_pages(self.style, solvable), self.style
        styles = (
            default._replace(columns=default.columns + extra_column, row_height=row_height)
            for extra_column in (0, 1)
            for row_height in _BLANK_ROW_HEIGHTS
        )
        return min(styles, key=lambda style: max(count_pages(style, exercises), default_count))

    def _build_blank_tables(
        self, exercise: Exercise, row_counts: dict[tuple[tuple[int, ...], str], int]
    ) -> list[_TraceTable]:
        counts = (row_counts[exercise.maze.terrain.shape, name] for name in self.assignment.engines)
        return [
            table._replace(rows=[[str(step + 1)] for step in range(count)])
            for table, count in zip(self._empty_tables, counts, strict=True)
        ]

    def _draw_header(self, number: int, exercise: Exercise, pdf: Pdf, box: PageArea) -> None:
        maze = exercise.maze
        pdf.draw_name_line(box.cut_top(11 * mm))
        top = box.cut_top(_compute_task_height(exercise))
        board_area = replace(top, width=0.5 * top.width, height=_compute_board_height(maze))
        width = _draw_board(pdf, board_area, maze, self.assignment.matrix)
        text = PageArea(top.left + width + 8 * mm, top.top, top.width - width - 8 * mm, top.height)
        pdf.draw_paragraph(text, _format_exercise_title(number), 18, bold=True)
        for sentence in _iterate_instructions(exercise):
            text.cut_top(1.2 * mm)
            pdf.draw_paragraph(text, sentence, 9)
        text.cut_top(2 * mm)
        engines = self.assignment.engines
        for name, column in zip(engines, text.split_grid(1, len(engines), 2 * mm), strict=True):
            _draw_pseudocode(pdf, column, name)
        for name in self.assignment.engines:
            row = box.cut_top(_PATH_BLANK_HEIGHT)
            y, label = row.top + row.height, _("{engine} path").format(engine=ENGINES[name].label)
            left = row.left + pdf.draw_text(label, (row.left, y - 2 * mm), 10) + 2 * mm
            pdf.draw_lines([(left, y, row.right, y)], 0.4, GREY)
        draw_legend(pdf, box, legend.build_tile_legend([maze]))


class AnswerKey(_HomeworkDocument):
    """For each exercise, every engine's path drawn and written out, and its whole trace."""

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        mazes = [exercise.maze for exercise in exercises]
        has_short_cells = all(
            maze.position_is_state and max(maze.terrain.shape) <= 12 for maze in mazes
        )
        super().__init__(
            exercises, _TableStyle(2 if has_short_cells else 1, 3.45 * mm, contents=True)
        )
        for number, exercise in enumerate(exercises, 1):
            jobs.checkpoint(number / len(exercises))
            heading = _("Key to exercise {number}").format(number=number)
            tables = list(map(_build_trace_table, exercise.results))
            # Each pair of engines has a page to itself, so that their paths are legible.
            for first in range(0, len(tables), 2):
                results = exercise.results[first : first + 2]
                lines = max(len(result.path) for result in results) // 11 + 1
                height = min(
                    20 * mm + _compute_board_height(exercise.maze) * 0.7 + lines * 4 * mm, 220 * mm
                )
                draw_header = partial(self._draw_header, heading, exercise, results)
                self.add_section(heading, draw_header, height, tables[first : first + 2])

    def _draw_header(
        self, heading: str, exercise: Exercise, results: list[Result], pdf: Pdf, box: PageArea
    ) -> None:
        row = box.cut_top(11 * mm)
        _draw_heading(heading, pdf, row)
        query = f"{_(MOVE_RULE_NAMES[exercise.maze.moves])} · {format_order(exercise.order)}"
        pdf.draw_text(query, (row.right, row.top + 4 * mm), 9, GREY, align=1)
        for result, column in zip(results, box.split_grid(1, 2, _GAP), strict=False):
            board = column.cut_top(_compute_board_height(exercise.maze) * 0.7)
            _draw_board(pdf, board, exercise.maze, False, result)
            column.cut_top(2 * mm)
            pdf.draw_paragraph(column, describe_outcome(result), 9.5, bold=True)
            pdf.draw_paragraph(column, " ".join(map(format_position, result.path.tolist())), 8)


def _format_exercise_title(number: int) -> str:
    return _("Exercise {number}").format(number=number)


def _iterate_instructions(exercise: Exercise) -> Iterator[str]:
    """Yield the translated paragraphs of the task of `exercise`."""
    maze, assignment = exercise.maze, exercise.assignment
    engines = ", ".join(ENGINES[name].label for name in assignment.engines)
    ends = {
        "entry": format_position(maze.entry),
        "exits": " / ".join(map(format_position, maze.exits)),
    }
    yield _("Trace {engines} from the circle at {entry} to the square at {exits}.").format(
        engines=engines, **ends
    )
    walls = _("1 is a wall and 0 is open.") if assignment.matrix else _("Grey cells are walls.")
    yield " ".join([_("A cell is written (row,column)."), walls, legend.describe_move_rules(maze)])
    order = ", ".join(
        f"{direction.name}\xa0({get_move_name(direction)})" for direction in exercise.order
    )
    yield _("Try the directions in this order: {order}.").format(order=order)
    if tiles.has_trait(maze.tile_types, tiles.Trait.WEIGHTED):
        yield _("A move into mud has {cost} times the usual length.").format(cost=maze.mud)
    if any("h" in LESSONS[name].scores for name in assignment.engines):
        yield _(_HEURISTICS[maze.moves == "4"])
    if any(ENGINES[name].structure == "open set" for name in assignment.engines):
        yield _("In a tie, take the cell that was added or updated last.")
    yield _(
        "Fill in a row each time that a cell is added or removed, starting with the entry. "
        "Some rows may be left over. Then write the path, or “No path”."
    )


def _build_trace_table(result: Result) -> _TraceTable:
    timeline = create_timeline(result)
    rows = list(step_table.iterate_rows(timeline, _MAX_LISTED_CELLS))
    return _TraceTable(ENGINES[result.engine].label, step_table.get_headings(timeline), rows)


def _count_blank_rows(exercises: Sequence[Exercise]) -> dict[tuple[tuple[int, ...], str], int]:
    """Return the length of the longest trace in `exercises`, by the maze's shape and the engine."""
    longest: dict[tuple[tuple[int, ...], str], int] = defaultdict(int)
    for result in (result for exercise in exercises for result in exercise.results):
        kind = (result.maze.terrain.shape, result.engine)
        longest[kind] = max(longest[kind], len(result.events))
    return longest


def _compute_header_height(exercise: Exercise) -> float:
    height = 13 * mm + _compute_task_height(exercise) + _PATH_BLANK_HEIGHT * len(exercise.results)
    return min(height + 12 * mm * len(legend.build_tile_legend([exercise.maze])), 220 * mm)


def _compute_board_height(maze: Maze) -> float:
    return min(max(5.5 * mm * (maze.rows + 1), 68 * mm), 100 * mm)


def _compute_task_height(exercise: Exercise) -> float:
    """Return the height needed for the board of `exercise` and the instructions and pseudocode
    beside it.
    """
    letters = len(" ".join(_iterate_instructions(exercise)).encode())
    return max(_compute_board_height(exercise.maze), 48 * mm + 0.09 * mm * letters)


def _draw_pseudocode(pdf: Pdf, box: PageArea, engine: str) -> None:
    """Draw the pseudocode of `engine` in `box`, since textbooks differ on when to mark a cell and
    when to stop.
    """
    lines = [ENGINES[engine].label, *(line.code for line in LESSONS[engine].pseudocode)]
    size = min(8, box.height / len(lines) / 1.25)
    for number, line in enumerate(lines):
        indent = 0.5 * size * (len(line) - len(line.lstrip()))
        anchor = (box.left + indent, box.top + (number + 0.5) * 1.25 * size)
        pdf.draw_text(line.strip(), anchor, size, bold=number == 0, max_width=box.width - indent)


def _draw_heading(text: str, pdf: Pdf, box: PageArea) -> None:
    pdf.draw_text(text, (box.left, box.top + 4 * mm), 16, bold=True)


def _draw_board(
    pdf: Pdf, box: PageArea, maze: Maze, matrix: bool, solution: Result | None = None
) -> float:
    """Draw `maze` with row and column indices at the left of `box`, and return its width."""
    tile = min(box.width / (maze.cols + 0.8), box.height / (maze.rows + 0.8))
    corner = (box.left + 0.8 * tile, box.top + 0.8 * tile)
    drawing = Drawing(maze, solution, full_grid=True)
    overlay = drawing.create_axis_labels(min(0.55, 10 / tile))
    if matrix:
        overlay += _iterate_matrix_shapes(maze)
    else:
        pdf.draw_maze(drawing, corner, tile)
    with pdf.use_transform((corner[0] + tile / 2, corner[1] + tile / 2), tile):
        pdf.draw_shapes(overlay)
    return (maze.cols + 0.8) * tile


def _iterate_matrix_shapes(maze: Maze) -> Iterator[shapes.Shape]:
    right, bottom = maze.cols - 0.5, maze.rows - 0.5
    yield Polyline([(-0.5, bottom), (-0.5, -0.5), (right, -0.5)], 0.03, GREY)
    yield shapes.Polygon(shapes.create_circle(0.4, maze.entry[::-1]), width=0.05)
    yield from (
        shapes.Polygon(shapes.create_square(0.38, exit[::-1]), width=0.05) for exit in maze.exits
    )
    for row, line in enumerate((maze.terrain == tiles.WALL).tolist()):
        yield from (Label(str(int(wall)), (col, row), 0.52) for col, wall in enumerate(line))


def _draw_table(pdf: Pdf, box: PageArea, table: _TraceTable, style: _TableStyle) -> None:
    """Draw `table` with its title at the top of `box`, with the row height of `style`."""
    title = box.cut_top(_TABLE_TITLE_HEIGHT)
    pdf.draw_text(table.title, (title.left, title.top + 4 * mm), 10, bold=True)
    weights = [
        *_COLUMN_WEIGHTS,
        *[_NUMBER_WIDTH] * (len(table.headings) - len(_COLUMN_WEIGHTS) - 1),
    ]
    weights += [_CONTENTS_WIDTH] * style.contents
    edges = [
        box.left + box.width * sum(weights[:n]) / sum(weights) for n in range(len(weights) + 1)
    ]
    size = min(8, 0.68 * style.row_height)
    heights = [box.top + n * style.row_height for n in range(len(table.rows) + 2)]
    for top, cells in zip(heights, [table.headings, *table.rows], strict=False):
        for left, right, text in zip(edges, edges[1:], cells, strict=False):
            colour = GREY if cells is table.headings or left == box.left else INK
            anchor = (left + 0.9 * mm, top + style.row_height / 2)
            pdf.draw_text(text, anchor, size, colour, max_width=right - left - 1.6 * mm)
    horizontal_lines = [(box.left, y, box.right, y) for y in heights]
    pdf.draw_lines(
        [*horizontal_lines, *((x, heights[0], x, heights[-1]) for x in edges)], 0.3, shapes.SHADE
    )
    pdf.draw_lines(horizontal_lines[1:2], 0.8)
