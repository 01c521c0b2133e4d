import os

import numpy as np
import pytest

from game.editing.layout import create_blank_level
from game.formats import load
from game.gameplay.campaign import load_worlds
from game.generators import ALGORITHMS, generate
from game.maze import tiles
from game.scenes.routes import Edit
from tests.scenes.edit.editor_driver import ROOM, EditorDriver

MATRIX = "11111\n10001\n10101\n11111\n"


@pytest.fixture
def matrix(tmp_path):
    path = tmp_path / "homework.txt"
    path.write_text(MATRIX)
    return path


def select(designer, first, last):
    designer.press("r")
    designer.drag(first, last)


def move_focus_to(game, direction, label):
    for _ in range(15):
        if game.screen.focus.current.label == label:
            return
        game.press_buttons(direction)
    pytest.fail(f"{label} is not {direction} from here")


def test_every_generator_is_one_click_away(launch):
    designer = EditorDriver(launch, route=Edit(create_blank_level(9, 9)), size=(800, 600))
    designer.press("g")
    assert {kind.title for kind in ALGORITHMS.values()} <= set(designer.game.labels)
    designer.click("Quest")
    designer.click("Generate")
    assert set(designer.board) & set("ABCD")
    assert designer.proof.solvable


def test_a_generator_is_chosen_and_set_by_gamepad(launch):
    designer = EditorDriver(launch, route=Edit(create_blank_level(9, 9)), size=(800, 600))
    designer.press("g")
    game = designer.game
    for route in (
        {"up": "Quest"},
        {"left": "Caves", "down": "Gems"},
        {"down": "Print or export…", "right": "Generate"},
    ):
        for direction, label in route.items():
            move_focus_to(game, direction, label)
        game.press_buttons("a")
    assert "*" not in designer.board
    assert set(designer.board) & set("ABCD")


def test_going_down_the_export_dialog_passes_its_options_and_ends_at_its_button(launch):
    designer = EditorDriver(launch)
    designer.press("ctrl+e")
    for label in ("With the solution", "World", "Export…"):
        move_focus_to(designer.game, "down", label)


def test_a_narrow_selection_is_offered_only_what_fits(launch):
    designer = EditorDriver(launch, route=Edit(create_blank_level(11, 41)))
    before = designer.editor.draft.symbols.copy()
    select(designer, (3, 4), (5, 35))
    designer.press("g")
    assert not designer.game.find_widget("Prim").press
    designer.click("Generate")
    rows = np.nonzero(before != designer.editor.draft.symbols)[0]
    assert set(rows.tolist()) <= {3, 4, 5}
    assert len(rows)


def test_a_stray_click_is_no_selection_to_generate_in(launch):
    designer = EditorDriver(launch)
    select(designer, (2, 2), (2, 2))
    designer.press("g")
    assert "Rows" in designer.game.labels


def test_leaving_scatter_grows_a_size_that_only_it_takes(launch):
    designer = EditorDriver(launch)
    designer.press("g")
    designer.click("Scatter")
    designer.click(designer.game.find_widget("Rows").rect.midleft)
    designer.press("2")
    designer.click("Prim")
    designer.click("Generate")
    assert designer.editor.draft.box.shape == (5, 7)


def test_what_an_import_assumed_shows_until_the_first_stroke(launch, matrix):
    maze = load(matrix)
    designer = EditorDriver(launch, route=Edit(maze, matrix))
    assert maze.notes
    assert set(maze.notes) <= set(designer.game.labels)
    designer.drag((1, 2))
    assert not set(maze.notes) & set(designer.game.labels)


def test_an_import_with_an_end_on_a_wall_says_so_and_stays_open(launch, matrix):
    designer = EditorDriver(launch)
    designer.game.drop(matrix)
    move_focus_to(designer.game, "up", "Row")
    designer.game.press_buttons("left")
    designer.click("Open")
    assert "on a wall" in designer.game.screen.text
    designer.press("return")
    move_focus_to(designer.game, "up", "Row")
    designer.game.press_buttons("right", "right")
    designer.click("Open")
    assert designer.board == "##### #...# #S#E# #####"


def test_a_mistyped_name_can_be_corrected(launch, matrix):
    designer = EditorDriver(launch)
    designer.press("ctrl+o")
    designer.game.type(f"{str(matrix)[:-1]}\n")
    assert "no such file" in designer.game.toasts[-1]
    assert designer.board == ROOM
    designer.game.type("t\n")
    assert "Swap walls and floor" in designer.game.labels


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege there")
def test_one_odd_entry_does_not_hide_a_folder(launch, matrix):
    matrix.with_name("loop").symlink_to("loop")
    designer = EditorDriver(launch)
    designer.press("ctrl+o")
    designer.game.type(f"{matrix.parent}\n")
    assert matrix.name in designer.game.labels


def test_a_level_of_the_campaign_is_drawn_in_its_world(launch):
    level = next(world for world in load_worlds() if world.id == "glacier").levels[0]
    assert EditorDriver(launch, route=Edit(level.maze, level.path)).editor.style.world == "glacier"


def test_a_puzzle_replaces_a_large_board_and_brings_its_taut_thread(launch, monkeypatch):
    monkeypatch.setattr(
        "game.generators.puzzle.hill_climbing._SOFT_WORK_LIMIT", 1
    )  # the first will do
    designer = EditorDriver(launch, route=Edit(generate(21, 31, seed=1, moves="8")))
    designer.press("g")
    for label in ("Quest", "Gems", "Puzzle", "Taut thread", "Ice", "Generate"):
        designer.click(label)
    draft = designer.editor.draft
    assert (draft.symbols.shape, draft.details.taut, draft.details.moves) == ((9, 11), True, "4")
    assert "~" in designer.board


def test_a_gamepad_leaves_the_board_for_the_chosen_tile(launch):
    game = launch(Edit())
    game.press_buttons("back")
    assert game.screen.focus.current.label == "Wall"
    game.press_buttons("right", "a", "back")
    assert game.screen.editor.tools.tile == tiles.FLOOR
