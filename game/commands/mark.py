"""`clew mark`."""

import json
import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from game.commands import EXIT_NO_PATH, EXIT_SUCCESS, gradebook
from game.commands.arguments import add_maze_arguments, get_read_options, run_reader
from game.commands.class_options import (
    add_convention_options,
    add_order_option,
    get_convention,
    get_direction_order,
    parse_positive_float,
)
from game.commands.terminal import print_message
from game.formats import read_source
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.runtime.text import to_printable
from game.search import ENGINES
from game.teaching.grading.programs import Entry, copy_files, create_no_program_error, list_entries
from game.teaching.grading.submissions import find_submissions, format_original_name
from game.teaching.marking.answers import read_answer_text
from game.teaching.marking.exercises import ExerciseSet, read_exercise_parts
from game.teaching.marking.labelled import PartMarker
from game.teaching.marking.mark import Convention, Mark
from game.teaching.marking.parts import format_part_title, read_parts
from game.teaching.marking.paths import PathMarker
from game.teaching.solvers.process import create_temporary_directory
from game.teaching.solvers.runner import Launcher, get_default_limits, mark_run, open_launcher

_KINDS = {
    "longer": N_("valid: longer"),
    "unchecked": N_("valid: length not checked"),
    "no path": N_("valid: no path"),
    "key": N_("valid: as in the key"),
}


class _Row(NamedTuple):
    entry: Entry
    exercise: Path | None
    mark: Mark
    part: str = ""  # such as `dfs path`

    @property
    def message(self) -> str:
        title = format_part_title(self.part)
        text = _("{part}: {message}").format(part=title, message=self.mark.message)
        return text if title else self.mark.message

    def to_dict(self, has_exercises: bool) -> dict[str, object]:
        fields: dict[str, object] = {
            "file": self.entry.label,
            "verdict": self.mark.verdict,
            "first_wrong": self.mark.first_wrong,
            "message": self.mark.message,
            "part": self.part or None,
        }
        return fields | (
            {"exercise": self.exercise and self.exercise.stem} if has_exercises else {}
        )


class _Assignment:
    """Marks entries against one maze, or against a directory of exercises."""

    def __init__(self, options: Namespace, launch: Launcher) -> None:
        self._options, self._launch = options, launch
        self._get_marker = cache(self._create_marker)
        self.exercises = None
        if os.path.isdir(options.maze):  # noqa: PTH112 (Path raises on a long share code)
            self.exercises = ExerciseSet(sorted(Path(options.maze).glob("*.toml")))
        else:
            run_reader(options.maze, partial(self._get_marker, options.maze))

    def mark(self, entry: Entry) -> list[_Row]:
        """Return a row for each part of `entry`. A fault gives an `error` row."""
        options, exercise = self._options, None
        try:
            if entry.files[0].error and len(entry.files) == 1:
                raise MazeError(entry.files[0].error)
            if entry.main is None:
                raise create_no_program_error(entry)
            text = (
                ""
                if options.solvers
                else entry.main.error or read_answer_text(str(entry.main.path))
            )
            if self.exercises:
                name = format_original_name(entry.student, entry.main)
                exercise = self.exercises.find_exercise(name, text)
            marker = self._get_marker(str(exercise or options.maze))
            if options.solvers:
                return [_Row(entry, exercise, self._run_solver(entry, marker.path_marker))]
            diagonals = marker.path_marker.maze.moves != "4"
            parts = read_parts(text, diagonals, "order" if options.order_of else "path")
            return [_Row(entry, exercise, marker.mark(part), part.name) for part in parts]
        except MazeError as error:
            return [_Row(entry, exercise, Mark("error", str(error)))]

    def _create_marker(self, source: str) -> PartMarker:
        """Read the maze in `source`, print its notes, and return its marker."""
        options = self._options
        maze = read_source(source, **get_read_options(options)).maze
        for note in maze.notes:
            print_message(note)
        convention = Convention() if options.solvers else get_convention(options)
        return PartMarker(
            maze, convention, get_direction_order(options, maze, source), options.order_of
        )

    def _run_solver(self, entry: Entry, marker: PathMarker) -> Mark:
        """Run `entry` from a temporary copy on the maze of `marker`, and return its mark."""
        limits = get_default_limits(marker.maze, self._options.seconds)
        with create_temporary_directory() as directory:
            program = copy_files(entry, Path(directory))
            return mark_run(marker, program.solve(marker.maze, marker.order, limits, self._launch))


