"""The base class of the book and homework dialogs: a form beside a page preview."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from game.runtime.i18n import N_, _
from game.runtime.user_files import find_unused_path
from game.ui import ROW_HEIGHT, Area, Close, Dialog, Reply, Session, TextField, Ui
from game.ui.dialogs.basic import ProgressDialog
from game.ui.dialogs.browser import SaveDialog, get_initial_directory
from game.ui.widgets.form import Form
from game.ui.widgets.page_preview import PagePreview, Printable


class PrintDialog(Dialog):
    """`values` holds the form's settings, and its names are the widgets' keys."""

    content_size = 900, 600

    def __init__(self, session: Session, title: str, values: dict[str, Any]) -> None:
        super().__init__(session)
        self.values = values
        self.title_field = TextField(title)
        self.preview = PagePreview(self.job)
        self._previewed: dict[str, Any] | None = None

    @abstractmethod
    def add_rows(self, ui: Ui, form: Form) -> None: ...

    @abstractmethod
    def create_document(self, values: Mapping[str, Any]) -> Printable:
        """Build the document for the form's `values`. Called in a background job."""

    @abstractmethod
    def save(self) -> Reply: ...

    @property
    def snapshot(self) -> dict[str, Any]:
        """A copy of the form's values and title, which a job can read while the form changes."""
        return {**self.values, "title": self.title_field.text.strip()}

    def update(self, seconds: float) -> Reply:
        if (snapshot := self.snapshot) != self._previewed:
            self._previewed = snapshot
            self.preview.request(partial(self.create_document, snapshot))
        return super().update(seconds)

    def draw_content(self, ui: Ui, area: Area) -> None:
        column = area.cut_left(350, gap=16)
        buttons = column.cut_bottom(ROW_HEIGHT, gap=12)
        form = Form(ui, self.values, self.values.__setitem__)
        form.rows.append(lambda row: ui.draw_text_box(row, self.title_field, _("Title")))
        self.add_rows(ui, form)
        form.draw(self.scroll, column)
        ui.draw_dialog_buttons(
            buttons, {_("Save…"): None if self.preview.error else self.save, _("Cancel"): Close}
        )
        self.preview.draw(ui, area)


def ask_and_write(
    session: Session, name: str, write: Callable[[Path], object], closes_caller: bool = True
) -> Reply:
    """Ask for an output path (default `name`), and run `write(path)` in a job."""

    def report_saved(path: Path, _result: object) -> Reply:
        session.show_toast(_("Saved {path}").format(path=path))
        return Close() if closes_caller else None

    def start(path: Path) -> Reply:
        return ProgressDialog(
            session, N_("Exporting…"), partial(write, path), partial(report_saved, path)
        )

    path = get_initial_directory(session) / name
    # Submitting an existing directory's name would browse into it instead of saving.
    return SaveDialog(session, find_unused_path(path) if path.is_dir() else path, start)
