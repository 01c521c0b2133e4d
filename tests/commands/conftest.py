import io
import sys

import pytest

from game.cli import main

TEXTBOOK = "0 0 0 1\n1 0 0 1\n1 0 1 0\n"


@pytest.fixture
def clew(tmp_path, monkeypatch, capfd):
    """A function that runs a command in `tmp_path`, and returns its status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "maze.txt").write_text(TEXTBOOK)

    def run(command, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return main(command.split() if isinstance(command, str) else command), *capfd.readouterr()

    return run


@pytest.fixture
def opened_routes(monkeypatch):
    """The routes passed to a mocked `app.run`."""
    routes = []
    monkeypatch.setattr("game.app.run", lambda route, _menu: routes.append(route))
    return routes
