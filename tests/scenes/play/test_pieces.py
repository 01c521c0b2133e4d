"""The sounds, counters and sprites of plates, bars, crates, scissors and the pen in play."""

import pytest

from game.maze import Maze
from game.scenes.routes import Play
from game.view import sprites
from tests.gameplay.play_helpers import SMALL_WINDOW

_BASIC_SOUNDS = {"step", "undo", "hooves", "strain"}


@pytest.fixture
def play(launch, monkeypatch):
    """`play(text, **details)` opens a level. Its `turn(key)` returns the sounds of one press."""

    def open_level(text, **details):
        game, sounds = launch(Play(Maze.from_text(text, **details)), SMALL_WINDOW), set()
        monkeypatch.setattr(game.session, "play_sound", lambda name, *_: sounds.add(name))

        def turn(key):
            sounds.clear()
            game.press(key)
            game.wait(0.6, 0.1)
            return sounds - _BASIC_SOUNDS

        game.turn = turn
        return game

    return open_level


def capture_tile(game, position):
    surface, camera = game.app.window.surface, game.screen.view.camera
    return surface.subsurface(camera.get_tile_rect(position)).copy().get_buffer().raw


def test_a_crate_on_the_plate_raises_the_bars_and_undo_lowers_them(play, texts):
    game = play("S$_\n.|E")
    assert {"Plates", "0/1"} <= set(texts(game))
    assert game.turn("right") == {"push", "plate-down", "bars-up"}
    assert "1/1" in texts(game)
    assert game.turn("u") == {"plate-up", "bars-down"}
    assert "0/1" in texts(game)


def test_penning_is_announced_and_counted(play, texts):
    game = play("M#..\n.#..\n.$SE", pen=2)
    assert {"His pen", "3/2"} <= set(texts(game))
    assert game.turn("left") == {"push", "penned"}
    assert {"Penned!", "2/2"} <= set(texts(game))
    assert game.turn("u") == {"unpenned"}


def test_scissors_remove_the_drawn_thread_and_undo_restores_it(play):
    game = play("S....x....E", taut=True)
    bare = capture_tile(game, (0, 2))
    for _ in range(4):
        game.turn("right")
    threaded = capture_tile(game, (0, 2))
    assert game.turn("right") == {"snip"}
    game.wait(0.6, 0.1)
    assert capture_tile(game, (0, 2)) == bare != threaded
    game.turn("u")
    assert capture_tile(game, (0, 2)) == threaded


def test_the_minotaur_is_drawn_over_the_hero_that_he_catches(play, monkeypatch):
    game, figures, render = play("ES..M"), [], sprites.render_cached
    game.press("right")
    game.wait(0.7, 0.1)
    assert game.screen.walker.minotaur_animation.is_catch
    monkeypatch.setattr(sprites, "render_cached", lambda *a: figures.append(a[0]) or render(*a))
    game.step()
    assert "--muzzle" in [svg for svg in figures if "--yarn-dark" in svg or "--muzzle" in svg][-1]
