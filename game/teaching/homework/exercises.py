"""Homework assignments, and the selection of mazes that are instructive to trace by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.generators import Recipe
from game.generators.rng import create_rng, shuffle_copy
from game.maze import Direction, Maze, tiles
from game.maze.masks import to_grid
from game.runtime import jobs
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.search import Result, search
from game.search.engines import BFS, DEFAULT_ENGINES, DFS, get_engine
from game.search.order import validate_order

MAX_EXERCISES = 500
RANDOM_SIDE_RANGE = range(4, 21)  # of a generated maze
MAX_CUSTOM_SIDE = 31  # tiles, for a teacher's own maze, whose row numbers must stay legible
MAX_TRACE_STEPS = 1000  # of one trace

_WALL_DENSITY = {"4": 0.27, "8": 0.44, "8-strict": 0.27}  # by move rule; often still solvable
_MAX_CONSECUTIVE_FAILURES = 2000  # rejected mazes, after which sampling stops
_CANDIDATES_PER_EXERCISE = 2  # accepted mazes for each one that is selected


@dataclass(frozen=True)
class Assignment:
    """The settings that all exercises of one homework share."""

    engines: tuple[str, ...] = DEFAULT_ENGINES
    order: tuple[Direction, ...] | None = None  # by default, the move rule's own
    matrix: bool = False  # print 0 and 1, not a picture
    contents: bool = False  # the student also writes out the stack or queue at each step
    title: str = ""
    paper: str = "a4"


@dataclass(frozen=True, eq=False)
class Exercise:
    maze: Maze
    assignment: Assignment

    @property
    def order(self) -> tuple[Direction, ...]:
        return validate_order(self.assignment.order, self.maze.moves)

    @cached_property
    def results(self) -> list[Result]:
        return [search(self.maze, name, order=self.order) for name in self.assignment.engines]


def create_exercises(mazes: Sequence[Maze], assignment: Assignment) -> list[Exercise]:
    """Return an exercise for each of `mazes`.

    Raise `MazeError` if one is unsuitable for `assignment`.
    """
    _check_exercise_count(len(mazes))
    exercises = [Exercise(maze, assignment) for maze in mazes]
    for number, exercise in enumerate(exercises, 1):
        jobs.checkpoint(number / len(mazes))
        if max(exercise.maze.terrain.shape) > MAX_CUSTOM_SIDE or not _is_traceable(exercise):
            message = _(
                "Maze {number} is too large to trace by hand. "
                "A sheet takes {side} tiles a side and {steps} steps."
            )
            raise MazeError(
                message.format(number=number, side=MAX_CUSTOM_SIDE, steps=MAX_TRACE_STEPS)
            )
        if assignment.matrix and exercise.maze.tile_types:
            message = _("Maze {number} has more than walls and floor, so it is no 0/1 matrix.")
            raise MazeError(message.format(number=number))
    return exercises


def generate_exercises(
    recipe: Recipe, count: int, assignment: Assignment, no_path: int = 0, border: bool = False
) -> list[Exercise]:
    """Return `count` distinct exercises with the size, moves and seed of `recipe`, and similar
    trace lengths.

    `no_path` of them are unsolvable. With `border`, each maze is wrapped in a wall.
    """
    _check_exercise_count(count)
    if not 0 <= no_path <= count:
        raise MazeError(
            _("--no-path must be from 0 to {count}; got {value}.").format(
                count=count, value=no_path
            )
        )
    if recipe.rows not in RANDOM_SIDE_RANGE or recipe.cols not in RANDOM_SIDE_RANGE:
        message = _("--size must be from {minimum} to {maximum} tiles a side; got {size}.")
        raise MazeError(
            message.format(
                minimum=RANDOM_SIDE_RANGE[0],
                maximum=RANDOM_SIDE_RANGE[-1],
                size=f"{recipe.rows}x{recipe.cols}",
            )
        )
    for name in assignment.engines:
        get_engine(name)
    sampler = _ExerciseSampler(recipe, assignment, border)
    solvable = sampler.sample_exercises(count - no_path, solvable=True)
    exercises = solvable + sampler.sample_exercises(no_path, solvable=False)
    return [exercises[index] for index in sampler.generate_permutation(count)]


class _ExerciseSampler:
    """Samples mazes with randomly scattered walls, the entry at the top left and the exit at the
    bottom right.
    """

    def __init__(self, recipe: Recipe, assignment: Assignment, border: bool) -> None:
        assert recipe.seed is not None
        self._recipe, self._assignment, self._border = recipe, assignment, int(border)
        self._rng = create_rng(recipe.seed)

    def sample_exercises(self, count: int, solvable: bool) -> list[Exercise]:
        """Return `count` distinct instructive exercises, or raise `MazeError` if too few exist."""
        found: dict[bytes, Exercise] = {}
        failures = 0
        while (
            len(found) < _CANDIDATES_PER_EXERCISE * count and failures < _MAX_CONSECUTIVE_FAILURES
        ):
            jobs.checkpoint(len(found) / (_CANDIDATES_PER_EXERCISE * count))
            exercise, failures = Exercise(self._generate_maze(), self._assignment), failures + 1
            if _is_instructive(exercise, solvable) and _is_traceable(exercise):
                # Mazes that differ only in tiles that no search visits would have the same answer.
                trace = repr([result.trace for result in exercise.results]).encode()
                if found.setdefault(trace, exercise) is exercise:
                    failures = 0
        if len(found) < count:
            message = _(
                "Only {found} different mazes of {rows}×{cols} were found that are worth tracing. "
                "Ask for fewer, or for another size."
            )
            size = {"rows": self._recipe.rows, "cols": self._recipe.cols}
            raise MazeError(message.format(found=len(found), **size))
        return _select_nearest_median(list(found.values()), count) if count else []

    def generate_permutation(self, count: int) -> list[int]:
        order: list[int] = shuffle_copy(self._rng, np.arange(count, dtype=np.int32)).tolist()
        return order

    def _generate_maze(self) -> Maze:
        recipe, border = self._recipe, self._border
        rows, cols, moves = recipe.rows, recipe.cols, recipe.moves
        # The wall count is fixed, or nearly empty mazes would be accepted most often.
        interior = (
            np.array(self.generate_permutation(rows * cols - 2))
            < _WALL_DENSITY[moves] * rows * cols
        )
        walls = np.pad(np.pad(interior, 1).reshape(rows, cols), border, constant_values=True)
        grid = to_grid(~walls)
        return Maze(grid, (border, border), ((rows - 1 + border, cols - 1 + border),), moves=moves)


def _is_instructive(exercise: Exercise, solvable: bool) -> bool:
    """Return whether DFS backtracks in `exercise` and finds a longer path than BFS.

    If not `solvable`, return whether it has no path and DFS visits at least 60% of its floor.
    """
    dfs = search(exercise.maze, DFS, order=exercise.order)
    if dfs.steps is None:
        return not solvable and dfs.visited >= 0.6 * np.sum(exercise.maze.terrain == tiles.FLOOR)
    backtracks = dfs.visited > dfs.steps + 1
    return solvable and backtracks and dfs.steps != search(exercise.maze, BFS).steps


def _select_nearest_median(exercises: list[Exercise], count: int) -> list[Exercise]:
    """Return the `count` of `exercises` whose trace lengths deviate least from the median, for
    fairness.
    """
    lengths = np.array(
        [[len(result.events) for result in exercise.results] for exercise in exercises]
    )
    deviations = abs(lengths - np.median(lengths, axis=0)).max(axis=1)
    return [exercises[index] for index in np.argsort(deviations, kind="stable")[:count]]


def _is_traceable(exercise: Exercise) -> bool:
    return all(
        not result.hit_limit and len(result.events) <= MAX_TRACE_STEPS
        for result in exercise.results
    )


def _check_exercise_count(count: int) -> None:
    if not 1 <= count <= MAX_EXERCISES:
        raise MazeError(
            _("The number of exercises must be from 1 to {limit}; got {count}.").format(
                limit=MAX_EXERCISES, count=count
            )
        )
