"""The maze and the grid that a solver is given, which record its steps in a shared file.

A step is a call of `maze.neighbours`. For a solver that makes none, it is a read of one tile.
"""

import mmap
import operator
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from game.maze import Direction, Maze, Position, State
from game.maze.blueprint import get_details
from game.maze.board import IntArray
from game.maze.neighbours import create_neighbour_finder
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line
from game.search.order import get_ordered_actions

_HEADER_SIZE = 4  # integers
_COUNT, _LINE, _STARTED, _ARE_READS = range(_HEADER_SIZE)
_RECORD_SIZE = 3  # row, column, line


class Calls(NamedTuple):
    """A solver's steps, one row each."""

    positions: IntArray = np.empty((0, 2), np.int32)
    lines: IntArray = np.empty(0, np.int32)  # of the student's file
    are_reads: bool = False  # of the grid; otherwise they are calls of `neighbours`


class CallLog:
    """A memory-mapped file that the child writes and the parent reads.

    A killed process cannot report anything, so the child logs each step as it happens.
    """

    def __init__(self, directory: Path, capacity: int = 0) -> None:
        """Open the log in `directory`. With a `capacity` in steps, create it first."""
        with (directory / "calls").open("w+b" if capacity else "r+b") as file:
            if capacity:
                file.truncate(4 * (_HEADER_SIZE + _RECORD_SIZE * capacity))
            self._map = mmap.mmap(file.fileno(), 0)
        self._numbers = memoryview(self._map).cast("i")
        self._capacity = (len(self._numbers) - _HEADER_SIZE) // _RECORD_SIZE

    @property
    def is_full(self) -> bool:
        """Whether the calls of `neighbours` have reached their limit. Reads have none."""
        return self._numbers[_COUNT] >= self._capacity and not self._numbers[_ARE_READS]

    @property
    def line(self) -> int:
        """The student's line that was last seen running, or 0."""
        return self._numbers[_LINE]

    @line.setter
    def line(self, line: int) -> None:
        self._numbers[_LINE] = line

    def has_started(self) -> bool:
        return bool(self._numbers[_STARTED])

    def start(self) -> None:
        """Record that the student's code has begun, so that its time limit starts."""
        self._numbers[_STARTED] = self._numbers[_ARE_READS] = 1

    def append(self, row: int, col: int, line: int, is_read: bool = False) -> None:
        """Log a step at (`row`, `col`) from the student's `line`; `is_read` if it read the grid.

        The first call of `neighbours` discards all reads, past and future.
        """
        numbers = self._numbers
        if numbers[_ARE_READS] > is_read:
            numbers[_COUNT] = numbers[_ARE_READS] = 0
        if numbers[_ARE_READS] == is_read and (count := numbers[_COUNT]) < self._capacity:
            offset = _HEADER_SIZE + _RECORD_SIZE * count
            numbers[offset], numbers[offset + 1], numbers[offset + 2] = row, col, line
            numbers[_COUNT] = count + 1  # last, so that a kill never leaves half a record
        elif not is_read:
            threading.Event().wait()  # the parent sees that the log is full, and kills this process

    def read_calls(self) -> Calls:
        end = _HEADER_SIZE + _RECORD_SIZE * self._numbers[_COUNT]
        table = np.array(self._numbers[_HEADER_SIZE:end], np.int32).reshape(-1, _RECORD_SIZE)
        return Calls(table[:, :2], table[:, 2], bool(self._numbers[_ARE_READS]))

    def close(self) -> None:
        self._numbers.release()
        self._map.close()


