"""The text above the boards: the quiz's question, or the verdict on an answer or a solver."""

from game.runtime.i18n import _
from game.runtime.text import to_single_line
from game.scenes.solve.model import SolveModel
from game.scenes.solve.panels.banner import Banner
from game.teaching.marking.pasted import PastedMark
from game.teaching.quiz import Quiz
from game.teaching.solver_timeline import SolverTimeline
from game.ui.actions import Common
from game.ui.actions.solve import SolveAction


def create_banner(model: SolveModel) -> Banner | None:
    outcome, setup = model.outcome, model.setup
    if model.quiz:
        return _create_quiz_banner(model.quiz, model.clock.step)
    if outcome and outcome.pasted:
        return _create_answer_banner(outcome.pasted)
    if not (outcome and outcome.comparison.solver):
        return None
    if setup.solver and outcome.setup.solver_version != setup.solver_version:
        # The stale verdict would be mistaken for that of the file just saved.
        return Banner(_("Running {name}…").format(name=setup.solver.name))
    return _create_solver_banner(outcome.comparison.solver.timeline)


def _create_quiz_banner(quiz: Quiz, step: int) -> Banner:
    if step >= quiz.index.timeline.last_step:
        text = _("You had {correct} of {asked} right at the first try.").format(**quiz.score)
        return Banner(text, buttons=((_("Copy the score"), SolveAction.COPY_SCORE),))
    guess, question = quiz.feedback.get(step), quiz.get_question(step)
    if guess is None:
        return Banner(_("{question} Choose it on the board.").format(question=question))
    if guess.is_correct:
        return Banner(_("Right! {question}").format(question=question))
    return Banner(_("Not quite. {reason}").format(reason=guess.reason), "wrong")


def _create_answer_banner(pasted: PastedMark) -> Banner:
    template = (
        _("Marked as the order of {engine}. {verdict}")
        if pasted.order_of
        else _("Marked as a path. {verdict}")
    )
    text = template.format(engine=pasted.order_of, verdict=pasted.mark.message)
    return Banner(
        text, "right" if pasted.mark.is_correct else "wrong", ((_("Remove"), Common.BACK),)
    )


def _create_solver_banner(timeline: SolverTimeline) -> Banner:
    run, is_correct = timeline.run, timeline.mark.is_correct
    text = f"{run.name}  ·  {timeline.mark.message}"
    if not is_correct and 0 < run.line <= len(run.source):
        text += f"  ·  {to_single_line(run.source[run.line - 1], 60)}"
    buttons = [] if is_correct else [(_("Last step"), SolveAction.MISTAKE)]
    buttons += [(_("Output"), SolveAction.OUTPUT)] if run.output else []
    return Banner(text, "right" if is_correct else "wrong", tuple(buttons))
