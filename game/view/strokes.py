"""Path styles and their SVG segments.

Each style has its own pattern, so none differs by colour alone.
"""

import cmath
import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from game import art
from game.maze import Direction
from game.view import fonts, sprites
from game.view.cache import surface_cache
from game.view.display_list import Target, clip_to
from game.view.style import BoardStyle

END = 8  # pseudo-direction: the line starts or ends at the tile's centre
_SEGMENT_EXTENT = 1.6  # side of a segment image in tiles; diagonals and glow overflow


class PathStyle(NamedTuple):
    """Drawing parameters of a path. Lengths are in hundredths of a tile."""

    width: float
    dashes: int = 0  # per tile; 0 is a solid line
    dash_fraction: float = 1  # the drawn fraction of each dash period
    core: str = ""  # the colour of a thin line within
    twists: int = 0  # dark bands per tile
    arrows: int = 3  # tiles from one direction mark to the next; 0 for none
    glow: float = 0.13
    far_density: int = 5  # coloured tiles out of five when tiles are a few pixels wide
    colour: str = ""  # palette key; defaults to the style's name
    taut: bool = False  # straight from tile to tile and round a peg at each turn, with no curves


# Offset to the right of the centre line for the first path on a board, the second, and so on. The
# absolute values differ, so a path in the reverse direction never hides any other.
LANES = (10, -26, 41, -48)

PATH_STYLES = {
    "thread": PathStyle(9, twists=6, arrows=0, glow=0.07),
    "taut": PathStyle(21, twists=5, arrows=0, colour="thread", taut=True),
    "bfs": PathStyle(12),
    "dfs": PathStyle(11, dashes=2, dash_fraction=0.42, far_density=3),
    "astar": PathStyle(14, core="floor", far_density=4),
    "hint": PathStyle(13, dashes=3, dash_fraction=0.02, glow=0.1),
    "route": PathStyle(7, dashes=1, dash_fraction=0.72, glow=0.06, far_density=3),
}


@surface_cache
def render_segment(
    name: str, lane: float, kind: int, cell: int, board_style: BoardStyle
) -> pygame.Surface:
    """Render the part of a path inside one tile of `cell` pixels.

    `kind` encodes the segment as 81 × has_arrow + 9 × arriving + leaving direction.
    """
    arrow, direction_pair = divmod(kind, 81)
    style = PATH_STYLES[name]
    style = style._replace(width=max(style.width, 190 / cell))
    arriving, leaving = divmod(direction_pair, 9)
    # Rotating an image is much faster than rasterising it. The pegs of a taut thread are shaded.
    turn_count = 0 if style.taut else (leaving if arriving == END else arriving) // 2 % 4
    if turn_count:
        arriving, leaving = (
            d if d == END else (d - 2 * turn_count) % 8 for d in (arriving, leaving)
        )
        segment = render_segment(name, lane, 81 * arrow + 9 * arriving + leaving, cell, board_style)
        image = pygame.transform.rotate(segment.get_abs_parent(), -90 * turn_count)
        return image.subsurface(image.get_bounding_rect())
    if style.taut:
        svg = _build_rope_svg(style, arriving, leaving)
    else:
        svg = _build_stroke_svg(name, style, lane, arriving, leaving, bool(arrow))
    side = cell + 2 * _get_overflow(cell)
    image = sprites.render(art.scale_drawing(svg, cell / side, cell / side), side, board_style)
    return image.subsurface(image.get_bounding_rect())


