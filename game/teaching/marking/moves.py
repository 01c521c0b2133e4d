"""Parses moves as students write them: `DDRR`, `down, down, right`, `↓↓→`, `2S 3E` or `D2 R3`."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from game.maze import Direction
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line
from game.search.order import DIRECTION_WORDS

_MAX_MOVES = 2**20

_WORDS = DIRECTION_WORDS | dict.fromkeys(("wait", "stay", "等待", "等"), Direction.WAIT)
_WORD = re.compile("|".join(sorted(_WORDS, key=len, reverse=True)))
_COUNT_FIRST = re.compile(rf"(?:(?P<count>[0-9]{{1,7}})[x×*]?)?(?P<word>{_WORD.pattern})")
_COUNT_LAST = re.compile(rf"(?P<word>{_WORD.pattern})(?:[x×*]?(?P<count>[0-9]{{1,7}}))?")
_FILLERS = ("", "then", "and", "go", "move", "finally")
_UNITS = re.compile(r" ?\b(?:steps?|times?|cells?|squares?|tiles?)\b|[向往走步格再]|然后")


class RepeatedMove(NamedTuple):
    """One move, made `times` times. A diagonal such as `SE` has two words."""

    words: tuple[str, ...]
    times: int


def is_move_word(word: str) -> bool:
    return word.lower() in _WORDS or word.lower() in _FILLERS


def parse_moves(line: str, diagonals: bool) -> list[RepeatedMove]:
    """Return the moves on the lower-case `line`, or an empty list if it has anything else.

    Raise `MazeError` if a count could belong to the move on either side of it.
    """
    if not _WORD.search(line) or line == "end":  # "end" would parse as east, north, down
        return []
    # An arrow between two words is a separator.
    line = _UNITS.sub("", re.sub(r"(?<=[^\W\d]) ?→ ?(?=[^\W\d])", " ", line.strip("[](){}.。 ")))
    if diagonals and any(separator in line for separator in " ,;"):
        line = re.sub("(?<=[a-z])-(?=[a-z])", "", line)  # south-east
    # A count that stands alone belongs to the word after it, or to the word before it.
    prefixed = re.sub(r"\b([0-9]{1,7}[x×*]?) (?=\D)", r"\1", line)
    suffixed = re.sub(r"(?<=\D) (?=[x×*]?[0-9]{1,7}\b)", "", line)
    count_first = _match_moves(prefixed, _COUNT_FIRST, diagonals)
    count_last = _match_moves(suffixed, _COUNT_LAST, diagonals)
    if count_first and count_last and count_first != count_last:
        message = _("In “{text}” a count may belong to either move. Put commas between the moves.")
        raise MazeError(message.format(text=to_single_line(line, 30)))
    return count_first or count_last


def _match_moves(line: str, pattern: re.Pattern[str], diagonals: bool) -> list[RepeatedMove]:
    """Return the moves in `line`, or an empty list unless `pattern` matches all of it."""
    moves = []
    for group in line.replace(",", " ").replace(";", " ").replace("-", " ").split():
        if group in _FILLERS:
            continue
        matches = list(islice(pattern.finditer(group), _MAX_MOVES))
        if sum(len(match[0]) for match in matches) != len(group):
            return []
        parts = [RepeatedMove((match["word"],), int(match["count"] or 1)) for match in matches]
        words = parts[0].words + parts[-1].words
        if diagonals and len(parts) == 2 and _combine_diagonal(words) != Direction.WAIT:
            parts = [RepeatedMove(words, parts[0].times * parts[1].times)]
        moves += parts
    return moves


def expand_moves(moves: list[RepeatedMove]) -> tuple[Direction, ...]:
    """Return one direction per step of `moves`. Among U, D, L and R, the letter W means waiting."""
    if sum(move.times for move in moves) > _MAX_MOVES:
        raise MazeError(_("The answer is too long to read."))
    letters = {word for move in moves for word in move.words}
    if letters & set("udlr") and letters & set("nes"):
        raise MazeError(
            _("The answer mixes U, D, L and R with N, E, S and W. Use one set of letters.")
        )
    meanings = _WORDS | {"w": Direction.WAIT} if letters & set("udlr") else _WORDS
    directions: list[Direction] = []
    for words, times in moves:
        directions += [meanings[words[0]] if len(words) == 1 else _combine_diagonal(words)] * times
    return tuple(directions)


def _combine_diagonal(words: Iterable[str]) -> Direction:
    """Return the diagonal that two perpendicular `words` form, or `WAIT` for any other two."""
    (row, col), (other_row, other_col) = offsets = [_WORDS[word].offset for word in words]
    is_diagonal = sorted((abs(row), abs(col)) for row, col in offsets) == [(0, 1), (1, 0)]
    return Direction.from_offset((row + other_row, col + other_col) if is_diagonal else (0, 0))
