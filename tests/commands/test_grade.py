"""`clew grade`, with real compilers."""

import csv
import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.teaching.grading import shrinking
from tests.teaching.grading.students import C_STYLES, CPP, JAVA, SCRIPT, SOLVER, C, edit

MAZES = {"open": "S..\n...\nE..", "shut": "S#E"}


def skip_without(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not on the PATH")


@pytest.fixture
def grade(clew, capfd):
    Path("mazes").mkdir()
    for name, grid in MAZES.items():
        Path("mazes", f"{name}.toml").write_text(f"format = 1\ngrid = '''\n{grid}\n'''")

    def run(files, *options):
        """Grade `files` as a class, and return the JSON records by student."""
        Path("class").mkdir(exist_ok=True)
        for name, text in files.items():
            Path("class", name).write_text(text, "utf-8")
        names = [str(Path("class", name)) for name in files]
        capfd.readouterr()  # pygame's greeting
        status, output, errors = clew(["grade", *names, "--json", *options])
        records = {record["student"]: record for record in map(json.loads, output.splitlines())}
        assert status == any(row["passed"] < row["total"] for row in records.values()), errors
        assert records
        return records

    return run


def list_failed(record):
    return [row["maze"] for row in record["results"] if row["verdict"] in ("wrong", "error")]


@skip_without("gcc")
def test_right_programs_pass_in_any_style_and_under_any_name(grade):
    files = {f"s{index}.c": source for index, source in enumerate(C_STYLES)}
    files["-o $(x); y.c"] = edit(C, ("int main(void)", "void main()"), ("return 0;", "return;"))
    for record in grade(files, "--shortest", "--max-size", "21").values():
        assert (record["passed"], record["total"], record["smallest_failure"]) == (20, 20, None)


@skip_without("gcc")
def test_a_mistake_fails_its_mazes_and_shrinks_to_a_few_tiles(grade, clew, opened_routes):
    files = {"ada.c": edit(C, ("d < 4", "d < 3")), "bo.c": edit(C, ("head = 0,", "head = 0"))}
    records = grade(files, "--max-size", "21", "--feedback", "out")
    assert {"must-go-left", "ends-swapped"} <= set(list_failed(records["ada"]))
    assert {"simple", "must-go-up", "no-path"}.isdisjoint(list_failed(records["ada"]))
    failure = records["ada"]["smallest_failure"]
    assert (failure["matrix"], failure["entry"], failure["exit"]) == ([[0, 0]], [0, 1], [0, 0])
    report = Path("out/ada.feedback.txt").read_text("utf-8")
    for text in ("0 0\n    0 1 0 0", "    no path", "    (0,1) (0,0)", "there is one of 1 step"):
        assert text in report
    assert clew("watch out/ada.feedback.toml")[0] == clew(f"watch {failure['code']}")[0] == 0
    assert [str(route.maze).strip() for route in opened_routes] == ["ES", "ES"]
    assert records["bo"]["passed"] == 0
    assert "bo.c:11:" in records["bo"]["results"][0]["message"]


@skip_without("gcc")
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("for (;;);", "Stopped after 0.2 seconds"),
        ('for (;;) printf("%9999d", 1);', "8 MB of output"),
        ("return *(volatile int *) 0;", "The program crashed"),
        ('puts("Cannot open maze.txt");', "nor “no path”: “Cannot open maze.txt”"),
    ],
)
def test_a_failing_program_gets_an_error_with_its_cause(grade, monkeypatch, body, message):
    monkeypatch.setattr(shrinking, "MAX_RUNS", 0)
    files = {"ada.c": f"#include <stdio.h>\nint main() {{ {body} }}"}
    (result,) = grade(files, "--mazes", "mazes/shut.toml", "--seconds", "0.2")["ada"]["results"]
    assert result["verdict"] == "error"
    assert message in result["message"]


