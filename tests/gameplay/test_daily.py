"""Daily results do not depend on the generator."""

from datetime import date, timedelta

import pytest

from game.gameplay import daily
from game.gameplay.saves.identity import compute_maze_key
from game.maze import Maze
from game.scenes.routes import Daily
from tests.gameplay.play_helpers import SMALL_WINDOW, press_and_wait, walk_to_exit


def test_published_puzzles_are_not_generated_again(monkeypatch):
    monkeypatch.setattr(daily, "generate_daily", pytest.fail)
    mazes = [daily.load_daily_maze(date(2027, 1, day)) for day in range(4, 9)]
    keys = " ".join(compute_maze_key(maze)[:6] for maze in mazes)
    assert keys == "4d6040 b8f273 f62e52 ad3168 427de3"


def test_stars_streaks_and_saved_runs_survive_a_new_generator(launch, monkeypatch, home):
    *solved_days, today = (date(2027, 2, 1) + timedelta(offset) for offset in range(3))
    monkeypatch.setattr(daily, "generate_daily", lambda _day: Maze.from_text("S..E"))
    for day in solved_days:
        walk_to_exit(launch(Daily(day), SMALL_WINDOW))
    game = launch(Daily(today), SMALL_WINDOW)
    press_and_wait(game, "right")
    game.close()
    monkeypatch.setattr(daily, "generate_daily", lambda _day: Maze.from_text("E.S"))
    for day in (*solved_days, today):
        (home / "daily" / f"{day}.toml").unlink()
    game = launch(Daily(today), SMALL_WINDOW)
    progress, run = game.session.progress, game.screen.run
    assert (run.maze.symbols.tobytes(), run.steps) == (b"S..E", 1)
    assert all(all(progress.get_daily_record(day).stars) for day in solved_days)
    assert progress.count_daily_streak(today) == 2


def test_the_newer_rules_start_on_their_first_day():
    first_day = date(2027, 2, 1)
    sunday_before, sunday_after = (first_day + timedelta(offset) for offset in (-1, 6))
    assert daily.get_daily_plan(sunday_before).mechanics == "minotaur levers"
    assert daily.generate_daily(sunday_after).pen
