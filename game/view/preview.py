"""Draws what a previewed move would do to the pieces."""

import pygame

from game import art
from game.maze import Move, Position, tiles
from game.view import sprites
from game.view.cache import surface_cache
from game.view.camera import Camera
from game.view.display_list import Target
from game.view.items import ItemList
from game.view.marks import draw_badge, draw_marks
from game.view.pieces import Pieces
from game.view.style import BoardStyle

_INSET_SIZE, _INSET_OFFSET = 0.56, 0.3  # in tiles; the offset is up and to the right
_INSET_FRAME = (
    '<rect x="3" y="3" width="94" height="94" rx="18" fill="var(--floor)" stroke="var(--mark)"'
    ' stroke-width="6"/>'
)


def draw_changes(
    target: Target,
    camera: Camera,
    style: BoardStyle,
    move: Move,
    before: Pieces,
    after: Pieces,
    items: ItemList,
) -> None:
    """Draw the pushed crate, the cut thread, the pen's size, and an inset of the next state of each
    of `items` that `move` would switch.
    """
    if move.push:
        crate = sprites.render_item(tiles.CRATE, int(camera.scale), style)
        target.blit(sprites.fade_surface(crate, 0.55), camera.get_tile_rect(move.push[1]))
    for kind, colour in (("badge", "floor"), ("cross", "danger")):
        draw_marks(target, camera, kind, move.cut_tiles, style.get_colour(colour))
    for (row, col), symbol in items:
        is_switched = _is_switched(after, (row, col), symbol)
        if is_switched != _is_switched(before, (row, col), symbol):
            inset = _render_inset(symbol, is_switched, round(camera.scale * _INSET_SIZE), style)
            centre = camera.to_screen((row - _INSET_OFFSET, col + _INSET_OFFSET))
            target.blit(inset, inset.get_rect(center=centre))
    if move.after.minotaur and after.pen_text != before.pen_text and not move.caught:
        colour = "exit" if after.derived.penned else "danger"
        draw_badge(target, camera, style, move.after.minotaur, after.pen_text, colour)


def _is_switched(pieces: Pieces, position: Position, symbol: int) -> bool:
    return symbol in pieces.switched_symbols or position in pieces.derived.pressed_plates


@surface_cache
def _render_inset(symbol: int, is_switched: bool, pixels: int, style: BoardStyle) -> pygame.Surface:
    bed = art.get_part("sprites/tiles", "plate-bed") if symbol == tiles.PLATE else ""
    item = bed + art.draw_static_item(symbol | art.SWITCHED * is_switched)
    return sprites.render(_INSET_FRAME + art.scale_drawing(item, 0.78, 0.78), pixels, style)
