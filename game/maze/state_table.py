"""A hash table that numbers states as they are discovered.

With a minotaur a state has two positions, and with a taut thread or crates a set of tiles. An array
indexed by all combinations would be far too large, and few of them are reachable. So each state is
interned: it is stored once, as a *record* of 32-bit words, and its row is its packed state. The
searches treat these numbers like the packed states of any other maze.

Word 0 of a record is the hero's cell and flags. The rest are the fields that `State` declares with
a `RecordField`, as far as the level has them. A new state is first written to the *draft*, the row
after the last, and keeps that row only if no equal record exists.
"""

from typing import Any, NamedTuple, get_type_hints

import numpy as np
from numpy.typing import NDArray

from game.maze import tiles
from game.maze.blueprint import Details
from game.maze.directions import Position
from game.maze.state import Encoding, RecordField, State
from game.runtime.jit import UNSIGNED, Buffer, kernel

FIELDS: dict[str, RecordField] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(State, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}
ACTIONS = 5  # the four straight directions, and waiting
NO_CELL = 0  # a corner of the border, which is never occupied

_WORD_BYTES = 4


class TableFullError(Exception):
    """Raised in a kernel, which cannot allocate. `Board.run_with_table_growth` handles it."""


class StateTable(NamedTuple):
    records: Buffer
    slots: Buffer  # open addressing: 1 + a state, or 0 in a free slot
    successors: Buffer  # for each state and action, 2 + the successor, or 0 if not yet computed
    size: Buffer  # the number of states, in an array so that kernels can change it
    stride: int  # words per record
    columns: tuple[int, ...]  # for each of `FIELDS`, its first word, or 0 if the level lacks it


class RecordLayout:
    """The location of each field in one level's records, and its conversion to and from bytes."""

    def __init__(self, shape: tuple[int, ...], tile_types: bytes, details: Details) -> None:
        self._width = shape[1] + 2
        bitmap_words = ((shape[0] + 2) * self._width + 31) // 32
        self.stride = 1
        self.spans: dict[str, slice] = {}  # in bytes, for each field that the level has
        for name, field in FIELDS.items():
            if getattr(details, field.setting) if field.setting else field.start_tile in tile_types:
                first = self.stride
                self.stride += 1 if field.encoding is Encoding.CELL else bitmap_words
                self.spans[name] = slice(first * _WORD_BYTES, self.stride * _WORD_BYTES)
        self.columns = tuple(
            self.spans[name].start // _WORD_BYTES if name in self.spans else 0 for name in FIELDS
        )

    def create_initial_fields(self, grid: tiles.Grid, entry: Position) -> dict[str, Any]:
        """Return the value of each field at the start of a run on `grid` from `entry`."""
        record = bytearray(_WORD_BYTES)
        for name in self.spans:
            tile = FIELDS[name].start_tile
            positions = [entry] if tile == tiles.ENTRY else tiles.find_tiles(grid, tile)
            record += self._encode_positions(name, positions)
        return self.decode(bytes(record))

    def encode(self, hero: int, state: State) -> bytes:
        """Return the little-endian record of `state`, whose first word is `hero`."""
        parts = [hero.to_bytes(_WORD_BYTES, "little")]
        for name in self.spans:
            value, encoding = getattr(state, name), FIELDS[name].encoding
            if encoding is Encoding.CELL:
                value = [value] if value else []
            is_encoded = encoding is Encoding.BITMAP
            parts.append(value if is_encoded else self._encode_positions(name, value))
        return b"".join(parts)

    def decode(self, record: bytes) -> dict[str, Any]:
        """Return the fields in `record`, as keyword arguments for `State`."""
        values: dict[str, Any] = {}
        for name, span in self.spans.items():
            data, encoding = record[span], FIELDS[name].encoding
            if encoding is Encoding.CELL:
                cell = int.from_bytes(data, "little")
                values[name] = None if cell == NO_CELL else self.to_position(cell)
            elif encoding is Encoding.CELL_SET:
                values[name] = frozenset(map(self.to_position, find_set_bits(data).tolist()))
            else:
                values[name] = data
        return values

    def to_cell(self, position: Position) -> int:
        return (position[0] + 1) * self._width + position[1] + 1

    def to_position(self, cell: int) -> Position:
        return cell // self._width - 1, cell % self._width - 1

    def _encode_positions(self, name: str, positions: list[Position]) -> bytes:
        cells, span = [int(self.to_cell(position)) for position in positions], self.spans[name]
        if FIELDS[name].encoding is Encoding.CELL:
            value = cells[0] if cells else NO_CELL
        else:
            value = sum(1 << cell for cell in cells)
        return value.to_bytes(span.stop - span.start, "little")


