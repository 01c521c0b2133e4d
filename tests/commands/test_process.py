"""The command as a whole process, with real pipes and signals."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from game.commands import terminal
from game.runtime import jobs

CLEW = [sys.executable, "-m", "game"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and devices")


def test_a_small_solve_imports_no_slow_package():
    script = (
        "import sys, game.cli; game.load, game.generate; game.cli.main(['solve', '-']);"
        "assert not {'pygame', 'numba', 'PIL', 'reportlab'} & sys.modules.keys()"
    )
    process_result = subprocess.run(
        [sys.executable, "-c", script], input=b"00\n10", capture_output=True
    )
    assert (process_result.returncode, process_result.stderr) == (0, b"")
    assert b"BFS: 2 steps" in process_result.stdout


def test_a_terminal_that_is_not_utf_8():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    maze = "迷宫\n000\n110".encode()
    process_result = subprocess.run(
        [*CLEW, "solve", "-"], input=maze, capture_output=True, env=environment
    )
    assert (process_result.returncode, process_result.stderr) == (0, b"")
    assert process_result.stdout.splitlines()[1].startswith(b"2?3 tiles")


def test_a_file_or_pipe_gets_utf_8_whatever_the_systems_encoding():
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    environment.pop("PYTHONIOENCODING", None)
    level = "format = 1\ntitle = '迷宫'\ngrid = 'S.E'".encode()
    process_result = subprocess.run(
        [*CLEW, "solve", "-"], input=level, capture_output=True, env=environment
    )
    assert "迷宫" in process_result.stdout.decode()


@pytest.mark.parametrize("command", ["solve -", "convert - - --format share"])
def test_a_closed_pipe(command):
    with subprocess.Popen([*CLEW, *command.split()], **PIPES) as process:
        process.stdout.close()
        process.stdin.write(b"format = 1\ngrid = 'S.E'")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix
def test_ctrl_c():
    def restore_sigint_handler():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        [*CLEW, "solve", "-"], **PIPES, preexec_fn=restore_sigint_handler
    ) as process:
        process.stdin.write(bytes(2**21))  # more than a pipe holds, so the command is reading
        process.send_signal(signal.SIGINT)
        assert (*process.communicate(), process.returncode) == (b"", b"", 130)


@posix
def test_endless_input():
    with Path("/dev/zero").open("rb") as endless:
        process_result = subprocess.run([*CLEW, "solve", "-"], stdin=endless, capture_output=True)
    assert (process_result.returncode, b"256 MB" in process_result.stderr) == (2, True)


def test_progress_is_shown_on_a_terminal_and_then_erased(monkeypatch):
    written, seen = [], threading.Event()

    class Terminal:
        def isatty(self):
            return True

        def write(self, text):
            written.append(text)

        def flush(self):
            if "50%" in "".join(written):
                seen.set()

    def report_progress():
        jobs.checkpoint(0.5)
        return seen.wait(30)

    monkeypatch.setattr(sys, "stderr", Terminal())
    assert terminal.run_with_progress("Working", report_progress)
    assert "".join(written).split("\r")[-2].isspace()


def test_argparse_messages_follow_the_system_language(clew, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    assert clew("solve --help")[1].startswith("用法")
    monkeypatch.setenv("LANGUAGE", "en")
    assert clew("solve --help")[1].startswith("usage")
