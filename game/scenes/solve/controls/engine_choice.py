"""Engine selection: a toggle for each main engine, and a dialog that also lists the variants."""

from functools import partial

from game.runtime.i18n import N_, _
from game.scenes.solve.controls.solver_dialogs import open_solver_dialog
from game.scenes.solve.model import SolveModel
from game.scenes.solve.replay.playback_screen import BAR_HEIGHT, format_action
from game.search import ENGINES, MAIN_ENGINES
from game.teaching.lessons import LESSONS
from game.ui import Area, Close, Command, Dialog, Ui, do_nothing
from game.ui.actions import Action
from game.ui.actions.solve import SolveAction

ENGINE_ACTIONS = dict(
    zip(MAIN_ENGINES, (SolveAction.DFS, SolveAction.BFS, SolveAction.ASTAR), strict=False)
)

_TOGGLE_WIDTH, _ROW_HEIGHT, _GAP = 68, 46, 6


def get_engine_commands(model: SolveModel) -> dict[Action, Command]:
    return {
        **{action: partial(model.toggle_engine, name) for name, action in ENGINE_ACTIONS.items()},
        SolveAction.VARIANTS: partial(EngineDialog, model),
    }


def draw_toggles(ui: Ui, row: Area, active: tuple[str, ...]) -> None:
    """Draw a toggle for each main engine, on if it is in `active`, cut off the right of `row`."""
    row = row.cut_right(len(ENGINE_ACTIONS) * (_TOGGLE_WIDTH + _GAP) + BAR_HEIGHT, gap=_GAP)
    for engine, action in ENGINE_ACTIONS.items():
        area, name = row.cut_left(_TOGGLE_WIDTH, gap=_GAP), ENGINES[engine].label
        tip = format_action(ui.session, action)
        ui.draw_card(area, name, ui.commands.get(action, do_nothing), key=action, tip=tip)
        face = area.centre(ui.measure_text(name, 14, bold=True) + 20, area.height)
        colour = _draw_check(ui, area, face.cut_left(16, gap=4), engine, engine in active)
        ui.draw_text(face, name, 14, colour, bold=True)
    variant = any(engine not in ENGINE_ACTIONS for engine in active)
    ui.draw_button(
        row, "", SolveAction.VARIANTS, icon="chevron-down", selected=variant, key="variants"
    )


def _draw_check(ui: Ui, card: Area, icon_area: Area, engine: str, is_active: bool) -> str:
    """Draw the selection state of `engine` on `card`, and return the colour for its name."""
    colour: str = getattr(ui.theme, LESSONS[engine].colour) if is_active else ui.theme.muted
    if is_active:
        ui.draw_outline(card, colour, width=2)
    ui.draw_icon(icon_area, "check" if is_active else "plus", 16, colour)
    return colour


class EngineDialog(Dialog):
    """Lists every engine. It stays open, so that several can be toggled."""

    heading = N_("Engines and their variants")

    def __init__(self, model: SolveModel) -> None:
        super().__init__(model.session)
        self._model = model

    def measure_content(self, ui: Ui) -> tuple[float, float]:
        return 660, len(LESSONS) * (_ROW_HEIGHT + 4) + 54

    def draw_content(self, ui: Ui, area: Area) -> None:
        model, buttons = self._model, dict[str, Command]({_("Done"): Close})
        if not model.setup_before_quiz:
            buttons[_("Your own solver…")] = partial(Close, partial(open_solver_dialog, model))
        ui.draw_dialog_buttons(area, buttons)
        lessons = list(LESSONS.items())
        for (engine, lesson), card in ui.iterate_items(
            self.scroll, area, lessons, _ROW_HEIGHT, gap=4
        ):
            card = card.inset(left=0 if ENGINES[engine].variant_of is None else 20)
            ui.draw_card(card, _(lesson.title), partial(model.toggle_engine, engine), key=engine)
            face, is_active = card.inset(12, 3), engine in model.setup.engines
            colour = _draw_check(ui, card, face.cut_left(16, gap=12), engine, is_active)
            upper, lower = face.split_rows(2)
            ui.draw_text(upper, _(lesson.title), 15, colour if is_active else "", bold=True)
            ui.draw_text(upper, engine, 12, ui.theme.muted, mono=True, align="right")
            ui.draw_fitted_text(lower, _(lesson.summary), 13, ui.theme.muted)
