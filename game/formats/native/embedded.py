"""The levels that an exported web page carries, as inert `<script>` elements.

Every page has the share code of each level. A page of several levels also has their zipped pack.
"""

import re
from collections.abc import Sequence

import msgspec

from game.runtime.errors import MazeError
from game.runtime.i18n import _

FORMAT_VERSION = 1

_HTML_START = re.compile(r"<(!doctype html|html)\b", re.IGNORECASE)
_LEVELS_START = re.compile(r"""<script\b[^<>]{0,100}\bid=["']?clew-levels\b[^<>]{0,100}>""")


class _Version(msgspec.Struct):
    format: int


class EmbeddedLevels(_Version, omit_defaults=True):
    codes: list[str]
    pack: bytes = b""  # a zip; Base64 in the JSON


def format_element(codes: Sequence[str], pack: bytes) -> str:
    """Return the HTML element that holds `codes` and `pack`. Neither needs escaping."""
    content = msgspec.json.encode(EmbeddedLevels(FORMAT_VERSION, list(codes), pack)).decode()
    return f'<script type="application/json" id="clew-levels">{content}</script>'


def is_html(text: str) -> bool:
    return bool(_HTML_START.search(text, 0, 1000))


def read_levels(text: str) -> EmbeddedLevels | None:
    """Return the levels in the HTML `text`, or None if it is not an exported page.

    Raise `MazeError` if they are damaged or of a newer format.
    """
    if not (is_html(text) and (start := _LEVELS_START.search(text))):
        return None
    content = text[start.end() : text.find("<", start.end())].encode(errors="replace")
    try:
        is_newer = msgspec.json.decode(content, type=_Version).format > FORMAT_VERSION
        if not is_newer and (levels := msgspec.json.decode(content, type=EmbeddedLevels)).codes:
            return levels
    except (msgspec.MsgspecError, RecursionError):
        is_newer = False
    if is_newer:
        raise MazeError(_("This page is from a newer Clew. Update Clew to open it."))
    raise MazeError(_("The page is damaged or truncated. Download it again."))
