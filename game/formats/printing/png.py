"""Writes PNG. The level is stored in the metadata, so that the file opens again losslessly."""

import io
import math
import zlib
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont, ImageOps, PngImagePlugin

from game.formats.native import share
from game.formats.printing import shapes
from game.formats.printing.drawing import Drawing, IconGroup
from game.formats.printing.legend import NOTE_SIZE, build_image_notes
from game.formats.printing.shapes import Label, Polygon, Shape
from game.maze import Blueprint, Maze, Position
from game.maze.limits import MAX_SIDE
from game.maze.tiles import Grid
from game.runtime.resources import find_font_file

_METADATA_KEY = "Clew"
_TARGET_SIDE = 2400  # pixels
_MIN_LINE_PITCH = 4  # pixels per tile
_MIN_ICON_PITCH = 8
_MIN_TEXT_SIZE = 6  # pixels
_MAX_SIDE_WITH_ARROWS = 501  # tiles a side; their margin must not make the picture too large
_OVERSAMPLING = 4
_BAND_ROWS = 16  # of pixels, processed at a time to stay in the cache
_END_RADIUS = 0.42
_PALETTE = (
    *(shapes.PAPER, shapes.INK, shapes.SHADE, shapes.ENTRY, shapes.EXIT, shapes.SOLUTION),
    *(shapes.ICE, shapes.MUD),
    *(f"#{digit * 6}" for digit in "2468ace"),  # greys for the icons' edges
)
_PALETTE_BYTES = bytes.fromhex("".join(colour[1:] for colour in _PALETTE))


