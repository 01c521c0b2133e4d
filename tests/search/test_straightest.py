import heapq
from itertools import pairwise

import pytest

from game.analysis.reachability import explore_states
from game.maze import Direction, Maze
from game.search import find_shortest_path
from tests.search.levels import generate_mixed_levels, to_reference_state


def find_best_metrics(level, start):
    """The least (steps, length, turns), by Dijkstra over states with the last direction."""
    heap, done = [((0, 0, 0), 0, start, None)], set()
    pushes = 0
    while heap:
        (steps, length, turns), _, state, heading = heapq.heappop(heap)
        if level.is_exit(state):
            return steps, length, turns
        if (state, heading) not in done:
            done.add((state, heading))
            for direction, after in level.neighbours(state):
                more = length + level.get_move_length(state, direction, diagonal=1449 / 1024)
                metrics = steps + 1, more, turns + (heading not in (None, direction))
                heapq.heappush(heap, (metrics, pushes := pushes + 1, after, direction))
    return None


def measure_path(result, level, state):
    directions, length = [Direction(direction).name for direction in result.directions], 0
    for direction in directions:
        length += level.get_move_length(state, direction, diagonal=1449 / 1024)
        state = level.move(state, direction)
    assert level.is_exit(state)
    return len(directions), length, sum(one != other for one, other in pairwise(directions))


def test_fewest_steps_then_least_length_then_fewest_turns(jit_mode):
    for maze, level in generate_mixed_levels(360, largest=7):
        reach = explore_states(maze)
        for state in {maze.start, reach.board.unpack_state(reach.states[len(reach.states) // 2])}:
            start = to_reference_state(reach.board, state)
            expected = find_best_metrics(level, start)
            for result in (find_shortest_path(maze, state), reach.find_shortest_path(maze, state)):
                found = measure_path(result, level, start) if result else None
                # Two directions into one portal make the same path, with other turns.
                exact = 2 if level.find_tiles("1") else 3
                assert (found and found[:exact]) == (expected and expected[:exact]), str(maze)


def test_a_path_across_an_empty_room_is_straight():
    maze = Maze.from_text("S" + "." * 15 + "E\n" + ("." * 17 + "\n") * 9, moves="8")
    assert find_shortest_path(maze).path[:, 0].tolist() == [0] * 17


@pytest.mark.parametrize(("corner", "steps"), [("..", 78), ("#.", 78), ("##", None)])
def test_a_taut_thread_on_open_floor_needs_no_search_of_its_states(corner, steps):
    rows = ["S" + "." * 39, *["." * 40] * 37, "." * 39 + corner[0], "." * 38 + corner[1] + "E"]
    assert find_shortest_path(Maze.from_text("\n".join(rows), taut=True)).steps == steps
