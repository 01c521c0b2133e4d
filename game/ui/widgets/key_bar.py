"""The key bar: the row of clickable key hints at the bottom of a screen."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.art.interface import Theme
from game.ui.actions import Action
from game.ui.widgets.area import Area
from game.ui.widgets.canvas import WidgetCanvas
from game.ui.widgets.focus import Hotspot
from game.ui.widgets.painter import Painter
from game.view.cache import surface_cache

_HEIGHT, _GAP, _SIZE = 34, 6, 14


class KeyHint(NamedTuple):
    action: Action
    label: str = ""  # overrides the action's label
    active: bool = False  # for a toggle that is on
    key_label: str = ""  # overrides the bound key's label, such as for a key group
    tip: str = ""


def measure_keycap(painter: Painter, key_label: str) -> float:
    return max(painter.measure_text(key_label, 13, bold=True) + 14, 26) if key_label else 0


def measure_hint(canvas: WidgetCanvas, hint: KeyHint) -> float:
    """Return the width of `hint` in points, including the gap after it."""
    return _get_hint_image(canvas, hint).width / canvas.scale + _GAP


def draw_keycap(painter: Painter, area: Area, key_label: str, active: bool = False) -> None:
    """Draw a keycap with `key_label`, cut off the left of `area`."""
    if key_label:
        theme = painter.theme
        key = area.cut_left(measure_keycap(painter, key_label), gap=7)
        key = key.centre(key.width, 26)
        painter.fill(key, theme.outline, 7)
        face = key.inset(1, bottom=1.5)
        painter.fill(face, theme.accent if active else theme.control, 6)
        colour = theme.on_accent if active else theme.text
        painter.draw_text(face, key_label, 13, colour, bold=True, align="centre")


def draw_key_bar(canvas: WidgetCanvas, area: Area, hints: Sequence[KeyHint | Action]) -> None:
    """Draw `hints` in as few rows as fit, cut off the bottom of `area`."""
    key_hints = [KeyHint(hint) if isinstance(hint, Action) else hint for hint in hints]
    images = [_get_hint_image(canvas, hint) for hint in key_hints]
    rows = _balance_rows(
        tuple(image.width for image in images), area.rect.width, canvas.to_pixels(_GAP)
    )
    bar = area.cut_bottom(_HEIGHT * len(rows), gap=8)
    for line, row in zip(bar.split_rows(len(rows)), rows, strict=True):
        for index in row:
            target_area = line.cut_left(images[index].width / canvas.scale, _GAP)
            _draw_hint(canvas, target_area, key_hints[index], images[index])


@lru_cache(maxsize=16)
def _balance_rows(widths: tuple[int, ...], available: int, gap: int) -> list[list[int]]:
    """Wrap `widths` into the minimum number of rows, evenly; return each row's indices."""

    def wrap_rows(available: int) -> list[list[int]]:
        rows: list[list[int]] = [[]]
        for index, width in enumerate(widths):
            if rows[-1] and sum(widths[other] + gap for other in rows[-1]) + width > available:
                rows.append([])
            rows[-1].append(index)
        return rows

    min_rows = len(wrap_rows(available))
    return wrap_rows(
        bisect_left(
            range(available), True, key=lambda narrower: len(wrap_rows(narrower)) <= min_rows
        )
    )


def _draw_hint(canvas: WidgetCanvas, area: Area, hint: KeyHint, image: pygame.Surface) -> None:
    """Draw `image` in `area`, with a hotspot that runs the action of `hint`."""
    press, label = canvas.focus.bind_command(hint.action), hint.label or hint.action.label
    # On a screen with a board, a gamepad reaches unbound actions through the bar.
    reachable = press is not None and canvas.focus.has_board
    hotspot = Hotspot(area.rect, label, ("hint", hint.action), press, focusable=reachable)
    hotspot.tip = hint.tip
    hotspot.repeating_action = hint.action if hint.action.repeats else None
    canvas.draw_background(canvas.add_hotspot(hotspot), None)
    destination = image.get_rect(midleft=area.rect.midleft)
    canvas.surface.blit(image, destination, (0, 0, area.rect.width, image.height))


def _get_hint_image(canvas: WidgetCanvas, hint: KeyHint) -> pygame.Surface:
    image = canvas.hint_images.get(hint)
    if image is None:
        key_label, label = (
            hint.key_label or canvas.session.get_key_label(hint.action),
            hint.label or hint.action.label,
        )
        image = _render_hint(key_label, label, hint.active, canvas.theme, canvas.scale)
        canvas.hint_images[hint] = image
    return image


@surface_cache
def _render_hint(
    key_label: str, label: str, active: bool, theme: Theme, scale: float
) -> pygame.Surface:
    """Return the image of a keycap with `key_label`, followed by `label`."""
    measurer = Painter(pygame.Surface((0, 0)), theme, scale, 0)
    width = measure_keycap(measurer, key_label) + measurer.measure_text(label, _SIZE) + 20
    image = pygame.Surface(
        (measurer.to_pixels(width), measurer.to_pixels(_HEIGHT)), pygame.SRCALPHA
    )
    painter, area = Painter(image, theme, scale, 0), Area(image.get_rect(), scale).inset(left=4)
    draw_keycap(painter, area, key_label, active)
    painter.draw_text(area, label, _SIZE, theme.text if active else theme.muted)
    return image
