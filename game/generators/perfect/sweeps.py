"""Row-by-row algorithms. They sweep the whole rectangle, so a mask can disconnect their result."""

import numpy as np

from game.generators.carve_grid import CarveGrid, carve_tile
from game.generators.lattice import Lattice
from game.generators.rng import draw_below
from game.runtime.jit import Buffer, kernel


def carve_sidewinder(lattice: Lattice) -> None:
    _close_runs(lattice.tiles.size // 2, lattice.carve_grid, True)


def carve_binary_tree(lattice: Lattice) -> None:
    _close_runs(lattice.tiles.size // 2, lattice.carve_grid, False)


def carve_eller(lattice: Lattice) -> None:
    left, right = np.tile(np.arange(lattice.width // 2, dtype=np.int32), (2, 1))
    _merge_rows(lattice.tiles.size, lattice.carve_grid, left, right)


@kernel
def _close_runs(grid: CarveGrid, random_exit: bool) -> None:
    """Carve runs eastwards, and north once from each run: from a random cell if `random_exit`, else
    from its last.
    """
    width = grid.width
    for first in range(width + 1, len(grid.tiles), 2 * width):
        top, last, run = first < 2 * width, first + width - 3, 0
        for cell in range(first, last + 1, 2):
            carve_tile(grid, cell)
            run += 1
            # The low bit decides whether the run continues; the other bits select a cell.
            draw = draw_below(grid.rng, 2 * run)
            east = (cell < last) & (top | draw & 1)
            north = cell - width - random_exit * (draw & ~1)
            carve_tile(grid, cell + 1 if east else north)
            run *= east


@kernel
def _merge_rows(grid: CarveGrid, left: Buffer, right: Buffer) -> None:
    """The columns that are connected so far form rings, linked in order by `left` and `right`.

    Passages cannot cross, so two neighbours are connected only if one is next in the other's ring.
    """
    width, count = grid.width, len(left)
    for first in range(width + 1, len(grid.tiles), 2 * width):
        bottom = first + 2 * width > len(grid.tiles)
        for col in range(count):
            carve_tile(grid, first + 2 * col)
            if col + 1 < count and right[col] != col + 1 and (bottom or draw_below(grid.rng, 2)):
                _link(left, right, left[col + 1], right[col])
                _link(left, right, col, col + 1)
                carve_tile(grid, first + 2 * col + 1)
        for col in range(count):
            if right[col] != col and draw_below(grid.rng, 5) < 3:
                _link(left, right, left[col], right[col])
                _link(left, right, col, col)
            else:
                carve_tile(grid, first + 2 * col + width)


def _link(left: Buffer, right: Buffer, first: int, second: int) -> None:
    right[first], left[second] = second, first
