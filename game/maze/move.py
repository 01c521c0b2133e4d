"""The move rule. The player, every search and the proof all call this one implementation.

It works on plain integers so that kernels can compile it:

- A *cell* is an index into the flattened grid, which has a border of walls.
- *Flags* are one bit per key held, and one for whether the gates are flipped.
- A *packed state* is `cell << flag_bits | flags` or, if the board has a `StateTable`, a row of that
  table. Code outside this package treats it as an opaque number.

A turn has two phases. First the hero moves, and may push a crate; both see the bars and the pen of
the state before the turn. Then the minotaur takes two steps, which both see the bars as the first
phase left them. So the bars are evaluated once per phase and passed down as `raised`, and the state
before the turn is never modified: the result is built in the table's draft.

Several functions take `rules.table` as a separate argument. Numba prunes a branch on whether an
argument is None before it compiles, so a maze without a table pays nothing for the table's code.
"""

from typing import NamedTuple

from game.maze.state import Outcome
from game.maze.state_table import (
    ACTIONS,
    NO_CELL,
    StateTable,
    add_cell,
    clear_cells,
    copy_to_draft,
    get_cell,
    get_field_index,
    has_cell,
    intern_draft,
    remove_cell,
    set_cell,
)
from game.runtime.jit import UNSIGNED, Buffer

BLOCKED = -1
WAIT, _SOUTH = 8, 2  # as in `Direction`

# The tile codes. The rule compares them by order: a crate can enter `OPEN` and the codes from `ICE`
# to `OPEN_GATE`, and the codes from `BARS` on can block. The last four each begin a range.
OPEN, EXIT, WALL, LEVER, SCISSORS, ICE, MUD, BARS, SHUT_GATE, OPEN_GATE = range(10)
KEY = OPEN_GATE + 1  # plus the key's bit
DOOR = KEY + 4  # plus its key's bit
ONE_WAY = DOOR + 4  # plus its direction
PORTAL = ONE_WAY + 8  # plus its index in `twins`

MOVED, CAUGHT, HIT_TILE, HIT_CORNER, HIT_MINOTAUR, HIT_THREAD, HIT_CRATE = map(int, [*Outcome][:-1])
MINOTAUR, THREAD, CRATES = map(get_field_index, ("minotaur", "thread", "crates"))


class Rules(NamedTuple):
    tiles: Buffer  # the tile code of each cell
    offsets: Buffer  # for each direction, the offset from a cell to its neighbour
    twins: Buffer  # for each portal, the cell that it leads to
    plates: Buffer  # the cell of each plate
    first_exit: int  # the lowest cell of an exit
    exit_span: int  # the highest cell of an exit, minus `first_exit`
    flag_bits: int
    gate_flag: int  # the flag that levers toggle, or 0 if there are none
    mud_cost: int
    strict: bool  # whether a diagonal move needs both of its sides open
    plain: bool  # whether only a wall ahead can affect a move
    pen: int  # the largest pen that opens the exits, or 0 if they are always open
    pen_cells: Buffer  # the output of `fill_pen`
    pen_marks: Buffer  # its scratch space, all zero between calls
    table: StateTable | None


def get_successor(rules: Rules, state: int, direction: int) -> int:
    """Return the state after a move, or `BLOCKED` if the hero bumps or is caught."""
    after, moved = try_move(rules, state, direction)
    return after if moved else BLOCKED


def try_move(rules: Rules, state: int, direction: int) -> tuple[int, bool]:
    """Return the successor and whether the move was made, for loops that must not branch on that.

    After a failed move, the first value is still a valid index: `state`, or the wall ahead.
    """
    if rules.plain:
        ahead = (state + rules.offsets[direction]) & UNSIGNED
        return ahead, rules.tiles[ahead] != WALL
    # The masks widen every integer type to int64, so that the rule is compiled only once.
    return _try_move(rules, rules.table, state & UNSIGNED, direction & UNSIGNED)


def execute_turn(
    rules: Rules, table: StateTable | None, state: int, direction: int
) -> tuple[int, int, int, int]:
    """Move the hero from `state` in `direction`, and then the minotaur.

    Returns the outcome, the state after the turn (with a table, the draft, not yet interned), the
    cell where the hero stopped before any jump, and the minotaur's cell after his first step.
    """
    hero, minotaur, raised = state, NO_CELL, True
    if table is not None:
        hero, minotaur = table.records[state * table.stride], get_cell(table, state, MINOTAUR)
        raised = are_bars_raised(rules, table, state)
    start = stop = cell = hero >> rules.flag_bits
    flags, crate_stop = hero - (start << rules.flag_bits), NO_CELL
    if direction != WAIT:
        outcome, stop, cell, flags = _move_hero(
            rules, table, state, start, flags, raised, minotaur, direction
        )
        if table is not None:  # noqa: SIM102 (Numba prunes only a bare test for None)
            if stop == start and outcome == HIT_CRATE:
                crate = start + rules.offsets[direction]
                crate_stop = _move_crate(rules, table, state, crate, flags, raised, direction)
                if crate_stop != crate:
                    stop = cell = crate
        if stop == start:
            return outcome, state, start, minotaur
    after, halfway = cell << rules.flag_bits | flags, minotaur
    if table is not None:
        hero, after = after, copy_to_draft(table, state)
        table.records[after * table.stride] = hero
        if crate_stop != NO_CELL:
            remove_cell(table, after, CRATES, cell)
            add_cell(table, after, CRATES, crate_stop)
        if table.columns[THREAD]:
            _lay_thread(rules, table, after, start, stop, cell, direction)
        if minotaur != NO_CELL and rules.tiles[cell] != EXIT:
            raised = are_bars_raised(rules, table, after)
            halfway = _step_minotaur(rules, table, after, minotaur, cell, flags, raised)
            minotaur = _step_minotaur(rules, table, after, halfway, cell, flags, raised)
            set_cell(table, after, MINOTAUR, minotaur)
    return CAUGHT if minotaur == cell else MOVED, after, stop, halfway


