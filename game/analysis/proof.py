"""Runs every analysis on a level, finished or not, and collects the results in a `Proof`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, cast

import numpy as np

from game.analysis.difficulty import Difficulty, rate_difficulty
from game.analysis.edits import count_solutions, evaluate_maze
from game.analysis.findings import Finding, FindingKind, Severity
from game.analysis.gems import can_collect_all, find_optimal_gem_route
from game.analysis.graph import AnalysisLimitError, StateGraph
from game.analysis.luck import compute_luck
from game.analysis.mechanics import (
    can_raise_bars,
    find_redundant_locks,
    find_redundant_pieces,
    find_skippable_mechanics,
)
from game.analysis.openings import (
    OPENERS,
    Openings,
    find_fixed_barriers,
    find_walls_to_open,
    replace_with_floor,
)
from game.analysis.reachability import Reachability, explore_states
from game.art import WORLDS
from game.maze import Blueprint, Board, Maze, Position, tiles
from game.maze.blueprint import parse_symbols
from game.maze.board import IntArray
from game.maze.directions import parse_move_rule
from game.maze.limits import (
    MAX_EXITS,
    TooLargeError,
    TooManyStatesError,
    check_states,
    needs_four_directions,
)
from game.maze.masks import Mask
from game.maze.tiles import Grid, Trait
from game.runtime import jit
from game.search import find_shortest_path
from game.search.buffers import find_positions
from game.search.result import Result

_NOT_FLOOR = tiles.select_symbols(Trait.BARRIER | Trait.COLLECTIBLE | Trait.MOBILE)
_IS_FLOOR = ~np.isin(range(256), [tiles.WALL, tiles.ENTRY, tiles.EXIT, *_NOT_FLOOR])
_MIN_STAGED_STATES = 2000  # from here, the search for redundant pieces is a stage of its own
_OVER_LIMITS = {"many-exits", "too-large"}
_LOCKED_KINDS = {"locked", "locked-bars", "unmet-pen"}
_PARTLY_PROVABLE = {"no-exit", "lone-portal", "crowded-portal"}  # other errors end the proof


@dataclass(frozen=True, eq=False)
class Proof:
    """A field is None if it was not checked, or needs something that the level lacks.

    Portals without a twin are taken as floor.
    """

    findings: tuple[Finding, ...]  # the most severe first
    solution: Result | None = None  # the shortest path, as a player is shown it
    openings: Openings | None = None  # if the level is blocked
    difficulty: Difficulty | None = None
    traps: int | None = None  # reachable states that cannot reach an exit
    distances: IntArray | None = None  # the heat map: the fewest moves to each tile, or -1
    states: int | None = None  # the number of reachable states
    luck: float | None = None
    gem_route: Result | None = None  # the fewest moves that collect every gem, if it has gems
    solutions: int | None = None  # the number of winning paths of par moves
    redundant: tuple[Position, ...] | None = None  # see `find_redundant_pieces`
    complete: bool = True  # if not, `prove_in_stages` has more to come

    @property
    def solvable(self) -> bool | None:
        """Whether the level can be played and won as it stands. None if that was not checked."""
        errors = {finding.kind for finding in self.findings if finding.severity == Severity.ERROR}
        if errors - _OVER_LIMITS:
            return False
        return True if self.solution else None

    @property
    def is_locked(self) -> bool:
        """Whether a barrier or the pen blocks the level, so that opening walls is not the fix."""
        return any(finding.kind in _LOCKED_KINDS for finding in self.findings)

    @property
    def par(self) -> int | None:
        return self.solution.steps if self.solution else None

    @property
    def gem_par(self) -> int | None:
        return self.gem_route.steps if self.gem_route else None

    @cached_property
    def redundant_finding(self) -> Finding | None:
        """A note that marks `redundant` without ice and mud, most of which always is.

        It is not among `findings`, as such a piece may be there for a gem or as a decoy.
        """
        if not (self.solution and self.redundant):
            return None
        terrain, ground = self.solution.maze.terrain, tiles.select_symbols(Trait.GROUND)
        pieces = [position for position in self.redundant if int(terrain[position]) not in ground]
        return Finding("redundant", Severity.NOTE, np.array(pieces, np.int32)) if pieces else None

    def add_findings(self, *additions: Finding) -> Self:
        findings = sorted([*self.findings, *additions], key=lambda finding: finding.severity)
        return replace(self, findings=tuple(findings))


def prove(level: Blueprint | Maze) -> Proof:
    *_earlier, proof = prove_in_stages(level)
    return proof


def prove_in_stages(level: Blueprint | Maze) -> Iterator[Proof]:
    """Yield increasingly complete proofs of `level`. The first has par and traps, the cheapest."""
    proof = Proof(tuple(_find_missing_openers(level)))
    if level.world not in ("", *WORLDS):
        proof = proof.add_findings(Finding("unknown-world", Severity.WARNING))
    if isinstance(level, Maze):
        yield from _prove_maze(level, proof)
        return
    symbols, errors = level.symbols.copy(), list(find_structure_errors(level))
    proof, kinds = proof.add_findings(*errors), {error.kind for error in errors}
    for error in errors:
        if error.tile in tiles.PORTALS:
            symbols[tuple(error.positions.T)] = tiles.FLOOR
    if kinds - _PARTLY_PROVABLE:
        yield proof
    elif "no-exit" in kinds:
        yield _prove_without_exit(replace(level, symbols=symbols), proof)
    else:
        yield from _prove_maze(Maze.from_blueprint(replace(level, symbols=symbols)), proof)


def find_structure_errors(level: Blueprint) -> Iterator[Finding]:
    """Yield the errors that prevent `level` from being played."""
    symbols = level.symbols
    tile_types, entries = tiles.find_tile_types(symbols), find_positions(symbols == tiles.ENTRY)
    if len(entries) != 1:
        yield Finding("many-entries" if len(entries) else "no-entry", Severity.ERROR, entries)
    if not 1 <= (exits := np.count_nonzero(symbols == tiles.EXIT)) <= MAX_EXITS:
        yield Finding("many-exits" if exits else "no-exit", Severity.ERROR)
    for portal in tiles.PORTALS:
        if portal in tile_types and len(found := find_positions(symbols == portal)) != 2:
            kind: FindingKind = "lone-portal" if len(found) == 1 else "crowded-portal"
            yield Finding(kind, Severity.ERROR, found, portal)
    if tiles.MINOTAUR in tile_types and len(found := find_positions(symbols == tiles.MINOTAUR)) > 1:
        yield Finding("many-minotaurs", Severity.ERROR, found)
    if level.pen and tiles.MINOTAUR not in tile_types:
        yield Finding("pen-without-minotaur", Severity.ERROR)
    if needs_four_directions(tile_types, level) and parse_move_rule(level.moves) != "4":
        pieces = np.isin(symbols, list(tiles.select_symbols(Trait.FOUR_WAY)))
        yield Finding("needs-four-ways", Severity.ERROR, find_positions(pieces))
    try:
        check_states(symbols.shape[0], symbols.shape[1], tile_types, level.taut)
    except TooLargeError:
        yield Finding("too-large", Severity.ERROR)


def precompile_kernels() -> None:
    """Compile the kernels that `prove` runs. The first call takes seconds, so make it in a job."""
    with jit.force_mode("compiled"):
        for text in ("S.~aA**E", "S#~.E"):
            prove(Blueprint(parse_symbols(text)))


def _prove_without_exit(level: Blueprint, proof: Proof) -> Proof:
    """Return `proof` with the reachability of `level`, which has an entry but no exit."""
    symbols, tile_types = level.symbols, tiles.find_tile_types(level.symbols)
    details = replace(level, moves=parse_move_rule(level.moves))
    board = Board(symbols, tile_types, (), details).create_instance()
    try:
        start = board.create_start_state(tiles.find_tiles(symbols, tiles.ENTRY)[0])
        return _add_reachability(proof, Reachability(board, start), symbols, tile_types)
    except TooManyStatesError:
        return proof


def _prove_maze(maze: Maze, proof: Proof) -> Iterator[Proof]:
    """Yield the stages of the proof of `maze`, each an extension of `proof`."""
    try:
        reach = explore_states(maze)
    except TooManyStatesError:
        reach = None  # continue outside this block, whose traceback keeps the states in memory
    if reach is None:
        proof = proof.add_findings(Finding("too-many-states", Severity.WARNING))
        yield replace(proof, complete=False)
        with suppress(TooManyStatesError):  # an exit may be near, or plainly walled off
            solution = find_shortest_path(maze)
            proof = replace(proof, solution=solution) if solution else _add_openings(proof, maze)
        yield proof
        return
    proof = replace(proof, traps=reach.trap_count, states=len(reach.states))
    proof = _add_reachability(proof, reach, maze.symbols, maze.tile_types)
    graph = StateGraph(maze, reach)
    if (
        tiles.BARS in maze.tile_types
        and tiles.PLATE in maze.tile_types
        and not can_raise_bars(graph)
    ):
        plates = maze.terrain == tiles.PLATE
        proof = proof.add_findings(*_create_findings("unpressed-plates", Severity.WARNING, plates))
    if reach.par is None:
        yield _add_openings(replace(proof, solutions=0), maze)
        return
    path, exits = reach.find_shortest_path(maze), ~reach.reached & (maze.symbols == tiles.EXIT)
    proof = replace(proof, solution=path, difficulty=rate_difficulty(reach)).add_findings(
        *_find_traps(maze, reach), *_create_findings("unreachable-exits", Severity.NOTE, exits)
    )
    yield replace(proof, complete=False)
    evaluation = evaluate_maze(maze, board=reach.board)
    proof = replace(proof, solutions=count_solutions(maze, evaluation))
    if tiles.GEM in maze.tile_types:
        proof = _add_gem_results(proof, graph)
    with suppress(AnalysisLimitError):
        proof = replace(proof, luck=compute_luck(graph))
    proof = proof.add_findings(*_find_redundant_mechanics(graph))
    if graph.size >= _MIN_STAGED_STATES:
        yield replace(proof, complete=False)
    with suppress(AnalysisLimitError):
        if proof.solutions:
            redundant = find_redundant_pieces(maze, graph.size, evaluation, proof.solutions)
            proof = replace(proof, redundant=redundant)
    yield proof


def _find_missing_openers(level: Blueprint | Maze) -> Iterator[Finding]:
    symbols = level.terrain if isinstance(level, Maze) else level.symbols
    tile_types = tiles.find_tile_types(symbols)
    for door in tiles.DOORS:
        if door in tile_types and OPENERS[door] not in tile_types:
            yield Finding("keyless-door", Severity.WARNING, find_positions(symbols == door), door)
    gates = find_fixed_barriers(symbols, tile_types, tiles.get_family_symbols("gate"))
    yield from _create_findings("leverless-gate", Severity.WARNING, gates)
    if tiles.BARS in tile_types and tiles.PLATE not in tile_types:
        yield Finding("plateless-bars", Severity.WARNING, find_positions(symbols == tiles.BARS))
    if tiles.PLATE in tile_types and tiles.BARS not in tile_types:
        yield Finding("barless-plate", Severity.WARNING, find_positions(symbols == tiles.PLATE))


def _add_reachability(proof: Proof, reach: Reachability, symbols: Grid, tile_types: bytes) -> Proof:
    """Add the heat map and the findings about unreachable tiles."""
    proof = replace(proof, distances=reach.distances)
    if not (unreachable := ~reach.reached & (symbols != tiles.WALL)).any():
        return proof
    for opener in sorted(set(OPENERS.values())):
        if opener in tile_types and unreachable[mask := symbols == opener].all():
            kind: FindingKind = "unreachable-lever" if opener == tiles.LEVER else "unreachable-key"
            finding = Finding(kind, Severity.WARNING, find_positions(mask), opener)
            proof = proof.add_findings(finding)
            unreachable &= ~mask
    gems, floor = unreachable & (symbols == tiles.GEM), unreachable & _IS_FLOOR[symbols]
    return proof.add_findings(
        *_create_findings("unreachable-gems", Severity.WARNING, gems),
        *_create_findings("unreachable-floor", Severity.NOTE, floor),
    )


def _find_traps(maze: Maze, reach: Reachability) -> Iterator[Finding]:
    """Yield the tiles that are lost in every state, then those that are lost only in some.

    In a puzzle the latter are nearly all tiles, the solution's included, so they are not marked.
    """
    if not reach.trap_count:
        return
    conditional = reach.trap_tiles & reach.winning_tiles
    yield from _create_findings("traps", Severity.WARNING, reach.trap_tiles & ~conditional)
    if not maze.is_puzzle:
        yield from _create_findings("conditional-traps", Severity.WARNING, conditional)
    elif conditional.any():
        yield Finding("losing-moves", Severity.NOTE)


def _add_gem_results(proof: Proof, graph: StateGraph) -> Proof:
    """Add the shortest route through all gems, or the finding that explains why there is none."""
    maze, reach = graph.maze, graph.reach
    gems = maze.terrain == tiles.GEM
    if (lost := gems & ~reach.winning_tiles).any():
        lost &= reach.reached
        return proof.add_findings(*_create_findings("costly-gems", Severity.WARNING, lost))
    reversible = not maze.is_puzzle and all(map(tiles.is_retraceable, maze.tile_types))
    try:
        if not (reversible or np.count_nonzero(gems) == 1 or can_collect_all(graph)):
            return proof.add_findings(Finding("rival-gems", Severity.WARNING, find_positions(gems)))
    except AnalysisLimitError:
        return proof.add_findings(Finding("gems-not-checked", Severity.WARNING))
    with suppress(AnalysisLimitError):
        proof = replace(proof, gem_route=find_optimal_gem_route(graph))
    return proof


def _find_redundant_mechanics(graph: StateGraph) -> Iterator[Finding]:
    try:
        for tile, positions in find_redundant_locks(graph.maze, graph.reach):
            kind: FindingKind = "idle-key" if tile in tiles.KEYS else "idle-door"
            yield Finding(kind, Severity.NOTE, positions, tile)
        for mechanic in find_skippable_mechanics(graph):
            yield Finding(cast(FindingKind, f"skippable-{mechanic}"), Severity.NOTE)
    except (AnalysisLimitError, TooManyStatesError):
        yield Finding("mechanics-not-checked", Severity.NOTE)


def _add_openings(proof: Proof, maze: Maze) -> Proof:
    """Add the errors of the unsolvable `maze`: barriers that nothing opens, and walls to open."""
    openings, locks = find_walls_to_open(maze), list(_find_blocking_rules(maze))
    proof = replace(proof, openings=openings).add_findings(*locks)
    kind: FindingKind
    if openings.found:
        kind = "blocked" if openings.exact else "blocked-inexact"
    elif locks:
        return proof
    else:
        kind = "sealed" if openings.exact else "blocked-unknown"
    walls = np.array(openings.walls, np.int32).reshape(-1, 2)
    return proof.add_findings(Finding(kind, Severity.NOTE if locks else Severity.ERROR, walls))


def _find_blocking_rules(maze: Maze) -> Iterator[Finding]:
    """Yield an error for the first of these without which the unsolvable `maze` is solvable: its
    shut barriers that have no opener, its pen, and its bars.
    """
    barriers = OPENERS.keys() - {tiles.OPEN_GATE}
    fixed = find_positions(find_fixed_barriers(maze.symbols, maze.tile_types, barriers))
    variants: list[tuple[FindingKind, IntArray, Maze]] = []
    if len(fixed):
        variants.append(("locked", fixed, replace_with_floor(maze, fixed)))
    if maze.pen:
        variants.append(("unmet-pen", np.array([maze.start.minotaur]), replace(maze, pen=0)))
    if tiles.BARS in maze.tile_types:
        bars = find_positions(maze.terrain == tiles.BARS)
        variants.append(("locked-bars", bars, replace_with_floor(maze, bars)))
    for kind, positions, variant in variants:
        with suppress(TooManyStatesError):
            if find_shortest_path(variant).found:
                yield Finding(kind, Severity.ERROR, positions)
                return


def _create_findings(kind: FindingKind, severity: Severity, mask: Mask) -> list[Finding]:
    """Return a finding that marks `mask`, or no finding if `mask` is empty."""
    return [Finding(kind, severity, find_positions(mask))] if mask.any() else []
