"""Saves walls changed in the solve scene as a level or a draft, so that they are never lost."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.editing import library, saving
from game.editing.recovery import DraftWriter
from game.maze import Blueprint, Position
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.scenes.solve.model import SolveModel
from game.ui import Command, Reply, do_nothing
from game.ui.dialogs.basic import ProgressDialog, QuestionDialog
from game.ui.dialogs.browser import SaveDialog


class WallEdits:
    def __init__(self, model: SolveModel) -> None:
        self._session, self._model = model.session, model
        self._resolved: set[frozenset[Position]] = {frozenset()}  # saved or discarded wall changes
        self._writer = DraftWriter()

    @property
    def has_unsaved_changes(self) -> bool:
        return self._model.query.toggled not in self._resolved

    def confirm_leaving(self, leave: Command) -> Reply:
        """Run `leave`, first asking whether to save any unsaved walls."""
        if not self.has_unsaved_changes:
            return leave()

        def discard() -> Reply:
            self._mark_resolved(self._model.query.toggled)
            return leave()

        return QuestionDialog(
            self._session,
            N_("Save your walls?"),
            lambda: _("You have changed walls in this maze. They can be saved as a new level."),
            {N_("Save…"): partial(self.save, leave), N_("Discard"): discard, N_("Cancel"): None},
        )

    def save(self, then: Command = do_nothing) -> Reply:
        """Ask for a path, save the maze with the current query applied, and run `then`."""
        level, toggled = self._get_level_factory()(), self._model.query.toggled

        def on_saved(source: saving.SourceFile) -> Reply:
            self._mark_resolved(toggled)
            self._session.show_toast(_("Saved {path}").format(path=source.path))
            return then()

        def write(path: Path) -> Reply:
            work = partial(saving.save, level, saving.SourceFile(), path, overwrite=True)
            return ProgressDialog(self._session, N_("Saving…"), work, on_saved)

        return SaveDialog(self._session, library.choose_level_path(level.title), write)

    def autosave(self, seconds: float) -> None:
        """Call it every frame. Unsaved walls are kept as a draft, which is offered after a kill."""
        if self._writer.tick(seconds, self._model.query, self._session.show_warning):
            self.start_autosave()

    def start_autosave(self) -> None:
        """Bring the draft up to date now, in the background."""
        query, file = self._model.query, self._writer.file
        if self.has_unsaved_changes:
            level = self._get_level_factory()
            self._writer.start(query, lambda: file.write(level(), saving.SourceFile()))
        else:
            self._writer.remove(query)

    def save_unsaved_work(self) -> None:
        """Save unsaved walls to the user's library without asking, before a forced exit."""
        if self.has_unsaved_changes:
            level = self._get_level_factory()()
            saving.save(level, saving.SourceFile(), library.choose_level_path(level.title))
            self._mark_resolved(self._model.query.toggled)

    def close(self) -> None:
        """Release the draft, which keeps any walls that were neither saved nor discarded."""
        self.start_autosave()
        self._writer.wait()
        self._writer.file.release()

    def _mark_resolved(self, toggled: frozenset[Position]) -> None:
        self._resolved.add(toggled)
        self.start_autosave()

    def _get_level_factory(self) -> Callable[[], Blueprint]:
        """Return a function that builds the current level. A job may call it during later edits."""
        maze, query, outcome = self._model.maze, self._model.query, self._model.outcome
        title = _("{title} (edited)").format(title=_(maze.title) or _("Untitled"))

        def create_level() -> Blueprint:
            try:
                level = query.apply_to(maze).to_blueprint()
            except MazeError:  # the last change is about to be rejected
                level = (outcome.comparison.maze if outcome else maze).to_blueprint()
            return replace(level, title=title)

        return create_level
