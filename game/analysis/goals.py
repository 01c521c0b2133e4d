"""The next goal of a solution: what a hint says before it gives any move.

Each `_find_*` function scans the moves for one kind of event that the solution depends on, such as
a slide that the thread stops or a plate that is pressed when the hero crosses the bars.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, IntEnum, auto
from itertools import groupby
from typing import NamedTuple

from game.maze import Board, Direction, Maze, Move, Position, State, tiles
from game.runtime.i18n import N_

_MIN_STALL_MOVES = 3  # for which the minotaur must stand still to count as trapped
_MIN_WAYPOINT_MOVES = 4  # a shorter path has no waypoint


class Piece(Enum):
    HERO = auto()
    MINOTAUR = auto()
    CRATE = auto()
    THREAD = auto()
    PEN = auto()
    TERRAIN = auto()  # a wall, door, gate or bars


class Goal(NamedTuple):
    """`piece` must reach `tiles`, which the solution achieves after `step` moves."""

    text: str  # untranslated
    tiles: tuple[Position, ...]
    piece: Piece
    step: int
    direction: Direction | None = None  # in which the hero enters `tiles[0]`, if that matters

    def is_met(self, board: Board, state: State) -> bool:
        if self.piece is Piece.PEN:
            return board.derive_state(state).penned
        if self.piece is Piece.HERO:
            return state.position in self.tiles
        return all(_get_piece(board, state, tile) is self.piece for tile in self.tiles)


class _Rank(IntEnum):
    """The earliest goal of the lowest rank is chosen."""

    INSIGHT = auto()
    ROUTE = auto()  # where to go next, which is more obvious
    FALLBACK = auto()
    WAYPOINT = auto()


_Candidates = Iterator[tuple[_Rank, Goal]]

# By the piece that slides and the piece that stops it.
_BRAKE_TEXTS = {
    (Piece.HERO, Piece.THREAD): N_("Use your own thread as a brake, to stop on this tile."),
    (Piece.HERO, Piece.MINOTAUR): N_("Use him as a brake, to stop on this tile."),
    (Piece.HERO, Piece.CRATE): N_("Use a crate as a brake, to stop on this tile."),
    (Piece.HERO, Piece.TERRAIN): N_("While the way is shut it is a brake: stop on this tile."),
    (Piece.CRATE, Piece.THREAD): N_("Lay thread first, so that it stops the crate on this tile."),
    (Piece.CRATE, Piece.MINOTAUR): N_("Slide the crate into him, so that it stops on this tile."),
    (Piece.CRATE, Piece.CRATE): N_("Slide one crate into another, so that it stops on this tile."),
    (Piece.CRATE, Piece.TERRAIN): N_("While the way is shut, it stops the crate on this tile."),
}
# By the piece that blocks the minotaur.
_TRAP_TEXTS = {
    Piece.THREAD: N_("Get him to this tile, with your thread between you."),
    Piece.TERRAIN: N_("Get him to this tile, with the way shut in front of him."),
    None: N_("Get him to this tile, where the wall holds him back."),
}
# By whether a crate, and whether a door, gate or bars, is part of the boundary.
_PEN_TEXTS = {
    (False, False): N_("Pen him here: your thread must close every way out."),
    (True, False): N_("Pen him here, with a crate as part of the fence."),
    (False, True): N_("Pen him here, with the way shut behind him."),
    (True, True): N_("Pen him here, with a crate on one side and the way shut on another."),
}


def requires_planning(maze: Maze) -> bool:
    """Return whether `maze` is more than a walk: a puzzle, or one with ice, arrows or portals."""
    return maze.is_puzzle or not all(map(tiles.is_retraceable, maze.tile_types))


def derive_goal(maze: Maze, moves: Sequence[Move], board: Board | None = None) -> Goal | None:
    """Return the next goal of `moves`, or None if only walking to the exit is left.

    `moves` is a shortest path from any state of `maze`, or a prefix of one. `board` is a board of
    `maze` that belongs to the calling thread; passing it saves creating one.
    """
    if not moves:
        return None
    board = board or maze.create_board()
    candidates = [candidate for find in _FINDERS for candidate in find(maze, board, moves)]
    best = min(candidates, key=lambda candidate: (candidate[0], candidate[1].step), default=None)
    return best and best[1]


def _find_pen(maze: Maze, board: Board, moves: Sequence[Move]) -> _Candidates:
    """Yield the pen that opens the exit."""
    state = moves[-1].before
    steps = [step for step, move in enumerate(moves, 1) if move.pens and step < len(moves)]
    if steps:
        pen = board.get_pen_tiles(state)
        boundary = {
            _get_neighbour(tile, direction) for tile in pen for direction in maze.directions
        }
        pieces = {_get_obstacle(maze, board, state, tile) for tile in boundary - {*pen}}
        text = _PEN_TEXTS[Piece.CRATE in pieces, Piece.TERRAIN in pieces]
        if pieces >= {Piece.TERRAIN, Piece.THREAD} and Piece.CRATE not in pieces:
            text = N_("Pen him here, with thread on one side and the way shut on another.")
        yield _Rank.INSIGHT, Goal(text, tuple(pen), Piece.PEN, steps[-1])


def _find_plates(maze: Maze, board: Board, moves: Sequence[Move]) -> _Candidates:
    """Yield the first plate that must be pressed for the next move through bars."""
    crossings = (
        index
        for index, move in enumerate(moves)
        if any(
            maze.terrain[tile] == tiles.BARS
            for tile in (*move.crossed, *(move.push or ()), *move.minotaur_steps)
            if tile != move.before.minotaur
        )
    )
    if (index := next(crossings, None)) is None:
        return
    crossing = moves[index]
    state = crossing.before if crossing.derived_before.bars_raised else crossing.after
    state = state._replace(minotaur=crossing.before.minotaur)
    goals = []
    for plate in sorted(board.derive_state(state).pressed_plates):
        piece = _get_piece(board, state, plate) or Piece.HERO
        history = [move.before for move in moves[: index + 1]]
        absent = [i for i, past in enumerate(history) if _get_piece(board, past, plate) != piece]
        if piece is Piece.HERO and plate == crossing.after.position:
            goals.append(Goal("", (plate,), piece, index + 1))
        elif absent and piece is not Piece.HERO:
            step = absent[-1] + 1
            goals.append(Goal("", (plate,), piece, step))
    if goals := sorted(goals, key=lambda goal: goal.step):
        yield _Rank.INSIGHT, _describe_plates(maze, goals, moves[: index + 1])


def _describe_plates(maze: Maze, goals: Sequence[Goal], moves: Sequence[Move]) -> Goal:
    """Return the first of `goals` with its text. The last of `moves` crosses the bars."""
    goal, others = goals[0], goals[1:]
    if goal.piece is Piece.HERO:
        return goal._replace(text=N_("Stand on this plate to let him through the bars."))
    if goal.piece is Piece.MINOTAUR:
        if goal.step == len(moves) - 1 and moves[-1].after.minotaur not in goal.tiles:
            return goal._replace(text=N_("Be beside the bars just as he steps on this plate."))
        return goal._replace(text=N_("Get him onto this plate."))
    if goal.piece is Piece.THREAD:
        if goal.step == 1 and others and others[0].piece is Piece.THREAD:  # more than one move
            text = N_("The thread must cross both of these plates first.")
            return Goal(text, goal.tiles + others[0].tiles, goal.piece, others[0].step)
        text = N_("The thread must cross this plate first.")
        return goal._replace(text=text, direction=moves[goal.step - 1].direction)
    if any(move.cut_tiles for move in moves[goal.step :]):
        return goal._replace(text=N_("The thread will be cut, so a crate must hold this plate."))
    if others:
        return goal._replace(text=N_("Push a crate onto this plate first."))
    if maze.taut:
        return goal._replace(text=N_("Push a crate onto this plate, and keep a way out free."))
    return goal._replace(text=N_("Push a crate onto this plate."))


def _find_brakes(maze: Maze, board: Board, moves: Sequence[Move]) -> _Candidates:
    """Yield each tile on which something other than a wall stops the hero's or a crate's slide."""
    for step, move in enumerate(moves, 1):
        slider, stop = (Piece.CRATE, move.push[1]) if move.push else (Piece.HERO, move.stop)
        if maze.terrain[stop] != tiles.ICE or move.direction is Direction.WAIT:
            continue
        tile = _get_neighbour(stop, move.direction)
        obstacle = _get_obstacle(maze, board, move.before, tile)
        is_pushed_next = any(later.push and later.stop == tile for later in moves[step : step + 1])
        if slider is Piece.CRATE and maze.contains(tile) and maze.terrain[tile] in tiles.ONE_WAYS:
            text = N_("An arrow is a wall to the crate: let it stop the crate on this tile.")
            yield _Rank.INSIGHT, Goal(text, (stop,), slider, step)
        elif obstacle and not is_pushed_next:
            is_minor = slider is Piece.HERO and (obstacle is Piece.THREAD or step == 1 or maze.pen)
            rank = _Rank.ROUTE if is_minor else _Rank.INSIGHT
            direction = move.direction if slider is Piece.HERO else None
            yield rank, Goal(_BRAKE_TEXTS[slider, obstacle], (stop,), slider, step, direction)


def _find_traps(maze: Maze, board: Board, moves: Sequence[Move]) -> _Candidates:
    """Yield each tile on which the minotaur stands still while the hero moves on."""
    start, step = moves[0].before, 0
    stalls = [list(group) for _tile, group in groupby(moves[:-1], lambda move: move.after.minotaur)]
    min_length = max([_MIN_STALL_MOVES, *(len(stall) * 2 // 3 for stall in stalls[1:])])
    for stall in stalls:
        tile = stall[0].after.minotaur
        first_step, step = step + 1, step + len(stall)
        if tile is None or len(stall) < 2:
            continue
        obstacles = {
            _get_obstacle(maze, board, move.after, ahead): ahead
            for move in stall
            for ahead in _list_chase_tiles(tile, move.after.position)
        }
        is_minor = maze.pen or len(stall) < _MIN_STALL_MOVES
        rank = _Rank.FALLBACK if is_minor else _Rank.INSIGHT
        crate, barrier = obstacles.get(Piece.CRATE), obstacles.get(Piece.TERRAIN)
        if crate and crate not in start.crates:
            arrival = _find_arrival(moves, crate)
            text = N_("Push a crate to this tile, to block his way.")
            yield rank, Goal(text, (crate,), Piece.CRATE, arrival)
        elif barrier and maze.terrain[barrier] in tiles.DOORS:
            if first_step > 1 and moves[step].new_key:
                text = N_("Get him to this tile before you take the key that frees him.")
                yield rank, Goal(text, (tile,), Piece.MINOTAUR, first_step)
        elif first_step > 1:
            obstacle = next(piece for piece in _TRAP_TEXTS if piece in obstacles or not piece)
            text = _TRAP_TEXTS[obstacle]
            if not obstacle:  # he often meets a wall by chance, so only a long stall counts
                rank = max(rank, _Rank.ROUTE if len(stall) >= min_length else _Rank.FALLBACK)
                if moves[0].direction is Direction.WAIT:
                    text = N_("Stand still, and let him come. Then get him to this tile.")
            yield rank, Goal(text, (tile,), Piece.MINOTAUR, first_step)


def _find_pushes(maze: Maze, board: Board, moves: Sequence[Move]) -> _Candidates:
    """Yield each tile from which a crate is later pushed back, or at which one is left."""
    pushes = [(step, move.push, move.direction) for step, move in enumerate(moves, 1) if move.push]
    for index, (step, (source, target), direction) in enumerate(pushes):
        later = pushes[index + 1 :]
        onward, tile = [], target  # the later directions of this crate
        for _step, push, later_direction in later:
            if push[0] == tile:
                onward.append(later_direction)
                tile = push[1]
        if onward and onward[0] != direction and direction.opposite in onward:
            text = N_("The crate must go the wrong way first: push it to this tile.")
            yield _Rank.INSIGHT, Goal(text, (target,), Piece.CRATE, step)
        elif maze.terrain[source] == tiles.PLATE:
            text = N_("A crate must leave its plate again: push it on to this tile.")
            yield _Rank.INSIGHT, Goal(text, (tile,), Piece.CRATE, _find_arrival(moves, tile))
        elif not onward:
            text = N_("Push a crate to this tile.")
            yield _Rank.ROUTE, Goal(text, (target,), Piece.CRATE, step)


def _find_visits(maze: Maze, board: Board, moves: Sequence[Move]) -> _Candidates:
    """Yield each key, lever, pair of scissors and portal that the hero uses."""
    for step, move in enumerate(moves, 1):
        if move.new_key:
            rank, text = _describe_key(maze, move, moves[step:])
        elif move.flips:
            rank, text = _describe_lever(maze, moves[step:])
        elif move.cut_tiles:
            rank, text = _Rank.INSIGHT, _describe_cut(maze, move, moves[step:])
        elif move.jumps and move.before.minotaur:
            rank, text = _Rank.ROUTE, N_("Go through this portal, to draw him the wrong way.")
        elif move.jumps:
            rank, text = _Rank.ROUTE, N_("Go through this portal next.")
        else:
            continue
        ends = tuple(dict.fromkeys((move.stop, move.after.position)))
        direction = move.direction if maze.taut and not move.jumps else None
        yield rank, Goal(text, ends, Piece.HERO, step, direction)


def _describe_key(maze: Maze, move: Move, later: Sequence[Move]) -> tuple[_Rank, str]:
    """Return the rank and text for the key that `move` collects, given the `later` moves."""
    door = ord(move.new_key.upper())
    if any(maze.terrain[tile] == door for other in (move, *later) for tile in other.minotaur_steps):
        return _Rank.INSIGHT, N_("This key opens a door for him too. Use it to draw him out.")
    if maze.taut:
        return _Rank.ROUTE, N_("Take this key along the arrow, and keep a way onward free.")
    return _Rank.ROUTE, N_("Fetch this key next.")


def _describe_lever(maze: Maze, later: Sequence[Move]) -> tuple[_Rank, str]:
    """Return the rank and text for pulling a lever, given the `later` moves."""
    gates = tiles.get_family_symbols("gate")
    if any(move.push and maze.terrain[move.push[1]] in gates for move in later):
        return _Rank.INSIGHT, N_("Pull this lever first: the crate must enter a gateway.")
    if any(move.flips for move in later):
        return _Rank.ROUTE, N_("Pull this lever first. It will not be the last pull.")
    return _Rank.ROUTE, N_("Pull this lever next.")


def _describe_cut(maze: Maze, move: Move, later: Sequence[Move]) -> str:
    """Return the text for the cut that `move` makes, given the `later` moves."""
    before, after = move.derived_before, move.derived_midway
    if move.before.minotaur and before.bars_raised and not after.bars_raised:
        return N_("Cut the thread here, to drop the bars on his way.")
    if move.before.minotaur and maze.pen:
        return N_("Move him with one thread, cut it here, and pen him with the next.")
    if move.before.minotaur:
        return N_("Cut the thread here, at a moment when he will run the wrong way.")
    if any(other.flips and other.stop in move.cut_tiles for other in later):
        return N_("Pull a lever, then cut the thread here so that you can pull it again.")
    if any(other.derived_after.pressed_plates - after.pressed_plates for other in later):
        return N_("A cut frees the plates, so cut here first and press them afterwards.")
    return N_("Cut the thread here, to clear the way back.")


def _find_waypoint(maze: Maze, board: Board, moves: Sequence[Move]) -> _Candidates:
    """Yield the farthest point of the path's detour, in a level that requires planning."""
    if not requires_planning(maze) or len(moves) < _MIN_WAYPOINT_MOVES:
        return
    ends = moves[0].before.position, moves[-1].after.position

    def measure_detour(index: int) -> tuple[int, int]:
        row, col = moves[index].stop
        distance = sum(abs(row - end[0]) + abs(col - end[1]) for end in ends)
        return distance, -abs(2 * index - len(moves))

    index = max(range(1, len(moves) - 1), key=measure_detour)
    move, text = moves[index], N_("The way leads round by this tile.")
    if move.distance > 1 and tiles.ICE in maze.tile_types:
        text = N_("Find the slide that stops on this tile.")
    elif move.before.minotaur and move.after.minotaur == moves[0].after.minotaur:
        text = N_("Go round by this tile, where he cannot get at you.")
    direction = None if move.direction is Direction.WAIT else move.direction
    yield _Rank.WAYPOINT, Goal(text, (move.stop,), Piece.HERO, index + 1, direction)


