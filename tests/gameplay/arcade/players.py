"""Scripted players for tuning the arcade.

    python -m tests.gameplay.arcade.players targets 30 [FIRST_SEED]
    python -m tests.gameplay.arcade.players perks 16 [FIRST_SEED]

`targets` exits with 1 if a target is missed. Without FIRST_SEED, the seeds are fresh.

A player steers through `ArcadeRun.apply_input`, as the window does. It knows the maze, the beads
and its own thread, but sees the hunters as they were `Skill.reaction_seconds` ago. It never reads
their plans or runs the rules ahead: it extrapolates from distances, and it mistimes some turns.
"""

import math
import random
import statistics
import sys
from collections import deque
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple
from unittest import mock

from game.gameplay.arcade import perks, schedule
from game.gameplay.arcade.arcade_run import ArcadeRun
from game.gameplay.arcade.chase import EventKind
from game.gameplay.arcade.hunters import Minotaur, Snake, Wolf
from game.gameplay.arcade.lasso import Loop
from game.gameplay.arcade.perks import Perk
from game.gameplay.arcade.saved import ArcadeTally, SavedArcade

FRAME = 1 / 30
MAX_SECONDS = 30 * 60
DISCOUNT = 0.93  # per move


class Skill(NamedTuple):
    name: str
    reaction_seconds: float
    depth: int  # moves of lookahead
    slip_rate: float  # the probability that a turn is pressed too late
    oversight_rate: float  # the probability of overlooking a hunter in one decision
    overtime_seconds: float  # how long it stays after the exit has opened
    evades: bool = True
    lassos: bool = True


NOVICE = Skill("novice", 0.45, 9, 0.1, 0.22, 0)
REGULAR = Skill("regular", 0.33, 12, 0.06, 0.14, 4)
EXPERT = Skill("expert", 0.2, 14, 0.005, 0.01, 4)
EVADER = REGULAR._replace(name="only evades", lassos=False, overtime_seconds=0)
IGNORER = EVADER._replace(name="ignores the hunters", evades=False)
CIRCLER = REGULAR._replace(name="circles one block", slip_rate=0)


class Sighting(NamedTuple):
    """What the screen shows of one hunter."""

    hunter_type: type
    position: tuple
    spawn_delay: float
    rest_left: float
    stun_left: float


class Threat(NamedTuple):
    """A player's model of one hunter. Times are in moves of the hero, from now."""

    hunter_type: type
    position: tuple
    distances: dict
    speed: float  # relative to the hero's
    start_time: float  # when it is free to move; negative if it has been moving unseen
    active_time: float  # from when it can catch
    thread_index: int | None  # for a minotaur who is following the thread


