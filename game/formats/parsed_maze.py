"""The input and the output of every reader, and the conversion of that output to a `Maze`."""

from dataclasses import dataclass, field
from itertools import islice, permutations
from typing import Any, Self

import numpy as np

from game.formats.candidates import Evidence, ParseCandidate, choose_candidate
from game.maze import Maze, Position, tiles
from game.maze.blueprint import get_details
from game.maze.ends import find_outer_gaps, infer_ends, is_walled, to_position
from game.maze.limits import check_size
from game.maze.masks import Mask
from game.maze.tiles import Grid
from game.runtime.i18n import N_, _

MARK_NOTES = {"entry": N_("{mark} marks the entry."), "exit": N_("{mark} marks the exit.")}
_MAX_CANDIDATES = 12


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """The user's overrides for reading a file."""

    wall: str | None = None  # the symbols or tile ids that are walls; "dark" or "light"
    border: bool = False  # wrap the maze in a wall; `entry` and `exit` then count it
    tile: float | None = None  # the tile size of a picture, in pixels
    width: int | None = None  # the tiles in a row of a text
    blanks: str | None = None  # "floor" or "skip": empty lines and indentation in a text
    pick: int | None = None  # which of several mazes, counting from 1
    swap: bool = False  # exchange walls and floor
    moves: str | None = None
    entry: Position | None = None
    exit: Position | None = None

    def offset_position(self, position: Position) -> Position:
        """Convert `position` from file coordinates to those of the maze, which may add a border."""
        return position[0] + self.border, position[1] + self.border


@dataclass
class ParsedMaze:
    """The content of a maze file, in which the ends may be missing."""

    grid: Grid
    entry: Position | None = None
    exits: list[Position] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    # Symbols or patches that occur once and have no known meaning, each with its name.
    unique_marks: dict[Position, str] = field(default_factory=dict)
    any_open: bool = False  # see `infer_ends`
    source_text: str = ""  # see `Maze.source_text`

    @classmethod
    def from_walls(cls, walls: Mask) -> Self:
        check_size(*walls.shape)
        # Arithmetic, as it is several times faster than np.where.
        return cls(
            np.uint8(tiles.FLOOR) - walls.view(np.uint8) * np.uint8(tiles.FLOOR - tiles.WALL)
        )

    @classmethod
    def from_maze(cls, maze: Maze) -> Self:
        return cls(maze.terrain, maze.entry, list(maze.exits), details=get_details(maze))

    @property
    def walls(self) -> Mask:
        return np.equal(self.grid, tiles.WALL)

    def build_maze(self, options: ReadOptions) -> Maze:
        """Return the maze with `options` applied and missing ends inferred."""
        if options.swap:
            self._swap_walls_and_floor()
        entry = options.entry
        if entry is None and self.entry:
            entry = options.offset_position(self.entry)
        exits = (
            list(map(options.offset_position, self.exits))
            if options.exit is None
            else [options.exit]
        )
        marked = self._infer_ends_from_marks(entry, exits, options)
        entry, exits = marked.get("entry", entry), [marked["exit"]] if "exit" in marked else exits
        if options.border:
            self.grid = np.pad(self.grid, 1, constant_values=tiles.WALL)
        if entry is None or not exits:
            exit = exits[0] if exits else None
            entry, exit, notes = infer_ends(
                self.walls,
                entry,
                exit,
                any_open=self.any_open,
                border=options.border,
                marked=options.entry is None and options.exit is None,
            )
            exits = exits or [exit]
            self.notes += notes
        if options.moves is not None:
            self.details["moves"] = options.moves
        self.grid.flags.writeable = False
        return Maze(
            self.grid,
            entry,
            tuple(exits),
            notes=tuple(self.notes),
            source_text=self.source_text,
            **self.details,
        )

    def _infer_ends_from_marks(
        self, entry: Position | None, exits: list[Position], options: ReadOptions
    ) -> dict[str, Position]:
        """Return the positions of `unique_marks` for the missing `entry` and `exits`, by end name.

        If no end is missing, the marks are floor. Raise `AmbiguousError` if the assignment is
        uncertain.
        """
        marks = {
            options.offset_position(position): name for position, name in self.unique_marks.items()
        }
        known = set(map(to_position, (entry, *exits)))
        marks = {position: name for position, name in marks.items() if position not in known}
        missing = ["exit"] * (not exits) + ["entry"] * (entry is None)
        if marks and not missing:
            self.notes.append(
                _("{symbols}: read as floor.").format(symbols=", ".join(marks.values()))
            )
        if not (marks and missing):
            return {}

        def format_label(ends: dict[str, Position]) -> str:
            return " ".join(
                _(MARK_NOTES[end]).format(mark=marks[position]) for end, position in ends.items()
            )

        if len(marks) < len(missing):
            assignments = [{end: position} for end in missing for position in marks]
        else:
            orders = islice(permutations(marks, len(missing)), _MAX_CANDIDATES)
            assignments = [dict(zip(missing[::-1], order, strict=True)) for order in orders]
        gaps = find_outer_gaps(self.walls) if is_walled(self.walls) else []
        # In a text, the mark may be a typo and an unmarked gap the true end.
        has_unused_gap = any(
            {*known, *marks}.isdisjoint(map(options.offset_position, gap)) for gap in gaps
        )
        evidence = Evidence.HINT if has_unused_gap and not self.any_open else Evidence.CONVENTION
        (row, col), name = next(iter(marks.items()))
        question = _(
            "Row {row}, column {col}: {mark} occurs once, so it may mark an end. "
            "Correct it, or give the ends with --from and --to."
        )
        chosen = choose_candidate(
            question.format(row=row, col=col, mark=name),
            [ParseCandidate(format_label(ends), ends, evidence) for ends in assignments],
        )
        self.notes.append(format_label(chosen))
        return chosen

    def _swap_walls_and_floor(self) -> None:
        pair = bytes([tiles.WALL, tiles.FLOOR])
        swapped = bytearray(self.grid.tobytes()).translate(bytes.maketrans(pair, pair[::-1]))
        self.grid = np.frombuffer(swapped, np.uint8).reshape(self.grid.shape)
        for end in filter(None, (self.entry, *self.exits, *self.unique_marks)):
            self.grid[end] = tiles.FLOOR
        self.notes.append(_("Walls and floor were then swapped."))
