"""The screen that replays a generator's recorded changes to the grid."""

import copy
from collections.abc import Callable
from functools import partial

import numpy as np

from game.generators import ALGORITHMS, Carving, Recipe
from game.maze import Position, tiles
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.scenes.routes import Carve, Play, Solve
from game.scenes.solve.panels.explanation import draw_sentence
from game.scenes.solve.panels.search_board import BoardContext
from game.scenes.solve.replay.board_frame import draw_board_frame
from game.scenes.solve.replay.playback_screen import BAR_HEIGHT, PlaybackScreen, format_step_counter
from game.scenes.solve.replay.saving import FrameSource
from game.teaching.wording import format_position
from game.ui import Area, Close, Command, KeyHint, PointerEvent, ReplaceScene, Session, Ui
from game.ui.actions import Action, Common
from game.ui.actions.solve import ReplayAction, SolveAction
from game.view import BoardView, draw_marks

_TRAIL_LENGTH = 12  # number of most recent changes that are marked
_MAX_STEPS_PER_FRAME = 400_000  # a longer seek is spread over several frames


class CarvingPanel:
    """Draws the grid after a given number of carving steps."""

    def __init__(self, carving: Carving, recipe: Recipe) -> None:
        self.carving = carving
        self.grid = carving.start.copy()
        self.applied_steps = 0
        self._algorithm = ALGORITHMS[recipe.algorithm]
        self._view = BoardView(self.grid)

    def draw(self, ui: Ui, area: Area, context: BoardContext) -> None:
        self._seek(context.step, context.blocking)
        ui.draw_panel(area)
        area = area.inset(12, 8)
        ui.draw_text(area.cut_bottom(28, gap=4), self._describe_step(), 17, align="centre")
        draw_sentence(
            ui, area.cut_top(24, gap=6), _(self._algorithm.description), 15, ui.theme.muted
        )
        camera = context.camera
        draw_board_frame(ui, area, camera)
        self._view.draw(ui.surface, camera, context.style, context.time, blocking=context.blocking)
        if 0 < self.applied_steps < len(self.carving):
            trail = [
                self.get_changed_position(step)
                for step in range(max(self.applied_steps - _TRAIL_LENGTH, 0), self.applied_steps)
            ]
            draw_marks(
                ui.surface, camera, "dot", trail[:-1], context.style.get_colour("thread", 150)
            )
            draw_marks(
                ui.surface, camera, "outline", trail[-1:], context.style.get_colour("thread")
            )

    def get_changed_position(self, step: int) -> Position:
        """Return the position of the tile that `step` (0-based) changes."""
        return divmod(int(self.carving.tiles[step]), int(self.grid.shape[1]))

    def _seek(self, step: int, blocking: bool) -> None:
        """Update `grid` to `step`.

        Unless `blocking`, apply at most `_MAX_STEPS_PER_FRAME` steps.
        """
        if not blocking:
            step = min(
                max(step, self.applied_steps - _MAX_STEPS_PER_FRAME),
                self.applied_steps + _MAX_STEPS_PER_FRAME,
            )
        if step != self.applied_steps:
            changed_cells = self.carving.seek(self.grid, self.applied_steps, step)
            rows, cols = np.divmod(changed_cells, self.grid.shape[1])
            self._view.invalidate(
                *(slice(indices.min(), indices.max() + 1) for indices in (rows, cols))
            )
            self.applied_steps = step

    def _describe_step(self) -> str:
        if not self.applied_steps:
            return _("The generator begins with this grid.")
        before, after = (
            self.carving.before[self.applied_steps - 1],
            self.carving.after[self.applied_steps - 1],
        )
        if after == tiles.WALL:
            text = _("Build a wall at {cell}.")
        elif after == tiles.FLOOR:
            text = _("Carve out {cell}.") if before == tiles.WALL else _("Clear {cell}.")
        else:
            text = _("Place at {cell}: {tile}.")
        return text.format(
            cell=format_position(self.get_changed_position(self.applied_steps - 1)),
            tile=_(tiles.TILES[int(after)].name),
        )


