"""Classifies a submitted file: its language, whether it is a program, and the files it uses."""

import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from game.formats.source import decode_text, read_file_bytes
from game.runtime.errors import MazeError

_LANGUAGES = {
    ".c": "c",
    **dict.fromkeys((".cpp", ".cc", ".cxx", ".c++"), "c++"),
    **dict.fromkeys((".h", ".hpp", ".hh"), "header"),
    ".java": "java",
    ".py": "python",
}
_EXECUTABLE_HEADERS = (
    b"\x7fELF",
    b"MZ\x90",
    b"\xcf\xfa\xed\xfe",
    b"\xca\xfe\xba\xbe\0\0\0\2",
    b"#!",
)
_MAIN = re.compile(r"^(?!\s*(?://|\*)).*\bmain\s*\(", re.MULTILINE)
_SOLVE = re.compile(r"^(?:def solve\(|solve ?=|from \S+ import .*\bsolve\b)", re.MULTILINE)
_READS_INPUT = re.compile(
    r"^[^#\n]*(?:\binput ?\(|= *input\b|\bstdin(?:[.,:)\]]|$)|\bopen\(0|fileinput)",
    re.MULTILINE,
)
_TEST_NAME = re.compile(r"(?:^|[-_])tests?(?:$|[-_\d])|^Test|Tests?$")
_USES_MAZE = re.compile(r"\.(?:neighbours|exits|to_matrix)\b")


@dataclass(frozen=True, eq=False)
class SubmittedFile:
    path: Path
    label: str  # the path that the teacher knows, also inside a zip
    name: PurePosixPath  # within the student's directory, without a course site's prefix
    error: str = ""  # for an empty directory or a damaged zip, which stands in for its files

    @cached_property
    def source_name(self) -> PurePosixPath:
        """`name` with the extension that a compiler expects, for `EVE.PY` or `eve.py.txt`."""
        name = self.name.with_suffix("") if self.name.suffix.lower() == ".txt" else self.name
        suffix = name.suffix.lower()
        return name.with_suffix(suffix) if suffix in _LANGUAGES else self.name

    @cached_property
    def language(self) -> str:
        """A value of `_LANGUAGES`, "executable", or "" for any other file."""
        if language := _LANGUAGES.get(self.source_name.suffix):
            return language
        try:
            with self.path.open("rb") as stream:
                is_executable = stream.read(8).startswith(_EXECUTABLE_HEADERS)
        except OSError:
            return ""
        return (
            "executable" if is_executable and self.name.suffix not in (".o", ".so", ".dll") else ""
        )

    @cached_property
    def text(self) -> str:
        """The source code; empty for any other file, or one that cannot be read."""
        try:
            is_source = self.source_name.suffix in _LANGUAGES
            return decode_text(read_file_bytes(self.path)) if is_source else ""
        except MazeError:
            return ""

    @property
    def defines_solve(self) -> bool:
        return self.language == "python" and bool(_SOLVE.search(self.text))

    @cached_property
    def is_solver(self) -> bool:
        """Whether Clew calls its `solve`. A script with such a function calls it itself."""
        is_script = _READS_INPUT.search(self.text) and not _USES_MAZE.search(self.text)
        return self.defines_solve and not is_script

    @property
    def sees_only_walls(self) -> bool:
        """Whether it is a program that gets a matrix, unlike `solve(maze)`."""
        if self.is_solver:
            return bool(re.search(r"^def solve\(\s*\w+\s*,[^=)]+,", self.text, re.MULTILINE))
        return self.is_program or self.language == "executable"

    @cached_property
    def is_program(self) -> bool:
        if self.language == "python":
            return self.is_solver or bool(_READS_INPUT.search(self.text))
        return self.language in ("c", "c++", "java") and bool(_MAIN.search(self.text))

    @property
    def is_test(self) -> bool:
        return bool(_TEST_NAME.search(self.name.stem))

    def has_reference_to(self, other: "SubmittedFile") -> bool:
        """Return whether this file imports, includes or names the source file `other`."""
        stem = re.escape(other.source_name.stem)
        if self.language == other.language == "python":
            pattern = rf"^\s*(?:from|import)\b.*\b{stem}\b"
            is_own_module = other.source_name.stem not in sys.stdlib_module_names
            return is_own_module and bool(re.search(pattern, self.text, re.MULTILINE))
        if self.language == other.language == "java":
            declaration = rf"\b(?:class|interface|enum|record) {stem}\b"
            return bool(re.search(rf"\b{stem}\b", self.text)) and not re.search(
                declaration, self.text
            )
        is_c = other.language in ("c", "c++", "header")
        return is_c and bool(re.search(rf'#\s*include\s*"(?:.*/)?{stem}\.\w+"', self.text))


def find_helpers(file: SubmittedFile, siblings: Iterable[SubmittedFile]) -> list[SubmittedFile]:
    """Return the `siblings` that `file` uses, directly or not. Another program is never one."""
    candidates = [other for other in siblings if other.text and not other.is_program]
    used = [file]
    for user in used:  # grows while it is iterated
        used += [
            other for other in candidates if other not in used and user.has_reference_to(other)
        ]
    return used[1:]


def select_programs(files: Sequence[SubmittedFile]) -> list[SubmittedFile]:
    """Return the entry points among `files`: sources other than tests, or else executables."""
    programs = [file for file in files if file.is_program]
    return (
        [file for file in programs if not file.is_test]
        or programs
        or [file for file in files if file.language == "executable"]
    )
