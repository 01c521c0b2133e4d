"""The campaign's levels with the minotaur, a taut thread, levers or crates need thought."""

from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from game.analysis.graph import StateGraph
from game.analysis.luck import compute_luck
from game.analysis.mechanics import find_skippable_mechanics
from game.analysis.reachability import explore_states
from game.gameplay.campaign import list_campaign_levels
from game.maze import tiles
from game.search import solve
from tests import reference

MAX_STATES = 6000  # so that a hint is instant even without the compiler


def get_rules(maze):
    present = {
        "minotaur": maze.start.minotaur,
        "taut": maze.taut,
        "lever": tiles.LEVER in maze.tile_types,
        "crate": maze.start.crates,
    }
    return {rule for rule, is_present in present.items() if is_present}


@cache
def build_graph(maze):
    return StateGraph(maze, explore_states(maze))


PUZZLES = {level.path.stem: level.maze for level in list_campaign_levels() if get_rules(level.maze)}
each_puzzle = pytest.mark.parametrize("maze", PUZZLES.values(), ids=PUZZLES)


@each_puzzle
def test_a_puzzle_is_small_and_needs_its_rules(maze):
    graph = build_graph(maze)
    assert graph.size <= MAX_STATES
    assert not get_rules(maze) & set(find_skippable_mechanics(graph))


@each_puzzle
def test_the_reference_finds_the_same_par(maze):
    assert (
        reference.compute_par(reference.Level(str(maze), taut=maze.taut, pen=maze.pen))
        == build_graph(maze).reach.par
    )


@each_puzzle
def test_every_lever_and_gate_changes_par(maze):
    for position in np.argwhere(
        np.isin(maze.terrain, [tiles.LEVER, tiles.SHUT_GATE, tiles.OPEN_GATE])
    ):
        grid = maze.terrain.copy()
        grid[tuple(position)] = tiles.ICE if tiles.ICE in maze.tile_types else tiles.FLOOR
        assert solve(replace(maze, terrain=grid)).steps != build_graph(maze).reach.par, position


def test_each_rule_has_a_dozen_levels():
    counts = Counter(rule for maze in PUZZLES.values() for rule in get_rules(maze))
    assert min(counts[rule] for rule in ("minotaur", "taut", "lever", "crate")) >= 12


def test_most_puzzles_can_be_lost():
    assert sum(build_graph(maze).reach.trap_count > 0 for maze in PUZZLES.values()) >= 70


def test_only_a_level_that_teaches_a_rule_is_often_won_by_luck():
    luck = {maze: compute_luck(build_graph(maze)) for maze in PUZZLES.values()}
    assert sum(probability < 0.02 for probability in luck.values()) >= 70
    assert not [
        maze.title for maze, probability in luck.items() if probability > 0.1 and not maze.tip
    ]


def test_the_finale_pens_the_minotaur():
    finale = list_campaign_levels()[-1].maze
    assert finale.pen
    assert get_rules(finale) == {"minotaur", "taut", "crate"}
