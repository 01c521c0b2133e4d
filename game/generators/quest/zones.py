"""Places a quest's mechanics in the zones between its barriers.

No step here can create a trap. Within a zone every passage is two-way; a key lies before its
door; a portal can be entered again; and a one-way barrier is built only with a one-way that leads
back. No door can be bypassed, as every edge to the next zone is a door of the same kind.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from game.generators.carve_grid import SOLID
from game.generators.lattice import Lattice
from game.generators.perfect.joining import add_loops, find_dead_ends
from game.generators.quest.main_path import MainPath
from game.generators.rng import shuffle_copy
from game.maze import Direction, tiles
from game.maze.board import IntArray
from game.maze.masks import Mask
from game.maze.tiles import FLOOR, WALL

_ARROWS = {direction: symbol for symbol, direction in tiles.ONE_WAYS.items()}
_MAX_SHORTCUT_DISTANCE = 40  # cells from a key within which its shortcut may start
_MIN_SAVING = 3  # cells


class Zones:
    """Barrier `n` is an edge of the main path, and ends zone `n`."""

    def __init__(
        self, lattice: Lattice, main_path: MainPath, barriers: list[int], remoteness: float
    ) -> None:
        self._lattice, self._main_path = lattice, main_path
        self._barriers = np.array(barriers, np.int32)
        self._remoteness = remoteness  # 0 selects the shallowest dead end, and 1 the deepest
        self._occupied = np.zeros(lattice.tiles.size, np.bool_)  # cells that hold an item or an end
        self._locked = np.zeros_like(self._occupied)  # those that must get no further passage
        self._occupied[main_path.cells[0]] = True
        # The exit, and all that lies beyond it.
        self.lock_cells(lattice.cells[main_path.get_fork(lattice.cells) == len(main_path.edges)])
        self._dead_ends = find_dead_ends(lattice)
        self._dead_ends = self._dead_ends[
            np.argsort(main_path.get_depth(self._dead_ends), kind="stable")
        ]
        self._dead_end_zones = self._get_zone(self._dead_ends)
        self.in_cells: dict[int, int] = {}  # the symbols to draw
        self.on_edges: dict[int, int] = {}

    def lock_cells(self, cells: IntArray | list[int]) -> None:
        self._occupied[cells] = self._locked[cells] = True

    def add_door(self, barrier: int, key: int) -> int | None:
        """Make `barrier` a door for `key`. Return the key's cell, or None if no cell is free."""
        main_path = self._main_path
        before = main_path.cells[: self._barriers[barrier] + 1][::-1]
        dead_ends_by_zone = (self._choose_dead_end(zone) for zone in range(barrier, -1, -1))
        cell = next(filter(None, dead_ends_by_zone), None) or self._find_first_free(before)
        if cell is not None:
            self._occupied[cell] = True
            self.in_cells[cell] = key
            self.on_edges[int(main_path.edges[self._barriers[barrier]])] = ord(chr(key).upper())
        return cell

    def add_portals(self, barrier: int, portal: int) -> None:
        """Replace `barrier` with a wall, and connect a dead end on each side of it by `portal`."""
        edge = int(self._main_path.edges[self._barriers[barrier]])
        before, after = self._main_path.cells[self._barriers[barrier] :][:2].tolist()
        source = self._choose_dead_end(barrier) or self._find_adjacent_dead_end(before)
        destination = source and (
            self._choose_distant_dead_end(source, barrier + 1)
            or self._find_adjacent_dead_end(after)
        )
        if source and destination:
            self._lattice.tiles[edge] = SOLID
            self.lock_cells([source, destination])
            self.in_cells[source] = self.in_cells[destination] = portal

    def add_one_way(self, barrier: int) -> None:
        """Make `barrier` one-way, and add a second one-way that leads back and resembles a
        shortcut.
        """
        main_path, (edges, before, after) = self._main_path, self._find_crossings(barrier)
        if len(edges):
            separation = (
                main_path.get_fork(after)
                - main_path.get_fork(before)
                + main_path.get_depth(before)
                + main_path.get_depth(after)
            )
            self._add_arrow(int(after[separation.argmax()]), int(edges[separation.argmax()]))
            self._add_arrow(
                int(main_path.cells[self._barriers[barrier]]),
                int(main_path.edges[self._barriers[barrier]]),
            )

    def add_shortcut(self, key: int, barrier: int) -> None:
        """Add a one-way that shortens the path from the cell `key` to its door at `barrier`."""
        best, shortcut = _MIN_SAVING, None
        for cell in islice(self._walk_to_main_path(key), _MAX_SHORTCUT_DISTANCE):
            for step in self._list_steps(cell, WALL):
                other = cell + 2 * step
                if (
                    not self._locked[other]
                    and self._get_zone(other) == self._get_zone(cell) == barrier
                ):
                    saving = self._get_exit_distance(cell) - self._get_exit_distance(other)
                    # The upper bound keeps the key a detour.
                    if best < saving < 2 * self._main_path.get_depth(cell):
                        best, shortcut = saving, (cell, cell + step)
        if shortcut:
            self._add_arrow(*shortcut)

    def choose_gem_cells(self, count: int) -> IntArray:
        """Return up to `count` random free dead ends, or any free cells if there are none."""
        free = self._dead_ends[~self._occupied[self._dead_ends]]
        if not len(free):
            free = self._lattice.cells[~self._occupied[self._lattice.cells]]
        return shuffle_copy(self._lattice.rng, free)[:count]

    def add_loops_within(self, fraction: float) -> None:
        """Open `fraction` of the dead ends within their own zones, except those of keys."""
        self.lock_cells(list(self.in_cells))
        self._add_loops(fraction, zones_apart=0)

    def add_loops_across(self, fraction: float) -> None:
        """Add a second crossing of the same kind for each barrier, then open `fraction` of the dead
        ends, which may add more.
        """
        ground, barriers = self._lattice.tiles, self._main_path.edges[self._barriers].tolist()
        crossings = [self._find_crossings(barrier) for barrier in range(len(barriers))]
        for barrier, (edges, _before, _after) in zip(barriers, crossings, strict=True):
            if len(edges):
                ground[edges[self._compute_manhattan_distances(edges, barrier).argmax()]] = FLOOR
        self._add_loops(fraction, zones_apart=1)
        for barrier, (edges, before, _after) in zip(barriers, crossings, strict=True):
            symbol, opened = self.on_edges.get(barrier, FLOOR), ground[edges] == FLOOR
            for edge, cell in zip(edges[opened].tolist(), before[opened].tolist(), strict=True):
                if symbol in tiles.ONE_WAYS:
                    self._add_arrow(cell, edge)
                else:
                    self.on_edges[edge] = symbol

    def _add_loops(self, fraction: float, zones_apart: int) -> None:
        edges, first, second = self._find_closed_edges()
        allowed = edges[np.abs(self._get_zone(first) - self._get_zone(second)) <= zones_apart]
        self._lattice.tiles[self._lattice.find_edges(WALL)] = SOLID
        self._lattice.tiles[allowed] = WALL
        add_loops(self._lattice, fraction)

    def _get_zone(self, cells: ArrayLike) -> IntArray:
        return np.searchsorted(self._barriers, self._main_path.get_fork(cells)).astype(np.int32)

    def _get_exit_distance(self, cell: int) -> int:
        """Return the distance from `cell` to the exit, minus a constant that cancels out."""
        return int(self._main_path.get_depth(cell) - self._main_path.get_fork(cell))

    def _find_free_dead_ends(self, zone: int) -> IntArray:
        """Return the unoccupied dead ends of `zone`, the deepest last."""
        return np.asarray(
            self._dead_ends[(self._dead_end_zones == zone) & ~self._occupied[self._dead_ends]]
        )

    def _choose_dead_end(self, zone: int) -> int | None:
        ends = self._find_free_dead_ends(zone)
        return int(ends[int(self._remoteness * (len(ends) - 1) + 0.5)]) if len(ends) else None

    def _choose_distant_dead_end(self, cell: int, zone: int) -> int | None:
        """Return the dead end of `zone` that maximises depth plus distance from `cell`, or None."""
        ends = self._find_free_dead_ends(zone)
        score = self._compute_manhattan_distances(ends, cell) + self._main_path.get_depth(ends)
        return int(ends[score.argmax()]) if len(ends) else None

    def _compute_manhattan_distances(self, cells: IntArray, origin: int) -> IntArray:
        """Return the Manhattan distance from `origin` to each of `cells`, in tiles."""
        width = self._lattice.width
        return np.abs(cells // width - origin // width) + np.abs(cells % width - origin % width)

    def _find_adjacent_dead_end(self, cell: int) -> int | None:
        """Return `cell` if closing the barrier beside it makes it a free dead end, else None."""
        return (
            cell if not self._occupied[cell] and len(self._list_steps(cell, FLOOR)) == 2 else None
        )

    def _find_first_free(self, cells: IntArray) -> int | None:
        return next((int(cell) for cell in cells if not self._occupied[cell]), None)

    def _list_steps(self, cell: int, symbol: int) -> list[int]:
        steps = self._lattice.carve_grid.steps.tolist()
        return [step for step in steps if self._lattice.tiles[cell + step] == symbol]

    def _walk_to_main_path(self, cell: int) -> Iterator[int]:
        """Yield the cells from `cell` up to, but excluding, the main path."""
        depth = self._main_path.get_depth
        while depth(cell):
            yield cell
            onward = (cell + 2 * step for step in self._list_steps(cell, FLOOR))
            cell = min(onward, key=lambda other: int(depth(other)))

    def _find_closed_edges(self) -> tuple[IntArray, IntArray, IntArray]:
        """Return the closed edges that may be opened, and the cell on each side of them."""
        edges = self._lattice.find_edges(WALL)
        step = self._lattice.get_edge_steps(edges)
        first, second = edges - step, edges + step
        free: Mask = ~(self._locked[first] | self._locked[second])
        return edges[free], first[free], second[free]

    def _find_crossings(self, barrier: int) -> tuple[IntArray, IntArray, IntArray]:
        """Return the closed edges between the two zones of `barrier`, and the cells before and
        after them.
        """
        edges, first, second = self._find_closed_edges()
        zones = self._get_zone(first), self._get_zone(second)
        across = (np.minimum(*zones) == barrier) & (np.maximum(*zones) == barrier + 1)
        before = np.where(zones[0] == barrier, first, second)[across]
        return edges[across], before, 2 * edges[across] - before

    def _add_arrow(self, cell: int, edge: int) -> None:
        """Make `edge` a one-way that leads out of `cell`."""
        offset = np.subtract(divmod(edge, self._lattice.width), divmod(cell, self._lattice.width))
        self._lattice.tiles[edge] = FLOOR
        self.on_edges[edge] = _ARROWS[Direction.from_offset(tuple(offset.tolist()))]
