"""Parses and validates the order in which a search tries the directions."""

import re
import unicodedata
from collections.abc import Sequence

from game.maze import COMPASS, MOVE_RULES, Direction, Maze
from game.maze.directions import parse_move_rule
from game.runtime.errors import MazeError
from game.runtime.i18n import _

_ALIASES = {
    Direction.E: "e r east right → 东 右",
    Direction.S: "s d south down ↓ 南 下",
    Direction.W: "w l west left ← 西 左",
    Direction.N: "n u north up ↑ 北 上",
    Direction.SE: "↘",
    Direction.SW: "↙",
    Direction.NW: "↖",
    Direction.NE: "↗",
}
DIRECTION_WORDS = {
    word: direction for direction, words in _ALIASES.items() for word in words.split()
}
_WORD = re.compile("|".join(sorted(DIRECTION_WORDS, key=len, reverse=True)))


def parse_order(text: str, moves: str = "4") -> tuple[Direction, ...]:
    """Parse `text`, such as `E,S,W,N`, `right down left up` or `RDLU`, or raise `MazeError`."""
    text = unicodedata.normalize("NFKC", text).lower().strip()
    if parse_move_rule(moves) != "4":
        text = _join_compound_words(text)
    names = re.findall(r"\w+", text) or re.findall("[←-↙]", text)  # between words, → means "then"
    groups = [_parse_directions(name) for name in names]
    if len(groups) == 1:
        return validate_order(groups[0], moves)
    return validate_order(list(map(_combine_directions, names, groups)), moves)


def format_order(order: Sequence[Direction]) -> str:
    return ",".join(direction.name for direction in order if direction in COMPASS)


def validate_order(order: Sequence[Direction] | None, moves: str) -> tuple[Direction, ...]:
    """Return `order`, or the default order of `moves` if it is None.

    Raises `MazeError` unless `order` contains each direction of `moves` exactly once.
    """
    if order is None:
        return MOVE_RULES[moves]
    default_order = MOVE_RULES[parse_move_rule(moves)]
    order = [direction for direction in order if direction != Direction.WAIT]
    if sorted(order) != sorted(default_order):
        message = _("The order must name each of the {count} directions once, such as {example}.")
        raise MazeError(
            message.format(count=len(default_order), example=format_order(default_order))
        )
    return tuple(map(Direction, order))


def get_ordered_actions(maze: Maze, order: Sequence[Direction] | None) -> tuple[Direction, ...]:
    """Return the directions of `order`, followed by `WAIT` if `maze` has a minotaur."""
    return validate_order(order, maze.moves) + maze.actions[len(maze.directions) :]


def _join_compound_words(text: str) -> str:
    """Join `south east` or `south-east` into one word, if `text` has another separator."""
    if len(re.findall("[,;]", text)) >= len(COMPASS) - 1:
        return re.sub(r"[\s-]", "", text)
    return re.sub(r"(?<=\w)-(?=\w)", "", text) if " " in text else text


def _parse_directions(name: str) -> list[Direction]:
    words = _WORD.findall(name)
    if "".join(words) != name:
        raise _create_direction_error(name)
    return [DIRECTION_WORDS[word] for word in words]


def _combine_directions(name: str, parts: list[Direction]) -> Direction:
    """Return the only direction in `parts`, or the diagonal between two."""
    if len(parts) == 1:
        return parts[0]
    rows, cols = (sum(part.offset[axis] for part in parts) for axis in (0, 1))
    if len(parts) > 2 or not abs(rows) == abs(cols) == 1:
        raise _create_direction_error(name)
    return Direction.from_offset((rows, cols))


def _create_direction_error(name: str) -> MazeError:
    message = _("{name} is not a direction. Use N, E, S, W, or NE and the like for diagonals.")
    return MazeError(message.format(name=repr(name)[:40]))
