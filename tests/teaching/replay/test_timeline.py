"""What a timeline shows at each step, against searches that really keep their structures."""

import itertools
import random

import numpy as np
import pytest

from game.generators import generate
from game.maze import Direction, Maze
from game.search import ENGINES, MAIN_ENGINES, heuristic, search
from game.search.events import Change
from game.search.heuristic import DIAGONAL, STRAIGHT
from game.teaching.lessons import create_timeline
from game.teaching.replay import frontiers
from game.teaching.replay.tile_index import IN_FRONTIER, REMOVED, UNVISITED, TileIndex
from game.teaching.step_table import format_step_table
from tests import reference
from tests.search.levels import generate_levels

MAX_COUNT = 10_000
SMALL = "#######\n#S..#E#\n#.#...#\n#######"


def generate_shuffled_levels(count):
    """Levels whose directions are tried in a random order."""
    for seed, (maze, level) in enumerate(generate_levels(count)):
        random.Random(seed).shuffle(level.order)
        yield maze, level, [Direction[name] for name in level.order]


def assert_same_events(timeline, steps):
    assert timeline.last_step == len(steps) - 1
    assert timeline.max_frontier_size == max(len(step.structure) for step in steps)
    for number, step in enumerate(steps):
        change, node = timeline.get_event(number)
        assert (change.name.lower(), timeline.get_state(node)[:4]) == (step.action, step.state[:4])
        assert timeline.get_frontier_size(number) == len(step.structure)


def test_the_stack_is_the_reference_stack_at_every_step(jit_mode):
    for maze, level, order in generate_shuffled_levels(90):
        stack, steps = create_timeline(search(maze, "dfs", order=order)), reference.dfs(level).steps
        assert_same_events(stack, steps)
        for number, step in enumerate(steps):
            nodes = stack.get_frontier_slice(number, 0, MAX_COUNT)[::-1]
            actual = [(stack.get_state(e)[:4], stack.get_next_direction(number, e)) for e in nodes]
            assert actual == [(state[:4], [*order, None][tried]) for state, tried in step.structure]


def test_the_queue_is_the_reference_queue_at_every_step():
    for maze, level, order in generate_shuffled_levels(150):
        queue, steps = create_timeline(search(maze, "bfs", order=order)), reference.bfs(level).steps
        assert_same_events(queue, steps)
        for number, step in enumerate(steps):
            nodes = queue.get_frontier_slice(number, 0, MAX_COUNT)
            actual = [
                (queue.get_state(e)[:4], e and queue.get_state(queue.get_parent(e))[:4])
                for e in nodes
            ]
            assert actual == [
                (state[:4], parent[:4] if parent else 0) for state, parent in step.structure
            ]


def run_reference_a_star(level, estimate):
    """Each step's open set as (state, g), least f first and the newest among equals."""
    steps, offered, best, turns = reference.Search(), {}, {level.start: 0}, itertools.count()

    def sort_open_set():
        return [(state, best[state]) for state in sorted(offered, key=offered.get)]

    def push(action, state):
        offered[state] = best[state] + estimate(state), -next(turns)
        steps.record(action, state, sort_open_set())

    push("add", level.start)
    while offered:
        state, g = sort_open_set()[0]
        del offered[state]
        steps.record("remove", state, sort_open_set())
        if level.is_exit(state):
            break
        for direction, after in level.neighbours(state):
            length = g + (DIAGONAL if len(direction) == 2 else STRAIGHT)
            if length < best.get(after, np.inf):
                action, best[after] = "update" if after in best else "add", length
                push(action, after)
    return steps.steps


def test_the_open_set_is_a_plain_open_set_at_every_step(monkeypatch, jit_mode):
    monkeypatch.setattr(frontiers, "_MIN_SNAPSHOT_INTERVAL", 3)
    updates = 0
    for maze, level, order in generate_shuffled_levels(120):
        result = search(maze, "astar", order=order)

        def estimate(state, board=result.board, maze=maze):
            return int(
                heuristic.estimate_remaining(
                    heuristic.create_heuristic(maze, board), board.to_cell(state.position)
                )
            )

        open_set, steps = create_timeline(result), run_reference_a_star(level, estimate)
        assert_same_events(open_set, steps)
        assert open_set.count_visited(open_set.last_step) == result.visited
        updates += np.count_nonzero(open_set.events.changes == Change.UPDATE)
        for number, step in enumerate(steps):
            nodes = open_set.get_frontier_slice(number, 0, MAX_COUNT)
            actual = [
                (open_set.get_state(node)[:4], open_set.get_scores(node)["g"]) for node in nodes
            ]
            assert actual == [(state[:4], g / STRAIGHT) for state, g in step.structure]
    assert updates > 10


