import math
import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from game.maze import Maze, tiles
from game.maze.limits import MAX_STATES
from game.search import search
from game.search.heuristic import DIAGONAL, STRAIGHT
from tests import reference
from tests.search.levels import generate_levels, generate_mixed_levels


def assert_min_length(maze, level):
    result = search(maze, "astar")
    length = result.length if result.found else math.inf
    assert length == pytest.approx(reference.find_min_length(level)), str(maze)


def test_the_length_is_the_least(jit_mode):
    for maze, level in generate_levels(300, largest=12):
        assert_min_length(maze, level)


@pytest.mark.parametrize("moves", ["4", "8", "8-strict"])
def test_very_many_exits(moves):
    rng = np.random.default_rng(0)
    for _ in range(10):
        cells = rng.choice(list(".#~E"), (24, 24), p=[0.5, 0.2, 0.1, 0.2])
        cells[4:20, 4:20][cells[4:20, 4:20] == "E"] = "."
        cells[12, 12] = "S"
        text = "\n".join(map("".join, cells))
        assert_min_length(Maze.from_text(text, moves=moves), reference.Level(text, moves))


def test_a_chain_of_portals_that_first_leads_away():
    maze = Maze.from_text("1S.......E3.\n############\n1.2#2.3#####")
    assert search(maze, "astar").length == 6


@pytest.mark.parametrize(("moves", "h"), [("4", 5), ("8", 1 + 2 * math.sqrt(2))])
def test_on_a_plain_maze_h_is_the_textbook_distance(moves, h):
    result = search(Maze.from_text("S...\n.##.\n...E", moves=moves), "astar")
    assert result.events.h[0] / STRAIGHT == pytest.approx(h)


def test_a_search_that_outgrows_its_buffers_goes_on():
    walls = np.zeros((150, 150), np.uint8)
    walls[1:, -2] = 1
    result = search(Maze.from_matrix(walls, (149, 0), (149, 149), moves="8-strict"), "astar")
    assert result.length == pytest.approx(147 * math.sqrt(2) + 2 + 2 + 149)
    assert result.visited > 2**14


def test_integer_lengths_compare_as_true_ones_do():
    """No fraction with a denominator within the limits lies between the ratio and √2."""
    below = Fraction(2 * STRAIGHT - DIAGONAL, DIAGONAL - STRAIGHT)
    ratio = Fraction(DIAGONAL, STRAIGHT)
    assert (below**2 - 2) * (ratio**2 - 2) < 0
    assert abs(below - ratio) == Fraction(1, below.denominator * STRAIGHT)
    assert STRAIGHT > MAX_STATES


def test_a_maze_with_moved_ends_is_searched_like_one_that_was_built_with_them():
    rng = random.Random(0)
    for maze, _level in generate_mixed_levels(90):
        original_path = search(maze, "astar").path.tolist()
        open_tiles = [tuple(tile) for tile in np.argwhere(maze.terrain != tiles.WALL).tolist()]
        moved = maze
        for _round in range(2):  # the second restores the keys, doors or portals under the exits
            ends = {"entry": maze.exits[0], "exits": tuple(rng.choices(open_tiles, k=3))}
            moved, built = moved.copy_with(**ends), replace(maze, **ends)
            assert str(moved) == str(built)
            assert search(moved, "astar").trace == search(built, "astar").trace, str(built)
        assert search(maze, "astar").path.tolist() == original_path