@surface_cache
def render_wait_badge(name: str, times: int, cell: int, board_style: BoardStyle) -> pygame.Surface:
    """Render an hourglass, preceded by `times` if above 1, at the top right of a tile."""
    paint = f'fill="var(--{name})" stroke="var(--floor)" stroke-width="6"'
    disc = f'<circle cx="50" cy="50" r="40" {paint}/>'
    badge = sprites.render(
        disc + art.get_part("sprites/marks", "wait", "floor"), cell // 2, board_style
    )
    image = pygame.Surface((cell, cell), pygame.SRCALPHA)
    image.blit(badge, (cell - badge.width, 0))
    if times > 1:
        count = fonts.render(f"{times}×", cell * 3 // 10, board_style.get_colour(name), bold=True)
        image.blit(count, count.get_rect(midright=(cell - badge.width, cell // 5)))
    return image


def get_segment_offset(image: pygame.Surface, cell: int) -> tuple[int, int]:
    """Return the offset in pixels of the segment `image` from its tile's top left corner."""
    x, y = image.get_offset()
    overflow = _get_overflow(cell)
    return x - overflow, y - overflow


def _get_overflow(cell: int) -> int:
    """Return the number of pixels by which a segment extends beyond its tile."""
    return math.ceil(cell * (_SEGMENT_EXTENT - 1) / 2)


def draw_path_sample(
    target: Target, rect: pygame.Rect, style: str, board_style: BoardStyle
) -> None:
    """Draw a short straight path of the style named `style` in `rect`, for a legend."""
    cell = max(min(2 * rect.height, rect.width), 1)
    straight = render_segment(style, 0, Direction.E * 9 + Direction.E, cell, board_style)
    with clip_to(target, rect):
        for x in range(rect.left + cell // 2, rect.right + cell, cell):
            target.blit(straight, straight.get_rect(center=(x, rect.centery)))


def _build_stroke_svg(
    name: str, style: PathStyle, lane: float, arriving: int, leaving: int, arrow: bool
) -> str:
    points = _sample_curve(arriving, leaving, lane)
    line = _format_polyline(points)

    rounded = 'stroke-linecap="round"'
    parts = [
        _format_path_element(line, name, style.width + halo, f'opacity="{style.glow}"')
        for halo in (20, 9)
    ]
    body = _format_dashes(points, style.dashes, style.dash_fraction) if style.dashes else line
    parts.append(_format_path_element(body, name, style.width, rounded))
    if style.twists:
        parts.append(
            _format_path_element(
                _format_dashes(points, style.twists, 0.3), "yarn-band", style.width
            )
        )
    if style.core:  # it reaches past the round caps beneath, so that no joint shows
        inner = _extend_polyline(points, style.width / 2 + 2)
        parts.append(_format_path_element(inner, style.core, style.width * 0.36))
    if END in (arriving, leaving):
        tip = points[0 if arriving == END else -1]
        centre = f'cx="{tip.real:.1f}" cy="{tip.imag:.1f}"'
        parts.append(f'<circle {centre} r="{style.width * 0.85:.1f}" fill="var(--{name})"/>')
    if arrow:
        size = max(style.width / 11, 0.9)
        middle = points[len(points) // 2]
        head = f'<path d="M-13 -16L17 0L-13 16L-7 0Z" fill="var(--{name})"/>'
        transform = f"translate({middle.real:.1f} {middle.imag:.1f}) rotate({45 * leaving})"
        parts.append(art.wrap_in_group(head, f"{transform} scale({size:.2f})"))
    return "".join(parts)


def _build_rope_svg(style: PathStyle, arriving: int, leaving: int) -> str:
    """Return the SVG of a taut thread in one tile, on a band that marks the tile as occupied."""
    incoming, outgoing = _to_vector(arriving), _to_vector(leaving)
    middle = 50 + 50j
    line = _format_polyline([middle - 50 * incoming, middle, middle + 50 * outgoing])
    parts = [
        _format_path_element(line, "thread", 66, 'opacity=".17"'),
        _format_path_element(line, "outline", style.width + 7),
        _format_path_element(line, "thread", style.width),
    ]
    # Slanted bands, evenly spaced so that they line up from tile to tile.
    for along in (np.arange(style.twists) + 0.5) * 100 / style.twists - 50:
        if direction := incoming if along < 0 else outgoing:
            centre, slant = middle + along * direction, direction * (0.22 + 0.44j) * style.width
            parts.append(
                _format_path_element(
                    _format_polyline([centre - slant, centre + slant]), "yarn-band", 5
                )
            )
    if incoming != outgoing:
        parts.append(art.get_part("sprites/tiles", "peg"))
    return "".join(parts)


def _format_path_element(shape: str, colour: str, width: float, attributes: str = "") -> str:
    paint = f'fill="none" stroke="var(--{colour})" stroke-width="{width:.1f}"'
    return f'<path d="{shape}" {paint} stroke-linejoin="round" {attributes}/>'


def _to_vector(direction: int) -> complex:
    """Return `direction` as the complex number x + yi, or 0 for `END`."""
    return 0j if direction == END else complex(*Direction(direction).offset[::-1])


@lru_cache(maxsize=512)
def _sample_curve(arriving: int, leaving: int, lane: float) -> list[complex]:
    """Return points of a Bézier curve from the `arriving` edge of a tile to the `leaving` edge."""
    incoming, outgoing = _to_vector(arriving), _to_vector(leaving)

    def get_lane_point(direction: complex) -> complex:
        return 50 + 50j + (1j * direction / abs(direction) * lane if direction else 0)

    start, stop = (
        get_lane_point(incoming or outgoing) - 50 * incoming,
        get_lane_point(outgoing or incoming) + 50 * outgoing,
    )
    # A bend towards the lane's side is the shorter one.
    pull = 64 if incoming == -outgoing else 38 - lane * 0.7 * (outgoing * incoming.conjugate()).imag
    if not (incoming and outgoing):
        pull = 16
    after, before = start + (incoming or outgoing) * pull, stop - (outgoing or incoming) * pull
    t = np.linspace(0, 1, 17)
    curve = (1 - t) ** 3 * start + 3 * (1 - t) * t * ((1 - t) * after + t * before) + t**3 * stop
    return list(map(complex, curve))


def _format_polyline(points: Iterable[complex]) -> str:
    return "M" + "L".join(f"{point.real:.2f} {point.imag:.2f}" for point in points)


def _extend_polyline(points: list[complex], reach: float) -> str:
    def extend_tip(inner: complex, tip: complex) -> complex:
        return tip + cmath.rect(reach, cmath.phase(tip - inner))

    return _format_polyline(
        [extend_tip(points[1], points[0]), *points, extend_tip(points[-2], points[-1])]
    )


def _format_dashes(points: list[complex], dashes_per_tile: int, dash_fraction: float) -> str:
    """Return SVG path data of dashes spaced evenly along `points`, to align across tiles."""
    lengths = np.cumsum([0, *np.abs(np.diff(points))])
    count = max(round(dashes_per_tile * lengths[-1] / 100), 1)
    fractions = (
        np.arange(count)[:, None] + 0.5 + dash_fraction * np.linspace(-0.5, 0.5, 5)
    ) / count
    return "".join(
        map(_format_polyline, np.interp(fractions * lengths[-1], lengths, points).tolist())
    )
