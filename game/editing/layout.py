"""Whole-board operations: creating a blank level, resizing, and inserting a generated maze."""

from dataclasses import replace

import numpy as np

from game.analysis.proof import find_structure_errors
from game.editing.box import Box
from game.editing.changes import Margins
from game.editing.draft import Draft
from game.editing.unique_tiles import resolve_conflicts
from game.generators import Recipe
from game.generators.registry import ALGORITHMS, MIN_SIDE
from game.maze import Blueprint, Maze, Position, tiles
from game.maze.blueprint import get_details
from game.maze.limits import check_size
from game.maze.tiles import Grid
from game.runtime.errors import MazeError


def create_blank_level(rows: int, cols: int) -> Blueprint:
    """Return an empty room with the ends in opposite corners, and a border if `rows` and `cols`
    exceed 3.
    """
    check_size(rows, cols)
    border = int(min(rows, cols) > 3)
    symbols = np.full((rows, cols), tiles.WALL, np.uint8)
    room = symbols[border : rows - border, border : cols - border]
    room[:] = tiles.FLOOR
    room[-1, -1], room[0, 0] = tiles.EXIT, tiles.ENTRY
    return Blueprint(symbols)


def create_maze(draft: Draft, start: Position | None = None) -> Maze:
    """Return `draft` as a maze whose entry is `start`, if given.

    Raise `MazeError` if the draft is unfinished.
    """
    level = draft.to_blueprint()
    for finding in find_structure_errors(level):
        if start is None or finding.kind not in ("no-entry", "many-entries"):
            raise MazeError(finding.message)
    if start is None:
        return Maze.from_blueprint(level)
    ends = (level.symbols == tiles.ENTRY) | (level.symbols == tiles.EXIT)
    terrain = np.where(ends, np.uint8(tiles.FLOOR), level.symbols)
    return Maze(
        terrain, start, tuple(tiles.find_tiles(level.symbols, tiles.EXIT)), **get_details(level)
    )


def resize(draft: Draft, margins: Margins, *, move_wall: bool = True) -> None:
    """Apply `margins` to `draft` as one stroke.

    With `move_wall`, a side that is all wall remains so.
    """
    sides = draft.box.get_sides()
    walled = [move_wall and (draft.symbols[side.slices] == tiles.WALL).all() for side in sides]
    with draft.record_stroke():
        for side, wall, margin in zip(sides, walled, margins, strict=True):
            if wall and margin > 0:
                draft.write_block(side, tiles.FLOOR)
        draft.apply_margins(margins)
        for side, wall in zip(draft.box.get_sides(), walled, strict=True):
            if wall:
                draft.write_block(side, tiles.WALL)


def replace_board(draft: Draft, symbols: Grid) -> None:
    rows, cols = np.subtract(symbols.shape, draft.symbols.shape).tolist()
    draft.apply_margins(Margins(bottom=rows, right=cols))
    draft.write_block(draft.box, symbols)


def suggest_recipe(draft: Draft, box: Box | None, last: Recipe | None) -> Recipe:
    """Return the default recipe for `box` (None for the whole board), reusing `last` if it fits."""
    rows, cols = box.shape if box else (max(side, MIN_SIDE) for side in draft.box.shape)
    if min(rows, cols) < MIN_SIDE:
        return Recipe(rows, cols, "scatter", moves=draft.details.moves)
    recipe = Recipe(rows, cols, moves=draft.details.moves)
    if last and ALGORITHMS[last.algorithm].standalone:
        return recipe if box else last.replace_seed()
    return replace(recipe, algorithm=last.algorithm, options=last.options) if last else recipe


def insert_generated_maze(draft: Draft, maze: Maze, box: Box | None = None) -> None:
    """Write `maze` over the whole board, or into `box`, which has its shape, and connect it to the
    surrounding tiles.

    The maze's entry and exits are used only if the rest of the level has none.
    """
    with draft.record_stroke():
        if box is None or box == draft.box:
            replace_board(draft, maze.symbols)
            draft.set_details(moves=maze.moves, taut=maze.taut, mud=maze.mud, pen=maze.pen)
            return
        draft.write_block(box, tiles.FLOOR)
        block = resolve_conflicts(maze.symbols, draft.symbols)
        if (draft.symbols == tiles.EXIT).any():
            block[block == tiles.EXIT] = tiles.FLOOR
        walled = np.pad(draft.symbols, 1, constant_values=tiles.WALL)
        surroundings = walled[box.top : box.bottom + 2, box.left : box.right + 2]
        for turns in range(4):
            _carve_doorways(np.rot90(block, turns), np.rot90(surroundings, turns)[0, 1:-1])
        draft.write_block(box, block)


def _carve_doorways(block: Grid, above: Grid) -> None:
    """Carve one opening into the top of `block` for each run of open tiles in `above`, where the
    wall is thinnest.
    """
    solid = block == tiles.WALL
    depths = np.where(solid.all(axis=0), len(solid), solid.argmin(axis=0))
    edges = np.flatnonzero(np.diff(above != tiles.WALL, prepend=False, append=False))
    for start, stop in edges.reshape(-1, 2):
        col = start + depths[start:stop].argmin()
        if depths[col] < len(solid):
            block[: depths[col], col] = tiles.FLOOR
