"""The pack editor: adds, orders and removes levels, edits the details, and exports the pack."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.analysis.proof import prove
from game.editing import library, pack_manifest
from game.editing.pack_manifest import PackSlot
from game.formats.pack import Pack, read_pack
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.runtime.text import to_file_stem, to_single_line
from game.runtime.user_files import write_atomically
from game.scenes.menu.campaign.cards import LevelCard
from game.scenes.menu.campaign.islands import render_island
from game.scenes.menu.campaign.pack_page import PackPage
from game.scenes.menu.user_levels.directory_page import DirectoryPage, Listing, list_unpacked_cards
from game.scenes.menu.user_levels.level_picker import LevelPicker
from game.scenes.menu.user_levels.pack_details import PackDetailsDialog
from game.scenes.routes import Edit
from game.ui import ROW_HEIGHT, Area, Close, Command, Reply, Session, Ui
from game.ui.dialogs.basic import QuestionDialog, create_error_dialog
from game.ui.dialogs.browser import SaveDialog, get_initial_directory
from game.ui.dialogs.export import export_pack_page


class PackEditor(DirectoryPage):
    def __init__(self, session: Session, directory: Path) -> None:
        super().__init__(session)
        self._directory = directory

    def read_listing(self) -> Listing:
        pack, progress = pack_manifest.read(self._directory), self.session.progress
        cards = [
            replace(LevelCard.from_file(level.path, progress, pack.world), optional=level.optional)
            for level in pack.levels
        ]
        return Listing(cards, pack=pack, deleted=library.find_last_deleted())

    def draw(self, ui: Ui, area: Area) -> None:
        top, body = self.draw_frame(ui, area, "")
        pack, cards = self.listing.pack, self.listing.cards
        self._draw_header(ui, top, pack)
        if pack:
            buttons: dict[str, Command | None] = {
                _("Add levels…"): self._add_levels,
                _("New level"): lambda: Edit(
                    None, library.choose_level_path(_("Level"), self._directory)
                ),
                _("Details…"): partial(PackDetailsDialog, self.session, pack, self._set_details),
                _("Print as a book…"): self.create_book_command(pack.title, pack.author),
                _("Web page…"): partial(self._export, partial(export_pack_page, self.session))
                if cards
                else None,
            }
            self.draw_toolbar(ui, body.cut_top(36, gap=12), buttons)
        empty = _("This pack is empty. Add some of your levels, or draw a new one.")
        for index, cell in self.iterate_cells(ui, body, range(len(cards)), empty):
            self._draw_cell(ui, index, cell)

    def create_level_commands(self, card: LevelCard) -> dict[str, Command]:
        slot = PackSlot(len(self.listing.cards), not card.optional)
        label = _("Make it a main level") if card.optional else _("Make it a bonus level")
        remove_level = partial(library.move, [card.path], library.get_library_directory())
        return {
            **super().create_level_commands(card),
            label: partial(
                self.run_file_operation, partial(pack_manifest.assign_slot, card.path, slot)
            ),
            _("Take out of the pack"): partial(self.run_file_operation, remove_level),
        }

    def _draw_header(self, ui: Ui, row: Area, pack: Pack | None) -> None:
        def draw_button(label: str, icon: str, command: Command | None, tip: str = "") -> None:
            width = ui.measure_button(label, icon=True) if label else ROW_HEIGHT
            target_area = row.cut_right(width, gap=8).centre(width, ROW_HEIGHT)
            ui.draw_button(
                target_area, label, command, icon=icon, tip=tip, key=icon, primary=icon == "export"
            )

        delete = partial(
            self.run_file_operation,
            partial(library.delete, self._directory),
            lambda _result: Close(),
        )
        draw_button("", "trash", delete, _("Delete the pack"))
        if pack:
            ready = bool(pack.levels)
            draw_button(
                _("Export zip…"),
                "export",
                partial(self._export, self._ask_export_path) if ready else None,
            )
            draw_button(_("Play"), "play", partial(PackPage, self.session, pack) if ready else None)
            ui.draw_image(
                row.cut_left(52, gap=10),
                render_island(pack.world, ui.to_pixels(56), self.session.get_style()),
            )
        ui.draw_text(
            row, pack.title if pack else to_single_line(self._directory.name), 26, bold=True
        )

    def _draw_cell(self, ui: Ui, index: int, cell: Area) -> None:
        cards = self.listing.cards
        card = cards[index]
        label = _("Bonus: {title}") if card.optional else "{number}  {title}"
        buttons = self.draw_level(ui, cell, card, label.format(number=index + 1, title=card.title))
        for step, icon, tip in (
            (-1, "chevron-left", _("Move earlier")),
            (1, "chevron-right", _("Move later")),
        ):
            other = index + step
            can_move = 0 <= other < len(cards) and cards[other].optional == card.optional
            move = partial(self._swap_levels, index, other) if can_move else None
            ui.draw_button(buttons.cut_top(30), "", move, icon=icon, tip=tip, key=(card.path, step))

    def _swap_levels(self, index: int, other: int) -> Reply:
        """Swap the levels at `index` and `other`, synchronously so that the key can repeat."""
        cards = self.listing.cards
        try:
            pack_manifest.assign_slot(cards[index].path, PackSlot(other + 1, cards[index].optional))
        except (MazeError, OSError) as error:
            return create_error_dialog(self.session, error)
        cards[index], cards[other] = cards[other], cards[index]
        self.scroll.followed_key = None  # the focus has moved with the card
        return None

    def _set_details(self, details: dict[str, str]) -> Reply:
        return self.run_file_operation(partial(pack_manifest.update, self._directory, **details))

    def _add_levels(self) -> Reply:
        def add(paths: list[Path]) -> Reply:
            return self.run_file_operation(partial(library.move, paths, self._directory))

        def choose(cards: list[LevelCard]) -> Reply:
            if cards:
                return LevelPicker(self.session, N_("Add levels"), N_("Add"), cards, add)
            self.session.show_toast(
                _("All your levels are in packs. Take one out, or draw a new one.")
            )
            return None

        return self.run_file_operation(partial(list_unpacked_cards, self.session.progress), choose)

    def _export(self, ask_path: Callable[[Pack], Reply]) -> Reply:
        """Prove every level, ask for confirmation if any is unsolvable, then export the pack."""

        def prove_levels() -> tuple[Pack, list[str]]:
            pack_manifest.prune(self._directory)
            pack = read_pack(self._directory)
            return pack, [maze.title for maze in pack.load_mazes() if prove(maze).solvable is False]

        def confirm_export(result: tuple[Pack, list[str]]) -> Reply:
            pack, unsolvable = result
            if not unsolvable:
                return ask_path(pack)
            titles = to_single_line(", ".join(unsolvable), 300)
            return QuestionDialog(
                self.session,
                N_("Some levels cannot be won"),
                lambda: _("There is no way out of: {titles}").format(titles=titles),
                {N_("Cancel"): None, N_("Export anyway"): partial(ask_path, pack)},
            )

        return self.run_file_operation(prove_levels, confirm_export)

    def _ask_export_path(self, pack: Pack) -> Reply:
        def write(path: Path) -> Reply:
            message = _("Saved {path}. A friend can drop it on Clew's window.").format(path=path)
            return self.run_file_operation(
                lambda: write_atomically(path, pack.to_zip()),
                lambda _result: self.session.show_toast(message),
            )

        directory = get_initial_directory(self.session)
        return SaveDialog(self.session, directory / f"{to_file_stem(pack.title)}.zip", write)
