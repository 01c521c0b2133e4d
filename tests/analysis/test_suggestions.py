"""Harder levels, simpler levels and fixes for shortcuts, against the reference."""

from functools import partial

import numpy as np
import pytest

from game.analysis import suggestions
from game.analysis.mechanics import find_shortcut
from game.analysis.route import HeroRoute, simulate_moves
from game.analysis.suggestions import Constraints, create_baseline
from game.editing.draft import Draft
from game.editing.tools.mirror import Mirror
from game.maze import Direction, Maze
from game.maze.blueprint import format_symbols
from tests import reference
from tests.editing.boards import create_level
from tests.search.levels import generate_mixed_levels


def to_reference(level):
    return reference.Level(
        format_symbols(level.symbols), level.moves, taut=level.taut, pen=level.pen
    )


def format_level(level):
    return " ".join(format_symbols(level.symbols).split())


def create_route(level, moves):
    maze = Maze.from_blueprint(level)
    board, directions = maze.create_board(), np.array([Direction[name] for name in moves], np.uint8)
    states = simulate_moves(board, board.pack_state(maze.start), directions)
    return HeroRoute(directions, board.get_hero_positions(states))


def is_won_in_reference(level, directions):
    rules = to_reference(level)
    state = rules.start
    for direction in directions:
        state = state and rules.move(state, Direction(direction).name)
    return bool(state) and rules.is_exit(state)


def test_harder_levels_have_less_luck_and_differ_from_each_other():
    level = create_level("S.... ..... ..... ....E")
    base = create_baseline(level)
    *_earlier, found = suggestions.iterate_harder(base, Constraints(), 2)
    assert len({format_level(suggestion.level) for suggestion in found}) == 5
    for suggestion in found:
        rules = to_reference(suggestion.level)
        assert suggestion.proof.par == reference.compute_par(rules) >= base.proof.par
        assert suggestion.proof.luck == pytest.approx(reference.compute_luck(rules))
        assert suggestion.proof.luck < base.proof.luck


def test_a_longer_walk_alone_is_not_harder():
    short, long = (create_baseline(create_level(text)).proof for text in ("S.E", "S......E"))
    assert suggestions.rate_thought(long) == suggestions.rate_thought(short)


def test_the_outline_is_kept():
    base = create_baseline(create_level("####### ##.#.## #S...E# ##.#.## #######"))
    opened = suggestions.find_simpler(base, Constraints())[0]
    assert format_level(opened.level) == "####### ##...## #S...E# ##...## #######"


def test_mirrored_suggestions_are_symmetric():
    level = create_level("..S.. ..... ..... ..E..")
    constraints = Constraints(None, partial(Mirror.ACROSS.list_reflections, Draft(level)))
    base = create_baseline(level)
    found = [*suggestions.iterate_harder(base, constraints, 2)][-1]
    for suggestion in found + suggestions.find_simpler(base, constraints):
        assert np.array_equal(suggestion.level.symbols, suggestion.level.symbols[:, ::-1])


def test_simpler_levels_keep_the_solution():
    suggestion_count = 0
    for maze, _rules in generate_mixed_levels(60, largest=5):
        if reference.compute_par(_rules):
            base = create_baseline(maze.to_blueprint())
            for suggestion in suggestions.find_simpler(base, Constraints()):
                assert reference.compute_par(to_reference(suggestion.level)) == base.proof.par
                assert is_won_in_reference(suggestion.level, base.proof.solution.directions)
                assert suggestion.proof.solutions <= base.proof.solutions
                suggestion_count += 1
    assert suggestion_count > 50


def test_simplify_removes_idle_pieces_but_keeps_the_way_to_a_gem():
    base = create_baseline(create_level("*1#1S.E#. ####!####"))
    assert format_level(suggestions.find_simpler(base, Constraints())[0].level) == (
        "*1#1S.E## ####.####"
    )


def test_a_solution_that_skips_a_mechanic_is_a_shortcut_even_if_it_is_longer():
    level = create_level("S1#1E .###. .....")
    route = create_route(level, "EE")
    shortcut = find_shortcut(Maze.from_blueprint(level), route)
    assert (shortcut.mechanic, shortcut.route.steps) == ("portal", 8)
    fixes = suggestions.find_fixes(create_baseline(level), Constraints(), route)
    assert len(fixes) == 5
    for fix in fixes:
        assert is_won_in_reference(fix.level, route.directions)
        assert "skippable-portal" not in {finding.kind for finding in fix.proof.findings}


def test_a_fix_takes_several_edits_where_one_is_not_enough():
    level = create_level("S.E ... ...")
    route = create_route(level, "SSEENN")
    fix = suggestions.find_fixes(create_baseline(level), Constraints(), route)[0]
    assert (format_level(fix.level), fix.label) == ("S#E .#. ...", "")
