"""The process in which a student's solver runs. It is no sandbox: the code may do anything.

It communicates with its parent through files in one directory, since a windowed program has no
standard streams on Windows. The parent enforces the limits.
"""

import ctypes
import difflib
import inspect
import io
import json
import operator
import os
import pickle
import runpy
import signal
import sys
import threading
import traceback
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NamedTuple, NoReturn

import psutil

from game.maze import Direction, Maze, Position
from game.runtime.errors import MazeError
from game.runtime.i18n import _, set_language
from game.runtime.text import to_single_line
from game.teaching.solvers.process import kill_processes
from game.teaching.solvers.recording import CallLog, create_recording_maze

FORK_SERVER_ARGUMENT = "-"
MAX_OUTPUT_CHARACTERS = 20_000
_SAMPLE_INTERVAL_SECONDS = 0.02
_STACK_BYTES = 200 * 2**20  # Windows allows a thread less than 256 MB
_MIN_RECURSION_LIMIT = 20_000


class SolverTask(NamedTuple):
    filename: str  # as tracebacks give it
    source: str
    pickled: bytes  # a function; without one, `source` is run and must define `solve`
    maze: Maze
    order: tuple[Direction, ...]
    working_directory: Path
    import_path: list[str]
    records_reads: bool
    parent_pid: int
    language: str


class _StudentFrames:
    """Distinguishes the student's stack frames from Clew's and the libraries'."""

    def __init__(self, filename: str) -> None:
        self.filename = filename
        self.outermost: FrameType | None = None  # after `solve` returns, it keeps its last line

    def get_calling_line(self) -> int:
        frame = sys._getframe(2)
        if self.outermost and frame.f_code.co_filename == self.filename:
            return frame.f_lineno
        if self.outermost is None:
            for outer, _line in traceback.walk_stack(frame):
                if outer.f_code.co_filename == self.filename:
                    self.outermost = outer
        return self.get_line(frame)

    def get_line(self, frame: FrameType | None) -> int:
        """Return the innermost of the student's lines that led to `frame`, or 0."""
        while frame and frame.f_code.co_filename != self.filename:
            frame = frame.f_back
        return (frame.f_lineno or 0) if frame else 0


def main(argument: str) -> NoReturn:
    """Run the task in the directory `argument`, a `.py` script, or the fork server."""
    if argument.endswith(".py"):  # the stand-alone app has no other interpreter
        sys.path.insert(0, str(Path(argument).parent))
        try:
            runpy.run_path(argument, run_name="__main__")
        except Exception:
            sys.exit(traceback.format_exc())
        sys.exit()
    directory = Path(_serve_forks() if argument == FORK_SERVER_ARGUMENT else argument)
    task: SolverTask = pickle.loads((directory / "task").read_bytes())
    set_language(task.language)
    log, frames = CallLog(directory), _StudentFrames(task.filename)
    parent = psutil.Process(task.parent_pid)
    os.chdir(task.working_directory)
    sys.path[:0], sys.argv = task.import_path, [task.filename]
    sys.dont_write_bytecode = True  # a module saved twice in one second would stay stale
    # The list keeps the streams alive, since collecting a replaced one would close its buffer.
    streams = [
        _NoInput(io.BytesIO()),
        io.TextIOWrapper(
            _CappedFile(directory / "output", "w"), "utf-8", "replace", "\n", write_through=True
        ),
    ]
    sys.stdin, sys.stdout, sys.stderr = *streams, streams[1]
    # A recursive search is as deep as its path is long, which needs a thread with a large stack.
    sys.setrecursionlimit(max(_MIN_RECURSION_LIMIT, 2 * task.maze.terrain.size))
    threading.stack_size(_STACK_BYTES)
    thread = threading.Thread(target=_solve, args=(task, frames, log, directory), daemon=True)
    thread.start()
    # Sample the solver's current line, which is unavailable once it has been killed.
    while thread.is_alive() and parent.is_running():
        log.line = frames.get_line(sys._current_frames().get(thread.ident or 0)) or log.line
        thread.join(_SAMPLE_INTERVAL_SECONDS)
    if not parent.is_running():
        kill_processes(psutil.Process().children(recursive=True))
    os._exit(0)  # without waiting for threads that the solver may have started


def _serve_forks() -> str:
    """Fork for each JSON directory name on stdin, and print the pid. Return the name in the fork.

    A fork starts ten times as fast as an interpreter that has to import NumPy.
    """
    if sys.platform == "win32":
        raise NotImplementedError
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the kernel reaps the children
    for request in sys.stdin:
        if not (pid := os.fork()):
            os.setsid()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for descriptor in (0, 1):
                os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
            return str(json.loads(request))
        print(pid, flush=True)
    os._exit(0)


def _solve(task: SolverTask, frames: _StudentFrames, log: CallLog, directory: Path) -> None:
    """Call the solver of `task`, writing its steps to `log` and its outcome into `directory`."""
    _raise_c_recursion_limit()
    try:
        maze = create_recording_maze(
            task.maze, task.order, log, frames.get_calling_line, task.records_reads
        )
        log.start()
        solve = pickle.loads(task.pickled) if task.pickled else _import_solver(task, directory)
        if task.pickled and hasattr(solve, "__code__"):
            frames.filename = solve.__code__.co_filename  # pickling may have renamed it
        path = _convert_result(solve(*_create_arguments(solve, maze)))
        outcome = {"path": path, "line": frames.get_line(frames.outermost)}
    except BaseException as error:  # also sys.exit()
        outcome = _describe_exception(error, frames.filename)
    with suppress(Exception):  # the student may have replaced or closed it
        sys.stdout.flush()
    (directory / "outcome").write_text(json.dumps(outcome), "ascii")


