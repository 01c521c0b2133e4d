import json
import shutil
from itertools import product
from pathlib import Path

import msgspec
import pygame
import pytest

from game.art.interface import THEMES

STORED = Path(__file__).parents[1] / "stored" / "settings-1.json"


def test_settings_and_the_window_size_are_remembered(launch):
    driver = launch(size=(900, 650))
    driver.press("f10", "down", "right")
    driver.click("Reduced motion")
    driver.close()
    settings = launch().session.settings
    assert (settings.theme, settings.reduced_motion, settings.window) == ("light", True, (900, 650))


def test_the_window_size_is_remembered_through_full_screen(launch):
    driver = launch(size=(900, 650))
    driver.press("f11")
    driver.close()
    assert launch().session.settings.window == (900, 650)


def test_the_first_release_settings_open_whole(launch, home):
    home.mkdir()
    shutil.copy(STORED, home / "settings.json")
    opened = json.loads(msgspec.json.encode(launch().session.settings))
    assert opened.items() >= json.loads(STORED.read_text()).items()


@pytest.mark.parametrize("content", [b"", b"\xff{", b"[]", b'{"theme": "neon"}', b'{"scale": 0}'])
def test_damaged_settings_are_renamed(launch, home, content):
    home.mkdir()
    (home / "settings.json").write_bytes(content)
    driver = launch()
    assert driver.title == "Menu - Clew"
    assert "renamed to" in driver.toasts[0]
    assert (home / "settings.damaged.json").read_bytes() == content


def test_settings_from_a_newer_release_are_left_untouched(launch, home):
    home.mkdir()
    (home / "settings.json").write_text('{"format": 2, "theme": 5}')
    driver = launch()
    driver.press("ctrl+m")
    assert driver.session.settings.muted
    assert (home / "settings.json").read_text() == '{"format": 2, "theme": 5}'


def test_the_game_runs_where_the_user_directory_cannot_be_written(launch, home):
    home.write_text("a file is in the way")
    driver = launch()
    driver.press("ctrl+m")
    assert driver.session.settings.muted
    assert any(f"Cannot use {home}:" in toast for toast in driver.toasts)


def compute_luminance(colour):
    channels = pygame.Color(colour).normalized[:3]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_text_has_enough_contrast(theme):
    texts = ["text", "muted", "accent", "good", "bad", "bfs", "dfs", "astar"]
    for pair in product(texts, ["background", "panel", "control", "hover", "on_accent"]):
        darker, lighter = sorted(compute_luminance(getattr(theme, name)) for name in pair)
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
