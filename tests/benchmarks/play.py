"""How long the player waits for a hint."""

import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np

from game.cli import main
from game.gameplay.attempt import Attempt
from game.gameplay.campaign import list_campaign_levels
from game.gameplay.help.warm_up import precompile_kernels
from game.gameplay.run.run import Run
from game.gameplay.saves.saved_runs import Origin
from game.generators import generate
from game.maze import Blueprint, Maze
from game.runtime import jobs
from tests.benchmarks.harness import Row

TWO_FRAMES = 2 / 60
HUGE = 2001


def run(seed):
    worst, opening = run_in_subprocess(f"time_campaign_hints({seed})", compiler=False)
    yield Row(
        "slowest hint off the path", "shipped levels, no compiler", worst, max_cost=TWO_FRAMES
    )
    yield Row("slowest analysis on opening", "shipped levels, no compiler", opening)
    with tempfile.TemporaryDirectory() as directory:
        file = str(Path(directory, "maze.npy"))
        np.save(file, generate(HUGE, HUGE, "binary-tree", seed).symbols)
        (fresh,) = run_in_subprocess(
            f"time_first_hint({file!r}, menu=True)", NUMBA_CACHE_DIR=directory
        )
        (warm,) = run_in_subprocess(
            f"time_first_hint({file!r}, menu=False)", NUMBA_CACHE_DIR=directory
        )
        text = Path(directory, "maze.txt")
        text.write_bytes(b"\n".join(map(bytes, np.load(file))))
        cold, solve = (
            run_in_subprocess(call, NUMBA_CACHE_DIR=tempfile.mkdtemp(dir=directory))[0]
            for call in (
                f"time_first_hint({file!r}, menu=False)",
                f"time_solve_command({str(text)!r})",
            )
        )
    yield Row("first hint", f"{HUGE}², fresh install", cold, solve, "clew solve", max_cost=1)
    on = f"{HUGE}², fresh install, after the menu"
    yield Row("first hint", on, fresh, warm, "with a warm cache", max_cost=2)


def run_in_subprocess(call, compiler=True, **variables):
    hide = "" if compiler else "import sys; sys.modules['numba'] = None; "
    script = f"{hide}from {__name__} import *; print(*{call})"
    printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | variables)
    return [float(number) for number in printed.split()]


def wait_until_idle(attempt):
    """Return the CPU time until all jobs of `attempt` have finished."""
    start_time = time.process_time()
    for _stage in range(3):
        attempt.update(0)
        for job in jobs.list_running_jobs():
            job.join()
    return time.process_time() - start_time


def time_campaign_hints(seed):
    """Time a hint from ten states on a random walk through each level."""
    rng, hints, openings = random.Random(seed), [], []
    for level in list_campaign_levels():
        attempt = Attempt(Run(level.maze), Origin(), None)
        openings.append(wait_until_idle(attempt))
        for _sample in range(10):
            for direction in rng.choices(level.maze.actions, k=4):
                attempt.run.move(direction)
            if not attempt.run.won:
                attempt.assistance.hints.clear()
                attempt.assistance.request_hint(seeks_gems=False)
                hints.append(wait_until_idle(attempt))
                assert attempt.assistance.hints.active or attempt.lost
    return max(hints), max(openings)


def time_solve_command(file):
    start_time = time.process_time()
    with Path(os.devnull).open("w", encoding="utf-8") as null_stream, redirect_stdout(null_stream):
        assert main(["solve", file]) == 0
    return [time.process_time() - start_time]


def time_first_hint(file, menu):
    maze = Maze.from_blueprint(Blueprint(np.load(file)))
    if menu:
        precompile_kernels()
    start_time = time.process_time()
    attempt = Attempt(Run(maze), Origin(), None)
    attempt.assistance.request_hint(seeks_gems=False)
    wait_until_idle(attempt)
    assert attempt.assistance.hints.active
    return [time.process_time() - start_time]
