"""Starts a student's program, enforces its limits, and kills every process that it started.

This isolates mistakes. It is no sandbox: the program has the user's rights.
"""

import ctypes
import errno
import os
import signal
import subprocess
import sys
import time
import uuid
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, NamedTuple

import psutil

from game.runtime import jobs
from game.runtime.i18n import _
from game.teaching.solvers import CHILD_ENVIRONMENT_VARIABLE

if sys.platform == "linux":
    import resource

_POLL_SECONDS = 0.1
_WALL_CLOCK_FACTOR = 4  # times the CPU limit, for a program that sleeps or blocks
_STARTUP_SECONDS = 60  # for Python itself, which a virus scanner can delay
_MAX_OUTPUT_BYTES = 8 * 2**20
_TOKEN = uuid.uuid4().hex  # in the environment of every process that this one starts for a student


class Limits(NamedTuple):
    seconds: float  # of CPU time, so that a busy computer fails nobody
    megabytes: int


class ProcessResult(NamedTuple):
    exit_code: int
    stdout: bytes
    stderr: bytes
    exceeded: str  # the message for the limit that stopped it, if any


def create_temporary_directory() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="clew-", ignore_cleanup_errors=True)


def start_process(
    command: Sequence[str], directory: Path, run_id: str = "", **streams: Any
) -> psutil.Popen:
    """Start `command`, without a shell, in a process group of its own in `directory`.

    `run_id` identifies its descendants for `kill_daemons`. `streams` override the null device.
    """
    environment = _get_base_environment() | {CHILD_ENVIRONMENT_VARIABLE: _TOKEN + run_id}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL) | streams
    while True:
        try:
            return psutil.Popen(
                command,
                cwd=directory,
                env=environment,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                **streams,
            )
        except OSError as error:
            # While another thread forks, its child briefly holds a just-copied executable open.
            if error.errno != errno.ETXTBSY:
                raise
            jobs.checkpoint()


def run_process(
    command: Sequence[str], directory: Path, limits: Limits, stdin: bytes = b""
) -> ProcessResult:
    """Run `command` in `directory` to its end or a limit. Raise `OSError` if it cannot start.

    The streams are files, since a pipe would block on a program that never reads its input.
    """
    with ExitStack() as stack:
        source, stdout, stderr = (
            stack.enter_context(TemporaryFile(buffering=0)) for _i in range(3)
        )
        source.write(stdin)
        source.seek(0)

        def check_output() -> str:
            if max(stdout.tell(), stderr.tell()) <= _MAX_OUTPUT_BYTES:
                return ""
            message = _("Stopped at {count} MB of output. Is there a loop that never ends?")
            return message.format(count=_MAX_OUTPUT_BYTES // 2**20)

        process = start_process(command, directory, stdin=source, stdout=stdout, stderr=stderr)
        exceeded = supervise_process(process, limits, check_output) or check_output()
        stdout.seek(0)
        stderr.seek(0)
        outputs = stdout.read(_MAX_OUTPUT_BYTES), stderr.read(_MAX_OUTPUT_BYTES)
        return ProcessResult(int(process.wait() or 0), *outputs, exceeded)


def supervise_process(
    process: psutil.Process,
    limits: Limits,
    check: Callable[[], str],
    has_started: Callable[[], bool] = lambda: True,
) -> str:
    """Wait for `process`, then kill its tree. Return the message for an exceeded limit, or "".

    `check` returns the message for a further limit. Time counts from when `has_started()` is true.
    Usage is sampled from outside, since only Linux can enforce a memory limit.
    """
    tree = {process}  # the processes to measure, and to kill at the end
    kill_group = _create_group_killer(process.pid)
    start_time = time.monotonic()
    deadline, startup_seconds = start_time + _STARTUP_SECONDS, None
    seconds, memory = 0.0, 0
    try:
        if sys.platform == "linux":  # ends an endless loop even if Clew itself is killed
            with suppress(OSError, OverflowError):
                resource.prlimit(
                    process.pid, resource.RLIMIT_CPU, (2 * int(limits.seconds) + 10,) * 2
                )
        while True:
            if startup_seconds is None and has_started():
                deadline = time.monotonic() + _WALL_CLOCK_FACTOR * limits.seconds
                startup_seconds = seconds
            with suppress(psutil.TimeoutExpired):
                process.wait(_POLL_SECONDS)
                tree.remove(process)
                return ""
            jobs.checkpoint()
            with suppress(psutil.Error):
                tree.update(process.children(recursive=True))
            seconds, memory = _measure_usage(tree)
            if exceeded := check():
                return exceeded
            if startup_seconds is not None and memory > limits.megabytes * 2**20:
                message = _("Stopped at {count} MB of memory. Does a list grow without end?")
                return message.format(count=f"{limits.megabytes:,}")
            spent = 0 if startup_seconds is None else seconds - startup_seconds
            # Parallel threads may exceed the elapsed time, and Wine reports Clew's own CPU time.
            spent = min(spent, time.monotonic() - start_time)
            if spent > limits.seconds or time.monotonic() > deadline:
                message = _("Stopped after {seconds} seconds. Is there a loop that never ends?")
                return message.format(seconds=f"{limits.seconds:g}")
    finally:
        kill_group()
        kill_processes(tree)
        process.wait()


def kill_processes(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def kill_daemons(run_id: str = "") -> None:
    """Kill the processes of the run `run_id`, or of all runs, that left their process group."""
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.environ().get(CHILD_ENVIRONMENT_VARIABLE, "").startswith(_TOKEN + run_id):
                process.kill()


@cache  # decoding `os.environ` takes a tenth as long as running a small program
def _get_base_environment() -> dict[str, str]:
    return {"OPENBLAS_NUM_THREADS": "1", **os.environ}


def _create_group_killer(pid: int) -> Callable[[], None]:
    """Return a function that kills `pid`'s process group, or on Windows a job object around it."""
    if sys.platform == "win32":
        kernel, handle = ctypes.windll.kernel32, ctypes.c_void_p
        job = handle(kernel.CreateJobObjectW(None, None))
        process = handle(kernel.OpenProcess(0x0101, False, pid))  # SET_QUOTA | TERMINATE
        kernel.AssignProcessToJobObject(job, process)
        kernel.CloseHandle(process)

        def kill_group() -> None:
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(job)

    else:

        def kill_group() -> None:
            with suppress(OSError):  # the group is empty
                os.killpg(pid, signal.SIGKILL)

    return kill_group


def _measure_usage(processes: Iterable[psutil.Process]) -> tuple[float, int]:
    """Return the total CPU seconds and resident bytes of the `processes` that still run."""
    seconds, memory = 0.0, 0
    for process in processes:
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])  # with its finished children
            memory += process.memory_info().rss
    return seconds, memory
