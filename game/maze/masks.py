"""Boolean grids, and grid queries that readers and generators share."""

from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.maze.tiles import FLOOR, WALL, Grid

Mask: TypeAlias = NDArray[np.bool_]
T = TypeVar("T", bound=np.generic)


def to_grid(floor: Mask) -> Grid:
    """Return a grid with floor where `floor` is true, and wall elsewhere."""
    return floor * np.uint8(FLOOR - WALL) + np.uint8(WALL)


def find_diagonal_contacts(walls: Mask) -> Mask:
    """Return, for each point where four tiles meet, whether two `walls` touch only there."""
    top_left, top_right = walls[:-1, :-1], walls[:-1, 1:]
    contacts: Mask = (top_left == walls[1:, 1:]) & (top_right == walls[1:, :-1])
    contacts &= top_left != top_right
    return contacts


def get_bounding_box(mask: Mask) -> tuple[slice, slice]:
    """Return the row and column slices of the smallest box containing all true values of `mask`."""
    rows, cols = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(cols[0]), int(cols[-1]) + 1)


def get_border_values(grid: NDArray[T]) -> NDArray[T]:
    """Return the values on the four edges of `grid`, with the corners twice."""
    return np.concatenate([grid[0], grid[-1], grid[:, 0], grid[:, -1]])
