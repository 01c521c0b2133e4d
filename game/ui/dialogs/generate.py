"""The generator dialog: an algorithm and its options, with a live preview."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from game.generators import (
    ALGORITHMS,
    DIFFICULTIES,
    ENDS,
    SHAPES,
    Algorithm,
    Recipe,
    mask_from_picture,
    mask_from_text,
)
from game.maze import Maze
from game.maze.directions import MOVE_RULE_NAMES
from game.runtime.i18n import N_, _, pgettext
from game.ui import ROW_HEIGHT, Area, Close, Command, Dialog, Reply, Session, Ui
from game.ui.dialogs.basic import ChoiceDialog, ProgressDialog, PromptDialog
from game.ui.dialogs.browser import OpenDialog
from game.ui.dialogs.export import ExportDialog
from game.ui.widgets.form import Form
from game.ui.widgets.maze_preview import MazePreview

_SMALL_SIZE = (9, 11)  # used if the current size exceeds the new algorithm's limit
_MAX_PREVIEW_SIDE = 201  # tiles; a larger maze is previewed at a reduced size


class GeneratorDialog(Dialog):
    """Passes the recipe and its maze to `on_done`. `size` and `moves`, if given, are fixed."""

    heading = N_("Random maze")
    content_size = 980, 608

    def __init__(
        self,
        session: Session,
        on_done: Callable[[Recipe, Maze], Reply],
        recipe: Recipe | None = None,
        size: tuple[int, int] | None = None,
        moves: str | None = None,
        verb: str = N_("Generate"),
    ) -> None:
        super().__init__(session)
        self._verb = verb
        self._on_done, self._fixed_size, self._fixed_moves = on_done, size, moves
        recipe = recipe or Recipe(15, 25)
        rows, cols = size or (recipe.rows, recipe.cols)
        self._values: dict[str, Any] = {
            "rows": rows,
            "cols": cols,
            "algorithm": recipe.algorithm,
            "seed": recipe.seed,
            "moves": moves or recipe.moves,
            **recipe.options,
        }
        self._shape_name = ""
        self._preview = MazePreview(self.job)
        self._update_preview()

    def draw_content(self, ui: Ui, area: Area) -> None:
        footer = area.cut_bottom(ROW_HEIGHT, gap=12)
        self._draw_algorithms(ui, area)
        self._create_form(ui).draw(self.scroll, area.cut_left(330, gap=16))
        if not self._fixed_size:
            label = _("Print or export…")
            target_area = footer.cut_left(ui.measure_button(label, icon=True), gap=8)
            ui.draw_button(target_area, label, self._export, icon="export", key="export")
        ui.draw_dialog_buttons(
            footer,
            {_(self._verb): self._submit, _("Another"): self._randomize_seed, _("Cancel"): Close},
        )
        description = _(self._algorithm.description)
        ui.draw_paragraph(
            area.cut_top(44 if area.width < 560 else 26, gap=4), description, 15, ui.theme.muted
        )
        sample = _("A smaller sample of this kind") if self._preview_reduction > 1 else ""
        self._preview.draw(ui, area, sample)

    def _draw_algorithms(self, ui: Ui, area: Area) -> None:
        size = self._fixed_size
        titles = {name: _(algorithm.title) for name, algorithm in ALGORITHMS.items()}
        disabled = [
            name
            for name, algorithm in ALGORITHMS.items()
            if size and (algorithm.standalone or algorithm.min_side > min(size))
        ]
        ui.draw_button_grid(area, titles, self._values["algorithm"], self._set_algorithm, disabled)

    def _create_form(self, ui: Ui) -> Form:
        algorithm = self._algorithm
        values = {name: self._get_value(name) for name in (*self._values, *algorithm.options)}
        form = Form(ui, values, self._set_value)
        if not self._fixed_size:
            sides = range(algorithm.min_side, algorithm.max_side + 1)
            form.add_number("rows", _("Rows"), sides)
            form.add_number("cols", _("Columns"), sides)
        if not self._fixed_moves and len(algorithm.move_rules) > 1:
            form.add_choice("moves", pgettext("rule", "Moves"), MOVE_RULE_NAMES)
        mechanics = list(algorithm.mechanics)
        option_rows: dict[str, Callable[[], None]] = {
            "density": lambda: form.add_percentage("density", _("Wall density")),
            "solvable": lambda: form.add_toggle("solvable", _("Open a way out")),
            "difficulty": lambda: form.add_number("difficulty", _("Difficulty"), DIFFICULTIES),
            "mechanics": lambda: form.rows.extend(
                partial(self._draw_mechanics, ui, mechanics[first : first + 2])
                for first in range(0, len(mechanics), 2)
            ),
            "loops": lambda: form.add_percentage("loops", _("Loops")),
            "ends": lambda: form.add_choice("ends", _("Ends"), ENDS),
            "mask": lambda: form.rows.append(partial(self._draw_shape_button, ui)),
        }
        for option in algorithm.options:
            option_rows[option]()
        form.add_number("seed", _("Seed"), range(10**9))
        return form

    def _draw_mechanics(self, ui: Ui, names: list[str], row: Area) -> None:
        for name, cell in zip(names, (row.cut_left(140), row), strict=False):
            change = partial(self._set_mechanic, name)
            title = _(self._algorithm.mechanics[name])
            ui.draw_toggle(cell, title, name in self._get_value("mechanics"), change, key=name)

    def _draw_shape_button(self, ui: Ui, row: Area) -> None:
        mask = self._get_value("mask")
        name = _("Rectangle") if mask is None else self._shape_name or _("Custom")
        name = _(SHAPES[mask]) if isinstance(mask, str) else name
        label = _("Shape: {name}").format(name=name)
        ui.draw_button(row, label, self._ask_shape, icon="image", key="mask")

    def _ask_shape(self) -> Reply:
        def set_mask(name: str, mask: object) -> None:
            self._shape_name = name
            self._set_value("mask", mask)

        def read_mask(create_mask: Callable[[Any], object], source: str | Path) -> Reply:
            name = source.name if isinstance(source, Path) else source
            operation = partial(create_mask, source)
            return ProgressDialog(
                self.session, N_("Reading the shape…"), operation, partial(set_mask, name)
            )

        def ask_text() -> Reply:
            hint = partial(_, N_("Each letter needs about 25 rows and columns to show well."))
            return PromptDialog(
                self.session, N_("Shape"), "", str, partial(read_mask, mask_from_text), hint=hint
            )

        def create_shape_commands() -> dict[str, Command]:
            return {
                _("Rectangle"): partial(self._set_value, "mask", None),
                **{
                    _(title): partial(self._set_value, "mask", name)
                    for name, title in SHAPES.items()
                },
                _("Text…"): ask_text,
                _("Picture…"): partial(
                    OpenDialog,
                    self.session,
                    partial(read_mask, mask_from_picture),
                    N_("Choose a picture"),
                ),
            }

        return ChoiceDialog(self.session, N_("Shape"), create_shape_commands)

    @property
    def _preview_reduction(self) -> float:
        return float(max(self._values["rows"], self._values["cols"]) / _MAX_PREVIEW_SIDE)

    @property
    def _algorithm(self) -> Algorithm:
        return ALGORITHMS[self._values["algorithm"]]

    def _get_value(self, name: str) -> Any:
        return self._values[name] if name in self._values else self._algorithm.get_default(name)

    def _set_algorithm(self, name: str) -> None:
        values, algorithm = self._values, ALGORITHMS[name]
        if max(values["rows"], values["cols"]) > algorithm.max_side:
            values["rows"], values["cols"] = _SMALL_SIZE
        for side in ("rows", "cols"):
            values[side] = max(values[side], algorithm.min_side)
        if values["moves"] not in algorithm.move_rules:
            values["moves"] = algorithm.move_rules[0]
        if algorithm.mechanics and not set(values.get("mechanics", ())) <= set(algorithm.mechanics):
            del values["mechanics"]
        self._set_value("algorithm", name)

    def _set_mechanic(self, name: str, enabled: bool) -> None:
        others = set(self._get_value("mechanics")) - {name}
        self._set_value("mechanics", others | {name} if enabled else others)

    def _randomize_seed(self) -> None:
        self._set_value("seed", Recipe(5, 5).seed)

    def _set_value(self, name: str, value: object) -> None:
        self._values[name] = value
        self._update_preview()

    def _update_preview(self) -> None:
        create_recipe, reduction = self._create_recipe_factory(), max(self._preview_reduction, 1)
        # Cached, so that a maze previewed at full size is not generated twice.
        self._make_maze = cache(lambda: create_recipe().generate())

        def sample() -> Maze:
            recipe = create_recipe()
            rows, cols = (
                max(round(side / reduction), min(side, 5)) for side in (recipe.rows, recipe.cols)
            )
            return replace(recipe, rows=rows, cols=cols).generate()

        self._preview.request(sample if reduction > 1 else self._make_maze)

    def _create_recipe_factory(self) -> Callable[[], Recipe]:
        """Return a function that builds the current recipe. It may raise, so a job calls it."""
        values = self._values
        basics = {name: values[name] for name in ("rows", "cols", "algorithm", "seed", "moves")}
        return partial(Recipe, **basics, options=self._algorithm.filter_options(values))

    def _submit(self) -> Reply:
        return self._generate(lambda recipe, maze: Close(partial(self._on_done, recipe, maze)))

    def _export(self) -> Reply:
        return self._generate(lambda recipe, maze: ExportDialog(self.session, maze, recipe))

    def _generate(self, handler: Callable[[Recipe, Maze], Reply]) -> Reply:
        create_recipe = self._create_recipe_factory()
        return ProgressDialog(
            self.session,
            N_("Generating…"),
            self._make_maze,
            lambda maze: handler(create_recipe(), maze),
        )
