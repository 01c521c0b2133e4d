"""Star totals, and the optional levels and yarns that they unlock."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from game import art
from game.formats.pack import Pack, PackLevel
from game.gameplay import campaign
from game.gameplay.saves.progress import Progress, Stars
from game.runtime.errors import MazeError
from game.runtime.jobs import checkpoint

STARS_PER_LEVEL = len(Stars._fields)


# The stars that unlock each yarn. A user's pack does not count, since it may be trivial.
YARN_STARS = dict(zip(art.YARNS, (0, 6, 15, 30, 50, 80, 115, 155, 200, 260), strict=True))


@dataclass
class LevelTotals:
    """The sums of the player's records over a set of levels."""

    levels: int = 0
    playable: int = 0
    passed: int = 0
    solved: int = 0  # by the player, not by auto-solve
    stars: int = 0
    medals: int = 0
    steps: int = 0  # of the best runs

    @property
    def max_stars(self) -> int:
        return STARS_PER_LEVEL * self.levels

    @property
    def complete(self) -> bool:
        return 0 < self.levels == self.solved


def sum_results(levels: Iterable[PackLevel], progress: Progress) -> LevelTotals:
    """Sum the records in `progress` over `levels`.

    It parses each level, so use a job for a user's pack.
    """
    total = LevelTotals()
    for level in levels:
        checkpoint()
        total.levels += 1
        with suppress(MazeError):  # an unfinished level has no record
            record = progress.get_record(level.maze)
            total.playable += 1
            total.passed += progress.has_passed(level.maze)
            total.solved += record.stars.finish
            total.stars += sum(record.stars)
            total.medals += record.medal
            total.steps += record.steps or 0
    return total


def find_first_unfinished(levels: Iterable[PackLevel], progress: Progress) -> PackLevel | None:
    return next((level for level in levels if not sum_results([level], progress).passed), None)


def choose_level_to_play(progress: Progress, last: PackLevel | None = None) -> PackLevel:
    """Return the first unfinished main level at or after `last`, wrapping around."""
    levels = campaign.list_main_levels()
    if last and last.optional and last.pack in campaign.load_worlds():
        last = last.pack.levels[0]
    start = levels.index(last) if last in levels else 0
    return find_first_unfinished(levels[start:] + levels[:start], progress) or levels[0]


def compute_required_stars(level: PackLevel) -> int:
    """Return the number of stars in its pack that unlocks `level`.

    The first optional level requires half of the main levels' stars, and later ones linearly more.
    With 9 main and 3 optional levels, that is 14, 18 and 23 of 27.
    """
    if not level.optional:
        return 0
    main = len(level.pack.main_levels)
    fraction = (1 + (level.number - main - 1) / len(level.pack.optional_levels)) / 2
    return math.ceil(round(STARS_PER_LEVEL * main * fraction, 6))


@dataclass
class PackProgress:
    """The player's progress in one world or pack."""

    main: LevelTotals = field(default_factory=LevelTotals)
    total: LevelTotals = field(default_factory=LevelTotals)  # with the optional levels
    open_levels: list[PackLevel] = field(default_factory=list)  # optional, and not yet passed
    stars_missing: int = 0  # to unlock the next optional level, if any


def compute_pack_progress(pack: Pack, progress: Progress) -> PackProgress:
    total = sum_results(pack.levels, progress)
    missing = {level: compute_required_stars(level) - total.stars for level in pack.optional_levels}
    unlocked = {
        level: sum_results([level], progress) for level, stars in missing.items() if stars <= 0
    }
    return PackProgress(
        sum_results(pack.main_levels, progress),
        total,
        [level for level, result in unlocked.items() if result.playable and not result.passed],
        min((stars for stars in missing.values() if stars > 0), default=0),
    )


def count_campaign_stars(progress: Progress) -> int:
    """Return the stars that count towards yarns: those of the campaign and the classic mazes."""
    levels = campaign.list_campaign_levels() + campaign.load_classic().levels
    return sum_results(levels, progress).stars


def find_unlocked_rewards(
    stars: int, level: PackLevel, progress: Progress
) -> tuple[int, list[str]]:
    """Return the optional level count and the yarns that `stars` new stars on `level` unlocked."""
    pack = level.pack
    pack_stars = sum_results(pack.levels, progress).stars if pack.optional_levels else 0
    levels = sum(
        pack_stars - stars < compute_required_stars(other) <= pack_stars
        for other in pack.optional_levels
    )
    if pack not in (*campaign.load_worlds(), campaign.load_classic()):
        return levels, []
    total = count_campaign_stars(progress)
    return levels, [
        yarn for yarn, required in YARN_STARS.items() if total - stars < required <= total
    ]
