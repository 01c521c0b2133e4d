"""Copies paths, tables and the quiz's score to the clipboard."""

from collections.abc import Callable, Mapping
from functools import partial

from game.maze.board import IntArray
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.scenes.solve.model import SolveModel
from game.scenes.solve.panels.results import format_results_table
from game.teaching.queries import Comparison
from game.teaching.step_table import format_table_lines
from game.teaching.wording import format_path
from game.ui import Command, Reply, Session
from game.ui.actions import Action
from game.ui.actions.solve import SolveAction
from game.ui.dialogs.basic import ProgressDialog

_MAX_COPIED_STEPS = 200_000


def get_copy_commands(model: SolveModel, title: str) -> dict[Action, Command]:
    """Return the copy commands. The copied path is the drawn one; `title` heads a quiz's score."""
    assert model.outcome is not None
    timelines, copy = model.outcome.panels.timelines, partial(_copy_in_background, model.session)
    paths = {timeline.name: timeline.path for timeline in timelines}
    if model.browser.selected and model.clock.ended:
        paths = {"": model.browser.selected.result.path}
    commands: dict[Action, Command] = {
        SolveAction.COPY_PATH: partial(copy_paths, model.session, paths),
        SolveAction.COPY_TABLE: partial(
            copy, partial(_format_steps, model.outcome.comparison), N_("Copied the table of steps.")
        ),
        SolveAction.COPY_RESULTS: partial(
            copy, partial(format_results_table, timelines), N_("Copied the table of results.")
        ),
    }
    if model.quiz:  # the path would reveal the answers, so its key copies the score too
        commands[SolveAction.COPY_SCORE] = commands[SolveAction.COPY_PATH] = partial(
            copy, partial(model.quiz.format_report, title), N_("Copied the score.")
        )
    return commands


def copy_paths(session: Session, paths: Mapping[str, IntArray]) -> Reply:
    """Copy a single path as its coordinates, or several as one `name: coordinates` line each."""

    def format_paths() -> str:
        lines = [format_path(path) or _("No path") for path in paths.values()]
        return lines[0] if len(lines) == 1 else "\n".join(map("{}: {}".format, paths, lines))

    return _copy_in_background(session, format_paths, N_("Copied the path."))


def _format_steps(comparison: Comparison) -> str:
    timelines = [index.timeline for index in comparison.searches.values()]
    if (step_count := max(timeline.last_step for timeline in timelines) + 1) > _MAX_COPIED_STEPS:
        message = _("{count} steps are too many to copy. Use: clew solve --trace")
        raise MazeError(message.format(count=f"{step_count:,}"))
    return "\n".join(
        "\n".join([timeline.name, *format_table_lines(timeline), ""]) for timeline in timelines
    )


def _copy_in_background(session: Session, create_text: Callable[[], str], message: str) -> Reply:
    """Copy the result of `create_text`, which runs in a job, then show `message` translated."""

    def on_done(text: str) -> None:
        session.copy_text(text)
        session.show_toast(_(message))

    return ProgressDialog(session, N_("Copying…"), create_text, on_done)
