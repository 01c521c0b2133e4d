"""New, open, save, export and share. Unsaved work is never dropped without asking."""

from functools import partial
from pathlib import Path

from game.editing import library
from game.editing.draft import Stroke
from game.editing.layout import create_blank_level, create_maze
from game.editing.saving import ChangedOnDiskError
from game.formats.native import share
from game.maze import Blueprint, Maze
from game.runtime.i18n import N_, _
from game.runtime.text import to_single_line
from game.runtime.user_files import find_unused_path
from game.scenes.edit.context import EditorContext
from game.scenes.edit.size_dialogs import NewDialog
from game.scenes.routes import Edit
from game.ui import Command, ReplaceScene, Reply, do_nothing
from game.ui.actions import Action
from game.ui.actions.edit import EditAction
from game.ui.dialogs.basic import QuestionDialog
from game.ui.dialogs.browser import OpenDialog, SaveDialog
from game.ui.dialogs.export import ExportDialog
from game.ui.dialogs.opening import open_file, open_text


class FileCommands:
    def __init__(self, editor: EditorContext) -> None:
        self._editor = editor
        self._session, self._project, self._draft = editor.session, editor.project, editor.draft
        self._discarded_stroke: Stroke | None = None  # the revision that the user agreed to discard

    def get_commands(self) -> dict[Action, Command]:
        return {
            EditAction.NEW: lambda: NewDialog(
                self._session, self._draft.box.shape, self._create_level
            ),
            EditAction.OPEN: lambda: OpenDialog(self._session, self.open_file),
            EditAction.SAVE: self._save,
            EditAction.SAVE_AS: self._save_as,
            EditAction.EXPORT: self._export,
            EditAction.SHARE: self._copy_share_code,
        }

    @property
    def needs_save_prompt(self) -> bool:
        return (
            self._project.has_unsaved_changes
            and self._discarded_stroke is not self._draft.last_stroke
        )

    def confirm_close(self, on_done: Command) -> Reply:
        """Call `on_done`, which closes the level, after the user has saved or discarded any
        changes.
        """
        if not self.needs_save_prompt:
            return on_done()

        def format_message() -> str:
            return _("“{name}” has changes that are not saved.").format(name=self._project.name)

        answers: dict[str, Command | None] = {
            N_("Save"): partial(self._save, on_done),
            N_("Discard"): partial(self._discard_changes, on_done),
            N_("Cancel"): None,
        }
        return QuestionDialog(self._session, N_("Save your changes?"), format_message, answers)

    def close(self) -> None:
        self._project.close(keep=self.needs_save_prompt)

    def open_file(self, path: Path) -> Reply:
        return open_file(self._session, path, self._replace_level)

    def open_text(self, text: str) -> Reply:
        return open_text(self._session, text, self._replace_level)

    def _create_level(self, rows: int, cols: int) -> Reply:
        return self._replace_level(create_blank_level(rows, cols))

    def _replace_level(self, level: Blueprint | Maze, path: Path | None = None) -> Reply:
        return self.confirm_close(partial(ReplaceScene, Edit(level, path)))

    def _discard_changes(self, on_done: Command) -> Reply:
        self._discarded_stroke = self._draft.last_stroke
        return on_done()

    def _save(self, on_done: Command = do_nothing) -> Reply:
        path = self._project.source.save_path
        return self._write(path, on_done) if path else self._save_as(on_done)

    def _save_as(self, on_done: Command = do_nothing) -> Reply:
        current_path = self._project.source.save_path
        suggested = current_path or library.choose_level_path(self._project.name)

        def write(path: Path) -> Reply:
            # `SaveDialog` has confirmed overwriting any existing file except `current_path`.
            return self._write(path, on_done, overwrite=path != current_path)

        return SaveDialog(self._session, suggested, write, current=current_path)

    def _write(self, path: Path, on_done: Command, overwrite: bool = False) -> Reply:
        """Save to `path`, then call `on_done`. Unless `overwrite`, ask about a changed file."""

        def save() -> bool:
            try:
                self._project.save(path, overwrite=overwrite)
            except ChangedOnDiskError:
                return False
            return True

        def report(saved: bool) -> Reply:
            if not saved:
                return self._confirm_overwrite(path, on_done)
            self._session.show_toast(_("Saved as {name}").format(name=to_single_line(path.name)))
            return on_done()

        return self._editor.run_job(N_("Saving…"), save, report)

    def _confirm_overwrite(self, path: Path, on_done: Command) -> Reply:
        """Ask whether to overwrite `path` or save a copy. Either then calls `on_done`."""

        def format_message() -> str:
            template = _(
                "{name} has changed on disk since you opened it. Overwriting moves it to the trash."
            )
            return template.format(name=to_single_line(path.name))

        answers: dict[str, Command | None] = {
            N_("Save a copy"): partial(self._write, find_unused_path(path), on_done),
            N_("Overwrite"): partial(self._write, path, on_done, overwrite=True),
            N_("Cancel"): None,
        }
        return QuestionDialog(self._session, N_("The file has changed"), format_message, answers)

    def _export(self) -> Reply:
        return self._editor.run_job(
            N_("Preparing the level…"),
            partial(create_maze, self._draft),
            partial(ExportDialog, self._session, path=self._project.source.path),
        )

    def _copy_share_code(self) -> Reply:
        def copy(code: str) -> None:
            self._session.copy_text(code)
            self._session.show_toast(
                _("The share code is copied. Paste it into any Clew to open it.")
            )

        return self._editor.run_job(
            N_("Packing…"), lambda: share.encode(self._draft.to_blueprint()), copy
        )
