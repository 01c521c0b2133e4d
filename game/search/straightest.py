"""The shortest path as a player expects to see it.

Many paths have the fewest steps, and the one that BFS finds may look absurd: with diagonals, it
crosses an empty room in a deep V. Among them all, this takes one of least length, and among those
one with the fewest turns.
"""

from typing import NamedTuple

import numpy as np

from game.maze import Board, Maze, State
from game.maze.board import IntArray
from game.maze.move import BLOCKED, Rules, get_successor, is_exit
from game.runtime.jit import UNSIGNED, Buffer, kernel
from game.search.breadth_first import compute_depths, run_breadth_first
from game.search.buffers import NONE, to_direction_array
from game.search.engines import BFS
from game.search.heuristic import get_move_length
from game.search.record import create_record
from game.search.result import Result


class _BestSuffixes(NamedTuple):
    """For each state on a path with the fewest steps, the best path from it to an exit."""

    rank: Buffer  # by packed state: its 1-based index in the other arrays, or 0 if it has none
    steps: Buffer  # from the start
    length: Buffer
    turns: Buffer
    directions: Buffer  # a bit for each direction in which such a path begins


def find_shortest_path(maze: Maze, start: State | None = None) -> Result:
    """Return the path from `start` with the fewest steps, then least length, then fewest turns."""
    start = start or maze.start
    if (board := maze.create_board()).can_freeze_thread:
        # A taut thread on open floor makes too many states to search. But here it only forbids
        # moves, so a shortest path of the relaxed problem is optimal if it does not cross itself.
        relaxed = _search_board(maze, board.freeze_thread(start), start)
        if (result := _replay_with_thread(relaxed, start)) is not None:
            return result
    return _search_board(maze, board, start)


def choose_straightest_path(
    board: Board, added: IntArray, came_from: IntArray, goal: int
) -> IntArray:
    """Return the best path as packed states, given a BFS tree with all states as near as `goal`."""
    size, depths = len(added) + 1, compute_depths(came_from)
    steps, turns = np.empty((2, size), np.int32)
    rank = np.zeros(board.state_count, np.int32)
    best = _BestSuffixes(rank, steps, np.empty(size, np.int64), turns, np.empty(size, np.int16))
    path = np.empty(depths[goal] + 1, np.int32)
    directions = to_direction_array(board.actions)
    board.run_kernel(_choose_path, directions, added, depths, best, path, state_count=size)
    return path


def _search_board(maze: Maze, board: Board, start: State) -> Result:
    """Return the straightest shortest path from `start` on `board`, or an empty result."""
    first, directions = board.pack_state(start), to_direction_array(board.actions)
    added, came_from, goal = board.run_with_table_growth(
        lambda: run_breadth_first(board, directions, first)
    )
    if goal != NONE:
        return Result.from_states(
            maze, board, choose_straightest_path(board, added, came_from, goal)
        )
    return _create_empty_result(maze, board, first)


def _create_empty_result(maze: Maze, board: Board, start: int) -> Result:
    added, came_from = np.array([[start], [NONE]], np.int32)
    record = create_record(board, added, came_from, NONE, lambda: np.zeros(1, np.int32))
    return Result(BFS, maze, board, maze.actions, record)


def _replay_with_thread(relaxed: Result, start: State) -> Result | None:
    """Replay the result `relaxed` with the thread taut; return None if its path crosses itself."""
    board = relaxed.maze.create_board()
    states, directions = [board.pack_state(start)], relaxed.directions.tolist()
    if not relaxed.found:
        return _create_empty_result(relaxed.maze, board, states[0])

    def replay_moves() -> None:
        while len(states) <= len(directions) and states[-1] != BLOCKED:
            states.append(
                get_successor(board.python_rules, states[-1], directions[len(states) - 1])
            )

    board.run_with_table_growth(replay_moves, None)
    return (
        None
        if BLOCKED in states
        else Result.from_states(relaxed.maze, board, np.array(states, np.int32))
    )


@kernel
def _choose_path(
    rules: Rules,
    directions: Buffer,
    added: Buffer,
    depths: Buffer,
    best: _BestSuffixes,
    path: Buffer,
) -> None:
    """Fill `best` by dynamic programming from the exits to the start, then follow it into `path`.

    A suffix that starts in a direction outside `best.directions` has at least one more turn, and
    entering it without a turn saves at most one. So only the best directions need to be stored.
    """
    par, ranked = len(path) - 1, 0
    for index in range(len(added) - 1, -1, -1):
        # The mask also gives the move rule the same types as in BFS, so it compiles only once.
        state, depth = added[index] & UNSIGNED, depths[index]
        min_length, min_turns, direction_bits = 0, 0, 0
        if depth == par and is_exit(rules, state):
            direction_bits = -1  # no direction is a turn
        elif depth < par:
            for direction in directions:
                after = get_successor(rules, state, direction)
                rank = 0 if after == BLOCKED else best.rank[after]
                if not rank or best.steps[rank] != depth + 1:
                    continue
                length = best.length[rank] + get_move_length(rules, after, direction)
                turns = best.turns[rank] + (not best.directions[rank] >> direction & 1)
                if not direction_bits or (length, turns) < (min_length, min_turns):
                    min_length, min_turns, direction_bits = length, turns, 0
                if length == min_length and turns == min_turns:
                    direction_bits |= 1 << direction
        if direction_bits:
            ranked += 1
            best.rank[state], best.steps[ranked], best.directions[ranked] = (
                ranked,
                depth,
                direction_bits,
            )
            best.length[ranked], best.turns[ranked] = min_length, min_turns
    path[0], heading = added[0], directions[0]
    for step in range(par):
        direction_bits = best.directions[best.rank[path[step]]]
        for direction in directions:
            if not direction_bits >> heading & 1:
                heading = direction
        path[step + 1] = get_successor(rules, path[step] & UNSIGNED, heading)
