"""Lists the candidate layouts of a table: its separate mazes, its blank rows and its row width."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from statistics import mode

import numpy as np

from game.formats.candidates import Evidence, ParseCandidate
from game.formats.text.header import TextHeader
from game.formats.text.symbols import FLOOR_SYMBOLS, MARK_LETTERS, SymbolGrid
from game.formats.text.table import TextTable
from game.maze.ends import is_walled
from game.maze.limits import MAX_SIDE, check_size
from game.runtime.errors import MazeError
from game.runtime.i18n import _

_SAMPLE_ROWS = 40
_MAX_SINGLE_ROW = 8  # values; a longer single line is more likely a flattened grid
_MIN_ALIGNED_EDGES = 16  # this many wall edges do not all fall on even columns by coincidence

Layouts = Iterator[tuple[SymbolGrid, Evidence]]


def list_blocks(table: TextTable) -> tuple[list[list[str]], bool]:
    """Return the blocks that blank lines separate in `table`, and whether they may be one maze."""
    rows = table.rows
    filled = [row.strip() for row in rows if row.strip()]
    if len(filled) == len(rows) or _is_double_spaced(rows):
        return [rows], False
    has_space_floor = are_spaces_floor(table)
    has_space_rows = has_space_floor and not table.tokenizer.is_spreadsheet
    runs = groupby(
        rows, lambda row: bool(row.strip()) or (has_space_rows and len(row) >= len(filled[0]))
    )
    blocks = [list(run) for is_block, run in runs if is_block]
    if len(blocks) == 1 or min(map(len, blocks)) < 3:
        return [rows], False
    varied = [block for block in blocks if len(set("".join(block).strip())) > 1]
    if len(varied) == 1 and len(set(map(len, blocks))) == 1 and "0" in filled[0] + filled[-1]:
        return varied, False  # the others are like a program's `visited` array
    if all(_is_solid(block[index].strip()) for block in blocks for index in (0, -1)):
        return blocks, False
    has_one_wall = all(_is_solid(row) and row[0] not in "0." for row in (filled[0], filled[-1]))
    if has_space_floor or has_one_wall or table.header.has_size((len(filled), len(filled[0]))):
        return [rows], False
    return blocks, True


def are_spaces_floor(table: TextTable) -> bool:
    """Return whether many rows of `table` have inner spaces, or no other symbol could be floor."""
    rows = [row.strip() for row in table.rows if row.strip()]
    counts = Counter("".join(row[:400] for row in rows[:_SAMPLE_ROWS]).replace("]", "["))
    if {"0", "1"} <= counts.keys():
        return False
    terrain = [
        symbol for symbol in counts if counts[symbol] > 1 and symbol not in MARK_LETTERS + " "
    ]
    floors = FLOOR_SYMBOLS.strip() + ("0Oo" if table.tokenizer.is_spreadsheet else "01Oo")
    lacks_floor = len(terrain) <= 1 and counts.keys().isdisjoint(floors)
    return lacks_floor or 4 * sum(" " in row for row in rows) >= len(rows)


def strip_blanks(table: TextTable) -> list[str]:
    """Return the rows of a `table` whose floor is not spaces; raise `MazeError` if ragged."""
    rows = [row.strip() for row in table.rows if row.strip()]
    if len(rows) < len(table.rows):
        table.notes.append(_("Blank lines between the rows were skipped."))
    _check_lengths(rows, mode(map(len, rows)), allow_short=False)
    return rows


class BlankLayout:
    """The rows of a `table` whose floor is spaces or empty cells.

    Its empty lines, indentation and outer blank rows may each be floor or mere formatting.
    """

    def __init__(self, table: TextTable) -> None:
        self._table, self._rows = table, table.rows
        filled = [row for row in table.rows if row.strip()]
        self._lengths = lengths = sorted(len(row.rstrip()) for row in filled)
        # Unless an editor has trimmed trailing spaces, all rows have the same length.
        self._is_padded = len(set(map(len, filled))) == 1
        self._width = width = (
            len(filled[0]) if self._is_padded else max(len(filled[0].rstrip()), lengths[-2:][0])
        )
        _check_lengths([row.rstrip() for row in filled], width, allow_short=True)
        self._above, self._below = (
            list(takewhile((" " * width).__eq__, side)) for side in (table.above, table.below)
        )
        self._indent = indent = min(len(row) - len(row.lstrip()) for row in filled)
        self._has_posts = _has_posts(filled, indent)
        self._kept = filled
        if not table.tokenizer.is_spreadsheet:  # in text, a full row of spaces is always a row
            self._kept = [row for row in table.rows if row.strip() or len(row) >= width]
        elif self._is_padded and lengths[0] < width:  # a row of empty cells would be padded too
            self._rows = list(filter(None, table.rows))
        self._has_blank_rows = len(self._kept) < len(self._rows)
        interior = SymbolGrid.from_rows([row[indent:].rstrip() for row in self._kept])
        open_symbols = " SsEe" if table.tokenizer.is_spreadsheet else " "
        self._is_walled = is_walled(~interior.build_mask(open_symbols))

    def list_candidates(self) -> list[ParseCandidate]:
        likely = self._infer_for_sheet() if self._table.tokenizer.is_spreadsheet else self._infer()
        labels = {
            "floor": _("Empty lines and indents are floor."),
            "skip": _("Empty lines and indents are skipped."),
        }
        return [
            ParseCandidate(
                label, {"blanks": name}, Evidence.PROOF if name == likely else Evidence.NONE
            )
            for name, label in labels.items()
        ]

    def _infer(self) -> str | None:
        """Return the `blanks` option that the shape of a text implies, or None."""
        lengths, width, has_margin = self._lengths, self._width, self._above or self._below
        is_untrimmed = self._is_padded and lengths[0] < width
        if self._has_blank_rows and not (
            is_untrimmed or self._has_posts or _is_double_spaced(self._rows)
        ):
            return None
        if self._is_walled:  # spaces beside the wall are a margin, but whole rows may be floor
            return None if has_margin else "skip"
        if self._has_blank_rows:
            return None if self._indent or has_margin else "skip"
        if lengths[len(lengths) // 4] == lengths[-1] < width:  # spaces after a right-hand wall
            return None
        return "floor" if not self._indent or (self._is_padded and lengths[-1] < width) else None

    def _infer_for_sheet(self) -> str | None:
        """Return the `blanks` option that the shape of a spreadsheet implies, or None.

        Empty cells outside an outer wall are a margin. Without one, inner rows and trailing columns
        are floor. An empty outer row or first column may just offset the grid within the sheet.
        """
        if self._is_walled:
            return "skip" if self._has_posts or not self._has_blank_rows else None
        return None if self._indent or self._above or self._below or "" in self._rows else "floor"

    def build_rows(self, blanks: str) -> list[str]:
        """Return rows of equal length, in which `blanks` are "floor" or skipped."""
        width, notes = self._width, self._table.notes
        if not self._is_padded and self._lengths[0] < width:
            notes.append(_("Short rows were filled up with floor."))
        rows, start = [*self._above, *self._rows, *self._below], 0
        if blanks != "floor":
            rows, start = self._kept, self._indent
            if self._is_walled or not (
                self._has_blank_rows or self._table.tokenizer.is_spreadsheet
            ):
                width = min(width, self._lengths[-1])
        if len(rows) < len(self._table.rows):
            notes.append(_("Blank lines between the rows were skipped."))
        return [row.ljust(width)[start:width] for row in rows]


def _is_solid(row: str) -> bool:
    return len(row) > 4 and row.count(row[0]) >= len(row) - 1


def _is_double_spaced(rows: list[str]) -> bool:
    indices = [index for index, row in enumerate(rows) if row.strip()]
    return len(indices) > 3 and all(below - above > 1 for above, below in pairwise(indices))


def _has_posts(rows: list[str], indent: int) -> bool:
    """Return whether `rows` have a post at every even position, so that no row is missing."""
    is_lattice = all(" " not in row[indent::2] for row in rows[::2])
    return is_lattice and len(rows) > 5 and len(rows) % 2 == 1


def _check_lengths(rows: list[str], width: int, allow_short: bool) -> None:
    """Raise `MazeError` unless all `rows` have `width` tiles, or fewer with `allow_short`."""
    for index, row in enumerate(rows):
        if len(row) > width or (len(row) < width and not allow_short):
            message = _(
                "Row {row} has {count} tiles, but the others have {width}. Make them equal."
            )
            raise MazeError(message.format(row=index, count=len(row), width=width))
    if not 0 < width <= 3 * MAX_SIDE:
        check_size(len(rows), width)


def iter_width_layouts(symbols: SymbolGrid, table: TextTable, width: int | None) -> Layouts:
    """Yield each layout of `symbols` with one symbol per tile, and its evidence.

    A short single row counts as a flattened grid only if the user gave a `width`.
    """
    symbols = _expand_half_blocks(symbols)
    is_list = len(symbols.counts) > 1 and (table.tokenizer.separator or symbols.count("01"))
    if 1 in symbols.codes.shape and is_list and (width or symbols.codes.size > _MAX_SINGLE_ROW):
        yield from _iter_reshaped_layouts(symbols, table.header)
    else:
        yield symbols, Evidence.CONVENTION
        yield from () if table.tokenizer.separator else _iter_narrowed_layouts(symbols)


def _expand_half_blocks(symbols: SymbolGrid) -> SymbolGrid:
    """Return two rows for each row of `symbols` if it has half blocks, of two tiles each."""
    if not symbols.filter_present("▀▄"):
        return symbols
    codes = np.repeat(symbols.codes, 2, axis=0)
    codes[::2][symbols.build_mask("▄")] = codes[1::2] = ord(" ")
    codes[::2][symbols.build_mask("▀")] = codes[1::2][symbols.build_mask("▄█")] = ord("█")
    return SymbolGrid(codes[:-1] if (codes[-1] == ord(" ")).all() else codes)


def _iter_reshaped_layouts(symbols: SymbolGrid, header: TextHeader) -> Layouts:
    """Yield the flat list `symbols` reshaped to each possible width, squarest first."""
    count = symbols.codes.size
    widths = [width for width in range(1, min(count, MAX_SIDE) + 1) if count % width == 0]
    for width in sorted(widths, key=lambda width: (width + count // width, -width)):
        grid = symbols.reshape(width)
        if header.width is None:
            is_certain = count >= 25 and is_walled(grid.codes == grid.codes[0, 0])
        else:
            is_certain = width == header.width
        yield grid, Evidence.PROOF if is_certain else Evidence.NONE


def _iter_narrowed_layouts(symbols: SymbolGrid) -> Layouts:
    """Yield `symbols` with one character per tile, if two or three made the tiles square."""
    codes = symbols.codes
    rows, cols = codes.shape
    is_binary = {"0", "1"} <= symbols.counts.keys()
    solid = symbols.build_mask(symbols.list_others(FLOOR_SYMBOLS + MARK_LETTERS)[:1] + "[]")
    filler = chr(codes[0, 1]) if cols > 2 else "0"
    is_separator = filler == " " or (is_binary and not filler.isalnum())
    if is_separator and (codes[:, 1::2] == ord(filler)).all() and not solid[:, ::2].all():
        narrowed = SymbolGrid(codes[:, ::2])
        is_certain = is_binary or narrowed.count(FLOOR_SYMBOLS.strip()) or is_walled(solid[:, ::2])
        yield narrowed, Evidence.PROOF if is_certain else Evidence.HINT
    elif rows >= 3 and not is_binary:
        for size in (size for size in (3, 2) if cols % size == 0 and cols >= 3 * size):
            tiles = solid[:, ::size]
            is_repeated = all((tiles == solid[:, offset::size]).all() for offset in range(1, size))
            is_square = rows % size == 0 and (solid[::size] == solid[1::size]).all()
            if is_repeated and not is_square and (edges := int(np.count_nonzero(np.diff(tiles)))):
                is_certain = edges >= _MIN_ALIGNED_EDGES or (is_walled(tiles) and cols >= 5 * size)
                # Marks have higher code points than spaces and dots, so the maximum keeps them.
                merged = np.maximum.reduce([codes[:, offset::size] for offset in range(size)])
                yield SymbolGrid(merged), Evidence.PROOF if is_certain else Evidence.HINT
                return
