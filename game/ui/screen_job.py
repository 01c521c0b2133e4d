"""A background job whose callbacks return a screen's reply."""

from collections.abc import Callable
from typing import Any, TypeVar

from game.runtime.errors import MazeError
from game.runtime.jobs import JobSlot
from game.ui.replies import Reply

T = TypeVar("T")


class ScreenJob(JobSlot[Any]):
    """A screen's background job. `Screen.update` runs its callbacks, and `on_close` cancels it."""

    def submit(
        self,
        operation: Callable[[], T],
        on_result: Callable[[T], Reply],
        on_error: Callable[[MazeError], Reply] | None = None,
        **options: float,
    ) -> None:
        """Start `operation` in place of any earlier one. `options` are those of `start`."""
        self._callbacks = on_result, on_error
        self.start(operation, **options)

    def run_callback(self) -> Reply:
        """If the operation has finished, call `on_result` or `on_error` and return its reply."""
        return self.poll(*self._callbacks) if self.busy else None
