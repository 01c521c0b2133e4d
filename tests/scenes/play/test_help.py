"""Hints, drawn paths and auto-solve, and their effect on stars and records."""

from functools import partial

import pytest

from game.gameplay.saves.progress import Record, Stars
from game.generators import generate
from game.maze import Direction
from game.runtime.jobs import JobSlot
from game.scenes.routes import Play, Resume
from tests.gameplay.play_helpers import (
    SMALL_WINDOW,
    get_pixel,
    get_position,
    open_maze,
    press_and_wait,
    wait_for_result,
    walk_to_exit,
)

FORK = "S...###\n###.###\n###...E\n###.###"
ROOM = "S..E\n....\n...."
HELPED = Record(Stars(finish=True, gems=True), passed=True)


def get_record(game):
    return game.session.progress.get_record(game.screen.run.maze)


def test_a_hint_grows_with_each_press_and_goes_once_it_is_left(launch):
    game = open_maze(launch, FORK)
    hints = game.screen.assistance.hints
    for end in (1, 5, 8):
        game.press("h")
        assert hints.end == end
    press_and_wait(game, *["right"] * 3, *["down"] * 3)
    assert hints.end is None
    game.press("h")
    assert hints.finder.path.get_state(hints.end).position == (2, 3)


def test_the_dfs_path_can_be_shown_again_between_two_presses_of_one_frame(launch):
    game = open_maze(launch, FORK)
    game.press("f")
    press_and_wait(game, "right")
    game.press("f")
    for key in ("f", "right"):  # the second press draws a frame before the path has been found
        game.press_key(key)
        game.release_key(key)
    game.wait_until_idle()
    assert game.screen.assistance.depth_first.ready


def test_paths_start_at_the_player_with_the_keys_held(launch):
    game = open_maze(launch, "a.S.AE")
    assistance = game.screen.assistance
    game.press("b", "f")
    assert (assistance.shortest.steps_left, assistance.depth_first.steps_left) == (7, 7)
    press_and_wait(game, "right")
    assert (assistance.shortest.steps_left, assistance.depth_first.steps_left) == (8, 8)
    press_and_wait(game, "left", "left", "left", "right", "right", "right")
    assert (assistance.shortest.steps_left, assistance.depth_first.steps_left) == (2, 2)


def test_following_a_drawn_path_searches_no_more(launch, monkeypatch):
    game = open_maze(launch, FORK)
    game.press("b", "f")
    searches, start = [], JobSlot.start
    for finder in game.screen.assistance.finders:
        spy = partial(lambda slot, work: searches.append(start(slot, work)), finder._search)
        monkeypatch.setattr(finder._search, "start", spy)
    press_and_wait(game, "right", "right", "u", "right", "right", "down", "down")
    assert (len(searches), game.screen.assistance.shortest.steps_left) == (0, 3)
    press_and_wait(game, "down")
    assert (len(searches), game.screen.assistance.shortest.steps_left) == (2, 4)


@pytest.mark.parametrize(("drawn", "steps"), [((), 3), (("f",), 7), (("b", "f"), 3)])
def test_auto_solve_walks_the_drawn_path_or_else_the_shortest(launch, drawn, steps):
    game = open_maze(launch, ROOM)
    game.press(*drawn, "space")
    game.wait(1.5, frame=0.25)
    assert game.title == f"Test - Solved in {steps} moves - Clew"


def test_any_move_takes_control_back(launch):
    game = open_maze(launch, "S" + "." * 20 + "E")
    game.press("space")
    game.wait(0.5, frame=0.25)
    game.press("left")
    game.step(0.25)
    here = get_position(game)
    game.wait(1, frame=0.25)
    assert get_position(game) == here < (0, 8)


def test_auto_solve_takes_about_ten_seconds_however_long_the_path(launch):
    game = launch(Play(generate(151, 151, seed=1)), SMALL_WINDOW)
    run = game.screen.run
    game.press("space")
    game.wait(9.5, frame=0.25)
    assert run.won
    assert run.steps > 1500


@pytest.mark.parametrize("key", ["h", "b", "f", "space"])
def test_no_way_out_is_said_for_just_as_long_as_it_is_true(launch, texts, key):
    game = open_maze(launch, "E.S>...")
    press_and_wait(game, "right", "right", key)
    assert "You can no longer win." in texts(game)
    press_and_wait(game, "backspace")
    assert not any("no longer" in text or "no way" in text for text in texts(game))
    assert get_position(game) == (0, 3)


@pytest.mark.parametrize("key", ["h", "b", "f", "space"])
def test_help_says_when_the_maze_has_no_way_out(launch, texts, key):
    game = open_maze(launch, "S.#E")
    game.press(key)
    assert "This maze has no way out." in texts(game)
    assert get_position(game) == (0, 0)


