"""Infers the entry and exit of a maze in which they are not marked."""

import operator
from typing import Any

import numpy as np

from game.maze import tiles
from game.maze.directions import Position
from game.maze.masks import Mask, get_border_values, to_grid
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _

_GAP_NOTES = (
    N_("The entry is {position}, a gap in the outer wall."),
    N_("The exit is {position}, a gap in the outer wall."),
)
_CORNER_NOTES = N_("The entry is {position}, a corner."), N_("The exit is {position}, a corner.")
_FIRST_OPEN_NOTES = (
    N_("The entry is {position}, the first open tile."),
    N_("The exit is {position}, the first open tile."),
)
_LAST_OPEN_NOTES = (
    N_("The entry is {position}, the last open tile."),
    N_("The exit is {position}, the last open tile."),
)
_MISSING_MESSAGES = (
    N_("Nothing marks the entry, and no corner or gap can stand in for it. Give it with --from."),
    N_("Nothing marks the exit, and no corner or gap can stand in for it. Give it with --to."),
    N_("Nothing marks the ends, and no corner or gap can stand in. Give --from and --to."),
)


class MissingEndError(MazeError):
    """An end could not be inferred. `symbols` holds the walls and the known end, if any."""

    def __init__(self, walls: Mask, entry: Position | None, exit: Position | None) -> None:
        super().__init__(
            _(_MISSING_MESSAGES[1 if entry is not None else 0 if exit is not None else 2])
        )
        self.end = "entry" if entry is None else "exit"
        self.symbols = to_grid(~walls)
        self.known: dict[str, Position] = {}
        for end, position, tile in (("entry", entry, tiles.ENTRY), ("exit", exit, tiles.EXIT)):
            if (point := to_position(position)) and is_open(walls, point):
                self.known[end] = point
                self.symbols[point] = tile


def infer_ends(
    walls: Mask,
    entry: Position | None = None,
    exit: Position | None = None,
    *,
    any_open: bool = False,
    border: int = 0,
    marked: bool = False,
) -> tuple[Position, Position, tuple[str, ...]]:
    """Return the entry, the exit, and a note for each that was inferred from `walls`.

    The defaults are gaps in the outer wall, or else the top left and bottom right corners inside
    it. An end is never moved off a corner that is a wall, as that could make an unsolvable maze
    solvable. `any_open` allows any open tile, for pictures and terrain maps, which have no such
    convention. `border` is the width of an outer wall that Clew added. `marked` means that the
    known end comes from the file, whose author intended a specific gap for the other.

    Raises `MissingEndError` if an end cannot be inferred.
    """
    ends = [entry, exit]
    if entry is not None and exit is not None:
        return entry, exit, ()
    if walls.all():
        raise MazeError(_("Every tile is a wall. Open some, or say which symbol is the wall."))
    inner_walls = walls[border : len(walls) - border, border : walls.shape[1] - border]
    given = to_position(entry) or to_position(exit)
    known = given and (given[0] - border, given[1] - border)
    candidates = _find_default_ends(inner_walls, known, any_open, marked)
    notes = []
    for end_index in (0, 1):
        if ends[end_index] is None:
            # If the known end is at this end's default position, swap the two defaults.
            is_taken = (default := candidates[end_index]) and default[0] == known
            if (
                candidate := candidates[1 - end_index if is_taken else end_index]
            ) and not inner_walls[candidate[0]]:
                ends[end_index] = position = candidate[0][0] + border, candidate[0][1] + border
                notes.append(_(candidate[1][end_index]).format(position=position))
    entry, exit = ends
    if entry is None or exit is None:
        raise MissingEndError(walls, entry, exit)
    return entry, exit, tuple(notes)


def _find_default_ends(
    walls: Mask, known: Position | None, any_open: bool, marked: bool
) -> list[tuple[Position, tuple[str, str]] | None]:
    """Return the default entry and exit of `walls`, each with its notes, or None if ambiguous.

    `known` is the end that was given, if any. `any_open` and `marked` are as for `infer_ends`.
    """
    rows, cols = walls.shape
    gaps = find_outer_gaps(walls) if is_walled(walls) else []
    if (
        known is not None
        and len(free := [gap for gap in gaps if not _is_adjacent(gap, known)]) == 1
    ):
        return [(free[0][0], _GAP_NOTES)] * 2
    if len(gaps) == 2 and not (marked and known and not any_open):
        return [(gaps[0][0], _GAP_NOTES), (gaps[1][-1], _GAP_NOTES)]
    if any_open:
        first, last = int(walls.argmin()), walls.size - 1 - int(walls.ravel()[::-1].argmin())
        return [(divmod(first, cols), _FIRST_OPEN_NOTES), (divmod(last, cols), _LAST_OPEN_NOTES)]
    depth = 1 if gaps else 0  # the thickness of the outer wall
    while not gaps and get_border_values(walls[depth : rows - depth, depth : cols - depth]).all():
        depth += 1
    corners = [(depth, depth), (rows - 1 - depth, cols - 1 - depth)]
    at_corner = [next((gap[0] for gap in gaps if _is_adjacent(gap, end)), None) for end in corners]
    if len(gaps) > 1 or (gaps and known is None and not any(at_corner)):
        return [None, None]  # ambiguous: a gap is an end, but it is unknown which
    return [
        (gap, _GAP_NOTES) if gap else (end, _CORNER_NOTES)
        for gap, end in zip(at_corner, corners, strict=True)
    ]


def _is_adjacent(gap: list[Position], position: Position) -> bool:
    return bool(np.abs(np.subtract(gap, position)).sum(1).min() <= 1)


def to_position(end: Any) -> Position | None:
    """Convert `end` to a pair of integers, or return None if it is not one."""
    try:
        row, col = map(operator.index, end)
    except (TypeError, ValueError):
        return None
    return row, col


def is_open(walls: Mask, position: Position) -> bool:
    row, col = position
    return 0 <= row < walls.shape[0] and 0 <= col < walls.shape[1] and not walls[row, col]


def is_walled(walls: Mask) -> bool:
    """Return whether the border of `walls` is wall, except for two tiles or a small fraction."""
    rows, cols = walls.shape
    if min(rows, cols) < 3 or not walls[:: rows - 1, :: cols - 1].all():
        return False
    return bool(np.count_nonzero(~get_border_values(walls)) <= max(2, (rows + cols) // 5))


def find_outer_gaps(walls: Mask) -> list[list[Position]]:
    """Return the gaps in the border of `walls` in row-major order, each as a list of tiles."""
    rows, cols = walls.shape
    sides = [[(row, int(col)) for col in np.flatnonzero(~walls[row])] for row in (0, rows - 1)]
    sides += [[(int(row), col) for row in np.flatnonzero(~walls[:, col])] for col in (0, cols - 1)]
    gaps: list[list[Position]] = []
    for tile in (tile for side in sides for tile in side):
        if gaps and _is_adjacent(gaps[-1][-1:], tile):
            gaps[-1].append(tile)
        else:
            gaps.append([tile])
    return sorted(gaps)
