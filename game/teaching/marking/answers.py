"""Reads an answer: positions, moves, a table of steps, or "no path".

Nothing here looks at the maze, so an answer is never read in whichever way makes it right.
Titles and remarks are ignored, but a mistyped position or move is an error.
"""

import html
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from game.formats.source import decode_text, read_file_bytes, read_stream_bytes
from game.maze import Direction, Position
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.teaching.marking.lines import (
    INTEGER,
    PAIR,
    Line,
    check_contiguous,
    create_multiple_answers_error,
    create_syntax_error,
    detect_column_first,
    is_end_description,
    is_heading,
    is_numbering,
    normalize_text,
    tokenize_lines,
)
from game.teaching.marking.moves import RepeatedMove, expand_moves, parse_moves
from game.teaching.marking.tables import TableRow, parse_table

_MAX_CHARACTERS = 2**23
_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_NO_PATH_VALUES = {"-1", "no", "false", "null", "nil", "none", "[]", "[ ]", "n/a", "无"}

_HTML_START = re.compile(r"\s*<(?:!doctype html|html|p)\b", re.IGNORECASE)
_HTML_TAG = re.compile(r"<[^<>]*+>")
_HTML_LINE_BREAK = re.compile(r"<(?:br|/p|/div|/li|/tr|/h\d)\b[^<>]*+>", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d_]")
_MISTYPED_PAIR = re.compile(
    r"[(\[{] ?-?\d[-\d ,;.]{0,40}+(?![^\W\d])|\d ?, ?\d|[(\[] ?[\w/]{1,9} ?, ?[\w/]{1,9} ?[)\]]"
)
_MISTYPED_ROW = re.compile(r"\d{1,3}[,;] ?[^\d,;]{1,9}|[^\d,;]{1,9}[,;] ?\d{1,3}")
_NUMBERED_LINE = re.compile(r"([0-9]{1,9})[ ,;]+(.+)")
_NO_PATH_SENTENCE = re.compile(
    r"(^\W*|[.!] |\b(is|s|was|has|found|sorry,?) )no[ _-]?(valid |possible |such )?"
    r"(path|way|route|solution|exit)"
    r"|(\bnot|n t|cannot) (find (a|any|the) (valid )?(path|way|route|exit)|(be )?(reach|solv))"
    r"|(path|route|solution) (was |does |is )?(not|n t|doesn t) (found|exist)"
    r"|(^|is )(unsolvable|unreachable|impossible)"
    r"|(没有?|无|不存在|找不到|未)(找到)?(可行的?)?(路径|通路|解|路)|走不通|无法到达|不可达"
)
_METADATA_LABEL = re.compile(
    r"\b(name|student|id|date|class|size|start|entry|end|exit|goal)$|姓名|学号|起点$|终点$"
)
_RESULT_LABEL = re.compile("^$|path|answer|result|found|solv|solution|reach|答案|路径|结果")
_STATED_LENGTH = re.compile(
    r"(?<![a-z])(length|distance|cost|steps|moves|长度|距离|步数)(?: is| of|为|是)?[ :=]{0,4}"
    r"([0-9]{1,9}(?:\.[0-9]{1,20})?)(?![\w.]|[ ,;]{1,3}-?\d)"
    r"|(?<![\d第.])([0-9]{1,9}) ?(steps?\b|moves?\b|步)"
)
_SEARCH_STATISTIC = re.compile("visit|explor|expand|search|took|manhattan|访问|搜索")


class NoAnswerError(MazeError):
    """The text is empty, or contains only titles and remarks."""


class StatedLength(NamedTuple):
    value: float
    counts_moves: bool  # "14 steps"; a "length" may also count positions, or weigh the moves


@dataclass(frozen=True)
class Answer:
    """With neither `positions` nor `directions`, it claims that there is no path."""

    positions: tuple[Position, ...] = ()
    directions: tuple[Direction, ...] = ()
    xy: bool | None = None  # whether the column comes first, if the answer states it
    rows: tuple[TableRow, ...] = ()  # of its table of steps, without the updates
    is_table_only: bool = False  # if so, `positions` are those that the table adds
    stated_lengths: tuple[StatedLength, ...] = ()

    @property
    def added_positions(self) -> tuple[Position, ...]:
        return tuple(row.position for row in self.rows if row.is_addition)

    @property
    def claims_no_path(self) -> bool:
        return not (self.positions or self.directions)


