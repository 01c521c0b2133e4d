"""Queries on one maze: other ends, move rules, direction orders or walls.

The maze is not mutated.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from game.maze import MOVE_RULES, Direction, Maze, Position, tiles
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.search import search
from game.teaching.lessons import create_timeline
from game.teaching.marking.paths import PathMarker
from game.teaching.quiz import SearchIndex
from game.teaching.replay.tile_index import TileIndex
from game.teaching.replay.timeline import SearchScore
from game.teaching.solver_timeline import SolverTimeline
from game.teaching.solvers.runner import mark_run, run_solver
from game.teaching.solvers.solver import Solver

_MAX_HISTORY_LENGTH = 200


@dataclass(frozen=True)
class Query:
    """The ends, move rule, direction order and wall changes of a search.

    The UI calls it a question.
    """

    entry: Position
    exits: tuple[Position, ...]
    moves: str
    order: tuple[Direction, ...]
    toggled: frozenset[Position] = frozenset()  # positions switched between wall and floor

    @classmethod
    def from_maze(cls, maze: Maze, order: tuple[Direction, ...] | None = None) -> Self:
        return cls(maze.entry, maze.exits, maze.moves, order or maze.directions)

    @property
    def ends(self) -> tuple[Position, ...]:
        return self.entry, *self.exits

    def replace_move_rule(self, moves: str) -> Self:
        """Return a copy with the rule `moves`.

        `order` is kept if that rule has the same directions.
        """
        same = set(MOVE_RULES[moves]) == set(self.order)
        return replace(self, moves=moves, order=self.order if same else MOVE_RULES[moves])

    def adapt_to_maze(self, maze: Maze, moves: str) -> Self:
        """Return a query with the ends and walls of `maze` and the rule `moves`, keeping `order` if
        possible.
        """
        return replace(
            self.replace_move_rule(moves), entry=maze.entry, exits=maze.exits, toggled=frozenset()
        )

    def filter_notes(self, maze: Maze) -> list[str]:
        """Return `maze.notes`, except those about an end that this query has moved."""
        moved = {maze.entry} - {self.entry} | set(maze.exits[:1]) - set(self.exits)
        return [note for note in maze.notes if not any(str(end) in note for end in moved)]

    def toggle_wall(self, position: Position) -> Self:
        return replace(self, toggled=self.toggled ^ {position})

    def move_end(self, end: Position, target: Position) -> Self:
        """Return a copy with the entry or exit at `end` moved to `target`."""
        if end == self.entry:
            return replace(self, entry=target)
        return replace(
            self, exits=tuple(target if position == end else position for position in self.exits)
        )

    def apply_to(self, maze: Maze) -> Maze:
        """Return `maze` with this query's changes. Raises `MazeError` if the result is invalid."""
        if self == replace(Query.from_maze(maze), order=self.order):
            return maze
        grid = maze.terrain.copy() if self.toggled else maze.terrain
        for position in self.toggled:
            if has_twin(maze, position):
                message = _("{position} is a portal, and its twin would lead nowhere.")
                raise MazeError(message.format(position=position))
            grid[position] = tiles.FLOOR if grid[position] == tiles.WALL else tiles.WALL
        grid.flags.writeable = False
        return replace(maze, terrain=grid, entry=self.entry, exits=self.exits, moves=self.moves)


@dataclass(frozen=True)
class Comparison:
    """The searches of several engines, and optionally a solver, on one query."""

    query: Query
    maze: Maze  # with the query applied
    searches: dict[str, SearchIndex]  # by engine
    solver: TileIndex[SolverTimeline] | None = None


def compare_engines(
    maze: Maze, query: Query, engines: Iterable[str], previous: Comparison | None = None
) -> Comparison:
    """Run `engines` on `maze` with `query` applied, reusing results of `previous` for an equal
    query.
    """
    if previous and previous.query == query:
        queried_maze, cached = previous.maze, previous.searches
    else:
        queried_maze, cached = query.apply_to(maze), {}
    searches = {
        engine: cached.get(engine)
        or TileIndex(create_timeline(search(queried_maze, engine, order=query.order)))
        for engine in engines
    }
    return Comparison(query, queried_maze, searches)


def add_solver_run(comparison: Comparison, solver: Solver) -> Comparison:
    """Return `comparison` with a run of `solver` on the same query, and its path marked."""
    maze = comparison.maze
    run = run_solver(solver, maze, comparison.query.order)
    timeline = SolverTimeline(
        run, mark_run(PathMarker(maze, order=comparison.query.order), run), maze
    )
    return replace(comparison, solver=TileIndex(timeline))


@dataclass
class QueryHistory:
    """The queries so far, oldest first, with each engine's score."""

    scores: dict[Query, dict[str, SearchScore]] = field(default_factory=dict)

    def add(self, comparison: Comparison) -> None:
        scores = {engine: replay.timeline.score for engine, replay in comparison.searches.items()}
        self.scores.setdefault(comparison.query, {}).update(scores)
        if len(self.scores) > _MAX_HISTORY_LENGTH:
            del self.scores[list(self.scores)[1]]  # the first is the maze's own query


def has_twin(maze: Maze, position: Position) -> bool:
    """Return whether the tile at `position` is one of a pair, and so cannot be replaced alone."""
    return tiles.TILES[int(maze.terrain[position])].effect is tiles.Effect.JUMP


def parse_positions(text: str) -> tuple[Position, ...]:
    """Parse `text` such as `1, 1` or `(8 8) (3,4)`.

    Raises `MazeError` unless it is pairs of integers.
    """
    tokens = re.findall(r"[^\s,;()\[\]]+", unicodedata.normalize("NFKC", text))
    if (
        not tokens
        or len(tokens) % 2
        or not all(re.fullmatch(r"-?\d{1,9}", token) for token in tokens)
    ):
        raise MazeError(_("Type a row and a column, such as 1, 1."))
    return tuple(zip(map(int, tokens[::2]), map(int, tokens[1::2]), strict=True))
