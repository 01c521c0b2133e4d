"""The table of tiles. A grid stores each tile as the ASCII code of its symbol in a level file.

`move.py` defines what a tile does to a move. All other code, such as the palette, the help, the
proof and the file formats, reads the columns of `TILES` and does not name particular tiles.
"""

from enum import Flag, IntEnum, auto
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.maze.directions import Direction
from game.runtime.i18n import N_

Grid: TypeAlias = NDArray[np.uint8]


class Effect(IntEnum):
    """The strongest effect that a tile has on a move.

    Searches and proofs use optimisations that are valid only without the stronger effects, so too
    low a value makes their results wrong. `tests/maze/test_tiles.py` checks each value.
    """

    NONE = 0  # equivalent to floor
    TWO_WAY = 1  # may block a step or give an item, but every step is reversible
    ONE_WAY = 2  # a step onto it or off it may be irreversible
    CARRY = 3  # the move may end on another tile, as after a slide
    JUMP = 4  # the move ends on its twin; only portals have twins


class Trait(Flag):
    """The boolean columns of the table. Query them with `select_symbols` and `has_trait`."""

    NONE = 0
    BARRIER = auto()  # wall or floor, depending on the state
    COLLECTIBLE = auto()  # the hero picks it up
    TRIGGER = auto()  # entering it changes more of the state than the position
    GROUND = auto()  # a surface that covers its whole tile, under paths and marks
    WEIGHTED = auto()  # a move onto it has a greater length
    MOBILE = auto()  # marks the floor on which a moving piece starts
    PUZZLE = auto()  # finding out which moves lose is the point of a level that has it
    FOUR_WAY = auto()  # requires `moves = "4"`


class Tile(NamedTuple):
    symbol: str
    name: str  # all texts are translated when they are displayed
    family: str  # shared by tiles that differ only in shape, number, direction or phase
    rule: str
    sprite: str  # its id in the sprite sheets
    effect: Effect
    traits: Trait = Trait.NONE
    direction: Direction | None = None  # if set, it rotates and mirrors with the level
    file_format: int = 1  # the oldest level format that can store it
    max_count: int | None = None  # per level
    obstacle_text: str = ""  # why it blocks a move to `{cell}`
    move_text: str = ""  # describes a move in the direction `{direction}` that it affects


_WALL = N_("A wall. Bumping into it costs no move.")
_ENTRY = N_("The entry, where the run begins.")
_EXIT = N_("An exit. Reach any one to win.")
_GEM = N_("A gem. Optional, but all of them earn a star.")
_KEY = N_("A key. Walk onto it and it is yours for good.")
_DOOR = N_("A door. It is a wall until you hold the key of its shape.")
_PORTAL = N_("A portal. Entering it takes you to its twin with the same number.")
_ONE_WAY = N_("A one-way tile. Enter it along its arrow; leave it any way.")
_ICE = N_("Ice. You slide on until you leave it or something stops you.")
_LEVER = N_("A lever. Stepping onto it opens every shut gate and shuts every open one.")
_GATE = N_("A gate. It is a wall while shut and floor while open; any lever flips it.")
_MUD = N_("Mud. Stepping into it is one move, but a slow and costly one.")
_MINOTAUR = N_("The minotaur. After your move he takes two steps towards you, sideways first.")
_PLATE = N_("A plate. You, the minotaur, a crate or a taut thread can hold it down.")
_BARS = N_("Bars. They are raised while every plate is pressed, and a wall otherwise.")
_CRATE = N_("A crate. Walk into it to push it. It slides on ice, and stops the minotaur.")
_SCISSORS = N_("Scissors. Stop on them to cut away the taut thread behind you.")
PEN_RULE = N_("The exit opens once the minotaur is shut in {count} tiles or fewer, away from you.")
TAUT_RULE = N_("The thread is taut: it is a wall. Walk back along it to wind it in.")

_LOCKED = N_("{cell} is a locked door.")
_SHUT = N_("{cell} is a shut gate.")
_AGAINST_ARROW = N_("{cell} can only be entered along its arrow.")

_KEY_NAMES = N_("Diamond key"), N_("Circle key"), N_("Triangle key"), N_("Square key")
_DOOR_NAMES = N_("Diamond door"), N_("Circle door"), N_("Triangle door"), N_("Square door")
_ARROWS = {"^": Direction.N, "v": Direction.S, "<": Direction.W, ">": Direction.E}

