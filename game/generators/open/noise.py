"""Mazes that start as random walls, either unchanged or smoothed into caves."""

import numpy as np

from game.analysis.openings import find_walls_to_open
from game.generators.carving import CarveRecorder
from game.generators.connectivity import find_bridges
from game.generators.ends import find_corners
from game.generators.lattice import Lattice
from game.generators.options import GeneratorRequest
from game.generators.rng import draw_mask
from game.maze import Maze
from game.maze.masks import Mask, to_grid
from game.maze.tiles import FLOOR, Grid
from game.runtime import jobs

_WALL_DENSITY = 0.52
_MASKED_WALL_DENSITY = 0.42  # more open, so that the outline shows
_SMOOTHING_PASSES = 3


def generate_scatter(request: GeneratorRequest) -> CarveRecorder:
    shape, has_mask = (request.rows, request.cols), request.options.mask is not None
    allowed = _compute_interior(request) if has_mask else np.ones(shape, np.bool_)
    recorder = CarveRecorder(to_grid(allowed), request.recording)
    ends = find_corners(allowed)
    floor = allowed & ~draw_mask(request.rng, allowed.shape, request.options.density)
    floor[ends[0]] = floor[ends[1]] = True
    recorder.set_grid(to_grid(floor))
    if request.options.solvable and not has_mask:
        maze = Maze(recorder.grid, ends[0], ends[1:], moves=request.moves)
        walls = find_walls_to_open(maze).walls
        recorder.paint([row * maze.cols + col for row, col in walls], FLOOR)
    elif request.options.solvable:  # the fewest walls might lie outside the shape
        recorder.paint(find_bridges(floor, allowed), FLOOR)
    return recorder


def generate_caves(request: GeneratorRequest) -> CarveRecorder:
    allowed = _compute_interior(request)
    recorder = CarveRecorder(to_grid(np.zeros_like(allowed)), request.recording)
    has_mask = request.options.mask is not None
    floor = ~draw_mask(
        request.rng, allowed.shape, _MASKED_WALL_DENSITY if has_mask else _WALL_DENSITY
    )
    for iteration in range(_SMOOTHING_PASSES):
        jobs.checkpoint(iteration / (_SMOOTHING_PASSES + 1))
        recorder.set_grid(to_grid(floor & allowed))
        floor = _smooth_mask(floor)
    floor &= allowed
    for corner in find_corners(allowed):
        floor[corner] = True
    recorder.set_grid(to_grid(floor))
    recorder.paint(find_bridges(floor, allowed), FLOOR)
    return recorder


def _compute_interior(request: GeneratorRequest) -> Mask:
    """Return the tiles inside the outer wall, or the mask with its components connected."""
    lattice = Lattice(request)
    lattice.clear()
    return np.asarray(lattice.recorder.grid == FLOOR)


def _smooth_mask(floor: Mask) -> Mask:
    """Set each tile of `floor` to the majority of its 3×3 neighbourhood."""
    padded = np.pad(floor, 1).view(np.uint8)
    threes = padded[:-2] + padded[1:-1] + padded[2:]
    nines: Grid = threes[:, :-2] + threes[:, 1:-1] + threes[:, 2:]
    return nines >= 5
