"""Layout by cutting pieces off a rectangle. Sizes are in points, which the scale makes pixels."""

import pygame
from pygame.typing import RectLike


class Area:
    """A rectangle for layout. `cut_*` shrink it and return the removed part; the rest copy."""

    def __init__(self, rect: RectLike, scale: float) -> None:
        self.rect = pygame.Rect(rect)  # in pixels
        self.scale = scale

    @property
    def width(self) -> float:
        return self.rect.width / self.scale

    @property
    def height(self) -> float:
        return self.rect.height / self.scale

    def cut_top(self, size: float, gap: float = 0) -> "Area":
        """Remove `size` plus `gap` points from the top, and return the part of `size` points."""
        x, y, width, height = self.rect
        taken = round((size + gap) * self.scale)
        self.rect = pygame.Rect(x, y + taken, width, max(height - taken, 0))
        return Area((x, y, width, self._clamp_pixels(size, height)), self.scale)

    def cut_bottom(self, size: float, gap: float = 0) -> "Area":
        x, y, width, height = self.rect
        piece, taken = self._clamp_pixels(size, height), round((size + gap) * self.scale)
        self.rect = pygame.Rect(x, y, width, max(height - taken, 0))
        return Area((x, y + height - piece, width, piece), self.scale)

    def cut_left(self, size: float, gap: float = 0) -> "Area":
        x, y, width, height = self.rect
        taken = round((size + gap) * self.scale)
        self.rect = pygame.Rect(x + taken, y, max(width - taken, 0), height)
        return Area((x, y, self._clamp_pixels(size, width), height), self.scale)

    def cut_right(self, size: float, gap: float = 0) -> "Area":
        x, y, width, height = self.rect
        piece, taken = self._clamp_pixels(size, width), round((size + gap) * self.scale)
        self.rect = pygame.Rect(x, y, max(width - taken, 0), height)
        return Area((x + width - piece, y, piece, height), self.scale)

    def inset(
        self,
        x: float = 0,
        y: float | None = None,
        *,
        left: float = 0,
        top: float = 0,
        right: float = 0,
        bottom: float = 0,
    ) -> "Area":
        """Return a copy with margins of `x` on all sides, or `x` and `y`, plus per-side margins."""
        y, scale, rect = x if y is None else y, self.scale, self.rect
        left, right = round((x + left) * scale), round((x + right) * scale)
        top, bottom = round((y + top) * scale), round((y + bottom) * scale)
        width, height = max(rect.width - left - right, 0), max(rect.height - top - bottom, 0)
        return Area((rect.x + left, rect.y + top, width, height), scale)

    def centre(self, width: float, height: float) -> "Area":
        """Return a centred area of `width` by `height`, clamped to this area's size."""
        size = (
            self._clamp_pixels(width, self.rect.width),
            self._clamp_pixels(height, self.rect.height),
        )
        return Area(self.rect.move_to(size=size, center=self.rect.center), self.scale)

    def translate(self, x: float, y: float) -> "Area":
        return Area(self.rect.move(round(x * self.scale), round(y * self.scale)), self.scale)

    def split_columns(self, count: int, gap: float = 0) -> list["Area"]:
        pitch = (self.width + gap) / max(count, 1)
        return [
            self.inset().cut_left(pitch - gap).translate(index * pitch, 0) for index in range(count)
        ]

    def split_rows(self, count: int, gap: float = 0) -> list["Area"]:
        pitch = (self.height + gap) / max(count, 1)
        return [
            self.inset().cut_top(pitch - gap).translate(0, index * pitch) for index in range(count)
        ]

    def split_grid(self, rows: int, columns: int, gap: float = 0) -> list["Area"]:
        """Return the cells of a `rows` by `columns` grid, in row-major order."""
        return [
            cell for row in self.split_rows(rows, gap) for cell in row.split_columns(columns, gap)
        ]

    def _clamp_pixels(self, points: float, available: int) -> int:
        """Convert `points` to pixels, clamped between 0 and `available`."""
        pixels = round(points * self.scale)
        return available if pixels > available else max(pixels, 0)
