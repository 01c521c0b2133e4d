"""Hints that grow with each request: the next goal, then the moves that reach it."""

from game.analysis.goals import Goal, Piece, derive_goal, requires_planning
from game.gameplay.help.pathfinder import Finder, Pathfinder
from game.gameplay.run.junctions import find_next_junction
from game.gameplay.run.move_sequence import MoveSequence
from game.gameplay.run.run import Run
from game.maze import Direction, Position, tiles
from game.runtime.i18n import N_
from game.search.engines import BFS

_MAX_GOAL_MOVES = 300  # bounds the time that one frame spends on deriving a goal


class Hints:
    """`goal` stays until it is met, so that the player can experiment. The hinted moves, up to
    step `end` of `finder.path`, stay until the player leaves that path.
    """

    def __init__(self, run: Run, find: Finder) -> None:
        self.finder = Pathfinder(run, BFS, find)
        self.seeks_gems = False  # whether `find` returns a path through the remaining gems
        self.goal: Goal | None = None
        self.end: int | None = None
        self.pending_count = 0  # requests that wait for the search result
        self._run = run
        self._path: MoveSequence | None = None  # to which `end` refers
        self._is_extended = False  # whether the hinted moves go beyond the next one
        self._was_met = False  # whether the previous state met `goal`

    @property
    def active(self) -> bool:
        return self.goal is not None or self.end is not None

    @property
    def is_complete(self) -> bool:
        return self._path is not None and self.end == self._path.steps

    def request(self) -> None:
        if self.seeks_gems and self.end is None and not self.pending_count:
            self.finder.reset()  # the path depends on the collected gems, which no state records
        self.pending_count += 1

    def clear(self) -> None:
        self.goal = self.end = self._path = None
        self.pending_count = 0

    def update(self) -> bool:
        """Drop a stale hint and serve the pending requests. Call it after `finder.update`.

        Return whether a new hint seeks gems, but its path does not collect all of them.
        """
        finder, run = self.finder, self._run
        if not (finder.ready and finder.path is self._path and finder.index < (self.end or 0)):
            self.end = self._path = None
        if self.goal:
            is_met = self.goal.is_met(run.board, run.state)
            self.goal = None if run.won or (is_met and not self._was_met) else self.goal
            self._was_met = is_met
        misses_gems = False
        while self.pending_count and finder.ready and finder.path:
            self.pending_count -= 1
            if self.end is None:
                gems = self._find_gems(finder.path) if self.seeks_gems else {}
                misses_gems = self.seeks_gems and len(gems) + len(run.gems) < run.gem_count
                self._start_hint(finder.path, {} if misses_gems else gems)
            elif self._is_extended:
                self.end = finder.path.steps
            else:
                goal_end = finder.index + self.goal.step if self.goal else 0
                junction = find_next_junction(run.board, finder.path, self.end)
                self.end = max(junction, goal_end if requires_planning(run.maze) else 0)
                self.end, self._is_extended = min(self.end, finder.path.steps), True
        return misses_gems

    def _start_hint(self, path: MoveSequence, gems: dict[Position, int]) -> None:
        """Show the next goal, and the next move unless a new goal is the level's insight."""
        run, index = self._run, self.finder.index
        goal: Goal | None
        if gems:
            tile, step = next(iter(gems.items()))
            goal = Goal(N_("Collect this gem next."), (tile,), Piece.HERO, step)
        else:
            moves = [
                run.board.move(path.get_state(step), Direction(int(path.directions[step])))
                for step in range(index, min(path.steps, index + _MAX_GOAL_MOVES))
            ]
            goal = derive_goal(run.maze, moves, run.board)
        is_new = goal is not None and (self.goal is None or goal.tiles != self.goal.tiles)
        self.goal, self._was_met = goal, bool(goal and goal.is_met(run.board, run.state))
        if not (is_new and requires_planning(run.maze)):
            self.end, self._path, self._is_extended = min(index + 1, path.steps), path, False

    def _find_gems(self, path: MoveSequence) -> dict[Position, int]:
        """Return each uncollected gem on the rest of `path`, in order, with the moves to it."""
        positions = path.positions[self.finder.index :]
        gems: dict[Position, int] = {}
        for step in (path.maze.terrain[tuple(positions.T)] == tiles.GEM).nonzero()[0].tolist():
            gems.setdefault(tuple(positions[step].tolist()), step)
        return {tile: step for tile, step in gems.items() if tile not in self._run.gems}
