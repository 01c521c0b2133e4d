"""One search's board: the maze, with the search's marks and tints at a given step."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np
import pygame
from numpy.typing import NDArray

from game.maze import COMPASS, State, tiles
from game.maze.board import IntArray
from game.scenes.solve.panels.marked_path import MarkedPath
from game.search.buffers import NONE
from game.teaching.replay.tile_index import SHADE_COUNT, TileIndex, TintRegion
from game.teaching.replay.timeline import Timeline
from game.teaching.wording import format_length
from game.view import (
    LABEL_SCALE,
    MARK_SCALE,
    BoardStyle,
    BoardView,
    Camera,
    Layer,
    PathLayer,
    TintLayer,
    create_gradient,
    draw_labels,
    draw_marks,
    draw_minotaur,
    draw_minotaur_preview,
    sprites,
)
from game.view.display_list import Target, clip_to
from game.view.patches import trim_cache

_MAX_LINE_NODES = 10_000  # a deeper stack is drawn as rings, to keep seeking fast
_REGION_CACHE_SIZE = 200
_CORNER_LABEL_SCALE = 33  # minimum pixels per tile for a legible corner label
_MAX_MARKED_TILES = 3000  # with more tiles visible, only tints are drawn
# By symbol: whether a sprite covers the tile's centre, and whether a path can slide across it.
_BARE_SYMBOLS = tiles.FLOOR, *tiles.select_symbols(tiles.Trait.GROUND | tiles.Trait.MOBILE)
_HAS_SPRITE = ~np.isin(np.arange(256), _BARE_SYMBOLS)
_CARRIES = np.isin(
    np.arange(256),
    [code for code, tile in tiles.TILES.items() if tile.effect is tiles.Effect.CARRY],
)
_BOARD_COLOURS = {"accent": "thread"}  # theme colour name to board colour name, where they differ


@dataclass(frozen=True)
class BoardContext:
    """The drawing parameters that all boards of a frame share."""

    step: int
    camera: Camera
    style: BoardStyle
    time: float = 0
    other_path: PathLayer | None = None  # one of the maze's paths, shown in place of the search's
    blocking: bool = False
    answer: MarkedPath | None = None  # a student's, laid over every board


class SearchBoard:
    """Construction is linear in the path's length, so it belongs in a job."""

    def __init__(self, index: TileIndex[Timeline], outcome: MarkedPath | None = None) -> None:
        """`outcome` is a solver's marked path, drawn instead of the timeline's at the last step."""
        self.index = index
        self.timeline = timeline = index.timeline
        self.colour = _BOARD_COLOURS.get(timeline.colour, timeline.colour)
        self.stack_is_line = (
            timeline.frontier_is_path and timeline.max_frontier_size <= _MAX_LINE_NODES
        )
        self._outcome, maze = outcome, timeline.maze
        self._view = BoardView(maze.symbols, with_minotaur=False)
        self._board = maze.create_board()
        self._path = PathLayer(timeline.path, self.colour, maze.terrain, centred=True)
        self._on_path = np.zeros(maze.terrain.shape, np.bool_)
        self._on_path[*(outcome.correct_prefix if outcome else timeline.path).T] = True
        # A taut thread is part of the state, so the path to the current node is drawn too.
        self._shows_current_path = self.stack_is_line or (maze.taut and outcome is None)
        self._current_path = PathLayer(
            [maze.entry], "taut" if maze.taut else self.colour, maze.terrain, True
        )
        self._current_path_nodes = [0]
        self._step = 0
        self._regions: dict[tuple[int, ...], TintRegion] = {}
        self._tints = TintLayer(self._get_tint_indices, [])
        self._get_keys = lru_cache(_MAX_MARKED_TILES)(lambda node: timeline.get_state(node).keys)

    def draw(self, target: Target, context: BoardContext) -> None:
        step = min(context.step, self.timeline.last_step)
        self._step = self._tints.version = step
        camera, style, current = context.camera, context.style, self.timeline.get_current_node(step)
        solved, marked = self.is_solved(step), is_marked(camera)
        answer = context.answer or (self._outcome if step == self.timeline.last_step else None)
        line = context.other_path or (answer and answer.line) or (self._path if solved else None)
        # A complete path is drawn on the initial state; otherwise the current state is used.
        state = (
            self.timeline.maze.start
            if line or current == NONE
            else self.timeline.get_state(current)
        )
        if line is None and self._shows_current_path and marked:
            line = self._update_current_path(current)
        self._tints.colours = self.get_tint_colours(style, marked, solved)
        layers: list[Layer] = [self._tints] if line is None else [self._tints, line]
        self._view.show_state(self._board, state)
        if context.blocking:  # an exported frame has no clock to complete a transition
            style = replace(style, reduced_motion=True)
        self._view.draw(target, camera, style, context.time, layers, blocking=context.blocking)
        if marked:
            self._mark_tiles(target, context, has_line=line is not None)
        if state.minotaur:
            self._draw_minotaur(target, context, state)
        if current != NONE and not solved:
            position = self.timeline.get_state(current).position
            draw_marks(target, camera, "outline", [position], style.get_colour("thread"))
        if answer:
            answer.draw_marks(target, camera, style)

    def is_solved(self, step: int) -> bool:
        return step >= self.timeline.last_step and len(self.timeline.path) > 0

    def get_tint_colours(self, style: BoardStyle, marked: bool, solved: bool) -> list[pygame.Color]:
        return _compute_tint_colours(
            self.colour, self.timeline.frontier_is_path, style, marked, solved
        )

    def _update_current_path(self, node: int) -> PathLayer:
        """Return the layer of the path to `node`, replacing only the suffix that has changed."""
        nodes, depths, new = self._current_path_nodes, self.timeline.depths, []
        while node != NONE and nodes[depths[node] : depths[node] + 1] != [node]:
            new.append(node)
            node = self.timeline.get_parent(node)
        shared_count = 0 if node == NONE else int(depths[node]) + 1
        if new or shared_count < len(nodes):
            nodes[shared_count:] = new[::-1]
            self._current_path.truncate(shared_count)
            self._current_path.extend(
                self.timeline.get_positions(np.array(nodes[shared_count:], np.int32))
            )
        return self._current_path

    def _get_tint_indices(self, rows: slice, cols: slice) -> NDArray[np.uint8]:
        """Return the tint of each tile in `rows` and `cols` at the current step."""
        key = rows.start, rows.stop, cols.start, cols.stop, rows.step
        self._regions[key] = region = self._regions.pop(key, None) or self.index.build_region(
            rows, cols
        )
        trim_cache(self._regions, _REGION_CACHE_SIZE)
        return region.get_tint_indices(self._step)

    def _draw_minotaur(self, target: Target, context: BoardContext, state: State) -> None:
        """Draw the minotaur of `state`, and its response to the move that this step added."""
        assert state.minotaur is not None
        steps = self.timeline.get_minotaur_path(self._step)
        if steps[:1] == (state.minotaur,) and not self.is_solved(self._step):
            draw_minotaur_preview(target, context.camera, context.style, steps, caught=False)
        pose = "tied" if self._view.pieces.derived.penned else "stand"
        draw_minotaur(
            target, context.camera, context.style, context.time, state.minotaur, pose=pose
        )

    def _mark_tiles(self, target: Target, context: BoardContext, has_line: bool) -> None:
        """Draw the marks and labels of the visible nodes. `has_line` fades the rings."""
        timeline, camera, colour = (
            self.timeline,
            context.camera,
            context.style.get_colour(self.colour),
        )
        nodes = self.index.get_nodes_in(self._step, *camera.get_visible_slices())
        if not len(nodes):
            return
        positions, in_frontier = (
            timeline.get_positions(nodes),
            timeline.removed_at[nodes] > self._step,
        )
        if timeline.labels.in_frontier and not self.stack_is_line:
            ring = context.style.get_colour("mark", 90 if has_line else 255)
            draw_marks(target, camera, "ring", positions[in_frontier], ring)
        if timeline.frontier_is_path:
            draw_marks(target, camera, "cross", positions[~in_frontier], colour)
        if camera.scale >= LABEL_SCALE:
            # The line already links the nodes on a stack.
            has_arrow = ~in_frontier if self.stack_is_line else slice(None)
            self._draw_parent_arrows(target, camera, nodes[has_arrow], colour)
            self._draw_numbers(target, context, nodes[nodes > 0])
            self._draw_keys(target, context, nodes)

    def _draw_parent_arrows(
        self, target: Target, camera: Camera, nodes: IntArray, colour: pygame.Color
    ) -> None:
        """Draw an arrow from each of `nodes` towards its parent."""
        nodes = nodes[self.timeline.parents[nodes] != NONE]
        positions = self.timeline.get_positions(nodes)
        row_deltas, col_deltas = (
            self.timeline.get_positions(self.timeline.parents[nodes]) - positions
        ).T
        # A move through a portal is usually not along a compass direction, and gets no arrow.
        in_line = (row_deltas == 0) | (col_deltas == 0) | (abs(row_deltas) == abs(col_deltas))
        waited = (row_deltas == 0) & (col_deltas == 0)
        directions = np.rint(np.arctan2(row_deltas, col_deltas) * 4 / np.pi).astype(int) % len(
            COMPASS
        )
        has_arrow = in_line & ~waited
        draw_marks(target, camera, "arrow", positions[has_arrow], colour, directions[has_arrow])

    def _draw_numbers(self, target: Target, context: BoardContext, nodes: IntArray) -> None:
        """Draw the number of each of `nodes`: in the tile's corner if a sprite, line or cross may
        cover its centre.
        """
        positions = self.timeline.get_positions(nodes)
        symbols = self.timeline.maze.symbols[*positions.T]
        labelled = symbols != tiles.EXIT
        nodes, positions, symbols = nodes[labelled], positions[labelled], symbols[labelled]
        numbers = self.timeline.get_tile_numbers(nodes).round(1).tolist()
        texts = np.array(list(map(_format_cached_length, numbers)), object)
        covered = _HAS_SPRITE[symbols]
        if (
            self._shows_current_path
            or self.timeline.frontier_is_path
            or context.other_path
            or context.answer
        ):
            covered[:] = True
        elif self._step == self.timeline.last_step:
            covered |= self._on_path[*positions.T] | _CARRIES[symbols]
        draw = partial(draw_labels, target, context.camera, colour=context.style.get_colour("ink"))
        draw(positions[~covered], texts[~covered].tolist())
        if context.camera.scale >= _CORNER_LABEL_SCALE:
            draw(positions[covered], texts[covered].tolist(), corner=True)

    def _draw_keys(self, target: Target, context: BoardContext, nodes: IntArray) -> None:
        """Draw the keys held in each of `nodes` along the bottom edge of its tile."""
        camera, keys = context.camera, self.timeline.events.board.keys
        side = int(camera.scale * min(0.42, 1 / max(len(keys), 1)))
        for slot, key in enumerate(keys):
            holders = nodes[[key in self._get_keys(node) for node in nodes.tolist()]]
            offset = (slot * side, int(camera.scale) - side)
            corners = self.timeline.get_positions(holders)[:, ::-1] * int(camera.scale)
            sprite = sprites.render_sprite(f"key-{key}", side, context.style)
            with clip_to(target, camera.viewport):
                corners = corners + camera.board_rect.topleft + offset
                target.fblits((sprite, corner) for corner in corners.tolist())


