"""Renders and saves mazes in a format of `writers.FORMATS`, after checking its limits."""

import dataclasses
import io
import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

from game.formats.printing.options import ExportOptions
from game.formats.tiled import writing as tiled
from game.formats.writers import (
    FORMATS,
    NoSolutionError,
    get_tileset_filename,
    replace_seed_titles,
    resolve_world,
)
from game.generators.options import check_choice
from game.generators.series import sort_by_difficulty
from game.maze import Maze, TooManyStatesError, tiles
from game.maze.masks import to_grid
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.runtime.jobs import checkpoint
from game.runtime.text import to_single_line
from game.runtime.user_files import write_atomically
from game.search import search

MAX_MAZES = 500  # in a book or a pack


class ExistsError(MazeError):
    """The output file exists. `replace=True` overwrites it."""


class MechanicsLostError(MazeError):
    """The format cannot represent some of the maze's mechanics. `walls_only=True` drops them."""


def save(
    mazes: Maze | Sequence[Maze],
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    replace: bool = False,
    **options: Any,
) -> None:
    """Write `mazes` to `path` in `format`, which defaults to the one that the extension names.

    `options` are fields of `ExportOptions`. Raise `ExistsError` if `path` exists, unless `replace`.
    In an image format, several mazes are saved by `save_numbered`.
    """
    path = Path(path)
    format = format or infer_format(path)
    check_choice("format", format, FORMATS)
    if FORMATS[format].is_image and not isinstance(mazes, Maze) and len(mazes) > 1:
        save_numbered(mazes, path, format, replace=replace, **options)
        return
    check_output_path(path, replace)
    write_file(path, render(mazes, format, **options), replace)
    write_tileset(path, mazes if isinstance(mazes, Maze) else mazes[0], format, **options)


def save_numbered(
    mazes: Sequence[Maze], path: Path, format: str, *, replace: bool = False, **options: Any
) -> list[Path]:
    """Write an image of each of `mazes`, and return the paths: "a.svg" gives "a-01.svg" and so on.

    With the option `solution`, each solvable maze also gets "a-01-answer.svg". No file is written
    until all are rendered and every path is known to be writable.
    """
    check_limits(format, (1, 1), len(mazes))
    export_options = ExportOptions(**options)
    mazes = replace_seed_titles(sort_by_difficulty(mazes) if export_options.sort else mazes)
    contents = {}
    for number, maze in enumerate(mazes, 1):
        checkpoint(number / len(mazes))
        stem = f"{path.stem}-{number:0{max(len(str(len(mazes))), 2)}}"
        for solution in (False, True)[: 1 + export_options.solution]:
            target = path.with_stem(stem + "-answer" * solution)
            check_output_path(target, replace)
            with suppress(NoSolutionError):
                contents[target] = render(maze, format, **options | {"solution": solution})
    for target, content in contents.items():
        write_file(target, content, replace)
    return list(contents)


def write_tileset(path: Path, maze: Maze, format: str, **options: Any) -> None:
    """Write the tileset image beside `path`.

    An existing image keeps its pixels, as the user may have edited them. If an earlier release
    wrote it with fewer tiles, the missing ones are added.
    """
    if not FORMATS[format].has_tileset:
        return
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from PIL import Image

    from game.view import BoardStyle
    from game.view.tileset import render_tileset_png

    export_options = ExportOptions(**options)
    target = path.with_name(get_tileset_filename(maze, export_options))
    style = BoardStyle(export_options.theme, resolve_world(maze, export_options))
    content = render_tileset_png(style, tiled.TILE_PIXELS, tiled.COLUMNS, tiled.ROWS)
    if not target.exists():
        write_file(target, content, False)
        return
    with suppress(OSError):  # a file that is not an image is left unchanged
        old, new = (
            Image.open(io.BytesIO(data)).convert("RGBA") for data in (target.read_bytes(), content)
        )
        if old.width == new.width and old.height < new.height:
            for left, top in product(
                range(0, old.width, tiled.TILE_PIXELS), range(0, old.height, tiled.TILE_PIXELS)
            ):
                cell = old.crop((left, top, left + tiled.TILE_PIXELS, top + tiled.TILE_PIXELS))
                if cell.getbbox():
                    new.paste(cell, (left, top))
            new.save(stream := io.BytesIO(), "PNG")
            write_file(target, stream.getvalue(), True)


def write_file(path: Path, content: bytes, replace: bool) -> None:
    check_output_path(path, replace)
    try:
        write_atomically(path, content)
    except OSError as error:
        raise _create_write_error(path, error.strerror) from None


def render(mazes: Maze | Sequence[Maze], format: str, **options: Any) -> bytes:
    """Return the content that `save` would write for `mazes`, `format` and `options`."""
    mazes = [mazes] if isinstance(mazes, Maze) else mazes
    export_options = ExportOptions(**options)
    mazes = prepare_mazes(mazes, format, export_options)
    if len(mazes) > 1 and FORMATS[format].is_image:
        raise MazeError(_("Each maze is a picture of its own, so several need a file name."))
    content = FORMATS[format].write(mazes, export_options)
    return content.encode() if isinstance(content, str) else content


