"""Movement input, through real key, gamepad and mouse events."""

import math
from itertools import pairwise

import pygame
import pytest

from tests.gameplay.play_helpers import get_pixel, get_position, open_maze, press_and_wait

ROOM = "\n".join(["." * 30] * 4 + ["....S" + "." * 25] + ["." * 30] * 14 + ["." * 29 + "E"])


def format_moves(game):
    return "".join("E↘S↙W↖N↗"[direction] for direction in game.screen.run.route.directions)


def test_it_glides_and_a_press_during_a_glide_is_kept(launch):
    game = open_maze(launch, ROOM)
    game.press("right")
    assert 4 < game.screen.walker.point[1] < 5
    game.press("down", "down", "left")
    game.wait(0.6, frame=0.1)
    assert format_moves(game) == "ESSW"
    assert game.screen.walker.point == (6, 4)


def test_a_slow_tap_is_one_move(launch):
    game = open_maze(launch, ROOM)
    game.press_key("d")
    game.wait(0.15)
    game.release_key("d")
    game.wait(0.5, frame=0.1)
    assert format_moves(game) == "E"


@pytest.mark.parametrize("frame", [1 / 25, 1 / 60])
def test_a_held_key_repeats_evenly_and_never_stutters(launch, frame):
    game = open_maze(launch, ROOM)
    game.press_key("right")
    points = []
    for _ in range(round(0.8 / frame)):
        game.step(frame)
        points.append(game.screen.walker.point)
    speeds = [math.dist(*pair) / frame for pair in pairwise(points)]
    assert min(speeds) > 4.5
    assert speeds[len(speeds) // 3 :] == pytest.approx(
        [1 / 0.115] * len(speeds[len(speeds) // 3 :])
    )


def test_the_newer_of_two_held_keys_wins_and_the_older_takes_over_again(launch):
    game = open_maze(launch, ROOM)
    for change, key in zip(
        [game.press_key] * 2 + [game.release_key], ["right", "down", "down"], strict=True
    ):
        change(key)
        game.wait(0.5, frame=0.05)
    assert [
        direction for direction, after in pairwise(format_moves(game) + ".") if direction != after
    ] == ["E", "S", "E"]


def test_a_turn_that_is_held_early_is_taken_at_the_first_opening(launch):
    game = open_maze(launch, "S.......\n#####.##\n#####E##")
    game.press_key("right")
    game.wait(0.2, frame=0.05)
    game.press_key("down")
    game.wait(0.8, frame=0.05)
    assert game.title == "Test - Solved in 7 moves - Clew"


def test_two_arrows_at_once_are_one_diagonal_move(launch):
    game = open_maze(launch, ROOM, moves="8")
    for change, key in zip(
        [game.press_key] * 2 + [game.release_key] * 2, ["up", "right"] * 2, strict=True
    ):
        change(key)
        game.wait(2 / 60)
    game.wait(0.5, frame=0.1)
    assert format_moves(game) == "↗"


def test_letting_go_of_two_arrows_adds_no_straight_move(launch):
    game = open_maze(launch, ROOM, moves="8")
    for frames in range(20, 29):
        game.press_key("down")
        game.press_key("right")
        game.wait(frames / 60)
        game.release_key("down")
        game.wait(2 / 60)
        game.release_key("right")
        game.step(0.25)
        assert set(format_moves(game)) == {"↘"}
        game.press("r")


def test_numpad_and_letters_walk_in_eight_directions(launch):
    game = open_maze(launch, ROOM, moves="8")
    press_and_wait(game, *(f"[{digit}]" for digit in "63214789"), *"dcszaqwe")
    assert format_moves(game) == "E↘S↙W↖N↗" * 2


def test_a_key_held_through_a_dialog_does_nothing_after_it(launch):
    game = open_maze(launch, ROOM)
    game.press_key("right")
    game.step()
    game.press("escape")
    game.press_key("down")
    game.press("escape")
    game.wait(1, frame=0.1)
    assert format_moves(game) == "E"


def test_shift_runs_to_the_junction_and_stays_there(launch):
    game = open_maze(launch, "S...###\n###.###\n###...E\n###.###\n###.###")
    game.press_key("shift")
    game.press_key("right")
    game.wait(1.5, frame=0.1)
    assert get_position(game) == (2, 3)


def test_the_stick_walks_diagonally_while_it_leans(launch):
    game = open_maze(launch, ROOM, moves="8")
    for lean in (23000, 0):
        for axis in (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY):
            game.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=lean)
        game.wait(0.5, frame=0.05)
    assert set(format_moves(game)) == {"↘"}
    assert len(format_moves(game)) >= 3


def test_a_gamepad_alone_finishes_and_retries(launch):
    game = open_maze(launch, "S.\n#E")
    game.press_buttons("right", "down")
    game.wait(1.25, frame=0.25)
    assert game.title == "Test - Solved in 2 moves - Clew"
    game.press_buttons("down", "a")
    assert game.title == "Test - Play - Clew"


def test_the_mouse_alone_walks_flags_and_undoes(launch):
    game = open_maze(launch, "S...\n###.\nE...")
    game.click(get_pixel(game, (1, 3)))
    game.wait(1, frame=0.25)
    assert get_position(game) == (1, 3)
    game.click("Undo")
    assert get_position(game) == (0, 3)
    game.click(get_pixel(game, (2, 1)), button=3)
    assert game.screen.run.flags == {(2, 1)}
    game.drag(*(get_pixel(game, tile) for tile in [(1, 3), (2, 3), (2, 2), (2, 0)]))
    game.wait(1, frame=0.25)
    assert game.title == "Test - Solved in 8 moves - Clew"
    assert game.session.progress.get_stars(game.screen.run.maze).par


def test_a_drag_that_slips_over_a_wall_does_not_go_round_it(launch):
    game = open_maze(launch, "S......\n######.\n.....E.\n.......")
    game.drag(*(get_pixel(game, tile) for tile in [(0, 1), (1, 1), (2, 1)]))
    game.wait(2, frame=0.25)
    assert get_position(game) == (0, 1)


def test_the_camera_fits_a_small_maze_and_follows_in_a_large_one(launch):
    game = open_maze(launch, "S" + "." * 300 + "E")
    camera = game.screen.view.camera
    game.press("shift+right")
    game.wait(5, frame=0.25)
    assert not camera.fitted
    assert get_position(game)[1] > 60
    assert camera.viewport.collidepoint(get_pixel(game, get_position(game)))
    game.press("0")
    assert camera.fitted
