"""The fog layer: tiles never seen are dark, those out of sight are dim, and a lantern glows."""

import math
from collections.abc import Hashable
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from game.maze import FloatPosition, Position
from game.view.cache import surface_cache
from game.view.patches import (
    MIN_DETAILED_CELL,
    Layer,
    Patch,
    pack_colour,
    render_squares,
    trim_cache,
)
from game.view.sprites import create_opaque_surface
from game.view.style import BoardStyle

_DIM_ALPHA = 150  # alpha of the fog over tiles seen earlier
_FADE_TILES = 2.0  # width of the gradient at the edge of sight
_GLOW_ALPHA, _GLOW_TILES = 74, 4.5  # the lantern's tint at the hero, and its maximum radius
# By how many of the 3×3 points around a point are hidden.
_CORNER_DARKNESS = np.array([0, 0.1, 0.15, 0.25, 0.5, 0.7, 0.75, 0.75, 0.75, 1], np.float32)
_REMEMBERED_OPACITY = 0.55  # the opacity of an item that is out of sight
_MAX_CACHED_PATCHES = 400


class Fog(Layer):
    """Call `move` in each frame, and `refresh` whenever `seen` has changed."""

    def __init__(self, seen: NDArray[Any], radius: float) -> None:
        self.seen = seen
        self.radius = radius
        self._glow_radius = min(radius + 0.5, _GLOW_TILES)
        self._hero: Position | None = None
        self._cache_keys: dict[Patch, Hashable] = {}
        self._refresh_count = 0

    @property
    def revision(self) -> Hashable:
        return self._hero, self._refresh_count

    def move(self, hero: FloatPosition) -> None:
        tile = round(hero[0]), round(hero[1])
        if tile != self._hero:
            self._invalidate_lit_patches()
            self._hero = tile
            self._invalidate_lit_patches()

    def refresh(self, rows: range | None = None) -> None:
        """Invalidate the cache after `seen` has changed in `rows`, or in any row if it is None."""
        rows = range(len(self.seen)) if rows is None else rows
        self._invalidate_region(rows.start, 0, rows.stop, math.inf)
        self._refresh_count += 1

    def get_visibility(self, position: Position) -> float:
        """Return the opacity of `position`: 1 in sight, less if seen earlier, 0 if never seen."""
        if not self.seen[position]:
            return 0
        in_sight = self._hero and math.dist(position, self._hero) <= self.radius + 0.5
        return 1 if in_sight else _REMEMBERED_OPACITY

    def get_cache_key(self, patch: Patch) -> Hashable:
        if patch not in self._cache_keys:
            seen, hero = patch.slice_with_neighbours(self.seen), self._get_light_source(patch)
            is_clear = hero and self._is_fully_lit(patch) and seen.all()
            self._cache_keys[patch] = None if is_clear else (seen.tobytes(), hero)
            trim_cache(self._cache_keys, _MAX_CACHED_PATCHES)
        return self._cache_keys[patch]

    def get_opaque_image(self, patch: Patch, style: BoardStyle) -> pygame.Surface | None:
        is_hidden = not self.seen[patch.rows, patch.cols].any()
        return _render_darkness(patch.size, style.palette["fog"]) if is_hidden else None

    def paint(self, surface: pygame.Surface, patch: Patch, style: BoardStyle) -> None:
        unseen = patch.slice_with_border(self.seen) == 0
        if patch.zoom.cell >= MIN_DETAILED_CELL:
            self._paint_glow(surface, patch, style)
            darkness = _compute_darkness(unseen)
            dim = self._compute_alpha(patch, darkness.shape, 0.5, -0.5)
            image = _render_alpha(dim + (255 - dim) * darkness + 0.5, 1, style)
            surface.blit(pygame.transform.smoothscale(image, patch.size))
        else:
            unseen = unseen[1:-1, 1:-1]
            alpha = self._compute_alpha(patch, unseen.shape, patch.zoom.stride, 0)
            alpha[unseen] = 255
            surface.blit(_render_alpha(alpha, patch.zoom.cell, style))

    def _invalidate_lit_patches(self) -> None:
        if self._hero:
            (row, col), reach = self._hero, self.radius + _FADE_TILES
            self._invalidate_region(row - reach, col - reach, row + reach + 1, col + reach + 1)

    def _invalidate_region(self, top: float, left: float, bottom: float, right: float) -> None:
        for patch in list(self._cache_keys):
            margin = patch.zoom.stride  # its key includes the adjacent samples
            if patch.is_overlapping(top - margin, left, bottom + margin, right):
                del self._cache_keys[patch]

    def _paint_glow(self, surface: pygame.Surface, patch: Patch, style: BoardStyle) -> None:
        if self._hero and self._measure_distance(patch) < self._glow_radius:
            cell, (row, col) = patch.zoom.cell, self._hero
            glow = _render_glow(round(2 * self._glow_radius * cell), style.palette["lantern"])
            centre = (col - patch.left + 0.5) * cell, (row - patch.top + 0.5) * cell
            surface.blit(glow, glow.get_rect(center=centre))

    def _is_fully_lit(self, patch: Patch) -> bool:
        if self._hero is None or self._measure_distance(patch) < self._glow_radius:
            return False
        row, col = self._hero
        down = max(row - patch.top + 0.5, patch.bottom - 0.5 - row)
        across = max(col - patch.left + 0.5, patch.right - 0.5 - col)
        return math.hypot(down, across) <= self.radius - _FADE_TILES / 2

    def _get_light_source(self, patch: Patch) -> Position | None:
        """Return the hero's position if its light is visible in `patch`, else None."""
        reach = self.radius + _FADE_TILES / 2
        is_lit = patch.zoom.stride < 2 * reach and self._measure_distance(patch) < reach
        return self._hero if is_lit else None

    def _measure_distance(self, patch: Patch) -> float:
        """Return the distance in tiles from the hero to the nearest point of `patch`."""
        if self._hero is None:
            return math.inf
        row, col = self._hero
        down = max(patch.top - 0.5 - row, row - patch.bottom + 0.5, 0)
        across = max(patch.left - 0.5 - col, col - patch.right + 0.5, 0)
        return math.hypot(down, across)

    def _compute_alpha(
        self, patch: Patch, shape: tuple[int, ...], step: float, first: float
    ) -> NDArray[np.uint8]:
        """Return the alpha over seen tiles, at `shape` points that are `step` tiles apart.

        The first point is `first` tiles down and right of the centre of the patch's first tile.
        """
        alpha = np.full(shape, _DIM_ALPHA, np.uint8)
        if hero := self._get_light_source(patch):
            reach = self.radius + _FADE_TILES / 2
            down = np.arange(shape[0]) * step + (patch.top + first - hero[0])
            across = np.arange(shape[1]) * step + (patch.left + first - hero[1])
            rows, cols = (slice(*axis.searchsorted([-reach, reach])) for axis in (down, across))
            distance = np.hypot(down[rows, None], across[cols])
            fraction = ((distance - self.radius) / _FADE_TILES + 0.5).clip(0, 1)
            alpha[rows, cols] = fraction * _DIM_ALPHA + 0.5
        return alpha


