"""`clew grade` and `clew mark --solvers` on a whole class, against running the programs bare."""

import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations
from pathlib import Path

import game
from game.commands.gradebook import count_processors
from game.teaching.grading.input_format import InputFormat
from game.teaching.grading.suite import DEFAULT_MAX_SIZE, create_suite
from tests.benchmarks.classroom import BFS
from tests.benchmarks.harness import Row, measure_best_time
from tests.teaching.grading.students import C_STYLES, edit

SOLVER_COUNT = 300


def run(seed):
    with tempfile.TemporaryDirectory() as directory:
        if shutil.which("gcc"):
            yield _time_c_class(Path(directory, "c"), seed)
        yield _time_solver_class(Path(directory, "python"), seed)


def _time_c_class(directory, seed):
    """No two programs have both the same output style and the same order of directions."""
    orders = list(permutations([(1, 0), (0, 1), (-1, 0), (0, -1)]))[::4]
    sources = [_reorder(style, order) for style in C_STYLES for order in orders]
    paths = _write_class(directory, ".c", sources)
    input_format = InputFormat()
    cases = create_suite(seed, input_format, "4", DEFAULT_MAX_SIZE)
    inputs = [input_format.format_maze(case.maze).encode() for case in cases]

    def compile_and_run(path):
        program = directory.with_name(f"{path.stem}.exe")
        subprocess.run(["gcc", "-w", "-o", program, path, "-lm"], check=True)
        for stdin in inputs:
            subprocess.run([program], input=stdin, capture_output=True, check=True)

    ours = _time_command("grade", directory, "--seed", str(seed), repeats=3)
    bare = _time_in_parallel(compile_and_run, paths, repeats=3)
    size = f"{len(paths)} C programs, {len(cases)} mazes"
    return Row("clew grade", size, ours, bare, "gcc and the programs alone", max_cost=2)


def _time_solver_class(directory, seed):
    """The peer is a lower bound for running each solver in a new interpreter, one at a time."""
    _write_class(directory, ".py", [BFS] * SOLVER_COUNT)
    maze = directory.with_name("maze.txt")
    maze.write_text(str(game.generate(21, 21, seed=seed)))
    ours = _time_command("mark", maze, directory, "--solvers", repeats=1)
    command = [sys.executable, "-c", "import game.maze"]
    start, _result = measure_best_time(lambda: subprocess.run(command), 5, time.perf_counter)
    size = f"{SOLVER_COUNT} solvers, 21×21"
    return Row(
        "clew mark --solvers", size, ours, start * SOLVER_COUNT, "a new Python each", min_speedup=3
    )


def _reorder(source, order):
    rows, cols = (", ".join(map(str, offsets)) for offsets in zip(*order, strict=True))
    return edit(source, ("{1, 0, -1, 0}, dc[] = {0, 1, 0, -1}", f"{{{rows}}}, dc[] = {{{cols}}}"))


def _write_class(directory, suffix, sources):
    directory.mkdir()
    paths = [directory / f"student{index}{suffix}" for index in range(len(sources))]
    for path, source in zip(paths, sources, strict=True):
        path.write_text(source)
    return paths


def _time_command(*arguments, repeats):
    command = [sys.executable, "-m", "game", *arguments]
    return measure_best_time(
        lambda: subprocess.run(command, check=True, capture_output=True), repeats, time.perf_counter
    )[0]


def _time_in_parallel(function, items, repeats):
    with ThreadPoolExecutor(count_processors()) as pool:
        return measure_best_time(
            lambda: list(pool.map(function, items)), repeats, time.perf_counter
        )[0]
