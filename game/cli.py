"""The `clew` command: dispatches to a subcommand, and maps errors to messages and exit statuses."""

import argparse
import atexit
import errno
import gc
import gettext
import io
import os
import stat
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from game.commands import EXIT_BAD_INPUT, EXIT_SUCCESS
from game.commands.terminal import print_error
from game.runtime import system
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _, get_language, set_language
from game.runtime.resources import ASSETS
from game.runtime.text import to_printable, to_single_line
from game.teaching.solvers import CHILD_OPTION

_EXIT_INTERRUPTED, _EXIT_PIPE_CLOSED = 130, 141  # 128 + SIGINT and 128 + SIGPIPE, as in shells

# Each command's module in `game.commands`, and its summary.
_COMMANDS = {
    "play": ("window", N_("play a maze")),
    "edit": ("window", N_("open a maze in the editor, or start a new level file")),
    "watch": ("window", N_("watch the searches at work on a maze")),
    "solve": ("solve", N_("find and print paths")),
    "mark": ("mark", N_("mark students’ paths, visiting orders or solvers")),
    "grade": ("grade", N_("grade students’ programs on many mazes")),
    "homework": ("homework", N_("make tracing exercises for a class, with a key")),
    "generate": ("generate", N_("make a maze, or a worksheet of them")),
    "check": ("check", N_("prove levels: solvable or not, par, traps and slips")),
    "suggest": ("suggest", N_("show what each edit would do, or make a level harder or simpler")),
    "convert": ("convert", N_("write a maze in another format, as a picture or for print")),
}

# argparse's own messages, listed for extraction into the catalogue: Python ships no translations.
_ARGPARSE_MESSAGES = (
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("not allowed with argument %s"),
    N_("ignored explicit argument %r"),
    N_("expected one argument"),
    N_("expected at least one argument"),
    N_("ambiguous option: %(option)s could match %(matches)s"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)


class _ArgumentParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        template = _("{problem}. See {command} --help.")
        raise MazeError(template.format(problem=to_single_line(message, 400), command=self.prog))


def main(
    arguments: Sequence[str] | None = None, report: Callable[[str], None] = print_error
) -> int:
    """Run the command in `arguments`, pass any error message to `report`, and return the status."""
    atexit.register(gc.freeze)  # skips the final collection, which Numba's objects make slow
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads slow the start
    try:
        _configure_streams()
        _configure_language()
        status = _run_command(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _EXIT_INTERRUPTED
    except Exception as error:
        if isinstance(error, OSError):
            closed = _is_closed_pipe(error)
            _discard_output()
            if closed:
                return _EXIT_PIPE_CLOSED
        report(_describe_error(error))
        return EXIT_BAD_INPUT
    return status


def main_without_console() -> int:
    """Run the windowed executable: open the menu, or play a file dropped on its icon."""
    arguments = sys.argv[1:]
    if len(arguments) == 1 and not arguments[0].startswith("-") and arguments[0] not in _COMMANDS:
        arguments.insert(0, "play")
    return main(arguments, _show_in_message_box)


def _show_in_message_box(message: str) -> None:
    print_error(message)
    import pygame

    with suppress(pygame.error):  # there may be no display either
        pygame.display.message_box("Clew", to_printable(message), message_type="error")


def _run_command(arguments: list[str]) -> int:
    """Parse `arguments`, run their subcommand, and return its exit status."""
    if len(arguments) == 2 and arguments[0] == CHILD_OPTION:  # a solver subprocess
        import_module("game.teaching.solvers.child").main(arguments[1])
    try:
        options = _build_parser(arguments[0] if arguments else "").parse_args(arguments)
    except SystemExit:  # argparse has printed the help
        return EXIT_SUCCESS
    if options.version:
        print("Clew", _get_version())
        return EXIT_SUCCESS
    if system.WINDOWS:
        from game.commands.arguments import expand_wildcards

        expand_wildcards(options)
    module = _COMMANDS[options.command][0] if options.command else "window"
    status: int = import_module(f"game.commands.{module}").run(options)
    return status


def _build_parser(command_name: str) -> _ArgumentParser:
    """Return the parser of all subcommands, with the options of `command_name` only."""
    parser = _ArgumentParser(
        prog="clew",
        description=_("A maze game, editor and solver. Without a command, it opens the menu."),
        epilog=_("Exit status: 0 done, 1 no path, 2 bad input, 130 Ctrl+C, 141 closed pipe."),
    )
    parser.add_argument("--version", action="store_true", help=_("print the version"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, (module, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=_(summary), description=_(summary))
        if name == command_name:  # import only the selected command
            import_module(f"game.commands.{module}").configure(command)
    return parser


def _get_version() -> str:
    from importlib import metadata

    try:
        return metadata.version("clew-maze")
    except metadata.PackageNotFoundError:
        return _("(not installed)")


def _configure_language() -> None:
    """Select the system language, also for argparse, which uses gettext's global domain."""
    set_language("")
    gettext.bindtextdomain(gettext.textdomain("clew"), ASSETS / "locale")
    if system.WINDOWS:  # gettext reads only environment variables, which Windows does not set
        os.environ.setdefault("LANGUAGE", get_language())


def _configure_streams() -> None:
    """Make stdout and stderr accept any text, whatever their encoding, even if they are None."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8", "replace"))
        elif isinstance(stream, io.TextIOWrapper):
            # Python would give a file the system's encoding, which on Windows lacks most scripts.
            keep = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if keep else "utf-8", errors="replace")


def _is_closed_pipe(error: OSError) -> bool:
    """Return whether `error` is a broken pipe, which Windows reports as EINVAL."""
    if system.WINDOWS and error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _discard_output() -> None:
    """Redirect stdout to the null device if it cannot be flushed, as Python retries at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _describe_error(error: Exception) -> str:
    """Return the user's message for `error`. An unexpected error also writes a crash log."""
    if isinstance(error, MazeError):
        return str(error)
    if isinstance(error, MemoryError):
        return _("There is not enough memory. Close other programs, or use a smaller maze.")
    if isinstance(error, OSError):
        return _("Cannot finish: {reason}.").format(reason=error.strerror or error)
    from game.runtime.crash import write_crash_log

    message = _("Clew stopped with an internal error: {error}").format(
        error=to_single_line(repr(error), 200)
    )
    log = write_crash_log([error])
    return f"{message} {_('The details are in {path}').format(path=log)}" if log else message
