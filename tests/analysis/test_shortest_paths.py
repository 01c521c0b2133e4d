import math
import random

import numpy as np
import pytest

from game import MazeError
from game.analysis import shortest_paths
from game.analysis.shortest_paths import ShortestPaths
from game.maze import Direction, Maze
from game.search import search
from tests import reference
from tests.search.levels import generate_levels, to_reference_states


def list_shortest_paths(level):
    steps, paths = reference.dijkstra(level, diagonal=1), [(level.start,)]
    while paths and not any(level.is_exit(path[-1]) for path in paths):
        longer = ((*path, after) for path in paths for _, after in level.neighbours(path[-1]))
        paths = list(dict.fromkeys(path for path in longer if steps[path[-1]] == len(path) - 1))
    return [list(path) for path in paths if level.is_exit(path[-1])]


def rank_open_room_path(directions):
    """How many paths come before this one, when down is tried before right."""
    rank, downs, rights = 0, directions.count(Direction.S), directions.count(Direction.E)
    for direction in directions:
        if direction == Direction.S:
            downs -= 1
        else:
            rank += math.comb(downs - 1 + rights, rights) if downs else 0
            rights -= 1
    return rank


def test_every_path_in_order(jit_mode):
    for maze, level in generate_levels(300, largest=6):
        paths = ShortestPaths(maze)
        found = [
            to_reference_states(path.board, path.states)
            for path in map(paths.get_path, range(paths.count))
        ]
        assert found == list_shortest_paths(level), str(maze)


def test_counts_and_numbers_beyond_any_machine_word(jit_mode):
    paths = ShortestPaths(Maze.from_matrix(np.zeros((71, 66))))
    assert paths.count == math.comb(135, 65) > 2**128
    anywhere = random.Random(0).randrange(paths.count)
    for number in (0, 2**59 - 1, 2**59, 2**118 + 1, anywhere, paths.count // 2, paths.count - 1):
        assert rank_open_room_path(paths.get_path(number).directions.tolist()) == number


def test_the_first_path_is_that_of_bfs_in_any_order():
    maze, order = Maze.from_text("S..\n...\n..E"), [Direction[name] for name in "ESWN"]
    assert (ShortestPaths(maze, order).get_path(0).path == search(maze, order=order).path).all()


@pytest.mark.parametrize(("text", "number"), [("S#E", 0), ("S.E", 1), ("S.E", -1)])
def test_a_number_out_of_range_is_refused(text, number):
    with pytest.raises(MazeError, match="no shortest path"):
        ShortestPaths(Maze.from_text(text)).get_path(number)


def test_a_number_that_needs_too_much_memory_is_refused(monkeypatch):
    monkeypatch.setattr(shortest_paths, "_MAX_DIGITS", 40 * 40)
    paths = ShortestPaths(Maze.from_matrix(np.zeros((40, 40))))
    assert paths.get_path(paths.count - 1).steps == 78
    with pytest.raises(MazeError, match="too far down"):
        paths.get_path(paths.count // 2)
