"""Generator options and their validation."""

import numbers
import operator
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from game.generators.masks import SHAPES, create_shape_mask
from game.generators.rng import Rng
from game.maze.masks import Mask
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _

ENDS = {
    "corners": N_("In the corners"),
    "farthest": N_("Farthest apart"),
    "outer": N_("In the outer wall"),
}
DIFFICULTIES = range(1, 6)
MECHANICS = {
    "gems": N_("Gems"),
    "keys": N_("Keys and doors"),
    "ice": N_("Ice"),
    "portals": N_("Portals"),
    "one-ways": N_("One-ways"),
}
PUZZLE_MECHANICS = {
    "minotaur": N_("Minotaur"),
    "levers": N_("Levers"),
    "taut": N_("Taut thread"),
    "ice": N_("Ice"),
    "plates": N_("Plates"),
    "crates": N_("Crates"),
    "scissors": N_("Scissors"),
    "pen": N_("Pen"),
}


@dataclass(frozen=True, eq=False)
class Options:
    """Each option with its default. `Algorithm.options` says which of them apply."""

    loops: float = 0.0  # the fraction of dead ends that are opened into loops
    ends: str = "corners"
    mask: Mask | None = None  # true where the maze may go, or a name from `SHAPES`; scaled to fit
    density: float = 0.3  # the probability that a tile is a wall
    solvable: bool = True
    difficulty: int = 3
    mechanics: Collection[str] = ()  # the choices and the default depend on the `Algorithm`

    def __post_init__(self) -> None:
        set_field = object.__setattr__
        set_field(self, "loops", _check_fraction("loops", self.loops))
        set_field(self, "density", _check_fraction("density", self.density))
        if self.mask is not None:
            set_field(self, "mask", _parse_mask(self.mask))
        check_choice("ends", self.ends, ENDS)
        check_choice("solvable", self.solvable, (True, False))
        check_choice("difficulty", check_integer("difficulty", self.difficulty), DIFFICULTIES)


@dataclass(frozen=True, eq=False)
class GeneratorRequest:
    """The validated input of a generator."""

    rows: int
    cols: int
    moves: str
    options: Options
    rng: Rng
    recording: bool


def check_integer(name: str, value: Any) -> int:
    try:
        return operator.index(value)
    except TypeError:
        message = _("{name} must be an integer; got {value}.")
        raise MazeError(message.format(name=name, value=repr(value)[:40])) from None


def check_choice(name: str, value: Any, choices: Collection[Any]) -> None:
    if not np.isscalar(value) or value not in choices:
        message = _("{value} is not valid for {name}. Use one of: {choices}.")
        known = ", ".join(map(str, choices))
        raise MazeError(message.format(value=repr(value)[:40], name=name, choices=known))


def _check_fraction(name: str, value: Any) -> float:
    if not isinstance(value, numbers.Real) or not 0 <= float(value) <= 1:
        message = _("{name} must be a number from 0 to 1, such as 0.25; got {value}.")
        raise MazeError(message.format(name=name, value=repr(value)[:40]))
    return float(value)


def parse_mechanics(value: Any, choices: Collection[str]) -> frozenset[str]:
    """Return the names in `value`, a collection or a comma-separated string.

    Raises `MazeError` for a name that is not in `choices`.
    """
    if isinstance(value, str):
        value = value.lower().replace(",", " ").split()
    names = list(value) if isinstance(value, Iterable) else [value]
    for name in names:
        check_choice("mechanics", name, choices)
    return frozenset(names)


def _parse_mask(value: Any) -> Mask:
    if isinstance(value, str):
        check_choice("shape", value, SHAPES)
        return create_shape_mask(value)
    shape_error = MazeError(_("mask must be a 2D array of booleans, true inside the shape."))
    try:
        mask = np.asarray(value)
    except ValueError:
        raise shape_error from None
    if mask.ndim != 2 or mask.dtype.kind not in "biuf":
        raise shape_error
    if not mask.any():
        raise MazeError(_("mask is empty: at least one element must be true."))
    return mask.astype(np.bool_, copy=False)
