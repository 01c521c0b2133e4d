"""Plays sound effects and music. Without an audio device, it does nothing."""

import math
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import pygame

from game.runtime.resources import ASSETS

_STANDARD_ERROR = 2
_FADE_OUT_SECONDS, _FADE_IN_SECONDS = 0.6, 1.2
_GAP_SECONDS = 0.3  # silence before a track; also defers opening the device at start-up
_FANFARE_SECONDS = 2.0  # the music is faded out during an effect longer than this
_AUDIBLE_DISTANCE = 14  # tiles
_MAX_PAN = 0.85  # below 1, so that both channels are audible
_PAN_TILES = 5  # horizontal distance at which the pan reaches its maximum


def compute_volume_and_pan(
    source: Sequence[float], listener: Sequence[float]
) -> tuple[float, float]:
    """Return the volume and stereo pan of a sound at `source` for `listener`, both `(row, col)`."""
    proximity = max(1 - math.dist(source, listener) / _AUDIBLE_DISTANCE, 0)
    side = min(max((source[1] - listener[1]) / _PAN_TILES, -1), 1)
    return proximity**1.5, side * _MAX_PAN


class AudioPlayer:
    """Plays effects from `assets/sounds/` and music tracks from `assets/music/`."""

    def __init__(self) -> None:
        self.track = ""  # playing or fading out
        self._sounds: dict[str, pygame.Sound] = {}
        self._fade = 0.0  # the fraction of the set volume, from 0 to 1
        self._gap = _GAP_SECONDS
        self._fanfare_left = 0.0

    def load(self, name: str) -> pygame.Sound | None:
        """Return the effect `name`, which is decoded only once, or None without a device."""
        if self._has_device and name not in self._sounds:
            self._sounds[name] = pygame.Sound(next((ASSETS / "sounds").glob(f"{name}.*")))
        return self._sounds.get(name)

    def play(self, name: str, volume: float, pan: float = 0.0) -> None:
        """Play the effect `name`. `pan` ranges from -1 (left) to 1 (right)."""
        if volume <= 0 or (sound := self.load(name)) is None:
            return
        if channel := pygame.mixer.find_channel(force=True):
            channel.play(sound)
            channel.set_volume(volume * min(1 - pan, 1), volume * min(1 + pan, 1))
        if sound.get_length() > _FANFARE_SECONDS:
            self._fanfare_left = sound.get_length() - _FADE_IN_SECONDS

    def update_music(self, requested_track: str, volume: float, seconds: float) -> None:
        """Advance the fade from the current track to `requested_track`. Call it every frame.

        SDL's own fades are not used, because they block the call that starts the next track.
        """
        self._fanfare_left -= seconds
        if volume <= 0:
            self.stop_music()
        elif self.track:
            rising = requested_track == self.track and self._fanfare_left <= 0
            change = seconds / _FADE_IN_SECONDS if rising else -seconds / _FADE_OUT_SECONDS
            self._fade = min(max(self._fade + change, 0), 1)
            pygame.mixer.music.set_volume(volume * self._fade**2)
            if requested_track != self.track and not self._fade:
                self.stop_music()
        elif requested_track:
            self._gap -= seconds
            if self._gap <= 0 and self._has_device:
                self._start_music(requested_track)

    def stop_music(self) -> None:
        if self.track:
            pygame.mixer.music.stop()
            pygame.mixer.music.unload()
        self.track, self._fade, self._gap = "", 0.0, _GAP_SECONDS

    def _start_music(self, track: str) -> None:
        pygame.mixer.music.load(ASSETS / "music" / f"{track}.ogg")
        pygame.mixer.music.set_volume(0)
        pygame.mixer.music.play(loops=-1)
        self.track = track

    @cached_property
    def _has_device(self) -> bool:
        try:
            with _suppress_stderr():
                pygame.mixer.init(buffer=512)
        except pygame.error:
            return False
        return True


@contextmanager
def _suppress_stderr() -> Iterator[None]:
    """Redirect file descriptor 2, to which ALSA writes many errors if there is no sound card."""
    with Path(os.devnull).open("wb") as null_device:
        saved_descriptor = os.dup(_STANDARD_ERROR)
        os.dup2(null_device.fileno(), _STANDARD_ERROR)
        try:
            yield
        finally:
            os.dup2(saved_descriptor, _STANDARD_ERROR)
            os.close(saved_descriptor)
