"""`clew generate`."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from functools import partial
from typing import Any

from game import generators
from game.commands import EXIT_SUCCESS
from game.commands.arguments import parse_size
from game.commands.output import OutputTarget, add_output_arguments
from game.commands.terminal import run_with_progress
from game.formats import export
from game.generators import ALGORITHMS, Recipe
from game.maze import MOVE_RULES
from game.runtime.errors import MazeError
from game.runtime.i18n import _


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--size",
        type=parse_size,
        required=True,
        metavar="ROWSxCOLS",
        help=_("in tiles, walls included: 5 to 8,192 a side (scatter: from 1; puzzle: 7 to 15)"),
    )
    add(
        "--algorithm",
        default="backtracker",
        type=str.lower,
        metavar="NAME",
        help=_("see below (default: backtracker)"),
    )
    add("--seed", type=int, metavar="N", help=_("the same seed gives the same maze"))
    add("--moves", choices=MOVE_RULES, default="4", help=_("the move rule (default: 4)"))
    add("-o", "--output", default="-", metavar="FILE", help=_("by default, standard output"))
    add(
        "--count",
        type=int,
        default=1,
        metavar="N",
        help=_("how many mazes, up to 500, with seeds counting up"),
    )
    add(
        "--grow-to",
        type=parse_size,
        metavar="ROWSxCOLS",
        help=_(
            "the size of the last of them; with --sort, each is chosen from several so that size "
            "and difficulty rise together"
        ),
    )
    _add_shape_arguments(parser)
    add_output_arguments(parser)
    parser.formatter_class = RawDescriptionHelpFormatter
    lines = [f"  {name:<14} {_(algorithm.description)}" for name, algorithm in ALGORITHMS.items()]
    example = _(
        "Example: clew generate --size 15x11 --grow-to 51x39 --count 12 --sort --cover -o book.pdf"
    )
    parser.epilog = "\n".join([_("algorithms:"), *lines, "", example])


def _add_shape_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(_("shaping the maze"))
    add = group.add_argument
    add(
        "--loops",
        type=float,
        metavar="SHARE",
        help=_(
            "the share of dead ends to open, from 0 (default) to 1; not for scatter, caves or "
            "puzzle"
        ),
    )
    add(
        "--ends",
        choices=generators.ENDS,
        help=_(
            "where the entry and exit go: the corners (default), far apart (farthest possible in "
            "a perfect maze), or openings in the outer wall; not for puzzle"
        ),
    )
    add(
        "--density",
        type=float,
        metavar="SHARE",
        help=_("scatter: the chance of a wall, from 0 to 1 (default: 0.3)"),
    )
    add("--allow-blocked", action="store_true", help=_("scatter: open no walls to make a way out"))
    add(
        "--difficulty",
        type=int,
        choices=generators.DIFFICULTIES,
        help=_("quest and puzzle: how hard it is (default: 3)"),
    )
    mechanics = [
        _("{algorithm}: any of {names}").format(algorithm=name, names=",".join(kind.mechanics))
        for name, kind in ALGORITHMS.items()
        if kind.mechanics
    ]
    add("--mechanics", metavar="NAMES", help="; ".join(mechanics))
    shape = group.add_mutually_exclusive_group().add_argument
    shape("--shape", choices=generators.SHAPES, type=str.lower, help=_("fill a built-in shape"))
    shape("--mask", metavar="PICTURE", help=_("fill the figure in a picture"))
    shape("--text", help=_("fill the letters of a text of up to 200 characters"))


def run(options: Namespace) -> int:
    output = OutputTarget(options.output, options)
    rows, cols = options.size
    recipe = Recipe(
        rows,
        cols,
        options.algorithm,
        options.seed,
        options.moves,
        _build_generator_options(options),
    )
    for largest in (options.size, options.grow_to or options.size):
        export.check_limits(output.format, largest, options.count, options.style)
    if options.grow_to and options.count == 1:
        raise MazeError(_("--grow-to needs --count, to say how many mazes to make."))
    generate_series = partial(
        generators.generate_series,
        recipe,
        options.count,
        options.grow_to,
        rising=bool(options.sort),
    )
    output.write(run_with_progress(_("Generating…"), generate_series))
    return EXIT_SUCCESS


def _build_generator_options(options: Namespace) -> dict[str, Any]:
    names = ("loops", "ends", "density", "difficulty", "mechanics")
    generator_options = {name: getattr(options, name) for name in names}
    if options.allow_blocked:
        generator_options["solvable"] = False
    if options.shape is not None:
        generator_options["mask"] = options.shape
    if options.mask is not None:
        generator_options["mask"] = generators.mask_from_picture(options.mask)
    if options.text is not None:
        generator_options["mask"] = generators.mask_from_text(options.text)
    return generator_options
