"""Packs: a directory of level files with an optional `pack.toml`, or a zip of that directory.

A zip is read in memory and never unpacked, so no name in it can reach the disk.
"""

import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, TypeAlias

import msgspec

from game.art import WORLDS
from game.formats.archives import ZIP_ERRORS, is_hidden, list_members, read_member
from game.formats.native import embedded
from game.formats.native.level import is_level, rewrite_level, to_blueprint, write_level
from game.formats.reading import Source, prefix_errors_with_source, read, read_draft
from game.formats.source import create_read_error, decode_text, read_file_bytes
from game.maze import Blueprint, Maze
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.jobs import checkpoint
from game.runtime.text import to_file_stem, to_single_line

MANIFEST_FILENAME = "pack.toml"
FORMAT_VERSION = 1
MAX_LEVELS = 1000
MAX_ZIP_BYTES = 64 * 2**20  # both the zip's own size and that of the levels in it
MAX_MANIFEST_BYTES = 2**18

# tomllib needs minutes and gigabytes to parse a key such as a.a.a.a…
_MAX_MANIFEST_DOTS = 4 * MAX_LEVELS
_GRID_KEY_PATTERN = re.compile(rb"^[ \t]*grid[ \t]*=", re.MULTILINE)

_FileReader: TypeAlias = Callable[[str], bytes]  # returns a file's content, by name


