"""The action groups of the rebinding dialog. The actions of one group are active together."""

from game.runtime.i18n import N_
from game.ui.actions.base import Action
from game.ui.actions.common import Common, Cursor, Navigate, Walk
from game.ui.actions.edit import EditAction
from game.ui.actions.play import PlayAction
from game.ui.actions.solve import ReplayAction, SolveAction

ACTION_GROUPS: dict[str, tuple[Action, ...]] = {
    N_("Play"): (*Walk, *PlayAction),
    N_("Editor"): (*Cursor, *EditAction),
    N_("Search"): (*ReplayAction, *SolveAction, *Cursor),
    N_("Menus"): (*Navigate, *Common),
}

# These must stay bound on each device, so that the settings remain reachable.
ESSENTIAL_ACTIONS: frozenset[Action] = frozenset(
    {Navigate.UP, Navigate.DOWN, Navigate.LEFT, Navigate.RIGHT, Navigate.ACCEPT, Common.BACK}
)

# The vi layout uses H, B, U and N for movement, so it also rebinds their default actions.
VI_KEYS: dict[Action, str] = {
    Walk.W: "@h left [4]",
    Walk.S: "@j down [2]",
    Walk.N: "@k up [8]",
    Walk.E: "@l right [6]",
    Walk.NW: "@y [7]",
    Walk.NE: "@u [9]",
    Walk.SW: "@b [1]",
    Walk.SE: "@n [3]",
    PlayAction.HINT: "i",
    PlayAction.SHORTEST: "s",
    PlayAction.UNDO: "z ctrl+z",
    PlayAction.NEW_MAZE: "m",
}


def list_concurrent_actions(action: Action) -> list[Action]:
    """Return the actions that can be active on the same screen as `action`."""
    groups = [
        group for group in ACTION_GROUPS.values() if action in group or isinstance(action, Common)
    ]
    return list(dict.fromkeys([*Common, *(other for group in groups for other in group)]))
