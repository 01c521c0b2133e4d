"""The playback position and speed of a replay."""

_MIN_DURATION_SECONDS = 2  # duration of the whole replay at the maximum speed
_DEFAULT_DURATION_SECONDS = 20  # approximate duration at the default speed
_MIN_DEFAULT_SPEED = 4


class Playback:
    """Advances over the steps 0 to `last_step`."""

    def __init__(self, last_step: int = 0) -> None:
        self.last_step = last_step
        self.playing = False
        self._paced_steps = last_step  # the step count that determines the default speed
        self._time = 0.0
        self._chosen_speed: float | None = None

    @property
    def step(self) -> int:
        return int(self._time)

    @property
    def ended(self) -> bool:
        return self.step == self.last_step

    @property
    def speeds(self) -> list[float]:
        """The selectable speeds in steps per second, doubling from 1."""
        max_speed = max(self.last_step / _MIN_DURATION_SECONDS, 1)
        return [*(2.0**power for power in range(32) if 2**power < max_speed), max_speed]

    @property
    def speed(self) -> float:
        requested = self._chosen_speed or max(
            self._paced_steps / _DEFAULT_DURATION_SECONDS, _MIN_DEFAULT_SPEED
        )
        return next((speed for speed in self.speeds if speed >= requested), self.speeds[-1])

    def change_speed(self, notches: int) -> None:
        speeds = self.speeds
        index = speeds.index(self.speed) + notches
        self._chosen_speed = speeds[min(max(index, 0), len(speeds) - 1)]

    def resize(self, last_step: int, paced_steps: int | None = None) -> None:
        """Set `last_step`, keeping the current step, or staying at the end if playback had ended.

        The default speed is chosen for `paced_steps`, which is smaller beside a solver that loops.
        """
        self._paced_steps = last_step if paced_steps is None else paced_steps
        step = last_step if self.ended and self.last_step else min(self.step, last_step)
        self.last_step, self._time = last_step, float(step)

    def seek(self, step: int) -> None:
        """Pause at `step`, clamped to the valid range."""
        self.playing = False
        self._time = float(min(max(step, 0), self.last_step))

    def toggle(self) -> None:
        """Play or pause. At the end, restart from step 0."""
        if self.ended:
            self.seek(0)
        self.playing = not self.playing

    def advance(self, seconds: float) -> None:
        if self.playing:
            self._time = min(self._time + seconds * self.speed, self.last_step)
            self.playing = not self.ended
