"""The types that describe an engine for teaching. The instances are in `lessons.py`."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple


class StepKind(Enum):
    """The kinds of step that have distinct sentences."""

    START = auto()
    ADD = auto()
    UPDATE = auto()
    REMOVE = auto()
    FOUND = auto()  # this and the next two are last steps
    NO_PATH = auto()
    STOPPED = auto()  # at the engine's limit of steps


class CodeLine(NamedTuple):
    code: str
    comment: str = ""


class Sentence(NamedTuple):
    """`text` may use {cell}, {parent}, {direction}, {distance}; in an open set {g}, {h}, {sum}."""

    text: str
    line: int  # of the pseudocode, from 0


class FrontierLabels(NamedTuple):
    """The labels of a frontier and its parts, as displayed beside the board."""

    name: str
    counts: str  # holds {visited} and {size}
    next_end: str  # the end from which nodes are removed
    far_end: str
    in_frontier: str  # a tile that is in it
    removed: str  # a tile that has left it


class TableLabels(NamedTuple):
    """The labels in the table of steps."""

    contents: str  # the last column's heading
    add: str
    remove: str
    update: str = ""


class QuizMessages(NamedTuple):
    ask_add: str
    ask_remove: str
    seen: str  # why a neighbour, {cell}, is not added from {current}
    not_next: str  # why {cell} is not the one to be removed


@dataclass(frozen=True)
class Lesson:
    """The texts are stored untranslated, and translated on display."""

    title: str
    summary: str
    colour: str  # the theme colour and line style of its engine family
    frontier: Literal["path stack", "stack", "queue", "open set"]
    labels: FrontierLabels
    table: TableLabels
    quiz: QuizMessages
    pseudocode: tuple[CodeLine, ...]
    sentences: Mapping[StepKind, Sentence]
    scores: str = ""  # which of g, h and f an open set shows; it is sorted by the last
    unmarks: bool = False  # whether a state that was removed may be added again
