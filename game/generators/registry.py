"""The registry of generators. The command line, the dialog and Python all read it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from game.generators.carving import CarveRecorder, GeneratorOutput
from game.generators.ends import choose_ends
from game.generators.lattice import Lattice
from game.generators.open.noise import generate_caves, generate_scatter
from game.generators.open.rooms import generate_rooms
from game.generators.options import MECHANICS, PUZZLE_MECHANICS, GeneratorRequest, Options
from game.generators.perfect.division import carve_division
from game.generators.perfect.growing import carve_hunt_and_kill, grow_tree
from game.generators.perfect.joining import add_loops, carve_kruskal
from game.generators.perfect.sweeps import carve_binary_tree, carve_eller, carve_sidewinder
from game.generators.perfect.walks import carve_aldous_broder, carve_wilson
from game.generators.puzzle.hill_climbing import generate_puzzle
from game.generators.quest.build import generate_quest
from game.maze import MOVE_RULES
from game.maze.limits import MAX_SIDE
from game.maze.tiles import WALL
from game.runtime.i18n import N_

MIN_SIDE = 5


@dataclass(frozen=True)
class Algorithm:
    title: str
    description: str
    build: Callable[[GeneratorRequest], GeneratorOutput] = field(repr=False)
    options: tuple[str, ...] = ("loops", "ends", "mask")  # the fields of `Options` that apply
    min_side: int = MIN_SIDE  # tiles a side
    max_side: int = MAX_SIDE
    move_rules: tuple[str, ...] = tuple(MOVE_RULES)
    mechanics: Mapping[str, str] = field(default_factory=dict)  # the choices, with their titles
    default_mechanics: tuple[str, ...] = ()
    standalone: bool = False  # true if its mazes cannot be part of a larger one

    def get_default(self, option: str) -> Any:
        return self.default_mechanics if option == "mechanics" else getattr(Options, option)

    def filter_options(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """Return the entries of `options` that this algorithm accepts."""
        return {name: value for name, value in options.items() if name in self.options}


def _add_end_selection(
    carve_maze: Callable[[GeneratorRequest], CarveRecorder],
) -> Callable[[GeneratorRequest], GeneratorOutput]:
    def build(request: GeneratorRequest) -> GeneratorOutput:
        recorder = carve_maze(request)
        return GeneratorOutput(
            recorder, *choose_ends(recorder.grid != WALL, request.options.ends, request.moves)
        )

    return build


def _create_perfect_algorithm(
    title: str, description: str, carve: Callable[[Lattice], None], *, follows_mask: bool = True
) -> Algorithm:
    """Return an algorithm that carves a spanning tree with `carve`, then adds loops.

    If `carve` ignores the mask, pass `follows_mask=False`.
    """

    def carve_maze(request: GeneratorRequest) -> CarveRecorder:
        lattice = Lattice(request)
        carve(lattice)
        lattice.commit()
        if not follows_mask and request.options.mask is not None:
            carve_kruskal(lattice)  # reconnect the components that the mask separated
            lattice.commit()
        add_loops(lattice, request.options.loops)
        return lattice.recorder

    return Algorithm(title, description, _add_end_selection(carve_maze))


ALGORITHMS = {
    "backtracker": _create_perfect_algorithm(
        N_("Backtracker"),
        N_("Digs on until it is stuck, then backs up: long, winding corridors."),
        partial(grow_tree, newest_percent=100),
    ),
    "prim": _create_perfect_algorithm(
        N_("Prim"),
        N_("Grows outwards from anywhere on its edge: many short dead ends."),
        partial(grow_tree, newest_percent=0),
    ),
    "kruskal": _create_perfect_algorithm(
        N_("Kruskal"),
        N_("Opens walls at random wherever they still divide: an even tangle."),
        carve_kruskal,
    ),
    "wilson": _create_perfect_algorithm(
        N_("Wilson"),
        N_("Adds random walks with their loops erased: every maze is equally likely."),
        carve_wilson,
    ),
    "aldous-broder": _create_perfect_algorithm(
        N_("Aldous–Broder"),
        N_("Wanders until it has been everywhere: every maze is equally likely."),
        carve_aldous_broder,
    ),
    "eller": _create_perfect_algorithm(
        N_("Eller"),
        N_("Finishes one row at a time, remembering only what is connected."),
        carve_eller,
        follows_mask=False,
    ),
    "hunt-and-kill": _create_perfect_algorithm(
        N_("Hunt and kill"),
        N_("Digs on until it is stuck, then hunts for fresh ground: few dead ends."),
        carve_hunt_and_kill,
    ),
    "growing-tree": _create_perfect_algorithm(
        N_("Growing tree"),
        N_("Mostly digs on, sometimes branches: between the backtracker and Prim."),
        partial(grow_tree, newest_percent=75),
    ),
    "division": _create_perfect_algorithm(
        N_("Recursive division"),
        N_("Splits an empty room again and again: long, straight walls."),
        carve_division,
        follows_mask=False,
    ),
    "sidewinder": _create_perfect_algorithm(
        N_("Sidewinder"),
        N_("Digs runs to the east and leaves each to the north: easy from below."),
        carve_sidewinder,
        follows_mask=False,
    ),
    "binary-tree": _create_perfect_algorithm(
        N_("Binary tree"),
        N_("Opens each cell to the north or the east: a strong diagonal grain."),
        carve_binary_tree,
        follows_mask=False,
    ),
    "scatter": Algorithm(
        N_("Scatter"),
        N_("Makes each tile a wall by chance, as the textbooks do."),
        _add_end_selection(generate_scatter),
        ("density", "solvable", "ends", "mask"),
        min_side=1,
    ),
    "caves": Algorithm(
        N_("Caves"),
        N_("Smooths random rock into caverns, and tunnels between them."),
        _add_end_selection(generate_caves),
        ("ends", "mask"),
    ),
    "rooms": Algorithm(
        N_("Rooms"),
        N_("A dungeon of rooms joined by winding corridors."),
        _add_end_selection(generate_rooms),
    ),
    "quest": Algorithm(
        N_("Quest"),
        N_("Keys, doors, gems, portals, ice and one-ways, and never a trap."),
        generate_quest,
        ("difficulty", "mechanics", "loops", "ends", "mask"),
        mechanics=MECHANICS,
        default_mechanics=tuple(MECHANICS),
    ),
    "puzzle": Algorithm(
        N_("Puzzle"),
        N_("A small level that takes thought. With no mechanic chosen, the seed picks."),
        generate_puzzle,
        ("difficulty", "mechanics"),
        min_side=7,
        max_side=15,
        move_rules=("4",),
        mechanics=PUZZLE_MECHANICS,
        standalone=True,
    ),
}
