"""Synthesise the sounds in sounds/. Run it after a change: python assets/make_sounds.py"""

import wave
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.float64]

SAMPLE_RATE = 22_050
BELL = (1, 0.25, 0.1, 0.04)  # the strength of each harmonic
WOOD = (1, 0, 0.12)
REED = (1, 0.7, 0.55, 0.4, 0.3, 0.2, 0.12)
RISING_NOTES = (64, 67, 69, 72, 74, 76, 79, 81)  # a pentatonic scale


def synthesize_tone(
    note: float, seconds: float, timbre: tuple[float, ...] = BELL, bend: float = 0
) -> Samples:
    """Return the MIDI `note` with a percussive envelope and a pitch bend of `bend` semitones."""
    notes = note + np.linspace(0, bend, round(seconds * SAMPLE_RATE))
    phase = 2 * np.pi * np.cumsum(440 * 2 ** ((notes - 69) / 12)) / SAMPLE_RATE
    sound = np.sum([level * np.sin(n * phase) for n, level in enumerate(timbre, 1)], axis=0)
    progress = np.linspace(0, 1, len(sound))
    attack = np.minimum(progress * seconds / 0.004, 1)
    return np.asarray(sound * attack * np.exp(-3.5 * progress) * (1 - progress))


def synthesize_noise(seconds: float, window_length: int) -> Samples:
    """Return noise that fades in and out, low-pass filtered over `window_length` samples."""
    noise = np.random.default_rng(1).standard_normal(round(seconds * SAMPLE_RATE))
    smooth = np.convolve(noise, np.hanning(window_length), "same")
    return np.asarray(smooth / np.abs(smooth).max() * np.hanning(len(smooth)))


def mix_sounds(*sounds: Samples, gap: float = 0) -> Samples:
    """Sum `sounds`, starting each `gap` seconds after the previous one."""
    step = round(gap * SAMPLE_RATE)
    mixed = np.zeros(max(index * step + len(sound) for index, sound in enumerate(sounds)))
    for index, sound in enumerate(sounds):
        mixed[index * step : index * step + len(sound)] += sound
    return mixed


def synthesize_melody(
    notes: list[int], gap: float, ring: float, timbre: tuple[float, ...] = BELL
) -> Samples:
    return mix_sounds(*(synthesize_tone(note, ring, timbre) for note in notes), gap=gap)


def synthesize_roar() -> Samples:
    growl = mix_sounds(
        synthesize_tone(43, 0.9, REED, -6),
        synthesize_tone(43.7, 0.9, REED, -7),
        0.8 * synthesize_noise(0.7, 50),
    )
    seconds = np.arange(len(growl)) / SAMPLE_RATE
    return growl * (1 + 0.5 * np.sin(2 * np.pi * 27 * seconds)) * np.minimum(seconds / 0.12, 1)


def synthesize_knock(note: float, seconds: float, window_length: int) -> Samples:
    """Return an impact: a noise burst filtered over `window_length` samples, and a resonance at
    `note`.
    """
    noise = np.random.default_rng(round(note)).standard_normal(round(seconds * SAMPLE_RATE))
    burst = np.convolve(noise, np.hanning(window_length), "same")
    time = np.arange(len(burst)) / SAMPLE_RATE
    burst *= np.exp(-time / 0.007) * np.minimum(time / 0.001, 1) / np.abs(burst).max()
    # Overtones that are no multiples of the lowest one make it a thud, not a note.
    ring = mix_sounds(
        synthesize_tone(note, seconds, WOOD, -3),
        0.5 * synthesize_tone(note + 8.6, seconds * 0.6, WOOD, -2),
    )
    return mix_sounds(burst, 0.6 * ring)


def synthesize_hooves() -> Samples:
    """Return two impacts, toe and heel, over a low tone."""
    return mix_sounds(
        0.7 * synthesize_knock(72, 0.05, 8),
        mix_sounds(synthesize_knock(65, 0.08, 12), synthesize_tone(41, 0.16, WOOD, -5)),
        gap=0.06,
    )


