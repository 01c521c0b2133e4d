"""The ice of a quest: rinks on its main path, and straight corridors.

A rink is a room that takes a few well-chosen slides to cross. Both ends of an icy corridor stay
floor, so a slide never passes a junction.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.analysis.reachability import explore_states
from game.generators.carve_grid import SOLID
from game.generators.carving import CarveRecorder
from game.generators.lattice import Lattice
from game.generators.quest.main_path import MainPath
from game.generators.rng import Rng, draw_index, draw_mask
from game.maze import Maze, Position
from game.maze.board import IntArray
from game.maze.masks import Mask
from game.maze.tiles import FLOOR, ICE, WALL, Grid

_SITE_ATTEMPTS = 30
_MAX_MUTATIONS = 160
_TILES_PER_ROCK = 6
_TILES_PER_SLIDE = 2  # one more slide is worth leaving so many tiles out of reach
_ICY_LINE_FRACTION = 0.25


class Rink(NamedTuple):
    cells: IntArray  # a square of them
    first: int  # the main path's edge that enters it for the first time
    last: int  # the one that leaves it for the last time


def create_rink(main_path: MainPath, cells: IntArray) -> Rink:
    crossed = main_path.get_fork(cells)[main_path.get_depth(cells) == 0]
    return Rink(cells, int(crossed.min()) - 1, int(crossed.max()))


def clear_rinks(lattice: Lattice, main_path: MainPath, count: int, size: int) -> list[Rink]:
    """Open up to `count` square rooms of `size` cells along `main_path`.

    The caller must reconnect the branches that they cut off.
    """
    rinks: list[Rink] = []
    occupied = np.zeros_like(lattice.inside)
    occupied[_to_cell_coordinates(lattice, main_path.cells[-1])] = True
    for number in range(count):
        start, stop = (len(main_path.cells) * part // count for part in (number, number + 1))
        near = [
            main_path.cells[start + draw_index(lattice.rng, stop - start)]
            for _attempt in range(_SITE_ATTEMPTS)
        ]
        sites = filter(
            None, (_choose_site(lattice, main_path, occupied, cell, size) for cell in near)
        )
        earliest = rinks[-1].last + 1 if rinks else 0
        if fit := [site for site in sites if site.first >= earliest]:
            rinks.append(max(fit, key=lambda site: _score_site(lattice, main_path, site)))
            occupied[_to_cell_coordinates(lattice, rinks[-1].cells)] = True
            _open_rink(lattice, main_path, rinks[-1])
    return rinks


def paint_rink(lattice: Lattice, cells: IntArray, doorways: IntArray, slides: int) -> None:
    """Design the puzzle of the rink at `cells`, and paint its ice and rocks into the maze."""
    cols, diagonal = lattice.request.cols, lattice.width + 1
    corners = lattice.to_maze_index([cells.min() - diagonal, cells.max() + diagonal]).tolist()
    (top, left), (bottom, right) = (divmod(corner, cols) for corner in corners)
    rows_of, cols_of = np.divmod(lattice.to_maze_index(doorways), cols)
    entry, exit = zip((rows_of - top).tolist(), (cols_of - left).tolist(), strict=True)
    shape = (bottom - top + 1, right - left + 1)
    puzzle = _design_rink(lattice.rng, shape, entry, exit, lattice.request.moves, slides)
    tiles = np.add.outer(np.arange(top, bottom + 1) * cols, np.arange(left, right + 1))
    lattice.recorder.paint(tiles, puzzle)


def _to_cell_coordinates(lattice: Lattice, cells: IntArray) -> tuple[IntArray, IntArray]:
    """Return the row and column of each of `cells`, counted in cells."""
    return cells // lattice.width // 2, cells % lattice.width // 2


def _choose_site(
    lattice: Lattice, main_path: MainPath, occupied: Mask, cell: IntArray, size: int
) -> Rink | None:
    """Return a random square that contains `cell`, or None if it lacks a free border."""
    top, left = (
        min(max(int(coordinate) - draw_index(lattice.rng, size), 0), side - size)
        for coordinate, side in zip(
            _to_cell_coordinates(lattice, cell), occupied.shape, strict=True
        )
    )
    around = np.s_[max(top - 1, 0) : top + size + 1, max(left - 1, 0) : left + size + 1]
    if occupied[around].any() or not lattice.inside[around].all():
        return None
    span = 2 * np.arange(size, dtype=np.int32) + 1
    cells = np.add.outer((2 * top + span) * lattice.width, 2 * left + span)
    return create_rink(main_path, cells)


def _score_site(lattice: Lattice, main_path: MainPath, rink: Rink) -> int:
    """Return a score that rewards distant doorways and penalises shortening the main path."""
    rows, cols = np.divmod(main_path.edges[[rink.first, rink.last]], lattice.width)
    return int(np.ptp(rows) + np.ptp(cols)) - (rink.last - rink.first) // 2


def _open_rink(lattice: Lattice, main_path: MainPath, rink: Rink) -> None:
    lattice.tiles[np.add.outer(rink.cells, lattice.carve_grid.steps)] = SOLID
    lattice.tiles[rink.cells[:, :-1] + 1] = FLOOR
    lattice.tiles[rink.cells[:-1] + lattice.width] = FLOOR
    lattice.tiles[main_path.edges[[rink.first, rink.last]]] = FLOOR


def _design_rink(
    rng: Rng, shape: tuple[int, int], entry: Position, exit: Position, moves: str, slides: int
) -> Grid:
    """Return a rink of `shape` whose par from `entry` to `exit` is near `slides`, by hill climbing
    from a solvable one. It has no traps in either direction.
    """
    grid = np.pad(np.full(np.subtract(shape, 2), ICE, np.uint8), 1, constant_values=WALL)
    for row, col in (entry, exit):
        # A floor tile inside each doorway stops whoever slides along that wall.
        grid[row, col] = grid[np.clip(row, 1, shape[0] - 2), np.clip(col, 1, shape[1] - 2)] = FLOOR
    trial, finished, best_penalty = grid, grid, grid.size * _TILES_PER_SLIDE
    for _attempt in range(_MAX_MUTATIONS):
        reach = explore_states(Maze(trial, entry, (exit,), moves=moves))
        if reach.par is not None and not reach.trap_count:
            unused = int(np.count_nonzero((trial == ICE) & ~reach.reached))
            landings = int(np.count_nonzero(trial[1:-1, 1:-1] == FLOOR))
            penalty = _TILES_PER_SLIDE * abs(slides - reach.par) + unused + landings
            filled = np.where(reach.reached, trial, np.uint8(WALL))  # unused ice becomes rock
            if (
                penalty <= best_penalty
                and not explore_states(Maze(filled, exit, (entry,), moves=moves)).trap_count
            ):
                grid, finished, best_penalty = trial, filled, penalty
        if not best_penalty:
            break
        trial = _mutate_rink(rng, grid)
    return finished


def _mutate_rink(rng: Rng, grid: Grid) -> Grid:
    """Return `grid` with a rock added or moved, or with a rock or floor tile replaced by ice."""
    trial = grid.copy()
    ice = trial[1:-1, 1:-1]
    others = np.flatnonzero(ice != ICE)
    if len(others) and (len(others) >= ice.size // _TILES_PER_ROCK or not draw_index(rng, 3)):
        ice.flat[others[draw_index(rng, len(others))]] = ICE
    if draw_index(rng, 5):
        ice.flat[draw_index(rng, ice.size)] = WALL
    return trial


def add_ice_corridors(
    recorder: CarveRecorder,
    rng: Rng,
    main_path: NDArray[np.int64],
    excluded: list[int],
    length: int,
) -> bool:
    """Ice the corridors of at least `length` tiles in random rows and columns, except on `excluded`
    tiles. Return False, without a change, if none lies on `main_path`.
    """
    grid = recorder.grid.copy()
    grid.put(excluded, ICE)  # anything but floor
    along_rows, along_cols = (
        _find_straight_corridors(grid, length),
        _find_straight_corridors(grid.T, length).T,
    )
    on_route = main_path[(along_rows | along_cols).take(main_path)]
    if not len(on_route):
        return False
    row, col = divmod(int(on_route[draw_index(rng, len(on_route))]), grid.shape[1])
    rows, cols = (draw_mask(rng, (side,), _ICY_LINE_FRACTION) for side in grid.shape)
    rows[row] = cols[col] = True
    recorder.paint(np.flatnonzero(along_rows & rows[:, None] | along_cols & cols), ICE)
    return True


def _find_straight_corridors(grid: Grid, length: int) -> Mask:
    """Return the floor of the horizontal corridors that have walls on both sides for at least
    `length` tiles.
    """
    wall = grid == WALL
    straight: Mask = grid == FLOOR
    straight[1:-1, 1:-1] &= wall[:-2, 1:-1] & wall[2:, 1:-1] & ~wall[1:-1, :-2] & ~wall[1:-1, 2:]
    for _tile in range(length - 1):  # erode, which removes the shorter corridors
        straight[:, :-1] &= straight[:, 1:]
    for _tile in range(length - 1):  # dilate, which restores the others
        straight[:, 1:] |= straight[:, :-1]
    return straight
