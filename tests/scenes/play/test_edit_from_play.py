"""From play to the editor and back."""

import pytest

from game.formats import load
from game.formats.native.level import write_level
from game.maze import Maze
from game.scenes.routes import Play
from tests.gameplay.play_helpers import get_position, press_and_wait, wait_for_result, walk_to_exit

ADD_A_GEM = ("5", "right", "right", "return")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "own.toml"
    path.write_bytes(write_level(Maze.from_text("S...E").to_blueprint()))
    return path


@pytest.fixture
def game(launch, path):
    game = launch(Play(load(path), path))
    press_and_wait(game, "right")
    return game


@pytest.mark.parametrize("won", [False, True])
def test_a_saved_change_is_played_and_edited_further(game, path, won):
    if won:
        walk_to_exit(game)
        wait_for_result(game)
    game.press("f2", *ADD_A_GEM, "ctrl+s", "escape")
    assert game.screen.run.maze.symbols.tobytes() == b"S.*.E"
    assert len(game.app.stack.screens) == 1
    game.press("f2", "5", "right", "return", "ctrl+s")
    assert load(path).symbols.tobytes() == b"S**.E"


def test_a_discarded_change_leaves_the_run_as_it_was(game):
    game.press("f2", *ADD_A_GEM, "escape")
    game.click("Discard")
    assert get_position(game) == (0, 1)


def test_a_level_saved_unfinished_is_played_no_further(game):
    game.press("f2", "delete", "ctrl+s", "escape")
    assert game.title == "Menu - Clew"
