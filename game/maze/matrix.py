"""Validates a matrix passed from Python, and formats the error messages for any matrix."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.maze.limits import check_size
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line


def to_wall_mask(rows: Any) -> NDArray[np.bool_]:
    """Return the wall mask of `rows`, nested lists or an array of 0 and 1, or raise `MazeError`."""
    shape_error = MazeError(_("A matrix is a list of rows, each a list of 0 and 1."))
    try:
        check_size(len(rows), len(rows[0]))
        lengths = [len(row) for row in rows]
    except (TypeError, LookupError):
        raise shape_error from None
    for row, length in enumerate(lengths):
        if length != lengths[0]:
            raise MazeError(format_row_length_error(row, length, lengths[0]))
    try:
        matrix = np.asarray(rows)
    except ValueError:
        raise shape_error from None
    if matrix.ndim != 2:
        raise shape_error
    if matrix.dtype.kind not in "biuf":  # one string would turn every number into text
        matrix = np.asarray(rows, dtype=object)
    walls: NDArray[np.bool_] = matrix == 1
    if (invalid := ~walls & (matrix != 0)).any():
        row, col = divmod(int(invalid.argmax()), lengths[0])
        raise MazeError(format_value_error(row, col, matrix.item(row, col)))
    return walls


def format_row_length_error(row: int, count: int, expected: int) -> str:
    message = _("Row {row} has {count} tiles, but row 0 has {expected}. Make them equal.")
    return message.format(row=row, count=count, expected=expected)


def format_value_error(row: int, col: int, value: object) -> str:
    message = _("Row {row}, column {col}: {value} is neither 0 (floor) nor 1 (wall).")
    return message.format(row=row, col=col, value=to_single_line(repr(value), 40))
