"""The pause menu, the result screen, and navigation from both."""

import threading

import pygame
import pytest

from game.analysis.gems import find_optimal_gem_route
from game.formats import load
from game.gameplay.campaign import list_campaign_levels
from game.gameplay.daily import load_daily_maze
from game.gameplay.saves.identity import compute_maze_key
from game.generators import Recipe
from game.maze import Direction, Maze
from game.runtime import clock
from game.scenes.routes import Daily, Edit, Play
from tests.gameplay.play_helpers import (
    SMALL_WINDOW,
    get_position,
    open_maze,
    press_and_wait,
    press_in_one_frame,
    wait_for_result,
    walk_to_exit,
)

GEM_OFF_PATH = "S..E\n#*##"


def test_stars_add_up_over_runs(launch):
    game = open_maze(launch, GEM_OFF_PATH)
    progress, maze = game.session.progress, game.screen.run.maze
    press_and_wait(game, "right", "down", "up", "right", "right")
    wait_for_result(game)
    assert progress.get_stars(maze) == (True, True, False)
    game.click("Retry")
    walk_to_exit(game)
    assert wait_for_result(game).card.verdict == "A new record!"
    assert (progress.get_stars(maze), progress.get_record(maze).steps) == ((True, True, True), 3)


def test_the_first_wrong_turn_is_where_par_was_lost_not_where_bfs_differs(launch):
    game = open_maze(launch, "S..\n...\n..E")
    press_and_wait(game, "right", "right", "down", "left", "down", "right")
    result = wait_for_result(game)
    assert result.review is None  # the solution is shown only on request
    game.click("Show me")
    review = result.review
    assert (review.wrong_turn, review.wrong_turn_position) == (3, (1, 2))
    assert review.best.positions.tolist() == [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]


def test_the_best_run_for_the_gems_earns_a_medal_and_no_reproach(launch, texts):
    game = open_maze(launch, GEM_OFF_PATH)
    press_and_wait(game, "right", "down", "up", "right", "right")
    assert wait_for_result(game).card.heading == "A flawless haul!"
    assert game.session.progress.get_record(game.screen.run.maze).medal
    assert not any(text.endswith(" over") for text in texts(game))
    assert "Show me" not in game.labels


def test_a_longer_run_for_the_gems_is_measured_against_the_best_one(launch, texts):
    game = open_maze(launch, GEM_OFF_PATH)
    press_and_wait(game, "right", "down", "up", "left", "right", "right", "right")
    result = wait_for_result(game)
    assert (result.card.heading, result.card.award.earned.medal) == ("Every gem!", False)
    assert [text for text in texts(game) if text.endswith(" over")] == ["2 over"]
    game.press("b")
    assert (result.review.best.steps, result.review.wrong_turn) == (5, None)


@pytest.mark.parametrize("key", ["r", "escape"])
def test_a_medal_is_kept_if_the_player_goes_on_before_it_is_worked_out(launch, monkeypatch, key):
    def slow_route(graph):
        player_continued.wait()
        return find_optimal_gem_route(graph)

    player_continued = threading.Event()
    monkeypatch.setattr("game.gameplay.help.level_analysis.find_optimal_gem_route", slow_route)
    game = open_maze(launch, GEM_OFF_PATH)
    maze = game.screen.run.maze
    press_in_one_frame(game, [Direction.E, Direction.S, Direction.N, Direction.E, Direction.E])
    game.wait(1, frame=0.25)
    assert not game.screen.card.award.earned.medal
    game.press_key(key)
    threading.Timer(0.1, player_continued.set).start()
    game.step()
    assert game.session.progress.get_record(maze).medal


def test_no_medal_is_promised_where_the_best_route_cannot_be_found(launch):
    game = open_maze(launch, "*S" + "*" * 25 + "E")
    walk_to_exit(game)
    game.press("r")
    press_in_one_frame(game, [Direction.W])
    walk_to_exit(game)
    assert "medal" not in wait_for_result(game).card.verdict


def test_help_earns_no_medal(launch):
    game = open_maze(launch, GEM_OFF_PATH)
    press_and_wait(game, "h", "right", "down", "up", "right", "right")
    assert not wait_for_result(game).card.award.earned.medal


def test_auto_solve_adds_no_day_to_a_streak(launch):
    game = launch(Daily(), SMALL_WINDOW)
    day = game.screen.context.origin.day
    game.press("space")
    while not game.screen.run.won:
        game.step(0.25)
    wait_for_result(game)
    assert game.session.progress.count_daily_streak(day) == 0


def test_a_replay_walks_the_same_moves_and_changes_no_record(launch):
    game = open_maze(launch, GEM_OFF_PATH)
    press_and_wait(game, "right", "down", "up", "right", "right")
    result = wait_for_result(game)
    before = game.session.progress.get_record(result.run.maze)
    game.press("p")
    replayed = game.screen.run
    game.wait(3, frame=0.25)
    assert replayed.route.positions.tolist() == result.run.route.positions.tolist()
    game.press("escape")
    assert game.screen is result
    assert game.session.progress.get_record(result.run.maze) == before


