"""A draft together with its files: the user's level file, and the autosave."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from game.editing import saving
from game.editing.draft import Draft, Stroke
from game.editing.recovery import DraftWriter, OrphanedDraft
from game.editing.saving import SourceFile
from game.maze import Blueprint
from game.runtime.i18n import _
from game.runtime.text import to_single_line

_TILES_PER_DELAY_SECOND = 2_000_000  # lengthens the autosave interval of a large level


class Project:
    """A draft and its files.

    Opening and saving are slow for a large level, and may run in a job.
    """

    def __init__(self, level: Blueprint, source: SourceFile) -> None:
        self.draft = Draft(level)
        self.source = source
        self._saved_stroke: Stroke | None = self.draft.last_stroke
        self._writer = DraftWriter()

    @classmethod
    def open(cls, level: Blueprint, path: Path | None = None) -> Self:
        return cls(level, SourceFile.from_level(level, path))

    @classmethod
    def recover(cls, orphan: OrphanedDraft) -> Self:
        level, file = orphan.acquire()
        project = cls(level, orphan.source)
        project._writer = DraftWriter(file, project.draft.last_stroke)
        project._saved_stroke = None
        return project

    @property
    def name(self) -> str:
        path = self.source.path
        return to_single_line(self.draft.details.title) or (
            to_single_line(path.stem) if path else _("Untitled")
        )

    @property
    def has_unsaved_changes(self) -> bool:
        return self.draft.last_stroke is not self._saved_stroke

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Write the level to `path`. On failure, schedule an immediate autosave and re-raise."""
        stroke = self.draft.last_stroke
        try:
            self.source = saving.save(
                self.draft.to_blueprint(), self.source, path, overwrite=overwrite
            )
        except Exception:
            self._writer.timer.expire()
            raise
        self._saved_stroke = stroke
        self.discard_autosave()

    def autosave(self, seconds: float, warn: Callable[[str], None]) -> None:
        """Advance the autosave timer by `seconds`; call it every frame.

        `warn` is called on the first write failure.
        """
        draft, extra_delay = self.draft, self.draft.symbols.size / _TILES_PER_DELAY_SECOND
        if (
            self._writer.tick(seconds, draft.last_stroke, warn, extra_delay)
            and not draft.has_open_stroke
        ):
            self.start_autosave()

    def start_autosave(self) -> None:
        """Start writing the autosave in the background, or delete it if the level is saved."""
        if self.has_unsaved_changes:
            self._writer.start(self.draft.last_stroke, self._write_draft)
        else:
            self._writer.remove(self.draft.last_stroke)

    def flush_autosave(self) -> None:
        """Write the autosave synchronously, for use before the process exits."""
        self._writer.wait()
        if self.has_unsaved_changes:
            self._write_draft()

    def close(self, *, keep: bool) -> None:
        """Release the autosave. With `keep`, leave it on disk to be offered for recovery."""
        if keep:
            with suppress(OSError):
                self.flush_autosave()
            self._writer.file.release()
        else:
            self.discard_autosave()

    def discard_autosave(self) -> None:
        """Delete the autosave, after the level is saved or its changes are discarded."""
        self._writer.remove()

    def _write_draft(self) -> None:
        self._writer.file.write(self.draft.to_blueprint(), self.source)
