"""A low-resolution image that is displayed in place of patches that are not painted yet."""

import math
from dataclasses import dataclass

import pygame

from game.view import sprites
from game.view.camera import Zoom

_MARGIN = 128  # extra pixels per surface, since areas vary slightly between zoom levels


class SurfacePool:
    """Two large surfaces that are reused alternately, so a placeholder can read the previous one.

    Page faults on a newly allocated surface would take several times as long as scaling into it.
    """

    def __init__(self) -> None:
        self._surfaces = [sprites.create_opaque_surface((0, 0))] * 2

    def acquire(self, size: tuple[int, int]) -> pygame.Surface:
        """Return an uncleared surface of `size`. The second call after this one reuses it."""
        last, other = self._surfaces
        if size[0] > other.width or size[1] > other.height:
            width, height = map(max, size, other.size)
            other = sprites.create_opaque_surface((width + _MARGIN, height + _MARGIN))
        self._surfaces = [other, last]
        return other.subsurface((0, 0), size)


@dataclass(frozen=True)
class Placeholder:
    zoom: Zoom
    area: pygame.Rect  # in pixels from the board's corner, at this zoom
    image: pygame.Surface

    @classmethod
    def create_blank(cls, zoom: Zoom, area: pygame.Rect, buffers: SurfacePool) -> "Placeholder":
        """Create a placeholder with undefined pixels; the caller must cover all of `area`."""
        return cls(zoom, area, buffers.acquire(area.size))

    def add(self, source: "Placeholder", region: pygame.Rect) -> None:
        """Scale the part of `source` that lies in `region` directly into this placeholder."""
        factor = self.zoom.scale / source.zoom.scale
        source_rect = scale_rect(region, 1 / factor).clip(source.area)
        if source_rect and (destination := scale_rect(source_rect, factor).clip(self.area)):
            if factor == 1:
                self._get_subsurface(destination).blit(source._get_subsurface(destination))
            else:
                pygame.transform.scale(
                    source._get_subsurface(source_rect),
                    destination.size,
                    self._get_subsurface(destination),
                )

    def _get_subsurface(self, area: pygame.Rect) -> pygame.Surface:
        return self.image.subsurface(area.move(-self.area.x, -self.area.y))


def scale_rect(rect: pygame.Rect, factor: float) -> pygame.Rect:
    """Scale `rect` by `factor`, rounding outwards so that no edge stays uncovered."""
    left, top = (math.floor(edge * factor + 1e-6) for edge in rect.topleft)
    right, bottom = (math.ceil(edge * factor - 1e-6) for edge in rect.bottomright)
    return pygame.Rect(left, top, right - left, bottom - top)
