import numpy as np
import pytest

from game.maze import Maze, State
from game.runtime.errors import MazeError


@pytest.mark.parametrize("moves", ["4", "8", "8-strict"])
@pytest.mark.parametrize("text", ["S.#*\n#,.#\n.#E.", "S~~1\n#>.#\n1#E="])
def test_neighbours_are_where_the_move_rule_leads(text, moves):
    maze = Maze.from_text(text, moves=moves)
    for position in np.ndindex(maze.grid.shape):
        states = (maze.step(State(position), direction) for direction in maze.directions)
        expected = list(dict.fromkeys(state.position for state in states if state))
        assert maze.neighbours(np.array(position)) == ([] if maze.is_wall(position) else expected)
    assert maze.neighbours((-1, 0)) == maze.neighbours((0, 4)) == []
    with pytest.raises(MazeError, match="must be a row and a column"):
        maze.neighbours((0.5, 0))