class _Candidates(NamedTuple):
    """The lines that could be the answer, by kind."""

    positions: dict[Line, tuple[Position, ...]]
    moves: dict[Line, list[RepeatedMove]]
    no_path: list[Line]


def read_answer_text(name: str) -> str:
    """Return the text of the file `name`, or of standard input for `-`."""
    content = read_stream_bytes(sys.stdin.buffer) if name == "-" else read_file_bytes(Path(name))
    if content.startswith(_DOCUMENTS):
        raise MazeError(_("The file is a document or a picture. Save the answer as plain text."))
    text = decode_text(content)
    if _HTML_START.match(text):  # as Moodle saves an answer that was typed online
        return html.unescape(_HTML_TAG.sub(" ", _HTML_LINE_BREAK.sub("\n", text)))
    return text


def validate_answer_text(text: str) -> None:
    """Raise `MazeError` if `text` is too long, or is a Python program."""
    if len(text) > _MAX_CHARACTERS:
        raise MazeError(_("The answer is too long to read."))
    if "\ndef " in f"\n{text}":
        raise MazeError(
            _("The file is a Python program, and was not run. Use --solvers to run it.")
        )


def read_answer(text: str, diagonals: bool = False) -> Answer:
    """Parse `text`. With `diagonals`, `SE` between separators is one move and not two.

    Raise `NoAnswerError` if it has no answer, and `MazeError` if it is mistyped or ambiguous.
    """
    validate_answer_text(text)
    text = normalize_text(text)
    if not (lines := tokenize_lines(text)):
        raise NoAnswerError(_("The file is empty."))
    rows, lines = parse_table(lines)
    lines = _drop_numbering(lines)
    candidates = _list_candidates(lines, diagonals)
    positions, directions = _choose_path(candidates)
    is_table_only = not (positions or directions or candidates.no_path)
    if is_table_only and not (positions := tuple(row.position for row in rows if row.is_addition)):
        raise NoAnswerError(
            _(
                "The text contains no answer. Write positions as (1,1) (2,1), moves as DDRR, or"
                " “no path”."
            )
        )
    xy = detect_column_first(text) if positions or rows else None
    lengths = () if rows else _find_stated_lengths(lines, candidates)
    return Answer(positions, directions, xy, rows, is_table_only, lengths)


def _drop_numbering(lines: list[Line]) -> list[Line]:
    """Drop the first column of a table whose rows count up, such as `step,row,col`."""
    rows = {line: match for line in lines if (match := _NUMBERED_LINE.fullmatch(line.text))}
    if not is_numbering([int(match[1]) for match in rows.values()]):
        return lines
    widths = {len(INTEGER.findall(match[2])) for match in rows.values()}
    if widths != {2} and not (widths == {0} and len(rows) > 3):  # `1 down, 2 right` are counts
        return lines
    return [line._replace(text=rows[line][2]) if line in rows else line for line in lines]


def _list_candidates(lines: list[Line], diagonals: bool) -> _Candidates:
    """Classify `lines` as positions, moves or "no path". `diagonals` is as for `read_answer`."""
    body = [line for line in lines if not _is_metadata(line, is_last=line is lines[-1])]
    moves = {
        line: parsed
        for line in body
        if not (line.has_name or line.pairs or _is_no_path_value(line))
        and (parsed := parse_moves(line.text, diagonals))
    }
    others = [line for line in body if line not in moves]
    positions = _parse_bracketed_pairs(others) or _parse_bare_pairs(others)
    if sum(map(len, positions.values())) <= 2 and moves:
        check_contiguous(body, moves)
        positions = {}  # beside moves, two positions only name the ends
    elif positions:  # a typo such as `3 l` reads as moves
        check_contiguous([line for line in moves if line.text[0].isdigit()], positions)
    has_path = bool(positions or moves)
    return _Candidates(positions, moves, [line for line in lines if _is_no_path(line, has_path)])


