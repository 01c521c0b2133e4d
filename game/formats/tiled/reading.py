"""Converts a Tiled map to a maze: losslessly if Clew wrote it, or else by its walls and ends."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

import numpy as np

from game.formats.native.level import read_blueprint, validate_details
from game.formats.parsed_maze import ParsedMaze, ReadOptions
from game.formats.tiled import SOURCE_PROPERTY, tags, walls
from game.formats.tiled.document import parse_document
from game.formats.tiled.geometry import GID_MASK, Points, flip_points, rasterize_outline
from game.formats.tiled.parsing import MapLayer, MapObject, TiledMap, round_position
from game.maze import Position, tiles
from game.maze.blueprint import Details, get_details
from game.maze.limits import check_exits
from game.maze.masks import Mask
from game.maze.tiles import Grid
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line

_EndMark: TypeAlias = tuple[str, list[Position]]  # the name of an object or tile, and its positions

_MAX_UNIQUE_MARKS = 8
_STRUCTURE_ERRORS = (
    *(ValueError, LookupError, TypeError, AttributeError, ArithmeticError),
    *(RecursionError, SyntaxError, zlib.error, OSError),
)


def read_map(text: str, directory: Path | None, options: ReadOptions) -> ParsedMaze:
    """Parse the map `text`, whose tilesets and templates are relative to `directory`.

    Raise `MazeError` if the map is damaged, or if something that could change the path cannot be
    represented; raise `AmbiguousError` if the walls are not evident.
    """
    with _convert_structure_errors():
        tiled = TiledMap(parse_document(text), directory)
        if tiled.missing_templates and options.wall is None:
            message = _("The template {file} is missing. Put it where the map expects it.")
            raise MazeError(message.format(file=to_single_line(tiled.missing_templates[0])))
        return _build_maze(tiled, options)


@contextmanager
def _convert_structure_errors() -> Iterator[None]:
    try:
        with np.errstate(all="raise", under="ignore"):
            yield
    except MazeError:
        raise
    except _STRUCTURE_ERRORS as error:
        message = _("The map is damaged ({reason}). Save it again in Tiled.")
        reason = str(error)
        if isinstance(error, KeyError):
            reason = _("the field {name} is missing").format(name=reason)
        raise MazeError(message.format(reason=to_single_line(reason, 80))) from None


def _build_maze(tiled: TiledMap, options: ReadOptions) -> ParsedMaze:
    """Return the walls, tiles and ends of `tiled`. `options` may name the walls and ends."""
    symbols = _build_symbol_grid(tiled)
    is_native = symbols.any() and all(tiled.get_tile(gid).symbol for gid in walls.count_ids(tiled))
    entry_marks, exit_marks = (_find_end_marks(tiled, word) for word in (tags.ENTRY, tags.EXIT))
    if is_native and options.wall is None:
        walls.confirm_floor(tiled, walls.MARKED, [])
        wall_mask = (symbols == tiles.WALL) | walls.build_walls(
            tiled, walls.MARKED, skip_native=True
        )
        parsed = ParsedMaze.from_walls(wall_mask)
    else:
        parsed = _read_walls(tiled, options, entry_marks + exit_marks)
        wall_mask = parsed.walls
    if symbols.any():
        symbols[wall_mask | (symbols == tiles.WALL)] = 0
        np.copyto(parsed.grid, symbols, where=~np.isin(symbols, (0, tiles.ENTRY, tiles.EXIT)))
        names = tiled.properties.keys() & get_details(Details()).keys()
        parsed.details = validate_details({name: tiled.properties[name] for name in names})
        with suppress(MazeError):  # a property that was damaged in Tiled costs only the comments
            read_blueprint(source_text := str(tiled.properties.get(SOURCE_PROPERTY, "")))
            parsed.source_text = source_text
    exits = _select_open(exit_marks, wall_mask, options.exit is None)
    check_exits(len(exits) + int(np.count_nonzero(symbols == tiles.EXIT)))
    parsed.exits = sorted({*exits, *tiles.find_tiles(symbols, tiles.EXIT)})
    entries = _select_open(entry_marks, wall_mask, options.entry is None)
    entries = sorted({*entries, *tiles.find_tiles(symbols, tiles.ENTRY, 2)})
    parsed.entry = entries.pop() if len(entries) == 1 else None
    if not is_native:
        marks = [
            mark for mark in entries + _find_unique_tiles(tiled) if parsed.grid[mark] == tiles.FLOOR
        ]
        for position in marks[:_MAX_UNIQUE_MARKS]:
            parsed.unique_marks[position] = _("The tile at {position}").format(position=position)
    elif entries:
        message = _("There are entries at {first} and at {second}. Keep one.")
        raise MazeError(message.format(first=entries[0], second=entries[1]))
    return parsed


def _read_walls(tiled: TiledMap, options: ReadOptions, end_marks: list[_EndMark]) -> ParsedMaze:
    """Return the walls that `options.wall` names, or else the evident ones around `end_marks`."""
    ends = [positions[0] for _name, positions in end_marks if len(positions) == 1]
    wall = walls.choose_wall_option(tiled, ends) if options.wall is None else str(options.wall)
    parsed = ParsedMaze.from_walls(mask := walls.build_walls(tiled, wall))
    if not mask.any() and wall != walls.MARKED:
        message = _("--wall names {wall}, but the map has the tiles {ids} and the layers {names}.")
        raise MazeError(message.format(wall=repr(wall[:20]), **walls.describe_contents(tiled)))
    parsed.notes.append(walls.describe_walls(wall))
    return parsed


def _find_unique_tiles(tiled: TiledMap) -> list[Position]:
    """Return the positions of the tiles that occur once, and so may mark an end."""
    tile_ids = [gid for gid, count in walls.count_ids(tiled).items() if count == 1]
    return [mark for layer in tiled.visible_layers for mark in _find_positions(layer, tile_ids)]


def _build_symbol_grid(tiled: TiledMap) -> Grid:
    """Return the topmost of Clew's tiles or tile objects at each position, or 0."""
    symbols = np.zeros(tiled.shape, np.uint8)
    for layer in tiled.visible_layers:
        layer_symbols = [
            _rotate_symbol(
                tiled.get_tile(gid).symbol, flip_points(np.array([1, 1j]), gid), layer.name
            )
            for gid in layer.gid_counts
        ]
        items = [
            (item, item.tile.symbol) for item in layer.objects if item.tile and item.tile.symbol
        ]
        if items or any(layer_symbols):
            layer.check_usable()
        if layer.gids is not None and any(layer_symbols):
            table = np.array([0, *layer_symbols], np.uint8)
            grid = table[np.searchsorted(np.array([0, *layer.gid_counts], np.uint32), layer.gids)]
            np.copyto(symbols, grid, where=grid != 0)
        for item, symbol in items:
            for position in _list_covered_positions(item, tiled.shape):
                symbols[position] = _rotate_symbol(symbol, item.axes, item.name)
    return symbols


