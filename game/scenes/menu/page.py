"""The base class of the menu's pages: a common frame, and handling of drops and pastes."""

from functools import partial
from pathlib import Path

from game.formats.pack import is_pack
from game.gameplay.campaign import find_pack_world, resolve_level_path
from game.gameplay.run.move_text import has_moves, parse_moves
from game.maze import Blueprint, Maze
from game.runtime.i18n import N_, _
from game.scenes.routes import Edit, OpenPack, Replay, Resume, Solve, create_level_route
from game.ui import Area, Command, KeyHint, Reply, Screen, Session, Ui
from game.ui.actions import Action, Common, Navigate
from game.ui.dialogs.basic import ChoiceDialog, ProgressDialog
from game.ui.dialogs.importing import LevelHandler
from game.ui.dialogs.opening import open_file, open_text


def create_watch_route(level: Maze | Blueprint, path: Path | None) -> Reply:
    return (
        Solve(level, world=find_pack_world(path)) if isinstance(level, Maze) else Edit(level, path)
    )


def play_or_resume(session: Session, level: Maze | Blueprint, path: Path | None) -> Reply:
    """Return the route that resumes the saved run of `level` at `path`, or else opens it."""
    saved = session.progress.saved_runs.find_run(level) if isinstance(level, Maze) else None
    file = saved and resolve_level_path(saved)
    same_file = file and path and file.resolve() == path.resolve()
    return Resume(saved) if same_file else create_level_route(level, path)


# Handlers by button label. Each opens an unfinished level in the editor.
LEVEL_HANDLERS: dict[str, LevelHandler] = {
    N_("Play"): create_level_route,
    N_("Edit"): Edit,
    N_("Watch a search"): create_watch_route,
}


class UntranslatedChoiceDialog(ChoiceDialog):
    """A `ChoiceDialog` whose heading is user text, such as a level's title."""

    def format_heading(self) -> str:
        return self.heading


class MenuPage(Screen):
    animating = False

    @property
    def title(self) -> str:
        return _("Menu")

    @property
    def music(self) -> str:
        return "title"

    def get_commands(self) -> dict[Action, Command]:
        return {**super().get_commands(), Common.PASTE: self._paste}

    def on_drop(self, path: Path) -> Reply:
        return (
            self.open_pack(path) if is_pack(path) else open_file(self.session, path, LEVEL_HANDLERS)
        )

    def open_pack(self, source: Path) -> Reply:
        return OpenPack(source)

    def draw_frame(self, ui: Ui, window: Area, heading: str) -> tuple[Area, Area]:
        """Draw `heading` and the key bar; return the rest of the heading's row, and the body."""
        body = window.inset(24, 12).centre(1500, 900)
        ui.draw_key_bar(body, [KeyHint(Navigate.ACCEPT), Common.BACK, Common.HELP])
        top = body.cut_top(48, gap=12)
        back = top.cut_left(40, gap=12).centre(40, 40)
        ui.draw_button(back, "", Common.BACK, icon="back", focusable=False)
        if heading:
            top.cut_left(ui.draw_text(top, heading, 26, bold=True), gap=16)
        return top, body

    def _paste(self) -> Reply:
        text = self.session.read_clipboard()
        if has_moves(text):
            parse = partial(parse_moves, text, None)
            return ProgressDialog(self.session, N_("Opening…"), parse, Replay)
        return open_text(self.session, text, LEVEL_HANDLERS)
