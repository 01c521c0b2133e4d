"""The grid that kernels carve.

A *cell* is a tile in an odd row and column, an *edge* is the tile between two cells, and a *post*
is a tile where four edges meet.

The width is odd, so in the flattened grid every edge has an odd index, and `cell >> 1` numbers the
cells for buffers that need nothing else. A cell or edge is `WALL` until it is carved to `FLOOR`.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from numpy.typing import NDArray

from game.generators.rng import draw_below
from game.maze.tiles import FLOOR, WALL
from game.runtime import jobs
from game.runtime.jit import Buffer

SOLID = 0  # never carved: posts, the outer wall, and tiles outside the mask

_BATCH_SIZE = 2**19


class CarveGrid(NamedTuple):
    tiles: Buffer
    width: int
    steps: Buffer  # from a cell to each of its four edges; twice that leads to the next cell
    rng: Buffer
    changed_at: Buffer  # when each tile last changed, with the clock in [0]; empty if unrecorded


def set_tile(grid: CarveGrid, tile: int, symbol: int) -> None:
    grid.tiles[tile] = symbol
    if len(grid.changed_at):
        grid.changed_at[0] += 1
        grid.changed_at[tile] = grid.changed_at[0]


def carve_tile(grid: CarveGrid, tile: int) -> None:
    if grid.tiles[tile] == WALL:
        set_tile(grid, tile, FLOOR)


def carve_passage(grid: CarveGrid, cell: int, step: int) -> int:
    """Carve from `cell` to the next cell in the direction of `step`, and return that cell."""
    carve_tile(grid, cell + step)
    carve_tile(grid, cell + 2 * step)
    return cell + 2 * step


def choose_wall_step(grid: CarveGrid, cell: int, target_symbol: int) -> int:
    """Return a random step across a closed edge to a cell that holds `target_symbol`, or 0 if there
    is none.
    """
    directions = count = 0  # kernels cannot allocate: two bits for each choice
    for direction in range(4):
        step = grid.steps[direction]
        if grid.tiles[cell + step] == WALL and grid.tiles[cell + 2 * step] == target_symbol:
            directions = directions << 2 | direction
            count += 1
    if count == 0:
        return 0
    return int(grid.steps[directions >> 2 * draw_below(grid.rng, count) & 3])


def find_dead_end_exit(grid: CarveGrid, cell: int) -> int:
    """Return the only step that leaves `cell`, or 0 if `cell` is not a dead end."""
    exit_step = 0
    for step in grid.steps:
        if grid.tiles[cell + step] == FLOOR:
            if exit_step:
                return 0
            exit_step = step
    return exit_step


def iterate_batches(
    items: NDArray[Any], span: tuple[float, float] = (0, 1)
) -> Iterator[NDArray[Any]]:
    """Yield `items` in batches, with a job checkpoint before each. Progress runs over `span`."""
    for first in range(0, len(items), _BATCH_SIZE):
        jobs.checkpoint(span[0] + (span[1] - span[0]) * first / len(items))
        yield items[first : first + _BATCH_SIZE]
