import pytest

from game.gameplay.campaign import list_textbook_levels
from game.scenes.routes import Solve


@pytest.fixture
def textbook():
    return list_textbook_levels()[0].maze


@pytest.fixture
def open_solve_scene(launch, textbook):
    """Opens the solve scene, paused at its first step."""

    def open_paused(maze=textbook, **options):
        driver = launch(Solve(maze), **options)
        driver.press("home")
        return driver

    return open_paused
