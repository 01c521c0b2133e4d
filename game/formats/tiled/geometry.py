"""Tiled's shapes, and their rasterization onto the grid.

A point is the complex number `x + y * 1j`, with y pointing down, so that multiplying by `1j`
rotates it clockwise, as Tiled does.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.formats.tiled import MAX_MAP_SIDE, MAX_MAP_TILES
from game.formats.tiled.document import Node

Points: TypeAlias = NDArray[np.complex128]
Indices: TypeAlias = NDArray[np.int64]

GID_MASK = 2**28 - 1
FLIP_DIAGONAL, FLIP_VERTICAL, FLIP_HORIZONTAL = 2**29, 2**30, 2**31
UNIT_SQUARE: Points = np.array([-0.5 - 0.5j, 0.5 - 0.5j, 0.5 + 0.5j, -0.5 + 0.5j])

_UNIT_CIRCLE: Points = np.asarray(np.exp(2j * np.pi * np.arange(64) / 64) / 2, np.complex128)


class Footprint(NamedTuple):
    """A shape on the grid."""

    spans: Indices  # (row, start column, stop column) of the tiles whose centres it covers
    cuts: Indices  # (row, col, row, col) of each pair of adjacent tiles that its outline separates


def get_vector(node: Node, x_key: str = "x", y_key: str = "y") -> complex:
    return complex(float(node.get(x_key, 0)), float(node.get(y_key, 0)))


def scale_points(points: Points | complex, size: complex) -> Points:
    """Multiply the x of `points` by `size.real`, and the y by `size.imag`."""
    return np.asarray(points.real * size.real + 1j * points.imag * size.imag)


def divide_points(points: Points | complex, size: complex) -> Points:
    return scale_points(points, complex(1 / size.real, 1 / size.imag))


def flip_points(points: Points, gid: int) -> Points:
    """Apply the flip flags of `gid` about the origin, in the order that Tiled defines."""
    for flag, factor in ((FLIP_DIAGONAL, 1j), (FLIP_HORIZONTAL, -1), (FLIP_VERTICAL, 1)):
        if gid & flag:
            points = factor * points.conj()
    return points


def rotate_points(points: Points, node: Node) -> Points:
    """Rotate `points` about the origin by the rotation of the object `node`."""
    return np.asarray(points * np.exp(1j * np.radians(float(node.get("rotation", 0)))))


def build_outline(node: Node) -> Points:
    """Return the closed polygon of the shape object `node`, in the pixels of its parent."""
    size = get_vector(node, "width", "height")
    if vertices := node.get("polygon") or node.get("polyline"):
        points = np.array(list(map(get_vector, vertices)))
        if node.get("polyline"):  # traced forwards and back, it encloses nothing
            points = np.concatenate([points, points[::-1]])
    elif node.get("capsule"):  # a circle whose quarters are moved apart
        diameter = min(size.real, size.imag)
        quadrants = np.sign(_UNIT_CIRCLE.real) + 1j * np.sign(_UNIT_CIRCLE.imag)
        points = diameter * _UNIT_CIRCLE + scale_points(quadrants, size - diameter * (1 + 1j)) / 2
        points += size / 2
    else:
        points = scale_points(_UNIT_CIRCLE if node.get("ellipse") else UNIT_SQUARE, size) + size / 2
    return rotate_points(points, node) + get_vector(node)


def rasterize_outline(outline: Points) -> Footprint:
    """Return the footprint of `outline`, in whose coordinates tile centres are at integers.

    A tile is covered if its centre is inside the outline or on it. That rule alone would lose a
    wall that is thinner than a tile, so `cuts` lists each step between adjacent centres that
    crosses the outline. The grid represents the shape only if every such step touches a wall.
    """
    outline = outline + (outline - outline.mean()) * 1e-6  # to include centres on the outline
    rows, cols = _intersect_rows(outline)
    vertical_cols, vertical_rows = _intersect_rows(1j * outline.conj())
    cuts = [
        [rows, cols - 1, rows, cols],
        [vertical_rows - 1, vertical_cols, vertical_rows, vertical_cols],
    ]
    spans = np.column_stack([rows[::2], cols[::2], cols[1::2]])  # the even-odd rule
    return Footprint(spans[spans[:, 1] < spans[:, 2]], np.hstack(cuts).T)


def _intersect_rows(outline: Points) -> tuple[Indices, Indices]:
    """Return the row and the rounded-up x of each crossing of `outline` with a row, sorted."""
    starts, ends = outline, np.roll(outline, -1)
    first_rows, stop_rows = _round_up(np.sort([starts.imag, ends.imag], axis=0))
    counts = stop_rows - first_rows
    if counts.sum() > MAX_MAP_TILES:
        raise ValueError(f"a shape crosses more than {MAX_MAP_TILES:,} rows")
    edges = np.repeat(np.arange(len(outline)), counts)
    rows = np.arange(len(edges)) + (stop_rows - counts.cumsum())[edges]
    starts, deltas = starts[edges], (ends - starts)[edges]
    cols = _round_up(starts.real + (rows - starts.imag) * deltas.real / deltas.imag)
    order = np.lexsort((cols, rows))
    return rows[order], cols[order]


def _round_up(values: NDArray[np.float64]) -> Indices:
    return np.asarray(np.ceil(np.nan_to_num(values)).clip(-MAX_MAP_SIDE, MAX_MAP_SIDE), np.int64)
