"""Random-walk algorithms, which sample spanning trees uniformly."""

import numpy as np

from game.generators.carve_grid import SOLID, CarveGrid, carve_passage, carve_tile, iterate_batches
from game.generators.lattice import Lattice
from game.generators.rng import draw_below
from game.maze.tiles import FLOOR, WALL
from game.runtime import jobs
from game.runtime.jit import Buffer, kernel

_MAX_STEPS_PER_BATCH = 20_000_000  # steps between two reports of progress


def carve_wilson(lattice: Lattice) -> None:
    carve_tile(lattice.carve_grid, lattice.choose_random_cell())
    headings = np.empty(lattice.tiles.size // 2, np.uint8)
    work = 4 * max(lattice.height, lattice.width) ** 2  # a walk's time is its distance squared
    for cells in iterate_batches(lattice.cells):
        _erase_loops(work, lattice.carve_grid, cells, headings)


def carve_aldous_broder(lattice: Lattice) -> None:
    cell, total = lattice.choose_random_cell(), len(lattice.cells)
    carve_tile(lattice.carve_grid, cell)
    unvisited_count, steps = total - 1, min(10 * total, _MAX_STEPS_PER_BATCH)
    while unvisited_count:
        # `unvisited_count` falls geometrically, so the progress is logarithmic.
        jobs.checkpoint(1 - float(np.log(unvisited_count) / np.log(total)))
        cell, unvisited_count = _walk(steps, lattice.carve_grid, cell, unvisited_count, steps)


@kernel
def _erase_loops(grid: CarveGrid, cells: Buffer, headings: Buffer) -> None:
    """Walk from each of `cells` to the tree, then carve the walk.

    `headings` keeps only the last direction out of each cell, which erases loops.
    """
    for start in cells:
        cell = start
        while grid.tiles[cell] == WALL:
            headings[cell >> 1] = direction = _choose_direction(grid, cell)
            cell += 2 * grid.steps[direction]
        cell = start
        while grid.tiles[cell] != FLOOR:
            step = grid.steps[headings[cell >> 1]]
            carve_tile(grid, cell)
            carve_tile(grid, cell + step)
            cell += 2 * step


@kernel
def _walk(grid: CarveGrid, cell: int, unvisited_count: int, steps: int) -> tuple[int, int]:
    """Walk up to `steps` steps from `cell`, carving each new cell.

    Return the last cell and the new `unvisited_count`.
    """
    while unvisited_count and steps:
        step = grid.steps[_choose_direction(grid, cell)]
        if grid.tiles[cell + 2 * step] == WALL:
            carve_passage(grid, cell, step)
            unvisited_count -= 1
        cell += 2 * step
        steps -= 1
    return cell, unvisited_count


def _choose_direction(grid: CarveGrid, cell: int) -> int:
    while True:
        direction = draw_below(grid.rng, 4)
        if grid.tiles[cell + grid.steps[direction]] != SOLID:
            return direction
