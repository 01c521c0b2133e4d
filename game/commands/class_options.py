"""The options that `solve`, `watch`, `mark` and `grade` share: engines and conventions."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress

from game.maze import Direction, Maze
from game.runtime.i18n import _
from game.search import ENGINES
from game.search.order import parse_order
from game.teaching.marking.exercises import read_exercise_order
from game.teaching.marking.mark import Convention


def add_engine_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--engine",
        action="append",
        type=str.lower,
        choices=ENGINES,
        metavar="NAME",
        help=_("one of {engines}; may be repeated (default: dfs, then bfs)").format(
            engines=", ".join(ENGINES)
        ),
    )


def add_order_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--order",
        help=_(
            "the order in which directions are tried, such as E,S,W,N or RDLU; name each once, "
            "and diagonals as SE or down-right"
        ),
    )


def add_convention_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--count-from",
        type=int,
        choices=(0, 1),
        default=0,
        help=_("the number that answers give the first row and column (default: 0)"),
    )
    add("--xy", action="store_true", help=_("answers give the column before the row"))


def get_direction_order(
    options: Namespace, maze: Maze, source: str
) -> tuple[Direction, ...] | None:
    """Return the order from `--order`, or else the one that the exercise `source` records."""
    if options.order is None:
        return read_exercise_order(source, maze.moves)
    return parse_order(options.order, maze.moves)


def get_convention(options: Namespace) -> Convention:
    return Convention(options.count_from, options.xy)


def parse_positive_float(text: str) -> float:
    with suppress(ValueError):
        if 0 < (number := float(text)) < math.inf:
            return number
    message = _("must be a number greater than 0; got {text}")
    raise ArgumentTypeError(message.format(text=repr(text[:40])))


def parse_positive_int(text: str) -> int:
    with suppress(ValueError):
        if (number := int(text)) > 0:
            return number
    message = _("must be an integer greater than 0; got {text}")
    raise ArgumentTypeError(message.format(text=repr(text[:40])))