def test_the_ghost_walks_the_fastest_run_at_its_own_pace(launch):
    game = open_maze(launch, "S..E")
    for pause in (2, 4):
        press_and_wait(game, "right")
        game.wait(pause, frame=0.25)
        press_and_wait(game, "right", "right")
        wait_for_result(game)
        game.click("Race ghost")
    ghost = game.screen.attempt.ghost
    assert [ghost.get_point(seconds) for seconds in (0, 1, 2, 3.5)] == [
        (0, 0),
        (0, 1),
        (0, 1),
        (0, 3),
    ]


def test_the_share_code_carries_the_level(launch):
    game = open_maze(launch, "S.E*", fog=3)
    walk_to_exit(game)
    wait_for_result(game)
    game.click("Share")
    assert game.session.read_clipboard().startswith("Clew Test ★★☆ 2/2 clew1-")
    assert compute_maze_key(load(game.session.read_clipboard())) == compute_maze_key(
        game.screen.run.maze
    )


def test_a_trial_of_a_changed_level_keeps_its_world(launch):
    level = list_campaign_levels()[-1]
    game = launch(Play(Maze.from_text("S.E"), level.path, trial=True), SMALL_WINDOW)
    assert game.screen.view.style.world == level.world


def test_a_new_maze_follows_the_recipe(launch):
    recipe = Recipe(9, 15, "wilson", seed=1, moves="8")
    game = launch(Play(recipe.generate(), recipe=recipe), SMALL_WINDOW)
    walk_to_exit(game)
    wait_for_result(game)
    game.press("return")
    maze = game.screen.run.maze
    assert (maze.terrain.shape, maze.moves, game.screen.run.steps) == ((9, 15), "8", 0)
    assert game.screen.context.origin.recipe.seed != 1


@pytest.mark.parametrize("cause", ["escape", "f1", "focus"])
def test_the_clock_stops_in_a_pause(launch, cause):
    game = open_maze(launch, "S..E")
    run = game.screen.run
    press_and_wait(game, "right")
    game.post(pygame.WINDOWFOCUSLOST) if cause == "focus" else game.press(cause)
    game.step()
    before = run.seconds
    game.wait(2, frame=0.25)
    assert run.seconds == before
    game.press("escape")
    game.wait(1, frame=0.25)
    assert run.seconds >= before + 1


@pytest.mark.parametrize(
    "return_keys", [("escape",), ("f2",), ("right", "right", "wait", "return")]
)
def test_a_trial_leaves_no_trace_and_goes_back_to_the_editor(launch, return_keys):
    maze = Maze.from_text("S.E", title="Draft")
    game = launch(Edit(maze), SMALL_WINDOW)
    editor = game.screen
    game.app.stack.apply(Play(maze, trial=True))
    for key in return_keys:
        wait_for_result(game) if key == "wait" else press_and_wait(game, key)
    assert game.screen is editor
    assert not any(game.session.progress.get_stars(maze))
    assert game.session.progress.saved_runs.runs == []


def test_an_entry_on_the_exit_is_solved_in_no_moves(launch):
    maze = Maze.from_matrix([[0, 0]], (0, 0), (0, 0), title="Here")
    game = launch(Play(maze), SMALL_WINDOW)
    wait_for_result(game)
    game.press("p", "space", "right", "escape")
    assert game.title == "Here - Solved in 0 moves - Clew"


def test_a_resize_or_a_new_theme_in_mid_move_loses_nothing(launch):
    game = open_maze(launch, "S~~~~~~~.E")
    game.press("right")
    game.resize((1100, 700))
    game.session.update_settings(theme="light", reduced_motion=True)
    game.wait(1, frame=0.25)
    assert (get_position(game), game.screen.walker.point) == ((0, 8), (0, 8))


def test_the_daily_maze_is_todays_and_counts_towards_a_streak(launch, texts):
    game = launch(Daily(), SMALL_WINDOW)
    day = game.screen.context.origin.day
    assert day == clock.get_today()
    assert str(game.screen.run.maze) == str(load_daily_maze(day))
    walk_to_exit(game)
    assert game.session.progress.get_daily_record(day).stars.par
    assert game.session.progress.count_daily_streak(day) == 1
    wait_for_result(game)
    assert {"Streak", "day in a row"} <= {*texts(game)}


def test_a_new_maze_is_not_named_after_its_generator(launch):
    game = open_maze(launch, "S.E")
    walk_to_exit(game)
    wait_for_result(game)
    game.press("n")
    assert game.title == "Random maze - Play - Clew"


def test_a_new_yarn_is_told_on_the_card_and_covers_no_board(launch, texts):
    first = list_campaign_levels()[0]
    game = launch(Play(first.maze, first.path), SMALL_WINDOW)
    for _level in range(5):
        walk_to_exit(game)
        wait_for_result(game)
        if any("New yarn" in text for text in texts(game)):
            break
        game.click("Next level")
        game.wait_until_idle()
    else:
        pytest.fail("No yarn was announced")
    assert not game.toasts
