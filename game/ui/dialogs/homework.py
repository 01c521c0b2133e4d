"""The homework dialog: tracing exercises for a class, with a preview of the sheets and the key."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from game.formats.printing.page_format import PAPERS
from game.generators import Recipe
from game.maze import MOVE_RULES, Direction, Maze
from game.maze.directions import MOVE_RULE_NAMES
from game.runtime.i18n import N_, _, pgettext
from game.runtime.text import to_file_stem
from game.search.engines import BFS, DFS, ENGINES
from game.search.order import format_order, parse_order
from game.teaching.homework.exercises import (
    MAX_EXERCISES,
    RANDOM_SIDE_RANGE,
    Assignment,
    Exercise,
    generate_exercises,
)
from game.ui import Area, Reply, Session, Ui
from game.ui.dialogs.basic import PromptDialog
from game.ui.dialogs.printing import PrintDialog, ask_and_write
from game.ui.widgets.form import Form
from game.ui.widgets.page_preview import Printable

_PREVIEW_TITLES = {False: N_("The sheets"), True: N_("The key")}


class HomeworkDialog(PrintDialog):
    heading = N_("Homework sheets")

    def __init__(self, session: Session) -> None:
        mazes = {"count": 30, "rows": 6, "cols": 6, "no_path": 0, "seed": Recipe(5, 5).seed}
        task = {"first": DFS, "second": BFS, "moves": "4", "orders": MOVE_RULES}
        layout = {"matrix": False, "border": False, "contents": False, "paper": "a4", "key": False}
        super().__init__(session, "", {**mazes, **task, **layout})

    def add_rows(self, ui: Ui, form: Form) -> None:
        engines = {name: engine.display_name for name, engine in ENGINES.items()}
        form.add_choice("key", _("Preview"), _PREVIEW_TITLES)
        form.add_number("count", _("Exercises"), range(1, MAX_EXERCISES + 1))
        form.add_number("rows", _("Rows"), RANDOM_SIDE_RANGE)
        form.add_number("cols", _("Columns"), RANDOM_SIDE_RANGE)
        form.add_choice("first", _("Trace with"), engines)
        form.add_choice("second", _("And with"), {**engines, "": N_("Nothing else")})
        form.add_choice("moves", pgettext("rule", "Moves"), MOVE_RULE_NAMES)
        form.rows.append(partial(self._draw_order, ui))
        form.add_number("no_path", _("With no path"), range(self.values["count"] + 1))
        form.add_toggle("matrix", _("As a 0/1 matrix"))
        form.add_toggle("border", _("With a wall round it"))
        form.add_toggle("contents", _("A column for the stack or queue"))
        form.add_choice("paper", _("Paper"), PAPERS)
        form.add_number("seed", _("Seed"), range(10**9))

    def create_document(self, values: Mapping[str, Any]) -> Printable:
        from game.teaching.homework.sheets import AnswerKey, StudentSheets

        return (AnswerKey if values["key"] else StudentSheets)(_create_exercises(values))

    def save(self) -> Reply:
        from game.teaching.homework.output import write_homework

        values = self.snapshot
        name = to_file_stem(values["title"] or "homework")
        return ask_and_write(
            self.session, name, lambda path: write_homework(_create_exercises(values), path)
        )

    def _draw_order(self, ui: Ui, row: Area) -> None:
        moves = self.values["moves"]
        order = format_order(self.values["orders"][moves])

        def set_order(order: tuple[Direction, ...]) -> None:
            self.values["orders"] = {**self.values["orders"], moves: order}

        parse = partial(parse_order, moves=moves)
        ask = partial(
            PromptDialog, self.session, N_("Order of directions"), order, parse, set_order
        )
        ui.draw_button(row, _("Order: {order}").format(order=order), ask, key="order")


def _create_exercises(values: Mapping[str, Any]) -> list[Exercise]:
    """Return the exercises that the form's `values` specify."""
    engines = tuple(dict.fromkeys(filter(None, (values["first"], values["second"]))))
    task = Assignment(engines, values["orders"][values["moves"]])
    layout = {name: values[name] for name in ("matrix", "contents", "title", "paper")}
    names = ("rows", "cols", "seed", "moves", "count", "no_path", "border")
    mazes = _generate_mazes(task, *(values[name] for name in names))
    return [Exercise(maze, replace(task, **layout)) for maze in mazes]


@lru_cache(1)  # a layout change must not regenerate the mazes
def _generate_mazes(
    task: Assignment,
    rows: int,
    cols: int,
    seed: int,
    moves: str,
    count: int,
    no_path: int,
    border: bool,
) -> list[Maze]:
    recipe = Recipe(rows, cols, "scatter", seed, moves)
    return [
        exercise.maze
        for exercise in generate_exercises(recipe, count, task, min(no_path, count), border)
    ]
