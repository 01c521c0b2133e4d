import numpy as np

from game.analysis.reachability import explore_states
from game.maze import Maze, State
from tests import reference
from tests.search.levels import generate_mixed_levels, to_reference_states


def compute_reference_distances(level):
    steps, queue = {level.start: 0}, [level.start]
    for state in queue:
        for _, after in level.neighbours(state):
            if after not in steps:
                steps[after] = steps[state] + 1
                queue.append(after)
    return steps


def to_position_set(mask):
    return {tuple(position) for position in np.argwhere(mask).tolist()}


def test_every_state_against_a_search_from_it(jit_mode):
    for maze, level in generate_mixed_levels(210, largest=6):
        reach, steps = explore_states(maze), compute_reference_distances(level)
        counted = reach.steps_from_start[reach.states].tolist()
        assert (
            dict(zip(to_reference_states(reach.board, reach.states), counted, strict=True)) == steps
        )
        left = {state: reference.compute_par(level, state) for state in steps}
        found = [reach.get_steps_to_exit(reach.board.unpack_state(state)) for state in reach.states]
        assert (
            dict(zip(to_reference_states(reach.board, reach.states), found, strict=True)) == left
        ), str(maze)
        traps = [state for state in left if left[state] is None]
        assert reach.trap_count == len(traps)
        assert to_position_set(reach.trap_tiles) == {state.position for state in traps}
        assert reach.par == reach.get_steps_to_exit(maze.start)


def test_reached_tiles_and_their_distances(jit_mode):
    for maze, level in generate_mixed_levels(300):
        reach, steps = explore_states(maze), compute_reference_distances(level)
        distances, entered = np.full(maze.terrain.shape, -1), set()
        for state in reversed(steps):
            distances[state[0]] = steps[state]
            for direction, _ in level.neighbours(state):
                entered.update(level.list_entered_tiles(state, direction))
        assert (reach.distances == distances).all()
        assert to_position_set(reach.reached) == entered | to_position_set(distances >= 0), str(
            maze
        )


def test_nothing_is_reached_through_an_exit():
    reach = explore_states(Maze.from_text("S.E.."))
    assert reach.reached.tolist() == [[True, True, True, False, False]]
    assert reach.distances.tolist() == [[0, 1, 2, -1, -1]]


def test_a_trap_depends_on_the_keys_held():
    reach = explore_states(Maze.from_text("a.S>.AE"))
    assert not reach.can_win(State((0, 4)))
    assert reach.can_win(State((0, 4), "a"))
    assert reach.get_steps_to_exit(State((0, 2))) == 8


def test_a_long_chain_of_slides():
    maze = Maze.from_text("S" + "~." * 700 + "E")
    assert explore_states(maze).get_steps_to_exit(maze.start) == 701
