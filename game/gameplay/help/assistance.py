"""The player's requests for hints, drawn paths, auto-solve and click-to-walk."""

from enum import Enum, auto
from functools import partial

from game.gameplay.help.click_walk import ClickWalk, allows_only_straight_walks, plan_click_walk
from game.gameplay.help.hints import Hints
from game.gameplay.help.level_analysis import LevelAnalysis
from game.gameplay.help.pathfinder import Pathfinder, find_depth_first_path
from game.gameplay.run.move_sequence import MoveSequence
from game.gameplay.run.walker import Walker
from game.maze import Direction, Position, State
from game.runtime.jobs import JobSlot
from game.search.engines import BFS, DFS

_MAX_DRAG_DETOUR = 4  # moves; a drag across a wall must not route the hero around it


class Notice(Enum):
    NO_PATH = auto()
    TOO_LARGE = auto()
    UNREACHABLE = auto()
    NOT_STRAIGHT = auto()
    GEMS_MISSED = auto()
    WALK_WAS_HELP = auto()


class Assistance:
    """Handles the player's requests for help, and marks the run as helped."""

    def __init__(self, walker: Walker, analysis: LevelAnalysis) -> None:
        self._walker, self._run, self._analysis = walker, walker.run, analysis
        maze = self._run.maze
        self.shortest = Pathfinder(self._run, BFS, analysis.find_shortest_path)
        self.depth_first = Pathfinder(self._run, DFS, partial(find_depth_first_path, maze))
        self.hints = Hints(self._run, self._find_hint_path)
        self.target: Position | None = None  # the clicked tile
        self._solve_pending = False
        self._solving = False
        self._dragged = False
        self._walk_pending = False
        self._walk_planning = JobSlot[ClickWalk | None]()
        self._walk_start = self._run.state

    @property
    def finders(self) -> tuple[Pathfinder, Pathfinder]:
        return self.shortest, self.depth_first

    @property
    def searching(self) -> bool:
        return any(finder.searching for finder in (*self.finders, self.hints.finder))

    @property
    def solving(self) -> bool:
        return self._solve_pending or (self._solving and self._walker.following)

    @property
    def drawn_finders(self) -> list[Pathfinder]:
        return [finder for finder in self.finders if finder.shown and finder.path]

    @property
    def shows_full_path(self) -> bool:
        return self.hints.is_complete or any(finder.shown for finder in self.finders)

    @property
    def suggested_move(self) -> Direction | None:
        """The next move of the hint or the drawn path."""
        is_hinted = self.hints.end is not None
        finder = self.hints.finder if is_hinted else self._select_finder()
        is_visible = finder.ready and (finder.shown or is_hinted) and finder.steps_left
        return Direction(finder.remaining_directions[0]) if is_visible else None

    def request_hint(self, *, seeks_gems: bool) -> None:
        """Start or extend a hint. If `seeks_gems`, it leads through the remaining gems."""
        if seeks_gems != self.hints.seeks_gems:
            self.hints.seeks_gems = seeks_gems
            self.hints.finder.reset()
        self.hints.request()

    def toggle_path(self, finder: Pathfinder) -> None:
        """Show or hide the path of `finder`."""
        finder.toggle()
        if not (finder.shown or self.solving):
            finder.cancel()

    def toggle_auto_solve(self) -> None:
        """Start following the drawn path (by default the shortest), or stop following it."""
        start = not self.solving
        self.interrupt()
        self._walker.stop()
        self._solve_pending = start

    def set_target(self, target: Position, *, dragged: bool = False) -> None:
        self.interrupt()
        if not dragged:
            self._walker.stop()
        self.target, self._dragged, self._walk_pending = target, dragged, True

    def interrupt(self) -> None:
        """Cancel auto-solve and click-to-walk, because the player made a move."""
        self._solve_pending = self._solving = self._walk_pending = False
        self.target = None
        self._walk_planning.cancel()

    def close(self) -> None:
        self.interrupt()
        for finder in (*self.finders, self.hints.finder):
            finder.cancel()

    def update(self) -> list[Notice]:
        """Process pending requests and return their notices. Call it after `Walker.update`."""
        selected = self._select_finder()
        notices = []
        for finder in (*self.finders, self.hints.finder):
            requested = finder.shown or (self._solve_pending and finder is selected)
            requested |= finder is self.hints.finder and self.hints.pending_count > 0
            finder.update(requested=requested)
            if requested and finder.failed:
                self.hints.clear()
                self._solve_pending = finder.shown = False
                notices.append(Notice.TOO_LARGE if finder.too_large else Notice.NO_PATH)
        notices += self._walk_to_target()
        if self.hints.update():
            notices.append(Notice.GEMS_MISSED)
        if self._solve_pending and selected.ready:
            self._walker.follow_path(selected.remaining_directions)
            self._solve_pending, self._solving = False, True
        self._run.helped |= bool(self.drawn_finders) or self._solving or self.hints.active
        self._run.auto_solved |= self._solving and self._run.won
        return notices

    def _select_finder(self) -> Pathfinder:
        only_dfs = self.depth_first.shown and not self.shortest.shown
        return self.depth_first if only_dfs else self.shortest

    def _find_hint_path(self, state: State) -> MoveSequence | None:
        path = self._analysis.find_shortest_path(state)
        if path and self.hints.seeks_gems:
            return self._analysis.find_gem_path(state, [*self._run.gems]) or path
        return path

    def _walk_to_target(self) -> list[Notice]:
        run, target = self._run, self.target
        if target is None:
            return []
        if self._walk_pending:
            seen = run.visibility.seen if run.visibility else None
            self._walk_start, self._walk_pending = run.state, False
            self._walk_planning.start(partial(plan_click_walk, run.route, target, seen))
        if self._walk_planning.busy:
            return self._walk_planning.poll(partial(self._start_walk, target)) or []
        self.target = None if self._walker.idle else target
        return []

    def _start_walk(self, target: Position, walk: ClickWalk | None) -> list[Notice]:
        if self._walk_start != self._run.state:  # the plan is stale
            self._walk_pending = True
            return []
        row, col = self._run.state.position
        max_steps = abs(target[0] - row) + abs(target[1] - col) + _MAX_DRAG_DETOUR
        if walk is None or (self._dragged and len(walk.directions) > max_steps):
            # A drag that is ahead of the hero may come in line with it after the next move.
            self._walk_pending = self._dragged and not self._walker.idle
            self.target = target if self._walk_pending else None
            is_bent = row != target[0] and col != target[1]
            if self._dragged:
                return []
            is_refused = is_bent and allows_only_straight_walks(self._run.maze)
            return [Notice.NOT_STRAIGHT if is_refused else Notice.UNREACHABLE]
        self._walker.follow_path(walk.directions)
        if len(walk.directions) > walk.unaided and not self._run.helped:
            self._run.helped = True
            return [Notice.WALK_WAS_HELP]
        return []
