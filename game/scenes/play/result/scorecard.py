"""The scorecard of a finished run: its achievement, stars, statistics and one suggested goal."""

import math

from game.gameplay.attempt import Attempt
from game.gameplay.help.review import Achievement, classify_achievement, is_gem_run
from game.gameplay.saves.progress import Award
from game.runtime import clock
from game.runtime.i18n import N_, _, ngettext
from game.scenes.play import hud
from game.ui import Area, Session, Ui
from game.view.sprites import fade_surface, render_sprite

_HEADING, _PRIZE_ROW, _ROW = 40, 100, 27  # heights in points
_STAR_SECONDS = 0.22  # from one star to the next
_PRIZE_COUNT = 4  # three stars and the medal
_HOP_SECONDS = 0.44

_HEADINGS = {
    Achievement.AUTO_SOLVED: N_("Solved for you"),
    Achievement.FINISHED: N_("You found the way!"),
    Achievement.ALL_GEMS: N_("Every gem!"),
    Achievement.PAR: N_("The shortest way!"),
    Achievement.MEDAL: N_("A flawless haul!"),
}
_MOODS = {Achievement.AUTO_SOLVED: "waiting", Achievement.PAR: "proud", Achievement.MEDAL: "proud"}


class Scorecard:
    """`unlocked` has one message for each reward that the run unlocked."""

    def __init__(
        self, session: Session, attempt: Attempt, unlocked: list[str], *, is_finale: bool
    ) -> None:
        self._is_finale = is_finale
        self._session, self._attempt, self._unlocked = session, attempt, unlocked
        self._run, self._analysis = attempt.run, attempt.analysis
        self._revealed_count = 0.0  # how many of the prizes have appeared

    @property
    def award(self) -> Award:
        assert self._attempt.award is not None
        return self._attempt.award

    @property
    def achievement(self) -> Achievement:
        return classify_achievement(self._run, self.award.earned)

    @property
    def is_animating(self) -> bool:
        return self._revealed_count < _PRIZE_COUNT

    @property
    def heading(self) -> str:
        return _("Perfect!") if all(self.award.earned.stars) else _(_HEADINGS[self.achievement])

    @property
    def verdict(self) -> str:
        award, best = self.award, self.award.best
        if self.achievement is Achievement.AUTO_SOLVED:
            if self._is_finale:
                return _("Auto-solve earns no star. Win it yourself to see the ending.")
            return _("Auto-solve earns no star. You can go on, or try it yourself.")
        if self._run.helped:
            return _("You had help, so this run sets no record and earns no par star.")
        if award.earned.medal and not award.before.medal:
            return _("A medal! Nobody can collect every gem in fewer moves.")
        if self.award.is_record:
            return _("A new record!")
        if not best.stars.par and self._analysis.par is not None:
            return _("Next, try for par. Stars from different runs add up.")
        if not best.stars.gems:
            return _("Next, try for the gems. Stars from different runs add up.")
        # With too many gems, the best route is unknown and no medal is promised.
        unknown = self._run.has_all_gems and self._analysis.gem_par is None
        if self._run.gem_count and not (best.medal or unknown):
            return _("There is a medal for every gem in the fewest moves.")
        return _("Stars from earlier runs are kept.") if best.stars != award.earned.stars else ""

    def update(self, seconds: float) -> None:
        # The medal is revealed only after the gem route is computed.
        last = _PRIZE_COUNT - self._analysis.routing_gems
        before = self._revealed_count
        self._revealed_count = max(min(before + seconds / _STAR_SECONDS, last), before)
        earned, index = self.award.earned, math.ceil(before)
        if math.ceil(self._revealed_count) > index and (*earned.stars, earned.medal)[index]:
            self._session.play_sound("star" if index < len(earned.stars) else "medal")

    def draw(self, ui: Ui, area: Area) -> None:
        rows = self._list_rows()
        text = self._choose_message(ui, area)
        footer_height = len(rows) * _ROW + 8 + ui.measure_paragraph(text, area.width, 14)
        self._draw_hero_and_heading(
            ui, area, free_height=area.height - footer_height - _HEADING - _PRIZE_ROW
        )
        self._draw_prizes(
            ui, area.cut_top(min(area.height - footer_height, _PRIZE_ROW) - 10, gap=10)
        )
        for label, value, note in rows:
            row = area.cut_top(_ROW)
            ui.draw_text(row, label, 15, ui.theme.muted)
            ui.draw_text(row, note, 14, ui.theme.muted, align="right")
            ui.draw_text(row.inset(left=row.width * 0.38), value, 18, bold=True)
        area.cut_top(8)
        is_highlighted = (
            self._unlocked
            or self._run.helped
            or self.award.is_record
            or self.achievement is Achievement.MEDAL
        )
        ui.draw_paragraph(
            area, text, 14, ui.theme.accent if is_highlighted else ui.theme.muted, align="centre"
        )

    def _choose_message(self, ui: Ui, area: Area) -> str:
        """Return the verdict and the rewards, or only the rewards if both do not fit in `area`."""
        both = "\n".join(filter(None, [self.verdict, *self._unlocked]))
        available_height = area.height - _HEADING - _PRIZE_ROW - len(self._list_rows()) * _ROW - 8
        fits = ui.measure_paragraph(both, area.width, 14) <= available_height
        return both if fits or not self._unlocked else "\n".join(self._unlocked)

    def _draw_hero_and_heading(self, ui: Ui, area: Area, free_height: float) -> None:
        """Draw the hero above the heading if `free_height` allows, otherwise beside it."""
        size = min(free_height, 120) if free_height >= 56 else _HEADING
        hero_area = area.cut_top(size) if free_height >= 56 else None
        line = area.cut_top(_HEADING)
        hero_area = hero_area or line.cut_left(size, gap=4)
        if (
            self.achievement is not Achievement.AUTO_SOLVED
            and not self._session.settings.reduced_motion
        ):
            hop = abs(math.sin(math.pi * self._revealed_count * _STAR_SECONDS / _HOP_SECONDS))
            hero_area = hero_area.inset(bottom=round(size * 0.25 * hop))
        mood = _MOODS.get(self.achievement, "happy")
        ui.draw_sprite(hero_area, f"hero-{mood}", size)
        ui.draw_fitted_text(
            line, self.heading, 24 if free_height >= 56 else 20, bold=True, align="centre"
        )

    def _list_rows(self) -> list[tuple[str, str, str]]:
        run, award, analysis = self._run, self.award, self._analysis
        best = award.before if award.before.steps is None else award.best  # none on a first run
        best_steps_text = "" if best.steps is None else _("best {best}").format(best=best.steps)
        best_time_text = best.seconds and hud.format_time(best.seconds, precise=True)
        rows = [
            (_("Moves"), str(run.steps), best_steps_text),
            self._build_par_row(),
            (
                _("Time"),
                hud.format_time(run.seconds, precise=True),
                _("best {best}").format(best=best_time_text) if best_time_text else "",
            ),
        ]
        if is_gem_run(run, analysis) and analysis.gem_par is not None:
            rows.insert(
                2, (_("With gems"), str(analysis.gem_par), self._format_excess(analysis.gem_par))
            )
        if self._attempt.origin.day:
            streak = self._session.progress.count_daily_streak(clock.get_today())
            rows.append(
                (_("Streak"), str(streak), ngettext("day in a row", "days in a row", streak))
            )
        return rows

    def _build_par_row(self) -> tuple[str, str, str]:
        """Return the par row. The excess over par is omitted for an all-gems run."""
        par = self._analysis.par
        if par is None:
            return _("Par"), "?" if self._analysis.ready else "…", ""
        return (
            _("Par"),
            str(par),
            "" if is_gem_run(self._run, self._analysis) else self._format_excess(par),
        )

    def _format_excess(self, par: int) -> str:
        over = self._run.steps - par
        return _("{count} over").format(count=over) if over else ""

    def _draw_prizes(self, ui: Ui, area: Area) -> None:
        run, earned, before = self._run, self.award.earned, self.award.before
        gems = _("Gems {taken}/{count}").format(taken=len(run.gems), count=run.gem_count)
        labels = [_("Finish"), gems if run.gem_count else _("No gems"), _("Par")]
        prizes = list(zip(labels, earned.stars, before.stars, strict=True))
        if earned.medal or before.medal:
            prizes.append((_("Medal"), earned.medal, before.medal))
        for index, cell in enumerate(area.split_columns(len(prizes))):
            label, won, kept = prizes[index]
            colour = ui.theme.text if won else ui.theme.muted
            ui.draw_fitted_text(cell.cut_bottom(22), label, 14, colour, align="centre")
            is_static = self._session.settings.reduced_motion
            reveal_fraction = 1 if is_static else min(max(self._revealed_count - index, 0), 1)
            size = min(cell.height, cell.width - 6, 64)
            animated_size = round(size * (1.4 - 0.4 * reveal_fraction) / 2) * 2
            if index == len(labels):
                medal = render_sprite(
                    "medal",
                    ui.to_pixels(animated_size if won and reveal_fraction else size),
                    ui.session.get_style(),
                )
                ui.draw_image(cell, medal if won and reveal_fraction else fade_surface(medal, 0.35))
            elif won and reveal_fraction:
                ui.draw_star(cell, True, animated_size)
            else:
                ui.draw_icon(cell, "star" if kept else "star-empty", size, ui.theme.muted)
