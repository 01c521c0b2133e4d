"""Breadth-first search, tuned for the states of a maze. A first reading can skip this file.

It adds the same states in the same order as `breadth_first.search_graph`, with four optimisations:

1. In a plain maze the walls start as visited, so one read of `visited` tells whether a neighbour is
   both open and new. That halves the memory reads, which dominate on a large maze.
2. The inner loop has no branch. A mispredicted branch costs more than the rest of a step, and walls
   are unpredictable. So every neighbour is written at the rear of the queue, and the rear advances
   only past a new one. Only where there are almost no walls is the branch predictable, and kept.
3. The parent is written beforehand to every slot that a neighbour could take, so those stores do
   not wait for the reads of `visited`.
4. A plain 4-way maze gets its own compiled copy, in which the loop over directions is unrolled and
   the four `offsets` of the move rule stay in registers.
"""

import numpy as np
from numpy.typing import NDArray

from game.maze import Board
from game.maze.move import Rules, is_exit, try_move
from game.maze.state_table import StateTable
from game.runtime.jit import UNSIGNED, Buffer, kernel
from game.search.buffers import NONE

_MAX_OPEN_WALL_FRACTION = 0.06  # with scattered walls, both loops take equally long at about 0.08


def create_visited_array(board: Board) -> NDArray[np.uint8]:
    """Return the initial `visited` array for `search_states` on `board`."""
    if board.rules.plain:
        return board.get_wall_mask().view(np.uint8)
    return np.zeros(board.state_count, np.uint8)


def is_nearly_open(board: Board, visited: NDArray[np.uint8]) -> bool:
    """Return whether `board` is plain and has almost no walls in its initial `visited` array."""
    return board.rules.plain and int(np.count_nonzero(visited)) < _MAX_OPEN_WALL_FRACTION * len(
        visited
    )


def search_states(
    rules: Rules,
    directions: Buffer,
    start: int,
    visited: Buffer,
    frontier: Buffer,
    came_from: Buffer,
    stop_at_exit: bool,
    use_branch: bool = False,
    offsets: tuple[int, int, int, int] | None = None,
) -> tuple[int, int]:
    """Return the number of states added from `start`, and the exit's index or `NONE`."""
    frontier[0], came_from[0], visited[start] = start, NONE, 1
    front, rear = 0, 1
    edge_count = len(directions) if offsets is None else len(offsets)
    while front < rear:
        current = frontier[front & UNSIGNED] & UNSIGNED
        if not is_exit(rules, current):  # a run ends on an exit, so an exit has no successors
            rear &= UNSIGNED
            for edge in range(edge_count):
                came_from[rear + edge] = front
            for edge in range(edge_count):
                if offsets is None:
                    neighbour, moved = try_move(rules, current, directions[edge])
                else:
                    neighbour, moved = (current + offsets[edge]) & UNSIGNED, True
                if use_branch and visited[neighbour]:
                    continue
                frontier[rear] = neighbour
                rear += use_branch or (rules.plain or moved) & (not visited[neighbour])
                visited[neighbour] = 1
        elif stop_at_exit:
            return rear, front
        front += 1
    return rear, NONE


@kernel
def search_states_kernel(
    rules: Rules,
    table: StateTable | None,
    directions: Buffer,
    start: int,
    visited: Buffer,
    frontier: Buffer,
    came_from: Buffer,
    stop_at_exit: bool,
    use_branch: bool,
) -> tuple[int, int]:
    """Call `search_states`, with constant offsets if plain and 4-way. `table` is `rules.table`."""
    arguments = start, visited, frontier, came_from, stop_at_exit, use_branch
    if table is None:  # noqa: SIM102 (Numba prunes this branch, and so compiles sooner)
        if rules.plain and len(directions) == 4:
            a, b, c, d = directions
            offsets = rules.offsets[a], rules.offsets[b], rules.offsets[c], rules.offsets[d]
            return search_states(rules, directions, *arguments, offsets)
    return search_states(rules, directions, *arguments)
