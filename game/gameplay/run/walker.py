"""Applies a run's moves over time, from player input or from a planned path.

A move is applied when its animation starts, so the display lags by at most one move. A move on
which the minotaur catches the hero is animated forwards and backwards, but is never applied.
"""

import math
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from game.gameplay.run.animation import (
    STEP_SECONDS,
    MinotaurAnimation,
    MoveAnimation,
    compute_move_duration,
    create_minotaur_animations,
    interpolate,
)
from game.gameplay.run.junctions import generate_dash_moves
from game.gameplay.run.move_sequence import Directions
from game.gameplay.run.run import Run
from game.gameplay.run.steering import Steering
from game.maze import Direction, FloatPosition, Move, Position

_DASH_SECONDS = 0.06
_UNDO_SECONDS, _RELEASE_SECONDS = 0.08, 0.2
_SPEEDUP_PER_PRESS = 0.6  # per queued press, so that the animation keeps up with fast input
_RACING_SECONDS = 0.02  # per move; the camera cannot track a faster path
_MAX_PLAN_SECONDS = 9.0


class Departed(NamedTuple):
    move: Move


class Arrived(NamedTuple):
    move: Move
    gem: bool  # whether it collected one


class Bumped(NamedTuple):
    move: Move


class Rewound(NamedTuple):
    """Moves were undone: by a command, or by a press into the taut thread."""


class Halted(NamedTuple):
    """A dash, held key or planned path stopped before `move`, on which the hero would be caught."""

    move: Move


class MinotaurStepped(NamedTuple):
    to: Position


class MinotaurReplied(NamedTuple):
    """The minotaur finished its steps in reply to `move`, and may have caught the hero."""

    move: Move


WalkerEvent: TypeAlias = (
    Departed | Arrived | Bumped | Rewound | Halted | MinotaurStepped | MinotaurReplied
)


