"""Marking paths and visiting orders."""

import random
from pathlib import Path

import pytest

from game.gameplay.campaign import list_textbook_levels
from game.maze import Maze
from game.runtime.errors import MazeError
from game.search import ENGINES, search, solve
from game.search.order import parse_order
from game.teaching.marking.answers import Answer, read_answer
from game.teaching.marking.exercises import ExerciseSet
from game.teaching.marking.mark import Convention
from game.teaching.marking.orders import OrderMarker
from game.teaching.marking.paths import PathMarker
from game.teaching.step_table import format_step_table
from tests import reference
from tests.search.levels import generate_mixed_levels

EXERCISES = ExerciseSet(Path(f"exercise-{number:02}.toml") for number in range(1, 31))
ROOM = "#####\n#S..#\n#.#.#\n#...#\n##E##"
TEXTBOOK = list_textbook_levels()[0].maze


def mark_answer(text, answer, convention=None, **details):
    return PathMarker(Maze.from_text(text, **details), convention).mark(read_answer(answer))


@pytest.mark.parametrize(
    ("answer", "verdict", "first_wrong", "message"),
    [
        ("(1,1) (2,1) (3,1) (3,2) (4,2)", "shortest", None, "A shortest path, of 4 steps."),
        ("(4,2) (3,2) (3,1) (2,1) (1,1)", "shortest", None, "A shortest path"),
        ("RRDDLD", "valid", None, "A path of 6 steps, but the shortest has 4."),
        ("(1,1) (1,2) (2,2) (3,2) (4,2)", "wrong", 2, "Step 2: (2,2) is a wall."),
        ("(4,2) (3,2) (2,2) (1,2) (1,1)", "wrong", 2, "Step 2: (2,2) is a wall."),
        ("(1,1) (3,1) (3,2) (4,2)", "wrong", 1, "No single move leads from the current cell"),
        ("(4,2) (3,2) (3,1) (1,1)", "wrong", 3, "No single move"),
        ("(4,2) (3,2) (3,1) (2,1)", "wrong", 3, "the entry is (1,1)"),
        (
            "(2,1) (3,1) (3,2) (4,2)",
            "wrong",
            0,
            "The answer starts at (2,1), but the entry is (1,1).",
        ),
        ("(1,1) (2,1) (3,1)", "wrong", 2, "The path ends at (3,1), which is not an exit."),
        ("(1,1) (1,-7)", "wrong", 1, "(1,-7) is outside the maze."),
        ("DDRDU", "wrong", 5, "(4,2) is an exit, and a path ends there."),
        ("DR", "wrong", 2, "Move 2, going right from (2,1): (2,2) is a wall."),
        ("no path", "wrong", 0, "there is one of 4 steps"),
        ("(2,2) (3,2) (4,2) (4,3) (5,3)", "wrong", 0, "counted from 1 (--count-from 1)"),
        ("(1,1) (1,2) (1,3) (2,3) (2,4)", "wrong", 4, "right with x before y (--xy)."),
        ("(2,2) (2,3) (2,4) (3,4) (3,5)", "wrong", 0, "(--count-from 1) and x before y"),
        ("(1,1) (2,1) (3,2) (4,2)", "wrong", 2, "(--moves 8)"),
        ("(1,1) (2,1) (3,2)", "wrong", 2, "(3,2) is diagonal from (2,1)"),
        ("(1,1) (2,1) (2,1)", "wrong", 2, "(2,1) is written twice in a row."),
        ("S -> (2,1) -> (3,1) -> (3,2) -> E", "wrong", 0, "right with both ends written in"),
        ("col,row\n1,1\n1,2\n1,3\n2,3\n2,4", "shortest", None, "A shortest path"),
        ("x,y\n1,1\n0,1", "wrong", 1, "Step 1: (0,1) is a wall."),
        ("x,y\n1,1\n2,1\n3,1\n3,2\n4,2", "wrong", 4, "its heading the other way round"),
    ],
)
def test_a_path_is_marked_with_its_first_mistake(answer, verdict, first_wrong, message):
    marked = mark_answer(ROOM, answer)
    assert (marked.verdict, marked.first_wrong) == (verdict, first_wrong)
    assert message in marked.message


