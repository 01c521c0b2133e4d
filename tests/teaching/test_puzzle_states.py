"""Trace tables and explanations for crates, scissors, bars and the pen."""

from itertools import islice

import pytest

from game import Maze
from game.maze import Direction
from game.search import search
from game.teaching.lessons import create_timeline
from game.teaching.step_table import iterate_rows
from game.teaching.wording import describe_move, explain_blocked_move

PEN = Maze.from_text("......\n#.#.#.\nMS.#..\n#E#.#.\n......", taut=True, pen=2)


@pytest.mark.parametrize("engine", ["bfs", "dfs", "astar"])
@pytest.mark.parametrize(
    "maze",
    [
        Maze.from_text("S...#E\n.$$.##\n....##"),
        Maze.from_text("S$..#E\n.$.$##\n....##"),
        Maze.from_text("S.x#E\n...##", taut=True),
    ],
)
def test_different_states_have_different_cells_in_the_table(maze, engine):
    timeline = create_timeline(search(maze, engine))
    states_by_text = {}
    for step, row in enumerate(islice(iterate_rows(timeline, max_nodes=1), 300)):
        state = timeline.get_state(timeline.get_event(step).node)
        assert states_by_text.setdefault(row[2], state) == state
    assert len(states_by_text) > 2 * maze.terrain.size


@pytest.mark.parametrize(
    ("maze", "direction", "expected_effects"),
    [
        (Maze.from_text("S$_|E"), Direction.E, "(pushes a crate to (0,2), raises the bars)"),
        (Maze.from_text("Sx.E", taut=True), Direction.E, "(cuts the thread)"),
        (PEN, Direction.N, "(pens the minotaur)"),
    ],
)
def test_a_move_is_described_with_its_effects(maze, direction, expected_effects):
    assert describe_move(maze, maze.move(maze.start, direction)).endswith(expected_effects)


@pytest.mark.parametrize(
    ("maze", "direction", "expected_reason"),
    [
        (Maze.from_text("_S|E"), Direction.E, "the plate at (0,0) is not pressed"),
        (Maze.from_text("S$#E"), Direction.E, "The crate at (0,1) cannot move"),
        (PEN, Direction.S, "The exit at (3,1) is shut until the minotaur is penned"),
    ],
)
def test_a_blocked_move_is_explained(maze, direction, expected_reason):
    assert expected_reason in explain_blocked_move(maze, maze.move(maze.start, direction))
