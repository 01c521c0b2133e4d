"""The frames of every screen and of the new rules, timed as in `window.py`."""

import os
import tempfile
from contextlib import contextmanager
from itertools import islice
from unittest import mock

import numpy as np

from game.gameplay.campaign import list_campaign_levels, load_worlds
from game.scenes.routes import Arcade, Ending, Menu, Play, Solve
from game.search import find_shortest_path
from tests.benchmarks.harness import Row
from tests.benchmarks.window import QUARTER_FRAME, iterate_circle_points, open_window, time_frame
from tests.gameplay.play_helpers import KEYS
from tests.ui.tour import list_tours

FRAMES_PER_STOP = 40
FRAMES_PER_MOVE = 20


def run(seed):
    for tour, route in list_tours().items():
        with use_temporary_home(), open_window(route) as game:
            yield create_p99_row(
                f"pointing through the {tour.__name__.removeprefix('visit_')} tour",
                time_tour_frames(game, tour),
            )
    last_levels = {level.world: level.maze for level in list_campaign_levels()}
    for world in ("labyrinth", "loom", "clockwork", "palace"):
        with use_temporary_home(), open_window(Play(last_levels[world])) as game:
            yield create_p99_row(
                f"play, the last level of {world}", time_solution_frames(game, last_levels[world])
            )
    for name, route, key in (
        ("the title", Menu(), "up"),
        ("the finale", Ending(load_worlds()[-1]), "left"),
        ("the arcade", Arcade(), "right"),
        ("solve, the last level of palace", Solve(last_levels["palace"]), "down"),
    ):
        with use_temporary_home(), open_window(route) as game:
            game.press(key)
            yield create_p99_row(name, [time_frame(game) for _ in range(400)])


@contextmanager
def use_temporary_home():
    headless = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with (
        tempfile.TemporaryDirectory() as home,
        mock.patch.dict(os.environ, headless, CLEW_HOME=home, LANGUAGE="en"),
    ):
        yield


def create_p99_row(what, times):
    p99 = np.percentile(list(times), 99)
    return Row(f"frame p99: {what}", "1920×1080", p99, max_cost=QUARTER_FRAME)


def time_tour_frames(game, tour):
    """At each stop, once the screen has faded in, the pointer circles over its widgets."""
    for _stop in tour(game):
        game.wait(0.25)
        for point in islice(
            iterate_circle_points(game.app.window.surface.get_rect()), FRAMES_PER_STOP
        ):
            game.move_mouse(point)
            yield time_frame(game)
        game.move_mouse((0, 0))
        game.step()


def time_solution_frames(game, maze):
    """Along the shortest path, which is shown."""
    game.press("b")
    for direction in find_shortest_path(maze).directions:
        game.press_key(KEYS[direction])
        game.release_key(KEYS[direction])
        yield from (time_frame(game) for _ in range(FRAMES_PER_MOVE))
    game.wait(1)
    assert game.screen.run.won
