import pygame
from hypothesis import given
from hypothesis import strategies as st

from game.ui import TextField
from game.view import fonts

KEYS = ["left", "right", "up", "down", "home", "end", "backspace", "delete", "return", "ctrl+a"]
EDITS = st.lists(st.text(max_size=5) | st.tuples(st.sampled_from(KEYS), st.booleans()), max_size=40)


@given(EDITS, st.booleans())
def test_any_edits_keep_the_text_printable_and_can_be_undone(edits, multiline):
    field = TextField("start", multiline=multiline, limit=30)
    for edit in edits:
        field.insert(edit) if isinstance(edit, str) else field.handle_key(*edit)
        assert 0 <= field.selection.start <= field.selection.stop <= len(field.text) <= 30
        assert "\0" not in field.text
        assert multiline or "\n" not in field.text
    for _ in edits:
        field.handle_key("ctrl+z", False)
    assert field.text == "start"


def open_matrix(launch):
    driver = launch()
    driver.click("Tools")
    driver.click("Type a matrix")
    return driver, driver.screen.field


def test_an_input_method_shows_its_composition_and_keeps_its_keys(launch):
    driver, field = open_matrix(launch)
    driver.type("1")
    driver.post(pygame.TEXTEDITING, text="mi gong", start=0, length=0)
    driver.press("backspace", "escape")
    assert (field.text, field.composition) == ("1", "mi gong")
    driver.type("迷宫")
    assert (field.text, field.composition) == ("1迷宫", "")


def test_dragging_selects_and_typing_replaces(launch):
    driver, field = open_matrix(launch)
    driver.type("000\n111")
    box = driver.screen.focus.current.rect
    driver.drag((box.x + 2, box.y + 18), (box.x + 200, box.y + 18))
    driver.type("1")
    assert field.text == "1\n111"


def test_the_wheel_scrolls_and_preserves_the_selection(launch):
    driver, field = open_matrix(launch)
    driver.paste("0 0\n" * 100)
    driver.press("ctrl+a")
    bottom, box = field.first_row, driver.screen.focus.current.rect
    for _ in range(10):
        driver.scroll_wheel(box.center, 0.1)  # as a touchpad does
    assert (round(field.first_row), field.selection) == (bottom - 3, slice(0, 400))
    driver.press("right")
    assert field.first_row == bottom


def test_monospaced_text_keeps_its_columns_and_has_no_ligatures():
    def render_alpha(text):
        return pygame.surfarray.array_alpha(fonts.render(text, 16, "white", mono=True))

    column = fonts.measure_width("0", 16, mono=True)
    for line in ("...", "###", "->-", "┌─█"):
        assert fonts.measure_width(line, 16, mono=True) == 3 * column
    for char in ".#":
        assert (
            render_alpha(char * 3)[column + 2 : 2 * column - 2]
            == render_alpha(char)[2 : column - 2]
        ).all()


def test_invalid_clipboard_text_is_replaced(launch, monkeypatch):
    driver, field = open_matrix(launch)
    driver.session.copy_text("a\0\udc80")
    assert driver.session.read_clipboard() == "a ?"
    monkeypatch.setattr(pygame.scrap, "get_text", b"01\xff".decode)
    driver.press("ctrl+v")
    assert field.text == "01\N{REPLACEMENT CHARACTER}"


def test_a_gamepad_types_through_the_on_screen_keyboard(launch):
    driver, field = open_matrix(launch)
    driver.press_buttons("a", "a", "right", "a", "b")
    assert field.text == "12"
