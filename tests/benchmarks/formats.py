"""Reading and writing: a picture beside Pillow with pyastar2d, and growth with size."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

import game
from game import export, formats
from game.maze import tiles
from game.runtime import jit
from tests.benchmarks.harness import Row, measure_best_time
from tests.samples import SHARED_MAZES

PEER = "Pillow with pyastar2d"
PEER_SCRIPT = """
import numpy as np, pyastar2d
from PIL import Image

def steps(path):
    floor = np.asarray(Image.open(path).convert("L")) > 127
    costs = np.where(floor, np.float32(1), np.float32(np.inf))
    ends = (0, int(floor[0].argmax())), (len(floor) - 1, int(floor[-1].argmax()))
    return len(pyastar2d.astar_path(costs, *ends)) - 1
"""
SIDES = (1265, 4001)  # ten times the tiles


def run(seed):
    with tempfile.TemporaryDirectory() as directory:
        yield _measure_picture(get_large_picture(Path(directory), seed))
    yield from _measure_tiled(seed)
    small, large = (game.generate(side, side, "kruskal", seed) for side in SIDES)
    for format in ("level", "share", "ascii", "csv", "python", "movingai", "png"):
        timings = [_time_round_trip(maze, format) for maze in (large, small)]
        for verb, ours, tenth in zip(("write", "read"), *timings, strict=True):
            yield Row(
                f"{verb} {format}",
                f"{SIDES[1]}²",
                ours,
                tenth,
                "at a tenth of the tiles",
                max_cost=20,
            )


def _measure_tiled(seed):
    small, large = (game.generate(side, side, "kruskal", seed) for side in (317, 1001))
    timings = [_time_round_trip(maze, "tmx") for maze in (large, small)]
    for verb, ours, tenth in zip(("write", "read"), *timings, strict=True):
        yield Row(f"{verb} tmx", "1001²", ours, tenth, "at a tenth of the tiles", max_cost=20)


def get_large_picture(directory, seed):
    """The public 2001×2001 maze where it is at hand, or else one like it."""
    if (public := SHARED_MAZES / "image" / "perfect2k.png").exists():
        return public
    floor = game.generate(2001, 2001, "growing-tree", seed).terrain != tiles.WALL
    floor[0, 1] = floor[-1, -2] = True
    Image.fromarray(floor).save(path := directory / "generated2k.png")
    return path


def _measure_picture(path):
    peer = {}
    exec(PEER_SCRIPT, peer)
    with jit.force_mode("compiled"):
        ours, found = measure_best_time(lambda: game.solve(game.load(path)).path)
    theirs, steps = measure_best_time(partial(peer["steps"], path))
    assert len(found) - 1 == steps
    return Row("load and solve, warm", path.name, ours, theirs, PEER, min_speedup=1.5)


def _time_round_trip(maze, format):
    writing, content = measure_best_time(partial(export.render, maze, format, style="lines"), 2)
    reading, copy = measure_best_time(partial(formats.read, content), 2)
    assert np.array_equal(copy.maze.terrain, maze.terrain)
    return writing, reading
