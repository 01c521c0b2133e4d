"""The searches' panels: one large, or two or three side by side."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from game.maze import Position
from game.runtime.i18n import _
from game.scenes.solve.panels.banner import Banner, draw_banner
from game.scenes.solve.panels.explanation import (
    LISTING_LINE_COUNT,
    LOOP_BODY,
    draw_code,
    draw_legend,
    draw_sentence,
    get_code_height,
)
from game.scenes.solve.panels.frontier_view import STRIP_HEIGHT, FrontierView
from game.scenes.solve.panels.layout import GAP, PAD, choose_layout, split_explanation_area
from game.scenes.solve.panels.marked_path import MarkedPath
from game.scenes.solve.panels.results import draw_results, get_results_height
from game.scenes.solve.panels.search_board import BoardContext, SearchBoard, is_marked
from game.scenes.solve.replay.board_frame import draw_board_frame
from game.teaching.queries import Comparison
from game.teaching.replay.timeline import Timeline
from game.ui import Area, Reply, Ui

MAX_PANELS = 3
_LEGEND_HEIGHT = 24
_FULL_LISTING_HEIGHT = 470  # points; minimum height for the full listing
_MIN_HEIGHT_FOR_LEGEND = 280  # points


@dataclass(frozen=True)
class PanelExtras:
    """Interactive additions to the panels, which an exported image omits."""

    pointed_position: Position | None = None
    banner: Banner | None = None
    footer: Callable[[Ui, Area], None] | None = None  # under the table of results
    on_path: Callable[[Timeline], Reply] | None = None  # a search's coordinates were clicked


class SearchPanels:
    """`last_step` follows the slowest search's last step, and shows the results."""

    def __init__(self, comparison: Comparison) -> None:
        self._shape = comparison.maze.terrain.shape
        self.viewports: list[pygame.Rect] = []  # as last drawn; all have the same size
        boards = [SearchBoard(index) for index in comparison.searches.values()]
        if solver := comparison.solver:
            boards.insert(0, SearchBoard(solver, MarkedPath(solver.timeline.mark, comparison.maze)))
        self.timelines = [board.timeline for board in boards]
        self._frontiers = [FrontierView(board) for board in boards]
        self.last_step = max(timeline.last_step for timeline in self.timelines) + 1
        # The default speed suits this many steps: a solver that loops has far more.
        longest = max(index.timeline.last_step for index in comparison.searches.values())
        self.paced_steps = min(self.last_step - 1, 2 * longest)

    @property
    def hovered_position(self) -> Position | None:
        """The position of the frontier node under the mouse, if any."""
        return next(
            (view.hovered_position for view in self._frontiers if view.hovered_position), None
        )

    def draw(self, ui: Ui, area: Area, context: BoardContext, extras: PanelExtras) -> None:
        self.viewports = []
        for frontier in self._frontiers:
            frontier.hovered_position = None
        if len(self._frontiers) == 1:
            self._draw_single_panel(ui, area, context, extras)
        else:
            self._draw_panel_row(ui, area, context, extras)

    def _draw_single_panel(
        self, ui: Ui, area: Area, context: BoardContext, extras: PanelExtras
    ) -> None:
        (frontier,) = self._frontiers
        step = min(context.step, frontier.board.timeline.last_step)
        side = area.cut_right(min(max(area.width * 0.36, 345), 430), gap=GAP)
        if extras.banner:
            draw_banner(ui, area, extras.banner)
        ui.draw_panel(area)
        self._draw_board(ui, area.inset(PAD, 8), frontier.board, context)
        ui.draw_panel(side)
        side = side.inset(PAD)
        if context.step == self.last_step:
            results = side.cut_top(side.height * 0.55, gap=GAP)
            draw_results(ui, results, self.timelines, extras.on_path, extras.footer)
        else:
            ui.draw_cached(_draw_explanation_above, side, frontier.board, step, throttle_phase=0)
        frontier.draw(ui, side, step, extras.pointed_position, phase=1, as_strip=False)

    def _draw_panel_row(
        self, ui: Ui, area: Area, context: BoardContext, extras: PanelExtras
    ) -> None:
        if extras.banner:
            draw_banner(ui, area, extras.banner)
        ended, panels = (
            context.step == self.last_step,
            area.split_columns(len(self._frontiers), GAP),
        )
        layout = choose_layout(
            panels[0],
            self._shape,
            max(frontier.measure_column_width(ui) for frontier in self._frontiers),
            min_below=get_results_height(len(self.timelines)) + GAP + PAD,
        )
        if ended and context.answer:  # a student's answer gets the whole panel
            layout = layout._replace(beside=0, below=0)
        for panel, frontier in zip(panels, self._frontiers, strict=True):
            step = min(context.step, frontier.board.timeline.last_step)
            ui.draw_panel(panel.inset(bottom=layout.below) if ended else panel)
            below = panel.cut_bottom(layout.below).inset(PAD, 0, bottom=PAD - 2)
            panel = panel.inset(PAD, 6)
            self._draw_board(ui, panel, frontier.board, context, right_margin=layout.beside)
            phase = self._get_throttle_phase(frontier.board)
            if layout.beside or not ended:
                slot = (
                    panel.cut_right(layout.beside)
                    if layout.beside
                    else below.cut_top(STRIP_HEIGHT, GAP)
                )
                frontier.draw(
                    ui, slot, step, extras.pointed_position, phase, as_strip=not layout.beside
                )
            if not ended:
                ui.draw_cached(
                    _draw_explanation_below, below, frontier.board, step, throttle_phase=phase
                )
        if ended and layout.below:
            table = area.cut_bottom(layout.below - GAP)
            ui.draw_panel(table)
            draw_results(ui, table.inset(PAD, 6), self.timelines, extras.on_path, extras.footer)

    def _draw_board(
        self, ui: Ui, area: Area, board: SearchBoard, context: BoardContext, right_margin: float = 0
    ) -> None:
        """Draw `board`, cutting its heading and legend off `area` and leaving `right_margin` points
        free.
        """
        timeline = board.timeline
        step = min(context.step, timeline.last_step)
        has_legend = area.height >= _MIN_HEIGHT_FOR_LEGEND
        heading, ended_early = area.cut_top(28, gap=2), step < context.step < self.last_step
        ui.draw_cached(
            _draw_heading,
            heading,
            timeline,
            step,
            ended_early,
            throttle_phase=self._get_throttle_phase(board),
        )
        if has_legend:
            tinted = context.style, is_marked(context.camera), board.is_solved(step)
            ui.draw_cached(draw_legend, area.cut_bottom(_LEGEND_HEIGHT), board, *tinted)
        draw_board_frame(ui, area.inset(right=right_margin and right_margin + 8), context.camera)
        self.viewports.append(context.camera.viewport)
        board.draw(ui.surface, context)

    def _get_throttle_phase(self, board: SearchBoard) -> int:
        """Return a distinct phase per board, so that a fast replay renders one text per frame."""
        return self.timelines.index(board.timeline)


