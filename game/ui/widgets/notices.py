"""Tooltips, toasts, and the parser's notes on a maze."""

from collections.abc import Hashable, Sequence

import pygame

from game.runtime.text import to_single_line
from game.ui.input.controls import Device
from game.ui.session import Toast
from game.ui.widgets.area import Area
from game.ui.widgets.canvas import WidgetCanvas
from game.ui.widgets.focus import Hotspot

_MAX_NOTES_LENGTH = 600  # characters
_TIP_DELAY = 0.4  # seconds; shorter than the loop stays active after an input


class Tooltip:
    """Shows a hotspot's tip after it has been hovered or focused for `_TIP_DELAY`."""

    def __init__(self) -> None:
        self._widget: Hashable = None
        self._since = 0.0

    def draw(self, canvas: WidgetCanvas, window: Area) -> None:
        hotspot = _find_tooltip_target(canvas)
        widget = (canvas.focus, hotspot.key) if hotspot else None
        if widget != self._widget:
            self._widget, self._since = widget, canvas.clock
        if hotspot and hotspot.tip and canvas.clock - self._since >= _TIP_DELAY:
            _draw_tip(canvas, window, hotspot)


def _find_tooltip_target(canvas: WidgetCanvas) -> Hotspot | None:
    """Return the hovered hotspot, or the focused one if the mouse is not the active device."""
    controls = canvas.session.controls
    if controls.device is Device.MOUSE:
        return next(
            (hotspot for hotspot in canvas.focus.find_hotspots_at(controls.pointer) if hotspot.tip),
            None,
        )
    hotspot = canvas.focus.current
    # A number's tip would hide the next row of a form for as long as it has the focus.
    return None if hotspot and hotspot.on_number else hotspot


def _draw_tip(canvas: WidgetCanvas, window: Area, hotspot: Hotspot) -> None:
    """Draw the tip of `hotspot` below it, or above it if it would leave `window`."""
    tip = _measure_text_box(canvas, hotspot.tip, 320, size=14)
    below = hotspot.rect.bottom + canvas.to_pixels(6)
    tip.rect.midtop = hotspot.rect.centerx, below
    if tip.rect.bottom > window.rect.bottom:
        tip.rect.bottom = hotspot.rect.top - canvas.to_pixels(6)
    tip.rect.clamp_ip(window.inset(4).rect)
    canvas.fill(tip, canvas.theme.text)
    canvas.draw_paragraph(tip.inset(12, 7), hotspot.tip, 14, canvas.theme.background)


def draw_toasts(canvas: WidgetCanvas, window: Area) -> None:
    """Draw the session's toasts, the newest lowest, without covering a dialog's content.

    If the newest does not fit below the dialog, it is drawn smaller in the fallback area.
    Older toasts that do not fit are queued.
    """
    column, fallback = canvas.toast_areas or (window.inset(bottom=96), None)
    for index, toast in enumerate(reversed(canvas.session.toasts)):
        width, height = _measure_toast(canvas, toast, 600, 16)
        toast.is_queued = index > 0 and height > column.height
        if height <= column.height:
            _draw_toast(canvas, column.cut_bottom(height, gap=6).centre(width, height), toast, 16)
        elif fallback and not toast.is_queued:
            width, height = _measure_toast(canvas, toast, fallback.width - 60, 13)
            _draw_toast(canvas, fallback.cut_right(width).centre(width, height), toast, 13)


def _measure_toast(
    canvas: WidgetCanvas, toast: Toast, max_width: float, size: float
) -> tuple[float, float]:
    """Return the width and height of `toast`, with its text of `size` wrapped to `max_width`."""
    box = _measure_text_box(canvas, toast.text, max_width, size)
    return box.width + (36 if toast.is_warning else 8), box.height + 8


def _draw_toast(canvas: WidgetCanvas, box: Area, toast: Toast, size: float) -> None:
    colour = canvas.theme.bad if toast.is_warning else canvas.theme.accent
    canvas.draw_panel(box, canvas.theme.control, outline=colour)
    content = box.inset(15, 1)
    if toast.is_warning:
        canvas.draw_icon(content.cut_left(20, gap=8), "warning", colour=colour)
    height = canvas.measure_paragraph(toast.text, content.width, size)
    canvas.draw_paragraph(content.centre(content.width, height), toast.text, size)


def draw_notes(canvas: WidgetCanvas, area: Area, notes: Sequence[str]) -> None:
    """Draw the parser's `notes`, cut off the top of `area`."""
    if notes:
        text = to_single_line(" · ".join(notes), _MAX_NOTES_LENGTH)
        row = area.cut_top(canvas.measure_paragraph(text, area.width - 28, 14), gap=8)
        canvas.draw_icon(row.cut_left(18, gap=8).cut_top(20), "info", 17, canvas.theme.muted)
        canvas.draw_paragraph(row, text, 14, canvas.theme.muted)


def _measure_text_box(canvas: WidgetCanvas, text: str, max_width: float, size: float) -> Area:
    """Return a padded area at the origin for `text` of `size`, wrapped to `max_width`."""
    width = min(max(canvas.measure_text(line, size) for line in text.split("\n")) + 2, max_width)
    height = canvas.measure_paragraph(text, width - 1, size)
    return Area(
        pygame.Rect(0, 0, canvas.to_pixels(width + 24), canvas.to_pixels(height + 15)), canvas.scale
    )
