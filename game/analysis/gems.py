"""Whether one run can collect every gem and then finish, and by which route.

Within a strongly connected component of the state graph, a player can collect every gem without
risk. Only the moves that leave a component (a one-way, a slide, a key) are choices, so the question
is whether some chain of components contains all gems.
"""

import numpy as np

from game.analysis.graph import AnalysisLimitError, StateGraph
from game.maze import tiles
from game.maze.board import IntArray
from game.runtime.jit import Buffer, kernel
from game.runtime.jobs import checkpoint
from game.search import Result
from game.search.buffers import NONE

_MAX_SEARCH_NODES = 2**20  # edges between components, and then choices among them
_MAX_BITSET_BITS = 2**31  # components times gems
_MAX_ROUTED_GEMS = 24


def can_collect_all(graph: StateGraph) -> bool:
    return _find_component_chain(graph) is not None


def find_optimal_gem_route(graph: StateGraph) -> Result | None:
    """Return the shortest run through every gem, or None if there is none.

    The work doubles with each gem, so this raises `AnalysisLimitError` if there are many.
    """
    on_gems, gem_indices, count = _find_gem_vertices(graph)
    if count > _MAX_ROUTED_GEMS:
        raise AnalysisLimitError
    if len(set(gem_indices.tolist())) < count:
        return None
    tokens = np.zeros(graph.size, np.int32)
    tokens[on_gems] = 1 << gem_indices
    path = graph.find_path(graph.to_exit == 0, tokens=tokens)
    return None if path is None else graph.build_result(path)


def find_gem_route(graph: StateGraph) -> Result | None:
    """Return a run through every gem: the shortest if feasible, else a greedy one; or None."""
    try:
        return find_optimal_gem_route(graph)
    except AnalysisLimitError:
        if (plan := _find_component_chain(graph)) is None:
            return None
    (components, chain), uncollected, route = plan, graph.tiles == tiles.GEM, [0]

    def extend_route(goals: Buffer) -> None:
        path = graph.find_path(goals, start=route[-1])
        assert path is not None
        route.extend(path[1:].tolist())
        uncollected[np.isin(graph.tile_indices, graph.tile_indices[path])] = False

    for component in chain:
        while (goals := uncollected & (components == component)).any():
            extend_route(goals)
    extend_route(graph.to_exit == 0)
    return graph.build_result(np.array(route, np.int32))


def _find_gem_vertices(graph: StateGraph) -> tuple[Buffer, Buffer, int]:
    """Return the winnable vertices on gems, the gem index of each, and the number of gems."""
    gems = np.flatnonzero(graph.maze.terrain == tiles.GEM)
    on_gems = np.flatnonzero((graph.tiles == tiles.GEM) & (graph.to_exit != NONE))
    return on_gems, np.searchsorted(gems, graph.tile_indices[on_gems]), len(gems)


def _find_component_chain(graph: StateGraph) -> tuple[IntArray, list[int]] | None:
    """Return each vertex's component and a chain of components with all gems, or None."""
    if graph.reach.par is None:
        return None
    components, edges = _find_components(graph)
    on_gems, gem_indices, gem_count = _find_gem_vertices(graph)
    count = int(components[0]) + 1
    if len(edges) > _MAX_SEARCH_NODES or count * gem_count > _MAX_BITSET_BITS:
        raise AnalysisLimitError
    # Sets of gems are Python integers, a bit for each.
    own_gems, adjacency = [0] * count, [list[int]() for _ in range(count)]
    for component, gem in zip(components[on_gems].tolist(), gem_indices.tolist(), strict=True):
        own_gems[component] |= 1 << gem
    reachable_gems = own_gems.copy()  # in a component, or in any that it leads to
    for component, successor in edges.tolist():
        adjacency[component].append(successor)
        reachable_gems[component] |= reachable_gems[successor]
    chain: list[int] = []
    visited: set[tuple[int, int]] = set()
    stack = [(count - 1, (1 << gem_count) - 1, 0)]  # a component, the gems missing, and its depth
    while stack:
        component, missing, depth = stack.pop()
        if missing & ~reachable_gems[component] or (component, missing) in visited:
            continue
        checkpoint()
        if len(visited) == _MAX_SEARCH_NODES:
            raise AnalysisLimitError
        visited.add((component, missing))
        chain[depth:] = [component]
        if not (missing := missing & ~own_gems[component]):
            return components, chain
        stack += [(successor, missing, depth + 1) for successor in adjacency[component]]
    return None


def _find_components(graph: StateGraph) -> tuple[IntArray, Buffer]:
    """Return each vertex's component, and the sorted edges between winnable components.

    An edge always leads to a lower number, so the start's component has the highest.
    """
    successors = graph.successors
    components = np.full(graph.size, NONE, np.int32)
    _run_tarjan(
        2 * graph.size, successors.ravel(), components, *np.zeros((5, graph.size), np.int32)
    )
    leaves = (successors != NONE) & (components[successors] != components[:, None])
    sources, targets = np.nonzero(leaves)[0], successors[leaves]
    pairs = (components[sources].astype(np.int64) << 32 | components[targets])[
        graph.to_exit[targets] >= 0
    ]
    return components, np.stack(np.divmod(np.unique(pairs), 1 << 32), axis=1)


@kernel
def _run_tarjan(
    successors: Buffer,
    components: Buffer,
    order: Buffer,  # for each vertex, its discovery time, from 1
    low_link: Buffer,  # the earliest vertex without a component that it is known to lead to
    next_edge: Buffer,  # how many of its moves were tried
    path: Buffer,
    stack: Buffer,  # the vertices that were discovered and have no component yet
) -> None:
    """Tarjan's algorithm: a vertex that leads back to no earlier one completes a component."""
    width = len(successors) // len(components)
    order[0] = low_link[0] = discovery_count = depth = stack_size = 1
    count = 0
    while depth:
        vertex = path[depth - 1]
        if next_edge[vertex] < width:
            successor = successors[vertex * width + next_edge[vertex]]
            next_edge[vertex] += 1
            if successor != NONE and not order[successor]:
                discovery_count += 1
                order[successor] = low_link[successor] = discovery_count
                path[depth] = stack[stack_size] = successor
                depth += 1
                stack_size += 1
            elif successor != NONE and components[successor] == NONE:
                low_link[vertex] = min(low_link[vertex], order[successor])
            continue
        depth -= 1
        if low_link[vertex] < order[vertex]:
            low_link[path[depth - 1]] = min(low_link[path[depth - 1]], low_link[vertex])
            continue
        while components[vertex] == NONE:
            stack_size -= 1
            components[stack[stack_size]] = count
        count += 1
