"""Text rendering. Any string is safe: it is never parsed, and control characters are blank."""

import re
from bisect import bisect
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import pygame
from pygame.typing import ColorLike

from game.runtime.resources import find_font_file
from game.runtime.text import to_printable
from game.view.cache import surface_cache

# Noto Sans has Latin, Greek, Cyrillic and punctuation; arrows and Chinese need its SC variant.
_BEYOND_NOTO_SANS = re.compile("[^\x00-\u052f\u1e00-\u2122]")
_BEYOND_FIRA_CODE = re.compile("[^\x00-\u052f\u1e00-\u2122\u2500-\u259f]")  # it has box drawing
# What the SC variant is known to have: Latin-1, common punctuation, arrows, kana and Chinese.
_BEYOND_NOTO_SANS_SC = re.compile(
    "[^\x00-\xff\u2013\u2014\u2018-\u2026\u2190-\u2193\u2212"
    "\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]"
)
# A Chinese character or a Western word, with the punctuation that must stay on its line.
_WORDS = re.compile(r"[（「“]*(?:[\u2e80-\uffef]|[^\s\u2e80-\uffef]+)[，。：；！？、）」”]*\s*|\s+")  # noqa: RUF001
_EMOJI_HEIGHT = 1.17  # ems
_MAX_LENGTH = 400  # characters; no window is wider


def _select_font(text: str, pixels: int, bold: bool = False, mono: bool = False) -> pygame.Font:
    weight = "Bold" if bold else "Regular"
    if (_BEYOND_FIRA_CODE if mono else _BEYOND_NOTO_SANS).search(text):
        return _load_font(f"NotoSansSC-{weight}.otf", pixels)
    return _load_font("FiraCode-Regular.ttf" if mono else f"NotoSans-{weight}.ttf", pixels)


def render(
    text: str, pixels: int, colour: ColorLike, bold: bool = False, mono: bool = False
) -> pygame.Surface:
    """Render one line of `text`. The returned surface is cached: do not modify it."""
    return _render(text[:_MAX_LENGTH], pixels, int(pygame.Color(colour)), bold, mono)


@lru_cache(maxsize=1024)
def get_ascent(text: str, pixels: int, bold: bool = False, mono: bool = False) -> int:
    """Return the distance in pixels from the top of the rendered `text` to its baseline."""
    return _select_font(to_printable(text), pixels, bold, mono).get_ascent()


@lru_cache(maxsize=4096)
def measure_width(text: str, pixels: int, bold: bool = False, mono: bool = False) -> int:
    line = to_printable(text[:_MAX_LENGTH])
    if mono:
        return sum(_measure_advance(char, pixels, bold) for char in line)
    if _needs_fallback(line, mono):
        return _render_with_fallback(line, pixels, 0, bold).width
    return _select_font(line, pixels, bold).size(line)[0]


def truncate(text: str, max_width: int, pixels: int, bold: bool = False, mono: bool = False) -> str:
    """Return `text`, shortened with an ellipsis if it is wider than `max_width` pixels."""
    text = text[:_MAX_LENGTH]
    if measure_width(text, pixels, bold, mono) <= max_width:
        return text
    return (
        text[: _count_fitting_characters(text, "…", max_width, pixels, bold, mono)].rstrip() + "…"
    )


@lru_cache(maxsize=256)
def wrap(
    text: str, max_width: int, pixels: int, bold: bool = False, mono: bool = False
) -> tuple[str, ...]:
    """Split `text` into lines of up to `max_width` pixels, between words or CJK characters."""
    lines = []
    for paragraph in text.split("\n"):
        if (
            len(paragraph) <= _MAX_LENGTH
            and measure_width(paragraph, pixels, bold, mono) <= max_width
        ):
            lines.append(paragraph.rstrip())
            continue
        line = ""
        for word in _WORDS.findall(paragraph):
            if line and measure_width((line + word).rstrip(), pixels, bold, mono) > max_width:
                lines.append(line.rstrip())
                line = ""
            line += word
            while len(line) > 1 and measure_width(line.rstrip(), pixels, bold, mono) > max_width:
                cut = max(
                    1,
                    _count_fitting_characters(
                        line[:_MAX_LENGTH], "", max_width, pixels, bold, mono
                    ),
                )
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line.rstrip())
    return tuple(lines)


