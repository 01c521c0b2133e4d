"""Separates the rows of a grid from the title, sizes and labels around them."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from game.formats.text.header import SIZE, TextHeader
from game.formats.text.symbols import MARK_LETTERS
from game.formats.text.tokens import (
    DIGITS,
    MAX_HEADER_LINES,
    Tokenizer,
    check_line_length,
    detect_separator,
    has_content,
    split_lines,
    strip_labels,
)
from game.maze import tiles
from game.maze.limits import MAX_SIDE, check_size
from game.runtime.errors import MazeError
from game.runtime.i18n import _

_SAMPLE_LINES = 40
_LONG_ROW_LENGTH = 1000
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200c\u200d\ufeff"))
_PUNCTUATION = "\"',;\\{}()"  # of source code, at the start or the end of every row
_NUMBERS = re.compile(r"[\s(]*[0-9]{1,6}(?:[\s,;x×*()]+[0-9]{1,6}){0,5}[\s,;)]*")
_ROWS_ON_ONE_LINE = re.compile(r"/|\S[ ,]\S+;")
_RULED_ROW = re.compile(r"[\s|]*+[0-9] *\| *[0-9]")
_ASSIGNMENT = re.compile(r"[a-z][=:]\w", re.IGNORECASE)
_BOOLEAN = re.compile("true|false", re.IGNORECASE)


class TextTable(NamedTuple):
    """A tokenized text, with one character per cell in `rows`."""

    rows: list[str]  # from the first non-blank row to the last
    header: TextHeader
    tokenizer: Tokenizer
    notes: list[str]
    above: list[str]  # the lines before `rows`, nearest first
    below: list[str]
    sections: list[list[str]]  # the lines of each maze, if a recurring heading separates several
    is_exact: bool = False  # the header states the size, so every character of `rows` is a tile


def split_rows(text: str) -> list[str]:
    """Return the lines of `text`. A single line is split at each slash or semicolon."""
    lines = split_lines(text.replace('"""', "\n"))  # a row may touch the quotation marks
    if sum(map(bool, lines)) == 1 and _ROWS_ON_ONE_LINE.search(text[:20_000]):
        return [line.strip() for line in split_lines(text.replace("/", "\n").replace(";", "\n"))]
    return lines


def check_size_from_prefix(prefix: str, line_count: int) -> None:
    """Raise `MazeError` if a text with this `prefix` and `line_count` is too large a grid.

    This avoids decoding and copying a huge file only to refuse it.
    """
    lines = prefix.split("\n")[:-1]
    rows = [line for line in lines if len(line) > _LONG_ROW_LENGTH]
    if len(rows) >= 3 and lines[-3:] == rows[-3:] and "|" not in rows[-1] and rows[-1].isascii():
        brackets = str.maketrans("})", "]]")
        sample = [
            row.translate(brackets).partition("]")[0].strip(" \t,>\"'[{(")
            for row in strip_labels(rows, [])[-3:]
        ]
        _RowProfile(sample).check_size(line_count - len(lines) + len(rows), MAX_HEADER_LINES)


def tokenize_table(lines: list[str], other_lines: list[str]) -> TextTable:
    """Find and tokenize the rows among `lines`. The rest, after `other_lines`, form the header.

    Raise `MazeError` if there is no row, or if the grid is too large.
    """
    lines = [
        line if line.isascii() else unicodedata.normalize("NFKC", line).translate(_INVISIBLE)
        for line in lines
    ]
    if any(map(_RULED_ROW.match, lines[:_SAMPLE_LINES])):
        lines = [line for line in lines if "-" not in line or line.strip(" \t|+:=-")]
    notes: list[str] = []
    if stated := _find_stated_rows(lines):
        first, last = stated
        rows, header = lines[first:last], TextHeader(lines[:first], lines[last:])
        if header.has_size((len(rows), len(rows[0]))):
            check_size(len(rows), len(rows[0]))
            return TextTable(rows, header, Tokenizer(), notes, [], [], [], is_exact=True)
        profile = _RowProfile(rows[:_SAMPLE_LINES])
    else:
        lines = strip_labels(lines, notes)
        profile = _RowProfile(_sample_rows(lines))
        first, last = profile.find_extent(lines)
    above, rows, below = lines[:first], lines[first:last], lines[last:]
    profile.check_size(sum(map(has_content, rows)))
    check_line_length(max(lines, key=len))
    header, tokenizer = TextHeader(other_lines + above, below), profile.tokenizer
    if tokenizer.separator:
        rows = list(map(tokenizer.split, rows))
        above, below = (
            [line if has_content(line) else tokenizer.split(line) for line in side]
            for side in (above, below)
        )
    elif not stated:
        rows = _strip_punctuation(rows)
    sections = profile.split_sections(lines, first, last)
    return TextTable(rows, header, tokenizer, notes, above[::-1], below, sections)


