"""Random access to the steps of a search's event log (see `game.search.events`).

The *frontier* is the stack, queue or open set: the nodes that were added and not yet removed.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.maze import Maze, Position, State
from game.maze.board import IntArray
from game.search.breadth_first import compute_depths
from game.search.buffers import NONE
from game.search.events import Change, Event, EventLog
from game.teaching.lesson import CodeLine, FrontierLabels
from game.teaching.wording import MAX_LISTED_CRATES, format_position

NEVER = np.iinfo(np.int32).max


class Narration(NamedTuple):
    sentence: str
    line: int  # of the code, from 0; `NONE` if no line belongs to the step


class SearchScore(NamedTuple):
    """A search's statistics. `steps` and `length` are None if it found no path."""

    steps: int | None
    length: float | None
    visited: int
    largest: int | None  # of its frontier


class Timeline(ABC):
    """Subclasses define the order of the frontier and the description of each step."""

    colour: str  # of the theme
    labels: FrontierLabels
    code: tuple[CodeLine, ...]
    path: IntArray  # n×2; empty if it found none

    frontier_is_path = False  # if so it is drawn as a line, and removed nodes are dead ends
    grows_rightwards = False  # in a strip; otherwise the next node to leave is on the left
    shows_far_end = True  # of a frontier that is too long to show whole

    def __init__(self, maze: Maze, events: EventLog) -> None:
        self.maze, self.events = maze, events
        self.parents, self.added_at = events.parents, events.added_at
        self.last_step = len(events) - 1
        self.removed_at = np.full(len(self.parents), NEVER, np.int32)  # or replaced by an update
        self.removed_at[events.removed] = np.flatnonzero(events.changes == Change.REMOVE)
        self._push_nodes: dict[int, int] = {}  # by node, the ancestor that last pushed a crate
        self._updates = np.empty(0, np.intp)
        if events.replaces is not None:
            self._updates = np.flatnonzero(events.replaces != NONE)
            self.removed_at[events.replaces[self._updates]] = self.added_at[self._updates]

    @property
    @abstractmethod
    def name(self) -> str:
        """The short name, for tables."""

    @property
    def title(self) -> str:
        """The full name, translated."""
        return self.name

    @property
    @abstractmethod
    def score(self) -> SearchScore: ...

    @abstractmethod
    def describe_step(self, step: int) -> Narration: ...

    @abstractmethod
    def explain_no_path(self) -> str: ...

    @abstractmethod
    def get_frontier_slice(self, step: int, first: int, count: int) -> list[int]:
        """Return up to `count` frontier nodes at `step`, from rank `first`.

        Rank 0 is removed next.
        """

    @abstractmethod
    def get_frontier_rank(self, step: int, node: int) -> int:
        """Return how many frontier nodes at `step` would be removed before `node`."""

    @abstractmethod
    def describe_node(self, step: int, node: int) -> str:
        """Return the text displayed beside the frontier node `node` at `step`."""

    @abstractmethod
    def get_widest_detail(self) -> str:
        """Return a text at least as wide as any from `describe_node`, for a stable layout."""

    @cached_property
    def depths(self) -> IntArray:
        """For each node, the number of moves from the start."""
        return compute_depths(self.parents)

    @cached_property
    def max_frontier_size(self) -> int:
        """The maximum number of nodes in the frontier at any step."""
        growth = np.full(len(self.parents), 2, np.int32)  # the node's own step is subtracted below
        growth[self._updates] = 1
        return int((np.cumsum(growth, dtype=np.int32) - 1 - self.added_at).max())

    def get_event(self, step: int) -> Event:
        return self.events[step]

    def get_state(self, node: int) -> State:
        return self.events.board.unpack_state(int(self.events.states[node]))

    def get_positions(self, nodes: IntArray) -> IntArray:
        """Return the `(row, col)` of each of `nodes` as an n×2 array."""
        return self.events.board.get_hero_positions(self.events.states[nodes])

    def get_thread_tag(self, node: int) -> str:
        """Return a tag for the taut thread of `node`, which is too long to print: the step that
        added it.
        """
        return f"~{self.added_at[node] + 1}" if self.maze.taut else ""

    def get_crate_tag(self, node: int) -> str:
        """Return a tag for the crates of `node`, or "" if the maze has none.

        It lists their positions or, if they are many, the step that last pushed one.
        """
        crates = self.get_state(node).crates if self.maze.start.crates else frozenset()
        if len(crates) <= MAX_LISTED_CRATES:
            return "".join(map(format_position, sorted(crates)))
        known, chain = self._push_nodes, [node]
        while chain[-1] not in known:
            parent = self.get_parent(chain[-1])
            if parent == NONE or self.get_state(parent).crates != crates:
                break
            chain.append(parent)
        known.update(dict.fromkeys(chain, known.get(chain[-1], chain[-1])))
        return str(self.added_at[known[node]] + 1)

    def get_widest_crate_tag(self) -> str:
        if (count := len(self.maze.start.crates)) > MAX_LISTED_CRATES:
            return str(self.last_step + 1)
        return format_position((self.maze.rows - 1, self.maze.cols - 1)) * count

    def get_widest_thread_tag(self) -> str:
        return f"~{self.last_step + 1}" if self.maze.taut else ""

    def get_widest_state(self) -> State:
        """Return a state whose text is at least as wide as that of any node."""
        corner, board = (self.maze.rows - 1, self.maze.cols - 1), self.events.board
        minotaur = self.get_state(0).minotaur and corner
        return State(corner, board.keys, bool(board.rules.gate_flag), minotaur)

    def count_nodes(self, step: int) -> int:
        """Return the number of nodes created up to and including `step`."""
        return bisect_right(self.added_at, step)

    def count_visited(self, step: int) -> int:
        count = self.count_nodes(step)
        return count - bisect_left(self._updates, count)

    def get_frontier_size(self, step: int) -> int:
        """Return the frontier's size at `step`. Every step either creates a node or removes one."""
        return self.count_visited(step) - (step + 1 - self.count_nodes(step))

    def is_in_frontier(self, step: int, node: int) -> bool:
        return bool(self.added_at[node] <= step < self.removed_at[node])

    def get_current_node(self, step: int) -> int:
        """Return the node being expanded at `step`, or `NONE`."""
        change, node = self.get_event(step)
        return node if change is Change.REMOVE else self.get_parent(node)

    def get_parent(self, node: int) -> int:
        return int(self.parents[node])

    def get_minotaur_path(self, step: int) -> tuple[Position, ...]:
        """Return the minotaur's position and its two steps, if `step` tries a move from the current
        node.
        """
        return ()

    def get_tile_numbers(self, nodes: IntArray) -> NDArray[Any]:
        """Return the number to display on the tile of each of `nodes`; by default its depth."""
        return self.depths[nodes]
