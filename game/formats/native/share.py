"""Share codes: a whole level in one line of text.

A code is `clewN-`, where N is the oldest format of the level, and then, in URL-safe Base64, the
CRC-32 of a payload and the deflated payload: rows, columns and the length of the details; the
details as JSON; a bit a tile, set for a wall; and the symbols of all other tiles.
"""

import base64
import json
import re
import struct
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from game.formats.native.level import (
    FORMAT,
    MAX_SETTINGS_LENGTH,
    find_min_format,
    to_blueprint,
    validate_details,
)
from game.maze import Blueprint, Maze, tiles
from game.maze.blueprint import Details, get_details
from game.maze.limits import check_size
from game.runtime.errors import MazeError
from game.runtime.i18n import _

_HEADER = struct.Struct(">HHI")
_CHECKSUM_BYTES = 4
_RAW_DEFLATE = -15
_PREFIX = re.compile(r"[Cc]lew([0-9]{1,4})-([\w-]*)", re.ASCII)
_NOT_BASE64 = re.compile(r"[^\w-]", re.ASCII)
_CHUNK_LENGTH = 2**20  # characters
_IGNORED_CHARACTERS = dict.fromkeys(map(ord, " \t\r\n>=\xa0\xad\u200b"))


def is_code(text: str) -> bool:
    """Return whether a share code, possibly truncated, begins near the start of `text`."""
    start = _find_code_start(text[:2000])
    match = _PREFIX.search(text[start : start + 2000].translate(_IGNORED_CHARACTERS))
    return bool(match and (start + match.start() == 0 or len(match[2]) >= 16))


def encode(level: Blueprint | Maze) -> str:
    """Return the share code of `level`."""
    blueprint = to_blueprint(level)
    defaults = get_details(Details())
    details = {
        key: value for key, value in get_details(blueprint).items() if value != defaults[key]
    }
    details_json = json.dumps(details, ensure_ascii=False, separators=(",", ":")).encode(
        errors="replace"
    )
    walls = blueprint.symbols == tiles.WALL
    open_symbols = blueprint.symbols.tobytes().translate(None, bytes([tiles.WALL]))
    payload = (
        _HEADER.pack(*walls.shape, len(details_json))
        + details_json
        + np.packbits(walls).tobytes()
        + open_symbols
    )
    packed = zlib.crc32(payload).to_bytes(_CHECKSUM_BYTES) + zlib.compress(payload, 6, _RAW_DEFLATE)
    digits = base64.urlsafe_b64encode(packed).decode().rstrip("=")
    return f"clew{find_min_format(blueprint)}-{digits}"


def decode_blueprint(text: str) -> Blueprint:
    """Decode the share code in `text`, ignoring line breaks and surrounding words.

    Raise `MazeError` if it is absent, corrupt or of a newer format.
    """
    starts = range(_find_code_start(text[:_CHUNK_LENGTH]), len(text), _CHUNK_LENGTH)
    chunks = (
        text[offset : offset + _CHUNK_LENGTH].translate(_IGNORED_CHARACTERS) for offset in starts
    )
    head = next(chunks, "")
    if not (match := _PREFIX.search(head)):
        raise MazeError(_("This is not a share code. One begins with clew1-, clew2- or clew3-."))
    if int(match[1]) > FORMAT:
        raise MazeError(_("This share code is from a newer Clew. Update Clew to open it."))
    try:
        return _unpack_payload(
            _PayloadReader(_decode_base64_chunks(chain([head[match.start(2) :]], chunks)))
        )
    except (ValueError, zlib.error, RecursionError):
        raise MazeError(_("The share code is damaged or truncated. Copy it again.")) from None


def _find_code_start(text: str) -> int:
    """Return the offset of the first contiguous code prefix in `text`, or 0.

    Whitespace is removed before decoding, which would also turn `Clew 2027-01-04` into a prefix.
    """
    match = _PREFIX.search(text)
    return match.start() if match and text[: match.start()].translate(_IGNORED_CHARACTERS) else 0


def _decode_base64_chunks(chunks: Iterable[str]) -> Iterator[bytes]:
    """Yield the bytes of `chunks` up to the first non-Base64 character.

    Deflate is self-terminating, so trailing text and padding are never read.
    """
    digits = ""
    for chunk in chunks:
        invalid = _NOT_BASE64.search(chunk)
        digits += chunk[: invalid and invalid.start()]
        if invalid:
            break
        aligned_length = len(digits) // 4 * 4
        yield base64.urlsafe_b64decode(digits[:aligned_length])
        digits = digits[aligned_length:]
    yield base64.urlsafe_b64decode(digits + "A" * (-len(digits) % 4))


def _unpack_payload(payload: "_PayloadReader") -> Blueprint:
    """Return the level in `payload`; raise `ValueError` if it is truncated or corrupt."""
    rows, cols, length = _HEADER.unpack(payload.read(_HEADER.size))
    check_size(rows, cols)
    details = json.loads(payload.read(min(length, MAX_SETTINGS_LENGTH)))
    bits = np.frombuffer(payload.read((rows * cols + 7) // 8), np.uint8)
    is_open = np.unpackbits(~bits, count=rows * cols).view(np.bool_)
    open_symbols = payload.read(int(np.count_nonzero(is_open)))
    if (
        not payload.is_intact
        or not isinstance(details, dict)
        or open_symbols.translate(None, tiles.ALL)
    ):
        raise ValueError
    symbols = np.full(rows * cols, tiles.WALL, np.uint8)
    symbols[is_open] = np.frombuffer(open_symbols, np.uint8)
    return Blueprint(symbols.reshape(rows, cols), **validate_details(details))


class _PayloadReader:
    """Decodes and inflates on demand, so that a decompression bomb cannot exhaust memory."""

    def __init__(self, packed: Iterator[bytes]) -> None:
        first = next(packed)
        self._expected_checksum = int.from_bytes(first[:_CHECKSUM_BYTES])
        self._checksum = 0
        self._inflater = zlib.decompressobj(_RAW_DEFLATE)
        self._pending, self._chunks = first[_CHECKSUM_BYTES:], packed

    @property
    def is_intact(self) -> bool:
        return self._checksum == self._expected_checksum

    def read(self, count: int) -> bytes:
        """Return the next `count` bytes; raise `ValueError` if the stream ends first."""
        data = bytearray()
        while len(data) < count:
            data += self._inflater.decompress(self._pending, count - len(data))
            self._pending = self._inflater.unconsumed_tail
            if len(data) < count:
                if self._inflater.eof or (chunk := next(self._chunks, None)) is None:
                    raise ValueError
                self._pending = chunk
        self._checksum = zlib.crc32(data, self._checksum)
        return bytes(data)
