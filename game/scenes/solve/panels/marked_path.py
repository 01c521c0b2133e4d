"""A student's answer over the maze: the correct prefix, the first mistake and the remainder."""

import numpy as np

from game.maze import Maze, Position
from game.teaching.marking.mark import Mark
from game.view import BoardStyle, Camera, PathLayer, Target, draw_marks


class MarkedPath:
    """Construction is linear in the answer's length, so it belongs in a job."""

    def __init__(self, mark: Mark, maze: Maze, joined: bool = True) -> None:
        """If `joined` is false (a visit order), positions are drawn as dots with no line."""
        self.mark = mark
        positions = np.array(mark.positions, np.int32).reshape(-1, 2)
        mistake_index = len(positions) if mark.first_wrong is None else mark.first_wrong
        self.mistake: Position | None = None
        if mistake_index < len(positions):  # a position outside the grid is clamped to its edge
            row, col = positions[mistake_index].clip(0, np.subtract(maze.terrain.shape, 1)).tolist()
            self.mistake = row, col
        self.correct_prefix = correct_prefix = positions[:mistake_index]
        self.line = (
            PathLayer(correct_prefix, "thread", maze.terrain)
            if joined and len(correct_prefix)
            else None
        )
        dots = positions[mistake_index + 1 :] if joined else correct_prefix
        self._dots = dots[((dots >= 0) & (dots < maze.terrain.shape)).all(axis=1)]

    def draw_marks(self, target: Target, camera: Camera, style: BoardStyle) -> None:
        """Draw everything except `line`, which the board draws as a layer."""
        draw_marks(target, camera, "dot", self._dots, style.get_colour("thread", 190))
        for kind in ("outline", "cross") if self.mistake else ():
            draw_marks(target, camera, kind, np.array([self.mistake]), style.get_colour("danger"))
