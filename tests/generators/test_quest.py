from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.analysis.gems import find_gem_route
from game.analysis.graph import StateGraph
from game.analysis.reachability import explore_states
from game.generators import DIFFICULTIES, ENDS, MECHANICS, generate
from game.generators.quest import build
from game.maze import MOVE_RULES, tiles
from game.search import solve
from tests.generators.checks import count_dead_ends

SYMBOLS = {
    "gems": b"*",
    "keys": tiles.KEYS + tiles.DOORS,
    "ice": b"~",
    "portals": tiles.PORTALS,
    "one-ways": bytes(tiles.ONE_WAYS),
}


def replace_tiles(maze, symbols, replacement=tiles.FLOOR):
    return replace(
        maze, terrain=np.where(np.isin(maze.terrain, list(symbols)), replacement, maze.terrain)
    )


def check_invariants(maze):
    reach = explore_states(maze)
    assert reach.trap_count == 0
    assert find_gem_route(StateGraph(maze, explore_states(maze))) is not None
    for key in maze.create_board().keys:
        assert not solve(replace_tiles(maze, key.encode())).found
    return reach


@settings(max_examples=120)
@given(
    rows=st.integers(5, 22),
    cols=st.integers(5, 26),
    seed=st.integers(),
    moves=st.sampled_from(list(MOVE_RULES)),
    difficulty=st.sampled_from(DIFFICULTIES),
    loops=st.sampled_from([0, 0.3, 1]),
    ends=st.sampled_from(list(ENDS)),
    excluded=st.sets(st.sampled_from(list(MECHANICS)), max_size=3),
)
def test_a_quest_keeps_its_promises(rows, cols, seed, moves, difficulty, loops, ends, excluded):
    options = {"difficulty": difficulty, "loops": loops, "ends": ends}
    maze = generate(
        rows, cols, "quest", seed, moves, mechanics=MECHANICS.keys() - excluded, **options
    )
    assert maze.terrain.shape == (rows, cols)
    assert check_invariants(maze).reached[maze.terrain != tiles.WALL].all()
    assert not set(maze.tile_types) & set(b"".join(SYMBOLS[name] for name in excluded))
    assert bool(maze.create_board().keys) == ("keys" not in excluded)


@pytest.mark.parametrize("moves", MOVE_RULES)
@pytest.mark.parametrize("size", [(5, 5), (5, 6), (6, 6), (5, 200), (120, 6)])
def test_the_smallest_and_thinnest_have_a_key_and_a_gem(size, moves):
    for seed in range(4):
        maze = generate(*size, "quest", seed, moves)
        check_invariants(maze)
        assert maze.create_board().keys
        assert tiles.GEM in maze.tile_types


@given(seed=st.integers(0, 2**32), moves=st.sampled_from(list(MOVE_RULES)))
def test_a_quest_keeps_its_promises_in_any_ragged_shape(seed, moves):
    mask = np.random.default_rng(seed).random((7, 7)) < 0.6
    check_invariants(generate(21, 22, "quest", seed, moves, mask=mask, loops=seed % 3 / 2))


@pytest.mark.parametrize("name", ["keys", "ice", "portals", "one-ways"])
def test_each_mechanic_lies_on_the_way(name):
    for seed in range(4):
        maze = generate(21, 31, "quest", seed, mechanics=[name])
        walled_up = SYMBOLS[name].upper() if name == "keys" else SYMBOLS[name]
        assert solve(maze).found
        assert not solve(replace_tiles(maze, walled_up, tiles.WALL)).found


def test_a_rink_takes_several_slides():
    for seed in range(4):
        maze = generate(21, 31, "quest", seed, mechanics="ice", difficulty=5)
        assert (maze.terrain[tuple(solve(maze).path.T)] == tiles.ICE).sum() >= 6


def test_harder_quests_have_more_doors_and_take_longer():
    easy, hard = (
        [generate(25, 35, "quest", seed, difficulty=difficulty) for seed in range(4)]
        for difficulty in (1, 5)
    )
    assert [len(maze.create_board().keys) for maze in easy + hard] == [1] * 4 + [4] * 4
    assert sum(solve(maze).steps for maze in hard) > sum(solve(maze).steps for maze in easy)


def test_many_loops_leave_a_way_round_a_hunter():
    for seed in range(6):
        maze = generate(17, 27, "quest", seed, mechanics="keys", difficulty=1, loops=1)
        assert np.isin(maze.terrain, list(tiles.DOORS)).sum() >= 2
        assert count_dead_ends(maze) <= 2  # the exit, and perhaps a cell beside it


def test_a_quest_near_the_limit_of_states_has_fewer_colours(monkeypatch):
    monkeypatch.setattr(build, "MAX_STATES", 31 * 31 * 5)
    assert (
        len(generate(31, 31, "quest", 1, difficulty=5, mechanics="keys").create_board().keys) == 2
    )
