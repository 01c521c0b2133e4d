"""A sequence of moves with the state after each: a run's history or a search result."""

from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.analysis.route import simulate_moves
from game.maze import Board, Direction, Maze, Move, State
from game.maze.board import IntArray
from game.search import Result

Directions: TypeAlias = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class MoveSequence:
    maze: Maze
    board: Board  # decodes `states`
    states: IntArray  # packed: the start, then the state after each move
    directions: Directions

    @classmethod
    def from_result(cls, result: Result | None) -> Self | None:
        if result is None or not result.found:
            return None
        return cls(result.maze, result.board, result.states, result.directions.astype(np.uint8))

    @classmethod
    def simulate(cls, maze: Maze, start: State, directions: Directions) -> Self:
        """Apply `directions` from `start` on a new board, which makes it safe to call in a job."""
        board = maze.create_board()
        return cls.simulate_on_board(maze, board, board.pack_state(start), directions)

    @classmethod
    def simulate_on_board(
        cls, maze: Maze, board: Board, start: int, directions: Directions
    ) -> Self:
        """Apply `directions` from the packed state `start`, up to an exit or an illegal move."""
        states = simulate_moves(board, start, directions)
        return cls(maze, board, states, directions[: len(states) - 1].copy())

    @property
    def steps(self) -> int:
        return len(self.directions)

    @property
    def positions(self) -> IntArray:
        return self.board.get_hero_positions(self.states)

    def get_state(self, step: int) -> State:
        return self.board.unpack_state(int(self.states[step]))

    def get_move(self, step: int) -> Move:
        """Return the move at index `step`."""
        return self.board.move(self.get_state(step), Direction(int(self.directions[step])))
