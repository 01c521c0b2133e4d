"""Reads a program's output as an answer, without its prompts and its drawings of the maze."""

import re
from collections import defaultdict
from collections.abc import Iterator

from game.maze import Maze
from game.runtime.errors import MazeError
from game.teaching.marking.answers import Answer, read_answer

# From a verb to the colon or question mark that ends the prompt, or else to the end of the line.
_PROMPT = re.compile(
    r"(?:(?<![^\s:?>])(?:please )?(?:enter|input|type|give|provide|how many)\b|请?输入)"
    r"(?:\([^()\n]{0,80}\)|[^:?>\uff1a\uff1f\n]){0,200}+(?:[:?>\uff1a\uff1f]+|$)",
    re.IGNORECASE | re.MULTILINE,
)
# Typed input would have ended each line, so prompts such as `Rows: Start: End: ` run together.
_LABEL = r"[^\W\d][^:?\n]{0,60}"
_BARE_PROMPTS = re.compile(
    rf"^ *(?:{_LABEL}\? *|(?:(?!{_LABEL}\d, ?\d){_LABEL}: *(?={_LABEL}[:?]))+"
    rf"(?:(?![^:\n]{{0,30}}(?:path|route|length|steps|moves|distance)){_LABEL}[:?])?)+",
    re.IGNORECASE | re.MULTILINE,
)
_LENGTH_LINE = re.compile(r"\s*(?![01]\s*$)[0-9]{1,9}\s*")  # 0 and 1 may stand for false and true


def iterate_candidates(output: str, maze: Maze) -> Iterator[Answer | MazeError]:
    """Yield the answer in `output`, a program's output for `maze`, or why it cannot be read.

    In a tiny maze, part of a path can look like a drawing (`0 0`, `0 1`). So further candidates
    omit only the first drawing, only the last, and none.
    """
    lines = _BARE_PROMPTS.sub("", _PROMPT.sub("", output)).split("\n")
    drawings = _find_drawings(lines, maze)
    for starts in dict.fromkeys((drawings, drawings[:1], drawings[-1:], ())):
        omitted = {start + row for start in starts for row in range(maze.rows)}
        kept = ["" if index in omitted else line for index, line in enumerate(lines)]
        try:
            yield _read_lines(kept, maze)
        except MazeError as error:
            yield error


def _read_lines(lines: list[str], maze: Maze) -> Answer:
    """Read `lines`. As in contests, a number alone before or after a path is its length."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    lengths = {index for index in filled[:1] + filled[-1:] if _LENGTH_LINE.fullmatch(lines[index])}
    labelled = (f"length: {line}" if index in lengths else line for index, line in enumerate(lines))
    return read_answer("\n".join(labelled), maze.moves != "4")


def _find_drawings(lines: list[str], maze: Maze) -> tuple[int, ...]:
    """Return the index of each block of `lines` that has the shape and the walls of `maze`."""
    row_count, col_count = maze.grid.shape
    rows = [_split_row(line, col_count) for line in lines]
    return tuple(
        start
        for start in range(len(rows) - row_count + 1)
        if rows[start]
        and all(block := rows[start : start + row_count])
        and _has_walls_of(block, maze)
    )


def _split_row(line: str, cols: int) -> list[str]:
    """Return the `cols` tiles that `line` draws, with or without spaces; otherwise nothing."""
    if len(line) < cols or "(" in line:
        return []
    fields = line.strip("[], ").replace(",", " ").split()
    is_spaced = len(fields) == cols and max(map(len, fields)) <= 2
    return fields if is_spaced else list(line) if len(line) == cols else []


def _has_walls_of(block: list[list[str]], maze: Maze) -> bool:
    """Return whether `block` draws the walls of `maze` with one symbol that no floor tile has."""
    symbols: defaultdict[int, set[str]] = defaultdict(set)
    for fields, tiles in zip(block, maze.to_matrix(), strict=True):
        for field, tile in zip(fields, tiles, strict=True):
            symbols[tile].add(field)
    return len(symbols[1]) <= 1 and not symbols[1] & symbols[0]
