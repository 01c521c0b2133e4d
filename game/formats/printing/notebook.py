"""Shows a maze or a search's result as a picture in Jupyter."""

import base64
import io
from dataclasses import replace

from game.formats.printing import png, svg
from game.formats.printing.drawing import Drawing
from game.formats.printing.solution import describe_outcome
from game.maze import Maze
from game.search import Result

_MAX_NUMBERED_SIDE = 41  # tiles; a larger maze is shown as a PNG without indices
_MAX_IMAGE_SIDE = 1000  # pixels


def create_mime_bundle(maze: Maze, result: Result | None = None) -> dict[str, str]:
    """Return an image of `maze` and the path of `result`, keyed by its MIME type.

    A small maze has a grid and indices, so that positions can be read from it.
    """
    if max(maze.terrain.shape) <= _MAX_NUMBERED_SIDE:
        titled = maze if result is None else replace(maze, title=describe_outcome(result))
        return {"image/svg+xml": svg.write_numbered(Drawing(titled, result, full_grid=True))}
    image = png.draw_lines(Drawing(maze, result), max_pixels=2 * _MAX_IMAGE_SIDE).convert("RGB")
    image.thumbnail((_MAX_IMAGE_SIDE, _MAX_IMAGE_SIDE))
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return {"image/png": base64.b64encode(stream.getvalue()).decode()}
