"""The generator `puzzle`, judged by the independent reference."""

import zlib
from concurrent.futures import CancelledError
from functools import cache
from threading import Event

import pytest

from game.generators import carve, generate
from game.generators.puzzle import hill_climbing
from game.runtime.errors import MazeError
from game.runtime.jobs import Job
from tests import reference

# Users share seeds, and the daily maze depends on them: a change needs a line in the changelog.
PINNED = {
    ("minotaur", 3): 0x4926A8FA,
    ("levers", 2): 0xB1676EFB,
    ("taut", 4): 0xF03B0CE9,
    ("ice", 2): 0x91C5F6A9,
    ("taut,ice", 1): 0xE6D47B81,
    ("minotaur,levers", 5): 0x325EE2AD,
    ("minotaur,ice", 1): 0x193A8AA1,
    ("levers,ice", 3): 0x63C6364C,
    ("minotaur,taut", 5): 0xAC05F61B,
}
each_mix = pytest.mark.parametrize(("mechanics", "seed"), PINNED)


@cache
def generate_cached_puzzle(mechanics, seed):
    return generate(9, 11, "puzzle", seed, difficulty=4, mechanics=mechanics)


def compute_reference_par(text, taut):
    return reference.compute_par(reference.Level(text, taut=taut))


@each_mix
def test_a_seed_gives_the_same_puzzle_everywhere(mechanics, seed):
    assert (
        zlib.crc32(str(generate_cached_puzzle(mechanics, seed)).encode()) == PINNED[mechanics, seed]
    )


@each_mix
def test_a_puzzle_has_just_the_mechanics_asked_for_and_needs_them(mechanics, seed):
    maze = generate_cached_puzzle(mechanics, seed)
    text, steps = str(maze), compute_reference_par(str(maze), maze.taut)
    assert steps
    assert maze.taut == ("taut" in mechanics) == (compute_reference_par(text, False) != steps)
    for name, symbol in {"minotaur": "M", "levers": "!", "ice": "~"}.items():
        assert (name in mechanics) == (
            compute_reference_par(text.replace(symbol, "."), maze.taut) != steps
        )


@each_mix
def test_a_hard_puzzle_is_seldom_won_by_luck(mechanics, seed):
    max_luck = 0.05 if mechanics == "levers" else 0.01
    maze = generate_cached_puzzle(mechanics, seed)
    assert reference.compute_luck(reference.Level(str(maze), taut=maze.taut)) < max_luck


@each_mix
def test_no_gate_or_lever_is_clutter(mechanics, seed):
    maze = generate_cached_puzzle(mechanics, seed)
    text, ground = str(maze), "~" if "ice" in mechanics else "."
    for index in (index for index, symbol in enumerate(text) if symbol in "!=-"):
        assert compute_reference_par(
            text[:index] + ground + text[index + 1 :], maze.taut
        ) != compute_reference_par(text, maze.taut)


@each_mix
def test_the_gem_can_be_taken_on_a_winning_run(mechanics, seed):
    maze = generate_cached_puzzle(mechanics, seed)
    level = reference.Level(str(maze), taut=maze.taut)
    winning = reference.build_graph(level).keys() - reference.find_traps(level)
    assert "*" in {level.get_tile(state.position) for state in winning}


def test_the_order_and_spelling_of_the_mechanics_do_not_matter():
    first, second = (
        generate(8, 10, "puzzle", 1, difficulty=1, mechanics=names)
        for names in ("Taut, ice", ["ice", "taut"])
    )
    assert str(first) == str(second)
    assert (first.terrain.shape, first.world) == ((8, 10), "loom")


@pytest.mark.parametrize("seed", range(2))
def test_lever_puzzles_meet_the_accepted_luck(seed):
    maze = generate(9, 11, "puzzle", seed, difficulty=5, mechanics="levers")
    assert reference.compute_luck(reference.Level(str(maze))) < 0.03


def test_the_smallest_board_has_space_for_the_pieces_of_the_hardest_lever_puzzle(monkeypatch):
    monkeypatch.setattr(hill_climbing, "_HARD_WORK_LIMIT", 50_000)
    monkeypatch.setattr(hill_climbing, "_SOFT_WORK_LIMIT", 50_000)
    assert compute_reference_par(
        str(generate(7, 7, "puzzle", 1, difficulty=5, mechanics="levers")), taut=False
    )


def test_the_record_ends_in_the_puzzle():
    carving = carve(7, 9, "puzzle", 2, difficulty=1, mechanics="levers")
    assert (carving.grid_at(len(carving)) == carving.maze.symbols).all()


def test_a_search_that_finds_nothing_says_what_to_change(monkeypatch):
    monkeypatch.setattr(hill_climbing, "_HARD_WORK_LIMIT", 0)
    with pytest.raises(MazeError, match="9x11, or fewer mechanics"):
        generate(7, 7, "puzzle", 1, mechanics="minotaur,levers,taut")


def test_a_cancelled_search_stops():
    start_event = Event()
    job = Job(lambda: start_event.wait() and generate(15, 15, "puzzle", 1, difficulty=5))
    job.cancel()
    start_event.set()
    with pytest.raises(CancelledError):
        job.get_result()


FORMAT_3_CASES = {  # the mechanics asked for and the seed, with the pieces that follow
    ("plates", 1): "_|",
    ("scissors", 1): "_x|",
    ("pen", 1): "M",
    ("crates,ice", 1): "$~",
    ("plates,minotaur", 1): "M_|",
    ("crates,taut", 1): "$_|",
}


@pytest.mark.parametrize(("mechanics", "seed"), FORMAT_3_CASES)
def test_a_puzzle_with_the_newer_rules_needs_every_piece_and_rule(mechanics, seed):
    maze = generate_cached_puzzle(mechanics, seed)
    text, rules = str(maze), {"taut": maze.taut, "pen": maze.pen}
    level = reference.Level(text, **rules)
    par = reference.compute_par(level)
    assert maze.tile_types.decode().replace("*", "") == FORMAT_3_CASES[mechanics, seed]
    assert bool(maze.pen) == (mechanics == "pen")
    assert not maze.pen or len(level.find_pen(level.start)) > maze.pen
    assert reference.compute_luck(level) < 0.05
    variants = [(text, rules | {name: 0}) for name, value in rules.items() if value]
    variants += [
        (text[:index] + "." + text[index + 1 :], rules)
        for index, symbol in enumerate(text)
        if symbol in "_|$x"
    ]
    for variant_text, variant_rules in variants:
        assert reference.compute_par(reference.Level(variant_text, **variant_rules)) != par
