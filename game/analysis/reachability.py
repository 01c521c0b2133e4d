"""The states that a player can reach, with their distances from the start and to an exit."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.maze import Board, Maze, State
from game.maze.board import IntArray
from game.maze.limits import MAX_TABLE_STATES
from game.maze.masks import Mask
from game.maze.move import (
    BLOCKED,
    Rules,
    get_hero_cell,
    get_predecessor,
    get_stop_cell,
    get_successor,
    is_exit,
)
from game.runtime.jit import Buffer, kernel
from game.search.breadth_first import is_never_goal, run_breadth_first, search_graph
from game.search.buffers import NONE, allocate_search_buffers, to_direction_array
from game.search.result import Result, reconstruct_path
from game.search.straightest import choose_straightest_path


class _ReverseGraph(NamedTuple):
    """The predecessors of each state.

    Most are found by `get_predecessor`, so they need no memory. The edges that it cannot find,
    such as slides, are stored in a linked list for each target state.
    """

    rules: Rules
    directions: Buffer
    visited: Buffer
    cursor: Buffer  # one element: the search's current edge in a list
    counts: Buffer  # by state, the length of its list
    heads: Buffer  # by state, the first edge of its list
    next_edges: Buffer  # by edge
    sources: Buffer  # by edge


class Reachability:
    """Searches forwards on construction, and backwards from the exits on first use.

    With a state table, it raises `TooManyStatesError` beyond about `max_states`.
    """

    def __init__(self, board: Board, start: State, max_states: int = MAX_TABLE_STATES) -> None:
        self.board, self.start = board, start
        self._directions = to_direction_array(board.actions)
        # `states` are packed and in BFS order. `steps_from_start` is indexed by packed state.
        self.states, came_from = enumerate_states(board, board.pack_state(start), max_states)
        self.steps_from_start, exits = self._compute_steps(self.states, came_from)
        self._exits = self.states[exits]
        goal = int(exits[0]) if len(exits) else NONE
        self.bfs_path = reconstruct_path(goal, self.states, came_from)
        self.par = len(self.bfs_path) - 1 if len(exits) else None

    @cached_property
    def steps_to_exit(self) -> IntArray:
        """By packed state, the fewest moves to an exit, or `NONE`."""
        return self.compute_steps_to(self._exits)

    def get_steps_to_exit(self, state: State) -> int | None:
        """Return the fewest moves from the reachable `state` to an exit, or None for a trap."""
        steps = int(self.steps_to_exit[self.board.pack_state(state)])
        return None if steps == NONE else steps

    def can_win(self, state: State) -> bool:
        return self.get_steps_to_exit(state) is not None

    def find_shortest_path(self, maze: Maze, state: State | None = None) -> Result | None:
        """Return what `search.find_shortest_path` gives from `state`, or None for a trap.

        It is faster, as it visits only the states that lie on a shortest path.
        """
        board, state = self.board, state or self.start
        if not self.can_win(state):
            return None
        visited, queue, came_from = allocate_search_buffers(board)
        queue[0] = board.pack_state(state)
        # A state table is small or caches its moves, so compiling for it would not pay.
        work = 0 if board.has_state_table else board.estimate_work(len(self.states))
        graph = board.rules, self._directions, self.steps_to_exit
        count, _goal = _search_shortest_paths(work, *graph, visited, queue, came_from)
        path = choose_straightest_path(board, queue[:count], came_from[:count], count - 1)
        return Result.from_states(maze, board, path)

    @cached_property
    def trap_count(self) -> int:
        """The number of reachable states that cannot reach an exit."""
        return len(self.states) - int(np.count_nonzero(self.steps_to_exit != NONE))

    @cached_property
    def trap_tiles(self) -> Mask:
        """The tiles on which the hero stands in at least one trap state."""
        is_trap = (self.steps_from_start != NONE) & (self.steps_to_exit == NONE)
        return self._project_to_tiles(is_trap)

    @cached_property
    def winning_tiles(self) -> Mask:
        """The tiles on which the hero stands in at least one state that can reach an exit."""
        return self._project_to_tiles(self.steps_to_exit != NONE)

    @cached_property
    def reached(self) -> Mask:
        """The tiles that the hero can stand on, slide over or enter."""
        crossed = np.zeros(self.board.cell_count, np.bool_)
        if self.board.slides_or_jumps:
            self.run_kernel(_mark_crossed, crossed)
        return np.asarray((self.distances != NONE) | self.board.to_grid_view(crossed))

    @cached_property
    def distances(self) -> IntArray:
        """By tile, the fewest moves to stand on it, or `NONE`."""
        board = self.board
        if board.position_is_state:
            return board.to_grid_view(self.steps_from_start).copy()
        nearest, farthest_first = np.full(board.cell_count, NONE, np.int32), self.states[::-1]
        nearest[board.get_hero_cells(farthest_first)] = self.steps_from_start[farthest_first]
        return board.to_grid_view(nearest).copy()

    def compute_steps_to(self, goals: IntArray) -> IntArray:
        """Return, by packed state, the fewest moves to any of the reachable `goals`, or `NONE`."""
        queue, came_from = np.empty((2, len(self.states)), np.int32)
        queue[: len(goals)] = goals
        visited = self.steps_from_start == NONE  # excludes the unreachable states
        buffers = visited, np.zeros(1, np.int32), *self._reverse_edges
        graph = _ReverseGraph(self.board.rules, self._directions, *buffers)
        work = self.board.estimate_work(len(queue))
        count, _goal = _search_backwards(work, graph, queue, came_from, len(goals))
        return self._compute_steps(queue[:count], came_from)[0]

    def run_kernel(self, function: Callable[..., object], *args: Buffer) -> None:
        """Call `function(rules, directions, states, *args)`, a kernel that tries every move."""
        size = len(self.states)
        self.board.run_kernel(function, self._directions, self.states, *args, state_count=size)

    def _compute_steps(self, queue: IntArray, came_from: IntArray) -> tuple[IntArray, IntArray]:
        """Return the depth in a search tree by packed state, and the exits' indices in `queue`."""
        steps, exits = np.full(self.board.state_count, NONE, np.int32), np.empty_like(queue)
        count = _fill_steps(len(queue), self.board.rules, queue, came_from, steps, exits)
        return steps, exits[:count]

    def _project_to_tiles(self, by_state: Mask) -> Mask:
        board, by_cell = self.board, by_state
        if not board.position_is_state:
            by_cell = np.zeros(board.cell_count, np.bool_)
            by_cell[board.get_hero_cells(np.flatnonzero(by_state).astype(np.int32))] = True
        return board.to_grid_view(by_cell)

    @cached_property
    def _reverse_edges(self) -> tuple[IntArray, ...]:
        """The last four fields of `_ReverseGraph`. Unwritten pages use no memory."""
        board = self.board
        needs_edges = board.slides_or_jumps or not board.position_is_state
        capacity = len(self.states) * len(board.actions) * needs_edges
        buffers = *np.zeros((2, board.state_count), np.int32), *np.empty((2, capacity), np.int32)
        if needs_edges:
            self.run_kernel(_list_reverse_edges, *buffers)
        return buffers


