"""A rectangle of tiles."""

from typing import NamedTuple, Self

from game.maze import Position


class Box(NamedTuple):
    """A half-open rectangle: `bottom` and `right` are exclusive, like a slice's stop."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def from_corner(cls, corner: Position, shape: tuple[int, ...]) -> Self:
        return cls(*corner, corner[0] + shape[0], corner[1] + shape[1])

    @classmethod
    def from_corners(cls, first: Position, second: Position) -> Self:
        """Return the box that has the tiles `first` and `second` in opposite corners."""
        (top, bottom), (left, right) = map(sorted, zip(first, second, strict=True))
        return cls(top, left, bottom + 1, right + 1)

    @property
    def corner(self) -> Position:
        return self.top, self.left

    @property
    def shape(self) -> tuple[int, int]:
        return max(self.bottom - self.top, 0), max(self.right - self.left, 0)

    @property
    def area(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def contains(self, position: Position) -> bool:
        return self.top <= position[0] < self.bottom and self.left <= position[1] < self.right

    def clamp(self, position: Position) -> Position:
        """Return the position inside the box that is nearest to `position`."""
        row, col = position
        return max(min(row, self.bottom - 1), self.top), max(min(col, self.right - 1), self.left)

    def intersect(self, other: "Box") -> "Box":
        top, left = max(self.top, other.top), max(self.left, other.left)
        bottom, right = min(self.bottom, other.bottom), min(self.right, other.right)
        return Box(top, left, max(bottom, top), max(right, left))

    def get_sides(self) -> tuple["Box", ...]:
        """Return the outermost rows and columns as boxes: top, left, bottom, right."""
        return (
            self._replace(bottom=self.top + 1),
            self._replace(right=self.left + 1),
            self._replace(top=self.bottom - 1),
            self._replace(left=self.right - 1),
        )
