"""The board's colours, from assets/palettes.toml."""

import tomllib
from collections.abc import Mapping
from functools import cache

from game.runtime.i18n import N_
from game.runtime.resources import ASSETS

_PALETTES = tomllib.loads((ASSETS / "palettes.toml").read_text("utf-8"))

THEMES: tuple[str, ...] = tuple(_PALETTES["themes"])
WORLDS: tuple[str, ...] = tuple(_PALETTES["worlds"])
YARNS = {  # each with its title, from the plainest to the fanciest
    "gold": N_("Gold"),
    "crimson": N_("Crimson"),
    "sky": N_("Sky"),
    "moss": N_("Moss"),
    "violet": N_("Violet"),
    "candy": N_("Candy"),
    "bee": N_("Bumblebee"),
    "ladybird": N_("Ladybird"),
    "midnight": N_("Midnight"),
    "rainbow": N_("Rainbow"),
}


@cache
def get_palette(
    theme: str, world: str, yarn: str = "gold", surround: str = "backdrop"
) -> Mapping[str, str]:
    """Return the `#rrggbb` value of each colour name for `theme`, `world` and `yarn`.

    The colour named `surround` replaces "backdrop", which shows outside the board's outer walls.
    """
    palette = {
        **_PALETTES["shared"],
        **_PALETTES["themes"][theme],
        **_PALETTES["worlds"][world][theme],
        **_PALETTES["yarns"][yarn]["colours"],
        "thread": _PALETTES["yarns"][yarn]["thread"][theme],
    }
    return palette | {"backdrop": palette[surround]}


def get_yarn_pattern(yarn: str) -> str:
    return str(_PALETTES["yarns"][yarn]["pattern"])
