"""The par and the number of solutions of a level after an edit, for many edits at once.

Every edit gets its own breadth-first search with the one move rule, so the results are exact under
every rule. Three optimisations make a sweep fast:

- An edit between wall and floor changes one tile code, so it patches a board in place, and reuses
  that board's state table. Any other edit builds a new board.
- In a maze of only walls and floor, the distances of the unedited level prove that most edits
  change nothing.
- The kernel releases the GIL, so several threads search at once.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from game.analysis.reachability import Reachability
from game.analysis.shortest_paths import ShortestPaths
from game.maze import Blueprint, Board, Maze, Position, State, move, tiles
from game.maze.limits import MAX_TABLE_STATES, TooManyStatesError
from game.maze.masks import Mask
from game.maze.move import BLOCKED, Rules, get_successor, is_exit
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.jit import Buffer, kernel
from game.runtime.jobs import Job, checkpoint
from game.search.buffers import NONE, allocate_search_buffers, to_direction_array
from game.search.tuning import create_visited_array, search_states

Edit: TypeAlias = dict[Position, int]  # the new symbol at each position that changes

_MAX_COUNT = 2**61  # a count of solutions saturates here
_MAX_BIG_COUNT_TILES, _MAX_BIG_COUNT = 2**18, 10**4000  # Python refuses to print more digits
_MAX_THREADS = 4
_MIN_REPLACED_TABLE = 2**13  # states; a mostly empty table above this is slow to clear
_PATCH_CODES = {tiles.WALL: move.WALL, tiles.FLOOR: move.OPEN}


class Evaluation(NamedTuple):
    par: int | None  # None if the level is unwinnable or not `checked`
    solutions: int | None  # the winning paths of `par` moves; None if they were not counted
    checked: bool = True  # false if the level has too many states

    def describe(self) -> str:
        """Return a translated phrase such as "par 15, solutions 2"."""
        if self.par is None:
            return _("no way out") if self.checked else _("not checked")
        count = format_count(self.solutions) if self.solutions else _("not checked")
        return _("par {par}, solutions {count}").format(par=self.par, count=count)


UNWINNABLE, NOT_CHECKED = Evaluation(None, 0), Evaluation(None, None, checked=False)


def apply_edit(level: Blueprint, edit: Edit) -> Blueprint:
    symbols = level.symbols.copy()
    for position, tile in edit.items():
        symbols[position] = tile
    return replace(level, symbols=symbols)


def evaluate_maze(
    maze: Maze, max_states: int = MAX_TABLE_STATES, board: Board | None = None
) -> Evaluation:
    """Return the par of `maze` and its solutions, which are None from `_MAX_COUNT` on.

    Pass a `board` of `maze` that was already searched to reuse its memoised moves.
    """
    return _search_board(board or maze.create_board(), maze.start, max_states)


def count_solutions(maze: Maze, evaluation: Evaluation) -> int | None:
    """Return the exact number of solutions of `maze`, given its `evaluation`.

    Returns None if that is too much work.
    """
    if evaluation.par and evaluation.solutions is None:
        return count_many_solutions(maze)
    return evaluation.solutions


def count_many_solutions(maze: Maze) -> int | None:
    """Count with arbitrary precision, which is slower. Return None if `maze` is too large."""
    with suppress(TooManyStatesError):
        if maze.terrain.size <= _MAX_BIG_COUNT_TILES:
            return count if (count := ShortestPaths(maze).count) < _MAX_BIG_COUNT else None
    return None


def format_count(count: int) -> str:
    """Format `count` in full up to 9 digits, and otherwise as a lower bound such as >10^12."""
    return f"{count:,}" if count < 10**9 else f">10^{len(str(count - 1)) - 1}"


class EditEvaluator:
    """Evaluates edits of `level`, which need not be playable itself.

    An edit that leaves more than about `max_states` states to search is `NOT_CHECKED`.
    """

    def __init__(self, level: Blueprint, max_states: int = MAX_TABLE_STATES) -> None:
        self.level, self._max_states = level, max_states
        self._maze = _create_maze(level)
        self.base = evaluate_maze(self._maze, max_states) if self._maze else None
        self._boards: dict[int, Board] = {}  # by worker index

    def evaluate_all(self, edits: Sequence[Edit]) -> list[Evaluation | None]:
        """Return a result for each of `edits`: None if the edited level is not playable."""
        results: list[Evaluation | None] = [self.base] * len(edits)
        indices = [index for index, edit in enumerate(edits) if not self.is_neutral(edit)]
        queue = iter(indices)  # shared by the workers

        def run_worker(worker_index: int) -> None:
            for index in queue:
                checkpoint(index / len(edits))
                results[index] = self._evaluate(edits[index], worker_index)

        thread_count = min(os.cpu_count() or 1, _MAX_THREADS, len(indices))
        worker_jobs = [
            Job(lambda index=index: run_worker(index), initial_wait=0)  # type: ignore[misc]
            for index in range(1, thread_count)
        ]
        try:
            run_worker(0)
            for job in worker_jobs:
                job.get_result()
        finally:
            for job in worker_jobs:
                job.cancel()
        return results

    def is_neutral(self, edit: Edit) -> bool:
        """Return true only if `edit` is known, without a search, to leave `base` unchanged."""
        if len(edit) != 1 or self._neutral_tiles is None:
            return not edit
        return self._is_patch(edit) and bool(self._neutral_tiles[next(iter(edit))])

    @cached_property
    def _neutral_tiles(self) -> Mask | None:
        """In a solvable plain maze, the walls and floor that no path of par moves could cross."""
        maze = self._maze
        if not (maze and self.base and self.base.par and maze.create_board().rules.plain):
            return None
        reach = Reachability(maze.create_board(), maze.start)
        from_start, to_exit = (
            reach.board.to_grid_view(steps)
            for steps in (reach.steps_from_start, reach.steps_to_exit)
        )
        # Behind an exit or a wall, the distance to an exit is unknown, so its lower bound is 0.
        is_wall, far = maze.terrain == tiles.WALL, self.base.par + 1
        from_start = np.where(from_start == NONE, far, from_start)
        to_exit = np.where(is_wall, far, np.maximum(to_exit, 0))
        before, after = (
            np.minimum.reduce(list(_iterate_neighbour_views(maze, steps, far)))
            for steps in (from_start, to_exit)
        )
        min_steps = np.where(is_wall, before + 2 + after, from_start + to_exit)
        return np.asarray(min_steps > self.base.par)

    def _is_patch(self, edit: Edit) -> bool:
        symbols = self.level.symbols
        return all(
            tile in _PATCH_CODES and int(symbols[position]) in _PATCH_CODES
            for position, tile in edit.items()
        )

    def _evaluate(self, edit: Edit, worker_index: int) -> Evaluation | None:
        """Evaluate `edit`, by patching the board of worker `worker_index` if that is possible."""
        if not (self._maze and self._is_patch(edit)):
            maze = _create_maze(apply_edit(self.level, edit))
            return evaluate_maze(maze, self._max_states) if maze else None
        maze = self._maze
        board = self._boards.pop(worker_index, None) or (
            Board(maze.terrain, maze.tile_types, maze.exits, maze).create_instance()
        )
        _write_codes(board, edit)
        evaluation = _search_board(board, maze.start, self._max_states)
        _write_codes(board, {position: int(maze.terrain[position]) for position in edit})
        if table := board.rules.table:
            if board.state_count > max(_MIN_REPLACED_TABLE, 16 * table.size[0]):
                board = board.create_instance()
            else:
                table.slots[:] = table.successors[:] = table.size[:] = 0
        self._boards[worker_index] = board
        return evaluation


def _create_maze(level: Blueprint) -> Maze | None:
    try:
        return Maze.from_blueprint(level)
    except MazeError:
        return None


def _iterate_neighbour_views(maze: Maze, values: Buffer, outside: int) -> Iterator[Buffer]:
    """Yield, for each direction of `maze`, the grid of each tile's neighbour in `values`."""
    padded = np.pad(values, 1, constant_values=outside)
    for down, across in (direction.offset for direction in maze.directions):
        yield padded[1 + down :, 1 + across :][: maze.rows, : maze.cols]


