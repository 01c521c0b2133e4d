"""The board in the middle of the editor, with its rulers, the proof's marks and the cursor."""

import pygame

from game.analysis.findings import Finding
from game.editing.box import Box
from game.editing.changes import DraftChange, Margins, TileChange
from game.editing.intended_route import RouteReview
from game.editing.tools.toolbox import Tool
from game.editing.tools.transforms import Transform
from game.editing.unique_tiles import SINGLETONS
from game.maze import tiles
from game.scenes.edit import edit_map_view, rulers
from game.scenes.edit.context import EditorContext
from game.scenes.edit.design_tools import DesignTools
from game.scenes.edit.proof_overlay import ProofOverlay, create_shortcut_layers
from game.ui import Area, Ui
from game.ui.input.controls import Device
from game.view import (
    MARK_SCALE,
    BoardStyle,
    BoardView,
    Layer,
    Minimap,
    draw_marks,
    draw_sprite,
    sprites,
)

_GHOST_OPACITY = 0.6
_DASH_LENGTH = 6  # points
_MINIMAP_SIZE = 200, 150  # points


class EditorBoard:
    def __init__(self, editor: EditorContext, design: DesignTools) -> None:
        self._editor, self._design = editor, design
        self._board = BoardView(editor.draft.symbols)
        self._review: RouteReview | None = None
        self._review_paths: list[Layer] = []
        editor.draft.on_change = self._on_change

    def draw(self, ui: Ui, area: Area, highlighted: Finding | None, is_picking_start: bool) -> None:
        """Draw the board and its rulers. With `is_picking_start`, the cursor is the hero."""
        editor, camera, style = self._editor, self._editor.camera, self._editor.style
        ui.draw_panel(area)
        area = area.inset(2, right=6, bottom=6)
        top = area.cut_top(rulers.HEIGHT + 2)
        left = area.cut_left(rulers.measure_ruler_width(ui, editor.draft.box.bottom))
        camera.viewport = area.rect
        with ui.clip_to(area):
            ui.fill(area, ui.theme.background, 0)
            viewer = self._design.viewer
            if not (viewer and viewer.draw_board(ui, self._board, style)):
                self._draw_level(ui, style, highlighted)
                self._draw_tools(ui, style, is_picking_start)
            if editor.is_minimap_visible:
                self._draw_minimap(ui, area.inset(8), style)
        pointer = editor.cursor if editor.is_cursor_visible else None
        rulers.draw_rulers(ui, top.inset(left=left.width), left, camera, pointer)

    def _draw_level(self, ui: Ui, style: BoardStyle, highlighted: Finding | None) -> None:
        """Draw the level with the proof's marks or, in their place, the edit map."""
        editor, camera, map_view = self._editor, self._editor.camera, self._design.map_view
        overlay, has_badges = editor.proof.current, camera.scale >= edit_map_view.MIN_BADGE_SCALE
        has_marks = highlighted or not map_view
        layers = (
            overlay.list_layers(style, highlighted, editor.show_heat)
            if overlay and has_marks
            else []
        )
        if map_view and not has_badges:  # a path would look like more of the tints
            layers.append(map_view.get_tint_layer(ui.theme))
        elif overlay:
            layers += self._list_paths(overlay)
        self._board.show_details(editor.draft.details)
        self._board.hide(())
        self._board.draw(ui.surface, camera, style, ui.clock, layers=layers)
        if overlay and has_marks:
            overlay.draw_annotations(ui, camera, style, highlighted, editor.show_heat)
        if editor.locks.is_used and camera.scale >= MARK_SCALE:
            edit_map_view.draw_locks(ui, camera, editor.locks.mask)

    def _draw_tools(self, ui: Ui, style: BoardStyle, is_picking_start: bool) -> None:
        editor, map_view = self._editor, self._design.map_view
        self._draw_mirror(ui)
        self._draw_box(ui)
        if editor.is_cursor_visible and is_picking_start:
            draw_sprite(ui.surface, editor.camera, style, "hero", [editor.cursor])
        elif editor.is_cursor_visible and not editor.tools.selection.is_floating:
            self._draw_cursor(ui, style)
        if map_view and editor.camera.scale >= edit_map_view.MIN_BADGE_SCALE:
            map_view.draw_badges(ui, editor.camera)

    def _list_paths(self, overlay: ProofOverlay) -> list[Layer]:
        """Return the proof's paths or, if the designer's route has a shortcut, those two."""
        editor, review = self._editor, self._editor.intended.review
        if review is not self._review:
            self._review, self._review_paths = review, []
            if review and review.shortcut:
                self._review_paths = create_shortcut_layers(
                    review.route, review.shortcut, editor.draft.symbols
                )
        paths = (
            (editor.show_path and not self._review_paths, overlay.path),
            (editor.show_gem_route, overlay.gem_route),
        )
        return self._review_paths * editor.show_path + [
            path for is_shown, path in paths if is_shown and path
        ]

    def _on_change(self, change: DraftChange) -> None:
        editor = self._editor
        if isinstance(change, TileChange):
            self._board.invalidate(*change.box.slices)
            editor.minimap.board.invalidate(*change.box.slices)
        elif isinstance(change, Margins):
            self._board = BoardView(editor.draft.symbols)
            editor.locks.apply_margins(change)
            editor.minimap = Minimap(editor.draft.symbols)
            editor.camera.set_shape(editor.draft.box.shape)
            editor.cursor = editor.draft.box.clamp(editor.cursor)

    def _draw_minimap(self, ui: Ui, area: Area, style: BoardStyle) -> None:
        """Draw the minimap in a corner of `area`.

        It avoids a stroke and the keyboard cursor, but not the idle mouse, which must be able to
        click it.
        """
        editor = self._editor
        corner = area.inset(0).cut_right(_MINIMAP_SIZE[0]).cut_top(_MINIMAP_SIZE[1]).rect
        by_mouse = editor.session.controls.device is Device.MOUSE and not editor.tools.busy
        if (
            editor.is_cursor_visible
            and not by_mouse
            and corner.inflate(ui.to_pixels(40), ui.to_pixels(40)).collidepoint(
                editor.camera.to_screen(editor.cursor)
            )
        ):
            corner.bottom = area.rect.bottom
        editor.minimap.board.show_details(editor.draft.details)
        editor.minimap.draw(ui.surface, corner, editor.camera, style)

    def _draw_mirror(self, ui: Ui) -> None:
        board = self._editor.camera.board_rect
        for flip in self._editor.tools.mirror.flips:
            axis = board.inflate(ui.to_pixels(12), ui.to_pixels(12))
            if flip is Transform.FLIP_ACROSS:
                axis.left, axis.width = board.centerx - 1, 2
            else:
                axis.top, axis.height = board.centery - 1, 2
            _draw_dashed_line(ui, axis)

    def _draw_box(self, ui: Ui) -> None:
        tools = self._editor.tools
        gesture = tools.gesture
        box = gesture.box if gesture and gesture.tool is Tool.RECTANGLE else tools.selection.box
        if box:
            rect = self._get_box_rect(box).inflate(2, 2)
            thickness = max(ui.to_pixels(2), 2)
            for x in (rect.left, rect.right - thickness):
                _draw_dashed_line(ui, pygame.Rect(x, rect.top, thickness, rect.height))
            for y in (rect.top, rect.bottom - thickness):
                _draw_dashed_line(ui, pygame.Rect(rect.left, y, rect.width, thickness))

    def _draw_cursor(self, ui: Ui, style: BoardStyle) -> None:
        editor, tools, camera = self._editor, self._editor.tools, self._editor.camera
        paints = tools.tool not in (Tool.PICKER, Tool.SELECT)
        images = tools.mirror.list_reflections(editor.draft, editor.cursor)[1:]
        if paints and tools.tile not in SINGLETONS and images:
            draw_marks(ui.surface, camera, "outline", images, style.get_colour("mark"))
        if tools.tool.uses_tile and camera.scale >= MARK_SCALE:
            rect, under = camera.get_tile_rect(editor.cursor), editor.draft.symbols[editor.cursor]
            if not tools.gesture and under not in (tools.tile, tiles.ENTRY):
                ghost = sprites.render_tile(tools.tile, rect.width, style)
                ui.surface.blit(sprites.fade_surface(ghost, _GHOST_OPACITY), rect)
        draw_marks(ui.surface, camera, "cursor", [editor.cursor], style.get_colour("ink"))

    def _get_box_rect(self, box: Box) -> pygame.Rect:
        tile_rect = self._editor.camera.get_tile_rect
        return tile_rect(box.corner).union(tile_rect((box.bottom - 1, box.right - 1)))


def _draw_dashed_line(ui: Ui, line: pygame.Rect) -> None:
    """Draw `line` dashed in two colours, so that it is visible on any tile."""
    line, dash = line.clip(ui.surface.get_clip()), ui.to_pixels(_DASH_LENGTH)
    ui.surface.fill(ui.theme.background, line)
    for x in range(line.left, line.right, 2 * dash):
        for y in range(line.top, line.bottom, 2 * dash):
            ui.surface.fill(ui.theme.accent, line.clip(x, y, dash, dash))
