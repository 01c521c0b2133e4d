"""Fits a grid to an image in which walls are lines between cells."""

import numpy as np

from game.formats.pictures.runs import (
    GridFit,
    NumberArray,
    erode_vertically,
    find_peaks,
    sample_pixels,
)
from game.formats.text.thin import build_cell_walls
from game.maze.masks import Mask

# Relative to the longest line. A shorter line outside the maze is an arrow or a caption.
_MIN_OUTER_LINE_RATIO = 0.3


def fit_lines(ink: Mask, wall: float, cell: float) -> GridFit | None:
    """Fit walls about `wall` pixels thick around cells about `cell` pixels wide to `ink`.

    Return None if they do not fit.
    """
    rows, cols = _find_vertical_lines(ink.T, wall, cell), _find_vertical_lines(ink, wall, cell)
    if (rows is None) != (cols is None) and cell >= 3 * wall:  # the walls may all be parallel
        rows, cols = (
            _find_vertical_lines(ink.T, wall, cell, sparse=True),
            _find_vertical_lines(ink, wall, cell, sparse=True),
        )
    if rows is None or cols is None:
        return None
    vertical, horizontal = (
        _detect_wall_segments(ink, rows, cols, wall),
        _detect_wall_segments(ink.T, cols, rows, wall),
    )
    if vertical is None or horizontal is None or (vertical.all() and horizontal.all()):
        return None
    if not _are_cells_empty(ink, rows, cols, wall) or _has_walls_outside(ink, rows, cols):
        return None
    if has_solution := _has_solution_line(horizontal.T, vertical):
        horizontal, vertical, rows, cols = (
            horizontal[::2, ::2],
            vertical[::2, ::2],
            rows[::2],
            cols[::2],
        )
    return GridFit(
        build_cell_walls(horizontal.T, vertical),
        _interleave_midpoints(rows),
        _interleave_midpoints(cols),
        True,
        has_solution,
    )


def _has_solution_line(horizontal: Mask, vertical: Mask) -> bool:
    """Return whether every second line of `horizontal` and `vertical` is a drawn solution.

    The true cells are then twice the size.
    """
    for along, across in ((horizontal, vertical), (vertical.T, horizontal.T)):
        if len(along) % 2 == 0 or len(along) < 7:
            return False
        walls, crossings = along[::2], across[:, 1::2]
        if walls.shape[1] % 2 or (walls[:, ::2] != walls[:, 1::2]).any():
            return False
        if (crossings[::2] & walls[:-1, ::2]).any() or (crossings[1::2] & walls[1:, ::2]).any():
            return False
    return True


def _find_vertical_lines(
    ink: Mask, wall: float, cell: float, sparse: bool = False
) -> NumberArray | None:
    """Return the x coordinates of the vertical grid lines, or None unless they are evenly spaced.

    With `sparse`, most lines may be absent.
    """
    profile = erode_vertically(ink, int(wall + max(2, 0.7 * cell))).sum(0)
    centres, widths, heights = find_peaks(profile)
    if len(centres) < 2:
        return None
    first, last = np.flatnonzero(heights >= _MIN_OUTER_LINE_RATIO * heights.max())[[0, -1]]
    centres, widths = centres[first : last + 1], widths[first : last + 1]
    if len(centres) < 2 or (widths[1:-1] > wall + 2 + cell / 4).any():
        return None
    gaps = np.diff(centres)
    pitch = gaps.sum() / max(1, np.rint(gaps / (wall + cell)).sum())
    counts = np.rint(gaps / pitch)
    tolerance = np.full(len(gaps), max(1.0, pitch / 6))
    tolerance[[0, -1]] += np.abs(widths[[0, -1]] - wall) / 2  # the outer wall may be thicker
    if not counts.all() or (np.abs(gaps - counts * pitch) > tolerance).any():
        return None
    if counts.sum() < 2 or (not sparse and (len(counts) < 2 or counts.sum() > 2.5 * len(counts))):
        return None
    lines: NumberArray = np.interp(
        np.arange(counts.sum() + 1), np.append(0, counts.cumsum()), centres
    )
    return lines


def _detect_wall_segments(
    ink: Mask, rows: NumberArray, cols: NumberArray, wall: float
) -> Mask | None:
    """Return which vertical segments of the grid `rows`×`cols` are drawn in `ink`.

    `wall` is the line width in pixels. Return None if many segments are only partly drawn.
    """
    middles, clearance = _compute_midpoints(rows), np.diff(rows) - wall
    space = np.diff(cols).min() - wall
    radius = max(1, int(space / 6))  # tolerates a slightly skewed scan
    across = range(-radius, radius + 1) if space > 3 else (-0.4, 0.4)
    votes = np.zeros((len(middles), len(cols)), np.uint8)
    for along in (-0.3, 0, 0.3):
        coordinates = middles + along * np.maximum(clearance - 2, 0)
        votes += np.logical_or.reduce(
            [sample_pixels(ink, coordinates, cols + shift) for shift in across]
        )
    if np.count_nonzero(votes % 3) > votes.size // 100 + (clearance.min() > 8):
        return None
    return votes > 1


def _are_cells_empty(ink: Mask, rows: NumberArray, cols: NumberArray, wall: float) -> bool:
    """Return whether the cells of the grid `rows`×`cols` have no `ink`, except for a few marks."""
    clearance = min(np.diff(rows).min(), np.diff(cols).min()) - wall
    shifts = np.array([-0.3, 0, 0.3]) * max(clearance - 2, 0)
    inked = sum(
        sample_pixels(ink, _compute_midpoints(rows) + dy, _compute_midpoints(cols) + dx).view(
            np.uint8
        )
        for dy in shifts
        for dx in shifts
    )
    max_marked = 2 + np.size(inked) // 50 if clearance > 2.5 * wall else 0
    return bool(
        np.count_nonzero(inked) <= max_marked
        and np.count_nonzero(np.equal(inked, 9)) <= min(max_marked, 2)
    )


def _has_walls_outside(ink: Mask, rows: NumberArray, cols: NumberArray) -> bool:
    """Return whether walls in `ink` extend past the outermost of the lines `rows` and `cols`."""
    for plane, along, across in ((ink, rows, cols), (ink.T, cols, rows)):
        radius = (across[1] - across[0]) / 2
        for outside in (across[0] - radius, across[-1] + radius):
            inside_picture = 0 <= outside <= plane.shape[1] - 1
            if inside_picture and 0.2 < sample_pixels(plane, along, np.array([outside])).mean() < 1:
                return True
    return False


def _compute_midpoints(lines: NumberArray) -> NumberArray:
    return lines[:-1] + np.diff(lines) / 2


def _interleave_midpoints(lines: NumberArray) -> NumberArray:
    return np.append(np.column_stack([lines[:-1], _compute_midpoints(lines)]), lines[-1])
