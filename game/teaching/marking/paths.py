"""Marks an answer that is a path, by walking it under the maze's own rules."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, lru_cache

import numpy as np

from game.maze import Direction, Maze, Move, Position, State, TooManyStatesError, tiles
from game.maze.directions import MOVE_RULE_NAMES, MOVE_RULES
from game.runtime import jobs
from game.runtime.errors import MazeError
from game.runtime.i18n import _, ngettext
from game.search import ENGINES, MAIN_ENGINES, Result, search
from game.search.engines import A_STAR, BFS, DFS
from game.teaching.marking.answers import Answer
from game.teaching.marking.mark import CONVENTIONS, Convention, Mark
from game.teaching.wording import (
    describe_direction,
    explain_blocked_move,
    explain_no_move,
    format_length,
    format_position,
)

_MAX_CACHED_MOVES = 2**15
_LENGTH_TOLERANCE = 0.051  # a stated length may be rounded to one decimal


class PathMarker:
    """Marks any number of answers to one maze, and runs each engine on it at most once."""

    def __init__(
        self,
        maze: Maze,
        convention: Convention | None = None,
        order: tuple[Direction, ...] | None = None,
    ) -> None:
        self.maze, self._convention, self.order = maze, convention or Convention(), order
        self._checker = _PathChecker(maze)
        self.search = cache(self._search)

    def mark(self, answer: Answer, name_dfs: bool = True) -> Mark:
        """Mark `answer`. With `name_dfs`, the message says if a longer path is that of DFS."""
        if answer.claims_no_path:
            return self._mark_no_path()
        convention = self._convention.resolve_for_answer(answer)
        mark = self._checker.check(answer, convention)
        if mark.is_correct:
            return _check_stated_length(answer, mark) or self._compare_length(mark, name_dfs)
        mark = replace(mark, reason=convention.convert_message(mark.reason))
        if engine := self._visiting_orders.get(np.array(mark.positions, np.int32).tobytes()):
            text = _(
                "{reason} These are all the cells that {engine} visits, and not only its path."
            )
            return replace(mark, reason=text.format(reason=mark.reason, engine=engine))
        return replace(mark, correct_with=self._suggest_conventions(answer))

    def _search(self, engine: str) -> Result | None:
        """Return the result of `engine`, or None if the maze has too many states."""
        with suppress(TooManyStatesError):
            return search(self.maze, engine, order=self.order)
        return None

    @cached_property
    def _visiting_orders(self) -> dict[bytes, str]:
        """Each main engine's label, keyed by the positions it adds, which many submit as a path."""
        return {
            result.board.get_hero_positions(result.record.added).tobytes(): ENGINES[engine].label
            for engine in reversed(MAIN_ENGINES)
            if (result := self.search(engine)) is not None
        }

    def _mark_no_path(self) -> Mark:
        if (best := self.search(BFS)) is None:
            return Mark("error", _("Not checked: the maze has too many states to search."))
        if best.steps is None:
            return Mark("valid", _("Right: there is no path."), kind="no path")
        text = _("The answer says that there is no path, but there is one of {steps}.")
        return Mark("wrong", text.format(steps=_format_steps(best.steps)), 0)

    def _compare_length(self, mark: Mark, name_dfs: bool) -> Mark:
        """Return the verdict and reason for `mark`, a path that reaches an exit."""
        steps, length, best = len(mark.positions) - 1, mark.length or 0, self.search(BFS)
        if best is None:
            text = _("A path of {steps}. Whether it is a shortest one was not checked.")
            return replace(mark, reason=text.format(steps=_format_steps(steps)), kind="unchecked")
        # Only diagonals and mud can make another path shorter than one with the fewest steps.
        is_weighted = tiles.has_trait(self.maze.tile_types, tiles.Trait.WEIGHTED)
        cheapest = self.search(A_STAR) if is_weighted or self.maze.moves != "4" else None
        min_length = (cheapest.length or 0) if cheapest else 0
        is_cheapest = bool(cheapest) and math.isclose(length, min_length)
        if steps == best.steps and (is_cheapest or not cheapest):
            text = _("A shortest path, of {steps}.")
        elif steps == best.steps:
            text = _("The fewest steps, {count}. Its length is {length}, and the least is {least}.")
        elif is_cheapest:
            text = _("The least length, {length}. It has {steps}, and the fewest is {fewest}.")
        else:
            text = _("A path of {steps}, but the shortest has {fewest}.")
        reason = text.format(
            steps=_format_steps(steps),
            count=steps,
            fewest=best.steps,
            length=format_length(length),
            least=format_length(min_length),
        )
        if steps == best.steps or is_cheapest:
            return replace(mark, verdict="shortest", reason=reason)
        if name_dfs and (dfs := self.search(DFS)) and np.array_equal(dfs.path, mark.positions):
            reason = _("{reason} It is the path that DFS finds.").format(reason=reason)
        return replace(mark, reason=reason, kind="longer")

    def _suggest_conventions(self, answer: Answer) -> tuple[str, ...]:
        """Return the smallest change of convention that makes `answer` right, if there is one."""
        changes = [
            (convention.describe_differences(self._convention, answer) + rule, convention, checker)
            for convention in (CONVENTIONS if answer.positions else [self._convention])
            for rule, checker in self._move_rule_variants
        ]
        for differences, convention, checker in sorted(changes, key=lambda item: len(item[0]))[1:]:
            if checker.check(answer, convention).is_correct:
                return tuple(differences)
        return (_("both ends written in"),) if self._is_missing_only_ends(answer) else ()

    def _is_missing_only_ends(self, answer: Answer) -> bool:
        """Return whether `answer` is correct once the entry, and perhaps an exit, is added."""
        entry = self.maze.entry
        positions = self._convention.resolve_for_answer(answer).convert_positions(answer.positions)
        if not positions or positions[0] == entry:
            return False  # a path that only stops short may well be unfinished
        ends = [(), *((end,) for end in self.maze.exits if math.dist(end, positions[-1]) < 2)]
        paths = (Answer((entry, *positions, *end)) for end in ends)
        return any(self._checker.check(path, Convention()).is_correct for path in paths)

    @cached_property
    def _move_rule_variants(self) -> list[tuple[list[str], "_PathChecker"]]:
        """A checker for each move rule that the maze allows, with the option that selects it."""
        variants: list[tuple[list[str], _PathChecker]] = [([], self._checker)]
        for moves in reversed(MOVE_RULES):  # the stricter rule first
            if moves not in ("4", self.maze.moves):
                option = _("{rule} (--moves {moves})")
                option = option.format(rule=_(MOVE_RULE_NAMES[moves]), moves=moves)
                with suppress(MazeError):  # some tiles need four directions
                    variants.append(([option], _PathChecker(replace(self.maze, moves=moves))))
        return variants


