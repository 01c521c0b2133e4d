import math

import pygame
import pytest

from game import Maze
from game.scenes.routes import Edit, Play
from game.ui.actions import Common, Navigate, Walk
from game.ui.actions.groups import ACTION_GROUPS, list_concurrent_actions
from game.ui.actions.play import PlayAction
from game.ui.input import keyboard
from game.ui.input.gamepad import Gamepads

ROOM = "....E\n.....\n..S..\n.....\n....."


@pytest.fixture
def room(launch):
    return launch(Play(Maze.from_text(ROOM)))


def press_raw_key(driver, key, scancode, mod=0):
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        driver.post(kind, key=key, scancode=scancode, mod=mod, unicode="")
    driver.wait(0.3)


def start_rebinding(driver, action):
    driver.press("f10")
    driver.click("Keys and buttons")
    driver.click(f"{action.label}: Keyboard")


@pytest.mark.parametrize("printed", ["w", "z", "ц"])
def test_walking_uses_physical_keys_on_any_layout(room, printed):
    press_raw_key(room, ord(printed), pygame.KSCAN_W)
    assert room.screen.run.state.position == (1, 2)


@pytest.mark.parametrize(("printed", "scancode"), [("z", pygame.KSCAN_W), ("я", pygame.KSCAN_Z)])
def test_shortcuts_match_by_letter_or_else_by_physical_key(room, printed, scancode):
    press_raw_key(room, pygame.K_LEFT, pygame.KSCAN_LEFT)
    press_raw_key(room, ord(printed), scancode, pygame.KMOD_LCTRL)
    assert room.screen.run.state.position == (2, 2)


@pytest.mark.parametrize("chord", ["shift+u", "ctrl+shift+z", "alt+u", "shift+r", "ctrl+left"])
def test_a_further_modifier_makes_it_another_shortcut(room, chord):
    room.press("left", chord)
    room.wait(0.5, frame=0.25)
    assert room.screen.run.state.position == (2, 1)


@pytest.mark.parametrize("mod", [pygame.KMOD_RALT, pygame.KMOD_LGUI | pygame.KMOD_LALT])
def test_altgr_and_meta_make_it_another_shortcut(room, mod):
    room.press("left")
    press_raw_key(room, pygame.K_u, pygame.KSCAN_U, mod)
    assert room.screen.run.steps == 1


def test_running_can_be_rebound_to_another_modifier(room):
    room.session.bindings.set_inputs({PlayAction.DASH: ["ctrl"]})
    room.press("ctrl+left")
    room.wait(0.5, frame=0.25)
    assert room.screen.run.state.position == (2, 0)


@pytest.mark.parametrize(
    ("key", "scancode", "mod", "typed", "symbol"),
    [
        ("7", pygame.KSCAN_7, pygame.KMOD_LSHIFT, "/", "/"),  # German
        ("8", pygame.KSCAN_8, pygame.KMOD_RALT, "[", "["),
        ("9", pygame.KSCAN_9, pygame.KMOD_RALT | pygame.KMOD_LCTRL, "]", "]"),  # on Windows
        (";", pygame.KSCAN_COMMA, pygame.KMOD_LSHIFT, ".", "."),  # French
        ("=", pygame.KSCAN_EQUALS, pygame.KMOD_LSHIFT, "=", "+"),  # US, with text input off
    ],
)
def test_a_symbol_matches_without_the_modifiers_that_typed_it(
    room, key, scancode, mod, typed, symbol
):
    event = pygame.Event(pygame.KEYDOWN, key=ord(key), scancode=scancode, mod=mod, unicode=typed)
    names = keyboard.list_input_names(event)
    assert names[0] == symbol
    assert key not in names


@pytest.mark.parametrize(("key", "steps"), [("right", 3), ("u", 1)])
def test_a_slow_frame_does_not_count_towards_auto_repeat(launch, key, steps):
    game = launch(Play(Maze.from_text("S........E")))
    game.press("right", "right")
    game.wait(0.5, frame=0.25)
    game.press_key(key)
    game.step(0.3)
    game.wait(0.14)
    game.release_key(key)
    game.wait(0.5, frame=0.25)
    assert game.screen.run.steps == steps


def test_a_rebound_key_works_is_shown_and_is_remembered(room, launch):
    start_rebinding(room, Walk.W)
    room.press("j")
    relaunched = launch(Play(Maze.from_text(ROOM)))
    assert relaunched.session.get_key_label(Walk.W) == "J"
    relaunched.press("a", "j")
    relaunched.wait(0.3)
    assert relaunched.screen.run.state.position == (2, 1)


def test_a_conflict_is_found_and_reset_clears_it(room):
    bindings = room.session.bindings
    start_rebinding(room, Walk.N)
    room.press("h")
    assert bindings.find_conflicts(Walk.N, list_concurrent_actions(Walk.N)) == [PlayAction.HINT]
    room.click("Reset all")
    room.press("return")
    assert bindings.get_inputs(Walk.N) == list(Walk.N.defaults)


@pytest.mark.parametrize(
    ("key", "shadowed_action", "key_label"), [("d", Walk.E, "→"), ("r", PlayAction.RESTART, "")]
)
def test_a_rebound_key_takes_precedence_and_updates_the_hints(
    room, key, shadowed_action, key_label
):
    room.session.bindings.set_inputs({PlayAction.UNDO: [key]})
    room.press("left", "up")
    room.wait(0.5)
    room.press(key)
    room.wait(0.3)
    assert room.screen.run.state.position == (2, 1)
    assert (
        room.session.get_key_label(PlayAction.UNDO),
        room.session.get_key_label(shadowed_action),
    ) == (
        key.upper(),
        key_label,
    )


