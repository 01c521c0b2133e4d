"""Reads mazes that list each cell's sides: pyamaze's CSV, and one hexadecimal digit per cell."""

import io
import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

from game.formats.parsed_maze import ParsedMaze, ReadOptions
from game.formats.text.choose import apply_header
from game.formats.text.header import TextHeader
from game.formats.text.thin import build_cell_walls, parse_cell_walls
from game.formats.text.tokens import split_lines
from game.maze import Position
from game.maze.limits import check_size
from game.maze.masks import Mask
from game.runtime.errors import MazeError
from game.runtime.i18n import _

_SIDES = "NESW"
_HEX_ROWS = re.compile(r"(?:[0-9a-f]{3,}+[ \t]*+(?:\n|\Z)){3,}", re.I)
_JSON_SIDE = re.compile(r'"(north|east|south|west|top|right|bottom|left)" ?: ?[tf01]', re.I)
_TO_COMMAS = str.maketrans(";\t|", ",,,")
_NOT_NUMBERS = str.maketrans(dict.fromkeys("\"'(),;|", " "))


def read_cell_table(text: str, options: ReadOptions) -> ParsedMaze | None:
    """Parse `text`, or return None if it is in neither format."""
    for number, line in enumerate(text[:2000].split("\n")[:20], 1):
        columns = [name.strip("\"' \xa0") for name in line.upper().translate(_TO_COMMAS).split(",")]
        if "CELL" in columns and len(set(columns) & set(_SIDES)) > 1:
            body = "".join(text.split("\n", number)[number:])
            return _read_pyamaze(
                _parse_pyamaze_table(body, list(filter(None, columns)), number + 1)
            )
    if len({side.lower() for side in _JSON_SIDE.findall(text[:2000])}) == 4:
        raise MazeError(_("Clew cannot read a list of cell objects. Save it as a 0/1 matrix."))
    hexadecimal = len(set(text[:2000].lower()) & set("23456789abcdef")) > 4
    if hexadecimal and options.wall is None and (match := _HEX_ROWS.match(text)):
        return _read_hex(split_lines(match[0]), split_lines(text[match.end() :]), options)
    return None


def _parse_pyamaze_table(body: str, columns: list[str], first_line: int) -> NDArray[np.int32]:
    """Return the row, column and `_SIDES` of each cell in `body`, or raise `MazeError`."""
    if missing := [side for side in _SIDES if side not in columns]:
        raise MazeError(_("The table lacks the column {name}.").format(name=missing[0]))
    columns.insert(columns.index("CELL"), "ROW")  # a cell is two numbers
    column_indices = [columns.index(name) for name in ("ROW", "CELL", *_SIDES)]
    body = unicodedata.normalize("NFKC", body).translate(_NOT_NUMBERS)
    if (table := _parse_cell_rows(body, column_indices)) is not None:
        return table
    # Bisect to the first invalid line, which is faster than parsing each line.
    line = first_line
    while cut := body.find("\n", len(body) // 2, -1) + 1 or body.find("\n", 0, -1) + 1:
        if body[:cut].strip() and _parse_cell_rows(body[:cut], column_indices) is None:
            body = body[:cut]
        else:
            line, body = line + body.count("\n", 0, cut), body[cut:]
    message = _("Line {line} needs a cell, such as (1, 2), and 0 or 1 for each of its four sides.")
    raise MazeError(message.format(line=line))


def _parse_cell_rows(lines: str, columns: list[int]) -> NDArray[np.int32] | None:
    """Return the `columns` of `lines` as integers, or None if any line is invalid."""
    if not lines.strip():
        return None
    try:
        table = np.loadtxt(io.StringIO(lines), np.float32, comments=None, usecols=columns, ndmin=2)
    except ValueError:
        return None
    cells, sides = table[:, :2], table[:, 2:]
    valid = ((cells >= 1) & (cells < 1e6)).all() and ((sides == 0) | (sides == 1)).all()
    return table.astype(np.int32) if valid and not (cells % 1).any() else None


def _read_pyamaze(table: NDArray[np.int32]) -> ParsedMaze:
    """Build the maze of `table`, in which cells count from 1 and a side of 1 is open."""
    row, col = table[:, 0] - 1, table[:, 1] - 1
    rows, cols = int(row.max()) + 1, int(col.max()) + 1
    check_size(2 * rows + 1, 2 * cols + 1)
    closed = np.full((4, rows, cols), 2, np.uint8)
    closed[:, row, col] = table[:, 2:].T == 0
    if missing := _find_first_cell(closed[0] == 2):
        raise MazeError(_("The cell {cell} is missing from the table.").format(cell=missing))
    parsed = _build_from_sides(closed.view(np.bool_))
    parsed.entry, parsed.exits = (2 * rows - 1, 2 * cols - 1), [(1, 1)]
    parsed.notes.append(_("As in pyamaze, it runs from the last cell to the first."))
    return parsed


def _read_hex(rows: list[str], after: list[str], options: ReadOptions) -> ParsedMaze | None:
    """Parse `rows` of digits whose bits, lowest first, are the walls on `_SIDES`."""
    rows = [row.strip() for row in rows if row]
    if len(set(map(len, rows))) > 1:
        return None
    check_size(len(rows), len(rows[0]))
    codes = np.frombuffer("".join(rows).lower().encode(), np.uint8).reshape(len(rows), -1)
    digits = np.where(codes >= ord("a"), codes - (ord("a") - 10), codes - ord("0"))
    closed = np.stack([digits & 1 << bit != 0 for bit in range(4)])
    if _find_wall_conflicts(closed).mean() > 0.05:  # digits of some other meaning
        return None
    parsed = _build_from_sides(closed)
    header = TextHeader([], [line for line in after if line.strip(_SIDES)])
    apply_header(parsed, header, options, in_cells=True)
    return parsed


def _build_from_sides(closed: Mask) -> ParsedMaze:
    """Build the maze of `closed`, a mask per side in `_SIDES`. Raise `MazeError` on a conflict."""
    if cell := _find_first_cell(_find_wall_conflicts(closed)):
        message = _("The cell {cell}, counting from 1, and its neighbour disagree about a wall.")
        raise MazeError(message.format(cell=cell))
    north, east, south, west = closed
    walls = build_cell_walls(np.vstack([north, south[-1:]]), np.hstack([west, east[:, -1:]]))
    return parse_cell_walls(walls)


def _find_wall_conflicts(closed: Mask) -> Mask:
    """Return the mask of cells whose south or east side in `closed` contradicts a neighbour."""
    north, east, south, west = closed
    differ = np.zeros(north.shape, np.bool_)
    differ[:-1] |= south[:-1] != north[1:]
    differ[:, :-1] |= east[:, :-1] != west[:, 1:]
    return differ


def _find_first_cell(cells: Mask) -> Position | None:
    """Return the position of the first true element of `cells`, counting from 1, or None."""
    row, col = divmod(int(cells.argmax()), cells.shape[1])
    return (row + 1, col + 1) if cells.any() else None
