"""The displayed pieces of one `State`, and the animation of crates between states."""

import math
from typing import NamedTuple

import numpy as np
import pygame

from game import art
from game.maze import Position, State, tiles
from game.maze.board import Board
from game.maze.state import DerivedState
from game.view import sprites
from game.view.camera import Camera
from game.view.display_list import Target
from game.view.fog import Fog
from game.view.marks import find_visible
from game.view.style import BoardStyle

_MAX_PEN_TILES = 300  # a larger pen is neither counted to the end nor outlined
_PUSH_SECONDS = 0.115  # for one tile, as long as the hero's step


class Pieces(NamedTuple):
    """The pieces of `state` or, if that is None, of the level as it is stored."""

    state: State | None = None
    derived: DerivedState = DerivedState(bars_raised=False)
    plate_count: int = 0
    pen_tiles: frozenset[Position] = frozenset()
    pen_limit: int = 0

    @classmethod
    def from_state(cls, board: Board, state: State) -> "Pieces":
        derived, limit = board.derive_state(state), board.rules.pen
        if limit and board.is_exit(board.pack_state(state)):
            # The winning move may end beside the pen, but the exit must not shut on the hero.
            derived = derived._replace(penned=True, exits_open=True)
        pen_tiles = frozenset(board.get_pen_tiles(state, _MAX_PEN_TILES))
        return cls(state, derived, len(board.rules.plates), pen_tiles, limit)

    @property
    def is_pen_complete(self) -> bool:
        return len(self.pen_tiles) <= _MAX_PEN_TILES

    @property
    def pen_text(self) -> str:
        """The pen's size and its limit, as in "12/2", or "" if the level has no pen."""
        size = len(self.pen_tiles) if self.is_pen_complete else f"{_MAX_PEN_TILES}+"
        return f"{size}/{self.pen_limit}" if self.pen_tiles else ""

    @property
    def switched_symbols(self) -> bytes:
        """The tiles that are all in their other state: see `art.SWITCHED`."""
        state = self.state or State((0, 0))
        return (
            state.keys.upper().encode()
            + bytes([tiles.LEVER, tiles.SHUT_GATE, tiles.OPEN_GATE]) * state.flipped
            + bytes([tiles.BARS]) * self.derived.bars_raised
            + bytes([tiles.EXIT]) * (not self.derived.exits_open)
        )


class CrateRenderer:
    """Draws a set of crates. If exactly one has moved in a straight line, it slides there."""

    def __init__(self) -> None:
        self.slide: tuple[Position, Position] | None = None  # from and to
        self._positions: frozenset[Position] = frozenset()
        self._resting = np.empty((0, 2), int)  # without the sliding crate
        self._start_time: float | None = None

    def move_to(self, positions: frozenset[Position]) -> None:
        if positions == self._positions:
            return
        sources, targets = self._positions - positions, positions - self._positions
        self._positions, self._start_time, slide = positions, None, None
        if len(sources) == len(targets) == 1:
            (source,), (target,) = sources, targets
            slide = (source, target) if source[0] == target[0] or source[1] == target[1] else None
        self._set_slide(slide)

    def advance(self, time: float, is_instant: bool) -> None:
        if self.slide:
            self._start_time = time if self._start_time is None else self._start_time
            if is_instant or self._get_progress(time) >= 1:
                self._set_slide(None)

    def draw(
        self, target: Target, camera: Camera, style: BoardStyle, time: float, fog: Fog | None
    ) -> None:
        if not self._positions:
            return
        pixels = max(int(camera.scale), 2)
        image = sprites.render_item(tiles.CRATE, pixels, style)
        for index, corner in zip(*find_visible(camera, self._resting, pixels), strict=True):
            opacity = fog.get_visibility(tuple(self._resting[index])) if fog else 1
            if opacity:
                target.blit(image if opacity == 1 else sprites.fade_surface(image, opacity), corner)
        if self.slide:
            source, offset = np.array(self.slide[0]), np.subtract(*self.slide[::-1])
            row, col = (source + offset * self._get_progress(time)).tolist()
            if not fog or fog.get_visibility((round(row), round(col))):
                centre = pygame.Vector2(camera.to_screen((row, col)))
                heading = pygame.Vector2(offset.tolist()[::-1])
                if heading.length() > 1:
                    streaks = art.get_part("sprites/tiles", "streaks")
                    streaks = art.rotate_drawing(streaks, heading.as_polar()[1])
                    trail = sprites.render_cached(streaks, pixels, style)
                    behind = centre - heading.normalize() * pixels * 0.85
                    target.blit(trail, trail.get_rect(center=behind))
                target.blit(image, image.get_rect(center=centre))

    def _get_progress(self, time: float) -> float:
        assert self.slide is not None
        assert self._start_time is not None
        return abs(time - self._start_time) / float(_PUSH_SECONDS * math.dist(*self.slide) ** 0.7)

    def _set_slide(self, slide: tuple[Position, Position] | None) -> None:
        self.slide = slide
        resting = self._positions - set(slide or ())
        self._resting = np.array(sorted(resting), int).reshape(-1, 2)
