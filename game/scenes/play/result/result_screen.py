"""The result screen: the run's route and scorecard, and on request the best route."""

from collections.abc import Mapping
from functools import partial

from game.formats.native import share
from game.gameplay.attempt import Attempt
from game.gameplay.help.level_analysis import LevelAnalysis
from game.gameplay.help.review import Review, format_result_line, is_gem_run
from game.gameplay.run.move_sequence import MoveSequence
from game.gameplay.run.move_text import format_moves
from game.gameplay.saves.identity import compute_maze_key
from game.runtime.i18n import N_, _
from game.runtime.jobs import JobSlot
from game.scenes.play import hud
from game.scenes.play.board.effects import Effects
from game.scenes.play.board.lines import create_path_layer
from game.scenes.play.board.play_board import PlayBoard
from game.scenes.play.importing import ImportingScreen
from game.scenes.play.level_context import LevelContext
from game.scenes.play.result.scorecard import Scorecard
from game.scenes.routes import Replay
from game.search.engines import BFS
from game.ui import Area, Close, Command, KeyHint, Leave, PointerEvent, Reply, Session, Ui
from game.ui.actions import Action, Common
from game.ui.actions.play import PlayAction
from game.ui.dialogs.basic import ProgressDialog
from game.view import PathLayer

_PANEL_WIDTH = 320  # points


