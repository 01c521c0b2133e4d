"""Converts text in any script to positioned glyphs: font fallback, bidi reordering and shaping."""

import os
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as harfbuzz
from bidi import algorithm as bidi

from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.resources import find_font_file

_FONT_DIRECTORIES = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    *("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
)
_JOINERS = "\u200c\u200d"
_EMOJI_SELECTOR = "\ufe0f"
_INVISIBLE = frozenset(f"{_JOINERS}\ufe0e{_EMOJI_SELECTOR}")  # a font needs no glyph for these
_SKIN_TONES = "\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"


class Glyph(NamedTuple):
    font_path: Path
    glyph_id: int
    x: float  # in ems from the left end of the baseline, with y pointing up
    y: float


class TextRun(NamedTuple):
    """Consecutive characters with one font and one direction, in logical order."""

    text: str
    font_path: Path | None  # None if no font has them
    is_right_to_left: bool


@cache
def load_font(path: Path) -> Any:
    """Return the HarfBuzz font at `path`. A file that is not a font has no glyphs."""
    return harfbuzz.Font(harfbuzz.Face(harfbuzz.Blob.from_file_path(path)))


@lru_cache(1024)
def shape_line(text: str, bold: bool) -> tuple[list[Glyph], float]:
    """Return the glyphs of `text` from left to right, and its width in ems.

    Raise `MazeError` naming each character that no font has.
    """
    if missing := [cluster for cluster in _split_clusters(text) if not _find_font(cluster, bold)]:
        names = ", ".join(
            f"{cluster} (U+{ord(cluster[0]):04X})" for cluster in dict.fromkeys(missing)
        )
        message = _(
            "No installed font has {characters}, in “{text}”. "
            "Install a font that does, such as one of the Noto fonts, or change the text."
        )
        raise MazeError(message.format(characters=names, text=text))
    glyphs, pen_x = [], 0.0
    for run in split_runs(text, bold):
        assert run.font_path is not None
        font, buffer = load_font(run.font_path), create_buffer(run)
        harfbuzz.shape(font, buffer)
        unit = 1 / font.face.upem
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            x, y = pen_x + position.x_offset * unit, position.y_offset * unit
            glyphs.append(Glyph(run.font_path, info.codepoint, x, y))
            pen_x += position.x_advance * unit
    return glyphs, pen_x


def split_runs(text: str, bold: bool) -> Iterator[TextRun]:
    """Yield the runs of `text` from left to right, each with the first font that has it."""
    clusters = _split_clusters(text)
    for (level, path), entries in groupby(
        _reorder_clusters(clusters), lambda entry: (entry[1], _find_font(clusters[entry[0]], bold))
    ):
        run_text = "".join(clusters[index] for index, _level in sorted(entries))
        yield TextRun(run_text, path, level % 2 == 1)


def create_buffer(run: TextRun) -> Any:
    """Return a HarfBuzz buffer with the text, direction and detected script of `run`."""
    buffer = harfbuzz.Buffer()
    buffer.add_str(run.text)
    buffer.direction = "rtl" if run.is_right_to_left else "ltr"
    buffer.guess_segment_properties()
    return buffer


def _split_clusters(text: str) -> list[str]:
    """Split `text` into base characters, each with the marks and joined emoji that modify it."""
    clusters: list[str] = []
    for char in text:
        category = unicodedata.category(char)
        is_modifier = category[0] == "M" or char in _JOINERS + _SKIN_TONES
        if clusters and (is_modifier or (category == "So" and clusters[-1].endswith("\u200d"))):
            clusters[-1] += char
        else:
            clusters.append(char)
    return clusters


def _reorder_clusters(clusters: list[str]) -> list[tuple[int, int]]:
    """Return the index and embedding level of each of `clusters`, from left to right.

    These are the steps of `bidi.get_display`, whose result has neither indices nor levels.
    """
    bases = "".join(cluster[0] if cluster[0].isprintable() else " " for cluster in clusters)
    level = bidi.get_base_level(bases)
    storage = bidi.get_empty_storage() | {"base_level": level, "base_dir": "LR"[level]}
    bidi.get_embedding_levels(bases, storage)
    for index, entry in enumerate(storage["chars"]):
        entry["index"] = index
    for apply_rules in (
        bidi.explicit_embed_and_overrides,
        bidi.resolve_weak_types,
        bidi.resolve_neutral_types,
        bidi.resolve_implicit_levels,
        bidi.reorder_resolved_levels,
    ):
        apply_rules(storage, False)
    return [(entry["index"], entry["level"]) for entry in storage["chars"]]


@lru_cache(4096)
def _find_font(cluster: str, bold: bool) -> Path | None:
    """Return the first font that has every character of `cluster`, or None."""
    code_points = [ord(char) for char in cluster if char not in _INVISIBLE]
    is_emoji = _EMOJI_SELECTOR in cluster or cluster[0] >= "\U0001f000"
    for path in _iterate_font_paths(bold, is_emoji):
        if all(map(load_font(path).get_nominal_glyph, code_points)):
            return path
    return None


def _iterate_font_paths(bold: bool, is_emoji: bool) -> Iterator[Path]:
    """Yield Clew's own fonts, then the installed ones, which are listed only if they are needed."""
    weight = "Bold" if bold else "Regular"
    if is_emoji:
        yield from (path for path in _list_installed_fonts(weight) if "emoji" in path.name.lower())
    yield from map(find_font_file, (f"NotoSans-{weight}.ttf", f"NotoSansSC-{weight}.otf"))
    yield from _list_installed_fonts(weight)


@cache
def _list_installed_fonts(weight: str) -> list[Path]:
    """Return the installed font files, those most like Noto Sans in `weight` first."""

    def rank_font(path: Path) -> tuple[bool, bool, bool, int, str]:
        name = path.stem
        is_other_weight = not name.endswith(f"-{weight}")
        return "NotoSans" not in name, "Sans" not in name, is_other_weight, len(name), name

    paths = (
        path
        for directory in (find_font_file("NotoSans-Regular.ttf").parent, *_FONT_DIRECTORIES)
        for path in Path(os.path.expandvars(directory)).expanduser().rglob("*.[otOT][tT][fcFC]")
        # macOS's LastResort has a placeholder for every character.
        if os.access(path, os.R_OK) and path.is_file() and path.stem != "LastResort"
    )
    return sorted(paths, key=rank_font)
