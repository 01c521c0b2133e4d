"""The minotaur, the taut thread and levers, played through real events."""

import random

import pytest

from game.gameplay.campaign import list_campaign_levels
from game.maze import Direction, TooManyStatesError, tiles
from game.scenes.routes import Play, Resume
from tests.gameplay.play_helpers import (
    KEYS,
    SMALL_WINDOW,
    get_pixel,
    get_position,
    open_maze,
    press_and_wait,
    wait_for_result,
    walk_to_exit,
)
from tests.reference import Level, compute_par

CORRIDOR = "ES.......M"
PENNED = "S......E\n########\n......M."  # he can follow, but never reach the hero
EVERYTHING = "S.~~.!.#M\n.#.#=#.#.\n.,1.a..#.\n-#.#A#...\n..1..~E#."


def wait_for_walker(game):
    while not game.screen.walker.idle:
        game.step(0.25)


def play(game, *keys):
    for key in keys:
        game.press(key)
        wait_for_walker(game)


def test_his_two_steps_are_shown_one_after_the_other(launch):
    game = open_maze(launch, CORRIDOR)
    game.press("right")
    walker, seen = game.screen.walker, []
    while not walker.idle:
        game.step(0.02)
        seen.append((walker.point[1], walker.minotaur_point[1]))
    assert all(hero == 2 for hero, minotaur in seen if minotaur < 9)
    columns = [minotaur for _hero, minotaur in seen]
    assert columns == sorted(columns, reverse=True)
    assert (columns.count(8) > 1, columns[-1]) == (True, 7)


def test_being_caught_is_shown_and_then_the_move_is_back(launch):
    game = open_maze(launch, "ES..M")
    walker = game.screen.walker
    game.press("right", "left")  # the second was meant for a tile that the hero never gets to
    game.wait(0.75, frame=0.05)
    assert walker.point == walker.minotaur_point == (0, 2)
    wait_for_walker(game)
    assert (walker.point, walker.minotaur_point, walker.run.steps) == ((0, 1), (0, 4), 0)


def test_undo_while_caught_takes_back_only_that_move(launch):
    game = open_maze(launch, "ES.....M")
    play(game, "right")
    game.press("right", "u")
    assert (get_position(game), game.screen.walker.caught) == ((0, 2), None)


@pytest.mark.parametrize("method", ["e", ".", "button", "hero", "gamepad"])
def test_waiting(launch, method):
    game = open_maze(launch, CORRIDOR)
    if method == "gamepad":
        game.press_buttons("a")
    elif method in ("button", "hero"):
        game.click("Wait" if method == "button" else get_pixel(game, (0, 1)))
    else:
        game.press(method)
    wait_for_walker(game)
    run = game.screen.run
    assert (run.steps, run.state.position, run.state.minotaur) == (1, (0, 1), (0, 7))


@pytest.mark.parametrize("method", ["run", "hold", "click"])
def test_only_a_press_of_its_own_leads_into_him(launch, method):
    game = open_maze(launch, CORRIDOR)
    if method == "hold":
        game.press_key("right")
    else:
        game.press("shift+right") if method == "run" else game.click(get_pixel(game, (0, 7)))
    for _frame in range(30):
        game.step(0.05)
        assert game.screen.walker.caught is None
    assert get_position(game) == (0, 3)


def test_pointing_or_holding_the_key_previews_his_reply_and_moves_nothing(launch):
    game = open_maze(launch, CORRIDOR)
    preview = game.screen.preview
    game.move_mouse(get_pixel(game, (0, 2)))
    game.step()
    assert preview.move.minotaur_steps == ((0, 8), (0, 7))
    game.press_key("q")
    game.step()
    assert preview.move.direction is Direction.WAIT
    play(game, "right")
    assert preview.move.after.position == (0, 2)
    game.release_key("q")
    game.step()
    assert (preview.move, game.screen.run.steps) == (None, 0)


def test_a_tap_of_the_key_previews_until_the_next_tap(launch, texts):
    game = open_maze(launch, CORRIDOR)
    play(game, "q", "right")
    assert (game.screen.preview.move.after.position, get_position(game)) == ((0, 2), (0, 1))
    assert any("Press Q to walk again" in text for text in texts(game))
    play(game, "q", "right")
    assert get_position(game) == (0, 2)


def test_a_long_hold_of_the_key_ends_with_its_release(launch):
    game = open_maze(launch, CORRIDOR)
    game.press_key("q")
    game.wait(0.5, frame=0.1)
    game.release_key("q")
    play(game, "right")
    assert get_position(game) == (0, 2)


def test_a_hint_advises_each_move_of_a_path_that_doubles_back(launch):
    game = open_maze(launch, "!S=E")
    assistance = game.screen.assistance
    assert assistance.suggested_move is None
    game.press("h", "h", "h")
    game.wait_until_idle()
    for direction in (Direction.W, Direction.E, Direction.E):
        assert assistance.suggested_move is direction
        play(game, KEYS[direction])


def test_a_taut_thread_is_named_before_the_first_move(launch, texts):
    assert "1×3 · Taut thread" in texts(open_maze(launch, "S.E", taut=True))


def test_pressing_back_or_clicking_the_taut_thread_winds_it_in(launch):
    game = open_maze(launch, "S~~..\n###..\nE....", taut=True)
    play(game, "right", "right", "down", "left", "up")  # the last bumps into older thread
    assert (get_position(game), game.screen.run.steps) == ((1, 3), 4)
    play(game, "right")
    assert (get_position(game), game.screen.run.steps) == ((1, 4), 3)
    game.click(get_pixel(game, (0, 3)))
    assert game.screen.run.steps == 1
    play(game, "left")
    assert game.screen.run.state == game.screen.run.maze.start