def explore_states(
    maze: Maze, start: State | None = None, max_states: int = MAX_TABLE_STATES
) -> Reachability:
    """Return the `Reachability` of `maze` with both searches done, so that queries never block."""
    reach = Reachability(maze.create_board(), start or maze.start, max_states)
    reach.can_win(reach.start)
    return reach


def enumerate_states(
    board: Board, start: int, max_states: int = MAX_TABLE_STATES
) -> tuple[IntArray, IntArray]:
    """Return all states that are reachable from `start`, in BFS order, and their parents."""
    directions = to_direction_array(board.actions)
    return board.run_with_table_growth(
        lambda: run_breadth_first(board, directions, start, stop_at_exit=False), max_states
    )[:2]


@kernel
def _fill_steps(
    rules: Rules, queue: Buffer, came_from: Buffer, steps: Buffer, exits: Buffer
) -> int:
    """Fill `steps` with the depths of `queue`, and `exits` with indices. Return the exit count."""
    count = 0
    for index in range(len(queue)):
        parent = came_from[index]
        steps[queue[index]] = 0 if parent == NONE else steps[queue[parent]] + 1
        if is_exit(rules, queue[index]):
            exits[count] = index
            count += 1
    return count


@kernel
def _search_shortest_paths(
    rules: Rules,
    directions: Buffer,
    to_exit: Buffer,
    visited: Buffer,
    queue: Buffer,
    came_from: Buffer,
) -> tuple[int, int]:
    graph = rules, directions, to_exit
    return search_graph(
        graph, _count_moves, _get_nearer_state, _is_at_exit, visited, queue, came_from, 1
    )