def synthesize_snort() -> Samples:
    air = synthesize_noise(0.26, 16)
    flutter = 1 + 0.6 * np.sin(2 * np.pi * 38 * np.arange(len(air)) / SAMPLE_RATE)
    return mix_sounds(
        mix_sounds(0.6 * synthesize_knock(52, 0.08, 24), air * flutter),
        0.3 * synthesize_tone(40, 0.25, REED, -3),
        gap=0.05,
    )


def synthesize_chain(first_note: int, last_note: int) -> Samples:
    """Return the rattle of nine links, with a pitch that runs from `first_note` to `last_note`."""
    notes = np.linspace(first_note, last_note, 9)
    return mix_sounds(*(synthesize_knock(note, 0.05, 4) for note in notes), gap=0.03)


def create_sounds() -> dict[str, tuple[Samples, float]]:
    """Return the samples and peak level of each sound by name. Frequent sounds are the quietest."""
    return {
        **{
            f"bead-{number}": (synthesize_tone(note, 0.07, WOOD, 1), 0.09)
            for number, note in enumerate(RISING_NOTES, 1)
        },
        **{
            f"chain-{number}": (synthesize_melody([note, note + 7, note + 12], 0.05, 0.3), 0.3)
            for number, note in enumerate(RISING_NOTES, 1)
        },
        "snap": (
            mix_sounds(
                0.5 * synthesize_tone(55, 0.06, REED, 19), synthesize_knock(48, 0.14, 6), gap=0.04
            ),
            0.36,
        ),
        "step": (synthesize_tone(60, 0.05, WOOD, -5), 0.1),
        "bump": (synthesize_tone(48, 0.13, WOOD, -9), 0.28),
        "slide": (
            mix_sounds(synthesize_noise(0.28, 7), 0.4 * synthesize_tone(88, 0.28, WOOD, 5)),
            0.12,
        ),
        "gem": (synthesize_melody([88, 95], 0.06, 0.3), 0.25),
        "key": (synthesize_melody([79, 83, 86, 91], 0.055, 0.32), 0.28),
        "door": (
            mix_sounds(
                synthesize_tone(55, 0.08, WOOD),
                0.5 * synthesize_noise(0.3, 40),
                synthesize_tone(62, 0.3),
                gap=0.07,
            ),
            0.3,
        ),
        "portal": (
            mix_sounds(
                synthesize_tone(60, 0.35, BELL, 24), synthesize_tone(67, 0.35, BELL, 24), gap=0.06
            ),
            0.24,
        ),
        "hint": (synthesize_melody([81, 88], 0.1, 0.4, WOOD), 0.2),
        "undo": (synthesize_tone(74, 0.12, WOOD, -9), 0.16),
        "flag": (
            mix_sounds(synthesize_tone(64, 0.06, WOOD), synthesize_tone(76, 0.12, WOOD), gap=0.04),
            0.2,
        ),
        "stuck": (synthesize_melody([64, 62, 59], 0.14, 0.4, WOOD), 0.26),
        "win": (
            mix_sounds(
                synthesize_melody([72, 76, 79], 0.1, 0.4),
                synthesize_melody([72, 79, 84, 88], 0.02, 1),
                gap=0.32,
            ),
            0.36,
        ),
        "star": (synthesize_melody([84, 91, 96], 0.04, 0.4), 0.24),
        "caught": (
            mix_sounds(
                synthesize_tone(45, 0.25, WOOD, -10),
                synthesize_tone(64, 0.6, REED, -14) / 2,
                gap=0.06,
            ),
            0.34,
        ),
        "tick": (synthesize_tone(86, 0.04, WOOD), 0.16),
        "roar": (synthesize_roar(), 0.36),
        "click": (synthesize_tone(79, 0.035, WOOD, -3), 0.13),
        "error": (synthesize_melody([55, 55], 0.11, 0.13, REED), 0.2),
        "right": (synthesize_melody([76, 81], 0.08, 0.3), 0.24),
        "wrong": (synthesize_melody([60, 56], 0.12, 0.26, WOOD), 0.24),
        "hooves": (synthesize_hooves(), 0.38),
        "strain": (synthesize_snort(), 0.24),
        "wait": (synthesize_melody([67, 67], 0.09, 0.07, WOOD), 0.1),
        "lever": (
            mix_sounds(
                synthesize_knock(84, 0.03, 5),
                synthesize_knock(81, 0.03, 5),
                synthesize_knock(60, 0.1, 9),
                gap=0.035,
            ),
            0.28,
        ),
        "gate": (
            mix_sounds(
                *(synthesize_knock(n, 0.04, 6) / 3 for n in range(70, 76)),
                synthesize_knock(46, 0.2, 20),
                gap=0.035,
            ),
            0.24,
        ),
        "twang": (
            mix_sounds(
                synthesize_tone(57, 0.4, REED, -0.7), synthesize_tone(57.15, 0.4, BELL, -0.7)
            ),
            0.2,
        ),
        "plate-down": (
            mix_sounds(synthesize_knock(62, 0.06, 9), synthesize_tone(79, 0.2), gap=0.03),
            0.22,
        ),
        "plate-up": (
            mix_sounds(
                synthesize_tone(72, 0.09, WOOD, -4), synthesize_knock(74, 0.04, 6), gap=0.05
            ),
            0.14,
        ),
        "bars-up": (
            mix_sounds(synthesize_chain(60, 78), synthesize_tone(86, 0.35), gap=0.27),
            0.26,
        ),
        "bars-down": (
            mix_sounds(synthesize_chain(76, 62) / 2, synthesize_knock(40, 0.3, 14), gap=0.24),
            0.3,
        ),
        "push": (
            mix_sounds(synthesize_knock(50, 0.09, 18), 0.7 * synthesize_noise(0.17, 30), gap=0.02),
            0.22,
        ),
        "snip": (
            mix_sounds(
                *[mix_sounds(synthesize_noise(0.05, 3), synthesize_knock(96, 0.04, 3), gap=0.04)]
                * 2,
                0.6 * synthesize_tone(69, 0.3, REED, -12),
                gap=0.1,
            ),
            0.26,
        ),
        "penned": (
            mix_sounds(
                0.5 * synthesize_melody([55, 59, 62, 67, 71], 0.08, 0.16, REED),
                mix_sounds(
                    synthesize_knock(45, 0.2, 14), synthesize_melody([67, 74, 79, 83], 0.02, 0.9)
                ),
                gap=0.45,
            ),
            0.38,
        ),
        "unpenned": (
            mix_sounds(
                synthesize_melody([67, 62, 55], 0.06, 0.14, REED), synthesize_snort(), gap=0.15
            ),
            0.26,
        ),
        "mud": (
            mix_sounds(
                synthesize_noise(0.13, 45), 0.7 * synthesize_tone(47, 0.11, WOOD, 11), gap=0.06
            ),
            0.16,
        ),
        "fleece": (
            mix_sounds(
                synthesize_melody([72, 76, 79, 83, 86, 88, 91, 95], 0.045, 0.6),
                synthesize_noise(0.7, 4) / 6,
            ),
            0.32,
        ),
        "perk": (
            mix_sounds(
                synthesize_melody([67, 74], 0.07, 0.25),
                synthesize_melody([79, 83, 86], 0.015, 0.6),
                gap=0.15,
            ),
            0.28,
        ),
        "medal": (
            mix_sounds(
                synthesize_melody([79, 84], 0.09, 0.3),
                synthesize_melody([76, 88, 91, 96], 0.03, 0.9),
                gap=0.2,
            ),
            0.3,
        ),
    }


def main() -> None:
    for name, (sound, level) in create_sounds().items():
        with wave.open(str(Path(__file__).parent / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
            file.writeframes((sound / np.abs(sound).max() * level * 32767).astype("<i2").tobytes())


if __name__ == "__main__":
    main()