class _PathChecker:
    """Walks answers. A path to an exit is `valid`, with no reason yet; any other is `wrong`."""

    def __init__(self, maze: Maze) -> None:
        self._maze, self._board, self._exits = maze, maze.create_board(), set(maze.exits)
        # A class's answers repeat the same moves.
        self._move = lru_cache(_MAX_CACHED_MOVES)(self._board.move)
        self._find_moves = lru_cache(_MAX_CACHED_MOVES)(self._list_moves)

    def check(self, answer: Answer, convention: Convention) -> Mark:
        """Walk `answer`, whose positions follow `convention`, and return its mark."""
        if answer.directions:
            return self._check_directions(answer.directions)
        positions = convention.convert_positions(answer.positions)
        if positions[0] in self._exits and positions[0] != self._maze.entry:
            return self._check_reversed(positions)
        return self._check_forward(positions)

    def _check_directions(self, directions: Sequence[Direction]) -> Mark:
        """Walk `directions` from the entry, and return the mark."""
        state, positions, length = self._maze.start, [self._maze.entry], 0.0
        for number, direction in enumerate(directions, 1):
            jobs.checkpoint()
            move, is_past_exit = self._move(state, direction), state.position in self._exits
            if is_past_exit or not move.made:
                reason = _("Move {number}, {direction} from {cell}: {reason}").format(
                    number=number,
                    direction=describe_direction(direction),
                    cell=format_position(state.position),
                    reason=_explain_move_from_exit(state)
                    if is_past_exit
                    else explain_blocked_move(self._maze, move),
                )
                (row, col), (down, across) = state.position, direction.offset
                return Mark("wrong", reason, number, (), (*positions, (row + down, col + across)))
            state, length = move.after, length + _get_move_length(move)
            positions.append(state.position)
        return self._check_end(tuple(positions), length)

    def _check_forward(self, positions: tuple[Position, ...]) -> Mark:
        """Walk `positions`, which must begin at the entry, and return the mark."""
        if positions[0] != self._maze.entry:
            return Mark("wrong", explain_wrong_start(self._maze, positions[0]), 0, (), positions)
        # Two moves may end on one tile in different states, so all that fit are followed.
        lengths = {self._maze.start: 0.0}
        for number, position in enumerate(positions[1:], 1):
            reached: dict[State, float] = {}
            for state, length in lengths.items():
                for after, move_length in self._find_moves(state, position):
                    reached[after] = min(length + move_length, reached.get(after, math.inf))
            if not reached:
                return self._reject_step(positions, number, next(iter(lengths)), position)
            lengths = reached
        return self._check_end(positions, min(lengths.values()))

    def _check_reversed(self, positions: tuple[Position, ...]) -> Mark:
        """Walk `positions`, which begin at an exit. `first_wrong` indexes them as written."""
        mark = replace(self._check_forward(positions[::-1]), positions=positions)
        if mark.first_wrong is None:
            return mark
        for number, position in enumerate(positions[1:] if self._maze.position_is_state else (), 1):
            state, after = State(position), positions[number - 1]
            if self._maze.is_wall(position):
                return self._reject_step(positions, number, State(after), position)
            if not self._find_moves(state, after):
                return self._reject_step(positions, number, state, after)
        return replace(mark, first_wrong=len(positions) - 1 - mark.first_wrong)

    def _list_moves(self, state: State, position: Position) -> list[tuple[State, float]]:
        """Return the resulting state and the length of each move from `state` to `position`."""
        jobs.checkpoint()
        down, across = position[0] - state.position[0], position[1] - state.position[1]
        towards = Direction.from_offset(((down > 0) - (down < 0), (across > 0) - (across < 0)))
        directions = self._maze.actions if self._board.slides_or_jumps else (towards,)
        return [
            (move.after, _get_move_length(move))
            for move in (self._board.move(state, direction) for direction in directions)
            if move.made and move.after.position == position and state.position not in self._exits
        ]

    def _reject_step(
        self, positions: tuple[Position, ...], number: int, state: State, target: Position
    ) -> Mark:
        """Return the mark for `positions`, whose step `number` fails from `state` to `target`."""
        if state.position in self._exits and not self._maze.is_wall(target):
            reason = _explain_move_from_exit(state)
        elif target == state.position and not state.minotaur:
            reason = _("{cell} is written twice in a row.").format(cell=format_position(target))
        else:
            reason = explain_no_move(self._maze, state, target)
        text = _("Step {number}: {reason}").format(number=number, reason=reason)
        return Mark("wrong", text, number, (), positions)

    def _check_end(self, positions: tuple[Position, ...], length: float) -> Mark:
        """Return the mark for the legal walk `positions` of `length`, which must end at an exit."""
        if positions[-1] in self._exits:
            return Mark("valid", "", positions=positions, length=length)
        text = _("The path ends at {cell}, which is not an exit.")
        reason = text.format(cell=format_position(positions[-1]))
        return Mark("wrong", reason, len(positions) - 1, (), positions)


