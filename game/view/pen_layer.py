"""The layer that outlines the minotaur's pen: dashed while free, solid once penned."""

from collections.abc import Hashable

import pygame

from game import art
from game.maze import COMPASS, Position
from game.view import sprites
from game.view.cache import surface_cache
from game.view.marks import MARK_SCALE
from game.view.patches import Layer, Patch
from game.view.style import BoardStyle

_SIDES = [direction.offset for direction in COMPASS[::2]]  # east, south, west, north


class PenLayer(Layer):
    def __init__(self, tiles: frozenset[Position], penned: bool) -> None:
        self._penned = penned
        # By tile: a bit for each of `_SIDES` at which the pen ends.
        self._edges = {
            (row, col): sum(
                ((row + down, col + across) not in tiles) << bit
                for bit, (down, across) in enumerate(_SIDES)
            )
            for row, col in sorted(tiles)
        }
        self._cache: dict[Patch, tuple[tuple[Position, int], ...]] = {}

    @property
    def revision(self) -> Hashable:
        return None  # the layer is immutable

    def get_cache_key(self, patch: Patch) -> Hashable:
        if patch.zoom.cell < MARK_SCALE:
            return None
        if patch not in self._cache:
            self._cache[patch] = tuple(
                ((row, col), edges)
                for (row, col), edges in self._edges.items()
                if patch.is_overlapping(row, col, row + 1, col + 1)
            )
        return (self._cache[patch], self._penned) if self._cache[patch] else None

    def paint(self, surface: pygame.Surface, patch: Patch, style: BoardStyle) -> None:
        cell = patch.zoom.cell
        for (row, col), edges in self._cache[patch]:
            corner = (col - patch.left) * cell, (row - patch.top) * cell
            surface.blit(_render_tile(edges, self._penned, cell, style), corner)


@surface_cache
def _render_tile(edges: int, penned: bool, pixels: int, style: BoardStyle) -> pygame.Surface:
    return sprites.render(art.draw_pen_tile(edges, penned), pixels, style)
