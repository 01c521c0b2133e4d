"""A level's difficulty, from the decisions on its shortest path and the depth of its dead ends."""

import math
from dataclasses import dataclass

import numpy as np

from game.analysis.reachability import Reachability
from game.maze import Board
from game.maze.board import IntArray
from game.maze.move import BLOCKED, CAUGHT, Rules, execute_turn, get_successor
from game.runtime.jit import Buffer, kernel
from game.search.buffers import NONE, allocate_search_buffers, to_direction_array
from game.search.tuning import create_visited_array, search_states

MAX_SCORE = 10.0
# The weight of a decision whose right move goes straight on towards the exit, or away from it.
_OBVIOUS_WEIGHT, _MISLEADING_WEIGHT = 0.1, 2.0


@dataclass(frozen=True)
class Difficulty:
    score: float  # 0 to `MAX_SCORE`, rounded to tenths
    decision_count: int  # states on the path where a dead end branches off
    max_depth: int  # of the deepest dead end, in moves


def rate_difficulty(reach: Reachability) -> Difficulty:
    """Rate the solvable level that `reach` explored, by the formula in docs/rules.md."""
    board, path = reach.board, reach.bfs_path
    visited, queue, came_from = allocate_search_buffers(board)
    on_shortest_path = (reach.steps_to_exit != NONE) & (
        reach.steps_from_start + reach.steps_to_exit == reach.par
    )
    visited[:] = create_visited_array(board) | on_shortest_path
    depths, has_trap = np.zeros(len(path) - 1, np.int32), np.zeros(len(path) - 1, np.bool_)
    task = to_direction_array(board.actions), path, reach.steps_to_exit
    buffers = visited, queue, came_from, depths, has_trap
    board.run_kernel(_measure_dead_ends, *task, *buffers, state_count=len(reach.states))
    decisions = np.flatnonzero(depths)
    weights = _weigh_decisions(board, path, decisions) * (1 + has_trap[decisions])
    points = float(np.sum(np.log2(1 + depths[decisions]) * weights))
    if reach.start.minotaur:
        rules = board.python_rules
        for state in path[:-1].tolist():
            turns = (execute_turn(rules, rules.table, state, action) for action in board.actions)
            points += any(turn[0] == CAUGHT for turn in turns)
    score = round(min(math.log2(1 + points), MAX_SCORE), 1)
    return Difficulty(score, len(decisions), int(depths.max(initial=0)))


def _weigh_decisions(board: Board, path: IntArray, decisions: Buffer) -> Buffer:
    """Return a weight for each index of `decisions`, by how obvious the move of `path` is there.

    A player who keeps straight on towards the exit does not consider a side branch.
    Unweighted, a binary tree's open top row would outscore a winding maze.
    """
    before, here, after = (
        board.get_hero_positions(path[np.maximum(decisions + shift, 0)]) for shift in (-1, 0, 1)
    )
    goal = board.get_hero_positions(path[-1:])
    gain = np.abs(goal - here).sum(axis=1) - np.abs(goal - after).sum(axis=1)
    is_straight = (np.sign(after - here) == np.sign(here - before)).all(axis=1) | (decisions == 0)
    return np.select([gain < 0, (gain > 0) & is_straight], [_MISLEADING_WEIGHT, _OBVIOUS_WEIGHT], 1)


@kernel
def _measure_dead_ends(
    rules: Rules,
    directions: Buffer,
    path: Buffer,
    to_exit: Buffer,
    visited: Buffer,
    queue: Buffer,
    came_from: Buffer,
    depths: Buffer,
    has_trap: Buffer,
) -> None:
    """Fill `depths` and `has_trap` for the dead ends that first branch off at each step."""
    for step in range(len(path) - 1):
        for direction in directions:
            branch_state = get_successor(rules, path[step], direction)
            if branch_state == BLOCKED or visited[branch_state]:
                continue
            count, _goal = search_states(
                rules, directions, branch_state, visited, queue, came_from, False
            )
            depth, index = 0, count - 1
            while index != NONE:
                depth, index = depth + 1, came_from[index]
            depths[step] = max(depths[step], depth)
            for index in range(count):
                has_trap[step] |= to_exit[queue[index]] == NONE
