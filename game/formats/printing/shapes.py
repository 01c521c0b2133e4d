"""The primitives that every printed format can draw. Lengths are in tiles, and y points down."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]  # x and y, so column and row

INK, PAPER, SHADE, FAINT, GREY = "#000000", "#ffffff", "#9a9a9a", "#cccccc", "#555555"
ROCK = "#c8c8c8"  # for walls on paper, where an outline marks their edge and grey saves ink
ENTRY, EXIT, SOLUTION = "#12a150", "#e02424", "#2b7bff"
VISITED, TINT = "#fff1b8", "#e2e2e2"
ICE, MUD = "#dff0fb", "#eadcc5"  # pale, so that a pencil line shows on them, in grey print too


class Polyline(NamedTuple):
    points: Sequence[Point]
    width: float = 0.07
    colour: str = INK


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str = PAPER
    width: float = 0.07  # of the outline; 0 for none
    colour: str = INK


class Label(NamedTuple):
    text: str
    centre: Point
    size: float
    colour: str = INK


Shape: TypeAlias = Polyline | Polygon | Label


def create_regular_polygon(sides: int, radius: float, centre: Point = (0, 0)) -> list[Point]:
    """Return the vertices of a regular polygon with `sides` sides, starting at the top."""
    angles = (2 * math.pi * corner / sides for corner in range(sides))
    return [(centre[0] + radius * math.sin(t), centre[1] - radius * math.cos(t)) for t in angles]


def create_circle(radius: float, centre: Point = (0, 0)) -> list[Point]:
    return create_regular_polygon(48, radius, centre)


def create_square(half: float, centre: Point = (0, 0)) -> list[Point]:
    return transform_points([(-half, -half), (half, -half), (half, half), (-half, half)], centre)


def create_star(radius: float, centre: Point = (0, 0)) -> list[Point]:
    outer, inner = (
        create_regular_polygon(10, radius, centre),
        create_regular_polygon(10, 0.45 * radius, centre),
    )
    return [(inner if corner % 2 else outer)[corner] for corner in range(10)]


def transform_points(
    points: Iterable[Point], origin: Point, heading: Point = (1, 0)
) -> list[Point]:
    """Rotate and scale `points` so that (1, 0) maps to `heading`, then translate to `origin`."""
    (left, top), (dx, dy) = origin, heading
    return [(left + x * dx - y * dy, top + x * dy + y * dx) for x, y in points]


def create_arrow(tail: Point, heading: Point, colour: str) -> Polygon:
    """Return a filled arrow from `tail` to `tail + heading`."""
    half = [(0, 0.11), (0.5, 0.11), (0.5, 0.33)]
    outline = [*half, (1, 0), *((x, -y) for x, y in reversed(half))]
    return Polygon(transform_points(outline, tail, heading), colour, 0)


def create_dashes(line: Polyline, period: float) -> list[Shape]:
    """Return `line` as dashes, about one for each `period` of its length."""
    dashes: list[Shape] = []
    for start, end in pairwise(line.points):
        count = max(round(math.dist(start, end) / period), 1)
        heading = (end[0] - start[0]) / count, (end[1] - start[1]) / count
        dashes += (
            line._replace(points=transform_points([(n + 0.35, 0), (n + 0.65, 0)], start, heading))
            for n in range(count)
        )
    return dashes
