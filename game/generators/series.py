"""Several mazes of one kind, for a book or a pack, and their order of difficulty."""

import math
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from itertools import groupby, pairwise, product
from operator import itemgetter
from typing import TypeAlias

from game.analysis.difficulty import rate_difficulty
from game.analysis.reachability import explore_states
from game.generators.recipe import Recipe
from game.maze import Maze, TooManyStatesError
from game.runtime import jit, jobs

# For each maze of a rising series. A higher count is tried only if the one before it fails.
_CANDIDATE_COUNTS = (7, 14, 28, 56)
_WORK_PER_TILE = 4  # of rating a maze, in the units of `jit`

_Rating: TypeAlias = tuple[float, int]  # the difficulty, and then par


def generate_series(
    recipe: Recipe, count: int, last_size: tuple[int, int] | None = None, *, rising: bool = False
) -> list[Maze]:
    """Return `count` mazes with consecutive seeds, whose sizes grow evenly from the recipe's to
    `last_size`.

    A large maze is often easier than a small one, so sorting by difficulty would disorder the
    sizes. With `rising`, each maze of a growing series is therefore selected from several
    candidates.
    """
    assert recipe.seed is not None
    last_rows, last_cols = last_size or (recipe.rows, recipe.cols)
    replace(recipe, rows=last_rows, cols=last_cols)  # validates `last_size` before any work
    recipes = []
    for index in range(count):
        fraction = index / max(count - 1, 1)
        rows, cols = (
            _interpolate_side(recipe.rows, last_rows, fraction),
            _interpolate_side(recipe.cols, last_cols, fraction),
        )
        recipes.append(replace(recipe, rows=rows, cols=cols, seed=recipe.seed + index))
    if rising and count > 1 and last_rows * last_cols > recipe.rows * recipe.cols:
        tile_count = _CANDIDATE_COUNTS[0] * sum(item.rows * item.cols for item in recipes)
        with _choose_jit_mode(tile_count):
            recipes = _choose_rising_recipes(recipes)
    mazes = []
    for index, item in enumerate(recipes):
        jobs.checkpoint(index / count if count > 1 else None)
        mazes.append(item.generate())
    return mazes


def sort_by_difficulty(mazes: Sequence[Maze]) -> list[Maze]:
    return [mazes[index] for index in rank_by_difficulty(mazes)]


def rank_by_difficulty(mazes: Sequence[Maze]) -> list[int]:
    """Return the indices of `mazes`, sorted by difficulty and then par. Unrated mazes come last."""
    ratings = []
    with _choose_jit_mode(sum(maze.terrain.size for maze in mazes)):
        for index, maze in enumerate(mazes):
            jobs.checkpoint(index / len(mazes))
            ratings.append(_rate_maze(maze))
    return sorted(range(len(mazes)), key=ratings.__getitem__)


def _rate_maze(maze: Maze) -> _Rating:
    with suppress(TooManyStatesError):
        if (reach := explore_states(maze)).par is not None:
            return rate_difficulty(reach).score, reach.par
    return math.inf, 0


def _choose_jit_mode(tile_count: int) -> AbstractContextManager[None]:
    """Return a context that compiles kernels if rating `tile_count` tiles in all repays that.

    Each maze of a book is too small to trigger compilation itself.
    """
    is_worthwhile = tile_count * _WORK_PER_TILE > 2 * jit.COMPILE_THRESHOLD
    return jit.force_mode("compiled") if is_worthwhile else nullcontext()


def _choose_rising_recipes(recipes: list[Recipe]) -> list[Recipe]:
    """Return `recipes` with seeds selected so that no maze is easier than its predecessor."""
    sizes = [list(group) for _size, group in groupby(recipes, lambda item: (item.rows, item.cols))]
    pools: list[list[tuple[_Rating, Recipe]]] = [[] for _group in sizes]
    for tried_count, candidate_count in pairwise((0, *_CANDIDATE_COUNTS)):
        for index, (group, pool) in enumerate(zip(sizes, pools, strict=True)):
            for item, attempt in product(group, range(tried_count, candidate_count)):
                jobs.checkpoint(index / len(sizes))
                assert item.seed is not None
                candidate = replace(item, seed=item.seed + attempt * len(recipes))
                pool.append((_rate_maze(candidate.generate()), candidate))
            pool.sort(key=itemgetter(0))
        ratings = [[rating for rating, _recipe in pool] for pool in pools]
        starts, rises = _choose_rising_slices(ratings, list(map(len, sizes)))
        if rises:
            break
    return [
        recipe
        for pool, group, start in zip(pools, sizes, starts, strict=True)
        for _rating, recipe in pool[start : start + len(group)]
    ]


def _choose_rising_slices(pools: list[list[_Rating]], counts: list[int]) -> tuple[list[int], bool]:
    """Return where a slice starts in each of the sorted `pools`, and whether the slices ascend.

    `counts` has their lengths. A backward pass finds the last start in each pool that still permits
    all later slices. A forward pass then takes the start nearest the middle that is not below the
    previous slice.
    """
    latest: list[int] = []
    ceiling: _Rating = (math.inf, sys.maxsize)
    rises = True
    for pool, count in zip(pools[::-1], counts[::-1], strict=True):
        start = bisect_right(pool, ceiling) - count
        rises &= start >= 0
        latest.insert(0, max(start, 0))
        ceiling = pool[latest[0]]
    starts, floor = [], (-math.inf, 0)
    for pool, count, last in zip(pools, counts, latest, strict=True):
        starts.append(min(max((len(pool) - count) // 2, bisect_left(pool, floor)), last))
        floor = pool[starts[-1] + count - 1]
    return starts, rises


def _interpolate_side(first: int, last: int, fraction: float) -> int:
    """Return the side at `fraction` between `first` and `last`.

    It stays odd if both are, as an even side has a band of longer cells.
    """
    step = 1 if (last - first) % 2 else 2
    return first + step * round((last - first) * fraction / step)
