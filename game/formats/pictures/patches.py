"""Finds the coloured and grey patches that mark the ends in an image."""

from collections.abc import Iterator
from functools import reduce
from itertools import product
from operator import and_

import numpy as np

from game.formats.parsed_maze import ParsedMaze
from game.formats.pictures.ink import PixelClasses
from game.formats.pictures.runs import GridFit, sample_pixels
from game.maze import Position, tiles
from game.maze.masks import Mask, get_bounding_box
from game.runtime.i18n import _

_MAX_PATCHES = 8  # of one colour
_MAX_COLOURED_TILES = 5000  # more indicate a drawn line or a coloured background
_MIN_SHARP_CELL_SIZE = 8  # pixels; in a larger cell, blur does not reach the centre
_MAX_PATCH_CELLS = 1.7  # cells across


def assign_patch_ends(parsed: ParsedMaze, ink: PixelClasses, fit: GridFit) -> None:
    """Set the entry of `parsed` from a green patch and its exits from red patches.

    Record other patches in `parsed.unique_marks`.
    """
    if min(fit.walls.shape) < 2:
        return
    entries: list[Position] = []
    others = _find_grey_patches(ink, fit)
    for position in others:
        parsed.grid[position] = tiles.FLOOR
    if ink.light is not None and ink.green is not None and ink.red is not None:
        coloured = ~(ink.dark | ink.light)
        entries, parsed.exits, rest = (
            _find_patches(colour, coloured, fit)
            for colour in (ink.green, ink.red, coloured & ~ink.green & ~ink.red)
        )
        if not (entries or parsed.exits or rest):
            parsed.notes.append(_("Other colours were read as floor."))
        others += rest
    if len(parsed.exits) == 2 and not (entries or others):  # both ends are drawn alike
        others, parsed.exits = parsed.exits, []
    if len(entries) == 1:
        parsed.entry = entries.pop()
        parsed.notes.append(_("The green patch marks the entry."))
    if parsed.exits:
        parsed.notes.append(_("The red patch marks the exit."))
    for position in (*entries, *others):
        parsed.unique_marks[position] = _("The patch at {position}").format(position=position)


def _find_grey_patches(ink: PixelClasses, fit: GridFit) -> list[Position]:
    """Return the tiles of `fit` whose centre is solid grey in `ink`.

    More than two indicate shading or blur, and are ignored.
    """
    if 1 < fit.cell_size < _MIN_SHARP_CELL_SIZE and not ink.is_sharp:
        return []
    filled = _find_filled_tiles(ink.grey, fit, fit.cell_size / 7)
    return [(row, col) for row, col in np.argwhere(filled).tolist()] if filled.sum() <= 2 else []


def _find_filled_tiles(colour: Mask, fit: GridFit, radius: float) -> Mask:
    """Return the mask of tiles where `colour` is set within `radius` pixels of the centre."""
    shifts = product((-radius, 0, radius) if radius >= 0.5 else (0,), repeat=2)
    return reduce(and_, (sample_pixels(colour, fit.rows + dy, fit.cols + dx) for dy, dx in shifts))


def _find_patches(colour: Mask, coloured: Mask, fit: GridFit) -> list[Position]:
    """Return the open tiles marked by a compact patch of `colour`. A drawn line marks none."""
    if not colour.any():
        return []
    cell = fit.cell_size
    positions: list[Position] = []
    for top, left, bottom, right in _iter_component_boxes(colour, fit):
        height, width, near = bottom - top, right - left, round(cell / 4) + 1
        pixel_count = np.count_nonzero(colour[top:bottom, left:right])
        around = coloured[max(top - near, 0) : bottom + near, max(left - near, 0) : right + near]
        # Next to another colour, a thin component is a compression fringe or part of a line.
        solid = 2 * pixel_count >= height * width and min(height, width) >= cell / 3.5
        alone = 2 * pixel_count >= np.count_nonzero(around) and pixel_count >= (cell / 8) ** 2
        if max(height, width) <= _MAX_PATCH_CELLS * cell and (solid or alone):
            positions += _find_nearest_open_tile(
                fit, (top + bottom - 1) / 2, (left + right - 1) / 2
            )
    # On a line of its own colour, a patch is what fills its tile.
    filled = _find_filled_tiles(colour, fit, cell / 4) & ~fit.walls
    if not ((filled[1:] & filled[:-1]).any() or (filled[:, 1:] & filled[:, :-1]).any()):
        for row, col in np.argwhere(filled)[: _MAX_PATCHES + 1].tolist():
            if all(abs(row - y) + abs(col - x) > 1 for y, x in positions):
                positions.append((row, col))
    return sorted(set(positions)) if len(positions) <= _MAX_PATCHES else []


def _iter_component_boxes(colour: Mask, fit: GridFit) -> Iterator[tuple[int, int, int, int]]:
    """Yield the bounds of each 8-connected group of the tiles of `fit` that contain `colour`.

    Bounds are `(top, left, bottom, right)` in pixels.
    """
    edges = [
        np.append(0, np.ceil((centres[1:] + centres[:-1]) / 2)).astype(np.intp).clip(0, side - 1)
        for centres, side in zip((fit.rows, fit.cols), colour.shape, strict=True)
    ]
    touched = np.logical_or.reduceat(np.logical_or.reduceat(colour, edges[1], 1), edges[0], 0)
    if np.count_nonzero(touched) > _MAX_COLOURED_TILES:
        return
    ys, xs = (np.append(edge, side) for edge, side in zip(edges, colour.shape, strict=True))
    unvisited = set(map(tuple, np.argwhere(touched).tolist()))
    while unvisited:
        group = [unvisited.pop()]
        for row, col in group:
            near = unvisited.intersection(product((row - 1, row, row + 1), (col - 1, col, col + 1)))
            unvisited -= near
            group += near
        (top, left), (bottom, right) = np.min(group, 0), np.max(group, 0) + 1
        if (part := colour[ys[top] : ys[bottom], xs[left] : xs[right]]).any():
            rows, cols = get_bounding_box(part)
            y, x = int(ys[top]), int(xs[left])
            yield y + rows.start, x + cols.start, y + rows.stop, x + cols.stop


def _find_nearest_open_tile(fit: GridFit, y: float, x: float) -> list[Position]:
    """Return a list of the open tile nearest the pixel (`y`, `x`); empty if none is adjacent."""
    row, col = int(np.abs(fit.rows - y).argmin()), int(np.abs(fit.cols - x).argmin())
    top, left = max(row - 1, 0), max(col - 1, 0)
    near = np.argwhere(~fit.walls[top : row + 2, left : col + 2]) + np.array([top, left])
    distances = np.hypot(fit.rows[near[:, 0]] - y, fit.cols[near[:, 1]] - x)
    return [(row, col) for row, col in near[distances.argsort()[:1]].tolist()]
