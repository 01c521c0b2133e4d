"""Marks each part of a file. A part that names an engine must match that engine's result."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from game.maze import Maze, Position
from game.runtime import jobs
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.search import ENGINES, search
from game.search.engines import BFS, DFS
from game.search.solving import format_push_limit_message
from game.teaching.marking.answers import Answer
from game.teaching.marking.mark import Convention, Mark
from game.teaching.marking.orders import Order, OrderMarker, describe_variant, list_common_orders
from game.teaching.marking.parts import Part
from game.teaching.marking.paths import PathMarker
from game.teaching.wording import format_position

_MAX_TILES = 10_000  # for trying other direction orders, each of which costs a search


class PartMarker:
    """Marks any number of parts for one maze. `order_of` is the engine of the whole class."""

    def __init__(
        self, maze: Maze, convention: Convention, order: Order | None, order_of: str | None
    ) -> None:
        self._maze, self._convention, self._order = maze, convention, order
        self._order_of = order_of
        self.path_marker = PathMarker(maze, convention, order)
        self._get_order_marker = cache(
            lambda engine: OrderMarker.from_engine(maze, engine, order, convention)
        )
        self._get_engine_path = cache(self._search)

    def mark(self, part: Part) -> Mark:
        """Mark `part` as any path, as its engine's path, or as its engine's order or table."""
        if isinstance(part.answer, MazeError):
            return Mark("error", str(part.answer))
        engine = part.engine or self._order_of
        if self._order_of and ENGINES[self._order_of].variant_of == engine in (DFS, BFS):
            engine = self._order_of  # the class calls its textbook's variant plain DFS or BFS
        try:
            if engine is None:
                return self.path_marker.mark(part.answer)
            if part.kind == "path":
                return self._mark_path(part.answer, engine)
            return self._get_order_marker(engine).mark(part.answer)
        except MazeError as error:  # too many states for this engine
            return Mark("error", str(error))

    def _mark_path(self, answer: Answer, engine: str) -> Mark:
        """Mark `answer`, which is correct only if it is the path that `engine` finds."""
        mark = self.path_marker.mark(answer, name_dfs=False)
        if not mark.is_correct or answer.claims_no_path:
            return mark
        stride = 1 if mark.positions[0] == self._maze.entry else -1  # written from the exit back
        given, key = mark.positions, self._get_engine_path(engine, self._order)[::stride]
        if not key:
            return Mark("error", format_push_limit_message())
        label = ENGINES[engine].label
        if given == key:
            text = _("It is the path that {engine} finds. {reason}")
            return replace(mark, reason=text.format(engine=label, reason=mark.reason), kind="key")
        pairs = enumerate(zip(given, key, strict=False))
        step = next((index for index, (a, b) in pairs if a != b), min(len(given), len(key)) - 1)
        reason = _(
            "The path reaches an exit, but {engine}’s has {right} at step {step}, not {cell}."
        ).format(
            engine=label,
            right=format_position(key[step]),
            step=step,
            cell=format_position(given[step]),
        )
        reason = self._convention.resolve_for_answer(answer).convert_message(reason)
        suggestion = next(self._suggest_conventions(given[::stride], engine), ())
        return Mark("wrong", reason, step, suggestion, given)

    def _suggest_conventions(
        self, path: tuple[Position, ...], engine: str
    ) -> Iterator[tuple[str, ...]]:
        """Yield each variant of `engine`, and each direction order, that finds `path`."""
        if self._maze.terrain.size <= _MAX_TILES:
            if engine == DFS and self._get_engine_path("dfs-push-all", self._order) == path:
                yield describe_variant("dfs-push-all", None)
            for order in list_common_orders(self._maze.directions):
                if self._get_engine_path(engine, order) == path:
                    yield describe_variant(None, order)

    def _search(self, engine: str, order: Order | None) -> tuple[Position, ...]:
        jobs.checkpoint()
        return tuple(map(tuple, search(self._maze, engine, order=order).path.tolist()))
