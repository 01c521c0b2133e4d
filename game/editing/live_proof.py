"""Proves the draft again after each change, in the background."""

import threading
from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar

from game.analysis import proof
from game.editing.draft import Draft
from game.maze import Blueprint
from game.runtime.jobs import JobSlot, checkpoint

T = TypeVar("T")

MAX_SYNCHRONOUS_TILES = 40_000  # up to this size, a whole-board operation takes a frame or two
_MIN_COMPILED_TILES = 1_500  # from this size, a proof fits in a frame only when compiled
_DEBOUNCE_SECONDS = 0.2  # idle time before a larger board is proved
_FRAME_WAIT_SECONDS = 0.012  # how long a frame waits for a small board's proof


class LiveProof(Generic[T]):
    """Runs `prove` in a job. It yields a result per stage, and each is published as it arrives."""

    def __init__(self, draft: Draft, prove: Callable[[Blueprint], Iterable[T]]) -> None:
        self.latest: T | None = None  # may be stale; None after a `MemoryError`
        self._draft, self._prove = draft, prove
        self._proof_job, self._compile_job = JobSlot[None](), JobSlot[None]()
        self._proof_lock = threading.Lock()
        self._requested_version = self._result_version = -1  # versions of the draft
        # The job writes here, and `update` copies it, so that `latest` is steady within a frame.
        self._job_result: tuple[int, T | None] = -1, None
        self._observed_version, self._idle_seconds = draft.version, _DEBOUNCE_SECONDS
        self._compile_started = False

    @property
    def pending(self) -> bool:
        """Whether there is no result yet for the draft's current version."""
        return self._result_version != self._draft.version

    @property
    def busy(self) -> bool:
        """Whether a result, or a later stage of it, is still being computed."""
        return self.pending or self._proof_job.busy

    @property
    def current(self) -> T | None:
        return None if self.pending else self.latest

    def update(self, seconds: float) -> None:
        """Publish results, and restart a stale proof. `seconds` advances the debounce timer."""
        draft = self._draft
        self._idle_seconds = (
            self._idle_seconds + seconds if draft.version == self._observed_version else 0.0
        )
        self._observed_version = draft.version
        if self._requested_version != draft.version:
            self._proof_job.cancel()
            is_small = draft.symbols.size <= MAX_SYNCHRONOUS_TILES
            if is_small or (self._idle_seconds >= _DEBOUNCE_SECONDS and not draft.has_open_stroke):
                self._requested_version = draft.version
                timeout = _FRAME_WAIT_SECONDS if is_small else 0
                self._proof_job.start(partial(self._run, draft.version), initial_wait=timeout)
        self._proof_job.poll(lambda _result: None)
        self._result_version, self.latest = self._job_result
        if draft.symbols.size >= _MIN_COMPILED_TILES and not (self._compile_started or self.busy):
            self._compile_started = True
            self._compile_job.start(proof.precompile_kernels, initial_wait=0)

    def stop(self) -> None:
        self._proof_job.cancel()

    def _run(self, version: int) -> None:
        # A cancelled proof runs until its next checkpoint. The lock bounds memory to one proof.
        with self._proof_lock:
            checkpoint()
            try:
                for result in self._prove(self._draft.to_blueprint()):
                    checkpoint()
                    self._job_result = version, result
            except MemoryError:
                self._job_result = version, None
