"""Marks for the effects of a solution that its line cannot show: pushes, cuts and the pen."""

from game.formats.printing import shapes
from game.formats.printing.shapes import Point, Polygon, Polyline, Shape
from game.maze import Direction, Move, tiles
from game.search import Result

_HATCH_LINES = [[(-0.5, end), (end, -0.5)] for end in (-0.17, 0.17, 0.5)]
_HATCH_LINES += [[(-x, -y) for x, y in line] for line in _HATCH_LINES[:-1]]
_CRATE_OUTLINE = shapes.create_square(0.43)

PEN_MARK: list[Shape] = [Polyline(line, 0.03, shapes.GREY) for line in _HATCH_LINES]
CRATE_MARK: list[Shape] = [
    Polygon(_CRATE_OUTLINE, shapes.MUD, 0),
    *shapes.create_dashes(Polyline([*_CRATE_OUTLINE, _CRATE_OUTLINE[0]], 0.05), 0.215),
]
CUT_MARK = shapes.create_dashes(Polyline([(-0.5, 0), (0.5, 0)], 0.12, shapes.SOLUTION), 0.33)


def replay_moves(solution: Result) -> list[Move]:
    """Return the moves of `solution`, or none if its maze has no crate, scissors or pen."""
    maze, moves = solution.maze, list[Move]()
    if solution.found and (maze.pen or {tiles.CRATE, tiles.SCISSORS} & set(maze.tile_types)):
        board = maze.create_board()
        for direction in solution.directions.tolist():
            moves.append(board.move(moves[-1].after if moves else maze.start, Direction(direction)))
    return moves


def count_cut_moves(solution: Result) -> int:
    """Return the number of moves up to and including the last that cuts the thread."""
    moves = replay_moves(solution)
    return max((count for count, move in enumerate(moves, 1) if move.cut_tiles), default=0)


def find_crate_points(solution: Result) -> list[Point]:
    """Return the points at which the crates that `solution` pushes are left."""
    moves = replay_moves(solution)
    targets = {move.push[1] for move in moves if move.push}
    return [(col, row) for row, col in sorted(targets) if (row, col) in moves[-1].after.crates]


def find_pen_points(solution: Result) -> list[Point]:
    """Return the points of the minotaur's pen before the last move of `solution`."""
    if not (solution.maze.pen and (moves := replay_moves(solution))):
        return []
    positions = solution.maze.create_board().get_pen_tiles(moves[-1].before)
    return [(col, row) for row, col in positions]
