"""A search's steps as a text table, for comparison with a manual trace."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import chain

from game.maze import State
from game.runtime import jobs
from game.runtime.i18n import _
from game.runtime.text import measure_terminal_width, pad_to_width
from game.search import Result
from game.search.buffers import NONE
from game.search.events import Change
from game.teaching.lessons import create_timeline
from game.teaching.replay.search_timeline import SearchTimeline
from game.teaching.wording import format_length, format_state

_MAX_STEPS_WITH_CONTENTS = 2000  # a longer table gives only the size of the frontier
_MAX_LISTED_NODES = 16


def format_step_table(result: Result) -> Iterator[str]:
    """Return the lines of the table of steps for `result`."""
    return format_table_lines(create_timeline(result))


def format_table_lines(timeline: SearchTimeline) -> Iterator[str]:
    widths = [
        max(measure_terminal_width(heading), measure_terminal_width(widest)) + 2
        for heading, widest in zip(
            get_headings(timeline), _get_widest_cells(timeline), strict=False
        )
    ]
    for row in chain([get_headings(timeline)], iterate_rows(timeline)):
        yield "".join(map(pad_to_width, row, [*widths, 0])).rstrip()


def get_headings(timeline: SearchTimeline) -> list[str]:
    contents = (
        _(timeline.lesson.table.contents) if timeline.last_step < _MAX_STEPS_WITH_CONTENTS else ""
    )
    scores = timeline.lesson.scores
    return [_("step"), _("action"), _("cell"), _("from"), *scores, _("size"), contents]


def iterate_rows(
    timeline: SearchTimeline, max_nodes: int = _MAX_LISTED_NODES
) -> Iterator[list[str]]:
    """Yield one row per step, matching `get_headings`.

    The last cell lists up to `max_nodes` nodes.
    """
    verbs, size = _get_verbs(timeline), 0
    format_node = lru_cache(4096)(partial(_format_node, timeline))  # a node stays for many rows
    for step in range(timeline.last_step + 1):
        jobs.checkpoint(step / (timeline.last_step + 1))
        change, node = timeline.get_event(step)
        size += (change is Change.ADD) - (change is Change.REMOVE)
        parent = NONE if change is Change.REMOVE else timeline.get_parent(node)
        yield [
            str(step + 1),
            verbs[change],
            format_node(node),
            "" if parent == NONE else format_node(parent),
            *map(format_length, timeline.get_scores(node).values()),
            str(size),
            _format_frontier(timeline, step, max_nodes, format_node)
            if timeline.last_step < _MAX_STEPS_WITH_CONTENTS
            else "",
        ]


def _format_node(timeline: SearchTimeline, node: int) -> str:
    state = timeline.get_state(node)
    return _format_cell(state, timeline.get_crate_tag(node), timeline.get_thread_tag(node))


def _format_cell(state: State, crate_tag: str, thread_tag: str) -> str:
    return format_state(state) + (crate_tag and f"${crate_tag}") + thread_tag


def _get_verbs(timeline: SearchTimeline) -> dict[Change, str]:
    labels = timeline.lesson.table
    return {
        Change.ADD: _(labels.add),
        Change.REMOVE: _(labels.remove),
        Change.UPDATE: _(labels.update),
    }


def _get_widest_cells(timeline: SearchTimeline) -> list[str]:
    """Return, for each column except the last, a text at least as wide as any of its cells."""
    tags = timeline.get_widest_crate_tag(), timeline.get_widest_thread_tag()
    cell = _format_cell(timeline.get_widest_state(), *tags)
    verb = max(_get_verbs(timeline).values(), key=measure_terminal_width)
    scores = [timeline.get_widest_score()] * len(timeline.lesson.scores)
    return [str(timeline.last_step + 1), verb, cell, cell, *scores, str(timeline.max_frontier_size)]


def _format_frontier(
    timeline: SearchTimeline, step: int, max_nodes: int, format_node: Callable[[int], str]
) -> str:
    nodes = timeline.get_frontier_slice(step, 0, max_nodes)
    texts = list(map(format_node, nodes))
    if timeline.get_frontier_size(step) > len(texts):
        texts.append("...")
    return " ".join(reversed(texts) if timeline.grows_rightwards else texts)
