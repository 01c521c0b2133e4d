"""The table of output formats, and the adapter from each format to its writer.

The game's art is rasterized by `game.view`, which is imported on demand because it loads pygame.
"""

import dataclasses
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from game.art import WORLDS
from game.formats import plain
from game.formats.native import level, share
from game.formats.printing import svg
from game.formats.printing.drawing import Drawing
from game.formats.printing.options import STYLES, ExportOptions
from game.formats.text import movingai
from game.formats.tiled import MAX_MAP_SIDE
from game.formats.tiled import writing as tiled
from game.generators.options import check_choice
from game.generators.recipe import is_seed_title
from game.maze import Maze
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.search import Result, find_shortest_path


class NoSolutionError(MazeError):
    """`solution=True` was given for a maze that has no path."""


Writer: TypeAlias = Callable[[Sequence[Maze], ExportOptions], bytes | str]


@dataclass(frozen=True)
class ExportFormat:
    title: str  # untranslated
    extension: str
    write: Writer = field(repr=False)
    options: tuple[str, ...] = ()  # the `ExportOptions` that apply, besides `COMMON_OPTIONS`
    supports_tiles: bool = True  # keys, doors and all else besides wall and floor
    supports_metadata: bool = True  # author, fog, tip, the cost of mud and the taut thread
    supports_multiple: bool = False  # mazes
    is_image: bool = False  # several mazes are saved as numbered files
    has_tileset: bool = False  # an image that is written beside the file
    # Tiles a side, by style. Beyond them, a printer or another program cannot show the maze.
    max_sides: dict[str, int] = field(default_factory=dict)


def _find_solution(maze: Maze, options: ExportOptions) -> Result | None:
    if not options.solution:
        return None
    if not (result := find_shortest_path(maze)).found:
        raise NoSolutionError(_("There is no way out, so there is no solution to draw."))
    return result


def resolve_world(maze: Maze, options: ExportOptions) -> str:
    """Return the world of `options`, or else that of `maze`. Raise `MazeError` if it is unknown."""
    world = options.world or maze.world or "courtyard"
    check_choice("world", world, WORLDS)
    return world


def _write_level(mazes: Sequence[Maze], options: ExportOptions) -> bytes:
    if mazes[0].source_text:
        return level.rewrite_level(mazes[0].source_text, level.to_blueprint(mazes[0]))
    return level.write_level(mazes[0])


def _write_ascii(mazes: Sequence[Maze], options: ExportOptions) -> str:
    return plain.write_ascii(mazes[0], _find_solution(mazes[0], options))


def _write_png(mazes: Sequence[Maze], options: ExportOptions) -> bytes:
    from game.formats.printing import png

    maze, solution = mazes[0], _find_solution(mazes[0], options)
    if options.style == "lines":
        return png.encode_png(
            png.draw_sheet(Drawing(maze, solution, "in"), options.line_weight), maze
        )
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from game.view import BoardStyle, render_maze

    path = None if solution is None else solution.path
    style = BoardStyle(options.theme, resolve_world(maze, options))
    surface = render_maze(maze, png.choose_tile_size(maze, 8, 48), path, style)
    image = png.create_image(np.asarray(surface.get_view("2")).T)
    colours = style.palette["backdrop"], style.palette["ink"]
    return png.encode_png(png.append_notes(image, Drawing(maze, solution), *colours), maze)


def _write_svg(mazes: Sequence[Maze], options: ExportOptions) -> str:
    maze, solution = mazes[0], _find_solution(mazes[0], options)
    if options.style == "lines":
        return svg.write_lines(Drawing(maze, solution, "in"), options.line_weight)
    return svg.write_art(Drawing(maze, solution), options.theme, resolve_world(maze, options))


def _write_pdf(mazes: Sequence[Maze], options: ExportOptions) -> bytes:
    from game.formats.printing.book import Book

    return Book(mazes, options).write()


def _write_pack(mazes: Sequence[Maze], options: ExportOptions) -> bytes:
    from game.formats.pack import zip_mazes

    title, author, world = options.title or "", options.author or "", options.world or ""
    return zip_mazes(replace_seed_titles(mazes), title=title, author=author, world=world)


