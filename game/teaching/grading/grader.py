"""Grades one student's program on every maze of a suite, and finds its smallest failure."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from game.formats.source import decode_text
from game.maze import Direction, Maze, tiles
from game.runtime import jobs
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line
from game.search.engines import BFS
from game.teaching.grading.input_format import InputFormat
from game.teaching.grading.output import iterate_candidates
from game.teaching.grading.programs import (
    BuildError,
    Entry,
    Program,
    Toolchain,
    build_program,
    describe_crash,
)
from game.teaching.grading.shrinking import Constraint, list_constraints, shrink_maze
from game.teaching.grading.suite import Case
from game.teaching.marking.answers import NoAnswerError
from game.teaching.marking.mark import Convention, Mark
from game.teaching.marking.paths import PathMarker
from game.teaching.solvers.process import ProcessResult, create_temporary_directory
from game.teaching.solvers.runner import Launcher, get_default_limits, mark_run
from game.teaching.wording import format_position

_BASE_SECONDS = 2
_MAX_CACHED_OUTPUTS = 256
_MAX_KEPT_OUTPUT, _MAX_QUOTED_OUTPUT = 4000, 60  # characters
# Marking holds the GIL anyway. Without this, each worker would repeat the first search of a maze.
_MARKING_LOCK = threading.Lock()


class ProgramRun(NamedTuple):
    """One run of a program on one maze."""

    maze: Maze  # as the program saw it
    mark: Mark
    stdin: str = ""  # empty for a Python `solve` function
    output: str = ""


class Grade(NamedTuple):
    entry: Entry
    marks: list[Mark]  # one for each case
    smallest_failure: ProgramRun | None = None
    build_error: str = ""

    @property
    def passed_count(self) -> int:
        return sum(mark.is_correct for mark in self.marks)


@dataclass
class Grader:
    """The settings of one assignment. `grade` is thread-safe."""

    cases: Sequence[Case]
    input_format: InputFormat
    toolchain: Toolchain
    launch: Launcher
    orders: dict[str, tuple[Direction, ...]] = field(default_factory=dict)  # by move rule
    needs_shortest: bool = False
    seconds: float | None = None

    def check(self, entries: Sequence[Entry]) -> None:
        """Raise `MazeError` if the setup would fail `entries` through no fault of theirs."""
        self.toolchain.check(entries)
        mains = [entry.main for entry in entries if entry.main]
        if not (self.toolchain.run or any(main.language for main in mains)):
            raise MazeError(
                _("No C, C++, Java or Python program was found. For another language, use --run.")
            )
        if not (self.toolchain.run or any(main.sees_only_walls for main in mains)):
            return
        for name, maze, _purpose in self.cases:
            if set(maze.tile_types) - {tiles.GEM} or maze.taut or len(maze.exits) > 1:
                message = _(
                    "{maze} has tiles or rules that a matrix of walls cannot show. "
                    "Only a Python solve(maze) can be graded on it."
                )
                raise MazeError(message.format(maze=name))
            if self.input_format.is_square and maze.rows != maze.cols:
                raise MazeError(
                    _("{maze} is not square, but --input gives one size.").format(maze=name)
                )

    def grade(self, entry: Entry) -> Grade:
        """Run `entry` on every case, and shrink its smallest failure. A build error fails all."""
        with create_temporary_directory() as directory:
            try:
                program, runs = self._run_suite(entry, Path(directory))
            except BuildError as error:
                return Grade(entry, [Mark("error", str(error))] * len(self.cases), None, str(error))
            failures = [
                (case.maze, run)
                for case, run in zip(self.cases, runs, strict=True)
                if not run.mark.is_correct
            ]
            smallest = min(failures, key=lambda failure: failure[0].terrain.size, default=None)
            marks = [replace(run.mark, positions=()) for run in runs]
            return Grade(entry, marks, smallest and self._shrink(program, *smallest))

    def format_solution(self, run: ProgramRun) -> str:
        """Return a right answer for the maze of `run`, in the program's convention."""
        result = PathMarker(run.maze).search(BFS)
        path = " ".join(map(format_position, result.path.tolist())) if result else _("no path")
        return (self.input_format.convention if run.stdin else Convention()).convert_message(path)

    @cached_property
    def _tests(self) -> list[tuple[PathMarker, PathMarker, str]]:
        return [self._create_test(case.maze) for case in self.cases]

    @cached_property
    def _constraints(self) -> list[Constraint]:
        return list_constraints([case.maze for case in self.cases], self.input_format)

    def _create_test(self, maze: Maze) -> tuple[PathMarker, PathMarker, str]:
        """Return the markers of `maze` for a program and for a `solve` function, and the input."""
        maze, order = self.input_format.prepare_maze(maze), self.orders.get(maze.moves)
        return (
            PathMarker(maze, self.input_format.convention, order),
            PathMarker(maze, order=order),
            self.input_format.format_maze(maze),
        )

    def _run_suite(self, entry: Entry, directory: Path) -> tuple[Program, list[ProgramRun]]:
        """Build `entry` in `directory`, and return its program and a run for each case.

        A Python file may define `solve` and also read input for a demonstration of its own. If it
        finds no path as a script, but does when `solve` is called, it is graded as a function.
        """
        programs = [build_program(entry, directory, self.toolchain)]
        if programs[0].command and entry.main and entry.main.defines_solve:
            programs.append(replace(programs[0], command=()))
        results = []
        for program in programs:
            runs = [self._run(program, *test) for test in self._tests]
            results.append((program, runs))
            if any(run.mark.is_correct and run.mark.positions for run in runs):
                return results[-1]
        return results[0]

    def _run(
        self, program: Program, marker: PathMarker, solver_marker: PathMarker, stdin: str
    ) -> ProgramRun:
        """Run `program` on one test from `_create_test`: `marker`, `solver_marker` and `stdin`."""
        jobs.checkpoint()
        maze = marker.maze
        limits = get_default_limits(maze, self.seconds, _BASE_SECONDS)
        if program.command:
            mark, output = _mark_result(marker, program.run(stdin, limits))
        else:
            run = program.solve(maze, self.orders.get(maze.moves), limits, self.launch)
            mark, stdin = mark_run(solver_marker, run), ""
            output = "" if run.error else run.format_result()
        if self.needs_shortest and mark.kind == "longer":
            mark = replace(mark, verdict="wrong", kind="")
        return ProgramRun(maze, mark, stdin, output[:_MAX_KEPT_OUTPUT])

    def _shrink(self, program: Program, maze: Maze, failure: ProgramRun) -> ProgramRun:
        """Return the smallest run that was found with the verdict of `failure` on `maze`."""
        failures = [failure]

        def is_failing(candidate: Maze) -> bool:
            run = self._run(program, *self._create_test(candidate))
            if is_same := run.mark.verdict == failure.mark.verdict:
                failures.append(run)
            return is_same

        shrink_maze(maze, is_failing, self._constraints)
        return failures[-1]


