"""Background analysis of a level: par, trap states and the best all-gems route."""

import threading
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace

from game.analysis.gems import find_gem_route, find_optimal_gem_route
from game.analysis.graph import AnalysisLimitError, StateGraph
from game.analysis.reachability import Reachability, explore_states
from game.gameplay.help.warm_up import precompile_for_path
from game.gameplay.run.move_sequence import MoveSequence
from game.maze import Maze, Position, State, TooManyStatesError, tiles
from game.runtime import jit
from game.runtime.jobs import JobSlot
from game.search import find_shortest_path

_MAX_STATES = 2**19  # the limit for automatic exploration; shipped levels have at most 200,000
# Without ice, a taut thread gives either few states or, on open floor, far too many. The
# shortest-path search has a fast path for that case, so a low limit loses little.
_MAX_STATES_WITHOUT_ICE = 2**13


class LevelAnalysis:
    """Computes the shortest path and then, if traps are possible, each state's distance to an exit.

    With the distances, trap detection and hints are lookups instead of searches. The all-gems
    route is computed only on request.
    """

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.shortest: MoveSequence | None = None  # from the entry
        self.too_large = False  # whether the search exceeded its limit, so par is unknown
        self.gem_route: MoveSequence | None = None  # also None if its search exceeded the limit
        self._reach: Reachability | None = None
        # A lookup modifies a board with a state table, so lookups must not run concurrently.
        self._lock = threading.Lock() if maze.create_board().has_state_table else nullcontext()
        self._gems_requested = False
        self._par_job = JobSlot[MoveSequence | None]()
        self._explore_job = JobSlot[Reachability | None]()
        self._gem_route_job = JobSlot[MoveSequence | None]()
        self._par_job.start(lambda: self.find_shortest_path(maze.start))

    @property
    def ready(self) -> bool:
        """Whether the search for par has finished, successfully or not."""
        return not self._par_job.busy

    @property
    def par(self) -> int | None:
        return self.shortest.steps if self.shortest else None

    @property
    def gem_par(self) -> int | None:
        return self.gem_route.steps if self.gem_route else None

    @property
    def unsolvable(self) -> bool:
        return self.ready and not (self.shortest or self.too_large)

    @property
    def knows_traps(self) -> bool:
        return self._reach is not None

    @property
    def routing_gems(self) -> bool:
        return self._gem_route_job.busy

    def update(self, *, gems: bool = False) -> None:
        """Poll the jobs. If `gems` is true, also start computing the all-gems route."""
        self._par_job.poll(self._set_shortest, lambda _error: setattr(self, "too_large", True))
        self._explore_job.poll(lambda reach: setattr(self, "_reach", reach))
        if gems and self.shortest and not (self._gems_requested or self._explore_job.busy):
            self._gems_requested = True
            self._gem_route_job.start(self._find_gem_route)
        self._gem_route_job.poll(lambda route: setattr(self, "gem_route", route))

    def wait(self, *, gems: bool) -> None:
        """Block until par and, if `gems` is true, the all-gems route are computed."""
        for slot in (self._par_job, self._explore_job, self._gem_route_job)[: 3 if gems else 1]:
            self.update(gems=gems)  # each result starts the next job
            slot.wait()
        self.update()

    def close(self) -> None:
        for slot in (self._par_job, self._explore_job, self._gem_route_job):
            slot.cancel()

    def find_shortest_path(self, state: State) -> MoveSequence | None:
        """Return a shortest path from `state`, or None if there is none. Call it in a job.

        Raises `TooManyStatesError` if the level is too large to search.
        """
        if reach := self._reach:
            with self._lock:
                path = MoveSequence.from_result(reach.find_shortest_path(self.maze, state))
        else:
            with jit.force_mode("background_compile"):  # the player is waiting for par or a hint
                path = MoveSequence.from_result(find_shortest_path(self.maze, state))
        if path:
            precompile_for_path(path)
        return path

    def find_gem_path(self, state: State, collected: Sequence[Position]) -> MoveSequence | None:
        """Return a path from `state` to an exit through every gem that is not in `collected`.

        Return None if there is none, or if the level is too large. Call it in a job.
        """
        terrain = self.maze.terrain.copy()
        for position in collected:
            terrain[position] = tiles.FLOOR
        maze = replace(self.maze, terrain=terrain)
        with suppress(TooManyStatesError, AnalysisLimitError):
            reach = explore_states(maze, state, _MAX_STATES)
            return MoveSequence.from_result(find_gem_route(StateGraph(maze, reach)))
        return None

    def is_trap(self, state: State) -> bool:
        """Return whether `state` is known to have no path to an exit."""
        with self._lock:
            return self._reach is not None and not self._reach.can_win(state)

    def find_last_winnable_step(self, route: MoveSequence) -> int:
        """Return the last step of `route` from which an exit is reachable.

        Unless `knows_traps`, it runs several searches, so call it in a job.
        """

        def is_lost(step: int) -> bool:
            if self.knows_traps:
                return self.is_trap(route.get_state(step))
            with suppress(TooManyStatesError):
                return self.find_shortest_path(route.get_state(step)) is None
            return False

        return max(bisect_left(range(route.steps + 1), True, key=is_lost) - 1, 0)

    def _set_shortest(self, path: MoveSequence | None) -> None:
        self.shortest = path
        if path and _can_have_traps(self.maze):
            self._explore_job.start(self._explore)

    @jit.force_mode("background_compile")  # hints and the medal wait for it
    def _explore(self) -> Reachability | None:
        may_explode = self.maze.taut and not tiles.has_carrying_tile(self.maze.tile_types)
        max_states = _MAX_STATES_WITHOUT_ICE if may_explode else _MAX_STATES
        with suppress(TooManyStatesError):
            return explore_states(self.maze, max_states=max_states)
        return None

    @jit.force_mode("background_compile")  # the player is waiting for a medal
    def _find_gem_route(self) -> MoveSequence | None:
        # If traps are possible and `_reach` is None, the exploration exceeded its limit.
        reach = self._reach if _can_have_traps(self.maze) else self._explore()
        with suppress(AnalysisLimitError):
            if reach:
                return MoveSequence.from_result(
                    find_optimal_gem_route(StateGraph(self.maze, reach))
                )
        return None


def _can_have_traps(maze: Maze) -> bool:
    """Return whether `maze` has an irreversible move, including one off a locked entry tile."""
    on_barrier = int(maze.terrain[maze.entry]) in tiles.select_symbols(tiles.Trait.BARRIER)
    return maze.is_puzzle or on_barrier or not all(map(tiles.is_retraceable, maze.tile_types))
