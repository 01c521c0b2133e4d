"""What every benchmark module shares: a timer and a row of the table."""

import gc
import time
from dataclasses import dataclass

_SCALES = {"s": [(1, "s"), (1e-3, "ms"), (1e-6, "µs")]}


@dataclass(frozen=True)
class Row:
    """One result. Give at most one target: `min_speedup` for peer / ours, or `max_cost` for ours /
    peer.

    Without a peer, `max_cost` bounds `ours` itself.
    """

    operation: str
    workload: str
    ours: float
    peer: float | None = None
    peer_name: str = ""
    min_speedup: float | None = None
    max_cost: float | None = None
    unit: str = "s"

    @property
    def is_target_met(self):
        """Whether the target was met, or None if there is none."""
        if self.min_speedup is not None:
            return self.peer / self.ours >= self.min_speedup
        if self.max_cost is not None:
            return self.ours / (self.peer or 1) <= self.max_cost
        return None

    def format_cells(self):
        peer = ratio = target = ""
        if self.peer is not None:
            peer = f"{self._format_amount(self.peer)} {self.peer_name}".strip()
            if self.max_cost is None:
                ratio = f"{self.peer / self.ours:.1f}× as fast"
            else:
                ratio = f"{self.ours / self.peer:.2f}× the cost"
        if self.min_speedup is not None:
            target = f"≥ {self.min_speedup:g}×"
        elif self.max_cost is not None:
            target = f"≤ {self.max_cost:g}×" if peer else f"≤ {self._format_amount(self.max_cost)}"
        verdict = {True: "met", False: "MISSED", None: ""}[self.is_target_met]
        return [
            self.operation,
            self.workload,
            self._format_amount(self.ours),
            peer,
            ratio,
            target,
            verdict,
        ]

    def _format_amount(self, value):
        scales = _SCALES.get(self.unit, [(1, self.unit)])
        scale, unit = next((pair for pair in scales if value >= pair[0]), scales[-1])
        return f"{value / scale:.{1 if value >= 10 * scale else 2}f} {unit}"


def measure_best_time(work, repeats=5, clock=time.process_time):
    """Return the minimum of `repeats` timings of `work()` in seconds, and its result.

    The default `clock` counts this process only: pass `time.perf_counter` to time another one.
    """
    timings = []
    gc.collect()
    for _ in range(repeats):
        result = None  # free the last one outside the timing
        start_time = clock()
        result = work()
        timings.append(clock() - start_time)
    return min(timings), result