def _draw_heading(ui: Ui, row: Area, timeline: Timeline, step: int, ended_early: bool) -> None:
    """Draw the title and counts in the longest format that fits the maximum counts, for a stable
    layout.
    """
    largest = {
        "visited": f"{timeline.count_visited(timeline.last_step):,}",
        "size": f"{timeline.max_frontier_size:,}",
    }
    labelled = _(timeline.labels.counts)
    formats = [
        (timeline.title, labelled),
        (timeline.name, labelled),
        (timeline.name, "{visited} · {size}"),
    ]
    for title, counts in formats:
        if (
            ui.measure_text(title, 17, bold=True)
            + ui.measure_text(counts.format(**largest), 13)
            + 12
            <= row.width
        ):
            break
    counts = counts.format(
        visited=f"{timeline.count_visited(step):,}", size=f"{timeline.get_frontier_size(step):,}"
    )
    ui.draw_text(row.cut_right(ui.measure_text(counts, 13) + 1, gap=6), counts, 13, ui.theme.muted)
    row.cut_left(ui.draw_text(row, title, 17, getattr(ui.theme, timeline.colour), bold=True), gap=8)
    ended = _("ended at step {step}").format(step=f"{step + 1:,}")
    if ended_early and ui.measure_text(ended, 13) + 6 < row.width:
        ui.draw_text(row, ended, 13)


def _draw_explanation_above(ui: Ui, side: Area, board: SearchBoard, step: int) -> None:
    """Draw the sentence and pseudocode of a single search, cut off the top of `side`."""
    tall = side.height >= _FULL_LISTING_HEIGHT
    sentence = side.cut_top(80 if tall else 60, gap=2)
    code = side.cut_top(get_code_height(LISTING_LINE_COUNT if tall else len(LOOP_BODY)), gap=GAP)
    _draw_explanation(ui, sentence, code, board, step, max_size=19)


def _draw_explanation_below(ui: Ui, area: Area, board: SearchBoard, step: int) -> None:
    """Draw the sentence and pseudocode of one of several searches, under its board."""
    _draw_explanation(ui, *split_explanation_area(area), board, step, max_size=18)


def _draw_explanation(
    ui: Ui, sentence: Area, code: Area, board: SearchBoard, step: int, max_size: int
) -> None:
    narration = board.timeline.describe_step(step)
    draw_sentence(ui, sentence, narration.sentence, max_size)
    draw_code(ui, code, board.timeline, narration.line)
