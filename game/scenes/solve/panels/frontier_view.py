"""The frontier (a stack, a queue or an open set), as a column or as a strip."""

from dataclasses import dataclass
from typing import NamedTuple

from game.maze import Position, State
from game.runtime.i18n import _
from game.scenes.solve.panels.search_board import SearchBoard
from game.search.events import Change
from game.teaching.wording import format_position
from game.ui import Area, Ui
from game.ui.widgets.focus import Hotspot

STRIP_HEIGHT = 62
_ROW_HEIGHT, _GAP, _ICON_SIZE, _TAG_HEIGHT = 26, 3, 17, 18
_SKIP_WIDTH = 26
_CELL_SIZE, _SMALL_SIZE = 14, 12


class _Ellipsis(NamedTuple):
    """Stands for `node_count` consecutive nodes that do not fit."""

    node_count: int


@dataclass(eq=False)
class FrontierView:
    board: SearchBoard
    scroll_offset: int = 0  # number of nodes scrolled past
    hovered_position: Position | None = None  # of the node under the mouse in the last frame

    def draw(
        self, ui: Ui, area: Area, step: int, pointed: Position | None, phase: int, as_strip: bool
    ) -> None:
        """Draw the frontier at `step`, highlighting the nodes at `pointed`.

        A column has the next node at the top. A strip has it on the left, except that a stack
        grows to the right. `phase` is the `throttle_phase` of `Ui.draw_cached`.
        """
        draw = self._draw_strip if as_strip else self._draw_column
        ui.draw_cached(draw, area, step, pointed, state=self.scroll_offset, throttle_phase=phase)

    def measure_column_width(self, ui: Ui) -> float:
        """Return the width, in points, of a column in which any node fits."""
        return sum(self._measure_widest(ui, detail_size=13)) + 22

    def _draw_column(
        self, ui: Ui, area: Area, step: int, pointed_position: Position | None
    ) -> None:
        labels, size = self.board.timeline.labels, self.board.timeline.get_frontier_size(step)
        head = area.cut_top(20, gap=2)
        head.cut_left(ui.draw_text(head, _(labels.name), 14, bold=True))
        ui.draw_text(head, _(labels.next_end), 13, ui.theme.muted, align="right")
        highlighted = self._prepare_frame(ui, area, step, pointed_position)
        rows = int((area.height - _TAG_HEIGHT + _GAP) // (_ROW_HEIGHT + _GAP))
        for slot in self._choose_slots(step, [rows - gaps for gaps in range(3)], highlighted):
            row = area.cut_top(_ROW_HEIGHT, gap=_GAP)
            if isinstance(slot, _Ellipsis):
                more = _("{count} more").format(count=f"{slot.node_count:,}")
                ui.draw_text(row, more, 13, ui.theme.muted, align="centre")
                continue
            rank, node = slot
            strong, faint = self._draw_background(ui, row, step, node, node in highlighted)
            row = row.inset(7, 0)
            self._draw_state(ui, row.cut_left(self._measure_node(ui, node), 6), node, strong)
            ui.draw_fitted_text(
                row, self.board.timeline.describe_node(step, node), 13, faint, align="right"
            )
            if rank == size - 1:
                ui.draw_text(
                    area.cut_top(_TAG_HEIGHT - _GAP),
                    _(labels.far_end),
                    13,
                    ui.theme.muted,
                    align="right",
                )

    def _draw_strip(self, ui: Ui, area: Area, step: int, pointed_position: Position | None) -> None:
        labels, rightwards = self.board.timeline.labels, self.board.timeline.grows_rightwards
        area, size = area.inset(top=_TAG_HEIGHT + 2), self.board.timeline.get_frontier_size(step)
        highlighted = self._prepare_frame(ui, area, step, pointed_position)
        width = max(self._measure_widest(ui, detail_size=12)) + 12
        capacities = [
            int((area.width + _GAP - gaps * _SKIP_WIDTH) // (width + _GAP)) for gaps in range(3)
        ]
        slots = self._choose_slots(step, capacities, highlighted)
        for slot in reversed(slots) if rightwards else slots:
            if isinstance(slot, _Ellipsis):
                mark = area.cut_left(_SKIP_WIDTH - _GAP, gap=_GAP)
                ui.draw_text(mark, "…", 16, ui.theme.muted, bold=True, align="centre")
                continue
            rank, node = slot
            chip = area.cut_left(width, gap=_GAP)
            if rank in (0, size - 1):
                tag = chip.translate(0, -_TAG_HEIGHT - 2).cut_top(_TAG_HEIGHT)
                end = labels.far_end if rank else labels.next_end
                ui.draw_text(tag, _(end), 12, ui.theme.muted, align="centre")
            strong, faint = self._draw_background(ui, chip, step, node, node in highlighted)
            upper, lower = chip.inset(2, 3).split_rows(2)
            upper = upper.centre(self._measure_node(ui, node), upper.height)
            self._draw_state(ui, upper, node, strong)
            ui.draw_text(
                lower, self.board.timeline.describe_node(step, node), 12, faint, align="centre"
            )

    def _prepare_frame(
        self, ui: Ui, area: Area, step: int, pointed_position: Position | None
    ) -> list[int]:
        """Register the scroll area and label an empty frontier.

        Return the nodes on `pointed_position`.
        """
        key = ("frontier", self.board.timeline.name)
        ui.add_hotspot(Hotspot(area.rect, key=key, wheel=self._scroll, focusable=False))
        if not self.board.timeline.get_frontier_size(step):
            ui.draw_text(area.inset().cut_top(40), _("empty"), 14, ui.theme.muted, align="centre")
        return (
            self.board.index.get_frontier_nodes_at(step, pointed_position)
            if pointed_position
            else []
        )

    def _scroll(self, notches: float) -> None:
        self.scroll_offset = max(self.scroll_offset - round(notches), 0)

    def _choose_slots(
        self, step: int, capacities: list[int], highlighted: list[int]
    ) -> list[tuple[int, int] | _Ellipsis]:
        """Return the `(rank, node)` pairs and ellipses to draw at `step`, in order of rank.

        They include the first node of `highlighted` and, if the timeline shows it, the last node of
        the frontier. `capacities[n]` is the number of nodes that fit beside `n` ellipses.
        """
        timeline = self.board.timeline
        size = timeline.get_frontier_size(step)
        whole, beside_gap, between_gaps = (max(n, 1) for n in capacities)
        if size <= whole:
            self.scroll_offset = 0
            return list(enumerate(timeline.get_frontier_slice(step, 0, size)))

        def count_run(first: int) -> tuple[int, bool]:
            """Return the run length from rank `first`, and whether the last node follows it."""
            if first == size - beside_gap:
                return beside_gap, False
            fitting = between_gaps if first else beside_gap
            far_end = timeline.shows_far_end and fitting > 1 + timeline.grows_rightwards
            return fitting - far_end, far_end

        first = self.scroll_offset = min(self.scroll_offset, size - beside_gap)
        rank = timeline.get_frontier_rank(step, highlighted[0]) if highlighted else first
        if not 0 <= rank - first < count_run(first)[0]:
            first = min(rank, size - beside_gap)
        count, far_end = count_run(first)
        slots: list[tuple[int, int] | _Ellipsis] = [_Ellipsis(first)] if first else []
        slots += enumerate(timeline.get_frontier_slice(step, first, count), first)
        if rest := size - first - count - far_end:
            slots.append(_Ellipsis(rest))
        if far_end:
            slots.append((size - 1, timeline.get_frontier_slice(step, size - 1, 1)[0]))
        return slots

    def _draw_background(
        self, ui: Ui, area: Area, step: int, node: int, highlighted: bool
    ) -> tuple[str, str]:
        """Draw the background of `node`, filled if `step` added it. Return its two text colours."""
        timeline, theme = self.board.timeline, ui.theme
        position = timeline.get_state(node).position
        key = (timeline.name, node)
        hotspot = ui.add_hotspot(
            Hotspot(area.rect, f"{timeline.name} {position}", key, focusable=False)
        )
        change, changed = timeline.get_event(step)
        new = changed == node and change is not Change.REMOVE
        ui.draw_panel(area, getattr(theme, timeline.colour) if new else theme.control, radius=7)
        if ui.is_hovered(hotspot):
            self.hovered_position = position
        if highlighted or ui.is_hovered(hotspot):
            ui.draw_outline(area.inset(-2), theme.text, 9, width=2)
        return (theme.on_accent, theme.on_accent) if new else (theme.text, theme.muted)

    def _draw_state(self, ui: Ui, area: Area, node: int, colour: str) -> None:
        """Draw the position of `node`, then an icon or tag for each other field of its state."""
        state = self.board.timeline.get_state(node)
        for icon, text in reversed(self._list_node_fields(node)):
            if text:
                text_area = area.cut_right(_measure_tag(ui, text))
                ui.draw_text(text_area, text, _SMALL_SIZE, colour, align="right")
            if icon:
                icon_area = area.cut_right(_ICON_SIZE)
                ui.fill(icon_area.centre(_ICON_SIZE, _ICON_SIZE), ui.theme.panel, 5)
                ui.draw_sprite(icon_area, icon, _ICON_SIZE)
        ui.draw_text(area, format_position(state.position), _CELL_SIZE, colour, bold=True)

    def _list_node_fields(self, node: int) -> list[tuple[str, str]]:
        timeline = self.board.timeline
        tags = timeline.get_crate_tag(node), timeline.get_thread_tag(node)
        return _list_fields(timeline.get_state(node), *tags)

    def _measure_node(self, ui: Ui, node: int) -> float:
        position = self.board.timeline.get_state(node).position
        return _measure_state(ui, position, self._list_node_fields(node))

    def _measure_widest(self, ui: Ui, detail_size: float) -> tuple[float, float]:
        """Return the maximum widths of a state and of its detail, which keep the layout stable."""
        timeline = self.board.timeline
        state = timeline.get_widest_state()
        tags = timeline.get_widest_crate_tag(), timeline.get_widest_thread_tag()
        width = _measure_state(ui, state.position, _list_fields(state, *tags))
        return width, ui.measure_text(timeline.get_widest_detail(), detail_size)


def _list_fields(state: State, crate_tag: str, thread_tag: str) -> list[tuple[str, str]]:
    """Return `(sprite, text)` for each field of `state` but its position. Either may be empty."""
    fields = [(f"key-{key}", "") for key in state.keys] + [("lever", "")] * state.flipped
    if state.minotaur:
        fields.append(("minotaur", format_position(state.minotaur)))
    return fields + [("crate", crate_tag)] * bool(crate_tag) + [("", thread_tag)] * bool(thread_tag)


def _measure_tag(ui: Ui, text: str) -> float:
    return 2 + ui.measure_text(text, _SMALL_SIZE) if text else 0


def _measure_state(ui: Ui, position: Position, fields: list[tuple[str, str]]) -> float:
    width = ui.measure_text(format_position(position), _CELL_SIZE, bold=True)
    width += 4 * any(icon for icon, _text in fields)
    return width + sum(_ICON_SIZE * bool(icon) + _measure_tag(ui, text) for icon, text in fields)
