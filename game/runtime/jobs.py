"""Cancellable background jobs with progress reporting, which keep the window responsive.

A screen keeps a `JobSlot` for each kind of job:

    self._proof_slot = JobSlot[Proof]()
    self._proof_slot.start(lambda: prove(level))   # when the level changes
    self._proof_slot.poll(self._show_proof)        # in every frame
"""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Any, Generic, TypeVar

from game.runtime.errors import MazeError
from game.runtime.i18n import _

T = TypeVar("T")
R = TypeVar("R")

_INITIAL_WAIT_SECONDS = 0.004  # most jobs end sooner, within the frame that started them


class Job(threading.Thread, Generic[T]):
    """A daemon thread that runs `work`.

    The constructor starts it and waits up to `initial_wait` seconds.
    """

    def __init__(
        self, work: Callable[[], T], *, initial_wait: float = _INITIAL_WAIT_SECONDS
    ) -> None:
        super().__init__(daemon=True)  # exiting must not wait for a discarded result
        self.progress: float | None = None
        self.cancelled = False
        self._work = work
        self._outcome: Future[T] = Future()
        self.start()
        self.join(initial_wait)

    def run(self) -> None:
        try:
            self._outcome.set_result(self._work())
        except Exception as error:
            self._outcome.set_exception(error)

    @property
    def done(self) -> bool:
        return self._outcome.done()

    def get_result(self) -> T:
        """Block until `work` ends; return its result or re-raise its exception."""
        return self._outcome.result()

    def cancel(self) -> None:
        """Make the job raise `CancelledError` at its next `checkpoint`."""
        self.cancelled = True


class JobSlot(Generic[T]):
    """Holds the latest job of one kind, and delivers its result once."""

    def __init__(self) -> None:
        self._job: Job[T] | None = None

    @property
    def busy(self) -> bool:
        """Whether a result has yet to be delivered."""
        return self._job is not None

    @property
    def progress(self) -> float | None:
        return self._job.progress if self._job else None

    def start(self, work: Callable[[], T], *, initial_wait: float = _INITIAL_WAIT_SECONDS) -> None:
        """Run `work` in a new job. The previous job is cancelled and its result discarded."""
        self.cancel()
        self._job = Job(work, initial_wait=initial_wait)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None

    def wait(self) -> None:
        """Block until the current job ends, for example until a save is on disk."""
        if self._job:
            self._job.join()

    def poll(
        self, on_result: Callable[[T], R], on_error: Callable[[MazeError], R] | None = None
    ) -> R | None:
        """If the job has ended, return `on_result(result)` or `on_error(error)`; else return None.

        `on_error` receives a `MazeError`, also for a `MemoryError`. Any other exception is
        re-raised.
        """
        if not (self._job and self._job.done):
            return None
        job, self._job = self._job, None
        try:
            result = job.get_result()
        except (MazeError, MemoryError) as error:
            if on_error is None:
                raise
            message = _("There is not enough memory for a maze of this size.")
            return on_error(error if isinstance(error, MazeError) else MazeError(message))
        return on_result(result)


def checkpoint(progress: float | None = None) -> None:
    """Record `progress` (0 to 1), and raise `CancelledError` if the current job is cancelled.

    Do nothing outside a job.
    """
    job = threading.current_thread()
    if isinstance(job, Job):
        if job.cancelled:
            raise CancelledError
        if progress is not None:
            job.progress = progress


def list_running_jobs() -> list[Job[Any]]:
    return [thread for thread in threading.enumerate() if isinstance(thread, Job)]
