from itertools import combinations

import pytest

from game.analysis.openings import Openings, find_walls_to_open, replace_with_floor
from game.maze import Maze
from tests import reference
from tests.search.levels import generate_levels


def is_solvable_without(level, walls):
    before = dict(level.tiles)
    level.tiles.update(dict.fromkeys(walls, "."))
    found = bool(reference.bfs(level).path)
    level.tiles = before
    return found


def test_against_trying_every_smaller_set(jit_mode):
    blocked = 0
    for maze, level in generate_levels(900, largest=4, walls=14):
        openings, walls = find_walls_to_open(maze), level.find_tiles("#")
        assert set(openings.walls) <= set(walls)
        assert is_solvable_without(level, openings.walls) == openings.found, str(maze)
        if openings.exact:
            sizes = range(len(openings.walls) if openings.found else len(walls) + 1)
            assert not any(
                is_solvable_without(level, few) for n in sizes for few in combinations(walls, n)
            )
        if not maze.tile_types:
            assert openings.exact
        blocked += bool(openings.walls)
    assert blocked > 100


@pytest.mark.parametrize(("moves", "count"), [("4", 3), ("8", 1), ("8-strict", 3)])
def test_a_strict_diagonal_needs_its_sides(moves, count):
    assert len(find_walls_to_open(Maze.from_text("S##\n###\n##E", moves=moves)).walls) == count


def test_a_solvable_maze_needs_none():
    assert find_walls_to_open(Maze.from_text("S.E")) == Openings((), found=True, exact=True)


@pytest.mark.parametrize("text", ["SAE", "S<E", "S#<E"])
def test_doors_arrows_and_the_rim_are_not_opened(text):
    assert find_walls_to_open(Maze.from_text(text)) == Openings((), found=False, exact=True)


def test_a_wall_that_is_passed_twice_for_a_key_is_listed_once():
    openings = find_walls_to_open(Maze.from_text("a##SAE"))
    assert set(openings.walls) == {(0, 1), (0, 2)}
    assert not openings.exact


def test_opening_leaves_the_maze_as_it_was():
    maze = Maze.from_text("S#E", title="Kept")
    after = replace_with_floor(maze, find_walls_to_open(maze).walls)
    assert (str(maze), str(after), after.title) == ("S#E\n", "S.E\n", "Kept")
    assert find_walls_to_open(maze).walls == ((0, 1),)


def test_an_exit_that_was_moved_onto_a_door_can_be_dug_to():
    assert find_walls_to_open(Maze.from_text("S#AE").copy_with(exits=[(0, 2)])).walls == ((0, 1),)
