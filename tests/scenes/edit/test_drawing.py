import threading

import numpy as np
import pygame
import pytest

from game.editing.changes import Margins
from game.editing.layout import create_blank_level, resize
from game.maze.tiles import TILES
from game.scenes.edit import proof_overlay
from game.scenes.routes import Edit
from game.ui.actions.edit import EditAction
from tests.scenes.edit.editor_driver import ROOM, EditorDriver


@pytest.fixture
def designer(launch):
    return EditorDriver(launch)


def test_the_left_button_paints_the_right_erases_and_undo_goes_by_strokes(designer):
    designer.drag((2, 1), (2, 5))
    designer.drag((2, 3), button=3)
    assert designer.board == "####### #S....# ###.### #....E# #######"
    designer.press("ctrl+z", "ctrl+z")
    assert designer.board == ROOM
    designer.click("Redo")
    assert designer.board.split()[2] == "#######"


def test_a_button_released_outside_the_window_ends_the_stroke(designer):
    game = designer.game
    game.press_mouse(designer.to_pixel((2, 1)))
    game.post(pygame.MOUSEMOTION, pos=designer.to_pixel((2, 5)), rel=(0, 0), buttons=(0, 0, 0))
    game.wait_until_idle()
    assert designer.board.split()[2] == "##....#"
    assert not designer.editor.draft.has_open_stroke


def test_every_tile_is_in_the_palette(designer):
    tiles = [
        hotspot for hotspot in designer.game.screen.focus.hotspots if "('tile'" in str(hotspot.key)
    ]
    painted = ""
    for hotspot in tiles:
        designer.click(hotspot.rect.center)
        designer.drag((2, 2))
        painted += chr(designer.editor.draft.symbols[2, 2])
    assert painted.startswith("#.SE*abcdABCD1>v<^~")
    assert sorted(painted + "23456789") == sorted(map(chr, TILES))


def test_the_keyboard_alone_draws_selects_and_pastes(designer):
    designer.press("6", "6", "right", "return")  # the second key, beside the entry
    designer.press("1", "l", "down", "return", "right", "right", "return")
    assert designer.board == "####### #Sb...# #.###.# #....E# #######"
    designer.press("left", "delete", "r", "left", "return", "up", "return", "ctrl+x")
    designer.press("ctrl+v", "right", "right", "right", "down", "y", "return")
    assert designer.board == "####### #S...## #...#b# #....E# #######"


def test_holding_enter_drags_the_brush(designer):
    designer.press("down")
    designer.game.press_key("return")
    designer.press("right", "right")
    designer.game.release_key("return")
    designer.press("right")
    assert designer.board.split()[2] == "####..#"
    designer.press("ctrl+z")
    assert designer.board == ROOM


def test_escape_drops_a_paste_without_leaving(designer):
    designer.press("r")
    designer.drag((0, 0), (1, 1))
    designer.press("ctrl+c")
    designer.drag((2, 3))
    designer.press("ctrl+v")
    assert designer.board != ROOM
    designer.press("escape")
    assert (designer.board, designer.game.title) == (ROOM, "Untitled - Edit - Clew")


@pytest.mark.parametrize(("key", "expected_count"), [("ctrl+c", 2), ("ctrl+x", 0)])
def test_a_floating_block_is_copied_or_cut(designer, key, expected_count):
    designer.game.paste("~,")
    designer.press("down", "x", key)
    assert pygame.scrap.get_text() == ",~\n"
    assert designer.editor.tools.selection.is_floating == bool(expected_count)
    assert sum(map(designer.board.count, "~,")) == expected_count


def test_pasted_tiles_that_do_not_fit_grow_the_board(designer):
    designer.game.paste("~~~~~~~~~\r\n")
    designer.press("return")
    assert designer.editor.draft.box.shape == (5, 9)
    assert "~~~~~~~~~" in designer.board.split()


def test_the_wheel_zooms_at_the_pointer_and_space_pans_without_painting(launch):
    designer = EditorDriver(launch, route=Edit(create_blank_level(61, 101)))
    camera, game, pointer = designer.editor.camera, designer.game, designer.to_pixel((30, 40))
    game.scroll_wheel(pointer, 6)
    assert (camera.fitted, camera.get_tile_at(pointer)) == (False, (30, 40))
    game.press_key("space")
    game.drag(pointer, (pointer[0] + 90, pointer[1]))
    game.release_key("space")
    assert camera.get_tile_at((pointer[0] + 90, pointer[1])) == (30, 40)
    assert not designer.editor.draft.can_undo


def test_a_blocked_level_is_opened_with_one_click(designer):
    designer.drag((1, 3), (3, 3))
    assert (designer.proof.solvable, bool(designer.find_labels("no way out"))) == (False, True)
    designer.click("Open 1 wall")
    assert designer.proof.solvable
    assert designer.board.count("#") == ROOM.count("#") + 2


def test_a_trap_is_reported_and_its_finding_leads_to_it(launch):
    designer = EditorDriver(launch, "###### #S..E# #.#### #.#### ######")
    designer.click("One-way ↓")
    designer.drag((2, 1), (3, 1))
    designer.press("up", "up")
    [finding] = designer.find_labels("can no longer win")
    designer.click(finding)
    assert designer.editor.cursor == (3, 1)


