"""Translates mouse and keyboard input into tool events and camera movement."""

from collections.abc import Callable

import pygame

from game.editing.tools.toolbox import Tool
from game.maze import Direction, Position
from game.runtime.errors import MazeError
from game.runtime.i18n import N_
from game.scenes.edit.context import EditorContext
from game.ui import PointerEvent, Reply
from game.ui.actions.edit import EditAction

_STRIDE = 10  # tiles that the cursor moves with Shift
_SCROLL_RATE = 8  # pixels per second, per pixel of distance outside the viewport
_TWO_POINT_TOOLS = (Tool.LINE, Tool.RECTANGLE, Tool.SELECT)


class ToolInput:
    def __init__(self, editor: EditorContext) -> None:
        self._editor = editor
        self._tools, self._camera = editor.tools, editor.camera
        self._controls = editor.session.controls
        self._dragging = False  # whether the held button went down on the board
        self._on_minimap = False  # whether it went down on the minimap
        self._key_down = False  # whether the tool was pressed by a key that is still held
        # handles the next press instead of the tool
        self.on_tile_picked: Callable[[], Reply] | None = None

    def on_pointer(self, pointer: PointerEvent) -> Reply:
        if self._pan_by_minimap(pointer):
            return None
        inside = self._camera.viewport.collidepoint(pointer.position)
        panning = EditAction.PAN in self._controls.held or pointer.button == pygame.BUTTON_MIDDLE
        match pointer.kind:
            case "wheel" if inside:
                self._camera.zoom(pointer.wheel, at=pointer.position)
                self._track_pointer(pointer.position)
            case "move" if panning and (inside or self._dragging):
                self._camera.pan(*pointer.delta)
            case "move" if inside or self._dragging:
                self._track_pointer(pointer.position)
            case "move":
                self._editor.is_cursor_visible = False
            case "down" if inside:
                self._dragging = True
                if not panning:
                    self._track_pointer(pointer.position)
                    return self._press(erase=pointer.button == pygame.BUTTON_RIGHT)
            case "up" if self._dragging:
                self._dragging = False
                self._tools.release()
        return None

    def step(self, direction: Direction) -> None:
        self._handle_key_release()  # the key may have been released earlier in this frame
        editor = self._editor
        stride = _STRIDE if self._controls.shift else 1
        row, col = editor.cursor
        down, across = direction.offset
        self.move_cursor((row + down * stride, col + across * stride))

    def move_cursor(self, position: Position) -> None:
        self._move(self._editor.draft.box.clamp(position))
        self._camera.reveal(self._editor.cursor)

    def apply(self) -> Reply:
        """Press the tool at the cursor.

        Holding the key drags; a shape also accepts one press at each end.
        """
        if self._tools.gesture:
            self._tools.release()
            return None
        self.move_cursor(self._editor.cursor)
        self._key_down = True
        return self._press(erase=False)

    def erase(self) -> None:
        if self._editor.is_cursor_visible or self._tools.selection.box:
            self._tools.erase(self._editor.cursor)

    def cancel(self) -> bool:
        """Cancel tile picking or the tool's operation. Return whether there was either."""
        callback, self.on_tile_picked = self.on_tile_picked, None
        return callback is not None or self._tools.cancel()

    def update(self, seconds: float) -> None:
        self._handle_key_release()
        if self._dragging and self._tools.gesture and not self._camera.fitted:
            pointer = pygame.Rect(self._controls.pointer, (1, 1))
            offset = pygame.Vector2(pointer.clamp(self._camera.viewport).topleft) - pointer.topleft
            if offset:
                self._camera.pan(*offset * _SCROLL_RATE * seconds)
                self._track_pointer(pointer.topleft)

    def _pan_by_minimap(self, pointer: PointerEvent) -> bool:
        """Centre the camera on a minimap press or drag. Return whether `pointer` was consumed."""
        editor = self._editor
        if self._dragging or pointer.kind == "wheel":
            return False
        tile = editor.minimap.get_tile_at(pointer.position) if editor.is_minimap_visible else None
        if not (tile or self._on_minimap):
            return False
        if pointer.kind != "move":
            self._on_minimap = pointer.kind == "down"
        if tile and self._on_minimap:
            self._camera.centre_on(tile)
        editor.is_cursor_visible = False
        return True

    def _handle_key_release(self) -> None:
        if self._key_down and EditAction.APPLY not in self._controls.held:
            self._key_down = False
            gesture = self._tools.gesture
            if gesture and not (gesture.tool in _TWO_POINT_TOOLS and gesture.start == gesture.end):
                self._tools.release()

    def _track_pointer(self, pixel: tuple[int, int]) -> None:
        """Move the cursor to `pixel`, even off the board, so that a stroke across the edge keeps
        its slope.
        """
        board, scale = self._camera.board_rect, self._camera.scale
        position = int((pixel[1] - board.y) // scale), int((pixel[0] - board.x) // scale)
        gesture = self._tools.gesture
        boxed = gesture and gesture.tool is Tool.RECTANGLE
        self._move(self._editor.draft.box.clamp(position) if boxed else position)

    def _move(self, position: Position) -> None:
        editor = self._editor
        editor.is_cursor_visible = editor.draft.box.contains(position)
        if position != editor.cursor:
            editor.cursor = position
            self._tools.move(position)

    def _press(self, erase: bool) -> Reply:
        editor = self._editor
        if callback := self.on_tile_picked:
            self.on_tile_picked = None
            return None if erase else callback()
        try:
            fill = self._tools.press(editor.cursor, erase=erase, shift=self._controls.shift)
        except MazeError as error:
            editor.report_error(str(error))
            return None
        return editor.run_job(N_("Filling…"), fill.find, fill.paint) if fill else None
