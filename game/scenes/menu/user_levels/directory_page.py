"""The base class of My levels and the pack editor: a directory's cards and each level's menu."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from game import formats
from game.editing import library
from game.formats.pack import Pack
from game.gameplay.saves.progress import Progress
from game.maze import Blueprint, Maze
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.scenes.menu.campaign.cards import LevelCard, draw_level_card
from game.scenes.menu.page import LEVEL_HANDLERS, MenuPage, UntranslatedChoiceDialog, play_or_resume
from game.scenes.menu.user_levels.level_picker import LevelPicker
from game.scenes.routes import Edit
from game.ui import Area, Command, Reply, Session, Ui
from game.ui.dialogs.basic import ProgressDialog, PromptDialog
from game.ui.dialogs.book import BookDialog
from game.ui.dialogs.export import ExportDialog
from game.ui.dialogs.opening import open_file

T = TypeVar("T")


@dataclass(frozen=True)
class Listing:
    cards: list[LevelCard] = field(default_factory=list)
    packs: dict[Path, Pack | None] = field(default_factory=dict)  # None if it cannot be read
    pack: Pack | None = None  # the pack that contains the cards
    deleted: Path | None = None  # the path that "Undo delete" restores


def list_unpacked_cards(progress: Progress) -> list[LevelCard]:
    """Return a card for each of the user's levels that belongs to no pack."""
    return [LevelCard.from_file(path, progress) for path in library.list_levels()]


class DirectoryPage(MenuPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.listing = Listing()
        self._error_message = ""

        self._stale = True
        self._focused = False

    @abstractmethod
    def read_listing(self) -> Listing:
        """Read the directory's levels and packs. Called in a background job."""

    def on_resume(self) -> None:
        self._stale = True

    def update(self, seconds: float) -> Reply:
        if self._stale:
            self._stale = False
            self.job.submit(
                self.read_listing, self._set_listing, self._set_error, initial_wait=0.05
            )
        return super().update(seconds)

    def draw_toolbar(self, ui: Ui, row: Area, buttons: Mapping[str, Command | None]) -> None:
        if deleted := self.listing.deleted:
            undo = partial(self.run_file_operation, partial(library.restore, deleted))
            buttons = {**buttons, _("Undo delete"): undo}
        ui.draw_button_row(row, buttons, size=14)

    def iterate_cells(
        self, ui: Ui, area: Area, items: Sequence[T], empty_text: str
    ) -> Iterator[tuple[T, Area]]:
        """Return the visible `(item, cell)` pairs. Without `items`, draw the listing's status."""
        if not items:
            text = self._error_message or (_("Reading…") if self.job.busy else empty_text)
            colour = ui.theme.bad if self._error_message else ui.theme.muted
            ui.draw_paragraph(area.centre(560, 120), text, colour=colour, align="centre")
        columns = 3 if area.width < 1000 else 4
        return ui.iterate_items(self.scroll, area, items, (area.height - 21) / 3, columns, 10)

    def draw_level(self, ui: Ui, cell: Area, card: LevelCard, name: str) -> Area:
        """Draw `card` and its menu button; return the area below it for further buttons."""
        play = partial(open_file, self.session, card.path, partial(play_or_resume, self.session))
        ui.draw_card(cell, card.title, play, key=card.path)
        buttons = cell.inset(4, 4, bottom=26).cut_left(30)
        draw_level_card(ui, cell, card, name, margin=28)
        open_menu = partial(
            UntranslatedChoiceDialog,
            self.session,
            card.title,
            partial(self.create_level_commands, card),
        )
        ui.draw_button(
            buttons.cut_top(30), "", open_menu, icon="menu", tip=_("More"), key=(card.path, "more")
        )
        return buttons

    def create_level_commands(self, card: LevelCard) -> dict[str, Command]:
        def export(level: Maze | Blueprint, path: Path | None) -> Reply:
            return (
                ExportDialog(self.session, level, path=path)
                if isinstance(level, Maze)
                else Edit(level, path)
            )

        def rename(title: str) -> Reply:
            return (
                self.run_file_operation(partial(library.rename, card.path, title))
                if title
                else None
            )

        handlers = {**LEVEL_HANDLERS, N_("Export…"): export}
        return {
            **{
                _(name): partial(open_file, self.session, card.path, handlers[name])
                for name in handlers
            },
            _("Rename…"): partial(
                PromptDialog, self.session, N_("Rename"), card.title, str.strip, rename
            ),
            _("Duplicate"): partial(self.run_file_operation, partial(library.duplicate, card.path)),
            _("Delete"): partial(self.run_file_operation, partial(library.delete, card.path)),
        }

    def create_book_command(self, title: str = "", author: str = "") -> Command | None:
        def print_levels(paths: list[Path]) -> Reply:
            return BookDialog(self.session, lambda: list(map(formats.load, paths)), title, author)

        cards = [card for card in self.listing.cards if card.record]
        heading, verb = N_("Print as a book"), N_("Print…")
        select_all = self.listing.pack is not None  # a pack is usually printed in full
        return (
            partial(
                LevelPicker, self.session, heading, verb, cards, print_levels, select_all=select_all
            )
            if cards
            else None
        )

    def run_file_operation(
        self, operation: Callable[[], T], on_result: Callable[[T], Reply] | None = None
    ) -> Reply:
        """Run `operation` in a job and pass its result to `on_result`, then reload the listing."""
        return ProgressDialog(
            self.session, N_("My levels"), operation, on_result or (lambda _result: None)
        )

    def _set_listing(self, listing: Listing) -> None:
        self.listing, self._error_message = listing, ""
        first = next(iter([*listing.packs, *(card.path for card in listing.cards)]), None)
        if first and not self._focused:
            self.focus.move_to(first)
        self._focused = True

    def _set_error(self, error: MazeError) -> None:
        self.listing, self._error_message = Listing(), str(error)
