"""Writes SVG, in the game's art or in thin lines."""

import zlib
from collections.abc import Iterable, Iterator
from html import escape

import numpy as np

from game import art
from game.formats.printing import shapes
from game.formats.printing.drawing import Drawing, IconGroup
from game.formats.printing.legend import NOTE_SIZE, build_image_notes
from game.formats.printing.shapes import Label, Point, Polygon, Shape
from game.formats.printing.solution import create_wait_badges
from game.maze import Maze, tiles
from game.runtime.text import to_single_line

_TILE_PIXELS = 24
_MARGIN = 0.5  # tiles
_FONTS = "'Noto Sans', 'Noto Sans SC', 'PingFang SC', 'Microsoft YaHei', sans-serif"


def write_lines(drawing: Drawing, weight: float = 1) -> str:
    elements = _iterate_line_elements(drawing, weight)
    return _build_document(drawing, drawing.extent, shapes.PAPER, shapes.INK, elements)


def write_numbered(drawing: Drawing) -> str:
    """Return `drawing` as SVG with row and column indices, tinting the tiles that its search
    visited.
    """
    left, top, width, height = drawing.extent
    elements = [*map(_format_shape, drawing.create_axis_labels(0.42))]
    if (result := drawing.solution) is not None:
        visited = {(col, row) for _change, row, col in result.trace}
        tint = Polygon(shapes.create_square(0.5), shapes.VISITED, 0)
        elements += _iterate_icon_elements([IconGroup([tint], sorted(visited), 1)])
    elements += _iterate_line_elements(drawing, 1)
    extent = (left - 0.7, top - 0.7, width + 0.7, height + 0.7)
    return _build_document(drawing, extent, shapes.PAPER, shapes.INK, elements)


def write_art(drawing: Drawing, theme: str, world: str) -> str:
    """Return `drawing` as SVG, with the game's sprites for `theme` and `world`."""
    maze, colours = drawing.maze, art.get_palette(theme, world)
    path = "".join(map(_format_shape, drawing.create_path_shapes())).replace(
        shapes.SOLUTION, colours["bfs"]
    )
    elements = [*_iterate_tile_elements(maze, theme, world), f'<g opacity=".7">{path}</g>']
    # The marks lie over opaque tiles here, so they must not hide a plate or the path.
    marks = "".join(_iterate_icon_elements(drawing.list_outcome_marks()))
    elements += [f'<g opacity=".5">{marks}</g>'] * bool(marks)
    if drawing.solution is not None:
        waits = create_wait_badges(drawing.solution).items()
        elements += _iterate_icon_elements(IconGroup(badge, [point], 1) for point, badge in waits)
    extent = (-0.5, -0.5, maze.cols, maze.rows)
    return _build_document(drawing, extent, colours["backdrop"], colours["ink"], elements)


def _build_document(
    drawing: Drawing,
    extent: tuple[float, ...],
    background: str,
    foreground: str,
    elements: Iterable[str],
) -> str:
    """Wrap `elements` in an SVG document with the title and notes.

    The unit is one tile, and the origin is the first tile's centre.
    """
    left, top, width, height = extent
    title, middle, bottom = to_single_line(drawing.maze.title), left + width / 2, top + height
    texts = []
    if title:
        size = min(max(0.8, width / 28), 1.6 * width / len(title.encode()))
        texts.append(_format_text(title, (middle, top - size), size, foreground))
        top -= 1.6 * size
    size = NOTE_SIZE * width
    for line in build_image_notes(drawing):
        bottom += 1.4 * size
        texts.append(_format_text(line, (middle, bottom - 0.3 * size), size, foreground))
    left, top = left - _MARGIN, top - _MARGIN
    width, height = width + 2 * _MARGIN, bottom + _MARGIN - top
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' width="{width * _TILE_PIXELS:.0f}" height="{height * _TILE_PIXELS:.0f}"'
        f' viewBox="{left:g} {top:g} {width:g} {height:g}" font-family="{_FONTS}"'
        ' text-anchor="middle">',
        f"<title>{escape(title)}</title>",
        f'<rect x="{left:g}" y="{top:g}" width="{width:g}" height="{height:g}" '
        f'fill="{background}"/>',
        *texts,
        *elements,
        "</svg>\n",
    ]
    return "\n".join(lines)


