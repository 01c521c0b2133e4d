"""The fewest walls whose removal makes a blocked maze solvable."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from game.analysis.reachability import Reachability
from game.maze import Maze, Position, TooManyStatesError, tiles
from game.maze.board import IntArray
from game.maze.masks import Mask
from game.maze.move import BLOCKED, OPEN, WALL, Rules, get_hero_cell, get_successor, is_exit
from game.maze.tiles import Grid
from game.runtime.jit import Buffer, kernel
from game.search import find_shortest_path
from game.search.buffers import NONE, allocate_search_buffers, find_positions, to_direction_array
from game.search.result import reconstruct_path

# For each door and gate, the tile that makes it open or shut.
OPENERS = dict(zip(tiles.DOORS, tiles.KEYS, strict=True))
OPENERS |= dict.fromkeys(tiles.get_family_symbols("gate"), tiles.LEVER)

_MAX_TRIALS, _MAX_TRIAL_STATES = 256, 2**13
_MAX_ATTEMPTS = 12  # at finding walls whose removal makes the maze solvable
_PRUNING_WORK = 2**26  # the total of states that `_prune_walls` may search


@dataclass(frozen=True)
class Openings:
    walls: tuple[Position, ...]  # empty if the maze is solvable as it is, or no set was found
    found: bool = True  # whether the maze is solvable once `walls` are floor
    exact: bool = True  # whether fewer are impossible or, if none were found, any number is


def find_walls_to_open(maze: Maze) -> Openings:
    """Return walls whose removal makes `maze` solvable: the fewest, if the result is `exact`."""
    if maze.create_board().has_state_table:
        return _find_walls_by_trial(maze)
    walls = _find_min_wall_path(maze, ())
    if walls == ():
        return Openings(())
    # The search ignores that an opened wall also frees the diagonals beside it. With only walls
    # and floor that loses nothing, as two straight moves do the same.
    corners_matter = maze.moves == "8-strict" and bool(
        maze.tile_types.replace(bytes([tiles.GEM]), b"")
    )
    if walls is None:
        return Openings((), found=False, exact=not corners_matter)
    # A path that returns from a key or lever counts the same wall twice.
    types = maze.tile_types
    can_return = any(barrier in types and opener in types for barrier, opener in OPENERS.items())
    is_lower_bound = not (corners_matter or can_return)
    if is_lower_bound and not tiles.has_carrying_tile(maze.tile_types):
        return Openings(walls)
    if (sufficient := _find_sufficient_walls(maze, walls)) is None:
        return Openings((), found=False, exact=False)
    sufficient = _prune_walls(maze, sufficient)
    return Openings(sufficient, exact=len(sufficient) <= (len(walls) if is_lower_bound else 1))


def find_fixed_barriers(symbols: Grid, tile_types: bytes, barriers: Iterable[int]) -> Mask:
    """Return where `symbols` has one of `barriers` whose opener is not in `tile_types`."""
    fixed = [tile for tile in barriers if tile in tile_types and OPENERS[tile] not in tile_types]
    return np.isin(symbols, np.array(fixed, np.uint8), kind="sort")


def replace_with_floor(maze: Maze, walls: Sequence[Position] | IntArray) -> Maze:
    """Return a copy of `maze` with floor at `walls`. Removing the minotaur drops `pen`."""
    if not len(walls):
        return maze
    grid = maze.terrain.copy()
    grid[tuple(np.transpose(walls))] = tiles.FLOOR
    grid.flags.writeable = False
    return replace(maze, terrain=grid, pen=maze.pen if maze.pen and tiles.MINOTAUR in grid else 0)


def _find_walls_by_trial(maze: Maze) -> Openings:
    """Handle a maze with a state table, where an opened wall can hinder as well as help.

    Try the walls that `maze` needs without the pieces that need the table, then single walls.
    """
    if find_shortest_path(maze).found:
        return Openings(())
    pieces = find_positions(np.isin(maze.terrain, list(tiles.select_symbols(tiles.Trait.FOUR_WAY))))
    needed = find_walls_to_open(replace(replace_with_floor(maze, pieces), taut=False)).walls
    with suppress(TooManyStatesError):
        if needed and find_shortest_path(replace_with_floor(maze, needed)).found:
            return Openings(needed, exact=len(needed) == 1)
    for wall in tiles.find_tiles(maze.terrain, tiles.WALL, _MAX_TRIALS):
        with suppress(TooManyStatesError):
            variant = replace_with_floor(maze, [wall])
            if (
                Reachability(variant.create_board(), variant.start, _MAX_TRIAL_STATES).par
                is not None
            ):
                return Openings((wall,))
    return Openings((), found=False, exact=False)


def _find_sufficient_walls(maze: Maze, walls: tuple[Position, ...]) -> tuple[Position, ...] | None:
    """Extend or vary `walls`, as a slide may have needed one of them. Return None on failure."""
    pending: list[tuple[tuple[Position, ...] | None, tuple[Position, ...]]] = [(walls, ())]
    for known_walls, excluded in islice(pending, _MAX_ATTEMPTS):  # the loop appends to `pending`
        if (candidate := known_walls or _find_min_wall_path(maze, excluded)) is None:
            continue
        more = _find_min_wall_path(replace_with_floor(maze, candidate), excluded)
        if more == ():
            return candidate
        if more is not None:
            pending.append((candidate + more, excluded))
        pending += [(None, (*excluded, wall)) for wall in candidate]
    return None


def _prune_walls(maze: Maze, walls: tuple[Position, ...]) -> tuple[Position, ...]:
    """Return `walls` without those that `maze` is solvable without opening."""
    for wall in walls[: _PRUNING_WORK // maze.create_board().state_count]:
        others = tuple(other for other in walls if other != wall)
        if others and find_shortest_path(replace_with_floor(maze, others)).found:
            walls = others
    return walls


def _find_min_wall_path(maze: Maze, excluded: tuple[Position, ...]) -> tuple[Position, ...] | None:
    """Return the walls on the path that enters the fewest and none of `excluded`, or None."""
    board = maze.create_board()
    visited, queue, came_from = allocate_search_buffers(board)
    # The border, `excluded`, and doors without a key (which have a wall's code) start as visited.
    removable = ~find_fixed_barriers(maze.symbols, maze.tile_types, tiles.DOORS)
    for wall in excluded:
        removable[wall] = False
    visited[:] = ~board.to_state_mask(removable)
    rules = board.rules._replace(tiles=board.rules.tiles.copy())
    start, directions = board.pack_state(maze.start), to_direction_array(board.actions)
    goal = _search_through_walls(
        2 * board.estimate_work(), rules, directions, start, visited, queue, came_from
    )
    if goal == NONE:
        return None
    path = board.get_hero_positions(reconstruct_path(goal, queue[: goal + 1], came_from))
    walls = path[maze.terrain[path[:, 0], path[:, 1]] == tiles.WALL]
    return tuple(dict.fromkeys((row, col) for row, col in walls.tolist()))


@kernel
def _search_through_walls(
    rules: Rules, directions: Buffer, start: int, visited: Buffer, queue: Buffer, came_from: Buffer
) -> int:
    """Run a 0-1 BFS in which a wall costs 1, and return the exit's index in `queue` or `NONE`.

    It alternates between exhausting the free moves and entering every adjacent wall.
    """
    queue[0], came_from[0], visited[start] = start, NONE, 1
    walk_front, wall_front, rear = 0, 0, 1
    while wall_front < rear:
        enters_walls = walk_front == rear
        first, last = (wall_front, rear) if enters_walls else (walk_front, rear)
        for index in range(first, last):
            state = queue[index]
            if is_exit(rules, state):
                return index
            for direction in directions:
                if enters_walls:
                    neighbour = _move_into_wall(rules, state, direction)
                else:
                    neighbour = get_successor(rules, state, direction)
                if neighbour != BLOCKED and not visited[neighbour]:
                    queue[rear], came_from[rear], visited[neighbour] = neighbour, index, 1
                    rear += 1
        walk_front, wall_front = last, last if enters_walls else wall_front
    return NONE


def _move_into_wall(rules: Rules, state: int, direction: int) -> int:
    """Return the successor of `state` if the wall ahead were floor, or `BLOCKED`."""
    ahead = get_hero_cell(rules, state) + rules.offsets[direction]
    if rules.tiles[ahead] != WALL:
        return BLOCKED
    rules.tiles[ahead] = OPEN
    after = get_successor(rules, state, direction)
    rules.tiles[ahead] = WALL
    return after
