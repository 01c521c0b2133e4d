"""Playing one maze."""

from functools import partial

import pygame

from game.gameplay.attempt import Attempt
from game.gameplay.help.assistance import Notice
from game.gameplay.help.pathfinder import Pathfinder
from game.gameplay.run.junctions import find_direction
from game.gameplay.run.move_sequence import MoveSequence
from game.gameplay.run.run import Run
from game.gameplay.saves.identity import compute_maze_key
from game.gameplay.saves.saved_runs import SavedRun
from game.maze import Direction, Position
from game.runtime.i18n import N_, _
from game.scenes.play.board_screen import BoardScreen
from game.scenes.play.level_context import LevelContext
from game.scenes.play.level_hud import LevelHud
from game.scenes.play.move_preview import MovePreview
from game.scenes.play.pause import PauseDialog
from game.scenes.play.result.result_screen import ResultScreen
from game.scenes.routes import Replay, Solve
from game.ui import Area, Command, Leave, PointerEvent, Reply, Session, Ui
from game.ui.actions import Action, Common, Walk
from game.ui.actions.play import PlayAction
from game.ui.dialogs.basic import QuestionDialog
from game.ui.widgets.notices import draw_notes

_RESULT_DELAY = 0.5  # seconds between reaching the exit and the result


class LevelScreen(BoardScreen):
    def __init__(
        self, session: Session, run: Run, context: LevelContext, resumed: SavedRun | None = None
    ) -> None:
        super().__init__(session)
        self.context, self.current_maze = context, run.maze
        progress = None if context.trial else session.progress
        self.attempt = Attempt(run, context.origin, progress, resumed)
        self.set_run(self.attempt.walker, self.attempt.assistance, context.world)
        self.preview = MovePreview(self.session, self.walker, self.view.camera)
        self._clicked_hero = False  # whether the left button went down on it, and has stayed there
        self._has_warned_of_spoiler = False
        self._hud = LevelHud(self.attempt, context, self.view)

    @property
    def title(self) -> str:
        if self.run.won:
            return self.context.format_solved_title(self.run.steps)
        return _("{title} - Play").format(title=self.context.name)

    @property
    def animating(self) -> bool:  # type: ignore[override]
        ghost = self.attempt.ghost
        racing = ghost is not None and self.run.clock_running and self.run.seconds < ghost.seconds
        return racing or not self.walker.idle or self.run.won

    def get_commands(self) -> dict[Action, Command]:
        navigation: dict[Action, Command] = {
            PlayAction.RESTART: self.attempt.restart,
            PlayAction.WATCH: self._open_solve_scene,
            PlayAction.EDIT: self._edit,
        }
        if self.run.won:
            return navigation | {PlayAction.NEXT: self._open_result, Common.BACK: self._open_result}
        state_commands: dict[Action, Command] = {
            PlayAction.HINT: self._request_hint,
            PlayAction.SHORTEST: partial(self._toggle_path, self.assistance.shortest),
            PlayAction.DEPTH_FIRST: partial(self._toggle_path, self.assistance.depth_first),
            PlayAction.AUTO_SOLVE: self._toggle_auto_solve,
            PlayAction.UNDO: self.attempt.undo,
            PlayAction.REDO: self.attempt.redo,
            PlayAction.FLAG: self.toggle_flag_at_hero,
        }
        commands: dict[Action, Command] = {}
        if self.run.state.minotaur:  # first, so that waiting gets the gamepad's A from the flag
            commands = {PlayAction.WAIT: self._wait, PlayAction.LOOK_AHEAD: self.preview.toggle}
        commands |= super().get_commands() | navigation
        commands |= {
            action: partial(self._run_after_input, command)
            for action, command in state_commands.items()
        }
        if self.attempt.lost:
            commands[PlayAction.RESCUE] = self.attempt.undo_to_winnable
        if self._has_ghost:
            commands[PlayAction.GHOST] = self._toggle_ghost
        if self.context.trial or self.context.from_python:
            commands[Common.BACK] = Leave
        return commands

    def update(self, seconds: float) -> Reply:
        if reply := self.reload_edited_level():
            return reply
        self.read_keys(seconds)
        events = self.attempt.update(seconds)
        self.handle_events(events)
        self._hud.status.handle_events(events)
        self.preview.update(seconds, events)
        self.view.update(seconds)
        if self.attempt.lost and (Notice.NO_PATH in events or not self.view.lost):
            self.session.play_sound("stuck")
        self.view.lost = self.attempt.lost
        return self._open_result() if self.view.finished_for >= _RESULT_DELAY else None

    def walk(self, walk: Walk) -> None:
        if self.preview.active:
            self.preview.direction = walk.direction
        else:
            super().walk(walk)

    def on_pointer(self, pointer: PointerEvent) -> Reply:
        """Treat a click on the hero as a wait.

        It acts on release, since a drag also starts there.
        """
        on_hero = self.view.camera.get_tile_at(pointer.position) == self.run.state.position
        if pointer.button == pygame.BUTTON_LEFT and self.run.state.minotaur:
            if pointer.kind == "up" and self._clicked_hero and on_hero:
                self._wait()
            self._clicked_hero = on_hero and (pointer.kind == "down" or self._clicked_hero)
        return super().on_pointer(pointer)

    def set_target(self, tile: Position, *, dragged: bool) -> None:
        """Walk to `tile`, or wind the taut thread in to it; a drag winds in only adjacent tiles.

        In a puzzle, a click on an adjacent tile acts as that direction key.
        """
        direction = find_direction(self.run.state.position, tile)
        can_wind_in = self.run.maze.taut and (direction is not None or not dragged)
        if self.run.won or (can_wind_in and self.attempt.rewind_to_tile(tile)):
            return
        if direction is None or dragged or not self.run.maze.is_puzzle:
            super().set_target(tile, dragged=dragged)
        elif direction is not Direction.WAIT:
            self.attempt.queue_move(direction)

    def pause(self) -> Reply:
        self.walker.flush_input()
        choices: dict[str, Command] = {
            N_("Restart"): self.attempt.restart,
            N_("Watch the search"): self._open_solve_scene,
        }
        if self.context.trial:
            return PauseDialog(self, choices, N_("Back to the editor"))
        choices[N_("Edit this maze")] = self._edit
        if self.context.next_pack_level:
            choices[N_("Skip this level")] = partial(self.context.open_next_level, self.session)
        else:
            choices[N_("New maze")] = partial(
                self.context.open_new_maze, self.session, self.attempt.analysis.par
            )
        return PauseDialog(self, choices, N_("Leave"))

    def open_replay(self, route: MoveSequence) -> Reply:
        """Mark the run as helped if `route` is on its maze, and replay `route`."""
        if compute_maze_key(route.maze) != compute_maze_key(self.run.maze):
            return Replay(route)
        self.attempt.mark_helped()
        return Replay(route, self.context.origin)

    def on_cover(self) -> None:
        """Save immediately: autosave does not run under a dialog, and Windows can log out without
        notice.
        """
        self.attempt.save()

    def on_close(self) -> None:
        self.walker.flush_input()
        self.attempt.close()

    def save_unsaved_work(self) -> None:
        self.attempt.save()

    def draw(self, ui: Ui, area: Area) -> None:
        self.view.draw_backdrop(ui)
        area = area.inset(20, 0, top=12, bottom=8)
        self._hud.draw(ui, area, previewing=self.preview.active)
        draw_notes(ui, area, self.run.maze.notes)
        self.draw_board(ui, area)
        if self.attempt.ghost:
            self.view.draw_ghost(ui, self.attempt.ghost.get_point(self.run.seconds))
        self.view.draw_foreground(ui, area, self.preview.move)

    @property
    def _has_ghost(self) -> bool:
        return self.attempt.record.seconds is not None

    def _run_after_input(self, command: Command) -> Reply:
        """Apply the queued moves, then run `command` unless they won the run."""
        self.walker.flush_input()
        return None if self.run.won else command()

    def _wait(self) -> None:
        if self.preview.active:
            self.preview.direction = Direction.WAIT
        else:
            self.attempt.queue_move(Direction.WAIT)

    def _request_hint(self) -> None:
        self.session.play_sound("hint")
        self._hud.status.clear_failure()
        self.attempt.request_hint()

    def _toggle_auto_solve(self) -> Reply:
        """Start or stop auto-solve. It asks once before it solves an unsolved campaign puzzle."""
        is_unsolved = not (self.assistance.solving or self.attempt.record.stars.finish)
        if is_unsolved and self.context.is_finale:
            self.session.show_toast(_("The last level is yours to win. Hints still work."))
        elif is_unsolved and self.context.is_campaign_puzzle and not self._has_warned_of_spoiler:
            self._has_warned_of_spoiler = True
            answers: dict[str, Command | None] = {
                N_("Give me a hint"): self._request_hint,
                N_("Solve it"): self.assistance.toggle_auto_solve,
                N_("Cancel"): None,
            }
            message = N_(
                "Auto-solve shows the whole solution and earns no star. "
                "A hint names only the next goal."
            )
            return QuestionDialog(
                self.session, N_("Spoil this puzzle?"), partial(_, message), answers
            )
        else:
            self.assistance.toggle_auto_solve()
        return None

    def _toggle_path(self, finder: Pathfinder) -> None:
        self.session.play_sound("click" if finder.shown else "hint")
        self._hud.status.clear_failure()
        self.assistance.toggle_path(finder)

    def _toggle_ghost(self) -> None:
        if self.attempt.ghost:
            self.attempt.ghost = None
        else:
            self.attempt.load_ghost()

    def _start_ghost_race(self) -> None:
        self.attempt.restart()
        self.attempt.load_ghost()

    def _open_solve_scene(self) -> Reply:
        self.attempt.mark_helped()
        return Solve(self.run.maze, self.context.origin.recipe, world=self.context.world)

    def _edit(self) -> Reply:
        if self.context.trial:
            return Leave()
        self.attempt.mark_helped()
        return self.edit(self.run.maze, self.context.origin.path)

    def _open_result(self) -> Reply:
        if self.attempt.award is None:
            return None
        retry_commands: dict[Action, Command] = {PlayAction.RESTART: self.attempt.restart}
        if self._has_ghost:
            retry_commands[PlayAction.GHOST] = self._start_ghost_race
        return ResultScreen(
            self.session, self.attempt, self.context, self.view.effects, retry_commands
        )
