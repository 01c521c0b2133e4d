"""Lists every simple path (one that repeats no state), in the order that backtracking finds them.

Plain backtracking can take exponential time in a region that the current path has cut off from the
exits. So, as in Johnson's algorithm for listing cycles, a state from which no exit was found stays
*blocked*, and waits on each of its successors. When a state that did lead to an exit is popped, it
is unblocked, and so, transitively, is every state that waits on it: only then can those lead
anywhere new. That bounds the work at one search of the maze per path.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.maze import Direction, Maze
from game.maze.board import IntArray
from game.maze.move import BLOCKED, Rules, get_successor, is_exit
from game.runtime import jobs
from game.runtime.jit import Buffer, kernel
from game.search import Result
from game.search.buffers import to_direction_array
from game.search.order import get_ordered_actions

DEFAULT_LIMIT = 1000  # paths
# Whatever the `limit`, listing also stops at these, which bound its memory and time.
_MAX_POSITIONS = 5_000_000
_MAX_ITERATIONS = 100_000_000
_ITERATIONS_PER_CALL = 2**16  # between cancellation checkpoints
_INTERPRETED_ITERATIONS = 300_000  # these take about as long as loading the compiler


class _Workspace(NamedTuple):
    """The buffers of a suspended search.

    The states that wait on a state form a linked list of edges. The edge from `state` along
    `directions[n]` is `state * len(directions) + n + 2`; 0 means unlisted, and 1 ends a list.
    """

    path: Buffer  # the stack of states
    tried_count: Buffer  # by state on the stack: how many directions it has tried
    blocked: Buffer  # by state
    first_waiting: Buffer  # by state
    next_waiting: Buffer  # by edge
    pending: Buffer  # the stack of `_unblock`


class AllPaths:
    """The first `limit` simple paths of `maze`. `complete` is false if a limit was reached."""

    def __init__(
        self, maze: Maze, order: Sequence[Direction] | None = None, limit: int = DEFAULT_LIMIT
    ) -> None:
        self.limit, self._maze, self._board = limit, maze, maze.create_board()
        directions = to_direction_array(get_ordered_actions(maze, order))
        self._paths, self.complete = self._board.run_with_table_growth(
            lambda: self._list_paths(directions)
        )
        self.count = len(self._paths)

    def get_path(self, index: int) -> Result:
        return Result.from_states(self._maze, self._board, self._paths[index])

    def get_positions(self, index: int) -> IntArray:
        """Return `get_path(index).path` without the cost of building a `Result`."""
        return self._board.get_hero_positions(self._paths[index])

    def _list_paths(self, directions: Buffer) -> tuple[list[IntArray], bool]:
        board, start = self._board, self._board.pack_state(self._maze.start)
        size = board.state_count + 1
        sizes = size, size, size, size, size * len(directions) + 2, size
        workspace = _Workspace(*(np.zeros(length, np.int32) for length in sizes))
        workspace.path[0], workspace.blocked[start] = start, 1
        paths: list[IntArray] = []
        depth, live_depth, iterations, total_iterations, position_count = 1, 0, 0, 0, 0
        while depth and total_iterations <= _MAX_ITERATIONS:
            if board.is_exit(workspace.path[depth - 1]):
                if len(paths) == self.limit or position_count > _MAX_POSITIONS:
                    break
                paths.append(workspace.path[:depth].copy())
                position_count, live_depth = position_count + depth, depth
                jobs.checkpoint(max(len(paths) / self.limit, position_count / _MAX_POSITIONS))
            # Many short calls never reach the compiler on their own, so a long run counts whole.
            work = total_iterations if total_iterations > _INTERPRETED_ITERATIONS else iterations
            depth, live_depth, iterations = _advance_search(
                work, board.rules, directions, workspace, depth, live_depth
            )
            total_iterations += iterations
        return paths, not depth


@kernel
def _advance_search(
    rules: Rules, directions: Buffer, workspace: _Workspace, depth: int, live_depth: int
) -> tuple[int, int, int]:
    """Backtrack until an exit is pushed, the stack empties or `_ITERATIONS_PER_CALL` have run.

    `depth` is the stack's size, and its bottom `live_depth` states have led to an exit. Returns
    their new values and the number of iterations.
    """
    path, tried_count, blocked = workspace.path, workspace.tried_count, workspace.blocked
    iterations = 0
    while depth and iterations < _ITERATIONS_PER_CALL:
        iterations += 1
        state = path[depth - 1]
        index = tried_count[state]
        if index < len(directions) and not is_exit(rules, state):
            tried_count[state] += 1
            successor = get_successor(rules, state, directions[index])
            is_new = successor != BLOCKED and not blocked[successor]
            for earlier in range(index * is_new):  # two moves to the same state are one edge
                is_new &= get_successor(rules, state, directions[earlier]) != successor
            if is_new:
                path[depth], tried_count[successor], blocked[successor] = successor, 0, 1
                depth += 1
                if is_exit(rules, successor):
                    break
        elif depth == live_depth:
            depth = live_depth = depth - 1
            _unblock(workspace, state, len(directions))
        else:
            depth -= 1
            _wait_on_successors(rules, directions, workspace, state)
    return depth, live_depth, iterations


def _wait_on_successors(
    rules: Rules, directions: Buffer, workspace: _Workspace, state: int
) -> None:
    """Add `state` to the waiting list of each of its successors, unless it is already there."""
    for index in range(len(directions)):
        successor = get_successor(rules, state, directions[index])
        edge = state * len(directions) + index + 2
        if successor != BLOCKED and not workspace.next_waiting[edge]:
            workspace.next_waiting[edge] = max(workspace.first_waiting[successor], 1)
            workspace.first_waiting[successor] = edge


def _unblock(workspace: _Workspace, state: int, direction_count: int) -> None:
    """Unblock `state` and every state that transitively waits on it, emptying their lists."""
    _, _, blocked, first_waiting, next_waiting, pending = workspace
    pending[0], blocked[state], pending_count = state, 0, 1
    while pending_count:
        pending_count -= 1
        edge, first_waiting[pending[pending_count]] = first_waiting[pending[pending_count]], 0
        while edge > 1:
            waiter = (edge - 2) // direction_count
            next_waiting[edge], edge = 0, next_waiting[edge]
            if blocked[waiter]:
                pending[pending_count], blocked[waiter] = waiter, 0
                pending_count += 1
