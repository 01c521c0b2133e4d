from itertools import chain

import pytest

from game import MazeError
from game.analysis.reachability import explore_states
from game.maze import Direction, Maze, Outcome, State
from tests.search.levels import (
    generate_format_3_levels,
    generate_levels,
    generate_puzzles,
    to_reference_state,
)


def test_every_move_from_every_open_tile_matches_the_reference():
    for maze, level in generate_levels(120, largest=7):
        board = maze.create_board()
        for position in (position for position, tile in level.tiles.items() if tile != "#"):
            for keys in {"", board.keys[:1], board.keys}:
                state = State(position, keys)
                for direction in maze.directions:
                    after = maze.step(state, direction)
                    expected = level.move(to_reference_state(board, state), direction.name)
                    assert (after and to_reference_state(board, after)) == expected, str(maze)


def assert_move_matches_reference(board, level, move):
    before, direction = to_reference_state(board, move.before), move.direction.name
    midway = level.move_hero(before, direction) or before
    after = level.play_turn(before, direction) or before
    assert to_reference_state(board, move.after) == after
    assert move.crossed == level.list_entered_tiles(before, direction)
    assert move.caught == level.is_caught(before, direction)
    assert move.made == (level.move(before, direction) is not None)
    assert board.step(move.before, move.direction) == (move.after if move.made else None)
    assert move.push == level.find_push(before, direction)
    assert set(move.cut_tiles) == before.thread - after.thread
    if move.made:
        assert move.cost == level.get_move_length(before, direction, diagonal=1)
    if move.minotaur_steps and not level.is_exit(after):
        assert move.minotaur_steps == (level.step_minotaur(midway).minotaur, after.minotaur)
    phases = (
        (move.derived_before, before),
        (move.derived_midway, midway),
        (move.derived_after, after),
    )
    for derived, state in phases:
        penned = level.is_penned(state)
        bars = level.find_pressed_plates(state), level.are_bars_raised(state)
        assert derived == (*bars, penned, penned or not level.pen)
    if level.pen:
        assert set(board.get_pen_tiles(move.after)) == level.find_pen(after)


def test_a_move_reports_what_the_reference_says_happened():
    moves = []
    for maze, level in chain(generate_puzzles(100), generate_format_3_levels(120)):
        reach = explore_states(maze)
        board = reach.board
        for packed in reach.states[:: len(reach.states) // 15 + 1]:
            for direction in () if board.is_exit(packed) else maze.actions:
                moves.append(maze.move(board.unpack_state(packed), direction))
                assert_move_matches_reference(board, level, moves[-1])
    assert {move.outcome for move in moves} == set(Outcome) - {Outcome.NOT_ALLOWED}
    for event in ("push", "cut_tiles", "changes_bars", "pens"):
        assert sum(bool(getattr(move, event)) for move in moves) >= 3, event


def test_a_player_can_go_on_past_any_limit_on_states():
    maze = Maze.from_text("S" + "." * 1500 + "E", taut=True)
    board, state = maze.create_board(), maze.start
    for _ in range(1501):
        state = board.step(state, Direction.E)
    assert board.is_exit(board.pack_state(state))
    assert board.pack_state(maze.start) == 0


def test_neighbours_and_walls_for_a_beginner():
    maze = Maze.from_text("S.~.\n.#.E")
    assert maze.neighbours((0, 1)) == [(0, 3), (0, 0)]
    assert [maze.is_wall(at) for at in [(1, 1), (0, 0), (-1, 0)]] == [True, False, True]
    assert maze.to_matrix() == maze.grid.tolist() == [[0, 0, 0, 0], [0, 1, 0, 0]]
    with pytest.raises(MazeError, match="over states"):
        Maze.from_text("SaAE").neighbours((0, 0))


@pytest.mark.parametrize(
    ("row", "col", "keys"),
    [
        ("S.E", 1, ""),
        ("S#E", None, ""),
        ("SaE", 1, "a"),
        ("SAaE", None, ""),
        ("S>E", 1, ""),
        ("S<E", None, ""),
        ("S1#1E", 3, ""),
        ("S~~.E", 3, ""),
        ("S~~#E", 2, ""),
        ("S~~^E", 2, ""),
        ("S~~Aa.E", 2, ""),
        ("S~b~E", 2, "b"),
        ("S~1#1~E", 4, ""),
        ("S~~E~", 3, ""),
        ("ES~~", 3, ""),
    ],
)
def test_one_move_to_the_right(row, col, keys):
    maze = Maze.from_text(row)
    assert maze.step(maze.start, Direction.E) == (col and State((0, col), keys))


@pytest.mark.parametrize(
    ("side", "moves", "keys", "allowed"),
    [
        (".", "4", "", False),
        ("#", "8", "", True),
        ("#", "8-strict", "", False),
        ("A", "8-strict", "", False),
        ("A", "8-strict", "a", True),
        ("<", "8-strict", "", True),
    ],
)
def test_a_diagonal_and_its_sides(side, moves, keys, allowed):
    maze = Maze.from_text(f"S{side}a\n.E.", moves=moves)
    assert bool(maze.step(State((0, 0), keys), Direction.SE)) == allowed
