import math
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import MazeError, generate
from game.analysis.findings import Finding, FindingKind, Severity
from game.analysis.proof import precompile_kernels, prove, prove_in_stages
from game.gameplay.campaign import list_campaign_levels
from game.maze import MOVE_RULES, Blueprint, Maze, limits, tiles
from game.maze.blueprint import parse_symbols
from game.runtime import jit
from tests import reference
from tests.search.levels import generate_levels, generate_mixed_levels


def prove_text(text):
    return prove(Blueprint(parse_symbols(text)))


def get_finding_columns(proof):
    return {finding.kind: finding.positions[:, 1].tolist() for finding in proof.findings}


@pytest.mark.parametrize(
    ("text", "solvable", "expected"),
    [
        ("S.E", True, {}),
        ("..E", False, {"no-entry": []}),
        ("S.SE", False, {"many-entries": [0, 2]}),
        ("S.#*", False, {"no-exit": [], "unreachable-gems": [3]}),
        ("S1.E", False, {"lone-portal": [1]}),
        ("S111E", False, {"crowded-portal": [1, 2, 3]}),
        ("S##E", False, {"blocked": [1, 2]}),
        ("a##SAE", False, {"blocked-inexact": [2, 1], "unreachable-key": [0]}),
        ("S<E", False, {"sealed": [], "unreachable-floor": [1]}),
        (".<SE", True, {"traps": [0]}),
        ("a.S>.AE", True, {"conditional-traps": [4]}),
        ("S=E", False, {"locked": [1], "leverless-gate": [1]}),
        ("SAE", False, {"locked": [1], "keyless-door": [1]}),
        ("S=E\n###", False, {"locked": [1], "blocked": [0, 1, 2], "leverless-gate": [1]}),
        ("S-E", True, {"leverless-gate": [1]}),
        ("S=!E", False, {"sealed": [], "unreachable-lever": [2]}),
        ("BSE", True, {"keyless-door": [0]}),
        (
            "SE.*E",
            True,
            {"unreachable-floor": [2], "unreachable-gems": [3], "unreachable-exits": [4]},
        ),
        ("*<<SE", True, {"traps": [0, 1], "costly-gems": [0]}),
        ("E*<S>*E", True, {"rival-gems": [1, 5]}),
        ("S~~~E", True, {}),
        ("SE#>11", True, {"unreachable-floor": [3, 4, 5], "skippable-portal": []}),
        ("a.SAE", True, {}),
        ("aSE", True, {"idle-key": [0], "skippable-key": []}),
        (".AaSE", True, {"idle-key": [2], "skippable-key": []}),
        ("~SE", True, {"skippable-ice": []}),
        ("1.1SE", True, {"skippable-portal": []}),
        ("!S=E", True, {}),
        ("!SE", True, {"skippable-lever": []}),
        ("SE#M", True, {"skippable-minotaur": []}),
        ("SMME", False, {"many-minotaurs": [1, 2]}),
        ("S#E#M", False, {"blocked": [1]}),
        ("SaAE", True, {"idle-door": [2]}),
        ("a.SAAE", True, {"idle-door": [3]}),
        ("a.S.*.E\n###A###\n###*###", True, {"skippable-key": []}),  # it guards a gem
    ],
)
def test_findings_and_their_positions(text, solvable, expected):
    proof = prove_text(text)
    assert (proof.solvable, get_finding_columns(proof)) == (solvable, expected)


@pytest.mark.parametrize(
    ("text", "details", "expected"),
    [
        ("S|E", {}, {"plateless-bars"}),
        ("S_E", {}, {"barless-plate"}),
        ("S_|E", {}, set()),
        ("_S_|E", {}, {"unpressed-plates", "locked-bars"}),
        ("_.S|E", {}, {"locked-bars"}),
        ("|_SE", {}, {"skippable-bars"}),
        (".$SE", {}, {"skippable-crate"}),
        ("xSE", {"taut": True}, {"skippable-scissors", "skippable-taut"}),
        ("SE#M", {"pen": 1}, {"skippable-pen", "skippable-minotaur"}),
        ("SE#M.", {"pen": 1}, {"unmet-pen"}),
        ("S$.E", {"moves": "8"}, {"needs-four-ways"}),
    ],
)
def test_findings_of_the_format_3_rules(text, details, expected):
    kinds = {finding.kind for finding in prove(Blueprint(parse_symbols(text), **details)).findings}
    assert kinds - {"unreachable-floor", "losing-moves", "traps"} == expected


def test_a_missing_lever_is_reported_before_the_walls_around_its_gate():
    findings = prove_text("S=E\n###").findings
    assert [finding.kind for finding in findings] == ["locked", "leverless-gate", "blocked"]


def test_an_unfinished_level_still_gets_what_can_be_said():
    assert prove_text("S.1.E").par == 4
    assert prove_text("S.~.#.").distances.tolist() == [[0, 1, -1, 2, -1, -1]]


def test_too_many_states_is_a_finding():
    symbols = np.full((3000, 3000), tiles.FLOOR, np.uint8)
    symbols[0, :6] = list(b"SEabcd")
    assert get_finding_columns(prove(Blueprint(symbols))) == {"too-large": []}


