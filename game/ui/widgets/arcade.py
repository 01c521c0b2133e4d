"""The arcade's hunter card, score table and result line, which the menu and play share."""

from collections.abc import Sequence

from game.gameplay.arcade.hunters import Hunter
from game.gameplay.arcade.saved import ArcadeTally
from game.gameplay.saves.progress import TABLE_SIZE, ArcadeScore
from game.runtime.i18n import _
from game.ui.session import Session
from game.ui.widgets.area import Area
from game.ui.widgets.widgets import Ui

_COLUMNS = (0.08, 0.28, 0.17, 0.17, 0.30)  # fractions of the table's width


def copy_daily_result(session: Session, tally: ArcadeTally) -> None:
    """Copy one line that describes the daily run `tally` to the clipboard."""
    line = _("Clew arcade {day}: {score} points · maze {number} · {tied} tied · chain ×{chain}")
    session.copy_text(
        line.format(
            day=tally.day,
            score=f"{tally.score:,}",
            number=tally.number,
            tied=tally.tied_count,
            chain=tally.best_multiplier,
        )
    )
    session.show_toast(_("Your result is on the clipboard."))


def draw_hunter_card(ui: Ui, area: Area, hunter: type[Hunter]) -> None:
    ui.draw_sprite(area.cut_left(56, gap=12), hunter.kind, 56)
    text = area.centre(area.width, 22 + ui.measure_paragraph(_(hunter.rule), area.width, 14))
    ui.draw_text(text.cut_top(22), _(hunter.name), 16, bold=True)
    ui.draw_paragraph(text, _(hunter.rule), 14, ui.theme.muted)


def draw_scores(
    ui: Ui,
    area: Area,
    scores: Sequence[ArcadeScore],
    highlighted: int | None = None,
    *,
    classic: bool = False,
) -> None:
    """Draw `scores`, highlighting the index `highlighted`. A `classic` table lists streaks."""
    streak_label, streak_prefix = (_("Streak"), "") if classic else (_("Chain"), "×")
    header, *rows = area.split_rows(TABLE_SIZE + 1, gap=2)
    _draw_row(ui, header, ("", _("Score"), _("Mazes"), streak_label, _("Date")), ui.theme.muted)
    for rank, row in enumerate(rows):
        if rank >= len(scores):
            _draw_row(ui, row, (rank + 1, "–"), ui.theme.muted)
            continue
        run, is_highlighted = scores[rank], rank == highlighted
        if is_highlighted:
            ui.fill(row, ui.theme.accent)
        # The mazes that a checkpoint skipped.
        start = f"{run.first - 1}+" if run.first > 1 else ""
        cells = (
            rank + 1,
            f"{run.score:,}",
            f"{start}{run.mazes}",
            f"{streak_prefix}{run.streak}",
            run.day,
        )
        _draw_row(
            ui,
            row,
            cells,
            ui.theme.on_accent if is_highlighted else ui.theme.text,
            bold=is_highlighted,
        )


def _draw_row(ui: Ui, row: Area, cells: Sequence[object], colour: str, bold: bool = False) -> None:
    row = row.inset(right=12)
    width = row.width
    for fraction, cell in zip(_COLUMNS, cells, strict=False):
        ui.draw_text(
            row.cut_left(fraction * width), str(cell), 15, colour, bold=bold, align="right"
        )
