import pytest

import game
from game.formats.native import share
from game.formats.native.level import write_level
from game.gameplay.campaign import load_worlds


def test_one_key_takes_a_stranger_to_the_first_level(launch):
    driver = launch()
    assert driver.title == "Menu - Clew"
    driver.press("return")
    assert driver.title == "First steps - Play - Clew"


def test_quit_ends_the_program(launch):
    driver = launch()
    driver.click("Quit")
    assert not driver.app.running


def test_any_level_can_be_chosen_on_the_map(launch):
    driver = launch()
    title = next(world for world in load_worlds() if world.id == "glacier").levels[3].maze.title
    driver.click("Levels")
    driver.click("The Glacier")
    driver.click(title)
    assert driver.title == f"{title} - Play - Clew"


def test_a_random_maze_has_the_size_rule_and_kind_that_were_asked_for(launch):
    driver = launch()
    driver.click("Random maze")
    driver.click("More options…")
    for label, digits in {"Rows": "12", "Columns": "20", "Seed": "7"}.items():
        driver.click(driver.find_widget(label).rect.midleft)
        driver.press(*digits)
    driver.click(driver.find_widget("Moves").rect.midleft)
    driver.click("Scatter")
    assert "Wall density" in driver.labels
    driver.click("Play")
    assert str(driver.screen.run.maze) == str(game.generate(12, 20, "scatter", 7, moves="8"))


def test_a_worksheet_of_several_mazes_can_be_printed(launch, tmp_path):
    driver = launch()
    driver.click("Random maze")
    driver.click("More options…")
    driver.click("Print or export…")
    driver.click("Lay out…")
    driver.click("Answers at the back")
    driver.click(driver.find_widget("Mazes").rect.midleft)
    driver.press("3")
    driver.click("Save…")
    driver.type(str(tmp_path / "sheet") + "\n")
    assert (tmp_path / "sheet.pdf").read_bytes().count(b"/Type /Page\n") == 3


@pytest.mark.parametrize(
    ("text", "shape"), [("0 0 0 1\n1 0 0 1\n1 0 1 0", (5, 6)), ("1111\n1001\n1111", (3, 4))]
)
def test_a_typed_matrix_gets_an_outer_wall_unless_it_has_one(launch, text, shape):
    driver = launch()
    driver.click("Tools")
    driver.click("Type a matrix")
    driver.type(text)
    driver.click("Play")
    assert driver.screen.run.maze.terrain.shape == shape


def test_a_wrong_value_is_pointed_out_and_can_be_corrected(launch):
    driver = launch()
    driver.click("Tools")
    driver.click("Type a matrix")
    driver.paste("0 0\r\n7 0")
    assert driver.screen.field.error_offset == 4
    driver.click("Play")
    assert driver.title == "Menu - Clew"
    driver.press("delete")
    driver.type("1")
    driver.press("escape")
    driver.click("Tools")
    driver.click("Type a matrix")
    assert driver.screen.field.text == "0 0\n1 0"
    driver.click("Play")
    assert str(driver.screen.run.maze) == "####\n#S.#\n##E#\n####\n"


def test_a_pasted_share_code_is_played(launch):
    maze = game.generate(9, 9, seed=1)
    driver = launch()
    driver.paste(share.encode(maze))
    assert str(driver.screen.run.maze) == str(maze)


def test_an_import_is_previewed_and_its_walls_and_ends_can_be_changed(launch, tmp_path):
    (tmp_path / "homework.txt").write_text("1 0 1 1\n1 1 1 0\n0 0 1 1\n")
    driver = launch()
    driver.drop(tmp_path / "homework.txt")
    driver.click("The wall is '1'.")
    driver.click("Swap walls and floor")
    driver.click("Place the exit")
    driver.click(driver.find_widget("Column").rect.midleft)
    driver.press("2")
    driver.click("Play")
    assert str(driver.screen.run.maze) == "S#..\n...#\n##E.\n"


def test_a_bad_file_is_explained(launch, tmp_path):
    (tmp_path / "bad.txt").write_text("0 0 0 1\n1 0 1\n1 0 0 0\n")
    driver = launch()
    driver.drop(tmp_path / "bad.txt")
    assert "bad.txt" in driver.screen.text
    driver.press("return")
    assert "Levels" in driver.labels


@pytest.mark.parametrize("page", [("Levels",), ("Tools", "Type a matrix")])
@pytest.mark.parametrize("how", ["drop", "code", "level", "drawing"])
def test_every_page_takes_a_dropped_or_pasted_maze(launch, tmp_path, page, how):
    maze = game.generate(9, 9, seed=1011, moves="4" if how == "drawing" else "8")
    texts = {"code": share.encode(maze), "level": write_level(maze).decode(), "drawing": str(maze)}
    (tmp_path / "maze.toml").write_text(texts["level"])
    driver = launch()
    for label in page:
        driver.click(label)
    if how == "drop":
        driver.drop(tmp_path / "maze.toml")
    else:
        driver.paste(texts[how])
    if "Play" in driver.labels:
        driver.click("Play")
    played = driver.screen.run.maze
    assert (str(played), played.moves) == (str(maze), maze.moves)