def _render_alpha(alpha: NDArray[Any], cell: int, style: BoardStyle) -> pygame.Surface:
    """Render a square of `cell` pixels in the fog's colour for each value of `alpha`."""
    colours = alpha.astype(np.uint32)
    colours <<= 24
    colours |= pack_colour(style.get_colour("fog", 0))
    return render_squares(colours, cell)


@surface_cache
def _render_darkness(size: tuple[int, int], colour: str) -> pygame.Surface:
    image = create_opaque_surface(size)
    image.fill(colour)
    return image


@surface_cache
def _render_glow(pixels: int, colour: str) -> pygame.Surface:
    axis = np.linspace(-1, 1, 65)
    alpha = _GLOW_ALPHA * (1 - np.add.outer(axis**2, axis**2)).clip(0) ** 1.5
    colours = alpha.astype(np.uint32) << 24 | pack_colour(pygame.Color(f"{colour}00"))
    return pygame.transform.smoothscale(render_squares(colours, 1), (pixels, pixels))


def _compute_darkness(unseen: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Return, at half-tile resolution, how much of each point the tiles of `unseen` hide.

    A point that touches such a tile gets 1. One in a corner between them gets a fraction, which
    rounds off the steps in the edge of the light. `unseen` has a border, and the result has none.
    """
    doubled = unseen.repeat(2, axis=0).repeat(2, axis=1)
    down = doubled[:-1] | doubled[1:]
    touching = (down[:, :-1] | down[:, 1:]).astype(np.uint8)
    columns = touching[:-2] + touching[1:-1] + touching[2:]
    nearby = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
    return np.asarray(np.maximum(touching[1:-1, 1:-1], _CORNER_DARKNESS.take(nearby)), np.float32)
