"""Builds a submission in a private directory, and runs it on one maze."""

import re
import shlex
import shutil
import signal
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from game.formats.source import create_read_error
from game.maze import Direction, Maze
from game.runtime import system
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line
from game.teaching.grading.sources import SubmittedFile, find_helpers, select_programs
from game.teaching.grading.submissions import Submission
from game.teaching.solvers import CHILD_OPTION
from game.teaching.solvers.process import (
    Limits,
    ProcessResult,
    create_temporary_directory,
    run_process,
)
from game.teaching.solvers.runner import Launcher, run_solver
from game.teaching.solvers.solver import Solver, SolverRun

_BUILD_LIMITS = Limits(seconds=60, megabytes=4000)
_MAX_ERROR_LINES = 6
# Each language's compiler, and its runtime if it has one. The first name on the PATH is used.
_TOOLS: dict[str, list[tuple[str, ...]]] = {
    "c": [("gcc", "cc", "clang")],
    "c++": [("g++", "c++", "clang++")],
    "java": [("javac",), ("java",)],
}
# These start a JVM sooner, and keep its memory small.
_JVM_OPTIONS = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData")
_JVM_ENCODING = ("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8")
_ERROR_LINE = re.compile("^(?!collect2).*(error|undefined|multiple definition)")
_PUBLIC_CLASS = re.compile(
    r"^public\s+(?:\w+\s+)?(?:class|interface|enum|record)\s+(\w+)", re.MULTILINE
)


class BuildError(MazeError):
    """The student's files cannot be built into a program."""


class Entry(NamedTuple):
    """One program to grade. A student who submits several has an entry for each."""

    student: str
    label: str
    main: SubmittedFile | None
    files: tuple[SubmittedFile, ...]


class Toolchain(NamedTuple):
    """The commands of `--build` and `--run`. Without them, each language has its own."""

    build: tuple[str, ...] = ()
    run: tuple[str, ...] = ()

    @classmethod
    def from_options(cls, build: str | None, run: str | None) -> "Toolchain":
        """Split the command lines `build` and `run`; raise `MazeError` if either is invalid."""
        if build and not run:
            raise MazeError(_("--build needs --run, such as --run ./program."))
        try:
            commands = [shlex.split(text or "", posix=not system.WINDOWS) for text in (build, run)]
        except ValueError:
            raise MazeError(_("--build or --run has an unmatched quotation mark.")) from None
        return cls(
            *(
                tuple(word.strip('"') if system.WINDOWS else word for word in words)
                for words in commands
            )
        )

    def check(self, entries: Sequence[Entry]) -> None:
        """Raise `MazeError` if a tool that `entries` need is not on the PATH."""
        roles = [
            role for entry in entries if entry.main for role in _TOOLS.get(entry.main.language, ())
        ]
        if self.run:
            # A name with a directory or a field is one of the student's files.
            roles = [words[:1] for words in self if words and not re.search(r"^\.|\{", words[0])]
        for role in dict.fromkeys(roles):
            _find_tool(role)


@dataclass(frozen=True)
class Program:
    directory: Path  # the built files, of which each run gets a copy
    main: PurePosixPath
    command: tuple[str, ...] = ()  # empty for a Python `solve` function
    needs_files: bool = True

    def run(self, stdin: str, limits: Limits) -> ProcessResult:
        """Run the command on `stdin` within `limits`, in a new temporary directory."""
        with create_temporary_directory() as name:
            if self.needs_files:
                shutil.copytree(self.directory, name, dirs_exist_ok=True)
            return _run_command(self.command, Path(name), limits, stdin)

    def solve(
        self, maze: Maze, order: tuple[Direction, ...] | None, limits: Limits, launch: Launcher
    ) -> SolverRun:
        """Call `solve` on `maze` from a temporary copy. See `run_solver` for the parameters."""
        with create_temporary_directory() as name:
            shutil.copytree(self.directory, name, dirs_exist_ok=True)
            solver = Solver.from_source(Path(name, self.main))
            return run_solver(solver, maze, order, limits, launch, records_reads=False)


