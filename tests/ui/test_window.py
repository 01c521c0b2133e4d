"""The window on small and scaled desktops, and on macOS."""

import pygame
import pytest

from game import Maze
from game.scenes.routes import Play
from game.ui.input import keyboard
from game.ui.settings import Settings
from game.ui.window import Window


@pytest.mark.parametrize(
    ("windows", "density", "size"),
    [
        (True, 1, (1280, 720)),
        (True, 1.5, (1240, 620)),
        (True, 1.75, (1057, 517)),  # lower than the usual minimum
        (False, 2, (1280, 720)),  # macOS gives the desktop's size in its own units
    ],
)
def test_the_window_leaves_space_for_the_title_bar_and_taskbar(monkeypatch, windows, density, size):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    monkeypatch.setattr("game.runtime.system.WINDOWS", windows)
    monkeypatch.setattr(Window, "density", density)
    window = Window(Settings())
    opened = window.native.size
    window.native.destroy()
    assert opened == size


@pytest.mark.parametrize(("windows", "pixels_per_unit"), [(True, 1), (False, 2)])
def test_the_input_method_is_placed_at_the_caret(launch, monkeypatch, windows, pixels_per_unit):
    driver, rects = launch(), []
    driver.click("Tools")
    driver.click("Type a matrix")
    monkeypatch.setattr("game.runtime.system.WINDOWS", windows)
    monkeypatch.setattr(Window, "density", 2)
    monkeypatch.setattr(pygame.key, "set_text_input_rect", rects.append)
    driver.step()
    box = driver.screen.focus.current.rect
    assert box.collidepoint(pygame.Vector2(rects[-1][:2]) * pixels_per_unit)


def test_on_macos_cmd_m_only_minimises_and_ctrl_m_mutes(launch, monkeypatch):
    monkeypatch.setattr("game.runtime.system.MACOS", True)
    either = pygame.KMOD_GUI | pygame.KMOD_CTRL
    monkeypatch.setitem(keyboard._MODIFIERS, "ctrl", either)
    monkeypatch.setitem(keyboard._MODIFIERS, "meta", 0)
    driver = launch()
    for modifier, muted in [(pygame.KMOD_LGUI, False), (pygame.KMOD_LCTRL, True)]:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            driver.post(kind, key=pygame.K_m, scancode=pygame.KSCAN_M, mod=modifier)
        driver.step()
        assert driver.session.settings.muted is muted
    assert (keyboard.format_key("ctrl+m"), keyboard.format_key("ctrl+z")) == ("Ctrl+M", "Cmd+Z")


def test_a_run_is_on_disk_once_the_window_has_lost_the_focus(launch):
    """Logging out of Windows takes the focus, and then ends the program with no event."""
    driver = launch(Play(Maze.from_text("S........E")))
    for _ in range(3):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            driver.post(kind, key=pygame.K_RIGHT, scancode=pygame.KSCAN_RIGHT, mod=0)
        driver.step(0.02)
    screen = driver.screen
    driver.post(pygame.WINDOWFOCUSLOST)
    driver.wait_until_idle()
    assert launch().session.progress.saved_runs.runs[0].steps == screen.run.steps > 1
