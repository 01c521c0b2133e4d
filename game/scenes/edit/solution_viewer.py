"""Steps through the solutions of the level on the editor's board."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial

import numpy as np

from game.analysis.edits import format_count
from game.analysis.route import HeroRoute, simulate_moves
from game.analysis.shortest_paths import ShortestPaths
from game.maze import Direction, Maze, Position, State, tiles
from game.maze.limits import TooManyStatesError
from game.runtime.i18n import _
from game.runtime.jobs import JobSlot
from game.scenes.edit.context import EditorContext
from game.search import Result
from game.ui import Area, Command, Reply, Ui
from game.ui.actions import Action, Common, Cursor
from game.ui.actions.edit import EditAction
from game.ui.widgets.focus import Hotspot
from game.view import BoardStyle, BoardView, PathLayer, draw_hero

HEIGHT = 74

_STRIDE = 10  # moves that a step takes with Shift
_COLLECTIBLES = list(tiles.select_symbols(tiles.Trait.COLLECTIBLE))


class _SimulatedRoute:
    """One route, simulated on a board of its own. It is built in a job."""

    def __init__(self, maze: Maze, route: HeroRoute) -> None:
        self.route, self.board = route, maze.create_board()
        self.states = simulate_moves(
            self.board, self.board.pack_state(maze.start), route.directions
        )
        self.thread = PathLayer(route.positions, "taut" if maze.taut else "thread", maze.terrain)
        self.ahead = PathLayer(route.positions, "route", maze.terrain, centred=True)
        is_item = np.isin(maze.terrain[tuple(route.positions.T)], _COLLECTIBLES)
        self.item_steps: list[int] = np.flatnonzero(is_item).tolist()

    def get_position(self, step: int) -> Position:
        row, col = self.route.positions[step].tolist()
        return row, col


class SolutionViewer:
    """Lists the designer's route and its shortcut, if there are any, then the shortest paths."""

    def __init__(
        self, editor: EditorContext, solution: Result, play: Callable[[HeroRoute, int], Reply]
    ) -> None:
        self.version, self.step, self.index = editor.draft.version, 0, 0
        self._editor, self._solution, self._play = editor, solution, play
        self._named_routes: list[tuple[Callable[[], str], HeroRoute]] = []
        if (review := editor.intended.review) and review.wins:
            if review.shortcut:
                self._named_routes.append((lambda: _("The shortcut"), review.shortcut.route))
            self._named_routes.append((lambda: _("Your route"), review.route))
        self._path_count: int | None = None  # None until they are counted, or if they cannot be
        self._playback: _SimulatedRoute | None = None
        self.job = JobSlot[_SimulatedRoute]()
        self._select_route(0)

    @property
    def state(self) -> State | None:
        playback = self._playback
        return playback.board.unpack_state(playback.states[self.step]) if playback else None

    def get_commands(self) -> dict[Action, Command]:
        return {
            Cursor.E: partial(self._advance, 1),
            Cursor.W: partial(self._advance, -1),
            Cursor.S: partial(self._select_route, 1),
            Cursor.N: partial(self._select_route, -1),
            EditAction.APPLY: partial(self._advance, 1),
            EditAction.TRY: self._play_from_step,
        }

    def update(self) -> None:
        self.job.poll(self._set_playback, lambda error: self._editor.report_error(str(error)))

    def draw_board(self, ui: Ui, view: BoardView, style: BoardStyle) -> bool:
        """Draw the current move with `view`. Return false if there is none yet."""
        playback, state, camera, step = self._playback, self.state, self._editor.camera, self.step
        if not (playback and state):
            return False
        view.show_state(playback.board, state)
        view.hide(playback.get_position(taken) for taken in playback.item_steps if taken <= step)
        playback.thread.show(stop=step)
        playback.ahead.show(start=step, guiding=True)
        view.draw(ui.surface, camera, style, ui.clock, layers=[playback.ahead, playback.thread])
        facing = Direction(int(playback.route.directions[max(step - 1, 0)])).offset
        draw_hero(ui.surface, camera, style, ui.clock, state.position, facing)
        return True

    def draw_controls(self, ui: Ui, area: Area) -> None:
        top, bottom = area.split_rows(2, gap=6)
        step_count = self._playback.route.steps if self._playback else 1
        ui.draw_button(top.cut_left(40, 4), "", Cursor.W, icon="step-back", tip=_("Previous move"))
        ui.draw_button(top.cut_left(40, 4), "", Cursor.E, icon="step-forward", tip=_("Next move"))
        ui.draw_button(
            top.cut_right(40, 8), "", Common.BACK, icon="close", tip=_("Back to editing")
        )
        text = _("Move {step:,} of {count:,}").format(step=self.step, count=step_count)
        width = ui.measure_text(text.replace(f"{self.step:,}", f"{step_count:,}", 1), 14, bold=True)
        _draw_label(ui, top.cut_right(width + 12, 4), text)
        ui.draw_slider(
            top,
            _("Move"),
            self.step / step_count,
            lambda fraction: self._seek(round(fraction * step_count)),
            step=1 / step_count,
        )
        label = _("Play from here")
        slot = bottom.cut_right(ui.measure_button(label, icon=True, size=14), 8)
        ui.draw_button(slot, label, EditAction.TRY, icon="play", size=14, tip=label)
        for action, icon, tip in (
            (Cursor.N, "chevron-up", _("Previous solution")),
            (Cursor.S, "chevron-down", _("Next solution")),
        ):
            command = action if self._route_count > 1 else None
            ui.draw_button(bottom.cut_left(40, 4), "", command, icon=icon, tip=tip)
        _draw_label(ui, bottom.inset(left=6), self._format_route_name())

    @property
    def _route_count(self) -> int:
        return len(self._named_routes) + (self._path_count or 1)

    @cached_property
    def _shortest_paths(self) -> ShortestPaths | None:
        with suppress(TooManyStatesError):
            paths = ShortestPaths(self._solution.maze)
            self._path_count = paths.count
            return paths
        return None

    def _format_route_name(self) -> str:
        if self.index < len(self._named_routes):
            return self._named_routes[self.index][0]()
        if self._path_count is None:
            return _("Checking…") if self.job.busy else _("Shortest path")
        number, count = self.index - len(self._named_routes) + 1, self._path_count
        return _("Solution {number} of {count}").format(
            number=format_count(number), count=format_count(count)
        )

    def _select_route(self, offset: int) -> None:
        if not self.job.busy:  # the jobs share the board of `_shortest_paths`
            self.index = (self.index + offset) % self._route_count
            self.job.start(partial(self._load_playback, self.index))

    def _load_playback(self, index: int) -> _SimulatedRoute:
        maze, paths = self._solution.maze, self._shortest_paths
        if index < len(self._named_routes):
            return _SimulatedRoute(maze, self._named_routes[index][1])
        result = paths.get_path(index - len(self._named_routes)) if paths else self._solution
        return _SimulatedRoute(maze, HeroRoute.from_result(result))

    def _set_playback(self, playback: _SimulatedRoute) -> None:
        self._playback = playback
        self._seek(self.step)

    def _advance(self, offset: int) -> None:
        stride = _STRIDE if self._editor.session.controls.shift else 1
        self._seek(self.step + offset * stride)

    def _seek(self, step: int) -> None:
        if playback := self._playback:
            self.step = min(max(step, 0), playback.route.steps)
            self._editor.camera.reveal(playback.get_position(self.step))

    def _play_from_step(self) -> Reply:
        if not (playback := self._playback):
            return None
        return self._play(playback.route, min(self.step, playback.route.steps - 1))


def _draw_label(ui: Ui, area: Area, text: str) -> None:
    ui.add_hotspot(Hotspot(area.rect, text, focusable=False))
    ui.draw_fitted_text(area, text, 14, bold=True)
