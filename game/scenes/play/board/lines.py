"""The lines on the board: the drawn paths and the hint."""

from game.gameplay.help.assistance import Assistance
from game.gameplay.help.pathfinder import Pathfinder
from game.gameplay.run.move_sequence import MoveSequence
from game.gameplay.run.run import Run
from game.gameplay.run.walker import Walker
from game.maze import State
from game.runtime.jobs import JobSlot
from game.view import PathLayer

_MAX_INLINE_STEPS = 2000  # a longer path's layer is built in a job


def create_path_layer(path: MoveSequence, style: str) -> PathLayer:
    return PathLayer(path.positions, style, path.maze.terrain)


class _PathLine:
    """The path layers of a `Pathfinder`. They always start at the hero."""

    def __init__(self, run: Run, finder: Pathfinder, style: str) -> None:
        self._run, self._finder, self._style = run, finder, style
        self._building = JobSlot[PathLayer]()
        self._built_for: MoveSequence | None = None
        self._line: PathLayer | None = None
        # The run's step and state, and the path's index, when the hero was last on `_line`.
        self._anchor: tuple[int, State, int] | None = None
        self._connector: tuple[int, PathLayer] | None = None  # with the run's `changes`

    def update(self, visible: bool, behind: float, stop: int | None = None) -> list[PathLayer]:
        """Return the layers from the hero, `behind` moves before the run's step, to step `stop`."""
        finder, path = self._finder, self._finder.path
        if path is None or not visible:
            self._anchor = None
            return []
        if path is not self._built_for:
            self._built_for = path
            if path.steps <= _MAX_INLINE_STEPS:  # a job can be some frames late under load
                self._building.cancel()
                self._set_line(create_path_layer(path, self._style))
            else:
                self._building.start(lambda: create_path_layer(path, self._style))
        self._building.poll(self._set_line)
        if self._line is None:
            return []
        if self._building.busy or not finder.ready:
            return self._connect_stale_line(self._line)
        self._anchor, self._connector = (self._run.steps, self._run.state, finder.index), None
        self._line.show(max(finder.index - behind, 0), stop, guiding=True)
        return [self._line]

    def _set_line(self, line: PathLayer) -> None:
        assert self._built_for is not None
        self._line, self._connector = line, None
        self._anchor = self._finder.start_step, self._built_for.get_state(0), 0

    def _connect_stale_line(self, line: PathLayer) -> list[PathLayer]:
        """Return `line` and a connector that retraces the moves since the hero left it.

        They are shown until the new path is ready. If those moves are unknown, return neither.
        """
        if self._anchor is None:
            return []
        run, (step, state, index) = self._run, self._anchor
        is_recent = max(run.steps - _MAX_INLINE_STEPS, 0) <= step <= run.steps
        if not is_recent or run.route.get_state(step) != state:
            return []
        if self._connector is None or self._connector[0] != run.changes:
            points = run.board.get_hero_positions(run.route.states[step:])[::-1]
            self._connector = run.changes, PathLayer(points, self._style, run.maze.terrain)
            self._connector[1].joined_to = line
        line.show(index, guiding=True)
        return [line, self._connector[1]]


class HelpLines:
    def __init__(self, walker: Walker, assistance: Assistance) -> None:
        self._walker, self._assistance = walker, assistance
        self._paths = {
            finder: _PathLine(walker.run, finder, finder.engine) for finder in assistance.finders
        }
        self._hint = _PathLine(walker.run, assistance.hints.finder, "hint")

    def collect_layers(self) -> list[PathLayer]:
        animation, assistance = self._walker.animation, self._assistance
        behind = 1 - animation.progress if animation and not animation.backwards else 0
        layers = [line.update(finder.shown, behind) for finder, line in self._paths.items()]
        hint = self._hint.update(assistance.hints.end is not None, behind, assistance.hints.end)
        return [layer for group in (*layers, hint) for layer in group]