def _mark_result(marker: PathMarker, result: ProcessResult) -> tuple[Mark, str]:
    """Return the mark and the output of `result`. A non-zero exit status alone is no error."""
    if problem := result.exceeded or describe_crash(result):
        return Mark("error", problem), decode_text(result.stdout[:_MAX_KEPT_OUTPUT])
    with _MARKING_LOCK:
        mark, output = _mark_output(marker, result.stdout)
    if mark.verdict == "error" and result.stderr.strip():
        stderr = to_single_line(decode_text(result.stderr[:_MAX_KEPT_OUTPUT]), 200)
        text = _("{reason} Standard error: {text}")
        mark = replace(mark, reason=text.format(reason=mark.reason, text=stderr))
    return mark, output


@lru_cache(_MAX_CACHED_OUTPUTS)  # programs that follow one specification print the same bytes
def _mark_output(marker: PathMarker, stdout: bytes) -> tuple[Mark, str]:
    """Return the best mark that `marker` gives any candidate in `stdout`, and the decoded text."""
    output, marks = decode_text(stdout), []
    for candidate in iterate_candidates(output, marker.maze):
        if isinstance(candidate, NoAnswerError):
            text = _("The output has neither a path (positions or moves) nor “no path”: “{output}”")
            ending = "…" * (len(output) > _MAX_QUOTED_OUTPUT) + output[-_MAX_QUOTED_OUTPUT:]
            marks.append(Mark("error", text.format(output=to_single_line(ending))))
        elif isinstance(candidate, MazeError):
            marks.append(Mark("error", str(candidate)))
        else:
            marks.append(marker.mark(candidate))
    best = max(marks, key=lambda mark: (mark.is_correct, mark.verdict == "wrong"))
    return best, output[:_MAX_KEPT_OUTPUT]
