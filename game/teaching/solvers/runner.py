"""Runs a Python solver in a child process, and marks its result."""

import json
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import psutil

import game
from game.maze import Direction, Maze
from game.runtime.errors import MazeError
from game.runtime.i18n import _, get_language
from game.teaching.marking.answers import Answer, read_answer
from game.teaching.marking.mark import Mark
from game.teaching.marking.paths import PathMarker
from game.teaching.solvers import CHILD_OPTION
from game.teaching.solvers.child import FORK_SERVER_ARGUMENT, MAX_OUTPUT_CHARACTERS, SolverTask
from game.teaching.solvers.process import (
    Limits,
    create_temporary_directory,
    kill_daemons,
    start_process,
    supervise_process,
)
from game.teaching.solvers.recording import CallLog
from game.teaching.solvers.solver import Solver, SolverRun

_MAX_CALLS = 2**24
# Clew's location is appended, since on PYTHONPATH site-packages would shadow the standard library.
_BOOTSTRAP = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from game.teaching.solvers.child import main; main(sys.argv[2])"
)

Launcher = Callable[[str], psutil.Process]  # starts the child process for a task's directory


def get_default_limits(maze: Maze, seconds: float | None = None, base_seconds: int = 5) -> Limits:
    """Return several times what a plain BFS in Python needs on `maze`, unless `seconds` is set."""
    size = _estimate_states(maze)
    return Limits(seconds or base_seconds + size // 20_000, 1000 + size // 2500)


def spawn_child(argument: str, **streams: int) -> psutil.Popen:
    """Start a new interpreter that calls `child.main(argument)`, with the standard `streams`."""
    # -P keeps a student's `random.py` from replacing the modules that Clew imports.
    options = ["-P", "-c", _BOOTSTRAP, str(Path(game.__file__).parents[1])]
    if getattr(sys, "frozen", False):  # the stand-alone app is its own interpreter
        options = [CHILD_OPTION]
    command = [sys.executable, *options, argument]
    return start_process(command, Path(sys.prefix), argument, **streams)


@contextmanager
def open_launcher() -> Iterator[Launcher]:
    """Yield a thread-safe launcher for many runs. On exit, kill the processes that they left.

    On Linux, where `fork` is safe, it uses a fork server.
    """
    lock, servers = threading.Lock(), list[psutil.Popen]()

    def fork_child(directory: str) -> psutil.Process:
        with lock:
            if not servers or servers[-1].poll() is not None:  # a solver may have killed its parent
                pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
                servers.append(spawn_child(FORK_SERVER_ARGUMENT, **pipes))
            servers[-1].stdin.write(json.dumps(directory).encode() + b"\n")
            servers[-1].stdin.flush()
            return psutil.Process(int(servers[-1].stdout.readline()))

    try:
        yield fork_child if sys.platform == "linux" else spawn_child
    finally:
        for server in servers:
            server.communicate()
        kill_daemons()


def run_solver(
    solver: Solver,
    maze: Maze,
    order: tuple[Direction, ...] | None = None,
    limits: Limits | None = None,
    launch: Launcher = spawn_child,
    records_reads: bool = True,
) -> SolverRun:
    """Run `solver` on `maze`, in its file's directory. Its errors are returned, never raised.

    `order` is that of `maze.neighbours`, and `limits` default to `get_default_limits`. `launch`
    starts the process. With `records_reads`, reads of the grid are logged as steps.
    """
    try:
        filename, source, pickled = solver.load_code()
    except MazeError as error:
        return SolverRun(solver.name, error=str(error))
    directory = solver.path.parent if solver.path else Path.cwd()
    task = SolverTask(
        filename,
        source,
        pickled,
        maze,
        order or maze.directions,
        directory,
        [str(directory)] if solver.path else sys.path,
        records_reads,
        os.getpid(),
        get_language(),
    )
    max_calls = min(100_000 + 4 * _estimate_states(maze), _MAX_CALLS)
    with create_temporary_directory() as name, closing(CallLog(Path(name), max_calls)) as log:

        def check_calls() -> str:
            message = _(
                "Stopped after {count} calls of neighbours. Does the solver skip the cells that"
                " it has visited?"
            )
            return message.format(count=f"{max_calls:,}") if log.is_full else ""

        Path(name, "task").write_bytes(pickle.dumps(task))
        Path(name, "output").touch()
        exceeded = ""
        try:
            with suppress(psutil.NoSuchProcess):  # a forked child has finished already
                limits = limits or get_default_limits(maze)
                exceeded = supervise_process(launch(name), limits, check_calls, log.has_started)
        finally:
            if launch is spawn_child:  # `open_launcher` does this once for all forked runs
                kill_daemons(name)
        try:
            outcome = json.loads(Path(name, "outcome").read_bytes())
        except (OSError, ValueError):
            message = exceeded or _("Python ended before solve had returned.")
            outcome = {"message": message, "line": log.line}
        path, error_message = outcome.get("path", []), outcome.get("message", "")
        try:
            is_text = isinstance(path, str)
            answer = (
                read_answer(path, maze.moves != "4") if is_text else Answer(tuple(map(tuple, path)))
            )
        except MazeError as error:
            answer, error_message = (
                Answer(),
                _("solve returned text. {reason}").format(reason=error),
            )
        return SolverRun(
            solver.name,
            tuple(source.split("\n")),
            log.read_calls(),
            answer,
            error_message,
            outcome["line"],
            Path(name, "output").read_text("utf-8", "replace")[:MAX_OUTPUT_CHARACTERS],
        )


def mark_run(marker: PathMarker, run: SolverRun) -> Mark:
    """Return the mark that `marker` gives the answer of `run`, or an `error` mark if it failed."""
    if run.error:
        return Mark("error", run.error_with_line)
    mark = marker.mark(run.answer)
    last_line = "".join(run.source[run.line - 1 : run.line]) if run.line else "".join(run.source)
    if mark.verdict == "wrong" and run.answer.claims_no_path and "return" not in last_line:
        text = _("{reason} Does solve return the path that it finds?")
        return replace(mark, reason=text.format(reason=mark.reason))
    return mark


def _estimate_states(maze: Maze) -> int:
    return int(maze.terrain.size) + (0 if maze.position_is_state else 250_000)
