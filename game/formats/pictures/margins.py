"""Locates the maze in an image, excluding a window frame, a caption or a dark background."""

import numpy as np

from game.formats.pictures.runs import find_runs, measure_narrowest_runs
from game.maze.masks import Mask, get_border_values, get_bounding_box

PixelBox = tuple[slice, slice]

_MAX_EDGE_LINE_WIDTH = 3  # pixels; a thicker line is an edge only if it is unlike the maze's walls


def remove_edge_lines(walls: Mask) -> Mask:
    """Return `walls` without full-length lines in the margin, such as a window's frame."""
    rows, cols = (_find_full_rows(plane) for plane in (walls, walls.T))
    if not (rows.any() or cols.any()) or not (rest := walls & ~rows[:, None] & ~cols).any():
        return walls
    box = get_bounding_box(rest)
    down, across = (slice(max(side.start - 1, 0), side.stop + 1) for side in box)
    if rows[down].any() or cols[across].any() or get_border_values(rest[box]).mean() <= 0.7:
        return walls
    # A line as thick as the maze's walls may be a wall, with a corridor beside it.
    wall, floor = measure_narrowest_runs(rest[box])
    starts, ends = find_runs(np.concatenate([rows, [False], cols]))
    widths = ends - starts
    differs = (widths <= _MAX_EDGE_LINE_WIDTH) | (np.abs(widths - wall) > 1 + wall / 4)
    return rest if max(wall, floor) > _MAX_EDGE_LINE_WIDTH and differs.all() else walls


def _find_full_rows(walls: Mask) -> Mask:
    """Return which rows of `walls` are all dark, or for the first and last row, 30% dark."""
    lines = np.array(walls.all(1))
    lines[[0, -1]] |= walls[[0, -1]].mean(1) > 0.3
    return lines


def find_outer_wall_box(walls: Mask, box: PixelBox) -> PixelBox | None:
    """Return the outer wall's bounds in `walls` if `box` includes a caption or axes; else None."""
    counts = (np.count_nonzero(walls, axis) for axis in (1, 0))
    longest = (np.flatnonzero(count >= 0.6 * count.max()) for count in counts)
    rows, cols = (slice(int(lines[0]), int(lines[-1]) + 1) for lines in longest)
    inside = walls[rows, cols]
    has_majority = np.count_nonzero(inside) > 0.8 * np.count_nonzero(walls)
    return (
        (rows, cols)
        if (rows, cols) != box and has_majority and get_border_values(inside).mean() > 0.8
        else None
    )


def find_box_in_dark_margin(walls: Mask, box: PixelBox, gaps: bool) -> PixelBox | None:
    """Return the maze's bounds if `walls` merges with a dark background in `box`; else None.

    With `gaps`, a side that is nearly all wall is taken to be the outer wall with a gap in it.
    """
    if not get_border_values(walls[box]).all() or walls[box].all():
        return None
    paper = np.zeros_like(walls)
    paper[box] = ~walls[box]
    rows, cols = get_bounding_box(paper)
    inside = walls[rows, cols]
    width = round(measure_narrowest_runs(inside)[0])
    sides = (side[: width + 2] for side in (inside, inside[::-1], inside.T, inside.T[::-1]))
    top, bottom, left, right = (
        0 if gaps and side[0].mean() > side[-1].mean() + 0.1 else width for side in sides
    )
    if min(rows.start - top - box[0].start, cols.start - left - box[1].start) < 2:
        return None
    return slice(rows.start - top, rows.stop + bottom), slice(cols.start - left, cols.stop + right)
