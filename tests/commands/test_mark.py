"""`clew mark`, and the classroom's options of `solve` and `watch`."""

import csv
import json
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

import game
from game import export
from game.search import depth_first
from game.teaching.solvers.solver import STARTER_SOURCE

ROOM = "format = 1\ngrid = '''\nS..\n.#.\n..E\n'''"


@pytest.fixture(autouse=True)
def _room(clew):
    Path("room.toml").write_text(ROOM)
    Path("class").mkdir()


def write_answers(**answers):
    for name, text in answers.items():
        Path("class", f"{name}.txt").write_text(text)


def parse_json_lines(output):
    return [json.loads(line) for line in output.splitlines()]


def test_invalid_answers_do_not_stop_the_marking_of_a_class(clew):
    write_answers(ada="DDRR", bo="(0,0) (1,1)", cy="")
    status, output, _errors = clew("mark room.toml class missing.txt --json")
    assert status == 1
    assert [
        (Path(m["file"]).stem, m["verdict"], m["first_wrong"]) for m in parse_json_lines(output)
    ] == [
        ("ada", "shortest", None),
        ("bo", "wrong", 1),
        ("cy", "error", None),
        ("missing", "error", None),
    ]
    assert list(parse_json_lines(output)[0]) == [
        "file",
        "verdict",
        "first_wrong",
        "message",
        "part",
    ]


def test_the_status_is_0_when_all_are_right_and_2_for_a_bad_maze(clew):
    status, output, errors = clew("mark room.toml - --count-from 1 --xy", "1,1 1,2 1,3 2,3 3,3")
    assert (status, errors) == (0, "1 marked: shortest 1\n")
    assert output.splitlines()[1].split()[:2] == ["-", "shortest"]
    assert clew("mark nothing.toml -", "DDRR")[0] == 2


def test_names_stay_text_in_a_spreadsheet(clew):
    for name in ("=1+1.txt", "007"):
        Path(name).write_text("DDRR")
    rows = list(csv.DictReader(clew("mark room.toml =1+1.txt 007 --csv")[1].splitlines()))
    assert [(row["file"], row["first_wrong"]) for row in rows] == [("'=1+1.txt", ""), ("'007", "")]


def test_an_order_is_marked_under_the_order_of_directions_that_is_given(clew):
    written = "(0,0) (0,1) (0,2) (1,2) (2,2)"
    assert clew("mark room.toml - --order-of dfs", written)[0] == 1
    assert clew("mark room.toml - --order-of dfs --order RDLU", written)[0] == 0


def test_each_answer_is_marked_against_its_own_exercise(clew):
    Path("set").mkdir()
    for number, text in ((1, "S.E"), (12, "E.S")):
        export.save(game.Maze.from_text(text), f"set/exercise-{number:02}.toml")
    write_answers(ada_1="RR", bo_20240017_12="LL", cy="RR", di_1_12="RR")
    marks = parse_json_lines(clew("mark set class --json")[1])
    assert [mark["verdict"] for mark in marks] == ["shortest", "shortest", "error", "error"]


def test_code_runs_only_when_that_is_asked_for(clew):
    Path("mine.py").write_text(
        f"open({str(Path('ran').resolve())!r}, 'w').close()\n{STARTER_SOURCE}"
    )
    clew("mark room.toml mine.py")
    clew("mark mine.py mine.py")
    assert not Path("ran").exists()
    assert clew("mark room.toml mine.py --solvers")[0] == 0
    assert Path("ran").exists()


def test_all_paths_are_listed_and_a_limit_is_reported(clew):
    report = json.loads(clew("solve room.toml --all --json")[1])["all_paths"]
    assert (report["count"], report["complete"]) == (2, True)
    assert report["paths"][1] == [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]
    assert "Stopped at the limit" in clew("solve room.toml --all --limit 1")[1]


def test_solve_takes_several_files_and_gives_the_worst_status(clew):
    Path("shut.toml").write_text("format = 1\ngrid = 'S#E'")
    status, output, errors = clew("solve room.toml nothing.toml shut.toml --json")
    assert [report["file"] for report in parse_json_lines(output)] == ["room.toml", "shut.toml"]
    assert (status, errors.count("nothing.toml")) == (2, 1)
    assert clew("solve room.toml shut.toml")[0] == 1


def test_a_search_that_hit_its_limit_does_not_report_no_path(clew, monkeypatch):
    monkeypatch.setattr(depth_first, "MAX_PUSHES", 3)
    status, output, errors = clew("solve room.toml --engine dfs-unmark --json")
    assert (status, json.loads(output)["results"][0]["found"]) == (2, None)
    assert "Stopped after" in errors


