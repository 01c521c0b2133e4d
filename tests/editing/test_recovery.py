import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game import MazeError
from game.editing.project import Project
from game.editing.recovery import DraftFile, list_orphaned_drafts
from game.editing.saving import SourceFile
from game.formats.native.level import write_level
from game.maze import tiles
from game.runtime import jobs
from tests.editing.boards import create_level, format_board

STORED = Path(__file__).parents[1] / "stored" / "draft-1.toml"

EDITOR_SCRIPT = """
import sys
from pathlib import Path
from game.runtime import jobs
from game.editing.box import Box
from game.editing.project import Project
from game.formats.native.level import read_blueprint

path = Path(sys.argv[1])
project = Project.open(read_blueprint(path.read_bytes()), path)
with project.draft.record_stroke():
    project.draft.write_block(Box(0, 1, 1, 3), ord("~"))
project.autosave(2, print)
for job in jobs.list_running_jobs():
    job.join()
print("drawing", flush=True)
input()
"""


def create_edited_project():
    project = Project.open(create_level("S..E"))
    with project.draft.record_stroke():
        project.draft.write_block(project.draft.box, tiles.ICE)
    return project


def wait_for_autosave(project, warn=pytest.fail):
    for _ in range(2):
        project.autosave(2, warn)
        for job in jobs.list_running_jobs():
            job.join()


def test_the_draft_of_a_killed_process_is_offered_but_not_while_it_lives(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(saved := write_level(create_level("S..E", title="Rink")))
    command = [sys.executable, "-c", EDITOR_SCRIPT, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"drawing"
        assert list_orphaned_drafts() == []
        process.kill()
        process.wait()
    [orphan] = list_orphaned_drafts()
    assert (orphan.title, orphan.rows, orphan.cols, path.read_bytes()) == ("Rink", 1, 4, saved)
    project = Project.recover(orphan)
    assert (format_board(project.draft), project.has_unsaved_changes, list_orphaned_drafts()) == (
        "S~~E",
        True,
        [],
    )
    with pytest.raises(MazeError, match="another window"):
        Project.recover(orphan)
    orphan.discard()
    assert orphan.path.exists()
    project.save(project.source.save_path)
    assert list(orphan.path.parent.iterdir()) == []


def test_undoing_back_to_the_saved_level_removes_the_draft(home):
    project = create_edited_project()
    wait_for_autosave(project)
    assert list(home.glob("drafts/*.toml"))
    project.draft.undo()
    wait_for_autosave(project)
    assert not list(home.glob("drafts/*"))


def test_a_folder_that_cannot_hold_drafts_is_reported_once_and_tried_again(home):
    home.write_text("a file where the folder should be")
    project, warnings = create_edited_project(), []
    wait_for_autosave(project, warnings.append)
    wait_for_autosave(project, warnings.append)
    assert len(warnings) == 1
    home.unlink()
    wait_for_autosave(project)
    assert list(home.glob("drafts/*.toml"))


def test_a_draft_from_the_first_release_opens_and_can_be_discarded(home):
    (home / "drafts").mkdir(parents=True)
    shutil.copy(STORED, home / "drafts")
    shutil.copy(STORED, home / "drafts" / "second.toml")
    first, second = list_orphaned_drafts()
    second.discard()
    project = Project.recover(first)
    assert (project.name, format_board(project.draft)) == ("Half done", "#S~1 #.A.")
    assert list(home.glob("drafts/*.toml")) == [first.path]


@pytest.mark.parametrize("content", [b'# {"format":4}\n', b"", b"\xff\xfe junk"])
def test_a_newer_or_damaged_draft_is_left_untouched(home, content):
    path = home / "drafts" / "other.toml"
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    assert list_orphaned_drafts() == []
    assert path.read_bytes() == content


@pytest.mark.parametrize(("tiles_drawn", "number"), [("S.E", 1), ("SME", 2)])
def test_a_draft_has_the_format_of_its_level(tiles_drawn, number):
    file = DraftFile()
    file.write(create_level(tiles_drawn), SourceFile())
    file.release()
    assert f'"format":{number}' in file.path.read_text().splitlines()[0]
    assert [draft.path for draft in list_orphaned_drafts()] == [file.path]


def test_a_draft_of_the_second_format_opens(home):
    (home / "drafts").mkdir(parents=True)
    shutil.copy(STORED.with_name("draft-2.toml"), home / "drafts")
    (draft,) = list_orphaned_drafts()
    assert Project.recover(draft).draft.details.taut
