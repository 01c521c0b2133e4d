"""A world's backdrop: a plain sky, with scenery at the window's left and right edges."""

from collections.abc import Sequence
from typing import TypeAlias

import pygame

from game import art
from game.view import sprites
from game.view.cache import surface_cache
from game.view.display_list import DisplayList, Target, clip_to, subtract_rect
from game.view.style import BoardStyle

_PositionedImage: TypeAlias = tuple[pygame.Surface, tuple[int, int]]

_HEIGHT_STEP = 24  # pixels; resizing the window renders the scenery again only at these heights
_EDGE_TILES = 0.3  # the width of the margin in which an outer wall may not cover its tile
_ASPECT = 0.6  # the scenery's width over its height


def draw_backdrop(target: Target, style: BoardStyle) -> None:
    """Cover all of `target`. No pixel is painted twice, so it costs what a plain fill does."""
    window = target.get_rect()
    if isinstance(target, DisplayList):
        target.skip_fills_under(window)
    height = -(-window.height // _HEIGHT_STEP) * _HEIGHT_STEP
    left, right = (_render_scenery(height, style, is_mirrored) for is_mirrored in (False, True))
    width, top = min(left.width, window.width // 2), window.height - height
    target.blit(left, (0, top), (0, 0, width, height))
    target.blit(right, (window.width - width, top), (right.width - width, 0, width, height))
    target.fill(style.get_colour("sky"), (width, 0, window.width - 2 * width, window.height))


def draw_board_images(
    target: Target,
    board: pygame.Rect,
    scale: float,
    style: BoardStyle,
    images: Sequence[_PositionedImage],
    placeholders: Sequence[_PositionedImage] = (),
) -> None:
    """Draw the opaque `placeholders` and `images`, which cover `board` at `scale` pixels per tile.

    If the board is drawn on the sky, the scenery remains visible outside its outer walls.
    """
    margin = int(scale * _EDGE_TILES) if style.surround == "sky" else 0
    inner = board.inflate(-2 * margin, -2 * margin)
    if isinstance(target, DisplayList):
        target.skip_fills_under(inner)
    with clip_to(target, board):
        target.fblits(placeholders)
    with clip_to(target, inner):
        target.fblits(images)
    for strip in subtract_rect(inner, board):  # a colour key is too slow for the whole board
        with clip_to(target, strip):
            for image, corner in images:
                if strip.colliderect(corner, image.size):
                    target.blit(_create_keyed_view(image, style.palette["sky"]), corner)


@surface_cache
def _create_keyed_view(image: pygame.Surface, colour: str) -> pygame.Surface:
    """Return a surface that shares the pixels of `image`, with `colour` transparent."""
    view = image.subsurface(image.get_rect())
    view.set_colorkey(colour)
    return view


@surface_cache
def _render_scenery(height: int, style: BoardStyle, is_mirrored: bool) -> pygame.Surface:
    if is_mirrored:
        return pygame.transform.flip(_render_scenery(height, style, False), True, False)
    # An odd width disables SDL's non-temporal copy, which is slower.
    image = sprites.create_opaque_surface((round(height * _ASPECT) | 1, height))
    image.fill(style.get_colour("sky"))
    image.blit(sprites.render(art.draw_backdrop(style.world), height, style))
    return image
