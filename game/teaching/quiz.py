"""The quiz on a search's next step: evaluates a guess, and explains an incorrect one."""

from typing import NamedTuple

from game.maze import Position
from game.runtime.i18n import _
from game.search.buffers import NONE
from game.search.events import Change
from game.teaching.replay.search_timeline import SearchTimeline
from game.teaching.replay.tile_index import TileIndex
from game.teaching.wording import (
    describe_direction,
    explain_impassable,
    explain_no_move,
    format_arrows,
    format_position,
)

SearchIndex = TileIndex[SearchTimeline]


class Guess(NamedTuple):
    position: Position
    reason: str  # why it is incorrect; empty if it is correct

    @property
    def is_correct(self) -> bool:
        return not self.reason


class Quiz:
    """A quiz on the search of `index`. Only the first guess at each step is scored."""

    def __init__(self, index: SearchIndex) -> None:
        self.index = index
        self.feedback: dict[int, Guess] = {}  # the latest guess, under the step that displays it
        self._first_results: dict[int, bool] = {}  # by step

    @property
    def score(self) -> dict[str, int]:
        return {"correct": sum(self._first_results.values()), "asked": len(self._first_results)}

    def get_question(self, step: int) -> str:
        """Return the question about the step after `step`."""
        messages = self.index.timeline.lesson.quiz
        is_removal = self.index.timeline.get_event(step + 1).change is Change.REMOVE
        return _(messages.ask_remove if is_removal else messages.ask_add)

    def submit_guess(self, step: int, position: Position) -> Guess:
        guess = evaluate_guess(self.index, step, position)
        self._first_results.setdefault(step, guess.is_correct)
        self.feedback = {step + guess.is_correct: guess}
        return guess

    def format_report(self, title: str) -> str:
        """Return the score as one line to hand in, with `title` and the search's step count."""
        timeline, order = self.index.timeline, format_arrows(self.index.timeline.actions)
        return _(
            "{title}, {engine} {order}: {correct} of {asked} right at the first try ({steps} steps)"
        ).format(
            title=title, engine=timeline.name, order=order, steps=timeline.last_step, **self.score
        )


def evaluate_guess(index: SearchIndex, step: int, position: Position) -> Guess:
    """Evaluate the guess that the step after `step` happens at `position`."""
    timeline = index.timeline
    change, node = timeline.get_event(step + 1)
    if timeline.get_state(node).position == position:
        return Guess(position, "")
    explain = _explain_not_removed if change is Change.REMOVE else explain_not_added
    return Guess(position, explain(index, step, position))


def explain_not_added(index: SearchIndex, step: int, position: Position) -> str:
    """Explain why the step after `step`, which adds a node, adds none at `position`."""
    timeline = index.timeline
    current = timeline.get_state(timeline.get_current_node(step))
    fields = {"cell": format_position(position), "current": format_position(current.position)}
    moves = (timeline.maze.move(current, direction) for direction in timeline.actions)
    move = next((move for move in moves if move.made and move.after.position == position), None)
    if position == current.position and move is None:
        return _("{cell} still has a neighbour to try.").format(**fields)
    if move is None:
        return explain_no_move(timeline.maze, current, position)
    known = index.find_node(step, move.after)
    if known != NONE and timeline.is_marked(step, known):
        return _(timeline.lesson.quiz.seen).format(**fields)
    first = timeline.get_move_to(timeline.get_event(step + 1).node).direction
    if timeline.actions.index(move.direction) < timeline.actions.index(first):
        return _("{cell} has been tried from {current} already.").format(**fields)
    text = _("{cell} comes later: {first} is tried before {direction}.")
    return text.format(
        first=describe_direction(first), direction=describe_direction(move.direction), **fields
    )


def _explain_not_removed(index: SearchIndex, step: int, position: Position) -> str:
    """Explain why the step after `step`, which removes a node, removes none at `position`."""
    timeline = index.timeline
    if reason := explain_impassable(timeline.maze, position):
        return reason
    if timeline.frontier_is_path:
        top = timeline.get_state(timeline.get_current_node(step)).position
        return _(timeline.lesson.quiz.not_next).format(current=format_position(top))
    if frontier_nodes := index.get_frontier_nodes_at(step, position):
        return timeline.explain_not_next(step, frontier_nodes)
    if index.get_nodes_at(step, position):
        return _("{cell} has been taken already.").format(cell=format_position(position))
    return _("{cell} has not been added yet.").format(cell=format_position(position))
