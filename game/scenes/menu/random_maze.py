"""The random maze dialog: four presets, and a button for the full generator options."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame

from game.generators import Recipe
from game.maze import Maze
from game.runtime.i18n import N_, _
from game.ui import ROW_HEIGHT, Area, Close, Command, Dialog, Reply, Session, Ui
from game.ui.dialogs.basic import ProgressDialog
from game.view import BoardStyle, render_thumbnail
from game.view.cache import surface_cache


class Preset(NamedTuple):
    title: str
    description: str
    world: str
    recipe: Recipe  # its seed is used only for the thumbnail


PRESETS = (
    Preset(N_("Easy"), N_("A short stroll"), "courtyard", Recipe(11, 15, seed=4)),
    Preset(
        N_("Medium"),
        N_("Gems, keys and doors"),
        "garden",
        Recipe(15, 23, "quest", 2, options={"mechanics": ("gems", "keys"), "difficulty": 3}),
    ),
    Preset(
        N_("Hard"),
        N_("Ice, portals and one-way tiles too"),
        "observatory",
        Recipe(23, 35, "quest", 3, options={"difficulty": 5}),
    ),
    Preset(
        N_("Puzzle"),
        N_("Small, but it takes thought"),
        "labyrinth",
        Recipe(9, 11, "puzzle", options={"difficulty": 3}),
    ),
)
# The puzzle preset's thumbnail is precomputed, as generating it would block the dialog.
_PUZZLE_SAMPLE = """\
###########
#E.......S#
#.###.#.#.#
#...#...#.#
###.#.###.#
#...#!..#.#
#.###.#*#.#
#.....=..M#
###########"""


class RandomMazeDialog(Dialog):
    heading = N_("Random maze")
    content_size = 680, 480

    def __init__(
        self, session: Session, on_done: Callable[[Recipe, Maze], Reply], more_options: Command
    ) -> None:
        super().__init__(session)
        self._on_done, self._more_options = on_done, more_options
        self.focus.move_to(PRESETS[0].title)

    def draw_content(self, ui: Ui, area: Area) -> None:
        footer = area.cut_bottom(ROW_HEIGHT, gap=14)

        for cell, preset in zip(area.split_grid(2, 2, gap=10), PRESETS, strict=False):
            ui.draw_card(
                cell, _(preset.title), partial(self._play_preset, preset), key=preset.title
            )
            content = cell.inset(12, 10, bottom=-4)
            caption = content.cut_bottom(28, gap=6)
            caption.cut_left(ui.draw_text(caption, _(preset.title), 18, bold=True), gap=10)
            ui.draw_fitted_text(caption, _(preset.description), 14, ui.theme.muted, align="right")
            ui.draw_image(
                content,
                _render_preview(
                    preset.recipe, content.rect.size, ui.session.get_style(preset.world)
                ),
            )
        label = _("More options…")
        target_area = footer.cut_left(ui.measure_button(label, icon=True))
        ui.draw_button(
            target_area, label, partial(Close, self._more_options), icon="settings", key="more"
        )
        ui.draw_button(footer.cut_right(96), _("Cancel"), Close, key="cancel")

    def _play_preset(self, preset: Preset) -> Reply:
        recipe = preset.recipe.replace_seed()

        def generate_maze() -> Maze:
            maze = recipe.generate()
            return replace(maze, world=maze.world or preset.world)

        return ProgressDialog(
            self.session, N_("Generating…"), generate_maze, partial(self._on_done, recipe)
        )


@surface_cache
def _render_preview(recipe: Recipe, size: tuple[int, int], style: BoardStyle) -> pygame.Surface:
    maze = Maze.from_text(_PUZZLE_SAMPLE) if recipe.algorithm == "puzzle" else recipe.generate()
    return render_thumbnail(maze.symbols, size, style, maze)
