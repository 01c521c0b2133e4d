"""The generic breadth-first search, against the tuned one and on an explicit graph."""

import numpy as np
import pytest

from game.maze.move import get_successor, is_exit
from game.runtime.jit import kernel
from game.search import search, tuning
from game.search.breadth_first import compute_depths, is_never_goal, search_graph
from game.search.buffers import NONE, allocate_search_buffers
from tests.search.levels import generate_mixed_levels


def count_ring_edges(size, node):
    return 2


def get_ring_neighbour(size, node, edge):
    return (node + 2 * edge - 1 + size) % size


@kernel
def search_ring(visited, frontier, came_from):
    return search_graph(
        len(visited), count_ring_edges, get_ring_neighbour, is_never_goal,
        visited, frontier, came_from, 2,
    )  # fmt: skip


def test_a_kernel_searches_from_several_starts_around_visited_nodes(jit_mode):
    visited, frontier, came_from = np.zeros((3, 8), np.int32)
    frontier[:2], visited[7] = (0, 5), 1
    assert search_ring(8, visited, frontier, came_from) == (7, NONE)
    assert frontier[:7].tolist() == [0, 5, 1, 4, 6, 2, 3]
    assert compute_depths(came_from[:7]).tolist() == [0, 0, 1, 1, 1, 2, 2]


@pytest.mark.parametrize("wall_fraction", [0, 1], ids=["branchless", "branching"])
def test_the_tuned_search_adds_the_same_states_as_the_generic_search(
    monkeypatch, wall_fraction, jit_mode
):
    monkeypatch.setattr(tuning, "_MAX_OPEN_WALL_FRACTION", wall_fraction)
    for maze, _level in generate_mixed_levels(60):
        result = search(maze, "bfs-late")
        board, record = result.board, result.record
        visited, frontier, came_from = allocate_search_buffers(board)
        frontier[0] = record.added[0]
        count, goal = search_graph(
            board,
            lambda board, _state: len(board.actions),
            lambda board, state, edge: get_successor(
                board.python_rules, state, board.actions[edge]
            ),
            lambda board, state: is_exit(board.python_rules, state),
            *(buffer.data for buffer in (visited, frontier, came_from)),
            start_count=1,
        )
        assert goal == record.goal
        assert frontier[:count].tolist() == record.added.tolist()
        assert came_from[:count].tolist() == record.came_from.tolist()
