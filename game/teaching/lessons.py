"""One lesson for each engine: its pseudocode, and the words for its steps and its quiz.

A variant is written as its difference from the textbook search that it varies.
"""

from dataclasses import replace

from game.runtime.i18n import N_
from game.search import Result
from game.teaching.lesson import (
    CodeLine,
    FrontierLabels,
    Lesson,
    QuizMessages,
    Sentence,
    StepKind,
    TableLabels,
)
from game.teaching.replay.frontiers import OpenSet, PathStack, Queue, Stack
from game.teaching.replay.search_timeline import SearchTimeline

_BEGIN, _UNTIL_EMPTY, _TRACE_BACK = (
    N_("begin here"),
    N_("until it is empty"),
    N_("trace parents back"),
)
_RETURN_NONE = CodeLine("return none", N_("no path"))
_VISITED = N_("{cell} has been visited already.")


def _replace_lines(
    pseudocode: tuple[CodeLine, ...], replacements: dict[int, CodeLine]
) -> tuple[CodeLine, ...]:
    return tuple(replacements.get(number, line) for number, line in enumerate(pseudocode))


_DFS = Lesson(
    N_("Depth-first"),
    N_("Goes as deep as it can, and backs up at dead ends. The stack is the path."),
    "dfs",
    "path stack",
    FrontierLabels(
        N_("Stack"),
        N_("visited {visited} · stack {size}"),
        N_("top"),
        N_("bottom"),
        N_("on the stack"),
        N_("dead end"),
    ),
    TableLabels(N_("stack, bottom to top"), N_("push"), N_("pop")),
    QuizMessages(
        N_("Which cell is pushed or popped next?"),
        N_("Which cell is pushed or popped next?"),
        _VISITED,
        N_("Pop {current} first: it has no neighbour left to try."),
    ),
    (
        CodeLine("push(entry)", _BEGIN),
        CodeLine("while stack:", _UNTIL_EMPTY),
        CodeLine("  if top is exit: return", N_("the stack is the path")),
        CodeLine("  if top has a new n:", N_("unvisited neighbour")),
        CodeLine("    push(n)", N_("mark it, go deeper")),
        CodeLine("  else: pop()", N_("dead end: back up")),
        _RETURN_NONE,
    ),
    {
        StepKind.START: Sentence(N_("Push the entry, {cell}."), 0),
        StepKind.ADD: Sentence(
            N_("Push {cell}: the first unvisited neighbour of {parent}, {direction}."), 4
        ),
        StepKind.REMOVE: Sentence(
            N_("Pop {cell}: it has no unvisited neighbour, so back up to {parent}."), 5
        ),
        StepKind.FOUND: Sentence(N_("Push {cell}: it is the exit, and the stack is the path."), 2),
        StepKind.NO_PATH: Sentence(N_("Pop {cell}: the stack is empty, so there is no path."), 6),
    },
)

_DFS_UNMARK = replace(
    _DFS,
    title=N_("Depth-first, unmarking"),
    summary=N_("Backtracking that frees each cell it pops, so it may try a cell many times."),
    labels=_DFS.labels._replace(removed=N_("unmarked")),
    quiz=_DFS.quiz._replace(seen=N_("{cell} is on the stack, so it is still marked.")),
    pseudocode=_replace_lines(
        _DFS.pseudocode,
        {
            3: CodeLine("  if top has a next n:", N_("not on the stack")),
            5: CodeLine("  else: unmark(pop())", N_("it is free again")),
        },
    ),
    sentences={
        **_DFS.sentences,
        StepKind.ADD: Sentence(
            N_("Push {cell}: the next unmarked neighbour of {parent}, {direction}."), 4
        ),
        StepKind.REMOVE: Sentence(
            N_("Pop and unmark {cell}: every way on has been tried, so back up to {parent}."), 5
        ),
        StepKind.STOPPED: Sentence(
            N_("Stopped at {cell}: the limit of steps is reached, and no exit yet."), 1
        ),
    },
    unmarks=True,
)