def test_a_convention_applies_to_the_answer_and_the_message():
    convention = Convention(1, xy=True)
    assert mark_answer(ROOM, "(2,2) (2,3) (2,4) (3,4) (3,5)", convention).verdict == "shortest"
    assert mark_answer(ROOM, "(2,2) (2,1)", convention).message == "Step 1: (2,1) is a wall."
    assert mark_answer(ROOM, "row,col\n2,2\n3,2\n4,2\n4,3\n5,3", convention).verdict == "shortest"


def test_a_longer_path_is_recognised_as_that_of_dfs():
    marker = PathMarker(Maze.from_text(ROOM), order=parse_order("RDLU"))
    assert marker.mark(read_answer("RRDDLD")).message.endswith("It is the path that DFS finds.")
    assert "DFS" not in mark_answer(ROOM, "RRDDLD").message


@pytest.mark.parametrize("engine", ENGINES)
def test_an_engines_own_table_of_steps_is_marked_as_its_order(engine):
    answer = read_answer("\n".join(format_step_table(search(TEXTBOOK, engine))))
    assert (
        OrderMarker.from_engine(TEXTBOOK, engine, None, Convention()).mark(answer).verdict
        == "valid"
    )


@pytest.mark.parametrize(
    "name",
    [
        *("ada-07", "week3-bo-7", "cy 7 (1)", "20231234_ex7", "Group 2 Exercise 7", "hw2_7"),
        *("jsmith2-07", "jsmith2 ex7", "张三07"),
    ],
)
def test_an_answer_finds_its_exercise_among_other_numbers(name):
    assert EXERCISES.find_exercise(name).name == "exercise-07.toml"


@pytest.mark.parametrize(
    "name",
    [
        *("ada (2)", "ada(2)", "ada-v2", "AdaV2", "第3周-张三", "3班张三", "ada-2nd-try"),
        *("ada copy 2", "ada-2027-01-01", "lab 3 ada", "20231234", "ex31", "ada-1-2"),
        *("jsmith2", "JSmith07", "andré3", "ada-quiz-2", "ada day 3"),
    ],
)
def test_other_numbers_do_not_select_an_exercise(name):
    with pytest.raises(MazeError, match="exercise"):
        EXERCISES.find_exercise(name)


def test_an_exercise_that_the_text_states_is_used_unless_the_name_disagrees():
    assert EXERCISES.find_exercise("ada (2)", "Exercise 7\nDDRR").stem == "exercise-07"
    with pytest.raises(MazeError, match="exercise 2 and exercise 7"):
        EXERCISES.find_exercise("ada-02", "Exercise 7\nDDRR")


@pytest.mark.parametrize(
    ("template", "right", "wrong"),
    [
        ("{path}\nLength: {}", (4, 5), (3, 6, 40)),
        ("Shortest path length = {}\n{path}", (4, 5), (6,)),
        ("Path ({} steps): {path}", (4,), (3, 5)),
        ("Moves ({} moves): DDRD", (4,), (5,)),
        ("{path}\n共{}步", (4,), (7,)),
        ('{{"path": [[1,1],[2,1],[3,1],[3,2],[4,2]], "length": {}}}', (4, 5), (9,)),
        ("{path}\nVisited 9 cells in {} steps", (4, 31), ()),
    ],
)
def test_a_stated_length_must_be_that_of_the_path(template, right, wrong):
    for length in right + wrong:
        marked = mark_answer(ROOM, template.format(length, path="(1,1) (2,1) (3,1) (3,2) (4,2)"))
        assert marked.verdict == ("shortest" if length in right else "wrong")
        assert length in right or f"in 4 steps, but the answer says {length}." in marked.message


