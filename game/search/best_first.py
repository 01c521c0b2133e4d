"""A*, Dijkstra and greedy search: expand the state of lowest priority in the frontier.

They differ only in the priority: g + h, g or h, where g is the length from the start and h the
estimate of the remaining length. There is no decrease-key operation: a shorter path to a state
pushes a new node, and the stale node is skipped when it is popped.
"""

from typing import NamedTuple

import numpy as np

from game.maze.move import BLOCKED, Rules, get_hero_cell, get_successor, is_exit
from game.runtime.jit import Buffer, kernel
from game.search.buffers import NONE, linear_kernel, trim_buffer
from game.search.events import EventLog, compute_add_steps
from game.search.heuristic import (
    Heuristic,
    create_heuristic,
    create_zero_heuristic,
    estimate_remaining,
    get_move_length,
)
from game.search.priority_queue import EMPTY, BucketHeap, Buckets, is_empty, pop, push
from game.search.record import SearchRecord, SearchTask

_FULL = -2
_WORK_RELATIVE_TO_BFS = 3
_INITIAL_CAPACITY = 2**14  # a well-guided search never needs buffers the size of the maze


class _Log(NamedTuple):
    added: Buffer  # each state once, in order of discovery
    came_from: Buffer  # for each state in `added`, the index of its best parent
    expanded: Buffer  # the expanded nodes, in order
    state_index: Buffer  # for each node, the index of its state in `added`
    parent: Buffer  # for each node, the node that it was reached from
    g: Buffer  # for each node


_Counts = tuple[int, int, int]  # of added states, pushed nodes and expanded nodes


@kernel
def _search_best_first(
    rules: Rules,
    directions: Buffer,
    heuristic: Heuristic,
    greedy: bool,
    best_node: Buffer,  # for each state, 1 + its newest node, or 0 if it is undiscovered
    heap: BucketHeap,
    frontier: Buckets,
    log: _Log,
    counts: _Counts,
) -> tuple[int, Buckets, _Counts]:
    """Return the exit's index in `added`, `NONE`, or `_FULL` to resume with larger buffers."""
    added, came_from, expanded, state_index, parent, g = log
    state_count, node_count, expanded_count = counts
    while not is_empty(frontier):
        if node_count + len(directions) > len(g):
            return _FULL, frontier, (state_count, node_count, expanded_count)
        node, frontier = pop(heap, frontier)
        current_index = state_index[node]
        current = added[current_index]
        if best_node[current] != node + 1:  # stale
            continue
        expanded[expanded_count] = node
        expanded_count += 1
        if is_exit(rules, current):
            return current_index, frontier, (state_count, node_count, expanded_count)
        for direction in directions:
            neighbour = get_successor(rules, current, direction)
            if neighbour == BLOCKED:
                continue
            new_g = g[node] + get_move_length(rules, neighbour, direction)
            existing = best_node[neighbour] - 1
            if existing == NONE:
                index = state_count
                state_count += 1
            elif new_g < g[existing] and not greedy:
                index = state_index[existing]
            else:
                continue
            added[index], came_from[index] = neighbour, current_index
            best_node[neighbour] = node_count + 1
            state_index[node_count], parent[node_count], g[node_count] = index, node, new_g
            h = estimate_remaining(heuristic, get_hero_cell(rules, neighbour))
            frontier = push(heap, frontier, node_count, h if greedy else new_g + h)
            node_count += 1
    return NONE, frontier, (state_count, node_count, expanded_count)


def search_a_star(task: SearchTask) -> SearchRecord:
    return _search(task, create_heuristic(task.maze, task.board), greedy=False)


def search_dijkstra(task: SearchTask) -> SearchRecord:
    return _search(task, create_zero_heuristic(task.board), greedy=False)


def search_greedy(task: SearchTask) -> SearchRecord:
    return _search(task, create_heuristic(task.maze, task.board), greedy=True)


def _search(task: SearchTask, heuristic: Heuristic, *, greedy: bool) -> SearchRecord:
    """Run a search ordered by g + `heuristic`, or by `heuristic` alone if `greedy`."""
    board, size = task.board, task.board.state_count
    capacity = min(size, _INITIAL_CAPACITY)
    log, heap = _allocate(capacity)
    best_node = np.zeros(size, np.int32)
    log.added[0], log.came_from[0], best_node[task.start] = task.start, NONE, 1
    log.state_index[0], log.parent[0], log.g[0] = 0, NONE, 0
    frontier, counts = push(heap, EMPTY, 0, 0), (1, 1, 0)
    work = _WORK_RELATIVE_TO_BFS * board.estimate_work()
    fixed = board.rules, task.directions, heuristic, greedy, best_node
    while True:
        goal, frontier, counts = _search_best_first(work, *fixed, heap, frontier, log, counts)
        if goal != _FULL:
            break
        capacity += min(3 * capacity, size)
        full, (log, heap) = (*log, *heap), _allocate(capacity)
        for old, new in zip(full, (*log, *heap), strict=True):
            new[: len(old)] = old
    state_count, node_count, expanded_count = counts
    added, came_from, expanded, state_index, parents, g = map(
        trim_buffer, log, (state_count, state_count, expanded_count, *[node_count] * 3)
    )

    def create_events() -> EventLog:
        states = added[state_index]
        h, replaces = np.empty(node_count, np.int64), np.empty(node_count, np.int32)
        _estimate_all(node_count, heuristic, board.get_hero_cells(states), h)
        _link_updates(state_index, np.full(state_count, NONE, np.int32), replaces)
        added_at, priority = compute_add_steps(parents, expanded), h if greedy else g + h
        return EventLog(board, states, parents, added_at, expanded, replaces, g, h, priority)

    return SearchRecord(added, came_from, goal, create_events)


def _allocate(capacity: int) -> tuple[_Log, BucketHeap]:
    """Allocate all buffers in one block, which is much faster than nine allocations."""
    block = np.empty((11, capacity), np.int32)
    g, priorities = block[:4].reshape(2, -1).view(np.int64)
    added, came_from, expanded, state_index, parent, below, tops = block[4:]
    log = _Log(added, came_from, expanded, state_index, parent, g)
    return log, BucketHeap(below, tops, priorities)


@kernel
def _estimate_all(heuristic: Heuristic, cells: Buffer, estimates: Buffer) -> None:
    for index in range(len(cells)):
        estimates[index] = estimate_remaining(heuristic, cells[index])


@linear_kernel
def _link_updates(state_index: Buffer, newest: Buffer, replaces: Buffer) -> None:
    """Set `replaces[node]` to the previous node of the same state, or `NONE`."""
    for node in range(len(state_index)):
        replaces[node], newest[state_index[node]] = newest[state_index[node]], node
