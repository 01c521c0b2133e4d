"""`clew solve`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from game.commands import EXIT_BAD_INPUT, EXIT_NO_PATH, EXIT_SUCCESS
from game.commands.arguments import add_maze_arguments, get_read_options, run_reader
from game.commands.class_options import (
    add_engine_option,
    add_order_option,
    get_direction_order,
    parse_positive_int,
)
from game.commands.terminal import print_error, run_with_progress
from game.formats import read_source
from game.formats.plain import overlay_path
from game.formats.reading import describe_source
from game.maze import Maze
from game.maze.blueprint import format_symbols
from game.maze.board import IntArray
from game.maze.directions import MOVE_RULE_NAMES
from game.runtime.errors import MazeError
from game.runtime.i18n import _, ngettext
from game.runtime.text import to_single_line
from game.search import ENGINES, Result, search
from game.search.engines import DEFAULT_ENGINES
from game.search.solving import format_push_limit_message

if TYPE_CHECKING:
    from game.teaching.all_paths import AllPaths

_MAX_DRAWN_SIDE = 160  # rows or columns
_MAX_SPACED_COLS = 40  # a space after each tile makes it square
_MAX_LISTED_POSITIONS = 1000
_ABBREVIATED_COUNT = 12
_LINE_WIDTH = 80  # characters


def configure(parser: ArgumentParser) -> None:
    add_maze_arguments(parser, nargs="+")
    add_engine_option(parser)
    add_order_option(parser)
    add = parser.add_argument
    add(
        "--trace",
        action="store_true",
        help=_(
            "also give every step of each search; a table of up to 2,000 steps shows up to 16 "
            "cells of the stack or queue"
        ),
    )
    add(
        "--all",
        action="store_true",
        help=_(
            "also list every path that visits no state twice; stops early at 5 million positions "
            "or 100 million search steps"
        ),
    )
    add(
        "--limit",
        type=parse_positive_int,
        metavar="N",
        help=_("the most paths that --all lists (default: 1000)"),
    )
    add(
        "--json",
        action="store_true",
        help=_(
            "print one JSON object for each maze; unlike the text, it does not abbreviate a maze "
            "over 160 tiles a side or a path over 1,000 positions"
        ),
    )
    parser.epilog = _("Example: clew solve maze.txt --engine astar --moves 8 --from 1,1 --to 3,4")


def run(options: Namespace) -> int:
    """Solve each maze, continuing after errors, and return the highest exit status."""
    if options.limit and not options.all:
        raise MazeError(_("--limit requires --all."))
    if len(options.maze) == 1:
        return _solve_source(options.maze[0], options)
    status = EXIT_SUCCESS
    for number, source in enumerate(options.maze):
        if not options.json:
            print("\n" * bool(number) + f"== {describe_source(source)} ==", flush=True)
        try:
            status = max(status, _solve_source(source, options))
        except MazeError as error:
            has_prefix = str(error).startswith(describe_source(source))
            print_error(str(error) if has_prefix else f"{describe_source(source)}: {error}")
            status = EXIT_BAD_INPUT
        sys.stdout.flush()
    return status


def _solve_source(source: str, options: Namespace) -> int:
    """Print the searches of the maze in `source`, and return the highest exit status."""
    maze = run_reader(source, partial(read_source, source, **get_read_options(options))).maze
    order, statuses = get_direction_order(options, maze, source), []

    def iter_results() -> Iterator[Result]:
        """Yield the results lazily, as each may use much memory."""
        for engine in dict.fromkeys(options.engine or DEFAULT_ENGINES):
            result = run_with_progress(_("Searching…"), partial(search, maze, engine, order=order))
            failure_status = EXIT_BAD_INPUT if result.hit_limit else EXIT_NO_PATH
            statuses.append(EXIT_SUCCESS if result.found else failure_status)
            yield result

    def list_all_paths() -> "AllPaths":
        from game.teaching.all_paths import DEFAULT_LIMIT, AllPaths

        work = partial(AllPaths, maze, order, options.limit or DEFAULT_LIMIT)
        return run_with_progress(_("Listing the paths…"), work)

    if options.json:
        report: dict[str, Any] = {"file": source} if len(options.maze) > 1 else {}
        report |= _build_json_report(maze, iter_results(), options.trace)
        text = run_with_progress(_("Writing…"), partial(json.dumps, report))
        if options.all:
            sys.stdout.writelines(_iter_json_with_paths(text, maze, list_all_paths()))
        else:
            print(text)
    else:
        _print_results(maze, iter_results(), options.trace)
        if options.all:
            _print_paths(list_all_paths())
    return max(statuses)


def _build_json_report(maze: Maze, results: Iterator[Result], trace: bool) -> dict[str, Any]:
    """Return the JSON object for `maze` and its `results`. `trace` includes every step."""
    return {
        "rows": maze.rows,
        "cols": maze.cols,
        "moves": maze.moves,
        "entry": maze.entry,
        "exits": maze.exits,
        "notes": maze.notes,
        "results": [
            run_with_progress(_("Writing…"), partial(_serialize_result, result, trace))
            for result in results
        ],
    }


def _serialize_result(result: Result, trace: bool) -> dict[str, Any]:
    """Return the JSON object for `result`. `trace` includes its additions and removals."""
    if result.hit_limit:
        print_error(format_push_limit_message())
    fields: dict[str, Any] = {
        "engine": result.engine,
        "found": None if result.hit_limit else result.found,
        "steps": result.steps,
        "length": result.length,
        "visited": result.visited,
        "path": list(zip(*result.path.T.tolist(), strict=True)),
    }
    if trace:
        fields["trace"] = [step for step in result.trace if step.change != "update"]
    return fields


def _iter_json_with_paths(report: str, maze: Maze, paths: "AllPaths") -> Iterator[str]:
    """Yield the JSON object `report` with `paths` added as "all_paths", one path at a time.

    The paths can hold millions of positions, which as Python lists would take ten times the
    memory of their text. Joining preformatted coordinates is also much faster than `json.dumps`.
    """
    yield f'{report[:-1]}, "all_paths": {{"count": {paths.count}, '
    yield f'"complete": {json.dumps(paths.complete)}, "paths": ['
    indices = range(max(maze.rows, maze.cols))
    halves = np.array([(f"[{index}, ", f"{index}], ") for index in indices], object)
    for index in range(paths.count):
        pairs = "".join(halves[paths.get_positions(index), (0, 1)].ravel().tolist())
        yield f"{', ' if index else ''}[{pairs.removesuffix(', ')}]"
    yield "]}}\n"


def _print_results(maze: Maze, results: Iterator[Result], trace: bool) -> None:
    """Print `maze` and each of `results` as text. `trace` adds the table of steps."""
    print(*_iter_header_lines(maze), sep="\n")
    for result in results:
        print("", _format_summary(result), sep="\n")
        if result.found:
            print(*_draw_path(result), *_iter_coordinate_lines(result.path), sep="\n")
        if trace:
            from game.teaching import step_table

            print()
            sys.stdout.writelines(f"{line}\n" for line in step_table.format_step_table(result))


def _print_paths(paths: "AllPaths") -> None:
    """Print each of `paths`, and whether the list is complete."""
    print()
    for number in range(paths.count):
        path = paths.get_positions(number)
        steps = ngettext("{count} step", "{count} steps", len(path) - 1).format(count=len(path) - 1)
        print(f"{number + 1}. {steps}:", *_iter_coordinate_lines(path))
    if paths.complete:
        text = ngettext("{count} path in all.", "{count} paths in all.", paths.count)
    elif paths.count == paths.limit:
        text = _("Stopped at the limit of {count} paths. There are more: raise --limit.")
    else:
        text = _("Stopped after {count} paths, as the list grew too large. There may be more.")
    print(text.format(count=paths.count))


def _iter_header_lines(maze: Maze) -> Iterator[str]:
    if maze.title:
        yield to_single_line(maze.title)
    exits = ", ".join(map(str, maze.exits[:_ABBREVIATED_COUNT]))
    yield _("{rows}×{cols} tiles, {rule}, from {entry} to {exits}").format(
        rows=maze.rows,
        cols=maze.cols,
        rule=_(MOVE_RULE_NAMES[maze.moves]),
        entry=maze.entry,
        exits=exits if len(maze.exits) <= _ABBREVIATED_COUNT else f"{exits}…",
    )
    yield from maze.notes


def _format_summary(result: Result) -> str:
    if result.hit_limit:
        return f"{ENGINES[result.engine].label}: {format_push_limit_message()}"
    if result.steps is None:
        template = _("{engine}: no path, {visited} visited")
    else:
        template = ngettext(
            "{engine}: {steps} step, length {length}, {visited} visited",
            "{engine}: {steps} steps, length {length}, {visited} visited",
            result.steps,
        )
    length = f"{result.length or 0:.2f}".removesuffix(".00")
    engine = ENGINES[result.engine].label
    return template.format(engine=engine, steps=result.steps, length=length, visited=result.visited)


def _draw_path(result: Result) -> list[str]:
    """Return the lines that draw the path of `result`, or advice if the maze is too large."""
    maze = result.maze
    if max(maze.rows, maze.cols) > _MAX_DRAWN_SIDE:
        return [_("It is too large to draw here. Try: clew convert MAZE solved.png --solution")]
    lines = format_symbols(overlay_path(maze, result.path)).replace(".", " ").splitlines()
    gap = " " if maze.cols <= _MAX_SPACED_COLS else ""
    return [gap.join(line).rstrip() for line in lines]


def _iter_coordinate_lines(path: IntArray) -> Iterator[str]:
    """Yield the positions of `path` as wrapped lines, omitting the middle of a long one."""
    if len(path) > _MAX_LISTED_POSITIONS:
        yield from _iter_coordinate_lines(path[:_ABBREVIATED_COUNT])
        yield _("… {count} more; --json gives them all …").format(
            count=len(path) - 2 * _ABBREVIATED_COUNT
        )
        yield from _iter_coordinate_lines(path[-_ABBREVIATED_COUNT:])
        return
    words = [f"({row},{col})" for row, col in path.tolist()]
    per_line = _LINE_WIDTH // (max(map(len, words)) + 1)
    for start in range(0, len(words), per_line):
        yield " ".join(words[start : start + per_line])
