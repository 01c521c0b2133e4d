"""Chooses a new maze's entry and exit."""

import numpy as np

from game.analysis.flood_fill import build_search_tree
from game.generators.carving import CarveRecorder
from game.maze import Direction, Position
from game.maze.masks import Mask
from game.maze.tiles import FLOOR, WALL


def choose_ends(floor: Mask, ends: str, moves: str) -> tuple[Position, Position]:
    """Return an entry and an exit on `floor`, for the option `ends` and the move rule `moves`."""
    entry, exit = find_corners(floor)
    if ends == "farthest":  # exact in a tree, and a heuristic with loops
        exit = _find_farthest(floor, entry, moves)
        entry, exit = sorted([exit, _find_farthest(floor, exit, moves)], key=sum)
    return entry, exit


def move_to_outer_wall(recorder: CarveRecorder, end: Position, *directions: Direction) -> Position:
    """Carve from `end` into the outer wall, and return the new position.

    It uses the first of `directions` that leads straight out. If none does, or `end` is on the
    grid's edge, it returns `end`.
    """
    rows, cols = recorder.grid.shape
    if end[0] in (0, rows - 1) or end[1] in (0, cols - 1):
        return end
    for direction in directions:
        row_step, col_step = direction.offset
        lines, (line, offset) = (recorder.grid, end) if row_step else (recorder.grid.T, end[::-1])
        ahead = lines[line + row_step + col_step :: row_step + col_step] == WALL
        # Past the wall itself, a wider lane must be clear, or the gap would face another wall.
        if (
            ahead[0, offset - 1 : offset + 2].all()
            and ahead[1:, max(offset - 2, 0) : offset + 3].all()
        ):
            row, col = end[0] + row_step, end[1] + col_step
            recorder.paint([row * cols + col], FLOOR)
            return row, col
    return end


def find_corners(floor: Mask) -> tuple[Position, Position]:
    """Return the true positions of `floor` nearest to its top left and its bottom right."""
    rows = np.flatnonzero(floor.any(axis=1))
    firsts = floor.argmax(axis=1)[rows]
    lasts = floor.shape[1] - 1 - floor[:, ::-1].argmax(axis=1)[rows]
    top, bottom = (rows + firsts).argmin(), (rows + lasts).argmax()
    return (int(rows[top]), int(firsts[top])), (int(rows[bottom]), int(lasts[bottom]))


def _find_farthest(floor: Mask, start: Position, moves: str) -> Position:
    return divmod(int(build_search_tree(floor, start, moves)[0][-1]), int(floor.shape[1]))