def _count_moves(graph: tuple[Rules, Buffer, Buffer], state: int) -> int:
    return len(graph[1])


def _get_nearer_state(graph: tuple[Rules, Buffer, Buffer], state: int, edge: int) -> int:
    """Return the successor along `edge` if it is one move nearer to an exit, else `NONE`."""
    rules, directions, to_exit = graph
    after = get_successor(rules, state, directions[edge])
    return after if after != BLOCKED and to_exit[after] == to_exit[state] - 1 else NONE


def _is_at_exit(graph: tuple[Rules, Buffer, Buffer], state: int) -> bool:
    return not graph[2][state]


@kernel
def _mark_crossed(rules: Rules, directions: Buffer, states: Buffer, crossed: Buffer) -> None:
    """Mark in `crossed` each cell that a move from one of `states` enters before any jump."""
    for state in states:
        for direction in directions:
            if not is_exit(rules, state) and get_successor(rules, state, direction) != BLOCKED:
                cell, stop = get_hero_cell(rules, state), get_stop_cell(rules, state, direction)
                while cell != stop:
                    cell += rules.offsets[direction]
                    crossed[cell] = True


@kernel
def _list_reverse_edges(
    rules: Rules,
    directions: Buffer,
    states: Buffer,
    counts: Buffer,
    heads: Buffer,
    next_edges: Buffer,
    sources: Buffer,
) -> None:
    """Fill the linked lists of `_ReverseGraph` with the edges that `get_predecessor` misses."""
    edge = 0
    for state in states:
        for direction in directions:
            after = BLOCKED if is_exit(rules, state) else get_successor(rules, state, direction)
            if after != BLOCKED and get_predecessor(rules, after, direction) != state:
                sources[edge], next_edges[edge], heads[after] = state, heads[after], edge
                counts[after] += 1
                edge += 1


@kernel
def _search_backwards(
    graph: _ReverseGraph, queue: Buffer, came_from: Buffer, start_count: int
) -> tuple[int, int]:
    return search_graph(
        graph, _count_predecessors, _get_predecessor, is_never_goal,
        graph.visited, queue, came_from, start_count,
    )  # fmt: skip


def _count_predecessors(graph: _ReverseGraph, state: int) -> int:
    return len(graph.directions) + int(graph.counts[state])


def _get_predecessor(graph: _ReverseGraph, state: int, edge: int) -> int:
    """Return a predecessor or `NONE`. The list is read in order, so `edge` must count up by one."""
    rules, directions, visited, cursor, _counts, heads, next_edges, sources = graph
    if edge >= len(directions):
        cursor[0] = heads[state] if edge == len(directions) else next_edges[cursor[0]]
        return int(sources[cursor[0]])
    before = get_predecessor(rules, state, directions[edge])
    if before == BLOCKED or visited[before] or is_exit(rules, before):
        return NONE
    return before if get_successor(rules, before, directions[edge]) == state else NONE
