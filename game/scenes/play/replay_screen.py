"""The replay of a run, which can be paused, stepped and scrubbed."""

from functools import partial

from game.gameplay.run.move_sequence import MoveSequence
from game.gameplay.run.run import Run
from game.gameplay.run.walker import Walker
from game.maze import Direction
from game.runtime.i18n import _
from game.scenes.play import hud
from game.scenes.play.board.play_board import PlayBoard
from game.scenes.play.level_context import LevelContext
from game.ui import Area, Command, KeyHint, Leave, PointerEvent, Reply, Screen, Session, Ui
from game.ui.actions import Action, Common
from game.ui.actions.play import PlayAction
from game.ui.actions.solve import ReplayAction

_MOVE_INTERVAL = 0.15  # seconds between two moves of a short replay
_MAX_PACED_MOVES = 60  # a longer replay runs at the speed of auto-solve


class ReplayScreen(Screen):
    """Plays `route` on `run`, a new run of the same maze. It earns and saves nothing."""

    has_board = True

    def __init__(
        self, session: Session, run: Run, route: MoveSequence, context: LevelContext
    ) -> None:
        super().__init__(session)
        self.run, self.walker, self.playing = run, Walker(run), True
        self.view = PlayBoard(session, self.walker, context.world)
        self._directions, self._context = route.directions, context
        self._idle_seconds = 0.0

    @property
    def title(self) -> str:
        return _("{title} - Replay").format(title=self._context.name)

    @property
    def music(self) -> str:
        return self.view.style.world

    @property
    def animating(self) -> bool:  # type: ignore[override]
        return self.playing or not self.walker.idle or self.view.effects.particles.active

    def get_commands(self) -> dict[Action, Command]:
        return {
            ReplayAction.PLAY: self._toggle_playing,
            ReplayAction.BACKWARD: partial(self._step, -1),
            ReplayAction.FORWARD: partial(self._step, 1),
            ReplayAction.START: partial(self._seek, 0),
            ReplayAction.END: partial(self._seek, len(self._directions)),
            PlayAction.ZOOM_IN: partial(self.view.zoom, 1),
            PlayAction.ZOOM_OUT: partial(self.view.zoom, -1),
            PlayAction.OVERVIEW: self.view.toggle_overview,
            PlayAction.REPLAY: Leave,
            Common.BACK: Leave,
        }

    def update(self, seconds: float) -> Reply:
        remaining = self._directions[self.run.steps :]
        self.playing &= len(remaining) > 0
        self._idle_seconds = self._idle_seconds + seconds if self.walker.idle else 0
        if self.playing and self._idle_seconds >= _MOVE_INTERVAL:
            is_paced = len(self._directions) <= _MAX_PACED_MOVES
            self.walker.follow_path(remaining[:1] if is_paced else remaining)
        for event in self.walker.update(seconds):
            self.view.handle_event(event)
        self.view.update(seconds)
        return None

    def on_pointer(self, pointer: PointerEvent) -> Reply:
        self.view.handle_pointer(pointer)
        return None

    def draw(self, ui: Ui, area: Area) -> None:
        self.view.draw_backdrop(ui)
        area, total = area.inset(20, 0, top=12, bottom=8), len(self._directions)
        header = area.cut_top(hud.HEADER, gap=8)
        hud.draw_counters(ui, header, [hud.HudCounter(_("Moves"), f"{self.run.steps}/{total}")])
        hud.draw_counters(ui, header, hud.create_piece_counters(ui, self.view.pieces))
        hud.draw_name(ui, header, self._context.name, _("Replay"))
        hints = [
            KeyHint(ReplayAction.PLAY, active=self.playing),
            KeyHint(ReplayAction.BACKWARD),
            KeyHint(ReplayAction.FORWARD),
            KeyHint(Common.BACK),
        ]
        ui.draw_key_bar(area, hints)
        ui.draw_slider(
            area.cut_bottom(28, gap=6),
            _("Moves"),
            self.run.steps / max(total, 1),
            lambda fraction: self._seek(round(fraction * total)),
            step=1 / max(total, 1),
            key="timeline",
        )
        self.view.draw_board(ui, area)
        self.view.draw_foreground(ui, area)

    def _toggle_playing(self) -> None:
        playing = not self.playing
        self._pause()
        if playing and self.run.steps == len(self._directions):
            self._seek(0)
        self.playing = playing

    def _pause(self) -> None:
        self.playing = False
        self.walker.flush_input()
        self.walker.stop()

    def _step(self, count: int) -> None:
        self._pause()
        self._seek(self.run.steps + count)

    def _seek(self, steps: int) -> None:
        """Pause after `steps` moves. A change of one move is animated."""
        self._pause()
        current = self.run.steps
        steps = min(max(steps, 0), len(self._directions))
        if steps == current + 1:
            self.walker.queue_move(Direction(int(self._directions[current])))
        elif steps < current:
            self.walker.rewind(steps)
        elif steps > current:
            self.walker.rewind(current)  # ends the current animation
            self.run.advance(self._directions[current:steps])
