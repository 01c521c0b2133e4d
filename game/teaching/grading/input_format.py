"""The template for what a program reads from standard input."""

import string
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from game.maze import Maze, Position, tiles
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line
from game.teaching.marking.mark import Convention

DEFAULT_TEMPLATE = "{rows} {cols}\n{grid}\n{entry} {exit}"

_GRIDS = ("grid", "bordered_grid")
_SIZES = ("rows", "cols", "size")
_ENDS = tuple(end + axis for end in ("entry", "exit") for axis in ("", "_row", "_col"))


@dataclass(frozen=True)
class InputFormat:
    """A template with fields such as `{rows}` and `{grid:.#}`; see `clew grade --help`.

    The constructor raises `MazeError` for an invalid template.
    """

    template: str = DEFAULT_TEMPLATE
    convention: Convention = Convention()  # noqa: RUF009 (it is immutable)

    def __post_init__(self) -> None:
        for name, spec in self._fields.items():
            if name not in _GRIDS + _SIZES + _ENDS:
                message = _("--input has the unknown field {field}. The fields are: {fields}.")
                fields = ", ".join(_GRIDS + _SIZES + _ENDS)
                raise MazeError(message.format(field=f"{{{to_single_line(name)}}}", fields=fields))
            if name in _GRIDS:
                _parse_symbols(spec)
            elif spec not in (("", "0", "1") if name in _ENDS else ("",)):
                message = _("In --input, only an end's field may count from :0 or :1; got {field}.")
                raise MazeError(message.format(field=f"{{{name}:{to_single_line(spec)}}}"))
        if not self._fields.keys() & set(_GRIDS):
            message = _("--input needs the field {field}, or the name of a file with a template.")
            raise MazeError(message.format(field="{grid}"))

    @property
    def has_size(self) -> bool:
        return bool(self._fields.keys() & set(_SIZES))

    @property
    def is_square(self) -> bool:
        return "size" in self._fields

    def has_end(self, end: str) -> bool:
        """Return whether the input gives `end`, which is "entry" or "exit"."""
        return any(
            name.startswith(end) or (name in _GRIDS and len(_parse_symbols(spec)[0]) == 4)
            for name, spec in self._fields.items()
        )

    def prepare_maze(self, maze: Maze) -> Maze:
        """Return `maze` as the program sees it: with `{bordered_grid}`, inside a ring of walls."""
        if "bordered_grid" not in self._fields:
            return maze
        entry, *exits = ((row + 1, col + 1) for row, col in (maze.entry, *maze.exits))
        terrain = np.pad(maze.terrain, 1, constant_values=tiles.WALL)
        return replace(maze, terrain=terrain, entry=entry, exits=tuple(exits))

    def format_maze(self, maze: Maze) -> str:
        """Return the input for `maze`, which `prepare_maze` has returned."""
        parts = [
            literal + (self._format_field(maze, name, spec or "") if name else "")
            for literal, name, spec, _conversion in string.Formatter().parse(self.template)
        ]
        return "".join(parts).rstrip("\n") + "\n"

    @cached_property
    def _fields(self) -> dict[str, str]:
        """Each field's format specification, by name."""
        try:
            parts = list(string.Formatter().parse(self.template))
        except ValueError:
            raise MazeError(_("--input has an unmatched brace.")) from None
        return {name: spec or "" for _literal, name, spec, _conversion in parts if name is not None}

    def _format_field(self, maze: Maze, name: str, spec: str) -> str:
        """Return the text of the field `name`, with the format specification `spec`, for `maze`."""
        if name in _SIZES:
            return str(maze.cols if name == "cols" else maze.rows)
        if name in _GRIDS:
            symbols, separator = _parse_symbols(spec)
            indices = maze.grid.copy()
            if len(symbols) == 4:
                indices[maze.entry], indices[maze.exits[0]] = 2, 3
            return "\n".join(map(separator.join, np.array(symbols)[indices].tolist()))
        position: Position = maze.entry if name.startswith("entry") else maze.exits[0]
        row, col = (index + int(spec or self.convention.count_from) for index in position)
        pair = f"{col} {row}" if self.convention.xy else f"{row} {col}"
        return {"row": str(row), "col": str(col)}.get(name[-3:], pair)


def _parse_symbols(spec: str) -> tuple[list[str], str]:
    """Return the symbols in `spec` (floor, wall, perhaps entry and exit), and their separator."""
    spec = spec or "0 1"
    separator = next((mark for mark in (", ", " ", ",", "\t", ";") if mark in spec[1:-1]), "")
    symbols = spec.split(separator) if separator else list(spec)
    if len(set(symbols)) != len(symbols) or len(symbols) not in (2, 4):
        message = _(
            "In --input, a grid takes the symbols for floor and wall, and perhaps for the entry "
            "and the exit, as in {examples}; got “{symbols}”."
        )
        raise MazeError(
            message.format(examples="{grid:0 1}, {grid:.#SE}", symbols=to_single_line(spec))
        )
    return symbols, separator
