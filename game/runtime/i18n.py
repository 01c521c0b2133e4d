"""Message translation. Translate at display time, since the language can change at run time."""

import gettext
import locale
import os

from game.runtime.resources import ASSETS

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}

_catalogue = gettext.NullTranslations()
_language = "en"


def detect_system_language() -> str:
    """Return the first of the user's preferred languages that is in `LANGUAGES`, or "en"."""
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    preferred = next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)
    for name in preferred.lower().split(":"):
        if name.startswith(("zh", "chinese")):  # Windows locale names are English words
            return "zh_CN"
        if name.startswith("en"):
            break
    return "en"


def set_language(code: str) -> None:
    """Select the language `code`, a key of `LANGUAGES`, or the system's if `code` is empty."""
    global _catalogue, _language
    _language = code or detect_system_language()
    _catalogue = load_catalogue(_language)


def load_catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("clew", ASSETS / "locale", [code], fallback=True)


def get_language() -> str:
    return _language


def _(message: str) -> str:
    return _catalogue.gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Translate `message` in the sense that `context` identifies."""
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:  # noqa: N802 (gettext's own name for this)
    """Mark the constant `message` for extraction; translate it with `_` at display time."""
    return message
