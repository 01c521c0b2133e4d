"""Undo and winding in, after scissors have cut the taut thread."""

from game.gameplay.run.run import Run
from game.maze import Direction, Maze


def test_only_the_remaining_thread_winds_in_and_undo_restores_the_rest():
    run = Run(Maze.from_text("S.x.E", taut=True))
    for direction in (Direction.E, Direction.E, Direction.W):
        assert run.move(direction)
    assert run.board.get_thread_tiles(run.state) == [(0, 1), (0, 2)]
    assert run.find_wind_in_step(run.try_move(Direction.E)) == 2
    run.rewind(1)
    assert run.board.get_thread_tiles(run.state) == [(0, 0), (0, 1)]