class Player:
    def __init__(self, skill, arcade, seed):
        self.skill, self.arcade, self.rng = skill, arcade, random.Random(seed)
        self.seconds = self.overtime = 0.0
        self._sightings = deque()
        self._last_move = None
        self._next_idle_decision = self._next_reversal = 0.0

    def update(self, seconds):
        """Observe and steer. Call it once per frame, before the run is updated."""
        arcade, chase = self.arcade, self.arcade.chase
        self.seconds += seconds
        self.overtime = self.overtime + seconds if chase.is_exit_open else 0
        if arcade.is_waiting and (offer := arcade.offer):
            arcade.choose_perk(self.rng.choice(offer))
            return
        if chase.captor or chase.is_cleared:
            self._sightings.clear()
            self._next_idle_decision = self.seconds + 2 * self.skill.reaction_seconds
            return
        self._observe_hunters(chase)
        hero = chase.hero
        move = hero.position, hero.destination
        if hero.is_moving and not arcade.is_waiting:
            if move == self._last_move:
                return
        elif self.seconds < self._next_idle_decision:
            return
        self._next_idle_decision = self.seconds + self.skill.reaction_seconds
        direction = self.choose_direction(chase)
        if direction is not None and self.rng.random() >= self.skill.slip_rate:
            arcade.apply_input(direction)
        self._last_move = move

    def choose_direction(self, chase):
        """Return the direction to press, or None. It plans at junctions and when in danger."""
        hero, neighbours = chase.hero, chase.arena.neighbours
        threats = self._estimate_threats(chase)
        is_endangered = any(
            threat.distances.get(hero.destination, 99) <= 7
            and threat.distances[hero.destination] < threat.distances.get(hero.position, 99)
            for threat in threats
        )
        if hero.is_moving and len(neighbours[hero.destination]) < 3 and not is_endangered:
            return None
        search = PathSearch(self, chase, threats)
        if not hero.is_moving:
            options = neighbours[hero.position]
            return max(options, key=lambda each: search.evaluate(hero.position, options[each]))
        value, tile = search.visit(hero.position, hero.destination, 1, 1.0)
        may_reverse = value < -40 and self.seconds >= self._next_reversal
        if may_reverse and search.evaluate(hero.destination, hero.position) > value + 25:
            self._next_reversal = self.seconds + self.skill.reaction_seconds
            return hero.heading.opposite
        return self._find_turn(chase, tile)

    def _find_turn(self, chase, tile):
        """Return the direction from the hero's destination to `tile`, if it needs a key press."""
        hero = chase.hero
        options = chase.arena.neighbours[hero.destination]
        direction = next((each for each in options if options[each] == tile), hero.heading)
        if direction is hero.heading or len(options) < 3:
            return None
        return direction

    def _observe_hunters(self, chase):
        sightings = [
            Sighting(
                type(each), each.nearest_tile, each.spawn_delay, each.rest_left, each.stun_left
            )
            for each in chase.hunters
        ]
        self._sightings.append((self.seconds, sightings))
        cutoff = self.seconds - self.skill.reaction_seconds
        while len(self._sightings) > 1 and self._sightings[1][0] <= cutoff:
            self._sightings.popleft()

    def _estimate_threats(self, chase):
        if not self.skill.evades:
            return []
        seen_at, sightings = self._sightings[0]
        age, hero_speed = self.seconds - seen_at, schedule.compute_hero_speed(chase.number)
        speed = schedule.compute_hunter_speed(chase.number) / hero_speed * (1 + chase.rage)
        threats, thread = [], chase.thread.tiles
        for each in sightings:
            is_visible = each.spawn_delay < 1.5 and each.position in chase.arena.neighbours
            if not is_visible or self.rng.random() < self.skill.oversight_rate:
                continue
            harmless_seconds = max(each.spawn_delay, each.stun_left, chase.fleece_left - 0.5, 0)
            is_following = each.hunter_type is Minotaur and each.position in thread[:-1]
            threat = Threat(
                each.hunter_type,
                each.position,
                chase.arena.compute_distances(each.position),
                speed * each.hunter_type.speed,
                (max(harmless_seconds, each.rest_left) - age) * hero_speed,
                (harmless_seconds - age) * hero_speed,
                thread.index(each.position) if is_following else None,
            )
            threats.append(threat)
        return threats


