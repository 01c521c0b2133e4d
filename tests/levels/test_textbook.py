"""The shipped textbook levels give the answers that the textbooks print."""

import pytest

from game.gameplay.campaign import list_textbook_levels
from game.runtime.errors import MazeError
from game.search import solve

LARGE, SMALL, SHORT_CUT, FOOLED = (level.maze for level in list_textbook_levels())


def format_path(result):
    return " ".join(f"{row},{col}" for row, col in result.path)


def test_the_large_maze():
    result = solve(LARGE, "dfs")
    assert format_path(result) == "1,1 2,1 3,1 4,1 5,1 5,2 5,3 6,3 6,4 6,5 7,5 8,5 8,6 8,7 8,8"
    assert result.visited == 17
    assert solve(LARGE, "bfs").steps == 14


def test_the_small_maze():
    assert format_path(solve(SMALL, "dfs")) == "1,1 1,2 1,3 2,3 3,4"
    assert format_path(solve(SMALL, "bfs")) == "1,1 1,2 2,3 3,4"


def test_the_small_maze_needs_diagonals():
    assert not solve(SMALL, moves="4").found


def test_an_exit_on_a_wall_is_an_error():
    with pytest.raises(MazeError, match=r"\(3, 1\) is on a wall"):
        solve(SMALL, exit=(3, 1))


def measure_solution(maze, engine):
    result = solve(maze, engine)
    return result.steps, result.length


def test_the_fewest_steps_are_not_the_cheapest_way():
    assert measure_solution(SHORT_CUT, "bfs") == (6, 18)
    assert measure_solution(SHORT_CUT, "dijkstra") == (10, 14)


def test_greedy_takes_a_way_that_is_both_longer_and_dearer():
    assert measure_solution(FOOLED, "greedy") == (14, 30)
    assert measure_solution(FOOLED, "astar") == (12, 12)
