"""The input and output types of a search engine."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.maze import Board, Maze
from game.maze.board import IntArray
from game.runtime import jobs
from game.runtime.jit import Buffer
from game.search.buffers import NONE
from game.search.events import EventLog, compute_add_steps


class SearchTask(NamedTuple):
    maze: Maze
    board: Board
    directions: Buffer  # in the order to try them
    start: int  # a packed state


class SearchRecord(NamedTuple):
    added: IntArray  # packed states, in the order that they were added
    came_from: IntArray  # for each, its parent's index in `added`
    goal: int  # the exit's index in `added`, or NONE
    events: Callable[[], EventLog]  # computed lazily, for a replay or a trace
    hit_limit: bool = False  # stopped at a limit, so a path may exist even if none was found


def create_record(
    board: Board,
    added: IntArray,
    came_from: IntArray,
    goal: int,
    get_removed: Callable[[], IntArray],
) -> SearchRecord:
    """Create the record of a search that removes a node and then adds its neighbours.

    `get_removed` returns the nodes in order of removal; it is called only when events are
    requested.
    """

    def create_events() -> EventLog:
        removed = get_removed()
        return EventLog(board, added, came_from, compute_add_steps(came_from, removed), removed)

    return SearchRecord(added, came_from, goal, create_events)


class Recorder:
    """Builds the `SearchRecord` of a search that is written in plain Python."""

    def __init__(self, board: Board) -> None:
        self.states: list[int] = []
        self._board = board
        self._parents: list[int] = []
        self._added_at: list[int] = []
        self._removed: list[int] = []

    def add(self, state: int, parent: int = NONE) -> int:
        """Record that `state` was added from the node `parent`, and return its node."""
        self._added_at.append(len(self.states) + len(self._removed))
        self.states.append(state)
        self._parents.append(parent)
        return len(self.states) - 1

    def remove(self, node: int) -> None:
        jobs.checkpoint()  # so that a long search can be cancelled
        self._removed.append(node)

    def finish(self, goal: int = NONE) -> SearchRecord:
        lists = (self.states, self._parents, self._added_at, self._removed)
        states, parents, added_at, removed = (np.array(values, np.int32) for values in lists)
        log = EventLog(self._board, states, parents, added_at, removed)
        return SearchRecord(states, parents, goal, lambda: log)
