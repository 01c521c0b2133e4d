"""Students' solvers in a real child process."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from game.generators import generate
from game.maze import Maze
from game.runtime.i18n import set_language
from game.search import search
from game.teaching.marking.paths import PathMarker
from game.teaching.solvers import CHILD_OPTION, runner
from game.teaching.solvers.runner import get_default_limits, mark_run, run_solver
from game.teaching.solvers.solver import Solver

MAZE = Maze.from_text("S..\n.#.\n..E")
SOLVERS_PAGE = Path(__file__).parents[3] / "docs" / "solvers.md"
EXAMPLES = re.findall(
    r"```python\n((?:from .*\n+)?def solve.*?)```", SOLVERS_PAGE.read_text("utf-8"), re.DOTALL
)


@pytest.fixture
def run(tmp_path):
    def run_source(source, maze=MAZE, **limits):
        (tmp_path / "mine.py").write_text(source, "utf-8")
        before = psutil.Process().children()
        result = run_solver(
            Solver.from_source(tmp_path / "mine.py"),
            maze,
            None,
            get_default_limits(maze)._replace(**limits),
        )
        assert psutil.Process().children() == before
        return result

    return run_source


def test_the_manuals_solvers_work(run):
    breadth_first, recursive = EXAMPLES
    corridor = Maze.from_text("S" + "." * 3000 + "E")  # deeper than Python's usual limit
    result = run(recursive, corridor)
    assert (len(result.answer.positions), result.source[result.line - 1]) == (
        3002,
        "    return find_path(maze.entry)",
    )
    maze = generate(9, 11, seed=2)
    assert mark_run(PathMarker(maze), run(recursive, maze)).is_correct
    with_state = Maze.from_text("a.S.A!=E\n########\n.......M")
    assert run(breadth_first, with_state).answer.positions == tuple(
        map(tuple, search(with_state).path.tolist())
    )


def test_an_exception_is_reported_with_its_line_calls_and_output(run, tmp_path):
    (tmp_path / "random.py").write_text("FIRST = 0")  # the student's own modules can be imported
    (tmp_path / "helper.py").write_text("def first(cells): return cells[5]")
    result = run(
        "import game, helper\n"
        "def solve(maze):\n"
        "    print('迷宫', maze.neighbours(maze.entry))\n"
        "    return helper.first(maze.neighbours((1, 0)))\n"
        "game.watch(game.generate(5, 5), solve)\n"
    )
    assert result.error_with_line == "Line 4: IndexError: list index out of range"
    assert (result.calls.positions.tolist(), result.calls.lines.tolist()) == (
        [[0, 0], [1, 0]],
        [3, 4],
    )
    assert result.output == "迷宫 [(1, 0), (0, 1)]\n"


@pytest.mark.parametrize(
    ("body", "limits", "failure", "calls"),
    [
        (
            "while True: maze.neighbours(maze.entry)",
            {},
            "Line 3: Stopped after 100,036",
            100_036,
        ),
        ("while True: pass", {"seconds": 0.2}, "Line 3: Stopped after 0.2 seconds", 1),
        ("while True: retained.append(bytes(range(256)) * 4000)", {"megabytes": 120}, "120 MB", 1),
        ("__import__('os')._exit(3)", {}, "Python ended before solve had returned.", 1),
        ("return [(0, 0), 'D']", {}, "contains 'D', which is not a (row, col).", 1),
    ],
)
def test_a_failing_solver_is_stopped_and_keeps_its_steps(run, body, limits, failure, calls):
    result = run(
        f"def solve(maze):\n    retained = [maze.neighbours(maze.entry)]\n    {body}\n", **limits
    )
    assert failure in result.error_with_line
    assert len(result.calls.lines) == calls


def test_a_detached_child_process_is_killed_when_the_solver_returns(run):
    result = run(
        "import subprocess, sys\n"
        "command = [sys.executable, '-c', 'import time; time.sleep(60)']\n"
        "def solve(maze):\n"
        "    print(subprocess.Popen(command, start_new_session=True).pid)\n"
    )
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int(result.output))
        psutil.wait_procs([child], timeout=0.5)
        assert child.status() == psutil.STATUS_ZOMBIE


def test_a_position_that_has_lost_its_state_is_explained(run):
    result = run("def solve(maze):\n    maze.neighbours((0, 0))\n", Maze.from_text("SaAE"))
    assert result.error_with_line.startswith("Line 2: In this maze a position also carries keys")


def test_a_function_runs_in_the_child_with_its_closure():
    detour = [(0, 1), (0, 2), (1, 2), (2, 2)]

    def solve(maze):
        return [maze.entry, *detour[: len(maze.neighbours((0, 0))) * 2]]

    result = run_solver(Solver.from_source(solve), MAZE)
    assert result.answer.positions == ((0, 0), *detour)
    assert "detour[:" in result.source[result.calls.lines[0] - 1]


def test_a_bundled_app_starts_itself(monkeypatch, tmp_path):
    commands = []
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(psutil, "Popen", lambda command, **_options: commands.append(command))
    runner.spawn_child(str(tmp_path))
    assert commands == [[sys.executable, CHILD_OPTION, str(tmp_path)]]


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("input('start? ')", "not input()"),
        ("maze[0][0]", "to_matrix()"),
        ("maze.neighbours(0, 0)", "maze.neighbours((row, col))"),
        ("maze.neighbours(maze.start)", "Begin at maze.entry"),
        ("print([maze.entry])", "Does solve return the path"),
    ],
)
def test_a_beginners_error_gets_advice(run, body, advice):
    assert advice in mark_run(PathMarker(MAZE), run(f"def solve(maze):\n    {body}")).message


def test_a_solver_that_does_return_none_is_not_told_to_return(run):
    result = run("def solve(maze):\n    maze.neighbours(maze.entry)\n    return None")
    assert mark_run(PathMarker(MAZE), result).message.endswith("there is one of 4 steps.")


def test_the_child_process_uses_the_current_language(run):
    set_language("zh_CN")
    assert "不要结束程序" in run("def solve(maze):\n    raise SystemExit").error_with_line


PATH = "[(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]"
ORDINARY_PYTHON = f"""
import functools, io, multiprocessing, pickle, sys
from concurrent.futures import ProcessPoolExecutor

