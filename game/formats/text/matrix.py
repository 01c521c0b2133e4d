"""Reads a typed 0/1 matrix strictly, with errors that give their offset in the text."""

import re
from typing import NamedTuple

import numpy as np

from game.formats.parsed_maze import ParsedMaze, ReadOptions
from game.maze import Maze
from game.maze.ends import is_walled
from game.maze.limits import check_size
from game.maze.matrix import format_row_length_error, format_value_error
from game.runtime.errors import MazeError
from game.runtime.i18n import _

_SEPARATORS = r"\s,;|/\[\]{}()\uff0c\uff1b、"
_VALUE = re.compile(f"[^{_SEPARATORS}]+")
_DECLARATION = re.compile(r"[^=\n]*[A-Za-z][^=\n]*=")  # such as int maze[4][4] =
_ADJACENT_DIGITS = re.compile(r"[01][ \t,]*[01]")


class MatrixError(MazeError):
    """`row` and `col` count the typed values from 0; `offset` counts the text's characters."""

    def __init__(self, message: str, row: int, col: int, offset: int) -> None:
        super().__init__(message)
        self.row, self.col, self.offset = row, col, offset


class MatrixResult(NamedTuple):
    maze: Maze
    has_border: bool  # whether the text has an outer wall of its own


def read_matrix(text: str, border: bool | None = None) -> MatrixResult:
    """Parse `text`, or raise `MatrixError`. If `border` is None, add a missing outer wall."""
    rows: list[str] = []
    for line in _split_rows(text):
        if values := _VALUE.findall(line[0]):
            rows.append(_parse_row(line, values, len(rows), len(rows[0]) if rows else None))
            check_size(len(rows), len(rows[0]))
    if not rows:
        raise MatrixError(_("Type rows of 0 (floor) and 1 (wall)."), 0, 0, 0)
    walls = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1) == ord("1")
    has_border = is_walled(walls)
    options = ReadOptions(border=not has_border if border is None else border)
    return MatrixResult(ParsedMaze.from_walls(walls).build_maze(options), has_border)


def _split_rows(text: str) -> list[re.Match[str]]:
    """Return a match for each row of `text`, after any declaration such as `int m[4][4] =`."""
    row_ends = r"/\]})"
    if sum(map(text.count, "]})")) < 3:  # rows in brackets may run over several lines
        row_ends += r"\r\n"
    if _ADJACENT_DIGITS.search(text):  # so semicolons are not what separates the values
        row_ends += ";\uff1b"
    declaration = _DECLARATION.match(text[:200])
    return list(
        re.compile(f"[^{row_ends}]+").finditer(text, declaration.end() if declaration else 0)
    )


def _parse_row(line: re.Match[str], values: list[str], row: int, expected_count: int | None) -> str:
    """Return the digits of `line`, whose `values` are either one digit each or a single string."""
    cells = list(values[0]) if len(values) == 1 else values

    def find_offset(col: int) -> int:
        matches = list(_VALUE.finditer(line[0]))
        if col >= len(cells):
            return line.start() + matches[-1].end()
        return line.start() + (
            matches[0].start() + col if len(matches) == 1 else matches[col].start()
        )

    if not {"0", "1"}.issuperset(cells):
        col = next(col for col, cell in enumerate(cells) if cell not in ("0", "1"))
        raise MatrixError(format_value_error(row, col, cells[col]), row, col, find_offset(col))
    if expected_count is not None and len(cells) != expected_count:
        col = min(len(cells), expected_count)
        raise MatrixError(
            format_row_length_error(row, len(cells), expected_count), row, col, find_offset(col)
        )
    return "".join(cells)