def configure(parser: ArgumentParser) -> None:
    add_maze_arguments(parser)
    parser.add_argument(
        "answers",
        metavar="ANSWER",
        nargs="+",
        help=_("a file, a class's folder or zip, or - for standard input"),
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--order-of",
        metavar="ENGINE",
        type=str.lower,
        choices=ENGINES,
        help=_("each answer is the order in which this engine adds cells"),
    )
    add(
        "--solvers",
        action="store_true",
        help=_("each answer is a Python file: run it, with no sandbox"),
    )
    parser.add_argument(
        "--seconds", type=parse_positive_float, help=_("how long each solver may run")
    )
    add_order_option(parser)
    add_convention_options(parser)
    parser.add_argument(
        "--by-student", action="store_true", help=_("print a row for each student, not each answer")
    )
    gradebook.add_output_options(parser)
    parser.epilog = _(
        "MAZE may be a folder of numbered exercises; ada-07.txt is then marked against number 7. "
        "Exit status: 0 if every answer is right, and 1 otherwise."
    )


def run(options: Namespace) -> int:
    """Mark the answers in `options`, print the results, and return the exit status."""
    with create_temporary_directory() as scratch, open_launcher() as launch:
        assignment = _Assignment(options, launch)
        submissions = find_submissions(options.answers, Path(scratch))
        if options.solvers:
            entries = list_entries(submissions, "python")
        else:
            entries = [
                Entry(submission.student, file.label, file, (file,))
                for submission in submissions
                for file in submission.files
            ]
        if "-" in options.answers:  # progress must not be drawn over what is being typed
            results = list(map(assignment.mark, entries))
        else:
            worker_count = gradebook.count_processors() if options.solvers else 1
            results = gradebook.map_in_parallel(
                _("Marking…"), assignment.mark, entries, worker_count
            )
    rows = [row for result in results for row in result]
    students = _group_by_student(rows)
    if options.feedback:
        stems = gradebook.choose_feedback_stems(students)
        texts = (_format_feedback(*student).encode() for student in students.items())
        files = {f"{stem}.feedback.txt": text for stem, text in zip(stems, texts, strict=True)}
        gradebook.write_feedback(options.feedback, files)
    if options.by_student:
        _print_students(students, options, bool(assignment.exercises))
    else:
        _print_answers(rows, options, bool(assignment.exercises))
    verdicts = Counter[str](row.mark.verdict for row in rows)
    if not (options.json or options.csv):
        counts = (
            f"{_(word)} {verdicts[key]}"
            for key, word in gradebook.VERDICTS.items()
            if verdicts[key]
        )
        summary = _("{count} marked: {verdicts}")
        print_message(summary.format(count=len(rows), verdicts=_(", ").join(counts)))
    is_missing = options.by_student and any(not all(parts.values()) for parts in students.values())
    return EXIT_NO_PATH if verdicts["wrong"] or verdicts["error"] or is_missing else EXIT_SUCCESS


