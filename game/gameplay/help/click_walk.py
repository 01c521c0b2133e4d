"""Plans the walk to a clicked tile.

A click must not solve any part of a level, so the walk crosses only plain floor that the player
has seen: tiles that have no effect on a move in the current state. Any other tile, such as ice, a
portal, a lever or an uncollected key, is entered only by the last move, as the clicked tile. The
plan ignores the minotaur; `Walker` stops before a move on which the hero would be caught.

In most puzzles the choice of route is the solution, so there a click walks only in a straight line.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.gameplay.run.junctions import PLAIN_TILES, is_junction
from game.gameplay.run.move_sequence import Directions, MoveSequence
from game.maze import Direction, Maze, Position, State, tiles
from game.runtime import jit
from game.search import find_shortest_path

MAX_UNAIDED_TURNS = 4  # at unvisited junctions; a walk with more counts as help
_MARGIN = 96  # tiles around the hero and the target that the walk may use


class ClickWalk(NamedTuple):
    directions: Directions  # the walker may reject one, and then stops
    unaided: int  # the number of leading moves that stay within `MAX_UNAIDED_TURNS`


def allows_only_straight_walks(maze: Maze) -> bool:
    """Return whether `maze` is a puzzle with more than levers, which a walk never pulls."""
    others = maze.tile_types.replace(bytes([tiles.LEVER]), b"")
    return maze.taut or tiles.has_trait(others, tiles.Trait.PUZZLE)


@jit.force_mode("background_compile")  # a click must never wait for the compiler
def plan_click_walk(
    route: MoveSequence, target: Position, seen: NDArray[np.bool_] | None
) -> ClickWalk | None:
    """Return the walk from the end of `route` to `target`, or None if there is none.

    If a single move crosses `target`, as a slide does, the walk is that move. Otherwise it is the
    shortest path over plain floor. `seen` is the mask of seen tiles, or None without fog.
    """
    maze, state = route.maze, route.get_state(-1)
    if maze.terrain[target] == tiles.WALL or (seen is not None and not seen[target]):
        return None
    direction = Direction.from_offset(tuple(np.sign(np.subtract(target, state.position)).tolist()))
    if allows_only_straight_walks(maze):
        is_straight = target != state.position and not direction.diagonal
        return _plan_straight_walk(maze, state, direction, target) if is_straight else None
    single = MoveSequence.simulate(maze, state, np.array([direction], np.uint8))
    if single.steps and target in single.get_move(0).crossed:
        return ClickWalk(single.directions, 1)
    corner = np.maximum(np.minimum(state.position, target) - _MARGIN, 0)
    window = tuple(map(slice, corner, np.maximum(state.position, target) + _MARGIN + 1))
    is_plain = np.isin(maze.terrain[window], _list_plain_tiles(state))
    is_plain &= maze.symbols[window] != tiles.EXIT
    grid = np.where(is_plain if seen is None else is_plain & seen[window], tiles.FLOOR, tiles.WALL)
    start, end = (tuple((position - corner).tolist()) for position in (state.position, target))
    grid[start] = grid[end] = tiles.FLOOR
    result = find_shortest_path(Maze(grid.astype(np.uint8), start, (end,), moves=maze.moves))
    if (plan := MoveSequence.from_result(result)) is None:
        return None
    walk = MoveSequence.simulate(maze, state, plan.directions)
    if walk.steps < plan.steps and not maze.is_puzzle:
        return None  # the target is a locked door, or a one-way tile that points elsewhere
    # In a puzzle, walk up to the obstacle, so that the player sees what it is.
    return ClickWalk(plan.directions, _find_excess_turn(walk, route) or plan.steps)


def _plan_straight_walk(
    maze: Maze, state: State, direction: Direction, target: Position
) -> ClickWalk:
    """Return the moves in `direction` up to `target`, a portal, or the first one that fails."""
    distance = int(np.abs(np.subtract(target, state.position)).sum())
    directions = np.full(distance, direction, np.uint8)
    walk = MoveSequence.simulate(maze, state, directions)
    moves = map(walk.get_move, range(walk.steps))
    ends = (step for step, move in enumerate(moves) if move.jumps or target in move.crossed)
    count = next(ends, walk.steps) + 1
    return ClickWalk(directions[:count], count)


def _list_plain_tiles(state: State) -> list[int]:
    """Return the tiles that act as floor in `state`, with its keys, their doors and open gates."""
    open_gate = tiles.get_gate_symbols(state.flipped)[1]
    return [*PLAIN_TILES, *(state.keys + state.keys.upper()).encode(), open_gate]


def _find_excess_turn(walk: MoveSequence, route: MoveSequence) -> int | None:
    """Return the step of the first turn in `walk` beyond `MAX_UNAIDED_TURNS`, if any.

    Only a turn at a junction, onto a tile that `route` has not visited, is counted.
    """
    visited = route.board.get_hero_cells(route.states)
    is_new = ~np.isin(walk.board.get_hero_cells(walk.states[2:]), visited)
    turns = np.flatnonzero((walk.directions[1:] != walk.directions[:-1]) & is_new) + 1
    choices = (step for step in turns.tolist() if is_junction(walk.board, walk, step))
    return next((step for count, step in enumerate(choices) if count == MAX_UNAIDED_TURNS), None)
