"""One attempt at a maze: combines a run with its assistance, awards and autosave."""

import time
from uuid import uuid4

from msgspec.structs import replace

from game.gameplay.help.assistance import Assistance, Notice
from game.gameplay.help.level_analysis import LevelAnalysis
from game.gameplay.help.review import compute_record
from game.gameplay.run.animation import Ghost
from game.gameplay.run.move_sequence import MoveSequence
from game.gameplay.run.run import Run
from game.gameplay.run.walker import Walker, WalkerEvent
from game.gameplay.saves.identity import compute_maze_key
from game.gameplay.saves.progress import Award, Progress, Record, Stars
from game.gameplay.saves.saved_runs import Origin, SavedRun
from game.maze import Direction, Maze, Position
from game.runtime.autosave import AutosaveTimer
from game.runtime.jobs import JobSlot
from game.runtime.text import to_single_line

LOSS_NOTICE_DELAY_MOVES = 12  # moves in a puzzle between entering a trap and reporting it

_MIN_SAVE_INTERVAL = 0.3  # seconds
_CLOCK_SAVE_INTERVAL = 5  # seconds, if only the run's clock has changed
_MOVES_SAVED_PER_SECOND = 100_000  # lengthens the interval for a very long run
_MIN_STEPS_KEPT_ON_RESTART = 50  # such a run stays under Continue, as a restart may be accidental


def prepare_run(maze: Maze, saved: SavedRun | None = None) -> Run:
    """Create a `Run` on `maze`, resumed from `saved` if given, and fill the maze's caches.

    This is slow on a large maze, so call it in a job.
    """
    compute_maze_key(maze)
    maze.symbols  # noqa: B018 (cached from now on)
    run = Run(maze)
    if saved:
        run.resume(saved)
    return run


