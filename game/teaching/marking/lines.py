"""Normalizes an answer's notation, and tokenizes it into lines.

Positions may have a heading (`col,row`), named numbers (`x=1, y=2`) or a third number. All are
rewritten as plain pairs. Every rewrite preserves line numbers, which error messages quote.
"""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from game.maze import Position
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line
from game.teaching.marking.moves import is_move_word

PAIR = re.compile(r"[(\[{] ?(-?[0-9]{1,9}) ?[,; ] ?(-?[0-9]{1,9}) ?[)\]}]")
INTEGER = re.compile(r"(?<![0-9])-?[0-9]+")

# Each axis name's (rank, is_column). A lower rank wins, since some textbooks call the row x.
_AXES = {
    name: (rank, index > 0)
    for rank, names in enumerate((("row", "col", "column"), "行列", "rc", "yx"))
    for index, name in enumerate(names)
}
_AXIS = f"({'|'.join(sorted(_AXES, reverse=True))})"
_NUMBER = r"(-?[0-9]{1,9})"
_PREFIX_LENGTH = 20_000  # characters that are searched for headings and named pairs
_PUNCTUATION = str.maketrans({"−": "-", "、": ",", **dict.fromkeys("\"'`“”\u2018’", " ")})

# NumPy prints `np.int64(1)` and `1.0e+00`, and spreadsheets write `1.0`.
_WRAPPED_INTEGER = re.compile(
    rf"np\.u?int\d{{1,2}}\({_NUMBER}\)"
    r"|\b([0-9](?:\.[0-9]{1,20})?[eE]\+0?[0-8]\b|[0-9]{1,9}\.0{1,9}(?![\d.]))"
)
_ARROW = re.compile("[-–—=]{1,9}>|⇒|⟶")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}[A-Za-z]")
_MULTILINE_PAIR = re.compile(rf"\[\s*+{_NUMBER},\s*+{_NUMBER}\s*+\]")  # as in indented JSON
_HEADING = re.compile(rf"(?<![a-z]){_AXIS}(?=[ \t,;|/]{{1,20}}{_AXIS}(?![a-z]| ?[=:]? ?[0-9]))")
_NAMED_PAIR = re.compile(
    rf"(?:[(\[{{]\s{{0,20}})?(?<![a-z]){_AXIS}[ =:]{{0,4}}{_NUMBER}[,;]?\s{{0,20}}"
    rf"{_AXIS}[ =:]{{0,4}}{_NUMBER}(?:\s{{0,20}}[)\]}}])?"
)
_X_IS_ROW = re.compile(r"\bx ?(?:=|is|for|为|是|表示) ?(?:the )?(?:row|行)")
_TRIPLE = re.compile(rf"[(\[] ?{_NUMBER} ?, ?{_NUMBER} ?, ?(-?\w{{1,5}}) ?[)\]]")
_TUPLE_START = re.compile(r"(?!\([a-z, ]+\))[(\[] ?-?\w{1,9} ?[,.]")
# A long path with one position per line. It is joined, since later stages pay for each line.
_PAIR_COLUMN = re.compile(
    r"^(?:[(\[]\d{1,9}, ?\d{1,9}[)\]],? ?\n){16,}|^(?:\d{1,9}(?:, ?| )\d{1,9} ?\n){16,}",
    re.MULTILINE,
)
_LIST_MARKER = re.compile(r"^(\d{1,9}[.)]|[-*•]) ")
_CAPITALIZED = re.compile(r"\b[A-Z][a-z]{2,}\b(?![^:=]{0,200}[:=])")
_FROM_TO = re.compile(
    r"\b(from|entry|start)\b.{0,60}\b(to|exit|end|goal)\b|从.{0,60}到|入口.{0,60}出口"
)


class Line(NamedTuple):
    """A non-empty line of an answer, in lower case."""

    number: int
    label: str  # the text before a colon, as in `Path: ...`
    text: str
    pairs: tuple[Position, ...]  # the bracketed positions in `text`
    has_name: bool  # a capitalized word such as Wes, which is not west, east, south


def normalize_text(text: str) -> str:
    """Return `text` with uniform integers, arrows and newlines, and no quotes or colours."""
    text = _COLOUR_CODE.sub("", "\n".join(text.splitlines()))
    text = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)
    text = _WRAPPED_INTEGER.sub(
        lambda match: match[1] or f"{float(match[2]):.1f}".removesuffix(".0"), text
    )
    return _MULTILINE_PAIR.sub(
        lambda match: _format_pair(match, match[1], match[2]), _ARROW.sub(" ; ", text)
    )


def tokenize_lines(text: str) -> list[Line]:
    """Return the non-empty lines of the normalized `text`, with their labels split off."""
    lines = []
    rewritten = _PAIR_COLUMN.sub(_join_lines, _rewrite_pairs(text.lower())).split("\n")
    for number, (original, line) in enumerate(zip(text.split("\n"), rewritten, strict=True), 1):
        if not (line := " ".join(line.split())):
            continue
        label, _colon, rest = line.replace("=", ":").rpartition(":")
        if label and PAIR.search(label) and not is_end_description(label):
            label, rest = "", line  # the colon follows a position, as in `(1,1): start`
        if rest := _LIST_MARKER.sub("", rest.strip()).rstrip(" ,;"):
            pairs = tuple([(int(row), int(col)) for row, col in PAIR.findall(rest)])
            names = [word for word in _CAPITALIZED.findall(original) if not is_move_word(word)]
            lines.append(Line(number, label.strip(), rest, pairs, bool(names)))
    return lines


