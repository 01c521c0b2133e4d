"""My levels: the user's packs, followed by the levels that belong to no pack."""

from functools import partial
from pathlib import Path

from game.editing import library, pack_manifest
from game.formats.pack import Pack
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _, ngettext
from game.runtime.text import to_single_line
from game.scenes.menu.campaign.cards import LevelCard
from game.scenes.menu.campaign.islands import render_island
from game.scenes.menu.user_levels.directory_page import DirectoryPage, Listing, list_unpacked_cards
from game.scenes.menu.user_levels.level_picker import LevelPicker
from game.scenes.menu.user_levels.pack_details import PackDetailsDialog
from game.scenes.menu.user_levels.pack_editor import PackEditor
from game.scenes.routes import Edit
from game.ui import Area, Command, Reply, Ui


class UserLevelsPage(DirectoryPage):
    def read_listing(self) -> Listing:
        packs = {directory: _try_read_pack(directory) for directory in library.list_packs()}
        cards = list_unpacked_cards(self.session.progress)
        return Listing(cards, packs, deleted=library.find_last_deleted())

    def draw(self, ui: Ui, area: Area) -> None:
        top, body = self.draw_frame(ui, area, _("My levels"))
        ui.draw_text(top, _("What you have saved in the editor"), colour=ui.theme.muted)
        buttons: dict[str, Command | None] = {
            _("New level"): Edit,
            _("New pack…"): partial(PackDetailsDialog, self.session, None, self._choose_levels),
            _("Print as a book…"): self.create_book_command(),
        }
        self.draw_toolbar(ui, body.cut_top(36, gap=12), buttons)
        items: list[Path | LevelCard] = [*self.listing.packs, *self.listing.cards]
        for item, cell in self.iterate_cells(ui, body, items, _("Levels that you save show here.")):
            if isinstance(item, Path):
                self._draw_pack(ui, cell, item)
            else:
                self.draw_level(ui, cell, item, item.title)

    def _draw_pack(self, ui: Ui, cell: Area, directory: Path) -> None:
        pack = self.listing.packs[directory]
        title = pack.title if pack else to_single_line(directory.name)
        ui.draw_card(cell, title, partial(PackEditor, self.session, directory), key=directory)
        content = cell.inset(8, bottom=-4)
        caption = content.cut_bottom(28, gap=2)
        if pack:
            count = len(pack.levels)
            size = ngettext("{count} level", "{count} levels", count).format(count=count)
            caption.cut_right(ui.draw_text(caption, size, 13, ui.theme.muted, align="right"), gap=8)
            ui.draw_image(
                content, render_island(pack.world, content.rect.height, self.session.get_style())
            )
        else:
            ui.draw_icon(content, "warning", 36, ui.theme.bad)
        ui.draw_icon(caption.cut_left(18, gap=6), "folder", 18, ui.theme.accent)
        ui.draw_fitted_text(caption, title, 14, bold=True)

    def _choose_levels(self, details: dict[str, str]) -> Reply:
        def create_pack(paths: list[Path]) -> Path:
            directory = library.create_pack(details["title"], paths)
            pack_manifest.update(directory, **details)
            return directory

        def finish(paths: list[Path]) -> Reply:
            return self.run_file_operation(
                partial(create_pack, paths), partial(PackEditor, self.session)
            )

        if not (cards := self.listing.cards):
            return finish([])
        heading, verb = N_("Add levels"), N_("Make the pack")
        return LevelPicker(self.session, heading, verb, cards, finish, allow_empty=True)


def _try_read_pack(directory: Path) -> Pack | None:
    try:
        return pack_manifest.read(directory)
    except MazeError:
        return None
