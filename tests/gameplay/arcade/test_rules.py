import random
from datetime import date
from itertools import pairwise
from unittest import mock

import pytest

from game.gameplay.arcade import arena as arena_module
from game.gameplay.arcade import perks, schedule
from game.gameplay.arcade.arcade_run import ArcadeReplay, ArcadeRun
from game.gameplay.arcade.arena import Arena
from game.gameplay.arcade.chase import CHAIN_SECONDS, TICK, Chase, EventKind
from game.gameplay.arcade.hunters import Minotaur, Snake, Wolf
from game.gameplay.arcade.lasso import Thread
from game.gameplay.arcade.perks import Perk
from game.gameplay.arcade.saved import ArcadeTally
from game.generators.rng import create_rng
from game.maze import Direction, tiles
from tests.gameplay.arcade import players
from tests.gameplay.arcade.helpers import create_run, open_exit

N, E, S, W = Direction.N, Direction.E, Direction.S, Direction.W
# From the entry at (13, 11): round the pillar (12, 12), and round it and (12, 14).
SMALL_LOOP, WIDE_LOOP = "EENNWWSS", "EEEENNWWWWSS"


def create_lattice(*hunters, **fields):
    """Return maze 1 with only single pillars, no gems, and `hunters` as (type, position) pairs."""
    with mock.patch.object(arena_module, "_JOIN_PERCENT", 0):
        chase = Chase(ArcadeTally(1, **fields))
    chase.gems, chase.fleeces = set(), set()
    chase.hunters = [kind(chase.arena, position, 0) for kind, position in hunters]
    return chase


def play_moves(chase, moves):
    """Move one tile for each compass letter of `moves`, or until a catch. Return the events."""
    events = []
    for letter in moves:
        start = chase.hero.position
        chase.apply_input(Direction[letter])
        while chase.hero.position == start and not chase.captor:
            events += chase.tick()
    return events


def advance_time(chase, seconds):
    chase.is_waiting = False
    return [event for _ in range(round(seconds / TICK)) for event in chase.tick()]


def list_points(events, kind):
    return [event.points for event in events if event.kind is kind]


def stun_hunters(chase):
    for hunter in chase.hunters:
        hunter.stun_left = 99


@pytest.mark.parametrize("number", range(1, 15))
def test_a_maze_is_connected_and_symmetric_with_no_dead_end(number):
    chase = Chase(ArcadeTally(number * 7, number=number))
    arena, grid = chase.arena, chase.arena.maze.terrain
    assert arena.compute_distances(arena.entry).keys() == arena.neighbours.keys()
    assert min(map(len, arena.neighbours.values())) == 2
    assert (grid == grid[:, ::-1]).all()
    assert len({len(block) for block in arena.blocks}) > 1
    assert len(chase.gems) == chase.plan.gem_count
    assert {grid[position] for position in chase.gems | chase.fleeces} == {tiles.WALL}
    assert chase.hunters


@pytest.mark.parametrize("seed", range(5))
def test_a_loops_interior_is_what_a_flood_fill_cannot_reach(seed):
    rng, arena = random.Random(seed), Arena(create_rng(seed), 27)
    thread, loop_count = Thread(arena.entry, 60), 0
    grid = {(row, col) for row in range(15) for col in range(27)}
    while loop_count < 20:
        options = [
            at for at in arena.neighbours[thread.tiles[-1]].values() if [at] != thread.tiles[-2:-1]
        ]
        if loop := thread.extend(rng.choice(options)):
            loop_count += 1
            outside, unvisited = [(0, 0)], grid - {(0, 0), *loop.tiles}
            for row, col in outside:
                found = unvisited & {(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)}
                outside += found
                unvisited -= found
            assert loop.interior == unvisited


