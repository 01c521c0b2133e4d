"""The edit map, suggestions, locks, the solution viewer and the designer's own route."""

import threading

import numpy as np
import pytest

from game.analysis.edits import EditEvaluator
from game.editing import edit_map
from game.editing.changes import Margins
from game.scenes.routes import Edit
from tests.editing.boards import create_level
from tests.scenes.edit.editor_driver import ROOM, EditorDriver

LOOP = "####### #S...E# #.###.# #.....# #######"
CRATE = "####### #S$._.# #.....# ###|### ###E###"


def get_map(designer):
    return designer.game.screen.design.edit_map.result


def list_cards(designer):
    return designer.find_labels("Luck ")


def play_route(designer, keys):
    designer.press("t")
    for key in keys:
        designer.press(key)
        designer.game.wait(0.3, frame=0.1)
    designer.press("f2")


def test_the_edit_map_follows_the_brush_and_the_level(launch):
    designer = EditorDriver(launch, LOOP)
    designer.press("tab", "right")
    assert "Wall here: par 8, solutions 1" in designer.game.labels
    assert get_map(designer).kinds[1:4, 2].tolist() == [edit_map.LONGER, 0, edit_map.UNCHANGED]
    designer.press("return")
    assert get_map(designer).kinds[3, 2] == edit_map.UNWINNABLE
    designer.press("2")
    assert get_map(designer).kinds[1, 2] == edit_map.SHORTER
    designer.press("3", "right")
    assert "Entry here: par 2, solutions 1" in designer.game.labels
    designer.click("Edit map")
    assert get_map(designer) is None
    assert designer.board == LOOP.replace("S.", "S#")


def test_the_edit_map_claims_no_change_from_a_par_that_was_not_checked(launch, monkeypatch):
    monkeypatch.setattr(edit_map, "_MAX_STATES", 512)
    level = create_level("E.........S ##########. " + "######..... " * 4, taut=True)
    designer = EditorDriver(launch, route=Edit(level))
    designer.press("tab")
    assert not get_map(designer).base.checked
    assert any(evaluation.par for evaluation in get_map(designer).evaluations.values())
    assert not np.isin(get_map(designer).kinds, [edit_map.LONGER, edit_map.SHORTER]).any()


def test_the_edit_map_includes_the_mirror_image(launch):
    designer = EditorDriver(launch, LOOP)
    designer.press("tab", "m", "m", "right")
    assert "Wall here: no way out" in designer.game.labels


def test_the_edit_map_starts_at_the_cursor_and_a_stroke_cancels_it(launch, monkeypatch):
    designer = EditorDriver(launch, " ".join(["S" + "." * 29, *["." * 30] * 28, "." * 29 + "E"]))
    batches, started, resume = [], threading.Event(), threading.Event()

    def block_evaluation(_evaluator, edits):
        batches.append([position for edit in edits for position in edit])
        started.set()
        resume.wait(10)
        return [None] * len(edits)

    monkeypatch.setattr(EditEvaluator, "evaluate_all", block_evaluation)
    designer.game.move_mouse(designer.to_pixel((20, 10)))
    designer.game.press_key("tab")
    designer.game.step()
    assert started.wait(10)
    designer.game.step()
    designer.game.press_mouse(designer.to_pixel((5, 5)))
    designer.game.step()
    resume.set()
    designer.game.wait_until_idle()
    assert (len(batches), batches[0][0], get_map(designer)) == (1, (20, 10), None)


def test_a_harder_level_is_applied_in_one_undo_step_and_keeps_locked_tiles(launch):
    designer = EditorDriver(launch)
    luck = designer.proof.luck
    designer.press("r")
    designer.drag((1, 1), (3, 2))
    designer.press("shift+l", "shift+h")
    card = list_cards(designer)[2]
    designer.click(card)
    designer.click("Apply")
    assert designer.proof.luck < luck
    assert f"Par {designer.proof.par} · Solutions {designer.proof.solutions} " in card
    assert [row[:3] for row in designer.board.split()] == [row[:3] for row in ROOM.split()]
    designer.press("ctrl+z")
    assert designer.board == ROOM