sys.stdin.reconfigure(encoding="utf-8")
sys.stdout.reconfigure(encoding="utf-8")
sys.stdout.buffer.write(b"bytes ")
sys.stdout = io.TextIOWrapper(sys.stdout.buffer)

@functools.cache
def recurse(depth):
    return depth == 0 or any(recurse(less) for less in [depth - 1])

def get_path():
    return {PATH}

def solve(maze):
    import mine
    print(__name__, mine.solve is pickle.loads(pickle.dumps(solve)), recurse(4000))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(get_path).result()
"""


def test_a_solver_may_use_streams_its_module_deep_recursion_and_worker_processes(run):
    result = run(ORDINARY_PYTHON)
    assert (result.error, result.output.strip()) == ("", "bytes mine True True")
    assert mark_run(PathMarker(MAZE), result).verdict == "shortest"


def test_clews_location_comes_after_the_standard_library(run):
    root = str(Path(runner.__file__).parents[3])
    result = run(
        "import os, sys\nprint(sys.path.index(os.path.dirname(os.__file__)), *sys.path, sep='\\n')"
    )
    index, *paths = result.output.splitlines()
    assert root in os.environ.get("PYTHONPATH", "") or paths.index(root) > int(index)


@pytest.mark.parametrize(
    ("body", "steps"),
    [
        (
            "def solve(grid, start, end):\n    grid[0][1], grid[-1][2], grid[1][:2]",
            [[0, 1], [2, 2]],
        ),
        (
            "def solve(maze):\n    import copy\n    copy.deepcopy(maze.to_matrix())[1][0]\n"
            "    maze.grid[2, 0], maze.grid[2][1], maze.is_wall((1, 1)), maze.grid.sum()",
            [[1, 0], [2, 0], [2, 1], [1, 1]],
        ),
        (
            "def solve(maze):\n    maze.grid[2, 0], maze.neighbours((0, 1)), maze.grid[2, 1]",
            [[0, 1]],
        ),
    ],
)
def test_reads_of_the_grid_are_the_steps_unless_neighbours_is_called(run, body, steps):
    result = run(body)
    assert (result.error, result.calls.positions.tolist()) == ("", steps)


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("S$._\n.###\n.|.E", {}),
        ("##.#..\n.#.|..\n_..#E#\n_.._#.\n.S....", {"taut": True}),
        ("#~~...\n#|x~~#\nE~#.._\n.|S...\n#_.~#~", {"taut": True}),
        ("......\n#.#.#.\nMS.#..\n#E#.#.\n......", {"taut": True, "pen": 2}),
    ],
)
def test_a_plain_bfs_solves_plates_crates_scissors_and_the_pen(run, text, details):
    maze = Maze.from_text(text, **details)
    mark = mark_run(PathMarker(maze), run(EXAMPLES[0], maze))
    assert (mark.verdict, len(mark.positions)) == ("shortest", len(search(maze).path))
