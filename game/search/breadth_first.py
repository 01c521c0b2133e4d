"""Breadth-first search: dequeue a node at the front, and enqueue its neighbours at the rear.

The queue is an array that is never emptied: `frontier[front:rear]` holds the waiting nodes, and
`frontier[:rear]` is the record of all nodes that were added. `came_from[i]` is the index in
`frontier` of the parent of `frontier[i]`.

`search_graph` is the algorithm, for any graph. The engines run `tuning.search_states`, which is the
same algorithm tuned for the states of a maze.
"""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from game.maze import Board
from game.maze.board import IntArray
from game.runtime.jit import Buffer
from game.search.buffers import NONE, allocate_search_buffers, linear_kernel, trim_buffer
from game.search.record import SearchRecord, SearchTask, create_record
from game.search.tuning import create_visited_array, is_nearly_open, search_states_kernel

Graph = TypeVar("Graph")


def search_graph(
    graph: Graph,
    count_edges: Callable[[Graph, int], int],
    get_neighbour: Callable[[Graph, int, int], int],
    is_goal: Callable[[Graph, int], bool],
    visited: Buffer,
    frontier: Buffer,
    came_from: Buffer,
    start_count: int,
) -> tuple[int, int]:
    """Search `graph` from the nodes in `frontier[:start_count]`. A kernel can call this.

    `get_neighbour(graph, node, edge)` returns a node or `NONE`, for each `edge` below
    `count_edges(graph, node)`. Nodes that are already marked in `visited` are never added.
    Returns the number of nodes in `frontier`, and the index of the first goal or `NONE`.
    """
    for index in range(start_count):
        visited[frontier[index]], came_from[index] = 1, NONE
    front, rear = 0, start_count
    while front < rear:
        current = frontier[front]
        if is_goal(graph, current):
            return rear, front
        for edge in range(count_edges(graph, current)):
            neighbour = get_neighbour(graph, current, edge)
            if neighbour != NONE and not visited[neighbour]:
                visited[neighbour] = 1
                frontier[rear], came_from[rear] = neighbour, front
                rear += 1
        front += 1
    return rear, NONE


def is_never_goal(graph: object, node: int) -> bool:
    """The `is_goal` of a search that visits every reachable node."""
    return False


def compute_depths(came_from: IntArray) -> IntArray:
    """Return the number of edges from a start node to each node of the search tree `came_from`."""
    depths = np.empty(len(came_from), np.int32)
    _fill_depths(came_from, depths)
    return depths


def run_breadth_first(
    board: Board, directions: Buffer, start: int, *, stop_at_exit: bool = True
) -> tuple[IntArray, IntArray, int]:
    """Search `board` from the packed state `start`, trying `directions` in order.

    Returns the added states, the index of each one's parent, and the exit's index or `NONE`.
    """
    _visited, frontier, came_from = allocate_search_buffers(board)
    visited = create_visited_array(board)
    options = stop_at_exit, is_nearly_open(board, visited)
    count, goal = board.run_kernel(
        search_states_kernel,
        board.rules.table,
        directions,
        start,
        visited,
        frontier,
        came_from,
        *options,
    )
    return trim_buffer(frontier, count), trim_buffer(came_from, count), goal


def search_bfs(task: SearchTask, *, late_test: bool = False) -> SearchRecord:
    """Stop when an exit is added to the queue or, with `late_test`, when it is removed.

    Both run the late test. The early test gives the same record, truncated at the exit.
    """
    added, came_from, goal = run_breadth_first(task.board, task.directions, task.start)
    removed_count = len(added) if goal == NONE else goal + 1
    if goal != NONE and not late_test:
        removed_count = came_from[goal] + 1
        added, came_from = added[: goal + 1], came_from[: goal + 1]
    return create_record(
        task.board, added, came_from, goal, lambda: np.arange(removed_count, dtype=np.int32)
    )


@linear_kernel
def _fill_depths(came_from: Buffer, depths: Buffer) -> None:
    for index in range(len(came_from)):
        depths[index] = 0 if came_from[index] == NONE else depths[came_from[index]] + 1
