"""Helpers that render a board and compare its pixels."""

import numpy as np
import pygame

from game.maze import Maze
from game.view import BoardStyle, BoardView, Camera

STYLE = BoardStyle()
QUEST = Maze.from_text(
    """
    ###########
    #S~~~.a#2E#
    #.####.####
    #.*>1#A..2#
    #######1###
    """
)


def create_camera(symbols, scale):
    rows, cols = symbols.shape
    return Camera(symbols.shape, (0, 0, cols * scale + 1, rows * scale + 1))


def render_frame(board, camera, style=STYLE, blocking=True, **options):
    """Return the pixels of `board` as an array of rows × columns × RGB."""
    board = board if isinstance(board, BoardView) else BoardView(board)
    target = pygame.Surface(camera.viewport.bottomright, 0, 32)
    board.draw(target, camera, style, blocking=blocking, **options)
    return to_pixel_array(target)


def to_pixel_array(surface):
    return pygame.surfarray.array3d(surface).swapaxes(0, 1)


def find_changed_tiles(before, after, camera):
    """Return the positions whose centre pixels differ between `before` and `after`."""
    differs = (before != after).any(axis=2)

    def slice_centre(position):
        rect = camera.get_tile_rect(position).scale_by(0.5)
        return differs[rect.top : rect.bottom, rect.left : rect.right]

    return {position for position in np.ndindex(camera.shape) if slice_centre(position).any()}


def create_random_grid(rows, cols, seed=0, symbols=b"##...."):
    return np.random.default_rng(seed).choice(np.frombuffer(symbols, np.uint8), (rows, cols))
