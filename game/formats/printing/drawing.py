"""A maze as the shapes that print it. PNG, SVG and PDF all draw from this.

Lengths are in tiles, and (0, 0) is the centre of the first tile. A maze of corridors gets thin
walls, which run through the centres of its wall tiles. Any other is drawn tile by tile, as blocks.
"""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.analysis.flood_fill import flood_fill
from game.formats.printing import icons, piece_marks, shapes
from game.formats.printing.shapes import Point, Shape
from game.formats.printing.solution import create_path_shapes, create_wait_badges
from game.maze import Direction, Maze, Position, tiles
from game.maze.masks import Mask, find_diagonal_contacts, get_border_values, get_bounding_box
from game.maze.tiles import Effect, Trait
from game.search import Result

WALL_WIDTH = 0.2

_CARDINAL_DIRECTIONS = (Direction.N, Direction.S, Direction.W, Direction.E)
_MARGIN = 3  # tiles of padding that count as outside the grid
_MAX_NOTCH_FRACTION = 0.05  # of a maze's bounding box; with more exterior wall, it is shaped
_MAX_GRID_SIDE = 61  # tiles; in a larger maze, grid lines would be too dense to read
# With thin walls, these are tinted across the whole corridor.
_TINTED_TILES = bytes(
    code
    for code, tile in tiles.TILES.items()
    if tile.effect is Effect.JUMP or tile.direction is not None
)
_CARRYING_TILES = bytes(code for code, tile in tiles.TILES.items() if tile.effect is Effect.CARRY)
_SHUT_BARRIERS = tiles.select_symbols(Trait.BARRIER).translate(None, bytes([tiles.OPEN_GATE]))
# The tiles whose rules hold however long a corridor is drawn. Any other gets the grid of tiles.
_LENGTH_INDEPENDENT_TILES = (
    _TINTED_TILES + _CARRYING_TILES + tiles.select_symbols(Trait.COLLECTIBLE | Trait.BARRIER)
)
_GROUND_TILES = tiles.select_symbols(Trait.GROUND)


class Gap(NamedTuple):
    """An opening in the outer wall, by which an end is entered or left."""

    tile: Position
    outwards: Direction


class IconGroup(NamedTuple):
    """One icon, and every point at which it is drawn."""

    shapes: list[Shape]
    points: list[Point]
    size: float


