"""Decodes Tiled's files. XML is converted to the structure of Tiled's JSON format."""

import base64
import json
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from game.formats.source import decode_text, read_file_bytes
from game.runtime.errors import MazeError
from game.runtime.i18n import _

Node: TypeAlias = dict[str, Any]  # numeric values are strings if they came from XML attributes
Gids: TypeAlias = NDArray[np.uint32]  # global tile ids; the top four bits are flip flags

_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_LINKED_SUFFIXES = (".tsx", ".tsj", ".tx", ".tj", ".json", ".xml", ".tiled-project")
_PROPERTY_PARSERS: dict[str, Callable[[str], Any]] = {"bool": "true".__eq__, "int": int}


def parse_document(text: str) -> Node:
    """Return the root node of the map, tileset, template or project in `text`."""
    if text.lstrip().startswith("{"):
        return dict(json.loads(text))
    if "<!ENTITY" in text:  # Tiled writes none, and they can expand without limit
        raise ValueError("XML entity declarations are not supported")
    return _convert_element(ElementTree.fromstring(text.strip()))


def load_document(directory: Path | None, source: str) -> Node | None:
    """Return the root node of the file `source`, relative to `directory`, or None if absent."""
    path = Path(source)
    if directory is None or path.anchor or path.suffix.lower() not in _LINKED_SUFFIXES:
        return None
    path = directory / path
    return parse_document(decode_text(read_file_bytes(path))) if path.is_file() else None


def get_properties(node: Node) -> dict[str, Any]:
    """Return the custom properties of `node` by name. A class's value is a dict of its members."""
    return {entry["name"]: entry.get("value") for entry in node.get("properties", ())}


def decode_gids(layer: Node, chunk: Node, rows: int, cols: int) -> Gids:
    """Decode the data of `chunk`, which is `layer` itself in a finite map, to `rows` × `cols`."""
    data = chunk["data"]
    if layer.get("compression") == "zstd":
        raise MazeError(_("Clew cannot read Zstandard. In Tiled, set the layer format to CSV."))
    if layer.get("encoding") == "base64":
        content = base64.b64decode(data)
        if layer.get("compression"):  # zlib or gzip, bounded so that excess data is an error
            content = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(
                content, 4 * (rows * cols + 1)
            )
        data = np.frombuffer(content, "<u4")
    elif isinstance(data, str):
        data = json.loads(f"[{data}]")
    return np.asarray(data, np.uint32).reshape(rows, cols)


def _convert_element(element: ElementTree.Element) -> Node:
    """Return `element` and its descendants in the structure of Tiled's JSON format."""
    node: Node = dict(element.attrib)
    if element.tag in ("data", "chunk"):
        gids = [int(tile.get("gid", 0)) for tile in element.iterfind("tile")]
        chunks = list(map(_convert_element, element.iterfind("chunk")))
        return node | {"data": gids or element.text, "chunks": chunks}
    for child in element:
        converted = _convert_element(child)
        match child.tag:
            case "data":
                node |= converted
            case "properties":
                node["properties"] = converted.get("propertys", [])
            case "image":
                node |= {f"image{name}": value for name, value in converted.items()}
            case "polygon" | "polyline":
                points = (point.split(",") for point in converted["points"].split())
                node[child.tag] = [{"x": x, "y": y} for x, y in points]
            case tag if tag in _LAYER_TAGS and element.tag != "tile":
                layer_type = "tilelayer" if tag == "layer" else tag
                node.setdefault("layers", []).append(converted | {"type": layer_type})
            case "tileset" | "tile" | "object" | "property" if element.tag != "template":
                node.setdefault(f"{child.tag}s", []).append(converted)
            case _:
                node[child.tag] = converted or True
    if element.tag == "property":
        parse = _PROPERTY_PARSERS.get(node.get("type", ""), str)
        node["value"] = get_properties(node) or parse(node.get("value", element.text or ""))
    return node