def get_hero_cell(rules: Rules, state: int) -> int:
    return _get_hero_field(rules.table, state) >> rules.flag_bits


def is_exit(rules: Rules, state: int) -> bool:
    cell = get_hero_cell(rules, state)
    # The range test spares a search of a large maze one cache miss for almost every state.
    return (cell - rules.first_exit) & UNSIGNED <= rules.exit_span and rules.tiles[cell] == EXIT


def get_stop_cell(rules: Rules, state: int, direction: int) -> int:
    """Return the cell where a move stops: after any slide, and before a portal's jump."""
    return execute_turn(rules, rules.table, state & UNSIGNED, direction & UNSIGNED)[2]


def get_move_cost(rules: Rules, after: int, direction: int) -> int:
    """Return the multiplier of the length of the move in `direction` that led to `after`."""
    if rules.mud_cost > 1 and direction != WAIT and rules.tiles[get_hero_cell(rules, after)] == MUD:
        return rules.mud_cost
    return 1


def get_predecessor(rules: Rules, state: int, direction: int) -> int:
    """Return the state from which a plain step in `direction` would lead to `state`, or `BLOCKED`.

    The caller must verify that the step does. This lets a search run backwards over most moves
    without an edge list. With a state table, the result is always `BLOCKED`.
    """
    return _get_predecessor(rules, rules.table, state, direction)


def is_pressed(rules: Rules, table: StateTable, state: int, plate: int) -> bool:
    """Return whether the hero, the minotaur, a crate or a taut thread is on the cell `plate`."""
    return (
        plate == _get_hero_field(table, state) >> rules.flag_bits
        or plate == get_cell(table, state, MINOTAUR)
        or _is_occupied(table, state, plate)
    )


def are_bars_raised(rules: Rules, table: StateTable, state: int) -> bool:
    for plate in rules.plates:  # noqa: SIM110 (Numba cannot compile a generator)
        if not is_pressed(rules, table, state, plate):
            return False
    return True


def fill_pen(rules: Rules, table: StateTable, state: int, limit: int) -> int:
    """Write the cells that the minotaur could walk to into `rules.pen_cells`; return their count.

    The flood fill stops early once the count exceeds `limit`.
    """
    cells, marks = rules.pen_cells, rules.pen_marks
    flags = _get_hero_field(table, state) & ((1 << rules.flag_bits) - 1)
    raised = are_bars_raised(rules, table, state)
    cells[0] = get_cell(table, state, MINOTAUR)
    marks[cells[0]] = 1
    front, count = 0, 1
    while front < count <= limit:
        for direction in range(0, WAIT, 2):
            cell = cells[front] + rules.offsets[direction]
            if not (
                marks[cell]
                or _is_solid(rules, rules.tiles[cell], flags, raised)
                or _is_occupied(table, state, cell)
            ):
                cells[count], marks[cell] = cell, 1
                count += 1
        front += 1
    for index in range(count):
        marks[cells[index]] = 0
    return count


def is_penned(rules: Rules, table: StateTable, state: int) -> bool:
    """Return whether the pen has at most `rules.pen` cells, none of them next to the hero."""
    count, hero = fill_pen(rules, table, state, rules.pen), _get_hero_field(table, state)
    if count > rules.pen:
        return False
    for index in range(count):
        distance = abs(rules.pen_cells[index] - (hero >> rules.flag_bits))
        if distance <= 1 or distance == rules.offsets[_SOUTH]:
            return False
    return True


def _get_predecessor(rules: Rules, table: StateTable | None, state: int, direction: int) -> int:
    if table is None:
        return int(state - (rules.offsets[direction] << rules.flag_bits))
    return BLOCKED


def _get_hero_field(table: StateTable | None, state: int) -> int:
    if table is None:
        return state
    return int(table.records[state * table.stride])


