"""Reads a grid with one symbol per tile: digits or characters, bare or as an array literal."""

import numpy as np

from game.formats.parsed_maze import ParsedMaze, ReadOptions
from game.formats.text import choose
from game.formats.text.ends import assign_marked_ends, assign_unknown_symbols
from game.formats.text.symbols import FLOOR_SYMBOLS, SymbolGrid
from game.formats.text.walls import create_wall_candidate, has_path
from game.maze import Blueprint, Maze, tiles
from game.maze.ends import MissingEndError, infer_ends, is_walled
from game.maze.limits import check_exits, check_size
from game.maze.masks import Mask, get_bounding_box
from game.runtime.i18n import N_, _

PATH_SYMBOL = "o"  # marks a solution in the text that Clew writes

_SOLUTION_NOTE = N_("{symbols}: a drawn solution, read as floor.")
_PAC_MAN_SYMBOLS = "Go1234"  # ghosts and capsules


def read_grid(text: str, options: ReadOptions) -> ParsedMaze:
    """Parse `text`; raise `AmbiguousError` if `options` leave several candidates."""
    table = choose.choose_table(text, options)
    symbols, header = SymbolGrid.from_rows(table.rows, table.tokenizer.names), table.header
    if not (is_sized := header.has_size(symbols.codes.shape)):
        symbols = choose.choose_width(symbols, table, options.width)
    check_size(*symbols.codes.shape)
    walls = choose.choose_walls(symbols, header, options.wall)
    if walls and options.wall is None:
        table.notes.append(create_wall_candidate(symbols, walls).label)
    if _is_level(symbols, walls, is_exported=is_sized and header.wall == "#"):
        parsed, unknown = _parse_level(symbols), ""
    else:
        parsed = ParsedMaze.from_walls(symbols.build_mask(walls))
        unknown = _remove_floor_symbols(assign_marked_ends(parsed, symbols, walls), symbols, walls)
    choose.apply_header(parsed, header, options)
    is_repeated = symbols.count(unknown) > len(unknown)
    if is_repeated and " " not in unknown and is_solution(symbols.build_mask(unknown), parsed):
        parsed.notes.append(_(_SOLUTION_NOTE).format(symbols=symbols.format_symbols(unknown)))
    elif (
        stray := assign_unknown_symbols(parsed, symbols, unknown, options)
    ) and options.wall is None:
        raise choose.ask_about_symbols(symbols, walls, stray)
    parsed.notes[:0] = table.notes
    return parsed


def _is_level(symbols: SymbolGrid, walls: str, is_exported: bool) -> bool:
    """Return whether `symbols` are a level's grid, so that they keep their meaning as tiles.

    `is_exported` says that Clew's own header precedes them. Without it, another program's floor
    symbol may coincide with a tile's, such as `=` with a gate. A symbol is taken for the floor if
    it takes the place of `.`, has no partner tile, and would make no sense as a whole level.
    """
    special = symbols.list_others("#.SE")
    are_tiles = set(special) <= set(tiles.TEXT_SYMBOLS.decode() + PATH_SYMBOL)
    if not (are_tiles and walls in ("#", "") and symbols.count("S") == 1 and symbols.count("E")):
        return False
    if is_exported or not special:
        return is_exported
    terrain = special.replace("*", "").replace(PATH_SYMBOL, "")  # those may draw a solution
    if len(terrain) != 1:
        return special != PATH_SYMBOL or "." in symbols.counts
    if tiles.TILES[ord(terrain)].family in ("ice", "one-way"):
        return True
    if terrain in "-,":  # these block nothing, so they are plausible beside any floor
        return "." in symbols.counts
    return symbols.count(terrain) <= max(symbols.count("."), 0 if terrain == "=" else 2)


def _parse_level(symbols: SymbolGrid) -> ParsedMaze:
    """Parse `symbols` as the tiles of a level file, with `PATH_SYMBOL` as floor."""
    check_exits(symbols.count("E"))
    grid = symbols.codes.astype(np.uint8)
    grid[symbols.build_mask(PATH_SYMBOL)] = tiles.FLOOR
    parsed = ParsedMaze.from_maze(Maze.from_blueprint(Blueprint(grid)))
    if PATH_SYMBOL in symbols.counts:
        parsed.notes.append(_(_SOLUTION_NOTE).format(symbols=symbols.format_symbols(PATH_SYMBOL)))
    if special := symbols.list_others("#.SE" + PATH_SYMBOL):
        note = _("{symbols}: read as in a level file, so not as plain floor.")
        parsed.notes.append(note.format(symbols=symbols.format_symbols(special)))
    return parsed


def _remove_floor_symbols(others: str, symbols: SymbolGrid, walls: str) -> str:
    """Return `others`, the symbols that are not walls or marks, without those that are floor."""
    if {"0", "1"} <= symbols.counts.keys() and walls in ("0", "1"):  # a blank is a missing value
        floors = "01"
    elif plain := symbols.filter_present(set(others) & set(FLOOR_SYMBOLS)):
        floors = plain[0] + "".join(
            symbol for symbol in plain if symbol == " " or symbols.count(symbol) > 1
        )
        floors += _PAC_MAN_SYMBOLS if "%" in walls and "." in plain else ""
        floors += others[0] if others[0] in "0Oo-" else ""
    else:
        floors = others[:1] + others[:1].swapcase()
    return "".join(symbol for symbol in others if symbol not in floors)


def is_solution(marked: Mask, parsed: ParsedMaze, moves: str = "8") -> bool:
    """Return whether the `marked` tiles connect the entry of `parsed` to an exit by `moves`."""
    walls = parsed.walls
    is_margin = (
        walls.any() and is_walled(walls[box := get_bounding_box(walls)]) and not marked[box].any()
    )
    if is_margin or is_walled(marked):
        return False
    try:
        entry, exit, _notes = infer_ends(walls, parsed.entry, next(iter(parsed.exits), None))
    except MissingEndError:
        return False
    exits, blocked = parsed.exits or [exit], ~marked
    blocked[tuple(np.transpose([entry, *exits]))] = False
    return has_path(blocked, entry, exits, moves)
