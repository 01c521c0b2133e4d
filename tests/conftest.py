import os
from datetime import date

import pytest
from hypothesis import HealthCheck, settings

from game.runtime import clock, i18n, jit

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", LANGUAGE="en")

settings.register_profile(
    "clew",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("clew")


def pytest_addoption(parser):
    parser.addoption(
        "--today", type=date.fromisoformat, default="2027-01-04", help="the date that the game sees"
    )


@pytest.fixture(autouse=True)
def fixed_date(request, monkeypatch):
    """Make the game's date that of `--today`, whatever the system's date and time zone."""
    monkeypatch.setattr(clock, "get_today", lambda: request.config.getoption("today"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Give each test its own user data directory, and reset the language to English."""
    monkeypatch.setenv("CLEW_HOME", str(tmp_path / "home"))
    i18n.set_language("en")
    return tmp_path / "home"


@pytest.fixture(params=["interpreted", "compiled"])
def jit_mode(request):
    with jit.force_mode(request.param):
        yield request.param


@pytest.fixture
def launch():
    """`launch(route, size)` starts the app and returns its `Driver`."""
    from tests.driver import Driver

    drivers = []

    def open_game(*args, **kwargs):
        drivers.append(Driver(*args, **kwargs))
        return drivers[-1]

    yield open_game
    for driver in reversed(drivers):  # each restores the settings that it found
        driver.close()
