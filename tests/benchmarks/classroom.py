"""Marking, students' solvers and listing paths, on usual, large and awkward input."""

import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import game
from game.teaching.all_paths import AllPaths
from game.teaching.marking.answers import read_answer
from game.teaching.marking.mark import Convention
from game.teaching.marking.orders import OrderMarker
from game.teaching.marking.paths import PathMarker
from game.teaching.solvers.child import _StudentFrames
from game.teaching.solvers.recording import CallLog, create_recording_maze
from game.teaching.solvers.runner import run_solver
from game.teaching.solvers.solver import Solver
from tests.benchmarks.harness import Row, measure_best_time

BFS = """
from collections import deque
def solve(maze):
    parents, queue = {maze.entry: None}, deque([maze.entry])
    while queue and queue[0] not in maze.exits:
        cell = queue.popleft()
        for neighbour in maze.neighbours(cell):
            if neighbour not in parents:
                parents[neighbour] = cell
                queue.append(neighbour)
    path = [queue[0]]
    while parents[path[-1]]:
        path.append(parents[path[-1]])
    return path[::-1]
"""
NEIGHBOURS_LOOP = """\
        for neighbour in maze.neighbours(cell):
            if neighbour not in parents:
"""
MATRIX_LOOP = """\
        row, col = cell
        for neighbour in (row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1):
            r, c = neighbour
            if 0 <= r < rows and 0 <= c < cols and not matrix[r][c] and neighbour not in parents:
"""


def run(seed):
    for side in (11, 101, 1001):
        maze = game.generate(side, side, seed=seed, loops=0.3 * (side < 1001))
        yield from _measure_marking(maze, f"{side}×{side}")
        yield Row(
            "list 1,000 paths",
            f"{side}×{side}",
            measure_best_time(partial(AllPaths, maze), 1)[0],
        )
    yield from _measure_neighbours(game.generate(201, 201, seed=seed, loops=0.3))
    room = game.Maze.from_matrix([[0] * 101] * 101)
    yield Row("list 1,000 paths", "open 101×101", measure_best_time(lambda: AllPaths(room), 1)[0])


def _measure_neighbours(maze):
    """Time one BFS three ways. The last is inside the solver's process, which logs each call."""
    matrix, (rows, cols) = maze.to_matrix(), maze.grid.shape
    scope = {"matrix": matrix, "rows": rows, "cols": cols}
    exec(BFS.replace("solve", "solve_plain").replace(NEIGHBOURS_LOOP, MATRIX_LOOP) + BFS, scope)
    plain, expected = measure_best_time(lambda: scope["solve_plain"](maze))
    seconds, path = measure_best_time(lambda: scope["solve"](maze))
    assert path == expected
    yield Row("a student's BFS through neighbours", "201×201", seconds, plain, "matrix", max_cost=2)
    with (
        tempfile.TemporaryDirectory() as directory,
        closing(CallLog(Path(directory), 10**6)) as log,
    ):
        frames = _StudentFrames("<string>")
        recording = create_recording_maze(
            maze, maze.directions, log, frames.get_calling_line, False
        )
        seconds, _path = measure_best_time(lambda: scope["solve"](recording))
    yield Row("the same, recorded for replay", "201×201", seconds, plain, "matrix")


def _measure_marking(maze, size):
    result = game.solve(maze, "bfs")
    path = str(result.path.tolist())
    seconds, _mark = measure_best_time(lambda: PathMarker(maze).mark(read_answer(path)), 2)
    yield Row("read and mark a path", f"{size}, {result.steps:,} steps", seconds)
    added = [(row, col) for change, row, col in result.trace if change == "add"]
    order = str(added[:-2] + added[:-3:-1])  # wrong under every convention, so all are tried

    def mark_order():
        return OrderMarker.from_engine(maze, "bfs", None, Convention()).mark(read_answer(order))

    yield Row(
        "read and mark a wrong order",
        f"{size}, {len(added):,} cells",
        measure_best_time(mark_order, 1)[0],
    )
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "bfs.py").write_text(BFS)
        solver = Solver.from_source(Path(directory, "bfs.py"))
        seconds, ran = measure_best_time(lambda: run_solver(solver, maze), 1, time.perf_counter)
        assert len(ran.answer.positions) == len(result.path), ran.error_with_line
        yield Row("run a student's BFS, by the clock", size, seconds)
