"""Edits a pack's `pack.toml`: its details and the order of its levels."""

from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.formats.pack import MANIFEST_FILENAME, Manifest, Pack, read_pack, write_manifest
from game.formats.source import decode_text, read_file_bytes
from game.runtime.user_files import write_atomically


class PackSlot(NamedTuple):
    """A level's position in its pack."""

    number: int  # from 1
    optional: bool = False


def create(directory: Path, title: str) -> None:
    directory.mkdir(parents=True)
    write_atomically(directory / MANIFEST_FILENAME, write_manifest(Manifest(title=title)))


def read(directory: Path) -> Pack:
    return read_pack(directory, unfinished=True)


def update(directory: Path, **settings: Any) -> None:
    """Set the `Manifest` fields in `settings`, preserving the file's comments."""
    path = directory / MANIFEST_FILENAME
    old_text = decode_text(read_file_bytes(path)) if path.exists() else ""
    write_atomically(path, write_manifest(replace(read(directory).manifest, **settings), old_text))


def find_slot(path: Path) -> PackSlot | None:
    levels = read(path.parent).levels
    return next(
        (PackSlot(level.number, level.optional) for level in levels if level.name == path.name),
        None,
    )


def assign_slot(path: Path, slot: PackSlot | None = None) -> None:
    """Move the level at `path` to `slot`; by default, to the end of the main levels."""
    others = [level for level in read(path.parent).levels if level.name != path.name]
    number, is_optional = slot or PackSlot(len(others) + 1)
    order = [level.name for level in others]
    order.insert(max(number - 1, 0), path.name)
    optional = {level.name for level in others if level.optional}
    optional |= {path.name} if is_optional else set()
    update(path.parent, order=tuple(order), optional=tuple(filter(optional.__contains__, order)))


def prune(directory: Path) -> None:
    """Remove from the manifest the levels that are no longer in `directory`."""
    if (directory / MANIFEST_FILENAME).exists():
        update(directory)
