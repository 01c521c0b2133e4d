"""The targets of each difficulty, and the penalty of a candidate puzzle that misses them."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.analysis.graph import StateGraph
from game.analysis.luck import compute_luck
from game.analysis.mechanics import find_skippable_mechanics
from game.analysis.reachability import Reachability
from game.generators.puzzle.mechanics import FORMAT_3_MECHANICS, PEN_SIZE
from game.maze import Maze, tiles
from game.maze.blueprint import Blueprint
from game.maze.limits import MAX_TABLE_STATES, TooManyStatesError
from game.maze.masks import Mask, find_diagonal_contacts, to_grid
from game.maze.tiles import Grid
from game.search import search, solve


class PuzzleTarget(NamedTuple):
    steps: int  # par, on foot
    slides: int  # par, on ice
    luck: float  # the luck at which the penalty is 0
    max_luck: float  # the search runs to its hard work limit until luck is below this


_TARGETS = {
    1: PuzzleTarget(steps=12, slides=5, luck=0.25, max_luck=0.6),
    2: PuzzleTarget(steps=16, slides=7, luck=0.1, max_luck=0.3),
    3: PuzzleTarget(steps=20, slides=9, luck=0.03, max_luck=0.12),
    4: PuzzleTarget(steps=26, slides=11, luck=0.007, max_luck=0.05),
    5: PuzzleTarget(steps=32, slides=14, luck=0.002, max_luck=0.03),
}
MAX_PENALTY = 1000  # for a candidate that is unsolvable or has too many states

_MAX_STATES = 500
# Crates and scissors multiply the states. So many are searched by compiled code, so the work
# counter divides them by this factor too.
_FORMAT_3_STATE_FACTOR = 12
_REMOVABLE_PIECES = [tiles.LEVER, tiles.SHUT_GATE, tiles.OPEN_GATE, *tiles.ONE_WAYS]
# Penalties, where 1 stands for a par that is one move short.
_SKIPPED_MECHANIC, _REDUNDANT_PIECE, _NO_GEM, _LUCK_LEVEL = 8, 4, 4, 2
# Multiples of the target luck, three to a doubling. Coarser levels give the search no gradient.
_LUCK_LEVELS = [factor * 2**power for power in range(7) for factor in (1, 1.25, 1.6)]
# Work is counted in explored states. These weights make the count roughly follow the time taken.
_WORK_PER_CANDIDATE, _LUCK_STEPS_PER_STATE = 25, 100


class Evaluator:
    """The targets of one puzzle, and a counter of work, which limits the search."""

    def __init__(self, rows: int, cols: int, mechanics: frozenset[str], difficulty: int) -> None:
        self.target = target = _TARGETS[difficulty]
        self.taut, self.has_ice = "taut" in mechanics, "ice" in mechanics
        self.pen = PEN_SIZE * ("pen" in mechanics)
        self.is_format_3 = not mechanics.isdisjoint(FORMAT_3_MECHANICS)
        self.state_factor = _FORMAT_3_STATE_FACTOR if self.is_format_3 else 1
        area = (rows - 2) * (cols - 2)  # a small board cannot hold a long solution
        self.par = (
            min(target.slides, area // 3) if self.has_ice else min(target.steps, area * 2 // 3)
        )
        self.work = 0


class PuzzleCandidate:
    """Properties are computed lazily, as most candidates are rejected early."""

    def __init__(self, symbols: Grid, evaluator: Evaluator) -> None:
        self.symbols, self._evaluator = symbols, evaluator
        self.maze = Maze.from_blueprint(Blueprint(symbols, taut=evaluator.taut, pen=evaluator.pen))
        max_states = _MAX_STATES * evaluator.state_factor
        try:
            reach = Reachability(self.maze.create_board(), self.maze.start, 2 * max_states)
            size = len(reach.states)
        except TooManyStatesError:
            size = max_states + 1
        self.graph = StateGraph(self.maze, reach) if size <= max_states else None
        self.par = reach.par if self.graph else None
        if self.par and 0 < len(reach.board.get_pen_tiles(self.maze.start)) <= evaluator.pen:
            self.par = None  # a minotaur who starts in a pen is a local optimum of the search
        state_work = 1 if self.maze.start.minotaur is None else 2
        self._work = min(size, max_states) * state_work // evaluator.state_factor
        evaluator.work += _WORK_PER_CANDIDATE + self._work

    def compute_penalty(self, limit: int) -> int:
        """Return the penalty: 0 if all targets are met. Summing stops once it exceeds `limit`."""
        if self.par is None:
            return MAX_PENALTY
        target_par = self._evaluator.par
        penalty = max(target_par - self.par, self.par - target_par * 5 // 4, 0)
        if penalty <= limit and not self._evaluator.has_ice:
            # Walls that touch only at a corner look like a gap.
            penalty += int(find_diagonal_contacts(self.symbols == tiles.WALL).sum())
            penalty += int(self.unreached_floor.sum()) // 2
            # Half of par should be due to the mechanics, and not to winding corridors.
            penalty += max(target_par // 2 - (self.par - self._plain_par), 0)
        if penalty <= limit and self._evaluator.pen:
            penalty += max(self.par // 2 - self._count_moves_before_pen(), 0)
        if penalty <= limit:
            penalty += _SKIPPED_MECHANIC * self._skippable_count
        if penalty <= limit:
            penalty += _LUCK_LEVEL * self.luck_level
        if penalty <= limit:
            redundant_count = sum(variant.par == self.par for variant in self.remove_each_piece())
            penalty += _REDUNDANT_PIECE * redundant_count + _NO_GEM * (self.gem_index is None)
        return penalty

    @property
    def is_valid(self) -> bool:
        """Whether it is solvable, and needs each of its mechanics."""
        return bool(self.par) and not self._skippable_count

    @property
    def is_acceptable(self) -> bool:
        """Whether its luck is also below the target's `max_luck`."""
        return self._luck < self._evaluator.target.max_luck

    @property
    def luck_level(self) -> int:
        """How many of `_LUCK_LEVELS` its luck reaches: 0 if it meets the target."""
        return bisect_right(_LUCK_LEVELS, self._luck / self._evaluator.target.luck)

    @cached_property
    def unreached_floor(self) -> Mask:
        assert self.graph
        return np.asarray((self.symbols == tiles.FLOOR) & (self.graph.reach.distances < 0))

    @cached_property
    def gem_index(self) -> int | None:
        """The flat index of the bare floor that costs a winning run the longest detour."""
        graph = self.graph
        assert graph
        steps = graph.reach.steps_from_start[graph.reach.states] + graph.to_exit
        usable = (self.symbols.take(graph.tile_indices) == tiles.FLOOR) & (graph.to_exit > 0)
        min_steps = np.full(self.symbols.size, np.inf)
        np.minimum.at(min_steps, graph.tile_indices[usable], steps[usable])
        return int(np.nan_to_num(min_steps, posinf=0).argmax()) if usable.any() else None

    def remove_each_piece(self, mask: Mask | None = None) -> Iterator["PuzzleCandidate"]:
        """Yield a copy without each tile of `mask`; by default each lever, gate and one-way."""
        mask = np.isin(self.symbols, _REMOVABLE_PIECES) if mask is None else mask
        for index in np.flatnonzero(mask):
            symbols = self.symbols.copy()
            symbols.put(index, tiles.ICE if self._evaluator.has_ice else tiles.FLOOR)
            yield PuzzleCandidate(symbols, self._evaluator)

    @cached_property
    def _plain_par(self) -> int:
        """Par with the walls alone."""
        self._evaluator.work += _WORK_PER_CANDIDATE
        grid = to_grid(self.symbols != tiles.WALL)
        return solve(Maze(grid, self.maze.entry, self.maze.exits)).steps or 0

    @cached_property
    def _skippable_count(self) -> int:
        assert self.graph
        if self._evaluator.is_format_3:
            return sum(map(self._may_have_same_par, self._iterate_ablations()))
        self._evaluator.work += 2 * _WORK_PER_CANDIDATE + self._work
        return len(list(find_skippable_mechanics(self.graph)))

    def _iterate_ablations(self) -> Iterator[Maze]:
        """Yield the maze without each of its rules, and without each of its pieces."""
        maze, terrain = self.maze, self.maze.terrain
        if maze.taut:
            yield replace(maze, taut=False)
        if maze.pen:
            yield replace(maze, pen=0)
        if self._evaluator.has_ice:
            yield replace(maze, terrain=np.where(terrain == tiles.ICE, tiles.FLOOR, terrain))
        for index in np.flatnonzero(~np.isin(terrain, [tiles.WALL, tiles.FLOOR, tiles.ICE])):
            piece = terrain.take(index)
            if piece == tiles.MINOTAUR and maze.pen:
                continue
            # A crate that a wall can replace is never pushed.
            for substitute in (tiles.FLOOR, tiles.WALL)[: 1 + int(piece == tiles.CRATE)]:
                variant = terrain.copy()
                variant.put(index, substitute)
                yield replace(maze, terrain=variant)

    def _may_have_same_par(self, variant: Maze) -> bool:
        """Return whether `variant` has the candidate's par, or too many states to find out."""
        evaluator = self._evaluator
        try:
            result = search(variant)
        except TooManyStatesError:
            evaluator.work += MAX_TABLE_STATES // evaluator.state_factor
            return True
        evaluator.work += _WORK_PER_CANDIDATE + result.visited // evaluator.state_factor
        return result.steps == self.par

    def _count_moves_before_pen(self) -> int:
        """Return the number of moves on a shortest path until the minotaur is first penned."""
        assert self.graph
        board, path = self.graph.reach.board, self.graph.reach.bfs_path
        self._evaluator.work += _WORK_PER_CANDIDATE + len(path)
        states = map(board.unpack_state, path)
        return next(index for index, state in enumerate(states) if board.derive_state(state).penned)

    @cached_property
    def _luck(self) -> float:
        """Taken as 1 while the candidate is invalid, which saves computing it."""
        if not (self.graph and self.par and self.is_valid):
            return 1
        step_count = self.graph.size * self.par // self._evaluator.state_factor
        self._evaluator.work += _WORK_PER_CANDIDATE + step_count // _LUCK_STEPS_PER_STATE
        # Rounded, so that the order of additions cannot change a comparison.
        return round(compute_luck(self.graph), 9)