@pytest.mark.parametrize("engine", MAIN_ENGINES)
def test_a_window_is_a_slice_of_the_whole(engine):
    timeline = create_timeline(search(generate(15, 21, "scatter", seed=3, moves="8"), engine))
    for step in range(timeline.last_step + 1):
        whole = timeline.get_frontier_slice(step, 0, MAX_COUNT)
        assert [timeline.get_frontier_rank(step, node) for node in whole] == list(range(len(whole)))
        for first, count in [(0, 3), (2, 1), (5, 4), (len(whole), 2), (1, 0)]:
            assert timeline.get_frontier_slice(step, first, count) == whole[first : first + count]


@pytest.mark.parametrize("engine", [*MAIN_ENGINES, "dfs-push-all"])
def test_seeking_a_picture_equals_stepping_to_it_from_either_side(engine):
    for maze, _level in generate_levels(60):
        timeline = create_timeline(search(maze, engine))
        index, counts = TileIndex(timeline), np.zeros((2, maze.rows, maze.cols), int)
        whole = slice(None), slice(None)
        steps = range(timeline.last_step + 1)
        for sign, step in [*((1, step) for step in steps), *((-1, step) for step in steps[:0:-1])]:
            change, node = timeline.get_event(step)
            if change is not Change.UPDATE:
                counts[(int(change is Change.REMOVE), *timeline.get_state(node).position)] += sign
            added, removed = counts
            now = step if sign == 1 else step - 1
            expected = np.select([added > removed, added > 0], [IN_FRONTIER, REMOVED], UNVISITED)
            assert np.array_equal(
                np.minimum(index.build_region(*whole).get_tint_indices(now), REMOVED), expected
            )
            actual = {
                timeline.get_state(node).position: IN_FRONTIER
                if timeline.is_in_frontier(now, node)
                else REMOVED
                for node in index.get_nodes_in(now, *whole)
            }
            assert actual == {tuple(at): expected[tuple(at)] for at in np.argwhere(expected)}


@pytest.mark.parametrize("engine", ENGINES)
def test_what_leaves_next_is_first_in_the_frontier(engine):
    for maze, _level in generate_levels(30, largest=5):
        timeline, held = create_timeline(search(maze, engine)), set()
        for step in range(timeline.last_step + 1):
            change, node = timeline.get_event(step)
            if change is Change.REMOVE:
                assert timeline.get_frontier_slice(step - 1, 0, 1) == [node]
            held ^= {timeline.get_state(node)} if change is not Change.UPDATE else set()
            assert (
                set(map(timeline.get_state, timeline.get_frontier_slice(step, 0, MAX_COUNT)))
                == held
            )


def test_the_table_of_steps():
    assert list(format_step_table(search(Maze.from_text(SMALL), "dfs")))[:5] == [
        "step  action  cell   from   size  stack, bottom to top",
        "1     push    (1,1)         1     (1,1)",
        "2     push    (2,1)  (1,1)  2     (1,1) (2,1)",
        "3     pop     (2,1)         1     (1,1)",
        "4     push    (1,2)  (1,1)  2     (1,1) (1,2)",
    ]


def test_the_table_names_keys_and_scores():
    lines = list(format_step_table(search(Maze.from_text("SaAE"), "astar")))
    assert lines[3].split()[:7] == ["3", "add", "(0,1)+a", "(0,0)", "1", "2", "3"]


def test_the_table_names_the_gates_the_minotaur_and_waits():
    lines = list(format_step_table(search(Maze.from_text("S!=E\n####\n..M#"), "bfs")))
    assert [line.split()[1:4] for line in lines[3:5]] == [
        ["enqueue", "(0,1)!M(2,1)", "(0,0)M(2,2)"],
        ["enqueue", "(0,0)M(2,0)", "(0,0)M(2,2)"],
    ]