def get_field_index(name: str) -> int:
    """Return the constant by which kernels refer to the field `name` of `State`."""
    return list(FIELDS).index(name)


def find_set_bits(bitmap: bytes) -> NDArray[np.intp]:
    """Return the cells in `bitmap`, in ascending order."""
    return np.flatnonzero(np.unpackbits(np.frombuffer(bitmap, np.uint8), bitorder="little"))


def create_table(capacity: int, layout: RecordLayout, old: StateTable | None = None) -> StateTable:
    """Create a table for `capacity` states, a power of two. States of `old` keep their numbers."""
    table = StateTable(
        np.empty((capacity + 1) * layout.stride, np.uint32),
        np.zeros(2 * capacity, np.int32),
        np.zeros(capacity * ACTIONS, np.int32),
        np.zeros(1, np.int32),
        layout.stride,
        layout.columns,
    )
    if old:
        table.records[: len(old.records)] = old.records
        table.successors[: len(old.successors)] = old.successors
        _rehash(int(old.size[0]) * (2 + layout.stride // 4), table, int(old.size[0]))
    return table


def copy_to_draft(table: StateTable, state: int) -> int:
    """Copy the record of `state` to the draft, and return the draft's row."""
    # The mask widens the row to the type of other states, so that no helper is compiled twice.
    records, stride, draft = table.records, table.stride, table.size[0] & UNSIGNED
    for column in range(stride):
        records[draft * stride + column] = records[state * stride + column]
    return draft  # type: ignore[no-any-return]


def intern_draft(table: StateTable) -> int:
    """Return the state that equals the draft, adding it if it is new, or raise `TableFullError`."""
    records, slots, _successors, size, stride, _columns = table
    draft, digest = size[0], 0
    for column in range(stride):
        digest = (digest ^ records[draft * stride + column]) * 0x2545F491
        digest = (digest ^ digest >> 29) & 0xFFFFFFFF
    slot = digest & (len(slots) - 1)
    while slots[slot]:
        state, column = slots[slot] - 1, 0
        while records[state * stride + column] == records[draft * stride + column]:
            column += 1
            if column == stride:
                return state  # type: ignore[no-any-return]
        slot = (slot + 1) & (len(slots) - 1)
    if 2 * draft == len(slots):
        raise TableFullError
    slots[slot] = size[0] = draft + 1
    return draft  # type: ignore[no-any-return]


def get_cell(table: StateTable, state: int, field: int) -> int:
    """Return the cell in the `Encoding.CELL` field `field`, or `NO_CELL` if the level lacks it."""
    column = table.columns[field]
    return int(table.records[state * table.stride + column]) if column else NO_CELL


def set_cell(table: StateTable, state: int, field: int, cell: int) -> None:
    table.records[state * table.stride + table.columns[field]] = cell


def has_cell(table: StateTable, state: int, field: int, cell: int) -> bool:
    """Return whether the set `field` of `state` contains `cell`. A missing field is empty."""
    column = table.columns[field]
    return column != 0 and bool(
        table.records[state * table.stride + column + (cell >> 5)] >> (cell & 31) & 1
    )


def add_cell(table: StateTable, state: int, field: int, cell: int) -> None:
    table.records[state * table.stride + table.columns[field] + (cell >> 5)] |= 1 << (cell & 31)


def remove_cell(table: StateTable, state: int, field: int, cell: int) -> None:
    table.records[state * table.stride + table.columns[field] + (cell >> 5)] &= ~(1 << (cell & 31))


def clear_cells(table: StateTable, state: int, field: int, cell_count: int) -> None:
    """Empty the set `field` of `state`, on a board of `cell_count` cells."""
    first = state * table.stride + table.columns[field]
    for index in range(first, first + ((cell_count + 31) >> 5)):
        table.records[index] = 0


@kernel
def _rehash(table: StateTable, count: int) -> None:
    """Intern `count` copied records. Each in turn is the draft, so it keeps its number."""
    for _ in range(count):
        intern_draft(table)
