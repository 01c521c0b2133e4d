"""The entry points for reading. The reader is selected by content, as extensions are unreliable."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeAlias, TypeGuard

from game.formats.candidates import AmbiguousError, select_maze
from game.formats.native import embedded, level, share
from game.formats.parsed_maze import ParsedMaze, ReadOptions
from game.formats.source import (
    check_length,
    create_read_error,
    decode_text,
    read_file_bytes,
    read_stream_bytes,
)
from game.maze import Blueprint, Maze
from game.runtime import jobs
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.runtime.text import to_single_line

Source: TypeAlias = str | os.PathLike[str]

FORMAT_NAMES = {
    "level": N_("Level file"),
    "share": N_("Share code"),
    "page": N_("Web page"),
    "grid": N_("Grid of symbols"),
    "thin": N_("Thin-wall text"),
    "cells": N_("Table of cells"),
    "movingai": N_("Moving AI map"),
    "picture": N_("Picture"),
    "tiled": N_("Tiled map"),
}
_LARGE_TEXT_LENGTH = 2**23
_IMAGE_SIGNATURES = (b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff", b"II*\0", b"MM\0*")

_SHARE_CODE = re.compile(r"(?<![\w-])[Cc]lew[0-9]{1,4}-[\w-]{8}", re.ASCII)
_TILED = re.compile(r'<map\s[^>]*\borientation=|"type" ?: ?"tilelayer"')
_UNSUPPORTED_SIGNATURES = ("%PDF", "<?xml", "<svg", "<!DOCTYPE", "<!doctype", "<html", "{\\rtf")


@dataclass(frozen=True)
class ReadResult:
    maze: Maze
    format: str  # a key of `FORMAT_NAMES`

    @property
    def is_imported(self) -> bool:
        """Whether the format is foreign, so that the parse relied on heuristics."""
        return self.format not in ("level", "share", "page")


def load(source: Source, **options: Any) -> Maze:
    """Return the maze in `source`: a path, a share code, or "-" for standard input.

    `options` are fields of `ReadOptions`. Raise `MazeError` if it is unreadable or ambiguous.
    """
    return read_source(source, **options).maze


def read_source(source: Source, **options: Any) -> ReadResult:
    """Like `load`, but also return the format."""
    with prefix_errors_with_source(source):
        content, name = fetch_source(source)
        return read(content, name=name, **options)


def load_draft(source: Source, **options: Any) -> Maze | Blueprint:
    """Like `load`, but return an unplayable level as a `Blueprint`."""
    with prefix_errors_with_source(source):
        content, name = fetch_source(source)
        return read_draft(content, name=name, **options)


def read_draft(content: bytes | str, *, name: str = "", **options: Any) -> Maze | Blueprint:
    """Like `load_draft`, for a file's `content`."""
    try:
        return read(content, name=name, **options).maze
    except MazeError:
        if unfinished := read_unfinished(content, options.get("pick")):
            return unfinished
        raise


def load_blueprint(source: Source, **options: Any) -> Blueprint:
    """Return the level in `source` as a `Blueprint`, playable or not."""
    return level.to_blueprint(load_draft(source, **options))


def read(content: bytes | str, *, name: str = "", **options: Any) -> ReadResult:
    """Parse a file's `content` or pasted text, with `options` as for `load`.

    `name` is the file's path. It is the default title, and locates a Tiled map's tilesets.
    """
    read_options = ReadOptions(**options)
    check_length(len(content))
    format, parsed = _parse_content(content, name, read_options)
    if not parsed.details.get("title"):
        parsed.details["title"] = to_single_line(Path(name).stem)
    return ReadResult(parsed.build_maze(read_options), format)


def read_all(content: bytes | str, *, name: str = "", **options: Any) -> list[ReadResult]:
    """Parse every maze in `content`, such as an email with five share codes."""
    try:
        return [read(content, name=name, **options)]
    except AmbiguousError as ambiguity:
        if not (picks := ambiguity.picks):
            raise
    results = []
    for pick in picks:
        jobs.checkpoint()
        results.append(read(content, name=name, **{**options, **pick}))
    return results


def read_with_answers(
    content: bytes | str,
    answers: Mapping[str, int],
    questions: list[AmbiguousError],
    **options: Any,
) -> ReadResult:
    """Like `read`, but resolve each ambiguity and append it to `questions`, for a preview to offer.

    `answers` maps a question's `key` to a candidate index; the default is the most likely one.
    """
    chosen_options: dict[str, Any] = {}
    while True:
        try:
            return read(content, **{**chosen_options, **options})
        except AmbiguousError as ambiguity:
            if not ambiguity.candidates or ambiguity.key in (other.key for other in questions):
                raise
            questions.append(ambiguity)
            chosen_options |= ambiguity.candidates[answers.get(ambiguity.key, 0)].options


def read_unfinished(content: bytes | str, pick: int | None = None) -> Blueprint | None:
    """Return the level if `content` is an unplayable level file or share code; else None."""
    if _is_image(content):
        return None
    if found := _parse_native(decode_text(content), pick):
        try:
            Maze.from_blueprint(found[1])
        except MazeError:
            return found[1]
    return None


