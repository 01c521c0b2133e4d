"""Opens a maze that is dropped, pasted or saved in the editor during play, or pasted moves."""

from functools import partial
from pathlib import Path

from game.formats.pack import is_pack
from game.gameplay.run.move_sequence import MoveSequence
from game.gameplay.run.move_text import has_moves, parse_moves
from game.maze import Blueprint, Maze
from game.runtime.i18n import N_
from game.scenes.routes import Edit, OpenPack, Play, Replay, create_level_route
from game.ui import Command, Leave, ReplaceScene, Reply, Screen
from game.ui.actions import Action, Common
from game.ui.dialogs.basic import ProgressDialog
from game.ui.dialogs.opening import open_file, open_text


class ImportingScreen(Screen):
    """A screen that an imported maze replaces. Its run remains under Continue."""

    current_maze: Maze | None = None  # on which pasted moves without a share code are replayed
    _edited: tuple[Path, object] | None = None  # the file in the editor, and its stamp before

    def get_commands(self) -> dict[Action, Command]:
        return {Common.PASTE: self._paste}

    def on_drop(self, path: Path) -> Reply:
        if is_pack(path):
            return OpenPack(path)
        return open_file(self.session, path, {N_("Play"): self._open})

    def open_route(self, route: Play | Edit) -> Reply:
        return ReplaceScene(route)

    def open_replay(self, route: MoveSequence) -> Reply:
        return Replay(route)

    def edit(self, maze: Maze, path: Path | None) -> Reply:
        self._edited = (path, _read_file_stamp(path)) if path else None
        return Edit(maze, path)

    def reload_edited_level(self) -> Reply:
        """After the editor closes, reopen the level if its file was modified."""
        edited, self._edited = self._edited, None
        if edited and _read_file_stamp(edited[0]) not in (edited[1], None):
            return open_file(self.session, edited[0], _play_if_finished)
        return None

    def _paste(self) -> Reply:
        text = self.session.read_clipboard()
        if has_moves(text):
            parse = partial(parse_moves, text, self.current_maze)
            return ProgressDialog(self.session, N_("Opening…"), parse, self.open_replay)
        return open_text(self.session, text, {N_("Play"): self._open})

    def _open(self, level: Maze | Blueprint, path: Path | None) -> Reply:
        return self.open_route(create_level_route(level, path))


def _play_if_finished(level: Maze | Blueprint, path: Path | None) -> Reply:
    return ReplaceScene(Play(level, path)) if isinstance(level, Maze) else Leave()


def _read_file_stamp(path: Path) -> object:
    """Return the inode and modification time of `path`, or None if it is inaccessible."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns
