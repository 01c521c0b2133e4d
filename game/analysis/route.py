"""A sequence of moves that can be replayed on a level, or on an edited copy of it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from game.maze import Board, Maze
from game.maze.board import IntArray
from game.maze.move import BLOCKED, Rules, get_successor, is_exit
from game.runtime.jit import Buffer, kernel
from game.search import Result


@dataclass(frozen=True, eq=False)
class HeroRoute:
    directions: NDArray[np.uint8]
    positions: IntArray  # the start, then the hero's position after each move

    @classmethod
    def from_result(cls, result: Result) -> Self:
        return cls(result.directions.astype(np.uint8), np.asarray(result.path))

    @property
    def steps(self) -> int:
        return len(self.directions)

    def is_solution_of(self, maze: Maze) -> bool:
        """Return whether `directions` win `maze` and visit exactly `positions` there."""
        board = maze.create_board()
        states = simulate_moves(board, board.pack_state(maze.start), self.directions)
        positions = board.get_hero_positions(states)
        return board.is_exit(states[-1]) and np.array_equal(positions, self.positions)

    def erase_loops(self, maze: Maze) -> Self:
        """Return this solution of `maze` without the moves between two visits to one state."""
        board = maze.create_board()
        states = simulate_moves(board, board.pack_state(maze.start), self.directions).tolist()
        last_visits = {state: step for step, state in enumerate(states)}
        kept = [last_visits[states[0]]]
        while kept[-1] < self.steps:
            kept.append(last_visits[states[kept[-1] + 1]])
        return type(self)(self.directions[kept[:-1]], self.positions[kept])


def simulate_moves(board: Board, start: int, directions: NDArray[np.uint8]) -> IntArray:
    """Return `start` and the packed state after each move, up to an exit or an illegal move."""
    states = np.empty(len(directions) + 1, np.int32)
    states[0] = start
    allowed = np.append(np.isin(directions, board.actions), False)
    directions = directions[: allowed.argmin()].copy()  # writable, so one signature is compiled
    work = board.estimate_work(len(directions)) // len(board.actions)
    steps = board.run_with_table_growth(lambda: _walk(work, board.rules, directions, states), None)
    return states[: steps + 1]


@kernel
def _walk(rules: Rules, directions: Buffer, states: Buffer) -> int:
    """Fill `states[1:]` by applying `directions`, and return the number of legal moves."""
    for step in range(len(directions)):
        after = get_successor(rules, states[step], directions[step])
        if after == BLOCKED or is_exit(rules, states[step]):
            return step
        states[step + 1] = after
    return len(directions)