def _choose_path(candidates: _Candidates) -> tuple[tuple[Position, ...], tuple[Direction, ...]]:
    """Return the positions or the directions in `candidates`; raise `MazeError` on a conflict."""
    by_line, moves, no_path = candidates
    positions = tuple(position for pairs in by_line.values() for position in pairs)
    if no_path and not moves and len(positions) <= 2:
        return (), ()
    # Beside a path, "there is no way down from (7,1)" is only a remark.
    if any(line.text == "-1" or not INTEGER.search(line.text) for line in no_path):
        raise MazeError(_("The answer gives a path, and also says that there is none. Keep one."))
    paths = {line: pairs for line, pairs in by_line.items() if len(pairs) > 2}
    starts = [pairs[0] for line, pairs in paths.items() if line.label]
    ends = [(pairs[0], pairs[-1]) for pairs in paths.values()]
    if len(starts) > len(set(starts)) or (ends and ends[0] in ends[1:]):
        raise create_multiple_answers_error()
    if positions:
        return positions, ()
    if sum(len(parsed) > 2 for line, parsed in moves.items() if line.label) > 1:
        raise create_multiple_answers_error()
    return (), expand_moves([move for parsed in moves.values() for move in parsed])


def _is_metadata(line: Line, is_last: bool) -> bool:
    """Return whether `line` is a header such as `Name: Ada` or `Path from (1,1) to (8,8)`."""
    if len(line.pairs) < 2:
        return bool(line.label and _METADATA_LABEL.search(line.label))
    return not is_last and is_end_description(line.text)


def _is_no_path_value(line: Line) -> bool:
    return line.text.strip(".!。 {}") in _NO_PATH_VALUES


def _is_no_path(line: Line, has_path: bool) -> bool:
    """Return whether `line` denies a path. Beside a path, `Diagonals: no` does not."""
    if _is_no_path_value(line):
        return not has_path or bool(_RESULT_LABEL.search(line.label))
    is_sentence = len(line.text) < 300 and len(line.pairs) <= 2 and _LETTER.search(line.text)
    return bool(is_sentence and _NO_PATH_SENTENCE.search(line.text))


def _parse_bracketed_pairs(lines: list[Line]) -> dict[Line, tuple[Position, ...]]:
    """Return the bracketed positions in each of `lines`; raise `MazeError` for a mistyped one."""
    pairs = {line: line.pairs for line in lines if line.pairs}
    for line in lines if pairs else ():
        is_tuple = line.text[0] in "([" and INTEGER.search(line.text) and "," in line.text[:12]
        is_remark = not line.pairs and (line.label or (_LETTER.search(line.text) and not is_tuple))
        if not is_remark and (typo := _MISTYPED_PAIR.search(PAIR.sub(" | ", line.text))):
            raise create_syntax_error(line, typo[0])
    return pairs


def _parse_bare_pairs(lines: list[Line]) -> dict[Line, tuple[Position, ...]]:
    """Return the unbracketed positions in each of `lines`; raise `MazeError` for a mistyped one."""
    pairs: dict[Line, tuple[Position, ...]] = {}
    numeric = {line: numbers for line in lines if (numbers := INTEGER.findall(line.text))}
    for line, numbers in numeric.items():
        if not line.label and _MISTYPED_ROW.fullmatch(line.text):
            raise create_syntax_error(line, line.text)
        if _LETTER.search(line.text):
            continue
        is_fraction = ("." in line.text or "/" in line.text) and re.search(r"\d[./]\d", line.text)
        if not (len(numbers) % 2 or max(map(len, numbers)) > 9 or is_fraction):
            pairs[line] = tuple(zip(map(int, numbers[::2]), map(int, numbers[1::2]), strict=True))
        elif "," in line.text or (pairs and not line.label):
            raise create_syntax_error(line, line.text)  # anything else is a date or a count
    if pairs:  # below a heading such as `row,col`, an unparsed first row cannot be a title
        headings = [line for line in lines[: lines.index(min(pairs))] if is_heading(line.text)]
        check_contiguous(list(numeric), {*headings[-1:], *pairs})
    return pairs


def _find_stated_lengths(lines: list[Line], candidates: _Candidates) -> tuple[StatedLength, ...]:
    """Return the lengths that `lines` state, without search statistics and running distances."""
    lengths = []
    for line in lines:
        is_data = line in candidates.moves or len(candidates.positions.get(line, ())) == 1
        text = line.label if is_data else f"{line.label}: {line.text}"
        for clause in text.split(", ") if _LETTER.search(text) else ():
            for match in (
                () if _SEARCH_STATISTIC.search(clause) else _STATED_LENGTH.finditer(clause)
            ):
                unit = match[1] or match[4]
                lengths.append(StatedLength(float(match[2] or match[3]), unit[0] in "sm步"))
    return tuple(lengths)
