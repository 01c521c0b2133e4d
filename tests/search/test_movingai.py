import random

import pytest

import game
from tests.samples import SHARED_MAZES, needs_shared
from tests.search.scenarios import read_problems


@needs_shared
@pytest.mark.parametrize("scenario", sorted(SHARED_MAZES.rglob("*.scen")), ids=lambda p: p.name)
def test_a_star_matches_the_published_lengths(scenario):
    maze = game.load(scenario.with_suffix(""))
    for entry, exit, length in random.Random(0).sample(list(read_problems(scenario)), 25):
        result = game.solve(maze, "astar", entry=entry, exit=exit)
        assert result.length == pytest.approx(length, abs=0.01), (entry, exit)
