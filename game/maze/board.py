"""A maze encoded for the move rule, and the conversion between packed states and `State`s."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Self, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from game.maze import move as rule
from game.maze import tiles
from game.maze.blueprint import Details
from game.maze.directions import MOVE_RULES, Direction, Position
from game.maze.limits import MAX_TABLE_STATES, check_table_size
from game.maze.masks import Mask
from game.maze.move import Rules, execute_turn, fill_pen, get_stop_cell, is_exit
from game.maze.state import DerivedState, Move, Outcome, State
from game.maze.state_table import (
    RecordLayout,
    StateTable,
    TableFullError,
    create_table,
    find_set_bits,
    intern_draft,
)
from game.maze.tiles import Grid
from game.runtime.jit import Buffer, kernel, to_memoryview

IntArray: TypeAlias = NDArray[np.int32]
T = TypeVar("T")

# The code of each tile that is not floor to the move rule. Keys, doors and portals are numbered
# per maze.
_CODES = {
    tiles.WALL: rule.WALL,
    tiles.ICE: rule.ICE,
    tiles.MUD: rule.MUD,
    tiles.LEVER: rule.LEVER,
    tiles.SHUT_GATE: rule.SHUT_GATE,
    tiles.OPEN_GATE: rule.OPEN_GATE,
    tiles.BARS: rule.BARS,
    tiles.SCISSORS: rule.SCISSORS,
    **dict.fromkeys(tiles.DOORS, rule.WALL),  # a door is a wall unless the maze has its key
    **{arrow: rule.ONE_WAY + direction for arrow, direction in tiles.ONE_WAYS.items()},
}
_CODE_TABLE = bytes(_CODES.get(symbol, rule.OPEN) for symbol in range(256))
_OFFSETS = np.array([direction.offset for direction in Direction], np.int64)
_PLAIN_TILES = bytes([tiles.ENTRY, tiles.EXIT, tiles.GEM, tiles.MUD])  # they affect no successor
_CHUNK_SIZE = 1 << 18  # tiles
_INTERNING_WORK = 6  # of a move that is new to a state table, relative to a memoised one
_INITIAL_CAPACITY, _GROWTH_FACTOR = 2**9, 4  # of a state table
_NOTHING_DERIVED = DerivedState()


class Board:
    """A maze as the `Rules` of the move rule. A packed state is valid only on its own board.

    A board without a state table is immutable and shared. One with a table is modified by every
    query, so each search, run or thread needs its own: see `Maze.create_board`.
    """

    def __init__(
        self, grid: Grid, tile_types: bytes, exits: Sequence[Position], details: Details
    ) -> None:
        self._grid, self._tile_types, self.shape = grid, tile_types, grid.shape
        self.width = int(grid.shape[1]) + 2
        self._layout = RecordLayout(grid.shape, tile_types, details)
        self._has_bars_or_plates = tiles.BARS in tile_types or tiles.PLATE in tile_types
        self.has_state_table = bool(self._layout.spans) or self._has_bars_or_plates
        has_minotaur = tiles.MINOTAUR in tile_types
        self.actions = MOVE_RULES[details.moves] + (Direction.WAIT,) * has_minotaur
        # Only the colours that occur get a flag, so a maze without keys has one state per tile.
        self.keys = "".join(chr(key) for key in tiles.KEYS if key in tile_types)
        cells = self._encode_grid(grid)
        twins: list[int] = []
        for portal in set(tile_types) & set(tiles.PORTALS):
            first, second = self._find_cells(portal)
            for source, target in ((first, second), (second, first)):
                cells[source] = rule.PORTAL + len(twins)
                twins.append(target)
        strict, levers = details.moves == "8-strict", tiles.LEVER in tile_types
        self._set_exits(
            exits,
            Rules(
                cells,
                _OFFSETS[:, 0] * self.width + _OFFSETS[:, 1],
                np.array(twins, np.int64),
                np.array(self._find_cells(tiles.PLATE), np.int64),
                first_exit=0,
                exit_span=0,
                flag_bits=len(self.keys) + levers,
                gate_flag=levers << len(self.keys),
                mud_cost=details.mud if tiles.MUD in tile_types else 1,
                strict=strict,
                plain=not (strict or details.taut or tile_types.translate(None, _PLAIN_TILES)),
                pen=int(details.pen) * has_minotaur,
                pen_cells=np.empty(0, np.int32),
                pen_marks=np.empty(0, np.uint8),
                table=None,
            ),
        )
        self.slides_or_jumps = tiles.has_carrying_tile(tile_types) or bool(twins)
        self.cell_count = cells.size
        # If so, a packed state is just a cell.
        self.position_is_state = not (self.has_state_table or self.rules.flag_bits)

    def create_instance(self) -> Self:
        """Return this board if it is immutable, or else a copy with an empty state table."""
        if not self.has_state_table:
            return self
        board, pen_size = self._copy(), self.cell_count if self.rules.pen else 0
        board._set_rules(
            self.rules._replace(
                pen_cells=np.empty(pen_size, np.int32),
                pen_marks=np.zeros(pen_size, np.uint8),
                table=create_table(_INITIAL_CAPACITY, self._layout),
            )
        )
        return board

    def copy_with_exits(self, exits: Sequence[Position]) -> Self:
        """Return a board with other `exits`, which is much faster than encoding the grid again."""
        board, cells = self._copy(), self.rules.tiles.copy()
        for cell, code in self._codes_under_exits.items():
            cells[cell] = code
        board._set_exits(exits, Rules(cells, *self.rules[1:]))
        return board

    @property
    def can_freeze_thread(self) -> bool:
        """Whether the board has a taut thread that only ever forbids moves, and never aids one."""
        return [*self._layout.spans] == ["thread"] and not (
            self._has_bars_or_plates
            or tiles.SCISSORS in self._tile_types
            or tiles.has_carrying_tile(self._tile_types)
        )

    def freeze_thread(self, state: State) -> Self:
        """Return a board on which the thread of `state` is wall, and no more thread is laid."""
        cells, thread = self.rules.tiles.copy(), find_set_bits(state.thread)
        cells[thread[cells[thread] != rule.EXIT]] = rule.WALL
        board = self._copy()
        board.has_state_table = False
        board._set_rules(self.rules._replace(tiles=cells, table=None))
        return board

    @property
    def state_count(self) -> int:
        """An upper bound on the packed states: the size of an array that is indexed by them."""
        table = self.rules.table
        return len(table.slots) // 2 if table else self.rules.tiles.size << self.rules.flag_bits

    def estimate_work(self, states: int | None = None) -> int:
        """Return a kernel's `work` for trying every move from `states` states, or for a search."""
        if states is not None:
            return int(states * self._work_per_state)
        table = self.rules.table
        factor = _INTERNING_WORK + table.stride // 4 if table else 1
        return int(self.state_count * self._work_per_state * factor)

    def run_kernel(
        self, function: Callable[..., T], *args: Any, state_count: int | None = None
    ) -> T:
        """Call the kernel `function` with `rules` and `args`, and estimate its work.

        The kernel tries every move from `state_count` known states or, by default, runs a search.
        """
        return function(self.estimate_work(state_count), self.rules, *args)

    def run_with_table_growth(
        self, operation: Callable[[], T], max_states: int | None = MAX_TABLE_STATES
    ) -> T:
        """Return `operation()`. Whenever it fills the state table, grow the table and retry.

        A retry is cheap, as the table memoises successors. Raises `TooManyStatesError` if the
        table would exceed `max_states`; pass None for a player's moves, which have no limit.
        """
        while True:
            try:
                return operation()
            except TableFullError:
                capacity = self.state_count * (_GROWTH_FACTOR if max_states else 2)
                if max_states:
                    check_table_size(capacity, max_states, self._records[0].nbytes)
                table = create_table(capacity, self._layout, self.rules.table)
                self._set_rules(self.rules._replace(table=table))

    def move(self, state: State, direction: Direction) -> Move:
        """Try the move from `state` in `direction`, and return all that happened."""
        derived = self.derive_state(state)
        outcome, packed, stop, halfway = self._execute_turn(state, direction)
        if outcome not in (Outcome.MOVED, Outcome.CAUGHT):
            bump = state, direction, state.position, state, Outcome(outcome)
            return Move(*bump, (), 1, (), derived, derived, derived)
        after = self.unpack_state(packed)
        is_cut = self.python_rules.tiles[stop] == rule.SCISSORS
        cut_tiles = self.get_thread_tiles(state) if is_cut else []
        return Move(
            state,
            direction,
            self.to_position(stop),
            after,
            Outcome(outcome),
            (self.to_position(halfway), after.minotaur) if after.minotaur else (),
            rule.get_move_cost(self.python_rules, packed, direction),  # reads the draft, so first
            tuple(tile for tile in cut_tiles if tile != after.position),
            derived,
            self.derive_state(after._replace(minotaur=state.minotaur) if state.minotaur else after),
            self.derive_state(after),
        )

    def step(self, state: State, direction: Direction) -> State | None:
        """Return the state after a move, or None if the hero would bump or be caught."""
        outcome, after, _stop, _halfway = self._execute_turn(state, direction)
        return self.unpack_state(after) if outcome == Outcome.MOVED else None

    def derive_state(self, state: State) -> DerivedState:
        """Return the pressed plates of `state`, and the status of the bars, pen and exits."""
        rules = self.python_rules
        if not (rules.plates or rules.pen):
            return _NOTHING_DERIVED
        table, draft = self._table, self._write_draft(state)
        pressed = [plate for plate in rules.plates if rule.is_pressed(rules, table, draft, plate)]
        penned = bool(rules.pen) and rule.is_penned(rules, table, draft)
        return DerivedState(
            frozenset(map(self.to_position, pressed)),
            rule.are_bars_raised(rules, table, draft),
            penned,
            exits_open=penned or not rules.pen,
        )

    def get_pen_tiles(self, state: State, limit: int | None = None) -> list[Position]:
        """Return the tiles that the minotaur could walk to in `state`, nearest first.

        The list is empty in a level without `pen`. The search stops once it has more than `limit`
        tiles.
        """
        if not self.rules.pen:
            return []
        limit = min(limit or self.cell_count, self.cell_count)
        arguments = self.rules.table, self._write_draft(state), limit
        count = self.run_kernel(_fill_pen, *arguments, state_count=limit)
        return [self.to_position(cell) for cell in self.rules.pen_cells[:count].tolist()]

    def get_thread_tiles(self, state: State) -> list[Position]:
        """Return the tiles under the taut thread of `state`, in row-major order."""
        return [self.to_position(cell) for cell in find_set_bits(state.thread).tolist()]

    def is_exit(self, state: int) -> bool:
        return is_exit(self.python_rules, int(state))

    def to_cell(self, position: Position) -> int:
        return self._layout.to_cell(position)

    def to_position(self, cell: int) -> Position:
        return self._layout.to_position(cell)

    def create_start_state(self, position: Position) -> State:
        """Return the initial state of a run from `position`. An entry on a key holds that key."""
        tile = int(self._grid[position])
        keys = chr(tile) if tile in tiles.KEYS else ""
        return State(position, keys, **self._layout.create_initial_fields(self._grid, position))

    def pack_state(self, state: State) -> int:
        if not self.has_state_table:
            return self._pack_hero(state)

        def intern_state() -> int:
            self._write_draft(state)
            return intern_draft(self._table)

        return self.run_with_table_growth(intern_state, None)

    def unpack_state(self, state: int) -> State:
        hero, fields = int(state), {}
        if self.has_state_table:
            record = self._records[state]
            hero, fields = int(record[0]), self._layout.decode(record.astype("<u4").tobytes())
        return State(
            self.to_position(hero >> self.rules.flag_bits),
            "".join(key for bit, key in enumerate(self.keys) if hero >> bit & 1),
            bool(hero & self.rules.gate_flag),
            **fields,
        )

    def get_hero_cells(self, states: IntArray) -> IntArray:
        """Return the hero's cell in each of the packed `states`."""
        if self.has_state_table:
            states = self._records[states, 0].astype(np.int32)
        return states >> self.rules.flag_bits

    def get_hero_positions(self, states: IntArray) -> IntArray:
        """Return the hero's position in each of the packed `states`, as an n×2 array."""
        return self._to_positions(self.get_hero_cells(states))

    def get_stop_positions(self, states: IntArray, directions: NDArray[Any]) -> IntArray:
        """Return `Move.stop` for each move of the path `states`, as an n×2 array."""
        cells, offsets = self.get_hero_cells(states[1:]), self.rules.offsets[directions]
        far = np.flatnonzero(cells != self.get_hero_cells(states[:-1]) + offsets)
        stops, far_directions = np.empty(len(far), np.int32), directions[far].astype(np.uint8)
        _find_stops(len(far), self.rules, states[far], far_directions, stops)
        cells[far] = stops
        return self._to_positions(cells)

    def get_move_costs(self, states: IntArray, directions: NDArray[Any]) -> NDArray[Any]:
        """Return `Move.cost` for each move of the path `states`."""
        in_mud = self.rules.tiles[self.get_hero_cells(states[1:])] == rule.MUD
        return np.where(in_mud & (directions != Direction.WAIT), self.rules.mud_cost, 1)

    def to_state_mask(self, mask: Mask) -> Mask:
        """Return, by packed state, whether the hero is in `mask`. Not valid with a state table."""
        return np.repeat(np.pad(mask, 1).ravel(), 1 << self.rules.flag_bits)

    def get_wall_mask(self) -> Mask:
        """Return, by packed state, whether it is on a wall. Valid only if `rules.plain`."""
        return np.asarray(self.rules.tiles == rule.WALL)

    def to_grid_view(self, by_cell: NDArray[Any]) -> NDArray[Any]:
        """Return a view of `by_cell`, an array indexed by cell, indexed by row and column."""
        return by_cell.reshape(-1, self.width)[1:-1, 1:-1]

    @cached_property
    def python_rules(self) -> Rules:
        """`rules` for calling the move rule outside a kernel."""
        return cast(Rules, to_memoryview(self.rules))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"python_rules": None}  # memoryviews cannot be pickled

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)
        self._set_rules(self.rules)

    @cached_property
    def _work_per_state(self) -> float:
        """In units of four moves on plain floor. The weights were measured in the interpreter."""
        per_move = 1.0 if self.rules.plain or self.has_state_table else 2.0 + self.rules.strict
        if tiles.ICE in self._tile_types and not self.has_state_table:
            # Every tile of a long stretch of ice may be the start of a slide along all of it.
            ice = self.rules.tiles == rule.ICE
            for offset in (1, self.width):
                starts = int(np.count_nonzero(ice[offset:] > ice[:-offset]))
                per_move += int(np.count_nonzero(ice)) ** 2 / max(starts, 1) / ice.size / 8
        return per_move * len(self.actions) / 4

    @property
    def _table(self) -> StateTable:
        assert self.python_rules.table is not None
        return self.python_rules.table

    def _copy(self) -> Self:
        board = object.__new__(type(self))
        vars(board).update(vars(self))
        return board

    def _set_exits(self, exits: Sequence[Position], rules: Rules) -> None:
        """Write `exits` to the tiles of `rules`, which has none, and make those the rules."""
        cells, codes = [self._layout.to_cell(position) for position in exits], rules.tiles.data
        self._codes_under_exits = {cell: codes[cell] for cell in cells}
        for cell in cells:
            codes[cell] = rule.EXIT
        first, last = (min(cells), max(cells)) if cells else (0, 0)
        self._set_rules(rules._replace(first_exit=int(first), exit_span=int(last - first)))

    def _set_rules(self, rules: Rules) -> None:
        self.rules = rules
        vars(self).pop("python_rules", None)
        if rules.table:
            self._records = rules.table.records.reshape(-1, rules.table.stride)

    def _execute_turn(self, state: State, direction: Direction) -> tuple[int, int, int, int]:
        if direction not in self.actions:
            return Outcome.NOT_ALLOWED, rule.BLOCKED, rule.BLOCKED, rule.BLOCKED
        packed = self.pack_state(state)  # may replace the table, so read the rules afterwards
        return execute_turn(self.python_rules, self.python_rules.table, packed, direction)

    def _pack_hero(self, state: State) -> int:
        keys = sum(1 << bit for bit, key in enumerate(self.keys) if key in state.keys)
        flags = keys | state.flipped * self.rules.gate_flag
        return int(self.to_cell(state.position) << self.rules.flag_bits | flags)

    def _write_draft(self, state: State) -> int:
        """Write `state` to the table's draft without interning it, and return the draft's row."""
        draft: int = self._table.size[0]
        record = self._layout.encode(self._pack_hero(state), state)
        self._records[draft] = np.frombuffer(record, "<u4")
        return draft

    def _find_cells(self, tile: int) -> list[int]:
        positions = tiles.find_tiles(self._grid, tile) if tile in self._tile_types else []
        return [self.to_cell(position) for position in positions]

    def _to_positions(self, cells: IntArray) -> IntArray:
        positions = np.empty((len(cells), 2), np.int32)
        rows = cells // self.width
        positions[:, 0] = rows
        positions[:, 1] = cells - rows * self.width
        positions -= 1  # the border
        return positions

    def _encode_grid(self, grid: Grid) -> Grid:
        table = bytearray(_CODE_TABLE)
        for bit, key in enumerate(self.keys):
            table[ord(key)] = rule.KEY + bit
            table[ord(key.upper())] = rule.DOOR + bit
        walled = bytearray([tiles.WALL]) * ((len(grid) + 2) * self.width)
        self.to_grid_view(np.frombuffer(walled, np.uint8))[:] = grid
        for start in range(0, len(walled), _CHUNK_SIZE):  # one long call would block the UI thread
            walled[start : start + _CHUNK_SIZE] = walled[start : start + _CHUNK_SIZE].translate(
                table
            )
        return np.frombuffer(walled, np.uint8)


@kernel
def _fill_pen(rules: Rules, table: StateTable, state: int, limit: int) -> int:
    return fill_pen(rules, table, state, limit)


@kernel
def _find_stops(rules: Rules, states: Buffer, directions: Buffer, stops: Buffer) -> None:
    for index in range(len(states)):
        stops[index] = get_stop_cell(rules, states[index], directions[index])
