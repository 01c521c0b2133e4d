"""The window, through the real app and real events, at 1920×1080 with no display.

A frame's cost is the processor time of the window's thread. Its p99 goes by the wall clock, so
waiting for a job or for the interpreter's lock counts, and it needs a quiet machine. Neither has
the system's copy of the finished picture to the screen.

Each activity is timed at each zoom on a large maze and on a small one.
The small maze cannot fill the screen below `MIN_FILLING_ZOOM` pixels per tile, so it stays at that
zoom while the large one is at a lower one; fitted is compared with fitted. The table has the worst
zoom of each activity, and the p99 is that of the large maze.
"""

import math
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np
import pygame

from game import app
from game.generators import generate
from game.maze import Blueprint, Direction, Maze
from game.runtime import jit, jobs
from game.runtime.user_files import get_user_data_directory
from game.scenes.routes import Edit, Menu, Play, Solve
from game.search import search
from game.ui import Session
from game.view import Camera
from tests.benchmarks.harness import Row, measure_best_time
from tests.driver import FRAME_SECONDS, Driver

SCREEN = 1920, 1080
SMALL, LARGE, LARGEST = 101, 4001, 8192
MIN_FILLING_ZOOM = 20
ZOOMS = {"fitted": 0, **{f"{pixels} px": pixels for pixels in (1, 4, 8, 20, 48, 144)}}
FRAMES = 150
QUARTER_FRAME = FRAME_SECONDS / 4
MAX_STALL_SECONDS = 0.1
ARROWS = {"N": "up", "E": "right", "S": "down", "W": "left"}
clock = time.perf_counter

BARE_WINDOW = """
import numpy, pygame, pygame_gui
pygame.init()
screen = pygame.display.set_mode((1280, 720))
pygame_gui.UIManager((1280, 720)).draw_ui(screen)
pygame.display.flip()
import os; os._exit(0)
"""
FIRST_FRAME = """
import os, pygame
class Window(pygame.Window):
    def flip(self):
        super().flip()
        os._exit(0)
pygame.Window = Window
from game.cli import main
main()
raise SystemExit("no frame was shown")
"""


def run(seed):
    with tempfile.TemporaryDirectory() as home:
        headless = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        with mock.patch.dict(os.environ, headless, CLEW_HOME=home, LANGUAGE="en"):
            small, large = (generate(side, side, seed=seed) for side in (SMALL, LARGE))
            for scene in (play, edit, solve):
                yield from measure_frames(scene, small, large)
            yield from measure_editing_with_jobs(large)
            yield from measure_proof_latency(small)
            yield from measure_seeking(seed)
            yield from measure_launch()
            yield from measure_first_hint(seed)
            yield from measure_idle_cpu(seed)


def measure_frames(scene, small, large):
    """A scene gives its activities in turn. The mazes alternate, as a machine's speed drifts."""
    for peer, ours in zip(scene(small), scene(large), strict=True):
        costs, slowest = [], []
        for zoom, pixels in ({"all zooms": 0} if ours.acts is zoom_board else ZOOMS).items():
            peer_cost = peer.measure(pixels and max(pixels, MIN_FILLING_ZOOM))[0]
            cost, p99 = ours.measure(pixels)
            costs.append((cost / peer_cost, f"{LARGE}², {zoom}", cost, peer_cost))
            slowest.append((p99, f"{LARGE}², {zoom}"))
        yield Row(f"frame: {ours.name}", *max(costs)[1:], f"at {SMALL}²", max_cost=1.5)
        p99, on = max(slowest)
        yield Row(f"frame p99: {ours.name}", on, p99, max_cost=QUARTER_FRAME)


class Activity(NamedTuple):
    name: str
    game: Driver
    camera: Camera
    acts: Callable  # makes a generator that posts one frame's events at a time

    def measure(self, pixels):
        """A frame's mean cost and its p99, at a zoom."""
        self.camera.zoom_to(pixels)
        self.game.wait(0.5)
        self.game.wait_until_idle()
        acts, costs, times = self.acts(self.game, self.camera), [], []
        for _ in islice(acts, FRAMES):
            start_time = time.thread_time()
            times.append(time_frame(self.game))
            costs.append(time.thread_time() - start_time)
        acts.close()
        self.game.step()
        return np.mean(costs), np.percentile(times, 99)


def time_frame(game):
    with jit.force_mode("background_compile"):
        start_time = clock()
        game.step()
        return clock() - start_time


def run_paced_frames(game, acts):
    """Frames at their real rate, which leaves the jobs the time that they would really have."""
    for _ in acts:
        seconds = time_frame(game)
        yield seconds
        time.sleep(max(FRAME_SECONDS - seconds, 0))


@contextmanager
def open_window(route):
    game = Driver(route, SCREEN)
    try:
        game.wait(0.5)
        game.wait_until_idle()
        yield game
    finally:
        game.close()


