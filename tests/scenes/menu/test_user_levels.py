import pytest

import game
from game.editing import library

LEVEL = "# my notes\nformat = 1\ntitle = \"Mine\"  # short\ngrid = '''\nS.E\n'''\n"


@pytest.fixture
def levels_page(launch):
    library.get_library_directory().mkdir(parents=True)
    (library.get_library_directory() / "mine.toml").write_text(LEVEL)
    driver = launch()
    driver.click("Levels")
    driver.click("My levels")
    return driver


def choose_menu_item(driver, label):
    driver.click("More")
    driver.click(label)


def test_an_own_level_is_played(levels_page):
    levels_page.click("Mine")
    assert levels_page.title == "Mine - Play - Clew"


def test_renaming_keeps_comments_and_the_title_stays_text(levels_page):
    title = '../<b>{x}%s\\1 "迷宫"'
    choose_menu_item(levels_page, "Rename…")
    levels_page.type(title + "\n")
    [path] = library.list_levels()
    assert path.name == "b-x-s-1-迷宫.toml"
    assert game.load(path).title == title
    assert path.read_text("utf-8").startswith("# my notes\n")
    assert title in levels_page.labels


def test_duplicating_leaves_the_original(levels_page):
    choose_menu_item(levels_page, "Duplicate")
    assert [game.load(path).title for path in library.list_levels()] == ["Mine", "Mine (copy)"]


def test_deleting_can_be_undone_without_replacing_a_newer_file(levels_page):
    choose_menu_item(levels_page, "Delete")
    assert "Mine" not in levels_page.labels
    (library.get_library_directory() / "mine.toml").write_text("newer")
    levels_page.click("Undo delete")
    assert {path.read_text() for path in library.list_levels()} == {LEVEL, "newer"}
    assert "Undo delete" not in levels_page.labels


def test_an_unfinished_level_opens_in_the_editor(levels_page):
    (library.get_library_directory() / "mine.toml").write_text(LEVEL.replace("S.E", "S.."))
    levels_page.click("Mine")
    assert " - Edit" in levels_page.title
