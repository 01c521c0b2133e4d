"""Classifies pixels as ink (walls), paper (background) or coloured marks."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.maze.masks import Mask
from game.runtime.errors import MazeError
from game.runtime.i18n import _

_MIN_CONTRAST = 40
_MAX_MIDTONE_RATIO = 0.02  # midtone pixels per dark pixel in a sharp image
_SAME_HUE_COSINE = 0.7  # the cosine of the angle between two hues
_MIN_CHROMA = 45  # the minimum difference between the channels of a non-grey pixel
_TINT_GREY, _TINT_CHANNEL = 50, 100  # maximum offsets from the ink level, for a wall tinted by JPEG

Plane = NDArray[Any]


class PixelClasses(NamedTuple):
    dark: Mask
    light: Mask | None  # only if the picture has colours, which are neither
    green: Mask | None
    red: Mask | None
    grey: Mask  # neither ink nor paper, nor a colour
    is_sharp: bool  # whether midtones are rare


def classify_pixels(image: Image.Image, threshold: float) -> PixelClasses:
    """Classify the pixels of `image`.

    A pixel is dark below `threshold`, on a scale from 0 (ink) to 1 (paper). Raise `MazeError` if
    the contrast is too low.
    """
    if image.mode in ("1", "L", "P"):
        return _classify_palette(image.convert("L") if image.mode == "1" else image, threshold)
    pixels = image.width * image.height
    step = pixels // 200_000 | 1
    is_lossy = image.format in ("JPEG", "MPO", "WEBP")  # these subsample chroma
    ink = _classify_rgb(
        _composite_on_white(image),
        _PixelSample(step, np.ones(-(-pixels // step))),
        threshold,
        is_lossy,
    )
    return ink._replace(is_sharp=ink.is_sharp and not (is_lossy and ink.light is not None))


def _composite_on_white(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image.convert("RGB")
    paper = Image.new("RGB", image.size, "white")
    image = image.convert("RGBA")
    paper.paste(image, mask=image)
    return paper


def _classify_palette(image: Image.Image, threshold: float) -> PixelClasses:
    """Classify the 256 palette entries of `image`, and map the result to its pixels."""
    palette = image.resize((256, 1), Image.Resampling.NEAREST)
    palette.frombytes(bytes(range(256)))
    counts = np.array(image.histogram())
    *masks, is_sharp = _classify_rgb(
        _composite_on_white(palette), _PixelSample(1, counts), threshold
    )
    indices = image.tobytes()

    def expand_mask(mask: Any) -> Any:
        if mask is None:
            return None
        return np.frombuffer(indices.translate(mask.tobytes()), np.bool_).reshape(image.size[::-1])

    dark, light, green, red, grey = map(expand_mask, masks)
    return PixelClasses(dark, light, green, red, grey, bool(is_sharp))


class _PixelSample(NamedTuple):
    """Every `step`-th pixel, weighted by `counts`."""

    step: int
    counts: Plane

    def select(self, plane: Plane) -> Plane:
        return plane.ravel()[:: self.step]

    def count_pixels(self, mask: Mask) -> float:
        return float(self.counts[self.select(mask)].sum())

    def compute_mean(self, plane: Plane, mask: Mask) -> float:
        return float((self.select(plane) * self.counts)[self.select(mask)].sum()) / max(
            self.count_pixels(mask), 1
        )


def _classify_rgb(
    image: Image.Image, sample: _PixelSample, threshold: float, is_lossy: bool = False
) -> PixelClasses:
    """Classify the RGB `image`, estimating the ink and paper levels from `sample`.

    `is_lossy` allows for colour that compression has bled into walls.
    """
    grey = np.asarray(image.convert("L"))
    cumulative = np.bincount(sample.select(grey), sample.counts, 256).cumsum() / sample.counts.sum()
    ink, paper = map(int, np.searchsorted(cumulative, (0.002, 0.98)))
    if paper - ink < _MIN_CONTRAST:
        raise MazeError(_("The picture is blank, or too faint. Its walls must be dark on light."))
    dark = grey < int(ink + threshold * (paper - ink))
    red, green, blue = map(np.asarray, image.split())
    coloured = _find_coloured_pixels(red, green, blue, dark, sample)
    if is_lossy:  # a wall beside a mark takes on some of its colour, but stays as dark as it was
        coloured &= (grey > ink + _TINT_GREY) | (np.maximum(red, blue) > ink + _TINT_CHANNEL)
    shaded = (grey > (3 * ink + paper) // 4) & (grey < (ink + 7 * paper) // 8) & ~coloured
    is_sharp = sample.count_pixels(
        shaded & (grey < (ink + 3 * paper) // 4)
    ) <= _MAX_MIDTONE_RATIO * sample.count_pixels(dark)
    if not (coloured.any() if sample.step > 1 else sample.count_pixels(coloured)):
        return PixelClasses(dark, None, None, None, shaded, is_sharp)
    greens, reds = _is_dominant(green, red, blue, 40), _is_dominant(red, green, blue, 90)
    reds &= ~_is_dominant(green, blue, blue, 100)  # orange is another colour
    plain = ~coloured
    return PixelClasses(
        dark & plain, ~dark & plain, greens & coloured, reds & coloured, shaded, is_sharp
    )


def _find_coloured_pixels(
    red: Plane, green: Plane, blue: Plane, dark: Mask, sample: _PixelSample
) -> Mask:
    """Return the mask of pixels that are neither grey nor of the walls' hue.

    `red`, `green` and `blue` are the channels. The walls' hue is the mean of the `dark` pixels in
    `sample`.
    """
    chroma = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    coloured: Mask = chroma >= _MIN_CHROMA
    walls = dark & ~coloured
    if sample.count_pixels(walls) < 0.25 * sample.count_pixels(dark):
        walls = dark
    r, g, b = (sample.compute_mean(channel, walls) for channel in (red, green, blue))
    if (strength := math.hypot(r - g, b - g)) > _MIN_CHROMA / 3:
        x, y = (channel[coloured].astype(np.float32) - green[coloured] for channel in (red, blue))
        coloured[coloured] = (
            x * (r - g) + y * (b - g) < _SAME_HUE_COSINE * np.hypot(x, y) * strength
        )
    return coloured


def _is_dominant(channel: Plane, second: Plane, third: Plane, margin: int) -> Mask:
    """Return where `channel` exceeds both `second` and `third` by at least `margin`."""
    other_maximum = np.maximum(second, third)
    exceeds: Mask = (channel > other_maximum) & (channel - other_maximum >= margin)
    return exceeds
