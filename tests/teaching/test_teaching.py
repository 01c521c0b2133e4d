"""Narration, the quiz, questions and the clock."""

import numpy as np
import pytest

from game.maze import COMPASS, Direction, Maze
from game.runtime.errors import MazeError
from game.search import ENGINES, search
from game.teaching.lessons import LESSONS, create_timeline
from game.teaching.queries import Query, QueryHistory, compare_engines, parse_positions
from game.teaching.quiz import Quiz, evaluate_guess
from game.teaching.replay.playback import Playback
from game.teaching.replay.tile_index import TileIndex
from game.teaching.wording import format_position
from tests.search.levels import generate_levels

FORK = "#####\n#S..#\n#.#.#\n###E#\n#####"
ROOM = "S...\n....\n...E"


def build_index(text, engine, **details):
    return TileIndex(create_timeline(search(Maze.from_text(text, **details), engine)))


def describe_steps(text, engine):
    timeline = build_index(text, engine).timeline
    narrations = (timeline.describe_step(step) for step in range(timeline.last_step + 1))
    return [(sentence, timeline.code[line].code.strip()) for sentence, line in narrations]


def test_every_engine_has_a_lesson():
    assert set(LESSONS) == set(ENGINES)


def test_the_new_rules_are_told():
    assert describe_steps("S!=E", "dfs")[1][0] == (
        "Push (0,1) with the gates flipped: the first unvisited neighbour of (0,0), "
        "going right onto a lever."
    )
    assert (
        describe_steps("S,E", "dijkstra")[2][0]
        == "Add (0,1), going right into the mud from (0,0): its g is 5."
    )
    assert describe_steps("S.E\n###\n..M", "bfs")[3][0] == (
        "Add (0,0) with the minotaur at (2,0) to the rear: "
        "an unvisited neighbour of (0,0), waiting."
    )


def test_depth_first_is_told_push_for_push():
    narration = describe_steps(FORK, "dfs")
    assert narration[:3] == [
        ("Push the entry, (1,1).", "push(entry)"),
        ("Push (2,1): the first unvisited neighbour of (1,1), going down.", "push(n)"),
        ("Pop (2,1): it has no unvisited neighbour, so back up to (1,1).", "else: pop()"),
    ]
    assert narration[-1][1] == "if top is exit: return"


def test_an_entry_that_is_the_exit_has_no_parents_to_trace():
    maze = Maze.from_matrix([[0, 0]], entry=(0, 0), exit=(0, 0))
    assert "the path has no steps" in create_timeline(search(maze, "bfs")).describe_step(0).sentence


def test_a_move_that_ends_further_away_says_why():
    assert describe_steps("S~~!E", "dfs")[1][0].endswith("going right over the ice onto a lever.")
    assert describe_steps("S~1#1E", "dfs")[1][0].endswith("of (0,0), going right through a portal.")
    assert describe_steps("S~~.E", "dfs")[1][0].endswith("of (0,0), going right over the ice.")
    assert describe_steps("S1#1E", "dfs")[1][0].endswith("of (0,0), going right through a portal.")
    assert describe_steps("S~#E", "dfs")[1][0].endswith("of (0,0), going right.")


def test_rounded_figures_that_do_not_add_up_are_not_called_equal():
    timeline = build_index(ROOM, "astar", moves="8").timeline
    narration = " ".join(
        timeline.describe_step(step).sentence for step in range(timeline.last_step + 1)
    )
    assert "1+2.83=3.83" in narration
    assert "1.41+2.41≈3.83" in narration


def test_a_state_is_told_with_its_keys():
    assert describe_steps("SaAE", "bfs")[3][0] == (
        "Take (0,1) with Diamond key from the front: it is 1 move from the entry."
    )
    assert describe_steps("SabcE", "dfs")[3][0].startswith("Push (0,3) with 3 keys: ")


@pytest.mark.parametrize("engine", ENGINES)
def test_every_step_names_its_cell_and_the_last_gives_the_outcome(engine):
    for maze, _level in generate_levels(24, largest=5):
        timeline = create_timeline(search(maze, engine))
        for step in range(timeline.last_step + 1):
            sentence, line = timeline.describe_step(step)
            assert (
                format_position(timeline.get_state(timeline.get_event(step).node).position)
                in sentence
            )
            assert ("return" in timeline.code[line].code) == (step == timeline.last_step)
        assert ("no path" in sentence) != timeline.result.found


@pytest.mark.parametrize("engine", ENGINES)
def test_one_tile_is_right_at_each_step_and_every_other_gets_a_reason(engine):
    for maze, _level in generate_levels(14, largest=4):
        index = TileIndex(create_timeline(search(maze, engine)))
        timeline = index.timeline
        for step in range(timeline.last_step):
            right = [
                at
                for at in np.ndindex(maze.terrain.shape)
                if evaluate_guess(index, step, at).is_correct
            ]
            assert right == [timeline.get_state(timeline.get_event(step + 1).node).position]


