"""The contents of a stack, queue or open set at any step, derived from the event log."""

from bisect import bisect_right
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from game.maze import Direction, Move
from game.maze.board import IntArray
from game.runtime.i18n import _
from game.search import Result
from game.search.buffers import NONE
from game.search.events import Change
from game.search.heuristic import STRAIGHT
from game.teaching.lesson import Lesson
from game.teaching.replay.search_timeline import SearchTimeline
from game.teaching.wording import format_arrows, format_length, format_position

_MIN_SNAPSHOT_INTERVAL = 1024  # steps between snapshots of an open set


class Queue(SearchTimeline):
    """Nodes are removed in insertion order, so the queue is a range of consecutive nodes."""

    def get_frontier_slice(self, step: int, first: int, count: int) -> list[int]:
        return list(range(self._get_front(step), self.count_nodes(step))[first : first + count])

    def get_frontier_rank(self, step: int, node: int) -> int:
        return node - self._get_front(step)

    def _get_front(self, step: int) -> int:
        return step + 1 - self.count_nodes(step)


class Stack(SearchTimeline):
    """A node's height in the stack is constant, so each height holds the node last pushed there."""

    grows_rightwards = True

    def __init__(self, result: Result, lesson: Lesson) -> None:
        super().__init__(result, lesson)
        pushes = np.arange(len(self.parents), dtype=np.int32)  # number of pushes before each node's
        self._heights = pushes - (self.added_at - pushes)
        self._by_height = np.argsort(self._heights, kind="stable").astype(np.int32)
        self._height_ends = np.cumsum(np.bincount(self._heights), dtype=np.int32)

    def get_frontier_slice(self, step: int, first: int, count: int) -> list[int]:
        heights = range(self.get_frontier_size(step))[::-1][first : first + count]
        return [self._find_last_pushed(step, height) for height in heights]

    def get_frontier_rank(self, step: int, node: int) -> int:
        return self.get_frontier_size(step) - 1 - int(self._heights[node])

    def _find_last_pushed(self, step: int, height: int) -> int:
        """Return the last node pushed at `height` up to `step`, or `NONE`."""
        if height >= len(self._height_ends):
            return NONE
        start = int(self._height_ends[height - 1]) if height else 0
        peers = self._by_height[start : self._height_ends[height]]
        pushed = bisect_right(peers, self.count_nodes(step) - 1)
        return int(peers[pushed - 1]) if pushed else NONE


class PathStack(Stack):
    """A node stays on the stack while its neighbours are tried, so the stack is the path."""

    frontier_is_path = True

    def get_current_node(self, step: int) -> int:
        change, node = self.get_event(step)
        return self.get_parent(node) if change is Change.REMOVE else node

    def describe_node(self, step: int, node: int) -> str:
        if self.result.found and node == len(self.parents) - 1:
            return _("exit")
        direction = self.get_next_direction(step, node)
        return (
            _("all tried")
            if direction is None
            else _("next {direction}").format(direction=format_arrows([direction]))
        )

    def get_widest_detail(self) -> str:
        return _("all tried")

    def get_next_direction(self, step: int, node: int) -> Direction | None:
        """Return the direction that `node` tries next after `step`, or None if none is left."""
        child = self._find_last_pushed(step, int(self._heights[node]) + 1)
        tried = self.actions.index(self.get_move_to(child).direction) + 1 if child > node else 0
        return self.actions[tried] if tried < len(self.actions) else None


