"""Runs an engine on a maze."""

from collections.abc import Sequence

from game.maze import Direction, Maze, Position, State
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.search.buffers import to_direction_array
from game.search.depth_first import MAX_PUSHES
from game.search.engines import BFS, get_engine
from game.search.order import get_ordered_actions, parse_order
from game.search.record import SearchTask
from game.search.result import Result


def solve(
    maze: Maze,
    engine: str = BFS,
    *,
    moves: str | None = None,
    entry: Position | None = None,
    exit: Position | None = None,
    order: str | Sequence[Direction] | None = None,
) -> Result:
    """Search `maze` with `engine`, and return the `Result`.

    `moves`, `entry` and `exit` override those of the maze, and `order` is the order of directions.
    Raises `MazeError` for an invalid argument, or if the search stops at a limit.
    """
    if not isinstance(maze, Maze):
        raise MazeError(_("solve takes a Maze. Make one with load, generate or Maze.from_matrix."))
    maze = maze.copy_with(moves=moves, entry=entry, exits=None if exit is None else [exit])
    if order is not None and all(isinstance(name, str) for name in order):
        order = parse_order(
            order if isinstance(order, str) else ",".join(map(str, order)), maze.moves
        )
    assert not isinstance(order, str)
    result = search(maze, engine, order=order)
    if result.hit_limit:
        raise MazeError(format_push_limit_message())
    return result


def search(
    maze: Maze,
    engine: str = BFS,
    start: State | None = None,
    order: Sequence[Direction] | None = None,
) -> Result:
    """Search `maze` from the state `start`, trying the directions in `order` and `WAIT` last."""
    run, board = get_engine(engine).run, maze.create_board()
    order = get_ordered_actions(maze, order)
    task = SearchTask(maze, board, to_direction_array(order), board.pack_state(start or maze.start))
    return Result(engine, maze, board, order, board.run_with_table_growth(lambda: run(task)))


def format_push_limit_message() -> str:
    message = _(
        "Stopped after {count:,} pushes: with unmarking, DFS may try every path there is. "
        "Plain DFS finds the same path."
    )
    return message.format(count=MAX_PUSHES)
