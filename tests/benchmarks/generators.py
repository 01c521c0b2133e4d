"""Each generator beside mazelib's of the same name, at ten times the tiles, and puzzles."""

import random
from functools import partial
from importlib import import_module
from statistics import geometric_mean, median

import numpy as np

from game.analysis.graph import StateGraph
from game.analysis.luck import compute_luck
from game.analysis.reachability import explore_states
from game.generators import carve, generate
from game.runtime import jit
from tests.benchmarks.harness import Row, measure_best_time
from tests.generators.checks import ANY_SIZE

SIDE = 201
PUZZLES = 30
SMALL, LARGE = 633, 2001  # ten times the tiles
MAX_SCALING_RATIO = 13
RANDOM_WALKS = ("wilson", "aldous-broder")  # these need more steps a cell in a larger maze
PEERS = {  # mazelib's Eller fails at this size
    "backtracker": "BacktrackingGenerator",
    "prim": "Prims",
    "kruskal": "Kruskal",
    "wilson": "Wilsons",
    "aldous-broder": "AldousBroder",
    "hunt-and-kill": "HuntAndKill",
    "growing-tree": "GrowingTree",
    "division": "Division",
    "sidewinder": "Sidewinder",
    "binary-tree": "BinaryTree",
}


def run(seed):
    with jit.force_mode("compiled"):
        yield from compare_with_mazelib(seed)
        yield from measure_scaling(seed)
        recorded, _ = measure_best_time(lambda: carve(1001, 1001, seed=seed))
        yield Row("backtracker with its record", "1001²", recorded)
    yield from measure_puzzles(seed)


def compare_with_mazelib(seed):
    random.seed(seed)
    np.random.seed(seed % 2**32)
    pairs = []
    for name, peer in PEERS.items():
        theirs = getattr(import_module(f"mazelib.generate.{peer}"), peer)(SIDE // 2, SIDE // 2)
        peer_time, grid = measure_best_time(theirs.generate, repeats=1)
        if peer_time < 1:
            peer_time, grid = measure_best_time(theirs.generate, repeats=3)
        assert grid.shape == (SIDE, SIDE)
        pairs.append((measure_mean_time(name, SIDE, range(seed, seed + 10)), peer_time))
        yield Row(f"generate {name}", f"{SIDE}²", *pairs[-1], "mazelib", min_speedup=20)
    means = map(geometric_mean, zip(*pairs, strict=True))
    yield Row("generate, geometric mean", f"{SIDE}²", *means, "mazelib", min_speedup=100)


def measure_scaling(seed):
    for name in ANY_SIZE:
        small, large = (
            measure_mean_time(name, side, range(seed, seed + 4)) for side in (SMALL, LARGE)
        )
        what = f"generate {name}"
        if name in RANDOM_WALKS:
            yield Row(what, f"{LARGE}² against {SMALL}²", large / small, unit="times the cost")
        else:
            yield Row(what, f"{LARGE}²", large, small, f"at {SMALL}²", max_cost=MAX_SCALING_RATIO)


def measure_mean_time(name, side, seeds):
    """Over several seeds, as a random walk's time depends on its luck."""
    total, _ = measure_best_time(
        lambda: [generate(side, side, name, seed) for seed in seeds], repeats=3
    )
    return total / len(seeds)


def measure_puzzles(seed):
    """Difficulty 4 on 9×11, with the mechanics that each seed picks."""
    times, luck_percentages = [], []
    for number in range(seed, seed + PUZZLES):
        make = partial(generate, 9, 11, "puzzle", number, difficulty=4)
        seconds, maze = measure_best_time(make, repeats=1)
        times.append(seconds)
        luck_percentages.append(100 * compute_luck(StateGraph(maze, explore_states(maze))))
    on = f"{PUZZLES} of 9×11"
    yield Row("generate puzzle, median", on, median(times), max_cost=2)
    yield Row("generate puzzle, slowest", on, max(times))
    yield Row("a puzzle's luck, median", on, median(luck_percentages), max_cost=1, unit="%")
    yield Row("a puzzle's luck, highest", on, max(luck_percentages), max_cost=5, unit="%")
