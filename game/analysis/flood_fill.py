"""Flood fill on a boolean grid, by the shared breadth-first search."""

import numpy as np

from game.analysis.reachability import enumerate_states
from game.maze import Board, Position
from game.maze.blueprint import Details
from game.maze.board import IntArray
from game.maze.masks import Mask, to_grid


def flood_fill(mask: Mask, start: Position, moves: str = "4") -> Mask:
    """Return the true tiles of `mask` that the move rule `moves` connects to `start`."""
    board, cells, _came_from = _search_mask(mask, start, moves)
    filled = np.zeros(board.cell_count, np.bool_)
    filled[cells] = True
    return board.to_grid_view(filled)


def build_search_tree(mask: Mask, start: Position, moves: str = "4") -> tuple[IntArray, IntArray]:
    """Return the flat indices of `flood_fill(mask, start, moves)`, nearest first, and parents.

    A parent is an index into the first array.
    """
    board, cells, came_from = _search_mask(mask, start, moves)
    rows, cols = board.get_hero_positions(cells).T
    return rows * mask.shape[1] + cols, came_from


def _search_mask(mask: Mask, start: Position, moves: str) -> tuple[Board, IntArray, IntArray]:
    board = Board(to_grid(mask), b"", (), Details(moves=moves))
    return board, *enumerate_states(board, board.to_cell(start))
