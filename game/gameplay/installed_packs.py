"""Installed packs. Each is one zip in the user data directory, so an update is one atomic write.

Records are keyed by a level's content, so an update keeps those of every unchanged level.
"""

from contextlib import suppress
from pathlib import Path

from game.formats.pack import Pack, get_natural_sort_key, read_pack
from game.gameplay.saves.identity import compute_maze_key
from game.runtime.errors import MazeError
from game.runtime.text import to_file_stem
from game.runtime.user_files import (
    create_trash_directory,
    find_unused_path,
    get_user_data_directory,
    write_atomically,
)


def get_directory() -> Path:
    return get_user_data_directory() / "packs"


def list_files() -> list[Path]:
    return sorted(get_directory().glob("*.zip"), key=lambda path: get_natural_sort_key(path.stem))


def is_installed(pack: Pack) -> bool:
    return pack.source.parent == get_directory().resolve() and pack.source.suffix == ".zip"


def remove(pack: Pack) -> None:
    pack.source.unlink(missing_ok=True)


def install(pack: Pack) -> Pack:
    """Copy `pack` to the packs directory, and return the copy.

    If it updates an installed pack, that one is moved to the trash. Raise `MazeError`, and change
    nothing, if any level is invalid.
    """
    content, keys = pack.to_zip(), set(map(compute_maze_key, pack.load_mazes()))
    scores = {path: _score_update(path, pack, keys) for path in list_files()}
    target = max(scores, key=scores.__getitem__, default=None)
    if target is None or scores[target] <= (0.5, False):
        target = find_unused_path(get_directory() / f"{to_file_stem(pack.title)}.zip")
    elif (old_content := target.read_bytes()) != content:
        write_atomically(create_trash_directory() / target.name, old_content)
    get_directory().mkdir(parents=True, exist_ok=True)
    write_atomically(target, content)
    return read_pack(target)


def _score_update(path: Path, pack: Pack, keys: set[str]) -> tuple[float, bool]:
    """Return the evidence that `pack`, whose maze keys are `keys`, updates the pack at `path`.

    That is the fraction of the old mazes that it keeps and, to break a tie, whether it has the
    same level titles. Titles alone prove nothing: many packs are "Levels", with a "Level 1".
    """
    with suppress(MazeError):
        old = read_pack(path)
        if old.title == pack.title and len({old.author, pack.author} - {""}) < 2:
            mazes = old.load_mazes()
            kept_count = sum(compute_maze_key(maze) in keys for maze in mazes)
            titles = [maze.title for maze in pack.load_mazes()]
            return kept_count / len(mazes), [maze.title for maze in mazes] == titles
    return 0, False
