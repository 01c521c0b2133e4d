"""The rules and scoring within one maze.

The state is a function of the initial tally and of the inputs with their tick indices, so a
`MazeRecording` is enough to resume or replay a maze.
"""

import copy
import math
from collections.abc import Iterable
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from game.gameplay.arcade import perks, schedule
from game.gameplay.arcade.arena import Arena, compute_manhattan_distance, shuffle_items
from game.gameplay.arcade.hunters import Hunter, Snake
from game.gameplay.arcade.lasso import Loop, Thread
from game.gameplay.arcade.movement import Hero
from game.gameplay.arcade.perks import Perk
from game.gameplay.arcade.saved import (
    LIVES,
    MAX_MULTIPLIER,
    ArcadeInput,
    ArcadeTally,
    MazeRecording,
)
from game.generators.rng import create_rng, draw_index
from game.maze import Direction, FloatPosition, Position

TICK = 1 / 120  # seconds
CHAIN_SECONDS = 3.5  # until the multiplier drops by one
FLEECE_SECONDS = 6.0
SPAWN_WARNING_SECONDS = 1.5  # a hunter's spawn position is shown for this long

_THREAD_LENGTH = 28
_THREAD_PER_HUNTER = 6  # tiles used up; a bead restores one, so circling a bare block fails
_QUOTA_FRACTION = 0.75
_BEAD_POINTS, _LOOPED_BEAD_POINTS, _GEM_POINTS, _HUNTER_POINTS, _EXIT_POINTS = 5, 20, 100, 200, 250
_MAX_DOUBLINGS = 5
_CATCH_DISTANCE = 0.55  # tiles
# A closing loop stuns the hunters near its knot, so that missing one by a tile is not fatal.
_SNAP_STUN_DISTANCE, _SNAP_STUN_SECONDS = 4, 0.8
_SPAWN_DISTANCE = 12  # the minimum, in moves from the hero
_SPAWN_INTERVAL, _RESPAWN_SECONDS = 1.5, 3.0
_CATCH_UP_DISTANCE, _CATCH_UP_SPEED = 9, 1.35  # a hunter farther than this from the hero is faster
_RELAXED_SPEED, _FRIGHTENED_SPEED = 0.7, 0.6
_RAGE_START_SECONDS = 50  # hunters accelerate from then, or from when the exit opens
_RAGE_GAIN, _MAX_RAGE = 0.02, 0.6  # fractions of their speed: per second, and in total
_TIE_FREEZE_TICKS, _CATCH_FREEZE_TICKS, _EXIT_FREEZE_TICKS = 10, 150, 110


class EventKind(Enum):
    BEAD = auto()
    GEM = auto()
    FLEECE = auto()
    LOOP = auto()
    TIED = auto()
    TANGLED = auto()
    LIFE_RESTORED = auto()
    EXIT_OPENED = auto()
    CAUGHT = auto()
    CLEARED = auto()


class ArcadeEvent(NamedTuple):
    kind: EventKind
    point: FloatPosition
    points: int = 0
    hunter: Hunter | None = None
    loop: Loop | None = None


