"""The priority queue of `best_first`: lowest priority first, and newest first among equals.

The textbook keeps every node in a binary heap, at logarithmic cost per node. In a maze that is
mostly wasted, because only a few priorities occur at a time: on a 4-way grid, a step towards the
exit leaves f = g + h unchanged, and a step away adds 2. So nodes of equal priority are kept in a
*bucket*, a linked stack with O(1) push and pop, and the heap holds whole buckets.

Two buckets stay outside the heap, since nearly every new node belongs to one of them:

- the *current* bucket, of the lowest priority, from which nodes are popped;
- the *spare* bucket, of the most recently used other priority.

Suppose that the current bucket has f = 10, and the popped node has neighbours with f = 10, 12 and
12. The first joins the current bucket and is popped next. The other two form the spare bucket,
which enters the heap only when a third priority occurs or the current bucket is empty. The heap may
therefore hold several buckets of one priority; the newest is popped first, so the order is exact.

An array of buckets indexed by priority (Dial's algorithm) would be simpler, but needs small integer
priorities, and diagonals cost √2. `heapq` cannot be compiled without allocation.

Kernels cannot mutate a tuple, so `push` and `pop` return the new `Buckets`.
"""

from typing import NamedTuple

from game.runtime.jit import Buffer
from game.search.buffers import NONE


class BucketHeap(NamedTuple):
    below: Buffer  # for each node, the next node in its bucket
    tops: Buffer  # a binary heap of buckets, each stored as its top node
    priorities: Buffer  # the priority of each bucket in `tops`


# The top node and priority of the current bucket, the same for the spare, and the heap size.
Buckets = tuple[int, int, int, int, int]
EMPTY: Buckets = (NONE, NONE, NONE, NONE, 0)


def is_empty(buckets: Buckets) -> bool:
    return buckets[0] == NONE and buckets[2] == NONE and buckets[4] == 0


def push(heap: BucketHeap, buckets: Buckets, node: int, priority: int) -> Buckets:
    """Add `node` with `priority`, and return the new value of `buckets`."""
    top, lowest, spare, spare_priority, size = buckets
    if priority == lowest:
        heap.below[node] = top
        return node, lowest, spare, spare_priority, size
    if priority == spare_priority:
        heap.below[node] = spare
        return top, lowest, node, spare_priority, size
    heap.below[node] = NONE
    if priority < lowest:  # only in greedy search: A*'s priorities never fall
        return node, priority, spare, spare_priority, _push_bucket(heap, size, top, lowest)
    return top, lowest, node, priority, _push_bucket(heap, size, spare, spare_priority)


def pop(heap: BucketHeap, buckets: Buckets) -> tuple[int, Buckets]:
    """Remove the newest node of lowest priority. Return it and the new value of `buckets`."""
    top, lowest, spare, spare_priority, size = buckets
    if top == NONE:
        size = _push_bucket(heap, size, spare, spare_priority) - 1
        top, lowest, spare, spare_priority = heap.tops[0], heap.priorities[0], NONE, NONE
        _remove_root(heap, size)
    return top, (int(heap.below[top]), lowest, spare, spare_priority, size)


def _push_bucket(heap: BucketHeap, size: int, top: int, priority: int) -> int:
    """Push the bucket `top` unless it is empty, as the newest of its `priority`; return the heap
    size.
    """
    if top == NONE:
        return size
    tops, priorities, slot = heap.tops, heap.priorities, size
    while slot and priority <= priorities[(slot - 1) >> 1]:
        parent = (slot - 1) >> 1
        tops[slot], priorities[slot] = tops[parent], priorities[parent]
        slot = parent
    tops[slot], priorities[slot] = top, priority
    return size + 1


def _remove_root(heap: BucketHeap, size: int) -> None:
    """Remove the root, leaving `size` buckets, and sift the last bucket down from the root."""
    tops, priorities, slot = heap.tops, heap.priorities, 0
    while 2 * slot + 1 < size:
        child = 2 * slot + 1
        child += _is_before(heap, child + 1, child)
        if not _is_before(heap, child, size):
            break
        tops[slot], priorities[slot] = tops[child], priorities[child]
        slot = child
    tops[slot], priorities[slot] = tops[size], priorities[size]


def _is_before(heap: BucketHeap, first: int, second: int) -> bool:
    """Return whether slot `first` has a lower priority than `second`, or an equal one and a newer
    node.
    """
    newer = heap.tops[first] > heap.tops[second]
    return bool(heap.priorities[first] - newer < heap.priorities[second])
