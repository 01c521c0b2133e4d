"""The campaign's ending: the hero crosses every world, beside the totals and credits."""

from functools import partial

from game.gameplay import campaign, rewards
from game.runtime.i18n import N_, _, ngettext
from game.scenes.menu.campaign.cards import draw_star_count, get_pack_title
from game.scenes.menu.campaign.celebration import Celebration, Statistic
from game.scenes.menu.campaign.ending import replace_with_level
from game.scenes.menu.campaign.map_view import MapView
from game.ui import Area, Command, Leave, Session, Ui

_CREDITS = (
    (N_("The thread"), N_("Ariadne's, who gave Theseus a clew to find his way back")),
    (N_("The minotaur's rule"), N_("Robert Abbott's Theseus mazes")),
    (N_("Levels, art and music"), N_("Written for Clew by a language model")),
    (N_("Built with"), N_("Python, pygame-ce, NumPy, Numba and the Noto fonts")),
    (N_("Sound font"), N_("Fluid (R3) by Frank Wen")),
    (N_("And you"), N_("Thank you for playing!")),
)
_ROLLING_SECONDS = 7.0


class FinaleScreen(Celebration):
    duration = 9.0

    def __init__(self, session: Session) -> None:
        super().__init__(session, "finale")
        progress, worlds = session.progress, campaign.load_worlds()
        self._worlds = [rewards.compute_pack_progress(world, progress) for world in worlds]
        self._total = rewards.sum_results(campaign.list_campaign_levels(), progress)
        self._classic = rewards.sum_results(campaign.load_classic().levels, progress)
        self._unsolved = [
            level
            for level in campaign.list_main_levels()
            if not progress.get_stars(level.maze).finish
        ]

    @property
    def title(self) -> str:
        return _("The minotaur is penned!") if self._unsolved else _("Out of the labyrinth!")

    def draw(self, ui: Ui, area: Area) -> None:
        page, total, classic = self.draw_footer(ui, area), self._total, self._classic
        ui.draw_text(page.cut_top(48), self.title, 34, ui.theme.accent, bold=True, align="centre")
        ui.draw_fitted_text(page.cut_top(22, gap=8), self._describe_remainder(), 16, align="centre")
        self.draw_buttons(ui, page.cut_bottom(44, gap=10), self._create_buttons())
        statistics = [
            Statistic("check", _("Levels solved"), total.solved, total.levels),
            Statistic(
                "star", _("Stars"), total.stars + classic.stars, total.max_stars + classic.max_stars
            ),
            Statistic("medal", _("Medals"), total.medals + classic.medals),
            Statistic("flag", _("Moves in best runs"), total.steps + classic.steps),
        ]
        self.draw_statistics(ui, page.cut_bottom(68, gap=10), statistics)
        credit_count = int(self.elapsed / _ROLLING_SECONDS * len(_CREDITS)) + 1
        panel = page.cut_right(min(page.width * 0.3, 300), gap=10)
        ui.draw_cached(self._draw_credits, panel, credit_count)
        self._draw_worlds(ui, page)

    def _describe_remainder(self) -> str:
        if count := len(self._unsolved):
            message = ngettext(
                "But {count} level on the way here is still unsolved.",
                "But {count} levels on the way here are still unsolved.",
                count,
            )
        elif count := self._total.levels - self._total.solved:
            message = ngettext(
                "Only {count} bonus level is left.", "Only {count} bonus levels are left.", count
            )
        else:
            message = _("You have solved every level of the campaign.")
        return message.format(count=count)

    def _draw_worlds(self, ui: Ui, area: Area) -> None:
        count = len(self._worlds)
        view, hero_progress = (
            MapView(area, count),
            self.get_eased_progress(0.3, _ROLLING_SECONDS) * (count - 1),
        )
        view.draw_sky(ui)
        self.draw_confetti(ui, area, [view.get_caption_area(index) for index in range(count)])
        fractions = [world.main.solved / world.main.levels for world in self._worlds]
        view.draw_thread(
            ui, [min(max(hero_progress - index, 0), fractions[index]) for index in range(count)]
        )
        for index, world in enumerate(campaign.load_worlds()):
            view.draw_island(ui, index, world.world)
            caption, total = view.get_caption_area(index), self._worlds[index].total
            ui.draw_fitted_text(
                caption.cut_top(22), get_pack_title(world), 14, bold=True, align="centre"
            )
            if hero_progress >= index:
                draw_star_count(ui, caption, total.stars, total.max_stars, 13, centred=True)
        view.draw_hero(ui, int(hero_progress), hero_progress % 1)

    def _draw_credits(self, ui: Ui, area: Area, count: int) -> None:
        ui.draw_panel(area, radius=16)
        content, size = area.inset(10, 8), 16 if area.height > 440 else 12
        heights = [
            1.4 * size + ui.measure_paragraph(_(name), content.width, size)
            for _role, name in _CREDITS
        ]
        gap = max(content.height - sum(heights), 0) / (len(_CREDITS) + 1)
        for role, name in _CREDITS[:count]:
            content.cut_top(gap)
            ui.draw_paragraph(content, _(role), size, ui.theme.accent, bold=True, align="centre")
            ui.draw_paragraph(content, _(name), size, align="centre")

    def _create_buttons(self) -> dict[str, Command]:
        buttons: dict[str, Command] = {}
        if self._unsolved:
            buttons[_("Play an unsolved level")] = partial(replace_with_level, self._unsolved[0])
        if bonus := [level for world in self._worlds for level in world.open_levels]:
            buttons[_("Play a bonus level")] = partial(replace_with_level, bonus[0])
        return {**buttons, _("Leave"): Leave}
