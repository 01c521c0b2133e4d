"""Limits the camera to the explored region of a maze with fog."""

import math

import numpy as np

from game.gameplay.run.walker import Walker
from game.view import Camera

_EASING_RATE = 3  # per second


class ExploredRegion:
    def __init__(self, walker: Walker, camera: Camera) -> None:
        self.shows_whole_maze = False  # overrides the limit
        self._walker, self._camera = walker, camera
        self._visited = np.empty((2, 2))  # the bounding box of the hero's positions
        self._steps = 0  # the number of moves included in it
        self._changes = -1  # the run's, when it was last extended
        self._extent = np.zeros((2, 2))
        self.update(math.inf)

    def update(self, seconds: float) -> None:
        self._update_bounds()
        maze = self._walker.run.maze
        margin = max(maze.terrain.shape) if self.shows_whole_maze else maze.fog
        goal = np.add(self._visited, [[-margin], [margin + 1]]).clip(0, maze.terrain.shape)
        self._extent = goal + (self._extent - goal) * math.exp(-_EASING_RATE * seconds)
        top, left, bottom, right = self._extent.ravel().tolist()
        self._camera.extent = (top, left), (bottom, right)

    def _update_bounds(self) -> None:
        """Extend the bounding box by the new moves. Only a rewind to step 0 resets it."""
        run = self._walker.run
        if self._changes == run.changes:
            return
        self._changes = run.changes
        if self._steps == 0 or run.steps == 0:
            self._visited[:] = run.maze.entry
        new = run.board.get_hero_positions(run.route.states[min(self._steps, run.steps) :])
        both = np.concatenate([self._visited, new])
        self._visited, self._steps = np.array([both.min(axis=0), both.max(axis=0)]), run.steps
