"""An engine's timeline, described with the texts of its lesson."""

from functools import cached_property, lru_cache

from game.maze import Move, Position
from game.runtime.i18n import _, ngettext
from game.search import ENGINES, Result
from game.search.events import Change
from game.search.solving import format_push_limit_message
from game.teaching.lesson import Lesson, StepKind
from game.teaching.replay.timeline import Narration, SearchScore, Timeline
from game.teaching.wording import describe_move, describe_state, format_position


class SearchTimeline(Timeline):
    """A subclass for each kind of frontier is in `frontiers.py`."""

    def __init__(self, result: Result, lesson: Lesson) -> None:
        super().__init__(result.maze, result.events)
        self.result, self.lesson, self.actions = result, lesson, result.order
        self.colour, self.labels, self.code = lesson.colour, lesson.labels, lesson.pseudocode
        self.path = result.path
        # The panels query the same few nodes in every frame.
        self._get_moves_to = lru_cache(maxsize=256)(self._find_moves_to)

    @property
    def name(self) -> str:
        return ENGINES[self.result.engine].label

    @property
    def title(self) -> str:
        return _(self.lesson.title)

    @cached_property
    def score(self) -> SearchScore:
        return SearchScore(
            self.result.steps, self.result.length, self.result.visited, self.max_frontier_size
        )

    def get_move_to(self, node: int) -> Move:
        """Return the move from the parent of `node` to `node`."""
        return self._get_moves_to(node)[0]

    def describe_step(self, step: int) -> Narration:
        kind, node = self._classify_step(step), self.get_event(step).node
        text, line = self.lesson.sentences[kind]
        if kind is StepKind.FOUND and node == 0:
            text = _("The entry, {cell}, is the exit, so the path has no steps.")
        return Narration(_(text).format(**self._get_sentence_fields(node)), line)

    def get_minotaur_path(self, step: int) -> tuple[Position, ...]:
        change, node = self.get_event(step)
        if (
            change is Change.REMOVE
            or node in (0, self.get_current_node(step))
            or not self.maze.start.minotaur
        ):
            return ()
        move = self.get_move_to(node)
        return (move.before.minotaur, *move.minotaur_steps) if move.before.minotaur else ()

    def explain_no_path(self) -> str:
        if self.result.hit_limit:
            return format_push_limit_message()
        return _("No path: the exit cannot be reached from the entry.")

    def describe_node(self, step: int, node: int) -> str:
        if node == 0:
            return _("entry")
        return _("from {cell}").format(
            cell=format_position(self.get_state(self.get_parent(node)).position)
        )

    def get_widest_detail(self) -> str:
        return _("from {cell}").format(
            cell=format_position((self.maze.rows - 1, self.maze.cols - 1))
        )

    def get_scores(self, node: int) -> dict[str, float]:
        """Return the scores of `node` (g, h, f) that the lesson displays, by name."""
        return {}

    def get_widest_score(self) -> str:
        return ""

    def is_marked(self, step: int, node: int) -> bool:
        """Return whether `node` prevents the current node at `step` from adding the same state."""
        return not self.lesson.unmarks or self.is_in_frontier(step, node)

    def explain_not_next(self, step: int, frontier_nodes: list[int]) -> str:
        """Explain why none of `frontier_nodes`, which share a tile, is removed after `step`."""
        return _(self.lesson.quiz.not_next).format(
            cell=format_position(self.get_state(frontier_nodes[0]).position),
            rank=min(self.get_frontier_rank(step, node) for node in frontier_nodes) + 1,
        )

    def _classify_step(self, step: int) -> StepKind:
        if step == self.last_step:
            if self.result.found:
                return StepKind.FOUND
            return StepKind.STOPPED if self.result.hit_limit else StepKind.NO_PATH
        return StepKind[self.get_event(step).change.name] if step else StepKind.START

    def _get_sentence_fields(self, node: int) -> dict[str, str]:
        moves = int(self.depths[node])
        fields = {
            "cell": describe_state(self.get_state(node)),
            "distance": ngettext("{count} move", "{count} moves", moves).format(count=moves),
        }
        if node:
            move = self.get_move_to(node)
            fields |= {
                "parent": format_position(move.before.position),
                "direction": describe_move(self.maze, move),
            }
        return fields

    def _find_moves_to(self, node: int) -> list[Move]:
        before, after = self.get_state(self.get_parent(node)), self.get_state(node)
        board = self.maze.create_board()
        moves = (board.move(before, direction) for direction in self.actions)
        return [move for move in moves if move.made and move.after == after]