def _print_answers(rows: list[_Row], options: Namespace, has_exercises: bool) -> None:
    """Print `rows` as JSON, CSV or a table. `has_exercises` adds the exercise column."""
    records = [row.to_dict(has_exercises) for row in rows]
    if options.json:
        print(*map(json.dumps, records), sep="\n")
    elif options.csv:
        gradebook.print_csv([list(records[0]), *(list(record.values()) for record in records)])
    else:
        table: list[list[object]] = [
            [_("file"), _("exercise"), _("verdict"), _("first wrong"), _("message")]
        ]
        for row in rows:
            verdict = _(gradebook.VERDICTS[row.mark.verdict])
            exercise = row.exercise and row.exercise.stem
            table.append([row.entry.label, exercise, verdict, row.mark.first_wrong, row.message])
        print(
            gradebook.format_table([row if has_exercises else row[:1] + row[2:] for row in table])
        )


def _group_by_student(rows: list[_Row]) -> dict[str, dict[str, list[_Row]]]:
    """Return each student's rows by part. A part that was expected and is missing has no rows.

    Where parts are labelled, the expected ones are those that the exercises ask for, or else
    those that at least half of the class has.
    """
    students: dict[str, dict[str, list[_Row]]] = {}
    for row in rows:
        students.setdefault(row.entry.student, {}).setdefault(row.part, []).append(row)
    counts = Counter(part for parts in students.values() for part in parts if part)
    exercises = {row.exercise for row in rows if row.exercise and row.part}
    expected = [part for exercise in sorted(exercises) for part in read_exercise_parts(exercise)]
    expected = expected or [part for part, count in counts.items() if 2 * count >= len(students)]
    return {name: {part: [] for part in expected} | parts for name, parts in students.items()}


def _print_students(
    students: dict[str, dict[str, list[_Row]]], options: Namespace, has_exercises: bool
) -> None:
    """Print a row for each of `students`, from `_group_by_student`, with a column per part."""
    columns = list(dict.fromkeys(part for parts in students.values() for part in parts))
    table: list[list[object]] = []
    for student, parts in students.items():
        rows = [row for part in parts.values() for row in part]
        missing = [part for part, part_rows in parts.items() if not part_rows]
        exercise = ", ".join(dict.fromkeys(row.exercise.stem for row in rows if row.exercise))
        # A file that cannot be read is already counted, as its missing parts.
        counted = [row for row in rows if row.part or row.mark.verdict != "error" or not missing]
        passed, total = sum(row.mark.is_correct for row in rows), len(counted) + len(missing)
        if options.json:
            results = [row.to_dict(has_exercises) | {"kind": row.mark.kind or None} for row in rows]
            record = {"student": student, "passed": passed, "total": total}
            print(json.dumps(record | {"results": results, "missing": missing}))
        cells = [
            _format_cell(parts[part], translate=not options.csv) if part in parts else ""
            for part in columns
        ]
        table.append([student, *[exercise] * has_exercises, passed, total, *cells])
    headings = [N_("student"), *[N_("exercise")] * has_exercises, N_("passed"), N_("total")]
    if options.csv:
        gradebook.print_csv([[*headings, *(part or "answer" for part in columns)], *table])
    elif not options.json:
        titles = [format_part_title(part) or _("answer") for part in columns]
        print(gradebook.format_table([[*map(_, headings), *titles], *table]))


def _format_cell(rows: list[_Row], translate: bool = True) -> str:
    """Return the verdicts of `rows`, each with its kind of `valid`, or "missing" for none."""
    words = [
        _KINDS[row.mark.kind] if row.mark.verdict == "valid" else row.mark.verdict for row in rows
    ]
    return ", ".join(_(word) if translate else word for word in words or [N_("missing")])


def _format_feedback(student: str, parts: dict[str, list[_Row]]) -> str:
    """Return the feedback file of `student`, with a line for each row or missing one of `parts`."""
    lines = [to_printable(student), ""]
    for part, rows in parts.items():
        for row in rows:
            source = (
                f"{Path(row.entry.label).name}, {row.exercise.stem}"
                if row.exercise
                else Path(row.entry.label).name
            )
            lines.append(to_printable(f"[{_format_cell([row])}] {row.message} ({source})"))
        if not rows:
            lines.append(f"[{_format_cell(rows)}] {format_part_title(part)}")
    return "\n".join(lines) + "\n"
