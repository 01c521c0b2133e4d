"""The rules and pieces of a level that make no difference, and the runs that bypass them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.analysis.edits import Evaluation, count_many_solutions, evaluate_maze
from game.analysis.graph import AnalysisLimitError, StateGraph
from game.analysis.openings import replace_with_floor
from game.analysis.reachability import Reachability, explore_states
from game.analysis.route import HeroRoute
from game.maze import Maze, Position, tiles
from game.maze.board import IntArray
from game.maze.masks import Mask
from game.maze.move import CRATES, MINOTAUR, Rules, are_bars_raised, get_hero_cell
from game.maze.state_table import StateTable, copy_to_draft, get_cell, has_cell, set_cell
from game.runtime.jit import Buffer, kernel
from game.search import find_shortest_path
from game.search.buffers import NONE, find_positions

# The families of tiles that a level is meant to make the player enter.
_AVOIDABLE_FAMILIES = ("key", "ice", "portal", "lever", "scissors")
_MAX_INDIVIDUAL_DOORS = 8  # with more doors, those of one colour are tested together
_NOT_PIECES = [tiles.WALL, tiles.FLOOR, tiles.GEM]
# Limits for `find_redundant_pieces`: on pieces, and on pieces × the tiles and states of a search.
_MAX_PIECES, _MAX_REDUNDANCY_WORK = 1024, 2**24


class Shortcut(NamedTuple):
    """A solution that skips `mechanic` or, if that is empty, is shorter than the intended one."""

    route: HeroRoute
    mechanic: str = ""


def find_skippable_mechanics(graph: StateGraph) -> Iterator[str]:
    """Yield each mechanic of `_iterate_mechanic_moves` that some winning run never uses.

    Then yield "minotaur", "taut" and "pen", which cannot be avoided, if par is the same without.
    """
    maze, par = graph.maze, graph.reach.par
    for mechanic, moves in _iterate_mechanic_moves(graph):
        if _find_path_without(graph, moves) is not None:
            yield mechanic
    minotaur = maze.start.minotaur
    if minotaur and find_shortest_path(replace_with_floor(maze, [minotaur])).steps == par:
        yield "minotaur"
    if maze.taut and find_shortest_path(replace(maze, taut=False)).steps == par:
        yield "taut"
    if maze.pen and find_shortest_path(replace(maze, pen=0)).steps == par:
        yield "pen"


def find_shortcut(maze: Maze, intended: HeroRoute) -> Shortcut | None:
    """Return a solution of `maze` that bypasses its solution `intended`, or None.

    Raises `TooManyStatesError` or `AnalysisLimitError` if `maze` is too large to tell.
    """
    graph = StateGraph(maze, explore_states(maze))
    actions = [maze.actions.index(direction) for direction in intended.directions.tolist()]
    vertices = [0]
    for action in actions[:-1]:
        vertices.append(graph.successors[vertices[-1], action])
    for mechanic, moves in _iterate_mechanic_moves(graph):
        if (
            moves[vertices, actions].any()
            and (path := _find_path_without(graph, moves)) is not None
        ):
            return Shortcut(HeroRoute.from_result(graph.build_result(path)), mechanic)
    shortest = graph.reach.find_shortest_path(maze)
    if shortest and len(shortest.directions) < intended.steps:
        return Shortcut(HeroRoute.from_result(shortest))
    return None


def can_raise_bars(graph: StateGraph) -> bool:
    """Return whether some run presses every plate. The level must have plates."""
    return bool(_classify_moves(graph)[1].any())


def find_redundant_pieces(
    maze: Maze, state_count: int, base: Evaluation, solutions: int
) -> tuple[Position, ...]:
    """Return the pieces whose replacement with floor changes neither par nor `solutions`.

    A portal is replaced together with its twin. `state_count` and `base` are those of `maze`.
    Raises `AnalysisLimitError` if the level, or one without a piece, is too large.
    """
    if not maze.tile_types.strip(bytes([tiles.GEM])):
        return ()
    is_piece = ~np.isin(maze.terrain, _NOT_PIECES, kind="sort")
    piece_count = int(np.count_nonzero(is_piece))
    work = piece_count * (maze.terrain.size + state_count)
    if piece_count > _MAX_PIECES or work > _MAX_REDUNDANCY_WORK:
        raise AnalysisLimitError
    redundant = []
    for row, col in find_positions(is_piece).tolist():
        tile = int(maze.terrain[row, col])
        removed = tiles.find_tiles(maze.terrain, tile) if tile in tiles.PORTALS else [(row, col)]
        variant = replace_with_floor(maze, removed)
        if not (evaluation := evaluate_maze(variant)).checked:
            raise AnalysisLimitError
        if evaluation == base and (base.solutions or count_many_solutions(variant)) == solutions:
            redundant.append((row, col))
    return tuple(redundant)


def find_redundant_locks(maze: Maze, reach: Reachability) -> Iterator[tuple[int, IntArray]]:
    """Yield the symbol and positions of keys and doors that affect neither par nor a gem."""
    doors = {key: find_positions(maze.terrain == ord(key.upper())) for key in reach.board.keys}
    test_individually = sum(map(len, doors.values())) <= _MAX_INDIVIDUAL_DOORS
    gems = tuple(find_positions(maze.terrain == tiles.GEM).T)

    def is_equivalent(variant: Maze) -> bool:
        other = Reachability(variant.create_board(), variant.start)
        return other.par == reach.par and (other.distances[gems] == reach.distances[gems]).all()

    for key, locks in doors.items():
        keys = find_positions(maze.terrain == ord(key))
        if not reach.reached[tuple(keys.T)].any():
            continue  # an unreachable key has a finding of its own
        if not len(locks) or is_equivalent(replace_with_floor(maze, keys)):
            yield ord(key), keys
            continue
        redundant = []
        for group in locks[:, None] if test_individually else [locks]:
            if is_equivalent(variant_maze := replace_with_floor(maze, group)):
                maze = variant_maze  # of two doors in a row, only one is redundant
                redundant.append(group)
        if redundant:
            yield ord(key.upper()), np.concatenate(redundant)


def _iterate_mechanic_moves(graph: StateGraph) -> Iterator[tuple[str, Mask]]:
    """Yield each avoidable mechanic of the level, with the moves that use it.

    The moves are indexed like `graph.successors`. They enter one of `_AVOIDABLE_FAMILIES`, push a
    "crate", or raise the "bars".
    """
    maze = graph.maze
    for family in _AVOIDABLE_FAMILIES:
        if symbols := set(tiles.get_family_symbols(family)) & set(maze.tile_types):
            yield family, _find_moves_into(graph, np.isin(maze.terrain, list(symbols)).ravel())
    has_bars = tiles.BARS in maze.tile_types and tiles.PLATE in maze.tile_types
    if maze.start.crates or has_bars:
        pushes, raises = _classify_moves(graph)
        yield from [("crate", pushes)] * bool(maze.start.crates) + [("bars", raises)] * has_bars


def _find_path_without(graph: StateGraph, moves: Mask) -> IntArray | None:
    others = np.where(moves, np.int32(NONE), graph.successors)
    return graph.find_path(graph.to_exit == 0, successors=others)


def _classify_moves(graph: StateGraph) -> Mask:
    """Return two masks by vertex and action: the pushes, and the moves with the bars raised."""
    masks = np.zeros((2, *graph.successors.shape), np.bool_)
    table, successors = graph.reach.board.rules.table, graph.successors.ravel()
    graph.reach.run_kernel(_mark_moves, table, successors, *masks.reshape(2, -1))
    return masks


@kernel
def _mark_moves(
    rules: Rules,
    directions: Buffer,
    states: Buffer,
    table: StateTable,
    successors: Buffer,
    pushes: Buffer,
    raises: Buffer,
) -> None:
    """For each edge of `successors`, set `pushes` if it pushes a crate and `raises` for bars."""
    for vertex in range(len(states)):
        for edge in range(vertex * len(directions), (vertex + 1) * len(directions)):
            if successors[edge] == NONE:
                continue
            before, after = states[vertex], states[successors[edge]]
            pushes[edge] = has_cell(table, before, CRATES, get_hero_cell(rules, after))
            raises[edge] = are_bars_raised(rules, table, after)
            if table.columns[MINOTAUR] and not raises[edge]:
                midway = copy_to_draft(table, after)  # after the hero's move, before the minotaur's
                set_cell(table, midway, MINOTAUR, get_cell(table, before, MINOTAUR))
                raises[edge] = are_bars_raised(rules, table, midway)


def _find_moves_into(graph: StateGraph, flat_mask: Mask) -> Mask:
    """Return, by vertex and action, whether the move first enters or ends on `flat_mask`."""
    offsets = np.array([action.offset for action in graph.maze.actions]) @ (graph.maze.cols, 1)
    first_entered = flat_mask.take(graph.tile_indices[:, None] + offsets.astype("i4"), mode="clip")
    return np.asarray(first_entered | flat_mask[graph.tile_indices][graph.successors])
