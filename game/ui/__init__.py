"""Screens, widgets and input. A screen receives actions, such as "undo", and never keys.

screen.py        `Screen` and `Dialog`, the base classes of every scene
replies.py       the navigation values that a screen returns
screen_stack.py  the open screens; applies replies
screen_job.py    a screen's background job
session.py       the state that screens share: settings, progress, audio, toasts
settings.py      the schema of the stored settings
window.py        the operating system's window
sound.py         effects and music
dispatch.py      dispatches keys and buttons to the top screen's widgets or commands
mouse.py         dispatches mouse events
actions/         every action, with its default inputs
input/           keyboards, gamepads and the clipboard
widgets/         layout, painting and controls
dialogs/         the dialogs that more than one scene opens
"""

from game.ui.replies import Close, Command, Leave, Quit, ReplaceScene, Reply, do_nothing
from game.ui.screen import Dialog, PointerEvent, Screen
from game.ui.session import Session
from game.ui.widgets.area import Area
from game.ui.widgets.canvas import Scroll
from game.ui.widgets.key_bar import KeyHint
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widgets import ROW_HEIGHT, Ui

__all__ = [
    "ROW_HEIGHT",
    "Area",
    "Close",
    "Command",
    "Dialog",
    "KeyHint",
    "Leave",
    "PointerEvent",
    "Quit",
    "ReplaceScene",
    "Reply",
    "Screen",
    "Scroll",
    "Session",
    "TextField",
    "Ui",
    "do_nothing",
]
