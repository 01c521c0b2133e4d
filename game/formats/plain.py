"""Writes a maze as plain text: a 0/1 matrix, CSV, an array in C or Python, or ASCII."""

from collections.abc import Iterator

import numpy as np

from game.formats.printing.solution import describe_moves, needs_move_list
from game.formats.reading import read
from game.formats.text.grid import PATH_SYMBOL
from game.maze import Maze, tiles
from game.maze.blueprint import format_symbols
from game.maze.board import IntArray
from game.maze.tiles import Grid
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.search import Result


def write_matrix(maze: Maze) -> str:
    return _add_header_if_needed(maze, _format_digit_rows(maze, " "), "1", "# ")


def write_csv(maze: Maze) -> str:
    return _add_header_if_needed(maze, _format_digit_rows(maze, ","), "1", "# ")


def write_c(maze: Maze) -> str:
    rows = _format_digit_rows(maze, ",", "    {", "},")
    return _add_header_if_needed(
        maze, f"int maze[{maze.rows}][{maze.cols}] = {{\n{rows}}};\n", "1", "// "
    )


def write_python(maze: Maze) -> str:
    return _add_header_if_needed(
        maze, f"maze = [\n{_format_digit_rows(maze, ',', '    [', '],')}]\n", "1", "# "
    )


def write_ascii(maze: Maze, answer: Result | None = None) -> str:
    """Return `maze` in the symbols of a level file, with the path of `answer` if it is given."""
    symbols = maze.symbols if answer is None else overlay_path(maze, answer.path)
    grid = format_symbols(symbols)
    if answer is not None and needs_move_list(answer):  # marks cannot show waiting or turning back
        answer_text = describe_moves(answer).replace("\xa0×", " x")
        return _select_round_trip_text(
            maze, f"{next(_iter_header_lines(maze, '#'))}; answer: {answer_text}\n{grid}"
        )
    return _add_header_if_needed(maze, grid, "#", "")


def overlay_path(maze: Maze, path: IntArray) -> Grid:
    """Return a copy of `maze.symbols` with `PATH_SYMBOL` on each floor tile of `path`."""
    symbols = maze.symbols.copy()
    indices = tuple(path.T)
    symbols[indices] = np.where(symbols[indices] == tiles.FLOOR, ord(PATH_SYMBOL), symbols[indices])
    return symbols


def _format_digit_rows(maze: Maze, separator: str, prefix: str = "", suffix: str = "") -> str:
    """Return a line of 0/1 digits per row, joined by `separator`, between `prefix` and `suffix`."""
    row_template = f"{prefix}{separator.join('0' * maze.cols)}{suffix}\n".encode()
    lines = np.tile(np.frombuffer(row_template, np.uint8), (maze.rows, 1))
    lines[:, len(prefix) : len(prefix) + 2 * maze.cols : 2] += maze.terrain == tiles.WALL
    return lines.tobytes().decode()


def _add_header_if_needed(maze: Maze, grid: str, wall: str, comment_prefix: str) -> str:
    """Return `grid`, after a header if it needs one to round-trip to `maze`.

    The header states the `wall` symbol, and each of its lines begins with `comment_prefix`.
    """
    header = "".join(f"{comment_prefix}{line}\n" for line in _iter_header_lines(maze, wall))
    return _select_round_trip_text(maze, grid, header + grid)


def _select_round_trip_text(maze: Maze, *texts: str) -> str:
    """Return the first of `texts` that parses back to `maze`; raise `MazeError` if none does."""
    for text in texts:
        if _is_round_trip(text, maze):
            return text
    raise MazeError(_("This format would not read back as the same maze. Use a level file."))


def _iter_header_lines(maze: Maze, wall: str) -> Iterator[str]:
    """Yield the size, `wall` symbol, move rule and ends.

    The keywords belong to the format, so they are not translated.
    """
    yield f"size: {maze.rows}x{maze.cols}; wall: {wall}; moves: {maze.moves}"
    if wall != "#":
        yield "entry: row {}, col {}".format(*maze.entry)
        for exit in maze.exits:
            yield "exit: row {}, col {}".format(*exit)


def _is_round_trip(text: str, maze: Maze) -> bool:
    """Return whether `text` parses to the terrain, ends and move rule of `maze`."""
    try:
        copy = read(text).maze
    except MazeError:
        return False
    same_ends = copy.entry == maze.entry and set(copy.exits) == set(maze.exits)
    return same_ends and copy.moves == maze.moves and np.array_equal(copy.terrain, maze.terrain)
