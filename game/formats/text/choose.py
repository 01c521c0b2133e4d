"""The last stage of the text readers, which makes every decision.

Each function takes the user's option if there is one, else the single clear candidate, and else
raises `AmbiguousError` with a question that names the option.
"""

from game.formats.candidates import AmbiguousError, ParseCandidate, choose_candidate, select_maze
from game.formats.parsed_maze import ParsedMaze, ReadOptions
from game.formats.text import layout
from game.formats.text.arrays import find_maze_arrays
from game.formats.text.ends import find_coordinates, list_end_candidates
from game.formats.text.header import TextHeader
from game.formats.text.symbols import SymbolGrid
from game.formats.text.table import TextTable, split_rows, tokenize_table
from game.formats.text.walls import create_wall_candidate, list_wall_candidates, parse_wall_option
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line


def choose_table(text: str, options: ReadOptions) -> TextTable:
    """Return the rectangular table of one maze among the arrays, sections or blocks of `text`."""
    arrays, other_lines = find_maze_arrays(text)
    array = select_maze(arrays, options.pick) if arrays else None
    table = tokenize_table(array.rows if array else split_rows(text), other_lines)
    pick = options.pick
    if len(table.sections) > 1:
        table, pick = tokenize_table(select_maze(table.sections, pick), []), None
    if table.is_exact:
        return table
    # Inside quotation marks, every space is deliberate.
    blanks = options.blanks or ("floor" if array and array.is_quoted else None)
    blocks, may_be_one = layout.list_blocks(table)
    if len(rows := _choose_block(blocks, may_be_one, pick, blanks) or table.rows) < len(table.rows):
        table = table._replace(rows=rows, above=[], below=[])
    if not layout.are_spaces_floor(table):
        return table._replace(rows=layout.strip_blanks(table))
    blank_layout = layout.BlankLayout(table)
    question = _(
        "The floor is drawn with spaces or empty cells, so an empty line or an indent "
        "may be floor too. Choose --blanks floor or --blanks skip."
    )
    blanks = blanks or choose_candidate(question, blank_layout.list_candidates())["blanks"]
    return table._replace(rows=blank_layout.build_rows(blanks))


def _choose_block(
    blocks: list[list[str]], may_be_one: bool, pick: int | None, blanks: str | None
) -> list[str] | None:
    """Return the block that `pick` selects, or None if `blanks` joins them all."""
    if blanks and not pick and may_be_one:
        return None
    try:
        return select_maze(blocks, pick)
    except AmbiguousError as error:
        if not may_be_one:
            raise
        question = error.question + " " + _("If they are one maze, give --blanks skip.")
        joined = ParseCandidate(_("All are one maze."), {"blanks": "skip"})
        raise AmbiguousError(question, [*error.candidates, joined]) from None


def choose_width(symbols: SymbolGrid, table: TextTable, width: int | None) -> SymbolGrid:
    """Return `symbols` with one symbol per tile, and `width` tiles per row if that is given."""
    grids, candidates = {}, {}
    for grid, evidence in layout.iter_width_layouts(symbols, table, width):
        rows, cols = grid.codes.shape
        label = _("{rows}×{cols} tiles").format(rows=rows, cols=cols)
        grids[cols], candidates[cols] = grid, ParseCandidate(label, {"width": cols}, evidence)
    question = _("The row width is ambiguous: it could be {widths} tiles. Set it with --width.")
    question = question.format(widths=", ".join(map(str, sorted(grids)[:20])))
    if width is None:
        width = choose_candidate(question, candidates.values())["width"]
    if width not in grids:
        raise MazeError(question)
    if width != symbols.codes.shape[1]:
        table.notes.append(_("A row was read as {count} tiles.").format(count=width))
    return grids[width]


def choose_walls(symbols: SymbolGrid, header: TextHeader, wall: str | None) -> str:
    """Return the wall symbols: from the option `wall`, else from `header`, else from evidence."""
    if wall is None and header.wall and (header.wall in symbols.counts or header.wall in "1#"):
        return symbols.filter_present(header.wall)
    if wall is None and (evidence := list_wall_candidates(symbols, header.end_positions)):
        question = _(
            "The wall symbol is ambiguous: it could be any of {symbols}. Set it with --wall."
        )
        wall = choose_candidate(
            question.format(symbols=symbols.format_symbols("".join(evidence))),
            (create_wall_candidate(symbols, *item) for item in evidence.items()),
        )["wall"]
    return "" if wall is None else parse_wall_option(symbols, wall)


def apply_header(
    parsed: ParsedMaze, header: TextHeader, options: ReadOptions, in_cells: bool = False
) -> None:
    """Set the title, the move rule and any missing ends of `parsed` from `header`.

    With `in_cells`, stated coordinates count the cells of a thin-wall maze.
    """
    details = {"title": header.title, "moves": header.moves}
    parsed.details |= {name: value for name, value in details.items() if value}
    if header.prose:
        note = _("This text is not part of the grid: {text}")
        parsed.notes.append(note.format(text=to_single_line(" / ".join(header.prose))))
    numbers, stated = find_coordinates(header, *parsed.grid.shape), header.ends
    if numbers and not stated:
        stated = [("entry", (numbers[0], numbers[1])), ("exit", (numbers[2], numbers[3]))]
    known = {"entry": parsed.entry, "exit": parsed.exits}
    stated = [
        (end, pair) for end, pair in stated if getattr(options, end) is None and not known[end]
    ]
    if len(entries := [pair for end, pair in stated if end == "entry"]) > 1:
        message = _("Entries are stated at {first} and at {second}. Give --from and --to.")
        raise MazeError(message.format(first=entries[0], second=entries[1]))
    if not stated:
        return
    question = _(
        "The stated ends, {ends}, are on a wall or off the grid. "
        "Correct them, or give --from and --to."
    ).format(ends=", ".join(str(pair) for _end, pair in stated[:4]))
    if not (listed := list_end_candidates(stated, header, parsed.walls, in_cells, options)):
        raise MazeError(question)
    flags = " ".join(
        f"{'--from' if end == 'entry' else '--to'} {row},{col}"
        for end, (row, col) in listed[0][0].options.items()
    )
    question += " " + _("Counted another way, they are {options}.").format(options=flags)
    chosen = choose_candidate(question, (candidate for candidate, _ends in listed))
    candidate, ends = next(item for item in listed if item[0].options is chosen)
    parsed.notes.append(candidate.label)
    parsed.entry = dict(ends).get("entry", parsed.entry)
    parsed.exits += [position for end, position in ends if end == "exit"]


def ask_about_symbols(symbols: SymbolGrid, walls: str, stray: str) -> AmbiguousError:
    """Return the question whether the `stray` symbols are floor, or walls like `walls`."""
    row, col = symbols.find_first(stray)
    question = _(
        "Row {row}, column {col}: {symbol} is neither wall, floor nor the mark of an end. "
        "Correct it, or name every wall symbol with --wall."
    ).format(row=row, col=col, symbol=symbols.format_symbols(chr(symbols.codes[row, col])))
    choices = filter(None, (walls, walls + stray))
    return AmbiguousError(question, (create_wall_candidate(symbols, choice) for choice in choices))
