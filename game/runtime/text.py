"""Sanitizes untrusted text for display, spreadsheets and file names."""

import re
import unicodedata

_UNPRINTABLE = {"Cc", "Cf", "Cs", "Co", "Cn", "Zl", "Zp"}
# Anything but a joiner (ZWNJ, ZWJ) inside non-ASCII text, as in Persian words and emoji sequences.
_SUSPECT_CHARACTER = re.compile(r"(?!(?<=[^\0-\xff\u2000-\u206f])[\u200c\u200d][^\0-\xff])[^ -~]")
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\w")


def to_printable(text: str) -> str:
    """Replace each control character in `text` with a space.

    They can crash a font renderer or control a terminal.
    """
    if text.isprintable():
        return text
    return _SUSPECT_CHARACTER.sub(
        lambda match: " " if unicodedata.category(match[0]) in _UNPRINTABLE else match[0], text
    )


def to_single_line(text: str, limit: int = 80) -> str:
    """Return `text` as one printable line of at most `limit` characters."""
    line = " ".join(to_printable(text[: limit * 4]).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def measure_terminal_width(text: str) -> int:
    """Return the width of `text` in terminal columns; an East Asian wide character takes two."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text)


def pad_to_width(text: str, width: int) -> str:
    """Pad `text` with trailing spaces to `width` terminal columns."""
    return text + " " * (width - measure_terminal_width(text))


def escape_spreadsheet_text(text: str) -> str:
    """Prefix `text` with an apostrophe if it would parse as a formula, a number or a date."""
    text = to_printable(text)
    return f"'{text}" if re.match(r"\s*[=+\-@]|[\d\s.,:/%eE+-]+$", text) else text


def to_file_stem(title: str) -> str:
    """Convert `title` to a file name without extension that is valid on every platform."""
    stem = "-".join(re.findall(r"\w+", title[:200].lower()))[:50].strip("-") or "maze"
    return f"{stem}-maze" if _WINDOWS_DEVICES.fullmatch(stem) else stem
