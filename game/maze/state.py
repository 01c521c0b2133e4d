"""A state of a run and a move between two states, as plain Python values."""

import math
from enum import Enum, IntEnum, auto
from typing import Annotated, NamedTuple

from game.maze import tiles
from game.maze.directions import Direction, Position


class Encoding(Enum):
    """How a field of `State` is stored in a record of the state table."""

    CELL = auto()  # one position, in one word
    CELL_SET = auto()  # a set of positions, as one bit per cell
    BITMAP = auto()  # the same bits, left as bytes in `State` because there can be very many


class RecordField(NamedTuple):
    """Declares a field of `State` that the state table stores: see `state_table.RecordLayout`."""

    encoding: Encoding
    start_tile: int = tiles.ENTRY  # the field starts at the positions of this tile
    setting: str = ""  # a level has the field if this detail is set or, without one, the tile


class State(NamedTuple):
    """All that determines which moves are possible and where they lead."""

    position: Position
    keys: str = ""  # the symbols of the keys held, sorted
    flipped: bool = False  # whether the gates are inverted from their initial state
    minotaur: Annotated[Position | None, RecordField(Encoding.CELL, tiles.MINOTAUR)] = None
    # The tiles under a taut thread. `Board.get_thread_tiles` lists them.
    thread: Annotated[bytes, RecordField(Encoding.BITMAP, setting="taut")] = b""
    crates: Annotated[frozenset[Position], RecordField(Encoding.CELL_SET, tiles.CRATE)] = (
        frozenset()
    )


class DerivedState(NamedTuple):
    """What follows from a `State` and is never stored in it. See `Board.derive_state`."""

    pressed_plates: frozenset[Position] = frozenset()
    bars_raised: bool = True
    penned: bool = False  # never true in a level without `pen`
    exits_open: bool = True  # false in a level with `pen` until the minotaur is penned


class Outcome(IntEnum):
    """That a move was made, or why it was not."""

    MOVED = 0
    CAUGHT = auto()  # the hero moved, and the minotaur stepped onto it
    HIT_TILE = auto()  # a wall, locked door, shut gate, lowered bars, closed exit or one-way
    HIT_CORNER = auto()  # a diagonal under `8-strict`
    HIT_MINOTAUR = auto()  # or a portal whose twin he stands on
    HIT_THREAD = auto()
    HIT_CRATE = auto()  # a crate that cannot move
    NOT_ALLOWED = auto()  # a direction that this maze does not have


class Move(NamedTuple):
    """All that happened in one key press. The hero moved in a line from `before` to `stop`.

    After a bump, `stop` and `after` are unchanged. After a catch, `after` has the minotaur on the
    hero's tile, and no run continues from it.
    """

    before: State
    direction: Direction
    stop: Position  # the end of the line; if that is a portal, `after` is on its twin
    after: State
    outcome: Outcome = Outcome.MOVED
    minotaur_steps: tuple[Position, ...] = ()  # his position after each of his two steps
    cost: int = 1  # the multiplier of the move's length: above 1 in mud
    cut_tiles: tuple[Position, ...] = ()  # the tiles of `before` that scissors freed of thread
    derived_before: DerivedState = DerivedState()
    derived_midway: DerivedState = DerivedState()  # after the hero's move, before the minotaur's
    derived_after: DerivedState = DerivedState()

    @property
    def made(self) -> bool:
        return self.outcome is Outcome.MOVED

    @property
    def caught(self) -> bool:
        return self.outcome is Outcome.CAUGHT

    @property
    def jumps(self) -> bool:
        return self.stop != self.after.position

    @property
    def crossed(self) -> list[Position]:
        """The tiles that the hero entered, in order, without a portal's twin."""
        (row, col), (down, across) = self.before.position, self.direction.offset
        count = max(abs(self.stop[0] - row), abs(self.stop[1] - col))
        return [(row + down * n, col + across * n) for n in range(1, count + 1)]

    @property
    def new_key(self) -> str:
        """The symbol of the key that was picked up, or ""."""
        return "".join(key for key in self.after.keys if key not in self.before.keys)

    @property
    def flips(self) -> bool:
        return self.after.flipped != self.before.flipped

    @property
    def push(self) -> tuple[Position, Position] | None:
        """The position of the pushed crate before and after the move, or None."""
        targets = self.after.crates - self.before.crates
        return (self.stop, next(iter(targets))) if targets else None

    @property
    def changes_bars(self) -> bool:
        """Whether the bars rose or came down, even if the minotaur's steps then reversed that."""
        phases = self.derived_before, self.derived_midway, self.derived_after
        return len({derived.bars_raised for derived in phases}) > 1

    @property
    def pens(self) -> bool:
        """Whether the minotaur is penned after the move, and was not before it."""
        return self.derived_after.penned and not self.derived_before.penned

    @property
    def distance(self) -> float:
        """The distance from `before` to `stop`, in tiles."""
        return math.dist(self.before.position, self.stop)

    def interpolate_position(self, progress: float) -> tuple[float, float]:
        """Return the hero's row and column at `progress` through the move, from 0 to 1."""
        if progress >= 1:
            return self.after.position
        (row, col), (last_row, last_col) = self.before.position, self.stop
        return row + (last_row - row) * progress, col + (last_col - col) * progress
