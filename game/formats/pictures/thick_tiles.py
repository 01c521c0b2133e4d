"""Fits a grid to an image in which wall and floor tiles have the same size."""

import math

import numpy as np

from game.formats.pictures.runs import (
    GridFit,
    NumberArray,
    erode_vertically,
    find_peaks,
    find_runs,
    sample_pixels,
)
from game.formats.text.walls import is_lattice
from game.maze.limits import check_size
from game.maze.masks import Mask, get_border_values, get_bounding_box

# In pixels. Larger tiles may have blurred edges, and are verified by sampling
_MIN_CHECKED_TILE_SIZE = 3.5
# Upper bounds on the probability that duplicate lines are coincidental.
_CERTAIN_PROBABILITY, _SUSPECT_PROBABILITY = 0.001, 0.01
_MAX_SOURCES = 8  # candidate original sizes per axis
_ESTIMATE_WEIGHT = 4  # the estimated tile size counts as this many measured gaps


def fit_tiles(ink: Mask, estimated_size: float) -> GridFit | None:
    """Fit tiles of about `estimated_size` pixels, which may be fractional, to `ink`.

    Return None if they do not fit.
    """
    rows, cols = (
        _find_column_centres(ink.T, estimated_size),
        _find_column_centres(ink, estimated_size),
    )
    if rows is None or cols is None or min(len(rows), len(cols)) < 3:
        return None
    check_size(len(rows), len(cols))
    if estimated_size < _MIN_CHECKED_TILE_SIZE:
        return GridFit(sample_pixels(ink, rows, cols), rows, cols)
    shifts = (-estimated_size / 5, estimated_size / 5)
    votes = sum(
        sample_pixels(ink, rows + dy, cols + dx).view(np.uint8) for dy in shifts for dx in shifts
    )
    walls = np.greater(votes, 2)
    if not walls.any() or np.count_nonzero(votes % 4) > 2 + walls.size // 200:
        return None
    box = get_bounding_box(walls)
    if get_border_values(walls[box]).mean() > 0.8:  # what lies outside was only a tick or an arrow
        return _merge_uniform_tiles(GridFit(walls[box], rows[box[0]], cols[box[1]]))
    return GridFit(walls, rows, cols)


def _merge_uniform_tiles(fit: GridFit) -> GridFit:
    """Return `fit` with the largest tile size at which every tile is uniform."""
    changes = (*_find_distinct_rows(fit.walls), *_find_distinct_rows(fit.walls.T), *fit.walls.shape)
    size = math.gcd(*changes)
    rows, cols = (centres.reshape(-1, size).mean(1) for centres in (fit.rows, fit.cols))
    return GridFit(fit.walls[::size, ::size], rows, cols)


def fit_given_tile_size(ink: Mask, size: float) -> GridFit:
    """Divide `ink` into tiles of `size` pixels, without checking the fit."""
    counts = [max(1, round(side / size)) for side in ink.shape]
    check_size(*counts)
    rows, cols = (
        (np.arange(n) + 0.5) * side / n - 0.5 for n, side in zip(counts, ink.shape, strict=True)
    )
    return GridFit(ink if size == 1 else sample_pixels(ink, rows, cols), rows, cols)


def fit_pixels(ink: Mask) -> GridFit | None:
    """Fit one pixel of `ink` per tile, undoing a nearest-neighbour enlargement of up to 2×.

    Return None if such an enlargement is likely but not certain.
    """
    starts = _find_distinct_rows(ink), _find_distinct_rows(ink.T)
    probability, rows, cols = _infer_original_lines(starts, ink.shape)
    walls = sample_pixels(ink, rows, cols) if probability < 1 else ink
    if probability < _CERTAIN_PROBABILITY:
        return GridFit(walls, rows, cols)
    repeats = np.subtract(ink.shape, [len(lines) for lines in starts])
    if repeats.sum() >= 3 and repeats.all():  # at any offsets, as the image may be cropped
        if is_lattice(deduplicated := sample_pixels(ink, *starts)):
            return GridFit(deduplicated, *starts)
        if (repeats >= np.maximum(3, 0.15 * np.array(ink.shape))).all():
            return None
    suspect = probability < _SUSPECT_PROBABILITY or (probability < 1 and is_lattice(walls))
    return None if suspect else fit_given_tile_size(ink, 1)


