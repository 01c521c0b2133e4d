"""Prepares a maze in a job, then opens its screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.gameplay.arcade.arcade_run import ArcadeRun
from game.gameplay.attempt import prepare_run
from game.gameplay.campaign import resolve_level_path
from game.gameplay.daily import load_daily_maze
from game.gameplay.saves.saved_runs import Origin
from game.runtime import clock
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.scenes.play.arcade.arcade_screen import ArcadeReplayScreen, ArcadeScreen
from game.scenes.play.level_context import LevelContext
from game.scenes.play.level_screen import LevelScreen
from game.scenes.play.replay_screen import ReplayScreen
from game.scenes.routes import Arcade, Daily, Play, Replay, Resume
from game.ui import ROW_HEIGHT, Area, Command, Leave, Reply, Screen, Session, Ui
from game.ui.actions import Action, Common
from game.ui.replies import Route

_INITIAL_WAIT_SECONDS = 0.15  # a maze prepared within this time opens without a progress bar

ScreenFactory = Callable[[], Screen]


def open_scene(session: Session, route: Route) -> Screen:
    loading = LoadingScreen(session, route)
    screen = loading.update(0)
    return screen if isinstance(screen, Screen) else loading


def _prepare(session: Session, route: Route) -> ScreenFactory:
    if isinstance(route, Arcade):
        if route.saved and route.replay:
            return partial(ArcadeReplayScreen, session, route.saved)
        if route.saved:
            return partial(ArcadeScreen, session, ArcadeRun(route.saved))
        relaxed = session.settings.relaxed_arcade
        arcade = ArcadeRun.start(relaxed=relaxed, first=route.first, day=route.day)
        return partial(ArcadeScreen, session, arcade)
    if isinstance(route, Replay):
        context = LevelContext(route.route.maze, route.origin)
        return partial(ReplayScreen, session, prepare_run(context.maze), route.route, context)
    saved_runs, saved = session.progress.saved_runs, None
    if isinstance(route, Play):
        origin = Origin(route.path, recipe=route.recipe)
        context = LevelContext(route.maze, origin, route.trial, route.from_python)
    elif isinstance(route, Daily):
        # A saved run continues in its stored maze, which an older generator may have made.
        day = route.day or clock.get_today()
        saved = next((run for run in saved_runs.runs if run.day == day), None)
        maze = saved_runs.load_maze(saved)[0] if saved else load_daily_maze(day)
        context = LevelContext(maze, Origin(day=day))
    else:
        assert isinstance(route, Resume)
        if (saved := route.run or next(iter(saved_runs.runs), None)) is None:
            raise MazeError(_("There is no half-played maze to continue."))
        maze, origin = saved_runs.load_maze(saved)
        context = LevelContext(maze, replace(origin, path=resolve_level_path(saved)))
    context.enter(session)
    run = prepare_run(context.maze, saved)
    if isinstance(route, Play) and route.on_start:
        route.on_start(run)
    return partial(LevelScreen, session, run, context, saved)


class LoadingScreen(Screen):
    def __init__(self, session: Session, route: Route) -> None:
        super().__init__(session)
        operation = partial(_prepare, session, route)
        self.job.submit(operation, lambda create: create(), initial_wait=_INITIAL_WAIT_SECONDS)
        self._error_message = ""

    @property
    def title(self) -> str:
        return _("Play")

    def get_commands(self) -> dict[Action, Command]:
        return {Common.BACK: Leave}

    def update(self, seconds: float) -> Reply:
        try:
            return super().update(seconds)
        except MazeError as error:
            self._error_message = str(error)
        except MemoryError:
            self._error_message = _("There is not enough memory for a maze of this size.")
        return None

    def draw(self, ui: Ui, area: Area) -> None:
        box = area.centre(440, 160)
        label = _("Back") if self._error_message else _("Cancel")
        ui.draw_button(box.cut_bottom(ROW_HEIGHT).centre(140, ROW_HEIGHT), label, Common.BACK)
        ui.draw_paragraph(
            box, self._error_message or _("Getting the maze ready…"), 18, align="centre"
        )
        if not self._error_message:
            ui.draw_progress(box, self.job.progress)