def prepare_mazes(mazes: Sequence[Maze], format: str, options: ExportOptions) -> Sequence[Maze]:
    """Return `mazes` with `options` applied. Raise `MazeError` if `format` cannot hold them."""
    check_limits(format, (1, 1), len(mazes))
    if options.walls_only:
        mazes = list(map(strip_mechanics, mazes))
    if len(mazes) == 1 and not FORMATS[format].supports_multiple:
        overrides = {"title": options.title, "author": options.author}
        names: dict[str, Any] = {name: text for name, text in overrides.items() if text is not None}
        mazes = [dataclasses.replace(mazes[0], **names)] if names else mazes
    for maze in mazes:
        check_representable(maze, format, options.style)
    return sort_by_difficulty(mazes) if options.sort and len(mazes) > 1 else mazes


def strip_mechanics(maze: Maze) -> Maze:
    """Return `maze` with every tile but walls turned to floor, and without a taut thread or pen."""
    return dataclasses.replace(maze, terrain=to_grid(maze.terrain != tiles.WALL), taut=False, pen=0)


def infer_format(path: Path) -> str:
    extension = {".h": ".c", ".cpp": ".c", ".htm": ".html"}.get(
        path.suffix.lower(), path.suffix.lower()
    )
    for name, format in FORMATS.items():
        if format.extension == extension:
            return name
    known = " ".join(dict.fromkeys(format.extension for format in FORMATS.values()))
    message = _("{file}: the extension names no format. Use one of {known}, or --format.")
    raise MazeError(message.format(file=to_single_line(str(path), 200), known=known))


def check_representable(maze: Maze, format: str, style: str | None = None) -> None:
    """Raise `MechanicsLostError` naming the mechanics of `maze` that `format` cannot hold."""
    check_limits(format, (maze.rows, maze.cols), 1, style)
    exporter = FORMATS[format]
    supported = tiles.ALL if exporter.supports_metadata else tiles.TEXT_SYMBOLS
    unsupported = maze.tile_types.translate(None, supported if exporter.supports_tiles else b"")
    lost = [tiles.TILES[tile].name for tile in unsupported]
    if not exporter.supports_metadata:
        lost += [N_("Taut thread")] * maze.taut + [N_("Pen")] * bool(maze.pen)
    if lost:
        message = _(
            "{format} cannot hold these, so they would be lost: {tiles}. "
            "Use a level file, or ask for the walls only."
        )
        names = ", ".join(dict.fromkeys(map(_, lost)))
        raise MechanicsLostError(message.format(format=_(FORMATS[format].title), tiles=names))


def check_limits(format: str, size: tuple[int, int], count: int, style: str | None = None) -> None:
    """Raise `MazeError` if `count` mazes of `size` exceed the limits of `format` and `style`."""
    check_choice("format", format, FORMATS)
    if count != 1 and not (FORMATS[format].supports_multiple or FORMATS[format].is_image):
        raise MazeError(
            _(
                "Only a PDF book, a web page or a pack (.zip) holds several mazes. "
                "SVG and PNG give a file for each."
            )
        )
    if not 1 <= count <= MAX_MAZES:
        raise MazeError(
            _("A book or a pack must have 1 to {limit} mazes; got {count}.").format(
                limit=MAX_MAZES, count=count
            )
        )
    if max(size) > (limit := FORMATS[format].max_sides.get(style or "art", max(size))):
        message = _("{format} takes up to {limit} tiles a side. Use PNG for a larger maze.")
        raise MazeError(message.format(format=_(FORMATS[format].title), limit=limit))


def check_output_path(path: Path, replace: bool) -> None:
    """Raise `MazeError` if `path` is not writable, or if it exists and not `replace`."""
    try:
        if not path.parent.is_dir():
            raise _create_write_error(path, _("there is no such folder"))
        if path.exists() and not path.is_file():
            raise _create_write_error(path, _("it is a folder or a device"))
        if path.exists() and not replace:
            raise ExistsError(
                _("{file} exists already.").format(file=to_single_line(str(path), 200))
            )
        if path.exists() and not os.access(path, os.W_OK):
            raise _create_write_error(path, _("it is read-only"))
    except OSError as error:
        raise _create_write_error(path, error.strerror) from None


def describe_losses(maze: Maze, format: str) -> list[str]:
    """Return a sentence for each detail of `maze`, other than its title, that `format` drops."""
    lost = []
    if format == "movingai":
        lost.append(_("A Moving AI map keeps no entry or exit, and its move rule is 8-strict."))
    if not FORMATS[format].supports_metadata and (maze.author or maze.fog or maze.tip):
        lost.append(_("This format keeps no title, author, fog or tip."))
    if (
        not FORMATS[format].supports_metadata
        and tiles.has_trait(maze.tile_types, tiles.Trait.WEIGHTED)
        and maze.mud != Maze.mud
    ):
        lost.append(_("This format does not keep the cost of mud."))
    return lost


def describe_unsolvable(mazes: Sequence[Maze]) -> str:
    """Return a sentence that names those of `mazes` that have no path, or ""."""
    names = []
    for number, maze in enumerate(mazes, 1):
        checkpoint(number / len(mazes))
        with suppress(TooManyStatesError):
            if not search(maze).found:
                names.append(maze.title or str(number))
    titles = to_single_line(", ".join(names), 300)
    return titles and _("There is no way out of: {titles}").format(titles=titles)


def _create_write_error(path: Path, reason: str | None) -> MazeError:
    message = _("Cannot write {file}: {reason}.")
    return MazeError(message.format(file=to_single_line(str(path), 200), reason=reason))