def _rotate_symbol(symbol: int, axes: Points, name: str) -> int:
    """Return the tile of the family of `symbol` whose direction is transformed to `axes`."""
    if not symbol or (direction := tiles.TILES[symbol].direction) is None:
        return symbol
    vector = np.dot(direction.offset[::-1], axes)
    for code in tiles.get_family_symbols(tiles.TILES[symbol].family):
        other = tiles.TILES[code].direction
        if other is not None and abs(complex(*other.offset[::-1]) - vector) < 0.2:
            return code
    message = _("The object {name} is rotated off the grid. In Tiled, use a multiple of 90°.")
    raise MazeError(message.format(name=name))


def _list_covered_positions(item: MapObject, shape: tuple[int, int]) -> list[Position]:
    """Return the tiles that `item` covers in a grid of `shape`; if small, the one under it."""
    spans = rasterize_outline(item.outline).spans.tolist()
    row, col = round_position(item.outline.mean())
    if (np.ptp(item.outline.real) < 1.5 and np.ptp(item.outline.imag) < 1.5) or not spans:
        spans = [[row, col, col + 1]]
    return [
        (row, col)
        for row, start, stop in spans
        if 0 <= row < shape[0]
        for col in range(max(start, 0), min(stop, shape[1]))
    ]


def _find_end_marks(tiled: TiledMap, pattern: re.Pattern[str]) -> list[_EndMark]:
    """Return the positions of each visible object and tile with a label that matches `pattern`.

    An object without labels takes those of its layer.
    """
    marks: list[_EndMark] = []
    for layer in tiled.visible_layers:
        count = len(marks)
        for item in layer.objects:
            is_native = item.tile and item.tile.symbol
            if tags.find_label(item.tags or layer.tags, pattern) and not is_native:
                if pattern is tags.ENTRY:  # there is only one, so an area stands for its centre
                    item = item._replace(outline=item.outline.mean(keepdims=True))
                marks.append((item.name, _list_covered_positions(item, tiled.shape)))
        for gid in layer.gid_counts:
            tile = tiled.get_tile(gid)
            if not tile.symbol and (label := tags.find_label(tile.tags, pattern)):
                marks.append((to_single_line(label), _find_positions(layer, [gid & GID_MASK])))
        if len(marks) > count:
            layer.check_usable()
    return marks


def _select_open(marks: list[_EndMark], wall_mask: Mask, is_required: bool) -> list[Position]:
    """Return the open positions of `marks`. If `is_required`, a mark with none is an error."""
    selected = []
    for name, positions in marks:
        open_positions = [position for position in positions if not wall_mask[position]]
        if is_required and not open_positions:
            message = _(
                "“{name}” marks an end, but it is on a wall or outside the map. "
                "Move it, or give the ends with --from and --to."
            )
            raise MazeError(message.format(name=name))
        selected += open_positions
    return selected


def _find_positions(layer: MapLayer, tile_ids: list[int]) -> list[Position]:
    if layer.gids is None or not tile_ids:
        return []
    mask = np.isin(layer.gids & GID_MASK, tile_ids)
    check_exits(int(np.count_nonzero(mask)))
    return [(row, col) for row, col in np.argwhere(mask).tolist()]
