"""The `Action` base class: a user intent, independent of the input that is bound to it."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from game.runtime.i18n import _


@dataclass(frozen=True, eq=False)
class ActionSpec:
    """An action's untranslated label and default inputs.

    `inputs` is space-separated: `h`, `ctrl+shift+z`, `page_up`, `[8]` (numpad), `shift`,
    `@w` (the physical key that is W on a US layout), `pad:a` (see `game.ui.input.gamepad`).
    """

    label: str
    inputs: str = ""
    repeats: bool = False  # whether it auto-repeats while held
    accepts_shift: bool = False  # whether it also matches with Shift held, as a modifier


class Action(Enum):
    """The base class of a group of actions. Each member's value is an `ActionSpec`."""

    _value_: ActionSpec
    __hash__ = object.__hash__  # Enum.__hash__ is slow, and a frame hashes hundreds of actions

    @cached_property
    def id(self) -> str:
        """The key of the action's stored bindings, so class and member names must not change."""
        return f"{type(self).__name__.removesuffix('Action')}.{self.name}".lower()

    @property
    def label(self) -> str:
        return _(self._value_.label)

    @cached_property
    def defaults(self) -> tuple[str, ...]:
        return tuple(self._value_.inputs.split())

    @property
    def repeats(self) -> bool:
        return self._value_.repeats

    @property
    def accepts_shift(self) -> bool:
        return self._value_.accepts_shift