def detect_column_first(text: str) -> bool | None:
    """Return whether `text` states that the column comes first; None if it states no order.

    Raise `MazeError` if two headings of the same rank disagree.
    """
    prefix = text[:_PREFIX_LENGTH].lower()
    named = [(match[1], match[3]) for match in _find_named_pairs(prefix)[:1]]
    orders = {_AXES[pair[0]] for pair in _HEADING.findall(prefix) + named if _is_axis_pair(*pair)}
    if not orders:
        return None
    rank, is_column = min(orders)
    if (rank, not is_column) in orders:
        raise MazeError(
            _("The answer has the row first in one heading, and the column first in another.")
        )
    return is_column != bool(rank == _AXES["x"][0] and _X_IS_ROW.search(prefix))


def is_end_description(text: str) -> bool:
    """Return whether `text` only names the two ends, as in `path from (1,1) to (8,8)`."""
    return len(text) < 200 and len(PAIR.findall(text)) == 2 and bool(_FROM_TO.search(text))


def is_heading(text: str) -> bool:
    """Return whether `text` heads a table of positions. Raise `MazeError` if it has one axis."""
    fields = set(_split_fields(text))
    axes = fields & _AXES.keys()
    if len(axes) == 1 and fields - axes == {"step"}:
        raise MazeError(_("The table needs a column for the row and one for the column."))
    return len(axes) == 2 and not INTEGER.search(text)


def check_contiguous(lines: list[Line], parsed: Collection[Line]) -> None:
    """Raise `MazeError` if one of `lines` lies between two `parsed` lines and was not parsed."""
    first, last = min(parsed).number, max(parsed).number
    for line in lines:
        if first < line.number < last and line not in parsed:
            raise create_syntax_error(line, line.text)


def create_syntax_error(line: Line, text: str) -> MazeError:
    message = _("Line {line} has “{text}”, which is neither a position nor a move.")
    return MazeError(message.format(line=line.number, text=to_single_line(text, 30)))


def create_multiple_answers_error() -> MazeError:
    return MazeError(
        _(
            "The text contains more than one answer. Give each a file of its own, or for "
            "clew mark a label of its own, such as “DFS path:”."
        )
    )


def _is_axis_pair(first: str, second: str) -> bool:
    rank, is_column = _AXES[first]
    return _AXES[second] == (rank, not is_column)


def _find_named_pairs(text: str) -> list[re.Match[str]]:
    matches = _NAMED_PAIR.finditer(text) if any(name in text for name in _AXES) else ()
    return [match for match in matches if _is_axis_pair(match[1], match[3])]


def _format_pair(match: re.Match[str], first: str, second: str) -> str:
    """Return `(first,second)`, followed by the newlines in `match` to preserve line numbers."""
    return f"({first},{second})" + "\n" * match[0].count("\n")


def _join_lines(match: re.Match[str]) -> str:
    return match[0].replace("\n", " ") + "\n" * match[0].count("\n")


def _rewrite_pairs(text: str) -> str:
    """Rewrite each position in `text` as a plain pair. Named pairs take the order of the first."""
    if not (named := _find_named_pairs(text[:_PREFIX_LENGTH])):
        return _drop_third_numbers(_select_axis_columns(text))

    def rewrite(match: re.Match[str]) -> str:
        if not _is_axis_pair(match[1], match[3]):
            number = text.count("\n", 0, match.start()) + 1
            raise create_syntax_error(Line(number, "", "", (), False), match[0])
        is_swapped = _AXES[match[1]][1] != _AXES[named[0][1]][1]
        return _format_pair(match, *(match.group(4, 2) if is_swapped else match.group(2, 4)))

    return _NAMED_PAIR.sub(rewrite, text)


def _select_axis_columns(text: str) -> str:
    """Reduce a table such as `step,row,col,note` to the two columns of the position."""
    lines = text.split("\n")
    for start, headings in enumerate(map(_split_fields, lines[:20]), 1):
        axes = sorted((_AXES[name], index) for index, name in enumerate(headings) if name in _AXES)
        kept = sorted(index for _axis, index in axes[:2])
        is_table = len(headings) > 2 and "action" not in headings and len(kept) == 2
        if is_table and _is_axis_pair(*(headings[index] for index in kept)):
            for number, fields in enumerate(map(_split_fields, lines[start:]), start):
                if len(fields) == len(headings) and any(fields[index].isdigit() for index in kept):
                    lines[number] = ",".join(fields[index] for index in kept)
            return "\n".join(lines)
    return text


def _split_fields(line: str) -> list[str]:
    separator = next((character for character in "|\t;," if character in line), None)
    return [field.strip() for field in line.strip("| \r").split(separator)]


def _drop_third_numbers(text: str) -> str:
    """Reduce `(row, col, direction)`, or `(step, row, col)` if the first counts up, to a pair."""
    triples = _TRIPLE.findall(text)
    if len(triples) < 2 or _TUPLE_START.search(_TRIPLE.sub("", text)):
        return text  # a triple among pairs is a typo
    # The rows of a path straight down count up too, but its column and direction repeat. The
    # direction at the exit is arbitrary.
    is_straight = len({triple[1:] for triple in triples[:2] + triples[:-1]}) == 1
    is_numbered = not is_straight and is_numbering([int(triple[0]) for triple in triples])
    return _TRIPLE.sub(r"(\2,\3)" if is_numbered else r"(\1,\2)", text)


def is_numbering(numbers: list[int]) -> bool:
    """Return whether `numbers` has several elements, and counts up from 0 or 1."""
    count = len(numbers)
    return count > 1 and numbers in (list(range(count)), list(range(1, count + 1)))
