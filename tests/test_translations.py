import gettext
import re

import pytest

from assets.make_translations import CATALOGUES, extract_messages, read_catalogue
from game import cli
from game.runtime import i18n
from game.runtime.resources import find_font_file
from game.runtime.shaping import load_font
from game.view import fonts

for_each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parts[-3])


def find_placeholders(text):
    return set(re.findall(r"\{\w+(?::[^}]*)?\}|%(?:\(\w+\))?[sr]", text))


def translate_message(compiled, text):
    if text.pluralizable:
        return compiled.ngettext(*text.id, 2)
    return compiled.pgettext(text.context, text.id) if text.context else compiled.gettext(text.id)


def test_every_language_has_a_catalogue():
    assert {"en", *(path.parts[-3] for path in CATALOGUES)} == set(i18n.LANGUAGES)


@for_each_catalogue
def test_every_text_is_translated_and_compiled(path):
    catalogue = read_catalogue(path)
    with path.with_suffix(".mo").open("rb") as stream:
        compiled = gettext.GNUTranslations(stream)
    for text in extract_messages():
        if not text.id:  # the header
            continue
        entry = catalogue.get(text.id, text.context)
        translation = entry and (entry.string[0] if entry.pluralizable else entry.string)
        assert translation, f"{text.id!r} is missing; run python -m assets.make_translations"
        assert translation == translate_message(compiled, text), (
            "run python -m assets.make_translations"
        )
        source = text.id[1] if text.pluralizable else text.id
        assert find_placeholders(translation) == find_placeholders(source), source


@for_each_catalogue
def test_no_translation_shows_a_box(path):
    """The bundled font must have each character, since a computer may have no fallback for it."""
    font = load_font(find_font_file("NotoSansSC-Regular.otf"))
    characters = {"\N{THAI CHARACTER KO KAI}", *path.read_text(encoding="utf-8")} - {"\n"}
    missing = {char for char in characters if not font.get_nominal_glyph(ord(char))}
    assert missing == {"\N{THAI CHARACTER KO KAI}"}


@pytest.mark.parametrize("room", range(100, 200, 7))
def test_no_line_begins_or_ends_with_stray_punctuation(room):
    text = "加入(1,2)，它是出口（持有钥匙）。与“Test”冲突：步数为14。"  # noqa: RUF001
    lines = fonts.wrap(text, room, 16)
    assert "".join(lines) == text
    assert not any(line[0] in "，。：）”" or line[-1] in "（“" for line in lines)  # noqa: RUF001


def test_argparse_speaks_the_language_too(monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    assert cli.main(["solve", "--help"]) == 0
    assert capsys.readouterr().out.startswith("用法")
    assert cli.main(["solve"]) == 2
    assert "缺少必需的参数" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("variables", "title"),
    [
        ({"LANGUAGE": "fr:zh_CN"}, "菜单 - Clew"),
        ({"LANG": "zh_CN.UTF-8"}, "菜单 - Clew"),
        ({"LANGUAGE": "en:zh", "LANG": "zh_CN.UTF-8"}, "Menu - Clew"),
        ({"LANG": "de_DE.UTF-8"}, "Menu - Clew"),
    ],
)
def test_the_language_follows_the_system(launch, monkeypatch, variables, title):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert launch().title == title


def test_the_language_changes_while_running(launch):
    driver = launch()
    driver.press("f10", "left")
    assert driver.title == "菜单 - Clew"
    assert "语言" in driver.labels
