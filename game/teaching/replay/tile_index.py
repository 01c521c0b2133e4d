"""An index from tiles to the nodes of a timeline.

Most tiles have at most one node, so each tile's first node is stored in an array of the maze's
shape. Later nodes (other keys, updates, revisits) are stored separately, sorted by tile.
"""

from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.maze import Position, State
from game.maze.board import IntArray
from game.search.buffers import NONE
from game.teaching.replay.timeline import NEVER, Timeline

# Tint indices. Those from `REMOVED` up are shades for increasing depth.
UNVISITED, IN_FRONTIER, REMOVED = range(3)
SHADE_COUNT = 48

T_co = TypeVar("T_co", bound=Timeline, covariant=True)


class TileIndex(Generic[T_co]):
    def __init__(self, timeline: T_co) -> None:
        self.timeline = timeline
        self._max_depth = max(int(timeline.depths.max()), 1)
        nodes = np.arange(len(timeline.parents), dtype=np.int32)
        rows, cols = timeline.get_positions(nodes).T
        tiles = rows * timeline.maze.cols + cols
        first = np.full(timeline.maze.terrain.size, NEVER, np.int32)
        np.minimum.at(first, tiles, nodes)
        later = nodes[first[tiles] != nodes]
        self._first = first.reshape(timeline.maze.terrain.shape)
        self._later = later[np.argsort(tiles[later], kind="stable")]
        self._later_tiles = tiles[self._later]

    def get_nodes_at(self, step: int, position: Position) -> list[int]:
        """Return the nodes at `position` added up to `step`, oldest first."""
        return [int(node) for node in self._find_nodes_at(step, position)]

    def get_frontier_nodes_at(self, step: int, position: Position) -> list[int]:
        """Return the nodes at `position` that are in the frontier at `step`."""
        nodes = self._find_nodes_at(step, position)
        return [int(node) for node in nodes[self.timeline.removed_at[nodes] > step]]

    def find_node(self, step: int, state: State) -> int:
        """Return the newest node of `state` at `step`, or `NONE` if it has not been added."""
        newest_first = reversed(self.get_nodes_at(step, state.position))
        return next((node for node in newest_first if self.timeline.get_state(node) == state), NONE)

    def get_nodes_in(self, step: int, rows: slice, cols: slice) -> IntArray:
        """Return a node per visited tile in `rows` and `cols`: a frontier node, or the newest."""
        count, first = self.timeline.count_nodes(step), self._first[rows, cols].ravel()
        later_indices, later = self._find_later_nodes(rows, cols)
        indices, nodes = np.append(np.arange(len(first)), later_indices), np.append(first, later)
        indices, nodes = indices[nodes < count], nodes[nodes < count]
        best = np.full(len(first), NONE, np.int64)
        np.maximum.at(best, indices, nodes + (self.timeline.removed_at[nodes] > step) * count)
        return np.asarray(best[best != NONE] % count, np.int32)

    def build_region(self, rows: slice, cols: slice) -> "TintRegion":
        """Return the frontier intervals of the nodes in `rows` and `cols`."""
        timeline, first = self.timeline, np.ascontiguousarray(self._first[rows, cols])
        added_at = timeline.added_at.take(first, mode="clip")
        added_at[first == NEVER] = NEVER
        depths = timeline.depths.take(first, mode="clip")
        shades = (depths * np.float32((SHADE_COUNT - 1) / self._max_depth)).astype(np.uint8)
        indices, later = self._find_later_nodes(rows, cols)
        return TintRegion(
            _Spans(added_at, timeline.removed_at.take(first, mode="clip")),
            shades + np.uint8(REMOVED - IN_FRONTIER),
            indices,
            _Spans(timeline.added_at[later], timeline.removed_at[later]),
        )

    def _find_nodes_at(self, step: int, position: Position) -> IntArray:
        row, col = position
        later = self._find_later_nodes(slice(row, row + 1), slice(col, col + 1))[1]
        nodes = np.append(self._first[position], later)
        return np.compress(nodes < self.timeline.count_nodes(step), nodes)

    def _find_later_nodes(self, rows: slice, cols: slice) -> tuple[NDArray[np.intp], IntArray]:
        """Return `(indices, nodes)`: the non-first nodes in `rows` and `cols`, and their tiles'
        row-major indices in that region.
        """
        if not len(self._later):
            return np.empty(0, np.intp), self._later
        height, width = self.timeline.maze.rows, self.timeline.maze.cols
        row_indices, col_indices = np.arange(height)[rows], np.arange(width)[cols]
        tiles = (row_indices[:, None] * width + col_indices).ravel().astype(self._later_tiles.dtype)
        starts = np.searchsorted(self._later_tiles, tiles)
        counts = np.searchsorted(self._later_tiles, tiles, "right") - starts
        indices = np.repeat(np.arange(len(tiles)), counts)
        # Concatenate each tile's slice of `_later`.
        within = np.arange(len(indices)) - (np.cumsum(counts) - counts)[indices]
        return indices, self._later[starts[indices] + within]


class _Spans(NamedTuple):
    """For each of some nodes, the interval of steps during which it is in the frontier."""

    added_at: IntArray
    removed_at: IntArray


class TintRegion(NamedTuple):
    """The intervals of all nodes in a region, precomputed so that tinting any step is fast."""

    first: _Spans
    shade_offsets: NDArray[np.uint8]  # added to a tile's index once its first node is removed
    later_indices: NDArray[np.intp]
    later: _Spans

    def get_tint_indices(self, step: int) -> NDArray[np.uint8]:
        """Return `UNVISITED`, `IN_FRONTIER` or a shade from `REMOVED` up per tile at `step`."""
        removed, added = self.first.removed_at <= step, self.first.added_at <= step
        tints = np.asarray((self.shade_offsets * removed + IN_FRONTIER) * added, np.uint8)
        in_frontier = (self.later.added_at <= step) & (self.later.removed_at > step)
        tints.put(self.later_indices[in_frontier], IN_FRONTIER)
        return tints
