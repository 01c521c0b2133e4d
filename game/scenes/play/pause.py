"""The pause menu. Only the top screen is updated, so the run's clock stops."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from game.runtime.i18n import N_, _
from game.ui import ROW_HEIGHT, Area, Close, Command, Dialog, Leave, Quit, Reply, Screen, Ui
from game.ui.actions import Action, Common


class PauseDialog(Dialog):
    """`choices` maps labels to commands that run after the dialog closes.

    `leave_label` labels `Leave`.
    """

    heading = N_("Paused")

    def __init__(self, paused: Screen, choices: Mapping[str, Command], leave_label: str) -> None:
        super().__init__(paused.session)
        self._paused, self._choices, self._leave_label = paused, choices, leave_label

    # Switching windows to copy or drag a maze pauses the game, so this dialog forwards the input.
    def get_commands(self) -> dict[Action, Command]:
        pasting = self._paused.get_commands().get(Common.PASTE)
        return super().get_commands() | ({Common.PASTE: pasting} if pasting else {})

    def on_drop(self, path: Path) -> Reply:
        return self._paused.on_drop(path)

    def measure_content(self, ui: Ui) -> tuple[float, float]:
        return 320, (len(self._list_items()) + 1) * (ROW_HEIGHT + 8) - 8

    def draw_content(self, ui: Ui, area: Area) -> None:
        ui.draw_button(area.cut_top(ROW_HEIGHT, gap=8), _("Resume"), Close, primary=True)
        for label, command in self._list_items().items():
            ui.draw_button(area.cut_top(ROW_HEIGHT, gap=8), label, command)

    def _list_items(self) -> dict[str, Command | Action]:
        # The labels come untranslated, as the language can change while this is open.
        return {
            **{_(label): partial(Close, command) for label, command in self._choices.items()},
            _("Settings"): Common.SETTINGS,
            _("Help"): Common.HELP,
            _(self._leave_label): Leave,
            _("Quit"): Quit,
        }
