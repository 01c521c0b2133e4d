import numpy as np
import pytest

import game
from game.editing import layout
from game.editing.box import Box
from game.editing.changes import Margins
from game.editing.draft import Draft
from game.generators import generate
from game.maze import Maze
from tests.editing.boards import create_level, format_board

ROOM = "#### #SE# ####"


@pytest.mark.parametrize("size", [(1, 2), (3, 9), (4, 4), (15, 21)])
def test_a_blank_level_can_be_played_at_once(size):
    maze = Maze.from_blueprint(layout.create_blank_level(*size))
    assert maze.terrain.shape == size
    assert game.solve(maze).found


@pytest.mark.parametrize(
    ("margins", "move_wall", "expected"),
    [
        (Margins(top=1), True, "#### #..# #SE# ####"),
        (Margins(left=1, bottom=1), True, "##### #.SE# #...# #####"),
        (Margins(right=-1), True, "### #S# ###"),
        (Margins(right=1, top=-1), False, "#SE#. ####."),
        (Margins(left=-5, right=3), False, ".. .. .."),
    ],
)
def test_resizing_from_any_side(margins, move_wall, expected):
    draft = Draft(create_level(ROOM))
    layout.resize(draft, margins, move_wall=move_wall)
    assert format_board(draft) == expected
    draft.undo()
    assert format_board(draft) == ROOM


@pytest.mark.parametrize("margins", [Margins(top=-3), Margins(1, -9), Margins(right=9000)])
def test_an_impossible_size_is_refused_and_changes_nothing(margins):
    draft = Draft(create_level(ROOM))
    with pytest.raises(game.MazeError, match="each side"):
        layout.resize(draft, margins)
    assert (format_board(draft), draft.can_undo) == (ROOM, False)


def test_a_generated_board_keeps_the_title_and_is_one_step():
    draft = Draft(create_level(ROOM, title="Mine"))
    maze = generate(7, 9, seed=1, moves="8")
    layout.insert_generated_maze(draft, maze)
    assert np.array_equal(draft.symbols, maze.symbols)
    assert (draft.details.title, draft.details.moves) == ("Mine", "8")
    draft.undo()
    assert (format_board(draft), draft.details.moves) == (ROOM, "4")


@pytest.mark.parametrize("width", [7, 8])
@pytest.mark.parametrize("seed", range(4))
def test_a_maze_generated_across_a_room_is_joined_to_both_halves(width, seed):
    draft = Draft(layout.create_blank_level(9, 21))
    before = draft.symbols.copy()
    box = Box(0, 6, 9, 6 + width)
    layout.insert_generated_maze(draft, generate(*box.shape, seed=seed), box)
    maze = Maze.from_blueprint(draft.to_blueprint())
    assert (maze.entry, maze.exits) == ((1, 1), ((7, 19),))
    assert game.solve(maze).found
    before[box.slices] = draft.symbols[box.slices]
    assert np.array_equal(before, draft.symbols)


@pytest.mark.parametrize("algorithm", ["rooms", "caves", "quest"])
@pytest.mark.parametrize("shape", [None, np.ones((1, 3), np.bool_), np.ones((3, 1), np.bool_)])
def test_a_doorway_is_dug_through_any_thickness_of_wall(algorithm, shape):
    for seed in range(5):
        draft = Draft(layout.create_blank_level(21, 41))
        box = Box(0, 8, 21, 33)
        layout.insert_generated_maze(draft, generate(*box.shape, algorithm, seed, mask=shape), box)
        assert game.solve(Maze.from_blueprint(draft.to_blueprint())).found


@pytest.mark.parametrize(
    ("text", "start", "reason"),
    [("..E", None, "no entry. Place"), ("S..", (0, 1), "no exit. Place"), ("S1E", (0, 0), "twin")],
)
def test_an_unfinished_draft_is_refused_in_the_words_of_the_proof(text, start, reason):
    with pytest.raises(game.MazeError, match=reason):
        layout.create_maze(Draft(create_level(text)), start)
