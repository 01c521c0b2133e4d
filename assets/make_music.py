"""Render the scores in music/scores/ to Ogg: python assets/make_music.py [NAME...]

It needs Debian's `abcmidi`, `fluidsynth` and `fluid-soundfont-gm`, and `pip install mido
pyloudnorm soundfile`.

A score is in ABC notation. Each voice's line gives its level, in decibels relative to the others
(`V:2 % harp, level -3`). The voices are rendered separately and normalized to those levels, because
a sound font's instruments differ widely in loudness.
"""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import mido
import numpy as np
import pyloudnorm
import soundfile
from make_sounds import Samples

ASSETS = Path(__file__).parent
SOUND_FONT = "/usr/share/sounds/sf2/FluidR3_GM.sf2"
SAMPLE_RATE = 44_100
LOUDNESS = -20  # LUFS
FANFARES = ("world-end", "finale")  # played once, as sound effects; all other scores loop
RELEASE_SECONDS = 4  # how long the last notes and their echo may last
COMPRESSION = 0.8  # from 0 to 1; about 70 kbit/s
FLUIDSYNTH = (
    *("fluidsynth", "-niq", "-r", str(SAMPLE_RATE), "-O", "float", "--chorus", "0"),
    *("-o", "synth.dynamic-sample-loading=1", "-o", "synth.reverb.room-size=0.75"),
    *("-o", "synth.reverb.damp=0.4", "-o", "synth.reverb.level=0.7"),
)
REVERB_SEND = 91  # the MIDI controller


def convert_to_midi(score: Path, directory: Path) -> mido.MidiFile:
    """Convert `score` with abc2midi in `directory`, and exit on any warning.

    Track 0 of the result holds the tempo, and each other track holds one voice.
    """
    path = directory / "score.mid"
    log = subprocess.check_output(["abc2midi", score, "-o", path], text=True)
    if "Error" in log or "Warning" in log:  # such as a bar with a beat too many
        sys.exit(f"{score.name}: {log}")
    return mido.MidiFile(path)


def count_samples(midi: mido.MidiFile) -> int:
    """Return the length of `midi` in samples, rounded to whole bars to drop the overrun."""
    meta = {message.type: message for message in midi.tracks[0]}
    metre = meta["time_signature"]
    bar = meta["set_tempo"].tempo / 1e6 * 4 * metre.numerator / metre.denominator
    return round(round(midi.length / bar) * bar * SAMPLE_RATE)


def render_voice(midi: mido.MidiFile, voice: mido.MidiTrack, directory: Path) -> Samples:
    """Render the track `voice` alone, for the length of `midi` plus `RELEASE_SECONDS`."""
    channel = next(message.channel for message in voice if message.type == "note_on")
    reverb = mido.Message("control_change", channel=channel, control=REVERB_SEND, value=70)
    silence = reverb.copy(time=48 * midi.ticks_per_beat)  # FluidSynth stops at the last event
    tracks = [midi.tracks[0], mido.MidiTrack([reverb, *voice[:-1], silence])]
    mido.MidiFile(ticks_per_beat=midi.ticks_per_beat, tracks=tracks).save(directory / "voice.mid")
    command = [*FLUIDSYNTH, "-F", directory / "voice.wav", SOUND_FONT, directory / "voice.mid"]
    subprocess.run(command, check=True)
    frames = count_samples(midi) + RELEASE_SECONDS * SAMPLE_RATE
    return soundfile.read(directory / "voice.wav", frames, fill_value=0)[0]


def measure_loudness(sound: Samples) -> float:
    return pyloudnorm.Meter(SAMPLE_RATE).integrated_loudness(sound)


def normalize_loudness(sound: Samples, lufs: float) -> Samples:
    return sound * 10 ** ((lufs - measure_loudness(sound)) / 20)


def render_score(score: Path) -> Samples:
    levels = re.findall(r"^V:.*level (-?\d+)", score.read_text(), re.MULTILINE)
    with TemporaryDirectory() as name:
        midi = convert_to_midi(score, Path(name))
        sound = sum(
            normalize_loudness(render_voice(midi, voice, Path(name)), LOUDNESS + int(level))
            for voice, level in zip(midi.tracks[1:], levels, strict=True)
        )
    sound, release = np.split(sound, [count_samples(midi)])
    if score.stem in FANFARES:
        sound = np.vstack([sound, release[:SAMPLE_RATE] * np.linspace(1, 0, SAMPLE_RATE)[:, None]])
    else:
        sound[: len(release)] += release  # the end rings on into the start, so there is no seam
    return normalize_loudness(sound, LOUDNESS)


def write_ogg(sound: Samples, path: Path) -> None:
    with soundfile.SoundFile(path, "w", SAMPLE_RATE, 2, compression_level=COMPRESSION) as file:
        for start in range(0, len(sound), SAMPLE_RATE):  # libsndfile crashes on one long block
            file.write(sound[start : start + SAMPLE_RATE])


def main() -> None:
    for score in sorted((ASSETS / "music" / "scores").glob("*.abc")):
        if score.stem in sys.argv[1:] or not sys.argv[1:]:
            path = ASSETS / ("sounds" if score.stem in FANFARES else "music") / f"{score.stem}.ogg"
            write_ogg(render_score(score), path)
            sound = soundfile.read(path)[0]
            peak = 20 * np.log10(np.abs(sound).max())
            seconds, lufs = len(sound) / SAMPLE_RATE, measure_loudness(sound)
            print(f"{score.stem}: {seconds:.0f} s, {lufs:.1f} LUFS, peak {peak:.1f} dB")


if __name__ == "__main__":
    main()
