"""Converts key events to input names on any layout, and input names to display labels."""

import string
from collections.abc import Iterable
from typing import Any

import pygame

from game.runtime import system
from game.runtime.i18n import N_, _

# SDL scancodes identify physical keys by their US layout character.
US_LAYOUT = {
    **dict(enumerate(string.ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\", pygame.KSCAN_MINUS)),
    **dict(enumerate(";'`,./", pygame.KSCAN_SEMICOLON)),
}
CONTROL = pygame.KMOD_CTRL | (pygame.KMOD_GUI if system.MACOS else 0)
# With Cmd, macOS hides, minimises, quits or closes on these keys, and still passes the press on.
_MACOS_MENU_KEYS = frozenset("hmqw")

_ALT_GR = pygame.KMOD_RALT | pygame.KMOD_MODE
_MODIFIERS = {
    "ctrl": CONTROL,
    "meta": pygame.KMOD_GUI & ~CONTROL,
    "alt": pygame.KMOD_ALT | _ALT_GR,
    "shift": pygame.KMOD_SHIFT,
}
_PUNCTUATION = frozenset("-=[],./")  # the symbols in default shortcuts
_KEY_LABELS = {
    "escape": "Esc",
    "return": "Enter",
    "delete": "Del",
    "page_up": "PgUp",
    "page_down": "PgDn",
    "space": N_("Space"),
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "-": "−",
}
_CHARACTERS = range(0x21, 0x530)  # Latin, Greek and Cyrillic

layout: dict[str, str] = {}  # US layout character -> that key's character in this layout


def read_layout() -> None:
    # pygame has no call that gives the scancode of a character. But a ScancodeWrapper is indexed
    # by character and looks up by scancode, so one that holds 0, 1, 2... gives the scancode.
    scancodes: Any = range(len(pygame.key.get_pressed()))
    scancode_of = pygame.key.ScancodeWrapper(scancodes)
    printed: dict[int, str] = {scancode_of[code]: chr(code) for code in _CHARACTERS}
    layout.update({name: printed.get(scancode, name) for scancode, name in US_LAYOUT.items()})


def resolve_physical_key(name: str) -> str:
    """Convert a physical binding, such as `@w`, to that key's name in the current layout."""
    modifiers, at, physical = name.rpartition("@")
    if not at or physical not in layout:
        return name
    return modifiers + (physical if _is_foreign(physical, layout[physical]) else layout[physical])


def _is_foreign(physical: str, printed: str) -> bool:
    """Return whether shortcuts use the US name `physical`: for digits and non-Latin keys."""
    return physical.isdigit() or not printed.isascii()


def needs_text_input() -> bool:
    """Return whether the next key may type a shortcut's symbol, like Shift+7 for a German `/`.

    SDL reports a key's character only while text input is on. It is otherwise off, because an input
    method would consume W, A, S and D.
    """
    modified = pygame.key.get_mods() & (pygame.KMOD_SHIFT | pygame.KMOD_ALT | _ALT_GR)
    return bool(modified) and not _PUNCTUATION.issubset(layout.values())


def is_system_shortcut(event: pygame.Event) -> bool:
    """Return whether the operating system handles `event`, in which case Clew ignores it."""
    command = event.mod & pygame.KMOD_GUI and not event.mod & pygame.KMOD_SHIFT
    return system.MACOS and bool(command) and pygame.key.name(event.key) in _MACOS_MENU_KEYS


def list_input_names(event: pygame.Event) -> list[str]:
    """Return the input names that the key `event` can match, the most specific first.

    Each includes the held modifiers, except those that were needed to type a symbol.
    """
    name = pygame.key.name(event.key, use_compat=True).replace(" ", "_")
    if event.key in _CHARACTERS and chr(event.key).isprintable():
        name = chr(event.key)
    if (modifier := name.removeprefix("left_").removeprefix("right_")) in _MODIFIERS:
        return [modifier]
    names = [name or f"key{event.scancode}"]
    if physical := US_LAYOUT.get(event.scancode):
        foreign = not name or _is_foreign(physical, name)
        names = [f"@{physical}", *([physical] if foreign else []), *names]
    prefix = "".join(f"{held}+" for held, mask in _MODIFIERS.items() if event.mod & mask)
    symbol = _get_typed_symbol(event, name) if prefix and physical else ""
    return [*symbol, *(prefix + name for name in names)]


def strip_modifiers(modifiers: Iterable[str], name: str) -> str:
    """Remove `modifiers` from the input `name`: `ctrl+shift+z` without `shift` is `ctrl+z`."""
    for modifier in modifiers:
        name = name.replace(f"{modifier}+", "", 1)
    return name


def _get_typed_symbol(event: pygame.Event, printed: str) -> str:
    """Return the digit or punctuation that `event` typed with Shift or AltGr, or ""."""
    typed: str = getattr(event, "unicode", "")
    if typed and typed != printed and typed in string.punctuation + string.digits:
        return typed
    only_shift = not event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI | _MODIFIERS["alt"])
    return "+" if printed == "=" and only_shift else ""  # text input is off on a US keyboard


def format_key(name: str) -> str:
    """Return the display label of a key: `Ctrl+Z` for `ctrl+z`."""
    modifier, plus, rest = name.partition("+")
    if system.MACOS and modifier == "ctrl":
        return f"{'Ctrl' if rest in _MACOS_MENU_KEYS else 'Cmd'}{plus}{format_key(rest)}"
    if plus and modifier in _MODIFIERS:
        return f"{format_key(modifier)}+{format_key(rest)}"
    if len(name) == 3 and name[0] == "[":
        return _("Num {key}").format(key=name[1])
    name = layout.get(name[1], name[1]) if len(name) == 2 and name[0] == "@" else name
    return _(_KEY_LABELS[name]) if name in _KEY_LABELS else name.replace("_", " ").title()
