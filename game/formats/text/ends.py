"""Lists the candidates for the entry and the exits: marks in the grid, and stated coordinates."""

from itertools import product
from typing import NamedTuple

import numpy as np

from game.formats.candidates import Evidence, ParseCandidate
from game.formats.parsed_maze import MARK_NOTES, ParsedMaze, ReadOptions
from game.formats.text.header import StatedEnds, TextHeader
from game.formats.text.symbols import SymbolGrid
from game.maze.ends import is_open, to_position
from game.maze.limits import check_exits
from game.maze.masks import Mask
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line

# Each set of entry marks with its sets of exit marks, most likely first.
_PAIRS = (
    ("Ss", ("Ee", "Gg", "Ff", "Tt", "Dd", "Zz", "Xx", "$")),
    ("Aa", ("Bb", "Zz")),
    ("Bb", ("Ee",)),
    ("2", ("3", "9")),
    ("Pp", (".", "Ee", "Gg")),
    ("Mm", ("Cc", "Ee")),
    ("Ii", ("Oo", "Ff")),
    ("@", ("$", ">", "Ee", "Gg", "Xx")),
    ("起入", ("终出",)),
    ("🟩🟢", ("🟥🔴🏁",)),
)
_UNPAIRED_ENTRIES = ("Ss", "Pp")
_UNPAIRED_EXITS = ("Ee", "Gg", "Ff")
_REPEATABLE = "EeGgFf"  # any other exit mark that occurs twice may be a drawn solution


class EndMarks(NamedTuple):
    entry: str = ""
    exit: str = ""


def find_marks(symbols: SymbolGrid, walls: str) -> EndMarks:
    """Return the `symbols`, other than `walls`, that conventionally mark the ends.

    Raise `MazeError` if several tiles are marked as the entry.
    """
    floor = symbols.list_others(walls)[:1]

    def match_mark(*marks: str) -> str:
        for mark in marks:
            present = symbols.filter_present(set(mark) - set(walls))
            count = symbols.count(present)
            if count == 1 or (
                count and present[0] in _REPEATABLE and (floor not in present or count == 2)
            ):
                return present
        return ""

    for entry, exits in _PAIRS:
        exits = (".",) if entry == "Pp" and "%" in walls else exits  # in Pac-Man, G is a ghost
        if all(marks := EndMarks(match_mark(entry), match_mark(*exits))):
            return marks
    entries = symbols.filter_present("Ss")
    if symbols.count(entries) > 1 and entries[0] not in walls + floor:
        first, second = symbols.find_positions(entries, 2)
        message = _("There are entries at {first} and at {second}. Keep one.")
        raise MazeError(message.format(first=first, second=second))
    entry = match_mark(*_UNPAIRED_ENTRIES)
    return EndMarks(entry, "" if entry else match_mark(*_UNPAIRED_EXITS))


def assign_marked_ends(parsed: ParsedMaze, symbols: SymbolGrid, walls: str) -> str:
    """Set the ends of `parsed` from `find_marks`; return the other symbols except `walls`."""
    marks = find_marks(symbols, walls)
    check_exits(symbols.count(marks.exit))
    parsed.entry = symbols.find_first(marks.entry) if marks.entry else None
    parsed.exits = symbols.find_positions(marks.exit) if marks.exit else []
    for end, mark, default in zip(EndMarks._fields, marks, "SE", strict=True):
        if mark not in default:
            parsed.notes.append(_(MARK_NOTES[end]).format(mark=symbols.format_symbols(mark)))
    return symbols.list_others(walls + marks.entry + marks.exit)


