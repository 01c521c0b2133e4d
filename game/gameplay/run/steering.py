"""Converts key presses and releases into moves: queueing, auto-repeat and diagonal chords."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass

from game.maze import Direction

REPEAT_DELAY = 0.17  # seconds; a press that is shorter is a tap, and makes one move
CHORD_WINDOW = 0.05  # seconds; two key events within this form a chord


@dataclass
class DirectionPress:
    choices: tuple[Direction, ...]  # the first that is not blocked is taken
    start_time: float
    dash: bool = False
    is_closed: bool = False  # whether it can no longer join a chord


class Steering:
    def __init__(self, *, diagonals: bool) -> None:
        self._diagonals = diagonals
        self._now = 0.0
        self._held: dict[Direction, float] = {}  # when each may repeat, the newest last
        self._presses: deque[DirectionPress] = deque()
        self._new_keys: set[Direction] = set()  # whose repeat delay began in this frame
        self._new_presses: list[DirectionPress] = []

    @property
    def backlog(self) -> int:
        return len(self._presses)

    def begin_frame(self, seconds: float) -> None:
        """Shift the timestamps of this frame's input by `seconds`. Call it before `tick`.

        That time elapsed before the events were received. If it counted as time held, a tap during
        a slow frame would auto-repeat.
        """
        for direction in self._new_keys & self._held.keys():
            self._held[direction] += seconds
        for press in self._new_presses:
            press.start_time += seconds
        self._new_keys, self._new_presses = set(), []

    def tick(self, seconds: float) -> None:
        self._now += seconds

    def press(self, direction: Direction, *, dash: bool = False) -> None:
        self._held.pop(direction, None)
        self._held[direction] = self._now + REPEAT_DELAY
        choices = self._list_choices()
        if len(choices) > 1 and self._presses and self._is_chord_open(self._presses[-1]):
            self._presses.pop()
        self._presses.append(DirectionPress(choices, self._now, dash))
        self._new_keys.add(direction)
        self._new_presses.append(self._presses[-1])
        if dash:
            self._held[direction] = float("inf")  # no auto-repeat past the junction

    def tap(self, direction: Direction) -> None:
        """Queue one move in `direction` that neither repeats nor joins a chord."""
        self._presses.append(DirectionPress((direction,), self._now, is_closed=True))

    def retain_held(self, still_held: Collection[Direction]) -> None:
        """Release every direction that is not in `still_held`."""
        for direction in self._held.keys() - still_held:
            del self._held[direction]
            for other, ready in self._held.items():
                if self._diagonals and ready < self._now + CHORD_WINDOW:
                    self._held[other] = self._now + CHORD_WINDOW
                    self._new_keys.add(other)

    def clear(self) -> None:
        self._held.clear()
        self._presses.clear()

    def close_chord(self) -> None:
        """Stop waiting for a second key to make the last press a diagonal."""
        if self._presses:
            self._presses[-1].is_closed = True

    def pop_press(self) -> DirectionPress | None:
        """Remove and return the oldest press, or None while it may still become a diagonal."""
        if not self._presses or (self.backlog == 1 and self._is_chord_open(self._presses[0])):
            return None
        return self._presses.popleft()

    def get_repeat_directions(self) -> tuple[Direction, ...]:
        """Return the directions that the held keys auto-repeat, in order of priority."""
        if self._presses or not self._held:
            return ()
        return self._list_choices() if next(reversed(self._held.values())) <= self._now else ()

    def get_repeat_delay(self, press: DirectionPress) -> float:
        return press.start_time + REPEAT_DELAY - self._now

    def _list_choices(self) -> tuple[Direction, ...]:
        """Return the held directions by priority: the newest first, then a perpendicular one.
        If diagonals are enabled, their combination precedes both.
        """
        newest, *older = reversed(self._held)
        perpendicular = [held for held in older if not held.diagonal and (held - newest) % 4 == 2]
        if not perpendicular:
            return (newest,)
        if not self._diagonals:
            return newest, perpendicular[0]
        (row, col), (other_row, other_col) = newest.offset, perpendicular[0].offset
        return Direction.from_offset((row + other_row, col + other_col)), newest, perpendicular[0]

    def _is_chord_open(self, press: DirectionPress) -> bool:
        first = press.choices[0]
        is_recent = not press.is_closed and self._now - press.start_time < CHORD_WINDOW
        return self._diagonals and is_recent and not first.diagonal and first in self._held
