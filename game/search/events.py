"""A search as a sequence of add, remove and update events, which is all that a replay needs.

A *node* is one insertion of a state into the frontier; nodes are numbered in insertion order. A
state has several nodes if it was updated, or unmarked and pushed again. Step 0 adds the start, and
each later step is one event.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.maze import Board
from game.maze.board import IntArray
from game.search.buffers import NONE


class Change(IntEnum):
    ADD = 0
    REMOVE = 1
    UPDATE = 2  # a shorter path was found to a state that is still in the open set


class Event(NamedTuple):
    change: Change
    node: int


@dataclass(frozen=True, eq=False)
class EventLog:
    """The events of one search, stored as arrays because a large search has millions."""

    board: Board
    states: IntArray  # for each node, its packed state
    parents: IntArray  # for each node, the node that it was reached from, or NONE
    added_at: IntArray  # for each node, its step
    removed: IntArray  # the nodes that were removed, in order; they fill the other steps
    replaces: IntArray | None = None  # for each node, the one that it updates, or NONE
    g: NDArray[np.int64] | None = None  # in an open set: each node's length so far,
    h: NDArray[np.int64] | None = None  # its estimate of the rest,
    priority: NDArray[np.int64] | None = None  # and its rank; all in units of `STRAIGHT`

    def __len__(self) -> int:
        return len(self.added_at) + len(self.removed)

    def __getitem__(self, step: int) -> Event:
        return Event(Change(self.changes[step]), int(self.nodes[step]))

    def __iter__(self) -> Iterator[Event]:
        return map(Event, map(Change, self.changes.tolist()), self.nodes.tolist())

    @cached_property
    def changes(self) -> NDArray[np.uint8]:
        """For each step, its `Change`."""
        changes = np.full(len(self), Change.REMOVE, np.uint8)
        changes[self.added_at] = Change.ADD
        if self.replaces is not None:
            changes[self.added_at[self.replaces != NONE]] = Change.UPDATE
        return changes

    @cached_property
    def nodes(self) -> IntArray:
        """For each step, the node that it adds or removes."""
        nodes = np.empty(len(self), np.int32)
        nodes[self.added_at] = np.arange(len(self.added_at), dtype=np.int32)
        nodes[self.changes == Change.REMOVE] = self.removed
        return nodes


def compute_add_steps(parents: IntArray, removed: IntArray) -> IntArray:
    """Return `EventLog.added_at`, given each node's `parents` and the order of `removed` nodes.

    The search must remove a node and then add its neighbours.
    """
    removals = np.zeros(len(parents), np.int32)
    removals[removed] = np.arange(1, len(removed) + 1, dtype=np.int32)
    added_at = np.arange(len(parents), dtype=np.int32)
    added_at[1:] += removals[parents[1:]]
    return added_at
