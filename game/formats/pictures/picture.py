"""Reads images of square-grid mazes: one pixel per tile, thick tiles or thin walls."""

import io
import math

import numpy as np

from game.formats.candidates import AmbiguousError, ParseCandidate
from game.formats.parsed_maze import ParsedMaze, ReadOptions
from game.formats.pictures.ink import PixelClasses, classify_pixels
from game.formats.pictures.margins import (
    PixelBox,
    find_box_in_dark_margin,
    find_outer_wall_box,
    remove_edge_lines,
)
from game.formats.pictures.patches import assign_patch_ends
from game.formats.pictures.runs import GridFit, erode_vertically, measure_narrowest_runs
from game.formats.pictures.thick_tiles import (
    fit_given_tile_size,
    fit_pixels,
    fit_tiles,
    remove_grid_lines,
)
from game.formats.pictures.thin_walls import fit_lines
from game.formats.printing.png import read_embedded_level
from game.formats.text.thin import format_cells_note
from game.formats.text.walls import is_lattice
from game.maze import Maze
from game.maze.limits import MAX_PIXELS
from game.maze.masks import Mask, get_border_values, get_bounding_box
from game.runtime import jobs
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.runtime.images import open_image

_TILE_SIZE_NOTE = N_("The size of a tile in pixels is {pixels:.3g}.")
_WALL_NOTES = {"light": N_("Light is wall."), "dark": N_("Dark is wall.")}
# In pixels. Up to this size, an image with no coarser grid has one pixel per tile
_SMALL_IMAGE_SIDE = 32
# Darkness thresholds, from 0 (ink) to 1 (paper). A thin line that straddles two pixels is half
# grey, but blurred tiles keep their size only when thresholded at the midpoint.
_LINE_THRESHOLD, _TILE_THRESHOLD = 0.67, 0.5


def read_picture(content: bytes, options: ReadOptions) -> ParsedMaze:
    """Parse the image file `content`.

    Raise `AmbiguousError` if the wall shade or the tile size is undetermined, and `MazeError` if
    the image is blank, corrupt or too large.
    """
    image = open_image(io.BytesIO(content), MAX_PIXELS)
    if options.wall is None and options.tile is None and (level := read_embedded_level(image)):
        return ParsedMaze.from_maze(Maze.from_blueprint(level))
    try:
        return _parse_pixels(classify_pixels(image, _LINE_THRESHOLD), options)
    except AmbiguousError:
        if (ink := classify_pixels(image, _TILE_THRESHOLD)).is_sharp:
            raise
        return _parse_pixels(ink, options)


def _parse_pixels(ink: PixelClasses, options: ReadOptions) -> ParsedMaze:
    """Fit a grid to the walls in `ink`, and return it with its ends and notes."""
    jobs.checkpoint()
    if (wall := options.wall or _choose_wall(ink)) not in _WALL_NOTES:
        raise MazeError(
            _("For a picture, --wall must be dark or light; got {value!r}.").format(value=wall)
        )
    walls = remove_edge_lines(_find_light_walls(ink) if wall == "light" else _find_dark_walls(ink))
    if not walls.any():
        raise MazeError(_("The picture is blank, or too faint. Its walls must be dark on light."))
    jobs.checkpoint()
    box, fit = _fit_grid(walls, ink, options)
    fit = fit._replace(rows=fit.rows + box[0].start, cols=fit.cols + box[1].start)
    parsed = ParsedMaze.from_walls(fit.walls)
    parsed.any_open = True
    parsed.notes.append(_(_WALL_NOTES[wall]))
    parsed.notes.append(
        format_cells_note(fit.walls)
        if fit.has_thin_walls
        else _(_TILE_SIZE_NOTE).format(pixels=fit.cell_size)
    )
    if fit.has_solution:
        parsed.notes.append(_("A line through the cells was read as a drawn solution."))
    if walls[box].shape != walls.shape:
        parsed.notes.append(_("The margin was left out."))
    assign_patch_ends(parsed, ink, fit)
    return parsed


