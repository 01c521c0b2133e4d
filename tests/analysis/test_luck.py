import random

import pytest

from game import Maze
from game.analysis import luck
from game.analysis.proof import prove
from tests import reference
from tests.search.levels import generate_mixed_levels


def simulate_walks(maze, move_limit, walk_count):
    """Return the fraction of random walks that win, using only `maze.step`."""
    rng, choices, win_count = random.Random(1), {}, 0
    for _walk in range(walk_count):
        previous, state = None, maze.start
        for _move in range(move_limit):
            if state not in choices:
                successors = (maze.step(state, direction) for direction in maze.actions)
                choices[state] = [after for after in successors if after not in (None, state)]
            forward = [after for after in choices[state] if after != previous]
            previous, state = state, rng.choice(forward or choices[state] or [state])
            if state.position in maze.exits:
                win_count += 1
                break
    return win_count / walk_count


def test_the_walker_may_turn_round_after_a_lever():
    assert luck.format_percent(value := prove(Maze.from_text("#..!S=E#")).luck) == "66%"
    assert value == pytest.approx(0.663, abs=0.0005)


@pytest.mark.parametrize(
    "text",
    [
        "#..!S=E#",
        "..a.S.AE",
        ".1S1.E",  # parallel edges and self-loops
        "1..\n.S1\n#.#\n..E",
        "S..#.\n.#.#M\n...#.\n#.E..",
    ],
)
def test_luck_agrees_with_the_reference_and_with_simulated_walks(text, monkeypatch, jit_mode):
    monkeypatch.setattr(luck, "_BATCH_WORK", 1)
    proof = prove(maze := Maze.from_text(text))
    assert proof.luck == pytest.approx(reference.compute_luck(reference.Level(text)))
    assert proof.luck == pytest.approx(simulate_walks(maze, 5 * proof.par, 3000), abs=0.03)


def test_luck_agrees_with_the_reference_on_random_levels():
    for maze, level in generate_mixed_levels(120, largest=5):
        if (value := prove(maze).luck) is not None:
            assert value == pytest.approx(reference.compute_luck(level), rel=1e-9), str(maze)
