"""`clew convert`."""

import os
from argparse import Action, ArgumentParser, Namespace
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec

from game.commands import EXIT_NO_PATH, EXIT_SUCCESS
from game.commands.arguments import add_maze_arguments, get_read_options, read_maze, run_reader
from game.commands.output import OutputTarget, add_output_arguments
from game.commands.terminal import print_error, print_message, run_with_progress
from game.formats import ReadResult, export
from game.formats.pack import Manifest, Pack, PackEntry, is_pack, read_pack, zip_levels
from game.formats.printing.options import ExportOptions
from game.formats.source import decode_text
from game.formats.writers import FORMATS, NoSolutionError
from game.gameplay import campaign
from game.generators.series import rank_by_difficulty
from game.maze import Maze
from game.runtime.errors import MazeError
from game.runtime.i18n import _

_MANIFEST_OPTIONS = {"title", "author", "world"}


class _CampaignFlag(Action):
    """Makes the positional `const` optional, so that `MAZE... OUT` accepts OUT alone.

    An optional MAZE would instead break `clew convert MAZE --force OUT`.
    """

    def __call__(self, parser: ArgumentParser, namespace: Namespace, *_: Any, **__: Any) -> None:
        namespace.campaign, self.const.required = True, False


def configure(parser: ArgumentParser) -> None:
    add_maze_arguments(parser, "+")
    out_help = _("the file to write, or - for standard output")
    out = parser.add_argument("out", metavar="OUT", help=out_help)
    campaign_help = _("convert the whole campaign; MAZE may then be left out")
    parser.add_argument("--campaign", action=_CampaignFlag, nargs=0, const=out, help=campaign_help)
    add_output_arguments(parser)
    parser.epilog = _(
        "Several mazes, or a pack, make a web page (.html), a book (.pdf) or a pack (.zip). "
        "Example: clew convert one.toml two.txt book.pdf --cover --solution"
    )


def run(options: Namespace) -> int:
    if options.campaign:
        options.out = options.out or options.maze.pop()
        options.maze[:0] = [str(world.source) for world in campaign.load_worlds()]
    output, sources = OutputTarget(options.out, options), options.maze
    export.check_limits(output.format, (1, 1), len(sources))
    inputs = [read_input(source, options) for source in sources]
    packs = [item for item in inputs if isinstance(item, Pack)]
    is_single = len(inputs) == 1
    is_rewrite = isinstance(inputs[0], ReadResult) and inputs[0].format == output.format == "level"
    is_repack = is_single and bool(packs) and output.format == "pack"
    is_repack &= output.options.keys() <= _MANIFEST_OPTIONS
    if not (is_rewrite or is_repack) and any(_is_same_file(path, options.out) for path in sources):
        raise MazeError(_("That would overwrite the file that was read. Choose another name."))
    mazes = [maze for item in inputs for maze in list_mazes(item)]
    for source, item in zip(sources, inputs, strict=True):
        for note in item.maze.notes if isinstance(item, ReadResult) else ():
            print_message(note if is_single else f"{source}: {note}")
    if is_repack:
        manifest = msgspec.structs.replace(packs[0].manifest, **output.options)
        output.write_content(replace(packs[0], manifest=manifest).to_zip())
    elif output.format == "pack":
        output.write_content(
            run_with_progress(_("Writing…"), lambda: _build_pack(inputs, output.options))
        )
    elif output.format == "html" and not output.options.keys() & {"sort", "walls_only"}:
        output.write_content(
            run_with_progress(_("Writing…"), lambda: _build_page(sources, inputs, output.options))
        )
    else:
        try:
            output.write(mazes, **_get_default_options(sources[0], inputs, mazes[0], output.format))
        except NoSolutionError as error:
            print_error(str(error))
            return EXIT_NO_PATH
    if FORMATS[output.format].supports_multiple or len(mazes) > 1:
        written = list(map(export.strip_mechanics, mazes)) if options.walls_only else mazes
        if note := run_with_progress(_("Checking…"), lambda: export.describe_unsolvable(written)):
            print_message(note)
    return EXIT_SUCCESS


