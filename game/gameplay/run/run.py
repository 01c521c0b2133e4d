"""One run through a maze. Its moves are the primary data; all other state is derived from them."""

import numpy as np
from numpy.typing import NDArray

from game.gameplay.run.growable_array import GrowableArray
from game.gameplay.run.junctions import get_adjacent_position
from game.gameplay.run.move_sequence import Directions, MoveSequence
from game.gameplay.run.trail import Trail
from game.gameplay.run.visibility import Visibility
from game.gameplay.saves.recording import Recording
from game.gameplay.saves.saved_runs import SavedRun
from game.maze import Direction, Maze, Move, Outcome, Position, tiles

_IS_COLLECTIBLE = np.isin(np.arange(256), list(tiles.select_symbols(tiles.Trait.COLLECTIBLE)))


class Run:
    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.board = maze.create_board()  # only the window's thread may try moves on it
        self.state = maze.start
        self.seconds = 0.0
        self.started = False  # whether a move has been made, even one that was undone
        self.helped = False
        self.auto_solved = False  # whether auto-solve made the winning move
        self.changes = 0  # a version counter for caches
        self.flags: set[Position] = set()
        self.gems: dict[Position, int] = {}  # collected position -> step, in order
        self.keys: dict[Position, int] = {}  # collected position -> step, in order
        self.gem_count = int(np.count_nonzero(maze.terrain == tiles.GEM))
        self.trail = Trail()
        self.visibility = Visibility(maze) if maze.fog else None
        self.clock_running = False
        self._states = GrowableArray(np.int32, [self.board.pack_state(maze.start)])
        self._directions = GrowableArray(np.uint8)
        self._times = GrowableArray(np.float32)
        self._undone = GrowableArray(np.uint8)  # a stack, with the move to redo on top
        self._collect(0)

    @property
    def steps(self) -> int:
        return self._directions.size

    @property
    def route(self) -> MoveSequence:
        """The moves so far. It shares buffers, so it is valid only until the next undo."""
        return MoveSequence(self.maze, self.board, self._states.values, self._directions.values)

    @property
    def won(self) -> bool:
        return self.board.is_exit(self._states.values[-1])

    @property
    def has_all_gems(self) -> bool:
        return len(self.gems) == self.gem_count

    @property
    def next_redo(self) -> Direction | None:
        """The last undone move, unless a different move has been made since."""
        return Direction(int(self._undone.values[-1])) if self._undone.size else None

    def create_recording(self) -> Recording:
        return Recording.from_arrays(self._directions.values, self._times.values)

    def has_seen(self, position: Position) -> bool:
        return self.maze.contains(position) and bool(
            not self.visibility or self.visibility.seen[position]
        )

    def try_move(self, direction: Direction) -> Move:
        """Return the result of moving in `direction`, without applying it."""
        return self.board.move(self.state, direction)

    def find_wind_in_step(self, bump: Move) -> int | None:
        """Return the step to rewind to if `bump` hit the taut thread's last segment, else None."""
        if bump.outcome is not Outcome.HIT_THREAD or len(self.trail.vertices) < 2:
            return None
        steps = int(self.trail.vertices[-1]) - 1
        last = self.route.get_move(steps)
        segment = [last.before.position, *last.crossed]
        return (
            steps
            if get_adjacent_position(bump.before.position, bump.direction) in segment
            else None
        )

    def tick(self, seconds: float) -> None:
        if self.clock_running and not self.won:
            self.seconds += seconds

    def move(self, direction: Direction) -> Move | None:
        """Apply the move in `direction` and return it, or None if it is illegal."""
        move = self.try_move(direction)
        if self.won or not move.made:
            return None
        self.advance(np.array([direction], np.uint8))
        return move

    def advance(self, directions: Directions, times: NDArray[np.float32] | None = None) -> None:
        """Apply `directions` up to the first illegal move. `times` are their timestamps."""
        sequence = MoveSequence.simulate_on_board(
            self.maze, self.board, self._states.values[-1], directions
        )
        if times is None:
            times = np.full(sequence.steps, self.seconds, np.float32)
        if sequence.steps:
            self.started = self.clock_running = True
        redone = np.array_equal(self._undone.values[::-1][: sequence.steps], sequence.directions)
        self._undone.size = self._undone.size - sequence.steps if redone else 0
        self._states.extend(sequence.states[1:])
        self._directions.extend(sequence.directions)
        self._times.extend(times[: sequence.steps])
        self._collect(self.steps - sequence.steps + 1)
        self._sync()

    def rewind(self, steps: int) -> None:
        """Restore the state after `steps` moves. `seconds` and `helped` are unchanged."""
        self._undone.extend(self._directions.values[steps:][::-1])
        self._states.size = steps + 1
        self._directions.size = self._times.size = steps
        for collected in (self.gems, self.keys):
            while collected and next(reversed(collected.values())) > steps:
                collected.popitem()
        self._sync()

    def restart(self) -> None:
        self.rewind(0)
        self.seconds = 0.0
        self.started = self.clock_running = self.helped = self.auto_solved = False
        self._undone.size = 0  # otherwise redo would replay a helped run as unhelped
        self.flags.clear()

    def resume(self, saved: SavedRun) -> None:
        """Replay `saved` from the entry. The clock stays paused until the next move."""
        self.advance(saved.recording.directions, saved.recording.times)
        self.seconds, self.clock_running = saved.seconds, False
        self.helped |= saved.helped
        self.flags = set(filter(self.maze.contains, saved.flags))

    def toggle_flag(self, position: Position) -> None:
        if self.has_seen(position) and self.maze.terrain[position] != tiles.WALL:
            self.flags ^= {position}
            self.changes += 1

    def _sync(self) -> None:
        """Update what is derived from `route`, after moves were appended or removed."""
        self.changes += 1
        self.state = self.route.get_state(-1)
        self.trail.sync(self.route)
        if self.visibility:
            self.visibility.sync(self.route)

    def _collect(self, first_step: int) -> None:
        """Record the items on which the moves from `first_step` on end."""
        positions = self.board.get_hero_positions(self._states.values[first_step:])
        codes = self.maze.terrain[tuple(positions.T)]
        for index in np.flatnonzero(_IS_COLLECTIBLE[codes]).tolist():
            items = self.gems if codes[index] == tiles.GEM else self.keys
            items.setdefault(tuple(positions[index].tolist()), first_step + index)
