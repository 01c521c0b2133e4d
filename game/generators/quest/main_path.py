"""A perfect maze as a main path from entry to exit, and the branches that leave it."""

import numpy as np
from numpy.typing import ArrayLike

from game.analysis.flood_fill import build_search_tree
from game.generators.lattice import Lattice
from game.maze.board import IntArray
from game.maze.tiles import FLOOR
from game.runtime.jit import Buffer, kernel
from game.search.result import reconstruct_path


class MainPath:
    """Positions are flat lattice indices. Edge `n` lies between cells `n` and `n + 1`."""

    def __init__(self, lattice: Lattice, entry: int, exit: int) -> None:
        tiles, came_from = build_search_tree(lattice.ground == FLOOR, divmod(entry, lattice.width))
        path = reconstruct_path(int(np.argmax(tiles == exit)), tiles, came_from)
        self.cells, self.edges = path[::2], path[1::2]
        self._fork, self._depth = np.zeros((2, lattice.tiles.size // 2), np.int32)
        self._fork[self.cells >> 1] = np.arange(len(self.cells))
        _find_forks(len(tiles), tiles, came_from, self._fork, self._depth)

    def get_fork(self, cells: ArrayLike) -> IntArray:
        """Return the index on the main path where the branch of each of `cells` starts."""
        return self._fork.take(np.right_shift(cells, 1))

    def get_depth(self, cells: ArrayLike) -> IntArray:
        """Return the distance in cells from each of `cells` to the main path."""
        return self._depth.take(np.right_shift(cells, 1))


@kernel
def _find_forks(tiles: Buffer, came_from: Buffer, fork: Buffer, depth: Buffer) -> None:
    for index in range(1, len(tiles)):
        cell = tiles[index] >> 1
        if not tiles[index] & 1 and not fork[cell]:
            parent = tiles[came_from[came_from[index]]] >> 1
            fork[cell], depth[cell] = fork[parent], depth[parent] + 1