def test_a_rebound_key_does_not_shadow_its_shifted_shortcut(room):
    room.session.bindings.set_inputs({PlayAction.HINT: ["="]})
    actions = [PlayAction.HINT, PlayAction.ZOOM_IN]
    assert room.session.bindings.match_action(["shift+=", "="], actions) is PlayAction.ZOOM_IN


def test_rebinding_cannot_lock_the_user_out(room):
    bindings = room.session.bindings
    room.press("f10")
    room.click("Keys and buttons")
    room.click("Menus")
    room.click("Up: Keyboard")
    room.press("down")
    assert bindings.get_inputs(Navigate.UP) == list(Navigate.UP.defaults)
    assert "Down" in room.toasts[0]
    room.click("Play")
    for action, button in (("Walk up", "b"), ("Walk down", "start")):
        room.click(f"{action}: Gamepad")
        room.press_buttons(button)
    assert bindings.match_action(["pad:b"], [*Common, *Walk]) is Walk.N
    assert bindings.match_action(["pad:start"], [*Common, *Walk]) is Common.BACK


def test_tab_and_escape_leave_a_text_box_whatever_is_rebound(launch):
    game = launch()
    game.session.bindings.set_inputs({Navigate.NEXT: ["n"], Common.BACK: ["q", "pad:b"]})
    game.click("Tools")
    game.click("Type a matrix")
    game.press("tab")
    assert game.screen.focus.current.text_field is None
    game.press("shift+tab", "escape")
    assert "Levels" in game.labels


def test_the_keyboard_alone_can_unbind_a_key(room):
    start_rebinding(room, Walk.N)
    room.wait(6, frame=0.25)
    assert room.find_widget("Try again").press
    room.press("right", "return")
    assert room.session.bindings.get_inputs(Walk.N, on_pad=False) == []


def test_key_labels_and_conflicts_follow_the_layout(room, monkeypatch):
    monkeypatch.setitem(keyboard.layout, "q", "a")
    monkeypatch.setitem(keyboard.layout, "s", "r")
    assert room.session.get_key_label(Walk.NW) == "A"
    assert room.session.bindings.find_conflicts(Walk.S, list_concurrent_actions(Walk.S)) == [
        PlayAction.RESTART
    ]
    room.post(pygame.KEYMAPCHANGED)
    room.step()
    assert room.session.get_key_label(Walk.NW) == "Q"


def test_punctuation_matches_by_physical_key_on_a_non_latin_layout():
    event = pygame.Event(pygame.KEYDOWN, key=0x431, scancode=pygame.KSCAN_COMMA, mod=0)
    assert "," in keyboard.list_input_names(event)


def test_the_vi_keys_walk_and_conflict_with_nothing(room):
    room.press("f10")
    room.click("Keys and buttons")
    room.click("Use vi keys")
    bindings = room.session.bindings
    assert not any(
        bindings.find_conflicts(action, list_concurrent_actions(action))
        for action in ACTION_GROUPS["Play"]
    )
    room.press("escape", "escape", "h")
    room.wait(0.3)
    assert room.screen.run.state.position == (2, 1)


def test_every_action_can_be_rebound():
    groups = Walk.__base__.__subclasses__()
    listed = {action for page in ACTION_GROUPS.values() for action in page}
    assert listed == {action for group in groups for action in group}
    assert len({action.id for action in listed}) == len(listed)


def move_stick(pads, x, y):
    held = set()
    for axis, value in enumerate((x, y)):
        event = pygame.Event(
            pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=int(value * 32767)
        )
        pressed, released = pads.translate(event)
        held = (held | set(pressed)) - set(released)
    return held


@pytest.mark.parametrize(
    ("eighths", "directions"),
    list(enumerate("right,right down,down,down left,left,left up,up,up right".split(","))),  # noqa: SIM905
)
def test_a_stick_has_eight_directions(eighths, directions):
    angle = eighths * math.pi / 4
    assert move_stick(Gamepads(), math.cos(angle), math.sin(angle)) == {
        f"pad:{direction}" for direction in directions.split()
    }


def test_a_stick_has_a_dead_zone():
    assert move_stick(Gamepads(), 0.3, -0.3) == set()


def test_an_idle_gamepad_does_not_disturb_another():
    pads = Gamepads()
    move_stick(pads, 1, 0)
    jitter = pygame.Event(pygame.CONTROLLERAXISMOTION, instance_id=1, axis=0, value=90)
    assert pads.translate(jitter) == ([], [])
    assert pads.translate(pygame.Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=1)) == ([], [])


def test_unplugging_a_gamepad_releases_its_buttons(room):
    room.post(pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=pygame.CONTROLLER_BUTTON_DPAD_UP)
    room.step()
    assert room.session.controls.held == [Walk.N]
    assert room.session.get_key_label(PlayAction.HINT) == "Y"
    room.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
    room.step()
    assert room.session.controls.held == []


def test_enter_confirms_a_typed_number_before_it_answers_the_dialog(launch):
    game = launch(Edit(Maze.from_text(ROOM)))
    editor = game.screen
    game.press("ctrl+r", "9", "return")
    assert game.screen is not editor
    game.press("return")
    assert game.screen is editor
