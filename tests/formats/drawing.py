"""Renders mazes as other programs do, as input for the readers."""

import io

import numpy as np
from PIL import Image, ImageDraw

from game import generate
from game.formats.reading import read_with_answers
from game.maze import tiles


def create_walls_with_gaps(rows=15, cols=21, seed=1, algorithm="backtracker", **options):
    """Return the wall mask of a generated maze with one gap at the top and one at the bottom."""
    walls = generate(rows, cols, algorithm, seed, **options).terrain == tiles.WALL
    walls[0, 3] = walls[-1, -4] = False
    return walls


def get_wall_mask(maze):
    return maze.terrain == tiles.WALL


def format_rows(walls, wall="1", floor="0", separator=""):
    return [separator.join(wall if tile else floor for tile in row) for row in walls]


def format_thin_walls(walls, post="+", horizontal="---", vertical="|"):
    gap = " " * len(horizontal)
    pieces = [[(post, post), (gap, horizontal)], [(" ", vertical), (gap, gap)]]
    return [
        "".join(pieces[row % 2][col % 2][int(tile)] for col, tile in enumerate(line))
        for row, line in enumerate(walls)
    ]


def draw_thick_tiles(walls, scale, resample=Image.Resampling.NEAREST, ink="black", paper="white"):
    image = Image.new("RGB", walls.shape[::-1], paper)
    image.paste(ink, mask=Image.fromarray(walls))
    size = round(image.width * scale), round(image.height * scale)
    if resample != Image.Resampling.NEAREST:  # smooth edges, as a browser draws them
        image = image.resize((image.width * 16, image.height * 16), Image.Resampling.NEAREST)
    return image.resize(size, resample)


def draw_thin_walls(walls, pitch, width, margin=10, smooth=1, ink="black", paper="white"):
    """Draw `walls` as lines with butt ends, supersampled by the factor `smooth`."""
    size = [round((side // 2 * pitch + 2 * margin + 1) * smooth) for side in walls.shape[::-1]]
    image = Image.new("RGBA", size, paper)
    draw = ImageDraw.Draw(image)
    for row, col in np.argwhere(walls).tolist():
        if (row + col) % 2:
            ends = (col - col % 2, row - row % 2, col + col % 2, row + row % 2)
            points = [round((margin + end / 2 * pitch) * smooth) for end in ends]
            draw.line(points, ink, round(width * smooth))
    return image.reduce(smooth)


def add_margin(image, margin, colour="white"):
    page = Image.new(image.mode, (image.width + 2 * margin + 3, image.height + 2 * margin), colour)
    page.paste(image, (margin, margin))
    return page


def encode_image(image, image_format="PNG", **options):
    stream = io.BytesIO()
    (image if image_format == "PNG" else image.convert("RGB")).save(stream, image_format, **options)
    return stream.getvalue()


def read_best_candidate(content, **options):
    """Read `content`, resolving each ambiguity with its best candidate, as the preview does."""
    return read_with_answers(content, {}, [], **options)
