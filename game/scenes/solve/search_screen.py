"""The screen that replays up to three searches with one clock and one camera."""

import copy
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from game.gameplay.campaign import find_pack_world
from game.generators import Recipe
from game.maze import Blueprint, Maze, tiles
from game.runtime.i18n import N_, _
from game.runtime.text import to_single_line
from game.scenes.routes import Solve
from game.scenes.solve.controls import (
    banners,
    clipboard,
    engine_choice,
    path_footer,
    solver_dialogs,
)
from game.scenes.solve.controls.board_drag import BoardDrag
from game.scenes.solve.controls.query_bar import QueryBar
from game.scenes.solve.controls.wall_edits import WallEdits
from game.scenes.solve.model import SearchOutcome, SearchSetup, SolveModel, create_path_layer
from game.scenes.solve.panels import BoardContext, PanelExtras, PathDialog
from game.scenes.solve.replay.playback_screen import BAR_HEIGHT, PlaybackScreen, format_step_counter
from game.scenes.solve.replay.saving import FrameSource
from game.teaching.marking.answers import Answer
from game.teaching.marking.pasted import detect_answer, detect_answer_in_file
from game.teaching.queries import Query
from game.ui import Area, Close, Command, KeyHint, PointerEvent, Quit, Reply, Session, Ui
from game.ui.actions import Action, Common
from game.ui.actions.solve import ReplayAction, SolveAction
from game.ui.dialogs.basic import ProgressDialog
from game.ui.dialogs.generate import GeneratorDialog
from game.ui.input.controls import Device
from game.ui.widgets.notices import draw_notes

_MIN_GENERATED_SIDE = 9  # of a maze generated to replace one that has no recipe


