"""Generates the arcade's mazes: mirror-symmetric, without dead ends, and rich in short loops.

Generation starts from a lattice of corridors around one-tile pillars, and joins adjacent pillars
into blocks. A block of n pillars has a loop of 4n + 4 tiles around it.
"""

from collections.abc import Iterable
from itertools import product
from typing import TypeVar

import numpy as np

from game.generators.rng import Rng, draw_index
from game.maze import Direction, Maze, Position, State, tiles

T = TypeVar("T")

ROWS = 15

_MAX_BLOCK_PILLARS = 3
_JOIN_PERCENT = 72  # the probability of joining two pillars that may be joined
_MAX_DEN_PILLARS = 5  # in the two blocks beside a den, so that a loop of 24 tiles encloses it


class Arena:
    """A maze of `ROWS` by `cols` tiles, drawn from `rng`. `cols` must equal 3 modulo 4.

    Searches run within a frame, so they use the precomputed graph `neighbours`, which excludes the
    exit until `open_exit`. `blocks` lists the pillars of each block, and `dens` the corridor tiles
    that a short loop can enclose.
    """

    def __init__(self, rng: Rng, cols: int, mud_patch_count: int = 0) -> None:
        grid = np.full((ROWS, cols), tiles.WALL, np.uint8)
        grid[1:-1:2, 1:-1] = grid[1:-1, 1:-1:2] = tiles.FLOOR
        block_by_pillar = _join_pillars(grid, rng)
        self.blocks = [sorted(block) for block in dict.fromkeys(block_by_pillar.values())]
        self.dens = {
            gap
            for gap, first, second in _list_gaps(cols)
            if grid[gap] == tiles.FLOOR
            and len(block_by_pillar[first] | block_by_pillar[second]) <= _MAX_DEN_PILLARS
        }
        for row, col in shuffle_items(rng, sorted(self.dens))[:mud_patch_count]:
            grid[row, col] = grid[row, cols - 1 - col] = tiles.MUD
        self.entry, self.exit = (ROWS - 2, cols // 2), (0, cols // 2)
        grid[self.exit] = tiles.FLOOR
        self.maze = Maze(grid, self.entry, (self.exit,))
        self.mud = set(tiles.find_tiles(grid, tiles.MUD))
        self.neighbours: dict[Position, dict[Direction, Position]] = {}
        for row, col in np.argwhere(grid != tiles.WALL).tolist()[1:]:  # the first is the exit
            moves = (self.maze.move(State((row, col)), each) for each in self.maze.directions)
            self.neighbours[row, col] = {
                move.direction: move.stop for move in moves if move.made and move.stop != self.exit
            }
        self._distances: dict[Position, dict[Position, int]] = {}

    def open_exit(self) -> None:
        threshold = 1, self.exit[1]
        self.neighbours[threshold][Direction.N] = self.exit
        self.neighbours[self.exit] = {Direction.S: threshold}
        self._distances.clear()

    def compute_distances(self, target: Position) -> dict[Position, int]:
        """Return the number of moves from each tile to `target`, by breadth-first search."""
        if target not in self._distances:
            distances, frontier = {target: 0}, [target]
            for position in frontier:
                for neighbour in self.neighbours[position].values():
                    if neighbour not in distances:
                        distances[neighbour] = distances[position] + 1
                        frontier.append(neighbour)
            self._distances[target] = distances
        return self._distances[target]

    def find_path(self, start: Position, target: Position, max_length: int) -> list[Position]:
        """Return up to `max_length` tiles after `start` on a shortest path to `target`."""
        distances, path = self.compute_distances(target), []
        for _index in range(min(distances[start], max_length)):
            start = min(self.neighbours[start].values(), key=distances.__getitem__)
            path.append(start)
        return path


def shuffle_items(rng: Rng, items: Iterable[T]) -> list[T]:
    """Return `items` in an order that depends only on `rng`, on every platform."""
    return sorted(items, key=lambda _item: draw_index(rng, 2**30))


def compute_manhattan_distance(first: tuple[float, float], second: tuple[float, float]) -> float:
    return abs(first[0] - second[0]) + abs(first[1] - second[1])


def _list_pillars(cols: int) -> list[Position]:
    return list(product(range(2, ROWS - 2, 2), range(2, cols - 2, 2)))


def _list_gaps(cols: int) -> list[tuple[Position, Position, Position]]:
    """Return each tile between two adjacent pillars, followed by those pillars."""
    return [
        ((row + down, col + across), (row, col), (row + 2 * down, col + 2 * across))
        for row, col in _list_pillars(cols)
        for down, across in ((0, 1), (1, 0))
        if row + 2 * down < ROWS - 2 and col + 2 * across < cols - 2
    ]


def _join_pillars(grid: tiles.Grid, rng: Rng) -> dict[Position, frozenset[Position]]:
    """Fill random gaps of `grid` and their mirror images with wall. Return each pillar's block.

    A dead end needs a block of four pillars, so `_MAX_BLOCK_PILLARS` excludes them.
    """
    cols = grid.shape[1]
    blocks = {pillar: frozenset([pillar]) for pillar in _list_pillars(cols)}
    left_gaps = [gap for gap in _list_gaps(cols) if gap[0][1] <= cols // 2]
    for (row, col), first, second in shuffle_items(rng, left_gaps):
        joined = blocks[first] | blocks[second]
        mirrored = frozenset((row, cols - 1 - col) for row, col in joined)
        if joined & mirrored:
            joined = mirrored = joined | mirrored
        if len(joined) <= _MAX_BLOCK_PILLARS and draw_index(rng, 100) < _JOIN_PERCENT:
            grid[row, col] = grid[row, cols - 1 - col] = tiles.WALL
            blocks |= dict.fromkeys(joined, joined) | dict.fromkeys(mirrored, mirrored)
    return blocks
