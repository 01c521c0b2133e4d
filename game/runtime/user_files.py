"""The user data directory, and atomic file replacement."""

import errno
import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, TypeVar

from game.runtime import system
from game.runtime.i18n import _

T = TypeVar("T")

_RETRY_DELAYS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.1, 0.2)  # seconds; half a second in all


def get_user_data_directory() -> Path:
    """Return the directory of levels, progress and settings. It may not exist yet."""
    if home := os.environ.get("CLEW_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("clew", appauthor=False)


@contextmanager
def open_atomic_writer(path: Path) -> Iterator[BinaryIO]:
    """Yield a binary stream whose content replaces `path` once it is complete and on disk."""
    path = path.resolve()  # follow a symbolic link instead of replacing it
    temporary = path.with_name(f".clew-{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        # On Windows, a read-only mode would block the cleanup.
        if path.exists() and not system.WINDOWS:
            shutil.copymode(path, temporary)
        retry_while_in_use(path, lambda: temporary.replace(path))
    finally:
        if temporary.exists():
            retry_while_in_use(temporary, temporary.unlink)


def write_atomically(path: Path, content: bytes) -> None:
    with open_atomic_writer(path) as stream:
        stream.write(content)


def retry_while_in_use(path: Path, action: Callable[[], T]) -> T:
    """Return `action()`, retrying for up to half a second while another process has `path` open.

    Windows cannot replace, move or delete an open file, or open one that is being replaced. A
    virus scanner, a sync client or another Clew process usually releases it within that time.
    """
    if not system.WINDOWS:
        return action()
    for delay in _RETRY_DELAYS:
        with suppress(PermissionError):
            return action()
        time.sleep(delay)
    try:
        return action()
    except PermissionError as error:
        if not os.access(path, os.W_OK):
            raise
        # Windows gives the same error for both.
        reason = _("another program has it open, or it is protected")
        raise PermissionError(errno.EACCES, reason, str(path)) from error


def find_unused_path(path: Path) -> Path:
    """Return `path`, or else the first of `name-2`, `name-3`… that does not exist."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return (
        next(candidate for candidate in numbered if not candidate.exists())
        if path.exists()
        else path
    )


def create_trash_directory() -> Path:
    """Create a timestamped directory for one deleted file, which keeps its name and mtime there."""
    directory = find_unused_path(get_user_data_directory() / "trash" / str(time.time_ns()))
    directory.mkdir(parents=True)
    return directory
