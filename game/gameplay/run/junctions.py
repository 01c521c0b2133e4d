"""Junction detection, and dashes that run to the next junction."""

from collections.abc import Iterator

from game.gameplay.run.move_sequence import MoveSequence
from game.maze import Board, Direction, Maze, Position, State, tiles
from game.maze.tiles import Effect, Trait

_MAX_SCAN_MOVES = 200  # bounds the time that one frame spends on a long corridor
# The tiles that act as floor in every state. A mobile piece's tile marks only where it starts.
PLAIN_TILES = frozenset(
    code
    for code, tile in tiles.TILES.items()
    if tile.traits & Trait.MOBILE
    or (tile.effect is Effect.NONE and not tile.traits & (Trait.TRIGGER | Trait.PUZZLE))
)
_DASH_TILES = PLAIN_TILES - {tiles.EXIT, *tiles.select_symbols(Trait.COLLECTIBLE)}


def find_onward_directions(
    board: Board, state: State, came_from: Position | None
) -> set[Direction]:
    """Return the directions from `state` that are unblocked and do not lead to `came_from`.

    Moves on which the hero is caught are included. Diagonals that only cut a corner are not.
    """
    moves = (
        board.move(state, candidate)
        for candidate in board.actions
        if candidate is not Direction.WAIT
    )
    ends = {move.direction: move.after.position for move in moves if move.made or move.caught}
    return {
        candidate
        for candidate, end in ends.items()
        if end != came_from
        and not (candidate.diagonal and any(side in ends for side in _split_diagonal(candidate)))
    }


def is_junction(board: Board, path: MoveSequence, step: int) -> bool:
    """Return whether `path` has several onward directions at `step`.

    `board` must belong to the calling thread, since trying a move may modify it.
    """
    came_from = path.get_state(step - 1).position if step else None
    return len(find_onward_directions(board, path.get_state(step), came_from)) > 1


def find_next_junction(board: Board, path: MoveSequence, after: int) -> int:
    """Return the first step of `path` later than `after` that is a junction, or its last step."""
    last = min(path.steps, after + _MAX_SCAN_MOVES)
    return next((step for step in range(after + 1, last) if is_junction(board, path, step)), last)


def generate_dash_moves(
    board: Board, maze: Maze, state: State, direction: Direction
) -> Iterator[Direction]:
    """Yield moves from `state` along a corridor or across a room, until the onward directions
    change.

    The dash stops on a gem, key or plate, and before a crate, scissors or an irreversible move.
    The last move may be one on which the minotaur catches the hero; `Walker` rejects that move.
    """
    origin = state.position
    directions = find_onward_directions(board, state, None) - {direction.opposite}
    while True:
        move = board.move(state, direction)
        yield direction
        if not move.made:
            return
        previous_directions, directions = (
            directions,
            find_onward_directions(board, move.after, state.position),
        )
        state = move.after
        if state.position == origin or int(maze.symbols[state.position]) not in _DASH_TILES:
            return
        if len(directions) == 1:
            (direction,) = directions
        elif directions != previous_directions or direction not in directions:
            return
        ahead = get_adjacent_position(state.position, direction)
        tile = int(maze.terrain[ahead])
        is_reversible = tile in PLAIN_TILES or tiles.is_retraceable(tile)
        if ahead in state.crates or tile == tiles.SCISSORS or not is_reversible:
            return


def get_adjacent_position(position: Position, direction: Direction) -> Position:
    return position[0] + direction.offset[0], position[1] + direction.offset[1]


def find_direction(position: Position, tile: Position) -> Direction | None:
    """Return the orthogonal direction from `position` to `tile`: `WAIT` if they are equal,
    None if they are not adjacent.
    """
    offset = tile[0] - position[0], tile[1] - position[1]
    return Direction.from_offset(offset) if abs(offset[0]) + abs(offset[1]) <= 1 else None


def _split_diagonal(diagonal: Direction) -> tuple[Direction, Direction]:
    return Direction(diagonal - 1), Direction((diagonal + 1) % 8)