class Attempt:
    """A run with its input handling, analysis and award.

    With `progress=None` it is a trial run from the editor, and nothing is saved.
    """

    def __init__(
        self, run: Run, origin: Origin, progress: Progress | None, resumed: SavedRun | None = None
    ) -> None:
        self._id = resumed.id if resumed else uuid4().hex
        self.run, self.origin = run, origin
        self.walker = Walker(run)
        self.analysis = LevelAnalysis(run.maze)
        self.assistance = Assistance(self.walker, self.analysis)
        self.award: Award | None = None
        self.ghost: Ghost | None = None
        self.lost = False  # whether the HUD reports that the run cannot be won
        self._progress = progress
        self._run_before_restart: SavedRun | None = None  # for undo
        self._loss_check_key: object = None  # the inputs from which `lost` was last computed
        self._winnable_step_job = JobSlot[tuple[int, int]]()
        self._saved_version = self._get_version()
        self._autosave_timer = AutosaveTimer()
        self._autosave_timer.expire()

    @property
    def record(self) -> Record:
        return self._progress.get_record(self.run.maze) if self._progress else Record()

    def update(self, seconds: float) -> list[WalkerEvent | Notice]:
        """Advance by `seconds`, and return the events and notices that occurred."""
        helped = self.run.helped
        self._winnable_step_job.poll(lambda result: self._rewind_if_unchanged(*result))
        events: list[WalkerEvent | Notice] = [*self.walker.update(seconds)]
        self._update_analysis()
        events += self.assistance.update()
        self._update_lost(help_requested=Notice.NO_PATH in events)
        self.update_award()
        if self.run.helped != helped or self._is_save_due(seconds):
            self.save()
        return events

    def update_award(self) -> None:
        """Record the award of a won run once par is known, and again if a medal follows."""
        self._update_analysis()
        if not (self.run.won and (self.analysis.ready or self.run.helped)):
            return
        earned = compute_record(self.run, self.analysis)
        if self.award is None:
            self.award = self._add_run(earned)
        elif earned != self.award.earned:
            self._add_run(earned)
            self.award = Award(earned, self.award.before)

    def queue_move(self, direction: Direction) -> None:
        """Cancel auto-solve and click-to-walk, and queue one move in `direction`."""
        self.assistance.interrupt()
        self.walker.queue_move(direction)

    def undo(self) -> None:
        """Undo the last move or, before the first move, a restart."""
        if self.walker.caught:  # the move being animated was never added to the run
            self._rewind(self.run.steps)
        elif self.run.steps:
            self._rewind(self.run.steps - 1)
        elif self._run_before_restart and not self.run.started:
            self._rewind(0)
            self.run.resume(self._run_before_restart)
            if self._progress and self._id != self._run_before_restart.id:
                self._progress.saved_runs.delete(self._id)
            self._id = self._run_before_restart.id

    def redo(self) -> None:
        if (direction := self.run.next_redo) is not None:
            self.queue_move(direction)

    def undo_to_winnable(self) -> None:
        """Undo to the last state from which an exit is reachable, as soon as it is known."""
        run, analysis = self.run, self.analysis
        if analysis.knows_traps:
            self._rewind(analysis.find_last_winnable_step(run.route))
            return
        directions, changes = run.route.directions.copy(), run.changes

        def find_step() -> tuple[int, int]:
            route = MoveSequence.simulate(run.maze, run.maze.start, directions)
            return analysis.find_last_winnable_step(route), changes

        self._winnable_step_job.start(find_step)

    def request_hint(self) -> None:
        """Request a hint. It leads to the gems if theirs is the only star that is missing."""
        lacks_only_gems = self.record.stars == Stars(finish=True, gems=False, par=True)
        self.assistance.request_hint(seeks_gems=lacks_only_gems and not self.run.has_all_gems)

    def rewind_to_tile(self, tile: Position) -> bool:
        """Undo to the last step at or before `tile` on the taut thread.

        Return False if `tile` is the hero's position or is not on the thread.
        """
        run = self.run
        if tile == run.state.position or tile not in run.board.get_thread_tiles(run.state):
            return False
        moves = ((step, run.route.get_move(step)) for step in reversed(range(run.steps)))
        steps = (step for step, move in moves if tile in (move.before.position, *move.crossed))
        self._rewind(next(steps, 0))
        return True

    def restart(self) -> None:
        """Restart the run. A path that is still drawn marks the new run as helped."""
        self._finalize_award()
        if self.run.started:
            self._run_before_restart = None if self.run.won else self._create_snapshot()
            if self._run_before_restart and self.run.steps >= _MIN_STEPS_KEPT_ON_RESTART:
                self.save()
                self._id = uuid4().hex
        elif self._run_before_restart and self.run.helped:
            self._run_before_restart = replace(self._run_before_restart, helped=True)
        self._rewind(0)
        self.assistance.hints.clear()
        self.walker.animation = self.award = None
        self.run.restart()
        self.assistance.update()
        if self.ghost:
            self.load_ghost()  # the previous run may have replaced the fastest recording

    def mark_helped(self) -> None:
        """Mark an unfinished run as helped, before the editor or solve scene shows a solution."""
        self.run.helped |= not self.run.won
        self.save()

    def load_ghost(self) -> None:
        recording = self._progress.load_ghost(self.run.maze) if self._progress else None
        self.ghost = Ghost(self.run.maze, recording) if recording else None

    def save(self) -> None:
        if self._progress is None or self.award or self._get_version() == self._saved_version:
            return
        self._saved_version = self._get_version()
        self._autosave_timer.reset()
        run = self.run
        if run.started or run.helped or run.flags:
            self._progress.saved_runs.save(self._create_snapshot(), run.maze, self.origin.recipe)
        else:
            self._progress.saved_runs.delete(self._id)

    def close(self) -> None:
        self._finalize_award()
        self.save()
        self._winnable_step_job.cancel()
        self.assistance.close()
        self.analysis.close()

    @property
    def _is_medal_candidate(self) -> bool:
        return bool(self.run.gems) and self.run.has_all_gems

    def _finalize_award(self) -> None:
        """Block until par and the gem route are computed, then record the award of a won run."""
        if self.run.won and self._progress and not self.run.helped:
            self.analysis.wait(gems=self._is_medal_candidate)
        self.update_award()

    def _update_analysis(self) -> None:
        self.analysis.update(gems=self._is_medal_candidate)
        if self.analysis.shortest:
            self.assistance.shortest.set_initial_path(self.analysis.shortest)
            if not self.assistance.hints.seeks_gems:
                self.assistance.hints.finder.set_initial_path(self.analysis.shortest)

    def _update_lost(self, *, help_requested: bool) -> None:
        """Update `lost`. In a puzzle, reporting a trap at once would reveal the solution, so it is
        reported only if `help_requested`, no move is legal, or `LOSS_NOTICE_DELAY_MOVES` have
        passed.
        """
        run, analysis = self.run, self.analysis
        if self._loss_check_key == (run.changes, analysis.knows_traps) and not help_requested:
            return
        self._loss_check_key = run.changes, analysis.knows_traps
        if not run.maze.is_puzzle:
            self.lost = help_requested or analysis.is_trap(run.state)
            return
        run.helped |= help_requested and not (self.lost or analysis.unsolvable)
        is_stuck = not any(run.try_move(direction).made for direction in run.maze.actions)
        earlier = run.route.get_state(max(run.steps - LOSS_NOTICE_DELAY_MOVES, 0))
        known = self.lost or analysis.is_trap(earlier)
        self.lost = not run.won and (
            help_requested or is_stuck or (known and analysis.is_trap(run.state))
        )

    def _create_snapshot(self) -> SavedRun:
        run = self.run
        path = str(self.origin.path.absolute()) if self.origin.path else ""
        return SavedRun(
            id=self._id,
            key=compute_maze_key(run.maze),
            saved_at=time.time(),
            title=to_single_line(run.maze.title),
            path=path if path and path.isprintable() else None,  # JSON cannot encode surrogates
            day=self.origin.day,
            recording=run.create_recording(),
            seconds=run.seconds,
            helped=run.helped,
            flags=tuple(run.flags),
        )

    def _rewind(self, steps: int) -> None:
        self.assistance.interrupt()
        self.walker.rewind(steps)

    def _rewind_if_unchanged(self, steps: int, changes: int) -> None:
        if changes == self.run.changes:
            self._rewind(steps)

    def _add_run(self, earned: Record) -> Award:
        run, progress = self.run, self._progress
        if progress is None:
            return Award(earned, earned)
        recording = None if run.helped else run.create_recording()
        award = progress.add_run(run.maze, earned, recording, self.origin.day)
        progress.saved_runs.delete(self._id)
        while not run.helped and (superseded := progress.saved_runs.find_run(run.maze)):
            progress.saved_runs.delete(superseded.id)
        return award

    def _get_version(self) -> tuple[float, ...]:
        """Return a value that changes with the saved data. Its last element is the clock."""
        run = self.run
        return run.changes, run.helped, run.seconds

    def _is_save_due(self, seconds: float) -> bool:
        only_clock = self._get_version()[:-1] == self._saved_version[:-1]
        interval = _CLOCK_SAVE_INTERVAL if only_clock else _MIN_SAVE_INTERVAL
        delay = max(interval, self.run.steps / _MOVES_SAVED_PER_SECOND)
        is_due = self._autosave_timer.tick(seconds, delay)
        return self._progress is not None and self._progress.saved_runs.poll() and is_due
