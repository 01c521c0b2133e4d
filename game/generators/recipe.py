"""Turns a size, an algorithm, a seed and options into a finished maze."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, Self

from game.generators.carving import CarveRecorder, Carving
from game.generators.ends import move_to_outer_wall
from game.generators.options import (
    GeneratorRequest,
    Options,
    check_choice,
    check_integer,
    parse_mechanics,
)
from game.generators.registry import ALGORITHMS, MIN_SIDE
from game.generators.rng import create_rng
from game.maze import Direction, Maze
from game.maze.directions import parse_move_rule
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _

_RANDOM_SEED_LIMIT = 10**9  # short enough to read out
_TITLE = N_("{algorithm}, seed {seed}")


@dataclass(frozen=True, eq=False)
class Recipe:
    """The inputs that determine a maze. The constructor raises `MazeError` for invalid values."""

    rows: int
    cols: int
    algorithm: str = "backtracker"
    seed: int | None = None  # None is replaced by a random one
    moves: str = "4"
    options: Mapping[str, Any] = field(default_factory=dict)  # see `Options`; None is ignored
    _checked: Options = field(init=False, repr=False)

    def __post_init__(self) -> None:
        set_field = object.__setattr__
        check_choice("algorithm", self.algorithm, ALGORITHMS)
        if self.seed is None:
            set_field(self, "seed", int.from_bytes(os.urandom(8)) % _RANDOM_SEED_LIMIT)
        for name in ("rows", "cols", "seed"):
            set_field(self, name, check_integer(name, getattr(self, name)))
        set_field(self, "moves", parse_move_rule(self.moves))
        given = {name: value for name, value in self.options.items() if value is not None}
        set_field(self, "options", given)
        self._check_options()
        algorithm = ALGORITHMS[self.algorithm]
        mechanics = given.get("mechanics", algorithm.default_mechanics)
        checked: dict[str, Any] = given | {
            "mechanics": parse_mechanics(mechanics, algorithm.mechanics)
        }
        set_field(self, "_checked", Options(**checked))
        if self.moves not in algorithm.move_rules:
            message = _("{name} needs the move rule {rules}.")
            rules = ", ".join(algorithm.move_rules)
            raise MazeError(message.format(name=self.algorithm, rules=rules))
        self._check_size()

    def generate(self) -> Maze:
        return self._build_maze(recording=False)[0]

    def carve(self) -> Carving:
        maze, recorder = self._build_maze(recording=True)
        return recorder.build_carving(maze)

    def replace_seed(self) -> Self:
        """Return a copy with a new random seed."""
        return replace(self, seed=None)

    def _build_maze(self, recording: bool) -> tuple[Maze, CarveRecorder]:
        """Return the maze and its recorder, which has the history only if `recording`."""
        assert self.seed is not None
        algorithm, rng = ALGORITHMS[self.algorithm], create_rng(self.seed)
        request = GeneratorRequest(self.rows, self.cols, self.moves, self._checked, rng, recording)
        recorder, entry, exit, taut, world, pen = algorithm.build(request)
        if self._checked.ends == "outer":
            entry = move_to_outer_wall(recorder, entry, Direction.N, Direction.W)
            exit = move_to_outer_wall(recorder, exit, Direction.S, Direction.E)
        seed = Decimal(self.seed)  # `str` rejects an int with thousands of digits
        title = _(_TITLE).format(algorithm=_(algorithm.title), seed=seed)
        maze = Maze(
            recorder.grid,
            entry,
            (exit,),
            title=title,
            moves=self.moves,
            taut=taut,
            world=world,
            pen=pen,
        )
        return maze, recorder

    def _check_options(self) -> None:
        known = ALGORITHMS[self.algorithm].options
        for option in self.options:
            if option not in known:
                message = _("{name} has no option {option}. Its options are: {known}.")
                raise MazeError(
                    message.format(name=self.algorithm, option=option, known=", ".join(known))
                )

    def _check_size(self) -> None:
        algorithm = ALGORITHMS[self.algorithm]
        min_side, max_side = (
            MIN_SIDE if "mask" in self.options else algorithm.min_side,
            algorithm.max_side,
        )
        if min(self.rows, self.cols) < min_side or max(self.rows, self.cols) > max_side:
            message = _("rows and cols must be from {minimum} to {maximum}; got {rows}×{cols}.")
            raise MazeError(
                message.format(minimum=min_side, maximum=max_side, rows=self.rows, cols=self.cols)
            )


def is_seed_title(title: str) -> bool:
    """Return whether `title` is a generator's default title, in English or the current language."""
    return title.rstrip("-0123456789") in (
        translate(_TITLE).format(algorithm=translate(algorithm.title), seed="")
        for algorithm in ALGORITHMS.values()
        for translate in (str, _)
    )


def generate(
    rows: int,
    cols: int,
    algorithm: str = "backtracker",
    seed: int | None = None,
    moves: str = "4",
    **options: Any,
) -> Maze:
    """Return a new maze of `rows` × `cols` tiles, whose title names the seed.

    `algorithm` is a key of `ALGORITHMS`, `seed` is any integer (None picks one), `moves` is the
    move rule, and `options` are the fields of `Options`. Raises `MazeError` for an invalid value.
    """
    return Recipe(rows, cols, algorithm, seed, moves, options).generate()


def carve(
    rows: int,
    cols: int,
    algorithm: str = "backtracker",
    seed: int | None = None,
    moves: str = "4",
    **options: Any,
) -> Carving:
    """Return the maze that `generate` gives for the same arguments, with its history."""
    return Recipe(rows, cols, algorithm, seed, moves, options).carve()
