"""Any one device is enough, from the launch to the next level."""

from game.search import search
from tests.gameplay.play_helpers import KEYS, SMALL_WINDOW, get_pixel, wait_for_result


def list_solution_keys(game):
    return [KEYS[direction] for direction in search(game.screen.run.maze).directions.tolist()]


def focus_button(game, label):
    for _ in game.labels:
        if game.screen.focus.current.label != label:
            game.press_buttons("rb")
    assert game.screen.focus.current.label == label


def test_a_gamepad_alone(launch):
    game = launch(size=SMALL_WINDOW)
    game.press_buttons("a")
    game.press_buttons(*list_solution_keys(game))
    game.wait(1, frame=0.25)
    wait_for_result(game)
    assert game.title == "First steps - Solved in 10 moves - Clew"
    game.press_buttons("a")
    assert game.title == "No way back - Play - Clew"
    game.press_buttons("start")
    focus_button(game, "Quit")
    game.press_buttons("a")
    assert not game.app.running


def test_a_gamepad_reaches_the_actions_that_have_no_button(launch):
    game = launch()
    game.press_buttons("a", "right", "back")
    focus_button(game, "Watch")
    game.press_buttons("a")
    assert game.title == "First steps - Solve - Clew"


def test_a_keyboard_alone(launch):
    game = launch(size=SMALL_WINDOW)
    game.press("return")
    game.press(*list_solution_keys(game))
    game.wait(1, frame=0.25)
    wait_for_result(game)
    game.press("return")
    assert game.title == "No way back - Play - Clew"


def test_a_mouse_alone(launch):
    game = launch()
    game.click("Play")
    game.click(get_pixel(game, game.screen.run.maze.exits[0]))
    game.wait(2, frame=0.25)
    wait_for_result(game)
    game.click("Next level")
    game.click("Pause")
    game.click("Leave")
    assert game.title == "Menu - Clew"
