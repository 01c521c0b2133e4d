"""A process that is killed while it saves leaves the old file or the new one, whole."""

import os
import random
import signal
import time
from datetime import date
from itertools import count

import pytest

import game
from game.editing import library, pack_manifest, saving
from game.formats.native.level import write_level
from game.formats.pack import read_pack
from game.gameplay import installed_packs
from game.gameplay.arcade.arcade_run import ArcadeRun
from game.gameplay.arcade.saved import ArcadeSaves
from game.gameplay.saves.identity import compute_maze_key
from game.gameplay.saves.progress import ArcadeScore, Progress
from game.gameplay.saves.saved_runs import SavedRun, SavedRuns
from game.generators import Recipe
from game.runtime import jobs
from game.teaching.homework.exercises import Assignment, generate_exercises
from game.teaching.homework.output import list_existing_files, write_homework

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]

KILLS = 40


def kill_while_saving(save, rng):
    """Run `save(0)`, `save(1)`… in a child, and kill it at a random moment after the first."""
    saved, write_descriptor = os.pipe()
    if (child := os.fork()) == 0:
        try:
            for iteration in count():
                save(iteration)
                os.write(write_descriptor, b".")
        finally:
            os._exit(1)
    os.close(write_descriptor)
    os.read(saved, 1)
    time.sleep(rng.uniform(0, 0.01))
    os.kill(child, signal.SIGKILL)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    os.close(saved)


def test_a_level_survives(tmp_path):
    levels = [game.generate(side, 201, "scatter", 1, solvable=False) for side in (151, 201)]
    path, rng, found = tmp_path / "level.toml", random.Random(1), set()

    def save(iteration):
        saving.save(levels[iteration % 2].to_blueprint(), saving.SourceFile(), path, overwrite=True)

    for _ in range(KILLS):
        kill_while_saving(save, rng)
        found.add(path.read_bytes())
    assert found <= {write_level(level) for level in levels}


def test_an_installed_pack_and_a_packs_order_survive():
    mazes = [game.generate(21, 21, seed=seed) for seed in range(3)]
    directory, rng = library.create_pack("Set"), random.Random(3)
    for name, maze in zip("abc", mazes, strict=True):
        (directory / f"{name}.toml").write_bytes(write_level(maze))

    def save(iteration):
        pack_manifest.assign_slot(directory / "a.toml", pack_manifest.PackSlot(iteration % 3 + 1))
        installed_packs.install(read_pack(directory))

    for _ in range(KILLS // 5):
        kill_while_saving(save, rng)
        [installed] = installed_packs.list_files()
        for source in (directory, installed):
            assert sorted(map(str, read_pack(source).load_mazes())) == sorted(map(str, mazes))


def test_homework_survives(tmp_path):
    sets = [generate_exercises(Recipe(5, 5, "scatter", seed), 1, Assignment()) for seed in (1, 2)]
    whole, rng = set(), random.Random(3)
    for exercises in sets:
        write_homework(exercises, tmp_path)
        whole |= {path.read_bytes() for path in list_existing_files(tmp_path)}
    for _ in range(KILLS // 10):
        kill_while_saving(lambda iteration: write_homework(sets[iteration % 2], tmp_path), rng)
        assert [path.read_bytes() in whole for path in list_existing_files(tmp_path)] == [True] * 3


def test_progress_survives():
    warnings, rng, best = [], random.Random(2), 0
    Progress(warnings.append).add_arcade_score(ArcadeScore(0, 0, 0, date.min), relaxed=False)

    def save(iteration):
        score = ArcadeScore(best + iteration + 1, 1, 1, date.min)
        Progress(warnings.append).add_arcade_score(score, relaxed=False)

    for _ in range(KILLS):
        kill_while_saving(save, rng)
        before, best = best, Progress(warnings.append).get_arcade_table(relaxed=False)[0].score
        assert best > before
    assert not warnings


def test_a_saved_run_survives_with_its_maze():
    maze = game.Maze.from_text("S$_#M\nx.|.#\n###.E", taut=True, pen=2)
    warnings, rng = [], random.Random(5)

    def save(iteration):
        runs = SavedRuns(warnings.append)
        runs.save(SavedRun(id=f"{iteration:032x}", key=compute_maze_key(maze)), maze, None)
        runs.flush()

    for _ in range(KILLS // 10):
        kill_while_saving(save, rng)
        runs = SavedRuns(warnings.append)
        assert {str(runs.load_maze(run)[0]) for run in runs.runs} == {str(maze)}
    assert not warnings


def test_the_best_daily_arcade_run_survives():
    warnings, rng, saved = [], random.Random(6), ArcadeRun.start(first=1).create_snapshot()
    saved.tally.day = day = date(2027, 1, 2)
    for job in jobs.list_running_jobs():
        job.join()

    def save(_iteration):
        saved.tally.score += 1
        ArcadeSaves(Progress(warnings.append), warnings.append).end(saved)

    for _ in range(KILLS // 10):
        kill_while_saving(save, rng)
        best = ArcadeSaves(Progress(warnings.append), warnings.append).load_daily_best(day)
        assert best.tally.score > saved.tally.score
        saved = best
    assert not warnings


def test_an_arcade_run_survives():
    warnings, rng, arcade = [], random.Random(4), ArcadeRun.start(first=7)
    saved = arcade.create_snapshot()
    for job in jobs.list_running_jobs():  # a child must not be forked while a thread holds a lock
        job.join()

    def open_saves():
        return ArcadeSaves(Progress(warnings.append), warnings.append)

    def save(_iteration):
        saved.tally.score += 1
        open_saves().save(saved)

    for _ in range(KILLS // 4):
        kill_while_saving(save, rng)
        found = open_saves().run
        assert (found.tally.score > saved.tally.score, found.recordings) == (True, saved.recordings)
        saved = found
    assert not warnings