def assign_unknown_symbols(
    parsed: ParsedMaze, symbols: SymbolGrid, unknown: str, options: ReadOptions
) -> str:
    """Record the `unknown` symbols that occur once as possible ends of `parsed`.

    Return the symbols that cannot be ends: repeated ones, and the unique ones too if they outnumber
    the ends that neither `parsed` nor `options` has.
    """
    unique = [symbol for symbol in unknown if symbols.count(symbol) == 1 and symbol != " "]
    positions = {symbol: symbols.find_first(symbol) for symbol in unique[:20]}
    parsed.unique_marks = {
        positions[symbol]: symbols.format_symbols(symbol) for symbol in positions
    }
    if repeated := "".join(symbol for symbol in unknown if symbol not in unique):
        note = _("{symbols}: read as floor.")
        parsed.notes.append(note.format(symbols=symbols.format_symbols(repeated)))
    given = entry, exit = to_position(options.entry), to_position(options.exit)
    spare = [mark for mark in positions if options.offset_position(positions[mark]) not in given]
    missing_count = (not (entry or parsed.entry)) + (not (exit or parsed.exits))
    return repeated + "".join(spare) * (len(spare) > missing_count)


def find_coordinates(header: TextHeader, rows: int, cols: int) -> list[int]:
    """Return the none or four `header.numbers` that remain after the size of a `rows`×`cols` grid.

    Raise `MazeError` if the numbers are neither that size nor coordinates.
    """
    if not (numbers := header.numbers):
        return []
    sizes = [sorted((rows, cols)), sorted((rows // 2, cols // 2))]  # in tiles, or in cells
    # A single number on the first line may count something else, such as the file's mazes, unless
    # it could be a truncated row, or the size of a grid that has lost or gained a row.
    line = header.number_lines[0]
    first = line.strip()
    is_round_count = line in header.above and first[0] == "1" and 2 * len(first) < cols
    is_row = len(first) > 1 and not first.strip("01") and not is_round_count
    is_count = first.isdigit() and not is_row and (numbers[0] < 4 or abs(numbers[0] - rows) != 1)
    for rest in (numbers, numbers[1:]) if is_count else (numbers,):
        if rest[2:] == [0, 0] and sorted(rest[:2]) in sizes:  # 0 0 terminates a contest's input
            return []
        size, coordinates = (rest[:-4], rest[-4:]) if len(rest) >= 4 else (rest, [])
        if size in ([], [rows], [cols]) or sorted(size) in sizes:
            return coordinates
    message = _(
        "The line {line} is neither a whole row nor the size of the grid, which is "
        "{rows}×{cols}. Correct it, or check that no row is missing."
    )
    raise MazeError(message.format(line=repr(to_single_line(line, 40)), rows=rows, cols=cols))


def list_end_candidates(
    stated: StatedEnds, header: TextHeader, walls: Mask, in_cells: bool, options: ReadOptions
) -> list[tuple[ParseCandidate, StatedEnds]]:
    """List each coordinate convention that puts the `stated` ends on open tiles, with those tiles.

    The convention of `header`, counting from 0, is proof; the others are only suggestions. With
    `in_cells`, coordinates count the cells of a thin-wall maze.
    """
    is_column_first = header.is_column_first or not header.ends  # bare numbers are x y
    conventions: dict[str, StatedEnds] = {}
    for base, is_swapped in product((0, 1), (is_column_first, not is_column_first)):
        label = (
            _("The stated ends were read as column, then row, counting from {base}.")
            if is_swapped
            else _("The stated ends were read as row, then column, counting from {base}.")
        )
        pairs = np.array([pair[::-1] if is_swapped else pair for _end, pair in stated]) - base
        positions = (2 * pairs + 1 if in_cells else pairs).tolist()
        ends = [
            (end, (row, col)) for (end, _pair), (row, col) in zip(stated, positions, strict=True)
        ]
        if ends not in conventions.values():
            conventions[label.format(base=base)] = ends
    written = next(iter(conventions.values()))
    # Bare numbers do not name their axes. If x y is off the grid, they must mean something else.
    fits = all(row < len(walls) and col < walls.shape[1] for _end, (row, col) in written)
    fallback = Evidence.NONE if header.ends or fits else Evidence.CONVENTION
    return [
        (
            ParseCandidate(
                label,
                {end: options.offset_position(position) for end, position in ends},
                Evidence.PROOF if ends is written else fallback,
            ),
            ends,
        )
        for label, ends in conventions.items()
        if all(is_open(walls, position) for _end, position in ends)
    ]
