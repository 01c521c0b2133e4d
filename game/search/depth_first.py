"""Depth-first search: expand the state on top of a stack. Textbooks have three variants.

`added` records every state that was pushed, and the stack `frontier` holds indices into it.
`came_from[i]` is the index in `added` of the parent of `added[i]`.
"""

import numpy as np

from game.maze.move import BLOCKED, Rules, get_successor, is_exit
from game.runtime.jit import Buffer, kernel
from game.search.buffers import NONE, allocate_search_buffers, linear_kernel, trim_buffer
from game.search.events import EventLog
from game.search.record import SearchRecord, SearchTask, create_record

MAX_PUSHES = 1_000_000  # with unmarking, which may try every possible path
_LIMIT_REACHED = -2


@kernel
def _search_push_one(
    rules: Rules,
    directions: Buffer,
    start: int,
    unmark: bool,
    frontier: Buffer,
    visited: Buffer,
    added: Buffer,
    came_from: Buffer,
) -> tuple[int, int]:
    """Push one neighbour at a time, so that the stack is always the current path.

    `visited[state]` is 1 + the number of directions tried from `state`; `unmark` resets it on a
    pop. Returns the number of pushes, and the exit's index, `NONE` or `_LIMIT_REACHED`.
    """
    added[0], came_from[0], frontier[0], visited[start] = start, NONE, 0, 1
    count = height = 1
    while height:
        top = frontier[height - 1]
        current = added[top]
        if is_exit(rules, current):
            return count, top
        tried = visited[current] - 1
        if tried == len(directions):  # a dead end: pop
            height -= 1
            if unmark:
                visited[current] = 0
            continue
        visited[current] += 1
        neighbour = get_successor(rules, current, directions[tried])
        if neighbour != BLOCKED and not visited[neighbour]:  # push
            if count == len(added):
                return count, _LIMIT_REACHED
            added[count], came_from[count], visited[neighbour] = neighbour, top, 1
            frontier[height] = count
            height += 1
            count += 1
    return count, NONE


@kernel
def _search_push_all(
    rules: Rules,
    directions: Buffer,
    start: int,
    frontier: Buffer,
    popped: Buffer,
    visited: Buffer,
    added: Buffer,
    came_from: Buffer,
) -> tuple[int, int, int]:
    """Pop a state and push all its new neighbours: BFS with a stack in place of the queue.

    Returns the number of pushes, the number of pops, and the exit's index or `NONE`.
    """
    added[0], came_from[0], frontier[0], visited[start] = start, NONE, 0, 1
    count = height = 1
    while height:
        popped[count - height] = top = frontier[height - 1]
        height -= 1
        current = added[top]
        if is_exit(rules, current):
            return count, count - height, top
        for direction in directions:
            neighbour = get_successor(rules, current, direction)
            if neighbour != BLOCKED and not visited[neighbour]:
                added[count], came_from[count], visited[neighbour] = neighbour, top, 1
                frontier[height] = count
                height += 1
                count += 1
    return count, count, NONE


def search_dfs(task: SearchTask, *, unmark: bool = False) -> SearchRecord:
    """Run DFS with one push at a time. With `unmark`, a popped state can be pushed again."""
    board, state_count = task.board, None
    visited, added, came_from = allocate_search_buffers(board)
    frontier = np.empty_like(added)
    if unmark:
        added, came_from = np.empty((2, MAX_PUSHES), np.int32)
        state_count = min(MAX_PUSHES, board.state_count**2)
    arguments = task.directions, task.start, unmark, frontier, visited, added, came_from
    count, goal = board.run_kernel(_search_push_one, *arguments, state_count=state_count)
    added, came_from = trim_buffer(added, count), trim_buffer(came_from, count)

    def create_events() -> EventLog:
        added_at, popped = np.zeros((2, count), np.int32)
        pop_count = _find_pops(came_from, goal == NONE, added_at, popped)
        return EventLog(board, added, came_from, added_at, popped[:pop_count])

    return SearchRecord(added, came_from, max(goal, NONE), create_events, goal == _LIMIT_REACHED)


def search_dfs_push_all(task: SearchTask) -> SearchRecord:
    board = task.board
    visited, added, came_from = allocate_search_buffers(board)
    frontier, popped = np.empty((2, len(added)), np.int32)
    count, pop_count, goal = board.run_kernel(
        _search_push_all, task.directions, task.start, frontier, popped, visited, added, came_from
    )
    added, came_from = trim_buffer(added, count), trim_buffer(came_from, count)
    removed = trim_buffer(popped, pop_count)
    return create_record(board, added, came_from, goal, lambda: removed)


@linear_kernel
def _find_pops(came_from: Buffer, emptied: bool, added_at: Buffer, popped: Buffer) -> int:
    """Derive the pops from the pushes: all nodes above its parent were popped before each push.

    `emptied` means that the search ended with an empty stack. Returns the number of pops.
    """
    pop_count = 0
    for node in range(1, len(came_from) + emptied):
        top = node - 1
        parent = came_from[node] if node < len(came_from) else NONE
        while top != parent:
            popped[pop_count] = top
            pop_count += 1
            top = came_from[top]
        if node < len(came_from):
            added_at[node] = node + pop_count
    return pop_count
