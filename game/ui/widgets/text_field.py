"""The editing model of a text box: text, caret, selection and undo history."""

from bisect import bisect
from collections.abc import Callable
from itertools import accumulate

from game.runtime.text import to_printable
from game.ui.input import clipboard
from game.ui.replies import Command

_UNDO_STEPS, _UNDO_CHARACTERS = 100, 100_000_000


class TextField:
    def __init__(
        self,
        text: str = "",
        *,
        multiline: bool = False,
        limit: int = 200,
        on_change: Callable[[str], object] | None = None,
        on_submit: Command | None = None,
    ) -> None:
        self.text = text
        self.multiline = multiline
        self.limit = limit
        self.on_change = on_change
        self.on_submit = on_submit  # Enter, in a single line
        self.anchor, self.caret = (len(text) if multiline else 0), len(text)
        self.composition = ""  # the input method's uncommitted text
        self.error_offset: int | None = None  # offset of a character to highlight
        self.first_row, self.first_col = 0.0, 0  # scroll position
        self.follows_caret = True  # false after scrolling with the wheel
        self._history: list[tuple[str, int]] = []

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        self._text, self.lines = text, text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines[:-1])]

    @property
    def selection(self) -> slice:
        return slice(*sorted((self.anchor, self.caret)))

    def to_position(self, offset: int) -> tuple[int, int]:
        row = bisect(self._starts, offset) - 1
        return row, offset - self._starts[row]

    def to_offset(self, row: int, col: int) -> int:
        row = min(max(row, 0), len(self.lines) - 1)
        return self._starts[row] + min(col, len(self.lines[row]))

    def set_caret(self, offset: int, *, select: bool = False) -> None:
        """Move the caret to `offset`.

        With `select`, extend the selection instead of clearing it.
        """
        self.caret = min(max(offset, 0), len(self.text))
        self.follows_caret = True
        if not select:
            self.anchor = self.caret

    def set_text(self, text: str) -> None:
        self.anchor, self.caret = 0, len(self.text)
        self.insert(text)

    def insert(self, text: str) -> None:
        """Replace the selection with `text`, sanitised and truncated to the field's `limit`."""
        before, after = self.text[: self.selection.start], self.text[self.selection.stop :]
        text = text[: max(self.limit - len(before) - len(after), 0)]
        lines = text.replace("\t", " ").replace("\r\n", "\n").replace("\r", "\n").split("\n")
        text = ("\n" if self.multiline else " ").join(map(to_printable, lines))
        steps = min(_UNDO_STEPS, _UNDO_CHARACTERS // (len(self.text) + 1) + 1)
        self._history = [*self._history, (self.text, self.caret)][-steps:]
        self._replace(before + text + after, len(before + text))

    def erase(self, step: int) -> None:
        """Delete the selection, or else the character before (`step` -1) or after (1) the caret."""
        if self.anchor == self.caret:
            self.set_caret(self.caret + step, select=True)
        self.insert("")

    def handle_key(self, name: str, shift: bool) -> bool:
        """Apply the editing key `name`; return False if it is not an editing key."""
        if (target := self._find_caret_target(name, shift)) is not None:
            self.set_caret(target, select=shift)
        elif name in ("backspace", "delete"):
            self.erase(-1 if name == "backspace" else 1)
        elif name in ("return", "enter") and self.multiline:
            self.insert("\n")
        elif name == "ctrl+a":
            self.anchor, self.caret = 0, len(self.text)
        elif name in ("ctrl+c", "ctrl+x"):
            if selected := self.text[self.selection]:
                clipboard.write_text(selected)
            if name == "ctrl+x":
                self.insert("")
        elif name == "ctrl+v":
            self.insert(clipboard.read_text())
        elif name == "ctrl+z":
            if self._history:
                self._replace(*self._history.pop())
        else:
            return False
        return True

    def _find_caret_target(self, name: str, shift: bool) -> int | None:
        """Return the offset to which the key `name` moves the caret, or None for any other key."""
        row, col = self.to_position(self.caret)
        collapses = self.anchor != self.caret and not shift
        match name:
            case "left":
                return int(self.selection.start) if collapses else self.caret - 1
            case "right":
                return int(self.selection.stop) if collapses else self.caret + 1
            case "up" if row > 0:
                return self.to_offset(row - 1, col)
            case "down" if row + 1 < len(self.lines):
                return self.to_offset(row + 1, col)
            case "home":
                return self.caret - col
            case "end":
                return self.to_offset(row, len(self.text))
        return {"ctrl+home": 0, "ctrl+end": len(self.text)}.get(name)

    def _replace(self, text: str, caret: int) -> None:
        self.text = text
        self.composition = ""
        self.set_caret(caret)
        if self.on_change:
            self.on_change(text)
