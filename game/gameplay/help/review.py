"""Evaluates a finished run: its record, its achievement and its first suboptimal move."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from typing import Self

import numpy as np

from game.gameplay.help.level_analysis import LevelAnalysis
from game.gameplay.run.move_sequence import MoveSequence
from game.gameplay.run.run import Run
from game.gameplay.saves.progress import Record, Stars
from game.maze import Position, TooManyStatesError


class Achievement(Enum):
    """The highest achievement of a run."""

    AUTO_SOLVED = auto()
    FINISHED = auto()
    ALL_GEMS = auto()
    PAR = auto()
    MEDAL = auto()


def compute_record(run: Run, analysis: LevelAnalysis) -> Record:
    """Return the `Record` that `run` earned.

    A helped run has no step count, time, par star or medal. An auto-solved run earns no star.
    """
    if run.auto_solved:
        return Record(passed=True)
    if run.helped:
        return Record(Stars(finish=True, gems=run.has_all_gems), passed=True)
    stars = Stars(True, run.has_all_gems, run.steps == analysis.par)
    medal = bool(run.gems) and run.has_all_gems and run.steps in (analysis.par, analysis.gem_par)
    return Record(stars, run.steps, round(run.seconds, 2), medal=medal, passed=True)


def classify_achievement(run: Run, earned: Record) -> Achievement:
    if run.auto_solved:
        return Achievement.AUTO_SOLVED
    if earned.medal:
        return Achievement.MEDAL
    if earned.stars.par:
        return Achievement.PAR
    return Achievement.ALL_GEMS if run.gems and run.has_all_gems else Achievement.FINISHED


def is_gem_run(run: Run, analysis: LevelAnalysis) -> bool:
    """Return whether `run` is compared with the best all-gems route instead of with par."""
    return bool(run.gems) and run.has_all_gems and run.steps != analysis.par


def format_result_line(name: str | date, run: Run, earned: Record, par: int | None) -> str:
    """Return a shareable summary, such as `Clew 2027-01-04 ★★☆ 34/31`."""
    stars = ("★" * sum(earned.stars)).ljust(len(earned.stars), "☆") + "🏅" * earned.medal
    return f"Clew {name} {stars} {run.steps}" + ("" if par is None else f"/{par}")


@dataclass(frozen=True)
class Review:
    """A run's `route` and the `best` route with the same goal."""

    route: MoveSequence
    best: MoveSequence
    wrong_turn: int | None = None  # the index of the first move that made par unreachable

    @classmethod
    def compare_with_par(cls, route: MoveSequence, analysis: LevelAnalysis) -> Self:
        """Return a review whose `best` is the shortest path that shares the longest prefix with
        `route`. It runs several searches, so call it in a job.
        """
        assert analysis.shortest is not None
        par = analysis.shortest.steps

        def exceeds_par(steps: int) -> bool:
            remainder = analysis.find_shortest_path(route.get_state(steps))
            return remainder is None or steps + remainder.steps > par

        try:
            wrong_turn = bisect_left(range(min(route.steps, par) + 1), True, key=exceeds_par) - 1
            remainder = analysis.find_shortest_path(route.get_state(wrong_turn))
        except TooManyStatesError:
            return cls(route, analysis.shortest)
        assert remainder is not None
        directions = np.concatenate([route.directions[:wrong_turn], remainder.directions])
        return cls(
            route, MoveSequence.simulate(route.maze, route.maze.start, directions), wrong_turn
        )

    @property
    def wrong_turn_position(self) -> Position | None:
        return None if self.wrong_turn is None else self.route.get_state(self.wrong_turn).position
