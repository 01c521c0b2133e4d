"""Positions, directions, and the move rules that choose among them."""

from enum import IntEnum
from typing import TypeAlias

from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _

Position: TypeAlias = tuple[int, int]
FloatPosition: TypeAlias = tuple[float, float]  # a row and a column, between tiles too

_OFFSETS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 0))


class Direction(IntEnum):
    """Numbered clockwise from east, so each odd value is the diagonal between its neighbours.

    `WAIT` has a zero offset, and is a valid move only in a maze with a minotaur.
    """

    E, SE, S, SW, W, NW, N, NE, WAIT = range(9)

    @property
    def offset(self) -> Position:
        return _OFFSETS[self]

    @property
    def diagonal(self) -> bool:
        return bool(self % 2)

    @property
    def opposite(self) -> "Direction":
        return self if self is Direction.WAIT else Direction((self + 4) % 8)

    @classmethod
    def from_offset(cls, offset: Position) -> "Direction":
        return cls(_OFFSETS.index(offset))


COMPASS = tuple(direction for direction in Direction if direction is not Direction.WAIT)

# Each rule's directions, in the order that searches try them.
MOVE_RULES: dict[str, tuple[Direction, ...]] = {
    "4": (Direction.S, Direction.E, Direction.N, Direction.W),
    "8": COMPASS,
    "8-strict": COMPASS,
}
MOVE_RULE_NAMES = {
    "4": N_("4 directions"),
    "8": N_("8 directions"),
    "8-strict": N_("8, no corner cutting"),
}


def parse_move_rule(moves: object) -> str:
    """Return `moves` as a key of `MOVE_RULES` (`8` equals `"8"`), or raise `MazeError`."""
    name = str(moves).strip().lower()
    if name not in MOVE_RULES:
        message = _("{moves} is not a move rule. Use 4, 8 or 8-strict.")
        raise MazeError(message.format(moves=repr(moves)[:40]))
    return name
