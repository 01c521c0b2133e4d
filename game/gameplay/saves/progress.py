"""Persistent progress: stars, records, ghosts, arcade scores and daily results."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

import msgspec

from game.gameplay.saves.identity import compute_maze_key
from game.gameplay.saves.recording import Recording, Seconds
from game.gameplay.saves.saved_runs import SavedRuns
from game.maze import Maze
from game.runtime.json_store import JsonStore, StoredData

TABLE_SIZE = 10


class Stars(NamedTuple):
    finish: bool = False
    gems: bool = False
    par: bool = False


class Record(msgspec.Struct, frozen=True):
    """The best values over all runs on a maze. Helped runs do not set `steps` or `seconds`."""

    stars: Stars = Stars()
    steps: int | None = None
    seconds: Seconds | None = None
    medal: bool = False  # for all gems in the minimum number of moves
    passed: bool = False  # finished, even if by auto-solve, which earns no star

    def merge(self, other: "Record") -> "Record":
        return Record(
            Stars(*(ours or theirs for ours, theirs in zip(self.stars, other.stars, strict=True))),
            min((steps for steps in (self.steps, other.steps) if steps is not None), default=None),
            min((time for time in (self.seconds, other.seconds) if time is not None), default=None),
            self.medal or other.medal,
            self.passed or other.passed,
        )


class ArcadeScore(msgspec.Struct, frozen=True):
    score: int
    mazes: int  # how many were cleared
    streak: int  # the highest multiplier or, in a classic table, the most flawless mazes in a row
    day: date
    first: int = 1  # the maze at which the run started
    seed: int | None = None  # identifies the run; absent in format 1


@dataclass(frozen=True)
class Award:
    """The record that one run `earned`, and the maze's record `before` that run."""

    earned: Record
    before: Record

    @property
    def best(self) -> Record:
        return self.before.merge(self.earned)

    @property
    def is_record(self) -> bool:
        """Whether the run beat an existing step count or time."""
        best, before = self.best, self.before
        is_better = (best.steps, best.seconds) != (before.steps, before.seconds)
        return before.steps is not None and is_better


class _ProgressFile(StoredData):
    format: int = 3  # format 2 added the medals, and format 3 the lasso tables
    records: dict[str, Record] = msgspec.field(default_factory=dict)
    daily: dict[date, Record] = msgspec.field(default_factory=dict)
    lasso: list[ArcadeScore] = msgspec.field(default_factory=list)
    lasso_relaxed: list[ArcadeScore] = msgspec.field(default_factory=list)
    # The classic tables, of the arcade without a lasso. They are read-only.
    timed: list[ArcadeScore] = msgspec.field(default_factory=list)
    relaxed: list[ArcadeScore] = msgspec.field(default_factory=list)


class _GhostFile(StoredData):
    recording: Recording | None = None
    seconds: Seconds | None = None


class Progress:
    """`report` receives a user-facing message when a file is damaged or cannot be written."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._store = JsonStore("progress.json", _ProgressFile, report)
        self.saved_runs = SavedRuns(report)

    def reload(self) -> None:
        """Load changes that another process has saved."""
        self._store.reload()

    def get_record(self, maze: Maze) -> Record:
        return self._store.value.records.get(compute_maze_key(maze), Record())

    def get_stars(self, maze: Maze) -> Stars:
        return self.get_record(maze).stars

    def has_passed(self, maze: Maze) -> bool:
        """Return whether `maze` has been finished, with or without a star."""
        record = self.get_record(maze)
        return record.passed or record.stars.finish  # older records have only the star

    def load_ghost(self, maze: Maze) -> Recording | None:
        """Return the recording of the fastest unhelped run on `maze`, if any."""
        return self._open_ghost_store(maze).value.recording

    def add_run(
        self, maze: Maze, earned: Record, recording: Recording | None, day: date | None = None
    ) -> Award:
        """Merge `earned` into the record of `maze`, and into that of `day` for a daily maze.

        `recording` replaces the ghost if it is faster. Return the run's `Award`.
        """
        key = compute_maze_key(maze)

        def merge(file: _ProgressFile) -> None:
            file.records[key] = file.records.get(key, Record()).merge(earned)
            if day:
                file.daily[day] = file.daily.get(day, Record()).merge(earned)

        def store_if_fastest(file: _GhostFile) -> None:
            if file.seconds is None or (earned.seconds or 0) < file.seconds:
                file.recording, file.seconds = recording, earned.seconds

        self.reload()
        award = Award(earned, self.get_record(maze))
        self._store.update(merge)
        if recording and earned.seconds is not None:
            self._open_ghost_store(maze).update(store_if_fastest)
        return award

    def get_daily_record(self, day: date) -> Record:
        return self._store.value.daily.get(day, Record())

    def count_daily_streak(self, today: date) -> int:
        """Count consecutive solved days ending `today`, or yesterday if `today` is unsolved."""
        solved = {day for day, record in self._store.value.daily.items() if record.stars.finish}
        last = today if today in solved else today - timedelta(1)
        return next(days for days in range(len(solved) + 1) if last - timedelta(days) not in solved)

    def get_arcade_table(self, *, relaxed: bool, classic: bool = False) -> list[ArcadeScore]:
        """Return one mode's high scores in descending order; with `classic`, of the old rules."""
        file = self._store.value
        if classic:
            return file.relaxed if relaxed else file.timed
        return file.lasso_relaxed if relaxed else file.lasso

    def add_arcade_score(self, score: ArcadeScore, *, relaxed: bool) -> int | None:
        """Insert `score` in its table and return its index, or None if it is too low.

        Two processes may insert the same run, identified by its seed. Only its best score is kept.
        """

        def insert_score(file: _ProgressFile) -> None:
            table = file.lasso_relaxed if relaxed else file.lasso
            same_run = [row for row in table if row.seed is not None and row.seed == score.seed]
            best = max([score, *same_run], key=lambda row: row.score)
            others = [row for row in table if row not in same_run]
            table[:] = sorted([*others, best], key=lambda row: -row.score)[:TABLE_SIZE]

        self._store.update(insert_score)
        table = self.get_arcade_table(relaxed=relaxed)
        return next((index for index, row in enumerate(table) if row is score), None)

    def _open_ghost_store(self, maze: Maze) -> JsonStore[_GhostFile]:
        return JsonStore(f"ghosts/{compute_maze_key(maze)}.json", _GhostFile, self._report)
