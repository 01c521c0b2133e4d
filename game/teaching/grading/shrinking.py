"""Reduces a maze on which a program fails, by delta debugging.

Each candidate lacks a band of rows or columns, has an end moved along the path, or has one tile
cleared. The first that still fails replaces the maze, until none does or the budget is spent.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np

from game.maze import Maze, TooManyStatesError, tiles
from game.runtime.errors import MazeError
from game.search import search
from game.search.engines import BFS
from game.teaching.grading.input_format import InputFormat

MAX_RUNS, MAX_SECONDS = 150, 10

Constraint = Callable[[Maze], object]


def list_constraints(mazes: Sequence[Maze], input_format: InputFormat) -> list[Constraint]:
    """Return the properties that a shrunk maze must keep, since programs may rely on them.

    These are what all of `mazes` share, and what the input format omits.
    """
    shared: list[Constraint] = [
        lambda maze: maze.rows == maze.cols,
        lambda maze: maze.grid[[0, -1]].all() and maze.grid[:, [0, -1]].all(),
        lambda maze: search(maze, BFS).found,
    ]
    implicit: list[tuple[bool, Constraint]] = [
        (input_format.has_size, lambda maze: maze.grid.shape),
        (input_format.has_end("entry"), lambda maze: maze.entry),
        (
            input_format.has_end("exit"),
            lambda maze: tuple(np.subtract(maze.grid.shape, maze.exits[0])),
        ),
    ]
    return [constraint for constraint in shared if all(map(constraint, mazes))] + [
        constraint
        for is_given, constraint in implicit
        if not is_given and len(set(map(constraint, mazes))) == 1
    ]


def shrink_maze(
    maze: Maze, is_failing: Callable[[Maze], bool], constraints: list[Constraint]
) -> None:
    """Call `is_failing` on ever smaller mazes that match `maze` in all `constraints`.

    The last maze for which it returned true is the smallest that was found.
    """
    deadline = time.monotonic() + MAX_SECONDS
    values = [constraint(maze) for constraint in constraints]
    tried: set[object] = set()
    candidates = _iterate_candidates(maze)
    while len(tried) < MAX_RUNS and time.monotonic() < deadline:
        if (candidate := next(candidates, None)) is None:
            return
        key = candidate.grid.shape, candidate.terrain.tobytes(), candidate.entry, candidate.exits
        with suppress(TooManyStatesError):
            if key not in tried and all(
                check(candidate) == value for check, value in zip(constraints, values, strict=True)
            ):
                tried.add(key)
                if is_failing(candidate):
                    candidates = _iterate_candidates(candidate)


def _iterate_candidates(maze: Maze) -> Iterator[Maze]:
    """Yield reductions of `maze`, the largest first."""
    width = max(maze.rows, maze.cols)
    while width > 1:
        width = (width + 1) // 2
        bands = [
            [
                range(start, min(start + width, size))
                for start in range(0, size, width)
                if width < size
            ]
            for size in (maze.rows, maze.cols)
        ]
        no_band = [range(0)]
        for rows, cols in (
            *zip(*bands, strict=False),
            *product(bands[0], no_band),
            *product(no_band, bands[1]),
        ):
            yield from _delete_bands(maze, rows, cols)
    with suppress(TooManyStatesError):
        path = [(row, col) for row, col in search(maze, BFS).path.tolist()]
        for index in (len(path) // 2, 1) if len(path) > 2 else ():
            with suppress(MazeError):  # the entry cannot be on every tile
                yield replace(maze, entry=path[index])
                yield replace(maze, exits=(path[-1 - index],))
    for position in np.argwhere(maze.terrain != tiles.FLOOR):
        terrain = maze.terrain.copy()
        terrain[tuple(position)] = tiles.FLOOR
        with suppress(MazeError):  # a portal would be unpaired
            yield replace(maze, terrain=terrain)


def _delete_bands(maze: Maze, rows: range, cols: range) -> Iterator[Maze]:
    """Yield `maze` without `rows` and `cols`, if that is valid. An end in them moves to the cut."""
    terrain = np.delete(np.delete(maze.terrain, rows, axis=0), cols, axis=1)
    entry, *exits = ends = [
        (
            min(row - len(range(rows.start, min(row, rows.stop))), terrain.shape[0] - 1),
            min(col - len(range(cols.start, min(col, cols.stop))), terrain.shape[1] - 1),
        )
        for row, col in (maze.entry, *maze.exits)
    ]
    terrain[tuple(np.transpose(ends))] = tiles.FLOOR
    if entry not in exits:
        with suppress(MazeError):
            yield replace(maze, terrain=terrain, entry=entry, exits=tuple(exits))
