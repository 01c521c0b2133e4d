import numpy as np
import pygame
import pytest

from game import art
from game.runtime.resources import ASSETS
from game.scenes.routes import Edit
from game.ui.sound import AudioPlayer, compute_volume_and_pan

TRACKS = sorted((ASSETS / "music").glob("*.ogg"))


def test_the_title_the_chase_and_every_world_have_a_track():
    assert {path.stem for path in TRACKS} >= {"title", "chase", *art.WORLDS}
    assert sum(path.stat().st_size for path in TRACKS) < 8e6


@pytest.mark.parametrize("path", TRACKS, ids=lambda path: path.stem)
def test_a_track_is_long_normalized_unclipped_and_seamless(path):
    pygame.mixer.init()
    rate = pygame.mixer.get_init()[0]
    samples = pygame.sndarray.array(pygame.Sound(path)).astype(np.float32) / 32768
    assert len(samples) >= 40 * rate
    assert np.abs(samples).max() < 0.8
    assert -26 < 10 * np.log10(np.square(samples).mean()) < -19
    window_length = rate // 20
    before, after = samples[-window_length:], samples[:window_length]
    jumps = np.abs(np.diff(np.vstack([before, after]), axis=0)).max(axis=1)
    assert jumps[window_length - 1] < np.delete(jumps, window_length - 1).max()  # no click
    assert min(before.std(), after.std()) > 0.003  # no gap


def sample_volumes(audio, track, seconds):
    samples = []
    for _ in range(round(seconds * 20)):
        audio.update_music(track, 1, 1 / 20)
        samples.append((audio.track, pygame.mixer.music.get_volume() if audio.track else 0))
    return samples


def test_one_track_fades_out_before_the_next_fades_in():
    audio = AudioPlayer()
    samples = sample_volumes(audio, "title", 2) + sample_volumes(audio, "chase", 3)
    assert (samples[39], samples[-1]) == (("title", 1), ("chase", 1))
    assert np.abs(np.diff([volume for _track, volume in samples])).max() < 0.2
    assert ("", 0) in samples[40:]
    audio.play("finale", 1)
    assert sample_volumes(audio, "chase", 2)[-1] == ("chase", 0)
    assert sample_volumes(audio, "chase", 10)[-1] == ("chase", 1)
    audio.stop_music()


def test_music_follows_the_scene_the_settings_and_the_window(launch):
    game = launch(Edit())
    game.press("f10")
    game.wait(2, frame=0.2)
    assert game.session.audio.track == "courtyard"
    assert pygame.mixer.music.get_volume() == pytest.approx(0.6 * 0.5, abs=0.01)
    game.press("ctrl+m")
    assert not pygame.mixer.music.get_busy()
    game.press("ctrl+m", "escape", "escape")
    game.wait(2, frame=0.2)
    assert game.session.audio.track == "title"
    game.close()
    assert not pygame.mixer.music.get_busy()


def test_volume_and_pan_follow_the_position_of_the_source():
    far, window_length, right = (compute_volume_and_pan((5, col), (5, 10)) for col in (1, 8, 12))
    assert 0 < far[0] < window_length[0] == right[0]
    assert far[1] < window_length[1] == -right[1] < 0
    assert compute_volume_and_pan((50, 10), (5, 10)) == (0, 0)
