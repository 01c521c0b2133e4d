"""The built-in mazes, each aimed at one common mistake.

Most are drawn patterns. The seed repeats some of their rows and columns, which changes every
answer but not the mistake that a maze exposes.
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.maze import Maze
from game.runtime.i18n import N_
from game.teaching.grading.input_format import InputFormat

DEFAULT_MAX_SIZE = 201
MIN_MAX_SIZE, MAX_MAX_SIZE = 13, 2001  # 13 holds every stretched pattern and a border
_CORRIDOR_SIZE = 49  # its path has 1,248 steps, and Python's recursion limit is 1,000
_WALL_DENSITY = 0.27

_PATTERNS = {
    "simple": (N_("a short path that goes only down and right"), "S.## #..# ##.# ##.E"),
    "open-room": (N_("no walls, and so many paths"), "S... .... .... ...E"),
    "dead-ends": (
        N_("dead ends, which must not stay in the path"),
        "S...... .#.###. .#...## .###... .#...#. ##.#.#. ...#.#E",
    ),
    "loops": (
        N_("loops, and a first path that is not the shortest"),
        "S..###### .#.###### .#....... .#.#.###. ...#.#... ####.#.## ####...## ######.## ######..E",
    ),
    "no-path": (N_("a wall between the entry and the exit"), "S.#.. ..#.. .##.. .#... .#..E"),
    "entry-walled-in": (N_("no first move"), "S#.. ##.. .... ...E"),
    "exit-walled-in": (
        N_("no path, and too many dead ends to try each of them"),
        "S....... ........ ........ ........ ........ ........ ......## ......#E",
    ),
    "diagonal-gap": (N_("walls that touch only at their corners"), "S..# ..#. .#.. #..E"),
    "wide": (N_("more columns than rows"), "S..#..... #......#. ##.#.#..E"),
    "tall": (N_("more rows than columns"), "S.# #.# ..# #.. ##. .#. ... .#. ##E"),
    "one-row": (N_("a single row"), "S...E"),
    "no-border": (
        N_("a path along the edge, and a short cut if indices wrap around"),
        "S.... ####. ...#. .#.#. ...#E",
    ),
    "must-go-up": (N_("a path that must go up"), "S#... .#.#. .#.#. .#.#. ...#E"),
    "must-go-left": (N_("a path that must go left"), "S.... ####. ..... .#### ....E"),
    "exit-next-to-entry": (N_("a path of one step"), ".... .#.. .SE. ...#"),
    "ends-swapped": (N_("the exit at the top left"), "E..#. .#... .#.#. ...#. ##..S"),
    "ends-inside": (
        N_("a border of walls, and ends that are in no corner"),
        "####### #...#.# #.#E#.# #.###.# #..S..# #.###.# #######",
    ),
}


class Case(NamedTuple):
    name: str
    maze: Maze
    purpose: str = ""  # untranslated


def create_suite(seed: int, input_format: InputFormat, moves: str, max_size: int) -> list[Case]:
    """Return the cases that `input_format` can express, none larger than `max_size` a side."""
    suite = []
    sample = Maze.from_text("SE")
    max_size -= input_format.prepare_maze(sample).rows - sample.rows
    for name, maze, purpose in _iterate_cases(random.Random(seed), max_size):
        is_expressible = (
            (maze.rows == maze.cols or not input_format.is_square)
            and (maze.entry == (0, 0) or input_format.has_end("entry"))
            and (maze.exits[0] == (maze.rows - 1, maze.cols - 1) or input_format.has_end("exit"))
        )
        if is_expressible:
            suite.append(Case(name, replace(maze, moves=moves), purpose))
    return suite


def _iterate_cases(rng: random.Random, max_size: int) -> Iterator[Case]:
    """Yield every built-in case, varied by `rng`, with at most `max_size` rows and columns."""
    for name, (purpose, pattern) in _PATTERNS.items():
        yield Case(name, _stretch_pattern(pattern, rng), purpose)
    yield Case("random", _create_random_maze(min(15, max_size), rng), N_("scattered walls"))
    size = min(_CORRIDOR_SIZE, max_size)
    walls = np.zeros((size, size), np.uint8)
    walls[1:-1:2], walls[1::4, -1], walls[3::4, 0] = 1, 0, 0
    walls = walls.T if rng.random() < 0.5 else walls
    corridor = Maze.from_matrix(walls, (0, 0), (size - 1, size - 1))
    yield Case(
        "long-corridor", corridor, N_("a path that is too long for recursion or a small array")
    )
    yield Case(
        "large", _create_random_maze(max_size, rng), N_("the largest size, for time and memory")
    )


def _stretch_pattern(pattern: str, rng: random.Random) -> Maze:
    """Repeat up to two rows of `pattern`, and as many columns, other than those with an end."""
    symbols, count = np.array([list(row) for row in pattern.split()]), int(rng.random() * 3)
    for _axis in range(2):
        repeatable = [index for index, row in enumerate(symbols) if not {"S", "E"} & set(row)]
        repeated = rng.choices(repeatable, k=count) if repeatable else []
        symbols = symbols[sorted([*range(len(symbols)), *repeated])].T
    return Maze.from_text("\n".join(map("".join, symbols)))


def _create_random_maze(size: int, rng: random.Random) -> Maze:
    """Return a solvable `size`×`size` maze: random walls with a monotone path cleared."""
    noise = np.frombuffer(rng.randbytes(size * size), np.uint8).reshape(size, size)
    walls = noise < 256 * _WALL_DENSITY
    goes_down = np.array(sorted([0, 1] * (size - 1), key=lambda _step: rng.random()))
    walls[0, 0] = walls[goes_down.cumsum(), (1 - goes_down).cumsum()] = False
    return Maze.from_matrix(walls, (0, 0), (size - 1, size - 1))
