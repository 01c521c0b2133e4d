import errno
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import MazeError
from game.editing.project import Project
from game.editing.saving import ChangedOnDiskError
from game.formats import load_blueprint
from game.formats.native.level import read_blueprint, rewrite_level, write_level
from game.maze import tiles
from game.maze.blueprint import get_details
from game.runtime.resources import LEVELS
from tests.editing.boards import create_level, format_board


def edit(project, col=1):
    with project.draft.record_stroke():
        project.draft.write_block(project.draft.box._replace(left=col, right=col + 1), tiles.WALL)


def open_project(path):
    return Project.open(read_blueprint(path.read_bytes()), path)


@pytest.fixture
def level_path(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(write_level(create_level("S...E")))
    return path


def test_an_unfinished_level_is_saved_and_opened_again(home):
    project = Project.open(create_level("..1 A#.", title="迷宫 '''", fog=3, moves="8"))
    project.save(home / "levels" / "new.toml")
    reloaded = open_project(project.source.save_path).draft
    assert (format_board(reloaded), reloaded.details.title, reloaded.details.fog) == (
        "..1 A#.",
        "迷宫 '''",
        3,
    )


def test_unsaved_follows_undo_and_redo(level_path):
    project = open_project(level_path)
    edit(project)
    assert project.has_unsaved_changes
    project.save(level_path)
    assert not project.has_unsaved_changes
    project.draft.undo()
    assert project.has_unsaved_changes
    project.draft.redo()
    assert not project.has_unsaved_changes
    project.draft.undo()
    edit(project, 2)
    assert project.has_unsaved_changes


@pytest.mark.parametrize("before_opening", [False, True])
def test_a_file_that_changed_on_disk_is_overwritten_only_on_request(level_path, before_opening):
    read = read_blueprint(level_path.read_bytes())
    external_content = write_level(create_level("S.*.E"))
    if before_opening:
        level_path.write_bytes(external_content)
    project = Project.open(read, level_path)
    level_path.write_bytes(external_content)
    with pytest.raises(ChangedOnDiskError):
        project.save(level_path)
    assert level_path.read_bytes() == external_content
    project.save(level_path, overwrite=True)
    assert format_board(open_project(level_path).draft) == "S...E"


def test_a_level_that_was_begun_under_a_new_name_is_saved_there(tmp_path):
    project = Project.open(create_level("S.E"), tmp_path / "new.toml")
    project.save(project.source.save_path)
    assert format_board(open_project(tmp_path / "new.toml").draft) == "S.E"


def test_a_shipped_level_has_no_file_of_its_own():
    shipped = next(LEVELS.glob("textbook/01*.toml"))
    project = open_project(shipped)
    assert project.source.save_path is None
    with pytest.raises(MazeError, match="belongs to the game"):
        project.save(shipped, overwrite=True)


@pytest.mark.parametrize("name", ["homework.txt", "matrix.toml"])
def test_an_imported_file_is_never_overwritten(tmp_path, name):
    path = tmp_path / name
    path.write_text("0 0\n1 0\n")
    project = Project.open(create_level("S. #E"), path)
    assert project.source.save_path is None
    with pytest.raises(MazeError, match="was imported"):
        project.save(path, overwrite=True)
    assert path.read_text() == "0 0\n1 0\n"


def test_a_full_disk_keeps_the_old_file_and_the_draft(level_path, home, monkeypatch):
    def raise_disk_full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    project, old = open_project(level_path), level_path.read_bytes()
    edit(project)
    project.flush_autosave()
    monkeypatch.setattr(os, "fsync", raise_disk_full)
    with pytest.raises(MazeError, match="No space left"):
        project.save(level_path)
    assert (level_path.read_bytes(), project.has_unsaved_changes) == (old, True)
    assert not list(level_path.parent.glob(".clew*"))
    assert len(list(home.glob("drafts/*.toml"))) == 1


def test_a_read_only_file_is_not_replaced(level_path):
    level_path.chmod(0o444)
    if os.access(level_path, os.W_OK):
        pytest.skip("this user may write anything")
    with pytest.raises(MazeError, match="Permission denied"):
        open_project(level_path).save(level_path)


ANNOTATED = """\
# Made for Year 9.
format = 1
title = 'Old'   # rename before sharing
  fog = 2 # keep it dark
# grid = 'S.E' was too easy
grid = '''
S...E
'''  # the gem comes later
# the end"""


@pytest.mark.parametrize("name", ["mine.toml", "copy.toml"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_saving_keeps_the_comments(level_path, name, encoding):
    level_path.write_text(ANNOTATED, encoding)
    project = open_project(level_path)
    edit(project)
    project.draft.set_details(title="New")
    project.save(level_path.with_name(name))
    expected = ANNOTATED.replace("'Old'", '"New"').replace("S...E", "S#..E")
    assert level_path.with_name(name).read_text("utf-8") == expected


def test_a_comment_added_meanwhile_is_kept_without_a_question(level_path):
    project = open_project(level_path)
    level_path.write_text("# afterthought\n" + level_path.read_text())
    edit(project)
    project.save(level_path)
    assert level_path.read_text().startswith("# afterthought\n")


@given(st.text(), st.text(), st.sampled_from([ANNOTATED, 'grid = "S.E"\nformat = 1']))
def test_any_details_survive_being_written_among_comments(title, tip, text):
    expected = create_level("S# .E", title=title, tip=tip, moves="8")
    reloaded = read_blueprint(rewrite_level(text, expected).decode())
    assert (format_board(reloaded), get_details(reloaded)) == ("S# .E", get_details(expected))


@pytest.mark.parametrize(
    "external_content", ["format = 2\ngrid = 'SE'", "format = 1\ngrid = 'half"]
)
def test_a_file_that_can_no_longer_be_read_counts_as_changed(level_path, external_content):
    project = open_project(level_path)
    level_path.write_text(external_content)
    with pytest.raises(ChangedOnDiskError):
        project.save(level_path)


def test_a_level_named_after_its_file_is_not_taken_for_changed(level_path):
    project = Project.open(load_blueprint(level_path), level_path)
    for col in (1, 2):
        edit(project, col)
        project.save(level_path)
    assert format_board(open_project(level_path).draft) == "S##.E"
