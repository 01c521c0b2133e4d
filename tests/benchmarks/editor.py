"""How soon the editor shows par after a stroke, and how long the rest of the proof takes."""

import os
import tempfile
import time
from itertools import count
from unittest import mock

from game.generators import generate
from game.maze import Maze
from game.scenes.routes import Edit
from tests.benchmarks.harness import Row
from tests.benchmarks.window import open_window, run_paced_frames


def iterate_levels(seed):
    room = ["." * 21] * 19
    yield "21² maze", generate(21, 21, seed=seed)
    yield "201² maze", generate(201, 201, seed=seed)
    yield "1001² maze", generate(1001, 1001, seed=seed)
    yield "200 gems behind arrows", Maze.from_text("S" + ">*" * 200 + "E")
    pillars = [("#." * 11)[row % 4 // 2 :][:21] if row % 2 else room[0] for row in range(19)]
    ends = "S" + "." * 20, "." * 19 + "E."
    yield "21² with a minotaur", Maze.from_text("\n".join([ends[0], *pillars, "M" + ends[1][1:]]))
    yield "21² open, taut", Maze.from_text("\n".join([ends[0], *room, ends[1]]), taut=True)


def run(seed):
    with tempfile.TemporaryDirectory() as home:
        headless = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        with mock.patch.dict(os.environ, headless, CLEW_HOME=home, LANGUAGE="en"):
            for name, maze in iterate_levels(seed):
                first, whole = _time_proof(maze)
                yield Row("editor: from a change to the verdict", name, first)
                yield Row("editor: from a change to the whole proof", name, whole)


def _time_proof(maze):
    with open_window(Edit(maze)) as game:
        draft, proof = game.screen.editor.draft, game.screen.editor.proof
        with draft.record_stroke():
            draft.set_details(title="Changed")
        start_time, first = time.perf_counter(), None
        for _ in run_paced_frames(game, count()):
            seconds = time.perf_counter() - start_time
            if not proof.pending:
                first = first or seconds
            if not proof.busy:
                break
    return first, seconds
