"""Resolves a map's groups, offsets, chunks, tilesets, templates and classes onto one grid."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from game.formats.tiled import MAX_MAP_SIDE, MAX_MAP_TILES, SYMBOL_PROPERTY, geometry
from game.formats.tiled.document import Gids, Node, decode_gids, get_properties, load_document
from game.formats.tiled.geometry import GID_MASK, Points, get_vector, scale_points
from game.maze import Position
from game.maze.tiles import TILES
from game.runtime import jobs
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line

# Names, classes and boolean properties with their values, from the most general to the most
# specific: for example, a group's, then its layer's, then an object's.
Tags: TypeAlias = tuple[tuple[str, bool], ...]
_Chunk: TypeAlias = tuple[int, int, Gids]  # top row, left column and content

_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_SYMBOLS = {chr(symbol): symbol for symbol in TILES}
_NAMING_PROPERTIES = ("class", "kind", "type", "name")


@dataclass(frozen=True)
class TilesetTile:
    size: complex  # in pixels, as drawn on a tile layer
    offset: complex = 0  # the tileset's drawing offset, in units of `size`
    anchor: complex = -0.5 + 0.5j  # a tile object's origin from its centre, in units of its size
    class_name: str = ""
    properties: dict[str, Any] = field(default_factory=dict)
    tags: Tags = ()
    shapes: tuple[Points, ...] = ()  # collision outlines, with the image as the unit square

    @property
    def symbol(self) -> int:
        """Its symbol if it is one of Clew's tiles, or else 0."""
        return _SYMBOLS.get(str(self.properties.get(SYMBOL_PROPERTY)), 0)


class MapObject(NamedTuple):
    name: str  # for messages
    tags: Tags
    outline: Points  # in tiles, whose centres are at integers
    shapes: list[Points]  # its tile's collision outlines, in the same coordinates
    tile: TilesetTile | None
    axes: Points  # where its flips and rotation take the unit vectors 1 and 1j


@dataclass(frozen=True)
class MapLayer:
    name: str = ""
    tags: Tags = ()
    is_visible: bool = True
    offset: complex = 0  # in pixels
    problem: str = ""  # why its content cannot be placed on the grid, as an error message
    gids: Gids | None = None  # only a tile layer has them
    objects: list[MapObject] = field(default_factory=list)

    @cached_property
    def gid_counts(self) -> dict[int, int]:
        """The number of occurrences of each gid, with its flip flags. 0 is left out."""
        gids, counts = np.unique([] if self.gids is None else self.gids, return_counts=True)
        return {
            gid: count for gid, count in zip(gids.tolist(), counts.tolist(), strict=True) if gid
        }

    def check_usable(self) -> None:
        """Raise `MazeError` if the layer has a `problem`. Call it before its content is used."""
        if self.problem:
            raise MazeError(self.problem.format(layer=to_single_line(self.name, 40)))


