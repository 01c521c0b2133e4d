"""Crash logs for unexpected exceptions."""

import platform
import tempfile
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.user_files import find_unused_path, get_user_data_directory


class CrashError(MazeError):
    """An internal error. Its message gives the `log` path, and whether `is_work_saved`."""

    def __init__(self, log: Path | None, is_work_saved: bool) -> None:
        if is_work_saved:
            message = _(
                "Clew stopped with an internal error. Any open draft and run were saved first."
            )
        else:
            message = _("Clew stopped with an internal error, and could not save your latest work.")
        location = _("The details are in {path}") if log else _("No log could be written.")
        super().__init__(f"{message} {location.format(path=log)}")


def write_crash_log(errors: list[Exception]) -> Path | None:
    """Write the tracebacks of `errors` to a log file, and return its path or None.

    The temporary directory is used if the user data directory cannot be written.
    """
    report = f"{platform.platform()}, Python {platform.python_version()}\n\n" + "\n".join(
        "".join(traceback.format_exception(error)) for error in errors
    )
    for find_directory in (lambda: get_user_data_directory() / "logs", tempfile.gettempdir):
        with suppress(OSError):  # on a full disk, even `gettempdir` fails
            directory = Path(find_directory())
            directory.mkdir(parents=True, exist_ok=True)
            path = find_unused_path(directory / f"clew-crash-{datetime.now():%Y%m%d-%H%M%S}.log")
            path.write_text(report, "utf-8", "backslashreplace")
            return path
    return None
