"""Generates mazes from seeds. A seed gives the same maze in every release and on every platform.

    recipe.py         `Recipe`, `generate` and `carve`: from a request to a finished maze
    registry.py       the registry of generators
    options.py        the options, and the checks on them
    series.py         several mazes of one kind
    perfect/          mazes with exactly one path between any two cells
    open/             scatter, caves and rooms
    quest/            levels with keys, ice, portals and one-ways
    puzzle/           small levels that take thought, found by hill climbing

What the generators share:

    rng.py            seeded random numbers
    lattice.py        the cells and edges of a maze of any size and shape
    carve_grid.py     the lattice as kernels see it, and the carving primitives
    carving.py        the record of each change, for replaying the generation
    ends.py           choosing the entry and exit
    masks.py          shapes from pictures and text
    connectivity.py   union-find, and connecting the components of a shape
"""

from game.generators.carving import Carving
from game.generators.masks import SHAPES, mask_from_picture, mask_from_text
from game.generators.options import DIFFICULTIES, ENDS, MECHANICS, Options
from game.generators.recipe import Recipe, carve, generate
from game.generators.registry import ALGORITHMS, Algorithm
from game.generators.series import generate_series

__all__ = [
    "ALGORITHMS",
    "DIFFICULTIES",
    "ENDS",
    "MECHANICS",
    "SHAPES",
    "Algorithm",
    "Carving",
    "Options",
    "Recipe",
    "carve",
    "generate",
    "generate_series",
    "mask_from_picture",
    "mask_from_text",
]
