import gc
import os
import signal
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

import game
from game import Maze, app
from game.editing.recovery import list_orphaned_drafts
from game.gameplay.saves.progress import Progress
from game.runtime import jobs
from game.runtime.errors import MazeError
from game.scenes.routes import Edit, Play, Solve
from tests.monkey import HOSTILE_TEXT

CORRIDOR = "S....E"


def run_until_crash(monkeypatch, route, *keys):
    """Run the real loop, press some keys, then fail. Gives the message for the user."""
    step, frames = app.App.step, iter([*keys, *[None] * 20])

    def step_until_failure(self, seconds):
        if (key := next(frames)) is not None:  # StopIteration is the unexpected exception
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.Event(kind, key=key, scancode=999, mod=0))
        for (
            job
        ) in jobs.list_running_jobs():  # a level opens in a job, and keys go to it only after that
            job.join()
        step(self, seconds)

    monkeypatch.setattr(app.App, "step", step_until_failure)
    with pytest.raises(MazeError) as raised:
        app.run(route)
    return str(raised.value)


@pytest.mark.parametrize("call", ["play", "watch"])
def test_escape_goes_back_to_the_program_that_opened_the_window(monkeypatch, call):
    step, frames = app.App.step, iter([*[None] * 5, pygame.K_ESCAPE, None])

    def step_with_keys(self, seconds, process_events=True):
        if key := next(frames):  # this fails if the window stays open
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.Event(kind, key=key, scancode=999, mod=0))
        for job in jobs.list_running_jobs():
            job.join()
        step(self, seconds, process_events)

    monkeypatch.setattr(app.App, "step", step_with_keys)
    getattr(game, call)(Maze.from_text(CORRIDOR))
    assert list(frames) == [None]


def test_a_crash_saves_the_run_and_names_its_log(monkeypatch, home):
    message = run_until_crash(monkeypatch, Play(Maze.from_text(CORRIDOR)), None, pygame.K_RIGHT)
    [log] = (home / "logs").iterdir()
    assert str(log) in message
    assert "StopIteration" in log.read_text()
    assert Progress(print).saved_runs.runs[0].steps == 1


def test_a_crash_saves_the_draft_and_the_menu_offers_it(monkeypatch, launch):
    with monkeypatch.context() as patches:
        route = Edit(Maze.from_text(CORRIDOR, title="Nearly"))
        run_until_crash(patches, route, None, pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_RETURN)
    gc.collect()  # lets go of the draft's lock, as the end of the process would
    assert [draft.title for draft in list_orphaned_drafts()] == ["Nearly"]
    driver = launch()
    driver.click("Recover")
    assert "Nearly" in driver.title


def edit_until(monkeypatch, terminate):
    """Run the real loop in the editor, and call `ending` once there is unsaved work."""
    step, keys = app.App.step, [pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_RETURN]

    def step_with_keys(self, seconds):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=keys[0], scancode=999, mod=0))
        step(self, seconds)
        del keys[0]
        if not keys:
            terminate()

    monkeypatch.setattr(app.App, "step", step_with_keys)
    app.run(Edit(Maze.from_text(CORRIDOR, title="Nearly")))


def test_a_request_to_end_saves_the_draft_without_asking(monkeypatch):
    edit_until(monkeypatch, lambda: signal.raise_signal(signal.SIGTERM))
    gc.collect()
    assert [draft.title for draft in list_orphaned_drafts()] == ["Nearly"]


@pytest.mark.parametrize("terminate", [lambda: signal.raise_signal(signal.SIGINT), lambda: 1 / 0])
def test_work_that_could_not_be_saved_is_owned_up_to(monkeypatch, home, terminate):
    monkeypatch.setattr("tempfile.tempdir", str(home.parent))
    home.write_text("a file is in the way")
    with pytest.raises(MazeError, match="could not"):
        edit_until(monkeypatch, terminate)


