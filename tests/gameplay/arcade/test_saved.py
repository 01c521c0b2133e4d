import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from game.gameplay.arcade.arcade_run import ArcadeReplay, ArcadeRun
from game.gameplay.arcade.perks import Perk
from game.gameplay.arcade.saved import ArcadeSaves, ArcadeTally, SavedArcade
from game.gameplay.saves.progress import Progress
from tests.gameplay.arcade.helpers import create_run, open_exit

STORED = Path(__file__).parents[2] / "stored"
DAY = date(2027, 1, 8)


def open_saves(report=pytest.fail):
    return ArcadeSaves(Progress(report), report)


def create_saved(seed, **fields):
    return SavedArcade(ArcadeTally(seed, **fields))


def list_scores(**options):
    return [row.score for row in Progress(pytest.fail).get_arcade_table(relaxed=False, **options)]


def copy_and_edit(home, name, edit):
    """Copy the stored sample `name` to `home`, and apply `edit` to its run."""
    shutil.copytree(STORED / name, home)
    file = json.loads((home / "arcade.json").read_text())
    edit(file["run"])
    (home / "arcade.json").write_text(json.dumps(file))


def test_a_format_1_run_resumes_at_the_start_of_its_maze(home):
    shutil.copytree(STORED / "arcade-1", home)
    saves = open_saves()
    arcade = ArcadeRun(saves.run)
    tally, chase = arcade.tally, arcade.chase
    assert (chase.number, tally.score, tally.lives, arcade.offer) == (10, 31800, 2, [])
    assert tally.perks == [Perk.SNARES, Perk.MAGNET, Perk.MENDING]
    assert (chase.hero.position, chase.bead_count) == (chase.arena.entry, 0)
    saves.save(arcade.create_snapshot())
    assert json.loads((home / "arcade.json").read_text())["format"] == 2
    assert (open_saves().run.tally, list_scores()) == (tally, [])
    assert open_saves().list_checkpoints(relaxed=False) == [1, 7, 13]


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        (["hourglass", "charge", "compass"], [Perk.STICKY, Perk.FLASH, Perk.SPOOL]),
        (["trophy", "daredevil", "flash"], [Perk.TROPHY, Perk.DAREDEVIL, Perk.FLASH]),
        (["sticky", "hourglass", "flash"], [Perk.STICKY, Perk.FLASH]),
    ],
)
def test_format_1_perks_become_their_equivalents_or_a_new_choice(home, stored, expected):
    copy_and_edit(home, "arcade-1", lambda run: run["tally"].update(perks=stored))
    arcade = ArcadeRun(open_saves().run)
    assert (arcade.tally.perks, bool(arcade.offer)) == (expected, len(expected) < 3)


def test_old_score_tables_stay_apart_and_keep_their_checkpoints(home):
    shutil.copytree(STORED / "arcade-1", home)
    (home / "arcade.json").unlink()
    assert open_saves().end(create_saved(1, score=5)) == 0
    assert (list_scores(), list_scores(classic=True)) == ([5], [28400, 1055])
    (relaxed,) = Progress(pytest.fail).get_arcade_table(relaxed=True, classic=True)
    assert (relaxed.score, relaxed.streak) == (40100, 9)
    assert open_saves().list_checkpoints(relaxed=False) == [1, 7]
    assert open_saves().list_checkpoints(relaxed=True) == [1, 7, 13]


def test_a_format_2_run_and_daily_best_open_whole(home):
    shutil.copytree(STORED / "arcade-2", home)
    saves = open_saves()
    arcade = ArcadeRun(saves.run)
    assert (arcade.tally, arcade.chase.bead_count > 0) == (saves.run.tally, True)
    best = saves.load_daily_best(DAY)
    replay = ArcadeReplay(best)
    while not replay.is_finished:
        replay.update(1)
    assert (replay.chase.tally, list_scores()) == (best.tally, [best.tally.score])


@pytest.mark.parametrize(
    "change", [{"inputs": []}, {"inputs": [[0, [-(10**12), 5]], [0, 3], [9, 8]]}, {"tick_count": 1}]
)
def test_a_recording_that_does_not_reproduce_its_tally_restarts_the_maze(home, change):
    copy_and_edit(home, "arcade-2", lambda run: run["recordings"][-1].update(change))
    saved = open_saves().run
    arcade = ArcadeRun(saved)
    assert (arcade.tally, arcade.chase.tick_count) == (saved.tally, 0)


@pytest.mark.parametrize("change", [{"lives": 9}, {"number": 10**9}, {"perks": ["wings"]}])
def test_a_damaged_run_is_reported(home, change):
    warnings = []
    copy_and_edit(home, "arcade-2", lambda run: run["tally"].update(change))
    assert open_saves(warnings.append).run is None
    assert "renamed to" in warnings[0]


def test_a_run_saved_between_two_mazes_resumes_in_the_second():
    arcade = create_run(3)
    open_exit(arcade.chase)
    while not arcade.tally.cleared:
        arcade.apply_input(arcade.chase.arena.exit)
        arcade.update(0.1)
    resumed = ArcadeRun(arcade.create_snapshot())
    arcade.update(2)
    assert (resumed.chase.number, resumed.create_snapshot()) == (2, arcade.create_snapshot())


def test_relaxed_runs_unlock_only_their_own_checkpoints():
    saves = open_saves()
    saves.save(create_saved(1, relaxed=True, number=13))
    assert saves.list_checkpoints(relaxed=False) == [1]
    assert saves.list_checkpoints(relaxed=True) == [1, 7, 13]


def test_each_day_keeps_its_best_run_even_if_another_attempt_replaces_it():
    saves = open_saves()
    saves.save(create_saved(7, score=50))
    saves.end(create_saved(1, score=200, day=DAY, run_id=1))
    saves.save(create_saved(1, score=300, day=DAY, run_id=2))
    saves.save(create_saved(1, score=100, day=DAY, run_id=3))
    saves.end(saves.daily_run)
    assert (saves.load_daily_best(DAY).tally.run_id, list_scores()) == (2, [300])
    assert saves.load_daily_best(date(2027, 1, 9)) is None
    assert (saves.daily_run, saves.latest_run.tally.score) == (None, 50)


def test_two_processes_that_save_in_turn_put_each_run_in_the_table_once():
    first, second = open_saves(), open_saves()
    for number in range(2, 9):
        first.save(create_saved(1, number=number, score=100 * number))
        second.save(create_saved(2, number=number, score=10 * number))
    assert first.end(create_saved(1, number=9, score=900)) == 0
    assert open_saves().run.tally.seed == 2
    assert second.end(create_saved(2, number=9, score=90)) == 1
    assert first.end(create_saved(2, number=5, score=50)) is None  # an earlier state of that run
    assert list_scores() == [900, 90]
