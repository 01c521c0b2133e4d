"""The controls of a level: movement, pointer input, flags, camera and pause."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import partial

import pygame

from game.analysis.goals import Goal
from game.gameplay.help.assistance import Assistance, Notice
from game.gameplay.run.walker import Walker
from game.maze import Direction, Position, tiles
from game.runtime.i18n import N_, _
from game.scenes.play.board.lines import HelpLines
from game.scenes.play.board.play_board import PlayBoard
from game.scenes.play.importing import ImportingScreen
from game.ui import Area, Command, PointerEvent, Reply, Ui, do_nothing
from game.ui.actions import Action, Common, Walk
from game.ui.actions.play import PlayAction
from game.ui.dialogs.help import TAUT_THREAD
from game.view import draw_marks

_NOTICES = {
    Notice.TOO_LARGE: N_("This level is too large to check, so there is no help from here."),
    Notice.UNREACHABLE: N_(
        "A click walks only over plain floor that you have seen. Try a nearer tile."
    ),
    Notice.NOT_STRAIGHT: N_("In a puzzle you choose every turn: click along a straight line."),
    Notice.GEMS_MISSED: N_(
        "No way from here to every gem was found, so this hint leads to the exit."
    ),
    Notice.WALK_WAS_HELP: N_("That click chose many turns for you, so it counts as help."),
}
_ARROW_OFFSET = 0.72  # tiles from the hero's middle
_GOAL_ARROW_OFFSET = 0.62  # tiles from the goal's middle
_CLICK_TOLERANCE = 5  # pixels that the pointer may move in a click


class BoardScreen(ImportingScreen):
    has_board = True
    _pressed_on: Position | None = None  # the tile under the left button
    _on_minimap = False
    _drag_distance = 0

    def set_run(self, walker: Walker, assistance: Assistance, world: str) -> None:
        self.walker, self.assistance, self.run = walker, assistance, walker.run
        self.view = PlayBoard(self.session, walker, world)
        self.help_tiles = bytes([tiles.ENTRY, tiles.EXIT, tiles.WALL]) + self.run.maze.tile_types
        self.help_tiles += TAUT_THREAD * self.run.maze.taut
        self.help_pen_size = self.run.maze.pen
        self._lines = HelpLines(walker, assistance)
        self._pressed_on = None

    @property
    def music(self) -> str:
        return self.view.style.world

    @abstractmethod
    def pause(self) -> Reply: ...

    def get_commands(self) -> dict[Action, Command]:
        walks = [walk for walk in Walk if walk.direction in self.run.maze.directions]
        return {
            **super().get_commands(),
            **{walk: partial(self.walk, walk) for walk in walks},
            PlayAction.DASH: do_nothing,
            PlayAction.FLAG: self.toggle_flag_at_hero,
            PlayAction.ZOOM_IN: partial(self.view.zoom, 1),
            PlayAction.ZOOM_OUT: partial(self.view.zoom, -1),
            PlayAction.OVERVIEW: self.view.toggle_overview,
            Common.BACK: self.pause,
        }

    def toggle_flag_at_hero(self) -> None:
        self.toggle_flag(self.run.state.position)

    def read_keys(self, seconds: float) -> None:
        """Update the held keys. Call it before the walker is advanced by `seconds`."""
        self._release_keys()
        self.walker.steering.begin_frame(seconds)

    def _release_keys(self) -> None:
        held = self.session.controls.held
        self.walker.steering.retain_held(
            [walk.direction for walk in held if isinstance(walk, Walk)]
        )

    def handle_events(self, events: Iterable[object]) -> None:
        for event in events:
            if isinstance(event, Notice) and event in _NOTICES:
                self.session.show_toast(_(_NOTICES[event]))
            self.view.handle_event(event)

    def draw_board(self, ui: Ui, area: Area) -> None:
        if self.view.explored:  # the path extends beyond the explored region
            self.view.explored.shows_whole_maze = self.assistance.shows_full_path
        self.view.draw_board(ui, area, self._lines.collect_layers())
        if self.assistance.target:
            ring = self.view.style.get_colour("mark")
            draw_marks(ui.surface, self.view.camera, "ring", [self.assistance.target], ring)
        if goal := self.assistance.hints.goal:
            self._draw_goal(ui, goal)
        self._draw_suggested_move(ui)

    def _draw_goal(self, ui: Ui, goal: Goal) -> None:
        """Outline the tiles of `goal`, with an arrow on the edge by which the hero must enter."""
        camera, style = self.view.camera, self.view.style
        draw_marks(ui.surface, camera, "outline", goal.tiles, style.get_colour("hint"))
        if goal.direction is not None:
            self._draw_arrow(ui, goal.tiles[0], goal.direction, -_GOAL_ARROW_OFFSET)

    def _draw_suggested_move(self, ui: Ui) -> None:
        """Draw an arrow beside the hero, above the items that may cover the path's start."""
        direction = self.assistance.suggested_move
        if direction is not None and direction is not Direction.WAIT and self.walker.idle:
            self._draw_arrow(ui, self.run.state.position, direction, _ARROW_OFFSET)

    def _draw_arrow(self, ui: Ui, tile: Position, direction: Direction, offset: float) -> None:
        """Draw an arrow that points in `direction`, `offset` tiles that way from `tile`."""
        camera, style = self.view.camera, self.view.style
        (row, col), (down, across) = tile, direction.offset
        points = [(row + offset * down, col + offset * across)]
        draw_marks(ui.surface, camera, "badge", points, style.get_colour("backdrop"))
        draw_marks(ui.surface, camera, "pointer", points, style.get_colour("hint"), [direction])

    def on_focus_lost(self) -> Reply:
        return self.pause() if self.run.started and not self.run.won else None

    def on_pointer(self, pointer: PointerEvent) -> Reply:
        if pointer.kind == "wheel":
            self.view.zoom(pointer.wheel, pointer.position)
        elif pointer.button == pygame.BUTTON_LEFT:
            self._handle_left_button(pointer)
        elif pointer.button:
            self._handle_other_button(pointer)
        return None

    def walk(self, walk: Walk) -> None:
        self._release_keys()
        self.assistance.interrupt()
        self.walker.press(walk.direction, dash=PlayAction.DASH in self.session.controls.held)

    def set_target(self, tile: Position, *, dragged: bool) -> None:
        self.assistance.set_target(tile, dragged=dragged)

    def toggle_flag(self, position: Position) -> None:
        before = len(self.run.flags)
        self.run.toggle_flag(position)
        if len(self.run.flags) != before:
            self.session.play_sound("flag")

    def _handle_left_button(self, pointer: PointerEvent) -> None:
        """Walk to the clicked tile, and follow the pointer during a drag."""
        if pointer.kind == "down":
            self._on_minimap = self.view.pan_to_minimap_pixel(pointer.position)
            self._pressed_on = None
        elif self._on_minimap and pointer.kind == "move":
            self.view.pan_to_minimap_pixel(pointer.position)
        tile = self.view.camera.get_tile_at(pointer.position)
        if self._on_minimap or pointer.kind == "up" or tile is None or tile == self._pressed_on:
            return
        self._pressed_on, dragged = tile, pointer.kind == "move"
        if not (dragged and self.run.maze.terrain[tile] == tiles.WALL):
            self.set_target(tile, dragged=dragged)

    def _handle_other_button(self, pointer: PointerEvent) -> None:
        if pointer.kind == "down":
            self._drag_distance = 0
        elif pointer.kind == "move":
            self._drag_distance += sum(map(abs, pointer.delta))
            self.view.pan(*pointer.delta)
        elif pointer.button == pygame.BUTTON_RIGHT and self._drag_distance <= _CLICK_TOLERANCE:
            tile = self.view.camera.get_tile_at(pointer.position)
            if tile:
                self.toggle_flag(tile)
