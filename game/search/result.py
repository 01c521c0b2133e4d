"""The result of a search: its path, metrics and trace, all derived from its record."""

import math
from copy import copy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple, Self

import numpy as np

from game.maze import Board, Direction, Maze, Position, State
from game.maze.board import IntArray
from game.maze.move import Rules, get_successor
from game.runtime.jit import Buffer, kernel
from game.runtime.notebook import NotebookDisplay
from game.search.buffers import NONE, linear_kernel, to_direction_array
from game.search.engines import BFS
from game.search.events import Change, EventLog
from game.search.record import SearchRecord, create_record


class PositionArray(np.ndarray[Any, np.dtype[np.int32]]):
    """An n×2 array whose `in` operator matches a whole row, where NumPy's matches any element."""

    def __contains__(self, item: Any) -> bool:
        array = np.asarray(self)
        if array.ndim == 2 and np.shape(item) == (2,):
            return bool((array == item).all(axis=1).any())
        return item in array

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """Make ufuncs and reductions return plain arrays and scalars."""
        return array[()] if return_scalar else np.asarray(array)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


class TraceStep(NamedTuple):
    change: str  # "add", "remove" or "update"
    row: int
    col: int


@dataclass(frozen=True, eq=False)
class Result(NotebookDisplay):
    """The outcome of a search. Its truth value is `found`."""

    engine: str
    maze: Maze
    board: Board  # the owner of the packed states
    order: tuple[Direction, ...]  # in which directions were tried
    record: SearchRecord

    @classmethod
    def from_states(cls, maze: Maze, board: Board, states: IntArray) -> Self:
        """Create the result for `states`, a path of packed states assembled from BFS runs."""
        came_from = np.arange(NONE, len(states) - 1, dtype=np.int32)
        record = create_record(board, states, came_from, len(states) - 1, lambda: came_from[1:])
        return cls(BFS, maze, board, maze.actions, record)

    def __repr__(self) -> str:
        return f"Result({self.engine!r}, found={self.found}, steps={self.steps})"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the computed events, since the closure that creates them cannot be pickled."""
        record = self.record._replace(events=partial(copy, self.events))
        return Result, (self.engine, self.maze, self.board, self.order, record)

    def __bool__(self) -> bool:
        return self.found

    @property
    def found(self) -> bool:
        return self.record.goal != NONE

    @property
    def hit_limit(self) -> bool:
        return self.record.hit_limit

    @property
    def visited(self) -> int:
        return len(self.record.added)

    @property
    def steps(self) -> int | None:
        return len(self.states) - 1 if self.found else None

    @property
    def length(self) -> float | None:
        """The path's length: √2 for a diagonal move, and times `maze.mud` for a move into mud."""
        if not self.found:
            return None
        if self.maze.moves == "4" and self.board.rules.mud_cost == 1:
            return float(len(self.states) - 1)
        costs, diagonal = (
            self.board.get_move_costs(self.states, self.directions),
            self.directions % 2 == 1,
        )
        return int(costs[~diagonal].sum()) + int(costs[diagonal].sum()) * math.sqrt(2)

    @cached_property
    def path(self) -> IntArray:
        """The start, then the position after each move, as an n×2 array."""
        return self.board.get_hero_positions(self.states).view(PositionArray)

    @cached_property
    def states(self) -> IntArray:
        """The path as packed states."""
        return reconstruct_path(self.record.goal, self.record.added, self.record.came_from)

    @cached_property
    def directions(self) -> IntArray:
        """The `Direction` of each move, which a slide or a portal hides from `path`."""
        directions = np.empty(max(len(self.states) - 1, 0), np.int32)
        straight_first = to_direction_array(sorted(self.order, key=lambda item: item.diagonal))
        arguments = _find_directions, straight_first, self.states, directions
        self.board.run_with_table_growth(
            lambda: self.board.run_kernel(*arguments, state_count=len(directions)), None
        )
        return directions

    @cached_property
    def stops(self) -> IntArray:
        """For each move, the position where it stopped. It differs from `path` at a portal."""
        return self.board.get_stop_positions(self.states, self.directions)

    @cached_property
    def events(self) -> EventLog:
        return self.record.events()

    @cached_property
    def trace(self) -> list[TraceStep]:
        """Every step of the search, such as `("add", 1, 1)`."""
        events, names = self.events, [change.name.lower() for change in Change]
        positions: list[Position] = self.board.get_hero_positions(
            events.states[events.nodes]
        ).tolist()
        steps = zip(events.changes.tolist(), positions, strict=True)
        return [TraceStep(names[change], *position) for change, position in steps]

    def get_state(self, step: int) -> State:
        """Return the state after `step` moves of the path."""
        return self.board.unpack_state(int(self.states[step]))


def reconstruct_path(index: int, added: IntArray, came_from: IntArray) -> IntArray:
    """Return the states from the start to `added[index]`, by following `came_from`."""
    states = np.empty(len(added), np.int32)
    first = _trace_back(added, came_from, index, states)
    return states[first:].copy()


@linear_kernel
def _trace_back(added: Buffer, came_from: Buffer, index: int, states: Buffer) -> int:
    """Write the path to `added[index]` at the end of `states`, and return its first index."""
    first = len(states)
    while index != NONE:
        first -= 1
        states[first] = added[index]
        index = came_from[index]
    return first


@kernel
def _find_directions(rules: Rules, choices: Buffer, states: Buffer, directions: Buffer) -> None:
    for step in range(len(directions)):
        for direction in choices:
            if get_successor(rules, states[step], direction) == states[step + 1]:
                directions[step] = direction
                break
