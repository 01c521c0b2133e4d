"""The findings of a proof: their kinds, severities, positions and messages."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, TypeAlias, cast

import numpy as np

from game.art import WORLDS
from game.maze import tiles
from game.maze.board import IntArray
from game.runtime.i18n import N_, _, ngettext

FindingKind: TypeAlias = Literal[
    "no-entry",
    "many-entries",
    "no-exit",
    "many-exits",
    "lone-portal",
    "crowded-portal",
    "too-large",
    "many-minotaurs",
    "pen-without-minotaur",
    "needs-four-ways",
    "too-many-states",
    "gems-not-checked",
    "mechanics-not-checked",
    "skippable-key",
    "skippable-ice",
    "skippable-portal",
    "skippable-lever",
    "skippable-minotaur",
    "skippable-taut",
    "skippable-scissors",
    "skippable-crate",
    "skippable-bars",
    "skippable-pen",
    "plateless-bars",
    "barless-plate",
    "unpressed-plates",
    "locked-bars",
    "unmet-pen",
    "redundant",
    "blocked",
    "blocked-inexact",
    "sealed",
    "blocked-unknown",
    "locked",
    "traps",
    "conditional-traps",
    "losing-moves",
    "leverless-gate",
    "unreachable-lever",
    "keyless-door",
    "unreachable-key",
    "unreachable-gems",
    "costly-gems",
    "rival-gems",
    "unreachable-exits",
    "unreachable-floor",
    "idle-key",
    "idle-door",
    "unknown-world",
]


class Severity(IntEnum):
    """An error stops a level being played or won. A warning is probably a mistake."""

    ERROR, WARNING, NOTE = range(3)


_MESSAGES: dict[FindingKind, str] = {
    "no-entry": N_("There is no entry. Place one."),
    "many-entries": N_("There is more than one entry. Keep one."),
    "no-exit": N_("There is no exit. Place one."),
    "many-exits": N_("There are too many exits for one level. Use fewer."),
    "lone-portal": N_("Portal {symbol} has no twin. Place one, or remove it."),
    "crowded-portal": N_("Portal {symbol} is in more than two places. Keep a pair."),
    "too-large": N_("The level is too large for its keys, levers or taut thread. Make it smaller."),
    "many-minotaurs": N_("There is more than one minotaur. Keep one."),
    "pen-without-minotaur": N_("The level has a pen size but no minotaur. Add one."),
    "needs-four-ways": N_(
        "The minotaur, the taut thread, plates, bars, crates and scissors need 4 directions."
    ),
    "too-many-states": N_(
        "This level is too large to check: it has too many states. It can still be played."
    ),
    "gems-not-checked": N_("Not checked: whether one run can collect every gem."),
    "mechanics-not-checked": N_("Not checked: whether every key, door and rule is needed."),
    "skippable-key": N_("The level can be won without any key."),
    "skippable-ice": N_("The level can be won without touching the ice."),
    "skippable-portal": N_("The level can be won without any portal."),
    "skippable-lever": N_("The level can be won without pulling a lever."),
    "skippable-minotaur": N_("Par is the same without the minotaur."),
    "skippable-taut": N_("Par is the same without the taut thread."),
    "skippable-scissors": N_("The level can be won without the scissors."),
    "skippable-crate": N_("The level can be won without pushing a crate."),
    "skippable-bars": N_("The level can be won without raising the bars."),
    "skippable-pen": N_("Par is the same without the pen."),
    "plateless-bars": N_("There is no plate, so the bars are always raised. Place one."),
    "barless-plate": N_("There are no bars for the plates to raise. Place some."),
    "unpressed-plates": N_("No run presses every plate at once, so the bars never rise."),
    "locked-bars": N_("There is no way out: the bars cannot be passed."),
    "unmet-pen": N_("There is no way out: no run reaches an exit with the minotaur penned."),
    "sealed": N_("There is no way out, and opening walls cannot make one."),
    "blocked-unknown": N_("There is no way out, and no walls were found whose opening makes one."),
    "locked": N_("There is no way out: a door without a key or a gate without a lever bars it."),
    "losing-moves": N_("Some moves lose the level: the player must then undo or restart."),
    "leverless-gate": N_("There is no lever, so the gates never move. Place one."),
    "unreachable-lever": N_("No lever can be reached, so the gates never move."),
    "keyless-door": N_("{name}: there is no key for it."),
    "unreachable-key": N_("{name}: it cannot be reached."),
    "rival-gems": N_("No single run can collect every gem and finish."),
    "idle-key": N_("{name}: it makes no way shorter, to the exit or to a gem."),
    "idle-door": N_("{name}: it makes no way longer, to the exit or to a gem."),
    "unknown-world": N_("There is no such world, so the courtyard is shown. Use one of: {worlds}."),
}


def get_skippable_message(mechanic: str) -> str:
    """Return the translated message of the finding that `mechanic` can be skipped."""
    return _(_MESSAGES[cast(FindingKind, f"skippable-{mechanic}")])


@dataclass(frozen=True, eq=False)
class Finding:
    kind: FindingKind
    severity: Severity
    # The tiles to mark, as an n×2 array.
    positions: IntArray = field(default_factory=lambda: np.empty((0, 2), np.int32), repr=False)
    tile: int = tiles.FLOOR  # the symbol of the key, door or portal concerned

    @property
    def message(self) -> str:
        """One or two sentences, in the current language."""
        count = len(self.positions)
        template = (
            _(_MESSAGES[self.kind]) if self.kind in _MESSAGES else self._get_plural_message(count)
        )
        name, worlds = _(tiles.TILES[self.tile].name), ", ".join(WORLDS)
        return template.format(count=count, symbol=chr(self.tile), name=name, worlds=worlds)

    def _get_plural_message(self, count: int) -> str:
        return {
            "blocked": ngettext(
                "There is no way out. Opening {count:,} wall makes one.",
                "There is no way out. Opening {count:,} walls makes one, and no fewer will do.",
                count,
            ),
            "blocked-inexact": ngettext(
                "There is no way out. Opening {count:,} wall makes one; fewer might do.",
                "There is no way out. Opening {count:,} walls makes one; fewer might do.",
                count,
            ),
            "traps": ngettext(
                "{count:,} tile is a trap: from there the player can no longer win.",
                "{count:,} tiles are traps: from there the player can no longer win.",
                count,
            ),
            "conditional-traps": ngettext(
                "{count:,} tile is a trap for a player who comes without the right key.",
                "{count:,} tiles are traps for a player who comes without the right key.",
                count,
            ),
            "unreachable-gems": ngettext(
                "{count:,} gem cannot be reached.", "{count:,} gems cannot be reached.", count
            ),
            "costly-gems": ngettext(
                "{count:,} gem lies in a trap: whoever takes it cannot finish.",
                "{count:,} gems lie in traps: whoever takes one cannot finish.",
                count,
            ),
            "redundant": ngettext(
                "{count:,} piece is redundant: floor there keeps par and solutions.",
                "{count:,} pieces are redundant: floor at any one keeps par and solutions.",
                count,
            ),
            "unreachable-exits": ngettext(
                "{count:,} exit cannot be reached.", "{count:,} exits cannot be reached.", count
            ),
            "unreachable-floor": ngettext(
                "{count:,} floor tile cannot be reached.",
                "{count:,} floor tiles cannot be reached.",
                count,
            ),
        }[self.kind]
