"""Persistence of progress and saved runs."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from game.gameplay.attempt import prepare_run
from game.gameplay.campaign import list_campaign_levels
from game.gameplay.saves.identity import compute_maze_key
from game.gameplay.saves.progress import ArcadeScore, Progress, Record, Stars
from game.maze import Maze
from game.runtime.errors import MazeError
from game.scenes.routes import Play, Resume
from tests.gameplay.play_helpers import (
    SMALL_WINDOW,
    open_maze,
    press_and_wait,
    wait_for_result,
    walk_to_exit,
)

STORED = Path(__file__).parents[2] / "stored" / "play"
MAZE = Maze.from_text("S*aA.E", fog=1, title="Test")
FINISHED = Record(Stars(finish=True), 9, 4.5)
DAY = date(2027, 1, 2)


def play_partially(launch):
    game = launch(Play(MAZE), SMALL_WINDOW)
    press_and_wait(game, "right", "x", "right", "right", "u")
    game.session.progress.saved_runs.flush()
    game.wait(0.5, frame=0.25)
    game.session.progress.saved_runs.flush()
    return game


def test_records_belong_to_content_and_not_to_the_title():
    progress = Progress(pytest.fail)
    progress.add_run(MAZE, FINISHED, None)
    assert progress.get_record(replace(MAZE, title="Renamed")) == FINISHED
    edits = [
        replace(MAZE, fog=2),
        MAZE.copy_with(moves="8"),
        MAZE.copy_with(entry=(0, 4)),
        MAZE.copy_with(exits=[(0, 4)]),
        Maze.from_text("S.aA.E", fog=1),
    ]
    assert [progress.get_record(maze) for maze in edits] == [Record()] * len(edits)


def test_continue_resumes_after_a_crash_exactly(launch):
    before = play_partially(launch).screen.run  # still open: nothing was saved on exit
    after = launch(Resume(), SMALL_WINDOW).screen.run
    assert (after.state[:2], after.steps) == (((0, 2), "a"), 2)
    assert (after.gems, after.flags) == (before.gems, {(0, 1)})
    assert (after.visibility.seen == before.visibility.seen).all()
    assert 0.5 < after.seconds <= before.seconds


def test_a_continued_level_leads_to_the_next_and_leaves_nothing_behind(launch, home):
    first, second = list_campaign_levels()[:2]
    game = launch(Play(first.maze, first.path), SMALL_WINDOW)
    press_and_wait(game, "right")
    game.quit()
    game.session.progress.saved_runs.flush()
    game = launch(Resume(), SMALL_WINDOW)
    walk_to_exit(game)
    wait_for_result(game)
    game.click("Next level")
    assert game.title == f"{second.maze.title} - Play - Clew"
    game.session.progress.saved_runs.flush()
    assert Progress(pytest.fail).saved_runs.runs == []
    assert not list((home / "continue").iterdir())


def test_looking_at_another_maze_keeps_the_half_played_one(launch):
    play_partially(launch)
    game = open_maze(launch, "S..E")
    game.press("r")
    game.quit()
    game.session.progress.saved_runs.flush()
    assert [run.key for run in Progress(pytest.fail).saved_runs.runs] == [compute_maze_key(MAZE)]


@pytest.mark.parametrize("name", ["progress.json", f"continue/{'0' * 32}/run.json"])
def test_a_damaged_save_is_set_aside_with_a_message(launch, home, name):
    (home / name).parent.mkdir(parents=True, exist_ok=True)
    (home / name).write_bytes(b'{"format": 1, "reco')
    game = open_maze(launch, "S.E")
    assert "damaged" in game.toasts[0]
    walk_to_exit(game)
    assert (home / name).with_suffix(".damaged.json").read_bytes() == b'{"format": 1, "reco'
    assert Progress(pytest.fail).get_stars(game.screen.run.maze).finish


def test_a_saved_run_whose_maze_is_damaged_says_so(launch, home):
    play_partially(launch)
    (file,) = (home / "continue").glob("*/maze.json")
    file.write_text(file.read_text().replace('"fog":1', '"fog":"thick"'))
    saved_runs = Progress(pytest.fail).saved_runs
    with pytest.raises(MazeError, match="missing or damaged"):
        saved_runs.load_maze(saved_runs.runs[0])
    game = launch(Resume(), SMALL_WINDOW)
    game.click("Back")
    assert game.title == "Menu - Clew"
    assert "Continue" not in game.labels


def test_a_folder_that_cannot_be_written_is_reported_and_play_goes_on(launch, home):
    home.write_text("a file is in the way")
    game = play_partially(launch)
    assert any("Cannot use" in toast for toast in game.toasts)
    walk_to_exit(game)
    assert game.session.progress.get_stars(MAZE).finish


def test_two_copies_of_the_game_lose_no_stars():
    script = """if True:
        import sys
        from game.maze import Maze
        from game.gameplay.saves.progress import Progress, Record, Stars
        progress = Progress(sys.exit)
        for length in range(12):
            maze = Maze.from_text("S" + "." * length + "E")
            progress.add_run(maze, Record(Stars(True, **{sys.argv[1]: True})), None)
    """
    root = Path(__file__).parents[3]
    copies = [
        subprocess.Popen([sys.executable, "-c", script, star], cwd=root) for star in ("gems", "par")
    ]
    assert [copy.wait() for copy in copies] == [0, 0]
    progress = Progress(pytest.fail)
    assert all(all(progress.get_stars(Maze.from_text(f"S{'.' * n}E"))) for n in range(12))


def test_arcade_tables_keep_the_ten_best_and_are_apart():
    progress = Progress(pytest.fail)
    scores = [*range(100, 1200, 100), 50, 950]
    ranks = [progress.add_arcade_score(ArcadeScore(n, 1, 1, DAY), relaxed=False) for n in scores]
    assert ranks[-3:] == [0, None, 2]
    progress = Progress(pytest.fail)
    assert len(progress.get_arcade_table(relaxed=False)) == 10
    assert progress.get_arcade_table(relaxed=True) == []


def test_a_daily_streak_lasts_until_a_day_is_missed():
    progress = Progress(pytest.fail)
    for ago in (0, 1, 3):
        progress.add_run(MAZE, FINISHED, None, DAY - timedelta(ago))
    assert [progress.count_daily_streak(DAY + timedelta(days)) for days in range(3)] == [2, 2, 0]


def test_the_saves_of_the_first_release_open(home):
    shutil.copytree(STORED, home)
    progress = Progress(pytest.fail)
    assert (
        progress.get_record(MAZE)
        == progress.get_daily_record(DAY)
        == Record(Stars(True, True, True), 5, 2.0)
    )
    assert progress.get_arcade_table(relaxed=False, classic=True) == [ArcadeScore(1055, 2, 2, DAY)]
    assert progress.load_ghost(MAZE).times.tolist() == [0, 0.5, 1, 1.5, 2]
    (saved,) = progress.saved_runs.runs
    maze, origin = progress.saved_runs.load_maze(saved)
    assert origin.recipe is None
    run = prepare_run(maze, saved)
    assert (run.state[:2], run.helped, run.flags) == (((0, 2), "a"), True, {(0, 1)})


def test_stored_saves_with_a_medal_a_wait_and_the_newer_rules_open(home):
    shutil.copytree(STORED.with_name("play-puzzle"), home)
    progress = Progress(pytest.fail)
    (saved,) = progress.saved_runs.runs
    maze, _origin = progress.saved_runs.load_maze(saved)
    assert (maze.taut, maze.mud, maze.world) == (True, 7, "labyrinth")
    assert progress.get_record(maze).medal
    run = prepare_run(maze, saved)
    assert (run.steps, run.state[:4]) == (5, ((0, 4), "", True, (2, 4)))


def test_a_stored_run_with_the_format_3_rules_opens(home):
    shutil.copytree(STORED.with_name("play-3"), home)
    progress = Progress(pytest.fail)
    (saved,) = progress.saved_runs.runs
    maze, _origin = progress.saved_runs.load_maze(saved)
    assert (str(maze), maze.taut, maze.pen) == ("S$_#M\nx.|.#\n###.E\n", True, 2)
    assert progress.get_record(maze) == Record(Stars(finish=True), 6, 3.0)
    run = prepare_run(maze, saved)
    assert (run.steps, run.state.position, run.state.crates) == (2, (1, 1), {(0, 2)})


def test_what_the_first_release_would_damage_is_marked_as_newer(home):
    """A reader of format 1 would drop the medals, and reject a wait as corrupt."""
    shutil.copytree(STORED, home)
    progress = Progress(pytest.fail)
    (saved,) = progress.saved_runs.runs
    progress.add_run(MAZE, Record(medal=True), None)
    progress.saved_runs.save(saved, MAZE, None)
    progress.saved_runs.flush()
    for name in ("progress.json", f"continue/{saved.id}/run.json"):
        assert json.loads((home / name).read_text())["format"] >= 2
    assert Progress(pytest.fail).get_record(MAZE) == Record(
        Stars(True, True, True), 5, 2.0, medal=True
    )
