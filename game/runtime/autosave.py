"""Background saving: `AutosaveTimer` decides when to save, and `BackgroundSaver` runs the writes.

In every frame, the owner of some unsaved state calls:

    if saver.poll(report) and has_changes and timer.tick(seconds, delay):
        timer.reset()
        saver.submit(partial(write, create_snapshot()))
"""

import math
from collections import deque
from collections.abc import Callable

from game.runtime.jobs import Job


class AutosaveTimer:
    """Accumulates the time for which changes have been unsaved."""

    _elapsed = 0.0

    def tick(self, seconds: float, delay: float) -> bool:
        """Add `seconds`, and return whether `delay` seconds have accumulated since `reset`."""
        self._elapsed += seconds
        return self._elapsed >= delay

    def reset(self) -> None:
        self._elapsed = 0.0

    def expire(self) -> None:
        """Make the next `tick` return True."""
        self._elapsed = math.inf


class BackgroundSaver:
    """Runs writes in jobs, one at a time and in order, so that no frame waits for the disk."""

    def __init__(self) -> None:
        self._jobs: deque[Job[None]] = deque()
        self._warnings: deque[str] = deque()
        self._reported: set[str] = set()

    def submit(self, write: Callable[[], None]) -> None:
        """Run `write` after all earlier writes. It is never cancelled."""
        pending = [job for job in self._jobs if not job.done][-1:]

        def write_in_order() -> None:
            if pending:
                pending.pop().join()  # removed, so that finished jobs form no reference chain
            write()

        self._jobs.append(Job(write_in_order, initial_wait=0))

    def queue_warning(self, message: str) -> None:
        """Queue `message` for `poll`. A write may call this, as it must not access the UI."""
        self._warnings.append(message)

    def wait(self) -> None:
        """Block until all writes have ended."""
        if self._jobs:
            self._jobs[-1].join()

    def poll(self, report: Callable[[str], None]) -> bool:
        """Pass each distinct warning to `report` once, and return whether all writes have ended.

        Re-raise the exception of a write that failed.
        """
        while self._jobs and self._jobs[0].done:
            self._jobs.popleft().get_result()
        while self._warnings:
            if (message := self._warnings.popleft()) not in self._reported:
                self._reported.add(message)
                report(message)
        return not self._jobs