class Manifest(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The fields of `pack.toml`."""

    format: int = FORMAT_VERSION
    title: str = ""
    author: str = ""
    description: str = ""
    world: str = ""  # the default for levels without a `world`
    order: tuple[str, ...] = ()  # file names; unlisted files follow in name order
    optional: tuple[str, ...] = ()  # the file names of hard levels, which stars unlock


@dataclass(frozen=True)
class Pack:
    """An ordered set of levels. Two packs are equal if their `source` is."""

    source: Path  # the directory or the zip
    manifest: Manifest = field(compare=False)  # its `order` names every level
    read_file: _FileReader = field(compare=False, repr=False)
    encoding: str | None = field(default=None, compare=False)  # of its files, if that is known

    @property
    def id(self) -> str:
        """The directory name without the numeric prefix that orders the campaign's worlds."""
        return re.sub(r"\A\d+-", "", self.source.name)

    @property
    def title(self) -> str:
        return to_single_line(self.manifest.title) or to_single_line(
            re.sub(r"(?i)\.(zip|html?)\Z", "", self.source.name)
        )

    @property
    def author(self) -> str:
        return to_single_line(self.manifest.author)

    @property
    def description(self) -> str:
        return to_single_line(self.manifest.description, 200)

    @property
    def world(self) -> str:
        return self.manifest.world.strip().casefold()

    @cached_property
    def levels(self) -> tuple["PackLevel", ...]:
        """In the order of play: the main levels, then the optional ones."""
        optional = set(self.manifest.optional)
        names = sorted(self.manifest.order, key=optional.__contains__)
        return tuple(
            PackLevel(self, name, number, name in optional) for number, name in enumerate(names, 1)
        )

    @property
    def main_levels(self) -> tuple["PackLevel", ...]:
        return tuple(level for level in self.levels if not level.optional)

    @property
    def optional_levels(self) -> tuple["PackLevel", ...]:
        return tuple(level for level in self.levels if level.optional)

    def load_mazes(self) -> list[Maze]:
        """Return every level's maze in order. Raise `MazeError` for the first unplayable level."""
        mazes = []
        for level in self.levels:
            checkpoint(level.number / len(self.levels))
            mazes.append(level.maze)
        return mazes

    def to_zip(self) -> bytes:
        """Return the pack as a zip, with each level file unchanged."""
        manifest = msgspec.structs.replace(self.manifest, title=self.title)
        return _build_zip(manifest, {level.name: level.content for level in self.levels})


@dataclass(frozen=True)
class PackLevel:
    pack: Pack
    name: str  # of its file
    number: int = field(compare=False)  # from 1
    optional: bool = field(compare=False)

    @property
    def path(self) -> Path:
        """For a level in a zip, this is the zip's path followed by the level's name."""
        return self.pack.source / self.name

    @property
    def content(self) -> bytes:
        return self.pack.read_file(self.name)

    @cached_property
    def maze(self) -> Maze:
        """The maze, parsed on first access so that listing a pack opens no level file."""
        with prefix_errors_with_source(self.path):
            return read(self._read_text(), name=self.name).maze

    def load_draft(self, **options: Any) -> Maze | Blueprint:
        """Read the level with `options`; return a `Blueprint` if it is not playable yet."""
        with prefix_errors_with_source(self.path):
            return read_draft(self._read_text(), name=self.name, **options)

    @property
    def world(self) -> str:
        """The scenery; empty if neither the level nor its pack names one."""
        try:
            return self.maze.world or self.pack.world
        except MazeError:  # an unfinished level
            return self.pack.world

    def _read_text(self) -> str:
        """Return the level file's text.

        Reject images and share codes, which could expand beyond the limits.
        """
        if not is_level(text := decode_text(self.content, self.pack.encoding)):
            raise MazeError(
                _(
                    "This is not a level file. Convert it with clew convert, or remove it from the "
                    "pack."
                )
            )
        return text


def is_pack(source: Source) -> bool:
    """Return whether `source` names a directory, a zip, a `pack.toml` or a pack's web page."""
    # os.path's tests do not raise for a share code that is too long to be a name.
    if source == "-" or not os.path.isfile(source):  # noqa: PTH113
        return source != "-" and os.path.isdir(source)  # noqa: PTH112
    if Path(source).suffix.lower() == ".zip":
        return True
    try:
        if Path(source).name.lower() == MANIFEST_FILENAME:
            # A level with the title "Pack" has this file name too.
            return not _GRID_KEY_PATTERN.search(read_file_bytes(Path(source)))
        with _open_zip(Path(source)) as archive:
            return any(map(is_pack_file, archive.namelist()))
    except ZIP_ERRORS:
        return False


def read_pack(source: Source, *, unfinished: bool = False, encoding: str | None = None) -> Pack:
    """Read the pack in the directory or zip `source`, or raise `MazeError`.

    Levels are parsed lazily. With `unfinished`, the pack may be empty or list missing files. Pass
    `encoding` if it is known, since importing the detector slows startup.
    """
    with prefix_errors_with_source(source):
        path = Path(source).resolve()
        path = path.parent if path.name.lower() == MANIFEST_FILENAME else path
        files = _read_directory(path) if path.is_dir() else _read_zip(path)
        pack = _build_pack(*files, unfinished, encoding)
        if unfinished:
            return pack
        if not pack.levels:
            raise MazeError(_("The pack contains no level files. Add at least one .toml level."))
        if not pack.main_levels:
            raise MazeError(
                _(
                    "pack.toml lists every level as optional, so none can be opened. Keep one main "
                    "level."
                )
            )
        if pack.world not in ("", *WORLDS):
            message = _("world in pack.toml must be one of {known}; got “{world}”.")
            raise MazeError(
                message.format(world=to_single_line(pack.world, 40), known=", ".join(WORLDS))
            )
        return pack


class PackEntry(NamedTuple):
    maze: Maze
    source_text: str = ""  # the text of the level file that it came from, whose comments are kept
    optional: bool = False


def zip_mazes(
    mazes: Sequence[Maze], *, title: str = "", author: str = "", world: str = ""
) -> bytes:
    """Return a zipped pack of `mazes`, in order, with the given `title`, `author` and `world`."""
    manifest = Manifest(title=title, author=author, world=world)
    return zip_levels(list(map(PackEntry, mazes)), manifest)


def zip_levels(levels: Sequence[PackEntry], manifest: Manifest) -> bytes:
    """Return a zipped pack of `levels`, which replace any that `manifest` lists."""
    digits = max(len(str(len(levels))), 2)
    files, optional = {}, []
    for number, (maze, source_text, is_optional) in enumerate(levels, 1):
        checkpoint(number / len(levels))
        name = f"{number:0{digits}}-{to_file_stem(maze.title)}.toml"
        files[name] = (
            rewrite_level(source_text, to_blueprint(maze)) if source_text else write_level(maze)
        )
        optional += [name] * is_optional
    listed = msgspec.structs.replace(manifest, order=tuple(files), optional=tuple(optional))
    return _build_zip(listed, files)


def write_manifest(manifest: Manifest, old_text: str = "") -> bytes:
    """Serialize `manifest` as `pack.toml`, keeping the comments of `old_text`."""
    import tomlkit

    document = tomlkit.parse(old_text)
    settings = msgspec.to_builtins(manifest)
    for name in Manifest.__struct_fields__:
        if name not in settings:
            document.pop(name, None)
        elif isinstance(value := settings[name], tuple):
            if document.get(name) != list(value):
                document[name] = tomlkit.item(list(value)).multiline(True)
        elif document.get(name) != value:
            document[name] = value
    return document.as_string().encode(errors="replace")


def get_natural_sort_key(name: str) -> list[tuple[int, str]]:
    """Return a sort key for `name` that orders level-2 before level-10."""
    parts = re.findall(r"([0-9]{0,18})([^0-9]*)", name.casefold().removesuffix(".toml"))
    return [(int(digits or 10**18), text) for digits, text in parts if digits or text]


def _read_directory(directory: Path) -> tuple[Path, list[str], _FileReader]:
    """Return the pack's root in `directory`, its file names, and the function that reads one."""
    try:
        found = [path for path in directory.iterdir() if is_pack_file(path.name)]
        # Unzipping often adds a directory.
        found = found or list(directory.glob("*/*.[tT][oO][mM][lL]"))
        subdirectory, names = _find_top_level_files(
            path.relative_to(directory).as_posix() for path in found if path.is_file()
        )
    except OSError as error:
        raise create_read_error(error) from None
    root = directory / subdirectory
    return root, names, lambda name: read_file_bytes(root / name)


def _read_zip(path: Path) -> tuple[Path, list[str], _FileReader]:
    """Like `_read_directory`, for the zip at `path`, whose files are read into memory."""
    try:
        with _open_zip(path) as archive:
            members = list_members(archive)
            subdirectory, names = _find_top_level_files(members)
            by_path = {PurePosixPath(name): info for name, info in members.items()}
            selected = {name: by_path[subdirectory / name] for name in names}
            _check_byte_count(sum(info.file_size for info in selected.values()))
            files = {name: read_member(archive, info) for name, info in selected.items()}
    except MazeError:
        raise
    except FileNotFoundError:
        raise create_read_error() from None
    except ZIP_ERRORS:
        message = _(
            "The zip is damaged, is encrypted, or uses a compression other than Deflate. "
            "Zip the pack again."
        )
        raise MazeError(message) from None
    return path, names, files.__getitem__


def _open_zip(path: Path) -> zipfile.ZipFile:
    """Open the zip at `path`, or the one that the web page at `path` carries."""
    _check_byte_count(path.stat().st_size)
    with path.open("rb") as stream:
        is_page = embedded.is_html(stream.read(1000).decode("latin-1"))
    page = embedded.read_levels(path.read_text("latin-1")) if is_page else None
    return zipfile.ZipFile(io.BytesIO(page.pack) if page else path)


def is_pack_file(name: str) -> bool:
    """Return whether `name` is a .toml file that is not hidden."""
    return name.lower().endswith(".toml") and not is_hidden(name)


def _find_top_level_files(names: Iterable[str]) -> tuple[PurePosixPath, list[str]]:
    """Return the outermost directory in `names` that contains .toml files, and their file names."""
    paths = [PurePosixPath(name) for name in names if is_pack_file(name)]
    depth = min((len(path.parts) for path in paths), default=0)
    top = sorted({path for path in paths if len(path.parts) == depth})
    directories = sorted({path.parent for path in top}) or [PurePosixPath()]
    if len(directories) > 1:
        message = _(
            "The pack contains several folders of levels ({names}). Open or zip only one of them."
        )
        raise MazeError(message.format(names=to_single_line(", ".join(map(str, directories)))))
    _check_level_count(sum(path.name.lower() != MANIFEST_FILENAME for path in top))
    return directories[0], [path.name for path in top]


def _build_pack(
    source: Path, names: list[str], read_file: _FileReader, unfinished: bool, encoding: str | None
) -> Pack:
    """Return the pack of the files `names`, with its manifest's lists resolved to those names.

    `read_file` returns a file's content. `source`, `unfinished` and `encoding` are as for
    `read_pack`.
    """
    manifests = [name for name in names if name.lower() == MANIFEST_FILENAME]
    files = sorted((name for name in names if name not in manifests), key=get_natural_sort_key)
    manifest = _parse_manifest(read_file(manifests[0]), encoding) if manifests else Manifest()
    # A name may be typed in another letter case, and without ".toml".
    spellings = {
        _normalize_name(name)[:end]: name for name in files for end in (-len(".toml"), None)
    }
    spellings |= {name: name for name in files}

    def resolve_names(listed: Iterable[str]) -> tuple[str, ...]:
        found = {
            name: spellings.get(name) or spellings.get(_normalize_name(name)) for name in listed
        }
        missing = [name for name, file in found.items() if file is None]
        if missing and not unfinished:
            message = _("pack.toml lists {name}, but there is no such file. Correct or remove it.")
            raise MazeError(message.format(name=to_single_line(missing[0])))
        return tuple(dict.fromkeys(filter(None, found.values())))

    order, optional = resolve_names([*manifest.order, *files]), resolve_names(manifest.optional)
    return Pack(
        source,
        msgspec.structs.replace(manifest, order=order, optional=optional),
        read_file,
        encoding,
    )


def _normalize_name(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()  # macOS decomposes accents in file names


def _parse_manifest(content: bytes, encoding: str | None) -> Manifest:
    """Parse `content`, a `pack.toml`; raise `MazeError` if it is invalid or of a newer format."""
    import tomllib

    if len(content) > MAX_MANIFEST_BYTES or content.count(b".") > _MAX_MANIFEST_DOTS:
        raise MazeError(_("pack.toml is too long. It needs only a title and the levels' names."))
    try:
        settings = tomllib.loads(decode_text(content, encoding))
        newer = type(settings.get("format")) is int and settings["format"] > FORMAT_VERSION
        if not newer:
            return msgspec.convert(settings, Manifest)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        message = _(
            "pack.toml is not valid: {reason}. It takes title, author, description and world as "
            "text, and order and optional as lists of file names."
        )
        raise MazeError(message.format(reason=to_single_line(str(error), 160))) from None
    raise MazeError(_("This pack is from a newer Clew. Update Clew to open it."))


def _build_zip(manifest: Manifest, files: Mapping[str, bytes]) -> bytes:
    """Zip `manifest` and `files` reproducibly.

    Raise `MazeError` if they exceed the reader's limits.
    """
    _check_level_count(len(files))
    files = {MANIFEST_FILENAME: write_manifest(manifest), **files}
    _check_byte_count(sum(map(len, files.values())))
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            checkpoint()
            info = zipfile.ZipInfo(name.encode(errors="replace").decode())
            info.external_attr = 0o644 << 16  # the permissions that unzipping gives it
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _check_level_count(level_count: int) -> None:
    if level_count > MAX_LEVELS:
        message = _("A pack may have at most {limit:,} levels; got {count:,} levels. Split it.")
        raise MazeError(message.format(count=level_count, limit=MAX_LEVELS))


def _check_byte_count(size: int) -> None:
    if size > MAX_ZIP_BYTES:
        message = _("The pack is larger than {limit} MB, the limit for a zipped pack. Split it.")
        raise MazeError(message.format(limit=MAX_ZIP_BYTES // 2**20))
