"""Gamepads in SDL's controller layout, with sticks and triggers turned into named buttons."""

import math
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

PREFIX = "pad:"
BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_BACK: "back",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "ls",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "rs",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
EVENTS = {
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
    pygame.CONTROLLERAXISMOTION,
    pygame.CONTROLLERDEVICEADDED,
    pygame.CONTROLLERDEVICEREMOVED,
}

_TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERLEFT: "lt", pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "rt"}
_STICKS = {  # the left stick doubles the direction pad; the right one gives `r_up` and so on
    "": (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY),
    "r_": (pygame.CONTROLLER_AXIS_RIGHTX, pygame.CONTROLLER_AXIS_RIGHTY),
}
_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
# Hysteresis: each threshold is lower for an input that is already held.
_DEAD_ZONE, _DEAD_ZONE_HELD = 0.5, 0.35
_SECTOR, _SECTOR_HELD = math.sin(math.radians(27)), math.sin(math.radians(18))


class Gamepads:
    def __init__(self) -> None:
        controller.init()
        self._open: list[controller.Controller] = []
        self._buttons: set[tuple[int, str]] = set()  # each with its gamepad's id
        self._axes: dict[int, dict[int, float]] = {}  # by gamepad
        self._held: list[str] = []

    def translate(self, event: pygame.Event) -> tuple[list[str], list[str]]:
        """Return the input names that `event`, one of `EVENTS`, presses and releases."""
        pad_id = getattr(event, "instance_id", 0)
        if event.type == pygame.CONTROLLERDEVICEADDED:
            with suppress(RuntimeError):  # it may be unplugged again by now
                self._open.append(controller.Controller(event.device_index))
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._open = [pad for pad in self._open if pad.attached()]
            self._buttons = {held for held in self._buttons if held[0] != pad_id}
            self._axes.pop(pad_id, None)
        elif event.type == pygame.CONTROLLERAXISMOTION:
            self._axes.setdefault(pad_id, {})[event.axis] = event.value / 32767
        elif event.button in BUTTONS:
            down = event.type == pygame.CONTROLLERBUTTONDOWN
            button = pad_id, BUTTONS[event.button]
            (self._buttons.add if down else self._buttons.discard)(button)
        held = [name for _pad, name in self._buttons]
        held += [name for axes in self._axes.values() for name in self._list_active_axes(axes)]
        before, self._held = self._held, list(dict.fromkeys(held))
        return (
            [PREFIX + name for name in self._held if name not in before],
            [PREFIX + name for name in before if name not in self._held],
        )

    def _list_active_axes(self, axes: dict[int, float]) -> list[str]:
        """Return the triggers and stick directions beyond their thresholds, the strongest last."""
        deflections = {name: (axes.get(axis, 0.0), 1.0) for axis, name in _TRIGGERS.items()}
        for stick, pair in _STICKS.items():
            x, y = (axes.get(axis, 0.0) for axis in pair)
            magnitude = math.hypot(x, y)
            for direction, component in {"left": -x, "right": x, "up": -y, "down": y}.items():
                deflections[stick + direction] = (
                    magnitude,
                    component / magnitude if magnitude else 0.0,
                )
        return [
            name
            for name, (magnitude, fraction) in sorted(
                deflections.items(), key=lambda component: component[1][1]
            )
            if magnitude > (_DEAD_ZONE_HELD if name in self._held else _DEAD_ZONE)
            and fraction > (_SECTOR_HELD if name in self._held else _SECTOR)
        ]


def format_button(name: str) -> str:
    """Return the display label of a button: `LB` for `pad:lb`."""
    name = name.removeprefix(PREFIX)
    if name.startswith("r_"):
        return "R" + format_button(name[2:])
    return _ARROWS.get(name) or (name.upper() if len(name) <= 2 else name.title())
