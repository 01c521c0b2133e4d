"""The arcade's start dialog: hunters, high scores, checkpoints, the daily run and the saved run."""

from functools import partial

from game.gameplay.arcade.hunters import HUNTERS
from game.gameplay.arcade.saved import ArcadeSaves
from game.runtime import clock
from game.runtime.i18n import N_, _
from game.scenes.routes import Arcade
from game.ui import ROW_HEIGHT, Area, Close, Command, Dialog, Session, Ui
from game.ui.widgets.arcade import copy_daily_result, draw_hunter_card, draw_scores


class ArcadeDialog(Dialog):
    heading = N_("Arcade run")
    content_size = 820, 488

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._saves = ArcadeSaves(session.progress, session.show_warning)
        self._day = clock.get_today()
        self._daily_best = self._saves.load_daily_best(self._day)
        self._first_maze = 1
        relaxed = session.settings.relaxed_arcade
        self._shows_classic_table = not session.progress.get_arcade_table(relaxed=relaxed)

    def draw_content(self, ui: Ui, area: Area) -> None:
        relaxed = self.session.settings.relaxed_arcade
        checkpoints = self._saves.list_checkpoints(relaxed=relaxed)
        first = self._first_maze if self._first_maze in checkpoints else 1
        self._draw_buttons(ui, area, first)
        start, toggle = area.cut_bottom(ROW_HEIGHT, gap=12).split_columns(2, gap=20)
        ui.draw_toggle(
            toggle, _("Relaxed: untimed, slower"), relaxed, self._set_relaxed, key="relaxed"
        )
        if len(checkpoints) > 1:
            names = {number: _("Maze {number}").format(number=number) for number in checkpoints}
            set_first = partial(setattr, self, "_first_maze")
            ui.draw_choice(start, _("Start at"), names, first, set_first, key="first")
        else:
            ui.draw_text(start, _("Reach maze 7 to open a checkpoint."), 14, ui.theme.muted)
        side, table = area.split_columns(2, gap=20)
        self._draw_daily_run(ui, side.cut_bottom(ROW_HEIGHT + 28, gap=8))
        ui.draw_paragraph(side, _("Close a loop of thread to tie up the hunters."), 15, bold=True)
        for row, hunter in zip(side.inset(top=4).split_rows(len(HUNTERS)), HUNTERS, strict=True):
            draw_hunter_card(ui, row, hunter)
        self._draw_table(ui, table, relaxed)

    def _draw_buttons(self, ui: Ui, area: Area, first: int) -> None:
        start: Command = partial(Arcade, first)
        choices = {_("Start"): start}
        if saved := self._saves.run:
            resume = _("Continue at maze {number}").format(number=saved.tally.number)
            choices = {resume: partial(Arcade, saved=saved), _("End it and start anew"): start}
        ui.draw_dialog_buttons(area, {**choices, _("Cancel"): Close})

    def _draw_daily_run(self, ui: Ui, area: Area) -> None:
        choices: dict[str, Command] = {_("Daily run"): partial(Arcade, day=self._day)}
        if (saved := self._saves.daily_run) and saved.tally.day == self._day:
            choices = {_("Resume daily"): partial(Arcade, saved=saved)}
        caption = _("Everyone gets the same mazes today.")
        if best := self._daily_best:
            caption = _("Your best today: {score}").format(score=f"{best.tally.score:,}")
            choices[_("Replay")] = partial(Arcade, saved=best, replay=True)
            choices[_("Copy result")] = partial(copy_daily_result, self.session, best.tally)
        ui.draw_text(area.cut_top(24, gap=4), caption, 14, ui.theme.accent)
        ui.draw_button_row(area, choices, size=15, min_width=120)

    def _set_relaxed(self, relaxed: bool) -> None:
        self.session.update_settings(relaxed_arcade=relaxed)

    def _draw_table(self, ui: Ui, area: Area, relaxed: bool) -> None:
        get_table = partial(self.session.progress.get_arcade_table, relaxed=relaxed)
        has_classic_table = bool(get_table(classic=True))
        if has_classic_table:
            tabs = {False: _("Best runs"), True: _("Before the lasso")}
            select = partial(setattr, self, "_shows_classic_table")
            ui.draw_tabs(area.cut_top(32, gap=6), tabs, self._shows_classic_table, select)
        ui.draw_panel(area, ui.theme.background)
        classic = has_classic_table and self._shows_classic_table
        if scores := get_table(classic=classic):
            draw_scores(ui, area.inset(0, 10), scores, classic=classic)
        else:
            text = _("Your best runs will stand here.")
            ui.draw_text(area, text, colour=ui.theme.muted, align="centre")
