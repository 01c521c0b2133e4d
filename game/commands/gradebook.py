"""What `mark` and `grade` share: parallel work with progress, tables and feedback files."""

import csv
import os
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import TypeVar

from game.commands.terminal import run_with_progress
from game.runtime import jobs, system
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.runtime.text import (
    escape_spreadsheet_text,
    measure_terminal_width,
    pad_to_width,
    to_file_stem,
    to_printable,
    to_single_line,
)
from game.runtime.user_files import write_atomically

T = TypeVar("T")
R = TypeVar("R")

VERDICTS = {
    "shortest": N_("shortest"),
    "valid": N_("valid"),
    "wrong": N_("wrong"),
    "error": N_("error"),
}
_POLL_SECONDS = 0.1


def add_output_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--feedback", metavar="DIRECTORY", type=Path, help=_("write a file for each student there")
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help=_("print a line of JSON for each row"))
    add("--csv", action="store_true", help=_("print a table for a spreadsheet"))


def map_in_parallel(
    label: str, function: Callable[[T], R], items: Sequence[T], worker_count: int
) -> list[R]:
    """Return `function`'s result for each of `items`, showing progress under `label`.

    The workers are jobs, so that an error or Ctrl+C cancels them, and they kill their processes.
    """
    pending = iter(enumerate(items))
    results: dict[int, R] = {}

    def process_items() -> None:
        for index, item in pending:
            jobs.checkpoint()
            results[index] = function(item)

    def wait_for_workers() -> None:
        for worker in workers:
            while not worker.done:
                jobs.checkpoint(len(results) / len(items))
                worker.join(_POLL_SECONDS)
            worker.get_result()

    # The students' processes have their own process groups, so no signal to this one reaches them.
    with system.handle_termination(signal.default_int_handler):
        workers = [jobs.Job(process_items, initial_wait=0) for _item in items[:worker_count]]
        try:
            run_with_progress(label, wait_for_workers)
        finally:
            for worker in workers:
                worker.cancel()
            for worker in workers:
                worker.join()
    return [results[index] for index in range(len(items))]


def count_processors() -> int:
    """Return the number of CPUs that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def format_table(rows: Sequence[Sequence[object]]) -> str:
    """Return `rows`, the first of which has the headings, in aligned columns."""
    cells = [["" if cell is None else to_printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(measure_terminal_width, column)) + 2 for column in zip(*cells, strict=True)]
    return "\n".join("".join(map(pad_to_width, row, widths)).rstrip() for row in cells)


def print_csv(rows: Iterable[Sequence[object]]) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerows(
        [escape_spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )


def choose_feedback_stems(students: Iterable[str]) -> list[str]:
    """Return a distinct, portable file stem for each of `students`."""
    stems: list[str] = []
    for stem in map(to_file_stem, students):
        candidates = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        stems.append(next(candidate for candidate in candidates if candidate not in stems))
    return stems


def write_feedback(directory: Path, files: dict[str, bytes]) -> None:
    """Write `files`, by name, into `directory`. Raise `MazeError` if that fails."""
    try:
        directory.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            write_atomically(directory / name, content)
    except OSError as error:
        message = _("Cannot write {file}: {reason}.")
        name = to_single_line(str(directory), 200)
        raise MazeError(message.format(file=name, reason=error.strerror)) from None
