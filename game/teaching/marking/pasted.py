"""Classifies text that was pasted onto a maze: a path, a visiting order or another maze."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from game.formats.source import decode_text, read_file_bytes
from game.maze import Maze
from game.runtime.errors import MazeError
from game.teaching.marking.answers import Answer, read_answer
from game.teaching.marking.mark import Convention, Mark
from game.teaching.marking.orders import OrderMarker
from game.teaching.marking.paths import PathMarker
from game.teaching.quiz import SearchIndex

_MAX_CHARACTERS = 2**22  # a longer text is a maze
# A row of a drawn maze, a level's grid, or three numbers that are not set out as pairs.
_MAZE_ROW = re.compile(
    r"^[^\w\n]*+(?:[01]{3}|\d[ ,\t]{1,3}\d[ ,\t]{1,3}\d)|[#█+|].{0,3}[#█+|]|^grid ?=", re.MULTILINE
)
_HEADINGS = re.compile(  # the first line of a table of positions or of steps
    r".{0,12}\b(row\W{1,9}col|col(umn)?\W{1,9}row|x\W{1,9}y|y\W{1,9}x|action)(umn)?\b",
    re.IGNORECASE,
)
_COMMA_PAIRS = re.compile(r"\b\d{1,9},\d{1,9} +(?=\d{1,9},\d)")


class PastedMark(NamedTuple):
    mark: Mark
    order_of: str = ""  # the engine's name, if it was taken as that engine's order
    step: int | None = None  # at which that engine diverges from it


def detect_answer(text: str, diagonals: bool) -> Answer | None:
    """Return the answer in `text`, or None if it looks like a maze. Raise `MazeError` on a typo."""
    if len(text) > _MAX_CHARACTERS:
        return None
    if _MAZE_ROW.search(_COMMA_PAIRS.sub("", text)) and not _HEADINGS.match(text):
        return None
    try:
        answer = read_answer(text, diagonals)
    except MazeError:
        if re.search(r"\(\d+, ?\d+\)\W{0,5}\(\d+, ?\d+\)", text) and "def " not in text:
            raise
        return None
    numbers = {number for position in answer.positions for number in position}
    return None if numbers == {0, 1} and "(" not in text else answer  # a matrix of two columns


def detect_answer_in_file(path: Path, diagonals: bool) -> Answer | None:
    """Like `detect_answer`, for the file at `path`. Return None if it cannot be read as text."""
    try:
        if (
            path.suffix.lower() not in ("", ".txt", ".csv", ".json")
            or path.stat().st_size > _MAX_CHARACTERS
        ):
            return None
        text = decode_text(read_file_bytes(path))
    except (OSError, MazeError):
        return None  # the maze reader reports the error
    return detect_answer(text, diagonals)


def mark_pasted(
    maze: Maze, searches: Iterable[SearchIndex], answer: Answer, convention: Convention
) -> PastedMark:
    """Mark `answer` as a path, or as the order of one of `searches` if it follows that further."""
    candidates = [PastedMark(PathMarker(maze, convention).mark(answer))]
    for index in searches if answer.positions and not candidates[0].mark.is_correct else ():
        mark = OrderMarker(index, convention).mark(answer)
        candidates.append(PastedMark(mark, index.timeline.name, mark.step))
    return max(candidates, key=_rank_mark)


def _rank_mark(candidate: PastedMark) -> tuple[bool, bool, int, int]:
    mark = candidate.mark
    return mark.is_correct, bool(mark.correct_with), -len(mark.correct_with), mark.first_wrong or 0