_format_cached_length = lru_cache(_MAX_MARKED_TILES)(format_length)


@lru_cache(maxsize=32)
def _compute_tint_colours(
    colour: str, dead_ends: bool, style: BoardStyle, marked: bool, solved: bool
) -> list[pygame.Color]:
    """Return the colour of each tint index.

    Colours are stronger if neither `marked` nor `solved`.
    """
    own, bold = style.get_colour(colour), not (marked or solved)
    if dead_ends:
        in_frontier = style.get_colour(colour, 255 if bold else 50)
        removed = [style.get_colour(colour, 14 if marked else 85)] * SHADE_COUNT
    else:
        in_frontier = style.get_colour(colour, 110) if marked else style.get_colour("mark")
        removed = create_gradient(
            [style.get_colour("floor").lerp(own, 0.5), own], SHADE_COUNT, 215 if bold else 75
        )
    return [pygame.Color(0, 0, 0, 0), in_frontier, *removed]


def is_marked(camera: Camera) -> bool:
    """Return whether the tiles visible to `camera` are large and few enough to mark each."""
    rows, cols = camera.get_visible_slices()
    tiles_in_view = (rows.stop - rows.start) * (cols.stop - cols.start)
    return camera.scale >= MARK_SCALE and tiles_in_view <= _MAX_MARKED_TILES
