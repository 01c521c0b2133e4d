"""The title screen's animation: the hero solves a sequence of small mazes."""

import math

from game import art
from game.generators import generate
from game.search import search
from game.ui import Area, Ui
from game.view import BoardView, Camera, Particles, PathLayer, draw_hero

DEMO_RATE = 20  # frames per second; the main loop sleeps in between

_TILE_SIZE = 40  # points
_MOVES_PER_SECOND = 4
_MAX_STEP_SECONDS = 0.25  # limits the jump after the title was hidden
_PAUSE_MOVES = 8  # duration of the pause at the exit, in moves


class Demo:
    def __init__(self) -> None:
        self._round = 0
        self._walk: _DemoWalk | None = None
        self._frame = 0

    def draw(self, ui: Ui, area: Area) -> None:
        """Advance to `ui.clock`, which is frozen while a dialog covers the title, and draw."""
        previous, self._frame = self._frame, int(ui.clock * DEMO_RATE)
        seconds = min(max(self._frame - previous, 0) / DEMO_RATE, _MAX_STEP_SECONDS)
        if self._walk and self._walk.advance(seconds):
            self._round, self._walk = self._round + 1, None
        rows, cols = (
            min(max(int(side / _TILE_SIZE), 6), 24) - 1 | 1 for side in (area.height, area.width)
        )
        if self._walk is None or self._walk.camera.shape != (rows, cols):
            self._walk = _DemoWalk(rows, cols, self._round)
        self._walk.draw(ui, area)


class _DemoWalk:
    def __init__(self, rows: int, cols: int, round_index: int) -> None:
        maze = generate(rows, cols, "growing-tree", seed=round_index + 3, loops=0.1)
        path = search(maze).path
        self.camera = Camera((rows, cols))
        self._world = art.WORLDS[round_index % len(art.WORLDS)]
        self._path = [(row, col) for row, col in path.tolist()]
        self._board, self._thread = BoardView(maze.symbols), PathLayer(path, "thread")
        self._particles = Particles()
        self._moves = 0.0
        self._has_arrived = False

    def advance(self, seconds: float) -> bool:
        """Advance the animation by `seconds`; return whether it has finished."""
        self._moves += seconds * _MOVES_PER_SECOND
        self._particles.update(seconds)
        return self._moves > len(self._path) + _PAUSE_MOVES

    def draw(self, ui: Ui, area: Area) -> None:
        style, last = ui.session.get_style(self._world), len(self._path) - 1
        if style.reduced_motion:
            self._moves = last // 2
        progress = min(self._moves, last)
        if progress == last and not self._has_arrived:
            self._has_arrived = True
            self._particles.emit_burst(self._path[-1], style.get_colour("exit"), 18, 1.5)
        (row, col), (next_row, next_col) = (
            self._path[int(progress)],
            self._path[math.ceil(progress)],
        )
        facing = next_row - row, next_col - col
        position = row + facing[0] * (progress % 1), col + facing[1] * (progress % 1)
        self.camera.viewport = area.rect
        self._thread.show(0, progress)
        self._board.draw(ui.surface, self.camera, style, ui.clock, [self._thread])
        draw_hero(ui.surface, self.camera, style, ui.clock, position, facing, rolled=progress)
        self._particles.draw(ui.surface, self.camera, style)
