"""Lays out the worlds as islands, connected in order by the thread."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame

from game.scenes.menu.campaign.islands import (
    Points,
    compute_bounds,
    render_island,
    render_sky,
    render_thread,
)
from game.ui import Area, Ui
from game.view.sprites import render_sprite

CAPTION_HEIGHT = 44  # points under each island
_CURVE_SAMPLES = 48  # sample points per curve
_GROUND_OFFSET = 0.62  # y of the turf, as a fraction of the island's height
_THREAD_OFFSET = 0.38  # x from the island's centre to the thread, as a fraction of its size


class MapView:
    """The layout of `count` islands and their captions in `area`, for one frame."""

    def __init__(self, area: Area, count: int) -> None:
        self.area = area
        self.size, self._anchors, self._curves = _compute_layout(
            area.rect.size, count, round(CAPTION_HEIGHT * area.scale)
        )

    def get_island_area(self, index: int) -> Area:
        centre = self._anchors[index] - 1j * self.size * (_GROUND_OFFSET - 0.5)
        return self._create_square(centre, self.size)

    def get_caption_area(self, index: int) -> Area:
        below = self.get_island_area(index)
        below.rect.top, below.rect.height = below.rect.bottom, round(CAPTION_HEIGHT * below.scale)
        return below.inset(-14, 0)

    def draw_sky(self, ui: Ui) -> None:
        ui.draw_panel(self.area, radius=16)
        ui.draw_image(self.area, render_sky(self.area.rect.size, ui.session.get_style()))

    def draw_thread(self, ui: Ui, fractions: Sequence[float]) -> None:
        """Draw each island's outgoing curve, solid for its entry in `fractions` (0 to 1)."""
        width = min(max(self.size / 28, 4 * ui.scale), 7 * ui.scale)
        for curve, fraction in zip(self._curves, fractions, strict=False):
            image = render_thread(
                curve, round(fraction * (_CURVE_SAMPLES - 1)), width, ui.session.get_style()
            )
            ui.surface.blit(image, compute_bounds(curve, width).move(self.area.rect.topleft))

    def draw_island(self, ui: Ui, index: int, world: str, *, raised: bool = False) -> None:
        target_area = self.get_island_area(index).translate(0, -5 if raised else 0)
        ui.draw_image(target_area, render_island(world, self.size, ui.session.get_style()))

    def draw_hero(self, ui: Ui, index: int, fraction: float) -> None:
        """Draw the hero `fraction` along the curve from island `index`, or on the last island."""
        if index < len(self._curves):
            point = self._curves[index][round(fraction * (_CURVE_SAMPLES - 1))]
        else:
            point = self._anchors[index] + 0.05j * self.size
        pixels = min(max(round(self.size * 0.25), ui.to_pixels(30)), ui.to_pixels(64))
        target_area = self._create_square(point - 0.2j * pixels, pixels)
        ui.draw_image(target_area, render_sprite("hero", pixels, ui.session.get_style()))

    def _create_square(self, centre: complex, side: int) -> Area:
        x, y = self.area.rect.x + round(centre.real), self.area.rect.y + round(centre.imag)
        return Area(pygame.Rect(0, 0, side, side).move_to(center=(x, y)), self.area.scale)


@lru_cache(maxsize=8)
def _compute_layout(
    size: tuple[int, int], count: int, caption: int
) -> tuple[int, Points, tuple[Points, ...]]:
    """Return the island size, each island's anchor point, and the curves between them.

    Rows alternate in direction. The row count is the one that maximises the island size.
    """
    width, height = size[0] * 0.94, size[1] * 0.95

    def compute_island_size(rows: int) -> float:
        return min(width / math.ceil(count / rows) * 0.74, (height / rows - caption) * 0.92)

    rows = max(range(1, count + 1), key=compute_island_size)
    columns, side = math.ceil(count / rows), max(round(compute_island_size(rows)), 1)
    slack = max(height / rows - caption - side, 0)  # for staggering adjacent islands
    anchors, headings = [], []
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(count - row * columns, columns)
        heading = -1 if row % 2 else 1
        x = size[0] / 2 + heading * (column - (in_row - 1) / 2) * width / columns
        top = size[1] * 0.025 + row * height / rows + slack * (0.2 if column % 2 else 0.8)
        anchors.append(complex(x, top + side * _GROUND_OFFSET))
        headings.append(heading)
    curves = tuple(
        _compute_curve(
            anchors[curve_index],
            headings[curve_index],
            anchors[curve_index + 1],
            headings[curve_index + 1],
            side,
            size[0],
        )
        for curve_index in range(count - 1)
    )
    return side, tuple(anchors), curves


def _compute_curve(
    start: complex, start_heading: int, end: complex, end_heading: int, side: int, width: int
) -> Points:
    """Sample a Bézier curve between two islands: a sag within a row, a U-turn between rows."""
    start, end = (
        start + start_heading * side * _THREAD_OFFSET,
        end - end_heading * side * _THREAD_OFFSET,
    )
    if start_heading == end_heading:
        pull = (end.real - start.real) * 0.4
        control_points = start + pull + 0.8j * abs(pull), end - pull - 0.5j * abs(pull)
    else:
        available = width - start.real if start_heading > 0 else start.real
        turn_x = start.real + start_heading * min(available * 1.05, side * 0.9)
        control_points = complex(turn_x, start.imag), complex(turn_x, end.imag)
    t = np.linspace(0, 1, _CURVE_SAMPLES)
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3  # of a Bézier curve
    return tuple(np.dot([start, *control_points, end], weights).tolist())
