"""Reads parts from the SVG sheets in assets/, and composes drawings."""

import re
from collections.abc import Mapping
from functools import cache
from xml.etree import ElementTree

from game.runtime.resources import ASSETS


def get_part(sheet: str, name: str, tint: str | None = None) -> str:
    """Return the SVG group `name` from `sheet`, with the colour name `tint` substituted for
    `--tint`.
    """
    drawing = _load_sheet(sheet)[name]
    return drawing.replace("--tint", f"--{tint}") if tint else drawing


def apply_palette(drawing: str, colours: Mapping[str, str]) -> str:
    return re.sub(r"var\(--([\w-]+)\)", lambda name: colours[name[1]], drawing)


def wrap_in_group(drawing: str, transform: str = "", opacity: float = 1) -> str:
    return f'<g transform="{transform or "scale(1)"}" opacity="{opacity:.2f}">{drawing}</g>'


def rotate_drawing(drawing: str, degrees: float) -> str:
    return wrap_in_group(drawing, f"translate(50 50) rotate({degrees:.1f}) translate(-50 -50)")


def scale_drawing(drawing: str, scale_x: float, scale_y: float) -> str:
    return wrap_in_group(
        drawing, f"translate(50 50) scale({scale_x:.3f} {scale_y:.3f}) translate(-50 -50)"
    )


@cache
def _load_sheet(name: str) -> dict[str, str]:
    root = ElementTree.parse(ASSETS / f"{name}.svg").getroot()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]  # parts go into other documents
    return {
        drawing.attrib["id"]: "".join(ElementTree.tostring(shape, "unicode") for shape in drawing)
        for drawing in root
    }
