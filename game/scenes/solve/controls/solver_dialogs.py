"""Dialogs for a student's own solver. Its code runs only after the user chooses its file here."""

from functools import partial
from pathlib import Path

from game.runtime.i18n import N_, _
from game.runtime.text import to_printable
from game.runtime.user_files import find_unused_path, get_user_data_directory, write_atomically
from game.scenes.solve.model import SolveModel
from game.teaching.solvers.solver import STARTER_SOURCE, Solver
from game.ui import Area, Close, Command, Dialog, Reply, Session, Ui
from game.ui.actions import Action
from game.ui.actions.solve import SolveAction
from game.ui.dialogs.basic import ProgressDialog, QuestionDialog
from game.ui.dialogs.browser import OpenDialog, SaveDialog
from game.ui.widgets.focus import Hotspot

_LINE_HEIGHT = 20


def get_solver_commands(model: SolveModel) -> dict[Action, Command]:
    commands: dict[Action, Command] = {SolveAction.SOLVER: partial(open_solver_dialog, model)}
    solver = model.outcome and model.outcome.comparison.solver
    if solver and (output := solver.timeline.run.output):
        commands[SolveAction.OUTPUT] = partial(_OutputDialog, model.session, output)
    return commands


def open_solver_dialog(model: SolveModel) -> Reply:
    session = model.session

    def run_file(path: Path) -> None:
        model.set_solver(Solver.from_source(path))

    def create_file(path: Path) -> Reply:
        def write() -> None:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, STARTER_SOURCE.encode())

        def on_done(_result: None) -> None:
            session.show_toast(_("Saved {path}. Open it in your editor.").format(path=path))
            run_file(path)

        return ProgressDialog(session, N_("Saving…"), write, on_done)

    new_path = (session.last_directory or get_user_data_directory()) / "my_solver.py"
    answers: dict[str, Command | None] = {
        N_("Run a file…"): partial(OpenDialog, session, run_file, N_("Run a solver")),
        N_("Start a new one…"): lambda: SaveDialog(
            session, find_unused_path(new_path), create_file
        ),
    }
    if model.setup.solver:
        answers[N_("Remove it")] = partial(model.set_solver, None)
    return QuestionDialog(
        session,
        N_("Your own solver"),
        lambda: _(
            "Clew can show a Python file with def solve(maze) beside its own searches, and "
            "runs it again whenever you save it. The code can do anything that you can do on "
            "this computer, so run only files that you trust."
        ),
        answers | {N_("Cancel"): None},
    )


class _OutputDialog(Dialog):
    heading = N_("What the solver printed")

    def __init__(self, session: Session, text: str) -> None:
        super().__init__(session)
        self._text, self._lines = text, text.splitlines()

    def measure_content(self, ui: Ui) -> tuple[float, float]:
        return 700, min(len(self._lines) * _LINE_HEIGHT + 64, 460)

    def draw_content(self, ui: Ui, area: Area) -> None:
        copy = partial(Close, partial(self.session.copy_text, self._text))
        ui.draw_dialog_buttons(area, {_("Close"): Close, _("Copy"): copy})
        for index, row in ui.iterate_grid(self.scroll, area, len(self._lines), _LINE_HEIGHT, gap=0):
            line = to_printable(self._lines[index][:200].expandtabs(4))
            ui.draw_background(ui.add_hotspot(Hotspot(row.rect, line, index)), None, 4)
            ui.draw_text(row.inset(6, 0), line, 13, mono=True)
