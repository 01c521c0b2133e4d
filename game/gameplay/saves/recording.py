"""A run's moves and timestamps, from which it is replayed, raced or resumed."""

from typing import Annotated, Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.maze import Direction

Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e9)]

_TIME = np.dtype("<f4")


class Recording(msgspec.Struct, frozen=True):
    moves: bytes = b""  # a `Direction` each
    clock: bytes = b""  # the seconds at which each was made

    def __post_init__(self) -> None:
        if len(self.clock) != len(self.moves) * _TIME.itemsize:
            raise ValueError("clock must hold one timestamp for each element of moves")
        if self.directions.max(initial=0) >= len(Direction) or not np.isfinite(self.times).all():
            raise ValueError("moves must hold Direction values, and clock finite timestamps")

    @classmethod
    def from_arrays(cls, directions: NDArray[np.uint8], times: NDArray[np.float32]) -> Self:
        return cls(directions.tobytes(), times.astype(_TIME, copy=False).tobytes())

    @property
    def directions(self) -> NDArray[np.uint8]:
        return np.frombuffer(self.moves, np.uint8)

    @property
    def times(self) -> NDArray[np.float32]:
        return np.frombuffer(self.clock, _TIME)