@pytest.mark.parametrize("seed", range(5))
def test_the_thread_is_long_enough_to_enclose_every_den(seed):
    arena = Arena(create_rng(seed), 27)
    for den in arena.dens:
        # Walk round the two blocks beside the den, with a hand on the wall.
        neighbours = {
            tile: {each: at for each, at in moves.items() if at != den}
            for tile, moves in arena.neighbours.items()
        }
        heading, position = next(iter(arena.neighbours[den].items()))
        thread, loop = Thread(position, 28), None
        for _ in range(40):
            turns = (Direction((heading + turn) % 8) for turn in (2, 0, 6, 4))
            heading = next(each for each in turns if each in neighbours[position])
            position = neighbours[position][heading]
            loop = loop or thread.extend(position)
        assert den in loop.interior


def test_a_blocked_direction_does_not_start_the_maze():
    chase = create_lattice()
    chase.apply_input(S)
    assert (chase.tick(), chase.tick_count) == ([], 0)


def test_the_thread_is_limited_winds_in_and_predicts_its_loop():
    chase = create_lattice()
    play_moves(chase, "EENNW")
    path, loop = chase.thread.predict_loop(chase.arena, chase.hero.destination, 5)
    assert (path, loop.interior) == ([(11, 11), (12, 11), (13, 11)], {(12, 12)})
    chase.apply_input(E)
    advance_time(chase, 0.2)
    assert chase.thread.tiles == [(13, 11), (13, 12), (13, 13), (12, 13), (11, 13)]
    chase = create_lattice()
    play_moves(chase, "E" * 10 + "N" * 12 + "W" * 10)
    assert (len(chase.thread.tiles), chase.thread.tiles[0]) == (29, (13, 15))


@pytest.mark.parametrize(("length", "closes"), [(7, True), (6, False)])
def test_a_loop_needs_enough_thread(length, closes):
    chase = create_lattice()
    chase.thread.length = chase.thread.max_length = length
    assert bool(list_points(play_moves(chase, SMALL_LOOP), EventKind.LOOP)) == closes


def test_a_loop_ties_and_gathers_what_is_on_or_inside_it_and_nothing_else():
    chase = create_lattice((Minotaur, (12, 13)), (Minotaur, (11, 13)), (Minotaur, (9, 13)))
    stun_hunters(chase)
    chase.gems = {(12, 12), (10, 12)}
    events = play_moves(chase, WIDE_LOOP)
    assert list_points(events, EventKind.TIED) == [200, 400]
    assert (list_points(events, EventKind.LOOP), chase.gems) == ([20], {(10, 12)})
    assert (chase.tally.score, chase.tally.multiplier) == (11 * 5 + 20 + 100 + 600, 4)
    assert (chase.thread.tiles, chase.thread.length) == ([(13, 11)], 16)
    chase.hunters = []
    advance_time(chase, CHAIN_SECONDS + 0.5)
    assert chase.tally.multiplier == 3


def test_the_minotaur_follows_the_thread_into_the_loop():
    chase = create_lattice((Minotaur, (13, 7)))
    assert list_points(play_moves(chase, WIDE_LOOP), EventKind.TIED) == [200]


def test_a_minotaur_who_is_just_short_of_the_loop_is_stunned():
    chase = create_lattice((Minotaur, (13, 4)))
    events = play_moves(chase, SMALL_LOOP + "WWWW")
    assert (list_points(events, EventKind.TIED), chase.tally.lives) == ([], 3)


def test_the_wolf_avoids_the_thread_and_is_tied_asleep():
    chase = create_lattice((Wolf, (12, 13)))
    (wolf,) = chase.hunters
    chase.thread.tiles = [(11, 13), (11, 14), (11, 15)]
    assert wolf.search(chase.hero, chase.thread) == [(13, 13)]
    chase = create_lattice((Wolf, (12, 13)))
    chase.hunters[0].move_count = 20
    assert list_points(play_moves(chase, WIDE_LOOP), EventKind.TIED) == [200]


@pytest.mark.parametrize("is_tangled", [False, True])
def test_the_snake_is_tied_only_while_tangled(is_tangled):
    chase = create_lattice((Snake, (13, 9)))
    chase.hunters[0].move_count = 10 if is_tangled else -99
    events = play_moves(chase, WIDE_LOOP)
    kinds = {event.kind for event in events}
    assert (EventKind.TANGLED in kinds, EventKind.TIED in kinds) == (is_tangled, is_tangled)