def explain_wrong_start(maze: Maze, position: Position) -> str:
    text = _("The answer starts at {cell}, but the entry is {entry}.")
    return text.format(cell=format_position(position), entry=format_position(maze.entry))


def _check_stated_length(answer: Answer, mark: Mark) -> Mark | None:
    """Return a wrong mark if `answer` states lengths, and none is that of its path in `mark`."""
    steps = len(mark.positions) - 1
    for stated, counts_moves in answer.stated_lengths:
        accepted = (steps,) if counts_moves else (steps, steps + 1, mark.length or 0)
        if any(abs(stated - length) < _LENGTH_TOLERANCE for length in accepted):
            return None
    if not answer.stated_lengths:
        return None
    text = _("The path reaches the exit in {steps}, but the answer says {stated}.")
    reason = text.format(
        steps=_format_steps(steps), stated=f"{answer.stated_lengths[0].value:.10g}"
    )
    return Mark("wrong", reason, steps, (), mark.positions)


def _explain_move_from_exit(state: State) -> str:
    text = _("{cell} is an exit, and a path ends there.")
    return text.format(cell=format_position(state.position))


def _get_move_length(move: Move) -> float:
    return move.cost * (math.sqrt(2) if move.direction.diagonal else 1)


def _format_steps(count: int) -> str:
    return ngettext("{count} step", "{count} steps", count).format(count=count)