def play(maze):
    directions = search(maze, "bfs").directions

    def walk_path(game, camera):
        """Along the shortest path, from the start again whenever the exit comes near."""
        run = game.screen.run
        game.press_key(held := ARROWS[Direction(directions[run.steps]).name])
        try:
            while True:
                if run.steps > len(directions) - 5:
                    game.press("r")
                next_key = ARROWS[Direction(directions[run.steps]).name]
                if next_key != held:
                    game.release_key(held)
                    game.press_key(held := next_key)
                yield
        finally:
            game.release_key(held)

    with open_window(Play(replace(maze, fog=6))) as game:
        game.press("b", "f")
        assert len(game.screen.assistance.shortest.remaining_directions) == len(
            game.screen.assistance.depth_first.remaining_directions
        )
        yield Activity("play, walking", game, game.screen.view.camera, walk_path)
        assert game.screen.run.steps
        yield Activity("play, zooming", game, game.screen.view.camera, zoom_board)


def edit(maze):
    with open_window(Edit(maze)) as game:
        editor = game.screen.editor
        assert editor.proof.current.path
        yield Activity("edit, panning", game, editor.camera, pan_board)
        yield Activity("edit, zooming", game, editor.camera, zoom_board)
        yield Activity("edit, painting", game, editor.camera, paint_board)
        assert not np.array_equal(editor.draft.symbols, maze.symbols)


def solve(maze):
    with open_window(Solve(maze)) as game:
        for keys, engines in ((["1"], "one engine"), (["1", "3"], "three engines")):
            game.press(*keys)
            for label, activity in (("playing", play_replay), ("scrubbing", drag_timeline)):
                name = f"solve, {label}, {engines}"
                yield Activity(name, game, game.screen.pointing.camera, activity)
        assert len(game.screen.model.outcome.panels.viewports) == 3


def iterate_circle_points(rect):
    """A pointer that goes round the middle of a rectangle, at 800 pixels a second."""
    x, y = rect.center
    for turn in count():
        yield round(x + 200 * math.cos(turn / 15)), round(y + 200 * math.sin(turn / 15))


def drag_pointer(game, points, button):
    game.press_mouse(last := next(points), button)
    try:
        for point in points:
            moved, last = (point[0] - last[0], point[1] - last[1]), point
            held = tuple(button == number for number in (1, 2, 3))
            game.post(pygame.MOUSEMOTION, pos=point, rel=moved, buttons=held)
            yield
    finally:
        game.release_mouse(last, button)


def pan_board(game, camera):
    return drag_pointer(game, iterate_circle_points(camera.viewport), pygame.BUTTON_MIDDLE)


def paint_board(game, camera):
    return drag_pointer(game, iterate_circle_points(camera.viewport), pygame.BUTTON_LEFT)


def zoom_board(game, camera):
    """A notch of the wheel every third frame, all the way in and out again."""
    game.move_mouse(camera.viewport.center)
    zoom_sign = 1
    while True:
        zoom_sign = 1 if camera.fitted else -1 if camera.scale >= max(ZOOMS.values()) else zoom_sign
        game.post(pygame.MOUSEWHEEL, x=0, y=zoom_sign, precise_x=0.0, precise_y=float(zoom_sign))
        yield from range(3)


def play_replay(game, camera):
    game.click("Time")
    game.press("space")
    while game.screen.clock.playing:
        yield


def drag_timeline(game, camera):
    slider = game.find_widget("Time").rect
    there = range(slider.left + 20, slider.right - 20, 12)
    points = ((x, slider.centery) for x in cycle([*there, *reversed(there)]))
    return drag_pointer(game, points, pygame.BUTTON_LEFT)


def measure_editing_with_jobs(maze):
    """Strokes with pauses between them, in which the proof and the autosave start."""

    def draw_strokes(game, camera):
        for key in "121212":
            game.press_key(key)
            game.release_key(key)
            stroke = paint_board(game, camera)
            yield from islice(stroke, 30)
            stroke.close()
            yield from range(90)

    with open_window(Edit(maze)) as game:
        camera = game.screen.editor.camera
        camera.zoom_to(MIN_FILLING_ZOOM)
        game.wait(0.5)
        p99 = np.percentile(list(run_paced_frames(game, draw_strokes(game, camera))), 99)
        assert any((get_user_data_directory() / "drafts").glob("*.toml"))
    yield Row(
        "frame p99: edit, beside proof and autosave", f"{LARGE}²", p99, max_cost=QUARTER_FRAME
    )


def measure_proof_latency(maze):
    with open_window(Edit(maze)) as game:
        editor, delays = game.screen.editor, []
        for wall in np.argwhere(maze.symbols[1:-1, 1:-1] == ord("#"))[::200] + 1:
            game.press("2")
            version, point = editor.draft.version, editor.camera.to_screen(wall)
            game.press_mouse(point)
            game.release_mouse(point)
            start_time = time.perf_counter()
            for _ in run_paced_frames(game, count()):
                assert editor.draft.version != version
                if not editor.proof.pending:
                    break
            delays.append(time.perf_counter() - start_time)
    yield Row(
        "from a stroke to its proof, worst", f"{SMALL}²", max(delays), max_cost=2 * FRAME_SECONDS
    )


