import random

import numpy as np
import pytest

from game.gameplay.help.level_analysis import LevelAnalysis
from game.gameplay.run.run import Run
from game.maze import Direction, Maze
from game.runtime import jobs
from game.search import search
from tests.reference import Level
from tests.search.levels import generate_grid_text

N, E, S, W = Direction.N, Direction.E, Direction.S, Direction.W


def walk(run, *directions):
    for direction in directions:
        run.move(direction)
    return run


def list_thread_positions(run):
    return [tuple(position) for position in run.route.positions[run.trail.vertices].tolist()]


def capture_run(run):
    return run.state, dict(run.gems), list_thread_positions(run), run.visibility.seen.tolist()


def create_random_run(seed):
    """Return a run on a random level with fog, its reference, and 60 random directions."""
    rng = random.Random(seed)
    text, moves = generate_grid_text(seed), rng.choice(["4", "8", "8-strict"])
    maze = Maze.from_text(text, moves=moves, fog=rng.randint(1, 3))
    return Run(maze), Level(text, moves), rng.choices(maze.directions, k=60)


def test_moves_gems_and_fog_agree_with_the_reference(jit_mode):
    for seed in range(60):
        run, level, directions = create_random_run(seed)
        state, passed = level.start, {level.start[0]}
        for direction in directions:
            after = None if level.is_exit(state) else level.move(state, direction.name)
            move = run.move(direction)
            assert (move and move.after[:4]) == (after and after[:4])
            if after:
                entered = level.list_entered_tiles(state, direction.name)
                assert move.stop == entered[-1]
                passed |= {*entered, after[0]}
                state = after
        assert set(run.gems) == passed & set(level.find_tiles("*"))
        reach = (run.maze.fog + 0.5) ** 2
        for row, col in level.tiles:
            near = any((row - r) ** 2 + (col - c) ** 2 <= reach for r, c in passed)
            assert run.has_seen((row, col)) == near


def test_undo_restores_keys_gems_thread_and_fog_exactly(jit_mode):
    for seed in range(60):
        run, _, directions = create_random_run(seed)
        history = [capture_run(run)]
        history += [capture_run(run) for direction in directions if run.move(direction)]
        while run.steps:
            run.rewind(max(run.steps - 1 - seed % 3, 0))
            assert capture_run(run) == history[run.steps]


def test_many_moves_at_once_are_the_same_as_one_by_one():
    for seed in range(30):
        run, _, directions = create_random_run(seed)
        walk(run, *directions)
        again = Run(run.maze)
        again.advance(run.route.directions)
        assert capture_run(again) == capture_run(run)


def test_a_long_run_outgrows_its_buffers():
    run = Run(Maze.from_text("S" + "." * 1500 + "*E", fog=2))
    run.advance(np.full(900, E, np.uint8))
    walk(run, *[E] * 700)
    assert (run.won, run.steps, run.gems) == (True, 1502, {(0, 1501): 1501})


def test_the_thread_winds_back_but_not_round_a_loop():
    maze = Maze.from_text("S..\n..E")
    assert list_thread_positions(walk(Run(maze), E, E, W)) == [(0, 0), (0, 1)]
    assert list_thread_positions(walk(Run(maze), E, S, W, N)) == [
        (0, 0),
        (0, 1),
        (1, 1),
        (1, 0),
        (0, 0),
    ]


def test_a_bump_is_no_move_and_the_clock_waits_for_the_first():
    run = walk(Run(Maze.from_text("S.E")), N, W)
    run.tick(5)
    assert (run.steps, run.seconds) == (0, 0)
    walk(run, E).tick(2)
    walk(run, E).tick(9)
    assert (run.steps, run.seconds) == (2, 2)


@pytest.mark.parametrize("position", [(0, 1), (0, 6), (5, 5)])
def test_no_flag_on_a_wall_in_the_fog_or_off_the_grid(position):
    run = Run(Maze.from_text("S#.....\n......E", fog=1))
    run.toggle_flag(position)
    assert not run.flags


def analyse_level(maze):
    analysis = LevelAnalysis(maze)
    for _stage in range(2):
        for job in jobs.list_running_jobs():
            job.join()
        analysis.update()
    return analysis


def test_a_run_is_trapped_exactly_when_no_search_finds_a_way():
    trapped = 0
    for seed in range(150):
        run, _, directions = create_random_run(seed)
        analysis = analyse_level(run.maze)
        for direction in directions[:20] if analysis.shortest else ():
            run.move(direction)
            assert analysis.is_trap(run.state) != search(run.maze, "dfs", run.state).found
            trapped += analysis.is_trap(run.state)
    assert trapped > 10