class TiledMap:
    """The map `root`, whose linked files are relative to `directory`."""

    def __init__(self, root: Node, directory: Path | None) -> None:
        if (orientation := root.get("orientation")) != "orthogonal":
            message = _("This map is {shape}. Clew reads only orthogonal maps.")
            raise MazeError(message.format(shape=to_single_line(str(orientation), 20)))
        self.properties = get_properties(root)
        self.tile_size = get_vector(root, "tilewidth", "tileheight")
        self.missing_templates: list[str] = []
        self._directory = directory
        self._class_defaults = _load_class_defaults(directory)
        self._templates: dict[str, tuple[Node, TilesetTile | None]] = {}
        self._tilesets = {
            int(node["firstgid"]): self._parse_tileset(node, directory)
            for node in root.get("tilesets", ())
        }
        self.layers = self._align_layers(root, list(self._flatten_groups(root, MapLayer())))

    @property
    def visible_layers(self) -> list[MapLayer]:
        """From the bottom up."""
        return [layer for layer in self.layers if layer.is_visible]

    def get_tile(self, gid: int) -> TilesetTile:
        """Return the tile `gid`, which has no properties if its tileset is missing."""
        gid &= GID_MASK
        first_gid = max((first for first in self._tilesets if first <= gid), default=0)
        tileset = self._tilesets.get(first_gid, {-1: TilesetTile(self.tile_size)})
        return tileset.get(gid - first_gid, tileset[-1])

    def transform_tile_shapes(self, gid: int) -> list[Points]:
        """Return the collision outlines of `gid` on a tile layer at (0, 0), in tiles."""
        tile = self.get_tile(gid)
        size = 1j * tile.size.conjugate() if gid & geometry.FLIP_DIAGONAL else tile.size
        # An image of another size than the grid's is aligned at its bottom left corner.
        centre = (size - self.tile_size).conjugate() / 2 + scale_points(tile.offset, tile.size)
        shapes = (scale_points(geometry.flip_points(shape, gid), size) for shape in tile.shapes)
        return [geometry.divide_points(shape + centre, self.tile_size) for shape in shapes]

    def _build_tags(self, name: str, class_name: str, properties: dict[str, Any]) -> Tags:
        names = tuple((str(text), True) for text in (name, class_name) if text)
        return names + tuple(_iterate_tags(self._class_defaults.get(class_name, {}) | properties))

    def _parse_tileset(self, node: Node, directory: Path | None) -> dict[int, TilesetTile]:
        """Return the tiles of the tileset `node` by local id, and under -1 the default tile."""
        if "source" in node:
            node = load_document(directory, node["source"]) or {}
        size = get_vector(node, "tilewidth", "tileheight") or self.tile_size
        alignment = node.get("objectalignment", "unspecified").replace("unspecified", "bottomleft")
        anchor = complex(
            ("right" in alignment) - ("left" in alignment),
            ("bottom" in alignment) - ("top" in alignment),
        )
        tileset_tags = self._build_tags("", node.get("class", ""), get_properties(node))
        tiles = {}
        entries: list[Node] = [{"id": -1}, *node.get("tiles", ())]
        for entry in entries:
            image_size = (
                get_vector(entry, "width", "height")
                or get_vector(entry, "imagewidth", "imageheight")
                or size
            )
            class_name, properties = _get_class(entry), get_properties(entry)
            shapes = map(geometry.build_outline, entry.get("objectgroup", {}).get("objects", ()))
            tiles[int(entry["id"])] = TilesetTile(
                self.tile_size if node.get("tilerendersize") == "grid" else image_size,
                complex(geometry.divide_points(get_vector(node.get("tileoffset", {})), image_size)),
                anchor / 2,
                class_name,
                properties,
                tileset_tags + self._build_tags("", class_name, properties),
                tuple(geometry.divide_points(shape, image_size) - (0.5 + 0.5j) for shape in shapes),
            )
        return tiles

    def _flatten_groups(self, group: Node, parent: MapLayer) -> Iterator[tuple[Node, MapLayer]]:
        """Yield the node of each layer below `group`, and its attributes combined with `parent`."""
        for node in group.get("layers", ()):
            name, problem = str(node.get("name", "")), parent.problem
            if any(float(node.get(key, 1)) != 1 for key in ("parallaxx", "parallaxy")):
                problem = _("The layer “{layer}” has a parallax factor. In Tiled, set it to 1.")
            if node.get("type") not in ("tilelayer", "objectgroup", "group"):
                problem = _("The layer “{layer}” holds no tiles or objects, so it cannot be read.")
            layer = MapLayer(
                name,
                parent.tags + self._build_tags(name, node.get("class", ""), get_properties(node)),
                parent.is_visible and _is_visible(node),
                parent.offset + get_vector(node, "offsetx", "offsety"),
                problem,
            )
            is_group = node.get("type") == "group"
            yield from self._flatten_groups(node, layer) if is_group else [(node, layer)]

    def _align_layers(self, root: Node, entries: list[tuple[Node, MapLayer]]) -> list[MapLayer]:
        """Set `shape`, and return the layers of `entries` with their content on that grid."""
        tile_layers = [(node, layer) for node, layer in entries if node.get("type") == "tilelayer"]
        if not tile_layers:
            raise MazeError(_("The map has no tile layer."))
        # An offset that all visible tile layers share moves the grid with them.
        offsets = {layer.offset for _node, layer in tile_layers if layer.is_visible}
        origin = offsets.pop() if len(offsets) == 1 else 0
        is_infinite = root.get("infinite") in ("1", True)
        chunk_nodes = {
            id(node): node.get("chunks", ()) if is_infinite else [node | _get_bounds(root)]
            for node, _layer in tile_layers
        }
        _check_sizes([_get_shape(chunk) for nodes in chunk_nodes.values() for chunk in nodes])
        placed: list[tuple[Node, MapLayer, list[_Chunk]]] = []
        for node, layer in entries:
            jobs.checkpoint()
            shift = complex(geometry.divide_points(layer.offset - origin, self.tile_size))
            if id(node) in chunk_nodes and 0.5 in (shift.real % 1, shift.imag % 1):
                problem = _("The layer “{layer}” is offset by half a tile. In Tiled, align it.")
                layer = replace(layer, problem=problem)
            chunks = [
                (
                    int(chunk["y"]) + round(shift.imag),
                    int(chunk["x"]) + round(shift.real),
                    decode_gids(node, chunk, *_get_shape(chunk)),
                )
                for chunk in chunk_nodes.get(id(node), ())
            ]
            placed.append((node, layer, chunks))
        visible = [chunk for _node, layer, chunks in placed if layer.is_visible for chunk in chunks]
        (top, left), self.shape = (
            _find_extent(visible) if is_infinite else ((0, 0), _get_shape(root))
        )
        _check_sizes([self.shape] * len(tile_layers))
        origin += complex(scale_points(complex(left + 0.5, top + 0.5), self.tile_size))
        return [
            replace(layer, gids=_merge_chunks(chunks, (top, left), self.shape))
            if id(node) in chunk_nodes
            else replace(layer, objects=list(self._iterate_objects(node, layer, origin)))
            for node, layer, chunks in placed
        ]

    def _iterate_objects(
        self, group: Node, layer: MapLayer, origin: complex
    ) -> Iterator[MapObject]:
        """Yield the visible objects of `group`, in tiles from the pixel `origin`."""
        for instance in group.get("objects", ()):
            jobs.checkpoint()
            template, tile = self._load_template(instance.get("template", ""))
            node = template | instance
            if not _is_visible(node) or node.get("text"):
                continue
            if "template" in instance and not template and layer.is_visible:
                self.missing_templates.append(instance["template"])
            gid = int(node.get("gid", 0))
            tile = self.get_tile(gid) if "gid" in instance else tile
            class_name = _get_class(instance) or _get_class(template)
            properties = get_properties(template) | get_properties(instance)
            outlines = [geometry.build_outline(node)]
            if tile:
                class_name, properties = class_name or tile.class_name, tile.properties | properties
                outlines = _transform_tile_object(node, tile, gid)
            outline, *shapes = (
                geometry.divide_points(points + layer.offset - origin, self.tile_size)
                for points in outlines
            )
            if not np.ptp(outline):  # a point stands for the tile that contains it
                outline = geometry.UNIT_SQUARE + complex(*round_position(outline[0])[::-1])
            yield MapObject(
                to_single_line(node.get("name") or class_name or f"#{node.get('id', '')}", 40),
                self._build_tags(node.get("name", ""), class_name, properties),
                outline,
                shapes,
                tile,
                geometry.rotate_points(geometry.flip_points(np.array([1, 1j]), gid), node),
            )

    def _load_template(self, source: str) -> tuple[Node, TilesetTile | None]:
        """Return the object and tile of the template file `source`; `{}` if it is missing."""
        if source not in self._templates:
            template = load_document(self._directory, source) or {"object": {}}
            node, tile = template["object"], None
            if self._directory and (link := template.get("tileset")):
                tileset = self._parse_tileset(link, (self._directory / source).parent)
                tile = tileset.get(
                    (int(node["gid"]) & GID_MASK) - int(link["firstgid"]), tileset[-1]
                )
            self._templates[source] = node, tile
        return self._templates[source]


