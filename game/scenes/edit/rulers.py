"""Row and column numbers along the board's edges."""

from itertools import count
from typing import NamedTuple

import pygame

from game.maze import Position
from game.ui import Area, Ui
from game.view import Camera

HEIGHT = 20
_FONT_SIZE = 12


class _Ruler(NamedTuple):
    axis: int  # 0 for the rows' numbers, 1 for the columns'
    first: float  # the pixel in the middle of row or column 0
    pitch: float  # pixels per tile
    label_extent: float  # points that a label takes along the ruler


def measure_ruler_width(ui: Ui, rows: int) -> float:
    return max(ui.measure_text(str(rows), _FONT_SIZE, bold=True) + 12, 26)


def draw_rulers(ui: Ui, top: Area, left: Area, camera: Camera, pointer: Position | None) -> None:
    """Draw the rulers of `camera` in `top` and `left`, highlighting the position `pointer`."""
    rows, cols = camera.get_visible_slices()
    label_width = ui.measure_text(str(cols.stop), _FONT_SIZE, bold=True) + 8
    corner = camera.to_screen((0, 0))
    for axis, strip, visible, label_extent in ((0, left, rows, 18.0), (1, top, cols, label_width)):
        step = _round_step(label_extent * ui.scale / camera.scale)
        numbers = range(-(-visible.start // step) * step, visible.stop, step)
        ruler = _Ruler(axis, corner[1 - axis], camera.scale, label_extent)
        with ui.clip_to(strip):
            ui.draw_cached(_draw_ruler, strip, ruler, numbers, pointer[axis] if pointer else None)


def _draw_ruler(
    ui: Ui, strip: Area, ruler: _Ruler, numbers: range, cursor_index: int | None
) -> None:
    """Draw `numbers` along `strip`, omitting those that the highlighted `cursor_index` covers."""
    axis, label_extent = ruler.axis, ruler.label_extent
    slot = (
        strip.centre(label_extent, HEIGHT - 2)
        if axis
        else strip.centre(strip.width - 4, label_extent)
    )
    overflow = -2 * ui.to_pixels(2)  # how far a label may extend beyond the strip

    def move_to(number: int) -> pygame.Rect:
        middle = round(ruler.first + number * ruler.pitch)
        slot.rect.center = (middle, slot.rect.centery) if axis else (slot.rect.centerx, middle)
        return slot.rect

    highlight = pygame.Rect() if cursor_index is None else move_to(cursor_index).copy()
    for number in numbers:
        inner = move_to(number).inflate(overflow, overflow)
        if strip.rect.contains(inner) and not inner.colliderect(highlight):
            ui.draw_text(slot, str(number), _FONT_SIZE, ui.theme.muted, align="centre")
    if cursor_index is not None:
        move_to(cursor_index)
        ui.fill(slot, ui.theme.accent, 5)
        ui.draw_text(
            slot, str(cursor_index), _FONT_SIZE, ui.theme.on_accent, bold=True, align="centre"
        )


def _round_step(minimum: float) -> int:
    """Return the first of 1, 2, 5, 10, 20… that is at least `minimum`."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= minimum))
