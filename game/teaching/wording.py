"""Text for states and moves, shared by step descriptions, the quiz and marking."""

from collections.abc import Iterable, Iterator

from game.maze import Direction, Maze, Move, Outcome, Position, State, tiles
from game.maze.board import IntArray
from game.runtime.i18n import N_, _

_MAX_NAMED_KEYS = 2  # the list beside the board shows them all
MAX_LISTED_CRATES = 2  # with more, their positions would not fit
_ARROWS = "→↘↓↙←↖↑↗·"  # in the order of `Direction`

_DIRECTION_PHRASES = {
    Direction.E: N_("going right"),
    Direction.SE: N_("going down-right"),
    Direction.S: N_("going down"),
    Direction.SW: N_("going down-left"),
    Direction.W: N_("going left"),
    Direction.NW: N_("going up-left"),
    Direction.N: N_("going up"),
    Direction.NE: N_("going up-right"),
    Direction.WAIT: N_("waiting"),
}
_OUTCOME_MESSAGES = {
    Outcome.CAUGHT: N_("The minotaur would catch you at {cell}."),
    Outcome.HIT_CORNER: N_("The way to {cell} cuts a corner."),
    Outcome.HIT_MINOTAUR: N_("The minotaur blocks the way to {cell}."),
    Outcome.HIT_THREAD: N_("The taut thread blocks the way to {cell}."),
    Outcome.HIT_CRATE: N_("The crate at {cell} cannot move."),
}


def format_position(position: Position) -> str:
    """Return `position` as `(row,col)`, with no space so that it never wraps."""
    return "({},{})".format(*position)


def format_path(path: IntArray) -> str:
    return " ".join(map(format_position, path.tolist()))


def describe_state(state: State) -> str:
    """Return the position of `state`, and its other fields in words."""
    parts = [_(tiles.TILES[ord(key)].name) for key in state.keys]
    if len(parts) > _MAX_NAMED_KEYS:
        parts = [_("{count} keys").format(count=len(parts))]
    if state.flipped:
        parts.append(_("the gates flipped"))
    if state.minotaur:
        parts.append(_("the minotaur at {cell}").format(cell=format_position(state.minotaur)))
    if 0 < len(state.crates) <= MAX_LISTED_CRATES:
        text = _("a crate at {cell}") if len(state.crates) == 1 else _("crates at {cell}")
        parts.append(text.format(cell="".join(map(format_position, sorted(state.crates)))))
    if not parts:
        return format_position(state.position)
    return _("{cell} with {fields}").format(
        cell=format_position(state.position), fields=_(", ").join(parts)
    )


def format_state(state: State) -> str:
    """Abbreviate `state`: `(1,2)+ab!M(3,4)` has two keys, flipped gates and a minotaur.

    `Timeline` has the tags for its crates and its thread.
    """
    keys = f"+{state.keys}" if state.keys else ""
    minotaur = f"M{format_position(state.minotaur)}" if state.minotaur else ""
    return format_position(state.position) + keys + "!" * state.flipped + minotaur


def format_length(length: float) -> str:
    """Return `length` rounded to two decimals, without trailing zeros."""
    return f"{length:.2f}".rstrip("0").rstrip(".")


def describe_direction(direction: Direction) -> str:
    return _(_DIRECTION_PHRASES[direction])


def describe_move(maze: Maze, move: Move) -> str:
    """Return the direction of `move`, and any special effect that it has in `maze`."""
    phrase = describe_direction(move.direction)
    affecting = [] if move.jumps else move.crossed[:-1]
    affecting += [move.stop] if move.jumps or move.flips or move.cost > 1 else []
    texts = dict.fromkeys(tiles.TILES[int(maze.terrain[cell])].move_text for cell in affecting)
    for text in filter(None, texts):
        phrase = _(text).format(direction=phrase)
    effects = _(", ").join(_iterate_effects(maze, move))
    return (
        _("{direction} ({effects})").format(direction=phrase, effects=effects)
        if effects
        else phrase
    )


def _iterate_effects(maze: Maze, move: Move) -> Iterator[str]:
    """Yield a clause for each change that `move` makes to a crate, the thread, bars or the pen."""
    before, after = move.derived_before, move.derived_after
    if move.push:
        yield _("pushes a crate to {cell}").format(cell=format_position(move.push[1]))
    if move.cut_tiles:
        yield _("cuts the thread")
    if before.bars_raised != after.bars_raised and tiles.BARS in maze.tile_types:
        yield _("raises the bars") if after.bars_raised else _("lowers the bars")
    if before.penned != after.penned:
        yield _("pens the minotaur") if after.penned else _("frees the minotaur")


def explain_blocked_move(maze: Maze, move: Move) -> str:
    """Return the reason why `move` could not be made in `maze`."""
    if move.outcome is Outcome.NOT_ALLOWED:
        if move.direction is Direction.WAIT:
            return _("Waiting is a move only where there is a minotaur.")
        return _("This maze has no diagonal moves.")
    (row, col), (row_delta, col_delta) = move.before.position, move.direction.offset
    cell = move.after.position if move.caught else (row + row_delta, col + col_delta)
    if move.outcome in _OUTCOME_MESSAGES:
        return _(_OUTCOME_MESSAGES[move.outcome]).format(cell=format_position(cell))
    if reason := explain_impassable(maze, cell):
        return reason
    tile = int(maze.symbols[cell])
    if tile == tiles.BARS:
        plates = set(tiles.find_tiles(maze.terrain, tiles.PLATE))
        plate = min(plates - move.derived_before.pressed_plates)
        text = _("The bars at {cell} are down, because the plate at {plate} is not pressed.")
        return text.format(cell=format_position(cell), plate=format_position(plate))
    text = tiles.TILES[tile].obstacle_text or N_("{cell} cannot be entered.")
    return _(text).format(cell=format_position(cell))


def explain_impassable(maze: Maze, cell: Position) -> str:
    """Return the reason why `cell` can never be occupied, or "" if it can."""
    if not maze.contains(cell):
        return _("{cell} is outside the maze.").format(cell=format_position(cell))
    return _("{cell} is a wall.").format(cell=format_position(cell)) if maze.is_wall(cell) else ""


def explain_no_move(maze: Maze, state: State, cell: Position) -> str:
    """Return the reason why no move from `state` ends on `cell`."""
    if reason := explain_impassable(maze, cell):
        return reason
    fields = {"cell": format_position(cell), "current": format_position(state.position)}
    offset = cell[0] - state.position[0], cell[1] - state.position[1]
    if max(map(abs, offset)) <= 1:
        move = maze.move(state, Direction.from_offset(offset))
        if move.made:
            text = _("The move from {current} onto {cell} does not stop there: it ends at {end}.")
            return text.format(end=format_position(move.after.position), **fields)
        if move.outcome is not Outcome.NOT_ALLOWED:
            return explain_blocked_move(maze, move)
        if move.direction.diagonal:
            text = _("{cell} is diagonal from {current}, and this maze has no diagonal moves.")
            return text.format(**fields)
    return _("No single move leads from the current cell, {current}, to {cell}.").format(**fields)


def format_translated_order(order: Iterable[Direction]) -> str:
    """Return `order` as translated compass points, such as `S,E,N,W`."""
    words = _("E SE S SW W NW N NE").split()  # in the order of `Direction`
    return ",".join(words[direction] for direction in order)


def format_arrows(directions: Iterable[Direction]) -> str:
    return "".join(_ARROWS[direction] for direction in directions)