_FINDERS = (
    _find_pen,
    _find_plates,
    _find_brakes,
    _find_traps,
    _find_pushes,
    _find_visits,
    _find_waypoint,
)


def _find_arrival(moves: Sequence[Move], tile: Position) -> int:
    """Return the first step at which a crate is pushed onto `tile`."""
    return next(step for step, move in enumerate(moves, 1) if move.push and move.push[1] == tile)


def _get_piece(board: Board, state: State, tile: Position) -> Piece | None:
    """Return the minotaur, crate or thread that is on `tile` in `state`, if any."""
    if tile == state.minotaur:
        return Piece.MINOTAUR
    if tile in state.crates:
        return Piece.CRATE
    return Piece.THREAD if state.thread and tile in board.get_thread_tiles(state) else None


def _get_obstacle(maze: Maze, board: Board, state: State, tile: Position) -> Piece | None:
    """Return the piece on `tile`, `TERRAIN` for a door, gate or bars, or None for other tiles."""
    if not maze.contains(tile):
        return None
    is_barrier = tiles.TILES[int(maze.terrain[tile])].traits & tiles.Trait.BARRIER
    return _get_piece(board, state, tile) or (Piece.TERRAIN if is_barrier else None)


def _list_chase_tiles(minotaur: Position, hero: Position) -> list[Position]:
    """Return the tiles next to `minotaur` that are nearer to `hero`."""
    (row, col), (hero_row, hero_col) = minotaur, hero
    down, across = (hero_row > row) - (hero_row < row), (hero_col > col) - (hero_col < col)
    return [tile for tile in ((row, col + across), (row + down, col)) if tile != minotaur]


def _get_neighbour(position: Position, direction: Direction) -> Position:
    return position[0] + direction.offset[0], position[1] + direction.offset[1]