def round_position(point: complex) -> Position:
    """Return the tile that contains `point`. A point on a boundary is in the later tile."""
    return int((point.imag + 0.500001) // 1), int((point.real + 0.500001) // 1)


def _transform_tile_object(node: Node, tile: TilesetTile, gid: int) -> list[Points]:
    """Return the bounds of the tile object `node` and then its collision outlines, in pixels."""
    size = get_vector(node, "width", "height") or tile.size
    shapes = (geometry.flip_points(shape, gid) for shape in (geometry.UNIT_SQUARE, *tile.shapes))
    scaled = (scale_points(shape + tile.offset - tile.anchor, size) for shape in shapes)
    return [geometry.rotate_points(shape, node) + get_vector(node) for shape in scaled]


def _load_class_defaults(directory: Path | None) -> dict[str, dict[str, Any]]:
    """Return the default properties of each class in the nearest project above `directory`."""
    for parent in (directory, *directory.resolve().parents) if directory else ():
        for path in sorted(parent.glob("*.tiled-project")):
            types = (load_document(parent, path.name) or {}).get("propertyTypes", ())
            return {
                entry["name"]: get_properties({"properties": entry.get("members", ())})
                for entry in types
            }
    return {}


def _iterate_tags(properties: dict[str, Any]) -> Iterator[tuple[str, bool]]:
    for name, value in properties.items():
        if isinstance(value, dict):
            yield from _iterate_tags(value)
        elif (flag := _BOOLEANS.get(str(value).lower())) is not None:
            yield name, flag
        elif name.lower() in _NAMING_PROPERTIES and value:
            yield str(value), True


def _get_class(node: Node) -> str:
    return str(node.get("class") or node.get("type") or "")  # Tiled has used both keys


def _is_visible(node: Node) -> bool:
    return node.get("visible") not in ("0", False) and float(node.get("opacity", 1)) > 0


def _get_shape(node: Node) -> tuple[int, int]:
    return int(node["height"]), int(node["width"])


def _get_bounds(root: Node) -> Node:
    return {"x": 0, "y": 0, "width": root["width"], "height": root["height"]}


def _check_sizes(shapes: list[tuple[int, int]]) -> None:
    sides_fit = all(0 < side <= MAX_MAP_SIDE for shape in shapes for side in shape)
    if not sides_fit or sum(rows * cols for rows, cols in shapes) > MAX_MAP_TILES:
        message = _("A Tiled map may have {side} tiles a side, and {total:,} in all its layers.")
        raise MazeError(message.format(side=MAX_MAP_SIDE, total=MAX_MAP_TILES))


def _find_extent(chunks: list[_Chunk]) -> tuple[Position, tuple[int, int]]:
    """Return the top left position and the shape of the bounding box of the tiles in `chunks`."""
    positions = [np.argwhere(gids) + np.array([top, left]) for top, left, gids in chunks]
    if not sum(map(len, positions)):
        raise MazeError(_("The map has no visible tiles."))
    stacked = np.vstack(positions)
    return tuple(stacked.min(axis=0).tolist()), tuple((np.ptp(stacked, axis=0) + 1).tolist())


def _merge_chunks(chunks: list[_Chunk], corner: Position, shape: tuple[int, int]) -> Gids:
    """Return the gids of `chunks` inside the rectangle of `shape` whose top left is `corner`."""
    merged = np.zeros(shape, np.uint32)
    for row, col, gids in chunks:
        row, col = row - corner[0], col - corner[1]
        source, target = gids[max(-row, 0) :, max(-col, 0) :], merged[max(row, 0) :, max(col, 0) :]
        overlap = tuple(map(slice, map(min, source.shape, target.shape)))
        target[overlap] = source[overlap]
    return merged
