"""The hunters. Each is a search, and each must be lassoed differently.

They move in real time. The minotaur of the puzzle levels, who takes turns, is a rule in `maze/`.
"""

from abc import ABC, abstractmethod
from collections.abc import Container
from typing import ClassVar

from game.gameplay.arcade.arena import Arena, compute_manhattan_distance
from game.gameplay.arcade.lasso import Thread
from game.gameplay.arcade.movement import Hero, Mover
from game.maze import Position
from game.runtime.i18n import N_

_PLAN_LENGTH = 8  # moves
_WOLF_RUN_LENGTH = 20  # the minimum number of moves between two sleeps
_AMBUSH_LEAD = 6  # moves ahead of the hero
_STRIKE_DISTANCE = 4  # the snake targets the hero within this many moves
_SNAKE_IMMUNE_MOVES = 10  # the minimum number of moves between two tangles


class Hunter(Mover, ABC):
    """A hunter that appears at `position` after `spawn_delay` seconds."""

    kind: ClassVar[str]  # the name of its sprite
    name: ClassVar[str]  # this and `rule` are untranslated
    rule: ClassVar[str]
    speed: ClassVar[float]  # relative to the maze's hunter speed
    rest_seconds: ClassVar[float] = 0

    def __init__(self, arena: Arena, position: Position, spawn_delay: float) -> None:
        super().__init__(arena, position)
        self.spawn_delay = spawn_delay
        self.stun_left = 0.0  # seconds in which it neither moves nor catches
        self.rest_left = 0.0  # seconds in which it does not move
        self.plan: list[Position] = []  # its intended path, from `destination`
        self.move_count = 0  # since its last rest

    @property
    def can_catch(self) -> bool:
        return self.stun_left <= 0

    @property
    def can_be_tied(self) -> bool:
        return True

    def is_within(self, region: Container[Position]) -> bool:
        """Return whether it has appeared, and is on or moving to a tile of `region`."""
        return self.spawn_delay <= 0 and (self.position in region or self.destination in region)

    @abstractmethod
    def search(self, hero: Hero, thread: Thread) -> list[Position]:
        """Return the path to follow from `position`. An empty path means waiting."""

    def plan_escape(self, hero: Hero) -> list[Position]:
        """Return the one move that leads farthest from `hero`."""
        distances = self.arena.compute_distances(hero.position)
        return [max(self.arena.neighbours[self.position].values(), key=distances.__getitem__)]

    def _start_rest(self) -> list[Position]:
        self.rest_left, self.move_count = self.rest_seconds, 0
        return []


class Minotaur(Hunter):
    """Breadth-first search to the hero, until he meets the thread."""

    kind, name, speed = "minotaur", N_("The minotaur"), 1.0
    rule = N_("Takes the shortest way, then follows your thread. Lead him round a block.")

    def search(self, hero: Hero, thread: Thread) -> list[Position]:
        if self.position in thread.tiles[:-1]:
            return thread.tiles[thread.tiles.index(self.position) + 1 :][:_PLAN_LENGTH]
        return self.arena.find_path(self.position, hero.destination, _PLAN_LENGTH)


class Wolf(Hunter):
    """Depth-first search, walked one move at a time, in which the thread is a wall."""

    kind, name, speed, rest_seconds = "prowler", N_("The wolf"), 1.15, 5.0
    rule = N_("Runs fast, then sleeps, and never steps on your thread. Draw a wide loop round it.")

    def __init__(self, arena: Arena, position: Position, spawn_delay: float) -> None:
        super().__init__(arena, position, spawn_delay)
        self.visited: set[Position] = set()
        self._stack: list[Position] = []

    def search(self, hero: Hero, thread: Thread) -> list[Position]:
        if self.move_count >= _WOLF_RUN_LENGTH and self.position in self.arena.dens:
            self.visited, self._stack = set(), []
            return self._start_rest()
        self.visited.add(self.position)
        blocked = thread.tiles[:-1]
        options = [at for at in self.arena.neighbours[self.position].values() if at not in blocked]
        if unvisited := [position for position in options if position not in self.visited]:
            self._stack.append(self.position)
            return [min(unvisited, key=lambda at: compute_manhattan_distance(at, hero.position))]
        if self._stack and self._stack[-1] in options:
            return [self._stack.pop()]
        self.visited, self._stack = set(), []
        return []


class Snake(Hunter):
    """Predicts the hero's course, and searches for a shortest path to `target` on it.

    It rests while it is tangled in the thread, and only then can a loop tie it.
    """

    kind, name, speed, rest_seconds = "ambusher", N_("The snake"), 0.95, 3.0
    rule = N_("Cuts you off, and slips out of loops. Tangle it in your thread first, then loop it.")
    target: Position | None = None

    @property
    def can_catch(self) -> bool:
        return self.rest_left <= 0 and super().can_catch

    @property
    def can_be_tied(self) -> bool:
        return self.rest_left > 0

    def search(self, hero: Hero, thread: Thread) -> list[Position]:
        if self.move_count >= _SNAKE_IMMUNE_MOVES and self.position in thread.tiles[:-1]:
            return self._start_rest()
        self.target = target = hero.destination
        if self.arena.compute_distances(target)[self.position] > _STRIKE_DISTANCE:
            for _index in range(_AMBUSH_LEAD):
                self.target = target = self.arena.neighbours[target].get(hero.heading, target)
        return self.arena.find_path(self.position, target, _PLAN_LENGTH)


HUNTERS: tuple[type[Hunter], ...] = Minotaur, Wolf, Snake
