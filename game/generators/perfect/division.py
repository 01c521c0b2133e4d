"""Recursive division, the one generator that adds walls to an empty room."""

import numpy as np

from game.generators.carve_grid import CarveGrid, set_tile
from game.generators.lattice import Lattice
from game.generators.rng import draw_below
from game.maze.tiles import FLOOR, WALL
from game.runtime.jit import Buffer, kernel


def carve_division(lattice: Lattice) -> None:
    lattice.clear()
    chambers = np.empty(3 * (lattice.height + lattice.width), np.int64)
    _divide(lattice.tiles.size, lattice.carve_grid, chambers)


@kernel
def _divide(grid: CarveGrid, chambers: Buffer) -> None:
    """Divide until every chamber is a corridor.

    `chambers` is a stack of (top left cell, rows, cols), counted in cells.
    """
    width = grid.width
    size = _push(chambers, 0, width + 1, len(grid.tiles) // width // 2, width // 2)
    while size:
        size -= 3
        corner, rows, cols = chambers[size], chambers[size + 1], chambers[size + 2]
        if rows > cols or (rows == cols and draw_below(grid.rng, 2)):
            above = 1 + draw_below(grid.rng, rows - 1)
            _build_wall(grid, corner + (2 * above - 1) * width, 1, cols)
            size = _push(chambers, size, corner + 2 * above * width, rows - above, cols)
            size = _push(chambers, size, corner, above, cols)
        else:
            before = 1 + draw_below(grid.rng, cols - 1)
            _build_wall(grid, corner + 2 * before - 1, width, rows)
            size = _push(chambers, size, corner + 2 * before, rows, cols - before)
            size = _push(chambers, size, corner, rows, before)


def _push(chambers: Buffer, size: int, corner: int, rows: int, cols: int) -> int:
    """Push onto `chambers` unless `rows` or `cols` is 1, and return the new stack `size`."""
    chambers[size], chambers[size + 1], chambers[size + 2] = corner, rows, cols
    return size + 3 if rows > 1 and cols > 1 else size


def _build_wall(grid: CarveGrid, first: int, step: int, cells: int) -> None:
    """Build a wall with one gap along `cells` cells, from the tile `first` in steps of `step`."""
    gap = 2 * draw_below(grid.rng, cells)
    for index in range(2 * cells - 1):
        if grid.tiles[first + index * step] == FLOOR:
            set_tile(grid, first + index * step, FLOOR if index == gap else WALL)
