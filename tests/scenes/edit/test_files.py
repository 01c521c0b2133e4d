import pygame
import pytest

from game.editing import library
from game.editing.recovery import list_orphaned_drafts
from game.formats import load_blueprint
from game.formats.native import share
from game.formats.native.level import write_level
from game.runtime.resources import LEVELS
from game.scenes.routes import Edit
from tests.editing.boards import create_level, format_board
from tests.scenes.edit.editor_driver import ROOM, EditorDriver

PAINTED = "####### #S....# #.#...# #....E# #######"
OTHER = "S.1 #.."  # unfinished


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "room.toml"
    path.write_bytes(write_level(create_level(ROOM)))
    return path


@pytest.fixture
def designer(launch, path):
    designer = EditorDriver(launch, route=Edit(load_blueprint(path), path))
    designer.drag((2, 2))
    return designer


def read_board(path):
    return format_board(load_blueprint(path))


def drop(designer, directory):
    (directory / "other.toml").write_bytes(write_level(create_level(OTHER)))
    designer.game.drop(directory / "other.toml")


EXIT_ACTIONS = {
    "escape": lambda designer, directory: designer.press("escape"),
    "button": lambda designer, directory: designer.click("Leave the editor"),
    "new": lambda designer, directory: designer.press("ctrl+n", "return"),
    "drop": drop,
    "paste": lambda designer, directory: designer.game.paste(share.encode(create_level(OTHER))),
    "quit": lambda designer, directory: designer.game.quit(),
}


@pytest.mark.parametrize("action_name", EXIT_ACTIONS)
@pytest.mark.parametrize(
    ("answer", "stored"), [("Save", PAINTED), ("Discard", ROOM)], ids=["save", "discard"]
)
def test_every_way_out_asks_about_unsaved_work(designer, path, home, action_name, answer, stored):
    editor = designer.game.screen
    EXIT_ACTIONS[action_name](designer, path.parent)
    designer.click("Cancel")
    assert (designer.game.screen, designer.board) == (editor, PAINTED)
    EXIT_ACTIONS[action_name](designer, path.parent)
    designer.click(answer)
    assert editor not in designer.game.app.stack.screens
    assert (read_board(path), list(home.glob("drafts/*"))) == (stored, [])


def test_closing_the_window_during_a_try_out_asks_too(designer):
    designer.press("t")
    designer.game.quit()
    assert "Discard" in designer.game.labels


def test_an_unfinished_level_opens_from_the_browser(designer, path):
    other = path.with_name("other.toml")
    other.write_bytes(write_level(create_level(OTHER)))
    designer.press("ctrl+s", "ctrl+o")
    designer.game.type(f"{other}\n")
    assert (designer.board, designer.game.title) == (OTHER, "other - Edit - Clew")


def test_a_shipped_level_is_saved_as_a_copy(launch):
    shipped = next(LEVELS.glob("textbook/01*.toml"))
    original = shipped.read_bytes()
    designer = EditorDriver(launch, route=Edit(load_blueprint(shipped), shipped))
    designer.drag((0, 0), button=3)
    designer.press("ctrl+s", "return")
    [copy] = library.get_library_directory().glob("*.toml")
    assert (read_board(copy), shipped.read_bytes()) == (designer.board, original)


def test_saving_over_another_file_asks_first(designer, path):
    other = path.with_name("other.toml")
    other.write_text("precious")
    designer.press("ctrl+shift+s")
    designer.game.type("other\n")
    assert other.read_text() == "precious"
    designer.click("Replace")
    assert (read_board(other), read_board(path)) == (PAINTED, ROOM)


def test_a_change_on_disk_is_kept_beside_a_copy(designer, path):
    path.write_bytes(write_level(create_level(OTHER)))
    designer.press("ctrl+s", "return")
    assert (read_board(path), read_board(path.with_stem("room-2"))) == (OTHER, PAINTED)


def test_a_failed_save_on_the_way_out_stays_in_the_editor_with_a_draft(designer, path, home):
    path.unlink()
    path.mkdir()
    designer.press("escape", "return")
    assert "Cannot save" in designer.game.screen.text
    designer.press("return")
    assert designer.board == PAINTED
    assert [read_board(draft) for draft in home.glob("drafts/*.toml")] == [PAINTED]


def test_a_crash_leaves_a_draft_that_saves_to_the_original_file(designer, path, launch):
    assert designer.game.app.save_unsaved_work() == []
    designer.game.app.stack.screens.pop().on_close()
    [orphan] = list_orphaned_drafts()
    again = EditorDriver(launch, route=Edit(recovered=orphan))
    again.press("ctrl+s")
    assert (read_board(path), list_orphaned_drafts()) == (PAINTED, [])


def test_the_share_code_carries_the_level(designer):
    designer.press("ctrl+shift+c")
    assert format_board(share.decode_blueprint(pygame.scrap.get_text())) == PAINTED


def test_an_export_holds_the_unsaved_strokes_and_is_no_save(designer, path):
    designer.press("ctrl+e")
    designer.click("Level file")
    designer.click("Export…")
    designer.game.type(f"{path.with_stem('exported')}\n")
    assert (read_board(path.with_stem("exported")), read_board(path)) == (PAINTED, ROOM)
    assert designer.editor.project.has_unsaved_changes


def test_a_dropped_matrix_is_previewed_and_then_saved_as_a_copy(launch, tmp_path):
    matrix = tmp_path / "homework.txt"
    matrix.write_text(typed := "11111\n10001\n11111\n")
    designer = EditorDriver(launch)
    designer.game.drop(matrix)
    designer.click("Open")
    designer.press("ctrl+s", "return")
    assert read_board(library.get_library_directory() / "homework.toml") == "##### #S.E# #####"
    assert matrix.read_text() == typed


@pytest.mark.parametrize(
    "command",
    ["ctrl+s", "ctrl+shift+s", "ctrl+shift+c", "ctrl+a", "t", "b", "1", "m", "o", "d"],
)
@pytest.mark.parametrize("lift", ["turn", "paste"])
def test_only_putting_it_down_stamps_a_carried_piece(designer, path, lift, command):
    designer.press("r")
    designer.drag((0, 0), (0, 2))
    designer.press(*(["z"] if lift == "turn" else ["ctrl+c", "ctrl+v"]))
    designer.game.move_mouse(designer.to_pixel((2, 4)))
    designer.game.wait_until_idle()
    assert designer.board != PAINTED
    designer.press(command)
    assert designer.board == PAINTED
    assert read_board(path) == (PAINTED if command == "ctrl+s" else ROOM)


def test_save_as_over_another_level_keeps_it_in_the_trash(designer, path):
    other = path.with_name("other.toml")
    other.write_bytes(content := b"# mine\n" + write_level(create_level(OTHER)))
    designer.press("ctrl+s")
    assert library.find_last_deleted() is None
    designer.press("ctrl+shift+s", "ctrl+a")
    designer.game.type("other\n")
    designer.click("Replace")
    assert read_board(other) == PAINTED
    assert library.restore(library.find_last_deleted()).read_bytes() == content


def test_opening_a_file_offers_the_draft_that_was_left_of_it(designer, launch, path):
    designer.game.close()
    assert "Recover" not in launch(Edit(create_level(OTHER), path.with_name("other.toml"))).labels
    again = EditorDriver(launch, route=Edit(load_blueprint(path), path))
    again.click("Recover")
    again.press("ctrl+s")
    assert (read_board(path), list_orphaned_drafts()) == (PAINTED, [])