def choose_tile_size(maze: Maze, minimum: int, maximum: int) -> int:
    """Return the pixels per tile for `maze`, at most `maximum`; below `minimum` only to respect
    `MAX_SIDE`.
    """
    side = max(maze.rows, maze.cols)
    return min(max(_TARGET_SIDE // side, minimum), maximum, MAX_SIDE // side)


def create_image(pixels: NDArray[np.uint32]) -> Image.Image:
    """Return the image of `pixels`, rows of 0xRRGGBB values, with a palette if one can hold them.

    That holds for a huge maze, whose tiles are plain squares, and it encodes several times faster.
    Pillow's own conversion to a palette is slower and not exact.
    """
    index_by_colour, colours = np.zeros(2**24, np.uint8), [0]  # index 0 means not seen yet
    indices = np.empty(pixels.shape, np.uint8)
    for top in range(0, len(pixels), _BAND_ROWS):
        band, band_indices = pixels[top : top + _BAND_ROWS] & 0xFFFFFF, indices[top:][:_BAND_ROWS]
        if not index_by_colour.take(band, out=band_indices, mode="clip").all():
            new_colours = np.unique(band[band_indices == 0])
            if len(colours) + len(new_colours) > 256:
                return Image.frombytes("RGB", pixels.shape[::-1], pixels.data, "raw", "BGRX")
            index_by_colour[new_colours] = len(colours) + np.arange(len(new_colours))
            colours += new_colours.tolist()
            band_indices[:] = index_by_colour.take(band)
    image = Image.fromarray(indices)
    image.putpalette(b"".join(colour.to_bytes(3) for colour in colours))
    return image


def encode_png(image: Image.Image, maze: Maze) -> bytes:
    info = PngImagePlugin.PngInfo()
    info.add_text(_METADATA_KEY, f"{_compute_checksum(image)} {share.encode(maze)}")
    stream = io.BytesIO()
    image.save(stream, "PNG", pnginfo=info, compress_level=4)
    return stream.getvalue()


def read_embedded_level(image: Image.Image) -> Blueprint | None:
    """Return the level stored in the metadata of `image`, or None if it has none or its pixels were
    edited.
    """
    checksum, _space, code = str(image.info.get(_METADATA_KEY, "")).partition(" ")
    return share.decode_blueprint(code) if code and checksum == _compute_checksum(image) else None


def _compute_checksum(image: Image.Image) -> str:
    """Return the CRC-32 of the pixels, read in bands so that a large image is not copied whole."""
    checksum = 0
    for top in range(0, image.height, _BAND_ROWS):
        band = image.crop((0, top, image.width, min(top + _BAND_ROWS, image.height)))
        checksum = zlib.crc32(band.tobytes(), checksum)
    return f"{checksum:08x}"


def draw_sheet(drawing: Drawing, weight: float) -> Image.Image:
    """Render `drawing` with lines of relative width `weight`, arrows at its openings and its notes
    below.
    """
    maze, arrows = drawing.maze, drawing.create_end_arrows()
    if not arrows or max(maze.terrain.shape) > _MAX_SIDE_WITH_ARROWS:
        image = draw_lines(replace(drawing, arrows="none"), weight)
    else:
        image = draw_lines(drawing, weight)
        pitch = image.width // maze.cols
        points = np.array([point for arrow in arrows for point in arrow.points])
        overhang = max(-points.min(), (points - (maze.cols - 1, maze.rows - 1)).max(), 0)
        margin = math.ceil(overhang) * pitch
        image = ImageOps.expand(image, margin, _PALETTE.index(shapes.PAPER))
        _draw_shapes(ImageDraw.Draw(image), [*arrows], pitch, margin + pitch / 2 - 0.5)
    return append_notes(image, drawing, shapes.PAPER, shapes.INK)


def append_notes(
    image: Image.Image, drawing: Drawing, background: str, foreground: str
) -> Image.Image:
    """Return `image` with the notes of `drawing` below, unless they are illegibly small or make it
    too tall.
    """
    lines, size = build_image_notes(drawing), NOTE_SIZE * image.width
    height = image.height + round(1.4 * size * (len(lines) + 0.6))
    if not lines or size < _MIN_TEXT_SIZE or height > min(3 * image.height, MAX_SIDE):
        return image
    sheet = Image.new("RGB", (image.width, height), background)
    sheet.paste(image)
    face = "NotoSansSC-Regular.otf" if max("".join(lines)) >= "\u2e80" else "NotoSans-Regular.ttf"
    font, draw = ImageFont.truetype(find_font_file(face), size), ImageDraw.Draw(sheet)
    for number, line in enumerate(lines, 1):
        draw.text(
            (image.width / 2, image.height + 1.4 * size * number), line, foreground, font, "ms"
        )
    return sheet


def draw_lines(drawing: Drawing, weight: float = 1, max_pixels: int = MAX_SIDE) -> Image.Image:
    """Render `drawing` in at most `max_pixels` a side.

    Walls are rasterized with NumPy, as there may be millions.
    """
    pitch = choose_tile_size(drawing.maze, 12 if drawing.maze.tile_types else _MIN_LINE_PITCH, 24)
    if drawing.maze.tile_types and max(drawing.walls.shape) <= 41:
        pitch = 48
    pitch = max(min(pitch, max_pixels // max(drawing.walls.shape)), 1)
    image = Image.fromarray(_rasterize_walls(drawing, pitch, weight), "P")
    image.putpalette(_PALETTE_BYTES)
    draw = ImageDraw.Draw(image)
    if drawing.needs_tile_grid and pitch >= _MIN_ICON_PITCH:
        for line in drawing.list_grid_lines():
            draw.line([(end + 0.5) * pitch for end in line], shapes.FAINT)
    walls_image = image.copy() if drawing.has_thin_walls and drawing.maze.tile_types else None
    for icons in drawing.iterate_ground_icons():
        _stamp_icons(image, icons, pitch)
    if walls_image:  # the tints reach the middle of the walls, which must lie over them
        image.paste(walls_image, mask=Image.fromarray(np.asarray(walls_image) != 0))
    _draw_shapes(draw, drawing.create_path_shapes(), pitch, pitch / 2 - 0.5)
    for icons in drawing.iterate_item_icons():
        _stamp_icons(image, icons, pitch)
    # The ends have exact colours and hard edges, by which `formats.pictures` detects them.
    for end in drawing.list_marked_ends()[::-1]:
        if end != drawing.maze.entry:
            draw.rectangle(_get_end_bounds(end, pitch), shapes.EXIT)
        else:
            (draw.ellipse if pitch > 2 else draw.rectangle)(
                _get_end_bounds(end, pitch), shapes.ENTRY
            )
    return image


def _draw_shapes(
    draw: ImageDraw.ImageDraw, shape_list: list[Shape], unit: float, origin: float
) -> None:
    """Draw `shape_list` at `unit` pixels per tile, offset by `origin` pixels on both axes."""
    for shape in shape_list:
        if isinstance(shape, Label):
            font = ImageFont.truetype(find_font_file("NotoSans-Bold.ttf"), shape.size * unit)
            x, y = np.multiply(shape.centre, unit) + origin
            draw.text((x, y + 0.36 * shape.size * unit), shape.text, shape.colour, font, "ms")
            continue
        points = (np.multiply(shape.points, unit) + origin).ravel().tolist()
        if isinstance(shape, Polygon):
            draw.polygon(points, shape.fill)
            points += points[:4]
        if shape.width:
            width = round(shape.width * unit) | 1
            draw.line(points, shape.colour, width, joint="curve" if width > 3 else None)


def _stamp_icons(image: Image.Image, icons: IconGroup, pitch: int) -> None:
    """Render `icons` once, oversampled for antialiasing, and paste the result at each of its
    points.
    """
    if pitch < _MIN_ICON_PITCH:
        return
    side = 3 * pitch
    large = Image.new("RGBA", (side * _OVERSAMPLING,) * 2)
    unit = icons.size * pitch * _OVERSAMPLING
    _draw_shapes(ImageDraw.Draw(large), icons.shapes, unit, large.width / 2 - 0.5)
    small = large.resize((side, side), Image.Resampling.BOX)
    mask = small.getchannel("A").point(lambda alpha: 255 * (alpha > 40))
    on_paper = Image.alpha_composite(Image.new("RGBA", small.size, shapes.PAPER), small)
    colours = np.frombuffer(_PALETTE_BYTES, np.uint8).reshape(-1, 3).astype(np.int32)
    distances = np.square(np.asarray(on_paper)[:, :, None, :3] - colours).sum(axis=3)
    stamp = Image.fromarray(distances.argmin(axis=2).astype(np.uint8), "P")
    for x, y in icons.points:
        image.paste(stamp, (round((x - 1) * pitch), round((y - 1) * pitch)), mask)


def _get_end_bounds(position: Position, pitch: int) -> list[int]:
    inset = int((0.5 - _END_RADIUS) * pitch)
    top, left = position[0] * pitch + inset, position[1] * pitch + inset
    return [left, top, left + pitch - 1 - 2 * inset, top + pitch - 1 - 2 * inset]


def _rasterize_walls(drawing: Drawing, pitch: int, weight: float) -> Grid:
    """Return the walls of `drawing` as palette indices, at `pitch` pixels per tile."""
    walls = drawing.walls
    if pitch < _MIN_LINE_PITCH or not drawing.has_thin_walls:
        return (walls * np.uint8(_PALETTE.index(shapes.SHADE))).repeat(pitch, 0).repeat(pitch, 1)
    # A row and a column for each tile's centre, and one for what lies between two.
    lattice = np.zeros((2 * walls.shape[0] + 1, 2 * walls.shape[1] + 1), np.uint8)
    lattice[1::2, 2:-1:2], lattice[2:-1:2, 1::2] = drawing.links
    lattice[1::2, 1::2] = walls
    solid = np.pad(drawing.solid, 1)
    shaded = np.zeros(lattice.shape, np.bool_)
    shaded[::2, ::2] = solid
    shaded[1::2, ::2] = solid[:-1] & solid[1:]
    shaded[:, 1::2] = shaded[:, :-1:2] & shaded[:, 2::2]
    lattice[shaded] = _PALETTE.index(shapes.SHADE)
    line = max(round(drawing.get_wall_width(weight) * pitch), 1)
    for axis in (0, 1):
        widths = np.resize([pitch - line, line], lattice.shape[axis])
        widths[0] = (pitch - line + 1) // 2
        widths[-1] = (pitch - line) // 2
        lattice = lattice.repeat(widths, axis)
    return lattice
