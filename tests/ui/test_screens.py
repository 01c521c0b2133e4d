"""Every screen fits the smallest window in every language, and needs no mouse."""

import re
from copy import copy

import pygame
import pytest

from game.art.interface import THEMES
from game.runtime import i18n
from game.runtime.errors import MazeError
from game.scenes.routes import Edit, Menu, Play, Solve
from game.ui.actions import Common
from game.ui.actions.groups import ACTION_GROUPS
from game.ui.dialogs.basic import ChoiceDialog, create_error_dialog
from game.ui.dialogs.generate import GeneratorDialog
from game.ui.dialogs.settings import SettingsDialog
from game.ui.settings import MINIMUM_WINDOW
from game.ui.widgets import notices
from game.view import fonts
from tests.ui.tour import EVERY_TILE, LONG_TITLE, list_tours, visit_user_levels

WINDOW = pygame.Rect((0, 0), MINIMUM_WINDOW)
MIN_WIDGET_SIZE = 16  # pixels
# These stops show typed text, or messages that were translated when the input was parsed.
STOPS_WITH_FIXED_TEXT = {
    "order",
    "marked answer",
    "faulty solver",
    "solver's output",
    "solver's results",
    "faulty matrix",
    "on-screen keyboard",
    "import",
    "import with rivals",
    "failure",
    "no such path",
}


@pytest.fixture
def truncated_texts(monkeypatch):
    """The texts that were drawn with an ellipsis."""
    texts, truncate = set(), fonts.truncate

    def record_truncation(text, *args):
        line = truncate(text, *args)
        if line != text:
            texts.add(text)
        return line

    monkeypatch.setattr(fonts, "truncate", record_truncation)
    return texts


def list_visible_hotspots(screen):
    """Return the focusable hotspots, except those scrolled out of view."""
    return [
        hotspot
        for hotspot in screen.focus.hotspots
        if hotspot.focusable and (hotspot.visible == hotspot.rect or hotspot.viewport == WINDOW)
    ]


def find_unreachable(screen):
    """Return the labels of the hotspots that the arrow keys cannot reach."""
    focus = copy(screen.focus)
    focus.on_widgets = True
    focus.ensure_valid()
    reached = [focus.current] if focus.current else []
    for hotspot in reached:
        for direction in [(0, -1), (0, 1), *([] if hotspot.adjust else [(-1, 0), (1, 0)])]:
            focus.move_to(hotspot.key)
            focus.move_in_direction(*direction)
            if focus.current not in reached:
                reached.append(focus.current)
    return [hotspot.label for hotspot in list_visible_hotspots(screen) if hotspot not in reached]


def find_misplaced(screen):
    return [
        hotspot.label
        for hotspot in list_visible_hotspots(screen)
        if min(hotspot.rect.size) < MIN_WIDGET_SIZE or not WINDOW.contains(hotspot.rect)
    ]


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("tour", list_tours(), ids=lambda tour: tour.__name__)
def test_everything_fits_and_can_be_reached(
    launch, monkeypatch, truncated_texts, home, tour, language
):
    monkeypatch.setenv("LANGUAGE", language)
    game = launch(list_tours()[tour], MINIMUM_WINDOW)
    users_texts = (LONG_TITLE[:10], str(home.parent))
    problems = {}
    for stop in tour(game):
        game.step()
        found = {
            "shortened": [
                text for text in truncated_texts if not any(map(text.count, users_texts))
            ],
            "unreachable": find_unreachable(game.screen),
            "misplaced": find_misplaced(game.screen),
        }
        problems |= {f"{stop}: {kind}": names for kind, names in found.items() if names}
        truncated_texts.difference_update(found["shortened"])
    assert not problems, str(problems)
    if tour is visit_user_levels:
        assert truncated_texts, "the long title shows that shortening is noticed"


