"""The board renderer that all scenes share."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from time import perf_counter

import numpy as np
import pygame

from game import art
from game.maze import Move, Position, State, tiles
from game.maze.blueprint import Details
from game.maze.board import Board
from game.maze.state import DerivedState
from game.maze.tiles import Grid
from game.view import sprites, terrain
from game.view.actors import draw_minotaur
from game.view.backdrop import draw_board_images
from game.view.camera import Camera, Zoom
from game.view.display_list import Target, clip_to, subtract_rect
from game.view.fog import Fog
from game.view.items import ItemList, ItemRenderer
from game.view.painted_patch import LayerStack, PaintedPatch, Revisions
from game.view.patches import (
    MIN_DETAILED_CELL,
    Layer,
    Patch,
    create_coarse_patch,
    find_patches,
    trim_cache,
)
from game.view.path_layer import assign_lanes
from game.view.pen_layer import PenLayer
from game.view.pieces import CrateRenderer, Pieces
from game.view.placeholder import Placeholder, SurfacePool, scale_rect
from game.view.preview import draw_changes
from game.view.style import BoardStyle

REPAINT_EVENT = pygame.event.custom_type()  # wakes the event loop for another frame

_BUDGET_SECONDS = 0.001  # painting time per frame, in seconds
_BUDGET_PIXELS = 1920 * 1080  # larger screens get a proportionally larger budget
_PREFETCH_PIXELS = 256  # total margin around the view that is painted before it scrolls in
_MAX_DEFERRALS = 2  # consecutive frames that repaint only the paths of the visible patches
_SPARE_PATCHES = 24  # cached in addition to the prefetched patches
_MIN_ALWAYS_ANIMATED_CELL = 16  # pixels per tile from which all items are animated
_MAX_ANIMATED_ITEMS = 12  # items in a patch that are animated at any zoom
_STATEFUL = tiles.select_symbols(tiles.Trait.BARRIER) + bytes(
    [tiles.LEVER, tiles.PLATE, tiles.EXIT]
)


class BoardView:
    """Draws the grid `symbols`. Call `invalidate` after modifying it.

    The image is cached in patches of about 192 pixels per side, so the cost of a frame depends on
    the screen size and not on the maze size. Each frame paints patches for about a millisecond. The
    remaining patches keep their stale image or a placeholder until a later frame, unless a path
    in them has changed.

    It shows the level as it is stored until `show_state` is called. If `with_minotaur` is false,
    the caller draws the minotaur, as it always does the hero and the thread.
    """

    def __init__(self, symbols: Grid, with_minotaur: bool = True) -> None:
        self.symbols = symbols
        self._with_minotaur = with_minotaur
        self._items = ItemRenderer(symbols)
        self._crates = CrateRenderer()
        self._pen: PenLayer | None = None
        self._previewed = Pieces()
        self._strict = False
        self._hidden: frozenset[Position] = frozenset()
        self._style: BoardStyle | None = None
        self._painted: dict[Patch, PaintedPatch] = {}
        self._visible: dict[Patch, PaintedPatch] = {}  # in the last frame
        self._zoom: Zoom | None = None  # of the last frame
        self._area = pygame.Rect()  # of the last frame, in pixels from the board's corner
        self._placeholder: Placeholder | None = None
        self._surface_pool = SurfacePool()
        self._new_first = False
        self._deferral_count = 0
        self._upper_layers: Revisions = []  # in the last frame
        self._plates: list[Position] | None = None  # at most one; None until the grid is scanned

    @property
    def pieces(self) -> Pieces:
        return self._items.pieces

    def invalidate(self, rows: slice = slice(None), cols: slice = slice(None)) -> None:
        """Mark the tiles in `rows` and `cols` as changed."""
        top, bottom = rows.indices(self.symbols.shape[0])[:2]
        left, right = cols.indices(self.symbols.shape[1])[:2]
        self._items.find_ends(top, left, bottom, right)
        self._invalidate_region(top - 1, left - 1, bottom + 1, right + 1)
        if self._plates and self.symbols[self._plates[0]] != tiles.PLATE:
            self._plates = None
        elif self._plates == []:
            found = tiles.find_tiles(self.symbols[top:bottom, left:right], tiles.PLATE, 1)
            self._plates = [(top + row, left + col) for row, col in found]

    def hide(self, positions: Iterable[Position]) -> None:
        """Hide exactly the items at `positions`."""
        hidden = frozenset(positions)
        for row, col in hidden ^ self._hidden:
            self._invalidate_region(row, col, row + 1, col + 1)
        self._hidden = hidden

    def show_details(self, details: Details) -> None:
        """Show the level as it is stored, with the walls and exits that `details` call for.

        Bars are raised if the level has no plate.
        """
        if self._plates is None:
            self._plates = tiles.find_tiles(self.symbols, tiles.PLATE, 1)
        derived = DerivedState(bars_raised=not self._plates, exits_open=not details.pen)
        self._set_pieces(Pieces(derived=derived), details.moves == "8-strict")

    def show_state(
        self, board: Board, state: State, crates: frozenset[Position] | None = None
    ) -> None:
        """Show the doors, gates, plates, bars, crates, pen, exits and minotaur of `state`.

        `board` is from `Maze.create_board`, and no job may be using it. `crates` overrides those of
        `state`, so that a push can start before the rest of its move is shown.
        """
        if state != self.pieces.state:
            self._set_pieces(Pieces.from_state(board, state), board.rules.strict)
        self._crates.move_to(state.crates if crates is None else crates)

    def choose_minotaur_pose(self, free_pose: str) -> tuple[str, float | None]:
        """Return the `pose` and `phase` for `draw_minotaur`: `free_pose`, unless he is penned."""
        if not self.pieces.derived.penned:
            return free_pose, None
        phase = round(2 * self._items.pen_progress, 1)
        return ("tying", phase) if phase < 1 else ("tied", None)

    def draw(
        self,
        target: Target,
        camera: Camera,
        style: BoardStyle,
        time: float = 0,
        layers: Sequence[Layer] = (),
        fog: Fog | None = None,
        blocking: bool = False,
    ) -> None:
        """Draw the board into the viewport of `camera`.

        Patches that exceed the frame's time budget get a placeholder until a later frame. The first
        frame, and any frame with `blocking`, has no budget.
        """
        # A new view, or an export, must not start halfway through a transition.
        is_instant = style.reduced_motion or self._style is None
        if style != self._style:
            self._style, self._painted, self._visible, self._zoom = style, {}, {}, None
        assign_lanes(layers)
        with clip_to(target, camera.viewport):
            board = camera.board_rect
            area = camera.viewport.clip(board).move(-board.x, -board.y)
            # Boards side by side share the budget, and a larger screen has more to paint.
            fraction = camera.viewport.width / target.width
            budget = (
                _BUDGET_SECONDS * fraction * max(target.width * target.height / _BUDGET_PIXELS, 1)
            )
            deadline = math.inf if blocking or not self._zoom else perf_counter() + budget
            own_layers = [layer for layer in (self._pen, fog) if layer]
            stack = LayerStack.from_layers([*own_layers, *layers])
            self._refresh(camera.level, area, style, stack, deadline)
            self._blit(target, camera, style)
            for layer in layers:
                layer.animate(target, camera, style, time)
            items = [item for painted in self._visible.values() for item in painted.items]
            self._crates.advance(time, is_instant)
            slide = self._crates.slide
            self._items.advance(time, is_instant, items, slide[1] if slide else None)
            self._items.draw(target, camera, style, time, items, fog)
            self._crates.draw(target, camera, style, time, fog)
            if self._with_minotaur and (state := self.pieces.state) and state.minotaur:
                pose, phase = self.choose_minotaur_pose("stand")
                draw_minotaur(target, camera, style, time, state.minotaur, pose=pose, phase=phase)

    def draw_preview(
        self,
        target: Target,
        camera: Camera,
        style: BoardStyle,
        board: Board,
        move: Move,
        fog: Fog | None,
    ) -> None:
        """Draw what `move` would change, other than the hero and the minotaur."""
        if move.after != self._previewed.state:
            self._previewed = Pieces.from_state(board, move.after)
        items = [item for painted in self._visible.values() for item in painted.items]
        items = [item for item in items if not fog or fog.get_visibility(item[0])]
        with clip_to(target, camera.viewport):
            draw_changes(target, camera, style, move, self.pieces, self._previewed, items)

    def _set_pieces(self, pieces: Pieces, strict: bool) -> None:
        old, self._items.pieces = self.pieces, pieces
        if (strict, old.state is None) != (self._strict, pieces.state is None):
            self._strict, self._painted = strict, {}
            self._crates.move_to(frozenset())
        elif (old.switched_symbols, old.derived) != (pieces.switched_symbols, pieces.derived):
            self._painted = {patch: p for patch, p in self._painted.items() if not p.has_state}
        if (old.pen_tiles, old.derived.penned) != (pieces.pen_tiles, pieces.derived.penned):
            is_outlined = pieces.pen_tiles and pieces.is_pen_complete
            self._pen = PenLayer(pieces.pen_tiles, pieces.derived.penned) if is_outlined else None

    def _refresh(
        self,
        zoom: Zoom,
        area: pygame.Rect,
        style: BoardStyle,
        layers: LayerStack,
        deadline: float,
    ) -> None:
        """Update the patches that overlap `area`, until `deadline`."""
        patches = find_patches(area, self.symbols.shape, zoom)
        in_view = set(patches)
        old = [patch for patch in self._visible if patch in in_view]
        new = [patch for patch in patches if patch not in self._visible]
        updated: dict[Patch, PaintedPatch] = {}
        if self._zoom and self._zoom != zoom and deadline < math.inf:
            # After a zoom, this frame's budget only allows scaling the previous frame.
            self._placeholder = self._scale_last_frame(zoom, area, style, layers)
        else:
            # Repainting paths uses up a frame's budget, so other stale layers are deferred.
            has_new_paths = self._update_paths(old, style, layers) and deadline < math.inf
            is_deferred = has_new_paths and self._deferral_count < _MAX_DEFERRALS
            self._deferral_count = self._deferral_count + 1 if is_deferred else 0
            # At least one patch of the first group is painted, so the groups alternate.
            self._new_first ^= not is_deferred
            first, second = (new, old) if new and (self._new_first or not old) else (old, new)
            if is_deferred:
                first = [patch for patch in old if self._is_current(patch, layers)] + new
            updated = self._paint(first, style, layers, deadline)
            if perf_counter() < deadline and not is_deferred:
                updated |= self._paint(second, style, layers, deadline)
        # Skipped patches keep their stale image, and have priority in the next frame.
        self._visible = {
            patch: self._visible[patch] for patch in old if patch not in updated
        } | updated
        scrolling = zoom == self._zoom and area != self._area
        self._zoom, self._area = zoom, area
        self._cover_missing([patch for patch in new if patch not in updated], style, layers)
        nearby = find_patches(
            area.inflate(_PREFETCH_PIXELS, _PREFETCH_PIXELS), self.symbols.shape, zoom
        )
        if scrolling and not self._deferral_count and perf_counter() < deadline < math.inf:
            # A whole row of patches scrolls into view at once, so paint them beforehand.
            self._paint([p for p in nearby if p not in self._painted], style, layers, deadline)
        trim_cache(self._painted, len(nearby) + _SPARE_PATCHES)
        if len(updated) < len(patches) and pygame.display.get_init():
            pygame.event.post(pygame.Event(REPAINT_EVENT))

    def _is_current(self, patch: Patch, layers: LayerStack) -> bool:
        painted = self._painted.get(patch)
        return painted is not None and painted.is_showing(layers)

    def _update_paths(self, patches: list[Patch], style: BoardStyle, layers: LayerStack) -> bool:
        """Repaint the changed paths in all visible `patches`; return whether there were any.

        This has no deadline, as a path that is repainted in only some patches would show a gap.
        """
        before, self._upper_layers = self._upper_layers, layers.upper
        if layers.upper == before:
            return False
        if dict(layers.upper).keys() != dict(before).keys():
            self._placeholder = None  # it shows the previous paths
        return sum(self._visible[patch].update_paths(style, layers) for patch in patches) > 0

    def _scale_last_frame(
        self, zoom: Zoom, area: pygame.Rect, style: BoardStyle, layers: LayerStack
    ) -> Placeholder:
        """Return the previous frame scaled to `zoom`, surrounded by plain squares."""
        assert self._zoom is not None
        known = scale_rect(self._area, zoom.scale / self._zoom.scale).clip(area)
        frame = self._paint_placeholder(zoom, area, known, style, layers)
        if self._placeholder:
            frame.add(self._placeholder, known)
        for painted in self._visible.values():
            rect = painted.image.get_rect(topleft=painted.corner)
            frame.add(Placeholder(self._zoom, rect, painted.image), known)
        return frame

    def _cover_missing(self, missing: list[Patch], style: BoardStyle, layers: LayerStack) -> None:
        """Extend the placeholder to cover the patches in `missing`."""
        if not missing:
            self._placeholder = None
            return
        first, *others = (pygame.Rect(patch.corner, patch.size) for patch in missing)
        uncovered, before = first.unionall(others).clip(self._area), self._placeholder
        if not (before and before.area.contains(uncovered)):
            known = uncovered.clip(before.area) if before else pygame.Rect()
            self._placeholder = self._paint_placeholder(
                missing[0].zoom, uncovered, known, style, layers
            )
            if before:
                self._placeholder.add(before, known)

    def _paint_placeholder(
        self,
        zoom: Zoom,
        area: pygame.Rect,
        known: pygame.Rect,
        style: BoardStyle,
        layers: LayerStack,
    ) -> Placeholder:
        """Return `area` as plain squares, by enlarging one low-zoom patch.

        The caller must cover the rectangle `known`, which is left unpainted.
        """
        if not area or known == area:
            return Placeholder.create_blank(zoom, area, self._surface_pool)
        patch = create_coarse_patch(area, self.symbols.shape, zoom)
        painted = self._paint_ground(patch, style)
        painted.update(style, layers)
        coarse = Placeholder(patch.zoom, pygame.Rect(patch.corner, patch.size), painted.image)
        factor = zoom.scale / patch.zoom.scale
        whole_squares = scale_rect(scale_rect(area, 1 / factor).clip(coarse.area), factor)
        placeholder = Placeholder.create_blank(zoom, whole_squares, self._surface_pool)
        for part in subtract_rect(known, placeholder.area.union(known)) if known else [area]:
            placeholder.add(coarse, part)
        return placeholder

    def _blit(self, target: Target, camera: Camera, style: BoardStyle) -> None:
        board = camera.board_rect
        x, y = board.topleft
        images = [(p.image, (x + p.corner[0], y + p.corner[1])) for p in self._visible.values()]
        coarse = self._placeholder
        placeholders = [(coarse.image, coarse.area.move(x, y).topleft)] if coarse else []
        draw_board_images(target, board, camera.scale, style, images, placeholders)

    def _paint(
        self, patches: list[Patch], style: BoardStyle, layers: LayerStack, deadline: float
    ) -> dict[Patch, PaintedPatch]:
        """Update `patches` in order, until a repaint ends after `deadline`."""
        done = {}
        with suppress(sprites.RenderTimeoutError), sprites.limit_render_time(deadline):
            for patch in patches:
                cached = self._painted.pop(patch, None)  # and put back as the most recently used
                painted = self._painted[patch] = cached or self._paint_ground(patch, style)
                changed = painted.update(style, layers)
                done[patch] = painted
                if (changed or not cached) and perf_counter() > deadline:
                    break
        return done

    def _paint_ground(self, patch: Patch, style: BoardStyle) -> PaintedPatch:
        bordered = patch.slice_with_border(self.symbols, terrain.OUTSIDE).copy()
        inner, (cell, stride) = bordered[1:-1, 1:-1], patch.zoom
        if self.pieces.state or not self._with_minotaur:
            inner[inner == tiles.MINOTAUR] = tiles.FLOOR
        if self.pieces.state and self.pieces.state.crates:
            inner[inner == tiles.CRATE] = tiles.FLOOR
        items: ItemList = []
        if self._hidden or cell >= MIN_DETAILED_CELL:
            for row, col in np.argwhere(terrain.IS_ITEM.take(inner)).tolist():
                position = patch.top + row * stride, patch.left + col * stride
                if position in self._hidden:
                    inner[row, col] = tiles.FLOOR
                else:
                    items.append((position, int(inner[row, col])))
        animated = cell >= _MIN_ALWAYS_ANIMATED_CELL or (
            cell >= MIN_DETAILED_CELL and len(items) <= _MAX_ANIMATED_ITEMS
        )
        content = b"" if animated else inner.tobytes()
        has_state = any(symbol in content for symbol in _STATEFUL)
        if has_state:
            self._mark_switched(inner, patch)
        ground = terrain.paint(bordered, patch, style, not animated, self._strict)
        return PaintedPatch(patch, ground, items if animated else [], has_state)

    def _mark_switched(self, symbols: Grid, patch: Patch) -> None:
        """Add `art.SWITCHED` to those `symbols` of `patch` that are in their other state."""
        for symbol in self.pieces.switched_symbols:
            symbols[symbols == symbol] |= art.SWITCHED
        for row, col in self.pieces.derived.pressed_plates if patch.zoom.stride == 1 else ():
            if patch.is_overlapping(row, col, row + 1, col + 1):
                symbols[row - patch.top, col - patch.left] |= art.SWITCHED

    def _invalidate_region(self, top: int, left: int, bottom: int, right: int) -> None:
        for patch in [
            patch for patch in self._painted if patch.is_overlapping(top, left, bottom, right)
        ]:
            del self._painted[patch]
