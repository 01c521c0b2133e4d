"""The perks and their parameters. `chase.py` applies them."""

from collections.abc import Collection
from enum import Enum
from typing import NamedTuple

from game.gameplay.arcade.arena import shuffle_items
from game.generators.rng import create_rng
from game.runtime.i18n import N_, _

MAZES_PER_PERK = 3

SPOOL_TILES = 12
SNARE_SECONDS = 3
STICKY_TILES = 5
FLASH_SECONDS = 2
DAREDEVIL_DISTANCE = 6
MAGNET_TILES = 2
MENDING_MULTIPLIER = 4

_OFFER_SIZE = 3
# The perks that only format 1 of arcade.json has, and their equivalents.
_REPLACED_PERKS = {"hourglass": "sticky", "charge": "flash", "compass": "spool"}


class Perk(Enum):
    """The values are stored in saved runs."""

    SPOOL = "spool"
    SNARES = "snares"
    STICKY = "sticky"
    FLASH = "flash"
    TROPHY = "trophy"
    DAREDEVIL = "daredevil"
    MAGNET = "magnet"
    MENDING = "mending"

    @classmethod
    def _missing_(cls, value: object) -> "Perk | None":
        return cls(_REPLACED_PERKS[value]) if value in _REPLACED_PERKS else None

    @property
    def label(self) -> str:
        return _(_CARDS[self].name)

    @property
    def icon(self) -> str:
        return _CARDS[self].icon

    @property
    def rule(self) -> str:
        return _(_CARDS[self].rule).format(number=_CARDS[self].number)


class _PerkCard(NamedTuple):
    name: str
    icon: str
    rule: str
    number: int = 0  # substituted in `rule`


_CARDS = {
    Perk.SPOOL: _PerkCard(
        N_("Big spool"),
        "spool",
        N_("Your thread is {number} tiles longer, and each hunter uses up half as much."),
        SPOOL_TILES,
    ),
    Perk.SNARES: _PerkCard(
        N_("Snares"),
        "snare",
        N_("Your last loop stays for {number} seconds, and ties the next hunter to step on it."),
        SNARE_SECONDS,
    ),
    Perk.STICKY: _PerkCard(
        N_("Sticky thread"),
        "thread",
        N_("A loop also ties the hunters on the {number} tiles of thread behind its knot."),
        STICKY_TILES,
    ),
    Perk.FLASH: _PerkCard(
        N_("Flash"),
        "flash",
        N_("Tying a hunter dazzles the others for {number} seconds. Roll straight through them."),
        FLASH_SECONDS,
    ),
    Perk.TROPHY: _PerkCard(
        N_("Trophy hunter"), "trophy", N_("One more golden fleece in each maze.")
    ),
    Perk.DAREDEVIL: _PerkCard(
        N_("Daredevil"),
        "warning",
        N_("Your chain does not decay while a hunter is within {number} moves. Keep one close."),
        DAREDEVIL_DISTANCE,
    ),
    Perk.MAGNET: _PerkCard(
        N_("Magnet"),
        "magnet",
        N_("A loop also gathers the beads and gems within {number} tiles of it."),
        MAGNET_TILES,
    ),
    Perk.MENDING: _PerkCard(
        N_("Mending"),
        "heart",
        N_("Leaving a maze with a chain of only ×{number} wins back a life."),
        MENDING_MULTIPLIER,
    ),
}


def sample_perks(seed: int, owned: Collection[Perk]) -> list[Perk]:
    """Return up to three perks that are not in `owned`, for the run with `seed`."""
    available = [perk for perk in Perk if perk not in owned]
    return shuffle_items(create_rng(-seed * len(Perk) - len(owned)), available)[:_OFFER_SIZE]
