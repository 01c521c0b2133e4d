"""`clew grade`."""

import json
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.commands import EXIT_NO_PATH, EXIT_SUCCESS, gradebook
from game.commands.class_options import (
    add_convention_options,
    add_order_option,
    get_convention,
    parse_positive_float,
    parse_positive_int,
)
from game.commands.terminal import print_message, run_with_progress
from game.formats import read_source
from game.formats.native import share
from game.formats.native.level import write_level
from game.formats.pack import is_pack, read_pack
from game.formats.source import decode_text, read_file_bytes
from game.maze import MOVE_RULES
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_printable, to_single_line
from game.search.order import parse_order
from game.teaching.grading import shrinking, suite
from game.teaching.grading.grader import Grade, Grader
from game.teaching.grading.input_format import DEFAULT_TEMPLATE, InputFormat
from game.teaching.grading.programs import Toolchain, list_entries
from game.teaching.grading.submissions import find_submissions
from game.teaching.grading.suite import Case
from game.teaching.solvers.process import create_temporary_directory
from game.teaching.solvers.runner import open_launcher
from game.teaching.wording import format_position

_MAX_QUOTED_LINES, _MAX_LINE_LENGTH = 24, 200
_MAX_LISTED_FAILURES = 3


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "answers",
        metavar="SUBMISSION",
        nargs="+",
        help=_("a source file, an executable, or a folder or zip of one student or of a class"),
    )
    add(
        "--mazes",
        metavar="PACK",
        help=_("a maze, or a folder or zip of mazes, in place of the built-in ones"),
    )
    add(
        "--input",
        metavar="TEMPLATE",
        help=_("what a program reads, or a file with that (default: {template})").format(
            template=DEFAULT_TEMPLATE.replace("\n", "\\n")
        ),
    )
    add("--shortest", action="store_true", help=_("pass only a shortest path"))
    add(
        "--seed", type=int, default=0, metavar="N", help=_("varies the built-in mazes (default: 0)")
    )
    add(
        "--max-size",
        type=parse_positive_int,
        default=suite.DEFAULT_MAX_SIZE,
        metavar="N",
        help=_("the rows and columns of the largest built-in maze (default: {size})").format(
            size=suite.DEFAULT_MAX_SIZE
        ),
    )
    add(
        "--build",
        metavar="COMMAND",
        help=_(
            "compiles a submission without a shell, such as: rustc {file} -o program; {name} is "
            "the file without its extension"
        ),
    )
    add(
        "--run", metavar="COMMAND", help=_("runs a submission, such as: ./program, or: node {file}")
    )
    add("--seconds", type=parse_positive_float, help=_("the processor time for each run"))
    add("--moves", choices=MOVE_RULES, help=_("the move rule, in place of the maze's own"))
    add_order_option(parser)
    add_convention_options(parser)
    gradebook.add_output_options(parser)
    _add_template_help(parser)
    parser.epilog = _(
        "The programs run with your rights: this is no sandbox. "
        "Exit status: 0 if every program passes every maze, and 1 otherwise."
    )


def _add_template_help(parser: ArgumentParser) -> None:
    parser.add_argument_group(
        _("the size and grid in --input"),
        _(
            "{rows} and {cols} give the size; {size} is one number for both, and leaves out mazes "
            "that are not square. {grid} gives the matrix, and {bordered_grid} adds a ring of "
            "walls, which the size and positions include. Symbols for floor and wall may follow "
            "with their separator, and two more mark the ends: {grid:01}, {grid:1,0}, {grid:.#SE}."
        ),
    )
    parser.add_argument_group(
        _("the ends in --input"),
        _(
            "{entry} and {exit} give a row and a column; {entry_row}, {exit_col} and so on give "
            "one of them. {entry:1} counts from 1 in the input only, while --count-from and --xy "
            "apply to input and output. If the input has no ends, they are the top left and bottom "
            "right, and mazes with other ends are left out."
        ),
    )


