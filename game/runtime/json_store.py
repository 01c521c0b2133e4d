"""A typed JSON file in the user data directory.

It tolerates corruption, newer formats and concurrent processes.
"""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from game.runtime.i18n import _
from game.runtime.user_files import (
    find_unused_path,
    get_user_data_directory,
    retry_while_in_use,
    write_atomically,
)

_LOCK_TIMEOUT_SECONDS = 2


class StoredData(msgspec.Struct, kw_only=True):
    """Base class of a store's content. A subclass gives every field a default."""

    format: int = 1


D = TypeVar("D", bound=StoredData)


class _NewerFormatError(Exception):
    pass


class JsonStore(Generic[D]):
    """The file `name`, decoded as `data_type`.

    File errors are passed to `report` instead of being raised, and changes are then kept in memory.
    """

    def __init__(self, name: str, data_type: type[D], report: Callable[[str], None]) -> None:
        self.path: Path = get_user_data_directory() / name
        self.value = data_type()
        self._data_type = data_type
        self._report, self._report_once = report, functools.cache(report)
        self._unsaved: list[Callable[[D], object]] = []
        self.reload()

    def reload(self) -> None:
        """Read changes saved by another process, unless this store has unsaved changes."""
        if not self._unsaved:
            with self._report_errors():
                self.value = self._read()

    def update(self, change: Callable[[D], object]) -> None:
        """Apply `change` to the file's latest content, under a lock so that no update is lost."""
        from filelock import FileLock

        change(self.value)
        self._unsaved.append(change)
        with self._report_errors():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(
                self.path.with_name(f".{self.path.name}.lock"), timeout=_LOCK_TIMEOUT_SECONDS
            ):
                latest = self._read()
                latest.format = self._data_type().format  # an older release will not overwrite it
                for unsaved in self._unsaved:
                    unsaved(latest)
                write_atomically(self.path, msgspec.json.encode(latest))
            self.value = latest
            self._unsaved.clear()

    def _read(self) -> D:
        if not self.path.exists():
            return self._data_type()
        content = retry_while_in_use(self.path, self.path.read_bytes)
        try:
            if msgspec.json.decode(content, type=StoredData).format > self._data_type().format:
                raise _NewerFormatError
            return msgspec.json.decode(content, type=self._data_type)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            backup_path = self.path.rename(find_unused_path(self.path.with_suffix(".damaged.json")))
            message = _("{name} is damaged. It was renamed to {path}.")
            self._report(message.format(name=self.path.name, path=backup_path))
            return self._data_type()

    @contextmanager
    def _report_errors(self) -> Iterator[None]:
        try:
            yield
        except _NewerFormatError:
            message = _("{path} is from a newer Clew. It is left as it is; update Clew to use it.")
            self._report_once(message.format(path=self.path))
        except OSError as error:
            message = _("Cannot use {path}: {reason}. Changes are kept until you quit.")
            # A full or read-only directory affects every store, so name the directory and report it
            # once.
            failed_path = (
                self.path if error.filename == str(self.path) else get_user_data_directory()
            )
            self._report_once(message.format(path=failed_path, reason=error.strerror or error))