def _try_move(
    rules: Rules, table: StateTable | None, state: int, direction: int
) -> tuple[int, bool]:
    if table is None:
        outcome, after, _stop, _halfway = execute_turn(rules, table, state, direction)
        return after, outcome == MOVED
    # A proof tries every move several times, so the table memoises the successors.
    index = state * ACTIONS + (direction >> 1)
    if not table.successors[index]:
        made = execute_turn(rules, table, state, direction)[0] == MOVED
        table.successors[index] = 2 + (intern_draft(table) if made else BLOCKED)
    after = table.successors[index] - 2
    return state if after == BLOCKED else after, after != BLOCKED


def _move_hero(
    rules: Rules,
    table: StateTable | None,
    state: int,
    cell: int,
    flags: int,
    raised: bool,
    minotaur: int,
    direction: int,
) -> tuple[int, int, int, int]:
    """Move the hero from `cell` onto the next tile, and onward while that tile is ice.

    Returns the outcome of the last step, the last cell entered, the final cell (which differs
    after a portal), and the new flags.
    """
    tiles, offsets = rules.tiles, rules.offsets
    while True:
        ahead = landing = cell + offsets[direction]
        tile = tiles[ahead]
        if tile == WALL:
            return HIT_TILE, cell, cell, flags
        if tile >= PORTAL:
            landing = rules.twins[tile - PORTAL]
        elif tile >= BARS and (
            _is_solid(rules, tile, flags, raised)
            or (tile >= ONE_WAY and tile - ONE_WAY != direction)
        ):
            return HIT_TILE, cell, cell, flags
        if (
            rules.strict
            and direction & 1
            and (
                _is_solid(rules, tiles[cell + offsets[direction - 1]], flags, raised)
                or _is_solid(rules, tiles[cell + offsets[(direction + 1) & 7]], flags, raised)
            )
        ):
            return HIT_CORNER, cell, cell, flags
        if table is not None:
            if ahead == minotaur or landing == minotaur:
                return HIT_MINOTAUR, cell, cell, flags
            if has_cell(table, state, THREAD, ahead) or (
                landing != ahead and has_cell(table, state, THREAD, landing)
            ):
                return HIT_THREAD, cell, cell, flags
            if tile == EXIT and rules.pen and not is_penned(rules, table, state):
                return HIT_TILE, cell, cell, flags
            if has_cell(table, state, CRATES, ahead):
                return HIT_CRATE, cell, cell, flags
        if tile != ICE:
            if tile == LEVER:
                flags ^= rules.gate_flag
            elif KEY <= tile < DOOR:
                flags |= 1 << (tile - KEY)
            return MOVED, ahead, landing, flags
        cell = ahead


def _move_crate(
    rules: Rules, table: StateTable, state: int, cell: int, flags: int, raised: bool, direction: int
) -> int:
    """Return where the crate on `cell` stops when it is pushed: `cell` if it cannot move."""
    while True:
        ahead = cell + rules.offsets[direction]
        tile = rules.tiles[ahead]
        if (
            not (tile == OPEN or ICE <= tile <= OPEN_GATE)
            or _is_solid(rules, tile, flags, raised)
            or ahead == get_cell(table, state, MINOTAUR)
            or _is_occupied(table, state, ahead)
        ):
            return cell
        if tile != ICE:
            return int(ahead)
        cell = ahead


def _lay_thread(
    rules: Rules, table: StateTable, draft: int, start: int, stop: int, cell: int, direction: int
) -> None:
    """Update the thread in `draft` for a move from `start` to `stop` that landed on `cell`."""
    if rules.tiles[cell] == SCISSORS:
        clear_cells(table, draft, THREAD, len(rules.tiles))
    else:
        while start != stop:
            start += rules.offsets[direction]
            add_cell(table, draft, THREAD, start)
    add_cell(table, draft, THREAD, cell)


def _step_minotaur(
    rules: Rules, table: StateTable, state: int, minotaur: int, hero: int, flags: int, raised: bool
) -> int:
    """Return his cell after one step: towards the hero's column, else its row, else no step."""
    width = rules.offsets[_SOUTH]
    across, down = hero % width - minotaur % width, hero // width - minotaur // width
    for offset in ((across > 0) - (across < 0), ((down > 0) - (down < 0)) * width):
        ahead = minotaur + offset
        if (
            offset
            and not _is_solid(rules, rules.tiles[ahead], flags, raised)
            and (ahead == hero or not _is_occupied(table, state, ahead))
        ):
            return int(ahead)
    return minotaur


def _is_occupied(table: StateTable, state: int, cell: int) -> bool:
    """Return whether a taut thread or a crate is on `cell`."""
    return has_cell(table, state, THREAD, cell) or has_cell(table, state, CRATES, cell)


def _is_solid(rules: Rules, tile: int, flags: int, raised: bool) -> bool:
    """Return whether the code `tile` is a wall, lowered bars, a shut gate or a locked door."""
    if tile <= BARS:
        return tile == WALL or (tile == BARS and not raised)
    if tile < KEY:
        return (tile == SHUT_GATE) != bool(flags & rules.gate_flag)
    return DOOR <= tile < ONE_WAY and not flags >> (tile - DOOR) & 1
