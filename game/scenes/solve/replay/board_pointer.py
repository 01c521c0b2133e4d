"""Mouse and cursor input for boards that share one camera."""

import math
from collections.abc import Sequence
from functools import partial

import pygame

from game.maze import Direction, Position
from game.ui import Command, PointerEvent, Session
from game.ui.actions import Action, Common, Cursor
from game.ui.actions.solve import ReplayAction
from game.ui.input.controls import Device
from game.view import BoardStyle, Camera, draw_marks
from game.view.display_list import Target

_CLICK_TOLERANCE = 6  # pixels that the mouse may move within a click
_SHIFT_STRIDE = 10  # tiles that the cursor moves with Shift


class BoardPointer:
    def __init__(self, session: Session, shape: tuple[int, ...]) -> None:
        self.camera = Camera(shape)
        self.viewports: Sequence[pygame.Rect] = ()
        self.cursor: Position | None = None  # while it is set, the arrow keys move it
        self._controls = session.controls
        self._pressed_at: tuple[int, int] | None = None
        self._panning = False

    @property
    def pointed_position(self) -> Position | None:
        if self._controls.device is Device.MOUSE:
            return self.get_tile_at(self._controls.pointer)
        return self.cursor

    def get_commands(self) -> dict[Action, Command]:
        commands: dict[Action, Command] = {}
        if self.cursor:
            commands = {action: partial(self._move_cursor, action.direction) for action in Cursor}
            commands[Common.BACK] = self.hide_cursor
        return commands | {
            ReplayAction.ZOOM_IN: partial(self._zoom, 1),
            ReplayAction.ZOOM_OUT: partial(self._zoom, -1),
            ReplayAction.FIT: self.camera.fit,
        }

    def reset(self, shape: tuple[int, ...]) -> None:
        """Hide the cursor, and fit the camera to a maze of `shape`."""
        self.camera.shape, self.cursor = shape, None
        self.camera.fit()

    def show_cursor(self, position: Position) -> None:
        self.cursor = position
        self.camera.reveal(position)

    def hide_cursor(self) -> None:
        self.cursor = None

    def get_tile_at(self, point: tuple[int, int]) -> Position | None:
        return self.camera.get_tile_at(point) if self._select_viewport(point) else None

    def handle_event(self, pointer: PointerEvent) -> Position | None:
        """Zoom or pan for `pointer`. Return the clicked position if the event completes a click."""
        if pointer.kind == "wheel" and self._select_viewport(pointer.position):
            self.camera.zoom(pointer.wheel, pointer.position)
        elif pointer.kind == "down":
            self._pressed_at = pointer.position if self._select_viewport(pointer.position) else None
            self._panning = False
        elif pointer.kind == "move" and self._pressed_at:
            self._panning |= math.dist(pointer.position, self._pressed_at) > _CLICK_TOLERANCE
            if self._panning:
                self.camera.pan(*pointer.delta)
        elif pointer.kind == "up":
            pressed_at, self._pressed_at = self._pressed_at, None
            return self.get_tile_at(pressed_at) if pressed_at and not self._panning else None
        return None

    def mark_tile(
        self, target: Target, style: BoardStyle, kind: str, position: Position | None, colour: str
    ) -> None:
        """Draw a mark of `kind` at `position`, unless that is None, on every board."""
        if position is None:
            return
        for viewport in self.viewports:
            self.camera.viewport = viewport
            draw_marks(target, self.camera, kind, [position], style.get_colour(colour))

    def _select_viewport(self, point: tuple[int, int]) -> bool:
        """Set the camera's viewport to the board under `point`. Return whether there is one."""
        viewport = next((rect for rect in self.viewports if rect.collidepoint(point)), None)
        self.camera.viewport = viewport or self.camera.viewport
        return viewport is not None

    def _zoom(self, notches: int) -> None:
        self.camera.zoom(notches, self.camera.to_screen(self.cursor) if self.cursor else None)

    def _move_cursor(self, direction: Direction) -> None:
        assert self.cursor is not None
        stride = _SHIFT_STRIDE if self._controls.shift else 1
        row, col = (
            min(max(coordinate + stride * offset, 0), size - 1)
            for coordinate, offset, size in zip(
                self.cursor, direction.offset, self.camera.shape, strict=True
            )
        )
        self.show_cursor((row, col))