class StatePosition(tuple[int, int]):
    """A position that carries the rest of the state, for mazes with keys, crates and the like.

    It equals the plain `(row, col)`, but another `StatePosition` only if their states are equal.
    So `position in maze.exits` holds on an exit, while a visited set distinguishes a tile with a
    key in hand from the same tile without, and a plain BFS works unchanged.
    """

    state: State

    @classmethod
    def from_state(cls, state: State) -> Self:
        position = cls(state.position)
        position.state = state
        return position

    def __eq__(self, other: object) -> bool:
        return (
            self.state == other.state if isinstance(other, StatePosition) else super().__eq__(other)
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__


def create_recording_maze(
    maze: Maze,
    order: tuple[Direction, ...],
    log: CallLog,
    get_line: Callable[[], int],
    records_reads: bool,
) -> Maze:
    """Return a copy of `maze` that writes each step to `log`, with the line from `get_line()`."""
    board, actions, (rows, cols) = (
        maze.create_board(),
        get_ordered_actions(maze, order),
        maze.grid.shape,
    )
    is_stateless = maze.position_is_state

    def neighbours(position: Any, *extra: Any) -> list[Position]:
        if extra:
            raise MazeError(_("neighbours takes one position. Write maze.neighbours((row, col))."))
        try:
            row, col = position
            row, col = operator.index(row), operator.index(col)
        except (TypeError, ValueError):
            raise _create_position_error(position) from None
        if not (is_stateless or isinstance(position, StatePosition)):
            raise _create_state_error()
        if not (0 <= row < rows and 0 <= col < cols):
            return []
        log.append(row, col, get_line())
        if is_stateless:
            return find_neighbours(row, col)
        states = (board.step(position.state, direction) for direction in actions)
        return [StatePosition.from_state(state) for state in dict.fromkeys(states) if state]

    def record_read(row: Any, col: Any) -> None:
        if isinstance(row, int | np.integer) and isinstance(col, int | np.integer):
            log.append(int(row) % rows, int(col) % cols, get_line(), is_read=True)

    def is_wall(position: Position) -> bool:
        result = maze.is_wall(position)
        if maze.contains(position):
            record_read(*position)
        return result

    find_neighbours = create_neighbour_finder(board, order)
    members: dict[str, Any] = {"neighbours": neighbours}
    if not is_stateless:
        members["entry"] = StatePosition.from_state(maze.start)
    if records_reads:
        grid = maze.grid.view(_RecordingArray)
        grid.record = record_read
        members |= {
            "grid": grid,
            "is_wall": is_wall,
            "to_matrix": lambda: [
                _RecordingRow(tiles, partial(record_read, row))
                for row, tiles in enumerate(maze.to_matrix())
            ],
        }
    recording = Maze(maze.terrain, maze.entry, maze.exits, **get_details(maze))
    vars(recording).update(members)  # a `Maze` is frozen, so its attributes cannot be assigned
    return recording


class _RecordingRow(list[int]):
    """A row of the matrix that calls `record(col)` on each read. So does a copy of it."""

    def __init__(self, tiles: list[int], record: Callable[[Any], None]) -> None:
        super().__init__(tiles)
        self._record = record

    def __getitem__(self, index: Any) -> Any:
        if index == slice(None):
            return self.copy()
        tile = super().__getitem__(index)
        self._record(index)
        return tile

    def copy(self, _memo: object = None) -> Self:
        return type(self)(self, self._record)

    __deepcopy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class _RecordingArray(np.ndarray[Any, Any]):
    """`maze.grid`, which records `grid[row, col]` and `grid[row][col]`. Derived arrays do not."""

    record: Callable[..., None] | None = None

    def __getitem__(self, index: Any) -> Any:
        item = super().__getitem__(index)
        if self.record and np.isscalar(item):
            self.record(*(index if isinstance(index, tuple) else (index,)))
        elif self.record and isinstance(index, int | np.integer):
            item.record = partial(self.record, index)
        return item


def _create_position_error(position: Any) -> MazeError:
    if isinstance(position, State):
        return MazeError(_("neighbours takes a position. Begin at maze.entry, not maze.start."))
    message = _("neighbours takes one position, such as (1, 1), not {value}.")
    return MazeError(message.format(value=to_single_line(repr(position), 40)))


def _create_state_error() -> MazeError:
    return MazeError(
        _(
            "In this maze a position also carries keys, gates, crates, the minotaur or the "
            "thread. Pass on maze.entry and what neighbours returned as they are, not a new "
            "(row, col)."
        )
    )