def measure_seeking(seed):
    maze = generate(1501, 1501, seed=seed, loops=0.2)
    with open_window(Solve(maze)) as game:
        game.press("3")
        assert (
            max(timeline.score.visited for timeline in game.screen.model.outcome.panels.timelines)
            > 10**6
        )
        slider, rng = game.find_widget("Time").rect, random.Random(seed)
        points = ((rng.randrange(slider.left, slider.right), slider.centery) for _ in range(100))
        worst = max(time_frame(game) for _ in drag_pointer(game, points, pygame.BUTTON_LEFT))
    yield Row(
        "seek and draw three engines, worst", "a million states", worst, max_cost=FRAME_SECONDS
    )


def measure_launch():
    scripts = FIRST_FRAME, BARE_WINDOW
    with tempfile.TemporaryDirectory() as directory:
        # Both sides keep their bytecode from the first launch on, as an installed program does.
        start = partial(run_python, PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=directory)
        turns = [
            [
                measure_best_time(partial(start, script), 1, time.perf_counter)[0]
                for script in scripts
            ]
            for _ in range(10)
        ]
    ours, bare = np.min(turns, axis=0)
    yield Row("launch to the first frame", "", ours, bare, "bare window", max_cost=2)


def measure_first_hint(seed):
    with tempfile.TemporaryDirectory() as directory:
        # Made here, so that the other process meets the compiler for the first time in play.
        file = Path(directory, "maze.npy")
        np.save(file, generate(LARGEST, LARGEST, "binary-tree", seed).symbols)
        longest = run_in_subprocess(time_longest_hint_frame, str(file), NUMBA_CACHE_DIR=directory)
    on = f"{LARGEST}², cold compiler cache"
    yield Row("longest frame of the first hint", on, longest, max_cost=MAX_STALL_SECONDS)


def time_longest_hint_frame(file):
    """From the maze's second frame until the hint shows. The player does not wait for the par."""

    def request_hint():
        game.press_key("h")
        deadline = time.perf_counter() + 120
        while game.screen.assistance.hints.end is None or jobs.list_running_jobs():
            assert time.perf_counter() < deadline, "no hint came"
            yield
        yield

    maze = Maze.from_blueprint(Blueprint(np.load(file)))
    with mock.patch.object(Driver, "wait_until_idle"):
        game = Driver(Play(maze), SCREEN)
    time_frame(game)
    while not hasattr(game.screen, "assistance"):
        time_frame(game)
    return max(run_paced_frames(game, request_hint()))


def measure_idle_cpu(seed):
    idle = dict.fromkeys(("thinking", "editing", "in the menu", "a paused replay"), 4)
    for state, maximum in (idle | {"paused": 2, "minimised": 2, "in the settings": 2}).items():
        with tempfile.TemporaryDirectory() as home:  # or the menu would offer to recover a draft
            share = run_in_subprocess(measure_cpu_fraction, state, seed, CLEW_HOME=home)
        yield Row("processor at rest", state, 100 * share, max_cost=maximum, unit="%")


def measure_cpu_fraction(state, seed):
    """The real loop runs on this thread, and another works the window and reads the clocks."""

    def simulate_user():
        time.sleep(1)
        if state == "minimised":
            pygame.event.post(pygame.Event(pygame.WINDOWMINIMIZED))
        elif key := keys.get(state):
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.Event(kind, key=key, scancode=1000, mod=0, unicode=""))
        time.sleep(1)
        for job in jobs.list_running_jobs():  # the menu loads the compiler, once
            job.join()
        time.sleep(1)
        before = time.process_time()
        seconds = 30 if state == "in the menu" else 2  # the demo changes its maze in that time
        time.sleep(seconds)
        shares.append((time.process_time() - before) / seconds)
        pygame.event.post(pygame.Event(pygame.QUIT))

    keys = {
        "thinking": pygame.K_b,
        "a paused replay": pygame.K_SPACE,
        "paused": pygame.K_ESCAPE,
        "in the settings": pygame.K_F10,
    }
    maze, shares = generate(21, 31, "quest", seed), []
    routes = {"editing": Edit(maze), "in the menu": Menu(), "a paused replay": Solve(maze)}
    Session().update_settings(window=SCREEN)
    threading.Thread(target=simulate_user).start()
    app.run(routes.get(state, Play(maze)))
    return shares[0]


def run_in_subprocess(function, *args, **variables):
    script = f"from {__name__} import *; print({function.__name__}(*{args!r}))"
    return float(run_python(script, **variables).split()[-1])


def run_python(script, **variables):
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, env=os.environ | variables, text=True)