def replace_seed_titles(mazes: Sequence[Maze]) -> list[Maze]:
    """Return `mazes` with "Maze 1" and so on instead of each generator's default title."""
    return [
        dataclasses.replace(maze, title=_("Maze {number}").format(number=number))
        if is_seed_title(maze.title)
        else maze
        for number, maze in enumerate(mazes, 1)
    ]


def _write_page(mazes: Sequence[Maze], options: ExportOptions) -> bytes:
    from game.formats.pack import PackEntry
    from game.formats.web.page import Section, write_page

    return write_page([Section(list(map(PackEntry, mazes)))], options)


def _create_tiled_format(
    title: str, extension: str, write: Callable[[Maze, str], str]
) -> ExportFormat:
    """Return the Tiled format `title`. `write` takes a maze and its tileset's file name."""

    def write_map(mazes: Sequence[Maze], options: ExportOptions) -> str:
        return write(mazes[0], get_tileset_filename(mazes[0], options))

    return ExportFormat(
        title,
        extension,
        write_map,
        ("theme", "world"),
        has_tileset=True,
        max_sides=dict.fromkeys(STYLES, MAX_MAP_SIDE),
    )


def get_tileset_filename(maze: Maze, options: ExportOptions) -> str:
    return f"clew-tiles-{resolve_world(maze, options)}-{options.theme}.png"


def _create_walls_only_format(
    title: str, extension: str, write: Callable[[Maze], str]
) -> ExportFormat:
    return ExportFormat(title, extension, lambda mazes, _options: write(mazes[0]), (), False, False)


_IMAGE_OPTIONS = ("solution", "style", "theme", "world", "line_width", "sort")
_BOOK_OPTIONS = (
    "solution",
    "paper",
    "gutter",
    "per_page",
    "orientation",
    "line_width",
    "cover",
    "cover_picture",
    "full_cover",
    "name_line",
    "sort",
)
FORMATS = {
    "level": ExportFormat(N_("Level file"), ".toml", _write_level),
    "html": ExportFormat(
        N_("Web page"), ".html", _write_page, ("world", "sort"), supports_multiple=True
    ),
    "png": ExportFormat(N_("PNG picture"), ".png", _write_png, _IMAGE_OPTIONS, is_image=True),
    "svg": ExportFormat(
        N_("SVG drawing"),
        ".svg",
        _write_svg,
        _IMAGE_OPTIONS,
        is_image=True,
        max_sides={"art": 501, "lines": 2001},
    ),
    "pdf": ExportFormat(
        N_("PDF for print"),
        ".pdf",
        _write_pdf,
        _BOOK_OPTIONS,
        supports_multiple=True,
        max_sides=dict.fromkeys(STYLES, 501),
    ),
    "ascii": ExportFormat(
        N_("ASCII text"), ".txt", _write_ascii, ("solution",), supports_metadata=False
    ),
    "matrix": _create_walls_only_format(N_("0/1 matrix"), ".txt", plain.write_matrix),
    "csv": _create_walls_only_format(N_("CSV table"), ".csv", plain.write_csv),
    "c": _create_walls_only_format(N_("C array"), ".c", plain.write_c),
    "python": _create_walls_only_format(N_("Python list"), ".py", plain.write_python),
    "movingai": _create_walls_only_format(N_("Moving AI map"), ".map", movingai.write_movingai),
    "tmx": _create_tiled_format(N_("Tiled map (XML)"), ".tmx", tiled.write_tmx),
    "tmj": _create_tiled_format(N_("Tiled map (JSON)"), ".tmj", tiled.write_tmj),
    "share": ExportFormat(
        N_("Share code"), ".clew", lambda mazes, _options: f"{share.encode(mazes[0])}\n"
    ),
    "pack": ExportFormat(
        N_("Level pack"), ".zip", _write_pack, ("world", "sort"), supports_multiple=True
    ),
}
COMMON_OPTIONS = ("title", "author", "walls_only")
