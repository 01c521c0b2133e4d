"""A sprite sheet of all tiles, for map editors."""

import io

import pygame

from game import art
from game.maze import tiles
from game.view.sprites import render
from game.view.style import BoardStyle


def render_tileset_png(style: BoardStyle, pixels: int, columns: int, rows: int) -> bytes:
    """Return a PNG of the tiles in the order of `tiles.ALL`, row-major, each `pixels` wide."""
    sheet = pygame.Surface((columns * pixels, rows * pixels), pygame.SRCALPHA)
    for index, symbol in enumerate(tiles.ALL):
        row, col = divmod(index, columns)
        svg = art.draw_ground(symbol, style.world, 0, 0) + art.draw_item(symbol)
        if symbol == tiles.WALL:  # it cannot join its neighbours here, so it fills its tile
            svg = art.scale_drawing(svg, 1.38, 1.15)
        sheet.blit(render(svg, pixels, style), (col * pixels, row * pixels))
    stream = io.BytesIO()
    pygame.image.save(sheet, stream, "png")
    return stream.getvalue()