def list_entries(submissions: Sequence[Submission], language: str = "") -> list[Entry]:
    """Return an entry for each program in `language` (or any), and for each student with none.

    A loose file that another submission uses as a helper gets no entry of its own.
    """
    entries: list[Entry] = []
    helper_labels: set[str] = set()
    for student, label, files, siblings in submissions:
        candidates = [file for file in files if language in ("", file.language)]
        sources = [file for file in candidates if file.language not in ("", "header")]
        mains = select_programs(candidates) or sources or candidates
        mains = [file for file in mains if file.name.stem.lower() == "main"] or mains
        if len(mains) > 1 and not mains[0].language:
            mains = []  # in an unknown language, one of several files is not identifiable
        for main in mains:
            own = {file.label for file in files}
            helpers = find_helpers(main, [file for file in siblings if file.label not in own])
            helper_labels.update(helper.label for helper in helpers)
            name = f"{student}/{main.name}" if len(mains) > 1 else student
            entries.append(Entry(name, main.label, main, (*files, *helpers)))
        if not mains:
            entries.append(Entry(student, label, None, files))
    return [
        entry
        for entry in entries
        if not helper_labels.issuperset(file.label for file in entry.files)
    ]


def copy_files(entry: Entry, directory: Path) -> Program:
    """Copy `entry` into `directory`, sources as UTF-8 and under the names that tools expect."""
    main = PurePosixPath()
    for file in entry.files:
        if file.error:
            if file is entry.main or len(entry.files) == 1:
                raise BuildError(file.error)
            continue
        name = _get_build_name(file, is_main=file is entry.main)
        main = name if file is entry.main else main
        try:
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            if file.text:
                (directory / name).write_text(file.text, "utf-8")
            else:
                shutil.copyfile(file.path, directory / name)
                (directory / name).chmod(0o700)  # a zip loses the permission to execute
        except OSError as error:
            raise BuildError(str(create_read_error(error))) from None
    return Program(directory, main)


def build_program(entry: Entry, directory: Path, toolchain: Toolchain) -> Program:
    """Copy `entry` into `directory` and compile it. Raise `BuildError` if that fails."""
    main = copy_files(entry, directory).main
    language = entry.main.language if entry.main else ""
    if toolchain.run and (entry.main or "{" not in "".join(toolchain.build + toolchain.run)):
        build, run = (
            tuple(word.replace("{file}", str(main)).replace("{name}", main.stem) for word in words)
            for words in toolchain
        )
        if build:
            _compile(build, directory)
        return Program(directory, main, run)
    if entry.main and language == "python":
        options = [CHILD_OPTION] if getattr(sys, "frozen", False) else ["-B", "-X", "utf8"]
        return Program(
            directory, main, () if entry.main.is_solver else (sys.executable, *options, str(main))
        )
    if language == "executable":
        return Program(directory, main, (f"./{main}",))
    if language not in _TOOLS:
        raise create_no_program_error(entry)
    if entry.main and not entry.main.text.strip():
        raise BuildError(_("The file is empty."))
    compiler, *runtime = map(_find_tool, _TOOLS[language])
    sources = [f"./{name}" for name in (main, *_list_linked_sources(entry))]
    if runtime:
        options = [f"-J{option}" for option in _JVM_OPTIONS + _JVM_ENCODING]
        _compile(
            (compiler, *options, "-encoding", "UTF-8", "-nowarn", "-d", ".classes", *sources),
            directory,
        )
        classes = directory / ".classes"
        command = (
            *runtime,
            *_JVM_OPTIONS,
            *_JVM_ENCODING,
            "-cp",
            str(classes),
            _find_main_class(classes, main.stem),
        )
        return Program(directory, main, command, needs_files=False)
    # No optimization, as students compile: it turns a harmless missing `return` into a crash.
    _compile((compiler, "-w", "-o", ".program.exe", *sources, "-lm"), directory)
    return Program(directory, main, (str(directory / ".program.exe"),), needs_files=False)


def create_no_program_error(entry: Entry) -> BuildError:
    names = to_single_line(", ".join(str(file.name) for file in entry.files), 100)
    return BuildError(_("No program was found in: {names}").format(names=names))


