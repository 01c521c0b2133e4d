"""Messages and progress, written to standard error. Standard output holds only results."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from game.runtime.i18n import _
from game.runtime.text import to_printable

T = TypeVar("T")

_PROGRESS_DELAY_SECONDS = 0.5
_REFRESH_SECONDS = 0.1


def print_message(message: str) -> None:
    with suppress(OSError):  # standard error may be closed
        print(to_printable(message), file=sys.stderr)


def print_error(message: str) -> None:
    print_message(f"clew: {message}")


def run_with_progress(label: str, work: Callable[[], T]) -> T:
    """Return `work()`. If it is slow and stderr is a terminal, show `label` and progress."""
    if not sys.stderr.isatty():
        return work()
    from game.runtime.jobs import Job

    start_time = time.monotonic()
    job = Job(work, initial_wait=_PROGRESS_DELAY_SECONDS)
    width = 0
    try:
        while not job.done:
            line = _format_progress(label, job.progress, time.monotonic() - start_time)
            width = max(width, len(line.encode()))  # a wide character has at least as many bytes
            print(f"\r{line}  ", end="", file=sys.stderr, flush=True)
            job.join(_REFRESH_SECONDS)
    finally:
        job.cancel()
        if width:
            print(f"\r{' ' * (width + 2)}\r", end="", file=sys.stderr, flush=True)
    return job.get_result()


def _format_progress(label: str, progress: float | None, seconds: float) -> str:
    elapsed = _("{seconds} s").format(seconds=int(seconds))
    if progress is None:
        return f"{label} {elapsed}"
    return f"{label} {elapsed} [{'#' * round(20 * progress):<20}] {progress:.0%}"
