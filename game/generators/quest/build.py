"""Generates a level with keys, doors, gems, portals, ice and one-ways, and without traps.

A perfect maze is grown first. Barriers (doors, portals, one-ways and ice rinks) then cut its
main path, so every solution passes each of them.
"""

import math
from typing import NamedTuple

import numpy as np

from game.generators.carving import GeneratorOutput
from game.generators.ends import choose_ends
from game.generators.lattice import Lattice
from game.generators.options import GeneratorRequest
from game.generators.perfect.growing import grow_tree
from game.generators.perfect.joining import carve_kruskal
from game.generators.quest.ice import Rink, add_ice_corridors, clear_rinks, create_rink, paint_rink
from game.generators.quest.main_path import MainPath
from game.generators.quest.zones import Zones
from game.generators.rng import shuffle_copy
from game.maze.limits import MAX_STATES
from game.maze.tiles import FLOOR, GEM, KEYS, PORTALS, WALL
from game.runtime import jobs


class QuestTarget(NamedTuple):
    """The parameters of a difficulty. A small maze gets as much as fits."""

    doors: int
    barriers: int  # of each other kind
    remoteness: float  # how deep keys and portals are hidden, from 0 to 1
    rink_size: int  # cells a side
    slides: int  # moves to cross a rink


_TARGETS = {
    1: QuestTarget(doors=1, barriers=1, remoteness=0.5, rink_size=3, slides=5),
    2: QuestTarget(doors=2, barriers=1, remoteness=0.7, rink_size=3, slides=6),
    3: QuestTarget(doors=2, barriers=1, remoteness=0.9, rink_size=4, slides=8),
    4: QuestTarget(doors=3, barriers=2, remoteness=1.0, rink_size=4, slides=10),
    5: QuestTarget(doors=4, barriers=3, remoteness=1.0, rink_size=5, slides=13),
}
_NEWEST_PERCENT = 80  # see `grow_tree`: long corridors, with enough branches for keys and gems
_SIDE_PER_EXTRA_BARRIER = 30  # cells; a large maze gets more barriers of each kind but doors
_MIN_RINK_SIDE = 3
_CELLS_PER_RINK_CELL = 4  # rinks cover at most a quarter of the cells
_ICE_CORRIDOR_LENGTHS = (5, 3, 1)  # minimums in tiles; the first that fits is used
_CHASE_LOOP_FRACTION = 0.5  # above this, loops cross the barriers, so none is a bottleneck
_GEMS_PER_SIDE_CELL = 0.6


def generate_quest(request: GeneratorRequest) -> GeneratorOutput:
    lattice = Lattice(request)
    target, mechanics = _TARGETS[request.options.difficulty], request.options.mechanics
    main_path, rinks = _build_layout(lattice, target)
    jobs.checkpoint(0.6)
    zones = _build_barriers(lattice, main_path, rinks, target)
    jobs.checkpoint(0.8)
    gems = int(_GEMS_PER_SIDE_CELL * math.isqrt(len(lattice.cells))) if "gems" in mechanics else 0
    gem_cells = zones.choose_gem_cells(gems)
    if (loops := request.options.loops) > _CHASE_LOOP_FRACTION:
        zones.add_loops_across(loops)
    elif loops:
        zones.add_loops_within(loops)
    lattice.commit()
    recorder = lattice.recorder
    ends = [lattice.find_dead_end_tile(int(main_path.cells[end])) for end in (0, -1)]
    recorder.paint(lattice.to_maze_index(list(zones.on_edges)), list(zones.on_edges.values()))
    recorder.paint(
        [lattice.find_dead_end_tile(cell) for cell in zones.in_cells], list(zones.in_cells.values())
    )
    recorder.paint(lattice.to_maze_index(gem_cells), GEM)
    if "ice" in mechanics:
        _add_ice(lattice, main_path, rinks, ends, target)
    return GeneratorOutput(recorder, divmod(ends[0], request.cols), divmod(ends[1], request.cols))


def _build_layout(lattice: Lattice, target: QuestTarget) -> tuple[MainPath, list[Rink]]:
    """Grow the maze, clear the rinks, and make the exit a dead end.

    Return the main path and the rinks.
    """
    grow_tree(lattice, _NEWEST_PERCENT)
    lattice.commit()
    jobs.checkpoint(0.15)
    ends = choose_ends(lattice.ground == FLOOR, lattice.request.options.ends, "4")
    entry, exit = (row * lattice.width + col for row, col in ends)
    main_path = MainPath(lattice, entry, exit)
    rinks = clear_rinks(lattice, main_path, *_plan_rinks(lattice, main_path, target))
    around = (exit + lattice.carve_grid.steps).astype(np.int32)
    behind = around[(around != main_path.edges[-1]) & np.isin(lattice.tiles[around], (WALL, FLOOR))]
    lattice.tiles[behind] = WALL
    carve_kruskal(lattice, (0.3, 0.45), deferred_edges=behind)
    lattice.commit()
    main_path = MainPath(lattice, entry, exit)
    return main_path, [create_rink(main_path, rink.cells) for rink in rinks]