@pytest.mark.parametrize(
    ("text", "engine", "step", "guess", "reason"),
    [
        (FORK, "dfs", 0, (0, 1), "(0,1) is a wall."),
        (FORK, "dfs", 0, (1, 2), "(1,2) comes later: going down is tried before going right."),
        (FORK, "dfs", 0, (1, 1), "(1,1) still has a neighbour to try."),
        (FORK, "dfs", 0, (3, 3), "No single move leads from the current cell, (1,1), to (3,3)."),
        (FORK, "dfs", 1, (1, 1), "Pop (2,1) first: it has no neighbour left to try."),
        (FORK, "dfs", 3, (1, 1), "(1,1) has been visited already."),
        (FORK, "dfs-unmark", 3, (1, 1), "(1,1) is on the stack"),
        (FORK, "dfs-unmark", 2, (2, 1), "(2,1) has been tried from (1,1) already."),
        (FORK, "dfs-push-all", 3, (2, 1), "(2,1) is number 2 from the top"),
        (".S.E", "greedy", 3, (0, 0), "(0,0) has h = 3, but another open cell has only 1."),
        (".S,E", "dijkstra", 3, (0, 2), "(0,2) has g = 5, but another open cell has only 1."),
        ("AS.E\n###a", "dfs", 0, (0, 0), "(0,0) is a locked door."),
        ("=S!E", "dfs", 0, (0, 0), "(0,0) is a shut gate."),
        ("E.S..M", "dfs", 0, (0, 3), "The minotaur would catch you at (0,3)."),
        (FORK, "bfs", 3, (1, 2), "(1,2) is number 2 in the queue, and the front leaves first."),
        (FORK, "bfs", 3, (1, 1), "(1,1) has been taken already."),
        (FORK, "bfs", 3, (1, 3), "(1,3) has not been added yet."),
        (ROOM, "astar", 3, (1, 0), "(1,0) ties at f = 5, and a tie goes to the cell that was"),
        (".S.E", "astar", 3, (0, 0), "(0,0) has f = 4, but another open cell has only 2."),
        (ROOM, "astar", 4, (0, 0), "(0,0) already has a way that is no longer"),
    ],
)
def test_a_wrong_answer_is_told_why(text, engine, step, guess, reason):
    assert evaluate_guess(build_index(text, engine), step, guess).reason.startswith(reason)


def test_only_the_first_answer_to_a_step_scores():
    quiz = Quiz(build_index(FORK, "dfs"))
    for step, guess in [(0, (1, 2)), (0, (2, 1)), (1, (2, 1)), (0, (2, 1))]:
        quiz.submit_guess(step, guess)
    assert quiz.score == {"correct": 1, "asked": 2}


def test_a_question_leaves_its_maze_alone():
    maze = Maze.from_text(FORK)
    query = Query.from_maze(maze).toggle_wall((2, 2)).toggle_wall((1, 2)).move_end((3, 3), (2, 3))
    assert str(query.apply_to(maze)).split() == ["#####", "#S#.#", "#..E#", "###.#", "#####"]
    assert str(maze).split() == FORK.split()
    assert query.toggle_wall((2, 2)).toggled == {(1, 2)}


def test_a_portal_cannot_be_walled_over():
    maze = Maze.from_text("S1#1E")
    with pytest.raises(MazeError, match="portal"):
        Query.from_maze(maze).toggle_wall((0, 1)).apply_to(maze)


def test_an_order_lasts_while_the_rule_has_the_same_directions():
    backwards = tuple(reversed(COMPASS))
    query = Query((0, 0), ((1, 1),), "8", backwards)
    assert query.replace_move_rule("8-strict").order == backwards
    assert query.replace_move_rule("4").order == (
        Direction.S,
        Direction.E,
        Direction.N,
        Direction.W,
    )


def test_the_history_gathers_each_engine_under_its_question():
    maze, history = Maze.from_text(FORK), QueryHistory()
    for engine in ("dfs", "bfs"):
        history.add(compare_engines(maze, Query.from_maze(maze), [engine]))
    assert history.scores == {Query.from_maze(maze): {"dfs": (4, 4, 6, 5), "bfs": (4, 4, 6, 2)}}


@pytest.mark.parametrize("text", ["3, 4", "(3 4)", " [3,4] ", "\uff08\uff13\uff0c\uff14\uff09"])
def test_a_position_can_be_typed_in_many_ways(text):
    assert parse_positions(text) == ((3, 4),)


@pytest.mark.parametrize("text", ["", "3", "3.5, 4", "a, b", "1 2 3", "9" * 5000 + " 1"])
def test_what_is_no_position_is_refused(text):
    with pytest.raises(MazeError, match="a row and a column"):
        parse_positions(text)


@pytest.mark.parametrize("last", [20, 2_000_000])
def test_speeds_run_from_a_step_a_second_to_everything_in_two(last):
    clock = Playback(last)
    clock.change_speed(-99)
    clock.toggle()
    clock.advance(3)
    assert clock.step == 3
    clock.seek(0)
    clock.change_speed(99)
    clock.toggle()
    clock.advance(1)
    assert (clock.step, clock.playing) == (last // 2, True)
    clock.advance(1)
    assert (clock.step, clock.playing) == (last, False)
