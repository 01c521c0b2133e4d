"""The result of marking one answer, and the coordinate conventions that it may follow."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from game.maze import Position
from game.runtime.i18n import _
from game.teaching.marking.answers import Answer


@dataclass(frozen=True)
class Mark:
    verdict: Literal["shortest", "valid", "wrong", "error"]
    reason: str
    first_wrong: int | None = None  # an index into the answer's positions
    correct_with: tuple[str, ...] = ()  # the conventions under which a wrong answer would be right
    positions: tuple[Position, ...] = field(default=(), repr=False)  # in Clew's convention
    length: float | None = None  # of a correct path
    step: int | None = None  # of the engine's replay, at which a wrong order diverges from it
    kind: Literal["", "longer", "unchecked", "no path", "key"] = ""  # why it is `valid`

    @property
    def is_correct(self) -> bool:
        return self.verdict in ("shortest", "valid")

    @property
    def message(self) -> str:
        if not self.correct_with:
            return self.reason
        text = _("{reason} It would be right with {conventions}.")
        return text.format(reason=self.reason, conventions=_(" and ").join(self.correct_with))


class Convention(NamedTuple):
    """How a position is written. The default is Clew's: `(row, col)`, counted from 0."""

    count_from: int = 0
    xy: bool = False  # whether the column comes first

    def resolve_for_answer(self, answer: Answer) -> "Convention":
        """Return the convention of `answer`, whose own heading (`col,row`) overrides `xy`."""
        return self if answer.xy is None else self._replace(xy=answer.xy)

    def convert_positions(self, written: tuple[Position, ...]) -> tuple[Position, ...]:
        """Convert `written` from this convention to Clew's."""
        if self == Convention():
            return written
        base = self.count_from
        return tuple((b - base, a - base) if self.xy else (a - base, b - base) for a, b in written)

    def convert_message(self, message: str) -> str:
        """Convert each `(row,col)` in `message` from Clew's convention to this one."""

        def convert(match: re.Match[str]) -> str:
            row, col = (int(number) + self.count_from for number in match.groups())
            return f"({col},{row})" if self.xy else f"({row},{col})"

        return re.sub(r"\((-?\d+),(-?\d+)\)", convert, message)

    def describe_differences(self, default: "Convention", answer: Answer) -> list[str]:
        """Return each difference from `default`, with the option that selects it."""
        differences, default = [], default.resolve_for_answer(answer)
        if self.count_from != default.count_from:
            text = _("rows and columns counted from {first} (--count-from {first})")
            differences.append(text.format(first=self.count_from))
        if self.xy != default.xy:
            option = _("x before y (--xy)") if self.xy else _("row before column (no --xy)")
            differences.append(
                option if answer.xy is None else _("its heading the other way round")
            )
        return differences


CONVENTIONS = tuple(Convention(base, xy) for xy in (False, True) for base in (0, 1))