@skip_without("g++")
def test_a_longer_path_passes_unless_the_shortest_is_asked_for(grade):
    assert list_failed(grade({"ada.cpp": CPP}, "--mazes", "mazes")["ada"]) == []
    assert list_failed(grade({"ada.cpp": CPP}, "--mazes", "mazes", "--shortest")["ada"]) == ["open"]


@skip_without("javac")
def test_java_runs_whatever_its_file_and_package_are_called(grade):
    assert grade({"ada (1).java": JAVA}, "--mazes", "mazes")["ada (1)"]["passed"] == 2


@skip_without("gcc")
def test_an_executable_reads_the_courses_own_input(grade, clew):
    source = edit(
        C,
        ('scanf("%d", &wall[i][j]);', "{ char c; scanf(\" %c\", &c); wall[i][j] = c == '#'; }"),
        ('scanf("%d %d %d %d", &sr, &sc, &er, &ec);', "er = n - 1; ec = m - 1;"),
        ("path[i] / m, path[i] % m", "path[i] % m + 1, path[i] / m + 1"),
    )
    Path("ada.c").write_text(source)
    subprocess.run(["gcc", "-w", "ada.c", "-o", "ada.exe"], check=True)
    options = ["--input", r"{rows} {cols}\n{grid:.#}", "--count-from", "1", "--xy"]
    status, output, _errors = clew(["grade", "ada.exe", "--max-size", "21", "--csv", *options])
    (row,) = csv.DictReader(output.splitlines())
    assert (status, row["passed"], row["total"], row["no-path"]) == (0, "17", "17", "valid")


def test_each_kind_of_python_is_graded_and_a_fixed_answer_fails(grade):
    fixed = "def solve(maze):\n    return [(0, 0), (1, 0), (2, 0)]"
    records = grade({"ada.py": SCRIPT, "bo.py": SOLVER, "cy.py": fixed}, "--mazes", "mazes")
    assert [list_failed(record) for record in records.values()] == [[], [], ["shut"]]


def test_a_solve_function_is_called_even_if_its_file_mentions_or_reads_other_input(grade):
    files = {
        "ada.py": f'"""The input is a grid."""\n{SOLVER}',
        "bo.py": f"{SOLVER}\nif __name__ == '__main__':\n    open(input('File name? '))",
    }
    assert list(map(list_failed, grade(files, "--mazes", "mazes").values())) == [[], []]


def test_build_and_run_cover_another_language(grade):
    python = shlex.quote(Path(sys.executable).as_posix())
    build = f"{python} -c \"import shutil, sys; shutil.copy(sys.argv[1], 'built')\" {{file}}"
    options = "--build", build, "--run", f"{python} built"
    assert grade({"ada.snake": SCRIPT}, "--mazes", "mazes", *options)["ada"]["passed"] == 2


def test_a_missing_compiler_is_the_teachers_error(clew, monkeypatch):
    Path("ada.c").write_text(C)
    monkeypatch.setenv("PATH", "")
    for options, tool in (([], "gcc"), (["--run", "ruby {file}"], "ruby")):
        status, output, errors = clew(["grade", "ada.c", *options])
        assert (status, output) == (2, "")
        assert f"{tool} is not on the PATH" in errors


def test_an_unknown_language_is_the_teachers_error(clew):
    Path("ada.rb").write_text("puts 'no path'")
    status, _output, errors = clew("grade ada.rb")
    assert (status, "use --run" in errors) == (2, True)


def test_a_level_with_keys_needs_a_solver_that_can_see_them(grade, clew):
    Path("keys.toml").write_text("format = 1\ngrid = 'aSAE'")
    manual = (Path(__file__).parents[2] / "docs/solvers.md").read_text("utf-8")
    source = manual.split("```python\n")[1].split("```")[0]
    assert grade({"ada.py": source}, "--mazes", "keys.toml")["ada"]["passed"] == 1
    for source in (SCRIPT, SOLVER):
        Path("bo.py").write_text(source)
        status, _output, errors = clew("grade bo.py --mazes keys.toml")
        assert (status, "cannot show" in errors) == (2, True)