@pytest.mark.parametrize(
    ("text", "details", "answer", "message"),
    [
        ("S#E", {}, "no path", "Right: there is no path."),
        ("SAE\na##", {}, "RR", "(0,1) is a locked door."),
        ("S~~E", {}, "(0,0) (0,1) (0,2) (0,3)", "does not stop there: it ends at (0,3)."),
        ("E..S..M", {}, "R", "The minotaur would catch you at (0,4)."),
        ("aSAE", {"taut": True}, "LRRR", "The taut thread blocks the way to (0,1)."),
        ("S,E\n...", {}, "RR", "The fewest steps, 2. Its length is 6, and the least is 4."),
        ("S,E\n...", {}, "DRRU", "The least length, 4. It has 4 steps, and the fewest is 2."),
    ],
)
def test_every_rule_has_its_reason(text, details, answer, message):
    assert message in mark_answer(text, answer, **details).message


def test_random_walks_are_marked_as_the_reference_walks_them():
    verdicts = set()
    for seed, (maze, level) in enumerate(generate_mixed_levels(60)):
        marker, rng, par = PathMarker(maze), random.Random(seed), reference.compute_par(level)
        assert marker.mark(Answer()).is_correct == (par is None)
        states = [level.start]
        while len(states) < 40 and not level.is_exit(states[-1]):
            if not (choices := list(level.neighbours(states[-1]))):
                break
            states.append(rng.choice(choices)[1])
        marked = marker.mark(Answer(tuple(state.position for state in states)))
        assert marked.first_wrong == (None if level.is_exit(states[-1]) else len(states) - 1)
        assert marked.verdict == "shortest" or len(states) - 1 != par or not marked.is_correct
        verdicts.add(marked.verdict)
    assert verdicts == {"shortest", "valid", "wrong"}


def list_trace_positions(engine, change="add", **options):
    trace = solve(TEXTBOOK, engine, **options).trace
    return tuple((row, col) for kind, row, col in trace if kind == change)


def mark_order(engine, positions):
    return OrderMarker.from_engine(TEXTBOOK, engine, None, Convention()).mark(Answer(positions))


@pytest.mark.parametrize("engine", ENGINES)
def test_an_engines_own_order_is_valid_and_a_swap_is_found(engine):
    order = list_trace_positions(engine)
    assert mark_order(engine, order).verdict == "valid"
    swapped = (*order[:5], order[6], order[5], *order[7:])
    assert mark_order(engine, swapped).first_wrong == 5
    assert mark_order(engine, order[:-1]).first_wrong == len(order) - 1


@pytest.mark.parametrize(
    ("engine", "written", "advice"),
    [
        ("bfs", list_trace_positions("bfs-late"), "(--order-of bfs-late)."),
        ("dfs", list_trace_positions("dfs-push-all"), "(--order-of dfs-push-all)."),
        ("dfs", list_trace_positions("dfs", order="ESWN"), "(--order E,S,W,N)."),
        ("bfs", tuple((r + 1, c + 1) for r, c in list_trace_positions("bfs")), "(--count-from 1)."),
        ("dfs-push-all", list_trace_positions("dfs-push-all", "remove"), "removed, not added."),
    ],
)
def test_an_order_that_is_right_under_another_convention_says_so(engine, written, advice):
    marked = mark_order(engine, written)
    assert marked.verdict == "wrong"
    assert marked.message.endswith(advice)


def test_a_visiting_order_given_as_a_path_is_identified():
    marked = PathMarker(TEXTBOOK).mark(Answer(list_trace_positions("dfs")))
    assert marked.message.endswith("all the cells that DFS visits, and not only its path.")


def test_a_wrong_order_gets_the_quiz_explanation():
    assert search(TEXTBOOK, "dfs").path[1].tolist() == [2, 1]
    assert mark_order("dfs", ((1, 1), (1, 2))).message == (
        "After (1,1) comes (2,1), not (1,2). "
        "(1,2) comes later: going down is tried before going right."
    )
