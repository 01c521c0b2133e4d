"""The shipped packs, and lookups of levels within any pack.

Each campaign world is a pack in `levels/campaign/`, ordered by directory name. Shipped titles
and tips are stored in English; callers translate them for display.
"""

import os
from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path

from game.formats.pack import MANIFEST_FILENAME, Pack, PackLevel, get_natural_sort_key, read_pack
from game.gameplay.saves.identity import compute_maze_key
from game.gameplay.saves.saved_runs import SavedRun
from game.maze import Blueprint, Maze
from game.runtime.errors import MazeError
from game.runtime.resources import LEVELS
from game.runtime.user_files import get_user_data_directory


@cache
def load_worlds() -> tuple[Pack, ...]:
    """Return the campaign's packs in play order."""
    directories = (path.parent for path in (LEVELS / "campaign").glob(f"*/{MANIFEST_FILENAME}"))
    ordered = sorted(directories, key=lambda directory: get_natural_sort_key(directory.name))
    return tuple(read_pack(directory, encoding="utf-8") for directory in ordered)


@cache
def load_textbook() -> Pack:
    """Return the pack of mazes that demonstrate DFS and BFS."""
    return read_pack(LEVELS / "textbook", encoding="utf-8")


@cache
def load_classic() -> Pack:
    """Return the optional pack of classic mazes."""
    return read_pack(LEVELS / "classic", encoding="utf-8")


def list_shipped_packs() -> tuple[Pack, ...]:
    return (*load_worlds(), load_classic(), load_textbook())


def list_textbook_levels() -> tuple[PackLevel, ...]:
    return load_textbook().levels


def list_campaign_levels() -> tuple[PackLevel, ...]:
    """Return the main and optional levels of every world, in order."""
    return tuple(level for world in load_worlds() for level in world.levels)


def list_main_levels() -> tuple[PackLevel, ...]:
    return tuple(level for world in load_worlds() for level in world.main_levels)


def is_shipped(pack: Pack) -> bool:
    return pack in list_shipped_packs()


def get_next_world(pack: Pack) -> Pack | None:
    return dict(pairwise(load_worlds())).get(pack)


def get_next_level(level: PackLevel) -> PackLevel | None:
    """Return the main level after `level`, across worlds; None for a last or optional level."""
    levels = list_main_levels() if level.pack in load_worlds() else level.pack.main_levels
    return dict(pairwise(levels)).get(level)


def is_last_main_level(level: PackLevel) -> bool:
    """Return whether finishing `level` leads to the ending of its world or pack."""
    return level.pack != load_textbook() and level in level.pack.main_levels[-1:]


def find_level(path: Path | str) -> PackLevel | None:
    """Return the pack level at `path`, or None if the file belongs to no pack."""
    path = Path(path).resolve()
    pack = _find_pack(path.parent)
    return next((level for level in pack.levels if level.name == path.name), None) if pack else None


def find_pack_world(path: Path | None) -> str:
    """Return the world name of the pack that contains `path`, or "" if there is none."""
    level = find_level(path) if path else None
    return level.pack.world if level else ""


def find_shipped_level(key: str) -> PackLevel | None:
    """Return the shipped level whose maze key is `key`, regardless of its file name."""
    return _index_shipped_levels().get(key)


def resolve_level_path(run: SavedRun) -> Path | None:
    """Return the current path of the level of `run`. A release may move a shipped level."""
    if run.path is None:
        return None
    path = Path(run.path)
    level = None if find_level(path) else find_shipped_level(run.key)
    # The old path may still exist in an older installation.
    return level.path if level and (level.name == path.name or not os.path.lexists(path)) else path


def resolve_world(level: Maze | Blueprint, path: Path | None) -> str:
    """Return the world to draw `level` in: its own, that of the pack at `path`, or that of
    the shipped level with the same content.
    """
    if level.world:
        return level.world
    pack = _find_pack(path.resolve().parent) if path else None
    if pack and pack.world:
        return pack.world
    original = find_shipped_level(compute_maze_key(level)) if isinstance(level, Maze) else None
    return original.world if original else "courtyard"


@cache
def _index_shipped_levels() -> dict[str, PackLevel]:
    return {
        compute_maze_key(level.maze): level
        for pack in list_shipped_packs()
        for level in pack.levels
    }


def _find_pack(source: Path) -> Pack | None:
    """Return the pack at `source`, or None.

    A directory outside the user's data counts only if it has a manifest. Otherwise unrelated files
    in a download directory would be played as consecutive levels.
    """
    for pack in list_shipped_packs():
        if pack.source == source:
            return pack
    home = get_user_data_directory().resolve()
    with suppress(MazeError, OSError):
        is_user_pack = source.parent == home / "packs" or home / "levels" in source.parents
        if is_user_pack or (source / MANIFEST_FILENAME).is_file():
            return read_pack(source, unfinished=True)
    return None
