import threading

import pytest

from game.runtime.autosave import AutosaveTimer, BackgroundSaver


def test_writes_run_in_order_and_submit_does_not_block():
    saver, release, written = BackgroundSaver(), threading.Event(), []
    saver.submit(lambda: release.wait() and written.append(0))
    for index in range(1, 20):
        saver.submit(lambda index=index: written.append(index))
    assert (saver.poll(pytest.fail), written) == (False, [])
    release.set()
    saver.wait()
    assert (saver.poll(pytest.fail), written) == (True, list(range(20)))


def test_a_failed_write_is_raised_by_poll_and_later_writes_still_run():
    saver, warnings = BackgroundSaver(), []
    saver.submit(lambda: 1 / 0)
    for _ in range(2):
        saver.submit(lambda: saver.queue_warning("disk full"))
    saver.wait()
    with pytest.raises(ZeroDivisionError):
        saver.poll(warnings.append)
    assert (saver.poll(warnings.append), warnings) == (True, ["disk full"])


def test_the_timer_is_due_after_its_delay_or_when_expired():
    timer = AutosaveTimer()
    assert [timer.tick(0.4, 1) for _ in range(4)] == [False, False, True, True]
    timer.reset()
    assert not timer.tick(0.4, 1)
    timer.expire()
    assert timer.tick(0, 1)
