"""`clew suggest`."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from game.analysis import suggestions
from game.analysis.edits import (
    Edit,
    EditEvaluator,
    Evaluation,
    apply_edit,
    count_many_solutions,
)
from game.analysis.luck import format_percent
from game.analysis.suggestions import Constraints, Suggestion
from game.commands import EXIT_NO_PATH, EXIT_SUCCESS
from game.commands.arguments import add_maze_arguments, parse_position, read_maze
from game.commands.output import check_output_path
from game.commands.terminal import print_error, print_message, run_with_progress
from game.editing.draft import Draft
from game.editing.edit_map import create_brush_edit
from game.editing.tools.mirror import Mirror
from game.formats import export
from game.formats.native.level import read_blueprint, rewrite_level, to_blueprint, write_level
from game.formats.source import decode_text, read_file_bytes
from game.maze import Blueprint, Maze, Position, tiles
from game.maze.limits import create_range_error
from game.runtime.errors import MazeError
from game.runtime.i18n import _

_MAX_PRINTED_EDITS, _MAX_PRINTED_CHANGES = 20, 8
_MAX_EDIT_COUNT = 1000
_MAX_RECOUNT_TILES = 2**12  # in a level whose edits are counted with arbitrary precision
_GOAL_OPTIONS = ("output", "edits", "lock", "mirror", "force")

_Row = tuple[Position, int, Evaluation]


def configure(parser: ArgumentParser) -> None:
    add_maze_arguments(parser)
    add = parser.add_argument
    tiles_help = _("also try each of these tiles, such as '~$', everywhere but on the ends")
    add("--tiles", type=_parse_tiles, default=b"", metavar="SYMBOLS", help=tiles_help)
    add("--json", action="store_true", help=_("print JSON, with a row for every edit"))
    add = parser.add_argument_group(_("editing the level")).add_argument
    add("--goal", choices=("harder", "simpler"), help=_("make the best edits for this goal"))
    add("--edits", type=int, metavar="N", help=_("the most edits to make (default for harder: 3)"))
    lock_help = _("a tile that must not change; repeat it for more")
    add("--lock", type=parse_position, action="append", metavar="R,C", help=lock_help)
    add("--mirror", choices=("across", "down", "both"), help=_("make every edit symmetrically"))
    add(
        "-o", "--output", metavar="OUT", help=_("the level file to write, or - for standard output")
    )
    add("--force", action="store_true", help=_("replace the file if it exists"))
    parser.epilog = _(
        "Without --goal, it tries every wall as floor and every floor as wall. With --goal, it "
        "writes the best suggestion, or the unchanged level if no edit helps, and lists the others."
    )


def run(options: Namespace) -> int:
    _check_options(options)
    maze = read_maze(options).maze
    level = to_blueprint(maze)
    suggestions.check_size(level.symbols)
    return _edit_level(level, options) if options.goal else _report_edits(level, options)


def _parse_tiles(text: str) -> bytes:
    symbols = text.replace(" ", "").encode("ascii", "replace")
    if symbols.translate(None, tiles.ALL):
        message = _("{text} has a symbol that is not a tile. Use any of {known}")
        raise ArgumentTypeError(message.format(text=repr(text[:40]), known=tiles.ALL.decode()))
    return symbols


def _check_options(options: Namespace) -> None:
    if not options.goal:
        for name in _GOAL_OPTIONS:
            if getattr(options, name) or (name == "edits" and options.edits == 0):
                raise MazeError(_("--{option} needs --goal.").format(option=name))
        return
    if options.tiles:
        raise MazeError(_("--tiles lists edits, so it does not apply with --goal."))
    if not options.output or (options.output == "-" and options.json):
        raise MazeError(_("--goal needs a file to write. Add -o OUT."))
    if options.edits is not None and not 1 <= options.edits <= _MAX_EDIT_COUNT:
        raise create_range_error("--edits", range(1, _MAX_EDIT_COUNT + 1), options.edits)
    if options.output != "-":
        check_output_path(Path(options.output), options.force)
        export.infer_format(Path(options.output))


def _report_edits(level: Blueprint, options: Namespace) -> int:
    base, rows = run_with_progress(_("Checking…"), partial(_sweep_edits, level, options))
    if options.json:
        edits = [
            {"at": position, "tile": chr(tile), **_serialize_evaluation(evaluation)}
            for position, tile, evaluation in rows
        ]
        print(json.dumps({**_serialize_evaluation(base), "edits": edits}))
    else:
        _print_edits(base, rows)
    return EXIT_NO_PATH if base.checked and base.par is None else EXIT_SUCCESS


def _sweep_edits(level: Blueprint, options: Namespace) -> tuple[Evaluation, list[_Row]]:
    """Return the evaluation of `level`, and a row for each edit that leaves it playable."""
    draft, evaluator = Draft(level), EditEvaluator(level)
    opposites = {tiles.WALL: [tiles.FLOOR], tiles.FLOOR: [tiles.WALL]}
    edits: dict[tuple[Position, int], Edit] = {}
    for index, old in enumerate(level.symbols.tobytes()):
        position = divmod(index, level.symbols.shape[1])
        for tile in (*opposites.get(old, ()), *options.tiles):
            if old not in (tile, tiles.ENTRY, tiles.EXIT):
                edits[position, tile] = create_brush_edit(draft, position, tile, Mirror.OFF)
    edits = {key: edit for key, edit in edits.items() if edit}
    assert evaluator.base
    base = _complete_count(level, {}, evaluator.base)
    rows = []
    for key, result in zip(edits, evaluator.evaluate_all(list(edits.values())), strict=True):
        if result is evaluator.base:
            rows.append((*key, base))
        elif result:
            rows.append((*key, _complete_count(level, edits[key], result)))
    return base, rows


def _complete_count(level: Blueprint, edit: Edit, evaluation: Evaluation) -> Evaluation:
    """Return `evaluation` with its solutions counted, if they were too many for the sweep."""
    if evaluation.par is None or evaluation.solutions or level.symbols.size > _MAX_RECOUNT_TILES:
        return evaluation
    maze = Maze.from_blueprint(apply_edit(level, edit))
    return evaluation._replace(solutions=count_many_solutions(maze))


def _serialize_evaluation(evaluation: Evaluation) -> dict[str, object]:
    fields: dict[str, object] = {"par": evaluation.par, "solutions": evaluation.solutions}
    return fields if evaluation.checked else fields | {"checked": False}


def _print_edits(base: Evaluation, rows: list[_Row]) -> None:
    print(base.describe())
    changes = [row for row in rows if row[2].par is not None and row[2] != base]
    changes.sort(key=lambda row: (-(row[2].par or 0), row[2].solutions or np.inf))
    for (row, col), tile, evaluation in changes[:_MAX_PRINTED_EDITS]:
        print(f"  ({row},{col}) {chr(tile)}  {evaluation.describe()}")
    unchecked_count = sum(not row[2].checked for row in rows)
    neutral_count = sum(row[2] == base and base.par is not None for row in rows)
    summary = _(
        "{total:,} edits: {changed:,} change par or solutions, {neutral:,} change neither, "
        "{lost:,} leave no way out, {unchecked:,} not checked. --json lists them all."
    )
    lost_count = len(rows) - len(changes) - neutral_count - unchecked_count
    print(
        summary.format(
            total=len(rows),
            changed=len(changes),
            neutral=neutral_count,
            lost=lost_count,
            unchecked=unchecked_count,
        )
    )


def _edit_level(level: Blueprint, options: Namespace) -> int:
    """Write the best suggestion for `options.goal`, or `level` unchanged if there is none."""
    try:
        base, found = run_with_progress(_("Searching…"), partial(_find_suggestions, level, options))
    except suggestions.UnsolvableError as error:
        print_error(str(error))
        return EXIT_NO_PATH
    best = found[0] if found else base
    path = None if options.output == "-" else Path(options.output)
    if path and (format_name := export.infer_format(path)) != "level":
        content = export.render([Maze.from_blueprint(best.level)], format_name)
    else:
        content = _serialize_level(best.level, Path(options.maze))
    if path:
        export.write_file(path, content, options.force)
    else:
        sys.stdout.write(content.decode())
    if options.json:
        before, others = _serialize_suggestion(base), map(_serialize_suggestion, found[1:])
        print(json.dumps(_serialize_suggestion(best) | {"before": before, "others": [*others]}))
        return EXIT_SUCCESS
    report = print if path else print_message
    report(_("before: {figures}").format(figures=_describe_suggestion(base)))
    if not found:
        report(_("No edit was found that helps, so the level is unchanged."))
    for suggestion in found:
        template = _("written: {figures}") if suggestion is best else _("or else: {figures}")
        report(template.format(figures=_describe_suggestion(suggestion)))
    return EXIT_SUCCESS


def _find_suggestions(level: Blueprint, options: Namespace) -> tuple[Suggestion, list[Suggestion]]:
    draft, locked = Draft(level), np.zeros(level.symbols.shape, np.bool_)
    for position in options.lock or ():
        if not draft.box.contains(position):
            raise MazeError(_("--lock {position} is off the grid.").format(position=position))
        locked[position] = True
    mirror = Mirror[(options.mirror or "off").upper()]
    constraints = Constraints(locked, partial(mirror.list_reflections, draft))
    base = suggestions.create_baseline(level)
    if options.goal == "simpler":
        found = suggestions.find_simpler(base, constraints, options.edits)
    else:
        edit_count = options.edits or suggestions.DEFAULT_EDIT_COUNT
        found = [[], *suggestions.iterate_harder(base, constraints, edit_count)][-1]
    return base, found


def _serialize_level(level: Blueprint, source: Path) -> bytes:
    """Return `level` as a level file, with the comments of `source` if that is one too."""
    with suppress(MazeError):
        if source.suffix.lower() == ".toml":
            text = decode_text(read_file_bytes(source))
            return rewrite_level(text, replace(level, title=read_blueprint(text).title))
    return write_level(level)


def _serialize_suggestion(suggestion: Suggestion) -> dict[str, object]:
    proof = suggestion.proof
    edits = [{"at": at, "tile": chr(tile)} for at, tile in sorted(suggestion.edit.items())]
    return {"par": proof.par, "solutions": proof.solutions, "luck": proof.luck, "edits": edits}


def _describe_suggestion(suggestion: Suggestion) -> str:
    proof, changes = suggestion.proof, sorted(suggestion.edit.items())
    luck = _("not checked") if proof.luck is None else format_percent(proof.luck)
    figures = Evaluation(proof.par, proof.solutions).describe(), _("luck {luck}").format(luck=luck)
    edits = [f"({row},{col}) {chr(tile)}" for (row, col), tile in changes[:_MAX_PRINTED_CHANGES]]
    return "  ".join([_(", ").join(figures), *edits, *"…" * (len(changes) > len(edits))])
