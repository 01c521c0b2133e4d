"""Reads the members of a zip in memory, whichever program made it."""

import re
import unicodedata
import zipfile
import zlib

from game.formats.source import decode_text
from game.runtime.jobs import checkpoint

# What zipfile raises for a damaged, encrypted or unusually compressed archive.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)

_UTF8_FLAG = 0x800
_SUPPORTED_COMPRESSION = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others have no size bound


def list_members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Return the members of `archive` by name, in Unicode form NFC and with `/` as separator.

    macOS stores names as UTF-8 and Windows in the local code page, both without the UTF-8 flag,
    and zipfile decodes those as CP437. They are decoded again here, together, as the detection of
    an encoding is more reliable on more text.
    """
    names = {info: info.orig_filename for info in archive.infolist()}
    unflagged = [
        info for info in names if not (info.flag_bits & _UTF8_FLAG or names[info].isascii())
    ]
    if unflagged:
        content = "\n".join(re.sub("[\r\n]", " ", names[info]) for info in unflagged).encode(
            "cp437"
        )
        names.update(zip(unflagged, decode_text(content).split("\n"), strict=True))
    return {
        unicodedata.normalize("NFC", name.replace("\\", "/")): info for info, name in names.items()
    }


def read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    """Return the content of `info`, whose `file_size` the caller must check. See `ZIP_ERRORS`."""
    checkpoint()
    if info.compress_type not in _SUPPORTED_COMPRESSION:
        raise zipfile.BadZipFile
    with archive.open(info) as stream:
        return stream.read(info.file_size + 1)  # a bound, even if the stated size is false


def is_hidden(name: str) -> bool:
    """Return whether the member `name` is hidden or is metadata that macOS added."""
    return any(
        part.startswith((".", "__MACOSX")) for part in re.split(r"[\\/]", name) if part != "."
    )
