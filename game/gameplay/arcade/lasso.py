"""The hero's thread, and the geometry of the loops that it closes."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from game.gameplay.arcade.arena import Arena
from game.maze import Position


class Loop:
    """The closed path through `tiles`.

    `spans` lists its area as `(row, left, right)`: the rectangle between the tile centres
    `(row, left)` and `(row + 1, right)`. `interior` has the enclosed tiles, walls included, and
    `region` has those and `tiles`.
    """

    def __init__(self, tiles: Sequence[Position]) -> None:
        self.tiles = tuple(tiles)
        crossings = defaultdict(list)  # the columns of the vertical edges below each row
        for (row, col), (next_row, _next_col) in pairwise((*tiles, tiles[0])):
            if row != next_row:
                crossings[min(row, next_row)].append(col)
        self.spans: list[tuple[int, int, int]] = []
        for row, cols in crossings.items():  # the even-odd rule
            cols.sort()
            self.spans += [(row, *span) for span in zip(cols[::2], cols[1::2], strict=True)]
        self.interior = {
            (row, col) for row, left, right in self.spans for col in range(left + 1, right)
        }.difference(tiles)
        self.region = self.interior.union(tiles)


class Thread:
    """`tiles` runs from the loose end to the hero's last tile, and has at most `length` moves."""

    def __init__(self, start: Position, max_length: int) -> None:
        self.tiles = [start]
        self.length = self.max_length = max_length

    def extend(self, position: Position) -> Loop | None:
        """Follow the hero to `position`. If that closes a loop, remove the loop and return it."""
        loop = self.find_loop([position])
        if position in self.tiles:
            del self.tiles[self.tiles.index(position) + 1 :]
        else:
            self.tiles.append(position)
            self.add_length(0)
        return loop

    def add_length(self, tile_count: int) -> None:
        """Change `length` by `tile_count`, within 0 and `max_length`, and trim the loose end."""
        self.length = min(max(self.length + tile_count, 0), self.max_length)
        del self.tiles[: -self.length - 1]

    def find_loop(self, path: Sequence[Position]) -> Loop | None:
        """Return the loop that the hero would close at the end of `path`, if any."""
        if path[-1] not in self.tiles:
            return None
        tiles = [*self.tiles[self.tiles.index(path[-1]) :], *path[:-1]]
        return Loop(tiles) if 2 < len(tiles) <= self.length + 1 else None

    def predict_loop(
        self, arena: Arena, destination: Position, max_moves: int
    ) -> tuple[list[Position], Loop] | None:
        """Return the shortest path from `destination` that closes a loop, and that loop.

        Return None if there is none within `max_moves`, or if the hero is stopped or turning back.
        """
        paths, visited = [[destination]], {destination, self.tiles[-1]}
        for path in paths:
            if loop := self.find_loop(path):
                return path, loop
            if len(path) < max_moves and path[-1] not in self.tiles:
                following = [at for at in arena.neighbours[path[-1]].values() if at not in visited]
                visited.update(following)
                paths += [[*path, position] for position in following]
        return None