@pytest.mark.parametrize(("hunter_type", "lives"), [(Snake, 3), (Wolf, 2)])
def test_a_tangled_snake_is_harmless_but_a_sleeping_wolf_is_not(hunter_type, lives):
    chase = create_lattice((hunter_type, (13, 13)))
    chase.hunters[0].rest_left = 3
    play_moves(chase, "EEEE")
    assert chase.tally.lives == lives


def test_the_fleece_makes_the_thread_tie_on_touch_with_doubling():
    chase = create_lattice((Snake, (13, 7)), (Wolf, (13, 3)))
    stun_hunters(chase)
    chase.fleeces = {(12, 12)}
    assert list_points(play_moves(chase, SMALL_LOOP + "W" * 8), EventKind.TIED) == [200, 400 * 2]


def test_the_exit_opens_at_the_quota_and_pays_the_bonus():
    chase = create_lattice()
    play_moves(chase, "N" * 12)
    advance_time(chase, 1)
    assert (chase.hero.position, chase.hero.is_moving) == ((1, 11), False)
    open_exit(chase)
    play_moves(chase, "EE")
    assert (chase.is_exit_open, chase.bonus) == (True, 5)
    chase.apply_input(chase.arena.exit)
    assert list_points(advance_time(chase, 1), EventKind.CLEARED) == [255]


@pytest.mark.parametrize(("lives", "multiplier", "expected"), [(1, 8, 2), (1, 7, 1), (3, 8, 3)])
def test_leaving_with_a_full_chain_restores_a_life(lives, multiplier, expected):
    chase = create_lattice(lives=lives, multiplier=multiplier)
    open_exit(chase)
    play_moves(chase, "N" * 13)
    assert (chase.is_cleared, chase.tally.lives) == (True, expected)


def test_a_catch_costs_a_life_the_chain_and_the_bonus():
    chase = create_lattice((Minotaur, (13, 15)), multiplier=5)
    chase.bonus = 70
    assert list_points(play_moves(chase, "EEEE"), EventKind.CAUGHT) == [70]
    advance_time(chase, 2)
    assert (chase.tally.lives, chase.tally.multiplier, chase.bonus) == (2, 1, 0)
    distances = chase.arena.compute_distances(chase.hero.position)
    assert chase.is_waiting
    assert min(distances[hunter.position] for hunter in chase.hunters) >= 12


@pytest.mark.parametrize(("relaxed", "expected"), [(False, 0.2), (True, 0)])
def test_hunters_accelerate_once_the_exit_is_open(relaxed, expected):
    chase = create_lattice(relaxed=relaxed)
    open_exit(chase)
    play_moves(chase, "E")
    advance_time(chase, 10)
    assert chase.rage == pytest.approx(expected)


@pytest.mark.parametrize(("tiles_rolled", "column"), [(0.6, 13), (1.9, 13), (2.4, 13), (2.6, 15)])
def test_an_early_or_slightly_late_turn_is_taken(tiles_rolled, column):
    chase = create_lattice()
    chase.apply_input(E)
    advance_time(chase, tiles_rolled / schedule.compute_hero_speed(1))
    chase.apply_input(N)
    advance_time(chase, 1)
    assert (chase.hero.position[1], chase.hero.heading) == (column, N)


def test_two_quick_turns_are_both_taken_and_corners_need_no_key():
    chase = create_lattice()
    play_moves(chase, "E")
    chase.apply_input(N)
    chase.apply_input(W)
    advance_time(chase, 1)
    assert (chase.hero.position[0], chase.hero.heading) == (11, W)
    chase = create_lattice()
    chase.apply_input(E)
    advance_time(chase, 2.5)
    assert (chase.hero.position[1], chase.hero.heading) == (21, N)


