"""The files of one homework: the sheets, the key, and the mazes for `clew mark`."""

import errno
import os
import uuid
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from game.formats.native.level import write_level
from game.runtime import jobs
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line
from game.runtime.user_files import retry_while_in_use, write_atomically
from game.teaching.homework.exercises import Exercise
from game.teaching.homework.sheets import AnswerKey, StudentSheets
from game.teaching.marking.exercises import format_exercise_comment

SHEETS_FILENAME, KEY_FILENAME, MAZES_DIRECTORY = "sheets.pdf", "key.pdf", "mazes"


def list_existing_files(output_directory: Path) -> list[Path]:
    """Return the files that writing homework to `output_directory` would replace."""
    mazes = sorted((output_directory / MAZES_DIRECTORY).glob("exercise-[0-9]*.toml"))
    documents = [output_directory / name for name in (SHEETS_FILENAME, KEY_FILENAME)]
    numbered = (path for path in mazes if path.stem.removeprefix("exercise-").isdigit())
    return [*filter(Path.exists, documents), *numbered]


def write_homework(exercises: Sequence[Exercise], output_directory: Path) -> None:
    """Replace the homework in `output_directory`, or raise `MazeError` and leave it unchanged."""
    files = {
        output_directory / SHEETS_FILENAME: StudentSheets(exercises).write(),
        output_directory / KEY_FILENAME: AnswerKey(exercises).write(),
    }
    digits = max(len(str(len(exercises))), 2)
    for number, exercise in enumerate(exercises, 1):
        level = replace(exercise.maze, title=_("Exercise {number}").format(number=number))
        path = output_directory / MAZES_DIRECTORY / f"exercise-{number:0{digits}}.toml"
        comment = format_exercise_comment(exercise.order, exercise.assignment.engines)
        files[path] = comment + write_level(level)
    jobs.checkpoint()
    try:
        (output_directory / MAZES_DIRECTORY).mkdir(parents=True, exist_ok=True)
        # Surplus mazes are removed too, or `clew mark` would still use them.
        _replace_files(list_existing_files(output_directory), files)
    except OSError as error:
        name = to_single_line(str(output_directory), 200)
        message = _("Cannot write {file}: {reason}.")
        raise MazeError(message.format(file=name, reason=error.strerror)) from None


def _replace_files(old_paths: list[Path], new_files: Mapping[Path, bytes]) -> None:
    """Replace all of `old_paths` with `new_files`, or none.

    All content is written under temporary names first. Then the old files are renamed away, and
    only after that the new ones into place, so even a killed process never leaves both kinds under
    their real names. Any exception undoes the renames in reverse order.
    """
    prefix = f".clew-{uuid.uuid4().hex}"
    staged = {path: path.with_name(f"{prefix}-new-{path.name}.tmp") for path in new_files}
    backups = {path: path.with_name(f"{prefix}-old-{path.name}.tmp") for path in old_paths}
    for path in filter(Path.is_dir, old_paths):
        raise IsADirectoryError(errno.EISDIR, f"{path.name}: {os.strerror(errno.EISDIR)}")
    with ExitStack() as rollback:
        for path, content in new_files.items():
            rollback.callback(staged[path].unlink, missing_ok=True)
            write_atomically(staged[path], content)
        for source, target in (*backups.items(), *zip(staged.values(), staged, strict=True)):
            _rename_file(source, target)
            rollback.callback(_rename_file, target, source)
        rollback.pop_all()
    for backup in backups.values():
        with suppress(OSError):  # the new homework is complete, so this is no failure
            backup.unlink()


def _rename_file(source: Path, target: Path) -> None:
    retry_while_in_use(source, lambda: source.replace(target))
