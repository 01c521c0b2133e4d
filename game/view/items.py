"""Draws the animated tiles: exits, keys, doors, gates and others."""

import math
from functools import lru_cache
from typing import TypeAlias

import pygame

from game import art
from game.maze import Position, tiles
from game.maze.tiles import Grid
from game.view import sprites
from game.view.camera import Camera
from game.view.display_list import Target
from game.view.fog import Fog
from game.view.marks import draw_badge
from game.view.pieces import Pieces
from game.view.style import BoardStyle

ItemList: TypeAlias = list[tuple[Position, int]]  # each item's position and symbol

_GLOWING = tiles.EXIT, tiles.MINOTAUR
_SWITCHING = tiles.select_symbols(tiles.Trait.BARRIER) + bytes([tiles.LEVER])
_LOOP_FRAMES = 20
_SWING_SECONDS, _SWING_FRAMES = 0.3, 10  # for a door, gate or lever to reach its other position
_PLATE_SECONDS = 0.12
_PEN_SECONDS = 1.0  # the minotaur is tied in the first half, and the exit opens in the second
_MIN_END_PIXELS = 14  # the minimum size of the entry and exits, at any zoom
_MAX_ENDS = 64
_SCAN_ROWS = 64  # rows that are scanned at a time
_draw_shut_exit, _draw_lamps = lru_cache(art.draw_shut_exit), lru_cache(art.draw_lamps)


class ItemRenderer:
    def __init__(self, symbols: Grid) -> None:
        self.pieces = Pieces()
        self.pen_progress = 1.0  # 0 while the exits are shut, and 1 once they are open
        self._symbols = symbols
        self._ends: list[Position] | None = None
        # by symbol: 0 in the initial state, 1 in the other
        self._transitions: dict[int, float] = {}
        self._plate_depths: dict[Position, float] = {}  # from 0 to 1, for the visible plates
        self._time = 0.0

    def find_ends(self, top: int, left: int, bottom: int, right: int) -> None:
        """Rescan the given region of the grid for the entry and exits after it has changed."""
        if self._ends is not None:
            kept = [(r, c) for r, c in self._ends if not (top <= r < bottom and left <= c < right)]
            found = _find_ends(self._symbols[top:bottom, left:right])
            self._ends = (kept + [(top + row, left + col) for row, col in found])[: 4 * _MAX_ENDS]

    def advance(
        self, time: float, is_instant: bool, items: ItemList, crate_target: Position | None
    ) -> None:
        """Advance each transition towards `pieces`, or complete it if `is_instant`.

        A plate at `crate_target`, and so the bars, wait for the crate that is sliding there.
        """
        seconds, self._time = math.inf if is_instant else abs(time - self._time), time
        derived, switched = self.pieces.derived, self.pieces.switched_symbols
        if crate_target in derived.pressed_plates:
            switched = switched.replace(bytes([tiles.BARS]), b"")
        for symbol in _SWITCHING:
            goal = symbol in switched
            progress = self._transitions.get(symbol, goal)
            self._transitions[symbol] = _move_towards(progress, goal, seconds / _SWING_SECONDS)
        goals = {
            position: position in derived.pressed_plates and position != crate_target
            for position, symbol in items
            if symbol == tiles.PLATE
        }
        self._plate_depths = {
            plate: _move_towards(
                self._plate_depths.get(plate, goal), goal, seconds / _PLATE_SECONDS
            )
            for plate, goal in goals.items()
        }
        duration = _PEN_SECONDS if derived.exits_open else _SWING_SECONDS
        self.pen_progress = _move_towards(self.pen_progress, derived.exits_open, seconds / duration)

    def draw(
        self,
        target: Target,
        camera: Camera,
        style: BoardStyle,
        time: float,
        items: ItemList,
        fog: Fog | None,
    ) -> None:
        board, scale = camera.board_rect, camera.scale
        if scale < _MIN_END_PIXELS:
            items = items + self._list_end_items()
        for (row, col), symbol in items:
            visibility = fog.get_visibility((row, col)) if fog else 1
            if visibility:
                centre = board.x + (col + 0.5) * scale, board.y + (row + 0.5) * scale
                pixels = max(int(scale), _MIN_END_PIXELS if symbol in b"SE" else 0)
                phase = style.get_phase(time, _LOOP_FRAMES, frame_offset=2 * row + 3 * col)
                if symbol == tiles.PLATE:
                    phase = _round_to_frame(self._plate_depths[row, col])
                for image in self._render_item(symbol, pixels, style, phase):
                    shown = image if visibility == 1 else sprites.fade_surface(image, visibility)
                    target.blit(shown, shown.get_rect(center=centre))
        if text := self.pieces.pen_text:
            colour = "exit" if self.pieces.derived.penned else "danger"
            for position, symbol in items:
                if symbol == tiles.EXIT and (not fog or fog.get_visibility(position)):
                    draw_badge(target, camera, style, position, text, colour)

    def _render_item(
        self, symbol: int, pixels: int, style: BoardStyle, phase: float
    ) -> list[pygame.Surface]:
        if symbol == tiles.ENTRY:
            return [sprites.render_sprite("entry", pixels, style)]
        if symbol in self._transitions:
            phase = _round_to_frame(self._transitions[symbol])
        if symbol == tiles.EXIT and self.pen_progress < 1:
            openness = _round_to_frame(max(2 * self.pen_progress - 1, 0))
            return [sprites.render_cached(_draw_shut_exit(openness), pixels, style)]
        image = sprites.render_item(symbol, pixels, style, phase * (symbol != tiles.CRATE))
        if symbol == tiles.BARS and self.pieces.plate_count:
            lamps = _draw_lamps(len(self.pieces.derived.pressed_plates), self.pieces.plate_count)
            return [image, sprites.render_cached(lamps, pixels, style)]
        if symbol not in _GLOWING:
            return [image]
        halo = round(pixels * (1.1 + 0.3 * abs(2 * phase - 1))) * 2
        return [sprites.render_glow(art.get_colour_name(symbol), halo, style), image]

    def _list_end_items(self) -> ItemList:
        """Return the entry and exits of the whole grid, since patches list no items at low zoom."""
        if self._ends is None:
            self._ends = _find_ends(self._symbols)
        ends = [(position, int(self._symbols[position])) for position in self._ends]
        return [(position, symbol) for position, symbol in ends if symbol in b"SE"]


def _move_towards(value: float, goal: float, max_change: float) -> float:
    return min(max(goal, value - max_change), value + max_change)


def _round_to_frame(progress: float) -> float:
    return round(progress * _SWING_FRAMES) / _SWING_FRAMES


def _find_ends(symbols: Grid) -> list[Position]:
    """Return the positions of the entry and of the first `_MAX_ENDS` exits in `symbols`."""
    found: dict[int, list[Position]] = {tiles.ENTRY: [], tiles.EXIT: []}
    for top in range(0, len(symbols), _SCAN_ROWS):
        band = symbols[top : top + _SCAN_ROWS].tobytes()  # `bytes.find` is by far the fastest scan
        for symbol, ends in found.items():
            index = -1
            while len(ends) < _MAX_ENDS and (index := band.find(symbol, index + 1)) >= 0:
                row, col = divmod(index, symbols.shape[1])
                ends.append((top + row, col))
    return found[tiles.ENTRY] + found[tiles.EXIT]
