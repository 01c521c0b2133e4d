"""Each command as a whole process: its start, and its time and memory as the maze grows."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import game
from game import export
from tests.benchmarks.formats import PEER, PEER_SCRIPT, SIDES, get_large_picture
from tests.benchmarks.harness import Row
from tests.benchmarks.window import FIRST_FRAME

CLEW = [sys.executable, "-m", "game"]
# A process starts with its parent's peak memory, so a small one starts the command and reports.
MEMORY_MONITOR = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def run(seed):
    headless = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with (
        tempfile.TemporaryDirectory() as name,
        mock.patch.dict(os.environ, headless, CLEW_HOME=name),
    ):
        directory = Path(name)
        yield from _measure_startup(directory, seed)
        for side in SIDES:
            yield from _measure_large_maze(directory, side, seed)
        for count in (30, 300):
            yield from _measure_batch_commands(directory / str(count), count, seed)


def _measure_startup(directory, seed):
    export.save(game.generate(10, 10, seed=seed), small := directory / "small.txt", "matrix")
    ours, peer = _time_interleaved(
        [*CLEW, "solve", small], [sys.executable, "-c", "import numpy"], 15
    )
    yield Row("clew solve, whole process", "10×10", ours, peer, "import numpy")
    picture = get_large_picture(directory, seed)
    script = [sys.executable, "-c", f"{PEER_SCRIPT}\nprint(steps({str(picture)!r}))"]
    ours, peer = _time_interleaved([*CLEW, "solve", picture, "--engine", "bfs"], script, 5)
    yield Row("clew solve, whole process", picture.name, ours, peer, PEER, max_cost=3)


def _measure_large_maze(directory, side, seed):
    level = directory / f"{side}.toml"
    size, picture = f"{side}x{side}", directory / "out.png"
    commands = {
        "generate": [*CLEW, "generate", "--size", size, f"--seed={seed}", "-o", level, "--force"],
        "solve": [*CLEW, "solve", level],
        "solve --json": [*CLEW, "solve", level, "--json"],
        "check": [*CLEW, "check", level],
        "convert": [*CLEW, "convert", level, picture, "--style=lines", "--solution", "--force"],
        **{
            f"{name}, to the first frame": [sys.executable, "-c", FIRST_FRAME, name, level]
            for name in ("play", "edit", "watch")
        },
    }
    yield from _measure_time_and_memory(commands, f"{side}²")


def _measure_batch_commands(directory, count, seed):
    """The commands that take a class's work, or a set of mazes."""
    (answers := directory / "answers").mkdir(parents=True)
    maze = game.generate(21, 21, seed=seed, loops=0.3)
    export.save(maze, level := directory / "maze.toml")
    for number in range(count):
        (answers / f"{number}.txt").write_text(str(game.solve(maze).path.tolist()))
    many, pack = [f"--count={count}", f"--seed={seed}", "--force", "-o"], directory / "set.zip"
    commands = {
        "homework": [*CLEW, "homework", *many, directory / "homework"],
        "mark": [*CLEW, "mark", level, answers, "--csv"],
        "generate, a pack": [*CLEW, "generate", "--size=21x31", *many, pack],
        "check, a pack": [*CLEW, "check", pack],
        "convert, a book": [
            *CLEW,
            "convert",
            pack,
            directory / "book.pdf",
            "--solution",
            "--force",
        ],
    }
    yield from _measure_time_and_memory(commands, f"{count} of them")


def _measure_time_and_memory(commands, size):
    for name, command in commands.items():
        what = f"clew {name}"
        yield Row(what, size, min(_time_command(command) for _ in range(2)))
        if sys.platform == "linux":
            kilobytes = int(
                subprocess.check_output([sys.executable, "-c", MEMORY_MONITOR, *command])
            )
            yield Row(f"{what}, peak memory", size, kilobytes / 1024, unit="MB")


def _time_interleaved(ours, peer, repeats):
    """The best time of each, taking turns so that both meet the same load."""
    return map(
        min, zip(*((_time_command(ours), _time_command(peer)) for _ in range(repeats)), strict=True)
    )


def _time_command(command):
    installed = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # an installed copy has bytecode
    start_time = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, env=installed, check=True)
    return time.perf_counter() - start_time
