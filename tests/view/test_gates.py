"""Levers, gates and the minotaur's starting tile follow the state, at every zoom."""

import numpy as np
import pytest

from game.maze import Maze
from game.view import BoardStyle, BoardView
from tests.view.boards import create_camera, find_changed_tiles, render_frame

LEVEL = Maze.from_text("S.!.=.\n.-..M.\n,....E")
CROWDED = Maze.from_text("S" + "=" * 14 + "!E")  # too many items for a patch to animate
STILL = BoardStyle(reduced_motion=True)


@pytest.mark.parametrize("scale", [4, 10, 40])
@pytest.mark.parametrize("maze", [LEVEL, CROWDED], ids=["level", "crowded"])
def test_flipping_changes_every_gate_and_nothing_else(maze, scale):
    board, camera = BoardView(maze.symbols), create_camera(maze.symbols, scale)
    board.show_state(maze.create_board(), maze.start)
    start = render_frame(board, camera, STILL)
    board.show_state(maze.create_board(), maze.start._replace(flipped=True))
    changed = find_changed_tiles(start, render_frame(board, camera, STILL), camera)
    gates, levers = (
        set(map(tuple, np.argwhere(np.isin(maze.symbols, list(s))))) for s in (b"=-", b"!")
    )
    assert gates <= changed <= gates | levers
    board.show_state(maze.create_board(), maze.start)
    assert np.array_equal(render_frame(board, camera, STILL), start)


def test_a_gate_takes_a_moment_to_sink():
    board, camera = BoardView(LEVEL.symbols, with_minotaur=False), create_camera(LEVEL.symbols, 40)
    render_frame(board, camera)
    board.show_state(LEVEL.create_board(), LEVEL.start._replace(flipped=True))
    gate = [
        render_frame(board, camera, time=time)[:40, 160:200].tobytes() for time in (0, 0.1, 1, 2)
    ]
    assert len(set(gate)) == 3
    assert gate[2] == gate[3]


@pytest.mark.parametrize("scale", [4, 40])
def test_the_minotaur_can_be_left_off_his_tile(scale):
    camera = create_camera(LEVEL.symbols, scale)
    rendered = [render_frame(BoardView(LEVEL.symbols, flag), camera) for flag in (True, False)]
    assert (1, 4) in find_changed_tiles(*rendered, camera)
    bare = np.where(LEVEL.symbols == ord("M"), np.uint8(ord(".")), LEVEL.symbols)
    assert np.array_equal(rendered[1], render_frame(bare, camera))
    assert LEVEL.symbols[1, 4] == ord("M")
