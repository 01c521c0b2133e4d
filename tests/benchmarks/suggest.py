"""The whole wall-or-floor edit map of the campaign's puzzles, against a plain Python sweep."""

import time
from functools import partial
from statistics import median

from game.analysis.edits import EditEvaluator, apply_edit
from game.gameplay.campaign import list_campaign_levels
from game.generators import generate
from game.runtime import jit
from tests.analysis.test_edits import evaluate_with_reference, list_toggles
from tests.benchmarks.harness import Row, measure_best_time

_OPERATION = "edit map: every wall or floor"
_LARGE_COUNT = 3


def sweep_level(level):
    return EditEvaluator(level).evaluate_all(list_toggles(level))


def sweep_with_reference(level):
    return [evaluate_with_reference(apply_edit(level, edit)) for edit in list_toggles(level)]


def measure_sweep(level, repeats=3):
    """Return the elapsed seconds, as the sweep runs on several cores."""
    return measure_best_time(partial(sweep_level, level), repeats, time.perf_counter)[0]


def run(seed):
    puzzles = [level.maze for level in list_campaign_levels() if level.maze.is_puzzle]
    levels = [maze.to_blueprint() for maze in puzzles]
    with jit.force_mode("compiled"):
        seconds = {level: measure_sweep(level) for level in levels}
        workload = f"median of {len(levels)} campaign puzzles"
        yield Row(_OPERATION, workload, median(seconds.values()), max_cost=0.1)
        slowest = sorted(levels, key=seconds.get)[-_LARGE_COUNT:]
        for level in (*slowest, generate(41, 41, seed=seed).to_blueprint()):
            ours = measure_sweep(level)
            peer, expected = measure_best_time(partial(sweep_with_reference, level), 1)
            assert [result[:2] for result in sweep_level(level)] == expected
            workload = f"{level.title}, {level.symbols.shape[0]}×{level.symbols.shape[1]}"
            yield Row(_OPERATION, workload, ours, peer, "plain Python", min_speedup=30)
        yield Row(
            _OPERATION, "201² maze", measure_sweep(generate(201, 201, seed=seed).to_blueprint(), 1)
        )
