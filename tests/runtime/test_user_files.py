"""Saving while another process has the file open.

Other platforms simulate the Windows behaviour.
"""

import errno
from pathlib import Path

import pytest

from game.runtime import system
from game.runtime.json_store import JsonStore, StoredData
from game.runtime.user_files import write_atomically


class Score(StoredData):
    points: int = 0


@pytest.fixture
def reader(home, monkeypatch):
    """The stream of another program that is reading `score.json`."""
    home.mkdir()
    (home / "score.json").write_text('{"points": 1}')
    replace = Path.replace

    def replace_as_windows_does(source, target):
        if not stream.closed:
            raise PermissionError(errno.EACCES, "Access is denied", str(source))
        return replace(source, target)

    if not system.WINDOWS:
        monkeypatch.setattr(system, "WINDOWS", True)
        monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    with (home / "score.json").open() as stream:
        yield stream


def test_a_save_waits_for_the_reader_to_finish(reader, home, monkeypatch):
    monkeypatch.setattr("game.runtime.user_files.time.sleep", lambda _seconds: reader.close())
    write_atomically(home / "score.json", b"new")
    assert (home / "score.json").read_bytes() == b"new"


def test_a_file_that_stays_open_is_named_and_nothing_is_lost(reader, home):
    messages = []
    store = JsonStore("score.json", Score, messages.append)
    store.update(lambda score: setattr(score, "points", score.points + 10))
    [message] = messages
    assert f"{home / 'score.json'}: another program has it open" in message
    assert not list(home.glob("*.tmp"))
    reader.close()
    store.update(lambda score: setattr(score, "points", score.points + 100))
    assert JsonStore("score.json", Score, messages.append).value.points == 111
