"""An arcade run, and the replay of one.

The rules advance in ticks of a fixed length, whatever the frame rate. A seed and the same inputs at
the same ticks therefore give the same run, and a slow frame cannot skip a collision.
"""

import copy
import random
from collections import deque
from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import Self

from game.gameplay.arcade import perks
from game.gameplay.arcade.chase import TICK, ArcadeEvent, Chase
from game.gameplay.arcade.perks import Perk
from game.gameplay.arcade.saved import ArcadeInput, ArcadeTally, MazeRecording, SavedArcade
from game.runtime.jobs import checkpoint


class _TickClock:
    _remainder = 0.0  # seconds

    def count_ticks(self, seconds: float) -> int:
        """Add `seconds`, and return the number of ticks that have become due."""
        # The margin keeps a rounding error from deferring a tick to the next frame.
        count = int((self._remainder + seconds) / TICK + 1e-6)
        self._remainder += seconds - count * TICK
        return count


class ArcadeRun:
    """Starts or resumes `saved`.

    The current maze is restored by replaying its recording. If there is none, or if it does not
    reproduce `saved.tally` because the rules have changed, the maze starts again with that tally.
    """

    def __init__(self, saved: SavedArcade) -> None:
        self.is_paused = True  # until the next input
        self._clock = _TickClock()
        self._recordings = list(saved.recordings)  # of the mazes before the current one
        if self._recordings and self._recordings[-1].start.number == saved.tally.number:
            self.chase = Chase(copy.deepcopy(self._recordings[-1].start))
            for _events in _replay_ticks(self.chase, self._recordings.pop()):
                checkpoint()
            if self.chase.tally == saved.tally:
                return
        self.chase = Chase(copy.deepcopy(saved.tally))

    @classmethod
    def start(cls, *, relaxed: bool = False, first: int = 1, day: date | None = None) -> Self:
        """Start a random run at maze `first`, or the daily run of `day`, which has no options."""
        run_id = random.getrandbits(32)
        if day:
            return cls(SavedArcade(ArcadeTally(day.toordinal(), day=day, run_id=run_id)))
        return cls(SavedArcade(ArcadeTally(run_id, relaxed, first, first, run_id=run_id)))

    @property
    def tally(self) -> ArcadeTally:
        return self.chase.tally

    @property
    def is_started(self) -> bool:
        """Whether there is any progress to save."""
        return bool(self.tally.score or self.tally.cleared or self.chase.tick_count)

    @property
    def is_waiting(self) -> bool:
        """Whether nothing moves until the next input."""
        return self.chase.is_waiting or (
            self.is_paused and not (self.chase.captor or self.chase.is_cleared)
        )

    @property
    def offer(self) -> list[Perk]:
        """The perks to choose from, if a choice is due. Input is ignored until it is made."""
        if len(self.tally.perks) >= (self.chase.number - 1) // perks.MAZES_PER_PERK:
            return []
        return perks.sample_perks(self.tally.seed, self.tally.perks)

    def choose_perk(self, perk: Perk) -> None:
        self.tally.perks.append(perk)
        self.chase = Chase(self.tally)

    def apply_input(self, value: ArcadeInput) -> None:
        """Steer the hero towards `value`, a direction or a position."""
        if not self.offer:
            self.is_paused = False
            self.chase.apply_input(value)

    def update(self, seconds: float) -> list[ArcadeEvent]:
        """Advance by `seconds`, and return the events. `chase` is replaced after a cleared maze."""
        if self.is_waiting:
            return []
        events = []
        for _index in range(self._clock.count_ticks(seconds)):
            events += self.chase.tick()
        if self.chase.is_cleared and self.chase.is_finished:
            self._recordings.append(self.chase.create_recording())
            self.chase = Chase(self.tally)
        return events

    def create_snapshot(self) -> SavedArcade:
        """Return the run's state. Only a daily run includes the recordings of earlier mazes."""
        earlier = self._recordings if self.tally.day else []
        return SavedArcade(copy.deepcopy(self.tally), [*earlier, self.chase.create_recording()])


class ArcadeReplay:
    """Plays back the recordings of `saved`, of which there must be at least one."""

    def __init__(self, saved: SavedArcade) -> None:
        self.is_finished = False
        self._clock = _TickClock()
        self._recordings = deque(saved.recordings)
        self.skip_maze()

    def skip_maze(self) -> None:
        """Go to the start of the next maze, or set `is_finished` if there is none."""
        self.is_finished = not self._recordings
        if self._recordings:
            recording = self._recordings.popleft()
            self.chase = Chase(copy.deepcopy(recording.start))
            self._ticks = _replay_ticks(self.chase, recording)

    def update(self, seconds: float) -> list[ArcadeEvent]:
        """Advance by `seconds`, and return the events."""
        count = self._clock.count_ticks(seconds)
        ticks = list(islice(self._ticks, count))
        if count and not ticks:
            self.skip_maze()
        return [event for events in ticks for event in events]


def _replay_ticks(chase: Chase, recording: MazeRecording) -> Iterator[list[ArcadeEvent]]:
    """Apply the inputs of `recording` to the new `chase`, and yield the events of each tick."""
    inputs = deque(recording.inputs)
    while True:
        while inputs and inputs[0][0] <= chase.tick_count:
            chase.apply_input(inputs.popleft()[1])
        if chase.tick_count >= recording.tick_count or chase.is_waiting or chase.is_finished:
            return
        yield chase.tick()
