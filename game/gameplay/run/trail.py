"""The thread behind the hero, as a stack: a move pushes a vertex, and retracing it pops one."""

import numpy as np

from game.gameplay.run.growable_array import GrowableArray
from game.gameplay.run.move_sequence import MoveSequence
from game.maze.board import IntArray
from game.maze.move import WAIT, Rules, get_hero_cell
from game.runtime.jit import Buffer, kernel


class Trail:
    """A persistent stack, so that undo needs no code of its own.

    A vertex is the run's step after the move that pushed it; the entry's vertex is 0. Only the top
    vertex and its depth are stored for each step. That determines the whole stack, because the
    vertex below `v` is the top at step `v - 1`.
    """

    def __init__(self) -> None:
        self._tops = GrowableArray(np.int32, [0])
        self._depths = GrowableArray(np.int32, [0])
        self._vertices = GrowableArray(np.int32, [0])
        self._unchanged_count = 0
        self.shrank = False  # in its last change

    @property
    def vertices(self) -> IntArray:
        """The current stack, from the entry to the hero."""
        return self._vertices.values

    def take_unchanged_count(self) -> int:
        """Return how many leading vertices are unchanged since the previous call."""
        unchanged_count, self._unchanged_count = self._unchanged_count, self._vertices.size
        return unchanged_count

    def sync(self, route: MoveSequence) -> None:
        """Update the stack after moves were either appended to `route` or removed from it."""
        first_step, old_size = self._tops.size - 1, self._vertices.size
        self._vertices.size, unchanged_count = _update_stack(
            abs(route.steps - first_step),
            route.board.rules,
            route.states,
            route.directions,
            not route.maze.taut,
            first_step,
            self._tops.resize(route.steps + 1),
            self._depths.resize(route.steps + 1),
            self._vertices.resize(route.steps + 1),
            old_size,
        )
        self.shrank = self._vertices.size < old_size
        self._unchanged_count = min(self._unchanged_count, unchanged_count)


@kernel
def _update_stack(
    rules: Rules,
    states: Buffer,
    directions: Buffer,
    can_retrace: bool,
    first_step: int,
    tops: Buffer,
    depths: Buffer,
    vertices: Buffer,
    old_size: int,
) -> tuple[int, int]:
    """Fill `tops` and `depths` after `first_step`, and rewrite the part of `vertices` that differs.

    `can_retrace` is false for a taut thread: it permits a move back only after a cut.
    Return the new size of `vertices`, and how many of its first `old_size` elements were kept.
    """
    for step in range(first_step, len(directions)):
        top, depth = tops[step], depths[step]
        if (
            can_retrace
            and top > 0
            and directions[step] == directions[top - 1] ^ 4  # the opposite direction
            and get_hero_cell(rules, states[step + 1]) == get_hero_cell(rules, states[top - 1])
        ):
            top, depth = tops[top - 1], depth - 1
        elif directions[step] != WAIT:
            top, depth = step + 1, depth + 1
        tops[step + 1], depths[step + 1] = top, depth
    top, depth = tops[-1], depths[-1]
    while depth >= old_size or vertices[depth] != top:
        vertices[depth], top, depth = top, tops[top - 1], depth - 1
    return depths[-1] + 1, depth + 1
