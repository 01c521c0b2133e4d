"""The grid that a generator works on, and the record of its changes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.maze import Maze, Position
from game.maze.board import IntArray
from game.maze.tiles import Grid


@dataclass(frozen=True, eq=False)
class Carving:
    """The history of a generated maze.

    Each step changes one tile, and all steps turn `start` into `maze`.
    """

    maze: Maze
    start: Grid = field(repr=False)
    tiles: IntArray = field(repr=False)  # for each step, the tile's index in the flattened grid
    before: Grid = field(repr=False)  # the symbol that it had
    after: Grid = field(repr=False)  # the symbol that it gets

    def __len__(self) -> int:
        return len(self.tiles)

    def seek(self, grid: Grid, current_step: int, target_step: int) -> IntArray:
        """Update `grid` in place from `current_step` to `target_step`, forwards or backwards.

        Return the flat indices of the changed tiles.
        """
        if target_step >= current_step:
            touched, symbols = (
                self.tiles[current_step:target_step],
                self.after[current_step:target_step],
            )
        else:
            touched, symbols = (
                self.tiles[target_step:current_step][::-1],
                self.before[target_step:current_step][::-1],
            )
        grid.put(touched, symbols)
        return touched

    def grid_at(self, step: int) -> Grid:
        """Return a new grid as it was after `step` steps."""
        grid = self.start.copy()
        self.seek(grid, 0, step)
        return grid


class CarveRecorder:
    """A grid that records each change if `recording` is set."""

    def __init__(self, start: Grid, recording: bool) -> None:
        self.grid = start
        self.recording = recording
        self._start = start.copy() if recording else start
        self._changes: list[tuple[IntArray, Grid, Grid]] = []

    def paint(self, tiles: ArrayLike, symbols: ArrayLike) -> None:
        """Write `symbols` to `tiles`, which are distinct flat indices, in the given order."""
        indices = np.asarray(tiles, np.int32).ravel()
        after = np.broadcast_to(np.asarray(symbols, np.uint8).ravel(), indices.shape)
        if self.recording:
            before = self.grid.take(indices)
            changed = before != after
            self._changes.append((indices[changed], before[changed], after[changed]))
        self.grid.put(indices, after)

    def set_grid(self, grid: Grid, times: Callable[[], NDArray[Any]] | None = None) -> None:
        """Replace the grid. Changes are recorded in row-major order, or in the order of the
        timestamps that `times()` returns.
        """
        if not self.recording:
            self.grid = grid
            return
        changed = np.flatnonzero(grid != self.grid)
        if times is not None:
            changed = changed[np.argsort(times().take(changed), kind="stable")]
        self.paint(changed, grid.take(changed))

    def build_carving(self, maze: Maze) -> Carving:
        """Return the finished history of `maze`. Its last steps draw the entry and the exit."""
        self.set_grid(maze.symbols)
        tiles, before, after = map(np.concatenate, zip(*self._changes, strict=True))
        return Carving(maze, self._start, tiles, before, after)


class GeneratorOutput(NamedTuple):
    """The result of `Algorithm.build`."""

    recorder: CarveRecorder
    entry: Position
    exit: Position
    taut: bool = False
    world: str = ""
    pen: int = 0