def test_a_level_with_too_many_states_is_not_taken_for_proven(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLE_BYTES", 2**15)
    rows = ["S......", *["......."] * 5, "......E"]
    proof = prove(Maze.from_text("\n".join(rows), taut=True))
    assert (proof.par, proof.traps, proof.luck) == (12, None, None)
    assert get_finding_columns(proof) == {"too-many-states": []}
    walled = prove(Maze.from_text("\n".join([*rows[:-2], "......#", ".....#E"]), taut=True))
    assert (walled.solvable, len(walled.openings.walls)) == (False, 1)
    rows[1] = "~......"
    assert prove(Maze.from_text("\n".join(rows), taut=True)).solvable is None


def test_par_and_traps_come_before_the_rest():
    first, last = prove_in_stages(Maze.from_text(".<S*E"))
    assert (first.complete, first.par, first.traps, first.gem_par) == (False, 2, 1, None)
    assert (last.complete, last.gem_par) == (True, 2)


def test_a_board_filled_with_exits_is_a_finding_and_no_maze():
    symbols = np.full((1001, 1001), tiles.EXIT, np.uint8)
    symbols[0, 0] = tiles.ENTRY
    assert get_finding_columns(prove(Blueprint(symbols))) == {"many-exits": []}
    with pytest.raises(MazeError, match="1,002,000 exits"):
        Maze.from_blueprint(Blueprint(symbols))


def test_par_agrees_with_the_reference_and_errors_come_first(jit_mode):
    for maze, level in generate_mixed_levels(180, largest=6):
        proof, par = prove(maze.to_blueprint()), reference.compute_par(level)
        assert (proof.solvable, proof.par) == (par is not None, par)
        assert proof.traps == len(reference.find_traps(level))
        assert proof.luck == (par and pytest.approx(reference.compute_luck(level))), str(maze)
        assert get_finding_columns(proof) == get_finding_columns(prove(maze))
        severities = [finding.severity for finding in proof.findings]
        assert severities == sorted(severities)


@given(
    st.lists(st.text(tiles.ALL.decode() + "...", min_size=4, max_size=4), min_size=1, max_size=4),
    st.sampled_from(list(MOVE_RULES)),
)
def test_any_drawing_gets_an_answer_and_is_left_alone(rows, moves):
    symbols = parse_symbols("\n".join(["S...", *rows])).copy()
    before = symbols.copy()
    proof = prove(Blueprint(symbols, moves=moves))
    assert proof.solvable or proof.findings[0].severity == Severity.ERROR
    assert not proof.solvable or proof.solution.found
    assert (symbols == before).all()


@pytest.mark.parametrize("kind", get_args(FindingKind))
def test_every_finding_has_a_sentence(kind):
    message = Finding(kind, Severity.NOTE, np.zeros((2, 2), np.int32), ord("a")).message
    assert message.endswith(".")
    assert "{" not in message


@pytest.mark.parametrize(
    ("text", "decisions", "deepest", "points"),
    [
        ("S....E", 0, 0, 0),
        ("S..\n...\n..E", 0, 0, 0),  # every tile is on a shortest path
        ("...S.E\n####.#", 2, 3, (2 + 1) / 10),  # going straight on to the exit is obvious
        ("..<S.E", 1, 3, 2 * 2 / 10),  # a trap counts double
        ("S....\n#E###", 1, 3, 2),  # a turn
        ("#.##\n.S#E\n.##.\n....", 1, 1, 2 * 1),  # a move away from the exit
    ],
)
def test_the_difficulty_formula(text, decisions, deepest, points):
    rating = prove_text(text).difficulty
    assert (rating.decision_count, rating.max_depth) == (decisions, deepest)
    assert rating.score == round(math.log2(1 + points), 1)


@pytest.mark.parametrize("side", [11, 21, 41, 101])
def test_binary_trees_rank_below_backtracker_mazes(side):
    binary_tree, backtracker = (
        np.mean([prove(generate(side, side, name, seed)).difficulty.score for seed in range(8)])
        for name in ("binary-tree", "backtracker")
    )
    assert binary_tree < backtracker


def test_trap_marks_cover_only_tiles_that_are_lost_in_every_state():
    kinds = set()
    for level in list_campaign_levels():
        if level.maze.start.minotaur:
            proof, rules = (
                prove(maze := level.maze),
                reference.Level(str(maze), taut=maze.taut, pen=maze.pen),
            )
            traps = reference.find_traps(rules)
            winnable = {state.position for state in reference.build_graph(rules).keys() - traps}
            findings = {finding.kind: finding.positions.tolist() for finding in proof.findings}
            lost = {state.position for state in traps}
            assert set(map(tuple, findings.get("traps", []))) == lost - winnable
            assert findings.get("losing-moves") == ([] if lost & winnable else None)
            kinds.update(findings)
    assert {"traps", "losing-moves"} <= kinds


def test_after_warming_up_no_proof_needs_the_compiler(monkeypatch):
    precompile_kernels()
    monkeypatch.setattr(
        jit, "_compile_function", lambda kernel, _: pytest.fail(f"{kernel} was left out")
    )
    with jit.force_mode("compiled"):
        for maze, _ in generate_levels(90):
            prove(maze.to_blueprint())