def test_simplify_works_with_a_gamepad(launch):
    designer = EditorDriver(launch, "####### #S.a.E# #######")
    assert {"Solutions: 1", "Redundant: 1"} <= set(designer.game.labels)
    designer.game.press_buttons("back")
    designer.game.screen.focus.move_to(designer.game.find_widget("Simplify").key)
    designer.game.press_buttons("a", "a")
    assert designer.board == "####### #S...E# #######"


def test_suggestions_for_a_blocked_level_name_the_cause(launch):
    designer = EditorDriver(launch, "S#E")
    designer.press("shift+h")
    assert designer.find_labels("There is no way out")
    designer.press("escape", ".")
    assert designer.game.toasts == ["There is no solution to step through yet."]


def test_locks_follow_a_resize(launch):
    designer = EditorDriver(launch)
    designer.game.move_mouse((1, 1))
    designer.game.step()
    designer.click("Lock tiles against suggestions")
    designer.drag((2, 3))
    with designer.editor.draft.record_stroke():
        designer.editor.draft.apply_margins(Margins(top=2, right=-1))
    assert np.argwhere(designer.editor.locks.mask).tolist() == [[4, 3]]
    designer.press("ctrl+z")
    assert (np.argwhere(designer.editor.locks.mask).tolist(), designer.board) == ([[2, 3]], ROOM)


def test_the_viewer_steps_flips_and_plays_on(launch):
    designer = EditorDriver(launch, CRATE)
    designer.press(".", "right", "right")
    viewer = designer.game.screen.design.viewer
    assert (viewer.state.position, viewer.state.crates) == ((1, 3), {(1, 4)})
    assert {"Move 2 of 5", "Solution 1 of 1"} <= set(designer.game.labels)
    designer.click("Play from here")
    assert designer.game.screen.run.state == viewer.state
    designer.press("f2", "escape")
    assert designer.game.screen.design.viewer is None


def test_each_shortest_solution_is_shown_and_a_click_paints_nothing(launch):
    designer = EditorDriver(launch, "S.. ..E")
    designer.press(".", "right", "right")
    positions = []
    for _index in range(3):
        positions.append(designer.game.screen.design.viewer.state.position)
        designer.game.press_buttons("down")
    assert positions == [(1, 1), (1, 1), (0, 2)]
    designer.drag((0, 1))
    assert (designer.board, designer.game.screen.design.viewer) == ("S.. ..E", None)


def test_a_shortcut_is_shown_and_removed(launch):
    designer = EditorDriver(launch, LOOP)
    play_route(designer, ["right", "left", "down", "down", *["right"] * 4, "up", "up"])
    designer.click("Your route takes 8 moves, but 4 are enough.")
    assert len(list_cards(designer)) == 4
    designer.click("Apply")
    assert designer.proof.par == 8
    assert designer.find_labels("Your route is a shortest one")
    designer.drag((3, 3))
    assert designer.find_labels("Your route no longer wins")


def test_the_palette_and_details_have_the_format_3_rules(launch):
    designer = EditorDriver(launch)
    for key in "k;q,":
        designer.press(key, "right", "return")
    designer.press("c", "down", "return")
    designer.press("d")
    row = designer.game.find_widget("Pen").rect
    designer.click((row.right - 15, row.centery))
    designer.click("OK")
    assert designer.board == "####### #S_|$x# #....M# #....E# #######"
    assert designer.editor.draft.details.pen == 1


def test_details_refuse_diagonal_moves_with_a_crate(launch):
    designer = EditorDriver(launch, route=Edit(create_level(CRATE, moves="8")))
    designer.press("d", "return")
    assert "Pen" in designer.game.labels


@pytest.mark.parametrize("text", ["S=E ###", "SAE ###"])
def test_a_locked_level_does_not_offer_to_open_walls(launch, text):
    designer = EditorDriver(launch, text)
    assert designer.proof.openings.walls
    designer.press("o")
    assert "Locked" in designer.game.labels
    assert (designer.find_labels("Open 3 walls"), designer.board) == ([], text)
