"""Decodes an image file within a size limit."""

import os
import struct
import warnings
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps

from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_printable

_DECODE_ERRORS = (OSError, ValueError, SyntaxError, EOFError, IndexError, TypeError, struct.error)


def open_image(stream: BinaryIO, max_pixels: int) -> Image.Image:
    """Decode `stream` to at most 8 bits per channel, and apply its EXIF orientation.

    Raise `MazeError` if it is corrupt or exceeds `max_pixels`.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(stream)
            if image.width * image.height > max_pixels:
                raise Image.DecompressionBombError
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError:
        message = _("The picture has more than {limit:,} pixels. Use a smaller one.")
        raise MazeError(message.format(limit=max_pixels)) from None
    except _DECODE_ERRORS:
        message = _(
            "The file is damaged or is not a picture. Save it again as PNG, JPEG, GIF or BMP."
        )
        raise MazeError(message) from None
    if image.mode.startswith("I"):  # 16-bit greyscale, which `convert` would clip
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return image


def read_image(path: str | os.PathLike[str], max_pixels: int) -> Image.Image:
    """Like `open_image`, for the file at `path`, which any error names."""
    try:
        with Path(path).open("rb") as stream:
            return open_image(stream, max_pixels)
    except (OSError, ValueError, MazeError) as error:
        message = _("{file} cannot be read as a picture: {reason}")
        reason = getattr(error, "strerror", None) or error
        raise MazeError(message.format(file=to_printable(os.fspath(path)), reason=reason)) from None
