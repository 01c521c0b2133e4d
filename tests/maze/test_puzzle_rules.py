"""Plates, bars, crates, scissors and the pen: each sentence of docs/rules.md, and whole levels."""

import pickle
from collections import Counter

import pytest

from game import MazeError
from game.analysis.proof import prove
from game.formats import read
from game.gameplay.saves.identity import compute_maze_key
from game.maze import Blueprint, Direction, Maze, Outcome
from game.maze.blueprint import parse_symbols
from game.search import ENGINES, find_shortest_path, search
from game.search.breadth_first import run_breadth_first
from game.search.buffers import to_direction_array
from tests import reference
from tests.search.levels import generate_format_3_levels, to_reference_states

EXAMPLES = [
    ("##.#.. .#.|.. _..#E# _.._#. .S....", 0, 13, 227),
    ("#~~... #|x~~# E~#.._ .|S... #_.~#~", 0, 19, 318),
    ("...... #.#.#. MS.#.. #E#.#. ......", 2, 15, 22),
]


def create_maze(rows, **details):
    return Maze.from_text(rows.replace(" ", "\n"), **details)


def play(rows, directions, **details):
    """Return the last `Move` of `directions`, such as "EES"; "." waits. The others must succeed."""
    maze = create_maze(rows, **details)
    state, move = maze.start, None
    for letter in directions:
        assert move is None or move.made
        move = maze.move(state, Direction["WAIT" if letter == "." else letter])
        state = move.after
    return move


def list_reachable_states(maze):
    board = maze.create_board()
    arguments = board, to_direction_array(board.actions), board.pack_state(maze.start)
    search_tree = board.run_with_table_growth(
        lambda: run_breadth_first(*arguments, stop_at_exit=False)
    )
    return to_reference_states(board, search_tree[0])


@pytest.mark.parametrize(("rows", "pen", "par", "state_count"), EXAMPLES)
def test_example_levels(rows, pen, par, state_count, jit_mode):
    maze = create_maze(rows, taut=True, pen=pen)
    assert reference.compute_par(reference.Level(rows, taut=True, pen=pen)) == par
    assert (
        find_shortest_path(maze).steps == search(maze).steps == search(maze, "astar").steps == par
    )
    assert len(list_reachable_states(maze)) == state_count


@pytest.mark.parametrize("engine", ENGINES)
def test_every_engine_solves_the_examples(engine):
    for rows, pen, par, _state_count in EXAMPLES:
        result = pickle.loads(pickle.dumps(search(create_maze(rows, taut=True, pen=pen), engine)))
        assert result.steps >= par


def test_reachable_states_match_the_reference(jit_mode):
    for maze, level in generate_format_3_levels(150):
        states = list_reachable_states(maze)
        assert Counter(states) == Counter(list(reference.build_graph(level))), str(maze)


def test_the_proof_matches_the_reference():
    for maze, level in generate_format_3_levels(48):
        proof = prove(maze)
        expected = reference.compute_par(level), len(reference.find_traps(level))
        assert (proof.par, proof.traps) == expected, str(maze)


def test_the_proof_reports_a_pen_without_a_minotaur():
    proof = prove(Blueprint(parse_symbols("S.E"), pen=2))
    assert [finding.kind for finding in proof.findings] == ["pen-without-minotaur"]


def test_the_pen_size_is_part_of_a_level_s_identity():
    assert len({compute_maze_key(create_maze("SE#M", pen=pen)) for pen in (0, 1, 2)}) == 3


@pytest.mark.parametrize("symbol", "_|$x")
def test_a_bare_grid_of_text_has_no_format_3_tiles(symbol):
    assert read("S_#\n#_#\n#_E\n".replace("_", symbol)).maze.tile_types == b""


@pytest.mark.parametrize(
    ("rows", "directions", "taut", "position"),
    [
        ("S|_E", "E", False, None),
        ("S_|E", "EEE", False, (0, 3)),  # the move sees the plate pressed, and bars can be left
        ("S_||E", "EEE", False, None),
        ("S_||E", "EEEE", True, (0, 4)),
        ("S_~~|E", "EE", False, (0, 4)),  # a whole slide sees the bars as they were
        ("_S_|E", "EE", True, None),
        ("S|E", "E", False, (0, 1)),  # without plates, every plate is pressed
        ("S$_ |## E##", "EWS", False, (1, 0)),
        ("S.|E #### ._M#", ".EE", False, (0, 2)),
    ],
)
def test_plates_and_bars(rows, directions, taut, position):
    move = play(rows, directions, taut=taut)
    assert (move.after.position if move.made else None) == position


