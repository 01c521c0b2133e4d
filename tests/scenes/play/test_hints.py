"""Hints that name a goal, rewinding a lost level, and the messages of failed moves."""

import pytest

from game.gameplay.campaign import list_campaign_levels
from game.gameplay.saves.progress import Record, Stars
from game.maze import Direction, tiles
from game.scenes.routes import Play
from tests.gameplay.play_helpers import (
    SMALL_WINDOW,
    get_pixel,
    get_position,
    open_maze,
    press_and_wait,
    wait_for_result,
)

PLATE = "S...|E\n.._.##"
PLATE_GOAL = "The thread must cross this plate first."


def test_the_first_hint_names_a_goal_and_later_ones_give_moves(launch, texts):
    game = open_maze(launch, PLATE, taut=True)
    assistance = game.screen.assistance
    game.press("h")
    assert PLATE_GOAL in texts(game)
    assert (assistance.suggested_move, game.screen.run.helped) == (None, True)
    ends = []
    for _press in range(3):
        game.press("h")
        ends.append(assistance.hints.end)
    assert ends == [1, 3, 7]


def test_a_goal_stays_through_experiments_until_it_is_met(launch, texts):
    game = open_maze(launch, PLATE, taut=True)
    press_and_wait(game, "h", "right", "right", "z", "z", "down", "right")
    assert get_position(game) == (1, 1)
    assert PLATE_GOAL in texts(game)
    press_and_wait(game, "right")
    assert PLATE_GOAL not in texts(game)


@pytest.mark.parametrize("max_states", [2**13, 1])
def test_a_hint_in_a_lost_level_offers_the_last_winnable_move(
    launch, texts, monkeypatch, max_states
):
    monkeypatch.setattr("game.gameplay.help.level_analysis._MAX_STATES_WITHOUT_ICE", max_states)
    game = open_maze(launch, PLATE, taut=True)
    press_and_wait(game, "right", "right", "right", "down", "h")
    assert "You can no longer win." in texts(game)
    game.click("Undo to the last winnable move")
    game.wait_until_idle()
    assert get_position(game) == (0, 2)
    assert "You can no longer win." not in texts(game)


@pytest.mark.parametrize(("has_par", "expected"), [(True, Direction.W), (False, Direction.E)])
def test_hints_lead_to_the_gems_when_only_their_star_is_missing(launch, has_par, expected):
    game = open_maze(launch, "*.S.*E")
    run, assistance = game.screen.run, game.screen.assistance
    game.session.progress.add_run(run.maze, Record(Stars(True, False, has_par)), None)
    game.press("h")
    assert assistance.suggested_move is expected
    while not run.won:
        game.press("h")
        press_and_wait(game, "left" if assistance.suggested_move is Direction.W else "right")
    assert run.has_all_gems == has_par


def test_a_hint_says_when_a_gem_is_out_of_reach(launch):
    game = open_maze(launch, "*S>..E")
    game.session.progress.add_run(game.screen.run.maze, Record(Stars(True, False, True)), None)
    press_and_wait(game, "right", "right", "h")
    assert "No way from here to every gem" in game.toasts[0]


def test_auto_solve_asks_once_before_it_spoils_a_campaign_puzzle(launch):
    level = next(level for level in list_campaign_levels() if level.maze.is_puzzle)
    game = launch(Play(level.maze, level.path), SMALL_WINDOW)
    run = game.screen.run
    game.press("space")
    game.click("Cancel")
    assert not run.helped
    game.press("space")
    game.wait(4, frame=0.25)
    assert wait_for_result(game).run.auto_solved


@pytest.mark.parametrize(
    ("text", "details", "message"),
    [
        ("!SE#M-..", {"pen": 1}, "The exit stays shut"),
        ("S|E\n$##\n_##", {}, "The bars stay down until every plate is pressed."),
        ("S$#\n..E", {}, "The crate cannot move that way."),
    ],
)
def test_a_bump_says_why(launch, texts, text, details, message):
    game = open_maze(launch, text, **details)
    press_and_wait(game, "right")
    assert any(line.startswith(message) for line in texts(game))


def test_the_help_explains_the_pen(launch):
    game = open_maze(launch, "S.E#M", pen=2)
    game.press("f1")
    game.click("Tiles")
    assert tiles.PEN_RULE.format(count=2) in game.labels


def test_a_drag_in_a_puzzle_follows_the_pointer_round_a_corner_but_a_click_does_not(launch):
    game = open_maze(launch, "S..#E\n##.#.\n##...", taut=True)
    game.click(get_pixel(game, (2, 2)))
    game.wait(1, frame=0.25)
    assert (get_position(game), len(game.toasts)) == ((0, 0), 1)
    game.drag(*(get_pixel(game, tile) for tile in [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]))
    for _frame in range(20):
        game.step(0.05)
        game.wait_until_idle()
    assert get_position(game) == (2, 2)


def test_z_walks_where_there_are_diagonals(launch):
    game = open_maze(launch, "S..\n..E", moves="8")
    press_and_wait(game, "right", "z")
    assert get_position(game) == (1, 0)


def test_the_undo_button_repeats_while_it_is_held(launch):
    game = open_maze(launch, "S.......E")
    press_and_wait(game, *["right"] * 6)
    game.click("Undo")
    assert game.screen.run.steps == 5
    button = game.find_widget("Undo").rect.center
    game.press_mouse(button)
    game.wait(0.5)
    game.release_mouse(button)
    steps = game.screen.run.steps
    game.wait(0.5)
    assert game.screen.run.steps == steps < 4