@dataclass(frozen=True, eq=False)
class Drawing:
    """`arrows` says which ends get an arrow instead of a circle or square.

    An end that lies "in" the outer wall is a gap already. "near" also opens the wall beside an
    end, as a puzzle book would.
    """

    maze: Maze
    solution: Result | None = None
    arrows: Literal["none", "in", "near"] = "none"
    full_grid: bool = False  # draw the whole grid tile by tile, for reading positions off it

    def copy_with_solution(self, solution: Result) -> "Drawing":
        """Return a copy that draws `solution`, and shares the geometry computed so far."""
        drawing = copy.copy(self)
        vars(drawing).update(solution=solution)
        return drawing

    @cached_property
    def needs_tile_grid(self) -> bool:
        """Whether a rule depends on tile counts, so that every tile must be drawn."""
        other_tiles = self.maze.tile_types.translate(None, _LENGTH_INDEPENDENT_TILES)
        return self.full_grid or self.maze.taut or bool(other_tiles)

    @cached_property
    def gaps(self) -> dict[Position, Gap]:
        """For each end that gets an arrow, where the arrow meets the wall."""
        if self.arrows == "none" or self.maze.entry in self.maze.exits:
            return {}
        gaps = dict(self._ends_in_wall)
        if self.arrows == "near" and not self.needs_tile_grid:
            others = (end for end in (self.maze.entry, *self.maze.exits) if end not in gaps)
            gaps |= {end: gap for end in others if (gap := self._find_adjacent_gap(end))}
        return gaps

    @cached_property
    def outside(self) -> Mask:
        """The walls outside a shaped maze, left blank so that the shape has an outline.

        A few thick walls at the edge of a rectangle are drawn, as its outline would be ragged.
        """
        floor = self.maze.terrain != tiles.WALL
        for end in self._ends_in_wall:
            floor[end] = False
        outside = _find_exterior(floor)[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
        outside &= (self.maze.terrain == tiles.WALL) & (not self.full_grid)
        notches = outside[get_bounding_box(~outside)]
        if notches.mean() < _MAX_NOTCH_FRACTION and not self._has_end_in_notch(outside):
            notches[:] = False
        return outside

    @cached_property
    def walls(self) -> Mask:
        walls: Mask = (self.maze.terrain == tiles.WALL) & ~self.outside
        for gap in self.gaps.values():
            walls[gap.tile] = False
        return walls

    @cached_property
    def has_thin_walls(self) -> bool:
        """Whether lines through the walls' centres represent the passages correctly."""
        walls = self.maze.terrain == tiles.WALL
        # A few walls that meet only at a corner, such as the rocks on ice, are drawn as blocks.
        allowed = 0.05 * walls.sum() if tiles.has_carrying_tile(self.maze.tile_types) else 0
        is_enclosed = get_border_values(walls).mean() > 0.7
        return bool(
            is_enclosed and not self.needs_tile_grid and self._diagonal_walls.sum() <= allowed
        )

    @property
    def has_grid(self) -> bool:
        """Whether faint lines separate the floor tiles."""
        return not self.has_thin_walls and (
            self.needs_tile_grid or max(self.walls.shape) <= _MAX_GRID_SIDE
        )

    @cached_property
    def solid(self) -> Mask:
        """For each point where four tiles meet, whether all four are walls."""
        across = self.walls[:, :-1] & self.walls[:, 1:]
        return across[:-1] & across[1:]

    @cached_property
    def links(self) -> tuple[Mask, Mask]:
        """Where a thin wall joins a tile to the one on its right, and to the one below."""
        walls, solid = self.walls, np.pad(self.solid, 1)
        horizontal = walls[:, :-1] & walls[:, 1:] & ~(solid[:-1, 1:-1] & solid[1:, 1:-1])
        return horizontal, walls[:-1] & walls[1:] & ~(solid[1:-1, :-1] & solid[1:-1, 1:])

    @cached_property
    def extent(self) -> tuple[float, float, float, float]:
        """The left, top, width and height of all that is drawn."""
        rows, cols = get_bounding_box(~self.outside)
        corners = [(cols.start - 0.5, rows.start - 0.5), (cols.stop - 0.5, rows.stop - 0.5)]
        points = np.array(
            [
                *corners,
                *(point for arrow in self.create_end_arrows() for point in arrow.points),
            ]
        )
        (left, top), (width, height) = points.min(axis=0), np.ptp(points, axis=0)
        return float(left), float(top), float(width), float(height)

    def list_blocks(self) -> list[tuple[float, float, int]]:
        """Return the filled strips, one tile high, as `(left, top, width)`."""
        filled, shift = (self.solid, 0) if self.has_thin_walls else (self.walls, -0.5)
        return [(a + shift, row + shift, b - a) for row, a, b in _find_runs(filled).tolist()]

    def list_wall_lines(self) -> list[list[float]]:
        """Return the thin walls, or else the blocks' outlines, each as `[x1, y1, x2, y2]`."""
        if self.has_thin_walls:
            return _merge_edges(*self.links, 0)
        kinds = np.pad(~self.outside * (1 + self.walls), 1)  # nothing, floor or wall
        horizontal, vertical = (
            kinds[:-1, 1:-1] != kinds[1:, 1:-1],
            kinds[1:-1, :-1] != kinds[1:-1, 1:],
        )
        for (row, col), direction in self.gaps.values():
            edges = horizontal if direction in (Direction.N, Direction.S) else vertical
            edges[row + (direction is Direction.S), col + (direction is Direction.E)] = False
        return _merge_edges(horizontal, vertical, -0.5)

    def list_grid_lines(self) -> list[list[float]]:
        if not self.has_grid:
            return []
        floor = np.pad(~self.outside & ~self.walls, 1)
        horizontal, vertical = (
            floor[:-1, 1:-1] & floor[1:, 1:-1],
            floor[1:-1, :-1] & floor[1:-1, 1:],
        )
        return _merge_edges(horizontal, vertical, -0.5)

    def get_wall_width(self, weight: float) -> float:
        return weight * (WALL_WIDTH if self.has_thin_walls else WALL_WIDTH / 3)

    def create_end_arrows(self) -> list[shapes.Polygon]:
        length = max(1.25 if self.has_thin_walls else 0.8, max(self.maze.terrain.shape) / 24)
        arrows = []
        for end, gap in self.gaps.items():
            (row, col), (dy, dx) = gap.tile, gap.outwards.offset
            clearance = 0.2 if self.has_thin_walls else 0.65
            entering = end == self.maze.entry
            start, reach = (clearance + length, -length) if entering else (clearance, length)
            colour = shapes.ENTRY if entering else shapes.EXIT
            tail = (col + start * dx, row + start * dy)
            arrows.append(shapes.create_arrow(tail, (reach * dx, reach * dy), colour))
        return arrows

    def create_axis_labels(self, size: float) -> list[Shape]:
        """Return labels of font `size` for the column indices above the grid and the row indices to
        its left.
        """
        edge, rows, cols = -0.5 - 0.9 * size, range(self.maze.rows), range(self.maze.cols)
        points = [*((n, (n, edge)) for n in cols), *((n, (edge, n)) for n in rows)]
        return [shapes.Label(str(number), point, size, shapes.GREY) for number, point in points]

    def list_marked_ends(self) -> list[Position]:
        """Return the ends that are drawn as a circle or a square."""
        ends = (self.maze.entry, *self.maze.exits)
        return [end for end in ends if self.needs_tile_grid or end not in self.gaps]

    def iterate_ground_icons(self) -> Iterator[IconGroup]:
        """Yield the icons that are drawn below the walls and the path."""
        if self.has_thin_walls:
            yield from self._iterate_tints(_CARRYING_TILES, shapes.ICE)
            yield from self._iterate_tints(_TINTED_TILES, shapes.TINT)
        for tile in self.maze.tile_types:
            if tile in _GROUND_TILES:
                yield IconGroup(icons.get_icon(tile), _find_points(self.maze.terrain == tile), 1)
        yield from self.list_outcome_marks()

    def list_outcome_marks(self) -> list[IconGroup]:
        """Return marks for the tiles where the solution leaves a crate or pens the minotaur."""
        if self.solution is None:
            return []
        groups = (
            IconGroup(piece_marks.CRATE_MARK, piece_marks.find_crate_points(self.solution), 1),
            IconGroup(piece_marks.PEN_MARK, piece_marks.find_pen_points(self.solution), 1),
        )
        return [group for group in groups if group.points]

    def create_path_shapes(self) -> list[Shape]:
        if self.solution is None or not self.solution.found:
            return []
        before, after = (
            [self.gaps[end].tile] if end in self.gaps and self.gaps[end].tile != end else []
            for end in map(tuple, self.solution.path[[0, -1]].tolist())
        )
        return create_path_shapes(
            self.solution, before, after, corridor_width=1.6 if self.has_thin_walls else 0.9
        )

    def iterate_item_icons(self) -> Iterator[IconGroup]:
        """Yield the icons that are drawn above the walls and the path."""
        maze = self.maze
        size = 0.9 if not self.has_thin_walls else 1.0 if self._is_crowded else 1.3
        if self.has_thin_walls:
            padded_walls = np.pad(self.walls, 1)
            joined = (
                padded_walls[:-2, 1:-1]
                | padded_walls[2:, 1:-1]
                | padded_walls[1:-1, :-2]
                | padded_walls[1:-1, 2:]
            )
            if posts := _find_points(self.walls & (~joined | self._diagonal_walls)):
                yield IconGroup(icons.get_icon(tiles.WALL), posts, 1)
            yield from self._iterate_barrier_lines(padded_walls)
        for tile in maze.tile_types:
            if tile not in _GROUND_TILES:
                yield IconGroup(icons.get_icon(tile), _find_points(maze.terrain == tile), size)
        for tile, ends in ((tiles.EXIT, maze.exits), (tiles.ENTRY, (maze.entry,))):
            marked = set(self.list_marked_ends()).intersection(ends)
            if points := [(float(col), float(row)) for row, col in sorted(marked)]:
                yield IconGroup(icons.get_icon(tile), points, min(size, 1.05))
        if self.solution is not None:
            for point, marks in create_wait_badges(self.solution).items():
                yield IconGroup(marks, [point], size)

    def _has_end_in_notch(self, outside: Mask) -> bool:
        """Return whether an end opens into `outside` within the bounding box of the rest."""
        rows, cols = get_bounding_box(~outside)
        return any(
            rows.start <= row + direction.offset[0] < rows.stop
            and cols.start <= col + direction.offset[1] < cols.stop
            for (row, col), direction in self._ends_in_wall.values()
        )

    def _iterate_tints(self, kinds: bytes, colour: str) -> Iterator[IconGroup]:
        """Yield fills of `colour` for the tiles in `kinds`, extended to the thin walls so that no
        false gap shows.
        """
        if not set(kinds).intersection(self.maze.tile_types):
            return
        tinted, padded_walls = np.isin(self.maze.terrain, list(kinds)), np.pad(self.walls, 1)
        covered = padded_walls | np.pad(tinted, 1)
        spans = {-1: (-1, -0.48), 0: (-0.5, 0.5), 1: (0.48, 1)}
        for (dy, (top, bottom)), (dx, (left, right)) in product(spans.items(), repeat=2):
            beside = np.roll(padded_walls, (-dy, -dx), (0, 1))[1:-1, 1:-1] | (dy == dx == 0)
            if dy and dx:  # a corner without both of its sides would stick out
                beside &= (
                    np.roll(covered, -dy, 0)[1:-1, 1:-1] & np.roll(covered, -dx, 1)[1:-1, 1:-1]
                )
            if points := _find_points(tinted & beside):
                corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
                yield IconGroup([shapes.Polygon(corners, colour, 0)], points, 1)

    def _iterate_barrier_lines(self, padded_walls: Mask) -> Iterator[IconGroup]:
        """Yield lines that connect each door or shut gate to the adjacent thin walls in
        `padded_walls`.
        """
        barriers = np.isin(self.maze.terrain, list(_SHUT_BARRIERS))
        for direction in _CARDINAL_DIRECTIONS:
            dy, dx = direction.offset
            if points := _find_points(
                barriers & np.roll(padded_walls, (-dy, -dx), (0, 1))[1:-1, 1:-1]
            ):
                yield IconGroup([shapes.Polyline([(0.4 * dx, 0.4 * dy), (dx, dy)], 0.1)], points, 1)

    @cached_property
    def _is_crowded(self) -> bool:
        """Whether two icons are neighbours. If not, they are enlarged between thin walls."""
        if not self.maze.tile_types:
            return False
        has_icon = ~np.isin(self.maze.terrain, [tiles.WALL, tiles.FLOOR, *_GROUND_TILES])
        return bool(
            (has_icon[1:] & has_icon[:-1]).any() or (has_icon[:, 1:] & has_icon[:, :-1]).any()
        )

    @cached_property
    def _diagonal_walls(self) -> Mask:
        """The walls that touch another only at a corner, where thin lines would show a false
        passage.
        """
        walls = self.maze.terrain == tiles.WALL
        corners = np.pad(find_diagonal_contacts(walls), 1)
        touching = corners[:-1, :-1] | corners[:-1, 1:] | corners[1:, :-1] | corners[1:, 1:]
        cornered: Mask = walls & touching
        return cornered

    @cached_property
    def _ends_in_wall(self) -> dict[Position, Gap]:
        """The ends that would be part of the outer wall if they were walled up."""
        ends = (self.maze.entry, *self.maze.exits)
        floor = self.maze.terrain != tiles.WALL
        floor[tuple(np.transpose(ends))] = False
        if not floor.any():
            return {}
        exterior = _find_exterior(floor)
        found: dict[Position, Gap] = {}
        for row, col in ends:
            for direction in _CARDINAL_DIRECTIONS:
                dy, dx = direction.offset
                beyond = [(row + dy + side * dx, col + dx + side * dy) for side in (-1, 0, 1)]
                in_reach = not exterior[row + _MARGIN, col + _MARGIN]
                if in_reach and all(exterior[r + _MARGIN, c + _MARGIN] for r, c in beyond):
                    found.setdefault((row, col), Gap((row, col), direction))
        return found

    def _find_adjacent_gap(self, end: Position) -> Gap | None:
        exterior = np.pad(self.outside, _MARGIN, constant_values=True)
        for direction in _CARDINAL_DIRECTIONS:
            (dy, dx), (row, col) = direction.offset, end
            wall = (row + dy, col + dx)
            sides = [(wall[0] + side * dx, wall[1] + side * dy) for side in (-1, 0, 1)]
            if all(
                self.maze.contains(position) and self.maze.terrain[position] == tiles.WALL
                for position in sides
            ) and all(exterior[row + _MARGIN + n * dy, col + _MARGIN + n * dx] for n in (2, 3)):
                return Gap(wall, direction)
        return None


def _find_exterior(floor: Mask) -> Mask:
    """Return the tiles that are connected to the boundary and not adjacent to `floor`, padded by
    `_MARGIN`.
    """
    near = np.pad(floor, _MARGIN)
    for axis in (0, 1):
        near = near | np.roll(near, 1, axis) | np.roll(near, -1, axis)
    exterior = np.pad(np.zeros_like(floor), _MARGIN, constant_values=True)
    if not get_border_values(near[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]).all():
        deep = ~near[2:-2, 2:-2]
        deep[[0, -1]] = deep[:, [0, -1]] = True
        exterior[2:-2, 2:-2] |= flood_fill(deep, (0, 0))
    return exterior


def _find_points(mask: Mask) -> list[Point]:
    return [(col, row) for row, col in np.argwhere(mask).tolist()]


def _find_runs(mask: Mask) -> NDArray[np.intp]:
    """Return each horizontal run of true values in `mask` as `(row, start column, stop column)`."""
    changes = np.diff(mask, axis=1, prepend=False, append=False)
    rows, cols = np.nonzero(changes)
    return np.column_stack([rows[::2], cols[::2], cols[1::2]])


def _merge_edges(horizontal: Mask, vertical: Mask, shift: float) -> list[list[float]]:
    """Merge the unit edges in `horizontal` and `vertical` into maximal lines, translated by
    `shift`.
    """
    lines = np.vstack(
        [_find_runs(horizontal)[:, [1, 0, 2, 0]], _find_runs(vertical.T)[:, [0, 1, 0, 2]]]
    )
    segments: list[list[float]] = (lines + shift).tolist()
    return segments
