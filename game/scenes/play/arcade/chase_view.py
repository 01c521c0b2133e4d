"""Draws the state of a `Chase`. Each hunter's search is marked on the board."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise, product

import pygame
from pygame.typing import Point

from game import art
from game.gameplay.arcade.arena import Arena
from game.gameplay.arcade.chase import SPAWN_WARNING_SECONDS, Chase
from game.gameplay.arcade.hunters import Hunter, Snake, Wolf
from game.gameplay.arcade.lasso import Loop
from game.maze import Direction, FloatPosition, Position, tiles
from game.ui import Area, Session, Ui
from game.view import (
    BoardStyle,
    BoardView,
    Camera,
    draw_fleece,
    draw_hero,
    draw_minotaur,
    sprites,
)
from game.view.backdrop import draw_board_images
from game.view.cache import surface_cache
from game.view.display_list import clip_to
from game.view.style import IDLE_RATE

_PREDICTION_MOVES = 5
_TAIL_OPACITIES = (0.3, 0.55, 0.8)  # of the thread's last tiles, from its loose end
_FLEECE_WARNING_SECONDS = 1.5  # the hunters flicker for this long before the fleece expires
_FLICKER_SECONDS = 0.5  # 2 Hz, well under the rate that can trigger a seizure
_CAPTOR_OFFSET = 0.45  # tiles; the captor is drawn back by this, so that both figures show
_ARROW_OFFSET = 0.85  # tiles from the hero
_TIMER_STEPS = 16


@surface_cache
def render_part(name: str, pixels: int, style: BoardStyle, rotation: int = 0) -> pygame.Surface:
    """Render the part `name` of assets/sprites/arcade.svg, rotated by `rotation` degrees."""
    return sprites.render(
        art.rotate_drawing(art.get_part("sprites/arcade", name), rotation), pixels, style
    )


class ChaseView:
    def __init__(self, session: Session, chase: Chase) -> None:
        self._session, self._chase = session, chase
        self.camera = Camera(chase.arena.maze.terrain.shape)
        self.style = session.get_style()  # without a world, so that sprites outlive a maze
        self._origin, self._scale = (0.0, 0.0), 1.0  # the camera's, in the current frame
        self._prediction_key: Hashable = None
        self._prediction: tuple[list[Position], Loop] | None = None

    def draw_maze(
        self, ui: Ui, area: Area, offset: Point = (0, 0), shaken_tiles: Sequence[Position] = ()
    ) -> None:
        """Draw everything but the figures in `area`, shifted by `offset` pixels.

        With `shaken_tiles`, only the walls in their bounding box are shifted. That is several times
        cheaper than repainting the whole board.
        """
        chase, camera = self._chase, self.camera
        self.style = style = self._session.get_style()
        camera.viewport = area.rect.move((0, 0) if shaken_tiles else offset)
        self._origin, self._scale = camera.to_screen((0, 0)), camera.scale
        self._draw_walls(ui, offset, shaken_tiles)
        beads_state = self._origin, self._scale, len(chase.beads)
        ui.draw_cached(self._draw_beads, Area(ui.surface.get_rect(), 1), state=beads_state)
        self._draw_exit(ui)
        self._draw_prediction(ui)
        if chase.snare:
            self._draw_marks(ui, "cross", "thread", chase.snare.tiles)
        self._draw_thread(ui)
        pixels = round(camera.scale)
        self.blit_at(ui, sprites.render_sprite("gem", round(pixels * 1.15), style), chase.gems)
        for fleece in chase.fleeces:
            draw_fleece(ui.surface, camera, style, ui.clock, fleece)
        if not (chase.fleece_left or chase.captor or chase.is_cleared):
            self._draw_searches(ui)

    def draw_figures(self, ui: Ui, is_waiting: bool) -> None:
        """Draw the hero and the hunters, after `draw_maze`. With `is_waiting`, they stand still."""
        chase, style, pixels = self._chase, self.style, round(self._scale)
        if chase.captor:
            self.blit_at(ui, render_part("captor", pixels * 3, style), [chase.hero.point])
        self._draw_hero(ui, is_waiting)
        if chase.is_cleared:
            return
        for hunter in sorted(chase.hunters, key=lambda hunter: hunter is chase.captor):
            self._draw_hunter(ui, hunter, is_waiting)
        if self._prediction and not chase.captor:
            targets = [hunter.point for hunter in chase.list_tied_hunters(self._prediction[1])]
            self.blit_at(ui, render_part("noose", round(pixels * 1.55), style), targets)

    def preload_sprites(self) -> Iterator[None]:
        """Cache the figures' poses, one per iteration. Call it after `draw_maze`."""
        scene = pygame.Surface((0, 0)), self.camera, self.style
        facings = [direction.offset for direction in self._chase.arena.maze.directions]
        for facing, step in product(facings, range(24)):
            draw_hero(*scene, 0, (0.5, 0.5), facing, step / 10)
            yield
        for kind in {hunter.kind for hunter in self._chase.hunters}:
            for facing, frame in product(facings, range(6)):
                draw_minotaur(*scene, (frame + 0.5) / IDLE_RATE, (0, 0), facing, "walk", kind)
                yield
            for pose, frame in product(("strain", "frightened"), range(4)):
                draw_minotaur(*scene, (frame + 0.5) / IDLE_RATE, (0, 0), (0, 0), pose, kind)
                yield

    def blit_at(self, ui: Ui, image: pygame.Surface, points: Iterable[FloatPosition]) -> None:
        """Draw `image` centred on each of `points`, which are in tiles."""
        (left, top), scale = self._origin, self._scale
        left, top = left - image.width / 2, top - image.height / 2
        for row, col in points:
            ui.surface.blit(image, (left + col * scale, top + row * scale))

    def _draw_marks(
        self, ui: Ui, kind: str, colour: str, points: Iterable[FloatPosition], direction: int = 0
    ) -> None:
        """Draw the mark `kind` at `points`. For so few, `game.view.draw_marks` is slower."""
        image = _render_mark(kind, colour, direction, round(self._scale), self.style)
        self.blit_at(ui, image, points)

    def _draw_walls(self, ui: Ui, offset: Point, shaken_tiles: Sequence[Position]) -> None:
        camera, board = self.camera, self.camera.board_rect
        style = replace(self._session.get_style(self._chase.plan.world), surround="sky")
        image = _render_walls(self._chase.arena, board.size, style)
        draw_board_images(ui.surface, board, camera.scale, style, [(image, board.topleft)])
        if shaken_tiles:
            first, *others = (pygame.Rect(camera.to_screen(at), (1, 1)) for at in shaken_tiles)
            with clip_to(ui.surface, first.unionall(others)):
                ui.surface.blit(image, board.move(offset))

    def _draw_beads(self, ui: Ui, _area: Area) -> None:
        image = render_part("bead", round(self._scale / 4), self.style)
        self.blit_at(ui, image, self._chase.beads)

    def _draw_exit(self, ui: Ui) -> None:
        chase, style, pixels = self._chase, self.style, round(self._scale)
        row, col = chase.arena.exit
        if not chase.is_exit_open:
            self.blit_at(ui, sprites.render_item(tiles.SHUT_GATE, pixels, style), [(row, col)])
            return
        glow = sprites.render_glow("exit", pixels * 5 // 2, style)
        for image in (glow, sprites.render_item(tiles.EXIT, pixels, style)):
            self.blit_at(ui, image, [(row, col)])
        if not chase.is_cleared:
            point = row + 1.3 - 0.4 * style.get_phase(ui.clock, 6), col
            self.blit_at(ui, render_part("exit-arrow", round(pixels * 1.2), style), [point])

    def _draw_prediction(self, ui: Ui) -> None:
        """Shade the nearest loop that the hero can close, more strongly if it would score."""
        chase, camera = self._chase, self.camera
        key = chase.hero.destination, chase.thread.tiles[-1], len(chase.thread.tiles)
        if key != self._prediction_key:
            self._prediction_key = key
            self._prediction = chase.thread.predict_loop(chase.arena, key[0], _PREDICTION_MOVES)
        if not self._prediction or chase.captor or chase.is_cleared:
            return
        path, loop = self._prediction
        has_prize = chase.list_tied_hunters(loop) or loop.interior & (chase.gems | chase.fleeces)
        colour = self.style.get_colour("thread", 120 if has_prize else 45)
        strip = _render_strip((camera.board_rect.width, round(camera.scale)), int(colour))
        for row, left, right in loop.spans:
            size = round((right - left) * camera.scale), strip.height
            ui.surface.blit(strip, camera.to_screen((row, left)), ((0, 0), size))
        self._draw_marks(ui, "dot", "thread", path[:-1])
        self._draw_marks(ui, "ring", "thread", path[-1:])

    def _draw_thread(self, ui: Ui) -> None:
        chase, hero, style = self._chase, self._chase.hero, self.style
        path, pixels = tuple(chase.thread.tiles), round(self._scale)
        if hero.is_moving:  # end the path with the edge that the hero is on
            other = hero.destination if hero.position == path[-1] else hero.position
            path += () if path[-2:-1] == (other,) else (other,)
        is_full_length = len(chase.thread.tiles) > chase.thread.length
        state = self._origin, pixels, is_full_length, chase.fleece_left > 0
        ui.draw_cached(self._draw_thread_tiles, Area(ui.surface.get_rect(), 1), path, state=state)
        if len(path) > 1 and math.dist(hero.point, path[-2]) > 0.5:
            self.blit_at(ui, _render_thread_tile(path[-1], path[-2:], pixels, style), [hero.point])

    def _draw_thread_tiles(self, ui: Ui, _area: Area, path: Sequence[Position]) -> None:
        """Draw the thread on every tile of `path` except the last."""
        thread, pixels = self._chase.thread, round(self._scale)
        if self._chase.fleece_left:
            self.blit_at(ui, render_part("gleam", pixels, self.style), path[:-1])
        for index, tile in enumerate(path[:-1]):
            joined = path[max(index - 1, 0) : index + 2]
            image = _render_thread_tile(tile, joined, pixels, self.style)
            if len(thread.tiles) > thread.length and index < len(_TAIL_OPACITIES):
                image = sprites.fade_surface(image, _TAIL_OPACITIES[index])
            self.blit_at(ui, image, [tile])

    def _draw_hero(self, ui: Ui, is_waiting: bool) -> None:
        chase, hero, camera, style = self._chase, self._chase.hero, self.camera, self.style
        facing = hero.heading.offset if hero.is_moving else (0, 0)
        mood = "scared" if chase.captor else "happy" if chase.is_cleared else ""
        rolled = sum(hero.point) * (sum(facing) or 1)
        draw_hero(ui.surface, camera, style, ui.clock, hero.point, facing, rolled, mood=mood)
        if mood:
            return
        if hero.target:
            self._draw_marks(ui, "cursor", "mark", [hero.target])
        # Arrows show the buffered turn or, while the game waits, the directions that start it.
        choices = [hero.heading] if hero.is_moving else chase.arena.neighbours[hero.position]
        for direction in choices if is_waiting else hero.turns[:1]:
            (row, col), (down, across) = hero.point, direction.offset
            points = [(row + _ARROW_OFFSET * down, col + _ARROW_OFFSET * across)]
            self._draw_marks(ui, "badge", "backdrop", points)
            self._draw_marks(ui, "pointer", "hint", points, direction)

    def _draw_hunter(self, ui: Ui, hunter: Hunter, is_waiting: bool) -> None:
        style, pixels, (row, col) = self.style, round(self._scale), hunter.point
        if hunter.spawn_delay > 0:
            if hunter.spawn_delay <= SPAWN_WARNING_SECONDS:
                ghost = sprites.fade_surface(sprites.render_sprite(hunter.kind, pixels, style), 0.5)
                for image in (ghost, render_part("spawn", round(pixels * 1.3), style)):
                    self.blit_at(ui, image, [hunter.point])
            return
        facing = down, across = hunter.heading.offset
        if hunter is self._chase.captor:
            hero_row, hero_col = self._chase.hero.point
            factor = _CAPTOR_OFFSET / (math.hypot(row - hero_row, col - hero_col) or math.inf)
            row += (row - hero_row) * factor if factor else -down * _CAPTOR_OFFSET
            col += (col - hero_col) * factor if factor else -across * _CAPTOR_OFFSET
        pose = self._choose_pose(hunter, is_waiting)
        facing = facing if pose == "walk" else (0, 0)
        clock = 0 if pose in ("stand", "strain") else ui.clock
        draw_minotaur(ui.surface, self.camera, style, clock, (row, col), facing, pose, hunter.kind)
        if hunter.stun_left > 0:
            self.blit_at(ui, render_part("dazzle", pixels, style), [(row - 0.55, col)])
        elif hunter.rest_left > 0:
            steps = math.ceil(_TIMER_STEPS * hunter.rest_left / hunter.rest_seconds)
            self.blit_at(ui, _render_timer(steps, round(pixels * 1.7), style), [(row, col)])
            if isinstance(hunter, Wolf):
                self.blit_at(
                    ui, render_part("sleep", pixels * 2 // 3, style), [(row - 0.6, col + 0.6)]
                )
            else:
                self.blit_at(ui, render_part("coils", round(pixels * 1.2), style), [(row, col)])

    def _choose_pose(self, hunter: Hunter, is_waiting: bool) -> str:
        seconds = self._chase.fleece_left
        may_flicker = seconds < _FLEECE_WARNING_SECONDS and not self.style.reduced_motion
        if seconds and not (may_flicker and seconds % _FLICKER_SECONDS > _FLICKER_SECONDS / 2):
            return "frightened"
        if hunter is self._chase.captor:
            return "catch"
        if hunter.rest_left > 0 or hunter.stun_left > 0:
            return "strain"
        return "stand" if is_waiting or self._chase.captor else "walk"

    def _draw_searches(self, ui: Ui) -> None:
        """Draw the wolves' tracks and the others' plans, with at most one arrow on a tile."""
        arrows: dict[Position, tuple[str, Direction]] = {}  # each with its colour
        for hunter in self._chase.hunters:
            if isinstance(hunter, Wolf):
                self._draw_marks(ui, "paw", "wolf", hunter.visited)
                continue
            colour = "astar" if isinstance(hunter, Snake) else "danger"
            for tile, following in pairwise(hunter.plan):
                arrows[tile] = colour, _get_direction(tile, following)
            if isinstance(hunter, Snake) and hunter.target and hunter.plan:
                self._draw_marks(ui, "outline", colour, [hunter.target])
        for tile, (colour, direction) in arrows.items():
            self._draw_marks(ui, "chevron", colour, [tile], direction)


@surface_cache
def _render_walls(arena: Arena, size: tuple[int, int], style: BoardStyle) -> pygame.Surface:
    """Render the walls and floor of `arena`. They never change, so a frame needs only one blit."""
    terrain, image = arena.maze.terrain, sprites.create_opaque_surface(size)
    image.fill(style.get_colour("sky"))
    BoardView(terrain).draw(image, Camera(terrain.shape, image.get_rect()), style, blocking=True)
    return image


@cache
def _get_direction(start: Position, end: Position) -> Direction:
    return Direction.from_offset((end[0] - start[0], end[1] - start[1]))


def _render_thread_tile(
    tile: Position, path: Sequence[Position], pixels: int, style: BoardStyle
) -> pygame.Surface:
    """Render the thread on `tile`, joined to the other one or two tiles of `path`."""
    first, *others = sorted(_get_direction(tile, other) for other in path if other != tile)
    if not others or others[0] - first == 4:
        return render_part("thread-straight" if others else "thread-end", pixels, style, 45 * first)
    return render_part(
        "thread-corner", pixels, style, 45 * first if others[0] - first == 2 else 270
    )


@surface_cache
def _render_mark(
    kind: str, colour: str, direction: int, pixels: int, style: BoardStyle
) -> pygame.Surface:
    svg = art.rotate_drawing(art.get_part("sprites/marks", kind, colour), 45 * direction)
    return sprites.render(svg, pixels, style)


@surface_cache
def _render_strip(size: tuple[int, int], colour: int) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)
    image.fill(pygame.Color(colour))
    return image


@surface_cache
def _render_timer(steps: int, pixels: int, style: BoardStyle) -> pygame.Surface:
    """Render a ring of which `steps` out of `_TIMER_STEPS` are drawn."""
    angle = math.tau * min(steps / _TIMER_STEPS, 0.999)
    end = f"{50 + 45 * math.sin(angle):.1f} {50 - 45 * math.cos(angle):.1f}"
    arc = f'<path d="M50 5A45 45 0 {int(angle > math.pi)} 1 {end}" fill="none"'
    outline = f'{arc} stroke="var(--backdrop)" stroke-width="10"/>'
    return sprites.render(f'{outline}{arc} stroke="var(--mark)" stroke-width="5"/>', pixels, style)
