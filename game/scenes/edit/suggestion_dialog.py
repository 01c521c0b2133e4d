"""The dialog that searches for suggestions, previews them, and applies one."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from game.analysis.edits import format_count
from game.analysis.luck import format_percent
from game.analysis.mechanics import Shortcut
from game.analysis.route import HeroRoute
from game.analysis.suggestions import Constraints, Suggestion, create_baseline
from game.maze import Blueprint
from game.runtime.errors import MazeError
from game.runtime.i18n import _, ngettext
from game.runtime.jobs import checkpoint
from game.scenes.edit.context import EditorContext
from game.scenes.edit.palette import format_tile_name
from game.scenes.edit.proof_overlay import create_path_layer, create_shortcut_layers
from game.ui import Area, Close, Dialog, Reply, Ui
from game.ui.input.controls import Device
from game.ui.widgets.focus import Hotspot
from game.view import BoardView, Camera, Layer, draw_marks

# Yields successively better lists of suggestions for a baseline.
Search = Callable[[Suggestion, Constraints], Iterable[list[Suggestion]]]

_MAX_NAMED_TILES = 2
_CARD_WIDTH, _CARD_HEIGHT, _CARD_GAP = 330, 64, 6


class _Preview(NamedTuple):
    suggestion: Suggestion
    board: BoardView
    paths: list[Layer]


class SuggestionDialog(Dialog):
    """Lists the level as it is, followed by what `search` finds.

    With `routes`, an intended route and its shortcut, the previews show those and not the solution.
    """

    content_size = 900, 480

    def __init__(
        self,
        editor: EditorContext,
        heading: str,
        search: Search,
        routes: tuple[HeroRoute, Shortcut] | None = None,
    ) -> None:
        super().__init__(editor.session)
        self.heading, self._editor, self._routes = heading, editor, routes
        self.previews: list[_Preview] = []
        self._found: list[_Preview] = []  # written by the job, and copied by `update`
        self._selected: _Preview | None = None
        self._is_selected_by_user = self._has_suggestions = False
        self._error: MazeError | None = None
        self._camera = Camera(editor.draft.box.shape)
        reflect = partial(editor.tools.mirror.list_reflections, editor.draft)
        constraints = Constraints(editor.locks.mask, reflect)
        operation = partial(self._run_search, editor.draft.to_blueprint(), search, constraints)
        self.job.submit(operation, lambda _result: None, partial(setattr, self, "_error"))

    @property
    def animating(self) -> bool:  # type: ignore[override]
        return self.job.busy

    def update(self, seconds: float) -> Reply:
        reply = super().update(seconds)
        # A later round must not remove the suggestion that the user is looking at.
        if not self._is_selected_by_user or self._selected in self._found:
            self.previews = self._found
        elif self._selected:
            self.previews = [*self._found[:-1], self._selected]
        if not self._is_selected_by_user and self.previews:
            self._selected = self.previews[:2][-1]
            if self.previews[1:] and not self._has_suggestions:
                self._has_suggestions = True
                self.focus.move_to(("card", 1))
        return reply

    def draw_content(self, ui: Ui, area: Area) -> None:
        can_apply = self._selected and self._selected.suggestion.edit
        footer = area.inset().cut_bottom(40).inset(right=220)
        ui.draw_dialog_buttons(
            area, {_("Apply"): self._apply if can_apply else None, _("Cancel"): Close}
        )
        if self.job.busy:
            ui.draw_progress(footer.cut_left(120, gap=12), None)
        ui.draw_fitted_text(footer, self._format_status(), 14, ui.theme.muted)
        cards = area.cut_right(_CARD_WIDTH, gap=12)
        self._draw_preview(ui, area)
        for index, preview in enumerate(self.previews):
            self._draw_card(ui, cards.cut_top(_CARD_HEIGHT, _CARD_GAP), preview, index)
        if self._error or (len(self.previews) == 1 and not self.job.busy):
            text = str(self._error or _("No edit was found that helps, among the unlocked tiles."))
            ui.add_hotspot(Hotspot(cards.rect, text, "message", focusable=False))
            ui.draw_paragraph(cards.inset(4, 8), text, 15)

    def _format_status(self) -> str:
        if self.job.busy:
            return _("Searching…")
        if self._routes:
            return _("The thread is your route, and the dashed line is the shortcut.")
        return _("The changed tiles are outlined.") if self.previews[1:] else ""

    def _draw_preview(self, ui: Ui, area: Area) -> None:
        ui.draw_panel(area, ui.theme.background)
        if preview := self._selected:
            style, camera = self._editor.style, self._camera
            camera.viewport = area.inset(8).rect
            preview.board.show_details(preview.suggestion.level)
            preview.board.draw(ui.surface, camera, style, ui.clock, layers=preview.paths)
            draw_marks(ui.surface, camera, "outline", [*preview.suggestion.edit], ui.theme.accent)

    def _draw_card(self, ui: Ui, area: Area, preview: _Preview, index: int) -> None:
        lines = _describe_suggestion(preview.suggestion)
        press, is_selected = partial(self._press_card, preview), preview is self._selected
        hotspot = ui.draw_card(
            area, " · ".join(lines), press, key=("card", index), selected=is_selected
        )
        has_focus = ui.is_focused(hotspot) and self.session.controls.device is not Device.MOUSE
        if has_focus and not is_selected:
            self._selected, self._is_selected_by_user = preview, True
        title, *rows = area.inset(12, 4).split_rows(3)
        ui.draw_fitted_text(title, lines[0], 14, bold=True)
        for row, line in zip(rows, lines[1:], strict=True):
            ui.draw_fitted_text(row, line, 13, ui.theme.text if index else ui.theme.muted)

    def _press_card(self, preview: _Preview) -> Reply:
        """Select `preview`. A key or button also applies it, as the focus has selected it."""
        self._selected, self._is_selected_by_user = preview, True
        return None if self.session.controls.device is Device.MOUSE else self._apply()

    def _apply(self) -> Reply:
        if self._selected:
            with self._editor.draft.record_stroke():
                edit = self._selected.suggestion.edit
                for tile in set(edit.values()):
                    positions = [position for position in edit if edit[position] == tile]
                    self._editor.draft.write_tiles(np.array(positions), tile)
        return Close()

    def _run_search(self, level: Blueprint, search: Search, constraints: Constraints) -> None:
        """Run `search` on `level` in a job, and publish the previews of each round in `_found`."""
        base = create_baseline(level)
        previews = {base: self._create_preview(base)}
        self._found = [previews[base]]
        for suggestions in search(base, constraints):
            checkpoint()
            previews |= {
                new: self._create_preview(new) for new in suggestions if new not in previews
            }
            self._found = [previews[suggestion] for suggestion in (base, *suggestions)]

    def _create_preview(self, suggestion: Suggestion) -> _Preview:
        symbols, paths = suggestion.level.symbols, list[Layer]()
        if self._routes:
            paths = create_shortcut_layers(*self._routes, symbols)
        elif path := create_path_layer(suggestion.proof.solution, "bfs"):
            paths.append(path)
        return _Preview(suggestion, BoardView(symbols), paths)


def _describe_suggestion(suggestion: Suggestion) -> tuple[str, str, str]:
    """Return the title of `suggestion`'s card, and two lines of figures."""
    proof, count, unchecked = suggestion.proof, len(suggestion.edit), _("Not checked")
    title = ngettext("{count:,} tile", "{count:,} tiles", count).format(count=count)
    if count <= _MAX_NAMED_TILES and not suggestion.label:
        changes = sorted(suggestion.edit.items())
        title = " · ".join(f"{format_tile_name(tile)} {position}" for position, tile in changes)
    if suggestion.label:
        title = f"{_(suggestion.label)} · {title}"
    luck = unchecked if proof.luck is None else format_percent(proof.luck)
    solutions = format_count(proof.solutions) if proof.solutions else unchecked
    score = f"{proof.difficulty.score:.1f}" if proof.difficulty else unchecked
    skippable_count = sum(finding.kind.startswith("skippable") for finding in proof.findings)
    first = (_("Par"), f"{proof.par:,}"), (_("Solutions"), solutions), (_("Luck"), luck)
    second = (_("Difficulty"), score), (_("Skippable mechanics"), str(skippable_count))
    first_line, second_line = (" · ".join(map(" ".join, pairs)) for pairs in (first, second))
    return title if count else _("As it is now"), first_line, second_line