def read_input(source: str, options: Namespace) -> ReadResult | Pack:
    if not is_pack(source):
        return read_maze(Namespace(**{**vars(options), "maze": source}))
    if any(get_read_options(options).values()):
        raise MazeError(_("The options for reading a maze do not apply to a pack."))
    return run_reader(source, lambda: read_pack(source))


def list_mazes(item: ReadResult | Pack) -> list[Maze]:
    """Return the mazes of `item`. A pack's levels get its world, unless they name their own."""
    if isinstance(item, ReadResult):
        return [item.maze]
    mazes = run_with_progress(_("Reading…"), item.load_mazes)
    return [replace(maze, world=maze.world or item.world) for maze in mazes]


def _get_default_options(
    source: str, inputs: list[ReadResult | Pack], maze: Maze, format: str
) -> dict[str, str]:
    """Return the export options that follow from `inputs`, whose first is `maze` from `source`."""
    packs = [item for item in inputs if isinstance(item, Pack)]
    if FORMATS[format].supports_multiple:
        return {"title": packs[0].title, "author": packs[0].author} if len(packs) == 1 else {}
    defaults = {}
    if "theme" in FORMATS[format].options and not maze.world:  # as it is drawn in play
        defaults["world"] = campaign.resolve_world(maze, Path(source) if _is_file(source) else None)
    return defaults


def _list_entries(item: ReadResult | Pack) -> list[PackEntry]:
    """Return each level of `item`, with the text that has its comments."""
    if isinstance(item, Pack):
        return [
            PackEntry(level.maze, decode_text(level.content), level.optional)
            for level in item.levels
        ]
    return [PackEntry(item.maze, item.maze.source_text)]


def _build_pack(inputs: list[ReadResult | Pack], options: dict[str, Any]) -> bytes:
    """Zip the levels of `inputs`, with the first pack's manifest overridden by `options`."""
    packs = [item for item in inputs if isinstance(item, Pack)]
    manifest = (
        msgspec.structs.replace(packs[0].manifest, title=packs[0].title) if packs else Manifest()
    )
    overrides = {name: options[name] for name in options.keys() & _MANIFEST_OPTIONS}
    entries = []
    for item in inputs:
        for entry in _list_entries(item):
            maze = export.strip_mechanics(entry.maze) if options.get("walls_only") else entry.maze
            if isinstance(item, Pack) and item.world != packs[0].world:
                maze = replace(maze, world=maze.world or item.world)
            entries.append(entry._replace(maze=maze))
    if options.get("sort"):
        entries = [
            entries[index] for index in rank_by_difficulty([entry.maze for entry in entries])
        ]
    return zip_levels(entries, msgspec.structs.replace(manifest, **overrides))


def _build_page(
    sources: list[str], inputs: list[ReadResult | Pack], options: dict[str, Any]
) -> bytes:
    """Return the web page of `inputs`, with a section for each pack and each run of mazes."""
    from game.formats.web.page import Section, write_page

    sections = []
    for are_packs, group in groupby(
        zip(sources, inputs, strict=True), lambda pair: isinstance(pair[1], Pack)
    ):
        if are_packs:
            packs = (item for _source, item in group if isinstance(item, Pack))
            sections += [Section.from_pack(pack, campaign.is_shipped(pack)) for pack in packs]
            continue
        members = list(group)
        entries = [entry for _source, item in members for entry in _list_entries(item)]
        paths = [Path(source) if _is_file(source) else None for source, _item in members]
        world = campaign.resolve_world(entries[0].maze, paths[0])
        levels = [campaign.find_level(path) if path else None for path in paths]
        is_shipped = all(level and campaign.is_shipped(level.pack) for level in levels)
        sections.append(Section(entries, Manifest(world=world), is_shipped))
    return write_page(sections, ExportOptions(**options))


def _is_file(source: str) -> bool:
    """Return whether `source` can be read a second time, unlike standard input or a pipe."""
    return source != "-" and os.path.isfile(source)  # noqa: PTH113 (a share code may be too long)


def _is_same_file(source: str, target: str) -> bool:
    try:
        return Path(source).samefile(target)
    except OSError:
        return False
