"""The daily maze, generated from the date alone so that all players get the same one.

Players compare results, so the maze of a date should not change. To change the weekly schedule,
add a table and the first date to which it applies. Before changing the `puzzle` generator, write
the mazes of past dates to `levels/daily/`. Stars and streaks are stored by date, and a saved run
stores its maze, so neither depends on the generator.
"""

import threading
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from game.formats.native.level import read_blueprint, write_level
from game.generators import generate
from game.maze import Maze
from game.runtime.errors import MazeError
from game.runtime.i18n import N_
from game.runtime.resources import LEVELS
from game.runtime.user_files import get_user_data_directory, write_atomically

FIRST_DAY = date(2026, 1, 1)  # the earliest date in the calendar
FIRST_PUZZLE_DAY = date(2027, 1, 4)  # earlier dates use `_QUEST_WEEK`
FIRST_THREAD_DAY = date(2027, 2, 1)  # earlier dates use `_PUZZLE_WEEK`

_generation_lock = threading.Lock()


class DailyPlan(NamedTuple):
    """The generator options and appearance of one weekday's maze."""

    title: str
    world: str
    mechanics: str
    difficulty: int
    fog: int = 0


_QUEST_WEEK = (  # from Monday
    DailyPlan(N_("Gems"), "courtyard", "gems", 3),
    DailyPlan(N_("Keys and doors"), "garden", "gems keys", 3),
    DailyPlan(N_("Ice"), "glacier", "gems ice", 4),
    DailyPlan(N_("Portals"), "observatory", "gems portals one-ways", 4),
    DailyPlan(N_("Fog"), "depths", "gems keys", 2, fog=5),
    DailyPlan(N_("Keys and portals"), "garden", "gems keys portals one-ways", 5),
    DailyPlan(N_("Keys, ice and portals"), "glacier", "gems keys ice portals one-ways", 5),
)
_PUZZLE_WEEK = (
    DailyPlan(N_("The minotaur"), "labyrinth", "minotaur", 1),
    DailyPlan(N_("Taut thread on ice"), "loom", "taut ice", 2),
    DailyPlan(N_("The minotaur on ice"), "glacier", "minotaur ice", 3),
    DailyPlan(N_("Levers"), "clockwork", "levers", 3),
    DailyPlan(N_("The minotaur"), "garden", "minotaur", 4),
    DailyPlan(N_("Minotaur and taut thread"), "depths", "minotaur taut", 4),
    DailyPlan(N_("Minotaur and levers"), "palace", "minotaur levers", 5),
)
_THREAD_WEEK = (
    DailyPlan(N_("The minotaur"), "labyrinth", "minotaur", 1),
    DailyPlan(N_("Taut thread on plates"), "loom", "taut plates", 2),
    DailyPlan(N_("Crates on ice"), "glacier", "crates ice", 3),
    DailyPlan(N_("The minotaur and plates"), "garden", "minotaur plates", 3),
    DailyPlan(N_("Scissors and plates"), "observatory", "taut scissors plates", 4),
    DailyPlan(N_("A crate and the taut thread"), "clockwork", "taut crates plates", 4),
    DailyPlan(N_("Pen the minotaur"), "palace", "minotaur taut pen", 5),
)


def get_daily_plan(day: date) -> DailyPlan:
    if day >= FIRST_THREAD_DAY:
        return _THREAD_WEEK[day.weekday()]
    return (_QUEST_WEEK if day < FIRST_PUZZLE_DAY else _PUZZLE_WEEK)[day.weekday()]


def load_daily_maze(day: date) -> Maze:
    """Return the maze of `day` from the shipped files or the cache, or generate and cache it.

    Generation takes up to a few seconds, so call this in a job.
    """
    path = get_user_data_directory() / "daily" / f"{day}.toml"
    with _generation_lock:  # a second caller waits for the background prefetch
        for stored in (LEVELS / "daily" / f"puzzle-{day}.toml", path):
            with suppress(OSError, MazeError):
                return Maze.from_blueprint(read_blueprint(stored.read_bytes()))
        maze = generate_daily(day)
        with suppress(OSError):  # the cache is optional
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, write_level(maze))
        return maze


@lru_cache(maxsize=8)
def generate_daily(day: date) -> Maze:
    plan, seed = get_daily_plan(day), day.toordinal()
    options = {"mechanics": plan.mechanics, "difficulty": plan.difficulty}
    if day < FIRST_PUZZLE_DAY:
        maze = generate(19, 33, "quest", seed, "4", loops=0.2, **options)
        return replace(maze, title=N_("Daily maze"), fog=plan.fog)
    maze = generate(9, 11, "puzzle", seed, "4", **options)
    return replace(maze, title=N_("Daily maze"), world=plan.world)