class Walker:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.steering = Steering(diagonals=run.maze.moves != "4")
        self.animation: MoveAnimation | None = None
        self.caught: Move | None = None  # while that move is being shown
        self._minotaur_animations: deque[MinotaurAnimation] = deque()  # played after `animation`
        self._pending_reply: Move | None = None  # the move that they belong to
        self._dash: Iterator[Direction] | None = None
        self._plan: Directions | None = None
        self._plan_seconds = 0.0  # the maximum duration of one planned move
        self._events: list[WalkerEvent] = []
        self._was_moving = False  # so a held key bumps once, on reaching the wall

    @property
    def point(self) -> FloatPosition:
        """The hero's interpolated position."""
        if self.animation:
            return self.animation.point
        return (self.caught.after if self.caught else self.run.state).position

    @property
    def minotaur_animation(self) -> MinotaurAnimation | None:
        """The minotaur's current animation, if any."""
        return (
            self._minotaur_animations[0]
            if self._minotaur_animations and not self.animation
            else None
        )

    @property
    def minotaur_point(self) -> FloatPosition | None:
        """The minotaur's interpolated position, or None if the maze has none."""
        if self.minotaur_animation:
            return self.minotaur_animation.point
        if self.animation is None:
            return self.run.state.minotaur
        before, after = self.animation.move.before.minotaur, self.animation.move.after.minotaur
        if before and after and self.animation.backwards:
            return interpolate(before, after, self.animation.fraction)
        return before

    @property
    def following(self) -> bool:
        return self._plan is not None

    @property
    def racing(self) -> bool:
        """Whether a planned path is being followed too fast for the camera to track."""
        return self.following and self._plan_seconds < _RACING_SECONDS

    @property
    def idle(self) -> bool:
        moving = self.animation or self._minotaur_animations
        return not (moving or self.following or self._dash or self.steering.backlog)

    def press(self, direction: Direction, *, dash: bool = False) -> None:
        """Handle a key press.

        It cancels a planned path or a dash; a second `dash` is queued instead.
        """
        if direction not in self.run.maze.directions or self._being_caught:
            return
        self._plan = None
        if not dash or (self.animation and direction == self.animation.move.direction.opposite):
            self._dash = None
        self.steering.press(direction, dash=dash)

    def queue_move(self, direction: Direction) -> None:
        """Queue exactly one move in `direction`, which may be `WAIT`."""
        if not self._being_caught:
            self._plan = self._dash = None
            self.steering.tap(direction)

    def flush_input(self) -> None:
        """Apply all queued moves immediately, so that the next command acts on their result."""
        self.steering.close_chord()
        while (self.steering.backlog or self._dash) and not self.run.won:
            while animation := self.animation or self.minotaur_animation:
                self._finish(animation)
            self._start_pressed_move(0)

    def follow_path(self, directions: Directions) -> None:
        """Follow `directions`, at a speed that increases with their count."""
        self.stop()
        if len(directions):
            self._plan, self._plan_seconds = directions, _MAX_PLAN_SECONDS / len(directions)

    def stop(self) -> None:
        """Discard all queued moves. The current animation continues."""
        self._plan = self._dash = None
        self.steering.clear()

    def rewind(self, steps: int) -> None:
        self.stop()
        self._animate_rewind(steps)

    def update(self, seconds: float) -> list[WalkerEvent]:
        self.steering.tick(seconds)
        self.run.tick(seconds)
        # Unused time carries over to the next animation, so speed is independent of frame rate.
        while (
            animation := self.animation or self.minotaur_animation or self._start_next_move(seconds)
        ):
            speedup = 1 + self.steering.backlog * _SPEEDUP_PER_PRESS
            if (seconds := animation.advance(seconds * speedup) / speedup) < 0:
                break
            self._finish(animation)
            if not self._minotaur_animations:
                seconds = self._skip_ahead(seconds)
        events, self._events = self._events, []
        return events

    @property
    def _being_caught(self) -> bool:
        """Whether a catch is being animated. Input is ignored meanwhile, as the move is undone."""
        return self.caught is not None and bool(self._minotaur_animations)

    def _animate_rewind(self, steps: int) -> None:
        self.animation = self.caught = self._pending_reply = None
        self._minotaur_animations.clear()
        if steps == self.run.steps - 1:
            move = self.run.route.get_move(steps)
            self.animation = MoveAnimation(
                move, compute_move_duration(move, _UNDO_SECONDS), backwards=True
            )
        self.run.rewind(steps)
        self._events.append(Rewound())

    def _finish(self, animation: MoveAnimation | MinotaurAnimation) -> None:
        """End `animation`, and emit the event for the next phase of the same move."""
        if isinstance(animation, MinotaurAnimation):
            self._minotaur_animations.popleft()
        elif animation.backwards:
            self.animation = self.caught = None
        else:
            self.animation = None
            gem = self.run.gems.get(animation.move.after.position) == self.run.steps
            self._events.append(Arrived(animation.move, gem and not self.caught))
        if self.minotaur_animation and not self.minotaur_animation.is_catch:
            self._events.append(MinotaurStepped(self.minotaur_animation.end))
        elif self._pending_reply:
            self._events.append(MinotaurReplied(self._pending_reply))
            self._pending_reply = None
        elif self.caught:
            self.animation = MoveAnimation(self.caught, _RELEASE_SECONDS, backwards=True)

    def _skip_ahead(self, seconds: float) -> float:
        """Apply without animation the planned moves that fit in `seconds`.

        Return the unused time.
        """
        if self._plan is None:
            return seconds
        count = min(math.floor(seconds / self._plan_seconds), len(self._plan) - 1)
        if count > 1:
            self.run.advance(self._plan[:count])
            self._plan = self._plan[count:]
            return max(seconds - count * self._plan_seconds, 0)
        return seconds

    def _start_next_move(self, remaining_seconds: float) -> MoveAnimation | None:
        """Start the next move, if any, `remaining_seconds` before the end of the frame."""
        if self.run.won:
            self.stop()
        elif self._plan is not None:
            self._start_planned_move(self._plan)
        elif not self._start_pressed_move(remaining_seconds):
            move = self._choose(self.steering.get_repeat_directions(), bump=self._was_moving)
            self._was_moving = False
            if move:
                self._begin_if_safe(move, STEP_SECONDS)
        return self.animation

    def _start_pressed_move(self, remaining_seconds: float) -> MoveAnimation | None:
        if self._dash and (direction := next(self._dash, None)) is not None:
            return self._begin_if_safe(self.run.try_move(direction), _DASH_SECONDS)
        self._dash = None
        while not self.animation and (press := self.steering.pop_press()):
            move = self._choose(press.choices, bump=True)
            if move and press.dash:
                self._dash = generate_dash_moves(
                    self.run.board, self.run.maze, self.run.state, move.direction
                )
                return self._start_pressed_move(remaining_seconds)
            if move:
                # The first animation lasts until the key repeats, so a held key moves continuously.
                self._begin(
                    move, STEP_SECONDS, self.steering.get_repeat_delay(press) + remaining_seconds
                )
        return self.animation

    def _start_planned_move(self, plan: Directions) -> None:
        self._plan = plan[1:] if len(plan) > 1 else None
        if move_animation := self._begin_if_safe(
            self.run.try_move(Direction(int(plan[0]))), STEP_SECONDS
        ):
            animations = [move_animation, *self._minotaur_animations]
            for animation in animations:
                animation.seconds = min(animation.seconds, self._plan_seconds / len(animations))

    def _choose(self, choices: tuple[Direction, ...], *, bump: bool) -> Move | None:
        """Return the first unblocked move of `choices`. If all are blocked, wind the thread in
        or, if `bump` is true, emit `Bumped`.
        """
        moves = [self.run.try_move(direction) for direction in choices]
        if move := next((move for move in moves if move.made or move.caught), None):
            return move
        if moves and (steps := self.run.find_wind_in_step(moves[0])) is not None:
            self._animate_rewind(steps)
        elif moves and bump:
            self._events.append(Bumped(moves[0]))
        self._was_moving &= not moves
        return None

    def _begin_if_safe(self, move: Move, step_seconds: float) -> MoveAnimation | None:
        """Start `move` if it is legal, else stop. Only an explicit press may lead to a catch."""
        if move.made:
            return self._begin(move, step_seconds)
        self.stop()
        self._events.append(Halted(move) if move.caught else Bumped(move))
        return None

    def _begin(self, move: Move, step_seconds: float, min_seconds: float = 0.0) -> MoveAnimation:
        if move.caught:
            self.stop()
            self.caught = move
        else:
            self.run.move(move.direction)
        self._was_moving = True
        self._events.append(Departed(move))
        self._minotaur_animations.extend(create_minotaur_animations(move))
        self._pending_reply = move if move.minotaur_steps and not self.run.won else None
        self.animation = MoveAnimation(
            move, max(compute_move_duration(move, step_seconds), min_seconds)
        )
        return self.animation