def _format_text(text: str, centre: Point, size: float, colour: str) -> str:
    """Return a `<text>` element for `text`, centred on `centre`.

    It has a large font that is scaled to `size`, because browsers enforce a minimum font size.
    """
    transform = f"translate({centre[0]:g} {centre[1] + 0.36 * size:g}) scale({size / 20:g})"
    return f'<text transform="{transform}" font-size="20" fill="{colour}">{escape(text)}</text>'


def _iterate_line_elements(drawing: Drawing, weight: float) -> Iterator[str]:
    """Yield the elements of `drawing` bottom up, with walls of relative width `weight`."""
    yield from _iterate_icon_elements(drawing.iterate_ground_icons())
    yield _format_segments(drawing.list_grid_lines(), 0.04, shapes.FAINT)
    if blocks := "".join(
        f"M{x:g} {y:g}h{width}v1h-{width}z" for x, y, width in drawing.list_blocks()
    ):
        yield f'<path d="{blocks}" fill="{shapes.ROCK}"/>'
    yield _format_segments(drawing.list_wall_lines(), drawing.get_wall_width(weight), shapes.INK)
    yield from map(_format_shape, [*drawing.create_path_shapes(), *drawing.create_end_arrows()])
    yield from _iterate_icon_elements(drawing.iterate_item_icons())


def _format_segments(lines: list[list[float]], width: float, colour: str) -> str:
    path = "".join(f"M{x:g} {y:g}L{to_x:g} {to_y:g}" for x, y, to_x, to_y in lines)
    stroke = f'stroke="{colour}" stroke-width="{width:g}" stroke-linecap="square"'
    return f'<path d="{path}" fill="none" {stroke}/>' if path else ""


def _iterate_icon_elements(all_icons: Iterable[IconGroup]) -> Iterator[str]:
    """Yield one definition for each of `all_icons`, and a `<use>` for each of its points."""
    for icons in all_icons:
        markup = "".join(map(_format_shape, icons.shapes))
        # Named by content, since images that are inlined in one web page share their ids.
        name = f"icon{zlib.crc32(f'{markup}{icons.size}{icons.points[0]}'.encode()):x}"
        yield f'<defs><g id="{name}" transform="scale({icons.size:g})">{markup}</g></defs>'
        yield "".join(f'<use xlink:href="#{name}" x="{x:g}" y="{y:g}"/>' for x, y in icons.points)


def _format_shape(shape: Shape) -> str:
    if isinstance(shape, Label):
        return _format_text(*shape)
    points = " ".join(f"{round(x, 3):g},{round(y, 3):g}" for x, y in shape.points)
    tag, fill = ("polygon", shape.fill) if isinstance(shape, Polygon) else ("polyline", "none")
    return (
        f'<{tag} points="{points}" fill="{fill}" stroke="{shape.colour}"'
        f' stroke-width="{shape.width:g}" stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _iterate_tile_elements(maze: Maze, theme: str, world: str) -> Iterator[str]:
    """Yield one `<symbol>` for each distinct tile appearance in `maze`, and a `<use>` for each
    tile.
    """
    is_shut = (maze.symbols == tiles.EXIT) & bool(maze.pen)
    variants = art.compute_variants(slice(0, maze.rows), slice(0, maze.cols))
    appearances = (
        (maze.symbols + is_shut * np.int32(art.SWITCHED)) << 16
        | art.compute_ground_masks(maze.terrain) * np.int32(256)
        | variants
    )
    unique_appearances, numbers = np.unique(appearances, return_inverse=True)
    yield "<defs>"
    for number, appearance in enumerate(unique_appearances.tolist()):
        symbol, joins, variant = appearance.to_bytes(3)
        drawing = art.draw_tile(symbol, theme, world, joins, variant, maze.moves == "8-strict")
        yield f'<symbol id="t{number}" viewBox="-2 -2 104 104">{drawing}</symbol>'
    yield "</defs>"
    yield '<g transform="translate(-.52 -.52)">'  # tiles overlap a little, so that no seam shows
    use = '<use xlink:href="#t{}" x="{}" y="{}" width="1.04" height="1.04"/>'
    for row, line in enumerate(numbers.reshape(appearances.shape).tolist()):
        yield "".join(use.format(number, col, row) for col, number in enumerate(line))
    yield "</g>"
