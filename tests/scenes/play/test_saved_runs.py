"""An unfinished run stays saved when the player opens another screen or maze."""

import numpy as np
import pytest

from game.formats.native import share
from game.gameplay.saves.progress import Progress
from game.gameplay.saves.saved_runs import MAX_RUNS
from game.generators import Recipe
from game.maze import Maze
from game.runtime import clock
from game.scenes.routes import Arcade, Daily, Play, Resume
from game.search import search
from tests.gameplay.play_helpers import (
    SMALL_WINDOW,
    open_maze,
    press_and_wait,
    press_in_one_frame,
    wait_for_result,
    walk_to_exit,
)

LONG = "S" + "." * 30 + "E"
OTHER = Maze.from_text("S.\n.E", title="Other")


def quit_after_moves(game, moves):
    press_and_wait(game, *["right"] * moves)
    game.quit()
    game.session.progress.saved_runs.flush()


def list_saved_steps():
    return [run.steps for run in Progress(pytest.fail).saved_runs.runs]


def make_two_moves(game):
    press_in_one_frame(game, search(game.screen.run.maze).directions[:2].tolist())


def test_no_run_replaces_another_even_on_the_same_maze(launch):
    quit_after_moves(open_maze(launch, LONG), 3)
    quit_after_moves(open_maze(launch, LONG), 2)
    quit_after_moves(launch(Play(OTHER), SMALL_WINDOW), 1)
    assert list_saved_steps() == [1, 2, 3]
    game = launch(size=SMALL_WINDOW)
    game.click("Half-played mazes")
    game.press("down", "down", "return")
    assert game.screen.run.steps == 3
    quit_after_moves(game, 1)
    assert list_saved_steps() == [4, 1, 2]


def test_two_copies_of_the_game_keep_each_others_runs(launch):
    first, second = open_maze(launch, LONG), launch(Play(OTHER), SMALL_WINDOW)
    quit_after_moves(first, 2)
    quit_after_moves(second, 1)
    assert list_saved_steps() == [1, 2]


@pytest.mark.parametrize(("helped", "left"), [(False, []), (True, [3])])
def test_only_a_finish_without_help_retires_earlier_runs_on_its_maze(launch, helped, left):
    quit_after_moves(open_maze(launch, LONG), 3)
    game = open_maze(launch, LONG)
    game.press(*"h" * helped)
    walk_to_exit(game)
    game.session.progress.saved_runs.flush()
    assert list_saved_steps() == left


def test_the_shortest_run_makes_room_when_there_are_too_many(launch):
    game = open_maze(launch, LONG)
    for moves in [5, 1, *[2] * (MAX_RUNS - 1)]:
        press_in_one_frame(game, [0] * moves)
        game.paste(share.encode(game.screen.run.maze))
    game.session.progress.saved_runs.flush()
    assert list_saved_steps() == [*[2] * (MAX_RUNS - 1), 5]


@pytest.mark.parametrize(("then", "left"), [("right", [1, 60]), ("u", [60])])
def test_a_slip_onto_restart_does_not_lose_a_long_run(launch, then, left):
    game = open_maze(launch, "S" + "." * 70 + "E")
    press_in_one_frame(game, [0] * 60)
    press_and_wait(game, "r", then)
    quit_after_moves(game, 0)
    assert list_saved_steps() == left


def test_continue_remembers_how_a_random_maze_was_made(launch):
    mask = np.tri(6, 9, 4, dtype=bool)
    recipe = Recipe(15, 21, "wilson", 1, "8", {"loops": 0.5, "mask": mask})
    game = launch(Play(recipe.generate(), recipe=recipe), SMALL_WINDOW)
    make_two_moves(game)
    quit_after_moves(game, 0)
    game = launch(Resume(), SMALL_WINDOW)
    game.press("escape")
    game.click("New maze")
    again = game.screen.context.origin.recipe
    assert (again.rows, again.cols, again.algorithm, again.moves) == (15, 21, "wilson", "8")
    assert again.options["loops"] == 0.5
    assert (again.options["mask"] == mask).all()


def test_the_level_map_and_the_daily_maze_go_on_from_where_they_were_left(launch):
    game = launch(size=SMALL_WINDOW)
    game.click("Levels")
    game.press("return")
    game.click("No way back")
    make_two_moves(game)
    game.press("escape")
    game.click("Leave")
    game.click("No way back")
    assert game.screen.run.steps == 2
    game = launch(Daily(), SMALL_WINDOW)
    make_two_moves(game)
    quit_after_moves(game, 0)
    screen = launch(Daily(), SMALL_WINDOW).screen
    assert (screen.run.steps, screen.context.origin.day) == (2, clock.get_today())


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("method", ["drop", "paste"])
def test_a_maze_brought_in_during_play_opens_and_the_run_is_kept(launch, tmp_path, method, paused):
    (tmp_path / "other.clew").write_text(share.encode(OTHER))
    game = open_maze(launch, LONG)
    press_and_wait(game, "right", *["escape"] * paused)
    getattr(game, method)(tmp_path / "other.clew" if method == "drop" else share.encode(OTHER))
    assert game.title == "Other - Play - Clew"
    walk_to_exit(game)
    wait_for_result(game)
    game.paste(share.encode(OTHER))
    assert game.title == "Other - Play - Clew"
    game.session.progress.saved_runs.flush()
    assert list_saved_steps() == [1]


def test_an_arcade_run_waits_paused_under_a_pasted_maze(launch):
    game = launch(Arcade(), SMALL_WINDOW)
    arcade = game.screen.arcade
    game.press("left")
    game.paste(share.encode(OTHER))
    tick_count = arcade.chase.tick_count
    game.press("escape")
    game.click("Leave")
    game.wait(1, frame=0.25)
    assert arcade.chase.tick_count == tick_count
    game.click("Resume")
    assert game.screen.arcade is arcade
