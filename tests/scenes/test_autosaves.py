"""What the next launch finds after a stop without warning, such as a logout on Windows."""

import shutil
import threading

import pytest

from game.editing import library
from game.editing.recovery import list_orphaned_drafts
from game.gameplay.arcade.saved import ArcadeSaves, ArcadeTally, SavedArcade
from game.maze import Maze
from game.runtime import jobs, json_store
from game.runtime.user_files import get_user_data_directory
from game.scenes.routes import Arcade, Menu, Solve
from tests.gameplay.arcade.helpers import roll_to_exit
from tests.gameplay.play_helpers import SMALL_WINDOW
from tests.scenes.solve.helpers import get_comparison, get_tile_centre


@pytest.fixture
def kill(monkeypatch, tmp_path_factory):
    """Goes on with a copy of the user's folder as it is, so nothing that closing saves counts."""

    def copy_user_directory():
        finish_jobs()
        copy = tmp_path_factory.mktemp("killed") / "home"
        shutil.copytree(get_user_data_directory(), copy, ignore=shutil.ignore_patterns("*.lock"))
        monkeypatch.setenv("CLEW_HOME", str(copy))

    return copy_user_directory


def finish_jobs():
    for job in jobs.list_running_jobs():
        job.join()


def wait(game, seconds):
    for _ in range(int(seconds * 4)):
        finish_jobs()
        game.step(0.25)


def open_saves(game):
    return ArcadeSaves(game.session.progress, pytest.fail)


def test_an_arcade_run_continues_from_the_middle_of_a_maze(launch, kill):
    game = launch(Arcade(saved=SavedArcade(ArcadeTally(1, score=70))), SMALL_WINDOW)
    game.press("left")
    wait(game, 2.5)
    kill()
    game = launch(Menu(), SMALL_WINDOW)
    game.click("Arcade run")
    game.click("Continue at maze 1")
    game.wait_until_idle()
    assert (game.screen.chase.bead_count > 5, game.screen.arcade.tally.score > 70) == (True, True)


def test_a_cleared_maze_is_saved_at_once(launch, kill):
    game = launch(Arcade(), SMALL_WINDOW)
    roll_to_exit(game)
    wait(game, 0.5)
    kill()
    assert open_saves(game).run.tally.number == 2


def test_a_perk_is_saved_at_once(launch, kill):
    game = launch(Arcade(saved=SavedArcade(ArcadeTally(1, number=4, score=9))), SMALL_WINDOW)
    game.step()
    game.press("return")
    wait(game, 0.5)
    kill()
    assert len(open_saves(game).run.tally.perks) == 1


def test_an_autosave_keeps_the_score_of_the_run_that_it_replaces(launch):
    game = launch(Arcade(), SMALL_WINDOW)
    open_saves(game).save(SavedArcade(ArcadeTally(2, number=8, score=900)))
    game.press("left")
    wait(game, 0.5)
    assert [row.score for row in game.session.progress.get_arcade_table(relaxed=False)] == [900]
    assert open_saves(game).run.tally.number == 1


def test_no_frame_of_the_arcade_writes_its_autosave(launch, monkeypatch):
    game, writers = launch(Arcade(), SMALL_WINDOW), []

    def write(path, _content):
        if path.name == "arcade.json":
            writers.append(threading.current_thread())

    monkeypatch.setattr(json_store, "write_atomically", write)
    game.press("left")
    wait(game, 2.5)
    assert (len(writers) >= 2, threading.main_thread() in writers) == (True, False)


@pytest.fixture
def walls(launch):
    game = launch(Solve(Maze.from_text("S....\n.....\n.....\n....E", title="Room")))
    game.press("home", "w")
    game.drag(get_tile_centre(game, (1, 0)), get_tile_centre(game, (1, 3)))
    return game


@pytest.mark.parametrize("under_a_dialog", [False, True])
def test_changed_walls_are_offered_as_a_draft(walls, launch, kill, under_a_dialog):
    edited = str(get_comparison(walls).maze)
    walls.press("escape", "n") if under_a_dialog else wait(walls, 1.25)
    kill()
    game = launch(Menu())
    game.step()
    game.press("return")
    game.wait_until_idle()
    assert "Room (edited)" in game.title
    assert (
        game.screen.editor.project.draft.symbols == Maze.from_text(edited).to_blueprint().symbols
    ).all()


@pytest.mark.parametrize("ending", ["undo", "discard", "save", "rescue"])
def test_walls_that_are_dealt_with_leave_no_draft(walls, kill, ending):
    wait(walls, 1.25)
    finish_jobs()
    assert list(get_user_data_directory().glob("drafts/*.toml"))
    match ending:
        case "undo":
            walls.press("ctrl+z")
            wait(walls, 1.25)
        case "discard":
            walls.press("n")
            walls.click("Discard")
        case "save":
            walls.press("n", "return", "return")
        case "rescue":
            walls.app.save_unsaved_work()
    kill()
    assert (list_orphaned_drafts(), len(library.list_levels())) == (
        [],
        int(ending in ("save", "rescue")),
    )
