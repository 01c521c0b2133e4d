"""Draws a `TextField`, and maps pointer positions to text offsets."""

from bisect import bisect

import pygame

from game.runtime.i18n import _
from game.ui.replies import ShowKeyboard
from game.ui.widgets.area import Area
from game.ui.widgets.canvas import WidgetCanvas
from game.ui.widgets.focus import Hotspot
from game.ui.widgets.text_field import TextField

_SIZE, _LINE_HEIGHT = 16, 23
_MAX_VISIBLE_CHARACTERS = 300  # per line


def draw_text_box(canvas: WidgetCanvas, hotspot: Hotspot, field: TextField) -> None:
    """Draw `field` in `hotspot`, and give `hotspot` its drag and wheel handlers."""
    area, theme, focused = (
        Area(hotspot.rect, canvas.scale),
        canvas.theme,
        canvas.is_focused(hotspot),
    )
    canvas.fill(area, theme.background)
    canvas.draw_outline(area, theme.accent if focused else theme.outline, width=2 if focused else 1)
    corner = area.inset(4).cut_right(30).cut_top(32)
    keyboard = Hotspot(corner.rect, _("On-screen keyboard"), (field, "keys"), focusable=False)
    keyboard.tip, keyboard.text_field, keyboard.press = keyboard.label, field, ShowKeyboard
    canvas.draw_background(canvas.add_hotspot(keyboard), None)
    canvas.draw_icon(corner, "keyboard", 18, theme.muted)

    inner = area.inset(10, 8 if field.multiline else 0, right=26)
    view = _TextView(
        canvas, inner if field.multiline else inner.centre(inner.width, _LINE_HEIGHT), field
    )
    hotspot.drag = lambda position: field.set_caret(view.find_offset(position), select=True)
    hotspot.wheel = view.scroll if field.multiline else None
    if field.follows_caret or field.composition:
        view.scroll_to_caret()
    view.scroll_to(field.first_row)
    with canvas.clip_to(inner.inset(-2, -4)):
        if not field.text and not field.composition:
            canvas.draw_paragraph(view.area.inset(), hotspot.label, _SIZE, theme.muted)
        view.draw(focused)


class _TextView:
    def __init__(self, canvas: WidgetCanvas, area: Area, field: TextField) -> None:
        self.canvas, self.area, self.field = canvas, area, field
        self.lines = field.lines
        self.row_count = max(int(area.height // _LINE_HEIGHT), 1)

    @property
    def _rows(self) -> range:
        """The indices of the visible rows."""
        return range(len(self.lines))[round(self.field.first_row) :][: self.row_count]

    def scroll_to_caret(self) -> None:
        field = self.field
        row, col = field.to_position(field.caret)
        field.first_row = min(max(field.first_row, row - self.row_count + 1), row)
        field.first_col = min(max(field.first_col, col - _MAX_VISIBLE_CHARACTERS), max(col - 4, 0))
        while field.first_col < col and self._measure_prefix(row, col) > self.area.width - 2:
            field.first_col += 1

    def scroll(self, notches: float) -> None:
        self.field.follows_caret = False
        self.scroll_to(self.field.first_row - notches * 3)

    def scroll_to(self, row: float) -> None:
        self.field.first_row = max(min(row, len(self.lines) - self.row_count), 0)

    def find_offset(self, position: tuple[int, int]) -> int:
        """Return the text offset nearest the pixel `position`."""
        x, y = (pygame.Vector2(position) - self.area.rect.topleft) / self.canvas.scale
        row = min(max(self._rows.start + int(y // _LINE_HEIGHT), 0), len(self.lines) - 1)
        cols = range(self.field.first_col + 1, len(self.lines[row]) + 1)[:_MAX_VISIBLE_CHARACTERS]
        passed = bisect(
            cols,
            x,
            key=lambda col: (
                (self._measure_prefix(row, col - 1) + self._measure_prefix(row, col)) / 2
            ),
        )
        return self.field.to_offset(row, self.field.first_col + passed)

    def draw(self, focused: bool) -> None:
        canvas, field, theme = self.canvas, self.field, self.canvas.theme
        first, last = map(field.to_position, (field.selection.start, field.selection.stop))
        for row in self._rows:
            line = self.lines[row]
            if focused and first[0] <= row <= last[0]:
                start = first[1] if row == first[0] else 0
                stop = last[1] if row == last[0] else len(line)
                canvas.fill(self._get_span_area(row, start, stop), theme.hover, 2)
            self._draw_text(
                self._get_span_area(row, 0, 0),
                line[field.first_col : field.first_col + _MAX_VISIBLE_CHARACTERS],
            )
        if field.error_offset is not None and field.text:
            row, col = field.to_position(min(field.error_offset, len(field.text)))
            mark = self._get_span_area(row, col, col)
            mark.rect.width = canvas.to_pixels(10)
            canvas.draw_outline(mark.inset(-3, 0), theme.bad, 4, width=2)
        if focused:
            self._draw_caret()

    def _draw_caret(self) -> None:
        canvas, composition = self.canvas, self.field.composition
        row, col = self.field.to_position(self.field.caret)
        caret = self._get_span_area(row, col, col)
        canvas.session.controls.caret = caret.rect.copy()
        if composition:
            caret.rect.width = canvas.to_pixels(self._measure_text(composition))
            caret.rect.clamp_ip(self.area.rect)
            canvas.fill(caret, canvas.theme.hover, 2)
            self._draw_text(caret, composition)
            canvas.fill(caret.cut_bottom(2), canvas.theme.accent, 0)
        else:
            caret.rect.width = canvas.to_pixels(2)
            canvas.fill(caret, canvas.theme.accent, 0)

    def _draw_text(self, area: Area, text: str) -> None:
        line = area.inset()
        line.rect.width = self.canvas.to_pixels(self._measure_text(text) + 2)
        self.canvas.draw_text(line, text, _SIZE, mono=self.field.multiline)

    def _measure_text(self, text: str) -> float:
        return self.canvas.measure_text(text, _SIZE, mono=self.field.multiline) if text else 0

    def _measure_prefix(self, row: int, col: int) -> float:
        return self._measure_text(
            self.lines[row][self.field.first_col : col][:_MAX_VISIBLE_CHARACTERS]
        )

    def _get_span_area(self, row: int, start: int, stop: int) -> Area:
        """Return the area of the columns from `start` to `stop` in the line `row`."""
        left, right = self._measure_prefix(row, start), self._measure_prefix(row, stop)
        span = self.area.translate(left, (row - self._rows.start) * _LINE_HEIGHT)
        span.rect.size = self.canvas.to_pixels(right - left), self.canvas.to_pixels(_LINE_HEIGHT)
        return span