class Chase:
    """Plays maze `tally.number`, and updates `tally` in place."""

    def __init__(self, tally: ArcadeTally) -> None:
        self.tally, self.number = tally, tally.number
        self.plan = plan = schedule.get_maze_plan(self.number)
        self._start_tally = copy.deepcopy(tally)
        self._rng = create_rng(tally.seed * 10**5 + self.number)
        self.arena = arena = Arena(self._rng, plan.cols, plan.mud_patch_count)
        self.beads = set(arena.neighbours) - {arena.entry}
        self.quota, self.bead_count = int(len(self.beads) * _QUOTA_FRACTION), 0
        # Gems and fleeces lie on walls, where only a loop can reach them.
        pillars = [block[len(block) // 2] for block in shuffle_items(self._rng, arena.blocks)]
        self.gems = set(pillars[: plan.gem_count])
        fleece_count = plan.fleece_count + (Perk.TROPHY in tally.perks)
        self.fleeces = set(pillars[plan.gem_count :][:fleece_count])
        self.is_exit_open = self.is_cleared = False
        self.bonus = 0  # points that are paid at the exit, and lost in a catch
        self.chain_left = CHAIN_SECONDS
        # Clearing the maze with at least this multiplier restores a life.
        self.life_multiplier = (
            perks.MENDING_MULTIPLIER if Perk.MENDING in tally.perks else MAX_MULTIPLIER
        )
        self.tick_count = 0
        self._inputs: list[tuple[int, ArcadeInput]] = []
        self._events: list[ArcadeEvent] = []
        self._freeze_ticks = 0
        self._fleece_tie_count = 0
        self._hero_step = schedule.compute_hero_speed(self.number) * TICK
        self._hunter_step = schedule.compute_hunter_speed(self.number) * TICK
        self._hunter_step *= _RELAXED_SPEED if tally.relaxed else 1
        self._reset_actors(arena.entry)

    @property
    def is_finished(self) -> bool:
        """Whether the maze is cleared or the last life lost, and the final freeze has elapsed."""
        return not self._freeze_ticks and (self.is_cleared or not self.tally.lives)

    @property
    def rage(self) -> float:
        """The fraction by which the hunters have accelerated."""
        return 0 if self.tally.relaxed else min(max(self._rage_seconds, 0) * _RAGE_GAIN, _MAX_RAGE)

    @property
    def is_chain_held(self) -> bool:
        """Whether `Perk.DAREDEVIL` is preventing the multiplier's decay."""
        if Perk.DAREDEVIL not in self.tally.perks:
            return False
        distances = self.arena.compute_distances(self.hero.destination)
        return any(
            distances[hunter.position] <= perks.DAREDEVIL_DISTANCE and hunter.spawn_delay <= 0
            for hunter in self.hunters
        )

    def apply_input(self, value: ArcadeInput) -> None:
        """Record and apply `value`: a direction to turn to, or a position to head for."""
        if self.captor or self.is_cleared:
            return
        self._inputs.append((self.tick_count, value))
        if isinstance(value, Direction):
            self.hero.steer(value)
        else:
            floor = self.arena.neighbours
            self.hero.set_target(min(floor, key=lambda at: compute_manhattan_distance(at, value)))
        self.is_waiting &= not self.hero.is_moving

    def tick(self) -> list[ArcadeEvent]:
        """Advance by `TICK` seconds unless `is_waiting` or `is_finished`, and return the events."""
        if self.is_waiting or self.is_finished:
            return []
        self.tick_count += 1
        if self._freeze_ticks:
            self._freeze_ticks -= 1
            if self.captor and self.tally.lives and not self._freeze_ticks:
                self._reset_actors(self.thread.tiles[-1])
            return []
        self._update_timers()
        if self.hero.is_moving and self.hero.advance(self._hero_step):
            self._handle_arrival(self.hero.position)
        if not self.is_cleared:
            self._update_hunters()
        events, self._events = self._events, []
        return events

    def create_recording(self) -> MazeRecording:
        return MazeRecording(self._start_tally, list(self._inputs), self.tick_count)

    def list_tied_hunters(self, loop: Loop) -> list[Hunter]:
        """Return the hunters that `loop` would tie if it closed now."""
        region = loop.region
        if Perk.STICKY in self.tally.perks and loop.tiles[0] in self.thread.tiles:
            trailing = self.thread.tiles[: self.thread.tiles.index(loop.tiles[0])]
            region = region.union(trailing[-perks.STICKY_TILES :])
        return [
            hunter
            for hunter in self.hunters
            if hunter.is_within(region) and (self.fleece_left or hunter.can_be_tied)
        ]

    def _reset_actors(self, position: Position) -> None:
        """Put the hero on `position` with a new thread, respawn all hunters, and await an input."""
        self.hero = Hero(self.arena, position)
        extra_length = perks.SPOOL_TILES * (Perk.SPOOL in self.tally.perks)
        self.thread = Thread(position, _THREAD_LENGTH + extra_length)
        self.hunters: list[Hunter] = []
        for index, hunter_type in enumerate(self.plan.hunters):
            delay = SPAWN_WARNING_SECONDS / 2 + index * _SPAWN_INTERVAL
            self.hunters.append(self._spawn_hunter(hunter_type, delay))
        self.captor: Hunter | None = None
        self.snare: Loop | None = None
        self.fleece_left = self._snare_left = 0.0  # seconds
        self._rage_seconds = 0.0 if self.is_exit_open else -_RAGE_START_SECONDS
        self.is_waiting = True

    def _spawn_hunter(self, hunter_type: type[Hunter], delay: float) -> Hunter:
        distances = self.arena.compute_distances(self.hero.destination)
        excluded = {self.arena.exit, *(hunter.position for hunter in self.hunters)}
        candidates = [
            position
            for position, distance in distances.items()
            if distance >= _SPAWN_DISTANCE and position not in excluded
        ]
        return hunter_type(self.arena, candidates[draw_index(self._rng, len(candidates))], delay)

    def _update_timers(self) -> None:
        self._rage_seconds += TICK
        if self.fleece_left:
            self.fleece_left = max(self.fleece_left - TICK, 0)
        if self.snare:
            self._snare_left -= TICK
            self.snare = self.snare if self._snare_left > 0 else None
        if self.tally.multiplier > 1 and not self.is_chain_held:
            self.chain_left -= TICK
            if self.chain_left <= 0:
                self.tally.multiplier, self.chain_left = self.tally.multiplier - 1, CHAIN_SECONDS

    def _handle_arrival(self, position: Position) -> None:
        if position in self.beads:
            self._collect_bead(position, _BEAD_POINTS)
        if loop := self.thread.extend(position):
            self._close_loop(loop)
        if not self.is_exit_open and self.bead_count >= self.quota:
            self.is_exit_open, self._rage_seconds = True, max(self._rage_seconds, 0)
            self.arena.open_exit()
            self._events.append(ArcadeEvent(EventKind.EXIT_OPENED, self.arena.exit))
        self.hero.choose_move()
        if position == self.arena.exit:
            self._clear_maze()

    def _clear_maze(self) -> None:
        tally = self.tally
        points = self.bonus + _EXIT_POINTS * tally.multiplier
        tally.score += points
        tally.number += 1
        self.is_cleared, self.bonus, self._freeze_ticks = True, 0, _EXIT_FREEZE_TICKS
        self.hero.start_move(None)
        self._events.append(ArcadeEvent(EventKind.CLEARED, self.arena.exit, points))
        if tally.lives < LIVES and tally.multiplier >= self.life_multiplier:
            tally.lives += 1
            self._events.append(ArcadeEvent(EventKind.LIFE_RESTORED, self.arena.exit))

    def _collect_bead(self, position: Position, base_points: int) -> int:
        self.beads.remove(position)
        self.bead_count += 1
        self.thread.add_length(1)
        points = self._add_points(base_points)
        self._events.append(ArcadeEvent(EventKind.BEAD, position, points))
        return points

    def _close_loop(self, loop: Loop) -> None:
        region = loop.region
        if Perk.MAGNET in self.tally.perks:
            reach = range(-perks.MAGNET_TILES, perks.MAGNET_TILES + 1)
            offsets = [each for each in product(reach, reach) if sum(map(abs, each)) in reach]
            region = region | {(r + dr, c + dc) for r, c in loop.tiles for dr, dc in offsets}
        beads, gems = sorted(self.beads & region), sorted(self.gems & region)
        points = sum(self._collect_bead(bead, _LOOPED_BEAD_POINTS) for bead in beads)
        self._events.append(ArcadeEvent(EventKind.LOOP, self.hero.position, points, loop=loop))
        for gem in gems:
            self.gems.remove(gem)
            self._events.append(ArcadeEvent(EventKind.GEM, gem, self._add_points(_GEM_POINTS)))
        for fleece in sorted(self.fleeces & loop.region):
            self.fleeces.remove(fleece)
            self.fleece_left, self._fleece_tie_count = FLEECE_SECONDS, 0
            self._events.append(ArcadeEvent(EventKind.FLEECE, fleece))
        self._tie_hunters(self.list_tied_hunters(loop))
        self._extend_chain(len(gems))
        self._stun_hunters(_SNAP_STUN_SECONDS, _SNAP_STUN_DISTANCE)
        if Perk.SNARES in self.tally.perks:
            self.snare, self._snare_left = loop, perks.SNARE_SECONDS

    def _tie_hunters(self, hunters: Iterable[Hunter]) -> None:
        """Score and respawn `hunters`. The points double with each, and throughout a fleece."""
        tally, count = self.tally, 0
        for count, hunter in enumerate(hunters, 1):
            doublings = self._fleece_tie_count if self.fleece_left else count - 1
            self._fleece_tie_count += 1
            points = self._add_points(_HUNTER_POINTS << min(doublings, _MAX_DOUBLINGS))
            self._events.append(ArcadeEvent(EventKind.TIED, hunter.point, points, hunter))
            delay = max(_RESPAWN_SECONDS, self.fleece_left) + (count - 1) * _SPAWN_INTERVAL / 3
            self.hunters[self.hunters.index(hunter)] = self._spawn_hunter(type(hunter), delay)
            self.thread.add_length(-_THREAD_PER_HUNTER // (2 if Perk.SPOOL in tally.perks else 1))
            tally.tied_count += 1
        if count:
            self._freeze_ticks = _TIE_FREEZE_TICKS + 4 * (count - 1)
            self._extend_chain(count)
            if Perk.FLASH in tally.perks:
                self._stun_hunters(perks.FLASH_SECONDS, math.inf)

    def _stun_hunters(self, seconds: float, max_distance: float) -> None:
        """Stun the hunters within `max_distance` moves of the hero for at least `seconds`."""
        distances = self.arena.compute_distances(self.hero.position)
        for hunter in self.hunters:
            if hunter.spawn_delay <= 0 and distances[hunter.position] <= max_distance:
                hunter.stun_left = max(hunter.stun_left, seconds)

    def _extend_chain(self, count: int) -> None:
        if count:
            tally, self.chain_left = self.tally, CHAIN_SECONDS
            tally.multiplier = min(tally.multiplier + count, MAX_MULTIPLIER)
            tally.best_multiplier = max(tally.best_multiplier, tally.multiplier)

    def _add_points(self, base_points: int) -> int:
        """Score `base_points` times the multiplier, and add that to `bonus` if the exit is open."""
        points = base_points * self.tally.multiplier
        self.tally.score += points
        self.bonus += points * self.is_exit_open
        return points

    def _update_hunters(self) -> None:
        hero_point = self.hero.point
        distances = self.arena.compute_distances(self.hero.destination)
        step = self._hunter_step * (_FRIGHTENED_SPEED if self.fleece_left else 1 + self.rage)
        for hunter in self.hunters:
            if hunter.spawn_delay > 0:
                # It does not appear next to the hero, who would have no time to react.
                if hunter.spawn_delay > TICK or distances[hunter.position] > 3:
                    hunter.spawn_delay -= TICK
                continue
            distance = distances[hunter.position]
            self._move_hunter(
                hunter, step * (_CATCH_UP_SPEED if distance > _CATCH_UP_DISTANCE else 1)
            )
            is_touching = (
                distance <= 3
                and compute_manhattan_distance(hunter.point, hero_point) < _CATCH_DISTANCE
            )
            if self.fleece_left and (is_touching or hunter.nearest_tile in self.thread.tiles):
                self._tie_hunters([hunter])
            elif self.snare and hunter.nearest_tile in self.snare.tiles:
                self.snare = None
                self._tie_hunters([hunter])
            elif is_touching and hunter.can_catch and not self._is_about_to_be_tied(hunter):
                self._lose_life(hunter)
                return

    def _move_hunter(self, hunter: Hunter, step: float) -> None:
        if hunter.stun_left > 0:
            hunter.stun_left -= TICK
            return
        if hunter.rest_left > 0:
            hunter.rest_left -= TICK
            return
        if hunter.is_moving and not hunter.advance(step * hunter.speed):
            return
        hunter.move_count += hunter.is_moving
        hunter.plan = (
            hunter.plan_escape(self.hero)
            if self.fleece_left
            else hunter.search(self.hero, self.thread)
        )
        # Hunters of one kind would converge on one tile and look like one, so they queue.
        is_queued = any(
            other.is_moving and other.destination in hunter.plan[:1] and other.kind == hunter.kind
            for other in self.hunters
        )
        hunter.start_move(hunter.plan[0] if hunter.plan and not is_queued else None)
        if hunter.rest_left > 0 and isinstance(hunter, Snake):
            self._events.append(ArcadeEvent(EventKind.TANGLED, hunter.position))

    def _is_about_to_be_tied(self, hunter: Hunter) -> bool:
        """Return whether the hero's current move ties `hunter`. The hero wins such a collision."""
        loop = self.thread.find_loop([self.hero.destination])
        return loop is not None and hunter in self.list_tied_hunters(loop)

    def _lose_life(self, captor: Hunter) -> None:
        self._events.append(ArcadeEvent(EventKind.CAUGHT, self.hero.point, self.bonus, captor))
        self.tally.lives -= 1
        self.tally.multiplier = 1
        self.captor, self.bonus, self._freeze_ticks = captor, 0, _CATCH_FREEZE_TICKS
