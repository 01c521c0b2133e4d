"""Offscreen images of a whole maze. They need no window."""

import numpy as np
import pygame
from numpy.typing import ArrayLike

from game.maze import Maze, tiles
from game.maze.blueprint import Details
from game.maze.tiles import Grid
from game.runtime import jobs
from game.view import sprites
from game.view.actors import draw_hero
from game.view.board import BoardView
from game.view.camera import Camera, Zoom
from game.view.fog import Fog
from game.view.patches import Layer
from game.view.path_layer import PathLayer
from game.view.style import BoardStyle

_MAX_LANTERN_RADIUS = 3  # tiles; more would be too small to read on a card
_BAND_HEIGHT = 1024  # pixels of height that are painted at a time, to bound the memory for patches


def render_thumbnail(
    symbols: Grid, size: tuple[int, int], style: BoardStyle, details: Details | None = None
) -> pygame.Surface:
    """Return a transparent surface of `size` with `symbols` centred and scaled to fit."""
    size = max(size[0], 1), max(size[1], 1)
    exact = min(size[0] / symbols.shape[1], size[1] / symbols.shape[0])
    zoom = Zoom.fit_to_size(symbols.shape, size)
    if exact >= 1:  # paint it larger and shrink it, to fill the size
        zoom = Zoom(int(exact) * 2 + 1)
    view = BoardView(symbols)
    view.show_details(details or Details())
    board = _paint_board(view, zoom, style, [])
    rect = board.get_rect().fit((0, 0), size)
    canvas = pygame.Surface(size, pygame.SRCALPHA)
    if exact >= 1:
        board = pygame.transform.smoothscale(board, (max(rect.width, 1), max(rect.height, 1)))
    canvas.blit(board, board.get_rect(center=canvas.get_rect().center))
    return canvas


def render_lantern_thumbnail(
    symbols: Grid, size: tuple[int, int], style: BoardStyle, radius: int
) -> pygame.Surface:
    """Return a dark surface of `size` that shows only the tiles within `radius` of the entry."""
    row, col = (tiles.find_tiles(symbols, tiles.ENTRY, 1) or [(0, 0)])[0]
    radius = min(radius, _MAX_LANTERN_RADIUS)
    margin, side = radius + 1, 2 * radius + 3
    padded = np.pad(symbols, margin, constant_values=tiles.WALL)
    centre = row + margin, col + margin
    fog = Fog(np.zeros(padded.shape, bool), radius)
    distances = np.hypot(*(np.indices((side, side)) - margin))
    fog.seen[row : row + side, col : col + side] = distances <= radius + 0.5
    fog.move(centre)
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill(style.get_colour("fog"))
    camera = Camera(padded.shape, surface.get_rect())
    camera.extent = (row, col), (row + side, col + side)
    camera.zoom_to(min(size) / (2 * radius + 0.5))
    camera.centre_on(centre)
    view = BoardView(padded, with_minotaur=False)
    view.show_details(Details())
    view.draw(surface, camera, style, fog=fog)
    draw_hero(surface, camera, style, 0, centre)
    corners = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(corners, "white", corners.get_rect(), border_radius=min(size) // 14)
    surface.blit(corners, special_flags=pygame.BLEND_RGBA_MULT)
    return surface


def render_maze(
    maze: Maze, tile_pixels: int, path: ArrayLike | None = None, style: BoardStyle | None = None
) -> pygame.Surface:
    """Return an image of `maze` at `tile_pixels` per tile, with `path` if it is given."""
    layers: list[Layer] = [] if path is None else [PathLayer(path, "bfs", maze.terrain)]
    view = BoardView(maze.symbols)
    view.show_state(maze.create_board(), maze.start)
    return _paint_board(
        view,
        Zoom(tile_pixels),
        style or BoardStyle.create_with_defaults("dark", maze.world),
        layers,
    )


def _paint_board(
    board: BoardView, zoom: Zoom, style: BoardStyle, layers: list[Layer]
) -> pygame.Surface:
    surface = sprites.create_opaque_surface(zoom.get_pixel_size(board.symbols.shape))
    camera = _SnapshotCamera(board.symbols.shape, zoom)
    for top in range(0, surface.height, _BAND_HEIGHT):
        jobs.checkpoint()
        camera.viewport = pygame.Rect(0, top, surface.width, _BAND_HEIGHT)
        board.draw(surface, camera, style, layers=layers, blocking=True)
    return surface


class _SnapshotCamera(Camera):
    """A camera with a fixed zoom that keeps the board's origin at the target's origin."""

    def __init__(self, shape: tuple[int, ...], zoom: Zoom) -> None:
        super().__init__(shape, ((0, 0), zoom.get_pixel_size(shape)))
        self._zoom = zoom

    @property
    def level(self) -> Zoom:
        return self._zoom

    @property
    def board_rect(self) -> pygame.Rect:
        return pygame.Rect((0, 0), self._zoom.get_pixel_size(self.shape))
