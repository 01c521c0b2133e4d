"""A layer of one colour per tile, such as a heat map. Only visible tiles are computed."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame.typing import ColorLike

from game.view.patches import Layer, Patch, pack_colour, render_squares, trim_cache
from game.view.style import BoardStyle

_MAX_CACHED_PATCHES = 400


class TintLayer(Layer):
    """Colours each tile by `shades(rows, cols)`, an index into `colours`; index 0 is transparent.

    `rows` and `cols` are slices, with a step at low zoom. Results are cached until `version`
    changes.
    """

    def __init__(
        self, shades: Callable[[slice, slice], NDArray[Any]], colours: Sequence[ColorLike]
    ) -> None:
        self.version: object = None  # change it to invalidate the cached results of `shades`
        self._shades = shades
        self._cache: dict[Patch, tuple[object, NDArray[np.uint8], bytes | None]] = {}
        self._colours: Sequence[ColorLike] = ()
        self._table = bytes(4)
        self.colours = colours

    @property
    def colours(self) -> Sequence[ColorLike]:
        return self._colours

    @colours.setter
    def colours(self, colours: Sequence[ColorLike]) -> None:
        if colours is not self._colours:
            self._colours = colours
            table = [0, *(pack_colour(pygame.Color(colour)) for colour in colours[1:])]
            self._table = np.array(table, np.uint32).tobytes()

    def get_cache_key(self, patch: Patch) -> Hashable:
        if patch not in self._cache or self._cache[patch][0] != self.version:
            shades = np.array(self._shades(*_get_sample_slices(patch)), np.uint8)
            self._cache.pop(patch, None)
            self._cache[patch] = self.version, shades, shades.tobytes() if shades.any() else None
            trim_cache(self._cache, _MAX_CACHED_PATCHES)
        content = self._cache[patch][2]
        return content and (content, self._table)

    def paint(self, surface: pygame.Surface, patch: Patch, style: BoardStyle) -> None:
        colours = np.frombuffer(self._table, np.uint32).take(self._cache[patch][1], mode="clip")
        surface.blit(render_squares(colours, _get_sample_step(patch) * patch.zoom.cell))


def _get_sample_step(patch: Patch) -> int:
    """Return the extra sampling step, as a screen of one-pixel tiles is too slow to sample."""
    return 3 if patch.zoom.cell == 1 else 1


def _get_sample_slices(patch: Patch) -> tuple[slice, slice]:
    step = patch.zoom.stride * _get_sample_step(patch)
    return slice(patch.top, patch.bottom, step), slice(patch.left, patch.right, step)


def create_gradient(
    colours: Sequence[ColorLike], count: int, alpha: int = 255
) -> list[pygame.Color]:
    """Return `count` colours of opacity `alpha`, interpolated linearly through `colours`."""
    stops = np.array([pygame.Color(colour)[:3] for colour in colours])
    offsets = np.linspace(0, len(stops) - 1, count)
    channels = [np.interp(offsets, range(len(stops)), channel).round() for channel in stops.T]
    return [pygame.Color([*map(int, rgb), alpha]) for rgb in zip(*channels, strict=True)]
