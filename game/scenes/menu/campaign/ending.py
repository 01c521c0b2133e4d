"""The ending of a world or pack: its totals, and the thread extending to the next world."""

from functools import partial

from game.formats.pack import Pack, PackLevel
from game.gameplay import campaign, rewards
from game.runtime.i18n import _, ngettext
from game.scenes.menu.campaign.cards import get_pack_title
from game.scenes.menu.campaign.celebration import Celebration, Statistic
from game.scenes.menu.campaign.map_view import MapView
from game.scenes.menu.campaign.yarn_chooser import describe_next_yarn
from game.scenes.routes import Play
from game.ui import Area, Command, Leave, ReplaceScene, Reply, Session, Ui


class EndingScreen(Celebration):
    def __init__(self, session: Session, pack: Pack) -> None:
        super().__init__(session, "world-end")
        self.pack, self._next_world = pack, campaign.get_next_world(pack)
        self._campaign_stars = rewards.count_campaign_stars(session.progress)
        self._pack_progress = rewards.PackProgress()

        self.job.submit(
            partial(rewards.compute_pack_progress, pack, session.progress),
            partial(setattr, self, "_pack_progress"),
            initial_wait=0.1,
        )
        if self._next_world:
            session.last_level = self._next_world.levels[0]

    @property
    def title(self) -> str:
        return get_pack_title(self.pack)

    def draw(self, ui: Ui, area: Area) -> None:
        page, totals = self.draw_footer(ui, area).centre(1000, 760), self._pack_progress
        heading = _("{title}: complete!") if totals.main.complete else _("{title}: the end")
        title = heading.format(title=get_pack_title(self.pack))
        ui.draw_fitted_text(page.cut_top(60, gap=8), title, 34, bold=True, align="centre")
        self.draw_buttons(ui, page.cut_bottom(48, gap=12), self._create_buttons())
        ui.draw_text(
            page.cut_bottom(24, gap=12),
            self._describe_unlocks(),
            15,
            ui.theme.muted,
            align="centre",
        )
        statistics = [
            Statistic("check", _("Levels solved"), totals.main.solved, totals.main.levels),
            Statistic("star", _("Stars"), totals.total.stars, totals.total.max_stars),
            Statistic("medal", _("Medals"), totals.total.medals),
        ]
        self.draw_statistics(ui, page.cut_bottom(68, gap=12), statistics)
        self._draw_islands(ui, page)

    def _draw_islands(self, ui: Ui, area: Area) -> None:
        packs = [self.pack, self._next_world] if self._next_world else [self.pack]
        view, progress = MapView(area, len(packs)), self.get_eased_progress(0.8, 2.2)
        view.draw_sky(ui)
        self.draw_confetti(ui, area)  # behind the islands and their names
        for index, pack in enumerate(packs):
            view.draw_island(ui, index, pack.world)
            caption = view.get_caption_area(index).inset(-50, 0)
            if index:
                ui.draw_text(
                    caption.cut_top(24), get_pack_title(pack), 18, bold=True, align="centre"
                )
                ui.draw_fitted_text(
                    caption, _(pack.description), 14, ui.theme.muted, align="centre"
                )
            elif pack.author:
                ui.draw_text(
                    caption, _("by {author}").format(author=pack.author), 16, align="centre"
                )
        view.draw_thread(ui, [progress])
        view.draw_hero(ui, 0, progress)

    def _describe_unlocks(self) -> str:
        messages, totals = [], self._pack_progress
        if count := len(totals.open_levels):
            message = ngettext(
                "{count} bonus level is open.", "{count} bonus levels are open.", count
            )
            messages.append(message.format(count=count))
        elif totals.stars_missing:
            message = ngettext(
                "{count} more star here opens a bonus level.",
                "{count} more stars here open a bonus level.",
                totals.stars_missing,
            )
            messages.append(message.format(count=totals.stars_missing))
        if self._next_world:
            messages.append(describe_next_yarn(self._campaign_stars))
        return "  ".join(messages)

    def _create_buttons(self) -> dict[str, Command]:
        buttons: dict[str, Command] = {}
        if self._next_world:
            buttons[_("Next world")] = partial(replace_with_level, self._next_world.levels[0])
        if self._pack_progress.open_levels:
            buttons[_("Play a bonus level")] = partial(
                replace_with_level, self._pack_progress.open_levels[0]
            )
        return {**buttons, _("Leave"): Leave}


def replace_with_level(level: PackLevel) -> Reply:
    return ReplaceScene(Play(level.maze, level.path))