_DFS_PUSH_ALL = replace(
    _DFS,
    title=N_("Depth-first, pushing all"),
    summary=N_("Pops a cell and pushes all its new neighbours: BFS with a stack for the queue."),
    frontier="stack",
    labels=_DFS.labels._replace(removed=N_("visited")),
    quiz=QuizMessages(
        N_("Which cell is pushed next?"),
        N_("Which cell is popped next?"),
        N_("{cell} has been pushed already."),
        N_("{cell} is number {rank} from the top, and the top leaves first."),
    ),
    pseudocode=_replace_lines(
        _DFS.pseudocode,
        {
            2: CodeLine("  c = pop()", N_("the newest cell")),
            3: CodeLine("  if c is exit: return", _TRACE_BACK),
            4: CodeLine("  for each new n of c:", N_("never pushed yet")),
            5: CodeLine("    push(n)", N_("its parent is c")),
        },
    ),
    sentences={
        StepKind.START: _DFS.sentences[StepKind.START],
        StepKind.ADD: Sentence(
            N_("Push {cell}: a neighbour of {parent} that was never pushed, {direction}."), 5
        ),
        StepKind.REMOVE: Sentence(N_("Pop {cell} from the top: it was pushed last."), 2),
        StepKind.FOUND: Sentence(
            N_("Pop {cell}: it is the exit, and its parents lead back to the entry."), 3
        ),
        StepKind.NO_PATH: Sentence(
            N_("Pop {cell}: it adds nothing and the stack is empty, so there is no path."), 6
        ),
    },
)

_BFS = Lesson(
    N_("Breadth-first"),
    N_("Spreads a step at a time, and stops when it adds an exit. Finds the fewest steps."),
    "bfs",
    "queue",
    FrontierLabels(
        N_("Queue"),
        N_("visited {visited} · queue {size}"),
        N_("front"),
        N_("rear"),
        N_("in the queue"),
        N_("visited"),
    ),
    TableLabels(N_("queue, front to rear"), N_("enqueue"), N_("dequeue")),
    QuizMessages(
        N_("Which cell joins the queue next?"),
        N_("Which cell leaves the queue next?"),
        _VISITED,
        N_("{cell} is number {rank} in the queue, and the front leaves first."),
    ),
    (
        CodeLine("enqueue(entry)", _BEGIN),
        CodeLine("while queue:", _UNTIL_EMPTY),
        CodeLine("  c = dequeue()", N_("the oldest cell")),
        CodeLine("  for each new n of c:", N_("unvisited neighbour")),
        CodeLine("    enqueue(n)", N_("its parent is c")),
        CodeLine("    if n is exit: return", _TRACE_BACK),
        _RETURN_NONE,
    ),
    {
        StepKind.START: Sentence(N_("Put the entry, {cell}, in the queue."), 0),
        StepKind.ADD: Sentence(
            N_("Add {cell} to the rear: an unvisited neighbour of {parent}, {direction}."), 4
        ),
        StepKind.REMOVE: Sentence(
            N_("Take {cell} from the front: it is {distance} from the entry."), 2
        ),
        StepKind.FOUND: Sentence(
            N_("Add {cell}: it is the exit, and its parents lead back to the entry."), 5
        ),
        StepKind.NO_PATH: Sentence(
            N_("Take {cell}: it adds nothing and the queue is empty, so there is no path."), 6
        ),
    },
)

_BFS_LATE = replace(
    _BFS,
    title=N_("Breadth-first, testing late"),
    summary=N_("Stops when it takes an exit from the queue. The same path, for a few more cells."),
    pseudocode=_replace_lines(
        _BFS.pseudocode,
        {
            3: CodeLine("  if c is exit: return", _TRACE_BACK),
            4: _BFS.pseudocode[3],
            5: _BFS.pseudocode[4],
        },
    ),
    sentences={
        **_BFS.sentences,
        StepKind.ADD: _BFS.sentences[StepKind.ADD]._replace(line=5),
        StepKind.FOUND: Sentence(
            N_("Take {cell}: it is the exit, and its parents lead back to the entry."), 3
        ),
    },
)