class PathSearch:
    """A depth-limited search over the hero's paths that do not turn back."""

    def __init__(self, player, chase, threats):
        self.skill, self.chase, self.threats = player.skill, chase, threats
        self.neighbours, self.trail = chase.arena.neighbours, list(chase.thread.tiles)
        self.indices = {tile: index for index, tile in enumerate(self.trail)}
        self.is_leaving = chase.is_exit_open and (
            player.overtime >= self.skill.overtime_seconds
            or chase.tally.multiplier >= chase.life_multiplier
        )
        distances = chase.arena.compute_distances(chase.hero.destination)
        goal = min(chase.beads, key=lambda bead: (distances[bead], bead), default=chase.arena.entry)
        self.goal_distances = chase.arena.compute_distances(
            chase.arena.exit if self.is_leaving else goal
        )
        self.bead_value = 0.2 if self.is_leaving else 1

    def evaluate(self, previous, tile):
        return self.visit(previous, tile, 1, 1.0)[0]

    def visit(self, previous, tile, time, weight):
        """Return the best value of a path that enters `tile` at `time`, and the tile after it."""
        chase, trail, indices = self.chase, self.trail, self.indices
        if tile == chase.arena.exit:
            return (60 if self.is_leaving else -50) * weight, None
        value = self.bead_value * weight if tile in chase.beads and tile not in indices else 0
        progress = -self.goal_distances[tile] * (1 if self.is_leaving else 0.15)
        index = indices.get(tile)
        is_retracing = index is not None and (
            previous in trail[index + 1 : index + 2] or tile == trail[-1]
        )
        is_closing = (
            index is not None and not is_retracing and len(trail) - index <= chase.thread.length + 1
        )
        if time == 1:  # retracing the thread leads towards any minotaur who is following it
            self._is_turning_back = is_retracing
        for threat in self.threats:
            is_behind = threat.thread_index is not None and not self._is_turning_back
            if time < threat.active_time or is_behind:
                continue
            reach = max(time - threat.start_time, 0) * threat.speed
            margin = threat.distances.get(tile, 99) - reach
            if margin < 1.5:
                # The farther it must come, the less likely it is to take this very route.
                value -= 400 * weight**2 * (1 if margin < 0.5 else 0.2) / (1 + reach / 6)
                if margin < 0.5:
                    return value + progress, None
        if is_closing and self.skill.lassos:
            value += weight * self._evaluate_loop(index, time)
        if time >= self.skill.depth or (is_closing and time > 1):
            return value + progress, None
        trail.append(tile)
        indices[tile] = len(trail) - 1
        best = -math.inf, None
        for following in self.neighbours[tile].values():
            if following != previous:
                result = self.visit(tile, following, time + 1, weight * DISCOUNT)[0]
                if result > best[0]:
                    best = result, following
        trail.pop()
        if index is None:
            del indices[tile]
        else:
            indices[tile] = index
        return value + best[0], best[1]

    def _evaluate_loop(self, start_index, time):
        chase, tiles = self.chase, self.trail[start_index:]
        loop, tied_count = Loop(tiles), 0
        first_tied_index = start_index - perks.STICKY_TILES * (Perk.STICKY in chase.tally.perks)
        for threat in self.threats:
            if threat.thread_index is not None:
                reach = max(time - threat.start_time, 0) * threat.speed
                tied_count += threat.thread_index + reach >= first_tied_index
            elif threat.hunter_type in (Wolf, Snake) and threat.start_time > time:
                tied_count += threat.position in loop.region
        prizes = 6 * len(chase.gems & loop.interior) + 12 * len(chase.fleeces & loop.interior)
        value = 14 * (2**tied_count - 1) + prizes + len(chase.beads & loop.interior)
        return value * (0.1 if self.is_leaving else 1)


class Circler(Player):
    """Goes to the nearest block of one or two pillars, and circles it for ever."""

    _ring = None

    def choose_direction(self, chase):
        hero, arena = chase.hero, chase.arena
        distances = arena.compute_distances(arena.entry)
        if self._ring is None:
            rings = (
                {(row + down, col + across) for row, col in block for down, across in RING_OFFSETS}
                & arena.neighbours.keys()
                for block in arena.blocks
                if len(block) <= 2
            )
            self._ring = min(rings, key=lambda ring: min(map(distances.get, ring)))
        if hero.destination not in self._ring:
            return min(self._ring, key=lambda tile: (distances[tile], tile))
        options = arena.neighbours[hero.destination]
        onward = [each for each in options if options[each] in self._ring - {hero.position}]
        return self._find_turn(chase, options[onward[0]]) if hero.is_moving else onward[0]


RING_OFFSETS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]


@dataclass
class Result:
    tally: ArcadeTally
    seconds: float = 0.0
    first_tie_seconds: float = math.inf
    score_times: list = field(default_factory=list)
    maze_seconds: list = field(default_factory=list)
    tied_kinds: list = field(default_factory=list)


def play_run(skill, tally, max_seconds=MAX_SECONDS, max_number=math.inf):
    """Play from `tally` until the last life, `max_seconds`, or the end of maze `max_number`."""
    arcade = ArcadeRun(SavedArcade(tally))
    player = (Circler if skill is CIRCLER else Player)(skill, arcade, tally.seed)
    result, maze_start = Result(tally), 0.0
    while arcade.tally.lives and player.seconds < max_seconds and arcade.tally.number <= max_number:
        player.update(FRAME)
        events = arcade.update(FRAME)
        if any(event.points and event.kind is not EventKind.CAUGHT for event in events):
            result.score_times.append(player.seconds)
        for event in events:
            if event.kind is EventKind.TIED:
                result.first_tie_seconds = min(result.first_tie_seconds, player.seconds)
                result.tied_kinds.append(type(event.hunter))
            elif event.kind is EventKind.CLEARED:
                result.maze_seconds.append(player.seconds - maze_start)
                maze_start = player.seconds
    result.tally, result.seconds = arcade.tally, player.seconds
    return result


