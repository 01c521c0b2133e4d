from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.generators import generate
from tests.generators.checks import (
    PERFECT,
    compute_distances,
    count_dead_ends,
    count_loops,
    find_open_tiles,
    is_connected,
    is_walled_in,
)

sides = st.integers(5, 18)


@pytest.mark.parametrize("name", PERFECT)
@given(rows=sides, cols=sides, seed=st.integers())
def test_a_perfect_maze_is_a_tree_that_fills_the_size_asked_for(name, rows, cols, seed):
    maze = generate(rows, cols, name, seed)
    assert maze.terrain.shape == (rows, cols)
    assert (maze.entry, maze.exits) == ((1, 1), ((rows - 2, cols - 2),))
    assert is_walled_in(maze)
    assert is_connected(maze)
    assert count_loops(maze) == 0
    # A block of wall would be a cell left out, or a double wall. Two even sides cross in one.
    wall = maze.terrain == ord("#")
    blocks = wall[1:, 1:] & wall[1:, :-1] & wall[:-1, 1:] & wall[:-1, :-1]
    assert blocks.sum() == (rows % 2 == cols % 2 == 0)


def compute_chi_squared(name):
    """Against equal chances for the 192 spanning trees of 3×3 cells."""
    each = 12
    counts = Counter(generate(7, 7, name, seed).terrain.tobytes() for seed in range(192 * each))
    assert len(counts) <= 192
    return sum((count - each) ** 2 / each for count in counts.values()) + (192 - len(counts)) * each


@pytest.mark.parametrize(
    ("name", "uniform"), [("wilson", True), ("aldous-broder", True), ("prim", False)]
)
def test_the_random_walks_are_uniform(name, uniform):
    assert (compute_chi_squared(name) < 257) == uniform  # exceeded by chance once in a thousand


def test_each_has_the_texture_it_is_known_for():
    ends = {name: count_dead_ends(generate(61, 61, name, 1)) / 900 for name in PERFECT}
    assert max(ends["backtracker"], ends["hunt-and-kill"]) < 0.13
    assert ends["backtracker"] < ends["growing-tree"] < ends["prim"]
    assert ends["wilson"] == pytest.approx(0.294, abs=0.03)
    assert ends["binary-tree"] == pytest.approx(0.25, abs=0.03)


def test_a_binary_tree_leaves_each_cell_north_or_east_and_a_sidewinder_need_not():
    def find_cell_degrees(name):
        floor = generate(21, 31, name, 1).terrain == ord(".")
        return set(np.unique(floor[:-1:2, 1::2].astype(int) + floor[1::2, 2::2])[1:].tolist())

    assert find_cell_degrees("binary-tree") == {1}
    assert find_cell_degrees("sidewinder") == {1, 2}


@pytest.mark.parametrize("name", PERFECT)
def test_loops_open_that_share_of_the_dead_ends(name):
    plain, half, whole = (generate(31, 31, name, 2, loops=share) for share in (0, 0.5, 1))
    assert count_dead_ends(plain) // 2 - 1 <= count_dead_ends(half) <= count_dead_ends(plain) // 2
    assert count_dead_ends(whole) == 0
    assert find_open_tiles(plain) < find_open_tiles(half) < find_open_tiles(whole)
    assert is_walled_in(whole)


def test_the_least_share_still_makes_a_loop():
    assert count_loops(generate(9, 9, seed=1, loops=0.001)) == 1


@given(name=st.sampled_from(PERFECT), rows=st.integers(5, 12), seed=st.integers())
def test_the_farthest_ends_span_the_longest_way(name, rows, seed):
    maze = generate(rows, 10, name, seed, ends="farthest")
    tiles = find_open_tiles(maze)
    longest = max(max(compute_distances(tiles, tile).values()) for tile in tiles)
    assert compute_distances(tiles, maze.entry)[maze.exits[0]] == longest


@pytest.mark.parametrize("options", [{}, {"mask": "star", "algorithm": "eller"}])
def test_kruskal_in_bands_gives_the_same_maze(monkeypatch, options):
    options = {"algorithm": "kruskal", "seed": 1} | options
    expected = str(generate(90, 41, **options))
    monkeypatch.setattr("game.generators.perfect.joining._BAND_BITS", 9)
    assert str(generate(90, 41, **options)) == expected
