"""The state that all screens share: settings, progress, input, audio and toasts."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.formats.pack import PackLevel
from game.gameplay.saves.progress import Progress
from game.runtime import i18n
from game.runtime.json_store import JsonStore
from game.runtime.text import to_printable
from game.ui.actions import Action
from game.ui.input import clipboard
from game.ui.input.bindings import Bindings, format_input
from game.ui.input.controls import Device, InputState
from game.ui.settings import Settings
from game.ui.sound import AudioPlayer, compute_volume_and_pan
from game.view import BoardStyle

_MAX_TOASTS = 3


@dataclass
class Toast:
    text: str
    is_warning: bool
    seconds_left: float
    is_queued: bool = False  # hidden for lack of space, so its timer is paused


class Session:
    def __init__(self) -> None:
        self.toasts: list[Toast] = []
        self.controls = InputState()
        self.last_directory: Path | None = None  # where a file was last opened or saved
        self.last_level: PackLevel | None = None  # last played or shown; the level map opens on it
        self.typed_matrix = ""
        self.shadowed_bindings: Container[tuple[Action, str]] = ()  # on the top screen
        self.audio = AudioPlayer()
        self._settings = JsonStore("settings.json", Settings, self.show_warning)
        i18n.set_language(self.settings.language)
        self.bindings = Bindings(self._settings)
        self.progress = Progress(self.show_warning)

    @property
    def settings(self) -> Settings:
        return self._settings.value

    def update_settings(self, **changes: Any) -> None:
        """Apply and store `changes`, which are fields of `Settings`."""

        def apply_changes(settings: Settings) -> None:
            for name, value in changes.items():
                setattr(settings, name, value)

        self._settings.update(apply_changes)
        i18n.set_language(self.settings.language)

    def get_style(self, world: str = "") -> BoardStyle:
        """Return the board style for `world` under the current settings."""
        settings = self.settings
        return BoardStyle.create_with_defaults(
            settings.theme, world, settings.reduced_motion, settings.yarn
        )

    def get_key_label(self, action: Action) -> str:
        """Return the label of an input for `action` on the active device, or "" if it has none."""
        inputs = self.bindings.get_inputs(action, on_pad=self.controls.device is Device.GAMEPAD)
        return next(
            (format_input(name) for name in inputs if (action, name) not in self.shadowed_bindings),
            "",
        )

    def play_sound(self, name: str, volume: float = 1.0, pan: float = 0.0) -> None:
        """Play the effect `name` at `volume` times the user's.

        `pan` is from -1 (left) to 1 (right).
        """
        self.audio.play(name, volume * self._volume, pan)

    def play_positional_sound(
        self, name: str, source: Sequence[float], listener: Sequence[float]
    ) -> None:
        """Play the effect `name` at the position `source`, as heard from `listener`."""
        self.play_sound(name, *compute_volume_and_pan(source, listener))

    def update_music(self, track: str, seconds: float) -> None:
        self.audio.update_music(track, self._volume * self.settings.music / 100, seconds)

    @property
    def _volume(self) -> float:
        return 0 if self.settings.muted else self.settings.volume / 100

    def show_toast(self, text: str, *, is_warning: bool = False) -> None:
        """Show `text` for a duration that grows with its length."""
        text = to_printable(text[:400])
        others = [toast for toast in self.toasts if toast.text != text]
        toast = Toast(text, is_warning, (4 if is_warning else 2) + len(text) / 25)
        self.toasts = [*others, toast][-_MAX_TOASTS:]

    def show_warning(self, text: str) -> None:
        self.show_toast(text, is_warning=True)

    def update_toasts(self, seconds: float) -> None:
        for toast in self.toasts:
            toast.seconds_left -= 0 if toast.is_queued else seconds
        self.toasts = [toast for toast in self.toasts if toast.seconds_left > 0]

    def copy_text(self, text: str) -> None:
        clipboard.write_text(text)

    def read_clipboard(self) -> str:
        return clipboard.read_text()