class OpenSet(SearchTimeline):
    """The set at a step is rebuilt from the preceding snapshot, which keeps seeking fast."""

    shows_far_end = False  # that would require sorting the whole set

    def __init__(self, result: Result, lesson: Lesson) -> None:
        super().__init__(result, lesson)
        events = self.events
        assert events.g is not None
        assert events.h is not None
        assert events.priority is not None
        self._g, h = events.g, events.h
        all_scores = {"g": self._g, "h": h, "f": self._g + h}
        self._scores = {letter: all_scores[letter] for letter in lesson.scores}
        self._priority_name = lesson.scores[-1]
        self._priority = events.priority
        self._max_priority = int(self._priority.max()) / STRAIGHT
        self._interval = max(self.max_frontier_size, _MIN_SNAPSHOT_INTERVAL)
        self._snapshots = [np.zeros(1, np.int32)]
        for step in range(self._interval, self.last_step + 1, self._interval):
            self._snapshots.append(self._get_open_nodes(step, len(self._snapshots) - 1))

    def get_frontier_slice(self, step: int, first: int, count: int) -> list[int]:
        open_nodes, stop = self._get_open_nodes(step, step // self._interval), first + count
        if stop < len(open_nodes):  # only the best need sorting
            priorities = self._priority[open_nodes]
            open_nodes = open_nodes[priorities <= np.partition(priorities, stop)[stop]]
        newest_first = open_nodes[::-1]
        ranked = newest_first[np.argsort(self._priority[newest_first], kind="stable")]
        return [int(node) for node in ranked[first:stop]]

    def get_frontier_rank(self, step: int, node: int) -> int:
        open_nodes = self._get_open_nodes(step, step // self._interval)
        excess = self._priority[open_nodes] - self._priority[node]
        return int(np.count_nonzero((excess < 0) | ((excess == 0) & (open_nodes > node))))

    def describe_node(self, step: int, node: int) -> str:
        return "  ".join(
            f"{letter} {format_length(score)}" for letter, score in self.get_scores(node).items()
        )

    def get_widest_detail(self) -> str:
        return "  ".join(f"{letter} {self.get_widest_score()}" for letter in self._scores)

    def get_scores(self, node: int) -> dict[str, float]:
        return {letter: int(scores[node]) / STRAIGHT for letter, scores in self._scores.items()}

    def get_widest_score(self) -> str:
        return f"{self._max_priority:.{0 if self.maze.moves == '4' else 2}f}"

    def get_tile_numbers(self, nodes: IntArray) -> NDArray[np.float64]:
        """Return the lesson's first score for each of `nodes`: g, or h if g is unused."""
        return self._scores[self.lesson.scores[0]][nodes] / STRAIGHT

    def get_move_to(self, node: int) -> Move:
        """Return the move to `node`.

        A portal can be entered straight or diagonally; g tells which.
        """
        diagonal = bool((self._g[node] - self._g[self.get_parent(node)]) % STRAIGHT)
        return next(
            move for move in self._get_moves_to(node) if move.direction.diagonal == diagonal
        )

    def is_marked(self, step: int, node: int) -> bool:
        """Return True unless the current node at `step` is about to update `node`."""
        if (removal_step := int(self.removed_at[node])) > self.last_step:
            return True
        change, other = self.get_event(removal_step)
        return change is not Change.UPDATE or self.get_parent(other) != self.get_current_node(step)

    def explain_not_next(self, step: int, frontier_nodes: list[int]) -> str:
        own, least = (
            int(self._priority[frontier_nodes].min()),
            int(self._priority[self.get_event(step + 1).node]),
        )
        tie = _("{cell} ties at {score} = {own}, and a tie goes to the cell that was added last.")
        return (_(self.lesson.quiz.not_next) if own > least else tie).format(
            cell=format_position(self.get_state(frontier_nodes[0]).position),
            score=self._priority_name,
            own=format_length(own / STRAIGHT),
            least=format_length(least / STRAIGHT),
        )

    def _get_sentence_fields(self, node: int) -> dict[str, str]:
        fields = {"g": format_length(int(self._g[node]) / STRAIGHT)}
        fields |= {letter: format_length(score) for letter, score in self.get_scores(node).items()}
        if "f" in fields:
            g, h, f = (fields[letter] for letter in "ghf")
            equals = "=" if Decimal(g) + Decimal(h) == Decimal(f) else "≈"  # each is rounded alone
            fields["sum"] = f"{g}+{h}{equals}{f}"
        return super()._get_sentence_fields(node) | fields

    def _get_open_nodes(self, step: int, snapshot: int) -> IntArray:
        """Return the open set at `step`, oldest first.

        `snapshot` indexes a snapshot not after `step`.
        """
        since = np.arange(
            self.count_nodes(snapshot * self._interval), self.count_nodes(step), dtype=np.int32
        )
        nodes = np.concatenate([self._snapshots[snapshot], since])
        return np.compress(self.removed_at[nodes] > step, nodes)
