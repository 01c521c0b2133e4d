"""The board's art as SVG text, for the window and for exported images alike.

    colours.py        the palette of a theme, a world and a yarn
    interface.py      the colours of panels, controls and text in each theme
    svg.py            the named parts of the sheets in assets/, and transforms
    scenery.py        a world's walls, floor and backdrop
    sprites.py        every other tile, and single sprites by name for menus and results
    figures.py        the hero and the hunters, posed from their parts
    islands.py        the level map's islands

A drawing is a string of SVG shapes in a box of 100 by 100. It names its colours as `var(--name)`,
and `apply_palette` fills them in from a palette.
"""

from game.art.colours import THEMES, WORLDS, YARNS, get_palette
from game.art.scenery import (
    VARIANT_COUNT,
    compute_ground_masks,
    compute_join_masks,
    compute_variants,
    draw_backdrop,
)
from game.art.sprites import (
    SWITCHED,
    draw_ground,
    draw_item,
    draw_lamps,
    draw_pen_tile,
    draw_shut_exit,
    draw_static_item,
    draw_still,
    draw_tile,
    get_colour_name,
    is_item,
)
from game.art.svg import apply_palette, get_part, rotate_drawing, scale_drawing, wrap_in_group

__all__ = [
    "SWITCHED",
    "THEMES",
    "VARIANT_COUNT",
    "WORLDS",
    "YARNS",
    "apply_palette",
    "compute_ground_masks",
    "compute_join_masks",
    "compute_variants",
    "draw_backdrop",
    "draw_ground",
    "draw_item",
    "draw_lamps",
    "draw_pen_tile",
    "draw_shut_exit",
    "draw_static_item",
    "draw_still",
    "draw_tile",
    "get_colour_name",
    "get_palette",
    "get_part",
    "is_item",
    "rotate_drawing",
    "scale_drawing",
    "wrap_in_group",
]
