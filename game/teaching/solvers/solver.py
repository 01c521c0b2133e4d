"""Which code to run (a student's file, or a function), and what one run of it did."""

import linecache
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from game.formats.source import decode_text, read_file_bytes
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line
from game.teaching.marking.answers import Answer
from game.teaching.solvers.recording import Calls


class SolverCode(NamedTuple):
    """A snapshot of a solver, so that the lines shown are the lines that ran."""

    filename: str  # as tracebacks give it
    source: str
    pickled: bytes = b""  # a function; without one, `source` is run and must define `solve`


@dataclass(frozen=True)
class Solver:
    """A file or a function. Constructing one runs no code."""

    name: str
    path: Path | None = None
    function: Callable[..., Any] | None = None

    @classmethod
    def from_source(cls, solver: Callable[..., Any] | str | os.PathLike[str]) -> Self:
        """Wrap `solver`, a function or a file's path; raise `MazeError` for anything else."""
        if callable(solver):
            return cls(to_single_line(getattr(solver, "__name__", "solve")), function=solver)
        if not isinstance(solver, str | os.PathLike):
            message = _(
                "solver must be a function or a path; got {type}. Pass solve, not solve(maze)."
            )
            raise MazeError(message.format(type=type(solver).__name__))
        return cls(to_single_line(Path(solver).name), Path(solver).absolute())

    def get_file_version(self) -> tuple[int, int] | None:
        """Return a value that changes whenever the file is saved, or None if there is no file."""
        try:
            status = self.path.stat() if self.path else None
        except OSError:
            return None
        return (status.st_mtime_ns, status.st_size) if status else None

    def load_code(self) -> SolverCode:
        if self.path:
            return SolverCode(str(self.path), decode_text(read_file_bytes(self.path)))
        import cloudpickle  # unlike pickle, it can send a function from a notebook

        filename = getattr(getattr(self.function, "__code__", None), "co_filename", "")
        try:
            pickled = cloudpickle.dumps(self.function)
        except Exception as error:
            message = _(
                "The solver uses an object that cannot be pickled for its process: {reason}"
            )
            raise MazeError(message.format(reason=to_single_line(str(error)))) from error
        return SolverCode(filename, "".join(linecache.getlines(filename)), pickled)


@dataclass(frozen=True, eq=False)
class SolverRun:
    name: str
    source: tuple[str, ...] = ()  # its lines
    calls: Calls = field(default_factory=Calls)
    answer: Answer = field(default_factory=Answer)
    error: str = ""  # why it returned nothing
    line: int = 0  # on which it returned or failed, from 1; 0 if unknown
    output: str = ""

    @property
    def error_with_line(self) -> str:
        """`error`, prefixed with `line` if that is known."""
        if not (self.line and self.error):
            return self.error
        return _("Line {line}: {problem}").format(line=self.line, problem=self.error)

    def format_result(self) -> str:
        """Return what `solve` returned, as positions, moves or `None`."""
        moves = [direction.name for direction in self.answer.directions]
        return str(list(self.answer.positions) or moves or None)


STARTER_SOURCE = '''\
"""A maze solver. Watch it with:  clew watch MAZE --solver THIS_FILE.py

Each time you save this file, Clew runs it again.

    maze.entry                   where to start, as (row, col)
    maze.exits                   a tuple of the positions that count as the exit
    maze.neighbours(position)    the positions one move away; each call is one step on screen
    maze.is_wall(position), maze.rows, maze.cols, maze.to_matrix()
"""


def solve(maze):
    """Return the positions from the entry to an exit as a list, or None if there is no path."""
    path = [maze.entry]
    while path[-1] not in maze.exits:
        choices = [cell for cell in maze.neighbours(path[-1]) if cell not in path]
        if not choices:
            # Giving up at the first dead end is wrong. What should happen here?
            return None
        path.append(choices[0])
    return path
'''