def _write_codes(board: Board, edit: Edit) -> None:
    for position, tile in edit.items():
        board.rules.tiles[board.to_cell(position)] = _PATCH_CODES[tile]


def _search_board(board: Board, start: State, max_states: int) -> Evaluation:
    """Return the evaluation of `board` from `start`; `NOT_CHECKED` beyond `max_states`."""
    packed, directions = board.pack_state(start), to_direction_array(board.actions)

    def run_search() -> tuple[int, int]:
        _visited, queue, came_from = allocate_search_buffers(board)
        by_state = np.empty(len(queue), np.int32), np.empty(len(queue), np.int64)
        buffers = create_visited_array(board), queue, came_from, *by_state
        return board.run_kernel(_count_shortest_paths, directions, packed, *buffers)

    try:
        par, count = board.run_with_table_growth(run_search, max_states)
    except TooManyStatesError:
        return NOT_CHECKED
    if par == NONE:
        return UNWINNABLE
    return Evaluation(int(par), int(count) if count < _MAX_COUNT else None)


@kernel
def _count_shortest_paths(
    rules: Rules,
    directions: Buffer,
    start: int,
    visited: Buffer,
    queue: Buffer,
    came_from: Buffer,
    depths: Buffer,
    counts: Buffer,
) -> tuple[int, int]:
    """Return par or `NONE`, and the number of shortest paths, saturated at `_MAX_COUNT`."""
    size, goal = search_states(rules, directions, start, visited, queue, came_from, True)
    if goal == NONE:
        return NONE, 0
    depths[start], counts[start] = 0, 1
    for index in range(1, size):
        depths[queue[index]], counts[queue[index]] = depths[queue[came_from[index]]] + 1, 0
    par, total = int(depths[queue[goal]]), 0
    for index in range(size):
        state = queue[index]
        if depths[state] < par:
            for direction in directions:
                after = get_successor(rules, state, direction)
                # `came_from` now holds each state's last parent, so parallel moves count once.
                if (
                    after != BLOCKED
                    and depths[after] > depths[state]
                    and (counts[after] == 0 or came_from[after] != state)
                ):
                    counts[after] = min(counts[after] + counts[state], _MAX_COUNT)
                    came_from[after] = state
        elif depths[state] == par and is_exit(rules, state):
            total = min(total + counts[state], _MAX_COUNT)
    return par, total
