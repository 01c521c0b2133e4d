"""The content and speeds of each maze of a run. Mazes are numbered from 1."""

from typing import NamedTuple

from game.gameplay.arcade.hunters import Hunter, Minotaur, Snake, Wolf
from game.runtime.i18n import N_

CHECKPOINTS = (1, 7, 13, 19)  # the mazes at which a run may start, once they have been reached

_REPEATED_PLAN_COUNT = 6  # the last plans repeat after the table's end
_HUNTER_CODES: dict[str, type[Hunter]] = {"M": Minotaur, "W": Wolf, "S": Snake}


class MazePlan(NamedTuple):
    world: str
    tip: str  # untranslated
    hunter_codes: str  # keys of `_HUNTER_CODES`, in order of appearance
    mud_patch_count: int = 0
    gem_count: int = 4
    fleece_count: int = 1
    cols: int = 27

    @property
    def hunters(self) -> list[type[Hunter]]:
        return [_HUNTER_CODES[code] for code in self.hunter_codes]


_LASSO_TIP = N_("Lead a minotaur round a block, and run into your own thread!")
_FLEECE_TIP = N_("Lasso the golden fleece, and your thread ties all that it touches.")
_PLANS = (
    MazePlan("courtyard", _LASSO_TIP, "MM", fleece_count=0, cols=23),
    MazePlan("labyrinth", N_("Each further hunter in one loop scores double."), "MMM", 0, 4, 0, 23),
    MazePlan("garden", N_("A wolf! Draw a wide loop round it while it sleeps."), "WMM", 0, 4, 0),
    MazePlan("palace", _FLEECE_TIP, "MMWM"),
    MazePlan("observatory", N_("A snake! Tangle it in your thread, then close the loop."), "SMM"),
    MazePlan("clockwork", N_("All three hunters at once!"), "MSWM"),
    MazePlan("garden", N_("Mud! It slows you, and any hunter you lure in."), "MMSM", 3),
    MazePlan("loom", N_("A treasury! How many gems do you dare take?"), "MWMS", gem_count=12),
    MazePlan("glacier", N_("A pack of wolves!"), "WWMWM"),
    MazePlan("labyrinth", N_("A stampede! How many fit in one loop?"), "MMMMMM"),
    MazePlan("depths", N_("A nest of snakes!"), "SMSMS"),
    MazePlan("garden", N_("A swamp! The shortest way may be the slowest."), "MSWMM", 6),
    MazePlan("palace", N_("The palace guard: two of each hunter."), "MSWMSW", 0, 8, 2),
)


def get_maze_plan(number: int) -> MazePlan:
    if number > len(_PLANS):
        return _PLANS[(number - len(_PLANS) - 1) % _REPEATED_PLAN_COUNT - _REPEATED_PLAN_COUNT]
    return _PLANS[number - 1]


def compute_hero_speed(number: int) -> float:
    """Return the hero's speed in maze `number`, in tiles per second."""
    return min(5.9 + 0.1 * number, 7.5)


def compute_hunter_speed(number: int) -> float:
    """Return the hunters' base speed in maze `number`, in tiles per second."""
    return compute_hero_speed(number) * (0.66 + 0.002 * number + 0.0006 * number * number)
