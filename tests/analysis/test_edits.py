"""The sweep of edits, `solutions` and `redundant`, against the reference."""

import math
from collections import Counter

import pytest

from game.analysis.edits import NOT_CHECKED, EditEvaluator, apply_edit, format_count
from game.analysis.proof import prove
from game.maze import Maze, tiles
from game.maze.blueprint import format_symbols
from tests import reference
from tests.editing.boards import create_level
from tests.search.levels import generate_levels, generate_mixed_levels


def evaluate_with_reference(level):
    """Return the par of the blueprint `level` and its solutions, by counting layer by layer."""
    text = format_symbols(level.symbols)
    rules = reference.Level(text, level.moves, taut=level.taut, pen=level.pen * ("M" in text))
    layer, seen, par = Counter([rules.start]), {rules.start}, 0
    while layer:
        if solutions := sum(count for state, count in layer.items() if rules.is_exit(state)):
            return par, solutions
        following = Counter()
        for state, count in layer.items():
            for after in {after for _direction, after in rules.neighbours(state)} - seen:
                following[after] += count
        layer, par = following, par + 1
        seen |= set(layer)
    return None, 0


def list_toggles(level):
    opposites = {tiles.WALL: tiles.FLOOR, tiles.FLOOR: tiles.WALL}
    return [
        {position: new}
        for old, new in opposites.items()
        for position in tiles.find_tiles(level.symbols, old)
    ]


def assert_sweep_matches(level, edits):
    actual = [result[:2] for result in EditEvaluator(level).evaluate_all(edits)]
    expected = [evaluate_with_reference(apply_edit(level, edit)) for edit in edits]
    assert actual == expected, format_symbols(level.symbols)


def test_every_toggle_matches_the_reference(jit_mode):
    for maze, _level in generate_mixed_levels(72, largest=6):
        level = maze.to_blueprint()
        assert_sweep_matches(level, list_toggles(level))


def test_edits_that_are_skipped_as_neutral_match_the_reference():
    neutral_count = 0
    for maze, _level in generate_levels(400, largest=7):
        if maze.create_board().rules.plain:
            level = maze.to_blueprint()
            edits = list(filter(EditEvaluator(level).is_neutral, list_toggles(level)))
            neutral_count += len(edits)
            assert_sweep_matches(level, edits)
    assert neutral_count > 200


@pytest.mark.parametrize("symbol", "~$_|x!=aA>E")
def test_other_tiles_match_the_reference(symbol):
    level = create_level("S.~._ .#.|. a..=E", taut=True)
    floor = tiles.find_tiles(level.symbols, tiles.FLOOR)
    assert_sweep_matches(level, [{position: ord(symbol)} for position in floor])


def test_an_unplayable_result_is_none_and_an_oversized_one_is_not_checked():
    level = create_level("S#E ...")
    assert EditEvaluator(level).evaluate_all([{(0, 0): tiles.WALL}]) == [None]
    room = create_level("S#..... " + ".#..... " * 5 + "E#.....", taut=True)
    edit = {(1, 0): tiles.WALL, (0, 1): tiles.FLOOR}
    results = EditEvaluator(room, max_states=512).evaluate_all([edit, {(3, 3): tiles.WALL}] * 2)
    assert results == [NOT_CHECKED, (6, 1, True)] * 2


def test_solutions_and_redundant_pieces_match_the_reference():
    redundant_count = 0
    for maze, _level in generate_mixed_levels(120, largest=5):
        level, proof = maze.to_blueprint(), prove(maze)
        expected = evaluate_with_reference(level)
        assert (proof.par, proof.solutions) == expected
        if proof.par:
            redundant = []
            for symbol in set(maze.tile_types) - {tiles.GEM}:
                positions = tiles.find_tiles(level.symbols, symbol)
                for position in positions:
                    removed = positions if symbol in tiles.PORTALS else [position]
                    variant = apply_edit(level, dict.fromkeys(removed, tiles.FLOOR))
                    redundant += [position] * (evaluate_with_reference(variant) == expected)
            assert list(proof.redundant) == sorted(redundant), str(maze)
            redundant_count += len(redundant)
    assert redundant_count > 50


def test_solutions_beyond_64_bits_are_exact():
    maze = Maze.from_text("\n".join(["S" + "." * 39, *["." * 40] * 38, "." * 39 + "E"]))
    assert prove(maze).solutions == math.comb(78, 39)
    assert [format_count(count) for count in (1234, 10**9, 10**9 + 1)] == [
        "1,234",
        ">10^8",
        ">10^9",
    ]
