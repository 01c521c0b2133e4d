"""Animation of a move (the hero's part, then each step of the minotaur), and of a ghost."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from game.gameplay.run.move_sequence import MoveSequence
from game.gameplay.saves.recording import Recording
from game.maze import FloatPosition, Maze, Move, Position

STEP_SECONDS = 0.115

_MUD_SLOWNESS = 3
_MINOTAUR_STEP_SECONDS, _CATCH_SECONDS = 0.16, 0.7
_MOVING_FRACTION = 0.7  # of each step's duration; the pause makes the two steps distinguishable


def compute_move_duration(move: Move, step_seconds: float = STEP_SECONDS) -> float:
    """Return the seconds that `move` takes: sublinear in a slide's length, and longer in mud."""
    return float(
        step_seconds * max(move.distance, 1) ** 0.6 * (_MUD_SLOWNESS if move.cost > 1 else 1)
    )


def interpolate(start: Position, end: Position, fraction: float) -> FloatPosition:
    return start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction


class Animation:
    seconds: float
    progress = 0.0  # from 0 to 1

    def advance(self, seconds: float) -> float:
        """Advance by `seconds`. Return the unused time, which is negative until the end."""
        remaining = seconds - (1 - self.progress) * self.seconds
        self.progress = min(self.progress + seconds / self.seconds, 1)
        return remaining


@dataclass
class MoveAnimation(Animation):
    """The hero's part of `move` or, for an undo, the whole move `backwards`."""

    move: Move
    seconds: float
    backwards: bool = False

    @property
    def fraction(self) -> float:
        """The hero's position between the move's start (0) and its end (1)."""
        return 1 - self.progress if self.backwards else self.progress

    @property
    def point(self) -> FloatPosition:
        return self.move.interpolate_position(self.fraction)


@dataclass
class MinotaurAnimation(Animation):
    """One step of the minotaur. If `start` equals `end`, it shows the catch."""

    start: Position
    end: Position
    seconds: float

    @property
    def is_catch(self) -> bool:
        return self.start == self.end

    @property
    def point(self) -> FloatPosition:
        return interpolate(self.start, self.end, min(self.progress / _MOVING_FRACTION, 1))


def create_minotaur_animations(move: Move) -> list[MinotaurAnimation]:
    """Return the animations of the minotaur's reply to `move`, omitting blocked steps."""
    if move.before.minotaur is None:
        return []
    steps = pairwise([move.before.minotaur, *move.minotaur_steps])
    catch = MinotaurAnimation(move.after.position, move.after.position, _CATCH_SECONDS)
    walk = [
        MinotaurAnimation(*step, _MINOTAUR_STEP_SECONDS) for step in steps if step[0] != step[1]
    ]
    return [*walk, catch] if move.caught else walk


def is_minotaur_blocked(move: Move) -> bool:
    """Return whether the minotaur took fewer than two steps in `move` without catching the hero."""
    positions = {move.before.minotaur, *move.minotaur_steps}
    return move.before.minotaur is not None and not move.caught and len(positions) < 3


def compute_heading(minotaur: Position, hero: Position) -> Position:
    """Return the offset that `minotaur` tries first towards `hero`: horizontal, else vertical."""
    down, across = ((to > at) - (to < at) for at, to in zip(minotaur, hero, strict=True))
    return (0, across) if across else (down, 0)


class Ghost:
    """Plays back `recording` at its recorded speed."""

    def __init__(self, maze: Maze, recording: Recording) -> None:
        self._route = MoveSequence.simulate(maze, maze.start, recording.directions)
        self._times = recording.times[: self._route.steps]
        self.seconds = float(self._times.max(initial=0)) + 1  # when its last animation has ended

    def get_point(self, seconds: float) -> FloatPosition:
        """Return the ghost's interpolated position at run time `seconds`."""
        step = int(np.searchsorted(self._times, np.float32(seconds))) - 1
        if step < 0:
            return self._route.maze.entry
        move, (start_time, *following) = (
            self._route.get_move(step),
            self._times[step : step + 2].tolist(),
        )
        duration = min([compute_move_duration(move), *(time - start_time for time in following)])
        return move.interpolate_position((seconds - start_time) / duration if duration > 0 else 1)
