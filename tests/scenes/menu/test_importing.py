"""The preview of an imported maze, through real events."""

import game
from game.editing import library
from game.formats.native import share
from game.runtime.i18n import _

BLOCKED = "0 0 0 0\n1 1 0 1\n0 0 0 0\n0 1 1 1"


def click_tile(driver, position):
    driver.click(tuple(driver.screen._preview.camera.get_tile_rect(position).center))


def test_a_missing_end_takes_a_click(launch):
    driver = launch()
    driver.paste(BLOCKED)
    driver.click("Play")
    assert "Place the exit" in driver.labels  # it stays open
    click_tile(driver, (3, 3))  # a wall
    click_tile(driver, (2, 3))
    driver.click("Play")
    assert str(driver.screen.run.maze) == "S...\n##.#\n...E\n.###\n"


def test_two_missing_ends_take_two_clicks(launch):
    driver = launch()
    driver.paste("#..\n...\n..#")
    click_tile(driver, (2, 0))
    click_tile(driver, (0, 2))
    driver.click("Play")
    assert str(driver.screen.run.maze) == "#.E\n...\nS.#\n"


def test_a_typed_matrix_with_a_blocked_corner_takes_a_click(launch):
    driver = launch()
    driver.click("Tools")
    driver.click("Type a matrix")
    driver.type("000/001")
    click_tile(driver, (2, 2))
    driver.click("Play")
    assert str(driver.screen.run.maze) == "#####\n#S..#\n#.E##\n#####\n"


def test_the_rival_readings_are_offered(launch):
    driver = launch()
    driver.paste("11111\n1I0Q1\n11111")
    driver.click("'Q' marks the entry. 'I' marks the exit.")
    driver.click("Play")
    assert str(driver.screen.run.maze) == "#####\n#E.S#\n#####\n"


def test_each_of_five_pasted_codes_can_be_played_or_all_kept(launch):
    mazes = [game.generate(9, 9, seed=seed) for seed in range(5)]
    driver = launch()
    driver.paste("\n".join(map(share.encode, mazes)))
    driver.click("Add all to My levels")
    assert {str(game.load(path)) for path in library.list_levels()} == set(map(str, mazes))
    driver.paste("\n".join(map(share.encode, mazes)))
    driver.click("Maze 4")
    driver.click("Play")
    assert str(driver.screen.run.maze) == str(mazes[3])


def test_the_rivals_follow_a_change_of_language_and_keep_the_choice(launch):
    driver = launch()
    driver.paste("11111\n1I0Q1\n11111")
    driver.click("'Q' marks the entry. 'I' marks the exit.")
    driver.session.update_settings(language="zh_CN")
    driver.wait_until_idle()
    assert not any("marks" in label for label in driver.labels)
    driver.click(_("Play"))
    assert str(driver.screen.run.maze) == "#####\n#E.S#\n#####\n"