def run(options: Namespace) -> int:
    """Grade the submissions in `options`, print the gradebook, and return the exit status."""
    input_format = InputFormat(_read_template(options.input), get_convention(options))
    toolchain = Toolchain.from_options(options.build, options.run)
    cases = run_with_progress(_("Reading…"), lambda: _load_cases(options, input_format))
    rules = {case.maze.moves for case in cases if options.order}
    orders = {moves: parse_order(options.order, moves) for moves in rules}
    for name in options.answers:
        if not os.path.exists(name):  # noqa: PTH110 (Path raises on a long name)
            raise MazeError(_("{name} does not exist.").format(name=to_single_line(name, 200)))
    if options.feedback:
        gradebook.write_feedback(options.feedback, {})  # fail before the long work
    with create_temporary_directory() as scratch, open_launcher() as launch:
        entries = list_entries(
            find_submissions(options.answers, Path(scratch), detects_projects=True)
        )
        grader = Grader(
            cases, input_format, toolchain, launch, orders, options.shortest, options.seconds
        )
        grader.check(entries)
        grades = gradebook.map_in_parallel(
            _("Grading…"), grader.grade, entries, gradebook.count_processors()
        )
    if options.json:
        for grade in grades:
            print(json.dumps(_to_record(grade, grader)))
    elif options.csv:
        headings = ["student", "passed", "total", *(case.name for case in cases), "message"]
        gradebook.print_csv([headings, *map(_to_csv_row, grades)])
    elif len(grades) == 1:
        print(_format_feedback(grades[0], grader), end="")
    else:
        _print_class(grades, cases)
        if not options.feedback:
            print_message(_("For each student's smallest failing maze, add --feedback DIRECTORY."))
    if options.feedback:
        _write_feedback(options.feedback, grades, grader)
    return (
        EXIT_SUCCESS if all(grade.passed_count == len(cases) for grade in grades) else EXIT_NO_PATH
    )


def _read_template(option: str | None) -> str:
    """Return the template in `option`, the value of `--input`: a file name or the text itself."""
    if option is None:
        return DEFAULT_TEMPLATE
    if "{" not in option and os.path.isfile(option):  # noqa: PTH113 (Path raises on a long name)
        return decode_text(read_file_bytes(Path(option)))
    return option.replace("\\n", "\n").replace("\\t", "\t")


def _load_cases(options: Namespace, input_format: InputFormat) -> list[Case]:
    """Return the mazes of `--mazes`, or else the built-in ones that `input_format` can express."""
    if (source := options.mazes) is None:
        if not suite.MIN_MAX_SIZE <= options.max_size <= suite.MAX_MAX_SIZE:
            message = _("--max-size must be from {low} to {high}; got {size}.")
            raise MazeError(
                message.format(
                    low=suite.MIN_MAX_SIZE, high=suite.MAX_MAX_SIZE, size=options.max_size
                )
            )
        return suite.create_suite(
            options.seed, input_format, options.moves or "4", options.max_size
        )
    paths = sorted(Path(source).glob("[!.]*.*")) if os.path.isdir(source) else []  # noqa: PTH112
    if is_pack(source) and (not paths or any(path.suffix.lower() == ".toml" for path in paths)):
        levels = read_pack(source).levels
        return [
            Case(Path(level.name).stem, level.maze.copy_with(moves=options.moves))
            for level in levels
        ]
    return [
        Case(to_single_line(Path(name).stem, 40), read_source(name, moves=options.moves).maze)
        for name in list(map(str, paths)) or [source]
    ]


def _to_record(grade: Grade, grader: Grader) -> dict[str, object]:
    """Return the JSON record of `grade`, as docs/command-line.md specifies it."""
    failure = grade.smallest_failure
    return {
        "student": grade.entry.student,
        "passed": grade.passed_count,
        "total": len(grade.marks),
        "results": [
            {"maze": case.name, "verdict": mark.verdict, "message": mark.message}
            for case, mark in zip(grader.cases, grade.marks, strict=True)
        ],
        "smallest_failure": failure
        and {
            "matrix": failure.maze.to_matrix(),
            "entry": failure.maze.entry,
            "exit": failure.maze.exits[0],
            "message": failure.mark.message,
            "input": failure.stdin or None,
            "output": failure.output,
            "expected": grader.format_solution(failure),
            "code": share.encode(failure.maze),
        },
        "file": grade.entry.label,
    }


def _to_csv_row(grade: Grade) -> list[object]:
    verdicts = [mark.verdict for mark in grade.marks]
    return [grade.entry.student, grade.passed_count, len(verdicts), *verdicts, _summarize(grade)]


