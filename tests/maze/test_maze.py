import dataclasses
import pickle

import numpy as np
import pytest

import game
from game import Maze, MazeError
from game.maze import State, tiles
from game.maze.limits import MAX_SIDE, check_states
from game.search import ENGINES

ROOM = [[0, 0, 1], [0, 0, 0]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "grid is empty"),
        ("..E", "no entry"),
        ("S..", "no exit"),
        ("S.S\n..E", r"entries at \(0, 0\) and at \(0, 2\)"),
        ("S..\n.E", "Row 1 has 2 tiles"),
        ("S..\n.?E", r"Row 1, column 1: '\?'"),
        ("S墙E", "Row 0, column 1: '墙'"),
        ("S.1E", r"1 of 1: see \(0, 2\)"),
        ("S222E", "3 of 2"),
    ],
)
def test_an_invalid_grid_is_rejected_with_its_position(text, cause):
    with pytest.raises(MazeError, match=cause):
        Maze.from_text(text)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "list of rows"),
        ([0, 1], "list of rows"),
        (None, "list of rows"),
        ([[[0], [0]]], "list of rows"),
        ([[0, 0], [0]], "Row 1 has 1 tiles"),
        ([[0, 0], [0, 2]], "Row 1, column 1: 2"),
        ([[0, "x"]], "Row 0, column 1: 'x'"),
        ([[0, float("nan")]], "Row 0, column 1: nan"),
        ([[1, 1]], "Every tile is a wall"),
    ],
)
def test_an_invalid_matrix_is_rejected_with_its_position(rows, cause):
    with pytest.raises(MazeError, match=cause):
        Maze.from_matrix(rows)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"entry": (0, 2)}, r"entry \(0, 2\) is on a wall"),
        ({"exit": (2, 0)}, r"exit \(2, 0\) is off the grid"),
        ({"entry": (-1, 0)}, r"entry \(-1, 0\) is off the grid"),
        ({"entry": (0.5, 0)}, "a row and a column"),
        ({"exit": "1,1"}, "a row and a column"),
        ({"moves": "6"}, "not a move rule"),
    ],
)
def test_bad_ends_and_rules_are_named(options, cause):
    with pytest.raises(MazeError, match=cause):
        game.solve(Maze.from_matrix(ROOM), **options)


def test_the_limits():
    check_states(MAX_SIDE, MAX_SIDE, b"a")
    with pytest.raises(MazeError, match="268,435,456 search states"):
        check_states(MAX_SIDE, MAX_SIDE, b"ab")
    with pytest.raises(MazeError, match="each side takes 1 to 8192"):
        Maze.from_matrix(np.broadcast_to(0, (10**6, 10**6)))  # refused before it is copied


def test_unmarked_ends_are_the_two_gaps_or_else_the_first_and_last_open_tile():
    gapped = Maze.from_matrix([[1, 1, 1, 1], [1, 0, 0, 0], [0, 0, 0, 1], [1, 1, 1, 1]])
    assert (gapped.entry, gapped.exits) == ((1, 3), ((2, 0),))
    assert all("gap in the outer wall" in note for note in gapped.notes)
    room = Maze.from_matrix(ROOM)
    assert (room.entry, room.exits, len(room.notes)) == ((0, 0), ((1, 2),), 2)


def test_a_maze_cannot_be_changed():
    grid = np.full((2, 2), tiles.FLOOR, np.uint8)
    maze = Maze(grid, (0, 0), ((1, 1),))
    grid[:] = tiles.WALL
    for array in (maze.terrain, maze.symbols):
        with pytest.raises(ValueError, match="read-only"):
            array[0, 1] = tiles.WALL
    with pytest.raises(dataclasses.FrozenInstanceError):
        maze.entry = (0, 1)
    assert str(maze) == "S.\n.E\n"


@pytest.mark.parametrize("engine", ENGINES)
def test_searching_with_other_ends_leaves_the_maze_alone(engine):
    maze = Maze.from_text("Sa#\n.AE")
    before = game.solve(maze, engine).path
    assert game.solve(maze, engine, moves=8, entry=(1, 0), exit=(0, 1)).found
    assert (str(maze), maze.moves) == ("Sa#\n.AE\n", "4")
    assert (game.solve(maze, engine).path == before).all()


def test_an_entry_moved_onto_a_key_holds_it():
    assert Maze.from_text("SaAE").copy_with(entry=(0, 1)).start == State((0, 1), "a")


def test_an_end_may_be_an_array_while_the_other_is_left_out():
    assert Maze.from_matrix(ROOM, exit=np.array([0, 0])).entry == (1, 2)
    assert Maze.from_matrix(ROOM, entry=np.array([1, 2])).exits == ((0, 0),)


def test_solve_rejects_a_matrix_and_names_from_matrix():
    with pytest.raises(MazeError, match="from_matrix"):
        game.solve(ROOM)


def test_a_searched_maze_and_its_result_can_be_pickled():
    maze = Maze.from_text("SaAE", title="Keys", moves="8")
    twin = pickle.loads(pickle.dumps(game.solve(maze)))
    assert (str(twin.maze), twin.maze.title, twin.maze.moves) == (str(maze), "Keys", "8")
    assert not twin.maze.terrain.flags.writeable
    assert twin.path.tolist() == [[0, 0], [0, 1], [0, 2], [0, 3]]
