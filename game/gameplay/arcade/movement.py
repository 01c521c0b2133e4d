"""Continuous movement along the arena's graph, and the hero's buffered steering."""

from game.gameplay.arcade.arena import Arena
from game.maze import Direction, FloatPosition, Position

_MUD_SPEED = 0.4
_BUFFER_TILES = 4  # a buffered turn expires after this many tiles
_LATE_TURN_TILES = 0.45  # a turn is still accepted this far beyond its junction


class Mover:
    """Moves from `position` to the adjacent `destination`. They are equal while it is stopped."""

    def __init__(self, arena: Arena, position: Position) -> None:
        self.arena = arena
        self.position = self.destination = position
        self.progress = 0.0  # from 0 to 1
        self.heading = Direction.S
        self.is_moving = False

    @property
    def point(self) -> FloatPosition:
        (row, col), (next_row, next_col) = self.position, self.destination
        return row + (next_row - row) * self.progress, col + (next_col - col) * self.progress

    @property
    def nearest_tile(self) -> Position:
        return self.position if self.progress < 0.5 else self.destination

    def advance(self, distance: float) -> bool:
        """Move by `distance` tiles, or less in mud. Return whether `destination` was reached."""
        self.progress += distance * _MUD_SPEED if self.destination in self.arena.mud else distance
        if self.progress < 1:
            return False
        self.position, self.progress = self.destination, self.progress - 1
        return True

    def start_move(self, destination: Position | None) -> None:
        """Head for the adjacent tile `destination`, or stop on `position` if it is None."""
        self.destination, self.is_moving = destination or self.position, destination is not None
        if destination:
            offset = destination[0] - self.position[0], destination[1] - self.position[1]
            self.heading = Direction.from_offset(offset)
        else:
            self.progress = 0.0


class Hero(Mover):
    """Keeps rolling, also round corners, and stops only where a junction has no exit ahead."""

    def __init__(self, arena: Arena, position: Position) -> None:
        super().__init__(arena, position)
        self.turns: list[Direction] = []  # buffered, at most two
        self.target: Position | None = None  # the tile chosen with the mouse
        self._turn_age = 0  # tiles since the last input
        self._is_reversed = False  # if so, the hero has not visited `position`

    def steer(self, direction: Direction) -> None:
        """Turn to `direction` now if possible, and otherwise at the next opportunity."""
        neighbours = self.arena.neighbours
        self.target, self._turn_age = None, 0
        is_turn_imminent = self.turns and self.turns[0] in neighbours[self.destination]
        if self.is_moving and is_turn_imminent and (direction - self.turns[0]) % 4:
            self.turns[1:] = [direction]  # the second half of a quick double turn
            return
        self.turns = []
        is_at_junction = self.progress <= _LATE_TURN_TILES and not self._is_reversed
        if self.is_moving and direction is self.heading.opposite:
            self._reverse()
        elif is_at_junction and direction in neighbours[self.position]:
            self.start_move(neighbours[self.position][direction])
        elif self.is_moving and direction is not self.heading:
            self.turns = [direction]

    def set_target(self, target: Position) -> None:
        """Follow a shortest path to the floor tile `target`, and then keep rolling."""
        self.turns, self.target = [], target
        distances = self.arena.compute_distances(target)
        if not self.is_moving:
            self.choose_move()
        elif distances[self.position] < distances[self.destination] and target != self.position:
            self._reverse()

    def choose_move(self) -> None:
        """Start a move from `position`, which the hero has just reached."""
        options = self.arena.neighbours[self.position]
        self._is_reversed = False
        self._turn_age += 1
        if self._turn_age > _BUFFER_TILES:
            self.turns = []
        if self.target == self.position:
            self.target = None
        if self.target:
            distances = self.arena.compute_distances(self.target)
            self.start_move(min(options.values(), key=distances.__getitem__))
        elif self.turns and self.turns[0] in options:
            self.start_move(options[self.turns.pop(0)])
        elif self.heading in options:
            self.start_move(options[self.heading])
        else:
            onward = [tile for each, tile in options.items() if each is not self.heading.opposite]
            self.start_move(onward[0] if len(onward) == 1 else None)

    def _reverse(self) -> None:
        self.position, self.destination = self.destination, self.position
        self.progress, self.heading = 1 - self.progress, self.heading.opposite
        self._is_reversed = not self._is_reversed
