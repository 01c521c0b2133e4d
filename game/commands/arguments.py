"""Input arguments shared by the commands that read mazes."""

import glob
import re
import unicodedata
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import Any, TypeVar

from game.commands.terminal import run_with_progress
from game.formats import ReadResult, read_source
from game.maze import MOVE_RULES, Position
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line

T = TypeVar("T")


def add_maze_arguments(parser: ArgumentParser, nargs: str | None = None) -> None:
    """Add the MAZE argument, repeated as `nargs` specifies, and the reading options to `parser`."""
    parser.add_argument(
        "maze", metavar="MAZE", nargs=nargs, help=_("a file, a share code, or - for standard input")
    )
    add = parser.add_argument_group(_("reading the maze")).add_argument
    add(
        "--wall",
        metavar="SYMBOLS",
        help=_("the symbols or tile ids that are walls; in a picture, dark or light"),
    )
    add("--border", action="store_true", help=_("wrap it in a wall, so that its first cell is 1,1"))
    add("--tile", type=float, metavar="PIXELS", help=_("the size of a tile in a picture"))
    add("--width", type=int, metavar="TILES", help=_("the tiles in a row, as for a flat list"))
    add("--blanks", choices=("floor", "skip"), help=_("what empty lines and indents are"))
    add("--pick", type=int, metavar="N", help=_("which of several mazes, counting from 1"))
    add("--moves", choices=MOVE_RULES, help=_("the move rule, in place of the maze's own"))
    position_options: dict[str, Any] = {"type": parse_position, "metavar": "R,C"}
    add(
        "--from",
        dest="entry",
        help=_("the entry's row and column, counted from 0"),
        **position_options,
    )
    add("--to", dest="exit", help=_("the exit's row and column"), **position_options)


def expand_wildcards(options: Namespace) -> None:
    """Expand `*` and `?` in the file arguments of `options`, which Windows shells do not do.

    This runs after parsing, as other arguments may hold those characters: `--wall *`, `--size 9*9`.
    """
    for argument in ("maze", "answers"):
        value = getattr(options, argument, None)
        if isinstance(value, list):
            setattr(options, argument, [path for pattern in value for path in _expand(pattern)])
        elif value:
            if len(paths := _expand(value)) > 1:
                message = _("{pattern} matches {count} files, but this command takes one maze.")
                raise MazeError(
                    message.format(pattern=to_single_line(value, 200), count=len(paths))
                )
            setattr(options, argument, paths[0])


def _expand(pattern: str) -> list[str]:
    """Return the paths that match `pattern`, or `pattern` itself, to be reported as missing."""
    if "*" not in pattern and "?" not in pattern:
        return [pattern]
    escaped = pattern.replace("[", "[[]")  # brackets are common in file names, so they are literal
    return sorted(glob.glob(escaped), key=str.casefold) or [pattern]  # noqa: PTH207 (Path takes no absolute pattern)


def get_read_options(options: Namespace) -> dict[str, Any]:
    names = ("wall", "border", "tile", "width", "blanks", "pick", "moves", "entry", "exit")
    return {name: getattr(options, name) for name in names}


def read_maze(options: Namespace) -> ReadResult:
    return run_reader(options.maze, lambda: read_source(options.maze, **get_read_options(options)))


def run_reader(source: str, work: Callable[[], T]) -> T:
    """Return `work()`, with progress unless `source` is standard input, which may be typed."""
    return work() if source == "-" else run_with_progress(_("Reading…"), work)


def parse_position(text: str) -> Position:
    return _parse_pair(text, ",;: ", _("{text} is not a row and a column, such as 1,1"))


def parse_size(text: str) -> Position:
    return _parse_pair(text, "xX×*, ", _("{text} is not a size, such as 21x31"))


def _parse_pair(text: str, separators: str, error_template: str) -> Position:
    """Parse `text` as two integers joined by `separators`, or raise with `error_template`."""
    pattern = rf"[(\[ ]*(-?[0-9]{{1,12}})[{separators}]+(-?[0-9]{{1,12}})[)\] ]*"
    if match := re.fullmatch(pattern, unicodedata.normalize("NFKC", text)):
        return int(match[1]), int(match[2])
    raise ArgumentTypeError(error_template.format(text=repr(text[:40])))
