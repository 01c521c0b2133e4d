"""The layer that draws a path. A change to part of the path repaints only the affected patches."""

import math
from bisect import bisect_right
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import cycle
from typing import TypeAlias

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from game.maze import Position
from game.maze.tiles import Grid
from game.view import sprites, strokes
from game.view.camera import Camera
from game.view.display_list import Target
from game.view.patches import MIN_DETAILED_CELL, Layer, Patch, pack_colour, trim_cache
from game.view.path_index import PathIndex
from game.view.strokes import END, LANES, PATH_STYLES
from game.view.style import BoardStyle

_MAX_CACHED_PATCHES = 400
_MIN_ARROW_CELL = 16  # pixels per tile from which direction marks are drawn
_DASH = 6  # pixels; a finer pattern would blend two paths' colours into grey
_MAX_DOTS = 120  # in the arc of a hop
_SCAN_NODES = 1024  # nodes scanned for a self-intersection
_MIN_OPAQUE_NODES = 4
_FAINT_ALPHA = 105  # the opacity of a path after it first revisits a tile, out of 255
_BADGE_OFFSET = 0.24  # tiles up and right, so that the hero does not hide the mark of a wait

_Segment: TypeAlias = tuple[int, int, int]  # the `kind` of `strokes.render_segment`, x and y


@dataclass(eq=False)
class _PatchNodes:
    """The path nodes inside one patch. Replaced when they change."""

    nodes: NDArray[np.intp]
    first: int
    last: int
    has_waits: bool = False  # set with `segments`
    segments: list[_Segment] | None = None  # for each node; set when the patch is first painted


