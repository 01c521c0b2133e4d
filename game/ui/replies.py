"""Replies: the navigation values that a screen's handlers return and the app applies.

A reply may also be a `Screen`, which is pushed on the stack, or None, which changes nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias


class Destination:
    """The base class of every reply except None."""


Reply: TypeAlias = Destination | None
Command: TypeAlias = Callable[[], Reply]


class Route(Destination):
    """Close any dialogs and open a scene on top. The routes are in `game.scenes.routes`."""


@dataclass(frozen=True)
class ReplaceScene(Destination):
    """Replace the current scene with that of `route`."""

    route: Route


@dataclass(frozen=True)
class Close(Destination):
    """Close the top screen, then run `then` and apply its reply."""

    then: Command | None = None


class Leave(Destination):
    """Close the current scene, with any dialogs on it."""


class Quit(Destination):
    """Exit the program, unless a screen's `confirm_quit` returns a dialog."""


class ShowKeyboard(Destination):
    """Show the on-screen keyboard for the focused text box."""


def do_nothing() -> None:
    """Serve as the command of an action that has an effect only while it is held."""