def _find_dark_walls(ink: PixelClasses) -> Mask:
    """Return the dark pixels of `ink` without small grey marks, which would distort the fit."""
    grey_count, grey = np.count_nonzero(ink.grey), ink.grey
    if not 0 < grey_count < 0.04 * grey.size or min(grey.shape) < _SMALL_IMAGE_SIDE:
        return ink.dark
    solid = 3 * np.count_nonzero(erode_vertically(erode_vertically(grey, 4).T, 4)) > grey_count
    short = solid and not any(
        erode_vertically(plane, len(plane) // 3).any() for plane in (grey, grey.T)
    )
    return ink.dark & ~grey if short else ink.dark


def _find_light_walls(ink: PixelClasses) -> Mask:
    """Return the non-dark pixels of `ink`, without coloured ones unless those predominate."""
    rest = ~ink.dark
    return rest if ink.light is None or 4 * ink.light.sum() < rest.sum() else ink.light


def _choose_wall(ink: PixelClasses) -> str:
    """Return "dark", or raise `AmbiguousError` if `ink` shows thin light walls on dark."""
    if (
        np.count_nonzero(ink.dark) < 0.6 * ink.dark.size
        or not (light := _find_light_walls(ink)).any()
    ):
        return "dark"
    lines = light[get_bounding_box(light)]
    line, space = measure_narrowest_runs(lines)
    if not (
        space >= 2.5 * line
        and get_border_values(lines).mean() >= 0.8
        and fit_lines(lines, line, space)
    ):
        return "dark"
    question = _("The walls seem to be light on dark. Choose --wall light or --wall dark.")
    raise AmbiguousError(
        question, [ParseCandidate(_(_WALL_NOTES[shade]), {"wall": shade}) for shade in _WALL_NOTES]
    )


def _fit_grid(walls: Mask, ink: PixelClasses, options: ReadOptions) -> tuple[PixelBox, GridFit]:
    """Return the bounds of the maze in `walls`, and the grid fitted to them.

    Raise `AmbiguousError` if no regular grid fits and `options.tile` is None.
    """
    box = get_bounding_box(walls)
    if ink.green is not None and ink.red is not None and get_border_values(walls[box]).mean() < 0.5:
        # Without an outer wall, the ends may lie outside the bounds of the walls.
        box = get_bounding_box(walls | ink.green | ink.red)
    if options.tile is not None:
        if not 1 <= options.tile <= max(walls.shape):
            raise MazeError(
                _("--tile must be from 1 to {limit} pixels; got {value:g}.").format(
                    limit=max(walls.shape), value=options.tile
                )
            )
        return box, fit_given_tile_size(walls[box], options.tile)
    for needs_lattice in (True, False):  # only a lattice maze determines its outer wall
        inner_box = find_box_in_dark_margin(walls, box, gaps=needs_lattice)
        fit = inner_box and _fit_regular_grid(walls[inner_box], ink.is_sharp)
        if (
            inner_box
            and fit
            and (is_lattice(fit.walls) if needs_lattice else _is_margin(box, inner_box, fit))
        ):
            return inner_box, fit
    if fit := _fit_regular_grid(walls[box], ink.is_sharp):
        return box, fit
    if (inner_box := find_outer_wall_box(walls, box)) and (
        fit := _fit_regular_grid(walls[inner_box], ink.is_sharp)
    ):
        return inner_box, fit
    question = _(
        "No regular square grid was found in the picture. Set the tile size in pixels "
        "with --tile; --tile 1 reads each pixel as a tile."
    )
    sizes = sorted({1, *map(round, measure_narrowest_runs(walls[box], ink.is_sharp))})
    raise AmbiguousError(
        question, [ParseCandidate(_(_TILE_SIZE_NOTE).format(pixels=n), {"tile": n}) for n in sizes]
    )


def _is_margin(box: PixelBox, inner_box: PixelBox, fit: GridFit) -> bool:
    """Return whether the area between `box` and `inner_box` is a margin, not a double wall."""
    sides = [(a.start - b.start, b.stop - a.stop) for a, b in zip(inner_box, box, strict=True)]
    depths = np.ravel(sides) / fit.cell_size
    off_grid = depths.min() > 0 and np.abs(depths - depths.round()).max() > max(
        0.2, 2 / fit.cell_size
    )
    return bool(fit.cell_size > 2 and (depths.min() > 1.5 or off_grid))


def _fit_regular_grid(walls: Mask, is_sharp: bool) -> GridFit | None:
    """Fit pixels, thick tiles or thin walls to `walls`; return None if none fits.

    The narrowest wall and floor runs select the model. One pixel per tile requires `is_sharp`.
    """
    walls = remove_grid_lines(walls)
    wall, floor = measure_narrowest_runs(walls, is_sharp)
    narrow, wide = sorted((wall, floor))
    if wide == 1:
        return fit_pixels(walls) if is_sharp else None
    is_similar = wide - narrow <= max(1.2, wide / 4) and narrow > 1
    if is_similar and (fit := fit_tiles(walls, (wall + floor) / 2)):
        return fit
    if floor > 1 and (fit := fit_lines(walls, wall, floor)):
        return fit
    if narrow == 1:
        return (
            fit_pixels(walls)
            if is_sharp and (wide < 3.5 or max(walls.shape) <= _SMALL_IMAGE_SIDE)
            else None
        )
    # Thin lines that form no cells would fit any grid of small tiles.
    fit = fit_tiles(walls, narrow) if wide < 5 * narrow or narrow >= 5 else None
    return fit if fit and (is_sharp or _is_square(fit)) else None


def _is_square(fit: GridFit) -> bool:
    """Return whether `fit` has square tiles.

    Blur widens walls, whose edges may then fit a finer grid along one axis.
    """
    return min(fit.walls.shape) > 1 and math.isclose(
        fit.rows[1] - fit.rows[0], fit.cols[1] - fit.cols[0], rel_tol=0.1
    )
