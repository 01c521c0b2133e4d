"""Seeds, and what is refused."""

import zlib
from concurrent.futures import CancelledError
from threading import Event

import numpy as np
import pytest

from game.generators import ALGORITHMS, Recipe, carve_grid, generate
from game.runtime.errors import MazeError
from game.runtime.jobs import Job
from tests.generators.checks import ANY_SIZE

OPTIONS = {"loops": 0.3, "ends": "farthest", "mask": np.eye(2), "density": 0.5, "difficulty": 5}
# Users share seeds, and the daily maze rests on them: these must never change.
PINNED = {
    "backtracker": 0x477EC6D7,
    "prim": 0x7FAD1DA4,
    "kruskal": 0x8A3AB15A,
    "wilson": 0xC54F2297,
    "aldous-broder": 0xF9B07A20,
    "eller": 0xB26B0299,
    "hunt-and-kill": 0x97DEBFC6,
    "growing-tree": 0x55E4D82D,
    "division": 0x8161CA88,
    "sidewinder": 0x511A691A,
    "binary-tree": 0xD43C6421,
    "scatter": 0x17F0C0E6,
    "caves": 0xDF44E91A,
    "rooms": 0x702D5412,
    "quest": 0x7444713F,
}


def compute_checksum(name):
    options = ALGORITHMS[name].filter_options(OPTIONS)
    mazes = generate(21, 31, name, 7), generate(24, 26, name, -(2**70), "8", **options)
    return zlib.crc32("".join(map(str, mazes)).encode())


@pytest.mark.parametrize("name", ANY_SIZE)
def test_a_seed_gives_the_same_level_everywhere(name, jit_mode):
    assert compute_checksum(name) == PINNED[name]


def test_any_integer_is_a_seed_of_its_own():
    seeds = [0, 1, -1, 2**32, 2**64, np.int64(2), 10**5000]
    assert len({str(generate(15, 15, seed=seed)) for seed in seeds}) == len(seeds)


def test_a_drawn_seed_is_in_the_title_and_makes_the_maze_again():
    maze = generate(15, 15, "wilson")
    name, seed = maze.title.split(", seed ")
    assert name == "Wilson"
    assert str(generate(15, 15, "wilson", int(seed))) == str(maze)


def test_a_recipe_repeats_itself_until_it_is_reseeded():
    recipe = Recipe(15, 17, "prim", moves=8, options={"loops": 0.5, "density": None})
    other = recipe.replace_seed()
    assert str(recipe.generate()) == str(recipe.carve().maze) != str(other.generate())
    assert (other.cols, other.moves, other.options) == (17, "8", {"loops": 0.5})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rows": 4}, "5 to 8192"),
        ({"cols": 8193}, "5 to 8192"),
        ({"rows": 0, "algorithm": "scatter"}, "1 to 8192"),
        ({"rows": 9.5}, "rows must be an integer"),
        ({"seed": "seven"}, "seed must be an integer"),
        ({"algorithm": "prims"}, "'prims'.*prim, kruskal"),
        ({"moves": "6"}, "move rule"),
        ({"density": 0.5}, "backtracker has no option density"),
        ({"algorithm": "caves", "loops": 0.5}, "caves has no option loops"),
        ({"loops": 25}, "from 0 to 1"),
        ({"loops": float("nan")}, "from 0 to 1"),
        ({"algorithm": "scatter", "density": "half"}, "from 0 to 1"),
        ({"algorithm": "scatter", "solvable": "no"}, "True, False"),
        ({"ends": ["corners"]}, "corners, farthest"),
        ({"algorithm": "quest", "difficulty": 6}, "1, 2, 3, 4, 5"),
        ({"algorithm": "quest", "mechanics": "keys,lava"}, "'lava'"),
        ({"algorithm": "quest", "mechanics": "minotaur"}, "'minotaur'"),
        ({"algorithm": "puzzle", "mechanics": "keys"}, "'keys'.*minotaur, levers, taut, ice"),
        ({"algorithm": "puzzle", "cols": 16}, "7 to 15"),
        ({"algorithm": "puzzle", "moves": "8"}, "puzzle needs the move rule 4"),
        ({"mask": "square"}, "'square'.*heart"),
        ({"mask": [[1], [1, 0]]}, "2D array of booleans"),
        ({"mask": [[0]]}, "empty"),
    ],
)
def test_a_bad_request_names_its_cause(arguments, cause):
    with pytest.raises(MazeError, match=cause):
        generate(**{"rows": 9, "cols": 9} | arguments)


@pytest.mark.parametrize("name", ["kruskal", "wilson", "aldous-broder", "caves", "quest"])
def test_progress_only_moves_forwards(name, monkeypatch):
    reports = []
    monkeypatch.setattr(carve_grid, "_BATCH_SIZE", 50)
    monkeypatch.setattr(
        "game.runtime.jobs.checkpoint", lambda progress=None: reports.append(progress)
    )
    generate(41, 41, name, 1)
    progress = [report for report in reports if report is not None]
    assert progress == sorted(progress)
    assert progress[0] >= 0
    assert 0.3 < progress[-1] <= 1


def test_a_cancelled_job_stops():
    start_event = Event()
    job = Job(lambda: start_event.wait() and generate(41, 41, "aldous-broder", 1))
    job.cancel()
    start_event.set()
    with pytest.raises(CancelledError):
        job.get_result()
