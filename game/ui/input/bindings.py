"""Maps inputs to actions: the default bindings, overridden by the user's."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.json_store import JsonStore
from game.ui.actions import Action, Common, Navigate
from game.ui.actions.groups import ACTION_GROUPS, ESSENTIAL_ACTIONS
from game.ui.input import gamepad
from game.ui.input.keyboard import format_key, layout, resolve_physical_key
from game.ui.settings import Settings

_Changes: TypeAlias = Mapping[str, tuple[str, ...]]  # inputs, by the action's id


def is_button(name: str) -> bool:
    return name.startswith(gamepad.PREFIX)


def format_input(name: str) -> str:
    return gamepad.format_button(name) if is_button(name) else format_key(name)


class Bindings:
    def __init__(self, settings: JsonStore[Settings]) -> None:
        self._settings = settings

    @property
    def _changes(self) -> _Changes:
        return self._settings.value.bindings

    def get_inputs(self, action: Action, on_pad: bool | None = None) -> list[str]:
        """Return the inputs of `action`: gamepad if `on_pad`, keyboard if False, both if None."""
        names = self._changes.get(action.id, action.defaults)
        return [name for name in names if on_pad in (None, is_button(name))]

    def match_action(self, names: Sequence[str], actions: Iterable[Action]) -> Action | None:
        """Return the member of `actions` bound to one of `names`, preferring a Shift binding."""
        bindings = [
            binding for binding in _sort_bindings(actions, self._changes) if binding[1] in names
        ]
        return (
            min(bindings, key=lambda binding: "shift+" not in binding[1])[0] if bindings else None
        )

    def find_shadowed(self, actions: Iterable[Action]) -> frozenset[tuple[Action, str]]:
        """Return the `(action, input)` pairs whose input goes to another member of `actions`."""
        return _find_shadowed(tuple(actions), tuple(self._changes.items()), tuple(layout.values()))

    def find_conflicts(self, action: Action, others: Iterable[Action]) -> list[Action]:
        """Return the `others` that share an input with `action`, except by default."""
        own_inputs = set(map(resolve_physical_key, self.get_inputs(action)))

        def strip_defaults(bound: Action) -> set[str]:
            return {name.removeprefix("@") for name in bound.defaults}

        return [
            other
            for other in others
            if other is not action
            and own_inputs.intersection(map(resolve_physical_key, self.get_inputs(other)))
            - (strip_defaults(action) & strip_defaults(other))
        ]

    def set_inputs(self, changes: Mapping[Action, Sequence[str]]) -> None:
        """Store `changes`. Raise `MazeError` if they unbind an essential action on a device."""
        stored = {action.id: tuple(names) for action, names in changes.items()}
        if unreachable := _find_unreachable({**self._changes, **stored}) - _find_unreachable(
            self._changes
        ):
            message = _("That is the only input for “{action}”. Bind another to it first.")
            raise MazeError(message.format(action=unreachable.pop()[0].label))
        self._settings.update(lambda settings: settings.bindings.update(stored))

    def reset(self) -> None:
        self._settings.update(lambda settings: settings.bindings.clear())


def _sort_bindings(actions: Iterable[Action], changes: _Changes) -> list[tuple[Action, str]]:
    """Return every `(action, input)` pair of `actions`, highest precedence first."""

    def get_precedence(binding: tuple[Action, str]) -> tuple[bool, ...]:
        action, name = binding
        rebound, by_position = name not in action.defaults, "@" in name
        return isinstance(action, Navigate), rebound, action is Common.BACK, by_position

    bindings = [
        (action, name) for action in actions for name in changes.get(action.id, action.defaults)
    ]
    return sorted(bindings, key=get_precedence, reverse=True)


def _map_inputs_to_actions(actions: Iterable[Action], changes: _Changes) -> dict[str, Action]:
    return {
        resolve_physical_key(name): action
        for action, name in reversed(_sort_bindings(actions, changes))
    }


@lru_cache(maxsize=8)
def _find_shadowed(
    actions: tuple[Action, ...], changes: tuple[tuple[str, tuple[str, ...]], ...], _layout: object
) -> frozenset[tuple[Action, str]]:
    """Implement `Bindings.find_shadowed`. `_layout` is only part of the cache key."""
    owners = _map_inputs_to_actions(actions, dict(changes))
    return frozenset(
        binding
        for binding in _sort_bindings(actions, dict(changes))
        if owners[resolve_physical_key(binding[1])] is not binding[0]
    )


def _find_unreachable(changes: _Changes) -> set[tuple[Action, bool]]:
    """Return `(action, on_pad)` for each essential action that `changes` leave with no input."""
    unreachable: set[tuple[Action, bool]] = set()
    for group in ACTION_GROUPS.values():
        actions = [*group, *Common]
        reachable = {
            (action, is_button(name))
            for name, action in _map_inputs_to_actions(actions, changes).items()
        }
        unreachable |= (
            set(product(ESSENTIAL_ACTIONS.intersection(actions), (False, True))) - reachable
        )
    return unreachable
