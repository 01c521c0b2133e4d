"""The three kinds of change to a draft. Each stores only what is needed to invert it."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from game.editing.box import Box
from game.maze.blueprint import Details
from game.maze.tiles import Grid

_BYTES_PER_SPARSE_TILE = 5  # a row, a column and a difference


@dataclass(frozen=True)
class TileChange:
    """The XOR of the old and new symbols at `index`, which makes the change its own inverse."""

    box: Box
    index: tuple[Any, Any]  # the box's slices, or arrays of rows and columns
    difference: Grid

    @classmethod
    def from_tiles(cls, rows: Any, cols: Any, difference: Grid) -> Self:
        """Return a sparse change at `rows` and `cols`.

        `difference` must have a non-zero element.
        """
        differs = difference != 0
        rows, cols = rows[differs].astype(np.int16), cols[differs].astype(np.int16)
        box = Box(int(rows.min()), int(cols.min()), int(rows.max()) + 1, int(cols.max()) + 1)
        return cls(box, (rows, cols), difference[differs])

    @classmethod
    def from_block(cls, box: Box, difference: Grid) -> Self:
        """Return the smaller of the dense and the sparse change for `box`.

        `difference` must have a non-zero element.
        """
        if np.count_nonzero(difference) * _BYTES_PER_SPARSE_TILE >= box.area:
            return cls(box, box.slices, difference)
        rows, cols = np.nonzero(difference)
        return cls.from_tiles(rows + box.top, cols + box.left, difference[rows, cols])

    def invert(self) -> Self:
        return self


class Margins(NamedTuple):
    """The number of rows or columns added on each side; a negative value removes them."""

    top: int = 0
    left: int = 0
    bottom: int = 0
    right: int = 0

    def expand_box(self, box: Box) -> Box:
        top, left, bottom, right = box
        return Box(top - self.top, left - self.left, bottom + self.bottom, right + self.right)

    def resize_array(self, array: np.ndarray, fill: int) -> np.ndarray:
        """Return a copy of `array`, cropped or padded with `fill` on each side."""
        box = Box.from_corner((0, 0), array.shape)
        frame = self.expand_box(box)
        kept, resized = frame.intersect(box), np.full(frame.shape, fill, array.dtype)
        target = Box.from_corner((kept.top + self.top, kept.left + self.left), kept.shape)
        resized[target.slices] = array[kept.slices]
        return resized

    def invert(self) -> "Margins":
        return Margins(*(-margin for margin in self))


class DetailsChange(NamedTuple):
    old: Details
    new: Details

    def invert(self) -> "DetailsChange":
        return DetailsChange(self.new, self.old)


DraftChange: TypeAlias = TileChange | Margins | DetailsChange
