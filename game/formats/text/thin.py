"""Reads mazes drawn with thin walls: `+---+`, `o---o`, box-drawing lines or underscores."""

import math
import re
import unicodedata
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.formats.parsed_maze import ParsedMaze, ReadOptions
from game.formats.text.choose import apply_header
from game.formats.text.ends import assign_marked_ends, assign_unknown_symbols
from game.formats.text.grid import is_solution
from game.formats.text.header import TextHeader
from game.formats.text.symbols import SymbolGrid
from game.formats.text.tokens import check_line_length, split_lines, strip_labels
from game.formats.text.walls import BOX_DRAWING
from game.maze import tiles
from game.maze.ends import find_outer_gaps
from game.maze.limits import check_size
from game.maze.masks import Mask
from game.runtime.errors import MazeError
from game.runtime.i18n import _


def _select_box_characters(*words: str) -> str:
    names = {char: unicodedata.name(char).split() for char in BOX_DRAWING}
    return "".join(char for char, name in names.items() if any(word in name for word in words))


_DOWN = _select_box_characters("DOWN", "VERTICAL")
_VERTICAL = "|" + _select_box_characters("UP", "DOWN", "VERTICAL")
_HORIZONTAL = "-=" + "".join(set(BOX_DRAWING) - set(_VERTICAL))
_POSTS = "+oO.*:"
_STUBS = "╴╶╸╺"  # where a horizontal line ends at a post
_POST_ON_TOP = re.compile(rf"[{_POSTS}]|(?<=_) (?=_)")
_TOP = re.compile(
    r"^ *(?>(?:[+oO.*:] *[A-Za-z]? *)*)(?<=[+oO.*:])[-=]+[+oO.*:]"
    r"|^ *[╷╶╻╺ ]*+[┌┏╔╭┬┳╦─━═]"
    r"|^[ .]*_[_ .]*_[ .]*$",
    re.MULTILINE,
)
_TYPOGRAPHY = str.maketrans("\xa0\u2013\u2014", " --")  # as a word processor substitutes them
_MAX_CELL_WIDTH = 12  # characters
_MICROMOUSE_SHAPE = (33, 33)

Codes = NDArray[Any]