class ResultScreen(ImportingScreen):
    """`retry_commands` restart the level; this screen closes before one runs."""

    def __init__(
        self,
        session: Session,
        attempt: Attempt,
        context: LevelContext,
        effects: Effects,
        retry_commands: Mapping[Action, Command],
    ) -> None:
        super().__init__(session)
        assert attempt.award is not None
        self._attempt = attempt
        self.context, self.run, self._retry_commands = context, attempt.run, retry_commands
        self.card = Scorecard(
            session,
            attempt,
            context.describe_unlocked_rewards(session, attempt.award),
            is_finale=context.is_finale,
        )
        self.current_maze = self.run.maze
        self._static_board = PlayBoard(session, attempt.walker, context.world)
        self._static_board.show_finished(effects)
        self._thread_style = "taut" if self.run.maze.taut else "thread"
        self.review: Review | None = None
        self.showing_best = False  # whether the player has asked for the best route
        self._route_line: list[PathLayer] = []
        self._review_lines: list[PathLayer] = []
        self._route_layer_job = JobSlot[PathLayer]()
        route, style = self.run.route, self._thread_style
        self._route_layer_job.start(lambda: create_path_layer(route, style), initial_wait=0.05)
        self._route_layer_job.poll(self._route_line.append)

    @property
    def title(self) -> str:
        return self.context.format_solved_title(self.run.steps)

    @property
    def animating(self) -> bool:  # type: ignore[override]
        return self._static_board.effects.particles.active or self.card.is_animating

    @property
    def _is_gem_review(self) -> bool:
        """Whether the best route to show is the one through every gem."""
        analysis = self._attempt.analysis
        return is_gem_run(self.run, analysis) and (
            analysis.routing_gems or bool(analysis.gem_route)
        )

    @property
    def _best_route(self) -> MoveSequence | None:
        analysis = self._attempt.analysis
        return analysis.gem_route if self._is_gem_review else analysis.shortest

    def get_commands(self) -> dict[Action, Command]:
        context = self.context
        edit = partial(self.edit, self.run.maze, context.origin.path)
        commands: dict[Action, Command] = {
            **super().get_commands(),
            **{action: partial(Close, command) for action, command in self._retry_commands.items()},
            PlayAction.REPLAY: partial(self.open_replay, self.run.route),
            PlayAction.COPY_MOVES: self._copy_moves,
            PlayAction.SHARE: self._copy_result,
            PlayAction.ZOOM_IN: partial(self._zoom, 1),
            PlayAction.ZOOM_OUT: partial(self._zoom, -1),
            PlayAction.EDIT: Leave if context.trial else edit,
            Common.BACK: Leave,
        }
        if self._best_route and self._best_route.steps != self.run.steps:
            commands[PlayAction.SHORTEST] = self._toggle_best
        if not context.trial:
            commands[PlayAction.NEW_MAZE] = partial(
                context.open_new_maze, self.session, self._attempt.analysis.par
            )
        return commands

    def update(self, seconds: float) -> Reply:
        self._attempt.update_award()
        self._route_layer_job.poll(self._route_line.append)
        super().update(seconds)
        self.card.update(seconds)
        self._static_board.effects.particles.update(seconds)
        return self.reload_edited_level()

    def on_pointer(self, pointer: PointerEvent) -> Reply:
        self._static_board.handle_pointer(pointer)
        return None

    def on_close(self) -> None:
        self._route_layer_job.cancel()
        super().on_close()

    def draw(self, ui: Ui, area: Area) -> None:
        self._static_board.draw_backdrop(ui)
        area = area.inset(20, 0, top=12, bottom=8)
        ui.draw_key_bar(area, self._list_key_hints())
        panel = area.cut_right(min(_PANEL_WIDTH, area.width * 0.38), gap=20)
        ui.draw_panel(panel, radius=16)
        content = panel.inset(18, 16)
        self._draw_buttons(ui, content)
        self.card.draw(ui, content)
        hud.draw_name(ui, area.cut_top(hud.HEADER, gap=4), self.context.name, self.context.subtitle)
        self._draw_legend(ui, area)
        self._draw_board(ui, area)

    def _list_key_hints(self) -> list[KeyHint]:
        hints = [
            KeyHint(PlayAction.SHORTEST, _("Show me"), self.showing_best),
            KeyHint(PlayAction.RESTART, _("Retry")),
            KeyHint(PlayAction.NEW_MAZE),
            KeyHint(PlayAction.REPLAY),
            KeyHint(PlayAction.GHOST, _("Ghost")),
            KeyHint(PlayAction.SHARE, _("Share")),
            KeyHint(PlayAction.EDIT, _("Edit")),
            KeyHint(Common.BACK),
        ]
        commands = self.get_commands()
        return [
            hint
            for hint in hints
            if hint.action in commands and self.session.get_key_label(hint.action)
        ]

    def _draw_buttons(self, ui: Ui, area: Area) -> None:
        context, commands = self.context, self.get_commands()
        buttons: dict[str, Action] = {
            _("Retry"): PlayAction.RESTART,
            _("Hide") if self.showing_best else _("Show me"): PlayAction.SHORTEST,
            _("Replay"): PlayAction.REPLAY,
            _("Race ghost"): PlayAction.GHOST,
            _("Share"): PlayAction.SHARE,
            _("Copy moves"): PlayAction.COPY_MOVES,
            _("New maze"): PlayAction.NEW_MAZE,
            _("Leave"): Common.BACK,
        }
        if context.is_finale and self.run.auto_solved:  # the ending is only for the player's win
            first = _("Retry"), commands[buttons.pop(_("Retry"))]
        elif continue_button := context.get_continue_button(self.session):
            first = continue_button
        elif context.trial or context.level or context.origin.day:
            del buttons[_("Leave")]
            first = _("Back to the editor") if context.trial else _("Leave"), Leave
        else:
            first = _("New maze"), commands[PlayAction.NEW_MAZE]
            del buttons[_("New maze")]
        if context.level or context.origin.day:  # the key still works
            del buttons[_("New maze")]
        shown = [(label, command) for label, command in buttons.items() if command in commands]
        rows = area.cut_bottom(44 * ((len(shown) + 1) // 2) - 6, gap=8)
        ui.draw_button(area.cut_bottom(44, gap=10), *first, primary=True, size=18, key="first")
        for index in range(0, len(shown), 2):
            pair = shown[index : index + 2]
            cells = rows.cut_top(38, gap=6).split_columns(len(pair), 6)
            for cell, (label, command) in zip(cells, pair, strict=True):
                ui.draw_button(cell, label, commands[command], size=15, key=command)

    def _draw_legend(self, ui: Ui, area: Area) -> None:
        row = area.cut_top(hud.STRIP, gap=4)
        below = area.cut_top(24, gap=4) if area.width < 640 else row
        style, review = self._static_board.style, self.review if self.showing_best else None
        hud.draw_legend(
            ui,
            row,
            "route" if review else self._thread_style,
            _("Your route"),
            style,
        )
        if (
            self._best_route
            and self._best_route.steps == self.run.steps
            and not self.run.auto_solved
        ):
            text = _("No way to every gem is shorter.") if self._is_gem_review else ""
            ui.draw_fitted_text(row, text or _("There is no shorter way."), 15, ui.theme.good)
        elif review:
            text = _("Shortest with every gem") if self._is_gem_review else _("Shortest")
            hud.draw_legend(ui, row, BFS, text, style)
        if review and review.wrong_turn is not None:
            _draw_pin(ui, below.cut_left(40, gap=8))
            text = _("First wrong turn: move {number}").format(number=review.wrong_turn + 1)
            ui.draw_text(below, text, 15)

    def _draw_board(self, ui: Ui, area: Area) -> None:
        view, review = self._static_board, self.review if self.showing_best else None
        lines = self._review_lines if review else self._route_line
        view.draw_board(ui, area, lines, thread=False)
        if review and review.wrong_turn_position:
            x, y = view.camera.to_screen(review.wrong_turn_position)
            with ui.clip_to(area):
                _draw_pin(ui, Area(area.rect.move_to(center=(round(x), round(y))), area.scale))
        view.draw_foreground(ui, area)

    def _toggle_best(self) -> None:
        self.showing_best = not self.showing_best
        if not (self.review or self.job.busy):
            gem_route = self._best_route if self._is_gem_review else None
            build = partial(_build_review, self.run.route, self._attempt.analysis, gem_route)
            self.job.submit(build, self._set_review)

    def _set_review(self, reviewed: tuple[Review, list[PathLayer]]) -> None:
        self.review, self._review_lines = reviewed

    def _zoom(self, notches: float) -> None:
        """Zoom by `notches`, centred on the first wrong turn or on the exit."""
        self._static_board.zoom(notches)
        position = self.review and self.review.wrong_turn_position
        self._static_board.camera.centre_on(position or self.run.state.position)

    def open_replay(self, route: MoveSequence) -> Reply:
        is_same_maze = compute_maze_key(route.maze) == compute_maze_key(self.run.maze)
        return Replay(route, self.context.origin) if is_same_maze else Replay(route)

    def _copy_moves(self) -> Reply:
        def copy_text(text: str) -> None:
            self.session.copy_text(text)
            self.session.show_toast(
                _("Your moves are on the clipboard. Pasted into Clew, they replay this run.")
            )

        encode = partial(format_moves, self.run.route)
        return ProgressDialog(self.session, N_("Making a share code"), encode, copy_text)

    def _copy_result(self) -> Reply:
        encode = partial(share.encode, self.run.maze)
        return ProgressDialog(
            self.session, N_("Making a share code"), encode, self._copy_to_clipboard
        )

    def _copy_to_clipboard(self, code: str) -> None:
        context, earned = self.context, self.card.award.earned
        name = context.origin.day or context.name
        self.session.copy_text(
            f"{format_result_line(name, self.run, earned, self._attempt.analysis.par)} {code}"
        )
        self.session.show_toast(
            _("Your result is on the clipboard. Pasted into Clew, it opens this maze.")
        )


def _draw_pin(ui: Ui, area: Area) -> None:
    """Draw the wrong-turn marker, at a size independent of zoom."""
    ui.fill(area.centre(24, 24), ui.theme.background, 12)
    ui.fill(area.centre(20, 20), ui.theme.bad, 10)
    ui.draw_icon(area, "close", 16, ui.theme.on_accent)


def _build_review(
    route: MoveSequence, analysis: LevelAnalysis, gem_route: MoveSequence | None
) -> tuple[Review, list[PathLayer]]:
    review = Review(route, gem_route) if gem_route else Review.compare_with_par(route, analysis)
    return review, [create_path_layer(review.best, BFS), create_path_layer(route, "route")]
