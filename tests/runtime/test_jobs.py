import threading

import pytest

from game import MazeError
from game.runtime.jobs import JobSlot


def test_only_the_latest_result_is_delivered_and_only_once():
    slot, release, results = JobSlot(), threading.Event(), []
    slot.start(lambda: release.wait() and "old")
    slot.poll(results.append)
    assert slot.busy
    slot.start(lambda: "new")
    release.set()
    slot.wait()
    slot.poll(results.append)
    slot.poll(results.append)
    assert results == ["new"]
    assert not slot.busy


def test_a_users_error_goes_to_its_handler_but_a_bug_is_raised():
    def raise_maze_error():
        raise MazeError("no")

    slot = JobSlot()
    slot.start(raise_maze_error)
    slot.wait()
    assert slot.poll(repr, str) == "no"
    slot.start(lambda: 1 / 0)
    slot.wait()
    with pytest.raises(ZeroDivisionError):
        slot.poll(repr, str)
