"""The dialog that rebinds actions to keys and gamepad buttons."""

from functools import partial

from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.ui import ROW_HEIGHT, Area, Close, Command, Dialog, Reply, Scroll, Session, Ui
from game.ui.actions import Action, Common, Walk
from game.ui.actions.groups import (
    ACTION_GROUPS,
    ESSENTIAL_ACTIONS,
    VI_KEYS,
    list_concurrent_actions,
)
from game.ui.dialogs.basic import QuestionDialog
from game.ui.input.bindings import format_input, is_button

_MODIFIERS = ("ctrl", "alt", "shift", "meta")
_CAPTURE_TIMEOUT = 5  # seconds; every key is captured, so only a timeout frees the buttons


class RebindingDialog(Dialog):
    heading = N_("Keys and buttons")
    content_size = 860, 580

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._page = next(iter(ACTION_GROUPS))

    def draw_content(self, ui: Ui, area: Area) -> None:
        pages = {page: _(page) for page in ACTION_GROUPS}
        ui.draw_tabs(area.cut_top(36, gap=10), pages, self._page, self._select_tab)
        footer = area.cut_bottom(ROW_HEIGHT, gap=12)
        header = area.cut_top(20, gap=6).inset(right=16)
        for title, width in ((_("Gamepad"), 130), (_("Keyboard"), 200)):
            ui.draw_text(header.cut_right(width, gap=6), title, 13, ui.theme.muted, align="centre")
        for action, row in ui.iterate_items(
            self.scroll, area, ACTION_GROUPS[self._page], 36, gap=6
        ):
            self._draw_action(ui, row, action)
        ui.draw_dialog_buttons(
            footer, {_("Done"): Close, _("Use vi keys"): self._use_vi, _("Reset all"): self._reset}
        )

    def _draw_action(self, ui: Ui, row: Area, action: Action) -> None:
        """Draw the label of `action` in `row`, with any conflict and a button for each device."""
        bindings = self.session.bindings
        cells = {True: row.cut_right(130, gap=6), False: row.cut_right(200, gap=10)}
        if conflicts := bindings.find_conflicts(action, list_concurrent_actions(action)):
            ui.draw_text(row.cut_top(20), action.label, 15)
            ui.draw_icon(row.cut_left(14, gap=4), "warning", 14, ui.theme.bad)
            warning = _("Conflicts with: {action}").format(action=conflicts[0].label)
            ui.draw_text(row, warning, 12, ui.theme.bad)
        else:
            ui.draw_text(row, action.label, 15)
        for on_pad in (False, True):
            key_labels = (
                "    ".join(dict.fromkeys(map(format_input, bindings.get_inputs(action, on_pad))))
                or "–"
            )
            capture = partial(_InputCaptureDialog, self.session, action, on_pad)
            hotspot = ui.draw_button(
                cells[on_pad], key_labels, capture, size=14, key=(action, on_pad)
            )
            hotspot.label = f"{action.label}: {_('Gamepad') if on_pad else _('Keyboard')}"

    def _select_tab(self, page: str) -> None:
        self._page, self.scroll = page, Scroll()

    def _use_vi(self) -> None:
        bindings = self.session.bindings
        changes = {
            action: [*keys.split(), *bindings.get_inputs(action, on_pad=True)]
            for action, keys in VI_KEYS.items()
        }
        _rebind(self.session, changes)

    def _reset(self) -> Reply:
        text = partial(_, N_("Every key and button goes back to its default."))
        answers = {N_("Reset all"): self.session.bindings.reset, N_("Cancel"): None}
        return QuestionDialog(self.session, N_("Reset all"), text, answers)


def _rebind(session: Session, changes: dict[Action, list[str]]) -> None:
    """Store `changes`, or show a warning if they would unbind an essential action."""
    try:
        session.bindings.set_inputs(changes)
    except MazeError as error:
        session.play_sound("error")
        session.show_warning(str(error))


class _InputCaptureDialog(Dialog):
    """Binds `action` to the next key or button that is pressed."""

    content_size = 500, ROW_HEIGHT + 76

    def __init__(self, session: Session, action: Action, on_pad: bool) -> None:
        super().__init__(session)
        self.heading = action.value.label
        self._action, self._on_pad = action, on_pad
        self._start_capture()

    def _start_capture(self) -> None:
        self.animating = True
        self._seconds_left: float = _CAPTURE_TIMEOUT
        self._modifier = ""  # bound alone only if released before another key is pressed

    def on_input(self, names: list[str]) -> Reply:
        if not self._seconds_left or is_button(names[0]) != self._on_pad:
            return None
        if names[0] in _MODIFIERS:
            self._modifier = names[0]
            return None
        if names[0] == "escape" and self._action is not Common.BACK:
            return Close()
        by_position = isinstance(self._action, Walk)
        return self._bind([next(name for name in names if by_position or "@" not in name)])

    def update(self, seconds: float) -> Reply:
        self._seconds_left = max(self._seconds_left - seconds, 0)
        self.animating = bool(self._seconds_left)
        if self._modifier and not self.session.controls.any_down:
            return self._bind([self._modifier])
        return None

    def draw_content(self, ui: Ui, area: Area) -> None:
        defaults = [name for name in self._action.defaults if is_button(name) == self._on_pad]
        choices: dict[str, Command | None] = {
            _("Try again"): None if self._seconds_left else self._start_capture,
            _("Default"): partial(self._bind, defaults),
            _("None"): None if self._action in ESSENTIAL_ACTIONS else partial(self._bind, []),
            _("Cancel"): Close,
        }
        ui.draw_dialog_buttons(area, choices)
        if not self._seconds_left:
            prompt = _("Nothing was pressed.")
        elif self._on_pad:
            prompt = _("Press a gamepad button, or wait to choose below.")
        else:
            prompt = _("Press a key, or wait to choose below.")
        ui.draw_text(area.cut_top(30), prompt)
        ui.draw_progress(area, self._seconds_left / _CAPTURE_TIMEOUT)

    def _bind(self, names: list[str]) -> Reply:
        kept = self.session.bindings.get_inputs(self._action, not self._on_pad)
        _rebind(self.session, {self._action: [*names, *kept]})
        return Close()
