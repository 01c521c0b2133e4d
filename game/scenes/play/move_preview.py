"""Selects the move for which the minotaur's reply is previewed."""

from collections.abc import Iterable

from game.gameplay.run.junctions import find_direction
from game.gameplay.run.walker import Departed, Halted, Walker
from game.maze import Direction, Move
from game.ui import Session
from game.ui.actions.play import PlayAction
from game.ui.input.controls import Device
from game.view import Camera

_WARNING_SECONDS = 1.2
_TAP_SECONDS = 0.35  # a key that is down for longer is being held


class MovePreview:
    """Previews the move that is pressed in look-ahead mode, hovered over, or was just rejected.

    The mode is active while its key is held. Tapping the key or clicking its button toggles it.
    """

    def __init__(self, session: Session, walker: Walker, camera: Camera) -> None:
        self.direction = Direction.WAIT  # the last that was pressed in the mode
        self.move: Move | None = None
        self._controls, self._walker, self._camera = session.controls, walker, camera
        self._toggled = False
        self._held_for = 0.0  # seconds
        self._rejected: tuple[Direction, float] = Direction.WAIT, 0.0  # and the seconds to show it

    @property
    def active(self) -> bool:
        return self._toggled or PlayAction.LOOK_AHEAD in self._controls.held

    def toggle(self) -> None:
        self._toggled = not self._toggled
        self.direction = Direction.WAIT

    def update(self, seconds: float, events: Iterable[object]) -> None:
        if PlayAction.LOOK_AHEAD in self._controls.held:
            self._held_for += seconds
            if self._held_for > _TAP_SECONDS or self.direction is not Direction.WAIT:
                self._toggled = False  # held, so the mode ends on release
        else:
            self._held_for = 0
        self._rejected = self._rejected[0], self._rejected[1] - seconds
        for event in events:
            if isinstance(event, Halted):
                self._rejected = event.move.direction, _WARNING_SECONDS
            elif isinstance(event, Departed):
                self._rejected, self._toggled = (Direction.WAIT, 0.0), False
        run, direction = self._walker.run, self._select_direction()
        self.move = None
        if direction is not None and run.state.minotaur and self._walker.idle and not run.won:
            move = run.try_move(direction)
            self.move = move if move.made or move.caught else None

    def _select_direction(self) -> Direction | None:
        if self.active:
            return self.direction
        if self._rejected[1] > 0:
            return self._rejected[0]
        pointing = self._controls.device is Device.MOUSE
        tile = self._camera.get_tile_at(self._controls.pointer) if pointing else None
        return find_direction(self._walker.run.state.position, tile) if tile else None
