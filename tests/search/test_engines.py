import math

import numpy as np
import pytest

import game
from game.maze import Direction, Maze, State
from game.search import ENGINES, MAIN_ENGINES, search
from tests import reference
from tests.search.levels import (
    generate_levels,
    generate_mixed_levels,
    to_reference_state,
    to_reference_states,
)

TEN_BY_TEN = """
    1111111111 1001000101 1001000101 1000011001 1011100001
    1000100001 1010001001 1011101101 1100000001 1111111111
"""
THREE_BY_FOUR = np.pad([[0, 0, 0, 1], [1, 0, 0, 1], [1, 0, 1, 0]], 1, constant_values=1)


def get_path(result):
    return [tuple(position) for position in result.path.tolist()]


def test_the_ten_by_ten_textbook_maze():
    maze = Maze.from_matrix([list(map(int, row)) for row in TEN_BY_TEN.split()], (1, 1), (8, 8))
    result = game.solve(maze, "dfs")
    assert get_path(result) == [
        *[(1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (5, 2), (5, 3), (6, 3)],
        *[(6, 4), (6, 5), (7, 5), (8, 5), (8, 6), (8, 7), (8, 8)],
    ]
    assert (result.steps, result.length, result.visited) == (14, 14.0, 17)
    assert game.solve(maze, "bfs").steps == game.solve(maze, "astar").steps == 14


def test_the_three_by_four_textbook_maze():
    maze = Maze.from_matrix(THREE_BY_FOUR, (1, 1), (3, 4), moves="8")
    assert get_path(game.solve(maze, "dfs")) == [(1, 1), (1, 2), (1, 3), (2, 3), (3, 4)]
    assert get_path(game.solve(maze, "bfs")) == [(1, 1), (1, 2), (2, 3), (3, 4)]
    assert game.solve(maze, "astar").length == pytest.approx(1 + 2 * math.sqrt(2))
    with pytest.raises(game.MazeError, match=r"exit \(3, 1\) is on a wall"):
        game.solve(maze, exit=(3, 1))


@pytest.mark.parametrize("engine", [name for name in ENGINES if name != "dfs-unmark"])
@pytest.mark.parametrize("moves", ["4", "8-strict"])
def test_no_path(engine, moves):
    result = game.solve(Maze.from_matrix(THREE_BY_FOUR, (1, 1), (3, 4)), engine, moves=moves)
    assert (result.found, result.steps, result.length, result.visited) == (False, None, None, 6)
    assert result.path.shape == (0, 2)


@pytest.mark.parametrize("engine", ENGINES)
def test_an_entry_on_the_exit_is_a_path_of_no_steps(engine):
    result = game.solve(Maze.from_text("S.E"), engine, exit=(0, 0))
    assert (get_path(result), result.steps, result.length, result.visited) == ([(0, 0)], 0, 0, 1)


@pytest.mark.parametrize("engine", ["dfs", "bfs"])
def test_states_are_added_as_the_reference_adds_them(engine, jit_mode):
    for maze, level in generate_mixed_levels(450):
        result, expected = search(maze, engine), getattr(reference, engine)(level)
        assert to_reference_states(result.board, result.record.added) == expected.added, str(maze)
        assert to_reference_states(result.board, result.states) == expected.path, str(maze)


@pytest.mark.parametrize("engine", ["dfs", "bfs"])
def test_any_start_and_any_order(engine, jit_mode):
    rng = np.random.default_rng(1)
    for maze, level in generate_levels(150):
        order = [Direction(direction) for direction in rng.permutation(maze.directions)]
        level.order = [direction.name for direction in order]
        start = list(reference.dijkstra(level))[-1]
        result = search(maze, engine, State(*start[:4]), order)
        assert (
            to_reference_states(result.board, result.record.added)
            == getattr(reference, engine)(level, start).added
        )


@pytest.mark.parametrize("engine", MAIN_ENGINES)
def test_the_directions_walk_the_path(engine):
    for maze, level in generate_mixed_levels(150):
        result = search(maze, engine)
        for step, direction in enumerate(result.directions):
            after = level.move(
                to_reference_state(result.board, result.get_state(step)), Direction(direction).name
            )
            assert after == to_reference_state(result.board, result.get_state(step + 1))


def test_dfs_gives_up_on_an_empty_room_after_one_push_a_tile():
    assert search(Maze.from_text("S.....#E\n" + "......##\n" * 5), "dfs").visited == 36


@pytest.mark.parametrize("engine", ENGINES)
def test_a_long_corridor_needs_no_recursion_and_no_fixed_queue(engine):
    assert search(Maze.from_text("S" + "." * 8190 + "E"), engine).steps == 8191


@pytest.mark.parametrize("engine", ENGINES)
def test_a_short_search_keeps_no_large_buffer_alive(engine):
    order = [Direction[direction] for direction in ("ENWS" if engine == "dfs-push-all" else "SENW")]
    result = search(Maze.from_matrix(np.zeros((200, 200)), (0, 0), (1, 0)), engine, order=order)
    held = [result.record.added, result.record.came_from, result.states, result.events.removed]
    assert max(len(array if array.base is None else array.base) for array in held) < 20


def test_an_unknown_engine_is_refused():
    with pytest.raises(game.MazeError, match="dfs, bfs, astar"):
        game.solve(Maze.from_text("SE"), "magic")
