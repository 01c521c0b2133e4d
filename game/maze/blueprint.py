"""A level as it is drawn or stored, which need not be finished."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from game.maze import tiles
from game.maze.limits import check_size
from game.maze.matrix import format_row_length_error
from game.maze.tiles import Grid
from game.runtime.errors import MazeError
from game.runtime.i18n import _


@dataclass(frozen=True, kw_only=True, eq=False)
class Details:
    """All properties of a level except its tiles."""

    title: str = ""
    author: str = ""
    moves: str = "4"
    fog: int = 0
    tip: str = ""  # one line shown in play, to teach a mechanic
    taut: bool = False  # whether the thread is a wall
    mud: int = 5  # the multiplier of the length of a move into mud
    pen: int = 0  # if set, the exits open only while the minotaur is penned in this many tiles
    world: str = ""  # the scenery and music, which change no rule


@dataclass(frozen=True, eq=False)
class Blueprint(Details):
    """Tiles with the ends drawn in. Unlike a `Maze`, it may lack an end or a portal's twin."""

    symbols: Grid


def get_details(level: Details) -> dict[str, Any]:
    """Return the `Details` fields of `level`, as keyword arguments."""
    return {field.name: getattr(level, field.name) for field in fields(Details)}


def parse_symbols(text: str) -> Grid:
    """Parse `text`, a level file's `grid`, ignoring blank lines and indentation.

    Raises `MazeError` if it is empty, too large, ragged or has an unknown symbol.
    """
    lines = list(filter(None, map(str.strip, text.splitlines())))
    if not lines:
        raise MazeError(_("The grid is empty. Draw it with # for wall and . for floor."))
    check_size(len(lines), len(lines[0]))
    for row, line in enumerate(lines):
        if len(line) != len(lines[0]):
            raise MazeError(format_row_length_error(row, len(line), len(lines[0])))
    codes = "".join(lines).encode("ascii", "replace")
    if unknown := codes.translate(None, tiles.ALL):
        row, col = divmod(codes.index(unknown[0]), len(lines[0]))
        message = _("Row {row}, column {col}: {symbol} is not a tile. Use one of {known}")
        symbol = repr(lines[row][col])
        raise MazeError(message.format(row=row, col=col, symbol=symbol, known=tiles.ALL.decode()))
    return np.frombuffer(codes, np.uint8).reshape(len(lines), -1)


def format_symbols(symbols: Grid) -> str:
    """Return `symbols` as text, one line per row."""
    return np.pad(symbols, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes().decode("ascii")