@pytest.mark.parametrize("tour", list_tours(), ids=lambda tour: tour.__name__)
def test_every_screen_follows_a_change_of_language_theme_and_size(launch, monkeypatch, tour):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    game = launch(list_tours()[tour], MINIMUM_WINDOW)
    drawn, truncate, stale = set(), fonts.truncate, {}
    monkeypatch.setattr(
        fonts, "truncate", lambda text, *rest: drawn.add(text) or truncate(text, *rest)
    )
    for stop in tour(game):
        screen = game.screen
        game.session.toasts.clear()
        game.session.update_settings(language="en", theme="light")
        drawn.clear()
        game.resize((840, 620))
        assert game.screen is screen
        if chinese := [text for text in drawn if re.search("[\u4e00-\u9fff]", text)]:
            stale[stop] = chinese
        game.session.update_settings(language="", theme="dark")
        game.resize(MINIMUM_WINDOW)
    assert stale.keys() <= STOPS_WITH_FIXED_TEXT, str(stale)


@pytest.mark.parametrize("route", [Menu(), Play(EVERY_TILE), Edit(EVERY_TILE), Solve(EVERY_TILE)])
def test_a_gamepad_reaches_the_help_and_the_settings(launch, route):
    def choose(label):
        for _ in game.screen.focus.hotspots:
            if game.screen.focus.current.label == label:
                break
            game.press_buttons("lb")
        game.press_buttons("a")

    game = launch(route)
    game.press_buttons("back")
    if game.screen.has_board:
        assert game.session.get_key_label(Common.HELP) == ""
        choose("Help")
        assert "Next control" not in game.labels
    choose("Settings")
    assert game.screen.heading == "Settings"


def test_a_tooltip_appears_after_a_delay(launch):
    game = launch(Edit(EVERY_TILE))
    button, surface = game.find_widget("Undo").rect, game.app.window.surface
    tooltip_point = button.centerx, button.bottom + 9
    tooltip_colour = pygame.Color(THEMES["dark"].text)
    game.move_mouse(button.center)
    game.wait(0.2)
    assert surface.get_at(tooltip_point) != tooltip_colour
    game.wait(1)
    assert surface.get_at(tooltip_point) == tooltip_colour


def test_a_gamepad_scrolls_through_a_long_list(launch):
    game = launch(size=MINIMUM_WINDOW)
    game.press("f10")
    game.click("Keys and buttons")
    game.click("Play")
    focused_labels = set()
    for _action in ACTION_GROUPS["Play"]:
        game.press_buttons("down")
        game.step()
        hotspot = game.screen.focus.current
        assert hotspot.visible == hotspot.rect
        focused_labels.add(hotspot.label.partition(":")[0])
    assert focused_labels == {action.label for action in ACTION_GROUPS["Play"]}


@pytest.mark.parametrize("size", [MINIMUM_WINDOW, (1280, 720)])
@pytest.mark.parametrize(
    "create_dialog",
    [
        SettingsDialog,
        lambda session: GeneratorDialog(session, Play),
        lambda session: create_error_dialog(session, MazeError("Failed.")),
        lambda session: ChoiceDialog(
            session, "A narrow and tall dialog", lambda: dict.fromkeys("ABCDEFGHIJ")
        ),
    ],
    ids=["settings", "generator", "error", "narrow"],
)
def test_toasts_cover_no_widget_of_a_dialog_and_each_is_shown(
    launch, monkeypatch, truncated_texts, create_dialog, size
):
    driver, boxes, draw_toast = launch(size=size), {}, notices._draw_toast

    def record_toast(canvas, box, toast, size):
        boxes.setdefault(toast.text, set()).add(tuple(box.rect))
        draw_toast(canvas, box, toast, size)

    monkeypatch.setattr(notices, "_draw_toast", record_toast)
    driver.app.stack.apply(create_dialog(driver.session))
    driver.wait_until_idle()
    texts = ["First", "Second", "There is no such file. Check the name and the folder."]
    for text in texts:
        driver.session.show_warning(text)
    driver.wait(16, frame=0.25)
    assert (set(boxes), driver.toasts) == (set(texts), [])
    assert not [text for text in truncated_texts if text in " ".join(texts)]
    widgets = [hotspot.visible for hotspot in driver.screen.focus.hotspots]
    for box in set().union(*boxes.values()):
        assert pygame.Rect((0, 0), size).contains(box)
        assert pygame.Rect(box).collidelist(widgets) == -1
