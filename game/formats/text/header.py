"""Parses the lines around a grid: its title, size, ends, wall symbol and move rule."""

import re

from game.formats.text.tokens import DIGITS, has_content
from game.maze import Position
from game.runtime.text import to_single_line

_FROM = r"(?:\b(?:start(?:ing)?|entry|entrance|source|src|begin|initial)|起点|入口)"
_TO = r"(?:\b(?:end(?:ing)?|exit|goal|finish|target|destination|dest|dst)|终点|出口)"
_FILLER = r"(?:\W*(?:pos|point|cell|node|state|loc|coord|pair|vec)[a-z]*|\W+(?:is|at|new|make)\b)*"
_AXIS = r"(?:[xyrcij]|row|col|column)"
# Such as `start: (1, 2)`, `start = new Point(1, 2)` or `start x = 1; int start y = 2`.
_PAIR = (
    r"(?!\[[0-9]\]| ?[+*<]| ?[=!]=| - 1, )"  # not arithmetic
    rf"{_FILLER}[^\w)]{{0,40}}(?:({_AXIS})\W{{1,4}})?(?<![a-z-])([0-9]{{1,5}})"
    rf"(?:\]\[|[^\w)\]+*<!]{{1,40}})(?:(?:(?:\w+ )?\1\W*)?{_AXIS}\W{{0,4}})?"
    r"([0-9]{1,5})\b(?!, ?[0-9]+\))"
)
_ENTRY, _EXIT = (re.compile(f"({word}){_PAIR}", re.I) for word in (_FROM, _TO))
# Rewrites of other notations into the keywords of `_FROM` and `_TO`.
_NORMALISATIONS = (
    (r"(?<=[0-9])\.0+\b", ""),
    (r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])_(?=[A-Za-z])", " "),  # startRow, start_row
    (r"\bs(?=[xyrc] ?=)|(?m:^)S(?= ?[:=])|\b[Ff]rom(?= \([0-9, ]+\) to \()", "start "),
    (r"\b[egt](?=[xyrc] ?=)|(?m:^)[EGFT](?= ?[:=])|(?<=[0-9]\) )to(?= \()", "end "),
    (rf"(?i)({_FROM})\W{{0,3}}(?:and|和|与)? ?({_TO})(\W+[0-9]+\W+[0-9]+)\)?", r"\1\3 \2"),
)
_X_IS_ROW = re.compile(r"x\]\[[\w. ]*y\]", re.I)  # as in maze[x][y]
_WALL = re.compile(
    r"""\b(?:walls?|obstacles?|blocked)["']? ?[:=] ?["']?([^\s"'])(?!\w)"""
    r"""|(?<![A-Za-z0-9])([^\s"'])["']? ?"""
    r"(?:[:=]|is|are|for|means|represents|表示|代表|为|是) ?(?:an? |the )?"
    r"(?:wall|obstacle|blocked|墙|障碍)",
    re.I,
)
_MOVES = re.compile(r"""\bmoves["']? ?[:=] ?["']?(8-strict|8|4)\b""", re.I)
SIZE = re.compile(r"\bsize: ([0-9]{1,5}) ?[x×] ?([0-9]{1,5})", re.I)
_WIDTH = re.compile(
    r"""\b(?:width|cols|columns)["']?\s*[:=]?\s*([0-9]{1,5})|\]\[([0-9]{1,5})\]""", re.I
)
_COMMENT_CHARACTERS = "#/*;,\"' \t"

StatedEnds = list[tuple[str, Position]]  # "entry" or "exit", with its coordinates


class TextHeader:
    """The statements in the lines `above` and `below` a grid.

    - `wall`, `moves` and `width` are None unless stated.
    - `ends` are the ends stated by name, with coordinates in the order written, which is column
      then row if `is_column_first`.
    - `number_lines` hold only numbers, and `numbers` are their values.
    - `prose` is every other line, and `title` the first of those unless it is source code.
    """

    def __init__(self, above: list[str], below: list[str]) -> None:
        self.above = above
        lines = [line[:400] for line in above + below if has_content(line)][:400]
        text = _normalise_statements("\n".join(lines))
        self.wall = match[1] or match[2] if (match := _WALL.search(text)) else None
        self.moves = match[1].lower() if (match := _MOVES.search(text)) else None
        self.width = int(match[1] or match[2]) if (match := _WIDTH.search(text)) else None
        self.ends = _parse_ends(text)
        column_names = ("y" if _X_IS_ROW.search(text) else "x", "c", "col", "column")
        match = _ENTRY.search(text) or _EXIT.search(text)
        self.is_column_first = bool(match and (match[2] or "").lower() in column_names)
        self.number_lines = [line for line in lines if not line.strip("0123456789 \t,;x×*()")]
        self.numbers = [int(number[:9]) for number in DIGITS.findall(" ".join(self.number_lines))]
        match = SIZE.search(text)
        self._size = list(map(int, match.groups())) if match else self.numbers[:2]
        self.prose = [
            line.strip(_COMMENT_CHARACTERS)
            for line in lines
            if line not in self.number_lines and _is_prose(line)
        ]
        first = self.prose[0] if self.prose else ""
        is_code = set(first) & set("=[{<`") or first.startswith("import ") or first.endswith(":")
        self.title = "" if is_code else to_single_line(first)

    @property
    def end_positions(self) -> list[Position]:
        """The `(row, col)` of each stated end, assuming that coordinates count from 0."""
        if not self.ends and len(numbers := self.numbers) == 6:
            return [(numbers[3], numbers[2]), (numbers[5], numbers[4])]
        return [(b, a) if self.is_column_first else (a, b) for _end, (a, b) in self.ends]

    def has_size(self, shape: tuple[int, ...]) -> bool:
        """Return whether the stated size is `shape`, in either order."""
        return sorted(self._size) == sorted(shape)


def _normalise_statements(text: str) -> str:
    for pattern, replacement in _NORMALISATIONS:
        text = re.sub(pattern, replacement, text)
    return text


def _parse_ends(text: str) -> StatedEnds:
    ends = [
        (end, (int(first), int(second)))
        for end, pattern in (("entry", _ENTRY), ("exit", _EXIT))
        for first, second in dict.fromkeys(groups[2:] for groups in pattern.findall(text))
    ]
    # `exitX = 0, exitY = 0` only initializes variables, unless the entry is somewhere else.
    is_initializer = ("exit", (0, 0)) in ends and " = 0" in text
    return [] if is_initializer and not any(any(pair) for _end, pair in ends) else ends


def _is_prose(line: str) -> bool:
    """Return whether `line` has a word or a number, and no recognized statement."""
    normalised = _normalise_statements(line)
    return any(map(str.isalnum, line)) and not any(
        pattern.search(normalised) for pattern in (_ENTRY, _EXIT, _WALL, _MOVES, SIZE)
    )