def _summarize(grade: Grade) -> str:
    """Return the build error of `grade`, or the reason for its smallest failure, as one line."""
    if failure := grade.smallest_failure:
        text = _("On a {rows}×{cols} maze: {message}")
        return text.format(
            rows=failure.maze.rows, cols=failure.maze.cols, message=failure.mark.message
        )
    return " ".join(grade.build_error.splitlines()[:2])


def _print_class(grades: list[Grade], cases: list[Case]) -> None:
    """Print a row for each of `grades`, with the first of the `cases` that it failed."""
    table = [[_("student"), _("passed"), _("failed"), _("message")]]
    for grade in grades:
        failed = [
            case.name for case, mark in zip(cases, grade.marks, strict=True) if not mark.is_correct
        ]
        listed = ", ".join(failed[:_MAX_LISTED_FAILURES]) + ", …" * (
            len(failed) > _MAX_LISTED_FAILURES
        )
        score = f"{grade.passed_count}/{len(cases)}"
        table.append(
            [
                grade.entry.student,
                score,
                listed if grade.passed_count else _("all"),
                _summarize(grade),
            ]
        )
    print(gradebook.format_table(table))


def _format_feedback(grade: Grade, grader: Grader, watch_command: str = "") -> str:
    """Return one student's report. Without a `watch_command`, one with a share code is given."""
    heading = _("{student}: {passed} of {total} mazes passed")
    sections = [
        heading.format(
            student=to_printable(grade.entry.student),
            passed=grade.passed_count,
            total=len(grade.marks),
        )
    ]
    if grade.build_error:
        return f"{sections[0]}\n\n{_format_quote(grade.build_error, indent='')}\n"
    table = [[_("maze"), _("verdict"), _("message")]]
    for case, mark in zip(grader.cases, grade.marks, strict=True):
        purpose = (
            _(" (The maze tests: {purpose}.)").format(purpose=_(case.purpose))
            if case.purpose and not mark.is_correct
            else ""
        )
        table.append([case.name, _(gradebook.VERDICTS[mark.verdict]), mark.message + purpose])
    sections.append(gradebook.format_table(table))
    if failure := grade.smallest_failure:
        heading = _("The smallest failing maze found within {runs} runs and {seconds} seconds:")
        sections.append(heading.format(runs=shrinking.MAX_RUNS, seconds=shrinking.MAX_SECONDS))
        quotes = {
            _("Input:"): _format_quote(failure.stdin or str(failure.maze)),
            _("Output:"): _format_quote(failure.output or _("(nothing)")),
            _("A right answer:"): _format_quote(grader.format_solution(failure)),
            _("Reason:"): _format_quote(failure.mark.message, limit=1000),
            _("To see it:"): "    " + (watch_command or f"clew watch {share.encode(failure.maze)}"),
        }
        sections += map("\n".join, quotes.items())
    return "\n\n".join(sections) + "\n"


def _format_quote(text: str, indent: str = "    ", limit: int = _MAX_LINE_LENGTH) -> str:
    """Return the start of `text`, indented and without control characters."""
    lines = [line[:limit] + "…" * (len(line) > limit) for line in text.expandtabs().splitlines()]
    lines[_MAX_QUOTED_LINES:] = ["…"] * (len(lines) > _MAX_QUOTED_LINES)
    return "\n".join(indent + to_printable(line) for line in lines)


def _write_feedback(directory: Path, grades: list[Grade], grader: Grader) -> None:
    """Write a report for each of `grades` into `directory`, with its failing maze and path."""
    stems = gradebook.choose_feedback_stems(grade.entry.student for grade in grades)
    for stem, grade in zip(stems, grades, strict=True):
        maze_name, path_name = f"{stem}.feedback.toml", f"{stem}.feedback.path.txt"
        files, command = {}, f"clew watch {maze_name}"
        if failure := grade.smallest_failure:
            files[maze_name] = write_level(failure.maze)
            if positions := failure.mark.positions:
                files[path_name] = " ".join(map(format_position, positions)).encode()
                command += f" --answer {path_name}"
        for name in {maze_name, path_name} - files.keys():  # from an earlier grading
            (directory / name).unlink(missing_ok=True)
        files[f"{stem}.feedback.txt"] = _format_feedback(grade, grader, command).encode(
            errors="replace"
        )
        gradebook.write_feedback(directory, files)