def compute_median(values):
    return statistics.median(list(values) or [math.nan])


def format_mean(values, digits):
    """Return the mean of `values` and its standard error, with `digits` decimals."""
    error = statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.mean(values):,.{digits}f} ± {error:,.{digits}f}"


def print_skill_row(skill, results):
    tied = [kind for result in results for kind in result.tied_kinds]
    maze_seconds = [each for result in results for each in result.maze_seconds]
    cells = (
        skill.name,
        format_mean([result.seconds / 60 for result in results], 1),
        f"{compute_median(result.tally.number for result in results):g}",
        f"{compute_median(result.tally.score for result in results):,.0f}",
        f"{compute_median(maze_seconds):.0f}" if maze_seconds else "–",
        " / ".join(f"{tied.count(kind) / len(results):.0f}" for kind in (Minotaur, Wolf, Snake)),
    )
    print("|", " | ".join(cells), "|", flush=True)


def measure_targets(seeds):
    """Print the players' results and each target. Return whether all targets are met."""
    print("| Player | Minutes | Maze | Score | Seconds a maze | Minotaurs / wolves / snakes |")
    results = {}
    for skill in (IGNORER, CIRCLER, EVADER, NOVICE, REGULAR, EXPERT):
        results[skill] = [play_run(skill, ArcadeTally(seed)) for seed in seeds]
        print_skill_row(skill, results[skill])
    scores = {
        skill: compute_median(result.tally.score for result in runs)
        for skill, runs in results.items()
    }
    early_losses = statistics.mean(result.tally.number <= 3 for result in results[IGNORER])
    first_ties = statistics.mean(result.first_tie_seconds <= 30 for result in results[NOVICE])
    targets = [
        ("ignorer: fraction out of lives by maze 3", early_losses, 0.8, 1),
        ("circler's score / regular's", scores[CIRCLER] / scores[REGULAR], 0, 0.1),
        ("regular's score / evader's", scores[REGULAR] / scores[EVADER], 3, math.inf),
        ("novice: fraction with a tie within 30 s", first_ties, 0.9, 1),
    ]
    for skill, minutes in ((NOVICE, 3), (REGULAR, 7), (EXPERT, 15)):
        runs = results[skill]
        gaps = (later - earlier for run in runs for earlier, later in pairwise(run.score_times))
        duration = statistics.mean(run.seconds for run in runs) / 60
        maze_seconds = compute_median(each for run in runs for each in run.maze_seconds)
        targets += [
            (f"{skill.name}: mean minutes", duration, minutes * 0.75, minutes * 1.25),
            (f"{skill.name}: seconds a maze", maze_seconds, 30, 60),
            (f"{skill.name}: seconds between scores", compute_median(gaps), 0, 2),
        ]
    for name, value, low, high in targets:
        print(f"{'ok  ' if low <= value <= high else 'MISS'} {name}: {value:.2f} ({low} to {high})")
    return all(low <= value <= high for _name, value, low, high in targets)


@mock.patch.object(perks, "MAZES_PER_PERK", 99)  # so that no other perk is offered
def measure_perks(seeds):
    """Print the regular player's means over mazes 4 to 6, with each perk alone."""
    print("| Perk | Score | Hunters tied | Lives left |")
    for perk in (None, *Perk):
        tallies = [
            play_run(
                REGULAR,
                ArcadeTally(seed, first=4, number=4, perks=[perk] if perk else []),
                max_number=6,
            ).tally
            for seed in seeds
        ]
        columns = zip(*((each.score, each.tied_count, each.lives) for each in tallies), strict=True)
        cells = map(format_mean, columns, (0, 1, 1))
        print("|", perk.label if perk else "none", "|", " | ".join(cells), "|", flush=True)
    return True


if __name__ == "__main__":
    command, seed_count, *options = sys.argv[1:]
    first_seed = int(options[0]) if options else random.randrange(10**6, 10**9)
    print(f"Seeds from {first_seed}")
    measure = {"targets": measure_targets, "perks": measure_perks}[command]
    sys.exit(not measure(range(first_seed, first_seed + int(seed_count))))
