"""Assembles a page from the viewer, an index, and one compressed element for each level."""

import base64
import hashlib
import html
import json
import re
import zlib
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import cache
from typing import Any, NamedTuple, Self

import msgspec

from game import art
from game.art.interface import THEMES
from game.art.islands import draw_island
from game.formats.native import embedded, share
from game.formats.pack import Manifest, Pack, PackEntry, zip_levels
from game.formats.printing.options import ExportOptions
from game.formats.source import decode_text
from game.formats.web import graph, sprites, texts
from game.generators.recipe import is_seed_title
from game.maze import Maze, tiles
from game.maze.blueprint import format_symbols
from game.runtime.errors import MazeError
from game.runtime.i18n import LANGUAGES, _, load_catalogue
from game.runtime.jobs import checkpoint
from game.runtime.resources import ASSETS
from game.runtime.text import to_single_line

MAX_SIDE = 1001  # tiles

_VIEWER = ASSETS / "web"
_MODULES = "data run sprites lines board animation input play hud map main"
_MAX_THUMBNAIL_SIDE = 48  # tiles; a larger maze is cropped
# What is left out of the viewer: imports, `export`, comment lines and indentation.
_SOURCE_ONLY = re.compile(
    r"^import [^;]*;\n|^export |^ *//.*\n|^ */\*(?:(?s:.)(?!\*/))*(?s:.)\*/\n|^ +", re.MULTILINE
)


class Section(NamedTuple):
    """A group of levels on the page's map."""

    entries: Sequence[PackEntry]
    manifest: Manifest = Manifest()
    is_translated: bool = False  # whether its titles and tips are keys of Clew's catalogues

    @classmethod
    def from_pack(cls, pack: Pack, is_translated: bool = False) -> Self:
        entries = [
            PackEntry(maze, decode_text(level.content, pack.encoding), level.optional)
            for level, maze in zip(pack.levels, pack.load_mazes(), strict=True)
        ]
        names = {"title": pack.title, "description": pack.description, "world": pack.world}
        return cls(entries, msgspec.structs.replace(pack.manifest, **names), is_translated)


def write_page(sections: Sequence[Section], options: ExportOptions) -> bytes:
    """Return the page that plays `sections`, with the title, author and world of `options`.

    Raise `MazeError` if a level has too many tiles or states.
    """
    sections = _apply_options(sections, options)
    manifest = sections[0].manifest if len(sections) == 1 else Manifest()
    title = to_single_line(options.title or manifest.title)
    author = to_single_line(options.author or manifest.author)
    entries = [entry for section in sections for entry in section.entries]
    codes: list[str] = []
    levels: list[dict[str, Any]] = []
    elements, phrases = [], set[str]()
    for section_index, section in enumerate(sections):
        for maze, _source_text, is_optional in section.entries:
            checkpoint(len(codes) / len(entries))
            world = next(
                name
                for name in (maze.world, section.manifest.world, art.WORLDS[0])
                if name in art.WORLDS
            )
            level = _export_level(maze, world)
            elements.append(_format_data_element("clew-level", level))
            goals = (level["graph"]["hints"] or {}).get("goals", [])
            phrases |= {item["text"] for item in level["legend"] + goals}
            codes.append(share.encode(maze))
            summary = {"world": world, "section": section_index, "optional": is_optional}
            levels.append(_summarize_level(maze) | summary)
    is_pack = len(entries) > 1
    title = title if is_pack else levels[0]["title"]
    manifest = msgspec.structs.replace(manifest, title=title, author=author)
    index = _create_index(sections, levels, phrases) | {"title": title, "author": author}
    replacements = {
        "title": html.escape(f"{title} - Clew" if title else "Clew"),
        "levels": embedded.format_element(
            codes, _zip_sections(sections, manifest) if is_pack else b""
        ),
        "data": "\n".join([_format_data_element("clew-index", index), *elements]),
    }
    return _fill_template(_load_viewer(), replacements).encode(errors="replace")


def _apply_options(sections: Sequence[Section], options: ExportOptions) -> list[Section]:
    """Return `sections` with `options.world` as their scenery. A single level takes all options."""
    is_single = sum(len(section.entries) for section in sections) == 1

    def apply_to_maze(maze: Maze, number: int) -> Maze:
        changes: dict[str, Any] = {"world": maze.world and options.world}
        if is_single:
            changes |= {"title": options.title, "author": options.author}
        elif is_seed_title(maze.title):
            changes["title"] = _("Maze {number}").format(number=number)
        return replace(maze, **{name: value for name, value in changes.items() if value})

    return [
        Section(
            [
                entry._replace(maze=apply_to_maze(entry.maze, number))
                for number, entry in enumerate(entries, 1)
            ],
            msgspec.structs.replace(manifest, world=options.world or manifest.world),
            is_translated,
        )
        for entries, manifest, is_translated in sections
    ]