def _count_barriers_per_kind(lattice: Lattice, target: QuestTarget) -> int:
    extra_count = math.isqrt(len(lattice.cells)) // _SIDE_PER_EXTRA_BARRIER
    return min(target.barriers + extra_count, len(PORTALS))


def _plan_rinks(lattice: Lattice, main_path: MainPath, target: QuestTarget) -> tuple[int, int]:
    """Return the number of rinks and their side in cells."""
    capacity = len(lattice.cells) // _CELLS_PER_RINK_CELL
    size = min(target.rink_size, math.isqrt(capacity), min(lattice.inside.shape) - 1)
    if "ice" not in lattice.request.options.mechanics or size < _MIN_RINK_SIDE:
        return 0, size
    return min(
        _count_barriers_per_kind(lattice, target), capacity // size**2, len(main_path.edges)
    ), size


def _build_barriers(
    lattice: Lattice, main_path: MainPath, rinks: list[Rink], target: QuestTarget
) -> Zones:
    """Place the doors, portals and one-ways of `target` on `main_path`, outside `rinks`."""
    kinds = _assign_barriers(lattice, main_path, rinks, _list_barrier_kinds(lattice, target))
    barriers = sorted(kinds)
    zones = Zones(lattice, main_path, barriers, target.remoteness)
    for rink in rinks:
        zones.lock_cells(rink.cells)
    doors, portals, one_ways = (
        [barrier for barrier, edge in enumerate(barriers) if kinds[edge] == kind]
        for kind in ("keys", "portals", "one-ways")
    )
    colours = shuffle_copy(lattice.rng, np.array(list(KEYS))).tolist()
    keys = {
        barrier: zones.add_door(barrier, colour)
        for barrier, colour in zip(doors, colours, strict=False)
    }
    for barrier, portal in zip(portals, PORTALS, strict=False):
        zones.add_portals(barrier, portal)
    for barrier in one_ways:
        zones.add_one_way(barrier)
    if "one-ways" in lattice.request.options.mechanics:
        for barrier, key in keys.items():
            if key is not None:
                zones.add_shortcut(key, barrier)
    return zones


def _list_barrier_kinds(lattice: Lattice, target: QuestTarget) -> list[str]:
    """Return the kind of each barrier that fits, a door first. Rinks are not included."""
    request, others = lattice.request, _count_barriers_per_kind(lattice, target)
    colours = (MAX_STATES // (request.rows * request.cols)).bit_length() - 1
    requested = ["keys", "portals", "one-ways"] + ["keys"] * (min(target.doors, colours) - 1)
    requested += ["portals", "one-ways"] * (others - 1)
    capacity = (math.isqrt(len(lattice.cells)) + 1) // 2
    return [kind for kind in requested if kind in request.options.mechanics][:capacity]


def _assign_barriers(
    lattice: Lattice, main_path: MainPath, rinks: list[Rink], kinds: list[str]
) -> dict[int, str]:
    """Map edges of `main_path` to barrier `kinds`, so that the zones have similar sizes."""
    barriers = {rink.last: "ice" for rink in rinks}
    free = np.ones(len(main_path.edges), np.bool_)
    for rink in rinks:
        free[rink.first : rink.last + 1] = False
    branch_sizes = np.bincount(main_path.get_fork(lattice.cells), minlength=len(main_path.cells))[
        :-1
    ]
    cumulative_sizes = np.cumsum(branch_sizes + len(lattice.cells) // len(main_path.edges))
    # The first of the kinds is placed first, as it matters most, and nearest to the exit.
    ranks = [len(kinds) - 1, *shuffle_copy(lattice.rng, np.arange(len(kinds) - 1)).tolist()]
    for kind, rank in zip(kinds, ranks, strict=False):
        if free.any():
            ideal = np.searchsorted(
                cumulative_sizes, int(cumulative_sizes[-1]) * 2 * (rank + 1) // (2 * len(kinds) + 1)
            )
            edges = np.flatnonzero(free)
            edge = int(edges[np.abs(edges - ideal).argmin()])
            barriers[edge] = kind
            free[max(edge - 1, 0) : edge + 2] = False
    return barriers


def _add_ice(
    lattice: Lattice, main_path: MainPath, rinks: list[Rink], ends: list[int], target: QuestTarget
) -> None:
    """Paint `rinks` and add icy corridors, which avoid the tiles `ends` and the doorways."""
    excluded = list(ends)
    for rink in rinks:
        doorways = main_path.edges[[rink.first, rink.last]]
        paint_rink(lattice, rink.cells, doorways, target.slides)
        excluded += lattice.to_maze_index(doorways).tolist()
    for length in _ICE_CORRIDOR_LENGTHS[:-1] if rinks else _ICE_CORRIDOR_LENGTHS:
        if add_ice_corridors(
            lattice.recorder, lattice.rng, lattice.to_maze_index(main_path.edges), excluded, length
        ):
            break
