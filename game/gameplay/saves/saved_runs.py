"""The unfinished runs that Continue resumes, written in the background."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated

import msgspec

from game.gameplay.saves.identity import compute_maze_key
from game.gameplay.saves.recording import Recording, Seconds
from game.gameplay.saves.saved_maze import UNPACK_ERRORS, MazeFile
from game.generators import Recipe
from game.maze import Maze, Position
from game.runtime.autosave import BackgroundSaver
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.json_store import JsonStore, StoredData
from game.runtime.user_files import get_user_data_directory

MAX_RUNS = 20

_DIRECTORY, _RUN, _MAZE = "continue", "run.json", "maze.json"
_HexId = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{32}\Z")]


@dataclass(frozen=True)
class Origin:
    """The source of a maze, which determines its world and what may follow it."""

    path: Path | None = None
    day: date | None = None  # for a daily maze
    recipe: Recipe | None = None  # for a generated maze


class SavedRun(msgspec.Struct, frozen=True, kw_only=True):
    id: _HexId  # the run's own, so that a new run on the same maze does not replace it
    key: _HexId  # the maze's
    saved_at: float = 0.0
    title: str = ""
    path: str | None = None  # the level's file
    day: date | None = None  # if it is a daily maze
    recording: Recording = Recording()
    seconds: Seconds = 0.0
    helped: bool = False
    flags: tuple[Position, ...] = ()

    @property
    def steps(self) -> int:
        return len(self.recording.moves)


class _RunFile(StoredData):
    format: int = 2  # a release that knows only format 1 would reject a `WAIT` move as corrupt
    run: SavedRun | None = None


class SavedRuns:
    """Stores each run in its own directory, so that no other run or process overwrites it."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._directory = get_user_data_directory() / _DIRECTORY
        self._saver = BackgroundSaver()
        self._unwritten: dict[str, tuple[Maze, Recipe | None]] = {}  # mazes, by their run's id
        files = list(self._directory.glob(f"*/{_RUN}"))
        found = (self._open_run_store(path.parent.name).value.run for path in files)
        oldest_first = sorted(filter(None, found), key=lambda run: run.saved_at)
        self._runs = {run.id: run for run in oldest_first if self._has_maze(run)}
        self.poll()

    @property
    def runs(self) -> list[SavedRun]:
        """The latest first."""
        self.poll()
        return list(reversed(self._runs.values()))

    def poll(self) -> bool:
        """Report pending warnings, and return whether all writes have ended."""
        return self._saver.poll(self._report)

    def find_run(self, maze: Maze) -> SavedRun | None:
        return next((run for run in self.runs if run.key == compute_maze_key(maze)), None)

    def save(self, run: SavedRun, maze: Maze, recipe: Recipe | None) -> None:
        """Store `run`. Beyond `MAX_RUNS`, evict the run with the fewest moves."""
        self._runs.pop(run.id, None)
        if len(self._runs) >= MAX_RUNS:
            self.delete(min(self._runs.values(), key=lambda other: other.steps).id)
        self._runs[run.id] = run
        self._unwritten[run.id] = maze, recipe
        self._saver.submit(lambda: self._write(run, maze, recipe))

    def delete(self, run_id: str) -> None:
        if self._runs.pop(run_id, None):
            self._unwritten.pop(run_id, None)
            self._saver.submit(lambda: self._erase(run_id))

    def flush(self) -> None:
        """Wait until everything is on disk."""
        self._saver.wait()
        self.poll()

    def load_maze(self, run: SavedRun) -> tuple[Maze, Origin]:
        """Return the maze and origin of `run`, or raise `MazeError`. Call it in a job."""
        with suppress(*UNPACK_ERRORS):
            maze, recipe = (
                self._unwritten.get(run.id) or self._open_maze_store(run.id).value.unpack()
            )
            if compute_maze_key(maze) == run.key:
                return maze, Origin(Path(run.path) if run.path else None, run.day, recipe)
        self._runs.pop(run.id, None)  # keep its files, but stop resuming it
        raise MazeError(_("The maze of the saved run is missing or damaged. Start a new one."))

    def _has_maze(self, run: SavedRun) -> bool:
        return (self._directory / run.id / _MAZE).exists()

    def _open_run_store(self, run_id: str) -> JsonStore[_RunFile]:
        return JsonStore(f"{_DIRECTORY}/{run_id}/{_RUN}", _RunFile, self._saver.queue_warning)

    def _open_maze_store(self, run_id: str) -> JsonStore[MazeFile]:
        return JsonStore(f"{_DIRECTORY}/{run_id}/{_MAZE}", MazeFile, self._saver.queue_warning)

    def _write(self, run: SavedRun, maze: Maze, recipe: Recipe | None) -> None:
        if self._runs.get(run.id) is not run:  # superseded by a later write
            return
        if not self._has_maze(run):
            self._open_maze_store(run.id).update(lambda file: file.fill(maze, recipe))
        if self._has_maze(run):
            self._unwritten.pop(run.id, None)
            self._open_run_store(run.id).update(lambda file: setattr(file, "run", run))

    def _erase(self, run_id: str) -> None:
        directory = self._directory / run_id
        with suppress(OSError):  # the directory stays if it holds a corrupt file's backup
            for path in [directory / _RUN, directory / _MAZE, *directory.glob(".*.lock")]:
                path.unlink(missing_ok=True)
            directory.rmdir()