@pytest.mark.parametrize("keys", ["b", "h h h", "down up b"])
def test_the_shortest_path_crosses_an_open_room_in_a_straight_line(launch, keys):
    game = open_maze(launch, "S......E\n" + "........\n" * 4, moves="8")
    press_and_wait(game, *keys.split())
    assert set(game.screen.assistance.shortest.remaining_directions.tolist()) == {Direction.E}


def test_a_run_that_auto_solve_finished_is_passed_but_earns_nothing(launch):
    game = open_maze(launch, "S*.E")
    press_and_wait(game, "right", "space")
    assert wait_for_result(game).card.heading == "Solved for you"
    assert get_record(game) == Record(passed=True)
    game.press("r")
    walk_to_exit(game)
    wait_for_result(game)
    press_and_wait(game, "r", "space", "x", "x")
    wait_for_result(game)
    assert all(get_record(game).stars)


def test_redo_makes_undone_moves_again_until_another_is_made(launch):
    game = open_maze(launch, ROOM)
    press_and_wait(game, "right", "down", "right", "u", "u", "u", "ctrl+y", "ctrl+shift+z")
    assert get_position(game) == (1, 1)
    press_and_wait(game, "down", "ctrl+y")
    assert (get_position(game), game.screen.run.steps) == ((2, 1), 3)
    press_and_wait(game, "u", "r", "ctrl+y")
    assert game.screen.run.steps == 0


def test_the_clock_waits_for_the_first_move_after_continue(launch):
    game = open_maze(launch, FORK)
    press_and_wait(game, "right", "right")
    game.quit()
    game.session.progress.saved_runs.flush()
    game = launch(Resume(), SMALL_WINDOW)
    seconds = game.screen.run.seconds
    game.wait(1, frame=0.25)
    assert game.screen.run.seconds == seconds > 0
    press_and_wait(game, "right")
    assert game.screen.run.seconds > seconds


def test_a_trap_is_told_at_once_and_undone_to_the_last_winnable_move(launch):
    game = open_maze(launch, "E.S>...")
    offer = "Undo to the last winnable move"
    press_and_wait(game, "right")
    assert offer not in game.labels
    game.press("right")
    assert offer in game.labels
    press_and_wait(game, "right", "right")
    game.click(offer)
    assert (get_position(game), game.screen.run.steps) == ((0, 3), 1)
    assert offer not in game.labels


@pytest.mark.parametrize(
    "keys",
    ["h", "b b", "f f", "space space u", "tab escape", "f2 escape", "b r b"],
)
def test_help_sets_no_record_and_earns_no_par_star(launch, keys):
    game = open_maze(launch, FORK)
    game.press(*keys.split())
    walk_to_exit(game)
    result = wait_for_result(game)
    assert game.title == "Test - Solved in 8 moves - Clew"
    assert get_record(game) == HELPED
    assert "sets no record" in result.card.verdict
    assert "Race ghost" not in game.labels


def test_a_restart_with_nothing_drawn_is_a_clean_run(launch):
    game = open_maze(launch, FORK)
    game.press("h", "b", "b", "r")
    walk_to_exit(game)
    assert get_record(game).stars.par


def test_quitting_and_continuing_does_not_wash_help_off(launch):
    game = open_maze(launch, FORK)
    game.press("b", "b")
    game.quit()
    game.session.progress.saved_runs.flush()
    game = launch(Resume(), SMALL_WINDOW)
    walk_to_exit(game)
    assert get_record(game) == HELPED


def test_one_click_on_a_far_exit_is_help(launch):
    maze = generate(15, 21, "prim", seed=3)
    game = launch(Play(maze), SMALL_WINDOW)
    game.click(get_pixel(game, maze.exits[0]))
    assert "counts as help" in game.toasts[0]
    game.wait(6, frame=0.25)
    assert get_record(game) == HELPED


def test_undo_takes_back_a_restart_with_its_clock_and_its_help(launch):
    game = open_maze(launch, FORK)
    run = game.screen.run
    press_and_wait(game, "right", "h", "right", "r", "r")
    assert (run.steps, run.seconds, run.helped) == (0, 0, False)
    game.press("u")
    assert (get_position(game), run.seconds > 0.5, run.helped) == ((0, 2), True, True)
    press_and_wait(game, "u", "u", "u")
    assert run.steps == 0


def test_a_peek_between_a_restart_and_its_undo_is_help(launch):
    game = open_maze(launch, FORK)
    press_and_wait(game, "right", "r", "b", "b", "r", "u")
    assert (get_position(game), game.screen.run.helped) == ((0, 1), True)
