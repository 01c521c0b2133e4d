"""A line icon for each tile, one tile wide and centred on (0, 0). None relies on colour."""

from game.formats.printing import shapes
from game.formats.printing.shapes import (
    INK,
    PAPER,
    Label,
    Point,
    Polygon,
    Polyline,
    Shape,
    create_circle,
    create_regular_polygon,
    create_square,
    transform_points,
)
from game.maze import tiles


def get_icon(tile: int) -> list[Shape]:
    """Return the shapes of `tile`, or a label with its symbol if it has no icon."""
    return _ICONS.get(tile) or [Label(chr(tile), (0, 0), 0.9)]


def _create_lock_shape(index: int, radius: float, centre: Point) -> list[Point]:
    """Return the diamond, circle, triangle or square (`index` 0 to 3) that pairs a key with its
    door.
    """
    x, y = centre
    return [
        create_regular_polygon(4, 1.15 * radius, centre),
        create_circle(0.95 * radius, centre),
        create_regular_polygon(3, 1.2 * radius, (x, y + 0.25 * radius)),
        create_square(0.85 * radius, centre),
    ][index]


def _create_key_icon(index: int) -> list[Shape]:
    return [
        Polyline([(-0.2, 0), (0.44, 0), (0.44, 0.19)], 0.08),
        Polyline([(0.27, 0), (0.27, 0.15)], 0.08),
        Polygon(_create_lock_shape(index, 0.22, (-0.21, 0)), width=0.08),
    ]


def _create_door_icon(index: int) -> list[Shape]:
    arch = [point for point in create_circle(0.36, (0, -0.06)) if point[1] <= -0.059]
    return [
        Polygon([(-0.36, 0.42), *sorted(arch), (0.36, 0.42)], INK),
        Polygon(_create_lock_shape(index, 0.2, (0, 0.05)), width=0),
    ]


def _create_portal_icon(digit: str) -> list[Shape]:
    return [
        Polygon(create_circle(0.44), width=0.06),
        Polygon(create_circle(0.34), width=0.03),
        Label(digit, (0, 0), 0.52),
    ]


def _create_one_way_icon(rows: int, cols: int) -> list[Shape]:
    chevrons = ([(x, -0.28), (x + 0.28, 0), (x, 0.28)] for x in (-0.3, 0.02))
    return [Polyline(transform_points(chevron, (0, 0), (cols, rows)), 0.09) for chevron in chevrons]


def _create_ground_icon(colour: str, *lines: list[Point]) -> list[Shape]:
    tile = Polygon(create_square(0.5), colour, 0.025, shapes.SHADE)
    return [tile, *(Polyline(line, 0.04, shapes.GREY) for line in lines)]


def _create_ripple(x: float, y: float) -> list[Point]:
    return [(x + 0.08 * step, y + rise) for step, rise in enumerate((0, -0.05, 0, 0.05, 0, -0.05))]


def _mirror_points(right: list[Point]) -> list[Point]:
    return [(-x, y) for x, y in reversed(right)]


_GEM = [(-0.21, -0.28), (0.21, -0.28), (0.38, -0.07), (0, 0.36), (-0.38, -0.07)]
_HORN = [(0.14, -0.22), (0.3, -0.27), (0.35, -0.47), (0.46, -0.25), (0.38, -0.1), (0.2, -0.04)]
_CHEEK = [(0.14, -0.27), (0.26, -0.15), (0.25, 0.08), (0.17, 0.3)]
_MUZZLE = [(x, 0.28 + 0.72 * y) for x, y in create_circle(0.21)]
_SPOKES = create_regular_polygon(6, 0.19)

_ICONS: dict[int, list[Shape]] = {
    tiles.WALL: [Polygon(create_square(0.45), shapes.ROCK, 0.1)],  # a block among thin walls
    tiles.ENTRY: [Polygon(create_circle(0.4), shapes.ENTRY, 0)],
    tiles.EXIT: [Polygon(create_square(0.38), shapes.EXIT, 0)],
    tiles.GEM: [
        Polygon(_GEM, width=0.06),
        Polyline([_GEM[4], _GEM[2]], 0.035),
        Polyline([(-0.07, -0.28), (-0.14, -0.07), (0, 0.36), (0.14, -0.07), (0.07, -0.28)], 0.035),
    ],
    tiles.ICE: _create_ground_icon(shapes.ICE, *([_SPOKES[n], _SPOKES[n + 3]] for n in range(3))),
    tiles.MUD: _create_ground_icon(
        shapes.MUD, _create_ripple(-0.28, -0.14), _create_ripple(-0.12, 0.16)
    ),
    tiles.LEVER: [
        Polyline([(0, 0.25), (0.19, -0.2)], 0.08),
        Polygon([(-0.34, 0.38), (-0.2, 0.17), (0.2, 0.17), (0.34, 0.38)], INK, 0.05),
        Polygon(create_circle(0.14, (0.22, -0.26))),
    ],
    tiles.SHUT_GATE: [
        Polygon(create_square(0.4), width=0.08),
        *(Polyline([(x, -0.4), (x, 0.4)], 0.08) for x in (-0.2, 0, 0.2)),
        Polyline([(-0.4, 0), (0.4, 0)], 0.08),
    ],
    tiles.OPEN_GATE: [
        Polyline([(0.4 * x, 0.17 * y), (0.4 * x, 0.4 * y), (0.17 * x, 0.4 * y)], 0.08)
        for x, y in create_square(1)
    ],
    tiles.PLATE: [
        Polygon(create_regular_polygon(4, 0.44), shapes.TINT, 0.05),
        Polygon(create_circle(0.12), INK, 0),
    ],
    tiles.BARS: [
        Polyline([(-0.42, -0.38), (0.42, -0.38)], 0.1),
        *(Polyline([(x, -0.38), (x, 0.2)], 0.08) for x in (-0.28, 0, 0.28)),
        *(
            Polygon([(x - 0.11, 0.16), (x + 0.11, 0.16), (x, 0.45)], INK, 0)
            for x in (-0.28, 0, 0.28)
        ),
    ],
    tiles.CRATE: [
        Polygon(create_square(0.37), shapes.MUD, 0.08),
        *(Polyline([(-0.37, y), (0.37, -y)], 0.06) for y in (-0.37, 0.37)),
    ],
    tiles.SCISSORS: [
        *(Polyline([(0.17 * side, 0.2), (-0.26 * side, -0.42)], 0.08) for side in (-1, 1)),
        *(Polygon(create_circle(0.13, (0.21 * side, 0.28)), width=0.06) for side in (-1, 1)),
    ],
    tiles.MINOTAUR: [
        Polygon(_HORN, width=0.05),
        Polygon(_mirror_points(_HORN), width=0.05),
        Polygon([*_CHEEK, *_mirror_points(_CHEEK)], INK, 0.05),
        Polygon(_MUZZLE, width=0.05),
        *(Polygon(create_circle(0.035, (x, 0.28)), INK, 0) for x in (-0.08, 0.08)),
        *(Polyline([(0.17 * side, -0.08), (0.08 * side, -0.02)], 0.06, PAPER) for side in (-1, 1)),
    ],
    **{key: _create_key_icon(index) for index, key in enumerate(tiles.KEYS)},
    **{door: _create_door_icon(index) for index, door in enumerate(tiles.DOORS)},
    **{portal: _create_portal_icon(chr(portal)) for portal in tiles.PORTALS},
    **{tile: _create_one_way_icon(*direction.offset) for tile, direction in tiles.ONE_WAYS.items()},
}