def _raise_c_recursion_limit() -> None:
    """Let this thread recurse through C code (`@cache`, `any(...)`) as deeply as through Python.

    CPython 3.12 and 3.13 cap that at a compile-time constant, as low as 800, and have no API to
    raise it. The remaining depth is the integer that follows `py_recursion_limit` in the thread's
    `PyThreadState`. Earlier versions have one limit, and later ones measure the stack.
    """
    if sys.implementation.name == "cpython" and (3, 12) <= sys.version_info[:2] <= (3, 13):
        ctypes.pythonapi.PyThreadState_Get.restype = ctypes.POINTER(ctypes.c_int)
        fields, limit = ctypes.pythonapi.PyThreadState_Get(), sys.getrecursionlimit()
        with suppress(ValueError):
            fields[fields[:16].index(limit) + 1] = 3 * limit  # one call can count three times


def _import_solver(task: SolverTask, directory: Path) -> Any:
    """Run `task.source` as a module, not as `__main__`, and return its `solve`.

    The module is named after its file unless that would replace another. A copy is importable
    under that name, for `pickle` and the workers of `multiprocessing`.
    """
    name = Path(task.filename).name.partition(".")[0]
    if not name or name in sys.modules or name in sys.stdlib_module_names:
        name = "solver"
    (directory / f"{name}.py").write_text(task.source, "utf-8")
    sys.path.append(str(directory))
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = task.filename
    exec(compile(task.source, task.filename, "exec"), vars(module))
    if not callable(solve := getattr(module, "solve", None)):
        raise MazeError(
            _("The file defines no function called solve. Begin one with: def solve(maze):")
        )
    return solve


def _create_arguments(solve: Any, maze: Maze) -> tuple[Any, ...]:
    """Return the arguments for `solve(maze)`, or else for `solve(grid, start, end)`."""
    try:
        inspect.signature(solve).bind(maze)
    except TypeError:
        return maze.to_matrix(), maze.entry, maze.exits[0]
    return (maze,)


def _convert_result(result: Any) -> list[Position] | str:
    """Return `solve`'s `result` as positions (empty for no path), or as text for `read_answer`."""
    if result is None or result is False or (isinstance(result, int) and result == -1):
        return []
    if isinstance(result, str):
        return result or []
    if isinstance(result, Set | Mapping) or not isinstance(result, Iterable):
        message = _("solve returned {value}. It should return a list of (row, col), or None.")
        raise MazeError(message.format(value=to_single_line(repr(result), 40)))
    items, path = list(result), []
    if items and all(isinstance(item, str) for item in items):
        return ", ".join(items)
    for item in items:
        try:
            row, col = map(operator.index, item)
        except (TypeError, ValueError):
            row = col = sys.maxsize
        if max(abs(row), abs(col)) >= 10**9:
            message = _("The list that solve returned contains {value}, which is not a (row, col).")
            raise MazeError(message.format(value=to_single_line(repr(item), 40)))
        path.append((row, col))
    return path


def _describe_exception(error: BaseException, filename: str) -> dict[str, Any]:
    """Return the message for `error`, and the innermost line of the student's file `filename`."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == filename]
    line, message = lines[-1] if lines else 0, str(error)
    if isinstance(error, SyntaxError) and error.filename == filename:
        line, message = error.lineno or 0, error.msg
    if isinstance(error, AttributeError) and isinstance(error.obj, Maze):
        for name in difflib.get_close_matches(str(error.name), dir(error.obj), 1):
            message = _("{problem}. Did you mean {name}?").format(problem=message, name=name)
    if not isinstance(error, MazeError):
        message = f"{type(error).__name__}: {message}" if message else type(error).__name__
    message = ". ".join(filter(None, (message, _get_advice(error))))
    return {"message": to_single_line(message, 300), "line": line}


def _get_advice(error: BaseException) -> str:
    """Return a hint if `error` is a beginner's error that Python's message does not explain."""
    if isinstance(error, RecursionError):
        return _("Does it go back to cells that it has visited?")
    if isinstance(error, SystemExit):
        return _("Return the path instead of ending the program.")
    if isinstance(error, TypeError) and "'Maze'" in str(error):
        return _("maze.to_matrix() gives the rows as lists.")
    if isinstance(error, NameError) and error.name == "maze":
        return _("Clew calls solve(maze) itself.")
    return ""


class _NoInput(io.TextIOWrapper):
    def readline(self, size: int = -1, /) -> NoReturn:  # type: ignore[override]
        raise EOFError(
            _("a solver has no standard input. Use maze.entry and maze.exits, not input().")
        )


class _CappedFile(io.FileIO):
    """Keeps only the start of the output, since a loop that prints could fill the disk."""

    def write(self, data: Any) -> int:
        if self.tell() < 4 * MAX_OUTPUT_CHARACTERS:
            super().write(data[: 4 * MAX_OUTPUT_CHARACTERS])
        return len(data)
