"""The limits on a maze. Check them before allocating memory."""

from typing import TYPE_CHECKING

from game.maze import tiles
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line

if TYPE_CHECKING:
    from game.maze.blueprint import Details

MAX_SIDE = 8192
MAX_STATES = 2**27
MAX_FILE_BYTES = 256 * 2**20
MAX_PIXELS = 100_000_000
MAX_EXITS = 100_000
MAX_TABLE_STATES = 2**21  # in the state table of one search
MAX_TABLE_BYTES = 2**27  # for its records, which grow with the board if it has a thread or crates
MAX_TAUT_TILES = 512 * 512  # also with crates: both store one bit per tile in every state
MUD_COSTS = range(2, 100)
PEN_SIZES = range(1, 100)


class TooLargeError(MazeError):
    """The input exceeds one of the limits."""


class TooManyStatesError(TooLargeError):
    """The maze cannot be searched. It can still be played."""


def check_size(rows: int, cols: int) -> None:
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        message = _("A maze of {rows}×{cols} tiles is not possible: each side takes 1 to {limit}.")
        raise TooLargeError(message.format(rows=rows, cols=cols, limit=MAX_SIDE))


def check_states(rows: int, cols: int, tile_types: bytes, taut: bool = False) -> None:
    """Raise `TooLargeError` if `rows` × `cols` tiles with `tile_types` have too many states."""
    key_colours, levers = sum(key in tile_types for key in tiles.KEYS), tiles.LEVER in tile_types
    if (taut or tiles.CRATE in tile_types) and rows * cols > MAX_TAUT_TILES:
        message = _("A level with a taut thread or crates has at most {limit:,} tiles.")
        raise TooLargeError(message.format(limit=MAX_TAUT_TILES))
    if (states := rows * cols << key_colours) > MAX_STATES:
        message = _(
            "{rows}×{cols} tiles with {colours} key colours make {states:,} search states; "
            "the limit is {limit:,}. Use a smaller maze or fewer colours."
        )
        raise TooLargeError(
            message.format(
                rows=rows, cols=cols, colours=key_colours, states=states, limit=MAX_STATES
            )
        )
    if levers and 2 * states > MAX_STATES:
        message = _("Levers double the search states, to {states:,}; the limit is {limit:,}.")
        raise TooLargeError(message.format(states=2 * states, limit=MAX_STATES))


def check_table_size(count: int, max_states: int, record_bytes: int) -> None:
    if count > max_states or count * record_bytes > MAX_TABLE_BYTES:
        raise TooManyStatesError(
            _("This level is too large to check: it has too many states. It can still be played.")
        )


def create_range_error(name: str, allowed: range, value: object) -> MazeError:
    """Return the error for the setting `name`, whose `value` is not an integer in `allowed`."""
    message = _("{name} must be an integer from {low} to {high}; got {value}.")
    value_text = to_single_line(repr(value), 40)
    return MazeError(message.format(name=name, low=allowed[0], high=allowed[-1], value=value_text))


def needs_four_directions(tile_types: bytes, details: "Details") -> bool:
    """Return whether a level with `tile_types` and `details` requires `moves = "4"`."""
    return bool(details.taut or details.pen) or tiles.has_trait(tile_types, tiles.Trait.FOUR_WAY)


def check_exits(count: int) -> None:
    if count > MAX_EXITS:
        message = _("There are {count:,} exits, and the limit is {limit:,}. Use fewer.")
        raise TooLargeError(message.format(count=count, limit=MAX_EXITS))
