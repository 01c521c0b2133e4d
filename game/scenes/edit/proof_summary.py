"""The top of the proof's panel: the verdict and the level's figures."""

from game.analysis.edits import format_count
from game.analysis.luck import format_percent
from game.analysis.proof import Proof
from game.editing.live_proof import LiveProof
from game.runtime.i18n import _
from game.scenes.edit.proof_overlay import ProofOverlay
from game.ui import Area, Ui
from game.ui.widgets.focus import Hotspot

_NO_VALUE = "–"
_GEM_FINDING_KINDS = {"unreachable-gems", "costly-gems", "rival-gems"}


def draw_verdict(ui: Ui, area: Area, live: LiveProof[ProofOverlay]) -> None:
    if live.busy:
        ui.draw_progress(area.inset(top=area.height + 3, bottom=-6), None)
    if live.pending:
        ui.draw_text(area, _("Checking…"), 20, ui.theme.muted, bold=True)
        return
    icon, colour, verdict = _get_verdict(ui, live.latest.proof if live.latest else None)
    ui.add_hotspot(Hotspot(area.rect, verdict, "verdict", focusable=False))
    badge = area.cut_left(30, gap=10).centre(30, 30)
    ui.fill(badge, colour, 15)
    ui.draw_icon(badge, icon, 18, ui.theme.on_accent)
    size = 20 if ui.measure_text(verdict, 20, bold=True) <= area.width else 15
    ui.draw_text(area, verdict, size, colour, bold=True)


def draw_metrics(ui: Ui, area: Area, overlay: ProofOverlay, stale: bool) -> None:
    """Draw the figures of `overlay` in a 3×2 grid, greyed out if `stale`."""
    cells = [cell for row in area.split_rows(3, gap=4) for cell in row.split_columns(2, 4)]
    for cell, (label, value, tip) in zip(cells, _list_metrics(overlay), strict=True):
        hotspot = Hotspot(cell.rect, f"{label}: {value}", label, tip=tip)
        ui.draw_background(ui.add_hotspot(hotspot), ui.theme.control)
        content = cell.inset(10, 2, right=-6)
        ui.draw_text(content.cut_top(16), label, 13, ui.theme.muted)
        fits = (
            size for size in (17, 15) if ui.measure_text(value, size, bold=True) < content.width
        )
        colour = ui.theme.muted if stale else ui.theme.text
        ui.draw_text(content, value, next(fits, 13), colour, bold=True)


def _get_verdict(ui: Ui, proof: Proof | None) -> tuple[str, str, str]:
    """Return the icon, colour and text of the verdict. `proof` is None after a `MemoryError`."""
    theme = ui.theme
    if proof is None:
        return "warning", theme.bad, _("Out of memory")
    if proof.solvable is None:
        return "warning", theme.accent, _("Too large to check")
    if proof.is_locked:
        return "lock", theme.bad, _("Locked")
    if not proof.solvable:
        return "close", theme.bad, _("Blocked") if proof.openings else _("Unfinished")
    if proof.traps is None:
        return "warning", theme.accent, _("Solvable, may trap")
    if proof.traps:
        return "warning", theme.accent, _("Solvable, with traps")
    return "check", theme.good, _("Solvable")


def _list_metrics(overlay: ProofOverlay) -> list[tuple[str, str, str]]:
    """Return the label, value and tooltip of each metric."""
    proof, difficulty = overlay.proof, overlay.proof.difficulty
    missing = _("Not checked") if proof.complete else "…"
    if proof.solvable is False:
        missing = _NO_VALUE
    has_gem_finding = any(finding.kind in _GEM_FINDING_KINDS for finding in proof.findings)
    gem_par = missing if overlay.has_gems and not has_gem_finding else _NO_VALUE
    rating = _("From 0 to 10, by the decisions on the route and the depth of dead ends.")
    if difficulty:
        counts = _("Decisions on the route: {decisions:,}\nDeepest dead end: {deepest:,}")
        rating = counts.format(decisions=difficulty.decision_count, deepest=difficulty.max_depth)
    return [
        (
            _("Par"),
            missing if proof.par is None else f"{proof.par:,}",
            _("The fewest moves that win."),
        ),
        (
            _("Solutions"),
            format_count(proof.solutions) if proof.solutions else missing,
            _("The number of different ways to win in par moves."),
        ),
        (
            _("All gems"),
            gem_par if proof.gem_par is None else f"{proof.gem_par:,}",
            _("The fewest moves that win with every gem."),
        ),
        (
            _("Redundant"),
            missing if proof.redundant is None else f"{len(proof.redundant):,}",
            _("The pieces, ice included, where floor would change neither par nor solutions."),
        ),
        (
            _("Luck"),
            missing if proof.luck is None else format_percent(proof.luck),
            _("The chance of winning by random moves, within five times par."),
        ),
        (_("Difficulty"), f"{difficulty.score:.1f} / 10" if difficulty else missing, rating),
    ]
