"""Renders a run: the board, the hero and the thread, with a camera that follows the hero."""

import math
from collections.abc import Sequence
from dataclasses import replace

import pygame

from game.gameplay.run.walker import Rewound, Walker
from game.maze import Direction, FloatPosition, Move
from game.scenes.play.board.effects import Effects
from game.scenes.play.board.explored import ExploredRegion
from game.scenes.play.board.minotaur import MinotaurFigure
from game.scenes.play.board.thread import ThreadLine
from game.ui import Area, PointerEvent, Session, Ui
from game.view import (
    BoardStyle,
    BoardView,
    Camera,
    Fog,
    Layer,
    Minimap,
    draw_backdrop,
    draw_hero,
    draw_sprite,
)
from game.view.pieces import Pieces

_MIN_FIT_TILE_SIZE = 15  # points; below this the camera follows the hero
_SMALL_TILE_SIZE, _CLOSE_UP_TILE_SIZE = 22, 30
_LANTERN_MARGIN = 5  # tiles in view beyond the diameter of sight
_MINIMAP_SIZE = 170, 130
_VANISH_SECONDS = 0.35


class PlayBoard:
    def __init__(self, session: Session, walker: Walker, world: str) -> None:
        self.walker, self.run = walker, walker.run
        maze = self.run.maze
        self.camera = Camera(maze.terrain.shape)
        self.effects = Effects(session, maze, world)
        self.fog = Fog(self.run.visibility.seen, maze.fog) if self.run.visibility else None
        self.following = True  # False after the player pans
        self.lost = False  # selects the hero's sad sprite
        self.finished_for = 0.0  # seconds since the hero reached an exit
        self.explored = ExploredRegion(walker, self.camera) if self.fog else None
        self._session, self._world = session, world
        self._board = BoardView(maze.symbols, with_minotaur=False)
        self._minotaur = MinotaurFigure(session, walker, self._board)
        self._minimap = Minimap(maze.symbols)
        self._thread = ThreadLine(walker)
        self._sync_key: object = None  # changes when the views are out of date
        self._hidden_items_key: object = None  # changes with the set of collected items
        self._zoomed_by_player = False  # whether the player has chosen the zoom
        self._scale = 1.0
        self._surround = "backdrop"
        self._is_laid_out = False
        self._scale_before_race: float | None = None

    @property
    def style(self) -> BoardStyle:
        return self._session.get_style(self._world)

    @property
    def pieces(self) -> Pieces:
        """What the board shows, which lags behind the run during a move."""
        self._sync_with_run()
        return self._board.pieces

    @property
    def needs_zoom(self) -> bool:
        """Whether to show the zoom buttons: the tiles are small, or the player has zoomed."""
        small = self.camera.scale < _SMALL_TILE_SIZE * self._scale
        return self._is_laid_out and (small or self._zoomed_by_player or not self.camera.fitted)

    def handle_event(self, event: object) -> None:
        self.effects.handle_event(event)
        self._minotaur.handle_event(event)
        self.following |= isinstance(event, Rewound)

    def update(self, seconds: float) -> None:
        self.effects.update(seconds, self.walker.point)
        self._minotaur.update(seconds)
        self._thread.advance(seconds)
        arrived = self.run.won and self.walker.animation is None
        self.finished_for = self.finished_for + seconds if arrived else 0
        self.following |= self.walker.animation is not None
        if self.explored:
            self.explored.update(math.inf if self.style.reduced_motion else seconds)
        self._zoom_out_while_racing()
        if self.following:
            self.camera.track(self.walker.point, math.inf if self.style.reduced_motion else seconds)

    def zoom(self, notches: float, at: tuple[int, int] | None = None) -> None:
        self._zoomed_by_player = True
        self.following &= at is None
        self.camera.zoom(notches, at)

    def pan(self, dx: int, dy: int) -> None:
        self.following = False
        self.camera.pan(dx, dy)

    def handle_pointer(self, pointer: PointerEvent) -> None:
        """Zoom with the wheel, and pan with a drag of any button."""
        if pointer.kind == "wheel":
            self.zoom(pointer.wheel, pointer.position)
        elif pointer.kind == "move" and pointer.button:
            self.pan(*pointer.delta)

    def toggle_overview(self) -> None:
        """Switch between the whole maze and a close-up of the hero."""
        self._zoomed_by_player = self.following = True
        if self.camera.fitted:
            self.camera.zoom_to(max(_CLOSE_UP_TILE_SIZE * self._scale, 1.6 * self.camera.scale))
            self.camera.centre_on(self.walker.point)
        else:
            self.camera.fit()

    def show_finished(self, effects: Effects) -> None:
        """Show the whole maze without fog or hero, and continue the particles of `effects`."""
        self.effects, self.fog, self.finished_for = effects, None, _VANISH_SECONDS
        self.camera, self.explored = Camera(self.camera.shape), None
        self._zoomed_by_player = True

    def pan_to_minimap_pixel(self, pixel: tuple[int, int]) -> bool:
        """Centre the camera on the minimap tile at `pixel`. Return False if there is none."""
        tile = None if self.camera.fitted else self._minimap.get_tile_at(pixel)
        if tile:
            self.following = False
            self.camera.centre_on(tile)
        return tile is not None

    def draw_backdrop(self, ui: Ui) -> None:
        """Fill the window with the world's scenery. Call it before drawing anything else."""
        self._surround = "sky"
        draw_backdrop(ui.surface, self.style)

    def draw_board(
        self, ui: Ui, area: Area, layers: Sequence[Layer] = (), *, thread: bool = True
    ) -> None:
        # In fog, the board stays clear of the rounded corners of the darkness.
        self._fit_camera(area.inset(4) if self.fog else area)
        self._sync_with_run()
        self._thread.update(self.style.reduced_motion)
        layers = [*self._thread.layers, *layers] if thread else layers
        if self.fog:  # fog hides where the maze ends, too
            ui.fill(area, self.style.palette["fog"], 14)
        style = replace(self.style, surround="fog" if self.fog else self._surround)
        self._board.draw(ui.surface, self.camera, style, ui.clock, layers, self.fog)
        draw_sprite(ui.surface, self.camera, self.style, "flag", self.run.flags)

    def draw_ghost(self, ui: Ui, point: FloatPosition) -> None:
        if self.run.has_seen((round(point[0]), round(point[1]))):
            draw_hero(ui.surface, self.camera, self.style, ui.clock, point, ghost=True)

    def draw_foreground(self, ui: Ui, area: Area, preview: Move | None = None) -> None:
        """Draw the characters, particles and minimap. `preview` is the move being previewed."""
        effects, point = self.effects, self.walker.point
        is_caught = self.walker.caught is not None
        if not is_caught:
            self._minotaur.draw(ui, self.camera, self.style, preview)
        size = max(1 - self.finished_for / _VANISH_SECONDS, 0)
        if size > 0.1:
            pose = effects.facing, effects.rolled, effects.bump
            scene = ui.surface, self.camera, self.style, ui.clock
            draw_hero(*scene, point, *pose, round(size, 1), mood=self._choose_mood(preview))
        if is_caught:  # the minotaur covers the caught hero
            self._minotaur.draw(ui, self.camera, self.style, preview)
        if preview:
            self._board.draw_preview(
                ui.surface, self.camera, self.style, self.run.board, preview, self.fog
            )
        effects.particles.draw(ui.surface, self.camera, self.style)
        if not self.camera.fitted:
            corner = area.inset(8).cut_right(_MINIMAP_SIZE[0]).cut_top(_MINIMAP_SIZE[1]).rect
            if corner.inflate(ui.to_pixels(60), ui.to_pixels(60)).collidepoint(
                self.camera.to_screen(point)
            ):
                corner.bottom = area.inset(8).rect.bottom
            view = self.camera, self.style, point, self.fog, self.run.flags
            self._minimap.draw(ui.surface, corner, *view, self.walker.minotaur_point)

    def _choose_mood(self, preview: Move | None) -> str:
        walker = self.walker
        if (walker.caught and not walker.animation) or (preview and preview.caught):
            return "scared"
        if walker.animation and walker.animation.move.direction is Direction.WAIT:
            return "waiting"
        return "happy" if self.run.won else "sad" if self.lost else ""

    def _zoom_out_while_racing(self) -> None:
        """Show the whole maze while auto-solve is too fast to follow, and go back afterwards."""
        if self.walker.racing and self._scale_before_race is None:
            self._scale_before_race = self.camera.scale
            self.camera.fit()
        elif not (self.walker.racing or self.run.won or self._scale_before_race is None):
            self.camera.zoom_to(self._scale_before_race)
            self.camera.centre_on(self.walker.point)
            self._scale_before_race = None

    def _fit_camera(self, area: Area) -> None:
        """On the first frame and after a resize, fit the maze, or follow the hero if tiles are too
        small.
        """
        camera, resized = self.camera, self.camera.viewport.size != area.rect.size
        camera.viewport, self._scale = pygame.Rect(area.rect), area.scale
        if (resized or not self._is_laid_out) and not (
            self._zoomed_by_player or self.walker.racing
        ):
            camera.fit()
            # In fog, the lantern's circle should fill much of the view.
            lantern = area.rect.height / (2 * self.fog.radius + _LANTERN_MARGIN) if self.fog else 0
            if camera.scale < max(_MIN_FIT_TILE_SIZE * area.scale, 0.75 * lantern):
                camera.zoom_to(max(_CLOSE_UP_TILE_SIZE * area.scale, lantern))
                camera.centre_on(self.walker.point)

        self._is_laid_out = True

    def _sync_with_run(self) -> None:
        """Update the views from the run. An item stays visible until the animation reaches it."""
        run, animation = self.run, self.walker.animation
        if self.fog:
            self.fog.move(self.walker.point)
        caught = self.walker.caught
        is_forwards = animation is not None and not animation.backwards
        is_in_transit = animation is not None and is_forwards and animation.progress < 0.6
        awaits_reply = is_forwards or self.walker.minotaur_animation is not None
        if self._sync_key == (run.changes, is_in_transit, awaits_reply, caught):
            return
        if self.fog and run.visibility and (rows := run.visibility.take_changed_rows()):
            self.fog.refresh(rows)
        self._sync_key = run.changes, is_in_transit, awaits_reply, caught
        steps = run.steps - (is_in_transit and not caught)
        before = after = run.state
        if awaits_reply:
            before = run.route.get_state(max(run.steps - (not caught), 0))
            after = caught.after if caught else run.state
        # The plates, bars and pen follow the hero's part of a move, and then the minotaur's.
        state = before if is_in_transit else after._replace(minotaur=before.minotaur)
        old_pieces = self._board.pieces
        last_steps = (next(reversed(taken.items()), None) for taken in (run.gems, run.keys))
        hidden = tuple((last, last and last[1] <= steps) for last in last_steps)
        for board in (self._board, self._minimap.board):
            board.show_state(run.board, state, after.crates)
            if hidden != self._hidden_items_key:
                board.hide(at for at, step in (run.gems | run.keys).items() if step <= steps)
        self._hidden_items_key = hidden
        self.effects.handle_pieces(old_pieces, self._board.pieces)
