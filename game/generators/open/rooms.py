"""A dungeon: rooms, connected by a maze whose dead ends are filled in."""

import math

import numpy as np

from game.generators.carve_grid import SOLID, CarveGrid, find_dead_end_exit, set_tile
from game.generators.carving import CarveRecorder
from game.generators.lattice import Lattice
from game.generators.options import GeneratorRequest
from game.generators.perfect.growing import grow_tree
from game.generators.perfect.joining import add_loops, carve_kruskal, find_dead_ends
from game.generators.rng import draw_below
from game.maze.tiles import FLOOR, WALL
from game.runtime.jit import Buffer, kernel

_CELLS_PER_ATTEMPT = 3
_NEWEST_PERCENT = 50  # see `grow_tree`


def generate_rooms(request: GeneratorRequest) -> CarveRecorder:
    lattice, options = Lattice(request), request.options
    max_side = int(np.clip(math.isqrt(len(lattice.cells)) // 3, 2, 6))
    attempt_count = 4 + len(lattice.cells) // _CELLS_PER_ATTEMPT
    _carve_rooms(lattice.tiles.size, lattice.carve_grid, attempt_count, max_side)
    grow_tree(lattice, _NEWEST_PERCENT, lattice.cells)
    carve_kruskal(lattice, (0.4, 0.8))
    lattice.commit()
    add_loops(lattice, options.loops)
    if options.mask is None:  # a shape needs all of its corridors to be recognised
        first, last = int(lattice.cells[0]), int(lattice.cells[-1])
        _fill_dead_ends(
            lattice.tiles.size // 2, lattice.carve_grid, find_dead_ends(lattice), first, last
        )
        lattice.commit()
    return lattice.recorder


@kernel
def _carve_rooms(grid: CarveGrid, attempt_count: int, max_side: int) -> None:
    """Try `attempt_count` random rooms. Attempts move from top to bottom, for cache locality."""
    width = grid.width
    rows, cols = len(grid.tiles) // width // 2, width // 2
    for attempt in range(attempt_count):
        room_rows = 2 + draw_below(grid.rng, max(min(max_side, rows - 1) - 1, 1))
        room_cols = 2 + draw_below(grid.rng, max(min(max_side, cols - 1) - 1, 1))
        top = 1 + 2 * (attempt * (rows - room_rows + 1) // attempt_count)
        left = 1 + 2 * draw_below(grid.rng, cols - room_cols + 1)
        bottom, right = top + 2 * room_rows - 1, left + 2 * room_cols - 1
        if room_rows * room_cols < rows * cols and _is_free(grid, top, left, bottom, right):
            for row in range(top, bottom):
                for col in range(left, right):
                    set_tile(grid, row * width + col, FLOOR)


def _is_free(grid: CarveGrid, top: int, left: int, bottom: int, right: int) -> bool:
    """Return whether the room from (`top`, `left`) to (`bottom`, `right`) can be carved.

    It must lie within the mask, and leave space for a corridor around it.
    """
    width = grid.width
    for row in range(max(top - 2, 1), min(bottom + 2, len(grid.tiles) // width), 2):
        for col in range(max(left - 2, 1), min(right + 2, width), 2):
            cell = grid.tiles[row * width + col]
            if cell == FLOOR or (cell == SOLID and top <= row < bottom and left <= col < right):
                return False
    return True


@kernel
def _fill_dead_ends(grid: CarveGrid, ends: Buffer, entry: int, exit: int) -> None:
    """Fill the corridor from each of `ends` up to a junction, `entry` or `exit`."""
    for cell in ends:
        while cell != entry and cell != exit:
            step = find_dead_end_exit(grid, cell)
            if not step:
                break
            set_tile(grid, cell, WALL)
            set_tile(grid, cell + step, WALL)
            cell += 2 * step
