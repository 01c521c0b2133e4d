"""The first stage of reading: from a file or a stream to bytes, and from bytes to text."""

import errno
import os
from pathlib import Path
from typing import BinaryIO

from game.maze.limits import MAX_FILE_BYTES
from game.runtime.errors import MazeError
from game.runtime.i18n import _

_CHUNK_BYTES = 2**20
_EXCLUDED_ENCODINGS = ("utf-7", "hz")  # their escapes, + and ~, are drawn in mazes


def read_file_bytes(path: Path) -> bytes:
    """Return the content of `path`; raise `MazeError` if it is unreadable or too large."""
    try:
        with path.open("rb") as stream:
            check_length(length := os.fstat(stream.fileno()).st_size)
            return stream.read(length) if length else read_stream_bytes(stream)  # a pipe has none
    except OSError as error:
        if os.path.isdir(path):  # noqa: PTH112 (Path raises on a long name)
            raise MazeError(_("The path is a folder. Give the path of a file in it.")) from None
        raise create_read_error(error) from None


def create_read_error(error: OSError | None = None) -> MazeError:
    """Return the user's error for a file that raised `error`, or else for a missing file."""
    # Windows calls a name with * or ? in it invalid.
    if error is None or error.errno in (errno.ENOENT, errno.EINVAL):
        return MazeError(_("There is no such file. Check the name and the folder."))
    return MazeError(_("Cannot read the file: {reason}.").format(reason=error.strerror))


def read_stream_bytes(stream: BinaryIO) -> bytes:
    """Read `stream` to its end; raise `MazeError` once it exceeds `MAX_FILE_BYTES`."""
    content = bytearray()
    while chunk := stream.read(_CHUNK_BYTES):
        content += chunk
        check_length(len(content))
    return bytes(content)


def check_length(length: int) -> None:
    if length > MAX_FILE_BYTES:
        message = _("The file is larger than {limit} MB, the limit for a maze.")
        raise MazeError(message.format(limit=MAX_FILE_BYTES // 2**20))


def decode_text(content: bytes | str, encoding: str | None = None) -> str:
    """Decode `content`, detecting `encoding` unless it is given, and normalize its line endings."""
    if isinstance(content, bytes) and encoding:
        content = content.decode(encoding)
    elif isinstance(content, bytes):
        import chardet

        detected = chardet.detect(
            content, max_bytes=MAX_FILE_BYTES, exclude_encodings=_EXCLUDED_ENCODINGS
        )
        content = content.decode(detected["encoding"] or "utf-8", "replace")
    if "\r" in content:
        content = content.replace("\r\n", "\n").replace("\r", "\n")
    return content.removeprefix("\ufeff")
