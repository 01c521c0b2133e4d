"""Stepping through a replay, and copying and pasting moves."""

import pytest

from game.gameplay.run.move_text import has_moves
from tests.gameplay.play_helpers import (
    SMALL_WINDOW,
    get_position,
    open_maze,
    press_and_wait,
    wait_for_result,
    walk_to_exit,
)

CRATE = "S$._#\n.####\n.|.E#"


def win_level(launch):
    game = open_maze(launch, CRATE)
    walk_to_exit(game)
    return game, wait_for_result(game)


def test_a_replay_pauses_and_steps(launch):
    game, result = win_level(launch)
    game.press("p", "space")
    game.wait(1, frame=0.25)
    run = game.screen.run
    assert run.steps == 0
    press_and_wait(game, "right", "right", "right", "left")
    assert (run.steps, run.state.crates) == (2, {(0, 3)})
    game.press("end")
    assert run.state == result.run.state
    game.press("space")
    game.wait(0.75, frame=0.25)
    assert 0 < run.steps < result.run.steps


def test_copied_moves_replay_when_pasted_on_the_title(launch):
    game, result = win_level(launch)
    game.click("Copy moves")
    text = game.session.read_clipboard()
    assert text.startswith("Moves: RRLLDDRRR clew3-")
    game = launch(size=SMALL_WINDOW)
    game.paste(f"Look! {text}\n")
    game.wait(6, frame=0.25)
    assert (game.title, game.screen.run.state) == ("Test - Replay - Clew", result.run.state)


@pytest.mark.parametrize(
    "text", ["rrl", "R, R, L\n", "→ → ←", "\ufeffR\xa0R\uff0cL", "Moves: RR\nL"]
)
def test_moves_pasted_in_a_level_replay_there_and_count_as_help(launch, text):
    game = open_maze(launch, CRATE)
    game.paste(text)
    game.press("end")
    assert get_position(game) == (0, 1)
    game.press("escape")
    assert (game.screen.run.steps, game.screen.run.helped) == (0, True)


def test_an_illegal_move_is_named(launch):
    game = open_maze(launch, CRATE)
    game.paste("RRD")
    assert game.screen.text == "Move 3 (D) cannot be made in this maze."


@pytest.mark.parametrize("text", ["WWW\nWDW", 'moves = "4"', "moves: 4\nS.E", "S.E", ""])
def test_a_maze_is_not_taken_for_moves(text):
    assert not has_moves(text)
