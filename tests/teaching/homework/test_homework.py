import errno
import itertools
from pathlib import Path

import pytest

import game
from game.generators import Recipe
from game.search.order import parse_order
from game.teaching import step_table
from game.teaching.homework.exercises import Assignment, create_exercises, generate_exercises
from game.teaching.homework.output import write_homework
from game.teaching.homework.sheets import AnswerKey, StudentSheets
from game.teaching.lessons import create_timeline
from tests.formats.pdf_reading import extract_page_texts


def make_exercises(count, size=(6, 6), moves="4", no_path=0, **options):
    recipe = Recipe(*size, "scatter", 1, moves)
    return generate_exercises(recipe, count, Assignment(**options), no_path)


@pytest.mark.parametrize(("size", "moves"), [((7, 7), "4"), ((5, 5), "4"), ((6, 6), "8")])
def test_thirty_exercises_differ_and_tell_the_searches_apart(size, moves):
    mazes = [exercise.maze for exercise in make_exercises(30, size, moves)]
    assert len(set(map(str, mazes))) == 30
    for maze in mazes:
        dfs, bfs = game.solve(maze, "dfs"), game.solve(maze, "bfs")
        assert dfs.steps > bfs.steps
        assert any(change == "remove" for change, _row, _col in dfs.trace)


def test_the_same_seed_gives_the_same_exercises_and_as_many_without_a_path_as_asked():
    first, second = (make_exercises(6, no_path=2) for _ in range(2))
    assert [str(exercise.maze) for exercise in first] == [str(exercise.maze) for exercise in second]
    assert sum(not game.solve(exercise.maze).found for exercise in first) == 2
    assert sum("BFS: No path" in text for text in extract_page_texts(AnswerKey(first).write())) == 2


def test_a_size_that_has_too_few_good_mazes_says_so(monkeypatch):
    monkeypatch.setattr("game.teaching.homework.exercises._MAX_CONSECUTIVE_FAILURES", 50)
    with pytest.raises(game.MazeError, match="worth tracing"):
        make_exercises(200, (4, 4))


@pytest.mark.parametrize("engines", [("dfs", "bfs"), ("astar", "bfs-late", "dfs-push-all")])
def test_the_key_holds_each_line_of_the_trace_and_each_path(engines):
    (exercise,) = make_exercises(1, engines=engines, order=parse_order("E,S,W,N"))
    text = " ".join(extract_page_texts(AnswerKey([exercise]).write()))
    for engine in engines:
        result = game.solve(exercise.maze, engine, order="E,S,W,N")
        assert " ".join(f"({row},{col})" for row, col in result.path) in text
        for row in step_table.iterate_rows(create_timeline(result), 8):
            assert " ".join(filter(None, row)) in text


def test_the_sheets_state_the_task_and_differ_only_in_their_mazes():
    first, second = extract_page_texts(
        StudentSheets(make_exercises(2, order=parse_order("RDLU"))).write()
    )
    assert all(text in first for text in ("(0,0)", "(5,5)", "E (right), S (down)", "0 1 2 3 4 5"))
    assert first.partition("BFS path")[2] == second.partition("BFS path")[2]
    assert "(0,0) 1" not in first


def test_a_matrix_is_printed_as_digits():
    maze = game.Maze.from_matrix([[0, 1, 1], [0, 0, 0]])
    text = extract_page_texts(
        StudentSheets(create_exercises([maze], Assignment(matrix=True))).write()
    )[0]
    assert "0 1 1 0 0 0" in text


@pytest.mark.parametrize(
    ("maze", "expected_message"),
    [(game.generate(41, 41, seed=1), "too large"), (game.Maze.from_text("S~E"), "matrix")],
)
def test_a_maze_that_cannot_be_set_is_refused(maze, expected_message):
    with pytest.raises(game.MazeError, match=expected_message):
        create_exercises([maze], Assignment(matrix=True))


def test_writing_again_leaves_no_stale_maze_and_spares_other_files(tmp_path):
    write_homework(make_exercises(3), tmp_path)
    (tmp_path / "mazes" / "exercise-1-mine.toml").write_text("mine")
    write_homework(chosen := make_exercises(2), tmp_path)
    names = sorted(path.name for path in (tmp_path / "mazes").iterdir())
    assert names == ["exercise-01.toml", "exercise-02.toml", "exercise-1-mine.toml"]
    assert str(game.load(tmp_path / "mazes" / names[1])) == str(chosen[1].maze)


def read_tree(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def test_a_failure_at_any_rename_leaves_the_old_homework(tmp_path, monkeypatch):
    write_homework(make_exercises(2), tmp_path)
    expected, exercises = read_tree(tmp_path), make_exercises(1, (5, 5))
    real_replace = Path.replace
    for failing_call in range(10):  # 3 files are staged, 4 moved away and 3 moved into place
        calls = itertools.count(-failing_call)

        def replace_or_fail(source, target, calls=calls):
            if next(calls) == 0:
                raise OSError(errno.ENOSPC, "No space left")
            return real_replace(source, target)

        monkeypatch.setattr(Path, "replace", replace_or_fail)
        with pytest.raises(game.MazeError, match="No space left"):
            write_homework(exercises, tmp_path)
        assert read_tree(tmp_path) == expected


def test_a_directory_named_like_the_key_stops_the_write(tmp_path):
    (tmp_path / "sheets.pdf").write_text("old")
    (tmp_path / "key.pdf").mkdir()
    with pytest.raises(game.MazeError, match=r"key\.pdf"):
        write_homework(make_exercises(1), tmp_path)
    assert read_tree(tmp_path) == {tmp_path / "sheets.pdf": b"old"}


@pytest.mark.parametrize("side", [5, 6, 8])
def test_a_maze_without_a_path_adds_no_pages(side):
    recipe = Recipe(side, side, "scatter", 1)
    usual, mixed = (
        StudentSheets(generate_exercises(recipe, 8, Assignment(), no_path)) for no_path in (0, 1)
    )
    assert len(mixed) == len(usual)