def read_thin_walls(text: str, options: ReadOptions) -> ParsedMaze | None:
    """Parse `text`, or return None if it is not a thin-wall drawing."""
    head = text[:40_000].translate(_TYPOGRAPHY)
    top = _TOP.search("\n".join(line[:400] for line in head.split("\n")))
    if not top or options.wall is not None or not set(head) & set(_VERTICAL):
        return None
    lines = [line.translate(_TYPOGRAPHY).rstrip() for line in split_lines(text)]
    first = top.string.count("\n", 0, top.start())
    underscores = "_" in top[0]
    drawn = re.compile(
        "[|_]" if underscores else rf"[{_VERTICAL}]|[{_HORIZONTAL}][{_POSTS}{_HORIZONTAL}]"
    )
    last = next((index for index in range(len(lines))[::-1] if drawn.search(lines[index])), 0) + 1
    notes: list[str] = []
    body = strip_labels(list(filter(None, lines[first:last])), notes)
    if len(body) < 2:
        return None
    check_line_length(max(body, key=len))
    indent = min(len(line) - len(line.lstrip()) for line in body)
    period = _measure_post_period(SymbolGrid.from_rows([line[indent:] for line in body[:50]])) or 2
    check_size(len(body), 2 * ((max(map(len, body)) - indent) // period) | 1)
    drawing = SymbolGrid.from_rows([line[indent:] for line in body])
    period = _measure_post_period(drawing)
    if drawing.count("#█%X") > 2 or not period:  # a grid of tiles in a frame
        return None
    if (codes := (_parse_underscored if underscores else _parse_lined)(drawing, period)) is None:
        return None
    header = TextHeader(strip_labels(lines[:first], notes), lines[last:])
    parsed = _build_parsed_maze(SymbolGrid(codes), header, options)
    parsed.notes += notes[:1]
    return parsed


def build_cell_walls(horizontal: Mask, vertical: Mask) -> Mask:
    """Return the (2r+1)×(2c+1) wall mask of r×c cells with `horizontal` and `vertical` walls."""
    rows, cols = vertical.shape[0], horizontal.shape[1]
    check_size(2 * rows + 1, 2 * cols + 1)
    walls = np.ones((2 * rows + 1, 2 * cols + 1), np.bool_)
    walls[1::2, 1::2] = False
    walls[::2, 1::2] = horizontal
    walls[1::2, ::2] = vertical
    return walls


def _measure_post_period(drawing: SymbolGrid) -> int:
    """Return the number of characters from one post of `drawing` to the next, or 0 if irregular."""
    top = "".join(map(chr, drawing.codes[0].tolist()))
    posts = [match.start() for match in _POST_ON_TOP.finditer(top)]
    columns = np.flatnonzero(drawing.build_mask(_VERTICAL + _STUBS).any(0))
    period = math.gcd(*posts, *columns.tolist())
    return period if 2 <= period <= _MAX_CELL_WIDTH else 0


def _reduce_between_posts(values: Codes, period: int) -> Codes:
    """Return the maximum of the `values` between each post and the next."""
    end = (values.shape[1] - 1) // period * period
    maximum: Codes = np.maximum.reduce([values[:, index:end:period] for index in range(1, period)])
    return maximum


def _to_codes(walls: Mask) -> Codes:
    return np.where(walls, np.uint32(tiles.WALL), np.uint32(ord(" ")))


def _parse_lined(drawing: SymbolGrid, period: int) -> Codes | None:
    """Return one character per tile of a `drawing` that alternates post lines and cell lines."""
    horizontal = _reduce_between_posts(drawing.build_mask(_HORIZONTAL), period)
    if drawing.count(_DOWN) and horizontal[1::2].any():  # box drawing without cell lines
        return _to_codes(build_cell_walls(horizontal, drawing.build_mask(_DOWN)[:-1, ::period]))
    _check_lines(drawing, horizontal, period)
    inside = _reduce_between_posts(drawing.codes, period)
    unknown = "" if (inside[1::2] == ord(".")).any() else ".:"  # dots in cells are a solution
    horizontal |= _reduce_between_posts(drawing.build_mask(unknown), period)
    walls = build_cell_walls(
        horizontal[::2], drawing.build_mask(_VERTICAL + unknown)[1::2, ::period]
    )
    if walls[::2].all() and walls[:, ::2].all() and walls.size > 9:  # a table with ruled lines
        return None
    codes = _to_codes(walls)
    codes[:, 1::2] = inside
    codes[:, ::2] = drawing.codes[:, ::period]
    codes[walls] = tiles.WALL
    return codes


def _check_lines(drawing: SymbolGrid, horizontal: Mask, period: int) -> None:
    """Raise `MazeError` if `drawing` has lost a line or a character, which misaligns its walls."""
    misaligned = np.zeros(len(horizontal), np.bool_)
    misaligned[1::2] = horizontal[1::2].any(1) & drawing.build_mask("+o")[1::2, 0]
    if drawing.build_mask("+o")[1:-1, 0].any():  # the left wall shows its posts
        misaligned[::2] = (drawing.codes[::2, 0] == ord("|")) & ~horizontal[::2].any(1)
    misaligned[-1] |= len(horizontal) % 2 == 0
    end = horizontal.shape[1] * period + 1
    misaligned |= drawing.build_mask("+" + _HORIZONTAL)[:, end:].any(1)
    if misaligned.any():
        message = _("Line {line} of the drawing is misaligned: walls and cells must alternate.")
        raise MazeError(message.format(line=int(misaligned.argmax()) + 1))


def _parse_underscored(drawing: SymbolGrid, period: int) -> Codes:
    """Return one character per tile of a `drawing` whose lines hold cells and their lower walls."""
    horizontal = _reduce_between_posts(drawing.build_mask("_"), period)
    codes = _to_codes(build_cell_walls(horizontal, drawing.build_mask("|")[1:, ::period]))
    bare = np.where(drawing.build_mask("_"), ord(" "), drawing.codes)
    codes[1::2, 1::2] = _reduce_between_posts(bare, period)[1:]
    return codes


def _build_parsed_maze(symbols: SymbolGrid, header: TextHeader, options: ReadOptions) -> ParsedMaze:
    """Return the maze of `symbols`, with ends from its marks, `header` or micromouse's rules."""
    walls = symbols.build_mask("#")
    parsed = parse_cell_walls(walls)
    unknown = assign_marked_ends(parsed, symbols, "#").replace(" ", "")
    apply_header(parsed, header, options, in_cells=True)
    _check_no_level_tiles(
        assign_unknown_symbols(parsed, symbols, unknown, options), symbols, parsed
    )
    unmarked = not ((parsed.entry and parsed.exits) or parsed.unique_marks)
    if unmarked and walls.shape == _MICROMOUSE_SHAPE and not find_outer_gaps(walls):
        parsed.entry = parsed.entry or (31, 1)
        parsed.exits = parsed.exits or [(row, col) for row in (15, 17) for col in (15, 17)]
        parsed.notes.append(_("As in micromouse, it runs from the bottom left to the centre."))
    return parsed


def _check_no_level_tiles(stray: str, symbols: SymbolGrid, parsed: ParsedMaze) -> None:
    """Raise `MazeError` if `stray` symbols are tiles that could change the path, such as `M`.

    Thin walls cannot hold those tiles, as a step between cells is two moves. Arrows or digits that
    lead from the entry to an exit are a drawn solution.
    """
    if level_tiles := set(stray) & set(tiles.TEXT_SYMBOLS.decode()) - set(".*SE"):
        rows, cols = parsed.grid.shape
        between_cells = np.not_equal.outer(np.arange(rows) % 2, np.arange(cols) % 2) & ~parsed.walls
        marked = symbols.build_mask(level_tiles) | between_cells
        if not (level_tiles <= set("^v<>-123456789") and is_solution(marked, parsed, moves="4")):
            row, col = symbols.find_first("".join(level_tiles))
            tile = tiles.TILES[int(symbols.codes[row, col])]
            message = _(
                "Row {row}, column {col}: '{symbol}' is a tile ({tile}) that thin-wall text cannot "
                "hold. Remove it, or draw the maze as a level file."
            )
            raise MazeError(message.format(row=row, col=col, symbol=tile.symbol, tile=_(tile.name)))


def parse_cell_walls(walls: Mask) -> ParsedMaze:
    """Return the maze of `walls` from `build_cell_walls`, with a note on its size."""
    parsed = ParsedMaze.from_walls(walls)
    parsed.notes.append(format_cells_note(walls))
    return parsed


def format_cells_note(walls: Mask) -> str:
    rows, cols = walls.shape
    note = _("{cell_rows}×{cell_cols} cells with thin walls make {rows}×{cols} tiles.")
    return note.format(cell_rows=rows // 2, cell_cols=cols // 2, rows=rows, cols=cols)
