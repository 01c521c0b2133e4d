"""Platform flags and signals. Access a flag as `system.WINDOWS`, so that tests can patch it."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

WINDOWS = sys.platform == "win32"
MACOS = sys.platform == "darwin"


@contextmanager
def handle_termination(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    """Install `handler` for SIGTERM and, where it exists, SIGHUP. Restore both on exit."""
    with ExitStack() as stack:
        for number in (number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")):
            stack.callback(signal.signal, number, signal.signal(number, handler) or signal.SIG_DFL)
        yield
