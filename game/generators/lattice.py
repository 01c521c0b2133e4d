"""The cells and edges of a maze of any size and shape, and how they map to the maze's tiles.

Cells and walls alternate, which takes an odd number of tiles. An even side gets its extra tile from
one band of cells in the middle that are two tiles long. A passage across that band opens only one
of its two tiles, so every wall and corridor stays one tile thick and a tree stays a tree.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.generators.carve_grid import SOLID, CarveGrid
from game.generators.carving import CarveRecorder
from game.generators.connectivity import find_bridges
from game.generators.masks import fit_mask
from game.generators.options import GeneratorRequest
from game.generators.rng import draw_index, draw_mask
from game.maze.board import IntArray
from game.maze.masks import Mask
from game.maze.tiles import FLOOR, WALL, Grid
from game.runtime.errors import MazeError
from game.runtime.i18n import _

_MIN_CELLS = 4


class Lattice:
    """`ground` is the odd-sided grid that generators carve; `tiles` is its flat view."""

    def __init__(self, request: GeneratorRequest) -> None:
        self.request = request
        self.rng = request.rng
        self.height, self.width = (request.rows - 1) | 1, (request.cols - 1) | 1
        self.inside = self._compute_cell_mask()
        self.ground = np.full((self.height, self.width), SOLID, np.uint8)
        inside = self.inside * np.uint8(WALL)
        self.ground[1::2, 1::2] = inside
        self.ground[1::2, 2:-1:2] = inside[:, :-1] & inside[:, 1:]
        self.ground[2:-1:2, 1::2] = inside[:-1] & inside[1:]
        self.tiles = self.ground.reshape(-1)
        steps = np.array([self.width, 1, -self.width, -1], np.int64)
        changed_at = np.zeros(self.tiles.size if request.recording else 0, np.int32)
        self.carve_grid = CarveGrid(self.tiles, self.width, steps, self.rng, changed_at)
        # The row and the column that are doubled; on an odd side, one that is never reached.
        self._long_row = self.height if request.rows % 2 else (self.height // 2 - 1) | 1
        self._long_col = self.width if request.cols % 2 else (self.width // 2 - 1) | 1
        self._opens_lower = self._choose_far_halves(self.width, self._long_col, request.rows)
        self._opens_right = self._choose_far_halves(self.height, self._long_row, request.cols)
        self.recorder = CarveRecorder(
            np.full((request.rows, request.cols), WALL, np.uint8), request.recording
        )

    @cached_property
    def cells(self) -> IntArray:
        rows, cols = (np.arange(1, side, 2, dtype=np.int32) for side in self.ground.shape)
        return np.asarray(np.add.outer(rows * self.width, cols)[self.inside])

    def choose_random_cell(self) -> int:
        return int(self.cells[draw_index(self.rng, len(self.cells))])

    def find_edges(self, symbol: int) -> IntArray:
        """Return the flat indices of the edges that hold `symbol`: `WALL` if closed, `FLOOR` if
        open.
        """
        return 2 * np.flatnonzero(self.tiles[1::2] == symbol).astype(np.int32) + 1

    def get_edge_steps(self, edges: IntArray) -> IntArray:
        """Return the index offset from each of `edges` to the cell on either side."""
        return np.where(edges // self.width % 2, np.int32(1), np.int32(self.width))

    def clear(self) -> None:
        """Open every cell and edge, and restart the recording from that empty room."""
        self.ground += (self.ground == WALL) * np.uint8(FLOOR - WALL)
        edges = self.ground[1::2, 2:-1:2]
        self.ground[2:-1:2, 2:-1:2] = edges[:-1] & edges[1:]
        self.recorder = CarveRecorder(self._build_grid(), self.request.recording)

    def commit(self) -> None:
        """Pass the changes since the last call to the recorder, ordered by timestamp."""
        self.recorder.set_grid(self._build_grid(), self._get_change_times)

    def to_maze_index(self, tiles: ArrayLike) -> NDArray[np.int64]:
        """Convert `tiles` from flat lattice indices to flat maze indices."""
        row, col = np.divmod(np.asarray(tiles, np.int64), self.width)
        down = (row > self._long_row) | (row == self._long_row) & self._opens_lower[col]
        right = (col > self._long_col) | (col == self._long_col) & self._opens_right[row]
        return np.asarray((row + down) * self.request.cols + col + right)

    def find_dead_end_tile(self, cell: int) -> int:
        """Return the flat maze index of the dead end `cell`: its far tile, if it has two."""
        row, col = divmod(cell, self.width)
        first, cols, grid = int(self.to_maze_index(cell)), self.request.cols, self.recorder.grid
        halves = [first] + [first + cols] * (row == self._long_row)
        halves += [first + 1] * (col == self._long_col)
        around = np.add.outer(halves, [1, -1, cols, -cols])
        return halves[int((grid.take(around) != WALL).sum(axis=1).argmin())]

    def _compute_cell_mask(self) -> Mask:
        """Return the cells under the mask, with corridors that connect its components.

        Raises `MazeError` if there are fewer than `_MIN_CELLS`.
        """
        mask = self.request.options.mask
        if mask is None:
            return np.ones((self.height // 2, self.width // 2), np.bool_)
        inside = fit_mask(mask, self.height, self.width)[1::2, 1::2].copy()
        if np.count_nonzero(inside) < _MIN_CELLS:
            message = _("The shape is too fine for {rows}×{cols} tiles. Make the maze larger.")
            raise MazeError(message.format(rows=self.request.rows, cols=self.request.cols))
        inside.put(find_bridges(inside, np.ones_like(inside)), True)
        return inside

    def _choose_far_halves(self, length: int, crossing: int, side: int) -> Mask:
        """Return, for each edge along a doubled band, whether it opens its second tile instead of
        its first.
        """
        if side % 2:
            return np.zeros(length, np.bool_)
        far = draw_mask(self.rng, (length,), 0.5)
        far[1::2] = far[crossing - 1 : crossing + 2] = False
        return far

    def _get_change_times(self) -> NDArray[Any]:
        """Return each maze tile's timestamp. Changes made outside kernels come last."""
        changed_at = self.carve_grid.changed_at
        return self._expand_bands(np.where(changed_at, changed_at, changed_at[0] + 1))

    def _expand_bands(self, values: NDArray[Any]) -> NDArray[Any]:
        """Return `values`, one for each lattice tile, with the long row and column doubled."""
        values = values.reshape(self.ground.shape)
        for axis, band in enumerate((self._long_row, self._long_col)):
            if band < values.shape[axis]:
                values = np.insert(values, band, values.take(band, axis), axis)
        return values

    def _build_grid(self) -> Grid:
        grid: Grid = np.maximum(self._expand_bands(self.ground), WALL)
        row, col = self._long_row, self._long_col
        _close_spare_tiles(grid, row, self._opens_lower, col)
        _close_spare_tiles(grid.T, col, self._opens_right, row)
        if row < self.height and col < self.width and grid[row + 2, col + 2] == WALL:
            grid[row + 1, col + 1] = WALL  # where the bands cross, four open tiles would be a loop
        return grid


def _close_spare_tiles(grid: Grid, band: int, far: Mask, crossing: int) -> None:
    """Close the spare tile of each passage across the doubled row `band`, except inside a room."""
    if band < len(grid):
        edges = np.arange(0, len(far), 2)
        cols = edges + (edges > crossing)
        between_posts = (grid[band - 1, cols] == WALL) & (grid[band + 2, cols] == WALL)
        grid[band + ~far[edges][between_posts], cols[between_posts]] = WALL