@lru_cache(maxsize=512)
def _count_fitting_characters(
    text: str, suffix: str, max_width: int, pixels: int, bold: bool, mono: bool
) -> int:
    """Return how many characters of `text`, plus `suffix`, fit in `max_width` pixels."""
    return bisect(
        range(1, len(text)),
        max_width,
        key=lambda end: measure_width(text[:end] + suffix, pixels, bold, mono),
    )


@surface_cache
def _render(text: str, pixels: int, colour: int, bold: bool, mono: bool) -> pygame.Surface:
    line = to_printable(text)
    if _needs_fallback(line, mono) and (not mono or len(line) == 1):
        return _render_with_fallback(line, pixels, colour, bold)
    font = _select_font(line, pixels, bold, mono)
    if not font.size(line)[0]:  # such as a lone accent, which SDL refuses to draw
        return pygame.Surface((0, font.get_height()), pygame.SRCALPHA)
    if not mono or len(line) == 1:
        return font.render(line, True, pygame.Color(colour))
    # One character at a time, or the font would join `...` and `##` into ligatures.
    image = pygame.Surface(
        (measure_width(line, pixels, bold, mono), font.get_height()), pygame.SRCALPHA
    )
    left = 0
    for char in line:
        top = font.get_ascent() - get_ascent(char, pixels, bold, mono)
        image.blit(_render(char, pixels, colour, bold, mono), (left, top))
        left += _measure_advance(char, pixels, bold)
    return image


def _needs_fallback(text: str, mono: bool) -> bool:
    """Return whether the font that `_select_font` gives may lack a character of `text`."""
    is_beyond_default = (_BEYOND_FIRA_CODE if mono else _BEYOND_NOTO_SANS).search(text)
    return bool(is_beyond_default and _BEYOND_NOTO_SANS_SC.search(text))


@surface_cache
def _render_with_fallback(text: str, pixels: int, colour: int, bold: bool) -> pygame.Surface:
    """Render each run of `text` in a font that has it, on the baseline of the SC variant."""
    from game.runtime import shaping  # imported lazily, as most sessions never need it

    base_font, placements, left = _select_font("迷", pixels, bold), [], 0
    for run in shaping.split_runs(text, bold):
        # SDL refuses some font files, and a run of zero width, such as a lone accent.
        with suppress(pygame.error, OSError):
            font = base_font
            if run.font_path:
                script = shaping.create_buffer(run).script
                font = _load_run_font(run.font_path, pixels, script, run.is_right_to_left)
            image, ascent = font.render(run.text, True, pygame.Color(colour)), font.get_ascent()
            if run.font_path and shaping.load_font(run.font_path).face.has_color_png:
                scale = _EMOJI_HEIGHT * pixels / image.height  # a bitmap font has fixed sizes
                image, ascent = pygame.transform.smoothscale_by(image, scale), round(ascent * scale)
            placements.append((image, (left, base_font.get_ascent() - ascent)))
            left += image.width
    line = pygame.Surface((left, base_font.get_height()), pygame.SRCALPHA)
    line.fblits(placements)
    return line


@lru_cache(maxsize=1024)
def _measure_advance(char: str, pixels: int, bold: bool) -> int:
    """Return the column width of `char` in monospaced text."""
    if _needs_fallback(char, mono=True):
        return measure_width(char, pixels, bold)
    sample = char if _BEYOND_FIRA_CODE.match(char) else "0"
    return _select_font(sample, pixels, bold, mono=True).size(sample)[0]


@lru_cache(maxsize=64)
def _load_font(name: str, pixels: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(find_font_file(name), max(pixels, 1))


@lru_cache(maxsize=64)
def _load_run_font(
    path: Path, pixels: int, script: str | None, is_right_to_left: bool
) -> pygame.Font:
    """Return the font at `path`, set to shape text in `script`, an ISO 15924 code such as Arab."""
    font = pygame.Font(path, max(pixels, 1))
    font.set_script(script or "Zyyy")
    font.set_direction(pygame.DIRECTION_RTL if is_right_to_left else pygame.DIRECTION_LTR)
    return font
