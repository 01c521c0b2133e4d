"""Maintains a path from the hero to an exit, and searches again only when the hero leaves it."""

from collections.abc import Callable
from functools import partial

from game.gameplay.help.warm_up import precompile_for_path
from game.gameplay.run.move_sequence import Directions, MoveSequence
from game.gameplay.run.run import Run
from game.maze import Maze, State
from game.runtime import jit
from game.runtime.jobs import JobSlot
from game.search import search
from game.search.engines import DFS

Finder = Callable[[State], MoveSequence | None]


def find_depth_first_path(maze: Maze, start: State) -> MoveSequence | None:
    path = MoveSequence.from_result(search(maze, DFS, start))
    if path:
        precompile_for_path(path)
    return path


class Pathfinder:
    """`engine` selects the path's style and legend. `find` is called in a job."""

    def __init__(self, run: Run, engine: str, find: Finder) -> None:
        self.engine = engine
        self.shown = False
        self.path: MoveSequence | None = None
        self.index = 0  # the step of `path` that equals the run's state
        self.ready = False  # whether the path passes through the player's state
        self._run = run
        # A hint must never wait for the compiler.
        self._find = jit.force_mode("background_compile")(find)
        self.start_step = 0  # the run's step at which the path begins
        self.too_large = False  # whether the last search exceeded its limit
        self._failed_state: State | None = None  # the start of the last search, if it failed
        self._search = JobSlot[MoveSequence | None]()
        self._search_origin = run.state, 0  # the state and run step of the last search

    @property
    def failed(self) -> bool:
        """Whether a search from the current state found no path, or exceeded its limit."""
        return self._failed_state == self._run.state

    @property
    def searching(self) -> bool:
        return self._search.busy

    @property
    def steps_left(self) -> int:
        return self.path.steps - self.index if self.path else 0

    @property
    def remaining_directions(self) -> Directions:
        assert self.path is not None
        return self.path.directions[self.index :]

    def set_initial_path(self, from_entry: MoveSequence) -> None:
        """Use `from_entry`, a precomputed path from the entry, unless a path is already set."""
        if self.path is None:
            self.path, self.start_step = from_entry, 0

    def update(self, *, requested: bool) -> None:
        self._search.poll(self._set_path, lambda _error: self._set_path(None, too_large=True))
        self.ready = self._locate()
        if self.ready:  # a late result would replace the path and clear its hint
            self.cancel()
        if requested and not (self.ready or self.failed or self.searching):
            self._search_origin = self._run.state, self._run.steps
            self._search.start(partial(self._find, self._run.state))
            self.update(requested=False)

    def toggle(self) -> None:
        self.shown = not self.shown
        # A suffix of a shortest path is a shortest path, but a suffix of a DFS path may not be a
        # DFS path.
        at_start = self.path is not None and self.path.get_state(0) == self._run.state
        if self.shown and self.engine == DFS and not at_start:
            self.reset()

    def reset(self) -> None:
        """Discard the path, so that the next request searches again."""
        self.cancel()
        self.path, self.ready = None, False

    def cancel(self) -> None:
        self._search.cancel()

    def _set_path(self, path: MoveSequence | None, *, too_large: bool = False) -> None:
        state, self.start_step = self._search_origin
        self.path, self.index, self.too_large = path, 0, too_large
        self._failed_state = None if path else state

    def _locate(self) -> bool:
        """Find the run's state among the path indices that a move or an undo can reach.

        Set `index` and return True if it is there.
        """
        if self.path is None:
            return False
        run = self._run
        for index in (run.steps - self.start_step, self.index, self.index + 1, self.index - 1, 0):
            if 0 <= index <= self.path.steps and self.path.get_state(index) == run.state:
                self.index, self.start_step = index, run.steps - index
                return True
        return False
