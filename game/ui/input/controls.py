"""The input state: held keys and buttons, the active device, and auto-repeat."""

from collections.abc import Hashable
from enum import Enum, auto

import pygame

from game.ui.actions import Action

_REPEAT_DELAY, _REPEAT_INTERVAL = 0.35, 0.06  # seconds


class Device(Enum):
    KEYBOARD = auto()
    MOUSE = auto()
    GAMEPAD = auto()


class InputState:
    def __init__(self) -> None:
        self.device = Device.KEYBOARD  # the one used last
        self.shift = False
        self.control = False  # Cmd on macOS
        self.pointer = (-1, -1)  # in pixels
        self.caret = pygame.Rect()  # of the text box that has the focus, in pixels
        self._down: dict[Hashable, Action | None] = {}
        self._until_repeat = 0.0
        self._just_changed = False

    @property
    def held(self) -> list[Action]:
        """The actions pressed on the current top screen and still held, oldest first."""
        return [action for action in self._down.values() if action]

    @property
    def any_down(self) -> bool:
        return bool(self._down)

    def is_down(self, source: Hashable) -> bool:
        return source in self._down

    def press(self, source: Hashable, action: Action | None) -> None:
        self._down[source] = action
        self._until_repeat, self._just_changed = _REPEAT_DELAY, True

    def release(self, source: Hashable) -> None:
        if self._down.pop(source, None):
            self._until_repeat, self._just_changed = _REPEAT_DELAY, True

    def ignore_held(self) -> None:
        """Ignore the keys and buttons that are held until they are pressed again."""
        self._down = dict.fromkeys(self._down)

    def release_all(self) -> None:
        self._down.clear()
        self.shift = self.control = False

    def poll_repeat(self, seconds: float) -> Action | None:
        """Return the action to auto-repeat now, if any. Call it once per frame, after the events.

        `seconds` elapsed before those events, so it is not counted for an input that just changed.
        """
        held, just_changed, self._just_changed = self.held, self._just_changed, False
        if just_changed or not held or not held[-1].repeats:
            return None
        self._until_repeat -= seconds
        if self._until_repeat > 0:
            return None
        self._until_repeat = max(self._until_repeat + _REPEAT_INTERVAL, 0)
        return held[-1]
