"""Mouse drags on a board that move an end or draw walls."""

from dataclasses import replace

import pygame

from game.editing.tools.shapes import rasterize_line
from game.maze import Position
from game.runtime.i18n import _
from game.scenes.solve.model import SolveModel
from game.teaching.queries import has_twin
from game.ui import PointerEvent
from game.ui.actions.solve import SolveAction

_GRAB_RADIUS = 8  # pixels; an end can be grabbed from this distance at any zoom


class BoardDrag:
    def __init__(self, model: SolveModel) -> None:
        self._model = model
        self._dragged_end: Position | None = None
        self._stroke: tuple[Position, bool] | None = None  # its last tile, and whether it builds

    def handle_event(self, event: PointerEvent) -> bool:
        """Move an end or draw walls. Return whether `event` was part of such a drag."""
        model = self._model
        position = model.pointing.get_tile_at(event.position)
        if event.kind == "down" and event.button == pygame.BUTTON_LEFT and position:
            self._dragged_end = self._find_end_near(position)
            if self._dragged_end is None and model.tool is SolveAction.WALL:
                self._stroke = position, not self._is_wall(position)
        if not (self._dragged_end or self._stroke) or event.kind == "wheel":
            return False
        model.set_dragging(event.kind != "up")
        if event.kind == "up":
            if self._dragged_end and position and self._is_wall(position):
                message = _("{position} is a wall. Choose an open tile.")
                model.session.show_warning(message.format(position=position))
            self._dragged_end = self._stroke = None
        elif position and self._stroke:
            self._draw_walls(*self._stroke, position)
        elif position and self._dragged_end and event.kind == "move":
            self._move_end(self._dragged_end, position)
        return True

    def _draw_walls(self, start: Position, builds: bool, end: Position) -> None:
        """Set the tiles from `start` to `end` to wall if `builds`, or else to floor."""
        query, maze = self._model.query, self._model.maze
        crossed = {(row, col) for row, col in rasterize_line(start, end).tolist()}
        changed = {
            position
            for position in crossed.difference(query.ends)
            if self._is_wall(position) != builds and not has_twin(maze, position)
        }
        self._stroke = end, builds
        self._model.set_query(replace(query, toggled=query.toggled ^ changed))

    def _move_end(self, end: Position, target: Position) -> None:
        if target not in self._model.query.ends and not self._is_wall(target):
            self._model.set_query(self._model.query.move_end(end, target))
            self._dragged_end = target

    def _find_end_near(self, position: Position) -> Position | None:
        def measure_distance(end: Position) -> int:
            return max(abs(end[0] - position[0]), abs(end[1] - position[1]))

        nearest = min(self._model.query.ends, key=measure_distance)
        radius = _GRAB_RADIUS // self._model.pointing.camera.scale
        return nearest if measure_distance(nearest) <= radius else None

    def _is_wall(self, position: Position) -> bool:
        return self._model.maze.is_wall(position) != (position in self._model.query.toggled)
