"""The heuristic h of A*: a lower bound on the remaining path length.

It is admissible (never too high) and consistent (a move lowers it by at most the move's length), so
A* expands each state once and the first exit that it expands is the nearest.

h is the minimum, over a few targets, of the distance to the target ignoring walls plus a lower
bound from there. A target is a box of tiles: the bound is 0 for exits, and is computed for portals
and ice. All other rules only forbid moves, so they keep h admissible.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.maze import Board, Maze, Position, tiles
from game.maze.move import Rules, get_move_cost
from game.runtime.jit import Buffer

# Lengths are integers. This ratio is so close to √2 that any two paths within the limits compare
# as their true lengths do, which sums of floats would not.
STRAIGHT, DIAGONAL = 225_058_681, 318_281_039

_INFINITY = 2**62
_MAX_EXIT_BOXES = 8  # more exits than this share boxes, so that an estimate stays cheap


class Bounds(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


class Heuristic(NamedTuple):
    targets: Buffer  # five values each: a box, then the lower bound from there
    width: int  # of the board
    diagonal_length: int  # the length of one row down and one column across


def get_move_length(rules: Rules, after: int, direction: int) -> int:
    """Return the length of the move in `direction` that led to the state `after`."""
    return (DIAGONAL if direction & 1 else STRAIGHT) * get_move_cost(rules, after, direction)


def estimate_remaining(heuristic: Heuristic, cell: int) -> int:
    """Return h for the hero's `cell`, in units of `STRAIGHT` per tile."""
    row = cell // heuristic.width - 1
    col = cell - (row + 1) * heuristic.width - 1
    targets, minimum = heuristic.targets, _INFINITY
    for index in range(0, len(targets), 5):
        rows = max(targets[index] - row, row - targets[index + 2], 0)
        cols = max(targets[index + 1] - col, col - targets[index + 3], 0)
        minimum = min(
            minimum, _measure_distance(rows, cols, heuristic.diagonal_length) + targets[index + 4]
        )
    return minimum


def create_heuristic(maze: Maze, board: Board) -> Heuristic:
    """Create the heuristic for the exits, portals and ice of `maze`, on its `board`."""
    diagonal_length = 2 * STRAIGHT if maze.moves == "4" else DIAGONAL
    remaining = dict.fromkeys(_group_exits(maze.exits), 0)
    shortcuts = _find_shortcuts(maze)
    for _round in shortcuts:  # one relaxation per shortcut: a path may chain all of them
        for entered, landing in shortcuts:
            onward = min(
                _measure_gap(landing, box, diagonal_length) + rest
                for box, rest in remaining.items()
            )
            remaining[entered] = min(onward, remaining.get(entered, _INFINITY))
    targets = [value for box, rest in remaining.items() for value in (*box, rest)]
    return Heuristic(np.array(targets, np.int64), board.width, diagonal_length)


def create_zero_heuristic(board: Board) -> Heuristic:
    """Create the heuristic h = 0, by making the whole `board` one target."""
    return Heuristic(np.array([0, 0, *board.shape, 0], np.int64), board.width, 0)


def _group_exits(exits: Sequence[Position]) -> list[Bounds]:
    if len(exits) <= _MAX_EXIT_BOXES:
        return [Bounds(*position, *position) for position in exits]
    groups = np.array_split(np.array(sorted(exits)), _MAX_EXIT_BOXES)
    return [Bounds(*group.min(axis=0).tolist(), *group.max(axis=0).tolist()) for group in groups]


def _find_shortcuts(maze: Maze) -> list[tuple[Bounds, Bounds]]:
    """Return the entered box and the landing box of each move type that can cover several tiles."""
    shortcuts = []
    for portal in maze.tile_types:
        if portal in tiles.PORTALS:
            first, second = (
                Bounds(*position, *position) for position in tiles.find_tiles(maze.terrain, portal)
            )
            shortcuts += [(first, second), (second, first)]
    for kind in maze.tile_types:
        if tiles.TILES[kind].effect is tiles.Effect.CARRY:
            carriers = maze.terrain == kind
            top, bottom = np.flatnonzero(carriers.any(axis=1))[[0, -1]].tolist()
            left, right = np.flatnonzero(carriers.any(axis=0))[[0, -1]].tolist()
            # A slide ends beside the ice. Of any other tile, assume that it may lead anywhere.
            reach = 1 if kind == tiles.ICE else max(maze.terrain.shape)
            landing = Bounds(top - reach, left - reach, bottom + reach, right + reach)
            shortcuts.append((Bounds(top, left, bottom, right), landing))
    return shortcuts


def _measure_gap(first: Bounds, second: Bounds, diagonal_length: int) -> int:
    rows = max(first.top - second.bottom, second.top - first.bottom, 0)
    cols = max(first.left - second.right, second.left - first.right, 0)
    return _measure_distance(rows, cols, diagonal_length)


def _measure_distance(rows: int, cols: int, diagonal_length: int) -> int:
    """Return the length of the shortest path across `rows` and `cols` of open floor."""
    return min(rows, cols) * diagonal_length + abs(rows - cols) * STRAIGHT
