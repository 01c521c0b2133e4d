"""Writes a level as a Tiled map: one layer, and a tileset that records each tile's kind."""

import json
import re
from dataclasses import replace
from typing import Any
from xml.etree import ElementTree

from game.formats.native.level import rewrite_level, to_blueprint
from game.formats.tiled import SOURCE_PROPERTY, SYMBOL_PROPERTY
from game.formats.tiled.document import Node
from game.maze import Maze, tiles
from game.maze.blueprint import Details, format_symbols, get_details, parse_symbols

TILE_PIXELS = 32
COLUMNS = 8  # of the tileset image, which shows `tiles.ALL` in order
ROWS = -(-len(tiles.ALL) // COLUMNS)

_PROPERTY_TYPES = {bool: "bool", int: "int", str: "string"}
_INVALID_XML_CHARACTER = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_tmj(maze: Maze, image_name: str) -> str:
    """Return `maze` as a JSON map whose tileset image is `image_name`.

    The map stores `maze.source_text` without its grid, for the conversion back.
    """
    image = {f"image{key}": value for key, value in _build_image_size().items()}
    layer = {"type": "tilelayer", "opacity": 1, "visible": True, "x": 0, "y": 0, "data": []}
    document = {
        "type": "map",
        **_build_map(maze),
        "tilesets": [_build_tileset() | image | {"image": image_name, "tiles": _build_tiles()}],
        "layers": [_build_layer(maze) | layer],
    }
    text = json.dumps(document, indent=1)  # the indent would put each tile on a line of its own
    return text.replace('"data": []', f'"data": [\n{_format_rows(maze)}\n]') + "\n"


def write_tmx(maze: Maze, image_name: str) -> str:
    """Like `write_tmj`, but return `maze` as XML."""
    root = _add_element(None, "map", _build_map(maze))
    tileset = _add_element(root, "tileset", _build_tileset())
    _add_element(tileset, "image", {"source": image_name, **_build_image_size()})
    for tile in _build_tiles():
        _add_element(tileset, "tile", tile)
    layer = _add_element(root, "layer", _build_layer(maze))
    _add_element(layer, "data", {"encoding": "csv"}).text = f"\n{_format_rows(maze)}\n"
    ElementTree.indent(root, " ")
    text = _INVALID_XML_CHARACTER.sub("\ufffd", ElementTree.tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'


def _build_map(maze: Maze) -> Node:
    defaults = get_details(Details())
    details = {name: value for name, value in get_details(maze).items() if value != defaults[name]}
    if maze.source_text:
        without_grid = replace(to_blueprint(maze), symbols=parse_symbols("."))
        details[SOURCE_PROPERTY] = rewrite_level(maze.source_text, without_grid).decode()
    return {
        "version": "1.10",
        "tiledversion": "1.10.0",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": maze.cols,
        "height": maze.rows,
        "tilewidth": TILE_PIXELS,
        "tileheight": TILE_PIXELS,
        "infinite": False,
        "nextlayerid": 2,
        "nextobjectid": 1,
        "properties": _build_properties({"moves": maze.moves, **details}),
    }


def _build_tileset() -> Node:
    return {
        "firstgid": 1,
        "name": "Clew",
        "tilewidth": TILE_PIXELS,
        "tileheight": TILE_PIXELS,
        "spacing": 0,
        "margin": 0,
        "tilecount": COLUMNS * ROWS,
        "columns": COLUMNS,
    }


def _build_image_size() -> Node:
    return {"width": COLUMNS * TILE_PIXELS, "height": ROWS * TILE_PIXELS}


def _build_tiles() -> list[Node]:
    return [
        {
            "id": index,
            "type": tile.family,
            "properties": _build_properties({"kind": tile.family, SYMBOL_PROPERTY: tile.symbol}),
        }
        for index, tile in enumerate(tiles.TILES.values())
    ]


def _build_layer(maze: Maze) -> Node:
    return {"id": 1, "name": "Maze", "width": maze.cols, "height": maze.rows}


def _build_properties(values: dict[str, Any]) -> list[Node]:
    return [
        {"name": name, "type": _PROPERTY_TYPES[type(value)], "value": value}
        for name, value in values.items()
    ]


def _format_rows(maze: Maze) -> str:
    gids = {symbol: f"{gid}," for gid, symbol in enumerate(tiles.ALL, 1)}
    return format_symbols(to_blueprint(maze).symbols).translate(gids).removesuffix(",\n")


def _add_element(parent: ElementTree.Element | None, tag: str, node: Node) -> ElementTree.Element:
    """Return `node` as an element `tag`, appended to `parent` unless that is None."""
    element = ElementTree.Element(tag) if parent is None else ElementTree.SubElement(parent, tag)
    for name, value in node.items():
        if name == "properties":
            container = ElementTree.SubElement(element, name)
            for entry in value:
                _add_element(container, "property", entry)
        elif isinstance(value, bool):  # 0 or 1 in an attribute, but a word in a property
            element.set(name, str(value).lower() if tag == "property" else str(int(value)))
        else:
            element.set(name, str(value))
    return element
