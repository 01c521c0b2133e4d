"""Flips and 90° rotations of tiles and blocks. Directional tiles are rotated too."""

from enum import Enum, auto
from functools import cached_property

import numpy as np

from game.maze import Direction
from game.maze.tiles import TILES, Grid


class Transform(Enum):
    FLIP_ACROSS = auto()
    FLIP_DOWN = auto()
    CLOCKWISE = auto()
    ANTICLOCKWISE = auto()

    def apply_to_direction(self, direction: Direction) -> Direction:
        down, across = direction.offset
        offsets = {
            Transform.FLIP_ACROSS: (down, -across),
            Transform.FLIP_DOWN: (-down, across),
            Transform.CLOCKWISE: (across, -down),
            Transform.ANTICLOCKWISE: (-across, down),
        }
        return Direction.from_offset(offsets[self])

    def apply_to_tile(self, tile: int) -> int:
        return self._table[tile]

    def apply_to_block(self, block: Grid) -> Grid:
        moved = {
            Transform.FLIP_ACROSS: block[:, ::-1],
            Transform.FLIP_DOWN: block[::-1],
            Transform.CLOCKWISE: np.rot90(block, -1),
            Transform.ANTICLOCKWISE: np.rot90(block),
        }[self]
        return np.frombuffer(moved.tobytes().translate(self._table), np.uint8).reshape(moved.shape)

    @cached_property
    def _table(self) -> bytes:
        """The `bytes.translate` table that maps each tile to its transformed tile."""
        codes = {(tile.family, tile.direction): code for code, tile in TILES.items()}
        turned = {
            code: codes[family, self.apply_to_direction(direction)]
            for (family, direction), code in codes.items()
            if direction is not None
        }
        return bytes.maketrans(bytes(turned), bytes(turned.values()))