def describe_crash(result: ProcessResult) -> str:
    """Return the message for the signal or uncaught exception in `result`, or "" if it has none."""
    lines = [line for line in result.stderr.decode(errors="replace").splitlines() if line.strip()]
    if result.exit_code < 0:
        cause = signal.strsignal(-result.exit_code) or str(result.exit_code)
        detail = " ".join(lines[-2:])
    elif result.exit_code >= 0xC000_0000:  # a Windows exception
        cause, detail = f"0x{result.exit_code:X}", " ".join(lines[-2:])
    elif result.exit_code and (
        found := [n for n, line in enumerate(lines) if line.startswith("Exception in thread")]
    ):
        cause = lines[found[0]].split('" ', 1)[-1]
        detail = next((line for line in lines[found[0] + 1 :] if "java.base/" not in line), "")
    elif result.exit_code and (frames := [line for line in lines if line.startswith('  File "')]):
        cause, detail = lines[-1], frames[-1].partition(", ")[2]
    else:
        return ""
    text = f"{cause} ({detail.strip()})" if detail else cause
    return _("The program crashed: {reason}").format(reason=to_single_line(text, 300))


def _find_tool(names: Sequence[str]) -> str:
    """Return the path of the first of `names` on the PATH; raise `MazeError` if there is none."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    message = _(
        "{tool} is not on the PATH, so nothing was graded. Install it, or use --build and --run."
    )
    raise MazeError(message.format(tool=to_single_line(names[0])))


def _get_build_name(file: SubmittedFile, is_main: bool) -> PurePosixPath:
    """Return the name for a copy of `file`. That of a main file is safe in any command."""
    name = file.source_name
    if file.language == "java" and (match := _PUBLIC_CLASS.search(file.text)):
        return name.with_stem(match[1])
    is_unsafe = not re.fullmatch(r"\w[\w.-]*", name.name) or name.stem in sys.stdlib_module_names
    return (
        name.with_name("submission" + re.sub(r"[^\w.]", "", name.suffix))
        if is_main and is_unsafe
        else name
    )


def _list_linked_sources(entry: Entry) -> list[PurePosixPath]:
    """Return the sources to compile with `entry.main`, except programs and included files."""
    assert entry.main
    languages = (
        (entry.main.language, "c") if entry.main.language == "c++" else (entry.main.language,)
    )
    return [
        _get_build_name(file, is_main=False)
        for file in entry.files
        if file is not entry.main
        and file.language in languages
        and not file.is_test
        and (not file.is_program or (file.language == "java" and entry.main.has_reference_to(file)))
        and not any(
            f'{file.name.name}"' in other.text
            for other in entry.files
            if "#include" in other.text and other is not file
        )
    ]


def _find_main_class(classes: Path, stem: str) -> str:
    """Return the qualified name of the class in `classes` with a `main`, preferably `stem`."""
    paths = [path for path in classes.rglob("*.class") if b"\x01\x00\x04main" in path.read_bytes()]
    if not paths:
        raise BuildError(_("No class has a main method."))
    path = min(paths, key=lambda path: (path.stem != stem, path))
    return ".".join(path.relative_to(classes).with_suffix("").parts)


def _run_command(
    command: Sequence[str], directory: Path, limits: Limits, stdin: str = ""
) -> ProcessResult:
    """Run `command` in `directory` within `limits`; raise `BuildError` if it cannot start."""
    # Windows resolves a relative program against the parent's directory, and not against `cwd`.
    is_local = command[0].startswith(".") or (directory / command[0]).is_file()
    program = str(directory / command[0]) if is_local else command[0]
    try:
        return run_process(
            [shutil.which(program) or program, *command[1:]], directory, limits, stdin.encode()
        )
    except OSError as error:
        message = _("Cannot run {program}: {reason}.")
        raise BuildError(
            message.format(program=to_single_line(command[0]), reason=error.strerror)
        ) from None


def _compile(command: Sequence[str], directory: Path) -> None:
    """Run the compiler `command` in `directory`; raise `BuildError` with its first errors."""
    result = _run_command(command, directory, _BUILD_LIMITS)
    if result.exit_code or result.exceeded:
        lines = (result.stderr or result.stdout).decode(errors="replace").splitlines()
        first = next((index for index, line in enumerate(lines) if _ERROR_LINE.search(line)), 0)
        details = [result.exceeded] if result.exceeded else lines[first : first + _MAX_ERROR_LINES]
        raise BuildError(
            "\n".join(
                [_("Compilation failed:"), *(line[:200].removeprefix("./") for line in details)]
            )
        )
