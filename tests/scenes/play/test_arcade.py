import shutil
from datetime import date
from pathlib import Path

import pygame
import pytest

from game.gameplay.arcade.hunters import Minotaur
from game.gameplay.arcade.saved import ArcadeSaves, ArcadeTally, SavedArcade
from game.maze import Direction
from game.runtime import clock
from game.scenes.routes import Arcade, Menu
from tests.gameplay.arcade.helpers import roll_to_exit
from tests.gameplay.arcade.players import EXPERT, Player
from tests.gameplay.play_helpers import SMALL_WINDOW, open_maze, press_and_wait

STORED = Path(__file__).parents[2] / "stored"


def open_saves(game):
    return ArcadeSaves(game.session.progress, pytest.fail)


def open_run(launch, **fields):
    return launch(Arcade(saved=SavedArcade(ArcadeTally(1, **fields))), SMALL_WINDOW)


def get_caught(game):
    chase = game.screen.arcade.chase
    chase.hunters = [Minotaur(chase.arena, (13, chase.arena.entry[1] + 4), 0)]
    game.press("right")
    while not chase.captor:
        game.step(0.05)


@pytest.mark.parametrize("device", ["keyboard", "gamepad", "mouse"])
def test_input_moves_the_hero_in_the_next_frame_and_it_keeps_rolling(launch, device):
    game = open_run(launch)
    hero = game.screen.arcade.chase.hero
    if device == "keyboard":
        game.press_key("left")
        game.release_key("left")
    elif device == "gamepad":
        game.post(
            pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=pygame.CONTROLLER_BUTTON_DPAD_LEFT
        )
    else:
        game.press_mouse(game.screen.effects.view.camera.to_screen((13, 9)))
    game.step()
    assert hero.point[1] < 11
    game.wait(1, frame=0.25)
    assert hero.point[1] < 6


def test_a_held_key_turns_at_a_junction_beyond_the_buffer(launch):
    game = open_run(launch)
    chase = game.screen.arcade.chase
    for col in range(2, 11):  # close the side passages, except that of column 3
        if col != 3:
            chase.arena.neighbours[13, col].pop(Direction.N, None)
    chase.arena.neighbours[13, 3][Direction.N] = 12, 3
    chase.arena.neighbours.setdefault((12, 3), {Direction.S: (13, 3)})
    chase.hunters = []
    game.press("left")
    game.wait(0.15)
    game.press_key("up")
    while chase.hero.heading is Direction.W:
        game.step(0.05)
    assert chase.hero.position == (13, 3)


@pytest.mark.parametrize("relaxed", [False, True])
def test_a_run_ends_in_its_own_table_and_one_key_restarts(launch, relaxed):
    game = launch(Arcade(), SMALL_WINDOW)
    game.session.update_settings(relaxed_arcade=relaxed)
    game.press("r")
    roll_to_exit(game)
    game.wait(1.25, frame=0.25)
    assert game.title == "Arcade, maze 2 - Play - Clew"
    game.press("escape")
    game.click("End the run")
    game.press("r")
    (entry,) = game.session.progress.get_arcade_table(relaxed=relaxed)
    assert (entry.mazes, entry.score > 250) == (1, True)
    assert game.session.progress.get_arcade_table(relaxed=not relaxed) == []
    assert (game.title, open_saves(game).run) == ("Arcade, maze 1 - Play - Clew", None)


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_the_last_catch_shakes_the_board_unless_motion_is_reduced(launch, reduced_motion):
    game = open_run(launch, lives=1)
    game.session.update_settings(reduced_motion=reduced_motion)
    get_caught(game)
    corners = set()
    for _ in range(8):
        game.step()
        corners.add(game.screen.effects.view.camera.board_rect.topleft)
    assert (len(corners) == 1) == reduced_motion
    game.wait(1.5, frame=0.25)
    assert "Run again" in game.labels


