"""Finding each student's program in directories and course sites' zips."""

import zipfile
from pathlib import Path

import pytest

from game.runtime.errors import MazeError
from game.teaching.grading.programs import list_entries
from game.teaching.grading.submissions import find_submissions

MAIN = '#include "queue.h"\nint main() {}'


@pytest.fixture(params=["directory", "zip"])
def find(request, tmp_path):
    def find_programs(names):
        """Return each student's main file, for a class of `names`; `queue.*` have no `main`."""
        root = tmp_path / ("hw.zip" if request.param == "zip" else "hw")
        with zipfile.ZipFile(tmp_path / "hw.zip", "w") as archive:
            for name in names:
                archive.writestr(name, "int size;" if "queue." in name else MAIN)
            archive.extractall(tmp_path / "hw")
        entries = list_entries(find_submissions([str(root)], tmp_path, detects_projects=True))
        return {entry.student: entry.main and str(entry.main.name) for entry in entries}

    return find_programs


@pytest.mark.parametrize(
    "pattern",
    [
        "{}/maze.c",
        "week 3/{}/maze.c",
        "{}_1234_assignsubmission_file_/maze.c",
        "{}_1234_assignsubmission_file/maze.c",
        "{}_1234_assignsubmission_file_maze.c",
        "{}_LATE_12345_678901_maze.c",
        "Lab 3_{}_attempt_2026-03-04-10-11-12_maze.c",
        "12-34 - {} - Mar 4, 2026 1011 AM/maze.c",
    ],
)
def test_each_course_sites_layout_gives_the_students(find, pattern):
    names = [pattern.format("Ada"), pattern.format("张三").replace("12-", "13-", pattern[0] == "1")]
    helpers = [names[0].replace("maze.c", name) for name in ("queue.c", "queue.h")]
    found = find([*names, *helpers, "__MACOSX/._maze.c", ".DS_Store"])
    assert found == {"Ada": "maze.c", "张三": "maze.c"}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["ada.c", "BO.C", "cy.c.txt"], {"ada": "ada.c", "BO": "BO.C", "cy": "cy.c.txt"}),
        (["ada.c", "bo.pdf"], {"ada": "ada.c", "bo": "bo.pdf"}),
        (["ada.c", "bo.c", "queue.h"], {"ada": "ada.c", "bo": "bo.c"}),
        (["lab.c", "queue.c", "queue.h", "test_lab.c", "README.md"], {"hw": "lab.c"}),
        (["ada/src/main.c", "ada/report.pdf"], {"ada": "src/main.c"}),
        (
            ["ada/bfs.c", "ada/dfs.c", "bo/x.c"],
            {"ada/bfs.c": "bfs.c", "ada/dfs.c": "dfs.c", "bo": "x.c"},
        ),
    ],
)
def test_a_class_is_distinguished_from_one_students_project(find, names, expected):
    assert find(names) == expected


def test_two_students_with_one_name_get_a_row_each(find):
    assert len(find([f"Li_{number}_assignsubmission_file_/a.c" for number in (1, 2)])) == 2


def test_a_damaged_zip_is_the_teachers_error_or_that_students(tmp_path):
    Path(tmp_path, "hw").mkdir()
    Path(tmp_path, "hw/ada.zip").write_text("no zip")
    Path(tmp_path, "hw/bo.c").write_text(MAIN)
    ada, _bo = find_submissions([str(tmp_path / "hw")], tmp_path, detects_projects=True)
    assert (ada.student, ada.files[0].error) == ("ada", "The zip is damaged or has a password.")
    with pytest.raises(MazeError, match="damaged"):
        find_submissions([str(tmp_path / "hw/ada.zip")], tmp_path)
