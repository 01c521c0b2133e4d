"""The file browser dialogs for opening and saving."""

import os
from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.editing import library
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.runtime.text import to_single_line
from game.ui import ROW_HEIGHT, Area, Close, Dialog, Reply, Scroll, Session, TextField, Ui
from game.ui.dialogs.basic import QuestionDialog


def _is_directory(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path raises on a denied link or a long name)


def _list_directory(directory: Path) -> list[tuple[Path, bool]]:
    """Return `(path, is_directory)` for the visible entries of `directory`, directories first."""
    try:
        paths = [path for path in directory.iterdir() if not path.name.startswith(".")]
    except OSError as error:
        raise MazeError(error.strerror or str(error)) from error
    entries = [(path, _is_directory(path)) for path in paths]
    return sorted(entries, key=lambda entry: (not entry[1], entry[0].name.casefold()))


def get_initial_directory(session: Session) -> Path:
    return session.last_directory or library.get_library_directory()


class _FileBrowser(Dialog):
    content_size = 700, 500

    def __init__(self, session: Session, directory: Path, name: str, verb: str) -> None:
        super().__init__(session)
        self.name = TextField(name, limit=1000, on_submit=self._submit)
        self._verb = verb
        self.focus.move_to(self.name)
        self._open_directory(directory)

    @abstractmethod
    def _select_file(self, path: Path) -> Reply: ...

    def draw_content(self, ui: Ui, area: Area) -> None:
        self._draw_location_bar(ui, area.cut_top(36, gap=10))
        ui.draw_dialog_buttons(area, {_(self._verb): self._submit, _("Cancel"): Close})
        name_row = area.cut_bottom(ROW_HEIGHT, gap=10)
        ui.draw_panel(area, ui.theme.background)
        files = area.inset(8)
        if not self._files:
            empty = (
                _("Reading…") if self.job.busy else str(self._error or _("This folder is empty."))
            )
            ui.draw_text(files, empty, colour=ui.theme.muted, align="centre")
        for (path, is_directory), row in ui.iterate_items(
            self.scroll, files, self._files, 32, gap=4
        ):
            ui.draw_card(row, path.name, partial(self._open_path, path), key=path)
            row = row.inset(8, 0)
            icon, colour = ("folder", ui.theme.accent) if is_directory else ("file", "")
            ui.draw_icon(row.cut_left(20, gap=10), icon, 18, colour)
            ui.draw_text(row, path.name, 15)
        ui.draw_text_box(name_row, self.name, _("File name or path"))

    def _draw_location_bar(self, ui: Ui, row: Area) -> None:
        open_parent = partial(self._open_directory, self.directory.parent)
        ui.draw_button(
            row.cut_left(40, gap=8), "", open_parent, icon="chevron-up", tip=_("Parent folder")
        )
        bookmarks = {
            _("My levels"): partial(self._open_directory, library.get_library_directory()),
            _("Home"): partial(self._open_directory, Path("~").expanduser()),
        }
        ui.draw_button_row(row, bookmarks, align="right", size=14)
        text = str(self.directory)
        while len(text) > 4 and ui.measure_text(text, 14) > row.width:  # elide the start
            text = "…" + text[4:]
        ui.draw_text(row, text, 14, ui.theme.muted)

    def _open_directory(self, directory: Path) -> None:
        """Show `directory`, and list its entries in a job."""
        if directory == library.get_library_directory():
            with suppress(OSError):  # the listing job reports the error
                directory.mkdir(parents=True, exist_ok=True)
        self.directory = directory
        self._files: list[tuple[Path, bool]] = []
        self._error: MazeError | None = None
        self.scroll = Scroll()
        on_error = partial(setattr, self, "_error")
        self.job.submit(partial(_list_directory, directory), self._files.extend, on_error)

    def _submit(self) -> Reply:
        typed = self.name.text.strip().strip('"')
        if not typed:
            return None
        path = self.directory / os.path.expanduser(typed)  # noqa: PTH111 (Path raises on an unknown user)
        if _is_directory(path):
            self.name.set_text("")
        return self._open_path(path)

    def _open_path(self, path: Path) -> Reply:
        """Enter `path` if it is a directory, or else select it."""
        if _is_directory(path):
            self._open_directory(path.resolve())
            return None
        return self._select_file(path)


class OpenDialog(_FileBrowser):
    def __init__(
        self, session: Session, on_path: Callable[[Path], Reply], heading: str = N_("Open a maze")
    ) -> None:
        super().__init__(session, get_initial_directory(session), "", N_("Open"))
        self.heading = heading
        self._on_path = on_path

    def _select_file(self, path: Path) -> Reply:
        if not os.path.lexists(path):  # stay open, so that the name can be corrected
            self.session.show_warning(_("There is no such file. Check the name and the folder."))
            return None
        self.session.last_directory = path.parent
        return Close(partial(self._on_path, path))


class SaveDialog(_FileBrowser):
    """Enforces the suffix of `suggested`, and confirms overwriting any file except `current`."""

    heading = N_("Save as")

    def __init__(
        self,
        session: Session,
        suggested: Path,
        on_path: Callable[[Path], Reply],
        current: Path | None = None,
    ) -> None:
        super().__init__(session, suggested.parent, suggested.name, N_("Save"))
        self._suffix, self._on_path, self._current = suggested.suffix, on_path, current

    def _select_file(self, path: Path) -> Reply:
        if path.suffix.lower() != self._suffix:
            path = path.with_name(path.name + self._suffix)
        self.session.last_directory = path.parent
        save = partial(Close, partial(self._on_path, path))
        if not os.path.lexists(path) or path == self._current:
            return save()
        return QuestionDialog(
            self.session,
            N_("Replace the file?"),
            lambda: _("{name} exists already. Replace it?").format(name=to_single_line(path.name)),
            {N_("Cancel"): None, N_("Replace"): save},
        )
