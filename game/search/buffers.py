"""The buffers that kernels need, since they cannot allocate memory themselves."""

from collections.abc import Callable, Sequence
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from game.maze import Board, Direction
from game.maze.board import IntArray
from game.maze.masks import Mask
from game.runtime.jit import kernel

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T", bound=np.generic)

NONE = -1  # a missing index or count
_ITEMS_PER_WORK_UNIT = 4
_SMALL_SIZE = 2048  # elements that are not worth a copy to free


def linear_kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Make a kernel of `function`, a simple loop over its first argument. It needs no `work`."""
    run: Callable[..., R] = kernel(function)

    def run_with_estimate(*args: Any) -> R:
        return run(len(args[0]) // _ITEMS_PER_WORK_UNIT, *args)

    return cast("Callable[P, R]", run_with_estimate)


def to_direction_array(order: Sequence[Direction]) -> NDArray[np.uint8]:
    return np.array(order, np.uint8)


def allocate_search_buffers(board: Board) -> tuple[NDArray[np.uint8], IntArray, IntArray]:
    """Allocate `visited`, `added` and `came_from` for `board`. Unwritten pages use no memory."""
    size = board.state_count + len(board.actions)  # BFS writes past the rear of its queue
    return np.zeros(board.state_count, np.uint8), np.empty(size, np.int32), np.empty(size, np.int32)


def trim_buffer(buffer: NDArray[T], count: int) -> NDArray[T]:
    """Return `buffer[:count]`, as a copy if a view would keep a much larger array alive."""
    return buffer[:count].copy() if 4 * count + _SMALL_SIZE < len(buffer) else buffer[:count]


def find_positions(mask: Mask) -> IntArray:
    """Return the positions of the true values of `mask`, row-major, as an n×2 array."""
    return np.stack(np.divmod(np.flatnonzero(mask).astype(np.int32), mask.shape[1]), axis=1)