def test_a_lost_puzzle_is_told_only_well_past_the_point(launch, texts):
    game = open_maze(launch, "E.S>!.=")
    press_and_wait(game, "right", "right")
    for _ in range(5):
        press_and_wait(game, "right", "left")
    assert "You can no longer win." not in texts(game)
    press_and_wait(game, "right", "left")
    assert "You can no longer win." in texts(game)
    press_and_wait(game, "backspace")
    assert (get_position(game), game.screen.attempt.lost) == ((0, 3), False)


def test_a_lost_puzzle_is_told_when_help_is_asked_for_and_that_is_help(launch):
    game = open_maze(launch, "E.S>!.=")
    press_and_wait(game, "right", "right", "backspace")
    assert (get_position(game), game.screen.attempt.lost) == ((0, 4), False)
    game.press("h")
    assert game.screen.attempt.lost
    assert game.screen.run.helped


def test_a_click_goes_round_a_lever_and_through_an_open_gate(launch):
    game = open_maze(launch, "S!.-.\n...#=\n####E")
    game.click(get_pixel(game, (0, 4)))
    wait_for_walker(game)
    assert (get_position(game), game.screen.run.state.flipped) == ((0, 4), False)


@pytest.mark.parametrize("taut", [False, True])
def test_help_undo_and_redo_agree_with_the_reference_from_any_position(launch, taut):
    game = open_maze(launch, EVERYTHING.replace("M", "." if taut else "M"), taut=taut)
    level = Level(str(game.screen.run.maze), taut=taut)
    run, assistance, rng = game.screen.run, game.screen.assistance, random.Random(3)
    history, answered = [level.start], 0
    for _ in range(25):
        directions = [(direction, level.move(history[-1], direction)) for direction in level.order]
        directions = [
            (direction, after)
            for direction, after in directions
            if after and not level.is_exit(after)
        ]
        if directions and (len(history) == 1 or rng.random() < 0.7):
            direction, after = rng.choice(directions)
            history.append(after)
            play(game, KEYS[Direction[direction]], "u", "ctrl+y")
        else:
            history.pop()
            play(game, "u")
        assert run.state[:4] == history[-1][:4]
        game.press("b")
        min_steps = compute_par(level, history[-1])
        assert (assistance.shortest.steps_left if assistance.shortest.shown else None) == min_steps
        if min_steps:
            answered += 1
            game.press("b")
    assert answered > 5


@pytest.mark.parametrize("keys", ["space", "f space"])
def test_auto_solve_gets_past_him(launch, keys):
    game = open_maze(launch, PENNED)
    play(game, "e", *keys.split())
    assert game.screen.run.won


def test_waits_survive_continue_the_replay_and_the_ghost(launch):
    game = open_maze(launch, PENNED)
    play(game, "right", "e", "e")
    state = game.screen.run.state
    game.quit()
    game.session.progress.saved_runs.flush()
    game = launch(Resume(), SMALL_WINDOW)
    assert (game.screen.run.state, game.screen.run.steps) == (state, 3)
    walk_to_exit(game)
    result = wait_for_result(game)
    game.press("p")
    replayed = game.screen.run
    game.wait(8, frame=0.25)
    assert (replayed.state, replayed.steps) == (result.run.state, 9)
    game.press("escape", "g")
    assert game.screen.attempt.ghost.get_point(60) == (0, 7)


def test_a_taut_thread_on_open_floor_has_a_par_and_hints(launch, monkeypatch):
    monkeypatch.setattr("game.gameplay.help.level_analysis._MAX_STATES_WITHOUT_ICE", 600)
    game = open_maze(launch, "S" + "." * 11 + ("\n" + "." * 12) * 10 + "\n...........E", taut=True)
    press_and_wait(game, "down", "down", "right", "up", "b")
    analysis = game.screen.attempt.analysis
    assert (analysis.par, analysis.knows_traps) == (22, False)
    assert game.screen.assistance.shortest.steps_left == 20


def test_a_level_too_large_to_check_can_still_be_played(launch, monkeypatch, texts):
    def too_large(*_task):
        raise TooManyStatesError

    monkeypatch.setattr("game.gameplay.help.level_analysis.find_shortest_path", too_large)
    game = open_maze(launch, PENNED)
    game.press("h")
    assert "?" in texts(game)
    assert "too large to check" in game.toasts[0]
    play(game, *["right"] * 7)
    assert wait_for_result(game).card.award.earned.stars == (True, True, False)


def test_a_hint_that_is_a_wait_says_so(launch, texts):
    level = next(level for level in list_campaign_levels() if level.maze.title == "Patience")
    game = launch(Play(level.maze, level.path))
    game.press("h", "h")
    assert "Wait a turn: press E." in texts(game)
    play(game, "e", "h")
    assert "Wait a turn: press E." not in texts(game)


def test_the_help_explains_the_levels_own_rules_first(launch):
    game = open_maze(launch, PENNED, taut=True)
    game.press("f1")
    game.click("Tiles")
    rules = [label for label in game.labels if label.endswith(".")]
    assert rules[:2] == [tiles.TAUT_RULE, tiles.TILES[tiles.MINOTAUR].rule]
