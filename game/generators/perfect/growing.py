"""Algorithms that grow a tree from one cell, and differ in which cell they extend next."""

import numpy as np

from game.generators.carve_grid import CarveGrid, carve_passage, carve_tile, choose_wall_step
from game.generators.lattice import Lattice
from game.generators.rng import draw_below
from game.maze.board import IntArray
from game.maze.tiles import FLOOR, WALL
from game.runtime.jit import Buffer, kernel


def grow_tree(lattice: Lattice, newest_percent: int, roots: IntArray | None = None) -> None:
    """Grow a tree from each uncarved cell of `roots` (default: one random cell).

    Extend the newest cell in `newest_percent` of the steps, otherwise a random active cell.
    """
    if roots is None:
        roots = np.array([lattice.choose_random_cell()], np.int32)
    active = np.empty_like(lattice.cells)
    _grow_tree(2 * lattice.tiles.size, lattice.carve_grid, roots, newest_percent, active)


def carve_hunt_and_kill(lattice: Lattice) -> None:
    _run_hunt_and_kill(lattice.tiles.size, lattice.carve_grid, lattice.choose_random_cell())


@kernel
def _grow_tree(grid: CarveGrid, roots: Buffer, newest_percent: int, active: Buffer) -> None:
    """The kernel of `grow_tree`. `active` is scratch space for the cells that can be extended."""
    for root in roots:
        active[0], count = root, int(grid.tiles[root] == WALL)
        carve_tile(grid, root)
        while count:
            index = count - 1
            if newest_percent < 100 and draw_below(grid.rng, 100) >= newest_percent:
                index = draw_below(grid.rng, count)
            step = choose_wall_step(grid, active[index], WALL)
            if step:
                active[count] = carve_passage(grid, active[index], step)
                count += 1
            else:
                count -= 1
                active[index] = active[count]


@kernel
def _run_hunt_and_kill(grid: CarveGrid, scan: int) -> None:
    """No carved cell before `scan` has an uncarved neighbour, so the hunt resumes there."""
    carve_tile(grid, scan)
    while scan < len(grid.tiles):
        cell = scan
        scan += 2
        while grid.tiles[cell] == FLOOR:
            step = choose_wall_step(grid, cell, WALL)
            if not step:
                break
            scan = min(scan, cell)
            cell = carve_passage(grid, cell, step)
