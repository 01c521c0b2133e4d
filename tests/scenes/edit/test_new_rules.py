"""Levers, mud, the minotaur, the taut thread and worlds, from the palette to the proof."""

import threading

import pytest

from game.analysis.proof import prove_in_stages
from game.formats import load
from game.maze.limits import TooManyStatesError
from game.scenes.edit import proof_overlay
from game.scenes.routes import Edit
from tests.editing.boards import create_level
from tests.scenes.edit.editor_driver import ROOM, EditorDriver


def test_the_new_tiles_are_mirrored_but_there_is_one_minotaur(launch):
    designer = EditorDriver(launch)
    designer.press("m")
    for key, tile in (("c", (1, 3)), ("v", (1, 2)), ("a", (2, 1)), ("a", (2, 2)), ("w", (3, 2))):
        designer.press(key)
        designer.drag(tile)
    designer.press("c")
    designer.drag((3, 1))
    assert designer.board == "####### #S!.!.# #=-.-=# #M,.,E# #######"
    designer.game.move_mouse(designer.to_pixel((2, 3)))
    designer.game.paste("M")
    designer.press("return")
    assert designer.board.count("M") == 1


def test_the_minotaur_is_refused_with_diagonal_moves(launch):
    designer = EditorDriver(launch, route=Edit(create_level(ROOM, moves="8")))
    designer.press("c")
    designer.drag((2, 2))
    assert designer.board == ROOM
    assert "4 directions" in designer.game.toasts[0]


def test_details_set_the_rules_and_the_world_and_are_saved(launch, tmp_path):
    designer = EditorDriver(launch, route=Edit(create_level(ROOM), tmp_path / "a.toml"))
    designer.press("d")

    def increment(*labels):
        for label in labels:
            row = designer.game.find_widget(label).rect
            designer.click((row.right - 15, row.centery))

    increment("Taut thread", "World", "World", "Moves")
    designer.click("OK")
    assert not designer.editor.draft.can_undo  # a taut thread with 8 directions
    increment("Moves", "Moves", "Mud")
    designer.click("OK")
    designer.press("ctrl+s")
    maze = load(tmp_path / "a.toml")
    assert (maze.taut, maze.moves, maze.mud) == (True, "4", 6)
    assert maze.world == designer.editor.style.world == designer.game.screen.music != "courtyard"


@pytest.mark.parametrize(
    ("text", "expected_labels"),
    [
        ("*S.E", {"Par: 2", "All gems: 4", "Luck: 100%"}),
        ("*<S.E", {"Solvable, with traps", "All gems: –"}),
        ("*#S.E", {"Par: 2", "All gems: –"}),
        ("S#E", {"Blocked", "Par: –", "Luck: –"}),
        ("!S.E ##=#", {"The level can be won without pulling a lever."}),
    ],
)
def test_the_panel_gives_the_figures(launch, text, expected_labels):
    designer = EditorDriver(launch, text)
    assert designer.proof.complete
    assert expected_labels <= set(designer.game.labels)


def test_par_is_shown_before_the_rest_of_the_proof_is_done(launch, monkeypatch):
    designer = EditorDriver(launch, "*S..E")
    resume = threading.Event()

    def prove_with_pause(level):
        for proof in prove_in_stages(level):
            yield proof
            resume.wait(10)

    monkeypatch.setattr(proof_overlay, "prove_in_stages", prove_with_pause)
    with designer.editor.draft.record_stroke():
        designer.editor.draft.set_details(title="Again")
    while designer.editor.proof.pending:
        designer.game.step()
    assert {"Solvable", "Par: 3", "All gems: …"} <= set(designer.game.labels)
    resume.set()
    assert designer.proof.gem_par == 5
    assert "All gems: 5" in designer.game.labels


def test_what_was_too_large_to_check_does_not_pass_for_proven(launch, monkeypatch):
    def raise_too_many_states(maze):
        raise TooManyStatesError

    monkeypatch.setattr("game.analysis.proof.explore_states", raise_too_many_states)
    designer = EditorDriver(launch, "*S..E")
    assert designer.proof.traps is None
    expected_labels = {"Solvable, may trap", "Par: 3", "All gems: Not checked", "Luck: Not checked"}
    assert expected_labels <= set(designer.game.labels)


def test_format_3_tiles_are_pasted_only_after_their_header(launch):
    designer = EditorDriver(launch)
    designer.game.move_mouse(designer.to_pixel((2, 2)))
    designer.game.paste("format = 3\n$_|")
    assert "$_|" in designer.board
    designer.press("ctrl+c")
    assert designer.game.session.read_clipboard().strip() == "format = 3\n$_|"
    designer.game.paste("xxx\nS.E\nxxx")
    assert "x" not in designer.board
