"""The tiles that the player has seen in a maze with fog."""

import numpy as np

from game.gameplay.run.growable_array import GrowableArray
from game.gameplay.run.move_sequence import MoveSequence
from game.maze import Maze
from game.maze.move import Rules, get_hero_cell, get_stop_cell
from game.runtime.jit import Buffer, kernel

_DISTANT_ROW = -(1 << 20)  # a row whose disc overlaps no maze


class Visibility:
    """Reveals a disc of radius `maze.fog` around every tile that the hero crosses."""

    def __init__(self, maze: Maze) -> None:
        self.seen = np.zeros(maze.terrain.shape, np.bool_)
        self._maze = maze
        rows = np.arange(maze.fog + 1)
        self._spans = np.sqrt((maze.fog + 0.5) ** 2 - rows**2).astype(np.int32)  # half-widths
        self._reveal_order = np.empty(maze.terrain.size, np.int32)  # flat indices, for undo
        count = _reveal_disc_kernel(
            maze.fog**2, *self._get_buffers(), 0, *maze.entry, _DISTANT_ROW, 0
        )
        self._counts = GrowableArray(np.int32, [count])  # of seen tiles, after each step
        self._changed_rows = range(0)

    def take_changed_rows(self) -> range:
        """Return a range that includes every row of `seen` changed since the previous call."""
        rows, self._changed_rows = self._changed_rows, range(0)
        return rows

    def sync(self, route: MoveSequence) -> None:
        """Update `seen` after moves were either appended to `route` or removed from it."""
        counts, first_step = self._counts.values, min(self._counts.size - 1, route.steps)
        old_count = int(counts[-1])
        self.seen.ravel()[self._reveal_order[counts[first_step] : old_count]] = False
        _reveal_along_moves(
            (route.steps - first_step) * self._maze.fog,
            route.board.rules,
            route.states,
            route.directions,
            first_step,
            self._counts.resize(route.steps + 1),
            *self._get_buffers(),
        )
        first, stop = sorted((old_count, int(self._counts.values[-1])))
        if first < stop:
            cells, earlier = self._reveal_order[first:stop], self._changed_rows
            rows = [int(cell) // self._maze.cols for cell in (cells.min(), cells.max())]
            rows += [earlier[0], earlier[-1]] if earlier else []
            self._changed_rows = range(min(rows), max(rows) + 1)

    def _get_buffers(self) -> tuple[Buffer, Buffer, Buffer, int]:
        return self._spans, self.seen.ravel(), self._reveal_order, self._maze.cols


def _reveal_disc(
    spans: Buffer,
    seen: Buffer,
    reveal_order: Buffer,
    cols: int,
    count: int,
    row: int,
    col: int,
    previous_row: int,
    previous_col: int,
) -> int:
    """Mark the disc around `(row, col)` in `seen`, append new cells to `reveal_order`, and
    return its new `count`.

    The disc around `(previous_row, previous_col)` is already marked and is skipped, so a step costs
    time proportional to the disc's perimeter instead of its area.
    """
    radius = len(spans) - 1
    for line in range(max(row - radius, 0), min(row + radius + 1, len(seen) // cols)):
        span = spans[abs(line - row)]
        known = spans[abs(line - previous_row)] if abs(line - previous_row) <= radius else -1
        column = max(col - span, 0)
        while column <= min(col + span, cols - 1):
            if abs(column - previous_col) <= known:
                column = previous_col + known
            elif not seen[line * cols + column]:
                seen[line * cols + column], reveal_order[count] = True, line * cols + column
                count += 1
            column += 1
    return count


_reveal_disc_kernel = kernel(_reveal_disc)


@kernel
def _reveal_along_moves(
    rules: Rules,
    states: Buffer,
    directions: Buffer,
    first_step: int,
    counts: Buffer,
    spans: Buffer,
    seen: Buffer,
    reveal_order: Buffer,
    cols: int,
) -> None:
    width = cols + 2
    for step in range(first_step, len(directions)):
        cell, end = get_hero_cell(rules, states[step]), get_hero_cell(rules, states[step + 1])
        stop = get_stop_cell(rules, states[step], directions[step])
        count, sliding = counts[step], True
        while sliding or cell != end:
            ahead = cell + rules.offsets[directions[step]] if sliding else end
            row, col = ahead // width - 1, ahead % width - 1
            count = _reveal_disc(
                spans,
                seen,
                reveal_order,
                cols,
                count,
                row,
                col,
                cell // width - 1,
                cell % width - 1,
            )
            cell, sliding = ahead, sliding and ahead != stop
        counts[step + 1] = count
