"""`clew check`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from game.analysis.edits import format_count
from game.analysis.findings import Finding, Severity
from game.analysis.luck import format_percent
from game.analysis.proof import Proof, prove
from game.commands import EXIT_BAD_INPUT, EXIT_NO_PATH, EXIT_SUCCESS
from game.commands.arguments import add_maze_arguments, get_read_options, run_reader
from game.commands.terminal import print_error, run_with_progress
from game.formats import load_draft
from game.formats.pack import MANIFEST_FILENAME, is_pack, read_pack
from game.formats.reading import describe_source
from game.maze import Blueprint, Maze, tiles
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _

_MAX_PRINTED_POSITIONS, _MAX_JSON_POSITIONS = 8, 1000
_SEVERITY_TEMPLATES = {
    Severity.ERROR: N_("error: {message}"),
    Severity.WARNING: N_("warning: {message}"),
    Severity.NOTE: N_("note: {message}"),
}


def configure(parser: ArgumentParser) -> None:
    add_maze_arguments(parser, nargs="+")
    parser.add_argument("--json", action="store_true", help=_("print a line of JSON for each maze"))
    parser.epilog = _(
        "Exit status: 1 if any maze is unsolvable; 2 if any is unreadable or too large."
    )


def run(options: Namespace) -> int:
    return max(
        _check_pack(source, options)
        if is_pack(source)
        else _check_level(source, partial(load_draft, source), options)
        for source in options.maze
    )


def _check_pack(source: str, options: Namespace) -> int:
    """Print a report for each level of the pack `source` in play order, then a summary.

    Return the highest exit status.
    """
    try:
        pack = run_reader(source, partial(read_pack, source))
    except MazeError as error:
        print_error(str(error))
        return EXIT_BAD_INPUT
    directory = (
        Path(source).parent if Path(source).name.lower() == MANIFEST_FILENAME else Path(source)
    )
    statuses = [
        _check_level(str(directory / level.name), level.load_draft, options)
        for level in pack.levels
    ]
    if not options.json:
        summary = _("Pack “{title}”: {good} of {count} levels are solvable")
        print(
            summary.format(title=pack.title, good=statuses.count(EXIT_SUCCESS), count=len(statuses))
        )
    return max(statuses)


def _check_level(source: str, load: Callable[..., Maze | Blueprint], options: Namespace) -> int:
    """Print the proof of the level that `load` returns, and return the exit status."""
    try:
        level = run_reader(source, partial(load, **get_read_options(options)))
        proof = run_with_progress(_("Checking…"), partial(prove, level))
    except MazeError as error:
        print_error(str(error))
        return EXIT_BAD_INPUT
    notes = level.notes if isinstance(level, Maze) else ()
    if options.json:
        print(json.dumps({"file": source, **_serialize_proof(proof), "notes": notes}), flush=True)
    else:
        print(*_iter_report_lines(describe_source(source), proof, notes), sep="\n  ", flush=True)
    return {True: EXIT_SUCCESS, False: EXIT_NO_PATH, None: EXIT_BAD_INPUT}[proof.solvable]


def _serialize_proof(proof: Proof) -> dict[str, Any]:
    findings = [
        {
            "kind": finding.kind,
            "severity": finding.severity.name.lower(),
            "message": finding.message,
            "count": len(finding.positions),
            "at": finding.positions[:_MAX_JSON_POSITIONS].tolist(),
        }
        for finding in proof.findings
    ]
    return {
        "solvable": proof.solvable,
        "par": proof.par if proof.solvable else None,
        "traps": proof.traps,
        "walls_to_open": proof.openings.walls if proof.openings else [],
        "difficulty": proof.difficulty.score if proof.difficulty else None,
        "states": proof.states,
        "luck": proof.luck,
        "gem_par": proof.gem_par,
        "solutions": proof.solutions,
        "redundant": proof.redundant,
        "findings": findings,
    }


def _iter_report_lines(name: str, proof: Proof, notes: tuple[str, ...]) -> Iterator[str]:
    if proof.solvable and proof.difficulty:
        verdict = _("{file}: solvable, par {par}, difficulty {score}")
        yield verdict.format(file=name, par=proof.par, score=proof.difficulty.score)
        yield _format_statistics(proof)
    elif proof.solvable:
        yield _("{file}: solvable, par {par}; the rest is not checked").format(
            file=name, par=proof.par
        )
    elif proof.solvable is None:
        yield _("{file}: too large to check").format(file=name)
    else:
        yield _("{file}: not solvable").format(file=name)
    for finding in filter(None, (*proof.findings, proof.redundant_finding)):
        yield _(_SEVERITY_TEMPLATES[finding.severity]).format(
            message=finding.message
        ) + _format_positions(finding)
    for note in notes:
        yield _(_SEVERITY_TEMPLATES[Severity.NOTE]).format(message=note)


def _format_statistics(proof: Proof) -> str:
    skipped = _("not checked")
    statistics = [
        _("luck {luck}").format(luck=skipped if proof.luck is None else format_percent(proof.luck))
    ]
    solutions = skipped if proof.solutions is None else format_count(proof.solutions)
    statistics.append(_("solutions {count}").format(count=solutions))
    if proof.redundant is None:
        statistics.append(_("redundant pieces not checked"))
    gem_findings = {"unreachable-gems", "costly-gems", "rival-gems"} & {
        f.kind for f in proof.findings
    }
    if proof.solution and tiles.GEM in proof.solution.maze.tile_types and not gem_findings:
        statistics.append(_("par with all gems {par}").format(par=proof.gem_par or skipped))
    return _(", ").join(statistics)


def _format_positions(finding: Finding) -> str:
    text = "".join(
        f" ({row},{col})" for row, col in finding.positions[:_MAX_PRINTED_POSITIONS].tolist()
    )
    return text if len(finding.positions) <= _MAX_PRINTED_POSITIONS else f"{text} …"
