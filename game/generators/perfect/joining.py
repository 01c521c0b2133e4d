"""Opens edges between cells: to connect components (Kruskal's algorithm), or to add loops."""

import math

import numpy as np

from game.generators.carve_grid import (
    CarveGrid,
    carve_passage,
    carve_tile,
    choose_wall_step,
    find_dead_end_exit,
    iterate_batches,
)
from game.generators.connectivity import find_root, merge_sets
from game.generators.lattice import Lattice
from game.generators.rng import shuffle_copy
from game.maze.board import IntArray
from game.maze.tiles import FLOOR, WALL
from game.runtime.jit import Buffer, kernel

_BAND_BITS = 18  # a band of 2**18 tiles and its sets fit in a core's cache
_BORDER_WEIGHT = 2**_BAND_BITS  # added to a set's size, as the flag that it touches a band's border


def carve_kruskal(
    lattice: Lattice, span: tuple[float, float] = (0, 1), deferred_edges: IntArray | None = None
) -> None:
    """Open closed edges in random order, each only if it connects two components.

    `deferred_edges` are tried last, and progress runs over `span`.
    """
    closed_edges = shuffle_copy(lattice.rng, lattice.find_edges(WALL))
    if deferred_edges is not None:
        closed_edges = np.concatenate(
            [closed_edges[~np.isin(closed_edges, deferred_edges, kind="table")], deferred_edges]
        )
    sets = np.zeros(lattice.tiles.size // 2, np.int32)
    edges = np.concatenate([lattice.find_edges(FLOOR), closed_edges])
    if lattice.tiles.size >> _BAND_BITS > 1 and not lattice.request.recording:
        edges, span = _carve_bands(lattice, edges, sets, span), (span[1], span[1])
    for batch in iterate_batches(edges, span):
        _join_cells(lattice.tiles.size, lattice.carve_grid, batch, sets)


def _carve_bands(
    lattice: Lattice, edges: IntArray, sets: IntArray, span: tuple[float, float]
) -> IntArray:
    """Decide most of `edges` one band of tiles at a time, and return the rest in their order.

    In a large maze, each edge in random order costs several cache misses. But the first edge to
    leave a component is opened whatever happens elsewhere, and for a component that touches no
    border of its band, that edge lies in the band. So only the order of carving changes.
    """
    for border in range(1 << _BAND_BITS, lattice.tiles.size + lattice.width, 1 << _BAND_BITS):
        sets[(border - lattice.width) // 2 : (border + lattice.width) // 2 + 1] = -_BORDER_WEIGHT
    size, by_band = lattice.tiles.size, np.empty_like(edges)
    _sort_by_band(size, edges, _BAND_BITS, np.zeros((size >> _BAND_BITS) + 2, np.int64), by_band)
    is_undecided = np.zeros(size // 2, np.bool_)
    for batch in iterate_batches(by_band, span):
        _join_inner_cells(size, lattice.carve_grid, batch, sets, is_undecided)
    sets[sets <= -_BORDER_WEIGHT] += _BORDER_WEIGHT
    return edges[: _filter_edges(size, edges, is_undecided)]


def add_loops(lattice: Lattice, fraction: float) -> None:
    """Open `fraction` of the dead ends into a neighbouring cell."""
    if fraction:
        ends = shuffle_copy(lattice.rng, find_dead_ends(lattice))
        _open_dead_ends(4 * len(ends), lattice.carve_grid, ends, math.ceil(fraction * len(ends)))
        lattice.commit()


def find_dead_ends(lattice: Lattice) -> IntArray:
    degrees = sum(
        (lattice.tiles[lattice.cells + step] == FLOOR) * np.uint8(1)
        for step in lattice.carve_grid.steps
    )
    return np.asarray(lattice.cells[degrees == 1])


@kernel
def _join_cells(grid: CarveGrid, edges: Buffer, sets: Buffer) -> None:
    """Filter `edges` in place, then carve them. Two loops have fewer cache misses than one."""
    count = 0
    for edge in edges:
        step = 1 if edge // grid.width & 1 else grid.width
        edges[count] = edge
        count += merge_sets(sets, (edge - step) >> 1, (edge + step) >> 1)
    for edge in edges[:count]:
        step = 1 if edge // grid.width & 1 else grid.width
        carve_tile(grid, edge - step)
        carve_passage(grid, edge - step, step)


@kernel
def _sort_by_band(edges: Buffer, band_bits: int, offsets: Buffer, output: Buffer) -> None:
    """Write `edges` to `output`, stably sorted by `edge >> band_bits`. `offsets` must be 0.

    This counting sort is several times faster here than NumPy's `argsort`.
    """
    for edge in edges:
        offsets[(edge >> band_bits) + 1] += 1
    for band in range(1, len(offsets)):
        offsets[band] += offsets[band - 1]
    for edge in edges:
        output[offsets[edge >> band_bits]] = edge
        offsets[edge >> band_bits] += 1


@kernel
def _filter_edges(edges: Buffer, is_kept: Buffer) -> int:
    """Move the kept `edges` to the front, in order, and return their count."""
    count = 0
    for edge in edges:
        edges[count] = edge
        count += is_kept[edge >> 1]
    return count


@kernel
def _join_inner_cells(grid: CarveGrid, edges: Buffer, sets: Buffer, is_undecided: Buffer) -> None:
    """Run Kruskal on `edges`. Mark in `is_undecided` those between two sets on a band's border."""
    for edge in edges:
        step = 1 if edge // grid.width & 1 else grid.width
        first, second = find_root(sets, (edge - step) >> 1), find_root(sets, (edge + step) >> 1)
        if max(sets[first], sets[second]) <= -_BORDER_WEIGHT:
            is_undecided[edge >> 1] = first != second
        elif merge_sets(sets, first, second):
            carve_tile(grid, edge - step)
            carve_passage(grid, edge - step, step)


@kernel
def _open_dead_ends(grid: CarveGrid, ends: Buffer, quota: int) -> None:
    """Open an edge at each of `ends` in turn, until `quota` dead ends are removed."""
    for cell in ends:
        if quota > 0 and find_dead_end_exit(grid, cell):
            step = choose_wall_step(grid, cell, FLOOR)
            if step:
                quota -= 2 if find_dead_end_exit(grid, cell + 2 * step) else 1
                carve_tile(grid, cell + step)
