"""The mapping between board positions and viewport pixels."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame.typing import Point, RectLike

from game.maze import FloatPosition, Position

_MAX_SCALE = 144  # pixels per tile
_MAX_FIT_SCALE = 112
_ZOOM_FACTOR = 1.25
_FOLLOW_RATE = 7  # per second
_OVERSCROLL = 0.25  # how far the board's edge can be panned into view, as a viewport fraction


class Zoom(NamedTuple):
    """A zoom level: every `stride`-th tile is drawn `cell` pixels wide.

    `cell` is an integer so that walls have equal widths. `stride` is odd so that the sampled tiles
    still alternate between corridor and wall.
    """

    cell: int
    stride: int = 1

    @property
    def scale(self) -> float:
        return self.cell / self.stride

    @classmethod
    def from_max_scale(cls, scale: float) -> "Zoom":
        return cls(int(scale)) if scale >= 1 else cls(2, math.ceil(2 / scale - 1e-9) | 1)

    @classmethod
    def fit_to_size(cls, shape: tuple[int, ...], size: Point) -> "Zoom":
        """Return the largest zoom at which a grid of `shape` fits into `size` pixels."""
        width, height = max(size[0], 2) // 2 * 2, max(size[1], 2) // 2 * 2
        return cls.from_max_scale(min(height / shape[0], width / shape[1]))

    def get_pixel_size(self, shape: tuple[int, ...]) -> tuple[int, int]:
        """Return the width and height in pixels of a grid of `shape`."""
        return -(-shape[1] // self.stride) * self.cell, -(-shape[0] // self.stride) * self.cell


@lru_cache(maxsize=64)
def _choose_zoom(
    requested_scale: float | None, shape: tuple[int, ...], size: tuple[int, int]
) -> Zoom:
    """Return the zoom for `requested_scale` pixels per tile, or for None to fit `size`."""
    if requested_scale is None:
        return min(Zoom.fit_to_size(shape, size), Zoom(_MAX_FIT_SCALE))
    return Zoom.from_max_scale(requested_scale)


class Camera:
    """Converts between tiles and pixels. Until it is zoomed, it fits the board to `viewport`."""

    def __init__(self, shape: tuple[int, ...], viewport: RectLike = (0, 0, 800, 600)) -> None:
        self.shape = shape
        self.viewport = pygame.Rect(viewport)
        # The region that must stay visible.
        self.extent: tuple[FloatPosition, FloatPosition] = (0, 0), (shape[0], shape[1])
        self._requested_scale: float | None = None  # pixels per tile
        self._centre: FloatPosition = (shape[0] / 2, shape[1] / 2)  # from the board's corner
        self._layout_key: object = None
        self._layout_rect = pygame.Rect()

    @property
    def fitted(self) -> bool:
        return self._requested_scale is None

    @property
    def level(self) -> Zoom:
        return _choose_zoom(self._requested_scale, self.shape, self.viewport.size)

    @property
    def scale(self) -> float:
        """Pixels per tile."""
        return self.level.scale

    @property
    def board_rect(self) -> pygame.Rect:
        """The screen rectangle of the whole board."""
        inputs = self._requested_scale, self._centre, tuple(self.viewport), self.extent, self.shape
        if inputs != self._layout_key:  # cached: read dozens of times per frame
            self._layout_key, self._layout_rect = inputs, self._layout_board()
        return self._layout_rect.copy()

    def fit(self) -> None:
        self._requested_scale = None

    def set_shape(self, shape: tuple[int, ...]) -> None:
        """Change the board's `shape` and fit it to the viewport."""
        self.shape, self.extent = shape, ((0, 0), (shape[0], shape[1]))
        self.fit()

    def zoom(self, notches: float, at: Point | None = None) -> None:
        """Zoom in by `notches`, or out if negative, keeping the screen point `at` fixed."""
        before = self.level
        requested_scale = (self._requested_scale or before.scale) * _ZOOM_FACTOR**notches
        # Levels are sparse at low zoom.
        while abs(notches) >= 1 and Zoom.from_max_scale(requested_scale) == before:
            requested_scale *= _ZOOM_FACTOR ** math.copysign(0.5, notches)
        self.zoom_to(requested_scale, at)

    def zoom_to(self, scale: float, at: Point | None = None) -> None:
        """Zoom to about `scale` pixels per tile, but no less than the scale that fits the board."""
        x, y = pygame.Vector2(at or self.viewport.center)
        row, col = self._to_board((x, y))
        self._requested_scale = min(scale, _MAX_SCALE) if scale > self._fit_zoom.scale else None
        centre_x, centre_y = self.viewport.center
        self._set_centre((row + (centre_y - y) / self.scale, col + (centre_x - x) / self.scale))

    def pan(self, dx: float, dy: float) -> None:
        """Move the board by `dx` and `dy` pixels."""
        row, col = self._clamp_centre(self._centre, self.scale, _OVERSCROLL)
        self._set_centre((row - dy / self.scale, col - dx / self.scale))

    def centre_on(self, position: FloatPosition) -> None:
        self._centre = self._clamp_centre((position[0] + 0.5, position[1] + 0.5), self.scale, 0)

    def track(self, position: FloatPosition, seconds: float) -> None:
        """Ease the centre towards `position` for `seconds`, keeping `position` visible."""
        row, col = self._centre
        self.centre_on(position)
        lag = math.exp(-_FOLLOW_RATE * seconds)
        goal_row, goal_col = self._centre
        self._centre = (goal_row + (row - goal_row) * lag, goal_col + (col - goal_col) * lag)
        self.reveal(position)

    def reveal(self, position: FloatPosition) -> None:
        """Pan by the minimum that makes `position` and a margin visible."""
        margin = min(1.5 * self.scale + 8, min(self.viewport.size) / 2)
        inner = self.viewport.inflate(-2 * margin, -2 * margin)
        x, y = self.to_screen(position)
        self.pan(min(max(x, inner.left), inner.right) - x, min(max(y, inner.top), inner.bottom) - y)

    def to_screen(self, position: FloatPosition) -> tuple[float, float]:
        """Return the screen coordinates of the centre of the tile at `position`."""
        board, scale = self.board_rect, self.scale
        return board.x + (position[1] + 0.5) * scale, board.y + (position[0] + 0.5) * scale

    def get_tile_rect(self, position: Position) -> pygame.Rect:
        board, scale = self.board_rect, self.scale
        side = math.ceil(scale)
        x, y = math.floor(position[1] * scale), math.floor(position[0] * scale)
        return pygame.Rect(board.x + x, board.y + y, side, side)

    def get_tile_at(self, point: Point, clamp: bool = False) -> Position | None:
        """Return the visible tile at `point`, or None; with `clamp`, the nearest tile."""
        row, col = map(math.floor, self._to_board(point))
        nearest = min(max(row, 0), self.shape[0] - 1), min(max(col, 0), self.shape[1] - 1)
        hit = nearest == (row, col) and self.viewport.collidepoint(point)
        return nearest if hit or clamp else None

    def get_visible_slices(self) -> tuple[slice, slice]:
        """Return the rows and columns that are at least partly visible."""
        top, left = self._to_board(self.viewport.topleft)
        bottom, right = self._to_board(self.viewport.bottomright)
        return (
            slice(max(math.floor(top), 0), min(math.ceil(bottom), self.shape[0])),
            slice(max(math.floor(left), 0), min(math.ceil(right), self.shape[1])),
        )

    @property
    def _fit_zoom(self) -> Zoom:
        return _choose_zoom(None, self.shape, self.viewport.size)

    def _layout_board(self) -> pygame.Rect:
        level = self.level
        row, col = self._clamp_centre(self._centre, level.scale, _OVERSCROLL)
        x = self.viewport.x + round(self.viewport.width / 2 - col * level.scale)
        y = self.viewport.y + round(self.viewport.height / 2 - row * level.scale)
        return pygame.Rect((x, y), level.get_pixel_size(self.shape))

    def _to_board(self, point: Point) -> FloatPosition:
        board, scale = self.board_rect, self.scale
        return (point[1] - board.y) / scale, (point[0] - board.x) / scale

    def _set_centre(self, centre: FloatPosition) -> None:
        self._centre = self._clamp_centre(centre, self.scale, _OVERSCROLL)

    def _clamp_centre(
        self, centre: FloatPosition, scale: float, overscroll: float
    ) -> FloatPosition:
        """Return the point nearest to `centre` that keeps the board visible."""

        def clamp_axis(value: float, first: float, last: float, pixels: int) -> float:
            reach = pixels * (0.5 - overscroll) / scale
            if self.fitted or last - first <= 2 * reach:
                return (first + last) / 2
            return min(max(value, first + reach), last - reach)

        (top, left), (bottom, right) = self.extent
        width, height = self.viewport.size
        return clamp_axis(centre[0], top, bottom, height), clamp_axis(centre[1], left, right, width)
