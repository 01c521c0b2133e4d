import errno
import importlib
import subprocess
import sys
import threading
from concurrent.futures import CancelledError

import numpy as np
import pytest

from game.runtime import jit, jobs

pytest.importorskip("numba")

KERNELS = """
from game.runtime.jit import kernel
from jit_helpers import scaled

@kernel
def total(values, extra):
    for value in values:
        extra += scaled(value)
    return extra
"""
VALUES = np.arange(4)


@pytest.fixture
def kernel_loader(tmp_path, monkeypatch):
    """A function that re-imports a kernel as a new process would, with a temporary cache."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(jit.Kernel, "_all_interpreted_work", 0)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "jit_kernels.py").write_text(KERNELS)

    def load(factor=1):
        (tmp_path / "jit_helpers.py").write_text(f"def scaled(value): return value * {factor}")
        importlib.invalidate_caches()
        for name in ("jit_kernels", "jit_helpers"):
            sys.modules.pop(name, None)
        return importlib.import_module("jit_kernels").total

    return load


@pytest.fixture
def compiling_threads(monkeypatch):
    """The thread of each compilation, in order."""
    threads, real = [], jit._compile_function

    def record_compilation(*args):
        threads.append(threading.current_thread())
        return real(*args)

    monkeypatch.setattr(jit, "_compile_function", record_compilation)
    return threads


def test_both_jit_modes_agree_and_accept_keywords(kernel_loader, jit_mode, compiling_threads):
    assert kernel_loader()(1, VALUES, extra=10) == 16
    assert len(compiling_threads) == (jit_mode == "compiled")


def test_small_work_never_compiles_however_often_it_comes(kernel_loader, compiling_threads):
    total = kernel_loader()
    for _ in range(2 * jit.COMPILE_THRESHOLD // jit.MIN_COMPILED_WORK):
        total(jit.MIN_COMPILED_WORK - 1, VALUES, 0)
    assert not compiling_threads


def test_middling_work_compiles_once_it_has_added_up(kernel_loader, compiling_threads):
    total = kernel_loader()
    total(jit.MIN_COMPILED_WORK, VALUES, 0)
    assert not compiling_threads
    for _ in range(jit.COMPILE_THRESHOLD // jit.MIN_COMPILED_WORK):
        assert total(jit.MIN_COMPILED_WORK, VALUES, 0) == 6
    assert len(compiling_threads) == 1


def test_nothing_short_waits_while_another_thread_compiles(kernel_loader, compiling_threads):
    total = kernel_loader()
    total(jit.COMPILE_THRESHOLD, VALUES, 0)
    read_only = np.frombuffer(VALUES.tobytes(), VALUES.dtype)
    with jit._compiler_lock:
        for values in (VALUES, read_only, VALUES.astype(np.int8)):
            job = jobs.Job(
                lambda values=values: total(jit.COMPILE_THRESHOLD - 1, values, 0), initial_wait=5
            )
            assert job.done
            assert job.get_result() == 6
    assert len(compiling_threads) == 1


def test_background_compile_mode_compiles_in_a_job(kernel_loader, compiling_threads):
    total = kernel_loader()
    with jit.force_mode("background_compile"):
        assert total(jit.COMPILE_THRESHOLD - 1, VALUES, 0) == 6
        for job in jobs.list_running_jobs():
            job.join()
        assert total(jit.COMPILE_THRESHOLD - 1, VALUES, 0) == 6
    assert len(compiling_threads) == 1
    assert compiling_threads[0] is not threading.current_thread()


def test_a_cancelled_job_stops_at_its_next_kernel(kernel_loader):
    total, cancelled = kernel_loader(), threading.Event()
    job = jobs.Job(lambda: cancelled.wait() and total(1, VALUES, 0))
    job.cancel()
    cancelled.set()
    with pytest.raises(CancelledError):
        job.get_result()


def test_a_changed_helper_is_not_served_from_the_cache(kernel_loader):
    assert kernel_loader(factor=1)(jit.COMPILE_THRESHOLD, VALUES, 0) == 6
    assert kernel_loader(factor=2)(jit.COMPILE_THRESHOLD, VALUES, 0) == 12


@pytest.mark.parametrize(
    ("failing", "code"),
    [("_CacheLocator.ensure_cache_path", errno.EROFS), ("IndexDataCacheFile.save", errno.ENOSPC)],
    ids=["read-only", "full disk"],
)
def test_kernels_compile_where_no_cache_can_be_written(
    kernel_loader, monkeypatch, tmp_path, failing, code
):
    def raise_os_error(*_):
        raise OSError(code, "refused")

    monkeypatch.setattr(f"numba.core.caching.{failing}", raise_os_error)
    assert kernel_loader()(jit.COMPILE_THRESHOLD, VALUES, 0) == 6
    assert not list(tmp_path.rglob("*.nbi"))


def test_the_cache_is_in_the_user_cache_directory(kernel_loader, monkeypatch, tmp_path):
    monkeypatch.setattr("numba.config.CACHE_DIR", "")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "users")
    kernel_loader()(jit.COMPILE_THRESHOLD, VALUES, 0)
    (index,) = tmp_path.rglob("*.nbi")
    assert index.is_relative_to(tmp_path / "users")
    assert sys.modules["numba"].config.CACHE_DIR == ""


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("content", [b"", bytes(500), b"cnumba\nmissing\n."])
def test_a_damaged_cache_is_rebuilt(kernel_loader, tmp_path, pattern, content):
    kernel_loader()(jit.COMPILE_THRESHOLD, VALUES, 0)
    (cache_file,) = tmp_path.rglob(pattern)
    cache_file.write_bytes(content)
    for expected_hits in (0, 1):
        total = kernel_loader()
        assert total(jit.COMPILE_THRESHOLD, VALUES, 0) == 6
        (dispatcher,) = total.__self__._compiled.values()
        assert sum(dispatcher.stats.cache_hits.values()) == expected_hits


@pytest.mark.parametrize("error", ["ModuleNotFoundError", "ImportError", "OSError"])
def test_kernels_are_interpreted_if_numba_fails_to_import(tmp_path, error):
    (tmp_path / "numba.py").write_text(f"print('imported'); raise {error}('needs an older NumPy')")
    script = (
        f"import sys; sys.path.insert(0, {str(tmp_path)!r})\n"
        "import game, game.runtime.jit as jit\n"
        "with jit.force_mode('compiled'):\n"
        "    print([game.solve(game.Maze.from_text('S..E'), e).steps for e in ('bfs', 'astar')])"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output == "imported\n[3, 3]\n"


def test_a_small_maze_is_solved_without_loading_numba():
    script = (
        "import sys, game; maze = game.Maze.from_matrix([[0] * 41] * 41);"
        "print([game.solve(maze, e).steps for e in ('bfs', 'astar')], 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[80, 80] False\n"
