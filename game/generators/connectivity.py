"""Union-find for kernels, and its use to connect the components of a mask by short corridors."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.maze.masks import Mask
from game.runtime.jit import Buffer, kernel
from game.search.breadth_first import is_never_goal, search_graph
from game.search.buffers import NONE

_BLOCKED, _FREE, _CONNECTED = range(3)
_REACHED = 3  # plus the direction in which the search came


class _BridgeGraph(NamedTuple):
    labels: Buffer
    steps: Buffer
    sets: Buffer
    bridge_tiles: Buffer  # element 0 is the count, and the tiles follow


def merge_sets(sets: Buffer, first: int, second: int) -> bool:
    """Merge the sets of `first` and `second`, and return whether they were different.

    `sets[member]` is the member's parent or, for a root, 1 minus the size of its set. So an array
    of zeros is a valid start, and 0 cannot be a member.
    """
    first, second = find_root(sets, first), find_root(sets, second)
    if first != second:
        root, child = (first, second) if sets[first] <= sets[second] else (second, first)
        sets[root], sets[child] = sets[root] + sets[child] - 1, root
    return first != second


def find_bridges(components: Mask, allowed: Mask) -> NDArray[np.int64]:
    """Return the flat indices of tiles within `allowed` that connect all of `components`.

    A BFS spreads from all components at once. Where two unconnected ones meet, it traces a bridge
    back to both.
    """
    labels = np.pad(np.where(components, np.uint8(_CONNECTED), allowed), 1).reshape(-1)
    width, starts = allowed.shape[1] + 2, np.flatnonzero(labels == _CONNECTED)
    sets, bridge_tiles, queue, came_from = np.zeros((4, labels.size), np.int32)
    queue[: len(starts)] = starts
    graph = _BridgeGraph(labels, np.array([width, 1, -width, -1], np.int64), sets, bridge_tiles)
    visited = np.zeros(labels.size, np.bool_)
    _expand_components(4 * labels.size, graph, visited, queue, came_from, len(starts))
    row, col = np.divmod(bridge_tiles[1 : bridge_tiles[0] + 1].astype(np.int64), width)
    return np.asarray((row - 1) * (width - 2) + col - 1)


def find_root(sets: Buffer, member: int) -> int:
    while sets[member] > 0:
        if sets[sets[member]] > 0:
            sets[member] = sets[sets[member]]  # path halving
        member = sets[member]
    return member


@kernel
def _expand_components(
    graph: _BridgeGraph, visited: Buffer, queue: Buffer, came_from: Buffer, start_count: int
) -> None:
    """Label the components in `queue[:start_count]`, then run the BFS that bridges them."""
    for tile in queue[:start_count]:
        for neighbour in (tile - graph.steps[0], tile - graph.steps[1]):
            if graph.labels[neighbour] == _CONNECTED:
                merge_sets(graph.sets, tile, neighbour)
    search_graph(
        graph, _count_edges, _claim_neighbour, is_never_goal, visited, queue, came_from, start_count
    )


def _count_edges(graph: _BridgeGraph, tile: int) -> int:
    return 4


def _claim_neighbour(graph: _BridgeGraph, tile: int, direction: int) -> int:
    """Return the neighbour of `tile` in `direction` if it is free, or else `NONE`.

    If it belongs to another component, record a bridge between the two.
    """
    neighbour = tile + int(graph.steps[direction])
    if graph.labels[neighbour] != _BLOCKED and merge_sets(graph.sets, tile, neighbour):
        if graph.labels[neighbour] == _FREE:
            graph.labels[neighbour] = _REACHED + direction
            return neighbour
        _trace_bridge(graph, tile)
        _trace_bridge(graph, neighbour)
    return NONE


def _trace_bridge(graph: _BridgeGraph, tile: int) -> None:
    labels, steps, _sets, bridge_tiles = graph
    while labels[tile] != _CONNECTED:
        bridge_tiles[0] += 1
        bridge_tiles[bridge_tiles[0]], previous = tile, tile - steps[labels[tile] - _REACHED]
        labels[tile], tile = _CONNECTED, previous
