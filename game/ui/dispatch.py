"""Dispatches key and button presses to the top screen's text box, widgets or commands."""

from collections.abc import Hashable
from functools import partial

import pygame

from game.ui.actions import Action, Common, Navigate
from game.ui.input import keyboard
from game.ui.input.controls import Device
from game.ui.input.gamepad import Gamepads
from game.ui.replies import Command, Reply, ShowKeyboard
from game.ui.screen import Screen
from game.ui.widgets.text_field import TextField

# Fixed fallbacks: a text box consumes any letter to which these actions are rebound.
_TEXT_EXIT_KEYS: dict[str, Action] = {"tab": Navigate.NEXT, "escape": Common.BACK}


def get_focused_field(screen: Screen) -> TextField | None:
    current = screen.focus.current
    return current.text_field if current else None


def collect_commands(
    screen: Screen, global_commands: dict[Action, Command]
) -> dict[Action, Command]:
    """Return all commands active on `screen`. If two share an input, the earlier has priority."""
    commands = _create_navigation_commands(screen) if screen.focus.on_widgets else {}
    if screen.has_board:
        commands[Common.FOCUS] = partial(_switch_focus, screen)
    commands |= screen.get_commands()
    return commands | {
        action: command for action, command in global_commands.items() if action not in commands
    }


class Dispatcher:
    def __init__(self, global_commands: dict[Action, Command]) -> None:
        self._global_commands = global_commands
        self.gamepads = Gamepads()

    def handle_key(self, screen: Screen, event: pygame.Event) -> Reply:
        """Pass the key `event` to the focused widget of `screen`, or else to a command."""
        controls = screen.session.controls
        controls.shift = bool(event.mod & pygame.KMOD_SHIFT)
        controls.control = bool(event.mod & keyboard.CONTROL)
        if event.type == pygame.KEYUP:
            controls.release(event.scancode)
            return None
        if keyboard.is_system_shortcut(event):
            return None
        controls.device = Device.KEYBOARD
        names = keyboard.list_input_names(event)
        plain = keyboard.strip_modifiers(["shift"], names[-1])
        if field := get_focused_field(screen):
            typing = len(plain) == 1 or plain == "space" or plain.startswith("[")
            if field.composition or typing or field.handle_key(plain, controls.shift):
                return None
        if controls.is_down(event.scancode):  # the system's key repeat
            return None
        if (hotspot := screen.focus.current) and hotspot.on_number:
            digit = next((key for name in names if (key := name.strip("[]")).isdecimal()), "")
            if digit or plain == "backspace":
                digits = screen.focus.digits
                digits = digits[:-1] if plain == "backspace" else (digits + digit)[-9:]
                screen.focus.digits = digits
                return hotspot.on_number(int(digits or 0))
        return self.handle_press(screen, event.scancode, names)

    def handle_text(self, screen: Screen, event: pygame.Event) -> None:
        """Pass the typed or composed text in `event` to the focused text box of `screen`."""
        if field := get_focused_field(screen):
            if event.type == pygame.TEXTINPUT:
                field.insert(event.text)
            else:
                field.composition = event.text

    def handle_press(self, screen: Screen, source: Hashable, names: list[str]) -> Reply:
        """Run the action bound to one of `names`. `source` identifies the key until its release."""
        session = screen.session
        if reply := screen.on_input(names):
            session.controls.press(source, None)
            return reply
        action = self._match_action(screen, names)
        if action is None and get_focused_field(screen):
            action = _TEXT_EXIT_KEYS.get(names[0])
        session.controls.press(source, action)
        return self.run_action(screen, action) if action else None

    def _match_action(self, screen: Screen, names: list[str]) -> Action | None:
        """Return the action bound to one of `names`. Extra modifiers need `accepts_shift`."""
        bindings, actions = screen.session.bindings, collect_commands(screen, self._global_commands)
        if action := bindings.match_action(names, actions):
            return action
        # The dash action may be rebound from Shift to another modifier.
        held = [
            name for action in screen.session.controls.held for name in bindings.get_inputs(action)
        ]
        plain = [keyboard.strip_modifiers(["shift", *held], name) for name in names]
        return bindings.match_action(plain, [action for action in actions if action.accepts_shift])

    def run_action(self, screen: Screen, action: Action) -> Reply:
        """Run the command of `action` on `screen`. Back first returns the focus to the board."""
        if action is Common.BACK and screen.has_board and screen.focus.on_widgets:
            return _switch_focus(screen)
        command = collect_commands(screen, self._global_commands).get(action)
        return command() if command else None


def _switch_focus(screen: Screen) -> Reply:
    screen.focus.on_widgets = not screen.focus.on_widgets
    screen.session.controls.ignore_held()
    return None


def _create_navigation_commands(screen: Screen) -> dict[Action, Command]:
    focus = screen.focus

    def move_horizontally(step: int) -> Reply:
        if focus.current and focus.current.adjust:
            return focus.current.adjust(step)
        focus.move_in_direction(step, 0)
        return None

    def accept() -> Reply:
        if (hotspot := focus.current) is None:
            return None
        if hotspot.text_field and screen.session.controls.device is Device.GAMEPAD:
            return ShowKeyboard()
        if press := hotspot.text_field.on_submit if hotspot.text_field else hotspot.press:
            screen.session.play_sound("click")
            return press()
        if focus.digits:
            focus.digits = ""  # confirms the number that was being typed
            return None
        # Otherwise, Enter on a number or a text box activates the dialog's default button.
        default = next(
            (hotspot for hotspot in focus.hotspots if hotspot.preferred and hotspot.press), None
        )
        if default and default.press:
            return default.press()
        focus.cycle(1)
        return None

    return {
        Navigate.UP: partial(focus.move_in_direction, 0, -1),
        Navigate.DOWN: partial(focus.move_in_direction, 0, 1),
        Navigate.LEFT: partial(move_horizontally, -1),
        Navigate.RIGHT: partial(move_horizontally, 1),
        Navigate.NEXT: partial(focus.cycle, 1),
        Navigate.PREVIOUS: partial(focus.cycle, -1),
        Navigate.ACCEPT: accept,
    }