_ASTAR = Lesson(
    "A*",
    N_("Takes the least length so far plus a guess at the rest. Finds the least length."),
    "astar",
    "open set",
    FrontierLabels(
        N_("Open set"),
        N_("visited {visited} · open {size}"),
        N_("least f"),
        N_("greatest f"),
        N_("in the open set"),
        N_("visited"),
    ),
    TableLabels(N_("open set, least f first"), N_("add"), N_("take"), N_("update")),
    QuizMessages(
        N_("Which cell is added or updated next?"),
        N_("Which cell is taken from the open set next?"),
        N_("{cell} already has a way that is no longer than the one from {current}."),
        N_("{cell} has {score} = {own}, but another open cell has only {least}."),
    ),
    (
        CodeLine("open.add(entry)", _BEGIN),
        CodeLine("while open:", _UNTIL_EMPTY),
        CodeLine("  c = open.take_min()", N_("least f = g + h")),
        CodeLine("  if c is exit: return", _TRACE_BACK),
        CodeLine("  add each new n of c", N_("g so far, h still to go")),
        CodeLine("  update each nearer n", N_("a shorter way to it")),
        _RETURN_NONE,
    ),
    {
        StepKind.START: Sentence(N_("Add the entry, {cell}: the exit is at least {h} away."), 0),
        StepKind.ADD: Sentence(N_("Add {cell}, {direction} from {parent}: its f is {sum}."), 4),
        StepKind.UPDATE: Sentence(
            N_("Update {cell}: the way from {parent} is shorter, so g falls to {g}."), 5
        ),
        StepKind.REMOVE: Sentence(
            N_("Take {cell}: its f, {sum}, is the least in the open set."), 2
        ),
        StepKind.FOUND: Sentence(
            N_("Take {cell}: it is the exit, and no way can be shorter than {g}."), 3
        ),
        StepKind.NO_PATH: Sentence(
            N_("Take {cell}: it adds nothing and the set is empty, so there is no path."), 6
        ),
    },
    scores="ghf",
)

_DIJKSTRA = replace(
    _ASTAR,
    title=N_("Dijkstra’s algorithm"),
    summary=N_("Takes the least length so far: A* with no guess. Finds the least length."),
    labels=_ASTAR.labels._replace(next_end=N_("least g"), far_end=N_("greatest g")),
    table=_ASTAR.table._replace(contents=N_("open set, least g first")),
    pseudocode=_replace_lines(
        _ASTAR.pseudocode,
        {
            2: CodeLine("  c = open.take_min()", N_("least g")),
            4: CodeLine("  add each new n of c", N_("g is the length so far")),
        },
    ),
    sentences={
        **_ASTAR.sentences,
        StepKind.START: Sentence(N_("Add the entry, {cell}, with g = 0."), 0),
        StepKind.ADD: Sentence(N_("Add {cell}, {direction} from {parent}: its g is {g}."), 4),
        StepKind.REMOVE: Sentence(N_("Take {cell}: its g, {g}, is the least in the open set."), 2),
    },
    scores="g",
)

_GREEDY = replace(
    _ASTAR,
    title=N_("Greedy best-first"),
    summary=N_("Takes the cell that looks nearest to the exit. Quick, but easily fooled."),
    labels=_ASTAR.labels._replace(next_end=N_("least h"), far_end=N_("greatest h")),
    table=_ASTAR.table._replace(contents=N_("open set, least h first")),
    quiz=_ASTAR.quiz._replace(ask_add=N_("Which cell is added next?"), seen=_VISITED),
    pseudocode=_replace_lines(
        _ASTAR.pseudocode,
        {
            2: CodeLine("  c = open.take_min()", N_("least h")),
            4: CodeLine("  for each new n of c:", N_("unvisited neighbour")),
            5: CodeLine("    open.add(n)", N_("h guesses the rest")),
        },
    ),
    sentences={
        **_ASTAR.sentences,
        StepKind.ADD: Sentence(N_("Add {cell}, {direction} from {parent}: its h is {h}."), 5),
        StepKind.REMOVE: Sentence(N_("Take {cell}: its h, {h}, is the least in the open set."), 2),
        StepKind.FOUND: Sentence(
            N_("Take {cell}: it is the exit. The way is {g} long, and may not be the shortest."), 3
        ),
    },
    scores="h",
)

_TIMELINES: dict[str, type[SearchTimeline]] = {
    "path stack": PathStack,
    "stack": Stack,
    "queue": Queue,
    "open set": OpenSet,
}

LESSONS = {
    "dfs": _DFS,
    "dfs-unmark": _DFS_UNMARK,
    "dfs-push-all": _DFS_PUSH_ALL,
    "bfs": _BFS,
    "bfs-late": _BFS_LATE,
    "astar": _ASTAR,
    "dijkstra": _DIJKSTRA,
    "greedy": _GREEDY,
}


def create_timeline(result: Result) -> SearchTimeline:
    lesson = LESSONS[result.engine]
    return _TIMELINES[lesson.frontier](result, lesson)