def test_watch_takes_an_order_engines_an_answer_and_starts_a_solver(clew, opened_routes):
    write_answers(ada="DDRR")
    clew("watch room.toml --order RDLU --engine greedy --answer class/ada.txt --solver new.py")
    (route,) = opened_routes
    assert ([direction.name for direction in route.order], route.engines) == (
        list("ESWN"),
        ("greedy",),
    )
    assert (len(route.answer.directions), route.solver.path.read_text()) == (4, STARTER_SOURCE)
    assert clew("watch room.toml --solver new.py --engine dfs --engine bfs --engine astar")[0] == 2


def test_python_opens_the_same_windows(opened_routes):
    maze = game.load("room.toml")
    game.play(maze)
    game.watch(maze, solver=len)
    assert [type(route).__name__ for route in opened_routes] == ["Play", "Solve"]
    assert (opened_routes[1].solver.function, opened_routes[1].engines) == (len, ("bfs",))
    with pytest.raises(game.MazeError, match=r"not solve\(maze\)"):
        game.watch(maze, solver=[(0, 0)])


def test_homework_is_solved_and_marked_in_the_order_with_which_it_was_set(clew):
    clew("homework --count 1 --order E,S,W,N --seed 1 -o week")
    exercise = "week/mazes/exercise-01.toml"
    trace = clew(f"solve {exercise} --engine dfs --trace")[1]
    assert trace == clew(f"solve {exercise} --engine dfs --trace --order E,S,W,N")[1]
    write_answers(ada_1=trace[trace.index("step  action") :])
    assert clew("mark week/mazes class --order-of dfs")[0] == 0
    assert clew("mark week/mazes class --order-of dfs --order S,E,N,W")[0] == 1


def test_a_trace_distinguishes_two_threads_that_end_on_one_tile(clew):
    Path("taut.toml").write_text("format = 2\ntaut = true\ngrid = '''\nS..\n...\n..E\n'''")
    rows = [line.split() for line in clew("solve taut.toml --engine bfs --trace")[1].splitlines()]
    added = [row for row in rows if row[1:2] == ["enqueue"]]
    assert all(row[2].endswith(f"~{row[0]}") for row in added)
    assert {row[3] for row in added if row[2].startswith("(1,1)")} >= {"(1,0)~3", "(0,1)~4"}


def test_each_labelled_part_gets_a_line(clew):
    write_answers(ada="DFS path: DDRR\nBFS path: RRDD")
    status, output, _errors = clew("mark room.toml class --json")
    found = [(mark["part"], mark["verdict"]) for mark in parse_json_lines(output)]
    assert (status, found) == (1, [("dfs path", "shortest"), ("bfs path", "wrong")])
    rows = csv.DictReader(clew("mark room.toml class --csv")[1].splitlines())
    assert [(row["part"], row["verdict"]) for row in rows] == found
    assert "BFS path: The path reaches an exit" in clew("mark room.toml class")[1]


def test_a_solver_sees_the_grid_as_zeros_and_ones(clew):
    check = "assert maze.grid.tolist() == [[0, 0, 0], [0, 1, 0], [0, 0, 0]]"
    path_literal = "[(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]"
    Path("mine.py").write_text(f"def solve(maze):\n    {check}\n    return {path_literal}\n")
    assert clew("mark room.toml mine.py --solvers")[0] == 0


SOLVER = "def solve(maze):\n    return [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]\n"


def write_files(files):
    for name, text in files.items():
        Path("class", name).parent.mkdir(parents=True, exist_ok=True)
        Path("class", name).write_text(text, "utf-8")


def get_verdicts(clew, arguments):
    rows = parse_json_lines(clew(f"mark room.toml {arguments} --by-student --json")[1])
    return {row["student"]: [result["verdict"] for result in row["results"]] for row in rows}


def test_the_exercise_that_was_used_is_named(clew):
    Path("set").mkdir()
    for number in (2, 7):
        Path(f"set/exercise-0{number}.toml").write_text(ROOM)
    write_files({"ada (2).txt": "DDRR", "Bo Li_20002_assignsubmission_file_/ex7.txt": "DDRR"})
    rows = parse_json_lines(clew("mark set class --json")[1])
    assert [(row["verdict"], row["exercise"]) for row in rows] == [
        ("error", None),
        ("shortest", "exercise-07"),
    ]
    assert "exercise-07" in clew("mark set class")[1]


def test_a_directorys_number_is_not_the_exercise_of_two_files_with_one_name(clew):
    Path("set").mkdir()
    for number in (2, 7):
        Path(f"set/exercise-0{number}.toml").write_text(ROOM)
    write_files({"paths-2/ada-07.txt": "DDRR", "late-2/ada-07.txt": "DDRR"})
    rows = parse_json_lines(clew("mark set class/paths-2 class/late-2 --json")[1])
    assert [row["exercise"] for row in rows] == ["exercise-07"] * 2


