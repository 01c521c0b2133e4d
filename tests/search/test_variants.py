"""The other textbooks' searches, and every engine's events, against plain versions."""

import math

import pytest

import game
from game.maze import Maze
from game.search import depth_first, search
from game.search.events import Change
from game.search.heuristic import DIAGONAL, STRAIGHT, create_heuristic, estimate_remaining
from tests import reference
from tests.search.levels import generate_levels, generate_mixed_levels, to_reference_states
from tests.search.test_engines import TEN_BY_TEN


def list_events(result):
    states = to_reference_states(result.board, result.events.states)
    return [(change.name.lower(), states[node]) for change, node in result.events]


def search_with_list(level, pop_index):
    """`take` is the end of the list to take from: 0 makes it a queue, and -1 a stack."""
    frontier, seen, steps = [level.start], {level.start}, [("add", level.start)]
    while frontier:
        state = frontier.pop(pop_index)
        steps.append(("remove", state))
        if level.is_exit(state):
            break
        for _, after in level.neighbours(state):
            if after not in seen:
                seen.add(after)
                frontier.append(after)
                steps.append(("add", after))
    return steps


def search_with_unmarking(level):
    steps = []

    def visit(path):
        steps.append(("add", path[-1]))
        if level.is_exit(path[-1]):
            return True
        if any(visit([*path, to]) for _, to in level.neighbours(path[-1]) if to not in path):
            return True
        steps.append(("remove", path[-1]))
        return False

    visit([level.start])
    return steps


def search_best_first(level, priority, updates):
    steps, g, frontier = [("add", level.start)], {level.start: 0}, [level.start]
    while frontier:
        state = min(reversed(frontier), key=lambda state: priority(g[state], state))
        frontier.remove(state)
        steps.append(("remove", state))
        if level.is_exit(state):
            break
        for direction, after in level.neighbours(state):
            unit = DIAGONAL if len(direction) == 2 else STRAIGHT
            length = g[state] + level.get_move_length(state, direction, diagonal=1) * unit
            if after not in g or (updates and length < g[after]):
                steps.append(("update" if after in g else "add", after))
                frontier = [*(other for other in frontier if other != after), after]
                g[after] = length
    return steps


@pytest.mark.parametrize(("engine", "pop_index"), [("bfs-late", 0), ("dfs-push-all", -1)])
def test_searches_that_test_a_state_as_they_take_it(engine, pop_index, jit_mode):
    for maze, level in generate_mixed_levels(150):
        assert list_events(search(maze, engine)) == search_with_list(level, pop_index), str(maze)


@pytest.mark.parametrize("engine", ["dfs", "bfs"])
def test_the_main_engines_events(engine):
    for maze, level in generate_mixed_levels(150):
        expected = [(step.action, step.state) for step in getattr(reference, engine)(level).steps]
        assert list_events(search(maze, engine)) == expected, str(maze)


def test_dfs_with_unmarking(jit_mode):
    for maze, level in generate_levels(120, largest=3):
        assert list_events(search(maze, "dfs-unmark")) == search_with_unmarking(level), str(maze)


def test_dfs_with_unmarking_stops_with_a_message(monkeypatch):
    monkeypatch.setattr(depth_first, "MAX_PUSHES", 500)
    maze = Maze.from_text("S.....#E\n" + "......##\n" * 5)
    result = search(maze, "dfs-unmark")
    assert (result.hit_limit, result.found, result.visited) == (True, False, 500)
    assert result.events[-1].change == Change.ADD
    with pytest.raises(game.MazeError, match="Stopped after"):
        game.solve(maze, "dfs-unmark")


@pytest.mark.parametrize(
    ("engine", "g_weight", "h_weight"), [("astar", 1, 1), ("dijkstra", 1, 0), ("greedy", 0, 1)]
)
def test_best_first_searches(engine, g_weight, h_weight, jit_mode):
    updates = 0
    for maze, level in generate_mixed_levels(240):
        result = search(maze, engine)
        board, heuristic = result.board, create_heuristic(maze, result.board)

        def priority(g, state, board=board, heuristic=heuristic):
            return g_weight * g + h_weight * estimate_remaining(
                heuristic, board.to_cell(state.position)
            )

        steps = list_events(result)
        assert steps == search_best_first(level, priority, updates=g_weight), str(maze)
        updates += sum(change == "update" for change, _ in steps)
        if engine != "greedy":
            length = result.length if result else math.inf
            assert length == pytest.approx(reference.find_min_length(level)), str(maze)
    assert updates > 10 or engine != "astar"


def test_the_variants_on_the_textbook_maze():
    maze = Maze.from_matrix([list(map(int, row)) for row in TEN_BY_TEN.split()], (1, 1), (8, 8))
    assert game.solve(maze, "dfs-push-all").steps == 20
    assert [game.solve(maze, engine).visited for engine in ("bfs", "bfs-late")] == [38, 42]


def test_a_result_has_no_traps_for_a_beginner():
    result = game.solve(Maze.from_text("S#.\n..E"), "dfs", order="E,S,W,N")
    assert result
    assert not game.solve(Maze.from_text("S#E"))
    assert (1, 1) in result.path
    assert (0, 1) not in result.path
    assert result.path[:, 0].sum() == 3
    assert result.trace == [("add", 0, 0), ("add", 1, 0), ("add", 1, 1), ("add", 1, 2)]