class PathLayer(Layer):
    """Draws `points`: the start and the position after each move, as in `Result.path`.

    With the maze's `grid`, a portal move is drawn up to the portal and then as an arc. `path_style`
    is a key of `strokes.PATH_STYLES`. Paths on one board get parallel lanes in order, unless
    `centred`.
    """

    def __init__(
        self, points: ArrayLike, path_style: str, grid: Grid | None = None, centred: bool = False
    ) -> None:
        self.style = path_style
        self.centred = centred or path_style in ("thread", "taut")
        self._colour = PATH_STYLES[path_style].colour or path_style
        self.lane = 0  # set by `assign_lanes`
        self.joined_to: PathLayer | None = None  # a path whose lane this one shares
        self._index = PathIndex(grid)
        self._index.extend(points)
        self._patch_nodes: dict[Patch, _PatchNodes] = {}
        self._opaque_range: tuple[int, float] = -1, math.inf  # cached result of `_find_opaque_end`
        self._edit_count = 0
        self.show()

    def __len__(self) -> int:
        return self._index.point_count

    @property
    def revision(self) -> Hashable:
        return self._edit_count, self._start, self._stop, self._faint_from, self.lane

    def show(
        self, start: float | None = None, stop: float | None = None, guiding: bool = False
    ) -> None:
        """Display the moves from `start` to `stop`, or to the end if `stop` is None.

        By default a path starts at its first point, and a taut thread where it was last cut.
        With `guiding`, the path is opaque only up to where it first revisits a tile after `start`.
        """
        self._range = start, stop, guiding
        stop = len(self) if stop is None else stop
        self._start = self._to_half_nodes(self.find_last_cut(stop) if start is None else start)
        self._stop = self._to_half_nodes(stop)
        self._faint_from = self._find_opaque_end((self._start + 1) // 2) if guiding else math.inf

    def find_last_cut(self, stop: float) -> int:
        """Return the last point up to `stop` at which scissors cut a taut thread, or 0."""
        cuts = self._index.scissors_points if PATH_STYLES[self.style].taut else []
        count = bisect_right(cuts, stop)
        return cuts[count - 1] if count else 0

    def extend(self, points: ArrayLike) -> None:
        before = self._index.node_count
        self._index.extend(points)
        self._invalidate_nodes(before, self._index.node_count)

    def truncate(self, count: int) -> None:
        """Keep the first `count` points."""
        before = self._index.node_count
        self._index.truncate(count)
        self._invalidate_nodes(self._index.node_count, before)

    def get_cache_key(self, patch: Patch) -> Hashable:
        found = self._patch_nodes.get(patch) or self._find_patch_nodes(patch)
        start, stop = self._start, self._stop
        if start >= stop or start > 2 * found.last or stop < 2 * found.first:
            return None
        opaque_count = len(found.nodes)
        if self._faint_from <= found.last:
            opaque_count = int(found.nodes.searchsorted(self._faint_from))
        if start < 2 * found.first and stop > 2 * found.last:
            return found, self.lane, opaque_count
        return (
            found,
            self.lane,
            opaque_count,
            self._snap_bound(found, start),
            self._snap_bound(found, stop),
        )

    def paint(self, surface: pygame.Surface, patch: Patch, style: BoardStyle) -> None:
        found, cell = self._patch_nodes[patch], patch.zoom.cell
        bounds = [
            (self._start + 1) // 2,
            self._stop // 2 + 1,
            min(self._faint_from, found.last + 1),
        ]
        first, stop, faint_from = found.nodes.searchsorted(bounds).tolist()
        nodes = found.nodes[first:stop]
        if cell < MIN_DETAILED_CELL:
            self._paint_squares(surface, patch, nodes, style)
            return
        if found.segments is None:
            found.segments = self._list_segments(patch, found.nodes)
            found.has_waits = not self.centred and bool(self._are_waits(found.nodes).any())
        segments, opaque_count = found.segments[first:stop], max(faint_from - first, 0)
        if segments and 2 * nodes[0] == self._start:
            segments[0] = END * 9 + segments[0][0] % 9, *segments[0][1:]
        if segments and 2 * nodes[-1] == self._stop:
            segments[-1] = segments[-1][0] % 81 // 9 * 9 + END, *segments[-1][1:]
        if opaque_count < len(segments):
            faint = pygame.Surface(surface.size, pygame.SRCALPHA)  # so that overlaps are no darker
            self._paint_segments(faint, segments[opaque_count:], cell, style)
            faint.set_alpha(_FAINT_ALPHA)
            surface.blit(faint)
        self._paint_segments(surface, segments[:opaque_count], cell, style)
        if found.has_waits and cell >= _MIN_ARROW_CELL:
            self._paint_waits(surface, patch, nodes, style)

    def animate(self, target: Target, camera: Camera, style: BoardStyle, time: float) -> None:
        for hop, landings in self._index.hops.items():
            if bisect_right(landings, self._stop / 2) > bisect_right(landings, self._start / 2):
                self._draw_hop(target, camera, style, time, hop)

    def _to_half_nodes(self, moves: float) -> int:
        """Convert `moves` to half nodes: even values are tile centres, odd values tile edges."""
        if not len(self):
            return 0
        whole, part = divmod(min(max(moves, 0), len(self) - 1), 1)
        node_of = self._index.point_nodes
        node = int(node_of[int(whole)])
        return round(2 * (node + part * (int(node_of[int(whole) + 1]) - node)))

    def _find_opaque_end(self, first: int) -> float:
        """Return the first node that revisits a tile passed since node `first`, ignoring waits."""
        if self._opaque_range[0] != first:
            nodes = np.arange(first, min(first + _SCAN_NODES, self._index.node_count))
            nodes = nodes[~self._are_waits(nodes) | (nodes == first)]
            tile_keys = self._index.rows[nodes].astype(np.intp) << 16 | self._index.cols[nodes]
            revisits = np.delete(nodes, np.unique(tile_keys, return_index=True)[1])
            # One or two moves would be too short a hint, and a reversal has its own lane.
            end = max(int(revisits[0]), first + _MIN_OPAQUE_NODES) if len(revisits) else math.inf
            self._opaque_range = first, end
        return self._opaque_range[1]

    def _are_waits(self, nodes: NDArray[np.intp]) -> NDArray[np.bool_]:
        rows, cols, before = self._index.rows, self._index.cols, nodes - 1
        same: NDArray[np.bool_] = (rows[nodes] == rows[before]) & (cols[nodes] == cols[before])
        return same & (nodes > 0)

    def _snap_bound(self, found: _PatchNodes, half: int) -> Hashable:
        """Reduce the range bound `half` to the value that the patch's image depends on."""
        index = int(found.nodes.searchsorted((half + 1) // 2))
        return index, index < len(found.nodes) and 2 * int(found.nodes[index]) == half

    def _find_patch_nodes(self, patch: Patch) -> _PatchNodes:
        margin = int(patch.zoom.cell >= MIN_DETAILED_CELL)
        box = patch.top - margin, patch.left - margin, patch.bottom + margin, patch.right + margin
        nodes = self._index.find_nodes(box, stride=patch.zoom.stride)
        first, last = (int(nodes[0]), int(nodes[-1])) if len(nodes) else (-1, -1)
        found = self._patch_nodes[patch] = _PatchNodes(nodes, first, last)
        trim_cache(self._patch_nodes, _MAX_CACHED_PATCHES)
        return found

    def _invalidate_nodes(self, first: int, stop: int) -> None:
        if first < stop:
            top, left, bottom, right = self._index.get_bounds(max(first - 1, 0), stop)
            box = top - 1, left - 1, bottom + 1, right + 1
            self._patch_nodes = {
                p: found for p, found in self._patch_nodes.items() if not p.is_overlapping(*box)
            }
            self._opaque_range = -1, math.inf
            self._edit_count += 1
            self.show(*self._range)

    def _list_segments(self, patch: Patch, nodes: NDArray[np.intp]) -> list[_Segment]:
        """Return the segment of each of `nodes`, as if the whole path were displayed."""
        index, cell, arrows = self._index, patch.zoom.cell, PATH_STYLES[self.style].arrows
        arriving, leaving = index.directions[nodes].astype(np.intp), index.directions[nodes + 1]
        kinds = arriving * 9 + leaving
        if arrows and cell >= _MIN_ARROW_CELL:
            kinds += 81 * ((arriving == leaving) & (leaving != END) & (nodes % arrows == 1))
        xs = (index.cols[nodes].astype(np.intp) - patch.left) * cell
        ys = (index.rows[nodes].astype(np.intp) - patch.top) * cell
        return list(zip(kinds.tolist(), xs.tolist(), ys.tolist(), strict=True))

    def _paint_segments(
        self, surface: pygame.Surface, segments: list[_Segment], cell: int, style: BoardStyle
    ) -> None:
        images = {
            kind: strokes.render_segment(self.style, self.lane, kind, cell, style)
            for kind in {segment[0] for segment in segments}
        }
        offsets = {kind: strokes.get_segment_offset(image, cell) for kind, image in images.items()}
        surface.fblits(
            (images[kind], (x + offsets[kind][0], y + offsets[kind][1]))
            for kind, x, y in dict.fromkeys(segments)
        )

    def _paint_waits(
        self, surface: pygame.Surface, patch: Patch, nodes: NDArray[np.intp], style: BoardStyle
    ) -> None:
        """Paint an hourglass on each tile where the path waits, for its first wait there."""
        waits_by_tile: dict[Position, list[int]] = {}
        for node in nodes[self._are_waits(nodes) & (2 * nodes > self._start)].tolist():
            waits = waits_by_tile.setdefault(self._index.get_tile(node), [])
            if not waits or waits[-1] == node - 1:
                waits.append(node)
        cell = patch.zoom.cell
        for (row, col), waits in waits_by_tile.items():
            badge = strokes.render_wait_badge(self.style, len(waits), cell, style)
            shown = badge if waits[0] <= self._faint_from else sprites.fade_surface(badge, 0.5)
            offset = round(_BADGE_OFFSET * cell)
            surface.blit(
                shown, ((col - patch.left) * cell + offset, (row - patch.top) * cell - offset)
            )

    def _paint_squares(
        self, surface: pygame.Surface, patch: Patch, nodes: NDArray[np.intp], style: BoardStyle
    ) -> None:
        cell, stride = patch.zoom
        rows = (self._index.rows.take(nodes) - patch.top) // stride
        cols = (self._index.cols.take(nodes) - patch.left) // stride
        pixels = pygame.surfarray.pixels2d(surface).T
        cells = pixels.reshape(surface.height // cell, cell, surface.width // cell, cell)
        # At low zoom many nodes share a square, so the pattern is computed per square.
        run = max(_DASH // cell, 1)
        phases = nodes // run if stride == 1 else rows // run + 2 * (cols // run)
        density = 5 if self.centred else PATH_STYLES[self.style].far_density
        is_drawn = phases % 5 < density
        cells[rows[is_drawn], :, cols[is_drawn], :] = pack_colour(style.get_colour(self._colour))

    def _draw_hop(
        self,
        target: Target,
        camera: Camera,
        style: BoardStyle,
        time: float,
        hop: tuple[Position, Position],
    ) -> None:
        """Draw dots that move along an arc between the two portals of `hop`."""
        start, stop = (complex(*camera.to_screen(position)) for position in hop)
        spacing = max(camera.scale * 0.3, 7)
        bend = 1j * (stop - start) * (0.5 + self.lane / 100)
        apex = (start + stop) / 2 + bend / 4
        if not camera.board_rect.collidepoint(apex.real, apex.imag):
            bend = -bend
        count = math.ceil(abs(stop - start) / spacing) + 1
        fractions = (np.arange(count) + style.get_phase(time, 6)) / count
        dots = start + (stop - start) * fractions + bend * fractions * (1 - fractions)
        view = camera.viewport
        dots = dots[
            (abs(dots.real - view.centerx) < view.w) & (abs(dots.imag - view.centery) < view.h)
        ]
        radius = round(max(camera.scale * 0.05, 2))
        image = sprites.render_disc(radius, style.palette[self._colour])
        corners = (dots[:: len(dots) // _MAX_DOTS + 1] - radius * (1 + 1j)).tolist()
        target.fblits([(image, (round(corner.real), round(corner.imag))) for corner in corners])


def assign_lanes(layers: Iterable[Layer]) -> None:
    """Assign parallel lanes to the path layers among `layers` that are not centred."""
    paths = [layer for layer in layers if isinstance(layer, PathLayer) and not layer.centred]
    lanes = cycle(LANES)
    for path in paths:
        path.lane = path.joined_to.lane if path.joined_to else next(lanes)
