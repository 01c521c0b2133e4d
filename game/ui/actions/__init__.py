"""Every action, in groups. The shared groups can be imported from here.

- `base`: `Action` and `ActionSpec`. `common`: the actions that several screens share.
- `play`, `edit`, `solve`: each scene's actions. `groups`: which actions are active together.
"""

from game.ui.actions.base import Action, ActionSpec
from game.ui.actions.common import Common, Cursor, Navigate, Walk

__all__ = ["Action", "ActionSpec", "Common", "Cursor", "Navigate", "Walk"]
