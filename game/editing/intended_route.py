"""The designer's own solution, checked after each change for a shortcut that bypasses it."""

from functools import partial
from typing import NamedTuple

from game.analysis.findings import get_skippable_message
from game.analysis.graph import AnalysisLimitError
from game.analysis.mechanics import Shortcut, find_shortcut
from game.analysis.route import HeroRoute
from game.editing.draft import Draft
from game.maze import Maze
from game.maze.limits import TooManyStatesError
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.jobs import JobSlot


class RouteReview(NamedTuple):
    route: HeroRoute  # without loops, if it wins
    wins: bool
    shortcut: Shortcut | None = None
    checked: bool = True  # false if the level is too large to search for a shortcut

    @property
    def message(self) -> str:
        if not self.wins:
            return _("Your route no longer wins. Undo, or try the level again.")
        if not self.checked:
            return _("Your route wins. Not checked: whether it can be bypassed.")
        if not self.shortcut:
            return _("Your route is a shortest one, and no solution skips what it uses.")
        if self.shortcut.mechanic:
            return (
                _("Your route can be bypassed.")
                + " "
                + get_skippable_message(self.shortcut.mechanic)
            )
        message = _("Your route takes {steps:,} moves, but {par:,} are enough.")
        return message.format(steps=self.route.steps, par=self.shortcut.route.steps)


class IntendedRoute:
    def __init__(self, draft: Draft) -> None:
        self.review: RouteReview | None = None  # None without a route, and while it is checked
        self._draft, self._job = draft, JobSlot[RouteReview]()
        self._route: HeroRoute | None = None
        self._version = -1  # of the draft, when it was last reviewed

    @property
    def busy(self) -> bool:
        return self._job.busy

    def set_route(self, route: HeroRoute | None) -> None:
        self._job.cancel()
        self._route, self.review, self._version = route, None, -1

    def update(self) -> None:
        if self._route and self._version != self._draft.version:
            self._job.cancel()
            self.review = None
            if not self._draft.has_open_stroke:
                self._version = self._draft.version
                self._job.start(partial(_review_route, self._draft, self._route))
        self._job.poll(partial(setattr, self, "review"), lambda _error: None)


def _review_route(draft: Draft, route: HeroRoute) -> RouteReview:
    """Return whether `route` wins `draft`, and any shortcut that bypasses it."""
    try:
        maze = Maze.from_blueprint(draft.to_blueprint())
        if not route.is_solution_of(maze):
            return RouteReview(route, wins=False)
        route = route.erase_loops(maze)
        return RouteReview(route, True, find_shortcut(maze, route))
    except (TooManyStatesError, AnalysisLimitError):
        return RouteReview(route, wins=True, checked=False)
    except MazeError:
        return RouteReview(route, wins=False)
