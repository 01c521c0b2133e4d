"""The level selection page of one world or pack."""

import math
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.formats.pack import Pack, PackLevel
from game.gameplay import campaign, installed_packs, rewards
from game.maze import Blueprint, Maze
from game.runtime.i18n import N_, _, ngettext
from game.scenes.menu.campaign.cards import (
    LevelCard,
    draw_level_card,
    draw_star_count,
    get_pack_title,
)
from game.scenes.menu.campaign.islands import render_island
from game.scenes.menu.campaign.pack_install import open_pack
from game.scenes.menu.page import MenuPage, UntranslatedChoiceDialog, play_or_resume
from game.ui import ROW_HEIGHT, Area, Close, Command, Reply, Scroll, Session, Ui
from game.ui.dialogs.basic import ProgressDialog, QuestionDialog
from game.ui.dialogs.book import BookDialog
from game.ui.dialogs.export import export_pack_page
from game.ui.dialogs.opening import open_file

_GAP = 10  # points between cards
_MIN_CARD_WIDTH, _MIN_CARD_HEIGHT = 172, 120  # points
_CARD_ASPECT = 1.4  # the best ratio of width to height


def _choose_grid(count: int, area: Area) -> tuple[int, float]:
    """Return the column count and card height that give `count` cards the largest size in `area`.

    If they do not all fit, part of a row shows that the grid scrolls.
    """
    max_columns = max(int((area.width + _GAP) // (_MIN_CARD_WIDTH + _GAP)), 3)

    def compute_height(columns: int) -> float:
        rows = max(math.ceil(count / columns), 2)
        return (area.height - 1 + _GAP) / rows - _GAP

    columns = max(
        range(3, max_columns + 1),
        key=lambda columns: min(area.width / columns / _CARD_ASPECT, compute_height(columns)),
    )
    if compute_height(columns) >= _MIN_CARD_HEIGHT:
        return columns, compute_height(columns)
    return min(max_columns, 6), max(area.height / 3.4 - _GAP, _MIN_CARD_HEIGHT)


class PackPage(MenuPage):
    """Lists the levels of `pack`. After play, it switches to the pack of the last level played."""

    def __init__(self, session: Session, pack: Pack) -> None:
        super().__init__(session)
        self._show_pack(pack)

    def on_resume(self) -> None:
        if self._playing and (level := self.session.last_level):
            self._show_pack(level.pack)

    def open_pack(self, source: Path) -> Reply:
        return open_pack(self.session, source, self._show_pack)

    def draw(self, ui: Ui, area: Area) -> None:
        pack, cards = self.pack, self._cards
        top, body = self.draw_frame(ui, area, "")
        self._draw_buttons(ui, top)
        if pack != campaign.load_textbook():
            ui.draw_image(
                top.cut_left(52, gap=10),
                render_island(pack.world, ui.to_pixels(56), self.session.get_style()),
            )
        title = top.inset(right=110)
        top.cut_left(ui.draw_text(title, get_pack_title(pack), 26, bold=True), gap=16)
        draw_star_count(ui, top, self._stars, rewards.STARS_PER_LEVEL * len(pack.levels), 18)
        self._draw_description(ui, body.cut_top(24, gap=8))
        if not cards:
            ui.draw_text(body, _("Reading…"), colour=ui.theme.muted, align="centre")
        columns, height = _choose_grid(len(cards), body)
        for index, cell in ui.iterate_grid(self.scroll, body, len(cards), height, columns, _GAP):
            level, card = pack.levels[index], cards[index]
            name = _(card.title) if campaign.is_shipped(pack) else card.title
            required_stars = rewards.compute_required_stars(level)
            required_stars *= required_stars > self._stars and not (
                card.record and card.record.stars.finish
            )
            command = (
                partial(self._report_locked, required_stars)
                if required_stars
                else partial(self._play_level, level)
            )
            ui.draw_card(cell, name, command, key=level)
            label = _("Bonus: {title}") if level.optional else "{number}  {title}"
            label = label.format(number=level.number, title=name)
            if level.optional and ui.measure_text(label, 12, bold=True) > cell.width - 20:
                label = name  # its colour still marks it as a bonus level
            draw_level_card(
                ui,
                cell,
                card,
                label,
                stars_needed=required_stars,
            )

    def _draw_buttons(self, ui: Ui, row: Area) -> None:
        def cut_button_area() -> Area:
            return row.cut_right(ROW_HEIGHT, gap=8).centre(ROW_HEIGHT, ROW_HEIGHT)

        open_menu = partial(
            UntranslatedChoiceDialog,
            self.session,
            get_pack_title(self.pack),
            self._create_menu_commands,
        )
        ui.draw_button(cut_button_area(), "", open_menu, icon="menu", tip=_("More"), key="more")
        if self.pack in (worlds := campaign.load_worlds()):
            for step, icon, tip in (
                (1, "chevron-right", _("Next world")),
                (-1, "chevron-left", _("Previous world")),
            ):
                other = worlds[(worlds.index(self.pack) + step) % len(worlds)]
                ui.draw_button(
                    cut_button_area(),
                    "",
                    partial(self._switch_world, other),
                    icon=icon,
                    tip=tip,
                    key=icon,
                )

    def _draw_description(self, ui: Ui, row: Area) -> None:
        pack = self.pack
        if row.width > 900:
            legend = _("Stars: finish, all gems, par")
            row.cut_right(ui.draw_text(row, legend, 14, ui.theme.muted, align="right"), gap=16)
        description = _(pack.description) if campaign.is_shipped(pack) else pack.description
        author = pack.author and _("by {author}").format(author=pack.author)
        ui.draw_text(row, " · ".join(filter(None, (description, author))), 16, ui.theme.muted)

    def _show_pack(self, pack: Pack) -> None:
        self.pack, self.scroll = pack, Scroll()
        self._cards: list[LevelCard] = []
        self._stars, self._playing, self._keep_focus = 0, False, False
        progress = self.session.progress
        self.job.submit(
            lambda: [LevelCard.from_pack_level(level, progress) for level in pack.levels],
            self._set_cards,
            initial_wait=0.1,
        )

    def _switch_world(self, world: Pack) -> None:
        self._show_pack(world)
        self._keep_focus = True

    def _set_cards(self, cards: list[LevelCard]) -> None:
        """Store `cards`, and focus the last level played or else the first unfinished one."""
        self._cards = cards
        self._stars = sum(sum(card.record.stars) for card in cards if card.record)
        if not self.pack.levels:
            return
        last = self.session.last_level
        if last not in self.pack.levels:
            last = rewards.find_first_unfinished(self.pack.main_levels, self.session.progress)
        self.session.last_level = last or self.pack.levels[0]
        if not self._keep_focus:
            self.focus.move_to(self.session.last_level)

    def _play_level(self, level: PackLevel) -> Reply:
        def play(maze: Maze | Blueprint, path: Path | None) -> Reply:
            self._playing = True
            return play_or_resume(self.session, maze, path)

        if self._cards[level.number - 1].record:
            return play(level.maze, level.path)
        return open_file(self.session, level.path, play)  # reports the load error

    def _report_locked(self, required_stars: int) -> None:
        missing = required_stars - self._stars
        message = ngettext(
            "Earn {count} more star here to open this level.",
            "Earn {count} more stars here to open this level.",
            missing,
        )
        self.session.play_sound("bump")
        self.session.show_toast(message.format(count=missing))

    def _create_menu_commands(self) -> dict[str, Command]:
        pack = self.pack
        commands: dict[str, Command] = {
            _("Print as a book…"): partial(
                BookDialog,
                self.session,
                self._load_printable_mazes,
                get_pack_title(pack),
                pack.author,
            ),
            _("Export as a web page…"): partial(export_pack_page, self.session, pack),
        }
        if installed_packs.is_installed(pack):
            commands[_("Remove from the map…")] = self._confirm_removal
        return commands

    def _load_printable_mazes(self) -> list[Maze]:
        mazes = self.pack.load_mazes()
        if campaign.is_shipped(self.pack):
            return [replace(maze, title=_(maze.title)) for maze in mazes]
        return mazes

    def _confirm_removal(self) -> Reply:
        def format_message() -> str:
            message = _("Your stars are kept, and come back if you add “{title}” again.")
            return message.format(title=self.pack.title)

        operation = partial(installed_packs.remove, self.pack)
        remove = partial(
            ProgressDialog, self.session, N_("Levels"), operation, lambda _result: Close()
        )
        answers: dict[str, Command | None] = {N_("Cancel"): None, N_("Remove"): remove}
        return QuestionDialog(self.session, N_("Remove the pack?"), format_message, answers)
