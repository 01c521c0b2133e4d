"""Patches: the blocks in which the board is painted and cached. Only changed ones are repainted."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.view.camera import Camera, Zoom
from game.view.display_list import Target
from game.view.style import BoardStyle

MIN_DETAILED_CELL = 7  # pixels per tile; below this, tiles are plain squares
_PLACEHOLDER_CELL = 10  # pixels; about the side of a square in a placeholder
_PATCH_PIXELS = 192  # side of a patch, rounded to whole tiles


class Patch(NamedTuple):
    """A rectangular block of tiles at one zoom level."""

    top: int
    left: int
    bottom: int
    right: int
    zoom: Zoom

    @property
    def rows(self) -> slice:
        return slice(self.top, self.bottom, self.zoom.stride)

    @property
    def cols(self) -> slice:
        return slice(self.left, self.right, self.zoom.stride)

    @property
    def size(self) -> tuple[int, int]:
        return self.zoom.get_pixel_size((self.bottom - self.top, self.right - self.left))

    @property
    def corner(self) -> tuple[int, int]:
        """The top left corner, in pixels from the board's origin."""
        return self.zoom.get_pixel_size((self.top, self.left))

    def is_overlapping(self, top: float, left: float, bottom: float, right: float) -> bool:
        return top < self.bottom and bottom > self.top and left < self.right and right > self.left

    def slice_with_neighbours(self, grid: NDArray[Any]) -> NDArray[Any]:
        """Return the patch's part of `grid` with a one-tile margin, clipped to the grid."""
        step = self.zoom.stride
        return grid[
            max(self.top - step, 0) : self.bottom + step : step,
            max(self.left - step, 0) : self.right + step : step,
        ]

    def slice_with_border(self, grid: NDArray[Any], fill: int | None = None) -> NDArray[Any]:
        """Return the patch's part of `grid` with a full one-tile border.

        Border tiles outside the grid get the value `fill`, or repeat the edge if it is None.
        """
        inside, top, left = (
            self.slice_with_neighbours(grid),
            int(self.top == 0),
            int(self.left == 0),
        )
        width, height = (pixels // self.zoom.cell + 2 for pixels in self.size)
        if inside.shape == (height, width):
            return inside
        down = np.arange(height).clip(top, top + inside.shape[0] - 1) - top
        across = np.arange(width).clip(left, left + inside.shape[1] - 1) - left
        bordered: NDArray[Any] = inside[down][:, across]
        if fill is not None:
            bordered.fill(fill)
            bordered[top : top + inside.shape[0], left : left + inside.shape[1]] = inside
        return bordered


class Layer(ABC):
    """An overlay that is painted into the patches, above the terrain."""

    @property
    def revision(self) -> Hashable:
        """A value that changes whenever any cache key may have. By default it always changes."""
        return object()

    @abstractmethod
    def get_cache_key(self, patch: Patch) -> Hashable:
        """Return a key that changes whenever the output of `paint` would.

        Return None if the layer is empty in `patch`.
        """

    @abstractmethod
    def paint(self, surface: pygame.Surface, patch: Patch, style: BoardStyle) -> None:
        """Paint `patch` onto `surface`. Called only after `get_cache_key` returned a key."""

    def get_opaque_image(self, patch: Patch, style: BoardStyle) -> pygame.Surface | None:
        """Return a shared image to use instead of `paint`, if the layer hides all of `patch`."""
        return None

    def animate(self, target: Target, camera: Camera, style: BoardStyle, time: float) -> None:  # noqa: B027
        """Draw the content that changes too often to be cached in patches."""


def find_patches(area: pygame.Rect, shape: tuple[int, ...], zoom: Zoom) -> list[Patch]:
    """Return the patches that overlap `area`, which is in pixels from the board's origin."""
    samples = max(_PATCH_PIXELS // zoom.cell, 2)
    span, side = samples * zoom.stride, samples * zoom.cell
    area = area.clip((0, 0), zoom.get_pixel_size(shape))
    tops = range(area.top // side * span, -(-area.bottom // side) * span, span)
    lefts = range(area.left // side * span, -(-area.right // side) * span, span)
    return _list_patches(tops, lefts, span, shape, zoom) if area else []


def create_coarse_patch(area: pygame.Rect, shape: tuple[int, ...], zoom: Zoom) -> Patch:
    """Return one patch that covers `area`, at a low zoom that is fast to paint."""
    skipped = _PLACEHOLDER_CELL // zoom.cell | 1
    stride, side = skipped * zoom.stride, skipped * zoom.cell  # of a sample, in tiles and pixels
    top, left = (edge // side * stride for edge in (area.top, area.left))
    bottom, right = (math.ceil(edge / side) * stride for edge in (area.bottom, area.right))
    return Patch(top, left, min(bottom, shape[0]), min(right, shape[1]), Zoom(2, stride))


@lru_cache(maxsize=16)
def _list_patches(
    tops: range, lefts: range, span: int, shape: tuple[int, ...], zoom: Zoom
) -> list[Patch]:
    return [
        Patch(top, left, min(top + span, shape[0]), min(left + span, shape[1]), zoom)
        for top in tops
        for left in lefts
    ]


def render_squares(colours: NDArray[np.uint32], cell: int) -> pygame.Surface:
    """Render a grid of `pack_colour` values as squares of `cell` pixels."""
    rows, cols = colours.shape
    image = pygame.image.frombuffer(np.ascontiguousarray(colours).data, (cols, rows), "BGRA")
    return pygame.transform.scale(image, (cols * cell, rows * cell)) if cell > 1 else image


def pack_colour(colour: pygame.Color) -> int:
    return colour.a << 24 | colour.r << 16 | colour.g << 8 | colour.b


def trim_cache(cache: dict[Any, Any], max_size: int) -> None:
    while len(cache) > max_size:
        del cache[next(iter(cache))]
