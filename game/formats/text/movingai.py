"""Reads and writes Moving AI benchmark maps, which have no ends: `S` and `G` are terrain."""

import numpy as np

from game.formats.parsed_maze import ParsedMaze, ReadOptions
from game.formats.text.symbols import SymbolGrid
from game.formats.text.tokens import split_lines
from game.formats.text.walls import parse_wall_option
from game.maze import Maze, tiles
from game.maze.blueprint import format_symbols
from game.maze.limits import check_size
from game.runtime.errors import MazeError
from game.runtime.i18n import _

_PASSABLE, _BLOCKED = ".GS", "@OTW"


def read_movingai(text: str, options: ReadOptions) -> ParsedMaze | None:
    """Parse `text`, or return None if it is not a Moving AI map."""
    head = text[:1000].lower()
    words, lines = head.split(), [line.split() for line in head.split("\n")]
    if words[:1] == ["version"] and "".join(words[3:4]).endswith(".map"):
        raise MazeError(
            _("This is a Moving AI scenario file. Open its .map file, with --from and --to.")
        )
    sizes = {line[0]: int(line[1]) for line in lines if len(line) == 2 and line[1].isdecimal()}
    if ["map"] not in lines or not {"height", "width"} <= sizes.keys():
        return None
    check_size(sizes["height"], sizes["width"])
    body = split_lines(text)[lines.index(["map"]) + 1 :]
    symbols = _parse_terrain(body, sizes["height"], sizes["width"])
    if options.wall is None and (unknown := symbols.list_others(_PASSABLE + _BLOCKED)):
        row, col = symbols.find_first(unknown[0])
        message = _("Row {row}, column {col}: {symbol} is not terrain. Name the walls with --wall.")
        raise MazeError(message.format(row=row, col=col, symbol=symbols.format_symbols(unknown[0])))
    walls = _BLOCKED if options.wall is None else parse_wall_option(symbols, options.wall)
    parsed = ParsedMaze.from_walls(symbols.build_mask(walls))
    parsed.any_open = True
    parsed.details["moves"] = "8-strict"
    if options.moves is None:
        parsed.notes.append(_("As in the Moving AI benchmarks, the move rule is 8-strict."))
    return parsed


def write_movingai(maze: Maze) -> str:
    terrain = np.where(maze.terrain == tiles.WALL, np.uint8(ord("@")), np.uint8(ord(".")))
    return f"type octile\nheight {maze.rows}\nwidth {maze.cols}\nmap\n{format_symbols(terrain)}"


def _parse_terrain(lines: list[str], height: int, width: int) -> SymbolGrid:
    """Return `lines` as a grid; raise `MazeError` unless it is `height` by `width`."""
    rows = list(filter(None, map(str.strip, lines)))
    if len(rows) != height:
        message = _("The header gives a height of {height}, but there are {count} rows.")
        raise MazeError(message.format(height=height, count=len(rows)))
    for row, line in enumerate(rows):
        if len(line) != width:
            message = _("Row {row} has {count} tiles, but the header gives a width of {width}.")
            raise MazeError(message.format(row=row, count=len(line), width=width))
    return SymbolGrid.from_rows(rows)
