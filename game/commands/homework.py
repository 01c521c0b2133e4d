"""`clew homework`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.commands import EXIT_SUCCESS
from game.commands.arguments import add_maze_arguments, parse_size
from game.commands.convert import list_mazes, read_input
from game.commands.terminal import print_message, run_with_progress
from game.formats.printing.page_format import PAPERS
from game.generators import Recipe
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_printable, to_single_line
from game.search.engines import ENGINES
from game.search.order import parse_order
from game.teaching.homework import output
from game.teaching.homework.exercises import (
    Assignment,
    Exercise,
    create_exercises,
    generate_exercises,
)


def configure(parser: ArgumentParser) -> None:
    add_maze_arguments(parser, "*")
    add = parser.add_argument
    add("-o", "--output", required=True, type=Path, metavar="FOLDER", help=_("the folder to fill"))
    add(
        "--force",
        action="store_true",
        help=_("replace the homework that is in the folder, all of it or none; other files stay"),
    )
    engines = _("may be repeated; by default dfs and bfs. One of: {names}")
    add(
        "--engine",
        action="append",
        choices=ENGINES,
        type=str.lower,
        metavar="NAME",
        help=engines.format(names=", ".join(ENGINES)),
    )
    add("--order", help=_("the order in which directions are tried, such as E,S,W,N"))
    add("--matrix", action="store_true", help=_("print the maze as 0 and 1"))
    add(
        "--contents",
        action="store_true",
        help=_("add a column for the whole stack or queue; the key always has it, up to 8 cells"),
    )
    add("--title", default="", help=_("the title to give it"))
    add("--paper", choices=PAPERS, type=str.lower, default="a4", help=_("the paper (default: a4)"))
    add = parser.add_argument_group(_("random mazes, if no MAZE is given")).add_argument
    add(
        "--count",
        type=int,
        metavar="N",
        help=_("how many different exercises, up to 500 (default: 30)"),
    )
    add(
        "--size",
        type=parse_size,
        metavar="ROWSxCOLS",
        help=_("4 to 20 a side, without any border (default: 6x6)"),
    )
    add("--no-path", type=int, metavar="N", help=_("how many of them have no way out"))
    add("--seed", type=int, metavar="N", help=_("the same seed gives the same exercises"))
    parser.epilog = _(
        "A MAZE may have 31 tiles a side, and 1,000 steps in a trace. Example: clew homework "
        "--count 30 --order E,S,W,N -o week-3"
    )


def run(options: Namespace) -> int:
    output_directory: Path = options.output
    if (existing_files := output.list_existing_files(output_directory)) and not options.force:
        problem = _("{file} exists already.").format(
            file=to_single_line(str(existing_files[0]), 200)
        )
        raise MazeError(_("{problem} Add --force to replace it.").format(problem=problem))
    exercises = _load_exercises(options) if options.maze else _generate_exercises(options)
    run_with_progress(_("Writing…"), lambda: output.write_homework(exercises, output_directory))
    for name in (output.SHEETS_FILENAME, output.KEY_FILENAME, output.MAZES_DIRECTORY):
        print(to_printable(str(output_directory / name)))
    return EXIT_SUCCESS


def _load_exercises(options: Namespace) -> list[Exercise]:
    if any(getattr(options, name) is not None for name in ("count", "size", "seed", "no_path")):
        raise MazeError(_("--count, --size, --seed and --no-path are for random mazes only."))
    mazes = [maze for source in options.maze for maze in list_mazes(read_input(source, options))]
    for number, maze in enumerate(mazes, 1):
        for note in maze.notes:
            print_message(f"{number}: {note}")
    assignment = _create_assignment(options, mazes[0].moves)
    return run_with_progress(_("Generating…"), lambda: create_exercises(mazes, assignment))


def _generate_exercises(options: Namespace) -> list[Exercise]:
    if any(
        value is not None for value in (options.wall, options.tile, options.entry, options.exit)
    ):
        raise MazeError(_("--wall, --tile, --from and --to need a MAZE to read."))
    rows, cols = options.size or (6, 6)
    recipe = Recipe(rows, cols, "scatter", options.seed, options.moves or "4")
    count = 30 if options.count is None else options.count
    assignment, no_path = _create_assignment(options, recipe.moves), options.no_path or 0
    exercises = run_with_progress(
        _("Generating…"),
        lambda: generate_exercises(recipe, count, assignment, no_path, options.border),
    )
    if options.seed is None:
        print_message(_("To make the same again, add --seed {seed}").format(seed=recipe.seed))
    return exercises


def _create_assignment(options: Namespace, moves: str) -> Assignment:
    engines = tuple(dict.fromkeys(options.engine or Assignment.engines))
    order = parse_order(options.order, moves) if options.order else None
    return Assignment(
        engines, order, options.matrix, options.contents, options.title, options.paper
    )
