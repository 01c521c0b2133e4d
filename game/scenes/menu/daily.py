"""The daily maze dialog: today's maze, and a calendar of earlier days."""

from calendar import Calendar
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from game.gameplay.daily import FIRST_DAY, get_daily_plan
from game.runtime import clock
from game.runtime.i18n import N_, _, ngettext
from game.scenes.menu.campaign.islands import render_island
from game.scenes.routes import Daily
from game.ui import Area, Dialog, Reply, Session, Ui

_WEEKDAYS = (N_("Mon"), N_("Tue"), N_("Wed"), N_("Thu"), N_("Fri"), N_("Sat"), N_("Sun"))
_MONTHS = (
    N_("January {year}"),
    N_("February {year}"),
    N_("March {year}"),
    N_("April {year}"),
    N_("May {year}"),
    N_("June {year}"),
    N_("July {year}"),
    N_("August {year}"),
    N_("September {year}"),
    N_("October {year}"),
    N_("November {year}"),
    N_("December {year}"),
)
_MAX_DIFFICULTY = 5


class DailyDialog(Dialog):
    heading = N_("Daily maze")
    content_size = 780, 440

    def __init__(
        self, session: Session, play: Callable[[date], Reply], selected_day: date | None = None
    ) -> None:
        super().__init__(session)
        self._play = play
        self._today = clock.get_today()
        self._month = (selected_day or self._today).replace(day=1)
        if selected_day:
            self.focus.move_to(selected_day)

    def draw_content(self, ui: Ui, area: Area) -> None:
        self._draw_today(ui, area.cut_left(230, gap=20))
        self._draw_month(ui, area.cut_top(36, gap=4))
        for cell, name in zip(area.cut_top(24, gap=4).split_columns(7, 5), _WEEKDAYS, strict=True):
            ui.draw_text(cell, _(name), 13, ui.theme.muted, align="centre")

        days = Calendar().itermonthdays(self._month.year, self._month.month)
        for cell, number in zip(area.split_grid(6, 7, gap=5), days, strict=False):
            if number:
                self._draw_day(ui, cell, self._month.replace(day=number))

    def _draw_today(self, ui: Ui, area: Area) -> None:
        plan, streak = (
            get_daily_plan(self._today),
            self.session.progress.count_daily_streak(self._today),
        )
        ui.draw_panel(area, ui.theme.background)
        area = area.inset(14)
        target_area = area.cut_bottom(48, gap=10)
        ui.draw_button(
            target_area, _("Play today's"), Daily, icon="play", primary=True, size=17, key="today"
        )
        text = ngettext("{count} day in a row", "{count} days in a row", streak)
        text = text.format(count=streak) if streak else _("Solve it to start a streak")
        colour = ui.theme.accent if streak else ui.theme.muted
        ui.draw_fitted_text(
            area.cut_bottom(26), text, 16, colour, bold=bool(streak), align="centre"
        )
        ui.draw_image(
            area.cut_top(170, gap=6),
            render_island(plan.world, ui.to_pixels(170), self.session.get_style()),
        )
        ui.draw_fitted_text(area.cut_top(30), _(plan.title), 19, bold=True, align="centre")
        dots = (
            area.cut_top(24, gap=4).centre(_MAX_DIFFICULTY * 18, 24).split_columns(_MAX_DIFFICULTY)
        )
        for level, dot in enumerate(dots, 1):
            colour = ui.theme.accent if level <= plan.difficulty else ui.theme.outline
            ui.fill(dot.centre(10, 10), colour, 5)
        note = _("It gets harder through the week.")
        ui.draw_paragraph(area, note, 13, ui.theme.muted, align="centre")

    def _draw_month(self, ui: Ui, row: Area) -> None:
        previous_month = (self._month - timedelta(1)).replace(day=1)
        next_month = (self._month + timedelta(31)).replace(day=1)
        for target_area, month, icon, tip in (
            (row.cut_left(44), previous_month, "chevron-left", _("Previous month")),
            (row.cut_right(44), next_month, "chevron-right", _("Next month")),
        ):
            is_available = FIRST_DAY.replace(day=1) <= month <= self._today
            change_month = partial(setattr, self, "_month", month) if is_available else None
            ui.draw_button(target_area, "", change_month, icon=icon, tip=tip, key=icon, flat=True)
        name = _(_MONTHS[self._month.month - 1]).format(year=self._month.year)
        ui.draw_text(row, name, 18, bold=True, align="centre")

    def _draw_day(self, ui: Ui, cell: Area, day: date) -> None:
        content = cell.inset(4)
        if not FIRST_DAY <= day <= self._today:
            ui.draw_text(content.cut_top(26), str(day.day), 15, ui.theme.muted, align="centre")
            return
        tip = _(get_daily_plan(day).title)
        play = partial(self._play, day)
        ui.draw_card(cell, str(day), play, key=day, tip=tip, selected=day == self._today)
        ui.draw_text(content.cut_top(26), str(day.day), 16, bold=True, align="centre")
        if (stars := self.session.progress.get_daily_record(day).stars).finish:
            for target_area, earned in zip(
                content.centre(48, 16).split_columns(3), stars, strict=True
            ):
                ui.draw_star(target_area, earned, 15)
