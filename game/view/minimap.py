"""The minimap: the whole maze at a small scale, with the visible region outlined."""

from dataclasses import replace

import pygame
from pygame.typing import Point

from game.maze import FloatPosition, Position
from game.maze.tiles import Grid
from game.view.actors import draw_minotaur
from game.view.board import BoardView
from game.view.cache import surface_cache
from game.view.camera import Camera
from game.view.display_list import Target, clip_to
from game.view.fog import Fog
from game.view.marks import MARK_SCALE, Positions, draw_sprite, render_mark
from game.view.style import BoardStyle

_FRAME_PIXELS = 6


class Minimap:
    def __init__(self, symbols: Grid) -> None:
        self.board = BoardView(symbols, with_minotaur=False)
        self._camera = Camera(symbols.shape, (0, 0, 0, 0))

    def draw(
        self,
        target: Target,
        rect: pygame.Rect,
        camera: Camera,
        style: BoardStyle,
        hero: FloatPosition | None = None,
        fog: Fog | None = None,
        flags: Positions = (),
        minotaur: FloatPosition | None = None,
    ) -> None:
        """Draw the minimap within `rect`. `camera` is the camera of the main view."""
        map_camera = self._camera
        map_camera.viewport = rect.inflate(-2 * _FRAME_PIXELS, -2 * _FRAME_PIXELS)
        frame = map_camera.board_rect.inflate(2 * _FRAME_PIXELS, 2 * _FRAME_PIXELS)
        map_camera.viewport.move_ip(rect.right - frame.right, rect.top - frame.top)
        frame.topright = rect.topright
        target.blit(_render_frame(frame.size, style), frame)
        self.board.draw(
            target, map_camera, replace(style, reduced_motion=True), fog=fog, blocking=True
        )
        rows, cols = camera.get_visible_slices()
        first, last = (rows.start, cols.start), (rows.stop - 1, cols.stop - 1)
        with clip_to(target, frame):
            view = map_camera.get_tile_rect(first).union(map_camera.get_tile_rect(last))
            for corner in (view.topleft, (view.left, view.bottom - 1)):
                target.fill(style.get_colour("mark"), (corner, (view.width, 1)))
            for corner in (view.topleft, (view.right - 1, view.top)):
                target.fill(style.get_colour("mark"), (corner, (1, view.height)))
        draw_sprite(target, map_camera, style, "flag", flags)
        if minotaur is not None:
            with clip_to(target, frame):
                draw_minotaur(target, map_camera, style, 0, minotaur, pose="stand")
        if hero is not None:
            pixels = max(int(map_camera.scale), MARK_SCALE)
            with clip_to(target, map_camera.viewport):
                for kind, colour in (("ring", "mark"), ("dot", "thread")):
                    mark = render_mark(kind, 0, pixels, int(style.get_colour(colour)))
                    target.blit(mark, mark.get_rect(center=map_camera.to_screen(hero)))

    def get_tile_at(self, point: Point) -> Position | None:
        return self._camera.get_tile_at(point)


@surface_cache
def _render_frame(size: tuple[int, int], style: BoardStyle) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(
        image, style.get_colour("backdrop"), image.get_rect(), border_radius=_FRAME_PIXELS
    )
    pygame.draw.rect(
        image, style.get_colour("wall"), image.get_rect(), 1, border_radius=_FRAME_PIXELS
    )
    return image