def read_source_text(path: Path | None) -> str:
    """Return the `Maze.source_text` of the file at `path`, playable or not; "" if it has none."""
    if path and path.suffix.lower() in (".toml", ".tmx", ".tmj"):
        with suppress(MazeError):
            content = read_file_bytes(path)
            if read_unfinished(content):
                return decode_text(content)
            return read(content, name=str(path)).maze.source_text
    return ""


def fetch_source(source: Source) -> tuple[bytes | str, str]:
    """Return the content of `source`, and its path or "" if it is not a file."""
    if source == "-":
        return (read_stream_bytes(sys.stdin.buffer) if sys.stdin else b""), ""
    if _is_share_code(source):
        return str(source), ""
    if "\0" in os.fspath(source):
        raise create_read_error()
    return read_file_bytes(Path(source)), os.fspath(source)


def describe_source(source: Source) -> str:
    if source == "-":
        return _("standard input")
    return _("share code") if _is_share_code(source) else to_single_line(os.fspath(source), 200)


@contextmanager
def prefix_errors_with_source(source: Source) -> Iterator[None]:
    """Prefix the message of any `MazeError` with the name of `source`."""
    if not isinstance(source, str | os.PathLike):
        raise MazeError(
            _("source must be a path or a share code; got {type}.").format(
                type=type(source).__name__
            )
        )
    try:
        yield
    except MazeError as error:
        error.args = (f"{describe_source(source)}: {error}",)
        raise


def _is_share_code(source: Source) -> bool:
    if not isinstance(source, str) or Path(source[-20:]).suffix[1:].isalnum():
        return False
    return share.is_code(source) and not os.path.lexists(source)


def _parse_native(text: str, pick: int | None) -> tuple[str, Blueprint] | None:
    """Return the format and level of `text` if it is native. `pick` selects among share codes."""
    if level.is_level(text):
        return "level", level.read_blueprint(text)
    if share.is_code(text):
        starts = [found.start() for found in _SHARE_CODE.finditer(text)]
        codes = [text[start:end] for start, end in pairwise([*starts, len(text)])]
        # A reply may quote a code, so remove duplicates.
        codes = list({"".join(code[:40].split()): code for code in codes}.values())
        return "share", share.decode_blueprint(
            select_maze(codes, pick) if len(starts) > 1 else text
        )
    return None


def _is_image(content: bytes | str) -> TypeGuard[bytes]:
    if isinstance(content, str):
        return False
    bitmap = content.startswith(b"BM") and content[6:10] == bytes(4)
    return bitmap or content[8:15] == b"WEBPVP8" or content.startswith(_IMAGE_SIGNATURES)


def _parse_content(content: bytes | str, name: str, options: ReadOptions) -> tuple[str, ParsedMaze]:
    """Return the format and the parse of `content`. Lazy imports shorten the startup."""
    if _is_image(content):
        from game.formats.pictures.picture import read_picture

        return "picture", read_picture(content, options)
    if isinstance(content, bytes) and content.startswith(b"PK\3\4") and b".toml" in content:
        raise MazeError(_("This is a pack of levels. Play, check or convert it, or unzip it."))
    if len(content) > _LARGE_TEXT_LENGTH and content[:1] not in ("<", b"<"):
        from game.formats.text.table import check_size_from_prefix

        lines = content.count(b"\n") if isinstance(content, bytes) else content.count("\n")
        check_size_from_prefix(decode_text(content[: _LARGE_TEXT_LENGTH // 8]), lines)
    text = _strip_quoting(decode_text(content))
    if text[:100].lstrip().startswith(("<", "{")) and _TILED.search(text):
        from game.formats.tiled.reading import read_map

        return "tiled", read_map(text, Path(name).parent if name else None, options)
    if page := embedded.read_levels(text):
        blueprint = share.decode_blueprint(select_maze(page.codes, options.pick))
        return "page", ParsedMaze.from_maze(Maze.from_blueprint(blueprint))
    _check_is_text(text)
    if found := _parse_native(text, options.pick):
        native = ParsedMaze.from_maze(Maze.from_blueprint(found[1]))
        native.source_text = text if found[0] == "level" and level.has_comments(text) else ""
        return found[0], native
    from game.formats.text import cells, grid, movingai, thin

    for format, read_format in (
        ("movingai", movingai.read_movingai),
        ("cells", cells.read_cell_table),
        ("thin", thin.read_thin_walls),
    ):
        if parsed := read_format(text, options):
            return format, parsed
    return "grid", grid.read_grid(text, options)


def _strip_quoting(text: str) -> str:
    """Remove the email quoting (>) or the Markdown fence (```) around `text`."""
    if text.startswith("> ") and not re.search(r"\n[^>\n]", text):
        text = re.sub("(?m)^> ?", "", text)
    if text[:100].lstrip().startswith("```"):
        text = text.lstrip().partition("\n")[2].partition("```")[0]
    return text


def _check_is_text(text: str) -> None:
    """Raise `MazeError` if `text` is blank, binary, or a document such as a PDF."""
    if not text or text.isspace():
        raise MazeError(_("The input is empty. A maze needs at least one row."))
    head = text[:1000]
    if "\0" in head or head.lstrip().startswith(_UNSUPPORTED_SIGNATURES):
        raise MazeError(
            _("Clew cannot read this kind of file. Save it as plain text, CSV, PNG, GIF or JPEG.")
        )
