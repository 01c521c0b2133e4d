"""Draws the interface's shapes and text. Sizes are in points."""

import math
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Literal, TypeAlias

import pygame

from game.art.interface import Theme
from game.ui.widgets.area import Area
from game.view import fonts
from game.view.cache import surface_cache
from game.view.display_list import Target, clip_to
from game.view.sprites import render_icon, render_star

Align: TypeAlias = Literal["left", "centre", "right"]

TEXT_SIZE = 16
_MIN_TEXT_SIZE = 11
_LINE_HEIGHT = 1.4
_ALIGN_FACTORS = {"left": 0, "centre": 1, "right": 2}  # halves of the free width on the left
_MAX_CACHED_SHAPE_AREA = 20_000  # pixels; up to this area, one blit is faster
_CORNERS = {"topleft": (0, 0), "topright": (1, 0), "bottomleft": (0, 1), "bottomright": (1, 1)}


class Painter:
    def __init__(self, surface: Target, theme: Theme, scale: float, clock: float) -> None:
        self.surface = surface
        self.theme = theme
        self.scale = scale
        self.used_clock = False
        self._clock = clock

    @property
    def clock(self) -> float:
        """Seconds since launch. Reading it keeps the screen redrawing while the loop is idle."""
        self.used_clock = True
        return self._clock

    def to_pixels(self, points: float) -> int:
        return round(points * self.scale)

    def clip_to(self, area: Area) -> AbstractContextManager[None]:
        return clip_to(self.surface, area.rect)

    def fill(self, area: Area, colour: str, radius: float = 8) -> None:
        self._draw_rounded_rect(area.rect, colour, self.to_pixels(radius), 0)

    def draw_outline(self, area: Area, colour: str, radius: float = 8, width: float = 1) -> None:
        self._draw_rounded_rect(
            area.rect, colour, self.to_pixels(radius), max(self.to_pixels(width), 1)
        )

    def draw_panel(
        self, area: Area, colour: str = "", *, outline: str = "", radius: float = 12
    ) -> None:
        """Fill `area` with `colour`, and draw any `outline`. "" selects the theme's colour."""
        self.fill(area, colour or self.theme.panel, radius)
        if outline or self.theme.outlined:
            self.draw_outline(area, outline or self.theme.outline, radius)

    def draw_dimmer(self) -> None:
        self.surface.blit(_render_dimmer(self.surface.size), (0, 0))

    def measure_text(
        self, text: str, size: float = TEXT_SIZE, bold: bool = False, mono: bool = False
    ) -> float:
        """Return the width of `text` in points, at the font `size`."""
        return (fonts.measure_width(text, self.to_pixels(size), bold, mono) + 1) / self.scale

    def draw_text(
        self,
        area: Area,
        text: str,
        size: float = TEXT_SIZE,
        colour: str = "",
        *,
        bold: bool = False,
        mono: bool = False,
        align: Align = "left",
    ) -> float:
        """Draw `text` as one line, centred vertically and truncated to `area`; return its width."""
        pixels, rect = round(size * self.scale), area.rect
        line = fonts.truncate(text, rect.width, pixels, bold, mono)
        image, centre_offset = _render_line(line, pixels, colour or self.theme.text, bold, mono)
        free_width = (rect.width - image.width) * _ALIGN_FACTORS[align]
        self.surface.blit(image, (rect.x + free_width // 2, rect.centery - centre_offset))
        return image.width / self.scale

    def draw_fitted_text(
        self,
        area: Area,
        text: str,
        size: int,
        colour: str = "",
        *,
        bold: bool = False,
        align: Align = "left",
    ) -> None:
        """Draw one line, reducing `size` before truncating it."""
        while size > _MIN_TEXT_SIZE and self.measure_text(text, size, bold) > area.width:
            size -= 1
        self.draw_text(area, text, size, colour, bold=bold, align=align)

    def measure_paragraph(
        self, text: str, width: float, size: float = TEXT_SIZE, bold: bool = False
    ) -> float:
        """Return the height in points of `text` wrapped to `width`, at the font `size`."""
        lines = fonts.wrap(text, self.to_pixels(width), self.to_pixels(size), bold)
        return len(lines) * self.to_pixels(size * _LINE_HEIGHT) / self.scale

    def draw_paragraph(
        self,
        area: Area,
        text: str,
        size: float = TEXT_SIZE,
        colour: str = "",
        *,
        bold: bool = False,
        mono: bool = False,
        align: Align = "left",
    ) -> None:
        """Draw wrapped `text`, cut off the top of `area`. Overflow is truncated."""
        lines = fonts.wrap(text, area.rect.width, self.to_pixels(size), bold, mono)
        available = max((area.rect.height + 1) // self.to_pixels(size * _LINE_HEIGHT), 1)
        for line in (*lines[: available - 1], " ".join(lines[available - 1 :]))[: len(lines)]:
            row = area.cut_top(size * _LINE_HEIGHT)
            self.draw_text(row, line, size, colour, bold=bold, mono=mono, align=align)

    def draw_image(self, area: Area, image: pygame.Surface) -> None:
        self.surface.blit(image, image.get_rect(center=area.rect.center))

    def draw_icon(self, area: Area, name: str, size: float = 20, colour: str = "") -> None:
        self.draw_image(area, render_icon(name, self.to_pixels(size), colour or self.theme.text))

    def draw_star(self, area: Area, earned: bool, size: float = 20) -> None:
        if earned:
            self.draw_image(area, render_star(self.to_pixels(size), self.theme.star_outline))
        else:
            self.draw_icon(area, "star-empty", size, self.theme.muted)

    def draw_progress(self, area: Area, fraction: float | None) -> None:
        """Draw a progress bar filled to `fraction`, or an indeterminate one for None."""
        track = area.centre(area.width, 6)
        self.draw_panel(track, self.theme.control, radius=3)
        if fraction is None:
            track = track.inset(left=track.width * 0.35 * (1 + math.sin(self.clock * 3)))
        width = area.width * (0.3 if fraction is None else fraction)
        self.fill(track.cut_left(width), self.theme.accent, 3)

    def _draw_rounded_rect(self, rect: pygame.Rect, colour: str, radius: int, line: int) -> None:
        """Draw `rect` with corners of `radius`, as an outline `line` pixels wide or filled if 0."""
        if 0 < rect.width * rect.height <= _MAX_CACHED_SHAPE_AREA:
            self.surface.blit(_render_shape(rect.size, colour, radius, line), rect)
        elif rect.colliderect(self.surface.get_clip()):
            _draw_shape(self.surface, rect, colour, radius, line)


@lru_cache(maxsize=512)
def _render_line(
    text: str, pixels: int, colour: str, bold: bool, mono: bool
) -> tuple[pygame.Surface, int]:
    """Return the image of `text`, and the offset from its top to the centre of its row."""
    baseline = round(pixels * 0.36)  # from the row's centre, and equal for every font
    image = fonts.render(text, pixels, colour, bold, mono)
    return image, fonts.get_ascent(text, pixels, bold, mono) - baseline


@surface_cache
def _render_shape(size: tuple[int, int], colour: str, radius: int, line: int) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)
    _draw_shape(image, image.get_rect(), colour, radius, line)
    return image


def _draw_shape(surface: Target, rect: pygame.Rect, colour: str, radius: int, line: int) -> None:
    """Draw a rounded rectangle from straight parts and antialiased corners, which pygame lacks."""
    if not (radius or line):
        surface.fill(colour, rect.clip(surface.get_clip()))
        return
    radius = min(radius, rect.width // 2, rect.height // 2)
    wide, tall = rect.inflate(0, -2 * radius), rect.inflate(-2 * radius, 0)
    across, down = line or radius, line or rect.width
    for part in (
        pygame.Rect(tall.x, rect.top, tall.width, across),
        pygame.Rect(tall.x, rect.bottom - across, tall.width, across),
        pygame.Rect(rect.left, wide.y, down, wide.height),
        pygame.Rect(rect.right - line, wide.y, line, wide.height),
    ):
        surface.fill(colour, part.clip(surface.get_clip()))
    if radius:
        disc = _render_disc(radius, colour, line)
        for corner, (x, y) in _CORNERS.items():
            quarter = pygame.Rect(x * radius, y * radius, radius, radius)
            surface.blit(disc, quarter.move_to(**{corner: getattr(rect, corner)}), quarter)


@lru_cache(maxsize=256)
def _render_disc(radius: int, colour: str, line: int) -> pygame.Surface:
    """Return an antialiased circle of `radius` pixels: a ring `line` wide, or filled if 0."""
    large = pygame.Surface((radius * 8, radius * 8), pygame.SRCALPHA)
    large.fill((*pygame.Color(colour).rgb, 0))
    pygame.draw.circle(large, colour, (radius * 4, radius * 4), radius * 4, line * 4)
    return pygame.transform.smoothscale(large, (radius * 2, radius * 2))


@lru_cache(maxsize=1)
def _render_dimmer(size: tuple[int, int]) -> pygame.Surface:
    shade = pygame.Surface(size, pygame.SRCALPHA)
    shade.fill((6, 8, 16, 165))
    return shade
