"""Key presses are applied in order, even when they arrive within one frame."""

import pytest

from game.search import search
from tests.gameplay.play_helpers import get_position, open_maze

HALL = "S......E"


def press_chords_in_one_frame(game, *chords):
    for chord in chords:
        for key in chord.split("+"):
            game.press_key(key)
        for key in reversed(chord.split("+")):
            game.release_key(key)
    game.wait_until_idle()
    game.wait(1, frame=0.25)


@pytest.mark.parametrize("moves", ["4", "8"])
def test_undo_takes_back_the_press_before_it(launch, moves):
    game = open_maze(launch, HALL, moves=moves)
    press_chords_in_one_frame(game, "right", "right", "right", "u", "right", "right", "u")
    assert get_position(game) == (0, 3)


def test_a_flag_and_a_hint_are_placed_after_the_moves(launch):
    game = open_maze(launch, HALL)
    press_chords_in_one_frame(game, "right", "right", "x", "right", "h")
    assert game.screen.run.flags == {(0, 2)}
    hints = game.screen.assistance.hints
    assert hints.finder.path.get_state(hints.end).position == (0, 4)


def test_auto_solve_starts_after_the_moves(launch):
    game = open_maze(launch, "...S.E")
    press_chords_in_one_frame(game, "left", "left", "space")
    assert game.title == "Test - Solved in 6 moves - Clew"


def test_an_undo_after_the_winning_move_does_not_take_the_win(launch):
    game = open_maze(launch, "S.E")
    press_chords_in_one_frame(game, "right", "right", "u")
    assert game.title == "Test - Solved in 2 moves - Clew"


def test_quitting_saves_the_moves_that_were_still_waiting(launch):
    game = open_maze(launch, HALL)
    for _ in range(4):
        game.press_key("right")
        game.release_key("right")
    game.quit()
    assert game.session.progress.saved_runs.runs[0].steps == 4


def test_a_second_dash_waits_for_the_junction(launch):
    game = open_maze(launch, "S......\n####.##\n####.##\n####E##")
    press_chords_in_one_frame(game, "shift+right", "shift+down")
    assert game.title == "Test - Solved in 7 moves - Clew"


def test_the_dfs_path_is_searched_afresh_from_a_tile_on_the_last_one(launch):
    game = open_maze(launch, "E..S\n##..\n##..")
    press_chords_in_one_frame(game, "f")
    press_chords_in_one_frame(
        game, "f", "down", "down", "left", "up", "f"
    )  # along it, where DFS would turn back
    run, drawn = game.screen.run, game.screen.assistance.depth_first
    assert (
        drawn.remaining_directions.tolist()
        == search(run.maze, "dfs", run.state).directions.tolist()
    )
    assert drawn.steps_left > 3