def test_a_crash_on_a_full_disk_says_that_there_is_no_log(monkeypatch, home):
    home.write_text("a file is in the way")
    monkeypatch.setattr("tempfile.gettempdir", (home / "tmp").mkdir)
    assert "No log" in run_until_crash(monkeypatch, Play(Maze.from_text(CORRIDOR)))


def test_the_close_button_asks_only_once(launch):
    driver = launch(Edit(Maze.from_text(CORRIDOR)))
    driver.press("right", "right", "return")
    editor = driver.screen
    driver.quit()
    driver.quit()
    driver.click("Cancel")
    assert driver.screen is editor


def test_a_paused_or_minimised_game_rests(launch):
    driver = launch(Play(Maze.from_text(CORRIDOR)))
    assert not driver.app.is_idle
    driver.press("escape")
    driver.wait(1)
    assert driver.app.is_idle
    driver.press("escape")
    driver.post(pygame.WINDOWMINIMIZED)
    driver.step()
    assert driver.app.is_idle


@pytest.mark.parametrize("route", [Play, Edit, Solve])
def test_a_hostile_title_is_plain_and_short(launch, route):
    driver = launch(
        route(Maze.from_text(CORRIDOR, title=HOSTILE_TEXT, author=HOSTILE_TEXT, tip=HOSTILE_TEXT))
    )
    assert driver.title.startswith("<img src=x>{0}{title}%s")
    assert driver.title.isprintable()
    assert len(driver.title) < 120


def test_changing_the_window_in_the_middle_of_a_move_loses_nothing(launch):
    driver = launch(Play(Maze.from_text("S~~~~~~..E")))
    driver.press("right", "f11")
    driver.resize((900, 700))
    driver.press("f10", "left", "down", "right", "escape", "f11")
    driver.wait(1)
    assert (driver.session.settings.language, driver.session.settings.theme) == ("zh_CN", "light")
    assert (driver.screen.run.steps, driver.screen.run.state.position) == (1, (0, 7))


def test_the_game_runs_quietly_without_a_sound_device(launch, monkeypatch, capfd):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("AUDIODEV", "none-such")
    driver = launch()
    driver.press("return")
    assert " - Play" in driver.title
    assert pygame.mixer.get_init() is None
    assert capfd.readouterr().err == ""


@pytest.mark.skipif(sys.platform != "linux", reason="other platforms always have a display")
def test_without_a_display_it_points_to_the_command_line():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    process = subprocess.run(
        [sys.executable, "-m", "game"],
        env=environment,
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (process.returncode, process.stdout) == (2, "")
    [line] = process.stderr.splitlines()
    assert "clew solve" in line


def test_time_spent_resting_does_not_count_against_the_next_input(monkeypatch):
    """Otherwise the first move after a think would be mostly over before it was drawn."""
    step, steps = app.App.step, []

    def record_step(self, seconds, process_events=True):
        steps.append((seconds, process_events))
        step(self, seconds, process_events)

    class Clock:
        """Time passes only while the loop waits."""

        waited = last = 0

        def tick(self, rate=0):
            self.last, Clock.waited = Clock.waited, 0
            return self.last

        def get_time(self):
            return self.last

    def wait_until_closed(seconds):
        Clock.waited = 80
        return pygame.event.post(pygame.Event(pygame.QUIT))

    monkeypatch.setattr(pygame, "Clock", Clock)
    monkeypatch.setattr(app, "_ACTIVE_SECONDS", 0)
    monkeypatch.setattr(app, "_wait_for_event", wait_until_closed)
    monkeypatch.setattr(app.App, "step", record_step)
    app.run(Edit(Maze.from_text(CORRIDOR)))
    assert steps[-2:] == [(0.08, False), (0, True)]


def test_closing_restores_the_interpreter_settings(launch):
    before = sys.getswitchinterval(), gc.get_threshold()
    driver = launch()
    assert sys.getswitchinterval() < before[0]
    driver.close()
    assert (sys.getswitchinterval(), gc.get_threshold()) == before
