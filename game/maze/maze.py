"""The immutable maze. The constructor validates it, so every instance is playable."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from game.maze import tiles
from game.maze.blueprint import Blueprint, Details, format_symbols, get_details, parse_symbols
from game.maze.board import Board
from game.maze.directions import MOVE_RULES, Direction, Position, parse_move_rule
from game.maze.ends import infer_ends
from game.maze.limits import (
    MAX_SIDE,
    MUD_COSTS,
    PEN_SIZES,
    check_exits,
    check_size,
    check_states,
    create_range_error,
    needs_four_directions,
)
from game.maze.masks import to_grid
from game.maze.matrix import to_wall_mask
from game.maze.neighbours import NeighbourFinder, create_neighbour_finder
from game.maze.state import DerivedState, Move, State
from game.maze.tiles import Grid
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.notebook import NotebookDisplay


@dataclass(frozen=True, eq=False)
class Maze(Details, NotebookDisplay):
    """`terrain` holds the tiles without the ends, so the ends can move without changing it."""

    terrain: Grid = field(repr=False)
    entry: Position
    exits: tuple[Position, ...]
    notes: tuple[str, ...] = field(default=(), kw_only=True)  # what was assumed while reading
    # The level file that it was read from, if that has comments, which an export then keeps.
    source_text: str = field(default="", kw_only=True, repr=False)

    def __post_init__(self) -> None:
        check_size(*self.terrain.shape)
        set_attribute = object.__setattr__
        if self.terrain.flags.writeable or not self.terrain.flags.c_contiguous:
            set_attribute(self, "terrain", self.terrain.copy())
            self.terrain.flags.writeable = False
        set_attribute(self, "moves", parse_move_rule(self.moves))
        self._validate_ends()
        if not 0 <= self.fog <= MAX_SIDE:
            raise create_range_error("fog", range(MAX_SIDE + 1), self.fog)
        if self.mud not in MUD_COSTS:
            raise create_range_error("mud", MUD_COSTS, self.mud)
        if self.pen and self.pen not in PEN_SIZES:
            raise create_range_error("pen", PEN_SIZES, self.pen)
        self._check_tiles()
        self._check_puzzle_rules()

    @classmethod
    def from_blueprint(cls, blueprint: Blueprint) -> Self:
        """Create a maze from `blueprint`. Raises `MazeError` if it is not playable."""
        symbols = blueprint.symbols
        check_exits(int(np.count_nonzero(symbols == tiles.EXIT)))
        entries, exits = (
            tiles.find_tiles(symbols, tiles.ENTRY, 2),
            tiles.find_tiles(symbols, tiles.EXIT),
        )
        if not entries:
            raise MazeError(_("The maze has no entry. Mark one with S."))
        if len(entries) > 1:
            message = _("There are entries at {first} and at {second}. Keep one.")
            raise MazeError(message.format(first=entries[0], second=entries[1]))
        grid = symbols.copy()
        grid[tuple(np.transpose(entries + exits))] = tiles.FLOOR
        grid.flags.writeable = False
        return cls(grid, entries[0], tuple(exits), **get_details(blueprint))

    @classmethod
    def from_text(cls, text: str, **details: Any) -> Self:
        """Create a maze from `text`, in the symbols of a level file's grid."""
        return cls.from_blueprint(Blueprint(parse_symbols(text), **details))

    @classmethod
    def from_matrix(
        cls,
        rows: ArrayLike,
        entry: Position | None = None,
        exit: Position | None = None,
        **details: Any,
    ) -> Self:
        """Create a maze from `rows`, nested lists or an array, where 1 is wall and 0 is floor."""
        walls = to_wall_mask(rows)
        entry, exit, notes = infer_ends(walls, entry, exit)
        return cls(to_grid(~walls), entry, (exit,), notes=notes, **details)

    @property
    def rows(self) -> int:
        return int(self.terrain.shape[0])

    @property
    def cols(self) -> int:
        return int(self.terrain.shape[1])

    @property
    def directions(self) -> tuple[Direction, ...]:
        return MOVE_RULES[self.moves]

    @property
    def actions(self) -> tuple[Direction, ...]:
        """The directions, and then waiting if there is a minotaur."""
        return self._board.actions

    @property
    def position_is_state(self) -> bool:
        """Whether a position alone is a state: no key, lever or other puzzle rule applies."""
        return self._board.position_is_state

    @property
    def is_puzzle(self) -> bool:
        """Whether it has a taut thread or a tile with `Trait.PUZZLE`."""
        return self.taut or tiles.has_trait(self.tile_types, tiles.Trait.PUZZLE)

    @cached_property
    def tile_types(self) -> bytes:
        """The tiles in `terrain` other than wall, floor and the ends, each once."""
        return tiles.find_tile_types(self.terrain)

    @cached_property
    def grid(self) -> Grid:
        """1 for a wall and 0 for any other tile, as in a textbook. `terrain` has the symbols."""
        grid: Grid = (self.terrain == tiles.WALL).view(np.uint8)
        grid.flags.writeable = False
        return grid

    @cached_property
    def symbols(self) -> Grid:
        """The terrain with the ends drawn in."""
        symbols = self.terrain.copy()
        symbols[self.entry] = tiles.ENTRY
        symbols[tuple(np.transpose(self.exits))] = tiles.EXIT
        symbols.flags.writeable = False
        return symbols

    @cached_property
    def _board(self) -> Board:
        return Board(self.terrain, self.tile_types, self.exits, self)

    def create_board(self) -> Board:
        """Return a board to search or play on. Its packed states are valid only with it."""
        return self._board.create_instance()

    @cached_property
    def start(self) -> State:
        """The state in which a run begins."""
        return self._board.create_start_state(self.entry)

    def move(self, state: State, direction: Direction) -> Move:
        """Try the move from `state` in `direction`, and return all that happened."""
        return self.create_board().move(state, direction)

    def step(self, state: State, direction: Direction) -> State | None:
        """Return `state` after a move in `direction`, or None if the hero bumps or is caught."""
        return self.create_board().step(state, direction)

    def derive_state(self, state: State) -> DerivedState:
        """Return the pressed plates of `state`, and the status of the bars, pen and exits."""
        return self.create_board().derive_state(state)

    def to_blueprint(self) -> Blueprint:
        return Blueprint(self.symbols, **get_details(self))

    def contains(self, position: Position) -> bool:
        return 0 <= position[0] < self.rows and 0 <= position[1] < self.cols

    def copy_with(
        self,
        *,
        moves: str | None = None,
        entry: Position | None = None,
        exits: Iterable[Position] | None = None,
    ) -> Self:
        """Return the maze with each of `moves`, `entry` and `exits` replaced unless it is None."""
        overrides = {"moves": moves, "entry": entry, "exits": exits}
        changes: dict[str, Any] = {name: new for name, new in overrides.items() if new is not None}
        if moves is not None or not changes:
            return replace(self, **changes) if changes else self
        maze = object.__new__(type(self))  # only the ends move, so keep what the terrain determines
        vars(maze).update({name: getattr(self, name) for name in _COPIED_ATTRIBUTES}, **changes)
        maze._validate_ends()
        maze._check_puzzle_rules()
        vars(maze)["_board"] = self._board.copy_with_exits(maze.exits)
        return maze

    def neighbours(self, position: Position) -> list[Position]:
        """Return the positions one move from `position`, in the order of directions.

        Raises `MazeError` unless `position_is_state`.
        """
        try:
            row, col = position
            return self._find_neighbours(operator.index(row), operator.index(col))
        except (TypeError, ValueError):
            self._validate_position(position, _("The position"))
            raise

    @cached_property
    def _find_neighbours(self) -> NeighbourFinder:
        if not self.position_is_state:
            raise MazeError(
                _(
                    "In this maze a position does not tell which moves are possible: keys, levers, "
                    "crates, the minotaur or a taut thread matter too. Search over states instead, "
                    "with maze.start and maze.step(state, direction)."
                )
            )
        return create_neighbour_finder(self._board, self.directions)

    def is_wall(self, position: Position) -> bool:
        """Return whether `position` is a wall or outside the grid."""
        position = self._validate_position(position, _("The position"))
        return not self.contains(position) or bool(self.terrain[position] == tiles.WALL)

    def to_matrix(self) -> list[list[int]]:
        """Return the rows as lists, with 1 for a wall and 0 for any other tile."""
        matrix: list[list[int]] = self.grid.tolist()
        return matrix

    def __str__(self) -> str:
        return format_symbols(self.symbols)

    def __reduce__(self) -> tuple[Any, ...]:
        """Copy and pickle through the constructor, which drops the cached properties."""
        constructor = partial(
            type(self), notes=self.notes, source_text=self.source_text, **get_details(self)
        )
        return constructor, (self.terrain, self.entry, self.exits)

    def _validate_position(self, position: Position, end: str) -> Position:
        """Return `position` as two integers, or raise a `MazeError` whose subject is `end`."""
        try:
            row, col = map(operator.index, position)
        except (TypeError, ValueError):
            message = _("{end} must be a row and a column, such as (1, 1), not {value}.")
            raise MazeError(message.format(end=end, value=repr(position)[:40])) from None
        return row, col

    def _validate_ends(self) -> None:
        entry = self._validate_end(self.entry, _("The entry"))
        exits = [self._validate_end(position, _("The exit")) for position in self.exits]
        if not exits:
            raise MazeError(_("The maze has no exit. Mark one with E."))
        vars(self).update(entry=entry, exits=tuple(dict.fromkeys(exits)))

    def _validate_end(self, position: Position, end: str) -> Position:
        """Like `_validate_position`, but `position` must also be an open tile of the grid."""
        row, col = self._validate_position(position, end)
        if not self.contains((row, col)):
            message = _("{end} {position} is off the grid, which runs from (0, 0) to {last}.")
            last = (self.rows - 1, self.cols - 1)
            raise MazeError(message.format(end=end, position=(row, col), last=last))
        if self.terrain[row, col] == tiles.WALL:
            message = _("{end} {position} is on a wall. Choose an open tile.")
            raise MazeError(message.format(end=end, position=(row, col)))
        return row, col

    def _check_tiles(self) -> None:
        check_states(self.rows, self.cols, self.tile_types, self.taut)
        for tile in self.tile_types:
            if tile not in tiles.ALL or tile in (tiles.ENTRY, tiles.EXIT):
                raise MazeError(_("{symbol} is not terrain.").format(symbol=repr(chr(tile))))
            if tile in tiles.PORTALS and (count := np.count_nonzero(self.terrain == tile)) != 2:
                message = _("Portals come in pairs, but there are {count} of {symbol}: see {at}.")
                position = divmod(int(np.argmax(self.terrain == tile)), self.cols)
                raise MazeError(message.format(count=count, symbol=chr(tile), at=position))

    def _check_puzzle_rules(self) -> None:
        has_minotaur = tiles.MINOTAUR in self.tile_types
        if self.moves != "4" and needs_four_directions(self.tile_types, self):
            message = _(
                "The minotaur, the taut thread, plates, bars, crates and scissors need "
                'moves = "4"; got "{moves}".'
            )
            raise MazeError(message.format(moves=self.moves))
        if has_minotaur and len(positions := tiles.find_tiles(self.terrain, tiles.MINOTAUR, 2)) > 1:
            message = _("There are minotaurs at {first} and at {second}. Keep one.")
            raise MazeError(message.format(first=positions[0], second=positions[1]))
        if self.pen and not has_minotaur:
            message = _("pen = {value} needs a minotaur. Mark one with M, or remove pen.")
            raise MazeError(message.format(value=self.pen))
        if self.terrain[self.entry] == tiles.MINOTAUR:
            message = _("The entry {position} is on the minotaur. Choose another tile.")
            raise MazeError(message.format(position=self.entry))
        if self.terrain[self.entry] == tiles.CRATE:
            message = _("The entry {position} is on a crate. Choose another tile.")
            raise MazeError(message.format(position=self.entry))


_COPIED_ATTRIBUTES = (*(item.name for item in fields(Maze)), "tile_types")