# Exported Tiled maps number the tiles in this order, so append new rows at the end.
# fmt: off
_TABLE = [
    Tile("#", N_("Wall"), "wall", _WALL, "wall", Effect.TWO_WAY),
    Tile(".", N_("Floor"), "floor", "", "floor", Effect.NONE),
    Tile("S", N_("Entry"), "entry", _ENTRY, "entry", Effect.NONE, max_count=1),
    Tile("E", N_("Exit"), "exit", _EXIT, "exit", Effect.NONE,
         obstacle_text=N_("The exit at {cell} is shut until the minotaur is penned.")),
    Tile("*", N_("Gem"), "gem", _GEM, "gem", Effect.NONE, Trait.COLLECTIBLE),
    Tile("~", N_("Ice"), "ice", _ICE, "ice", Effect.CARRY, Trait.GROUND,
         move_text=N_("{direction} over the ice")),
    *(Tile(symbol, name, "key", _KEY, "key", Effect.TWO_WAY, Trait.COLLECTIBLE | Trait.TRIGGER)
      for symbol, name in zip("abcd", _KEY_NAMES, strict=True)),
    *(Tile(symbol, name, "door", _DOOR, "door", Effect.TWO_WAY, Trait.BARRIER,
           obstacle_text=_LOCKED)
      for symbol, name in zip("ABCD", _DOOR_NAMES, strict=True)),
    *(Tile(digit, N_("Portal"), "portal", _PORTAL, "portal", Effect.JUMP, max_count=2,
           move_text=N_("{direction} through a portal"))
      for digit in "123456789"),
    *(Tile(symbol, N_("One-way"), "one-way", _ONE_WAY, "one-way", Effect.ONE_WAY,
           direction=direction, obstacle_text=_AGAINST_ARROW)
      for symbol, direction in _ARROWS.items()),
    Tile("!", N_("Lever"), "lever", _LEVER, "lever", Effect.ONE_WAY, Trait.TRIGGER | Trait.PUZZLE,
         file_format=2, move_text=N_("{direction} onto a lever")),
    Tile("=", N_("Shut gate"), "gate", _GATE, "shut-gate", Effect.TWO_WAY, Trait.BARRIER,
         file_format=2, obstacle_text=_SHUT),
    Tile("-", N_("Open gate"), "gate", _GATE, "open-gate", Effect.TWO_WAY, Trait.BARRIER,
         file_format=2, obstacle_text=_SHUT),
    Tile(",", N_("Mud"), "mud", _MUD, "mud", Effect.NONE, Trait.GROUND | Trait.WEIGHTED,
         file_format=2, move_text=N_("{direction} into the mud")),
    Tile("M", N_("Minotaur"), "minotaur", _MINOTAUR, "minotaur", Effect.NONE,
         Trait.MOBILE | Trait.PUZZLE | Trait.FOUR_WAY, file_format=2, max_count=1),
    Tile("_", N_("Plate"), "plate", _PLATE, "plate", Effect.NONE,
         Trait.PUZZLE | Trait.FOUR_WAY, file_format=3),
    Tile("|", N_("Bars"), "bars", _BARS, "portcullis", Effect.ONE_WAY,
         Trait.BARRIER | Trait.PUZZLE | Trait.FOUR_WAY, file_format=3,
         obstacle_text=N_("The bars at {cell} are down.")),
    Tile("$", N_("Crate"), "crate", _CRATE, "crate", Effect.ONE_WAY,
         Trait.MOBILE | Trait.PUZZLE | Trait.FOUR_WAY, file_format=3),
    Tile("x", N_("Scissors"), "scissors", _SCISSORS, "scissors", Effect.NONE,
         Trait.TRIGGER | Trait.FOUR_WAY, file_format=3),
]
# fmt: on
TILES = {ord(tile.symbol): tile for tile in _TABLE}


def get_family_symbols(name: str) -> bytes:
    return bytes(code for code, tile in TILES.items() if tile.family == name)


def select_symbols(traits: Trait) -> bytes:
    """Return the symbols of the tiles that have any of `traits`."""
    return bytes(code for code, tile in TILES.items() if tile.traits & traits)


def has_trait(tile_types: bytes, traits: Trait) -> bool:
    """Return whether any of `tile_types` has any of `traits`."""
    return any(TILES[code].traits & traits for code in tile_types)


def has_carrying_tile(tile_types: bytes) -> bool:
    """Return whether any of `tile_types`, except a portal, moves the hero more than one tile."""
    return any(TILES[code].effect is Effect.CARRY for code in tile_types)


def is_retraceable(tile: int) -> bool:
    """Return whether entering `tile` is an ordinary, reversible step."""
    return TILES[tile].effect <= Effect.TWO_WAY


ALL = bytes(TILES)
# The symbols that keep their meaning in a bare grid of text. Later tiles have symbols that other
# programs use for walls and floor, so only Clew's own formats can store them.
TEXT_SYMBOLS = bytes(code for code, tile in TILES.items() if tile.file_format <= 2)
WALL, FLOOR, ENTRY, EXIT, GEM, ICE = b"#.SE*~"
LEVER, SHUT_GATE, OPEN_GATE, MUD, MINOTAUR = b"!=-,M"
PLATE, BARS, CRATE, SCISSORS = b"_|$x"
KEYS, DOORS, PORTALS = (
    get_family_symbols("key"),
    get_family_symbols("door"),
    get_family_symbols("portal"),
)
ONE_WAYS = {ord(symbol): direction for symbol, direction in _ARROWS.items()}


def get_gate_symbols(flipped: bool) -> tuple[int, int]:
    """Return the symbol of the shut gates and that of the open gates, given `flipped`."""
    return (OPEN_GATE, SHUT_GATE) if flipped else (SHUT_GATE, OPEN_GATE)


def find_tile_types(grid: Grid) -> bytes:
    """Return the distinct symbols in `grid` other than wall and floor, sorted."""
    others = grid[(grid != WALL) & (grid != FLOOR)]
    return bytes(np.flatnonzero(np.bincount(others)).tolist())


def find_tiles(grid: Grid, tile: int, max_count: int | None = None) -> list[tuple[int, int]]:
    """Return the positions of `tile` in `grid` in row-major order, at most `max_count`."""
    return [
        divmod(index, grid.shape[1]) for index in np.flatnonzero(grid == tile)[:max_count].tolist()
    ]
