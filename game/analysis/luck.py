"""The exact probability that a random walker wins, which measures whether a level needs thought.

The walker chooses uniformly among the moves that change the state and are not caught. It never
returns to its previous state while it has another choice.

That rule makes the walker's future depend on its last move, so the dynamic programme has a value
for each edge of the state graph. With `n` steps left,

    value(u → v, n) = (total(v, n - 1) - value(v → u, n - 1)) × weight(u → v)
    total(u, n)     = the sum of value(u → v, n) over all v

where `weight` is 1 / the number of choices at `v`. Subtracting the reverse edge from the total
costs one operation for each edge, where summing the permitted edges would cost several. All edges
into `v` that have no reverse share one value. The others are listed in pairs, whose two values are
updated together. Every pass writes its array in order, which is much faster than scattered sums.
"""

from typing import NamedTuple

import numpy as np

from game.analysis.graph import AnalysisLimitError, StateGraph
from game.runtime.jit import UNSIGNED, Buffer, kernel
from game.search.buffers import NONE

MOVES_PER_PAR = 5  # the walker's move limit, as a multiple of par
# Limits on edges × steps. The higher one applies to boards with a state table.
_MAX_WORK, _MAX_PUZZLE_WORK = 2**24, 2**29
_BATCH_WORK = 2**20  # vertices × steps between two checkpoints of a job


class _EdgePairs(NamedTuple):
    """The edges that have a reverse, sorted by their lower vertex. Parallel edges are merged."""

    tail: Buffer
    head: Buffer  # of the two ends, only this one can be a dead end
    out_weight: Buffer  # of tail → head
    back_weight: Buffer  # of head → tail
    forbidden_weight: Buffer  # `out_weight`, or 0 at a dead end, where the walker may turn back


class _Recurrence(NamedTuple):
    """The formula's constants. `values` holds a 0, one value for each vertex, then two per pair."""

    terms: Buffer  # by vertex and action, the index of that edge's value
    weights: Buffer  # by vertex, the weight of an edge into it that has no reverse
    exits: Buffer
    pairs: _EdgePairs


