"""The design tools below the board: the edit map, suggestions, locks and the solution viewer."""

from collections.abc import Callable

import numpy as np

from game.analysis import suggestions
from game.analysis.route import HeroRoute
from game.editing.box import Box
from game.editing.edit_map import EditMap
from game.editing.tools.toolbox import Tool
from game.maze import tiles
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.scenes.edit import edit_map_view, solution_viewer
from game.scenes.edit.context import EditorContext
from game.scenes.edit.edit_map_view import EditMapView
from game.scenes.edit.palette import format_tile_name
from game.scenes.edit.solution_viewer import SolutionViewer
from game.scenes.edit.suggestion_dialog import SuggestionDialog
from game.scenes.edit.tool_input import ToolInput
from game.ui import Area, Command, Reply, Ui
from game.ui.actions import Action
from game.ui.actions.edit import EditAction

_BAR_HEIGHT = 34
_BUTTONS = {
    EditAction.EDIT_MAP: N_("Edit map"),
    EditAction.HARDER: N_("Make harder"),
    EditAction.SIMPLIFY: N_("Simplify"),
    EditAction.STEP: N_("Step through"),
}


class DesignTools:
    def __init__(
        self, editor: EditorContext, tool_input: ToolInput, play: Callable[[np.ndarray], Reply]
    ) -> None:
        """`play(directions)` starts a trial run that has already made the moves `directions`."""
        self._editor, self._input, self._play = editor, tool_input, play
        self.edit_map = EditMap(editor.draft)
        self.map_view: EditMapView | None = None
        self.viewer: SolutionViewer | None = None
        self._show_map = False

    @property
    def busy(self) -> bool:
        is_loading = self.viewer is not None and self.viewer.job.busy
        return self.edit_map.busy or self._editor.intended.busy or is_loading

    def get_commands(self) -> dict[Action, Command]:
        return {
            EditAction.EDIT_MAP: self._toggle_map,
            EditAction.HARDER: self._make_harder,
            EditAction.SIMPLIFY: self._simplify,
            EditAction.FIX_SHORTCUT: self._fix_shortcut,
            EditAction.STEP: self._open_viewer,
            EditAction.LOCK: self._toggle_lock,
        }

    def update(self) -> None:
        editor = self._editor
        editor.intended.update()
        if self.viewer and self.viewer.version != editor.draft.version:
            self.close_viewer()
        if self.viewer:
            self.viewer.update()
        self._show_map &= editor.draft.symbols.size <= suggestions.MAX_TILES
        if self._show_map:
            self.edit_map.update(self._brush_tile, editor.tools.mirror, editor.cursor)
        else:
            self.edit_map.stop()
        if (result := self.edit_map.result) is not (self.map_view and self.map_view.result):
            self.map_view = EditMapView(result) if result else None

    def close_viewer(self) -> None:
        if self.viewer:
            self.viewer.job.cancel()
            self.viewer = None

    def draw(self, ui: Ui, area: Area) -> None:
        """Draw the controls, cut off the bottom of `area`."""
        if self.viewer:
            self.viewer.draw_controls(ui, area.cut_bottom(solution_viewer.HEIGHT, gap=6))
            return
        ui.draw_cached(_draw_buttons, area.cut_bottom(_BAR_HEIGHT, gap=6), self._show_map)
        if self._show_map:
            legend = area.cut_bottom(edit_map_view.LEGEND_HEIGHT, gap=4)
            ui.draw_cached(edit_map_view.draw_legend, legend, self._format_readout())

    @property
    def _brush_tile(self) -> int:
        tools = self._editor.tools
        return tiles.FLOOR if tools.tool is Tool.ERASER else tools.tile

    def _format_readout(self) -> str:
        editor, result = self._editor, self.edit_map.result
        name = format_tile_name(self._brush_tile)
        if result and editor.is_cursor_visible and (found := result.get_evaluation(editor.cursor)):
            return _("{tile} here: {figures}").format(tile=name, figures=found.describe())
        if result is None or self.edit_map.busy:
            fraction = result.done_count / result.kinds.size if result else 0
            return f"{_('Checking…')} {fraction:.0%}"
        if not result.kinds.any():
            return _("{tile}: no single one gives a level that can be won.").format(tile=name)
        return _("{tile}: point at a mark for its figures.").format(tile=name)

    def _toggle_map(self) -> None:
        try:
            suggestions.check_size(self._editor.draft.symbols)
            self._show_map = not self._show_map
        except MazeError as error:
            self._editor.report_error(str(error))

    def _toggle_lock(self) -> None:
        editor = self._editor
        if box := editor.tools.selection.box:
            editor.locks.toggle(box.intersect(editor.draft.box))
        elif editor.is_cursor_visible:
            editor.locks.toggle(Box.from_corners(editor.cursor, editor.cursor))
        else:
            self._input.on_tile_picked = self._toggle_lock
            editor.session.show_toast(_("Click a tile to lock or unlock it, or select several."))

    def _make_harder(self) -> Reply:
        return SuggestionDialog(self._editor, N_("Make harder"), suggestions.iterate_harder)

    def _simplify(self) -> Reply:
        return SuggestionDialog(
            self._editor, N_("Simplify"), lambda *inputs: [suggestions.find_simpler(*inputs)]
        )

    def _fix_shortcut(self) -> Reply:
        review = self._editor.intended.review
        if not (review and review.shortcut):
            message = _("No shortcut is known. Try the level, and win it by the route you intend.")
            self._editor.session.show_toast(message)
            return None
        return SuggestionDialog(
            self._editor,
            N_("Remove the shortcut"),
            lambda base, constraints: [suggestions.find_fixes(base, constraints, review.route)],
            (review.route, review.shortcut),
        )

    def _open_viewer(self) -> None:
        overlay = self._editor.proof.current
        if overlay and overlay.proof.solvable and overlay.proof.solution:
            self.viewer = SolutionViewer(self._editor, overlay.proof.solution, self._play_from_step)
        else:
            self._editor.report_error(_("There is no solution to step through yet."))

    def _play_from_step(self, route: HeroRoute, step: int) -> Reply:
        return self._play(route.directions[:step])


def _draw_buttons(ui: Ui, area: Area, is_map_shown: bool) -> None:
    ui.draw_button(area.cut_right(_BAR_HEIGHT + 4, gap=4), "", EditAction.LOCK, icon="lock")
    widths = [ui.measure_text(_(label), 14, bold=True) for label in _BUTTONS.values()]
    padding = (area.width - sum(widths)) / len(widths)
    for (action, label), width in zip(_BUTTONS.items(), widths, strict=True):
        slot, is_selected = area.cut_left(width + padding - 4, 4), action is EditAction.EDIT_MAP
        ui.draw_button(slot, _(label), action, size=14, selected=is_selected and is_map_shown)
