"""The hero's thread on the board, and its recoil when scissors cut it."""

from game.gameplay.run.walker import Walker
from game.maze import Direction, Position
from game.view import PathLayer

_CUT_SECONDS = 0.35  # for cut thread to recoil, or for undo to restore it


class ThreadLine:
    """The thread's path layer, which ends at the hero's interpolated position."""

    def __init__(self, walker: Walker) -> None:
        self._walker = walker
        self._cache_key: object = None
        self._has_extra_point = False  # whether `path` extends beyond the last vertex
        maze = walker.run.maze
        self.path = PathLayer([maze.entry], "taut" if maze.taut else "thread", maze.terrain)
        self._cut: int | None = None  # the vertex at which scissors last cut the thread
        self._old_cut = 0  # its previous value
        self._cut_progress = 1.0
        self._offcut: PathLayer | None = None  # the piece that is recoiling

    @property
    def layers(self) -> list[PathLayer]:
        return [self._offcut, self.path] if self._offcut else [self.path]

    def advance(self, seconds: float) -> None:
        self._cut_progress = min(self._cut_progress + seconds / _CUT_SECONDS, 1)

    def update(self, is_instant: bool) -> None:
        """Follow the run. If `is_instant`, a cut is not animated."""
        run, animation, caught = self._walker.run, self._walker.animation, self._walker.caught
        last = len(run.trail.vertices) - 1
        if self._cache_key != (run.changes, caught):
            self._cache_key = run.changes, caught
            unchanged_count = max(run.trail.take_unchanged_count(), 1)
            self.path.truncate(unchanged_count)
            self.path.extend(
                run.board.get_hero_positions(run.route.states[run.trail.vertices[unchanged_count:]])
            )
            extra_point = self._find_extra_point()
            self._has_extra_point = extra_point not in (None, run.state.position)
            if extra_point and self._has_extra_point:
                self.path.extend([extra_point])
        if caught:
            end = last + (animation.fraction if animation else 1)
        elif animation and animation.move.direction is not Direction.WAIT:
            end = last + (1 - animation.progress) * (1 if self._has_extra_point else -1)
        else:
            end = last
        self._update_cut(self.path.find_last_cut(end), is_instant)
        self.path.show(self._get_start(), end)

    def _update_cut(self, cut: int, is_instant: bool) -> None:
        if self._cut is not None and cut != self._cut and not is_instant:
            run = self._walker.run
            self._old_cut, self._cut_progress, self._offcut = self._cut, 0, None
            if cut > self._cut:
                states = run.route.states[run.trail.vertices[self._cut : cut + 1]]
                points = run.board.get_hero_positions(states)
                self._offcut = PathLayer(points, "taut", run.maze.terrain)
        self._cut = cut
        if self._cut_progress == 1:
            self._offcut = None
        elif self._offcut:
            self._offcut.show(0, (len(self._offcut) - 1.5) * (1 - self._cut_progress))

    def _get_start(self) -> float:
        """Return where the thread starts. After an undo, that moves back to the earlier cut."""
        cut = self._cut or 0
        return cut + max(self._old_cut - cut, 0) * (1 - self._cut_progress)

    def _find_extra_point(self) -> Position | None:
        """Return the point beyond the last vertex during a catch or a wind-in animation, if any."""
        animation, caught = self._walker.animation, self._walker.caught
        if caught:
            return caught.after.position
        if animation and self._walker.run.trail.shrank:
            return (animation.move.after if animation.backwards else animation.move.before).position
        return None
