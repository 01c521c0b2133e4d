"""Finds the array literals that could be a maze in C, Python, JSON, MATLAB and similar code."""

import re
from collections import Counter
from itertools import islice, pairwise
from typing import NamedTuple

from game.maze.limits import MAX_SIDE, check_size
from game.runtime.errors import MazeError
from game.runtime.i18n import _

_GROUP = re.compile(r"[\[{(](?<![\w\]]\[)([^\[\]{}()]++)[\]})]")  # innermost, but not m[9][9]
_COMMENT = re.compile(r"//.*|/\*[^*]*+\*/|#(?<=[\]}),] #).*|#(?<=[\]}),]  #).*|# (?=[a-z]{3}).*")
_STRING = re.compile(r""""([^"\n]*+)"|'([^'\n]*+)'""")
_FIELD = re.compile(r"""\s*["']?[a-z]\w*["']? ?: ?[-0-9]""")  # as in {x: 3, y: 5}
# Two or more lines of code with one string each, such as {"#..#"}, or maze[0] = "#..#";
_STRING_LINES = re.compile(
    r"""(?:^[^"'\n]{0,80}+(["'])[^"'\n]{2,}+\1(?! ?:)[^"'\n]{0,80}+(?:\n|\Z)){2,}+""", re.MULTILINE
)
_ESCAPED_LINES = re.compile(r"""(["'])(?:[^"'\n\\]{3,8192}+(?:\\n|(?=\1))){3,}+\1""")
_BARE_ROW = re.compile(r"^[^\n\[\]{}()=:a-z]{3,}+$", re.MULTILINE)
_CONTINUATION = re.compile(r"\n[ \t]*(?=[0-9])")
_DIGIT_AND_COMMA = re.compile(r"[0-9]\s*,")
_VALUE_AFTER = re.compile(r"\s*,\s*[\[{(]?\s*[0-9.]")
_DIGITS_AND_SPACES = dict.fromkeys(map(ord, "0123456789 \t\n"))
_MAX_PREFIX_LENGTH = 60
_CONTEXT_LENGTH = 20_000  # characters on each side of an array that may state its ends


class ArrayLiteral(NamedTuple):
    start: int
    end: int
    rows: list[str]
    is_quoted: bool  # whether the rows are strings

    def split_row(self, row: str) -> list[str]:
        return list(row) if self.is_quoted else row.replace(",", " ").replace(";", " ").split()

    @property
    def width(self) -> int:
        return len(self.split_row(self.rows[0]))

    @property
    def is_uniform(self) -> bool:
        """Whether it holds a single value, like the `visited` array beside a maze."""
        first = set(self.split_row(self.rows[0]))
        return len(first) == 1 and all(first.issuperset(self.split_row(row)) for row in self.rows)

    def count_values(self) -> Counter[str]:
        """Count the values in a sample from the top left of the array."""
        return Counter(value for row in self.rows[:40] for value in self.split_row(row[:400]))


def find_maze_arrays(text: str) -> tuple[list[ArrayLiteral], list[str]]:
    """Return the arrays in `text` that could be a maze, in order, and the lines around them.

    Return no arrays if `text` is mostly a bare grid. Raise `MazeError` if a row lacks a bracket.
    """
    if not any(delimiter in text for delimiter in "]})\"'"):
        return [], []
    has_comments = "/" in text or "#" in text
    code = _COMMENT.sub("", text) if has_comments else text
    if not (arrays := sorted(_find_arrays(code), key=lambda array: array.start - array.end)):
        return [], []
    mazes = _filter_maze_arrays(arrays)
    tables = mazes + [array for array in arrays[:20] if len(array.rows) > 1 and array.width > 2]
    spans = sorted({array[:2] for array in tables})[:50]
    context = [code[max(spans[0][0] - _CONTEXT_LENGTH, 0) : spans[0][0]]] + [
        code[start : min(stop, start + _CONTEXT_LENGTH)]
        for (_start, start), (stop, _end) in pairwise([*spans, (len(code), 0)])
    ]
    bare_rows = _BARE_ROW.findall("=\n=".join(context))
    # A line of one repeated character is as likely a comment's banner as a wall.
    bare_lengths = Counter(len(row) for row in bare_rows if len(set(row.strip(" /"))) > 1)
    bare_length = max((length * count for length, count in bare_lengths.items()), default=0)
    if len(mazes) == 1 and mazes[0].end - mazes[0].start <= bare_length:
        return [], []
    for array in mazes:
        if len(array.rows) > 1 and not array.is_quoted:
            _check_brackets(code, array)
    other_text = "\n".join(context)
    if "=" in other_text or '":' in other_text:  # in code, a line of numbers continues a statement
        other_text = _CONTINUATION.sub(" ", other_text)
    comments = [match[0] for match in islice(_COMMENT.finditer(text), 200 * has_comments)]
    return mazes, comments + other_text.split("\n")


def _filter_maze_arrays(arrays: list[ArrayLiteral]) -> list[ArrayLiteral]:
    """Return those of `arrays`, given largest first, that could be a maze, in text order."""
    largest = arrays[0]
    width, alphabet = largest.width, largest.count_values()

    def is_fragment(array: ArrayLiteral) -> bool:
        """Return whether `array` may be rows of `largest`, and so must not be dropped silently."""
        counts = array.count_values()
        shared_count = sum(count for value, count in counts.items() if value in alphabet)
        is_aligned = array.width == width and len(array.rows) * width > 4
        return is_aligned and shared_count >= 0.8 * counts.total()

    def is_grid(array: ArrayLiteral) -> bool:
        """Return whether `array` is not a table of colours, directions or other varied values."""
        is_palette = array.width <= 4 and "255" in array.count_values()
        is_terrain = _measure_dominance(array) > 0.5 and not is_palette
        return len(array.rows) > 2 and (is_terrain or array is largest)

    if len(largest.rows) == 1 == sum(map(is_fragment, arrays)) and not largest.is_uniform:
        return [largest]  # a flat list, beside small unrelated tables
    grids = [
        array for array in arrays if array.width > 2 and (is_grid(array) or is_fragment(array))
    ]
    return sorted(array for array in grids if not array.is_uniform) or grids[:1] or [largest]


