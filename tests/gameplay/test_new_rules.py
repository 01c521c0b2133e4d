"""Undo, redo, winding in, saved runs and ghosts under plates, crates, scissors and the pen."""

import random

from game.gameplay.run.animation import Ghost
from game.gameplay.run.run import Run
from game.gameplay.saves.saved_runs import SavedRun
from tests.search.levels import generate_format_3_levels


def test_a_run_always_equals_its_remaining_moves_played_afresh():
    wind_in_count = 0
    for seed, (maze, _level) in enumerate(generate_format_3_levels(40)):
        run, rng, states = Run(maze), random.Random(seed), [maze.start]
        for _press in range(30):
            move, choice = run.try_move(rng.choice(maze.actions)), rng.random()
            if choice < 0.15 and run.steps:
                run.rewind(run.steps - 1)
                assert run.state == states[-2]
                assert run.move(run.next_redo)
            elif (steps := run.find_wind_in_step(move)) is not None:
                assert states[steps].position != run.state.position
                run.rewind(steps)
                del states[steps + 1 :]
                wind_in_count += 1
            elif run.move(move.direction):
                states.append(move.after)
            assert run.state == states[-1]
            run.tick(1)
        resumed, recording = Run(maze), run.create_recording()
        resumed.resume(SavedRun(id="a", key="a", saved_at=0, title="", recording=recording))
        assert resumed.state == run.state
        assert Ghost(maze, recording).get_point(99) == run.state.position
    assert wind_in_count > 20