def _strip_punctuation(rows: list[str]) -> list[str]:
    """Remove source code punctuation from `rows` such as `0110,`, `{#..#};` or `// #..#`."""
    if len(rows) <= 2:
        return rows
    for marker in ("//", "*"):
        prefix = rows[0][: len(rows[0]) - len(rows[0].lstrip())] + marker + " "
        if all(row.startswith(prefix) and marker not in row[len(prefix) :] for row in rows):
            rows = [row.removeprefix(prefix) for row in rows]
    if all(row.rstrip().endswith(tuple(_PUNCTUATION)) for row in rows[:-1]):
        return [row.strip().strip(_PUNCTUATION) for row in rows]
    return rows


def _find_stated_rows(lines: list[str]) -> tuple[int, int] | None:
    """Return the range of rows that ends the first paragraph, if it matches a `size: 9x15` line."""
    if not (size := SIZE.search(lines[0][:100])):
        return None
    stop = [*lines, ""].index("")  # an answer may follow an empty line
    start = stop - int(size[1])
    is_rectangle = 0 < start < stop and len(set(map(len, lines[start:stop]))) == 1
    is_grid = is_rectangle and lines[start].strip() and ":" in lines[start - 1]
    return (start, stop) if is_grid else None


def _sample_rows(lines: list[str]) -> list[str]:
    """Return evenly spaced `lines` that are very likely rows: not prose, short or two numbers."""
    if not (lines := list(filter(has_content, lines))):
        raise MazeError(_("The input is empty. A maze needs at least one row."))
    sample = lines[:: -(-len(lines) // _SAMPLE_LINES)]
    sample = [line for line in sample if not _is_prose(line)] or sample
    modal_length = mode(len(line.strip()) for line in reversed(sample))
    sample = [line for line in sample if 2 * len(line.strip()) >= modal_length]
    without_pairs = [line for line in sample if len(DIGITS.findall(line[:80])) != 2]
    return without_pairs if 2 * len(without_pairs) >= len(sample) else sample


def _is_prose(line: str) -> bool:
    """Return whether the letters of `line` are too varied to be tiles."""
    letters = Counter(filter(str.isalpha, _BOOLEAN.sub("", line[:400])))
    if any(unicodedata.east_asian_width(letter) == "W" for letter in letters):
        return letters.total() < 2 * len(letters)
    return len(letters) > 2 and 5 * max(letters.values()) <= 2 * letters.total()


class _RowProfile:
    """The separator, modal width and common symbols of the rows in `sample`."""

    def __init__(self, sample: list[str]) -> None:
        self.tokenizer = Tokenizer(detect_separator(sample))
        rows = [self.tokenizer.split(line).strip() for line in sample]
        self._width = mode(map(len, reversed(rows)))
        line = sample[len(sample) // 2]
        is_repeated = any(line[:300:step] == line[1:301:step] for step in (2, 3))
        has_wide_tiles = is_repeated or line[1::2].isspace() or "[]" in line
        self._max_width = MAX_SIDE * (3 if has_wide_tiles and not self.tokenizer.separator else 1)
        if not any("|" in row for row in rows):  # an underline is a wall only as part of a frame
            rows = [row for row in rows if set(row) not in ({"-"}, {"="})] or rows
        counts = Counter("".join(row[:400] for row in rows).replace(" ", ""))
        titles = {symbol for symbol in self.tokenizer.names if counts[symbol] == 1}
        self._common = {
            symbol for symbol, count in counts.most_common(6) if 8 * count >= counts.total()
        } - titles
        self._has_empty_floor = self.tokenizer.is_spreadsheet and "0" not in counts
        if self._common & {"0", "1"}:
            self._common |= {"0", "1"}

    def check_size(self, row_count: int, margin: int = 0) -> None:
        """Raise `MazeError` if the rows are too wide, or over `margin` too many, for a maze."""
        if self._width > self._max_width or row_count > MAX_SIDE + margin:
            check_size(row_count, self._width)

    def find_extent(self, lines: list[str]) -> tuple[int, int]:
        """Return the index of the first row in `lines`, and the index after the last."""
        indices = range(len(lines))
        first = next((index for index in indices if self._is_row(lines[index])), None)
        if first is None:
            raise MazeError(_("No grid was found. Write one row per line, with 1 or # for a wall."))
        return first, next(index for index in indices[::-1] if self._is_row(lines[index])) + 1

    def split_sections(self, lines: list[str], first: int, last: int) -> list[list[str]]:
        """Split `lines` wherever the heading above row `first`, such as `Maze 1`, recurs."""
        heading = DIGITS.split(next(filter(has_content, lines[:first][::-1]), ""))
        starts = [
            index
            for index in range(first + 2, last - 2)
            if len(line := lines[index]) <= 100
            and has_content(line)
            and DIGITS.split(line) == heading
            and all(len(number) <= 4 for number in DIGITS.findall(line))
            and not self._is_row(line)
        ]
        return [lines[start:stop] for start, stop in pairwise([0, *starts, len(lines)])]

    def _is_row(self, line: str) -> bool:
        """Classify `line`. An uncertain line is a row, so that it is reported and not dropped."""
        row = self.tokenizer.split(line).strip()
        symbols = row[:400].replace(" ", "")
        ratio = sum(symbol in self._common for symbol in symbols) / max(len(symbols), 1)
        if self._has_empty_floor and symbols and set(symbols) <= self._common | set(MARK_LETTERS):
            return True
        if len(line) < 100 and _NUMBERS.fullmatch(line):
            count = len(DIGITS.findall(line))
            if not self.tokenizer.separator:  # 10 and 11 are sizes, unless the rows are that short
                are_tiles = ratio > 0.5 if count == 1 else ratio == 1 and "x" in row  # as in 0x00
                return are_tiles and (len(row) > 2 or self._width <= 3)
            if count == self._width:
                return count > 2 or bool(set(row) & self._common & {"0", "1"})
            return count > 2 and ratio > 0.5
        if not self.tokenizer.separator and self._is_header(symbols):
            return False
        if _is_prose(line):
            min_ratio = 0.3 if self._width == 3 else 0.5  # two of three cells may be marks
            return ratio >= 0.75 or (len(row) == self._width and ratio >= min_ratio)
        rare = [symbol for symbol in symbols if symbol not in self._common]
        only_ends = 0 < len(rare) <= 2 and set(rare) <= set(MARK_LETTERS)  # such as "S    E"
        only_ends &= " " not in row or len(self._common - set(MARK_LETTERS)) < 2
        has_row_width = len(row) == self._width and (ratio > 0 or row.isalnum())
        return ratio > 0.5 or only_ends or has_row_width

    def _is_header(self, line: str) -> bool:
        """Return whether `line` is like `5x8* o12` or `n=5`, which may be as long as a row."""
        foreign = set(line) - self._common - set(MARK_LETTERS + tiles.TEXT_SYMBOLS.decode())
        is_count = line[:1].isdigit() and not any(map(str.isdigit, self._common))
        is_text = is_count or len(foreign) > 2 or _ASSIGNMENT.search(line)
        return bool(foreign and is_text and line[0] not in self._common)
