"""Pairs each answer with its exercise, when every student has a different maze."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from game.formats.source import read_file_bytes
from game.maze import Direction
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line
from game.search import ENGINES
from game.search.order import format_order, parse_order

_EXPLICIT_NUMBER = re.compile(
    r"(?<![a-z])(?:exercise|ex|maze|练习|迷宫)[-_. #:]{0,2}(\d{1,9})(?![\dx×]| ?[x×] ?\d)"
)
# A number with another meaning: a week, a version, a date, or the suffix of a second download.
_OTHER_NUMBER = re.compile(
    r"(?:(?<![a-z])(?:week|wk|w|homework|hw|lab|assignment|task|part|group|class|section|year|v|ver"
    r"|day|quiz|test|unit|chapter|lesson|page|question|problem|screenshot|scan|untitled|document"
    r"|version|rev|try|attempt|draft|final|copy)|作业|实验|版本|副本|第)[-_. ]?\d+(?:\.\d+)*"
    r"|\(\d+\)|\d{4}[-_.]\d\d?[-_.]\d\d?|\d\d?[-_.]\d\d?[-_.]\d{4}"
)
# A number that a word follows, as in `3rd` or `3班`, counts something else. One that follows a
# Latin letter may be part of a user name, as in `jsmith2`.
_BARE_NUMBER = re.compile(r"(?<![\da-zß-ɏ])\d{1,9}(?![^\W_])")
_ORDER_COMMENT = re.compile(rb"# --order ([A-Z,]+)\s")


def format_exercise_comment(order: Sequence[Direction], engines: Sequence[str]) -> bytes:
    """Return the first line of an exercise's level file, which records `order` and `engines`."""
    options = "".join(f" --engine {engine}" for engine in engines)
    return f"# --order {format_order(order)}{options}\n".encode()


def read_exercise_parts(path: Path) -> list[str]:
    """Return the names of the parts that the exercise at `path` asks for, if it records them."""
    words = read_file_bytes(path).partition(b"\n")[0].decode(errors="replace").split()
    engines = [name for option, name in pairwise(words) if option == "--engine" and name in ENGINES]
    return [f"{engine} {kind}" for kind in ("path", "table") for engine in engines]


def read_exercise_order(source: str, moves: str) -> tuple[Direction, ...] | None:
    """Return the direction order recorded in the file `source`, if it fits the rule `moves`."""
    if source.endswith(".toml"):
        with suppress(MazeError):
            if match := _ORDER_COMMENT.match(read_file_bytes(Path(source))):
                return parse_order(match[1].decode(), moves)
    return None


class ExerciseSet:
    """Level files whose names end in a number, such as `exercise-07.toml`."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._by_number: dict[int, Path] = {}
        for path in paths:
            numbers = re.findall(r"\d+", path.stem)
            if numbers and (other := self._by_number.setdefault(int(numbers[-1]), path)) != path:
                message = _("{first} and {second} have the same number. Rename one.")
                first, second = to_single_line(other.name), to_single_line(path.name)
                raise MazeError(message.format(first=first, second=second))
        if not self._by_number:
            raise MazeError(
                _("The folder contains no level files with a number, such as exercise-07.toml.")
            )

    def find_exercise(self, name: str, text: str = "") -> Path:
        """Return the exercise that an answer states, in its `name` or at the top of its `text`.

        Raise `MazeError` if they state no exercise, an unknown one, or several.
        """
        name, title = (unicodedata.normalize("NFKC", part).lower() for part in (name, text[:200]))
        bare = set(map(int, _BARE_NUMBER.findall(_OTHER_NUMBER.sub(" ", name))))
        numbers = set(map(int, _EXPLICIT_NUMBER.findall(name))) or bare & self._by_number.keys()
        # In a text, "maze" is as likely to be followed by a size or a row of tiles.
        numbers |= set(
            map(int, _EXPLICIT_NUMBER.findall(title.replace("maze", "").replace("迷宫", "")))
        )
        if len(numbers) > 1:
            message = _(
                "The answer names both exercise {first} and exercise {second}. Keep one number."
            )
            raise MazeError(message.format(first=min(numbers), second=max(numbers)))
        if not numbers:
            message = _(
                "The file name gives no exercise number. Put one after a hyphen, as in "
                "ada-07.txt, or begin the file with “Exercise 7”."
            )
            raise MazeError(message)
        if (number := numbers.pop()) not in self._by_number:
            raise MazeError(_("There is no exercise {number}.").format(number=number))
        return self._by_number[number]
