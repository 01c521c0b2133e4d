"""The maze of a saved run. It is a separate file because it may be large and never changes."""

import math
import zlib
from typing import Any, Self

import msgspec
import numpy as np

from game.generators import Recipe
from game.maze import Maze, Position
from game.maze.blueprint import get_details
from game.maze.limits import check_size
from game.maze.tiles import Grid
from game.runtime.json_store import StoredData

UNPACK_ERRORS = (ValueError, TypeError, zlib.error)  # what unpacking a damaged file raises


class _CompressedGrid(msgspec.Struct, frozen=True):
    shape: tuple[int, int] = (0, 0)
    data: bytes = b""

    @classmethod
    def from_grid(cls, grid: Grid) -> Self:
        return cls((grid.shape[0], grid.shape[1]), zlib.compress(grid.tobytes(), 1))

    def unpack(self) -> Grid:
        check_size(*self.shape)
        codes = zlib.decompressobj().decompress(self.data, math.prod(self.shape))
        return np.frombuffer(codes, np.uint8).reshape(self.shape)


class _SavedRecipe(msgspec.Struct, frozen=True):
    """The generator parameters that "New maze" reuses. The seed is not stored."""

    algorithm: str
    options: dict[str, Any]
    mask: _CompressedGrid | None = None

    @classmethod
    def from_recipe(cls, recipe: Recipe) -> Self:
        options = dict(recipe.options)
        # A shape's name stays among the options; a mask's array is stored separately.
        mask = None if isinstance(options.get("mask"), str) else options.pop("mask", None)
        packed = (
            None
            if mask is None
            else _CompressedGrid.from_grid(np.asarray(mask, np.bool_).view(np.uint8))
        )
        return cls(recipe.algorithm, options, packed)

    def unpack(self, maze: Maze) -> Recipe:
        options = self.options | ({"mask": self.mask.unpack()} if self.mask else {})
        return Recipe(maze.rows, maze.cols, self.algorithm, moves=maze.moves, options=options)


class MazeFile(StoredData):
    format: int = 2  # a release that knows only format 1 would reject `pen` or a crate as corrupt
    grid: _CompressedGrid = _CompressedGrid()
    entry: Position = (0, 0)
    exits: tuple[Position, ...] = ()
    details: dict[str, Any] = msgspec.field(default_factory=dict)
    recipe: _SavedRecipe | None = None

    def fill(self, maze: Maze, recipe: Recipe | None) -> None:
        self.grid, self.entry, self.exits = (
            _CompressedGrid.from_grid(maze.terrain),
            maze.entry,
            maze.exits,
        )
        self.details = get_details(maze)
        self.recipe = _SavedRecipe.from_recipe(recipe) if recipe else None

    def unpack(self) -> tuple[Maze, Recipe | None]:
        maze = Maze(self.grid.unpack(), self.entry, self.exits, **self.details)
        return maze, self.recipe.unpack(maze) if self.recipe else None
