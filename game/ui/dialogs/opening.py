"""Opens a file or pasted text, through the import dialog if it is ambiguous, or a draft."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from game.editing.recovery import OrphanedDraft
from game.formats.reading import fetch_source, prefix_errors_with_source, read_unfinished
from game.maze import Blueprint, Maze
from game.maze.ends import MissingEndError
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.ui import Command, Reply, Session
from game.ui.dialogs.basic import ProgressDialog, QuestionDialog
from game.ui.dialogs.importing import ImportDialog, ImportSource, LevelHandler


def open_file(
    session: Session, path: Path, handler: LevelHandler | Mapping[str, LevelHandler]
) -> Reply:
    """Parse `path` in a job, and pass the level to `handler`.

    `handler` may map untranslated labels to handlers: the import dialog then offers all of them,
    and a native level goes to the first.
    """

    def read_file() -> Maze | Blueprint | ImportSource:
        with prefix_errors_with_source(path):
            return _read_content(*fetch_source(path))

    return ProgressDialog(
        session, N_("Opening…"), read_file, partial(_dispatch_result, session, path, handler)
    )


def open_text(
    session: Session, text: str, handler: LevelHandler | Mapping[str, LevelHandler], **options: Any
) -> Reply:
    """Like `open_file`, for pasted `text`. `options` are fields of `ReadOptions`."""
    if not text.strip():
        session.show_warning(_("The clipboard holds no text. Copy a maze or a share code first."))
        return None
    operation = partial(_read_content, text, "", **options)
    return ProgressDialog(
        session, N_("Opening…"), operation, partial(_dispatch_result, session, None, handler)
    )


def create_recovery_dialog(
    session: Session, draft: OrphanedDraft, recover: Command
) -> QuestionDialog:
    """Return the dialog that offers to `recover` or discard `draft`."""

    def format_message() -> str:
        template = _("“{title}” ({rows} × {cols}) has changes from {time} that were not saved.")
        return template.format(
            title=draft.title or _("Untitled"),
            rows=draft.rows,
            cols=draft.cols,
            time=f"{datetime.fromtimestamp(draft.saved_at):%Y-%m-%d %H:%M}",
        )

    answers: dict[str, Command | None] = {
        N_("Recover"): recover,
        N_("Later"): None,
        N_("Discard"): draft.discard,
    }
    return QuestionDialog(session, N_("Recover your draft?"), format_message, answers)


def _read_content(
    content: bytes | str, name: str, **options: Any
) -> Maze | Blueprint | ImportSource:
    """Return the native level in `content`, or an `ImportSource` for the user to confirm."""
    source = ImportSource(content, name, options)
    try:
        maze = source.read({}, options)
    except MazeError as error:
        if source.ambiguities or isinstance(error, MissingEndError):  # the user can resolve it
            return source
        if unfinished := read_unfinished(content):
            return unfinished
        raise
    return source if source.ambiguities or (source.result and source.result.is_imported) else maze


def _dispatch_result(
    session: Session,
    path: Path | None,
    handler: LevelHandler | Mapping[str, LevelHandler],
    result: Maze | Blueprint | ImportSource,
) -> Reply:
    """Pass `result` and `path` to `handler`, through the import dialog for an `ImportSource`."""
    handlers = handler if isinstance(handler, Mapping) else {N_("Open"): handler}
    if isinstance(result, ImportSource):
        return ImportDialog(session, result, path, handlers)
    return next(iter(handlers.values()))(result, path)