def test_both_minotaur_steps_see_the_bars_as_the_hero_left_them():
    move = play("S...|_M E######", ".")
    assert move.minotaur_steps == ((0, 5), (0, 5))
    assert not move.derived_midway.bars_raised
    assert move.changes_bars
    move = play("S.|._.M E######", "..")
    assert move.minotaur_steps == ((0, 3), (0, 2))
    assert move.derived_midway.bars_raised
    assert not move.derived_after.bars_raised


def test_lowered_bars_keep_the_minotaur_off_the_hero():
    assert play("S_|....M E#######", "EE.").after.minotaur == (0, 3)


@pytest.mark.parametrize(
    ("row", "target"),
    [
        *((f"S${tile}E", 2) for tile in ".*,_-|"),
        *((f"S${tile}.E", None) for tile in "#$EaA>!=xM"),
        ("S$1.1E", None),
        ("S$|_E", None),
        ("S$~~..E", 4),
        ("S$~~E", 3),
        ("S$~~$.E", 3),
    ],
)
def test_where_a_pushed_crate_stops(row, target):
    move = play(row, "E")
    assert move.push == (target and ((0, 1), (0, target)))
    assert move.outcome is (Outcome.MOVED if target else Outcome.HIT_CRATE)


def test_a_crate_with_ice_thread_gates_and_the_minotaur():
    move = play("S~~$.E", "E")
    assert (move.after.position, move.push) == ((0, 2), None)
    move = play("#E..# #S$~# ###~# ###~# ###.#", "ENES")
    assert (move.after.position, move.push) == ((1, 3), ((1, 3), (4, 3)))
    assert play("S$.. ...E", "SEENW", taut=True).outcome is Outcome.HIT_CRATE
    assert play("S$.. ...E", "SEENW").push == ((0, 1), (0, 0))
    assert play("S$-. E!##", "ESNE").outcome is Outcome.HIT_TILE
    assert play("S.$M E###", ".").after.minotaur == (0, 3)


def test_scissors_cut_the_thread_only_where_a_move_ends():
    move = play("S.~x.E", "EE", taut=True)
    assert move.cut_tiles == ((0, 0), (0, 1))
    assert play("S.~x.E", "EEWW", taut=True).after.position == (0, 0)
    assert play("Sx.E", "EEW", taut=True).outcome is Outcome.HIT_THREAD
    assert play("Sxx.E", "EEW", taut=True).cut_tiles == ((0, 2),)
    assert play("Sx.E", "E").cut_tiles == ()


@pytest.mark.parametrize(
    ("rows", "pen", "is_open"),
    [
        ("ES#M.", 2, True),
        ("ES#M.", 1, False),
        ("ES#ME", 1, False),  # exits are floor to him
        ("ES#MA.", 1, True),
        ("ES#M=.", 1, True),
        ("ES#M|_", 1, True),
        ("ES#M$.", 1, True),
        ("ES#M~1.1", 4, False),
        ("ES.M", 99, False),
    ],
)
def test_the_exit_opens_only_while_the_minotaur_is_penned(rows, pen, is_open):
    maze = create_maze(rows, pen=pen)
    assert maze.derive_state(maze.start).exits_open == play(rows, "W", pen=pen).made == is_open


def test_a_pen_next_to_the_hero_does_not_count():
    assert not play("ESM", "W", pen=1, taut=True).made
    move = play("E.S. ###M", "W", pen=2, taut=True)
    assert move.pens
    assert not play("E.S. ###M", "WW", pen=2, taut=True).pens


@pytest.mark.parametrize(
    ("rows", "details", "message"),
    [
        *((f"S{tile}E", {"moves": "8"}, 'need moves = "4"; got "8"') for tile in "_|$x"),
        ("S.E", {"pen": 2}, "pen = 2 needs a minotaur"),
        ("SEM", {"pen": 100}, "pen must be an integer from 1 to 99; got 100"),
        ("SEM", {"pen": -1}, "got -1"),
        (" ".join(["S$E" + "." * 597, *["." * 600] * 599]), {}, "crates has at most 262,144"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_invalid_levels_are_rejected(rows, details, message):
    with pytest.raises(MazeError, match=message):
        create_maze(rows, **details)


def test_an_entry_cannot_be_moved_onto_a_crate():
    with pytest.raises(MazeError, match="on a crate"):
        create_maze("S$.E").copy_with(entry=(0, 1))
