"""Selection of one of a maze's paths: among the shortest, or among all simple paths."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.analysis.shortest_paths import ShortestPaths
from game.runtime.errors import MazeError
from game.runtime.jobs import JobSlot
from game.search import Result
from game.teaching.all_paths import AllPaths
from game.teaching.queries import Comparison
from game.view import PathLayer

PathList = ShortestPaths | AllPaths


class SelectedPath(NamedTuple):
    number: int  # 1-based
    result: Result
    layer: PathLayer


class PathBrowser:
    """The paths of one query: all simple ones if `lists_all`, else the shortest."""

    def __init__(self, lists_all: bool = False) -> None:
        self.lists_all = lists_all
        self.paths: PathList | None = None  # None until they are counted
        self.has_failed = False
        self.requested_number = 0  # 1-based; 0 selects each search's own path
        self.selected: SelectedPath | None = None
        self._job: JobSlot[PathList | SelectedPath] = JobSlot()

    def update(self, comparison: Comparison, warn: Callable[[str], None]) -> None:
        """Count the paths of `comparison` if needed, then build the requested one, in jobs."""
        if not (self.paths or self._job.busy or self.has_failed):
            list_paths = AllPaths if self.lists_all else ShortestPaths
            self._job.start(partial(list_paths, comparison.maze, comparison.query.order))
        self._job.poll(self._on_result, partial(self._on_error, warn))
        if self.paths:
            self.requested_number %= self.paths.count + 1
            if not self.requested_number:
                self.selected = None
            elif self.requested_number != self._selected_number and not self._job.busy:
                self._job.start(partial(select_path, self.paths, self.requested_number))
                self._job.poll(self._on_result, partial(self._on_error, warn))

    def cancel(self) -> None:
        self._job.cancel()

    @property
    def _selected_number(self) -> int:
        return self.selected.number if self.selected else 0

    def _on_result(self, result: PathList | SelectedPath) -> None:
        if isinstance(result, SelectedPath):
            self.selected = result
        else:
            self.paths = result

    def _on_error(self, warn: Callable[[str], None], error: MazeError) -> None:
        self.has_failed, self.requested_number = not self.paths, self._selected_number
        if self.paths:
            warn(str(error))


def select_path(paths: PathList, number: int) -> SelectedPath:
    """Build the path with the 1-based `number`, and a new layer that draws it."""
    result = paths.get_path(number - 1)
    return SelectedPath(number, result, create_path_layer(result))


def create_path_layer(result: Result) -> PathLayer:
    return PathLayer(result.path, "thread", result.maze.terrain)
