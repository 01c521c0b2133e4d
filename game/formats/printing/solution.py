"""Converts a solution to shapes that stay legible where the path overlaps itself, and to text."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

import numpy as np

from game.formats.printing import shapes
from game.formats.printing.piece_marks import count_cut_moves, replay_moves
from game.formats.printing.shapes import SOLUTION, Label, Point, Polygon, Polyline, Shape
from game.maze import Direction, Move, Position, tiles
from game.runtime.i18n import N_, _, ngettext
from game.search import ENGINES, Result

_PATH_WIDTH = 0.3
_DASH_PERIOD = 1 / 3
_MOVE_NAMES = {
    Direction.E: N_("right"),
    Direction.SE: N_("down-right"),
    Direction.S: N_("down"),
    Direction.SW: N_("down-left"),
    Direction.W: N_("left"),
    Direction.NW: N_("up-left"),
    Direction.N: N_("up"),
    Direction.NE: N_("up-right"),
    Direction.WAIT: N_("wait"),
}


class _Segment(NamedTuple):
    """A straight part of a path."""

    start: Position
    heading: Position  # one tile's offset
    length: int  # in tiles

    def get_point(self, distance: float, offset: float = 0) -> Point:
        """Return the point `distance` tiles along the segment and `offset` tiles to its right."""
        (row, col), (dy, dx) = self.start, self.heading
        offset /= math.hypot(dx, dy)
        return col + distance * dx - offset * dy, row + distance * dy + offset * dx

    def list_edges(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.get_point(tile) for tile in range(self.length + 1)))


def create_path_shapes(
    solution: Result, before: list[Position], after: list[Position], corridor_width: float
) -> list[Shape]:
    """Return the shapes of `solution`, extended by the positions `before` and `after`.

    Where the path uses a passage more than once, each traversal gets its own lane to the right of
    the centre line, within `corridor_width` tiles, and arrowheads show its direction. The part
    that scissors cut away is dashed.
    """
    stops, landings = (
        list(map(tuple, positions.tolist())) for positions in (solution.stops, solution.path)
    )
    cut = count_cut_moves(solution)
    cut_parts = _split_at_jumps(stops[:cut], landings[: cut + 1]) if cut else []
    parts = cut_parts + _split_at_jumps(stops[cut:], landings[cut:])
    parts[0][:0] = before
    parts[-1] += after
    dashed_count = sum(len(set(part)) > 1 for part in cut_parts)
    segments = [_split_into_segments(part) for part in parts if len(set(part)) > 1]
    if not solution.maze.tile_types:  # then a shortest path never meets itself
        lines = (
            [*(segment.get_point(0) for segment in part), _get_end_point(part[-1])]
            for part in segments
        )
        return [
            Polyline(points, min(_PATH_WIDTH, corridor_width / 4), SOLUTION) for points in lines
        ]
    lanes = _assign_lanes([segment for part in segments for segment in part])
    spacing = corridor_width / (2 * max(lanes, default=0) + 2)
    width = min(0.5 * spacing, 0.7 * _PATH_WIDTH)
    offsets = iter(max(lane - 0.5, 0) * spacing for lane in lanes)
    path_shapes: list[Shape] = []
    for index, part in enumerate(segments):
        shifted = [(segment, next(offsets)) for segment in part]
        line = Polyline(list(_iterate_corners(shifted)), width, SOLUTION)
        if index < dashed_count:
            path_shapes += shapes.create_dashes(line._replace(width=0.7 * width), _DASH_PERIOD)
        else:
            path_shapes.append(line)
        path_shapes += (
            _create_arrowhead(segment, offset, 1.1 * width) for segment, offset in shifted
        )
    return path_shapes


def create_wait_badges(solution: Result) -> dict[Point, list[Shape]]:
    """Return, for each point at which `solution` waits, a badge with the total number of turns."""
    moves = zip(solution.path[1:].tolist(), solution.directions.tolist(), strict=True)
    waits = Counter((col, row) for (row, col), move in moves if move == Direction.WAIT)
    return {point: create_wait_badge(turns) for point, turns in waits.items()}


def create_wait_badge(turns: int) -> list[Shape]:
    return [
        Polygon(shapes.create_circle(0.29), width=0.07, colour=SOLUTION),
        Label(str(turns), (0, 0), 0.4),
    ]


def describe_moves(solution: Result) -> str:
    """Return the moves of `solution` as text, such as "right ×3, wait, push down"."""
    pairs = zip_longest(solution.directions.tolist(), replay_moves(solution))
    names = (_describe_move(direction, move) for direction, move in pairs)
    runs = ((name, len(list(same))) for name, same in groupby(names))
    return ", ".join(word if count == 1 else f"{word}\xa0×{count}" for word, count in runs)


def needs_move_list(solution: Result) -> bool:
    """Return whether the timing of moves matters in `solution`, which a line cannot show."""
    tile_types = solution.maze.tile_types
    is_timed = tiles.has_trait(tile_types, tiles.Trait.PUZZLE) or tiles.SCISSORS in tile_types
    return solution.found and is_timed


def describe_outcome(result: Result) -> str:
    """Return one line with the engine, step count and visited count of `result`."""
    engine = ENGINES[result.engine].label
    if result.steps is None:
        return _("{engine}: No path, {visited} visited").format(
            engine=engine, visited=result.visited
        )
    message = ngettext(
        "{engine}: {steps} step, {visited} visited",
        "{engine}: {steps} steps, {visited} visited",
        result.steps,
    )
    return message.format(engine=engine, steps=result.steps, visited=result.visited)


def get_move_name(direction: Direction) -> str:
    return _(_MOVE_NAMES[direction])


def _describe_move(direction: Direction, move: Move | None) -> str:
    """Return the name of `direction` with any effects of `move`, as one unbreakable word."""
    text = get_move_name(direction)
    if move and move.push:
        text = _("push {direction}").format(direction=text)
    if move and move.cut_tiles:
        text = _("{move} (cut)").format(move=text)
    if move and move.pens:
        text = _("{move} (penned)").format(move=text)
    return text.replace(" ", "\xa0")


def _split_at_jumps(stops: list[Position], landings: list[Position]) -> list[list[Position]]:
    """Return a path's positions, in one list for each section between portal jumps.

    `landings` has the start, and the position after each move of `stops`.
    """
    sections = [[landings[0]]]
    for stop, landing in zip(stops, landings[1:], strict=True):
        sections[-1].append(stop)
        if stop != landing:
            sections.append([landing])
    return sections


def _split_into_segments(section: list[Position]) -> list[_Segment]:
    points = np.array([position for position, _waits in groupby(section)])
    steps = np.diff(points, axis=0)
    headings = np.sign(steps)
    turns = np.flatnonzero((headings[1:] != headings[:-1]).any(axis=1)) + 1
    corners = points[[0, *turns, -1]] if len(steps) else points
    spans = np.diff(corners, axis=0)
    found = zip(corners.tolist(), np.sign(spans).tolist(), abs(spans).max(1).tolist(), strict=False)
    return [_Segment(tuple(start), tuple(heading), length) for start, heading, length in found]


def _get_end_point(segment: _Segment, offset: float = 0) -> Point:
    return segment.get_point(segment.length, offset)


def _assign_lanes(segments: list[_Segment]) -> list[int]:
    """Return a lane for each of `segments`: 0 if it overlaps no other, else the first free lane
    from 1.
    """
    uses = Counter(frozenset(edge) for segment in segments for edge in segment.list_edges())
    taken: set[tuple[tuple[Point, Point], int]] = set()
    lanes = []
    for segment in segments:
        edges = segment.list_edges()
        lane = int(any(uses[frozenset(edge)] > 1 for edge in edges))
        while any((edge, lane) in taken for edge in edges):
            lane += 1
        taken.update((edge, lane) for edge in edges)
        lanes.append(lane)
    return lanes


def _iterate_corners(shifted: list[tuple[_Segment, float]]) -> Iterator[Point]:
    """Yield the vertices of a polyline along `shifted`, a list of `(segment, offset)`."""
    yield shifted[0][0].get_point(0, shifted[0][1])
    for (segment, offset), (following, next_offset) in pairwise(shifted):
        (x, y), (next_x, next_y) = (
            _get_end_point(segment, offset),
            following.get_point(0, next_offset),
        )
        if np.dot(segment.heading, following.heading):  # a U-turn, or half a turn
            yield from ((x, y), (next_x, next_y))
        else:  # a right angle, where the two lanes cross
            centre_x, centre_y = following.get_point(0)
            yield x + next_x - centre_x, y + next_y - centre_y
    yield _get_end_point(*shifted[-1])


def _create_arrowhead(segment: _Segment, offset: float, size: float) -> Polygon:
    """Return an arrowhead of `size` near the middle of `segment`, `offset` tiles to its right."""
    dy, dx = np.multiply(segment.heading, size / math.hypot(*segment.heading)).tolist()
    middle = segment.get_point(segment.length // 2 + 0.5 if segment.length > 1 else 0.5, offset)
    return Polygon(
        shapes.transform_points([(1.3, 0), (-0.9, 1.2), (-0.9, -1.2)], middle, (dx, dy)),
        SOLUTION,
        0,
    )
