"""Scatter, caves and rooms."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.analysis.openings import replace_with_floor
from game.generators import ENDS, generate
from game.maze import MOVE_RULES
from game.search import solve
from tests.generators.checks import (
    count_dead_ends,
    count_loops,
    find_open_tiles,
    is_connected,
    is_walled_in,
)

rules = st.sampled_from(list(MOVE_RULES))


@given(st.integers(1, 14), st.integers(1, 14), st.integers(), rules, st.floats(0, 1))
def test_scatter_is_solvable_from_corner_to_corner(rows, cols, seed, moves, density):
    maze = generate(rows, cols, "scatter", seed, moves, density=density)
    assert (maze.entry, maze.exits, maze.moves) == ((0, 0), ((rows - 1, cols - 1),), moves)
    assert solve(maze).found


@pytest.mark.parametrize("density", [0, 0.3, 0.5, 1])
def test_scatter_has_the_density_asked_for(density):
    maze = generate(100, 100, "scatter", 1, density=density, solvable=False)
    assert (maze.terrain == ord("#")).mean() == pytest.approx(density, abs=0.015)


@pytest.mark.parametrize("moves", MOVE_RULES)
def test_scatter_opens_no_more_walls_than_it_must(moves):
    counts = []
    for seed in range(8):
        left, mended = (
            generate(4, 4, "scatter", seed, moves, density=0.55, solvable=solvable)
            for solvable in (False, True)
        )
        assert find_open_tiles(left) <= find_open_tiles(mended)
        counts.append(len(find_open_tiles(mended) - find_open_tiles(left)))
        walls = np.argwhere(left.terrain == ord("#")).tolist()
        if counts[-1]:
            for fewer in combinations(walls, counts[-1] - 1):
                assert not solve(replace_with_floor(left, fewer)).found
    assert any(counts)


@pytest.mark.parametrize("name", ["caves", "rooms"])
@given(st.integers(5, 30), st.integers(5, 30), st.integers(), st.sampled_from(list(ENDS)))
def test_caves_and_rooms_are_one_piece(name, rows, cols, seed, ends):
    maze = generate(rows, cols, name, seed, ends=ends)
    assert maze.terrain.shape == (rows, cols)
    assert maze.entry != maze.exits[0]
    assert ends == "outer" or is_walled_in(maze)
    assert is_connected(maze)


def test_a_dungeon_has_rooms_and_no_blind_corridors():
    maze = generate(41, 61, "rooms", 1)
    floor = maze.terrain == ord(".")
    assert floor[::2, ::2].sum() > 50  # where a plain maze has its posts
    assert count_dead_ends(maze) <= 2  # the entry and the exit
    assert count_loops(generate(41, 61, "rooms", 1, loops=0.5)) > count_loops(maze)


def test_caves_are_smooth():
    floor = generate(60, 60, "caves", 1).terrain == ord(".")
    assert 0.25 < floor.mean() < 0.65
    assert (floor[1:] != floor[:-1]).mean() < 0.2  # noise would change at every second tile
