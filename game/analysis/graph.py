"""The reachable states as an explicit graph.

A *vertex* is an index into `Reachability.states`, so vertex 0 is the start. Listing the edges costs
memory, but lets an analysis remove some of them, or track more than the state.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.analysis.reachability import Reachability
from game.maze import Maze
from game.maze.board import IntArray
from game.maze.masks import Mask
from game.maze.move import BLOCKED, Rules, get_successor, is_exit
from game.runtime.jit import Buffer, kernel
from game.search import Result
from game.search.breadth_first import search_graph
from game.search.buffers import NONE
from game.search.result import reconstruct_path

_MAX_VERTICES = 2**24  # also when each is multiplied by the sets of gems


class AnalysisLimitError(Exception):
    """An analysis would exceed its limit of time or memory, so its result is unknown."""


class _TokenGraph(NamedTuple):
    """The product of the graph and the sets of tokens. A node is `vertex << bits | held tokens`."""

    successors: Buffer
    width: int
    goals: Buffer
    tokens: Buffer
    bits: int


class StateGraph:
    def __init__(self, maze: Maze, reach: Reachability) -> None:
        self.maze, self.reach, self.size = maze, reach, len(reach.states)

    @cached_property
    def successors(self) -> IntArray:
        """By vertex and action, the vertex that the move leads to, or `NONE`."""
        if self.size > _MAX_VERTICES:
            raise AnalysisLimitError
        board, states = self.reach.board, self.reach.states
        vertex_of = np.empty(board.state_count, np.int32)
        vertex_of[states] = np.arange(self.size, dtype=np.int32)
        successors = np.empty((self.size, len(board.actions)), np.int32)
        self.reach.run_kernel(_list_moves, vertex_of, successors.ravel())
        return successors

    @cached_property
    def tile_indices(self) -> IntArray:
        """For each vertex, the index of the hero's tile in the flattened grid."""
        rows, cols = self.reach.board.get_hero_positions(self.reach.states).T
        return np.asarray(rows * self.maze.cols + cols)

    @cached_property
    def tiles(self) -> NDArray[np.uint8]:
        """For each vertex, the tile under the hero."""
        return self.maze.terrain.ravel()[self.tile_indices]

    @cached_property
    def to_exit(self) -> IntArray:
        return self.reach.steps_to_exit[self.reach.states]

    def find_path(
        self,
        goals: Mask,
        *,
        start: int = 0,
        successors: IntArray | None = None,
        tokens: IntArray | None = None,
    ) -> IntArray | None:
        """Return the vertices of a shortest path from `start` to any of `goals`, or None.

        `successors` may replace the graph's own, to remove edges. `tokens` has a bit for each item
        that lies on a vertex, and the path must collect them all. Raises `AnalysisLimitError` if
        the vertices times the sets of tokens exceed `_MAX_VERTICES`.
        """
        successors = self.successors if successors is None else successors
        tokens = np.zeros(self.size, np.int32) if tokens is None else tokens
        bits = int(tokens.max()).bit_length()
        if (size := self.size << bits) > _MAX_VERTICES:
            raise AnalysisLimitError
        visited, (queue, came_from) = np.zeros(size, np.bool_), np.empty((2, size), np.int32)
        queue[0] = start << bits | tokens[start]
        graph = _TokenGraph(successors.ravel(), successors.shape[1], goals, tokens, bits)
        _count, goal = _search_with_tokens(size // 2, graph, visited, queue, came_from)
        if goal == NONE:
            return None
        return reconstruct_path(goal, queue[: goal + 1], came_from) >> bits

    def build_result(self, vertices: IntArray) -> Result:
        return Result.from_states(self.maze, self.reach.board, self.reach.states[vertices])


@kernel
def _list_moves(
    rules: Rules, directions: Buffer, states: Buffer, vertex_of: Buffer, successors: Buffer
) -> None:
    """Fill `successors` with the vertex that each of `directions` leads to from `states`."""
    edge_index = 0
    for state in states:
        is_terminal = is_exit(rules, state)
        for direction in directions:
            successor = BLOCKED if is_terminal else get_successor(rules, state, direction)
            successors[edge_index] = NONE if successor == BLOCKED else vertex_of[successor]
            edge_index += 1


@kernel
def _search_with_tokens(
    graph: _TokenGraph, visited: Buffer, queue: Buffer, came_from: Buffer
) -> tuple[int, int]:
    return search_graph(graph, _count_edges, _get_neighbour, _is_goal, visited, queue, came_from, 1)


def _count_edges(graph: _TokenGraph, node: int) -> int:
    return graph.width


def _get_neighbour(graph: _TokenGraph, node: int, edge: int) -> int:
    vertex = graph.successors[(node >> graph.bits) * graph.width + edge]
    held = node & (1 << graph.bits) - 1
    return NONE if vertex == NONE else int(vertex << graph.bits | held | graph.tokens[vertex])


def _is_goal(graph: _TokenGraph, node: int) -> bool:
    return bool(graph.goals[node >> graph.bits] and not ~node & (1 << graph.bits) - 1)
