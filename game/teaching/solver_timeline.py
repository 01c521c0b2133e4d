"""The timeline of a student's solver, with its source code as the pseudocode.

Step 0 calls `solve`, each call of `maze.neighbours` is one step, and the last step is the outcome.
The solver's own stack or queue is not observable, so the list of calls serves as the frontier.
"""

from functools import cached_property

import numpy as np

from game.maze import Maze, tiles
from game.maze.board import IntArray
from game.runtime.i18n import N_, _
from game.runtime.text import to_printable
from game.search.buffers import NONE
from game.search.events import EventLog
from game.teaching.lesson import CodeLine, FrontierLabels
from game.teaching.marking.mark import Mark
from game.teaching.replay.timeline import Narration, SearchScore, Timeline
from game.teaching.solvers.solver import SolverRun
from game.teaching.wording import explain_impassable, format_position

_MAX_LINE_LENGTH = 120  # characters
_SENTENCES = {  # by whether a step is a read, and whether it is a repeat
    (False, False): N_("It asks for the neighbours of {cell}."),
    (False, True): N_("It asks for the neighbours of {cell} again: {times} times so far."),
    (True, False): N_("It reads {cell}."),
    (True, True): N_("It reads {cell} again: {times} times so far."),
}


class SolverTimeline(Timeline):
    colour = "accent"
    grows_rightwards = True
    labels = FrontierLabels(
        N_("Calls"),
        N_("cells {visited} · calls {size}"),
        N_("latest"),
        N_("first"),
        "",
        N_("asked about"),
    )

    def __init__(self, run: SolverRun, mark: Mark, maze: Maze) -> None:
        super().__init__(maze, _build_event_log(run, maze))
        self.run, self.mark, self._call_count = run, mark, len(run.calls.lines)
        if run.calls.are_reads:
            self.labels = FrontierLabels(
                N_("Reads"),
                N_("cells {visited} · reads {size}"),
                N_("latest"),
                N_("first"),
                "",
                N_("read"),
            )
        self.removed_at = self.added_at + 1  # a call is over by the next step
        self.max_frontier_size = self._call_count
        self.code = tuple(CodeLine(_format_source_line(line)) for line in run.source) or (
            CodeLine(""),
        )
        self.path = np.array(mark.positions if mark.is_correct else (), np.int32).reshape(-1, 2)
        firsts, times = _count_repeats(run.calls.positions, maze.cols)
        self._first_calls = np.append(0, firsts + 1)  # by node
        self._repeat_counts = np.append(0, times)
        self._distinct = np.cumsum(self._repeat_counts == 1, dtype=np.int32)

    @property
    def name(self) -> str:
        return self.run.name

    @property
    def score(self) -> SearchScore:
        steps = len(self.path) - 1 if len(self.path) else None
        return SearchScore(steps, self.mark.length, self.count_visited(self.last_step), None)

    @cached_property
    def depths(self) -> IntArray:
        """For each call, the number of distinct tiles so far, which determines its tile's shade."""
        return self._distinct

    def get_tile_numbers(self, nodes: IntArray) -> IntArray:
        """Return, for each of `nodes`, the number of the first call for the same tile."""
        return self._first_calls[nodes]

    def count_visited(self, step: int) -> int:
        return int(self._distinct[self.get_frontier_size(step)])

    def get_frontier_size(self, step: int) -> int:
        return min(step, self._call_count)

    def get_current_node(self, step: int) -> int:
        return self.get_frontier_size(step) or NONE

    def get_frontier_slice(self, step: int, first: int, count: int) -> list[int]:
        return list(range(self.get_frontier_size(step), 0, -1)[first : first + count])

    def get_frontier_rank(self, step: int, node: int) -> int:
        return self.get_frontier_size(step) - node

    def describe_node(self, step: int, node: int) -> str:
        times = self._repeat_counts[node]
        return _("again ×{times}").format(times=times) if times > 1 else _("new")

    def get_widest_detail(self) -> str:
        return _("again ×{times}").format(times=self._repeat_counts.max())

    def describe_step(self, step: int) -> Narration:
        if step == self.last_step:
            return Narration(self._describe_ending(), self.run.line - 1)
        if step == 0:
            text = _("solve(maze) begins. Each call of maze.neighbours is one step.")
            if self.run.calls.are_reads:
                text = _("solve begins. Each tile that it reads is one step.")
            return Narration(text, self._find_active_line(0))
        position = self.get_state(step).position
        sentence = _(_SENTENCES[self.run.calls.are_reads, bool(self._repeat_counts[step] > 1)])
        sentence = sentence.format(cell=format_position(position), times=self._repeat_counts[step])
        return Narration(
            f"{sentence} {explain_impassable(self.maze, position)}".strip(),
            self._find_active_line(step),
        )

    def explain_no_path(self) -> str:
        return self.mark.message

    def _describe_ending(self) -> str:
        if self.run.error:
            return self.run.error_with_line
        if not self._call_count:
            return _(
                "It neither calls maze.neighbours nor reads a tile, so there are no steps to show."
            )
        return (
            _("It returns no path.")
            if self.run.answer.claims_no_path
            else _("It returns its path.")
        )

    def _find_active_line(self, step: int) -> int:
        """Return the index of the line that made the call at `step`; at step 0, that of `def
        solve`.
        """
        if step:
            return int(self.run.calls.lines[step - 1]) - 1
        head = "def solve(", f"def {self.name}("
        heads = (n for n, line in enumerate(self.code) if line.code.lstrip().startswith(head))
        return next(heads, NONE)


def _build_event_log(run: SolverRun, maze: Maze) -> EventLog:
    """Return the calls of `run` as events.

    Only positions are known, so they are packed for an empty maze.
    """
    board = Maze(np.full_like(maze.terrain, tiles.FLOOR), maze.entry, maze.exits).create_board()
    rows, cols = np.vstack([np.array([maze.entry], np.int32), run.calls.positions]).T
    states = np.asarray(board.to_cell((rows, cols)), np.int32)
    nodes = np.arange(len(states), dtype=np.int32)
    return EventLog(board, states, np.full_like(nodes, NONE), nodes, removed=nodes[-1:])


def _format_source_line(line: str) -> str:
    """Return `line` truncated and with its indentation halved, to fit beside the board."""
    line = to_printable(line.expandtabs(4)[:_MAX_LINE_LENGTH]).rstrip()
    return line[(len(line) - len(line.lstrip())) // 2 :]


def _count_repeats(positions: IntArray, cols: int) -> tuple[IntArray, IntArray]:
    """Return, for each of `positions`, the index of its first occurrence and its occurrence count
    so far.
    """
    cells = positions[:, 0] * cols + positions[:, 1]
    by_tile = np.argsort(cells, kind="stable")
    run_starts = np.searchsorted(cells[by_tile], cells[by_tile])
    firsts, times = np.empty((2, len(cells)), np.int32)
    firsts[by_tile], times[by_tile] = by_tile[run_starts], np.arange(len(cells)) - run_starts + 1
    return firsts, times
