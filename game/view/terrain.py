"""Paints the tiles of one patch: as sprites at high zoom, otherwise as plain squares."""

from functools import lru_cache

import numpy as np
import pygame

from game import art
from game.maze import tiles
from game.maze.tiles import Grid
from game.view import sprites
from game.view.cache import surface_cache
from game.view.camera import Zoom
from game.view.patches import MIN_DETAILED_CELL, Patch, pack_colour
from game.view.style import BoardStyle

OUTSIDE = 0  # pseudo-symbol for tiles outside the board
IS_ITEM = np.isin(np.arange(256), list(filter(art.is_item, tiles.ALL)))
_MIN_DECORATED_CELL = 18  # pixels per tile; below this, decoration is noise
_MIN_SHADED_CELL = 4  # pixels per tile; below this, a wall has no side
_FAR_WALL_CONTRAST = 0.45  # fraction of its contrast that a sampled wall keeps
_OPEN_CONTRAST = 0.3  # fraction that an open gate, door or bars keeps as a plain square


def paint(
    bordered: Grid, patch: Patch, style: BoardStyle, with_items: bool, strict: bool
) -> pygame.Surface:
    """Return the image of `patch`. `bordered` holds its symbols with a one-tile border.

    A symbol may include `art.SWITCHED`. If `strict`, walls block diagonal moves.
    """
    surface = sprites.create_opaque_surface(patch.size)
    if patch.zoom.cell >= MIN_DETAILED_CELL:
        _paint_art(surface, bordered, patch, style, with_items, strict)
    else:
        _paint_squares(surface, bordered, patch.zoom, style)
    return surface


def _paint_art(
    surface: pygame.Surface,
    bordered: Grid,
    patch: Patch,
    style: BoardStyle,
    with_items: bool,
    strict: bool,
) -> None:
    cell, symbols = patch.zoom.cell, bordered[1:-1, 1:-1]
    joins = art.compute_ground_masks(bordered)[1:-1, 1:-1]
    # A tile's image depends on four bytes: its symbol, joins, variant and the board's edges.
    kinds = symbols | joins.astype(np.uint32) << 8
    if cell >= _MIN_DECORATED_CELL:
        kinds |= art.compute_variants(patch.rows, patch.cols).astype(np.uint32) << 16
    outside = bordered == OUTSIDE
    sides = outside[1:-1, 2:], outside[2:, 1:-1], outside[1:-1, :-2], outside[:-2, 1:-1]
    for bit, side in enumerate(sides if outside.any() else (), 24):
        kinds[side] |= 1 << bit
    flat = kinds.ravel().tolist()
    images = {kind: _render_tile(kind, cell, style, with_items, strict) for kind in set(flat)}
    surface.fblits(
        zip(map(images.__getitem__, flat), _list_tile_origins(symbols.shape, cell), strict=True)
    )


def _paint_squares(surface: pygame.Surface, bordered: Grid, zoom: Zoom, style: BoardStyle) -> None:
    cell, symbols = zoom.cell, bordered[1:-1, 1:-1]
    indexed = pygame.image.frombytes(symbols.tobytes(), symbols.shape[::-1], "P")
    indexed.set_palette(_create_palette(style, zoom.stride > 1))
    surface.blit(pygame.transform.scale_by(indexed, cell) if cell > 1 else indexed)
    if cell >= _MIN_SHADED_CELL:
        faces = (symbols == tiles.WALL) & (bordered[2:, 1:-1] != tiles.WALL)
        pixels = pygame.surfarray.pixels2d(surface).T
        pixels[cell - 1 :: cell][faces.repeat(cell, axis=1)] = pack_colour(style.get_colour("side"))


@surface_cache
def _render_tile(
    kind: int, pixels: int, style: BoardStyle, with_item: bool, strict: bool
) -> pygame.Surface:
    symbol, joins, variant, edges = kind.to_bytes(4, "little")
    textured = pixels >= _MIN_DECORATED_CELL
    svg = art.draw_ground(
        symbol & ~art.SWITCHED, style.world, joins, variant, textured, edges, strict
    )
    if with_item:
        svg += art.draw_static_item(symbol)
    # It keeps its alpha channel, as SDL blends small images faster than it copies them.
    return sprites.render(svg, pixels, style)


@lru_cache(maxsize=32)
def _list_tile_origins(shape: tuple[int, int], cell: int) -> list[tuple[int, int]]:
    return [(col * cell, row * cell) for row in range(shape[0]) for col in range(shape[1])]


@lru_cache(maxsize=32)
def _create_palette(style: BoardStyle, faint: bool) -> list[pygame.Color]:
    """Return a colour per symbol. `faint` lowers wall contrast, as sampled walls are unreadable."""
    colours = [
        style.get_colour(art.get_colour_name(code) if code in tiles.ALL else "floor")
        for code in range(art.SWITCHED)
    ] * 2
    for barrier in tiles.select_symbols(tiles.Trait.BARRIER):
        code = barrier if barrier == tiles.OPEN_GATE else barrier | art.SWITCHED
        colours[code] = colours[tiles.FLOOR].lerp(colours[code], _OPEN_CONTRAST)
    colours[tiles.PLATE | art.SWITCHED] = style.get_colour("plate-light")
    if faint:
        colours[tiles.WALL] = colours[tiles.FLOOR].lerp(colours[tiles.WALL], _FAR_WALL_CONTRAST)
    return colours