def _export_level(maze: Maze, world: str) -> dict[str, Any]:
    """Return the viewer's data for `maze` in `world`. Raise `MazeError` if it is too large."""
    if max(maze.rows, maze.cols) > MAX_SIDE:
        message = _("A web page takes up to {limit} tiles a side; got {rows}×{cols}.")
        raise MazeError(message.format(limit=MAX_SIDE, rows=maze.rows, cols=maze.cols))
    return {
        "graph": graph.export_graph(maze),
        "board": sprites.export_board(maze, world),
        "legend": sprites.export_legend(maze),
        "exits": maze.exits,
        "gems": tiles.find_tiles(maze.symbols, tiles.GEM),
        "fog": maze.fog,
        "taut": maze.taut,
        "pen": maze.pen,
        "isPuzzle": maze.is_puzzle,
    }


def _summarize_level(maze: Maze) -> dict[str, Any]:
    """Return the part of a `LevelSummary` that `maze` determines.

    Players' progress is stored under `key`, so its value for an existing maze must never change.
    """
    rules = f"{maze} {maze.moves} {maze.fog} {maze.taut} {maze.pen}"
    visible = maze.symbols[:_MAX_THUMBNAIL_SIDE, :_MAX_THUMBNAIL_SIDE]
    return {
        "key": hashlib.sha256(rules.encode()).hexdigest()[:16],
        "title": "" if is_seed_title(maze.title) else to_single_line(maze.title),
        "author": to_single_line(maze.author),
        "tip": to_single_line(maze.tip, 400),
        "thumbnail": [] if maze.fog else format_symbols(visible).split(),
    }


def _create_index(
    sections: Sequence[Section], levels: list[dict[str, Any]], phrases: set[str]
) -> dict[str, Any]:
    """Return the `Index`. `phrases` are texts that the viewer translates by their wording."""
    worlds = sorted({level["world"] for level in levels})
    islands = {level["section"]: level["world"] for level in reversed(levels)}
    for section in (section for section in sections if section.is_translated):
        phrases |= {section.manifest.title, section.manifest.description}
        phrases |= {
            text for entry in section.entries for text in (entry.maze.title, entry.maze.tip)
        }
    catalogues = {code: load_catalogue(code) for code in LANGUAGES}
    return {
        "levels": levels,
        "sections": [
            {
                "title": to_single_line(section.manifest.title),
                "description": section.manifest.description,
                "island": draw_island(islands[index]) if len(levels) > 1 else "",
                "isTranslated": section.is_translated,
            }
            for index, section in enumerate(sections)
        ],
        "languages": {
            code.replace("_", "-"): {
                "name": LANGUAGES[code],
                "messages": texts.list_messages(catalogue),
                "phrases": {text: catalogue.gettext(text) for text in sorted(phrases) if text},
            }
            for code, catalogue in catalogues.items()
        },
        "themes": {
            name: {
                "interface": asdict(theme),
                "palettes": {
                    world: art.get_palette(name, world, surround="sky") for world in worlds
                },
            }
            for name, theme in THEMES.items()
        },
        "figures": sprites.export_figures(),
        "tileColours": {chr(symbol): art.get_colour_name(symbol) for symbol in tiles.ALL},
        "pieces": sprites.export_pieces() if len(levels) > 1 else {},
    }


def _zip_sections(sections: Sequence[Section], manifest: Manifest) -> bytes:
    """Return one zipped pack of all `sections`, in which each level keeps its scenery."""
    entries = [
        entry._replace(maze=replace(entry.maze, world=entry.maze.world or section.manifest.world))
        if len(sections) > 1
        else entry
        for section in sections
        for entry in section.entries
    ]
    return zip_levels(entries, manifest)


def _format_data_element(class_name: str, data: object) -> str:
    """Return an inert element with `data` as deflated JSON in Base64, so that no text is markup."""
    content = zlib.compress(
        json.dumps(data, separators=(",", ":"), default=msgspec.to_builtins).encode(), 7
    )
    encoded = base64.b64encode(content).decode()
    return f'<script type="text/plain" class="{class_name}">{encoded}</script>'


def _fill_template(template: str, replacements: dict[str, str]) -> str:
    """Replace each `$name` or `<!--$name-->` that is a key of `replacements`, in one pass."""
    pattern = rf"(?:<!--)?\$({'|'.join(replacements)})\b(?:-->)?"
    return re.sub(pattern, lambda match: replacements[match[1]], template)


@cache
def _load_viewer() -> str:
    """Return the HTML template with its icons, style and scripts filled in."""

    def read_source(name: str) -> str:
        return _SOURCE_ONLY.sub("", (_VIEWER / name).read_text("utf-8"))

    def read_icon(match: re.Match[str]) -> str:
        source = (ASSETS / "icons" / f"{match[1]}.svg").read_text("utf-8")
        return re.sub(r"\s*\n\s*", "", re.sub('xmlns="[^"]*"', 'aria-hidden="true"', source))

    template = re.sub(r"<!--icon ([\w-]+)-->", read_icon, read_source("page.html"))
    modules = "".join(read_source(f"{name}.js") for name in _MODULES.split())
    viewer = _format_data_element("clew-viewer", f'"use strict";{modules}')
    style, loader = read_source("page.css"), read_source("loader.js")
    return _fill_template(
        template,
        {"style": f"<style>{style}</style>", "viewer": f"{viewer}\n<script>{loader}</script>"},
    )
