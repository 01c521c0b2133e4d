"""`Maze.neighbours`, which students' searches call once for every tile."""

from collections.abc import Callable, Sequence

from game.maze import move as rule
from game.maze.board import Board
from game.maze.directions import Direction, Position

NeighbourFinder = Callable[[int, int], list[Position]]


def create_neighbour_finder(board: Board, order: Sequence[Direction]) -> NeighbourFinder:
    """Return a function from a row and a column to the positions one move away, in `order`.

    `board.position_is_state` must hold. A wall or a position off the grid has no neighbours.
    """
    rules, width, wall, (rows, cols) = board.python_rules, board.width, rule.WALL, board.shape
    cells, is_plain = bytes(rules.tiles), rules.plain
    steps = [(*direction.offset, rules.offsets[direction]) for direction in order]

    def find_neighbours(row: int, col: int) -> list[Position]:
        cell, neighbours = (row + 1) * width + col + 1, []
        if not (0 <= row < rows and 0 <= col < cols) or cells[cell] == wall:
            return []
        if is_plain:  # every move goes one tile, unless that is a wall
            for down, across, offset in steps:
                if cells[cell + offset] != wall:
                    neighbours.append((row + down, col + across))
            return neighbours
        successors = dict.fromkeys(
            [rule.get_successor(rules, cell, direction) for direction in order]
        )
        return [board.to_position(after) for after in successors if after != rule.BLOCKED]

    return find_neighbours