class SearchScreen(PlaybackScreen):
    menu = (
        SolveAction.VARIANTS,
        SolveAction.SOLVER,
        Common.PASTE,
        SolveAction.UNDO,
        SolveAction.COPY_PATH,
        SolveAction.COPY_TABLE,
        SolveAction.COPY_RESULTS,
        SolveAction.COPY_SCORE,
        SolveAction.SAVE_MAZE,
        ReplayAction.SAVE_PICTURE,
        ReplayAction.SAVE_ANIMATION,
        ReplayAction.NEW_MAZE,
        SolveAction.CHOOSE_MAZE,
        ReplayAction.CARVE,
        ReplayAction.FIT,
    )

    def __init__(self, session: Session, route: Solve) -> None:
        super().__init__(session, route.maze.terrain.shape, route.recipe)
        self._world = route.maze.world or route.world
        query, solver = Query.from_maze(route.maze, route.order), route.solver
        version = solver and solver.get_file_version()
        setup = SearchSetup(query, route.engines, route.answer, route.convention, solver, version)
        self._set_model(SolveModel(session, self.clock, self.pointing, route.maze, setup))

    @property
    def title(self) -> str:
        return _("{level} - Solve").format(level=self.get_subject())

    def get_subject(self) -> str:
        return _(to_single_line(self.model.maze.title)) or _("Untitled")

    def get_commands(self) -> dict[Action, Command]:
        model, confirm = self.model, self._walls.confirm_leaving
        choose_maze = partial(GeneratorDialog, self.session, self._switch_maze, self.recipe)
        commands: dict[Action, Command] = {
            Common.BACK: partial(confirm, Close),
            **engine_choice.get_engine_commands(model),
            ReplayAction.NEW_MAZE: partial(confirm, self._generate_maze),
            SolveAction.CHOOSE_MAZE: partial(confirm, choose_maze),
            SolveAction.LEAVE: partial(confirm, Close),
        }
        if model.outcome is None:
            return commands
        commands |= self.get_replay_commands() | self._query_bar.get_commands()
        return commands | {
            Common.BACK: self._dismiss,
            ReplayAction.PLAY: model.toggle_playback,
            ReplayAction.CARVE: partial(confirm, commands[ReplayAction.CARVE]),
            ReplayAction.POINT: self._click_cursor,
            SolveAction.QUIZ: self._toggle_quiz,
            SolveAction.NEXT_PATH: lambda: model.select_path(model.browser.requested_number + 1),
            SolveAction.PREVIOUS_PATH: lambda: model.select_path(
                model.browser.requested_number - 1
            ),
            SolveAction.ALL_PATHS: model.toggle_all_paths,
            SolveAction.MISTAKE: model.seek_mistake,
            SolveAction.SAVE_MAZE: self._walls.save,
            **clipboard.get_copy_commands(model, self.get_subject()),
            **({} if model.quiz else solver_dialogs.get_solver_commands(model)),
        }

    def update(self, seconds: float) -> None:
        self.model.update(seconds)
        self._walls.autosave(seconds)

    def on_pointer(self, pointer: PointerEvent) -> None:
        if pointer.kind == "down":
            self.pointing.hide_cursor()  # otherwise the arrow keys would move it instead of step
        if self.model.outcome and (self.model.quiz or not self._drag.handle_event(pointer)):
            clicked = self.pointing.handle_event(pointer)
            if clicked and pointer.button != pygame.BUTTON_MIDDLE:
                self.model.click_tile(clicked, pointer.button == pygame.BUTTON_RIGHT)

    def on_drop(self, path: Path) -> Reply:
        read_answer = partial(detect_answer_in_file, path)
        return self._open_answer(read_answer, partial(super().on_drop, path))

    def paste(self) -> Reply:
        read_answer = partial(detect_answer, self.session.read_clipboard())
        return self._open_answer(read_answer, super().paste)

    def open_level(self, level: Maze | Blueprint, path: Path | None) -> Reply:
        if isinstance(level, Maze):
            switch = partial(self._switch_maze, None, level, world=find_pack_world(path))
            return self._walls.confirm_leaving(switch)
        return super().open_level(level, path)

    def on_cover(self) -> None:
        self._walls.start_autosave()  # `update` is not called under a dialog

    def on_resume(self) -> None:
        self._query_bar.submit_changed_field()

    def confirm_quit(self) -> Reply:
        return self._walls.confirm_leaving(Quit) if self._walls.has_unsaved_changes else None

    def save_unsaved_work(self) -> None:
        self._walls.save_unsaved_work()

    def on_close(self) -> None:
        self.model.cancel_jobs()
        self._walls.close()

    def seek(self, step: int) -> None:
        self.model.seek(step)

    def get_frame_source_factory(self) -> Callable[[], FrameSource]:
        outcome, selected = self.model.outcome, self.model.browser.selected
        assert outcome is not None
        camera, style = copy.copy(self.pointing.camera), self.session.get_style(self._world)

        def create_frame_source() -> FrameSource:
            # Panels and layers cache what they draw, so the job needs its own.
            own = SearchOutcome(outcome.setup, outcome.comparison)
            layer = create_path_layer(selected.result) if selected else None

            def draw(ui: Ui, area: Area, step: int) -> None:
                path = layer if step == own.panels.last_step else None
                context = BoardContext(step, camera, style, 0, path, True, own.pasted_path)
                own.panels.draw(ui, area, context, PanelExtras())

            return FrameSource(own.panels.last_step, draw)

        return create_frame_source

    def draw(self, ui: Ui, area: Area) -> None:
        area, model, outcome = area.inset(12, top=-2, bottom=-6), self.model, self.model.outcome
        self._draw_hints(ui, area)
        state = model, outcome, model.setup, len(model.history.scores), model.tool
        ui.draw_cached(self._draw_header, area, state=state)
        if outcome is None:
            solver = model.setup.solver
            status = _("Running {name}…").format(name=solver.name) if solver else _("Searching…")
            self.draw_waiting(ui, area, status, model.error_message)
            return
        step, panels, ended = self.clock.step, outcome.panels, self.clock.ended
        label = _("Results") if ended else format_step_counter(step + 1, panels.last_step)
        self.draw_playback_bar(ui, area, label)
        if model.is_busy:
            ui.draw_progress(area.inset(top=-7).cut_top(6), None)
        layer = model.browser.selected.layer if model.browser.selected and ended else None
        style, answer = self.session.get_style(self._world), None if layer else outcome.pasted_path
        context = BoardContext(step, self.pointing.camera, style, ui.clock, layer, answer=answer)
        extras = PanelExtras(
            self.pointing.pointed_position,
            banners.create_banner(model),
            partial(path_footer.draw_path_footer, model),
            lambda timeline: PathDialog(
                self.session,
                timeline,
                partial(clipboard.copy_paths, self.session, {timeline.name: timeline.path}),
            ),
        )
        panels.draw(ui, area, context, extras)
        self.pointing.viewports = panels.viewports
        if model.quiz and (guess := model.quiz.feedback.get(step)) and not guess.is_correct:
            self.pointing.mark_tile(ui.surface, style, "cross", guess.position, "danger")
        position = panels.hovered_position or extras.pointed_position or self.pointing.cursor
        self.pointing.mark_tile(ui.surface, style, "cursor", position, "mark")

    def _draw_hints(self, ui: Ui, area: Area) -> None:
        quiz, tool, actions = (
            self.model.quiz,
            self.model.tool,
            engine_choice.ENGINE_ACTIONS.values(),
        )
        hints = [
            KeyHint(SolveAction.ASTAR, _("Engines"), key_label=self.join_key_names(*actions)),
            KeyHint(ReplayAction.NEW_MAZE, _("New maze")),
        ]
        if self.model.outcome is None:
            ui.draw_key_bar(area, [*hints, Common.BACK])
            return
        effect = _("Answer") if quiz else tool.label if tool else ""
        score = _("Quiz: {correct} of {asked}").format(**quiz.score) if quiz else ""
        hints = [
            KeyHint(ReplayAction.POINT, effect if self.pointing.cursor and effect else _("Cursor")),
            *hints,
            KeyHint(Common.FOCUS, _("Buttons")),
            KeyHint(SolveAction.QUIZ, score, active=bool(quiz)),
        ]
        self.draw_key_bar(ui, area, hints)

    def _draw_header(self, ui: Ui, area: Area) -> None:
        """Draw the heading and the engine toggles, with the query bar between them if it fits."""
        maze, row = self.model.maze, area.cut_top(BAR_HEIGHT, gap=8)
        engine_choice.draw_toggles(ui, row, self.model.setup.engines)
        if self.model.outcome:
            width = min(self._query_bar.measure_width(ui) + 6, row.width - 200)
            bar = row.cut_right(width, gap=8) if row.width > 900 else area.cut_top(BAR_HEIGHT, 8)
            self._query_bar.draw(ui, bar)
        size = "" if "×" in maze.title else f"{maze.rows}×{maze.cols}"  # unless the title has it
        self.draw_heading(ui, row, self.get_subject(), size)
        draw_notes(ui, area, self.model.query.filter_notes(maze))

    def _set_model(self, model: SolveModel) -> None:
        self.model = model
        self._drag, self._walls = BoardDrag(model), WallEdits(model)
        self._query_bar = QueryBar(model, self.focus)
        self.help_tiles = bytes([tiles.ENTRY, tiles.EXIT, tiles.WALL]) + model.maze.tile_types
        self.update(0)

    def _open_answer(
        self, read_answer: Callable[[bool], Answer | None], open_as_maze: Command
    ) -> Reply:
        """Display the result of `read_answer(has_diagonals)`, or if None call `open_as_maze`."""
        return ProgressDialog(
            self.session,
            N_("Opening…"),
            partial(read_answer, self.model.query.moves != "4"),
            lambda answer: open_as_maze() if answer is None else self.model.set_answer(answer),
        )

    def _dismiss(self) -> Reply:
        """Dismiss the quiz, the cursor or the answer. Leave only if there is none of them."""
        if self.model.quiz:
            self.model.toggle_quiz()
        elif self.pointing.cursor:
            self.pointing.hide_cursor()
        elif self.model.setup.answer:
            self.model.set_answer(None)
        else:
            return self._walls.confirm_leaving(Close)
        return None

    def _click_cursor(self) -> None:
        if self.pointing.cursor:
            self.model.click_tile(self.pointing.cursor)
        else:
            self.pointing.show_cursor(self.model.current_position)

    def _toggle_quiz(self) -> None:
        self.model.toggle_quiz()
        if self.model.quiz and self.session.controls.device is not Device.MOUSE:
            self.pointing.show_cursor(self.model.current_position)
            self.focus.on_widgets = False

    def _generate_maze(self) -> Reply:
        moves, shape = self.model.query.moves, self.model.maze.terrain.shape
        if self.recipe:
            recipe = self.recipe.replace_seed()
        else:
            rows, cols = (max((side - 1) | 1, _MIN_GENERATED_SIDE) for side in shape)
            recipe = Recipe(rows, cols, moves=moves, options={"loops": 0.3})
        switch = partial(self._switch_maze, recipe, moves=moves)
        return ProgressDialog(self.session, N_("Making a maze…"), recipe.generate, switch)

    def _switch_maze(
        self, recipe: Recipe | None, maze: Maze, moves: str | None = None, world: str = ""
    ) -> None:
        self.on_close()
        self.recipe, self._world = recipe, maze.world or world or self._world
        self._set_model(self.model.create_successor(maze, moves or maze.moves))
