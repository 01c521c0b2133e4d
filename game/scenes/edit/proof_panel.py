"""The proof panel: the verdict, the metrics, and the findings, which highlight their tiles."""

from functools import partial

import numpy as np

from game.analysis.findings import Finding, Severity
from game.maze import tiles
from game.runtime.i18n import _, ngettext
from game.scenes.edit.context import EditorContext
from game.scenes.edit.proof_overlay import ProofOverlay, list_heat_colours
from game.scenes.edit.proof_summary import draw_metrics, draw_verdict
from game.scenes.edit.tool_input import ToolInput
from game.ui import Area, Command, Scroll, Ui
from game.ui.actions import Action
from game.ui.actions.edit import EditAction
from game.ui.widgets.focus import Hotspot
from game.ui.widgets.key_bar import draw_keycap, measure_keycap

_FONT_SIZE = 14
_ICONS = {Severity.ERROR: "close", Severity.WARNING: "warning", Severity.NOTE: "info"}


class ProofPanel:
    def __init__(
        self, editor: EditorContext, tool_input: ToolInput, notes: tuple[str, ...]
    ) -> None:
        self._editor, self._input, self._notes = editor, tool_input, notes
        self._scroll = Scroll()
        self._selected: Finding | None = None
        self._hovered: Finding | None = None

    @property
    def highlighted(self) -> Finding | None:
        return self._hovered or self._selected

    def get_commands(self) -> dict[Action, Command]:
        return {
            EditAction.OPEN_WALLS: self._open_walls,
            EditAction.PATH: partial(self._toggle, "show_path"),
            EditAction.GEM_ROUTE: partial(self._toggle, "show_gem_route"),
            EditAction.HEAT: partial(self._toggle, "show_heat"),
            EditAction.NEXT_FINDING: self._select_next_finding,
        }

    def draw(self, ui: Ui, area: Area) -> None:
        """Draw the panel. While a new result is pending, the previous one is greyed out and
        disabled.
        """
        editor, live, self._hovered = self._editor, self._editor.proof, None
        ui.draw_panel(area)
        area = area.inset(12)
        draw_verdict(ui, area.cut_top(32, gap=10), live)
        toggles = editor.show_heat, editor.show_path, editor.show_gem_route
        findings = self._selected, self._scroll.offset, editor.draft.can_undo, self._route_message
        state = live.latest, live.pending, live.busy, toggles, findings
        ui.draw_cached(self._draw_details, area, state=state)

    def _draw_details(self, ui: Ui, area: Area) -> None:
        live = self._editor.proof
        self._draw_toggles(ui, area)
        if live.latest:
            proof = live.latest.proof
            draw_metrics(ui, area.cut_top(128, gap=8), live.latest, stale=live.pending)
            if proof.openings and not proof.is_locked and (count := len(proof.openings.walls)):
                label = ngettext("Open {count:,} wall", "Open {count:,} walls", count)
                slot = area.cut_top(36, gap=10)
                command = None if live.pending else EditAction.OPEN_WALLS
                ui.draw_button(slot, label.format(count=count), command, selected=True)
            self._draw_findings(ui, area, live.latest.findings)

    def _draw_findings(self, ui: Ui, area: Area, findings: tuple[Finding, ...]) -> None:
        """Draw the review of the designer's route, the import notes until the first edit, and
        `findings`.
        """
        notes = () if self._editor.draft.can_undo else self._notes
        reviews = [self._route_message] if self._route_message else []
        if not (findings or notes or reviews):
            if not self._editor.proof.busy:
                text = _("Every tile can be reached, and the player can never get stuck.")
                ui.draw_paragraph(area.inset(2), text, _FONT_SIZE, ui.theme.muted)
            return
        width = area.width - 58  # less a scroll bar, the margins and an icon
        texts = [*reviews, *notes, *(finding.message for finding in findings)]
        heights = [ui.measure_paragraph(text, width, _FONT_SIZE) + 17 for text in texts]
        total = sum(heights) + 6 * (len(texts) - 1)
        for _index, sheet in ui.iterate_grid(self._scroll, area, 1, total):  # one tall cell
            cards = (sheet.cut_top(height, gap=6) for height in heights)
            for message, card in zip(reviews, cards, strict=False):
                self._draw_review(ui, card, message)
            for note, card in zip(notes, cards, strict=False):
                ui.draw_background(
                    ui.add_hotspot(Hotspot(card.rect, note, note)), ui.theme.background
                )
                _draw_message(ui, card, note, "file", ui.theme.muted, ui.theme.text)
            for index, card in enumerate(cards):
                self._draw_finding(ui, card, findings[index], index)

    @property
    def _route_message(self) -> str:
        review = self._editor.intended.review
        return review.message if review else ""

    def _draw_review(self, ui: Ui, area: Area, message: str) -> None:
        """Draw a card that offers to remove the shortcut or, without one, to forget the route."""
        intended = self._editor.intended
        fix = ui.focus.bind_command(EditAction.FIX_SHORTCUT)
        if fix and intended.review and intended.review.shortcut:
            key_label = ui.session.get_key_label(EditAction.FIX_SHORTCUT)
            tip = f"{EditAction.FIX_SHORTCUT.label}  {key_label}"
            ui.draw_card(area, message, fix, key="route", tip=tip, selected=True)
        else:
            forget = partial(intended.set_route, None)
            ui.draw_card(area, message, forget, key="route", tip=_("Forget this route"))
        _draw_message(ui, area, message, "thread", ui.theme.accent, ui.theme.text)

    def _draw_finding(self, ui: Ui, area: Area, finding: Finding, index: int) -> None:
        theme, stale = ui.theme, self._editor.proof.pending
        is_selected = finding is self._selected
        show = partial(self._select_finding, None if is_selected else finding)
        hotspot = ui.draw_card(
            area, finding.message, show, key=("finding", index), selected=is_selected
        )
        if ui.is_hovered(hotspot) or ui.is_focused(hotspot):
            self._hovered = finding
        tint = (theme.bad, theme.accent, theme.muted)[finding.severity]
        colour = theme.muted if stale else theme.text
        _draw_message(ui, area, finding.message, _ICONS[finding.severity], tint, colour)

    def _draw_toggles(self, ui: Ui, area: Area) -> None:
        editor = self._editor
        if editor.show_heat and editor.proof.current and editor.proof.current.max_distance:
            _draw_heat_scale(ui, area.cut_bottom(20, gap=2).inset(8, 0), editor.proof.current)
        toggles = {EditAction.HEAT: "show_heat", EditAction.PATH: "show_path"}
        if editor.proof.latest and editor.proof.latest.has_gems:
            toggles[EditAction.GEM_ROUTE] = "show_gem_route"
        for action, name in toggles.items():
            row, flip = area.cut_bottom(27), partial(setattr, editor, name)
            cap = ui.session.get_key_label(action)
            draw_keycap(ui, row.cut_right(measure_keycap(ui, cap)), cap)
            ui.draw_toggle(row, action.label, getattr(editor, name), flip, key=action)
        area.cut_bottom(8)

    def _toggle(self, name: str) -> None:
        setattr(self._editor, name, not getattr(self._editor, name))

    def _select_finding(self, finding: Finding | None) -> None:
        if not self._editor.proof.pending:
            self._selected = finding
            if finding and len(finding.positions):
                row, col = finding.positions[0].tolist()
                self._input.move_cursor((row, col))

    def _select_next_finding(self) -> None:
        overlay = self._editor.proof.current
        if overlay and (findings := overlay.findings):
            next_index = findings.index(self._selected) + 1 if self._selected in findings else 0
            self._select_finding(findings[next_index % len(findings)])

    def _open_walls(self) -> None:
        editor = self._editor
        editor.tools.interrupt()
        if (
            (overlay := editor.proof.current)
            and overlay.proof.openings
            and not overlay.proof.is_locked
        ):
            walls = np.array(overlay.proof.openings.walls, np.int32).reshape(-1, 2)
            with editor.draft.record_stroke():
                editor.draft.write_tiles(walls, tiles.FLOOR)


def _draw_message(ui: Ui, area: Area, text: str, icon: str, tint: str, colour: str) -> None:
    content = area.inset(8)
    ui.draw_icon(content.cut_left(18, gap=8), icon, 18, tint)
    height = ui.measure_paragraph(text, content.width, _FONT_SIZE)
    ui.draw_paragraph(content.centre(content.width, height + 1), text, _FONT_SIZE, colour)


def _draw_heat_scale(ui: Ui, area: Area, overlay: ProofOverlay) -> None:
    max_label = f"{overlay.max_distance:,}"
    ui.draw_text(area.cut_left(14), "0", 12, ui.theme.muted)
    ui.draw_text(
        area.cut_right(ui.measure_text(max_label, 12), gap=6), max_label, 12, ui.theme.muted
    )
    colours = list_heat_colours(alpha=255)
    bands = area.centre(area.width, 8).split_columns(len(colours))
    for band, colour in zip(bands, colours, strict=True):
        ui.surface.fill(colour, band.rect.inflate(2, 0))