def test_each_perk_has_its_effect():
    def play(perk, moves, *hunters, **fields):
        chase = create_lattice(*hunters, perks=[perk] if perk else [], **fields)
        play_moves(chase, moves)
        return chase

    def count_snared(perk):
        chase = play(perk, SMALL_LOOP + "WW")
        chase.hunters = [Minotaur(chase.arena, (13, 15), 0)]
        return len(list_points(play_moves(chase, "W" * 6), EventKind.TIED))

    def count_lives_after_exit(perk):
        chase = play(perk, "N" * 10, lives=1, multiplier=perks.MENDING_MULTIPLIER)
        open_exit(chase)
        play_moves(chase, "NNN")
        return chase.tally.lives

    follower, distant = (Minotaur, (13, 7)), (Minotaur, (1, 1))
    measures = {
        Perk.SPOOL: lambda perk: play(perk, WIDE_LOOP, follower).thread.length,
        Perk.SNARES: count_snared,
        Perk.STICKY: lambda perk: (
            play(perk, "EEEE" + SMALL_LOOP, (Minotaur, (13, 5))).tally.tied_count
        ),
        Perk.FLASH: lambda perk: play(perk, WIDE_LOOP, follower, distant).hunters[1].stun_left,
        Perk.TROPHY: lambda perk: len(Chase(ArcadeTally(1, perks=[perk])).fleeces),
        Perk.DAREDEVIL: lambda perk: play(perk, "EE", follower, multiplier=2).chain_left,
        Perk.MAGNET: lambda perk: play(perk, SMALL_LOOP).bead_count,
        Perk.MENDING: count_lives_after_exit,
    }
    assert [perk for perk in Perk if measures[perk](perk) <= measures[perk](None)] == []


def test_skipped_perks_are_offered_until_none_is_left():
    arcade = create_run(number=40)
    while offer := arcade.offer:
        arcade.apply_input(E)
        assert arcade.is_waiting
        arcade.choose_perk(offer[0])
    assert set(arcade.tally.perks) == set(Perk)


@pytest.mark.parametrize("seed", range(6))
def test_random_input_keeps_the_invariants_and_resumes_exactly(seed):
    rng, number = random.Random(seed), 2 * seed + 1
    arcade = create_run(seed, number=number, perks=rng.sample(list(Perk), 4))
    chase = arcade.chase
    for _ in range(300):
        target = rng.randrange(15), rng.randrange(27)
        arcade.apply_input(rng.choice([N, E, S, W, N, E, S, W, target]))
        arcade.update(rng.choice([0, 0.01, 0.05, 0.25]))
        thread, neighbours = chase.thread.tiles, chase.arena.neighbours
        assert len(set(thread)) == len(thread) <= chase.thread.length + 1
        assert all(second in neighbours[first].values() for first, second in pairwise(thread))
        assert thread[-1] in (chase.hero.position, chase.hero.destination)
    resumed = ArcadeRun(arcade.create_snapshot()).chase
    assert (resumed.tally, resumed.beads) == (chase.tally, chase.beads)
    for first, second in zip(
        [chase.hero, *chase.hunters], [resumed.hero, *resumed.hunters], strict=True
    ):
        assert first.point == second.point


def test_a_daily_run_is_shared_and_its_replay_repeats_it_at_any_frame_rate():
    arcade, other = (ArcadeRun.start(day=date(2027, 3, 1), relaxed=each) for each in (False, True))
    assert (arcade.chase.arena.maze.terrain == other.chase.arena.maze.terrain).all()
    assert not other.tally.relaxed
    player, expected = players.Player(players.EXPERT, arcade, 1), []
    while arcade.tally.number < 3:
        player.update(players.FRAME)
        expected += [event[:3] for event in arcade.update(players.FRAME)]
    for frame in (1 / 144, 0.25):
        replay, events = ArcadeReplay(arcade.create_snapshot()), []
        while not replay.is_finished:
            events += [event[:3] for event in replay.update(frame)]
        assert (events, replay.chase.tally) == (expected, arcade.tally)


def test_lassoing_beats_ignoring_the_hunters_and_circling_one_block():
    skills = players.REGULAR, players.IGNORER, players.CIRCLER
    lassoer, *others = (players.play_run(skill, ArcadeTally(1), 60) for skill in skills)
    assert lassoer.first_tie_seconds < 30
    assert lassoer.tally.score > 3 * max(result.tally.score for result in others)
