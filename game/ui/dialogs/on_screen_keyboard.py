"""The on-screen keyboard, for text entry with a gamepad or mouse."""

from functools import partial

from game.runtime.i18n import N_, _
from game.ui import ROW_HEIGHT, Area, Close, Command, Dialog, Session, TextField, Ui

_ROWS = ("1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm,./")
_VISIBLE_CHARACTERS = 48  # before the caret


class OnScreenKeyboard(Dialog):
    heading = N_("On-screen keyboard")
    content_size = 560, 6 * (ROW_HEIGHT + 6) + 8

    def __init__(self, session: Session, field: TextField) -> None:
        super().__init__(session)
        self._field = field
        self._upper_case = False

    def draw_content(self, ui: Ui, area: Area) -> None:
        field = self._field
        line = area.cut_top(ROW_HEIGHT, gap=12)
        ui.draw_panel(line, ui.theme.background)
        before = field.text[: field.caret].replace("\n", " / ")[-_VISIBLE_CHARACTERS:]
        ui.draw_text(line.inset(10, 0), before + "_")
        *rows, last = area.split_rows(len(_ROWS) + 1, gap=6)
        for row, letters in zip(rows, _ROWS, strict=True):
            labels = letters.upper() if self._upper_case else letters
            for cell, letter in zip(row.split_columns(len(labels), gap=6), labels, strict=True):
                ui.draw_button(cell, letter, partial(field.insert, letter))
        keys: dict[str, Command] = {
            "Aa": partial(setattr, self, "_upper_case", not self._upper_case),
            _("Space"): partial(field.insert, " "),
            _("Erase"): partial(field.erase, -1),
            _("Paste"): lambda: field.insert(self.session.read_clipboard()),
            **({_("New line"): partial(field.insert, "\n")} if field.multiline else {}),
            _("Done"): Close,
        }
        for cell, (label, command) in zip(
            last.split_columns(len(keys), gap=6), keys.items(), strict=True
        ):
            ui.draw_button(cell, label, command, selected=command is Close, size=15)
