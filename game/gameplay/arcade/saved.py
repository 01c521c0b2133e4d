"""The stored arcade data: the unfinished runs, the checkpoints, and each day's best daily run.

Format 1 of arcade.json needs no conversion step. Its tally has the same field names, `Perk` maps
its perks, and its run has no recordings, so it resumes at the start of its maze.
"""

import time
from collections.abc import Callable
from datetime import date
from typing import Annotated, TypeAlias

import msgspec

from game.gameplay.arcade.perks import Perk
from game.gameplay.arcade.schedule import CHECKPOINTS
from game.gameplay.saves.progress import ArcadeScore, Progress
from game.maze import Direction, Position
from game.runtime import clock
from game.runtime.autosave import BackgroundSaver
from game.runtime.json_store import JsonStore, StoredData

LIVES = 3
MAX_MULTIPLIER = 8

ArcadeInput: TypeAlias = Direction | Position
_Count = Annotated[int, msgspec.Meta(ge=0, le=10**12)]
_MazeNumber = Annotated[int, msgspec.Meta(ge=1, le=10**4)]
_Multiplier = Annotated[int, msgspec.Meta(ge=1, le=MAX_MULTIPLIER)]


class ArcadeTally(msgspec.Struct):
    """The state that a run carries from one maze to the next."""

    seed: _Count
    relaxed: bool = False  # the hunters are slower, and never accelerate
    first: _MazeNumber = 1  # the maze at which the run started
    number: _MazeNumber = 1  # the first maze that is not cleared yet
    lives: Annotated[int, msgspec.Meta(ge=0, le=LIVES)] = LIVES
    score: _Count = 0
    perks: list[Perk] = msgspec.field(default_factory=list)
    multiplier: _Multiplier = 1
    best_multiplier: _Multiplier = 1
    tied_count: _Count = 0
    day: date | None = None  # of a daily run
    run_id: _Count = 0  # distinguishes the attempts at one `seed`

    def __post_init__(self) -> None:
        self.perks = list(dict.fromkeys(self.perks))  # two perks of format 1 may map to one

    @property
    def cleared(self) -> int:
        return self.number - self.first

    def is_same_run(self, other: "ArcadeTally") -> bool:
        return (self.seed, self.run_id) == (other.seed, other.run_id)

    def to_score(self) -> ArcadeScore:
        day, chain = clock.get_today(), self.best_multiplier
        return ArcadeScore(self.score, self.cleared, chain, day, self.first, self.seed)


class MazeRecording(msgspec.Struct):
    """The tally at a maze's `start`, and the `inputs` with their tick indices."""

    start: ArcadeTally
    inputs: list[tuple[_Count, ArcadeInput]]
    tick_count: Annotated[int, msgspec.Meta(ge=0, le=10**8)]


class SavedArcade(msgspec.Struct):
    tally: ArcadeTally
    recordings: list[MazeRecording] = msgspec.field(default_factory=list)
    saved_at: float = 0.0  # Unix time


class _ArcadeFile(StoredData):
    format: int = 2
    run: SavedArcade | None = None
    daily_run: SavedArcade | None = None  # stored separately, so that it never replaces `run`
    furthest: _MazeNumber = 1
    furthest_relaxed: _MazeNumber = 1


class _DailyFile(StoredData):
    best: SavedArcade | None = None


class ArcadeSaves:
    """`report` receives a user-facing message when a file is damaged or cannot be written."""

    def __init__(self, progress: Progress, report: Callable[[str], None]) -> None:
        self._progress, self._report = progress, report
        self._saver = BackgroundSaver()
        self._store = JsonStore("arcade.json", _ArcadeFile, self._saver.queue_warning)
        self._deferred_run: SavedArcade | None = None  # its background save found another run
        self.poll()

    @property
    def run(self) -> SavedArcade | None:
        return self._store.value.run

    @property
    def daily_run(self) -> SavedArcade | None:
        return self._store.value.daily_run

    @property
    def latest_run(self) -> SavedArcade | None:
        runs = filter(None, (self.run, self.daily_run))
        return max(runs, key=lambda run: run.saved_at, default=None)

    def load_daily_best(self, day: date) -> SavedArcade | None:
        """Return the best finished daily run of `day`, with the recordings of all its mazes."""
        return self._open_daily_store(day).value.best

    def list_checkpoints(self, *, relaxed: bool) -> list[int]:
        """Return the mazes at which a run may start. Normal runs unlock them for `relaxed` too."""
        file = self._store.value
        reached = [file.furthest, file.furthest_relaxed if relaxed else 1]
        for is_relaxed in {False, relaxed}:  # these tables predate the checkpoints
            table = self._progress.get_arcade_table(relaxed=is_relaxed, classic=True)
            reached += [row.first + row.mazes for row in table]
        return [number for number in CHECKPOINTS if number <= max(reached)]

    def save(self, run: SavedArcade) -> None:
        """Store `run`. If it replaces another run, record the score of that one."""
        self._finish_writing()
        if other := self._find_other_run(run):
            self._record_score(other)
        self._update(run.tally, run)
        self.poll()

    def start_saving(self, run: SavedArcade) -> None:
        """Run `save` in the background. Call `poll` in every frame."""

        def write() -> None:
            if self._find_other_run(run):  # only the window's thread may enter its score
                self._deferred_run = run
            else:
                self._update(run.tally, run)

        self._finish_writing()
        self._saver.submit(write)

    def poll(self) -> bool:
        """Report warnings, complete a deferred save, and return whether no write is pending."""
        is_idle = self._saver.poll(self._report)
        if is_idle and (run := self._deferred_run):
            self._deferred_run = None
            self.save(run)
        return is_idle

    def end(self, run: SavedArcade) -> int | None:
        """Record the score of `run` and delete its save. Return its index in the table, if any."""
        self._finish_writing()
        rank = self._record_score(run)
        self._update(run.tally, None)
        self.poll()
        return rank

    def _finish_writing(self) -> None:
        """Wait for pending writes, so that an earlier state cannot overwrite a later one."""
        self._saver.wait()
        self.poll()

    def _find_other_run(self, run: SavedArcade) -> SavedArcade | None:
        self._store.reload()
        stored = self.daily_run if run.tally.day else self.run
        return stored if stored and not stored.tally.is_same_run(run.tally) else None

    def _open_daily_store(self, day: date) -> JsonStore[_DailyFile]:
        return JsonStore(f"arcade-daily/{day}.json", _DailyFile, self._report)

    def _record_score(self, run: SavedArcade) -> int | None:
        def store_if_best(file: _DailyFile) -> None:
            if file.best is None or tally.score > file.best.tally.score:
                file.best = run

        tally = run.tally
        if not tally.score:
            return None
        if tally.day:
            self._open_daily_store(tally.day).update(store_if_best)
        return self._progress.add_arcade_score(tally.to_score(), relaxed=tally.relaxed)

    def _update(self, tally: ArcadeTally, run: SavedArcade | None) -> None:
        def apply_change(file: _ArcadeFile) -> None:
            field = "daily_run" if tally.day else "run"
            stored = getattr(file, field)
            if run or (stored and stored.tally.is_same_run(tally)):
                setattr(file, field, run and msgspec.structs.replace(run, saved_at=time.time()))
            if tally.relaxed:
                file.furthest_relaxed = max(file.furthest_relaxed, tally.number)
            else:
                file.furthest = max(file.furthest, tally.number)

        self._store.update(apply_change)