class CarvingScreen(PlaybackScreen):
    recipe: Recipe
    menu = (
        ReplayAction.SAVE_PICTURE,
        ReplayAction.SAVE_ANIMATION,
        ReplayAction.CARVE,
        SolveAction.PLAY_MAZE,
        ReplayAction.FIT,
    )

    def __init__(self, session: Session, recipe: Recipe) -> None:
        super().__init__(session, (recipe.rows, recipe.cols), recipe)
        self.panel: CarvingPanel | None = None
        self._error_message = ""
        self.job.submit(
            lambda: CarvingPanel(recipe.carve(), recipe), self._on_carved, self._on_error
        )
        self.update(0)

    @property
    def title(self) -> str:
        return _("{level} - Carve").format(level=self.get_subject())

    @property
    def animating(self) -> bool:  # type: ignore[override]
        return super().animating or bool(self.panel and self.panel.applied_steps != self.clock.step)

    def get_subject(self) -> str:
        return _(ALGORITHMS[self.recipe.algorithm].title)

    def get_commands(self) -> dict[Action, Command]:
        if self.panel is None:
            return {Common.BACK: Close}
        maze = self.panel.carving.maze
        return self.get_replay_commands() | {
            ReplayAction.POINT: partial(
                self.pointing.show_cursor, self.pointing.cursor or maze.entry
            ),
            ReplayAction.NEW_MAZE: lambda: ReplaceScene(Carve(self.recipe.replace_seed())),
            SolveAction.SEARCH_MAZE: partial(Solve, maze, self.recipe),
            SolveAction.PLAY_MAZE: partial(Play, maze, recipe=self.recipe),
        }

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.clock.advance(seconds)

    def _on_carved(self, panel: CarvingPanel) -> None:
        self.panel = panel
        self.pointing.reset(panel.grid.shape)
        self.clock.resize(len(panel.carving))
        self.clock.toggle()

    def _on_error(self, error: MazeError) -> None:
        self._error_message = str(error)

    def on_pointer(self, pointer: PointerEvent) -> None:
        self.pointing.handle_event(pointer)

    def get_frame_source_factory(self) -> Callable[[], FrameSource]:
        assert self.panel is not None
        carving, camera = self.panel.carving, copy.copy(self.pointing.camera)
        style = self.session.get_style()

        def create_frame_source() -> FrameSource:
            panel = CarvingPanel(carving, self.recipe)

            def draw(ui: Ui, area: Area, step: int) -> None:
                panel.draw(ui, area, BoardContext(step, camera, style, blocking=True))

            return FrameSource(len(carving), draw)

        return create_frame_source

    def draw(self, ui: Ui, area: Area) -> None:
        area, recipe = area.inset(12, top=-2, bottom=-6), self.recipe
        if self.panel:
            self.draw_key_bar(ui, area, [KeyHint(ReplayAction.NEW_MAZE, _("New maze"))])
        else:
            ui.draw_key_bar(area, [Common.BACK])
        top = area.cut_top(BAR_HEIGHT, gap=8)
        for label, action, icon in (
            (_("Search it"), SolveAction.SEARCH_MAZE, "search"),
            (_("Play it"), SolveAction.PLAY_MAZE, "play"),
            (_("Generator"), ReplayAction.CARVE, "dice"),
        ):
            button_area = top.cut_right(ui.measure_button(label, icon=True, size=14) - 8, gap=6)
            ui.draw_button(button_area, label, action, icon=icon, size=14, key=action)
        detail = _("{rows}×{cols} · seed {seed}").format(
            rows=recipe.rows, cols=recipe.cols, seed=recipe.seed
        )
        self.draw_heading(ui, top, self.get_subject(), detail)
        if self.panel is None:
            self.draw_waiting(ui, area, _("Making a maze…"), self._error_message)
            return
        step_label = format_step_counter(self.clock.step, self.clock.last_step)
        self.draw_playback_bar(ui, area, step_label)
        camera, style = self.pointing.camera, self.session.get_style()
        self.panel.draw(ui, area, BoardContext(self.clock.step, camera, style, ui.clock))
        self.pointing.viewports = [camera.viewport]
        self.pointing.mark_tile(ui.surface, style, "cursor", self.pointing.cursor, "mark")
