"""The goal that a hint names, derived from a shortest path."""

import pytest

from game.analysis.goals import Piece, derive_goal
from game.gameplay.campaign import list_campaign_levels
from game.maze import Direction, Maze
from game.search import find_shortest_path
from tests.search.levels import generate_format_3_levels

LEVELS = {level.maze.title: level.maze for level in list_campaign_levels()}


def list_moves(maze):
    result, board, state = find_shortest_path(maze), maze.create_board(), maze.start
    moves = []
    for direction in result.directions.tolist() if result else []:
        moves.append(board.move(state, Direction(direction)))
        state = moves[-1].after
    return moves


@pytest.mark.parametrize(
    ("text", "details", "phrase", "tile"),
    [
        ("S..|E\n._.##", {"taut": True}, "thread must cross this plate", (1, 1)),
        ("S$._#\n.####\n.|.E#", {}, "Push a crate onto this plate", (0, 3)),
        ("a.S.AE", {}, "Fetch this key", (0, 0)),
        ("!.S.=E", {}, "Pull this lever", (0, 0)),
        ("xa.S.AE", {"taut": True}, "Cut the thread", (0, 0)),
    ],
)
def test_each_rule_has_its_goal(text, details, phrase, tile):
    maze = Maze.from_text(text, **details)
    goal = derive_goal(maze, list_moves(maze))
    assert phrase in goal.text
    assert goal.tiles == (tile,)


@pytest.mark.parametrize(
    ("title", "phrase"),
    [
        ("The pocket", "Get him to this tile"),
        ("The fence", "thread between you"),
        ("Tied up", "Pen him here"),
        ("Dead weight", "Get him onto this plate"),
        ("Scarecrow", "block his way"),
        ("Brake line", "thread as a brake"),
        ("Beware of the bull", "before you take the key"),
        ("The doorkeeper", "a door for him"),
    ],
)
def test_the_first_goal_is_the_levels_idea(title, phrase):
    assert phrase in derive_goal(LEVELS[title], list_moves(LEVELS[title])).text


def test_a_plain_walk_has_no_goal():
    maze = Maze.from_text("S...\n###.\nE...")
    assert derive_goal(maze, list_moves(maze)) is None


def test_the_path_meets_every_goal_after_its_step():
    pieces = set()
    for maze in [*LEVELS.values()][::3] + [maze for maze, _level in generate_format_3_levels(80)]:
        moves, board = list_moves(maze), maze.create_board()
        for index in range(len(moves)):
            if goal := derive_goal(maze, moves[index:], board):
                assert goal.is_met(board, moves[index + goal.step - 1].after), (str(maze), goal)
                pieces.add(goal.piece)
    assert pieces == set(Piece) - {Piece.TERRAIN}
