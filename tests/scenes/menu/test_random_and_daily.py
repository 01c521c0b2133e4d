"""The presets of Random maze, and the daily maze with its calendar."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from game.gameplay import daily
from game.gameplay.daily import FIRST_PUZZLE_DAY, get_daily_plan, load_daily_maze
from game.gameplay.saves.identity import compute_maze_key
from game.gameplay.saves.progress import Progress, Record, Stars
from game.generators import Recipe
from game.runtime import clock
from game.scenes.menu.random_maze import PRESETS
from game.scenes.routes import Daily
from game.search import search
from game.ui import Leave
from tests.gameplay.play_helpers import SMALL_WINDOW, press_in_one_frame

SEED = 3  # its puzzle is found quickly
SOLVED = Record(Stars(finish=True))


def play_first_move(game):
    press_in_one_frame(game, search(game.screen.run.maze).directions[:1].tolist())


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.title)
def test_a_preset_is_played_at_one_click(launch, monkeypatch, preset):
    monkeypatch.setattr(Recipe, "replace_seed", lambda recipe: replace(recipe, seed=SEED))
    game = launch(size=SMALL_WINDOW)
    game.click("Random maze")
    game.click(preset.title)
    maze = game.screen.run.maze
    assert (maze.rows, maze.cols) == (preset.recipe.rows, preset.recipe.cols)
    assert search(maze).steps


def test_a_run_in_a_built_in_shape_can_be_continued(launch):
    game = launch(size=SMALL_WINDOW)
    for label in ("Random maze", "More options…", "Shape: Rectangle", "Heart", "Play"):
        game.click(label)
    play_first_move(game)
    game.close()
    game = launch(size=SMALL_WINDOW)
    game.click("Continue")
    assert (game.screen.run.steps, game.screen.context.origin.recipe.options["mask"]) == (
        1,
        "heart",
    )


def test_the_calendar_opens_past_days_only(launch):
    today, game = clock.get_today(), launch(size=SMALL_WINDOW)
    game.click("Daily maze")
    assert str(today + timedelta(1)) not in game.labels
    game.click("Previous month")
    past = today.replace(day=1) - timedelta(1)
    game.click(str(past))
    assert game.screen.context.origin.day == past
    game.app.stack.apply(Leave())
    game.wait_until_idle()
    game.press("return")  # the calendar is back, on that day
    assert game.screen.context.origin.day == past


def test_a_day_is_made_once_and_again_only_if_its_file_is_damaged(home, monkeypatch):
    day = date(2027, 1, 11)
    made = load_daily_maze(day)
    with monkeypatch.context() as later:
        later.delattr(daily, "generate_daily")
        kept = load_daily_maze(day)
    assert (compute_maze_key(kept), kept.title, kept.world) == (
        compute_maze_key(made),
        made.title,
        made.world,
    )
    (home / "daily" / "2027-01-11.toml").write_text("grid = ")
    assert compute_maze_key(load_daily_maze(day)) == compute_maze_key(made)


def test_released_days_keep_their_mazes():
    keys = [
        compute_maze_key(load_daily_maze(date(2026, 12, 28) + timedelta(day)))[:8]
        for day in range(7)
    ]
    assert " ".join(keys) == "05012278 7639d620 2df0a492 27740069 6ac54e8c e7dfe81f 98f60cd2"


def test_the_puzzles_rise_through_the_week_and_never_change():
    week = [FIRST_PUZZLE_DAY + timedelta(day) for day in range(7)]
    difficulties = [get_daily_plan(day).difficulty for day in week]
    assert (difficulties[0], difficulties[-1], sorted(difficulties)) == (1, 5, difficulties)
    mazes = [load_daily_maze(day) for day in week[:3]]  # the later ones take seconds to find
    assert " ".join(compute_maze_key(maze)[:6] for maze in mazes) == "4d6040 b8f273 f62e52"
    assert all(search(maze).found for maze in mazes)


def test_a_day_that_an_older_release_began_goes_on_in_its_maze(launch, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(daily, "FIRST_PUZZLE_DAY", date.max)
        older.setattr("game.scenes.play.opening.load_daily_maze", daily.generate_daily.__wrapped__)
        game = launch(Daily(FIRST_PUZZLE_DAY), SMALL_WINDOW)
        play_first_move(game)
        game.close()
    run = launch(Daily(FIRST_PUZZLE_DAY), SMALL_WINDOW).screen.run
    assert (run.steps, compute_maze_key(run.maze)[:8]) == (1, "77ba4940")


def test_a_day_without_a_star_is_no_day_of_a_streak():
    progress, today = Progress(pytest.fail), date(2027, 1, 3)
    for ago, record in enumerate((SOLVED, Record(passed=True), SOLVED)):
        day = today - timedelta(ago)
        progress.add_run(load_daily_maze(day), record, None, day)
    assert progress.count_daily_streak(today) == 1
