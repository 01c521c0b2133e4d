"""Run-length measurements and sampling of binary images."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.maze.masks import Mask

NumberArray: TypeAlias = NDArray[Any]

_SAMPLE_LINES = 48  # per axis
_COMMON_QUANTILE = 0.12  # shorter runs are outliers


class GridFit(NamedTuple):
    """A tile grid fitted to an image. `rows` and `cols` are the tile centres, in pixels."""

    walls: Mask
    rows: NumberArray
    cols: NumberArray
    has_thin_walls: bool = False
    has_solution: bool = False  # a solution is drawn in the walls' own ink

    @property
    def cell_size(self) -> float:
        """The width in pixels of a tile, or of a cell if the walls are thin."""
        return (
            float(np.diff(self.cols).mean()) * (1 + self.has_thin_walls)
            if len(self.cols) > 1
            else 1
        )


def find_runs(line: Mask | np.bool_) -> tuple[NumberArray, NumberArray]:
    """Return the start and the exclusive end index of each run of true values in `line`."""
    changes = np.flatnonzero(np.diff(line, prepend=False, append=False))
    return changes[::2], changes[1::2]


def measure_narrowest_runs(ink: Mask, is_sharp: bool = True) -> tuple[float, float]:
    """Return the narrowest common widths of the true and the false runs in `ink`, in pixels.

    Unless `is_sharp`, rare short gaps are ignored as noise.
    """
    lines = [plane[:: len(plane) // _SAMPLE_LINES | 1] for plane in (ink, ink.T)]
    spaces = _measure_run_lengths([~plane_sample for plane_sample in lines])
    if not is_sharp and spaces[spaces <= 3].sum() < 0.1 * spaces.sum():  # specks of noise
        spaces = spaces[spaces > 3]
    return _estimate_shortest_length(_measure_run_lengths(lines)), _estimate_shortest_length(spaces)


def _measure_run_lengths(samples: list[Mask]) -> NumberArray:
    starts, ends = find_runs(
        np.concatenate([np.pad(plane, ((0, 0), (0, 1))).ravel() for plane in samples])
    )
    return np.sort(ends - starts)


def _estimate_shortest_length(lengths: NumberArray) -> float:
    """Return the mean of the shortest common cluster in the sorted `lengths`."""
    shortest = int(lengths[int(_COMMON_QUANTILE * lengths.size)]) if lengths.size else 1
    if shortest == 1:
        return 1
    return float(
        lengths[(np.abs(lengths - shortest) <= max(1, shortest // 8)) & (lengths > 1)].mean()
    )


def erode_vertically(mask: Mask, length: int) -> Mask:
    """Return the mask of pixels that start a downward run of at least `length` in `mask`."""
    covered = 1
    while covered < length:
        step = min(covered, length - covered)
        mask = mask[:-step] & mask[step:]
        covered += step
    return mask


def find_peaks(profile: NumberArray) -> tuple[NumberArray, NumberArray, NumberArray]:
    """Return the centroid, width and height of each positive run of `profile`."""
    starts, ends = find_runs(profile > 0)
    if not starts.size:
        return starts, starts, starts
    moments = np.add.reduceat(profile * np.arange(len(profile)), starts)
    centres = moments / np.add.reduceat(profile, starts)
    return centres, ends - starts, np.maximum.reduceat(profile, starts)


def sample_pixels(mask: Mask, rows: NumberArray, cols: NumberArray) -> Mask:
    """Return the nearest-neighbour samples of `mask` at each combination of `rows` and `cols`."""
    down, across = (np.floor(coordinates + 0.5).astype(np.intp) for coordinates in (rows, cols))
    return mask.take(down, 0, mode="clip").take(across, 1, mode="clip")