def test_the_suffix_of_a_canvas_resubmission_is_not_the_exercise(clew):
    Path("set").mkdir()
    for number in (1, 7):
        Path(f"set/exercise-0{number}.toml").write_text(ROOM)
    names = {"ada": "answer-1", "bo": "bo-07-1", "cy": "exercise-7"}
    write_files({f"{student}_123_45678_{name}.txt": "DDRR" for student, name in names.items()})
    rows = parse_json_lines(clew("mark set class --json")[1])
    assert [row["exercise"] for row in rows] == [None, "exercise-07", "exercise-07"]


def test_an_answer_typed_into_moodle_is_read_from_its_html(clew):
    page = "<!DOCTYPE html><html><body><p><b>DFS path:</b> D-&gt;D-&gt;R-&gt;R</p><p>BFS path: DDRR"
    write_files({"Ada_101_assignsubmission_onlinetext_/onlinetext.html": page})
    assert get_verdicts(clew, "class") == {"Ada": ["shortest", "shortest"]}


def test_every_submission_gets_a_row(clew):
    uses_helper = "import helper\ndef solve(maze): return helper.MOVES"
    write_files(
        {
            "Ada Lovelace_101_assignsubmission_file_/mine.py": uses_helper,
            "Ada Lovelace_101_assignsubmission_file_/helper.py": "MOVES = 'DDRR'",
            "UPPER.PY": SOLVER,
            "eve.py.txt": SOLVER,
            "fay.docx": "",
        }
    )
    Path("class/gus").mkdir()
    with zipfile.ZipFile("class/hal.zip", "w") as archive:
        archive.writestr("work/solver.py", SOLVER)
    right, error = ["shortest"], ["error"]
    assert get_verdicts(clew, "class --solvers") == {
        **dict.fromkeys(("Ada Lovelace", "UPPER", "eve", "hal"), right),
        **dict.fromkeys(("fay", "gus"), error),
    }


def test_one_solver_cannot_change_anothers_mark_or_file(clew):
    uses_queue = "from queue import Queue\n" + SOLVER
    files = {
        "a.py": "open('y.py', 'w').write('lost')\n" + SOLVER,
        "queue.py": uses_queue,
        "x.py": uses_queue,
        "y.py": "import shared\n" + SOLVER,
        "shared.py": "MOVES = 4",
    }
    write_files(files)
    assert get_verdicts(clew, "class --solvers") == {
        name: ["shortest"] for name in ("a", "queue", "x", "y")
    }
    assert {path.name: path.read_text() for path in Path("class").iterdir()} == files


@pytest.mark.parametrize("is_detached", [False, True])
def test_a_solvers_child_processes_end_with_it(clew, tmp_path, is_detached):
    source = (
        "import subprocess, sys\n"
        "command = [sys.executable, '-c', 'import time; time.sleep(60)']\n"
        f"child = subprocess.Popen(command, start_new_session={is_detached})\n"
        f"print(child.pid, file=open({str(tmp_path / 'pid')!r}, 'w'), flush=True)\n"
    )
    write_files({"ada.py": source + SOLVER})
    assert clew("mark room.toml class --solvers")[0] == 0
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int(Path("pid").read_text()))
        psutil.wait_procs([child], timeout=0.5)
        assert child.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize("result", ["-1", "False", "'NO'", "[]", "None"])
def test_a_solver_may_say_no_path_in_any_usual_way(clew, result):
    Path("room.toml").write_text("format = 1\ngrid = 'S#E'")
    write_files({"ada.py": f"def solve(grid, start, end):\n    return {result}"})
    assert get_verdicts(clew, "class --solvers") == {"ada": ["valid"]}


def test_the_view_by_student_shows_missing_parts_and_the_kind_of_valid(clew):
    write_answers(ada="DFS path: DDRR\nBFS path: DDRR", bo="DFS path: DDRR", cy="DUDDRR")
    write_answers(di="DFS path: RRDD\nBFS path: DDRR")
    status, output, _errors = clew("mark room.toml class --by-student --csv --feedback out")
    assert (status, output.splitlines()) == (
        1,
        [
            "student,passed,total,dfs path,bfs path,answer",
            "ada,2,2,shortest,shortest,",
            "bo,1,2,shortest,missing,",
            "cy,1,3,missing,missing,valid: longer",
            "di,1,2,wrong,shortest,",
        ],
    )
    assert "[missing] BFS path" in Path("out/bo.feedback.txt").read_text("utf-8")


def test_every_part_that_a_homework_sheet_asks_for_is_expected(clew):
    clew("homework --count 1 --seed 1 -o week")
    write_answers(ada_1="BFS path: DDRR", bo_1="")
    ada, bo = parse_json_lines(clew("mark week/mazes class --by-student --json")[1])
    assert ada["missing"] == ["dfs path", "dfs table", "bfs table"]
    assert ada["total"] == bo["total"] == 4
