"""Counts a maze's shortest paths exactly, and selects any one of them by its index.

A state's count is the sum of its successors' counts. Counts can have thousands of digits, so they
are computed one base-2**59 digit at a time over all states, as in column addition.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.analysis.reachability import explore_states
from game.maze import Direction, Maze
from game.maze.move import BLOCKED, Rules, get_successor
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.jit import Buffer, kernel
from game.search.buffers import NONE, to_direction_array, trim_buffer
from game.search.order import get_ordered_actions
from game.search.result import Result

_DIGIT_BITS = 59  # so that eight digits and a carry fit in 63 bits
_BASE = 1 << _DIGIT_BITS
_MAX_DIGITS = 2**27  # held at once while finding a path: a gigabyte


class _PathGraph(NamedTuple):
    """The DAG of the states on shortest paths, in BFS order, in compressed sparse row form."""

    states: Buffer
    first: Buffer  # the successors of `states[n]` are `successors[first[n] : first[n + 1]]`
    successors: Buffer  # indices into `states`


class ShortestPaths:
    """The paths with the fewest steps, sorted by direction order.

    Index 0 is the one that BFS finds.
    """

    complete = True  # every shortest path is counted

    def __init__(self, maze: Maze, order: Sequence[Direction] | None = None) -> None:
        self.maze = maze
        reach = explore_states(maze)
        self.steps, self.count, self._board = reach.par, 0, reach.board
        if self.steps is None:
            return
        to_exit = reach.steps_to_exit[reach.states]
        is_on_path = (to_exit != NONE) & (
            reach.steps_from_start[reach.states] + to_exit == self.steps
        )
        states = reach.states[is_on_path]
        directions = to_direction_array(get_ordered_actions(maze, order))
        indices = np.zeros(self._board.state_count, np.int32)
        indices[states] = np.arange(len(states))
        first = np.zeros(len(states) + 1, np.int32)
        graph = _PathGraph(states, first, np.empty(len(states) * len(directions), np.int32))
        self._board.run_kernel(
            _link_states, directions, reach.steps_to_exit, indices, graph, state_count=len(states)
        )
        self._graph = graph._replace(successors=trim_buffer(graph.successors, first[-1]))
        for digit_index, (digits, carries) in enumerate(self._iterate_digits()):
            self.count += int(digits[0]) << digit_index * _DIGIT_BITS
            if not carries.any():
                break

    def get_path(self, number: int) -> Result:
        """Return the path with 0-based index `number`.

        Raises `MazeError` if `number` is out of range, or if selecting it would exceed
        `_MAX_DIGITS`.
        """
        if self.steps is None or not 0 <= number < self.count:
            raise MazeError(_("There is no shortest path with that number."))
        # Only as many digits matter as the number has, so count from the nearer end.
        backwards = 2 * number >= self.count
        number = self.count - 1 - number if backwards else number
        digit_count = number.bit_length() // _DIGIT_BITS + 1
        size = len(self._graph.states)
        if size * digit_count > _MAX_DIGITS:
            message = _("That path is too far down the list. Choose one nearer the first or last.")
            raise MazeError(message)
        counts = np.empty((digit_count, size), np.int64)
        for digit_index, (digits, carries) in zip(
            range(digit_count), self._iterate_digits(), strict=False
        ):
            counts[digit_index], overflowed = digits, carries
        remainder = np.array(
            [(number >> n * _DIGIT_BITS) % _BASE for n in range(digit_count)], np.int64
        )
        states = np.empty(self.steps + 1, np.int32)
        _select_path(size, self._graph, counts.ravel(), overflowed, remainder, backwards, states)
        return Result.from_states(self.maze, self._board, states)

    def _iterate_digits(self) -> Iterator[tuple[NDArray[np.int64], NDArray[np.int8]]]:
        """Yield `(digits, carries)` for all states, least significant digit first.

        The arrays are reused.
        """
        size = len(self._graph.states)
        digits = np.empty(size, np.int64)
        carries = (np.diff(self._graph.first) == 0).astype(np.int8)  # one path from an exit
        while True:
            _add_digit(size, self._graph, digits, carries)
            yield digits, carries


@kernel
def _link_states(
    rules: Rules, directions: Buffer, to_exit: Buffer, indices: Buffer, graph: _PathGraph
) -> None:
    """Fill the edges of `graph`: the moves that reduce `to_exit` by 1. `indices` is by state."""
    states, first, successors = graph
    for index in range(len(states)):
        state, edge_count = states[index], first[index]
        for direction in directions:
            after = get_successor(rules, state, direction)
            if after != BLOCKED and 0 <= to_exit[after] == to_exit[state] - 1:
                successors[edge_count] = indices[after]
                is_duplicate = False  # a slide and a portal that end on one tile are one edge
                for edge in range(first[index], edge_count):
                    is_duplicate |= successors[edge] == indices[after]
                edge_count += not is_duplicate
        first[index + 1] = edge_count


@kernel
def _add_digit(graph: _PathGraph, digits: Buffer, carries: Buffer) -> None:
    for index in range(len(digits) - 1, -1, -1):
        total = carries[index]
        for edge in range(graph.first[index], graph.first[index + 1]):
            total += digits[graph.successors[edge]]
        digits[index], carries[index] = total & (_BASE - 1), total >> _DIGIT_BITS


@kernel
def _select_path(
    graph: _PathGraph,
    counts: Buffer,
    overflowed: Buffer,
    remainder: Buffer,
    backwards: bool,
    path: Buffer,
) -> None:
    """Write the path with index `remainder` to `path`, skipping each branch whose count is at most
    `remainder`.
    """
    states, first, successors = graph
    for index in range(len(states) - 1, -1, -1):  # a truncated count exceeds `remainder`
        for edge in range(first[index], first[index + 1]):
            overflowed[index] |= overflowed[successors[edge]]
    index, path[0] = 0, states[0]
    for step in range(1, len(path)):
        edge = first[index + 1] - 1 if backwards else first[index]
        while not overflowed[successors[edge]] and _subtract_count(
            remainder, counts, successors[edge], len(states)
        ):
            edge += -1 if backwards else 1
        index = successors[edge]
        path[step] = states[index]


def _subtract_count(remainder: Buffer, counts: Buffer, index: int, size: int) -> bool:
    """Subtract the count of state `index` from `remainder` unless it is larger.

    Return whether it did.
    """
    borrow = 0
    for digit_index in range(len(remainder)):
        borrow = (
            remainder[digit_index] - counts[digit_index * size + index] + borrow
        ) >> _DIGIT_BITS
    if borrow:
        return False
    for digit_index in range(len(remainder)):
        difference = remainder[digit_index] - counts[digit_index * size + index] + borrow
        remainder[digit_index], borrow = difference & (_BASE - 1), difference >> _DIGIT_BITS
    return True
