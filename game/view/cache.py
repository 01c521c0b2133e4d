"""The LRU cache of all surfaces.

It is bounded by pixel count, as surface sizes vary with the zoom.
"""

import functools
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import ParamSpec

import pygame

P = ParamSpec("P")

_MAX_PIXELS = 16_000_000  # four bytes each
_OVERHEAD = 512  # fixed cost per cached surface, in pixels


class _Cache:
    def __init__(self) -> None:
        self._surfaces: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._used_pixels = 0
        self._lock = threading.Lock()  # images are exported from other threads

    def wrap(self, render: Callable[P, pygame.Surface]) -> Callable[P, pygame.Surface]:
        """Decorate `render` so that its surfaces are cached by its arguments."""

        @functools.wraps(render)
        def get_cached(*args: P.args, **kwargs: P.kwargs) -> pygame.Surface:
            key = (render, args, *kwargs.items())
            try:
                self._surfaces.move_to_end(key)
                return self._surfaces[key]
            except KeyError:
                pass
            return self._store(key, render(*args, **kwargs))

        return get_cached

    def _store(self, key: Hashable, surface: pygame.Surface) -> pygame.Surface:
        with self._lock:
            if self._surfaces.setdefault(key, surface) is surface:
                self._used_pixels += _count_pixels(surface)
            while self._used_pixels > _MAX_PIXELS:
                self._used_pixels -= _count_pixels(self._surfaces.popitem(last=False)[1])
        return surface


def _count_pixels(surface: pygame.Surface) -> int:
    parent = surface.get_abs_parent()  # a subsurface keeps its parent alive
    return parent.width * parent.height + _OVERHEAD


surface_cache = _Cache().wrap