def test_the_notes_rise_with_a_streak_of_beads_and_with_the_chain(launch, monkeypatch):
    game, sounds = open_run(launch), []
    monkeypatch.setattr(game.session, "play_sound", lambda name, *_args: sounds.append(name))
    player = Player(EXPERT, game.screen.arcade, 1)
    while player.seconds < 10:
        player.update(0.05)
        game.step(0.05)
    for prefix in ("bead-", "chain-"):
        notes = [name for name in dict.fromkeys(sounds) if name.startswith(prefix)]
        assert (len(notes) > 1, notes[:3]) == (True, sorted(notes[:3]))


def test_perks_are_chosen_by_keyboard_gamepad_and_mouse_and_cannot_be_skipped(launch):
    game = open_run(launch, first=10, number=10)
    expected = []
    game.step()
    arcade = game.app.stack.screens[-2].arcade
    game.press("escape")
    game.click("Resume")
    game.step()
    expected.append(arcade.offer[1])
    game.press("right", "return")
    game.step()
    expected.append(arcade.offer[2])
    game.press_buttons("right", "right", "a")
    game.step()
    expected.append(arcade.offer[0])
    game.click(expected[-1].label)
    assert game.screen.arcade.tally.perks == expected


def test_the_title_continues_a_run_where_it_was_left_unless_a_level_is_newer(launch):
    game = open_run(launch, number=2, score=900)
    press_and_wait(game, "left", "up")
    game.press("escape")
    before = game.app.stack.screens[-2].arcade.chase
    game.click("Save and leave")
    game = open_maze(launch, "S.....E")
    game.quit()
    game = launch(Menu(), SMALL_WINDOW)
    game.click("Continue")
    game.wait(2, frame=0.25)
    chase = game.screen.arcade.chase
    assert (chase.tally, chase.hero.point) == (before.tally, before.hero.point)
    game.quit()
    game = open_maze(launch, "S.....E")
    press_and_wait(game, "right")
    game.quit()
    game = launch(Menu(), SMALL_WINDOW)
    game.click("Continue")
    assert game.screen.run.steps == 1


def test_a_new_run_from_a_checkpoint_ends_the_saved_one_and_keeps_its_score(launch):
    game = launch(Menu(), SMALL_WINDOW)
    open_saves(game).save(SavedArcade(ArcadeTally(2, number=8, score=900)))
    game.click("Arcade run")
    game.click("Start at")
    game.click("End it and start anew")
    for _ in range(2):
        game.step()
        game.press("return")
    game.press("left", "escape")
    (entry,) = game.session.progress.get_arcade_table(relaxed=False)
    assert (entry.score, entry.mazes, open_saves(game).run.tally.first) == (900, 7, 7)


def test_the_daily_run_has_a_result_line_and_a_replay(launch, monkeypatch):
    monkeypatch.setattr(clock, "get_today", lambda: date(2027, 3, 1))
    game = launch(Menu(), SMALL_WINDOW)
    game.click("Arcade run")
    game.click("Daily run")
    game.press("left")
    game.wait(1, frame=0.25)
    game.press("escape")
    for label in ("Save and leave", "Arcade run", "Resume daily"):
        game.click(label)
    game.press("escape")
    game.click("End the run")
    game.click("Copy result")
    expected = "Clew arcade 2027-03-01: 30 points · maze 1 · 0 tied · chain ×1"
    assert game.session.read_clipboard() == expected
    game.click("Watch the best")
    replay = game.screen.replay
    game.wait(2, frame=0.25)
    assert (replay.chase.tally.score, "Run again" in game.labels) == (30, True)
    game.click("Leave")
    game.click("Arcade run")
    game.click("Replay")
    assert game.title == "Replay - Clew"


def test_old_scores_have_a_tab_of_their_own(launch, home):
    shutil.copytree(STORED / "arcade-1", home)
    game = launch(Menu(), SMALL_WINDOW)
    game.click("Arcade run")
    game.click("Before the lasso")
    game.click("Continue at maze 10")
    assert game.screen.arcade.tally.score == 31800
