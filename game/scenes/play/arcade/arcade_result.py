"""The result of an arcade run, beside the high score table."""

from functools import partial

from game.gameplay.arcade.saved import ArcadeTally, SavedArcade
from game.runtime.i18n import _
from game.scenes.play import hud
from game.scenes.play.importing import ImportingScreen
from game.scenes.routes import Arcade
from game.ui import Area, Command, KeyHint, Leave, ReplaceScene, Reply, Session, Ui
from game.ui.actions import Action, Common
from game.ui.actions.play import PlayAction
from game.ui.widgets.arcade import copy_daily_result, draw_scores


def create_restart_reply(tally: ArcadeTally) -> Reply:
    """Return the reply that starts a new run like that of `tally`."""
    return ReplaceScene(Arcade(tally.first, day=tally.day))


class ArcadeResult(ImportingScreen):
    """`rank` is the index of `tally` in its table. `daily_best` is the best run of its day."""

    animating = False

    def __init__(
        self, session: Session, tally: ArcadeTally, rank: int | None, daily_best: SavedArcade | None
    ) -> None:
        super().__init__(session)
        self.tally, self.rank, self._daily_best = tally, rank, daily_best

    @property
    def title(self) -> str:
        return _("Arcade - {score} points").format(score=self.tally.score)

    def get_commands(self) -> dict[Action, Command]:
        commands = super().get_commands()
        if self._daily_best:
            commands[PlayAction.SHARE] = partial(copy_daily_result, self.session, self.tally)
            commands[PlayAction.REPLAY] = partial(Arcade, saved=self._daily_best, replay=True)
        restart = partial(create_restart_reply, self.tally)
        return commands | {PlayAction.RESTART: restart, Common.BACK: Leave}

    def draw(self, ui: Ui, area: Area) -> None:
        area = area.inset(16, 0, top=16, bottom=4)
        ui.draw_key_bar(
            area, [KeyHint(PlayAction.RESTART, _("Run again")), KeyHint(Common.BACK, _("Leave"))]
        )
        page = area.centre(900, 520)
        summary = page.cut_left(page.width * 0.42, gap=16)
        for panel in (summary, page):
            ui.draw_panel(panel, radius=16)
        self._draw_summary(ui, summary.inset(20))
        self._draw_table(ui, page.inset(20))

    def _draw_summary(self, ui: Ui, area: Area) -> None:
        tally, best, commands = self.tally, self._daily_best, self.get_commands()
        ui.draw_button(area.cut_bottom(40, gap=8), _("Leave"), Leave)
        if best:
            copy, replay = area.cut_bottom(40, gap=8).split_columns(2, gap=8)
            ui.draw_button(copy, _("Copy result"), commands[PlayAction.SHARE], size=15)
            ui.draw_button(replay, _("Watch the best"), commands[PlayAction.REPLAY], size=15)
        again = area.cut_bottom(44, gap=8)
        ui.draw_button(again, _("Run again"), commands[PlayAction.RESTART], primary=True, size=18)
        if best and best.tally.is_same_run(tally):
            heading, figure = _("Your best of the day!"), "hero-proud"
        elif self.rank == 0:
            heading, figure = _("A new best!"), "hero-proud"
        else:
            heading, figure = _("The run is over"), "minotaur"
        size = 96 if best else 130
        ui.draw_sprite(area.cut_top(size, gap=4), figure, size)
        ui.draw_fitted_text(area.cut_top(36), heading, 24, bold=True, align="centre")
        score, accent = f"{tally.score:,}", ui.theme.accent
        ui.draw_fitted_text(area.cut_top(64, gap=8), score, 48, accent, bold=True, align="centre")
        statistics = {
            _("Mazes"): str(tally.cleared),
            _("Hunters tied"): str(tally.tied_count),
            _("Best chain"): f"×{tally.best_multiplier}",
        }
        cells = area.cut_top(hud.HEADER).split_columns(len(statistics))
        for cell, (label, value) in zip(cells, statistics.items(), strict=True):
            ui.draw_text(cell.cut_top(20), label, 14, ui.theme.muted, align="centre")
            ui.draw_text(cell, value, 22, bold=True, align="centre")
        cells = area.centre(26 * len(tally.perks), 26).split_columns(len(tally.perks))
        for cell, perk in zip(cells, tally.perks, strict=True):
            ui.draw_icon(cell, perk.icon, 22, accent)

    def _draw_table(self, ui: Ui, area: Area) -> None:
        heading = _("Best relaxed runs") if self.tally.relaxed else _("Best runs")
        ui.draw_text(area.cut_top(36, gap=4), heading, 20, bold=True)
        scores = self.session.progress.get_arcade_table(relaxed=self.tally.relaxed)
        draw_scores(ui, area, scores, self.rank)
