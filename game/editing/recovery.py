"""Autosaves: drafts stored separately from the user's file, and offered for recovery after a crash.

A draft is a level file whose first line is a comment with a JSON header that records its origin.
The editing process holds a lock file next to it, which the operating system releases on exit.
"""

import os
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from game.editing.saving import SourceFile
from game.formats.native.level import FORMAT, find_min_format, read_blueprint, write_level
from game.maze import Blueprint
from game.runtime.autosave import AutosaveTimer, BackgroundSaver
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.json_store import StoredData
from game.runtime.text import to_single_line
from game.runtime.user_files import get_user_data_directory, write_atomically

if TYPE_CHECKING:
    from filelock import BaseFileLock

_COMMENT = b"# "
_AUTOSAVE_SECONDS = 1.0


class _Header(StoredData):
    title: str = ""
    rows: int = 0
    cols: int = 0
    origin: bytes = b""  # the path in the file system's encoding, which need not be UTF-8
    fingerprint: str = ""


class DraftFile:
    """One autosave file. While its lock is held, no other Clew process offers or modifies it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or _get_drafts_directory() / f"{uuid.uuid4().hex}.toml"
        self._lock: BaseFileLock | None = None

    def acquire(self) -> None:
        """Acquire the lock. Raise `OSError` if another process holds it."""
        from filelock import FileLock

        if self._lock is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(self.path.with_suffix(".lock"), blocking=False, thread_local=False)
            lock.acquire()
            self._lock = lock

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def write(self, level: Blueprint, source: SourceFile) -> None:
        """Write `level` atomically, with a header that identifies its `source`."""
        self.acquire()
        rows, cols = level.symbols.shape
        header = _Header(
            format=find_min_format(level),  # an older release skips a draft that it cannot open
            title=to_single_line(level.title),
            rows=rows,
            cols=cols,
            origin=os.fsencode(source.path or ""),
            fingerprint=source.fingerprint,
        )
        first_line = _COMMENT + msgspec.json.encode(header) + b"\n"
        write_atomically(self.path, first_line + write_level(level))

    def remove(self) -> None:
        """Delete the draft and its lock file, if this object holds the lock."""
        if self._lock:
            with suppress(OSError):  # at worst it is offered once more
                self.path.unlink(missing_ok=True)
            self.release()
            with suppress(OSError):
                self.path.with_suffix(".lock").unlink()


class DraftWriter(BackgroundSaver):
    """Keeps `file` up to date with a level, whose revisions are compared by identity."""

    def __init__(self, file: DraftFile | None = None, revision: object = None) -> None:
        super().__init__()
        self.file, self.timer = file or DraftFile(), AutosaveTimer()
        self._revision = revision  # the one that `file` holds

    def tick(
        self, seconds: float, revision: object, warn: Callable[[str], None], extra_delay: float = 0
    ) -> bool:
        """Return whether writing `revision` is due; call it every frame.

        `warn` is called on the first write failure.
        """
        is_stale = self.poll(warn) and revision is not self._revision
        return is_stale and self.timer.tick(seconds, _AUTOSAVE_SECONDS + extra_delay)

    def start(self, revision: object, write: Callable[[], None]) -> None:
        """Run `write` in the background, unless `file` already holds `revision`."""

        def write_or_warn() -> None:
            try:
                write()
            except OSError as error:
                self._revision = None  # retry, since disk space may be freed
                message = _("Cannot keep a draft in {directory}: {reason}. Save your work often.")
                reason = error.strerror or error
                self.queue_warning(message.format(directory=self.file.path.parent, reason=reason))

        if revision is not self._revision:
            self._revision = revision
            self.timer.reset()
            self.submit(write_or_warn)

    def remove(self, revision: object = None) -> None:
        """Delete `file`, because `revision` needs no draft."""
        self.wait()
        self.file.remove()
        self._revision = revision
        self.timer.reset()


@dataclass(frozen=True)
class OrphanedDraft:
    path: Path
    title: str
    rows: int
    cols: int
    saved_at: float  # seconds since the epoch
    source: SourceFile

    def acquire(self) -> tuple[Blueprint, DraftFile]:
        """Lock the draft and return its level and file.

        Raise `MazeError` if it is missing, locked or invalid.
        """
        file = DraftFile(self.path)
        try:
            file.acquire()
            return read_blueprint(self.path.read_bytes()), file
        except OSError as error:
            file.release()
            raise MazeError(_("That draft is gone, or open in another window.")) from error
        except MazeError:
            file.release()
            raise

    def discard(self) -> None:
        file = DraftFile(self.path)
        with suppress(OSError):
            file.acquire()
            file.remove()


def list_orphaned_drafts() -> list[OrphanedDraft]:
    """Return the unlocked drafts, newest first, skipping those in a newer format."""
    drafts = []
    for path in _get_drafts_directory().glob("*.toml"):
        with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
            with path.open("rb") as stream:
                header = msgspec.json.decode(stream.readline()[len(_COMMENT) :], type=_Header)
            if header.format <= FORMAT:
                file = DraftFile(path)
                file.acquire()
                file.release()
                drafts.append(_create_orphaned_draft(path, header))
    return sorted(drafts, key=lambda draft: draft.saved_at, reverse=True)


def _create_orphaned_draft(path: Path, header: _Header) -> OrphanedDraft:
    level_file = Path(os.fsdecode(header.origin)) if header.origin else None
    title = header.title or (to_single_line(level_file.stem) if level_file else "")
    source = SourceFile(level_file, header.fingerprint)
    return OrphanedDraft(path, title, header.rows, header.cols, path.stat().st_mtime, source)


def _get_drafts_directory() -> Path:
    return get_user_data_directory() / "drafts"
