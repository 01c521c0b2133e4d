"""The table of results, and the dialog that lists a path's coordinates."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from game.maze.board import IntArray
from game.runtime.i18n import N_, _, ngettext
from game.runtime.text import escape_spreadsheet_text
from game.teaching.replay.timeline import SearchScore, Timeline
from game.teaching.wording import format_length, format_path
from game.ui import Area, Close, Command, Dialog, Reply, Session, Ui
from game.ui.widgets.focus import Hotspot

_HEADINGS = (N_("Steps"), N_("Length"), N_("Visited"), N_("Largest"))
_MAX_NAME_WIDTH = 130
_FULL_HEADING_WIDTH = 460  # points; minimum width of the numbers for the long last heading
_NARROW_LAYOUT_WIDTH = 560  # points; below this, the coordinates go under the numbers
_HEADER_HEIGHT, _FOOTER_HEIGHT = 20, 30
_PATH_SIZE = 14
_MAX_LISTED_POSITIONS = 120


def format_score(score: SearchScore) -> list[str]:
    """Return the table cells for `score`, in the order of `_HEADINGS`."""
    steps, visited, largest = (
        "–" if n is None else f"{n:,}" for n in (score.steps, score.visited, score.largest)
    )
    length = "–" if score.length is None else f"{score.length:,.2f}".removesuffix(".00")
    return [steps, length, visited, largest]


def format_results_table(timelines: Iterable[Timeline]) -> str:
    """Return the results of `timelines` as tab-separated text for a spreadsheet."""
    rows = [[_("Engine"), *map(_, _HEADINGS)]]
    rows += [
        [escape_spreadsheet_text(timeline.name), *format_score(timeline.score)]
        for timeline in timelines
    ]
    return "".join("\t".join(row).replace(",", "") + "\n" for row in rows)


def format_path_summary(steps: int | None, length: float | None) -> str:
    if steps is None or length is None:
        return _("No path")
    text = ngettext("{steps} step, length {length}", "{steps} steps, length {length}", steps)
    return text.format(steps=steps, length=format_length(length))


def get_results_height(search_count: int) -> float:
    """Return the height of the wide table. With two searches, each path gets two lines."""
    return _HEADER_HEIGHT + max(28 * search_count, 88) + _FOOTER_HEIGHT + 4


def draw_results(
    ui: Ui,
    area: Area,
    timelines: Sequence[Timeline],
    on_path: Callable[[Timeline], Reply] | None,
    footer: Callable[[Ui, Area], None] | None,
) -> None:
    """Draw a row for each of `timelines`, and `footer`. A click on a path calls `on_path`."""
    narrow = area.width < _NARROW_LAYOUT_WIDTH
    if footer:
        footer(ui, area.cut_bottom(2 * _FOOTER_HEIGHT + 6 if narrow else _FOOTER_HEIGHT, gap=4))
    name_width = max(ui.measure_text(timeline.name, 16, bold=True) for timeline in timelines)
    name_width = min(max(name_width + 2, 40), area.width * 0.3, _MAX_NAME_WIDTH)
    width = area.width if narrow else min(area.width * 0.44, 540) + name_width - 40
    head = area.cut_top(_HEADER_HEIGHT)
    cells = _split_cells(head.cut_left(width, gap=26).inset(left=name_width))
    has_full_heading = width - name_width >= _FULL_HEADING_WIDTH
    headings = (*_HEADINGS[:-1], N_("Largest stack or queue")) if has_full_heading else _HEADINGS
    for cell, heading in zip(cells, headings, strict=True):
        ui.draw_fitted_text(cell, _(heading), 13, ui.theme.muted, align="right")
    ui.draw_text(head, "" if narrow else _("Path"), 13, ui.theme.muted)
    for row, timeline in zip(area.split_rows(len(timelines)), timelines, strict=True):
        ui.fill(row.cut_top(1), ui.theme.outline, 0)
        numbers = row.cut_top(40) if narrow else row.cut_left(width, gap=20)
        colour = getattr(ui.theme, timeline.colour)
        ui.draw_fitted_text(numbers.cut_left(name_width), timeline.name, 16, colour, bold=True)
        for cell, text in zip(_split_cells(numbers), format_score(timeline.score), strict=True):
            ui.draw_fitted_text(cell.inset(left=4), text, 16, bold=True, align="right")
        if len(timeline.path) and on_path:
            name = _("{engine} path").format(engine=timeline.name)
            hotspot = Hotspot(row.rect, name, ("path", timeline.name), partial(on_path, timeline))
            hotspot.tip = _("Show every coordinate")
            ui.draw_background(ui.add_hotspot(hotspot), None)
        _draw_path(ui, row.inset(6, 1), timeline, centred=not narrow)


def _split_cells(area: Area) -> list[Area]:
    rest = area.inset()
    last = rest.cut_right(rest.width * (0.25 if area.width < _FULL_HEADING_WIDTH else 0.36))
    return [*rest.split_columns(len(_HEADINGS) - 1), last]


def _draw_path(ui: Ui, area: Area, timeline: Timeline, centred: bool) -> None:
    """Draw the coordinates of `timeline.path`, eliding the middle if they overflow `area`."""
    path = timeline.path
    if len(path):

        def is_overflowing(position_count: int) -> bool:
            height = ui.measure_paragraph(
                _abridge_path(path, position_count), area.width, _PATH_SIZE
            )
            return height > max(area.height, 1.5 * _PATH_SIZE)

        choices = range(3, min(len(path), _MAX_LISTED_POSITIONS) + 1)
        text = _abridge_path(path, 2 + bisect_left(choices, True, key=is_overflowing))
    else:
        text = timeline.explain_no_path()
    if centred:
        area = area.centre(area.width, ui.measure_paragraph(text, area.width, _PATH_SIZE) + 1)
    ui.draw_paragraph(area, text, _PATH_SIZE, ui.theme.text if len(path) else ui.theme.bad)


def _abridge_path(path: IntArray, position_count: int) -> str:
    if len(path) <= position_count:
        return format_path(path)
    half = position_count // 2
    return f"{format_path(path[:half])} … {format_path(path[-half:])}"


class PathDialog(Dialog):
    """Lists every position of a path with its step number."""

    def __init__(self, session: Session, timeline: Timeline, copy: Command) -> None:
        super().__init__(session)
        self._name, self._path, self._copy = timeline.name, timeline.path, copy
        self._summary = timeline.score.steps, timeline.score.length

    def format_heading(self) -> str:
        return _("{name}: {summary}").format(
            name=self._name, summary=format_path_summary(*self._summary)
        )

    def measure_content(self, ui: Ui) -> tuple[float, float]:
        return 680, min(len(self._path) // 4 * 36 + 96, 460)

    def draw_content(self, ui: Ui, area: Area) -> None:
        ui.draw_dialog_buttons(area, {_("Copy"): partial(Close, self._copy), _("Close"): Close})
        for step, cell in ui.iterate_grid(self.scroll, area, len(self._path), 30, 4, gap=6):
            position = str(tuple(self._path[step].tolist()))
            ui.draw_background(ui.add_hotspot(Hotspot(cell.rect, position, step)), ui.theme.control)
            ui.draw_text(cell.inset(8, 0), str(step), 12, ui.theme.muted)
            ui.draw_text(cell.inset(8, 0), position, 14, bold=True, align="right")
