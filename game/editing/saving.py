"""Tracks a level's source file, and saves without overwriting external changes."""

import errno
import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from game.editing import library
from game.formats.native.level import is_level, read_blueprint, rewrite_level, write_level
from game.formats.reading import read_source_text
from game.formats.source import decode_text, read_file_bytes
from game.maze import Blueprint
from game.maze.blueprint import get_details
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.jobs import checkpoint
from game.runtime.resources import LEVELS
from game.runtime.text import to_single_line
from game.runtime.user_files import write_atomically

_HEAD_BYTES = 2**16  # enough to tell a level file from an import


class ChangedOnDiskError(Exception):
    """Another process has modified the file since it was last read or written."""


@dataclass(frozen=True)
class SourceFile:
    path: Path | None = None
    fingerprint: str = ""  # of the level in the user's own file, as last read or written

    @classmethod
    def from_level(cls, level: Blueprint, path: Path | None) -> Self:
        """Return the source for `level`, which was read from `path` or will be saved there."""
        if path is None:
            return cls()
        path = path.resolve()
        return cls(path, _compute_fingerprint(level, path) if _is_user_level(path) else "")

    @property
    def save_path(self) -> Path | None:
        """The file that Save writes; None for a new, bundled or imported level."""
        return self.path if self.fingerprint else None


def save(
    level: Blueprint, source: SourceFile, path: Path, *, overwrite: bool = False
) -> SourceFile:
    """Write `level` to `path`, preserving the comments of `source`'s file, and return the new
    source.

    Raise `ChangedOnDiskError` if an existing file does not match `source`, unless `overwrite` is
    set, in which case the old file is copied to the trash. Raise `MazeError` if writing fails.
    """
    path = path.resolve()
    if _is_bundled(path):
        raise MazeError(_("That folder belongs to the game. Save a copy somewhere else."))
    if path == source.path and not source.save_path:
        message = _("{name} was imported, so it is left as it is. Choose another name.")
        raise MazeError(message.format(name=path.name))
    text, on_disk = _read_stored_level(source.save_path)
    if source.path and source.path.suffix.lower() != ".toml":  # a Tiled map may store comments
        text = read_source_text(source.path)
    content = rewrite_level(text, level) if text else write_level(level)
    checkpoint()
    try:
        if path.is_file():
            as_expected = path == source.path and on_disk == source.fingerprint
            if not (as_expected or overwrite):
                raise ChangedOnDiskError
            if not os.access(path, os.W_OK):  # an atomic replace would bypass the read-only flag
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            if not as_expected:
                library.copy_to_trash(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
    except OSError as error:
        message = _("Cannot save {path}: {reason}. Your work is still here; try another folder.")
        raise MazeError(message.format(path=path, reason=error.strerror or error)) from error
    return SourceFile(path, _compute_fingerprint(level, path))


def _is_bundled(path: Path) -> bool:
    return path.is_relative_to(LEVELS)


def _is_user_level(path: Path) -> bool:
    """Return whether `path` is a user's level file, or an unused path for one."""
    if _is_bundled(path) or path.suffix.lower() != ".toml":
        return False
    if path.parent.is_file():  # a level in a pack's zip
        return False
    try:
        with path.open("rb") as stream:
            return is_level(decode_text(stream.read(_HEAD_BYTES)))
    except OSError as error:
        return isinstance(error, FileNotFoundError)


def _read_stored_level(path: Path | None) -> tuple[str, str]:
    """Return the text and fingerprint of the level at `path`; both are empty if it is missing or
    invalid.
    """
    if path:
        with suppress(MazeError):
            text = decode_text(read_file_bytes(path))
            return text, _compute_fingerprint(read_blueprint(text), path)
    return "", ""


def _compute_fingerprint(level: Blueprint, path: Path) -> str:
    # Reading names an untitled level after its file.
    details = get_details(level) | {"title": level.title or to_single_line(path.stem)}
    digest = hashlib.sha256(ascii((details, level.symbols.shape)).encode())
    digest.update(np.ascontiguousarray(level.symbols).data)
    return digest.hexdigest()
