"""The dialog that lists the saved runs."""

from functools import partial

from game.gameplay.campaign import find_shipped_level
from game.gameplay.saves.saved_runs import SavedRun
from game.generators.recipe import is_seed_title
from game.runtime.i18n import N_, _, ngettext
from game.runtime.text import to_single_line
from game.scenes.routes import Resume
from game.ui import Area, Dialog, Session, Ui

_ROW_HEIGHT = 56


def get_run_title(run: SavedRun) -> str:
    if is_seed_title(run.title):
        return _("Random maze")
    # The lookup loads every shipped level, so it runs only if the title has a translation.
    is_built_in = _(run.title) != run.title and (run.day or find_shipped_level(run.key))
    return to_single_line(_(run.title) if is_built_in else run.title) or _("Untitled maze")


class SavedRunsDialog(Dialog):
    heading = N_("Half-played mazes")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._runs = session.progress.saved_runs.runs

    def measure_content(self, ui: Ui) -> tuple[float, float]:
        return 460, min(len(self._runs), 8) * (_ROW_HEIGHT + 8) - 6

    def draw_content(self, ui: Ui, area: Area) -> None:
        for run, cell in ui.iterate_items(self.scroll, area, self._runs, _ROW_HEIGHT):
            title = get_run_title(run)
            moves = ngettext("{count} move", "{count} moves", run.steps).format(count=run.steps)
            ui.draw_card(cell, title, partial(Resume, run), key=run.id)
            content = cell.inset(14, 6)
            ui.draw_text(content.cut_top(24), title, 17, bold=True)
            ui.draw_text(content, moves, 14, ui.theme.muted)
