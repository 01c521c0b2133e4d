"""A spatial index of the tiles that a path passes, including those of slides."""

from bisect import bisect_left
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.maze import COMPASS, Position, tiles
from game.maze.tiles import Grid
from game.view.strokes import END

TileBounds: TypeAlias = tuple[int, int, int, int]  # top, left, bottom, right

_BLOCK = 128  # nodes under one bounding box
_IS_PORTAL = np.isin(np.arange(256), list(tiles.PORTALS))
_DIRECTIONS = np.full(9, END, np.uint8)
for _direction in COMPASS:
    _DIRECTIONS[_direction.offset[0] * 3 + _direction.offset[1] + 4] = _direction


class PathIndex:
    """A node is one tile passed.

    `directions[i]` leads to node i, or is `END` after a jump or wait.
    """

    def __init__(self, grid: Grid | None) -> None:
        self.point_count = 0
        self.node_count = 0
        self.rows: NDArray[np.int16] = np.empty(0, np.int16)
        self.cols: NDArray[np.int16] = np.empty(0, np.int16)
        self.directions: NDArray[np.uint8] = np.empty(0, np.uint8)
        self.point_nodes: NDArray[np.int32] = np.empty(0, np.int32)  # for each point
        self.hops: dict[tuple[Position, Position], list[int]] = {}  # the nodes where each lands
        self.scissors_points: list[int] = []  # ascending
        self._boxes: NDArray[np.int16] = np.empty((0, 4), np.int16)
        self._grid = grid
        self._portals: dict[int, list[Position]] = {}

    def extend(self, points: ArrayLike) -> None:
        new = np.asarray(points, np.int16).reshape(-1, 2)
        if not len(new):
            return
        rows, cols, directions, landings = self._expand_moves(new[:, 0], new[:, 1])
        if self._grid is not None:
            on_scissors = self._grid[new[:, 0], new[:, 1]] == tiles.SCISSORS
            self.scissors_points += (np.flatnonzero(on_scissors) + self.point_count).tolist()
        first = self.node_count
        self.rows, self.cols = (
            _write_with_growth(self.rows, first, rows),
            _write_with_growth(self.cols, first, cols),
        )
        self.directions = _write_with_growth(self.directions, first, directions)
        self.point_nodes = _write_with_growth(self.point_nodes, self.point_count, landings + first)
        self.point_count, self.node_count = self.point_count + len(new), first + len(rows)
        for node in (np.flatnonzero(directions == END) + first).tolist():
            if node and self.get_tile(node - 1) != self.get_tile(node) and self._grid is not None:
                self.hops.setdefault((self.get_tile(node - 1), self.get_tile(node)), []).append(
                    node
                )
        self._update_bounds(first // _BLOCK)

    def truncate(self, points: int) -> None:
        self.point_count = min(max(points, 0), self.point_count)
        self.node_count = int(self.point_nodes[self.point_count - 1]) + 1 if self.point_count else 0
        del self.scissors_points[bisect_left(self.scissors_points, self.point_count) :]
        for landings in self.hops.values():
            del landings[bisect_left(landings, self.node_count) :]

    def get_tile(self, node: int) -> Position:
        return int(self.rows[node]), int(self.cols[node])

    def get_bounds(self, first: int, stop: int) -> TileBounds:
        """Return the bounding box of the nodes from `first` up to `stop`."""
        rows, cols = self.rows[first:stop], self.cols[first:stop]
        return int(rows.min()), int(cols.min()), int(rows.max()) + 1, int(cols.max()) + 1

    def find_nodes(self, box: TileBounds, stride: int) -> NDArray[np.intp]:
        """Return the nodes inside `box` in order, sampling about one in `stride`."""
        top, left, bottom, right = box
        tops, lefts, bottoms, rights = self._boxes[: -(-self.node_count // _BLOCK)].T
        near = (tops < bottom) & (bottoms >= top) & (lefts < right) & (rights >= left)
        nodes = (np.flatnonzero(near)[:, None] * _BLOCK + np.arange(0, _BLOCK, stride)).ravel()
        nodes = nodes[: nodes.searchsorted(self.node_count)]
        rows, cols = self.rows.take(nodes), self.cols.take(nodes)
        return nodes[(rows >= top) & (rows < bottom) & (cols >= left) & (cols < right)]

    def _expand_moves(self, rows: NDArray[Any], cols: NDArray[Any]) -> tuple[NDArray[Any], ...]:
        """Return the rows, columns and directions of the moves' nodes, and each move's last node.

        A move expands to one node per tile of its straight part, plus one if it then jumps. The
        start and a wait are one node each, like a jump.
        """
        last_row, last_col = (
            self.get_tile(self.node_count - 1) if self.node_count else (rows[0], cols[0])
        )
        from_rows = np.concatenate([[last_row], rows[:-1]], dtype=np.int16)
        from_cols = np.concatenate([[last_col], cols[:-1]], dtype=np.int16)
        to_rows, to_cols = self._find_walk_ends(
            rows, cols, (rows != from_rows) | (cols != from_cols)
        )
        down, across = to_rows - from_rows, to_cols - from_cols
        straight = (down == 0) | (across == 0) | (abs(down) == abs(across))
        walked = np.maximum(abs(down), abs(across)) * straight
        jumps = (walked == 0) | (to_rows != rows) | (to_cols != cols)
        down, across = np.sign(down) * straight, np.sign(across) * straight
        directions = _DIRECTIONS.take(down * 3 + across + 4)
        counts = walked + jumps
        landings = np.cumsum(counts, dtype=np.int32) - 1
        if landings[-1] < len(rows):  # every move is one node, as on plain floor
            return rows, cols, np.where(jumps, np.uint8(END), directions), landings
        move = np.repeat(np.arange(len(rows)), counts)  # for each node
        remaining = (landings - jumps)[move] - np.arange(len(move))  # tiles left to the walk's end
        all_rows, all_cols = (
            to_rows[move] - remaining * down[move],
            to_cols[move] - remaining * across[move],
        )
        all_rows[landings], all_cols[landings] = rows, cols
        directions = directions[move]
        directions[landings[jumps]] = END
        return all_rows, all_cols, directions, landings

    def _find_walk_ends(
        self, rows: NDArray[Any], cols: NDArray[Any], moved: NDArray[np.bool_]
    ) -> tuple[NDArray[Any], ...]:
        """Return the end of each move's straight part: the twin, if the move lands on a portal."""
        if self._grid is None:
            return rows, cols
        landed = self._grid[rows, cols]
        to_rows, to_cols = rows.copy(), cols.copy()
        for move in np.flatnonzero(_IS_PORTAL.take(landed) & moved):
            portal = int(landed[move])
            if portal not in self._portals:
                self._portals[portal] = tiles.find_tiles(self._grid, portal)
            twins = [twin for twin in self._portals[portal] if twin != (rows[move], cols[move])]
            if twins:
                to_rows[move], to_cols[move] = twins[0]
        return to_rows, to_cols

    def _update_bounds(self, block: int) -> None:
        rows, cols = (line[block * _BLOCK : self.node_count] for line in (self.rows, self.cols))
        starts = np.arange(0, len(rows), _BLOCK)
        edges = [
            f.reduceat(line, starts) for f in (np.minimum, np.maximum) for line in (rows, cols)
        ]
        self._boxes = _write_with_growth(self._boxes, block, np.stack(edges, axis=1))


def _write_with_growth(array: NDArray[Any], offset: int, values: NDArray[Any]) -> NDArray[Any]:
    """Write `values` into `array` at `offset`; return it, or a larger copy if it was full."""
    stop = offset + len(values)
    if stop >= len(array):
        grown = np.zeros((stop + offset + 1, *array.shape[1:]), array.dtype)
        grown[:offset] = array[:offset]
        array = grown
    array[offset:stop] = values
    return array
