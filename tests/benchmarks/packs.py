"""Packs: how zipping, reading and installing grow with the number of levels."""

import os
import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

import game
from game.formats.pack import MAX_LEVELS, read_pack, zip_mazes
from game.gameplay import installed_packs
from tests.benchmarks.harness import Row, measure_best_time


def run(seed):
    mazes = [game.generate(21, 31, seed=seed + turn) for turn in range(MAX_LEVELS)]
    large, tenth = _time_operations(mazes), _time_operations(mazes[: MAX_LEVELS // 10])
    for what, seconds in large.items():
        on = f"{MAX_LEVELS} levels of 21×31"
        yield Row(f"{what} a pack", on, seconds, tenth[what], "a tenth of them", max_cost=15)


def _time_operations(mazes):
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, CLEW_HOME=home):
        path = Path(home, "set.zip")
        path.write_bytes(zip_mazes(mazes))
        work = {
            "write": partial(zip_mazes, mazes),
            "read": lambda: read_pack(path).load_mazes(),
            "install": lambda: installed_packs.install(read_pack(path)),
        }
        return {what: measure_best_time(job, repeats=2)[0] for what, job in work.items()}