def _measure_dominance(array: ArrayLiteral) -> float:
    """Return the fraction of `array` that is its two most frequent values: wall and floor."""
    counts = array.count_values()
    return sum(count for _value, count in counts.most_common(2)) / max(counts.total(), 1)


def _is_data(array: ArrayLiteral) -> bool:
    """Return whether `array` holds values, not a program's statements, arguments or messages."""
    counts = array.count_values()
    is_varied = len(counts) > 6 and _measure_dominance(array) <= 0.5
    if array.is_quoted:  # messages have more distinct letters than any maze
        letters = [
            counts[value] for value in counts if value.islower() or (is_varied and value.isalpha())
        ]
        return len(letters) <= 5 or 2 * sum(letters) <= counts.total()
    has_variables = any(value[0].isalpha() and not value.isupper() for value in counts)
    has_assignment = any("=" in value and value[0] not in "\"'" for value in counts)
    return not (has_variables and (has_assignment or (is_varied and array.width > 1)))


def _find_arrays(code: str) -> list[ArrayLiteral]:
    """Return the arrays in `code`: bracketed rows, strings on successive lines, or one string."""
    arrays = [_build_array(run) for run in _group_bracket_rows(code) if not _FIELD.match(run[0][1])]
    for match in islice(_STRING_LINES.finditer(code), 100 * ('"' in code or "'" in code)):
        apart = [
            other for other in arrays if other.end <= match.start() or match.end() <= other.start
        ]
        within = (
            other for other in arrays if other.start < match.end() and match.start() < other.end
        )
        rows = _extract_strings(match[0])
        if all(len(other.rows) < len(rows) for other in within) and len(rows[0]) == len(rows[-1]):
            arrays = [*apart, ArrayLiteral(*match.span(), rows, True)]
    for match in islice(_ESCAPED_LINES.finditer(code), 100 * ("\\n" in code)):
        rows = _extract_strings(match[0])[0].split("\\n")
        if len(set(map(len, rows))) == 1:
            arrays = [other for other in arrays if not other.start < match.start() < other.end]
            arrays.append(ArrayLiteral(*match.span(), rows, True))
    return list(filter(_is_data, arrays))


def _group_bracket_rows(code: str) -> list[list[re.Match[str]]]:
    """Return the innermost bracket groups in `code`, grouped into the rows of each array."""
    runs: list[list[re.Match[str]]] = []
    for group in islice(_GROUP.finditer(code), 4 * MAX_SIDE):
        if runs and _is_next_row(code, runs[-1][-1], group):
            runs[-1].append(group)
        else:
            runs.append([group])
    return runs


def _is_next_row(code: str, last: re.Match[str], group: re.Match[str]) -> bool:
    """Return whether `group` is the row after `last` in one array.

    Only commas separate rows, unless each has the same prefix, such as `new int[]`.
    """
    gap = code[last.end() : group.start()]
    if not gap.strip(" \t\n\xa0,;"):
        return True
    is_similar = last[1].count(",") == group[1].count(",") > 1 and group[0][0] != "("
    if not is_similar or len(gap) > _MAX_PREFIX_LENGTH:
        return False
    previous = code[max(last.start() - _MAX_PREFIX_LENGTH, 0) : last.start()]
    prefix = gap.translate(_DIGITS_AND_SPACES).lstrip(")]},;")
    return previous.translate(_DIGITS_AND_SPACES).endswith(prefix)


def _build_array(run: list[re.Match[str]]) -> ArrayLiteral:
    """Return the array whose rows are the bracket groups `run`, or the lines of its only group."""
    if len(run) > MAX_SIDE:
        check_size(len(run), run[0][1].strip(", ").count(",") + 1)
    span = run[0].start(), run[-1].end()
    head = run[0][1][:100_000]
    first = [] if _DIGIT_AND_COMMA.search(_STRING.sub("", head)) else _extract_strings(head)
    if first and min(map(len, first)) > 1 and (len(run) == 1 or len(first) == 1):
        return ArrayLiteral(
            *span, [row for group in run for row in _extract_strings(group[1])], True
        )
    if len(run) > 1:
        return ArrayLiteral(*span, [group[1].replace("\n", " ").strip() for group in run], False)
    return ArrayLiteral(
        *span, run[0][1].strip("\n").replace(";", "\n").split("\n", 4 * MAX_SIDE), False
    )


def _extract_strings(code: str) -> list[str]:
    strings = islice(_STRING.finditer(code), MAX_SIDE + 1)
    return ["".join(match.groups("")).removesuffix("\\n") for match in strings]


def _check_brackets(code: str, array: ArrayLiteral) -> None:
    """Raise `MazeError` if bare values adjoin `array` in `code`, as a row has lost a bracket."""
    before = "".join(code[max(array.start - 100, 0) : array.start].split())
    if _DIGIT_AND_COMMA.match(before[-2:]) or _VALUE_AFTER.match(code, array.end, array.end + 100):
        raise MazeError(_("The array has values outside its rows. Add the missing bracket."))