def _infer_original_lines(
    starts: tuple[NumberArray, NumberArray], shape: tuple[int, ...]
) -> tuple[float, NumberArray, NumberArray]:
    """Return the likeliest enlargement to `shape` as `(probability, rows, cols)`.

    `starts` are the distinct rows and columns. `rows` and `cols` are those of the original image,
    and `probability` is that of the duplicate lines being coincidental.
    """
    height, width = shape
    row_sources, col_sources = (
        _list_source_lines(starts[0], height),
        _list_source_lines(starts[1], width),
    )
    fits = (
        (row_probability * col_probability, rows, cols)
        for row_probability, rows in row_sources
        for col_probability, cols in col_sources
        if abs(len(rows) * width - len(cols) * height) <= (height + width) / 2  # one scale
    )
    return min(fits, key=lambda fit: fit[0])


def _list_source_lines(starts: NumberArray, side: int) -> list[tuple[float, NumberArray]]:
    """List each set of original lines whose enlargement to `side` pixels changes at `starts`.

    Each comes after the probability of a coincidental match.
    """
    sources, probability = [(1.0, np.arange(side))], 1.0
    repeats = side - len(starts)
    for added in range(1, min(repeats, side // 2) + 1):
        probability *= (repeats - added + 1) / (side - added)
        scale = side / (side - added)
        for shift in (0, 0.5):  # resamplers align either pixel centres or pixel corners
            tiles = np.rint((starts - shift) / scale)
            if np.abs(tiles * scale + shift - starts).max() < 0.501 and np.diff(tiles).all():
                latest = np.searchsorted(tiles, np.arange(side - added), "right") - 1
                sources.append((probability, starts[latest]))
    return sources[:1] + sources[1:][-_MAX_SOURCES:]


def _find_distinct_rows(ink: Mask) -> NumberArray:
    """Return the indices of the rows of `ink` that differ from the previous row."""
    return np.flatnonzero(np.append(True, (ink[1:] != ink[:-1]).any(1)))


def remove_grid_lines(ink: Mask) -> Mask:
    """Return `ink` without thin dark or light grid lines between all tiles."""
    for dark in (True, False):
        lines = ink if dark else ~ink
        if (width := _measure_grid_line_width(lines)) and _measure_grid_line_width(lines.T):
            padded = np.pad(lines, (width // 2, width - width // 2), "edge")
            blocks = erode_vertically(erode_vertically(padded, width + 1).T, width + 1).T
            return blocks if dark else ~blocks
    return ink


def _measure_grid_line_width(mask: Mask) -> int:
    """Return the width of evenly spaced thin lines that span the height of `mask`, or 0."""
    starts, ends = find_runs(mask.all(0))
    if len(starts) < 4:
        return 0
    width, spaces = int(np.median(ends - starts) + 0.5), starts[1:] - ends[:-1]
    return width + 1 if np.ptp(spaces) <= 2 and spaces.min() >= 4 * width else 0


def _find_column_centres(ink: Mask, size: float) -> NumberArray | None:
    """Return the x coordinate of each tile column in `ink`.

    Return None unless all vertical edges lie on a grid of about `size` pixels.
    """
    edges = _find_vertical_edges(ink, size)
    if edges is None or not edges.size:
        return None
    gaps = np.diff(edges)
    short = gaps[gaps < 2.5 * size]  # the estimate acts as a prior, as there may be few gaps
    size = (short.sum() + _ESTIMATE_WEIGHT * size) / (
        np.rint(short / size).sum() + _ESTIMATE_WEIGHT
    )
    numbers = np.append(0, np.rint(gaps / size).cumsum())
    if not np.diff(numbers).all():
        return None
    size, origin = np.polyfit(numbers, edges, 1) if gaps.size else (size, edges[0])
    if np.abs(origin + numbers * size - edges).max() > max(0.75, size / 5):
        return None
    first, last = -int(origin / size + 0.45), int((ink.shape[1] - origin) / size + 0.45)
    centres: NumberArray = origin + (np.arange(first, last) + 0.5) * size - 0.5
    return centres


def _find_vertical_edges(ink: Mask, size: float) -> NumberArray | None:
    """Return the x coordinates of the edges of `size`-pixel tiles, or None if any is too wide."""
    changes = ink[:, 1:] != ink[:, :-1]
    if size < _MIN_CHECKED_TILE_SIZE:
        return np.flatnonzero(changes.any(0)) + 1.0
    # Noise shifts an edge by a pixel here and there, and letters have only short edges.
    long = erode_vertically(changes[:, 1:] | changes[:, :-1], int(0.7 * size))
    centres, widths, _heights = find_peaks(long.sum(0))
    return None if (widths > 2 + size / 3).any() else centres + 1.5
