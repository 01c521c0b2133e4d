"""Chooses among the candidate parses of a file, or raises a question for the user.

A reader never guesses. It lists each `ParseCandidate` with its evidence and calls
`choose_candidate`, or raises `AmbiguousError` if it has no evidence. A candidate is identified by
the options that select it, so the command line, Python and the window all answer a question in the
same way: by reading again with those options.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple, TypeVar

from game.runtime.errors import MazeError
from game.runtime.i18n import _

T = TypeVar("T")


class Evidence(IntEnum):
    NONE = 0  # merely possible
    CONVENTION = 1  # the usual meaning; decisive unless contradicted
    HINT = 2  # could be coincidence; enough to ask, never to decide
    PROOF = 3  # stated in the file, or too regular to be coincidence


class ParseCandidate(NamedTuple):
    label: str
    options: dict[str, Any]  # keywords of `ReadOptions`
    evidence: Evidence = Evidence.NONE


class AmbiguousError(MazeError):
    """The file has several parses. `candidates` lists them, most likely first."""

    def __init__(self, question: str, candidates: Iterable[ParseCandidate] = ()) -> None:
        super().__init__(question)
        self.question, self.candidates = question, list(candidates)
        options = [candidate.options for candidate in self.candidates]
        self.picks = [option for option in options if "pick" in option]
        self.key = str(options)  # identifies the question in any language


def choose_candidate(question: str, candidates: Iterable[ParseCandidate]) -> dict[str, Any]:
    """Return the options of the decisive one of `candidates`, or raise with `question`.

    A candidate is decisive if its evidence is `CONVENTION` or `PROOF`, and exceeds all others'. The
    error is an `AmbiguousError`.
    """
    best, *others = ranked = sorted(candidates, key=lambda candidate: -candidate.evidence)
    decisive = best.evidence in (Evidence.CONVENTION, Evidence.PROOF)
    if decisive and all(other.evidence < best.evidence for other in others):
        return best.options
    raise AmbiguousError(question, ranked)


def select_maze(mazes: Sequence[T], pick: int | None) -> T:
    """Return the only one of `mazes`, or number `pick` (from 1); else raise `AmbiguousError`."""
    message = _("There are several mazes ({count}). Choose one with --pick, counting from 1.")
    numbers = range(1, len(mazes) + 1)
    if len(mazes) > 1 and pick not in numbers:
        candidates = (
            ParseCandidate(_("Maze {number}").format(number=n), {"pick": n}) for n in numbers
        )
        raise AmbiguousError(message.format(count=len(mazes)), candidates)
    return mazes[pick - 1 if pick and len(mazes) > 1 else 0]
