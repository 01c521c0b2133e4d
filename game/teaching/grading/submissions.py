"""Finds each student's files, in directories and in the zips that course sites give.

Every visible file belongs to exactly one submission, so that no student is dropped.
"""

import os
import re
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from game.formats.archives import ZIP_ERRORS, list_members
from game.formats.pack import get_natural_sort_key
from game.runtime import jobs
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line
from game.teaching.grading.sources import SubmittedFile, find_helpers, select_programs

_MAX_UNPACKED_BYTES = 2**30  # of one zip
_MAX_DEPTH = 16
_IGNORED = re.compile(
    r"\..*|__macosx|__pycache__|venv|node_modules|cmake-build-.*|thumbs\.db|desktop\.ini"
    r"|.*\.feedback\..*"
)
# The student, and the original file name, as each course site rewrites them.
_SITE_NAMES = [
    re.compile(pattern)
    for pattern in (
        r"(?P<key>(?P<student>.+?)_\d+)_assignsubmission_[a-z]+_?(?P<name>.*)",  # Moodle
        r"(?P<key>(?P<student>[^_]+))_(?:LATE_)?\d{3,}_\d{4,}_(?P<name>.+)",  # Canvas
        r".+_(?P<key>(?P<student>[^_]+))_attempt_[\d-]{19}_?(?P<name>.*)",  # Blackboard
        r"(?P<key>\d+)-\d+ - (?P<student>.+?) - .+?[AP]M(?: - (?P<name>.+))?",  # Brightspace
    )
]
_CANVAS_RESUBMISSION = re.compile(r"_\d{3,}_\d{4,}_.*(?<!ex)(?<!exercise)-\d\.\w+$", re.IGNORECASE)
_LOCATION_SUFFIX = re.compile(r" \(.*[/\\].*\)$")  # distinguishes two students of one name
_BUILD_FILE = re.compile(r"src|makefile|cmakelists\.txt|cargo\.toml|pom\.xml|go\.mod|readme.*")
_GENERIC_STEMS = ("main", "maze", "solve", "solver", "solution")


class Submission(NamedTuple):
    student: str
    label: str  # its file or directory, as the teacher knows it
    files: tuple[SubmittedFile, ...]
    siblings: tuple[SubmittedFile, ...] = ()  # the files beside a loose one, which it may use


def find_submissions(
    names: Sequence[str], scratch: Path, detects_projects: bool = False
) -> list[Submission]:
    """Return the submissions in `names`: files, directories, or zips, which unpack into `scratch`.

    A directory or zip holds a class, with a file, directory or zip for each student. With
    `detects_projects`, one that holds a single program is one student's instead.
    Raise `MazeError` if one is empty or damaged.
    """
    submissions: list[Submission] = []
    list_siblings = cache(lambda directory: tuple(map(_create_loose_file, directory.glob("*.*"))))
    for name in names:
        path = Path(name)
        if not _is_container(path):
            submissions += _group_by_student(
                [_create_loose_file(path, name)], list_siblings(path.parent)
            )
            continue
        files = list(_iterate_files(path, name, PurePosixPath(), scratch))
        if not files[0].name.parts:  # the container itself stands for its error
            raise MazeError(f"{to_single_line(name, 200)}: {files[0].error}")
        owner, unwrapped = _unwrap(path.resolve().name.removesuffix(".zip"), files)
        if detects_projects and _is_project(unwrapped, is_one_of_many=len(names) > 1):
            submissions.append(Submission(_parse_name(owner)[1], name, tuple(unwrapped)))
        else:
            files = unwrapped if len(unwrapped) > 1 else files
            loose = tuple(file for file in files if len(file.name.parts) == 1)
            submissions += _group_by_student(files, loose)
    counts = Counter(submission.student for submission in submissions)
    return [
        submission._replace(student=f"{submission.student} ({submission.label})")
        if counts[submission.student] > 1
        else submission
        for submission in submissions
    ]


def format_original_name(student: str, file: SubmittedFile) -> str:
    """Return `student` and the stem of `file`, without numbers that the student did not write."""
    stem = str(file.source_name.with_suffix(""))
    if _CANVAS_RESUBMISSION.search(file.label):  # Canvas appends -1, -2 and so on
        stem = stem.rpartition("-")[0]
    return f"{_LOCATION_SUFFIX.sub('', student)} {stem}"


def _create_loose_file(path: Path, label: str = "") -> SubmittedFile:
    return SubmittedFile(path, label or str(path), PurePosixPath(path.name))


