"""The tiles that a line covers."""

import numpy as np

from game.maze import Position
from game.maze.board import IntArray


def rasterize_line(start: Position, end: Position) -> IntArray:
    """Return the n×2 positions of a 4-connected line from `start` to `end`, so that a wall has no
    gap and a corridor is walkable.
    """
    down, across = end[0] - start[0], end[1] - start[1]
    total = abs(down) + abs(across)
    steps = np.arange(total + 1)
    row_steps = (2 * steps * abs(down) + total) // max(2 * total, 1)
    rows, cols = (
        start[0] + np.sign(down) * row_steps,
        start[1] + np.sign(across) * (steps - row_steps),
    )
    return np.column_stack((rows, cols)).astype(np.int32)
