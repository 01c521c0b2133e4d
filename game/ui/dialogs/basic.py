"""Basic dialogs: a question, a list of choices, a text prompt, and a job's progress.

The language can change while a dialog is open, so headings and answers are passed untranslated
(`N_`), and longer texts are passed as functions.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.ui import ROW_HEIGHT, Area, Close, Command, Dialog, Reply, Session, TextField, Ui

T = TypeVar("T")

_WIDTH = 480
_MAX_MESSAGE_LENGTH = 900  # characters


class QuestionDialog(Dialog):
    """Each of `answers` closes the dialog and runs its command, if any.

    The first is the default.
    """

    def __init__(
        self,
        session: Session,
        heading: str,
        text: Callable[[], str],
        answers: Mapping[str, Command | None],
    ) -> None:
        super().__init__(session)
        self.heading, self._text, self._answers = heading, text, answers

    @property
    def text(self) -> str:
        return self._text()[:_MAX_MESSAGE_LENGTH]

    def measure_content(self, ui: Ui) -> tuple[float, float]:
        width = max(
            _WIDTH, sum(max(ui.measure_button(_(label)), 96) + 8 for label in self._answers)
        )
        return width, ui.measure_paragraph(self.text, width - 2) + ROW_HEIGHT + 24

    def draw_content(self, ui: Ui, area: Area) -> None:
        ui.draw_dialog_buttons(
            area, {_(label): partial(Close, command) for label, command in self._answers.items()}
        )
        ui.draw_paragraph(area, self.text)


def create_error_dialog(
    session: Session, error: MazeError | OSError | MemoryError
) -> QuestionDialog:
    """Play the error sound and return a dialog that describes `error`."""
    session.play_sound("error")

    def describe_error() -> str:
        if isinstance(error, MemoryError):
            return _("There is not enough memory for a maze of this size.")
        return getattr(error, "strerror", None) or str(error)

    return QuestionDialog(session, N_("That did not work"), describe_error, {N_("OK"): None})


class ChoiceDialog(Dialog):
    """A list of commands by label. Each closes the dialog first; None disables its button."""

    def __init__(
        self, session: Session, heading: str, items: Callable[[], Mapping[str, Command | None]]
    ) -> None:
        super().__init__(session)
        self.heading, self._items = heading, items

    def measure_content(self, ui: Ui) -> tuple[float, float]:
        return 340, len(self._items()) * (ROW_HEIGHT + 8) - 6

    def draw_content(self, ui: Ui, area: Area) -> None:
        items = list(enumerate(self._items().items()))
        for (index, (label, command)), cell in ui.iterate_items(
            self.scroll, area, items, ROW_HEIGHT
        ):
            ui.draw_button(cell, label, partial(Close, command) if command else None, key=index)


class PromptDialog(Dialog):
    """Asks for a line, and passes `parse(line)` to `on_done`.

    If `parse` raises `MazeError`, the dialog shows the message and stays open.
    """

    content_size = _WIDTH, 2 * ROW_HEIGHT + 76

    def __init__(
        self,
        session: Session,
        heading: str,
        text: str,
        parse: Callable[[str], T],
        on_done: Callable[[T], Reply],
        *,
        hint: Callable[[], str] = str,
    ) -> None:
        super().__init__(session)
        self.heading, self._hint, self._error_message = heading, hint, ""
        self._parse_command: Callable[[str], Command] = lambda typed: partial(on_done, parse(typed))
        self.field = TextField(text, on_submit=self._submit)

    def draw_content(self, ui: Ui, area: Area) -> None:
        ui.draw_text_box(
            area.cut_top(ROW_HEIGHT, gap=8), self.field, _(self.heading), preferred=True
        )
        ui.draw_dialog_buttons(area, {_("OK"): self._submit, _("Cancel"): Close})
        colour = ui.theme.bad if self._error_message else ui.theme.muted
        ui.draw_paragraph(area, self._error_message or self._hint(), 14, colour)

    def _submit(self) -> Reply:
        try:
            return Close(self._parse_command(self.field.text))
        except MazeError as error:
            self._error_message = str(error)
            self.session.play_sound("error")
            return None


class ProgressDialog(Dialog, Generic[T]):
    """Runs `operation` in a cancellable job, then calls `on_done(result)` or shows the error."""

    content_size = 400, ROW_HEIGHT + 44

    def __init__(
        self,
        session: Session,
        heading: str,
        operation: Callable[[], T],
        on_done: Callable[[T], Reply],
    ) -> None:
        super().__init__(session)
        self.heading = heading

        def run_operation() -> Command:
            """Run `operation`; return the command to run once the dialog has closed."""
            try:
                return partial(on_done, operation())
            except (MazeError, OSError, MemoryError) as error:
                return partial(create_error_dialog, session, error)

        self.job.submit(run_operation, Close)

    def draw_content(self, ui: Ui, area: Area) -> None:
        ui.draw_dialog_buttons(area, {_("Cancel"): Close})
        ui.draw_progress(area, self.job.progress)
