"""Paths of bundled files: inside the package when installed, beside it in a checkout."""

import sys
from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
LEVELS = _ROOT / "levels"
# The fonts that Clew uses. The stand-alone app holds only these of pygame_gui's many.
FONTS = (
    "FiraCode-Regular.ttf",
    "NotoSans-Bold.ttf",
    "NotoSans-Regular.ttf",
    "NotoSansSC-Bold.otf",
    "NotoSansSC-Regular.otf",
)


def find_font_file(name: str) -> Path:
    """Return the path of the font `name`, one of `FONTS`, without importing pygame."""
    assert name in FONTS
    if getattr(sys, "frozen", False):
        return ASSETS / "fonts" / name
    spec = find_spec("pygame_gui")
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).parent / "data" / name
