"""The level map: the campaign's worlds as islands, with the other packs in a sidebar."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from game.formats.pack import Pack, read_pack
from game.gameplay import campaign, installed_packs, rewards
from game.gameplay.rewards import LevelTotals
from game.generators import generate
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.scenes.menu.campaign.cards import draw_star_count, get_pack_title
from game.scenes.menu.campaign.islands import render_island
from game.scenes.menu.campaign.map_view import MapView
from game.scenes.menu.campaign.pack_install import choose_pack, open_pack
from game.scenes.menu.campaign.pack_page import PackPage
from game.scenes.menu.campaign.yarn_chooser import YarnChooser
from game.scenes.menu.page import MenuPage
from game.scenes.menu.user_levels.levels_page import UserLevelsPage
from game.ui import ROW_HEIGHT, Area, Reply, Session, Ui
from game.ui.widgets.focus import Hotspot
from game.view import BoardStyle, render_thumbnail
from game.view.cache import surface_cache


@surface_cache
def _render_classic_cover(size: tuple[int, int], style: BoardStyle) -> pygame.Surface:
    return render_thumbnail(generate(9, 13, seed=4).symbols, size, style)


class LevelMap(MenuPage):
    """Every world is unlocked from the start, so that a stuck player can skip ahead.

    `pending_pack` is the path of a pack to install and open on the first update.
    """

    def __init__(self, session: Session, pending_pack: Path | None = None) -> None:
        super().__init__(session)
        self._pending_pack = pending_pack
        self._packs: dict[Pack, LevelTotals] = {}  # the textbook and the installed packs

        self.on_resume()

    def on_resume(self) -> None:
        progress, last = self.session.progress, self.session.last_level
        worlds = campaign.load_worlds()
        self._totals = [rewards.sum_results(world.levels, progress) for world in worlds]
        self._main_totals = [rewards.sum_results(world.main_levels, progress) for world in worlds]
        self._classic_totals = rewards.sum_results(campaign.load_classic().levels, progress)
        self._current_world = rewards.choose_level_to_play(progress, last).pack
        self.job.submit(self._read_packs, partial(setattr, self, "_packs"), initial_wait=0.05)
        self.job.run_callback()
        if self.focus.key is None or isinstance(self.focus.key, Pack):
            self.focus.move_to(
                last.pack if last and last.pack in self._visible_packs else self._current_world
            )

    def update(self, seconds: float) -> Reply:
        super().update(seconds)
        pending_pack, self._pending_pack = self._pending_pack, None
        return self.open_pack(pending_pack) if pending_pack else None

    def open_pack(self, source: Path) -> Reply:
        return open_pack(self.session, source, self._open_pack_page)

    def draw(self, ui: Ui, area: Area) -> None:
        top, body = self.draw_frame(ui, area, _("Levels"))
        self._draw_yarn_button(ui, top)
        totals = [*self._totals, self._classic_totals]
        stars = sum(total.stars for total in totals)
        draw_star_count(ui, top, stars, sum(total.max_stars for total in totals), 18)
        self._draw_sidebar(ui, body.cut_right(224 if body.width > 1000 else 170, gap=12))
        view = MapView(body, len(self._totals))
        view.draw_sky(ui)
        fractions = [main.passed / main.levels for main in self._main_totals]
        view.draw_thread(ui, fractions)
        for index, world in enumerate(campaign.load_worlds()):
            self._draw_world(ui, view, index, world)
        current_index = campaign.load_worlds().index(self._current_world)
        view.draw_hero(ui, current_index, fractions[current_index])

    @property
    def _visible_packs(self) -> list[Pack]:
        return [*campaign.load_worlds(), campaign.load_classic(), *self._packs]

    def _draw_world(self, ui: Ui, view: MapView, index: int, world: Pack) -> None:
        target_area, caption, total = (
            view.get_island_area(index),
            view.get_caption_area(index),
            self._totals[index],
        )
        hotspot = Hotspot(target_area.rect.union(caption.rect), get_pack_title(world), world)
        hotspot.press, hotspot.tip = partial(self._open_pack_page, world), _(world.description)
        ui.add_hotspot(hotspot)
        is_highlighted = ui.is_hovered(hotspot) or ui.is_focused(hotspot)
        view.draw_island(ui, index, world.world, raised=is_highlighted)
        if self._main_totals[index].complete:
            badge = target_area.inset(target_area.width * 0.04).cut_top(24).cut_right(24)
            perfect = total.stars == total.max_stars
            ui.fill(badge, ui.theme.accent if perfect else ui.theme.good, 12)
            ui.draw_icon(badge, "trophy" if perfect else "check", 16, ui.theme.on_accent)
        name = caption.cut_top(24)
        name = name.centre(ui.measure_text(hotspot.label, 15, bold=True) + 20, 24)
        if is_highlighted:
            ui.fill(name, ui.theme.accent if ui.is_focused(hotspot) else ui.theme.hover, 12)
        colour = ui.theme.on_accent if ui.is_focused(hotspot) else ui.theme.text
        ui.draw_fitted_text(name.inset(4, 0), hotspot.label, 15, colour, bold=True, align="centre")
        draw_star_count(ui, caption, total.stars, total.max_stars, 13, centred=True)

    def _draw_yarn_button(self, ui: Ui, row: Area) -> None:
        label = _("Yarn")
        target_area = row.cut_right(ui.measure_button(label, icon=True) + 8, gap=8).centre(
            200, ROW_HEIGHT
        )
        ui.draw_card(target_area, label, partial(YarnChooser, self.session), key="yarn")
        content = target_area.inset(10, 0)
        ui.draw_sprite(content.cut_left(32, gap=6), "hero", 32)
        ui.draw_text(content, label, bold=True)

    def _draw_classic(self, ui: Ui, cell: Area) -> None:
        """Draw the classic pack with a maze as its cover."""
        pack, total = campaign.load_classic(), self._classic_totals
        open_page, title = partial(self._open_pack_page, pack), get_pack_title(pack)
        ui.draw_card(cell, title, open_page, key=pack, tip=_(pack.description))
        content = cell.inset(8)
        draw_star_count(ui, content.cut_bottom(20), total.stars, total.max_stars, 13, centred=True)
        ui.draw_fitted_text(content.cut_bottom(24), title, 15, bold=True, align="centre")
        ui.draw_image(
            content, _render_classic_cover(content.rect.size, ui.session.get_style("garden"))
        )

    def _draw_sidebar(self, ui: Ui, area: Area) -> None:
        self._draw_classic(ui, area.cut_top(min(area.height * 0.34, 190), gap=8))
        open_user_levels = partial(UserLevelsPage, self.session)
        ui.draw_button(
            area.cut_top(48, gap=8),
            _("My levels"),
            open_user_levels,
            icon="pencil",
            key="own",
            size=15,
        )
        add = partial(choose_pack, self.session, self.open_pack)
        target_area = area.cut_bottom(ROW_HEIGHT, gap=8)
        tip = _("Or drop a pack's zip or folder on the window")
        ui.draw_button(target_area, _("Add a pack…"), add, icon="plus", tip=tip, key="add", size=15)
        for (pack, total), cell in ui.iterate_items(
            self.scroll, area, list(self._packs.items()), 58
        ):
            ui.draw_card(cell, get_pack_title(pack), partial(self._open_pack_page, pack), key=pack)
            content = cell.inset(8, 7)
            icon_area = content.cut_left(42, gap=8)
            if pack == campaign.load_textbook():
                ui.draw_icon(icon_area, "grid", 24, ui.theme.accent)
            else:
                ui.draw_image(
                    icon_area, render_island(pack.world, ui.to_pixels(42), self.session.get_style())
                )
            draw_star_count(ui, content.cut_bottom(20), total.stars, total.max_stars, 13)
            ui.draw_fitted_text(content, get_pack_title(pack), 15, bold=True)

    def _open_pack_page(self, pack: Pack) -> Reply:
        self.focus.move_to(pack)
        return PackPage(self.session, pack)

    def _read_packs(self) -> dict[Pack, LevelTotals]:
        packs = [campaign.load_textbook()]
        for path in installed_packs.list_files():
            with suppress(MazeError):  # reinstalling the pack repairs it
                packs.append(read_pack(path))
        return {pack: rewards.sum_results(pack.levels, self.session.progress) for pack in packs}