def compute_luck(graph: StateGraph) -> float:
    """Return the probability of winning within `MOVES_PER_PAR` × par moves.

    Raises `AnalysisLimitError` if `graph` is too large.
    """
    reach = graph.reach
    if not reach.par:
        return float(reach.par == 0)
    step_count = MOVES_PER_PAR * reach.par
    work = graph.size * len(reach.board.actions) * step_count
    if work > (_MAX_PUZZLE_WORK if reach.board.has_state_table else _MAX_WORK):
        raise AnalysisLimitError
    recurrence = _build_recurrence(graph)
    pairs = recurrence.pairs
    # Vertices are in BFS order, so those that can be reached in n moves are a prefix.
    depths = reach.steps_from_start[reach.states]
    limits = np.searchsorted(depths, np.arange(step_count, dtype=np.int32)[::-1], "right")
    pair_limits = np.searchsorted(np.minimum(pairs.tail, pairs.head), limits.astype(np.uint32))
    totals, values = np.zeros(graph.size), np.zeros(1 + graph.size + 2 * len(pairs.tail))
    totals[recurrence.exits] = 1
    batch_size = _BATCH_WORK // graph.size + 1
    for first in range(0, step_count, batch_size):
        batch = slice(first, first + batch_size)
        _add_steps(work // 4, limits[batch], pair_limits[batch], recurrence, totals, values)
    return min(float(totals[0]) / int(np.count_nonzero(graph.successors[0] > 0)), 1.0)


def format_percent(probability: float) -> str:
    """Format `probability` to two significant digits, such as 8.3% or 0.07%."""
    return "<0.001%" if 0 < probability < 1e-5 else f"{float(f'{100 * probability:.2g}'):g}%"


def _build_recurrence(graph: StateGraph) -> _Recurrence:
    successors, size = graph.successors.ravel(), graph.successors.size
    # Unsigned indices spare compiled code the check for negative ones.
    terms, choices = np.zeros(size, np.uint32), np.zeros(graph.size, np.uint8)
    pairs = _EdgePairs(*np.empty((2, size // 2), np.uint32), *np.empty((3, size // 2)))
    pair_count = _list_terms(4 * size, successors, graph.to_exit, choices, terms, pairs)
    return _Recurrence(
        terms,
        1 / np.maximum(choices, 1),
        np.flatnonzero(graph.to_exit == 0),
        _EdgePairs(*(column[:pair_count] for column in pairs)),
    )


@kernel
def _list_terms(
    successors: Buffer, to_exit: Buffer, choices: Buffer, terms: Buffer, pairs: _EdgePairs
) -> int:
    """Fill `choices` by vertex, then `terms` and `pairs`. Return the number of pairs."""
    size, width, pair = len(to_exit), len(successors) // len(to_exit), 0
    for vertex in range(size):
        for slot in range(vertex * width, (vertex + 1) * width):
            choices[vertex] += (successors[slot] != NONE) & (successors[slot] != vertex)
    for source in range(size):
        for slot in range(source * width, (source + 1) * width):
            target = successors[slot]
            if target < 0 or target == source or to_exit[target] == NONE:
                continue
            back_count, back_slot = _find_edges(successors, width, target, source)
            if not back_count:
                terms[slot] = 1 + target
            elif source < target:
                out_count, out_slot = _find_edges(successors, width, source, target)
                if slot != out_slot:
                    continue
                tail, head = source, target
                if choices[tail] == out_count:
                    tail, out_count, out_slot, head, back_count, back_slot = (
                        head, back_count, back_slot, tail, out_count, out_slot,
                    )  # fmt: skip
                terms[out_slot], terms[back_slot] = 1 + size + 2 * pair, 2 + size + 2 * pair
                onward_count = choices[head] - back_count
                pairs.tail[pair], pairs.head[pair] = tail, head
                pairs.out_weight[pair] = out_count / (onward_count or back_count)
                pairs.back_weight[pair] = back_count / (choices[tail] - out_count)
                pairs.forbidden_weight[pair] = pairs.out_weight[pair] if onward_count else 0.0
                pair += 1
    return pair


def _find_edges(successors: Buffer, width: int, source: int, target: int) -> tuple[int, int]:
    """Return the number of edges from `source` to `target`, and the slot of the last one."""
    count, last_slot = 0, NONE
    for action in range(width):
        slot = (source * width + action) & UNSIGNED
        count += successors[slot] == target
        last_slot = slot if successors[slot] == target else last_slot
    return count, last_slot


@kernel
def _add_steps(
    limits: Buffer, pair_limits: Buffer, recurrence: _Recurrence, totals: Buffer, values: Buffer
) -> None:
    """Advance one step for each of `limits`, at the vertices and the pairs below the limit."""
    terms, weights, exits, (tail, head, out_weight, back_weight, forbidden_weight) = recurrence
    size, width = len(totals), len(terms) // len(totals)
    vertex_values, pair_values = values[1:], values[1 + size :]
    for step in range(len(limits)):
        for vertex in range(limits[step - 1] if step else size):
            vertex_values[vertex] = totals[vertex] * weights[vertex]
        for pair in range(pair_limits[step]):
            out, back = pair_values[2 * pair], pair_values[2 * pair + 1]
            pair_values[2 * pair] = (
                totals[head[pair]] * out_weight[pair] - back * forbidden_weight[pair]
            )
            pair_values[2 * pair + 1] = (totals[tail[pair]] - out) * back_weight[pair]
        if width == 4:  # a constant width lets the compiler unroll the sum
            _sum_terms(terms, 4, values, totals, limits[step])
        elif width == 5:
            _sum_terms(terms, 5, values, totals, limits[step])
        else:
            _sum_terms(terms, width, values, totals, limits[step])
        for vertex in exits:
            totals[vertex] = 1.0


def _sum_terms(terms: Buffer, width: int, values: Buffer, totals: Buffer, limit: int) -> None:
    for vertex in range(limit & UNSIGNED):
        total = values[terms[vertex * width]]
        for action in range(1, width):
            total += values[terms[vertex * width + action]]
        totals[vertex] = total