def _is_container(path: Path) -> bool:
    # `os.path` does not raise for a name that is too long.
    return os.path.isdir(path) or path.suffix.lower() == ".zip"  # noqa: PTH112


def _iterate_files(
    path: Path, label: str, name: PurePosixPath, scratch: Path
) -> Iterator[SubmittedFile]:
    """Yield the files below `path`. An empty or damaged container yields itself with an `error`."""
    if not _is_container(path):
        yield SubmittedFile(path, label, name)
        return
    try:
        if len(name.parts) > _MAX_DEPTH:  # a link to a parent, or a zip that contains itself
            raise MazeError(
                _("The folders are nested more than {limit} deep.").format(limit=_MAX_DEPTH)
            )
        directory = path if path.is_dir() else _unzip(path, scratch)
        children = [
            child for child in directory.iterdir() if not _IGNORED.fullmatch(child.name.lower())
        ]
        if not children:
            raise MazeError(_("The folder is empty."))
    except (MazeError, OSError) as error:
        yield SubmittedFile(path, label, name, getattr(error, "strerror", None) or str(error))
        return
    for child in sorted(children, key=lambda child: get_natural_sort_key(child.name)):
        part = child.stem if child.suffix.lower() == ".zip" else child.name
        yield from _iterate_files(child, str(Path(label, child.name)), name / part, scratch)


def _unzip(path: Path, scratch: Path) -> Path:
    """Unpack `path` into a new directory in `scratch`. `extract` keeps every name inside it."""
    directory = Path(tempfile.mkdtemp(dir=scratch))
    try:
        with zipfile.ZipFile(path) as archive:
            members = list_members(archive)
            if sum(member.file_size for member in members.values()) > _MAX_UNPACKED_BYTES:
                raise MazeError(_("The zip unpacks to more than 1 GB."))
            for name, member in members.items():
                jobs.checkpoint()
                member.filename = name
                archive.extract(member, directory)
    except (MazeError, FileNotFoundError):
        raise
    except ZIP_ERRORS:
        raise MazeError(_("The zip is damaged or has a password.")) from None
    return directory


def _unwrap(owner: str, files: list[SubmittedFile]) -> tuple[str, list[SubmittedFile]]:
    """Strip the directories that hold all of `files`. Return the innermost's name, or `owner`."""
    while len(top := {file.name.parts[0] for file in files}) == 1:
        name = top.pop()
        if min(len(file.name.parts) for file in files) == 1 or name == "src" or _match_site(name):
            break
        owner, files = name, [replace(file, name=file.name.relative_to(name)) for file in files]
    return owner, files


def _is_project(files: list[SubmittedFile], is_one_of_many: bool) -> bool:
    """Return whether `files` are one student's program, and not a class's."""
    programs = select_programs(files)
    top = {file.name.parts[0].lower() for file in files}
    if len(programs) > 1 or any(_match_site(file.name.parts[0]) for file in files):
        return False
    is_generic = [file.name.stem.lower() in _GENERIC_STEMS for file in programs]
    if (
        is_one_of_many
        or len(files) == 1
        or any(map(_BUILD_FILE.fullmatch, top - {"readme.md", "readme.txt"}))
    ):
        return True
    # Any other file may be a classmate's, in which no program was recognized.
    own = [file for program in programs for file in (program, *find_helpers(program, files))]
    return any(is_generic) or all(
        file in own or file.is_test or _BUILD_FILE.fullmatch(file.name.name.lower())
        for file in files
    )


def _match_site(name: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(name) for pattern in _SITE_NAMES)), None)


def _parse_name(name: str) -> tuple[str, str, str]:
    """Return the grouping key, the student and the original file name in a course site's `name`."""
    if match := _match_site(name):
        return match["key"], match["student"], match["name"] or name
    return name, name, name


def _group_by_student(
    files: list[SubmittedFile], siblings: tuple[SubmittedFile, ...]
) -> list[Submission]:
    """Group `files` by their first path component. A loose file may use its `siblings`."""
    groups: dict[str, Submission] = {}
    for file in files:
        first, *rest = file.name.parts or (file.label,)
        key, student, original = _parse_name(first)
        is_loose = not (rest or file.error) and key == first
        if is_loose:
            key = student = file.source_name.stem
        label = str(Path(file.label).parents[len(rest) - 1]) if rest else file.label
        group = groups.get(key, Submission(student, label, (), siblings if is_loose else ()))
        file = replace(file, name=PurePosixPath(*rest or [original]))
        groups[key] = group._replace(files=(*group.files, file))
    return list(groups.values())
