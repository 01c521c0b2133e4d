"""The user's levels and packs: listing, moving, renaming, and reversible deletion.

A pack is any directory under `get_library_directory()` that contains .toml files. Moving or
renaming a level updates its pack's `pack.toml`.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from game.editing import pack_manifest
from game.editing.pack_manifest import PackSlot
from game.formats.native.level import read_blueprint, rewrite_level
from game.formats.pack import MANIFEST_FILENAME, get_natural_sort_key, is_pack_file
from game.formats.source import decode_text, read_file_bytes
from game.runtime.i18n import _
from game.runtime.text import to_file_stem
from game.runtime.user_files import (
    create_trash_directory,
    find_unused_path,
    get_user_data_directory,
    retry_while_in_use,
    write_atomically,
)

_ORIGIN_FILE_NAME = ".from.json"  # stored next to a deleted level; records its original location
_NUMBER_PREFIX = re.compile(r"[0-9]+[-_ .]")  # a leading number, as in 02-signature.toml


class _TrashOrigin(msgspec.Struct):
    directory: str = msgspec.field(name="folder")  # relative to the library
    slot: PackSlot | None = msgspec.field(name="place")


def get_library_directory() -> Path:
    return get_user_data_directory() / "levels"


def contains(path: Path) -> bool:
    """Return whether `path` is inside the library, at any depth."""
    return get_library_directory().resolve() in path.resolve().parents


def list_levels() -> list[Path]:
    """Return the levels that belong to no pack, in natural order."""
    found = (
        path
        for path in get_library_directory().glob("*")
        if is_pack_file(path.name) and path.is_file()
    )
    return sorted(found, key=lambda path: get_natural_sort_key(path.name))


def list_packs() -> list[Path]:
    """Return the pack directories at any depth, in natural order."""
    found = (
        Path(directory)
        for directory, _directories, names in os.walk(get_library_directory())
        if any(map(is_pack_file, names))
    )
    names = (
        path.relative_to(get_library_directory()).as_posix()
        for path in found
        if path != get_library_directory()
    )
    visible = (name for name in names if is_pack_file(f"{name}/{MANIFEST_FILENAME}"))
    return [get_library_directory() / name for name in sorted(visible, key=get_natural_sort_key)]


def choose_level_path(title: str, directory: Path | None = None) -> Path:
    """Return an unused path for a level with `title`, in `directory` or else the library's root."""
    return _find_unused_path((directory or get_library_directory()) / f"{to_file_stem(title)}.toml")


def create_pack(title: str, first_levels: Iterable[Path] = ()) -> Path:
    pack = find_unused_path(get_library_directory() / to_file_stem(title))
    pack_manifest.create(pack, title)
    move(first_levels, pack)
    return pack


def move(paths: Iterable[Path], target: Path) -> None:
    """Append the levels at `paths` to the pack `target`.

    The library's root as `target` removes them from their packs.
    """
    for path in paths:
        _move_entry(path, _find_unused_path(target / path.name), None)


def rename(path: Path, title: str) -> Path:
    """Set the level's `title` and rename its file to match, keeping a numeric prefix.

    Return the new path.
    """
    old_stem = to_file_stem(read_blueprint(read_file_bytes(path)).title)
    write_atomically(path, _rewrite_title(path, title))
    number = _NUMBER_PREFIX.match(path.stem)
    prefix = number[0] if number and path.stem != old_stem else ""  # not one from the title
    target = path.with_stem(prefix + to_file_stem(title))
    if target.name == path.name:
        return path
    # On a case-insensitive file system, `maze.toml` appears to exist because of `Maze.toml`.
    is_itself = target.name.lower() == path.name.lower() and _is_same_file(target, path)
    return _move_entry(path, target if is_itself else _find_unused_path(target), _find_slot(path))


def duplicate(path: Path) -> Path:
    title = _("{title} (copy)").format(
        title=read_blueprint(read_file_bytes(path)).title or path.stem
    )
    copy, slot = choose_level_path(title, path.parent), _find_slot(path)
    write_atomically(copy, _rewrite_title(path, title))
    if slot:
        pack_manifest.assign_slot(copy, PackSlot(slot.number + 1, slot.optional))
    return copy


def delete(path: Path) -> None:
    """Move the level or pack at `path` to the trash, where it stays until restored."""
    _move_entry(path, _create_trash_path(path, _find_slot(path)), None)


def copy_to_trash(path: Path) -> None:
    """Copy the file at `path` to the trash, so that it can be restored after it is overwritten."""
    content = path.read_bytes()
    write_atomically(_create_trash_path(path, None), content)


def find_last_deleted() -> Path | None:
    return max((get_user_data_directory() / "trash").glob("*/[!.]*"), default=None)


def restore(deleted: Path) -> Path:
    """Move `deleted` back to its pack, or to the library's root if that pack is gone.

    A zip is an installed pack that an update replaced; it is restored beside the update. Return
    the restored path.
    """
    origin_file, target, slot = deleted.with_name(_ORIGIN_FILE_NAME), get_library_directory(), None
    with suppress(OSError, msgspec.DecodeError):
        origin = msgspec.json.decode(origin_file.read_bytes(), type=_TrashOrigin)
        if (pack := get_library_directory() / origin.directory).is_dir() and contains(pack):
            target, slot = pack, origin.slot
    if deleted.suffix == ".zip" and deleted.is_file():
        target = get_user_data_directory() / "packs"
    target.mkdir(parents=True, exist_ok=True)
    path = _move_entry(deleted, _find_unused_path(target / deleted.name), slot)
    origin_file.unlink(missing_ok=True)
    deleted.parent.rmdir()
    return path


def _move_entry(path: Path, target: Path, slot: PackSlot | None) -> Path:
    """Rename `path` to `target`, then update the manifests.

    A stale manifest is repaired on reading, so this order is crash-safe.
    """
    was_listed = _find_slot(path)
    retry_while_in_use(path, lambda: path.rename(target))
    if _is_in_pack(target):
        pack_manifest.assign_slot(target, slot)
    if was_listed and path.parent != target.parent:
        pack_manifest.prune(path.parent)
    return target


def _is_same_file(one: Path, other: Path) -> bool:
    return one.exists() and one.samefile(other)


def _is_in_pack(path: Path) -> bool:
    return contains(path.parent) and path.is_file()


def _find_slot(path: Path) -> PackSlot | None:
    return pack_manifest.find_slot(path) if _is_in_pack(path) else None


def _find_unused_path(path: Path) -> Path:
    """Return an unused variant of `path`. A level titled "Pack" must not become `pack.toml`."""
    return find_unused_path(
        path.with_stem("pack-level") if path.name.lower() == MANIFEST_FILENAME else path
    )


def _create_trash_path(path: Path, slot: PackSlot | None) -> Path:
    """Return a new path for `path` in the trash, and record its pack and `slot` beside it."""
    trash = create_trash_directory()
    if contains(path.parent):
        relative_directory = (
            path.parent.resolve().relative_to(get_library_directory().resolve()).as_posix()
        )
        with suppress(UnicodeError):  # a file name with surrogate escapes cannot be encoded as JSON
            write_atomically(
                trash / _ORIGIN_FILE_NAME,
                msgspec.json.encode(_TrashOrigin(relative_directory, slot)),
            )
    return trash / path.name


def _rewrite_title(path: Path, title: str) -> bytes:
    text = decode_text(read_file_bytes(path))
    return rewrite_level(text, replace(read_blueprint(text), title=title))
