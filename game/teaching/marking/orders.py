"""Marks a visiting order or a table of steps against an engine's replay.

Both are compared as n×3 arrays of steps: 1 to add or 0 to remove, then the row and the column.
"""

from collections.abc import Iterator
from functools import cache
from itertools import permutations

import numpy as np

from game.maze import COMPASS, Direction, Maze, Position
from game.maze.board import IntArray
from game.runtime import jobs
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.search import ENGINES, search
from game.search.events import Change, EventLog
from game.search.order import format_order
from game.teaching.lessons import LESSONS, create_timeline
from game.teaching.marking.answers import Answer
from game.teaching.marking.mark import CONVENTIONS, Convention, Mark
from game.teaching.marking.paths import explain_wrong_start
from game.teaching.marking.tables import TableRow
from game.teaching.quiz import SearchIndex, evaluate_guess, explain_not_added
from game.teaching.replay.tile_index import TileIndex
from game.teaching.wording import format_length, format_position

# Larger traces are not written by hand, and each alternative engine or order costs a search.
_MAX_COMPARED_CELLS = 2000
_SCORE_TOLERANCE = 0.051  # a score may be rounded to one decimal

Order = tuple[Direction, ...]


class OrderMarker:
    """Marks any number of answers to one maze. `index` is the engine's replay."""

    def __init__(self, index: SearchIndex, convention: Convention | None = None) -> None:
        self._index, self._convention = index, convention or Convention()
        self._timeline = timeline = index.timeline
        self._engine, self._name = timeline.result.engine, timeline.name
        self._order = timeline.actions[: len(timeline.maze.directions)]  # without waiting
        self._get_variant_steps = cache(self._search_variant)

    @classmethod
    def from_engine(
        cls, maze: Maze, engine: str, order: Order | None, convention: Convention
    ) -> "OrderMarker":
        """Return a marker for the search of `maze` by `engine`, in the direction `order`."""
        return cls(TileIndex(create_timeline(search(maze, engine, order=order))), convention)

    def mark(self, answer: Answer) -> Mark:
        """Mark `answer`. `first_wrong` indexes its positions, or its rows if it has removals."""
        if not (answer.added_positions or answer.positions):
            text = _("The answer should list the cells in the order in which {engine} adds them.")
            return Mark("wrong", text.format(engine=self._name), 0, step=0)
        convention, events = self._convention.resolve_for_answer(answer), self._timeline.events
        given = _convert_answer(answer, convention)
        has_removals = not given[:, 0].all()
        steps, expected = _convert_events(events, has_removals)
        positions = tuple((row, col) for row, col in given[:, 1:].tolist())
        shared = min(len(given), len(expected))
        differing = np.flatnonzero((given[:shared] != expected[:shared]).any(axis=1))
        index = int(differing[0]) if len(differing) else shared
        for number, row in enumerate(answer.rows[:index] if answer.added_positions else ()):
            if reason := self._check_columns(row, int(steps[number]), convention):
                reason = convention.convert_message(reason)
                return Mark("wrong", reason, number, (), positions, step=int(steps[number]))
        if index == len(given) == len(expected):
            added = tuple(
                position for position, row in zip(positions, given, strict=True) if row[0]
            )
            text = _("Right: the order in which {engine} adds its {count} cells.")
            if has_removals:
                text = _("Right: {engine}’s table, which adds {count} cells and removes {removed}.")
            reason = text.format(engine=self._name, count=len(added), removed=shared - len(added))
            return Mark("valid", reason, positions=added, kind="key")
        step = int(steps[index]) if index < len(steps) else self._timeline.last_step
        reason = convention.convert_message(self._explain_step(given, expected, index, step))
        if np.array_equal(given[:, 1:], self._timeline.get_positions(events.removed)):
            text = _("{reason} This is the order in which cells are removed, not added.")
            return Mark("wrong", text.format(reason=reason), index, (), positions, step=step)
        suggestions = self._suggest_conventions(answer, len(expected), has_removals)
        return Mark("wrong", reason, index, suggestions, positions, step=step)

    def _check_columns(self, row: TableRow, step: int, convention: Convention) -> str:
        """Return the mistake in the `from`, score or `size` column of `row`, or ""."""
        timeline, node = self._timeline, self._timeline.get_event(step).node
        text = _("Step {step}: “{column}” should be {right}, not {written}.")
        if row.parent and node:
            parent = timeline.get_state(timeline.get_parent(node)).position
            if (written := convention.convert_positions((row.parent,))[0]) != parent:
                right, wrong = format_position(parent), format_position(written)
                return text.format(step=step + 1, column=_("from"), right=right, written=wrong)
        for name, value in row.values:
            expected = (timeline.get_scores(node) | {"size": timeline.get_frontier_size(step)}).get(
                name, value
            )
            if abs(value - expected) > _SCORE_TOLERANCE:
                right, wrong = format_length(expected), format_length(value)
                return text.format(step=step + 1, column=_(name), right=right, written=wrong)
        return ""

    def _explain_step(self, given: IntArray, expected: IntArray, index: int, step: int) -> str:
        """Return why `given` diverges from `expected` at `index`, the replay's `step`."""
        written, right = (
            TableRow(bool(rows[index, 0]), _get_position(rows, index))
            if index < len(rows)
            else None
            for rows in (given, expected)
        )
        if written and not index and written.position != self._timeline.maze.entry:
            return explain_wrong_start(self._timeline.maze, written.position)
        words = {"engine": self._name, "step": str(step + 1)}
        for name, row in (("written", written), ("right", right)):
            if row:
                verb = getattr(LESSONS[self._engine].table, "add" if row.is_addition else "remove")
                cell = words[f"{name}_cell"] = format_position(row.position)
                words[name] = f"{_(verb)} {cell}"
        if not (written and right):
            text = {
                (True, True): _("{engine} has stopped by then, and never adds {written_cell}."),
                (True, False): _("{engine} has stopped before “{written}”."),
                (False, True): _("It stops too early: {engine} goes on to add {right_cell}."),
                (False, False): _("It stops too early: “{right}” comes next."),
            }[bool(written), any(row.is_addition for row in (written, right) if row)]
            return text.format(**words)
        if written.is_addition and right.is_addition:
            before = format_position(_get_position(given[:index][given[:index, 0] == 1], -1))
            reason = explain_not_added(self._index, step - 1, written.position)
            text = _("After {before} comes {right_cell}, not {written_cell}. {reason}")
            return text.format(before=before, reason=reason, **words)
        text = _("Step {step} should be “{right}”, not “{written}”. {reason}")
        return text.format(reason=self._explain_removal(written, right, step), **words).strip()

    def _explain_removal(self, written: TableRow, right: TableRow, step: int) -> str:
        """Return why `right` and not `written` happens at `step`, where one is a removal."""
        if not step:
            return ""
        if written.is_addition == right.is_addition:
            return evaluate_guess(self._index, step - 1, written.position).reason
        if step == 1 and written.is_addition and not self._timeline.frontier_is_path:
            return _("A cell is taken before its neighbours are added.")
        current = self._timeline.get_state(self._timeline.get_current_node(step - 1)).position
        text = _("{cell} has no neighbour left to add.")
        if right.is_addition:
            text = _("{cell} still has a neighbour to try.")
        return text.format(cell=format_position(current))

    def _suggest_conventions(
        self, answer: Answer, step_count: int, has_removals: bool
    ) -> tuple[str, ...]:
        """Return the smallest change of convention that makes `answer` right, if there is one."""
        steps_by_convention = {
            convention: steps
            for convention in CONVENTIONS
            if _get_position(steps := _convert_answer(answer, convention), 0)
            == self._timeline.maze.entry
        }
        is_small = (
            max(len(answer.positions), step_count // (1 + has_removals)) <= _MAX_COMPARED_CELLS
        )
        suggestions: list[tuple[str, ...]] = []
        for engine, order in self._iterate_variants(is_small) if steps_by_convention else ():
            changes = describe_variant(
                engine if engine != self._engine else None, order if order != self._order else None
            )
            if not suggestions or len(changes) < min(map(len, suggestions)):
                suggestions += [
                    (*convention.describe_differences(self._convention, answer), *changes)
                    for convention, steps in steps_by_convention.items()
                    if self._matches_variant(steps, engine, order, has_removals)
                ]
        return min(suggestions, key=len, default=())

    def _iterate_variants(self, is_small: bool) -> Iterator[tuple[str, Order]]:
        """Yield the engines and direction orders to try, the engine's own family first."""
        yield self._engine, self._order
        if is_small:
            colour = LESSONS[self._engine].colour
            family = [self._engine, *(name for name in ENGINES if LESSONS[name].colour == colour)]
            orders = list_common_orders(self._order)
            yield from ((engine, self._order) for engine in family)
            yield from ((engine, order) for engine in family for order in orders)
            yield from ((engine, self._order) for engine in ENGINES)

    def _matches_variant(
        self, given: IntArray, engine: str, order: Order, has_removals: bool
    ) -> bool:
        """Return whether `given` are the steps of `engine` in the direction `order`."""
        if LESSONS[engine].unmarks and (plain := ENGINES[engine].variant_of):
            # Unmarking may take a million steps. Until it repeats a cell it equals the plain
            # search, which rules out most orders cheaply.
            firsts = np.sort(np.unique(given, axis=0, return_index=True)[1])
            count = np.count_nonzero(firsts == np.arange(len(firsts)))
            plain_steps = self._get_variant_steps(plain, order, has_removals)
            if not np.array_equal(given[:count], plain_steps[:count]):
                return False
        return np.array_equal(given, self._get_variant_steps(engine, order, has_removals))

    def _search_variant(self, engine: str, order: Order, has_removals: bool) -> IntArray:
        """Return the steps of `engine` in `order`; empty if the maze has too many states."""
        jobs.checkpoint()
        try:
            events = search(self._timeline.maze, engine, order=order).events
        except MazeError:  # too many states
            return np.empty((0, 3), np.int32)
        return _convert_events(events, has_removals)[1]


def describe_variant(engine: str | None, order: Order | None) -> tuple[str, ...]:
    """Return the descriptions, with their options, of another `engine` and another `order`."""
    changes = []
    if engine:
        text = _("{title} (--order-of {engine})")
        changes.append(text.format(title=ENGINES[engine].label, engine=engine))
    if order:
        text = _("another order of directions (--order {order})")
        changes.append(text.format(order=format_order(order)))
    return tuple(changes)


def list_common_orders(order: Order) -> list[Order]:
    """Return the compass and reading orders of `order`; for four directions, then all others."""
    compass = tuple(sorted(order))
    rotations = [compass[first:] + compass[:first] for first in range(len(compass))]
    reading = tuple(sorted(compass, key=lambda direction: direction.offset))
    common = [forward[::stride] for forward in (*rotations, reading) for stride in (1, -1)]
    return [*common, *permutations(order)] if len(order) < len(COMPASS) else common


def _get_position(steps: IntArray, index: int) -> Position:
    return int(steps[index, 1]), int(steps[index, 2])


def _convert_answer(answer: Answer, convention: Convention) -> IntArray:
    rows = answer.rows if answer.added_positions else ()
    positions = convention.convert_positions(
        tuple(row.position for row in rows) or answer.positions
    )
    return np.column_stack(
        [[row.is_addition for row in rows] or [True] * len(positions), positions]
    )


def _convert_events(events: EventLog, has_removals: bool) -> tuple[IntArray, IntArray]:
    """Return the indices of the additions (and removals) in `events`, and their array of steps."""
    is_addition = events.changes == Change.ADD
    indices = np.flatnonzero(events.changes != Change.UPDATE if has_removals else is_addition)
    positions = events.board.get_hero_positions(events.states[events.nodes[indices]])
    return indices.astype(np.int32), np.column_stack([is_addition[indices], positions])
