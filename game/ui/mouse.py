"""Dispatches mouse events to the widget under the pointer, or else to the top screen."""

from collections.abc import Hashable

import pygame

from game.ui.input.controls import Device
from game.ui.replies import Reply
from game.ui.screen import PointerEvent, Screen
from game.ui.widgets.focus import Hotspot

EVENTS = {pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION, pygame.MOUSEWHEEL}

_SOURCE = "mouse"  # of an action that a held widget repeats
_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)


class MouseDispatcher:
    def __init__(self) -> None:
        self._button = 0  # the held button; a second button is ignored
        self._widget: Hashable = None  # key of the hotspot on which it was pressed

    def handle_event(self, screen: Screen, event: pygame.Event, density: float) -> Reply:
        """Dispatch `event`, one of `EVENTS`, on `screen`.

        `density` is pixels per unit.
        """
        controls = screen.session.controls
        controls.device = Device.MOUSE
        before = controls.pointer
        if event.type == pygame.MOUSEWHEEL:
            # SDL adds up a touchpad's fractions of a notch in `y`, and pygame drops the events in
            # between. `precise_y` has only the last fraction, and so would lose most of the travel.
            return self._scroll(screen, event.y)
        x, y = controls.pointer = round(event.pos[0] * density), round(event.pos[1] * density)
        if event.type == pygame.MOUSEBUTTONDOWN:
            is_first_button = event.button in _BUTTONS and not self._button
            return self._press(screen, event.button) if is_first_button else None
        if event.type == pygame.MOUSEBUTTONUP:
            return self._release(screen) if event.button == self._button else None
        if self._button and not event.buttons[self._button - 1]:  # released outside
            controls.pointer = before
            self.end_drag(screen)
            controls.pointer = x, y
        if self._widget is not None:
            hotspot = screen.focus.find_hotspot(self._widget)
            return hotspot.drag((x, y)) if hotspot and hotspot.drag else None
        moved = (x - before[0], y - before[1])
        return screen.on_pointer(PointerEvent("move", (x, y), self._button, moved))

    def end_drag(self, screen: Screen) -> Reply:
        """Release the held button without a click, and return the reply of `screen` to that."""
        button, widget = self._button, self._widget
        self._button, self._widget = 0, None
        screen.session.controls.release(_SOURCE)
        if button and widget is None:
            return screen.on_pointer(PointerEvent("up", screen.session.controls.pointer, button))
        return None

    def _press(self, screen: Screen, button: int) -> Reply:
        """Begin a click or drag with `button`, on the hovered widget or else on `screen`."""
        focus, controls = screen.focus, screen.session.controls
        self._button = button
        hotspot = _find_target(screen)
        if screen.has_board:
            focus.on_widgets = False
        if hotspot is None:
            return screen.on_pointer(PointerEvent("down", controls.pointer, button))
        if button != pygame.BUTTON_LEFT:
            self._button = 0
            return None
        self._widget = hotspot.key
        if hotspot.repeating_action and hotspot.press:
            controls.press(_SOURCE, hotspot.repeating_action)
            return hotspot.press()
        if hotspot.text_field or (
            hotspot.focusable and (hotspot.on_number or not screen.has_board)
        ):
            focus.move_to(hotspot.text_field or hotspot.key)
        reply = hotspot.drag(controls.pointer) if hotspot.drag else None
        if hotspot.text_field and hotspot.drag and not controls.shift:
            hotspot.text_field.set_caret(hotspot.text_field.caret)
        return reply

    def _release(self, screen: Screen) -> Reply:
        widget, hotspot = self._widget, _find_target(screen)
        reply = self.end_drag(screen)
        if hotspot and hotspot.key == widget and hotspot.press and not hotspot.repeating_action:
            screen.session.play_sound("click")
            return hotspot.press()
        return reply

    def _scroll(self, screen: Screen, notches: float) -> Reply:
        """Pass `notches` to the list or focused number under the pointer, or else to `screen`."""
        position = screen.session.controls.pointer
        for hotspot in screen.focus.find_hotspots_at(position):
            if hotspot.wheel:
                return hotspot.wheel(notches)
            if hotspot.on_number and hotspot.adjust and notches and hotspot is screen.focus.current:
                return hotspot.adjust(1 if notches > 0 else -1)
        return screen.on_pointer(PointerEvent("wheel", position, wheel=notches))


def _find_target(screen: Screen) -> Hotspot | None:
    hotspots = screen.focus.find_hotspots_at(screen.session.controls.pointer)
    return next(
        (hotspot for hotspot in hotspots if hotspot.press or hotspot.drag or hotspot.adjust), None
    )