def test_an_answer_about_an_older_board_is_never_current(designer, monkeypatch):
    gate, prove = threading.Event(), proof_overlay.prove_in_stages
    monkeypatch.setattr(
        proof_overlay, "prove_in_stages", lambda level: gate.wait() and prove(level)
    )
    game = designer.game
    for tile in [(1, 2), (2, 1)]:  # the first leaves it solvable, the second does not
        game.press_mouse(designer.to_pixel(tile))
        game.release_mouse(designer.to_pixel(tile))
        game.wait(0.05)
        assert designer.editor.proof.current is None
    gate.set()
    while (current := designer.editor.proof.current) is None:
        game.step()
    assert not current.proof.solvable


def test_trying_the_level_comes_back_to_the_same_view_and_history(designer):
    designer.drag((2, 2))
    designer.game.scroll_wheel(designer.to_pixel((2, 2)), 2)
    view = designer.editor.camera.board_rect
    designer.press("t")
    assert " - Play" in designer.game.title
    designer.press("f2")
    assert designer.editor.camera.board_rect == view
    designer.press("ctrl+z")
    assert designer.board == ROOM


def test_trying_from_the_pointer_starts_there(designer):
    designer.game.move_mouse(designer.to_pixel((3, 4)))
    designer.press("shift+t", "right")
    designer.game.wait(1)
    assert "Solved in 1 move" in designer.game.title


def test_with_the_mouse_alone_the_start_is_the_next_click(designer):
    designer.game.scroll_wheel((0, 0), 0)  # the hints follow the device
    designer.click("Try from here")
    designer.drag((2, 4))
    assert (designer.game.screen.run.state.position, designer.board) == ((2, 4), ROOM)


def test_a_drag_past_the_edge_scrolls_the_board(launch):
    designer = EditorDriver(launch, route=Edit(create_blank_level(61, 201)))
    camera, game = designer.editor.camera, designer.game
    game.scroll_wheel(camera.viewport.center, 8)
    unseen = camera.get_visible_slices()[1].stop + 10
    game.press_mouse(camera.viewport.center)
    game.move_mouse((camera.viewport.right + 60, camera.viewport.centery))
    game.wait(1.5)
    row = designer.editor.cursor[0]
    assert chr(designer.editor.draft.symbols[row, unseen]) == "#"
    assert camera.get_visible_slices()[1].stop > unseen


def test_an_unfinished_level_says_why_it_cannot_be_tried(designer):
    designer.drag((3, 5), button=3)
    designer.press("t")
    assert "no exit" in designer.game.screen.text


def test_details_and_size_are_set_in_dialogs_and_undone(designer):
    designer.press("d")
    designer.game.type("Rink")
    designer.click("Moves")
    designer.click("OK")
    designer.press("ctrl+r", "9", "return", "return")
    draft = designer.editor.draft
    assert (designer.game.title, draft.box.shape) == ("Rink - Edit - Clew", (9, 7))
    designer.press("ctrl+z", "ctrl+z")
    assert (designer.board, draft.details.title, draft.details.moves) == (ROOM, "", "4")


def test_a_generator_fills_the_selection_and_nothing_else(launch):
    designer = EditorDriver(launch, route=Edit(create_blank_level(11, 21)))
    before = designer.editor.draft.symbols.copy()
    designer.press("r")
    designer.drag((2, 4), (8, 12))
    designer.press("g", "return")
    changed = np.argwhere(before != designer.editor.draft.symbols)
    assert (*changed.min(axis=0), *changed.max(axis=0)) == (2, 4, 8, 12)
    assert designer.proof.solvable


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080)])
def test_no_control_is_off_the_window_or_over_another(launch, size):
    designer = EditorDriver(launch, "S#E A1*", size=size)
    rects = [hotspot.visible for hotspot in designer.game.screen.focus.hotspots if hotspot.press]
    assert all(pygame.Rect((0, 0), size).contains(rect) for rect in rects if rect)
    assert all(len(rect.collidelistall(rects)) == 1 for rect in rects if rect)


def test_every_action_is_offered_to_the_help_and_harmless_with_nothing_to_act_on(designer):
    assert set(EditAction) <= set(designer.game.screen.get_commands())
    designer.press("ctrl+z", "ctrl+y", "o", "n", "x", "z", "ctrl+x")
    assert designer.board == ROOM


def test_a_resized_board_is_all_in_view(launch):
    designer = EditorDriver(launch)
    camera = designer.editor.camera
    resize(designer.editor.draft, Margins(right=30))
    assert camera.viewport.contains(camera.board_rect)
    designer.press("ctrl+z")
    assert camera.board_rect.center == pytest.approx(camera.viewport.center, abs=2)


def test_the_minimap_moves_the_view_and_paints_nothing(launch):
    designer = EditorDriver(launch, route=Edit(create_blank_level(101, 101)))
    editor, camera = designer.editor, designer.editor.camera
    assert not editor.is_minimap_visible
    designer.game.scroll_wheel(designer.to_pixel((5, 5)), 8)
    pixel = camera.viewport.right - 30, camera.viewport.top + 110
    tile = editor.minimap.get_tile_at(pixel)
    assert not camera.viewport.collidepoint(designer.to_pixel(tile))
    designer.click(pixel)
    assert camera.viewport.collidepoint(designer.to_pixel(tile))
    assert not editor.draft.can_undo
