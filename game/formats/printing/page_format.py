"""Page sizes and gutters: their notation, and the margins that follow. Lengths are in points."""

import re
from typing import NamedTuple

from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _

PAPERS = {"a4": N_("A4"), "letter": N_("Letter")}

_MM = 72 / 25.4
_UNITS = {"mm": _MM, "cm": 10 * _MM, "in": 72, "inch": 72, "inches": 72, '"': 72, "”": 72}
_NAMED_SIZES = {
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "a6": "105x148mm",
    "b5": "176x250mm",
    "letter": "8.5x11in",
    "legal": "8.5x14in",
}
_NUMBER, _UNIT = r"(\d{1,5}(?:[.,]\d{1,9})?|\.\d{1,9})", f"({'|'.join(_UNITS)})"
_MIN_SIDE, _MAX_SIDE = 75, 1200  # millimetres
_MARGIN = 15 * _MM
# Text sizes suit a page whose shorter side is in this range. Any other is laid out at the nearest
# such size, and scaled.
_MIN_LAYOUT_SIDE, _MAX_LAYOUT_SIDE = 170 * _MM, 216 * _MM


class PageFormat(NamedTuple):
    """A page in layout units, each of which is `scale` points on paper."""

    width: float
    height: float
    gutter: float = 0  # added to the margin at the binding
    scale: float = 1

    @property
    def is_landscape(self) -> bool:
        return self.width > self.height

    def orient(self, landscape: bool) -> "PageFormat":
        width, height = sorted((self.width, self.height), reverse=landscape)
        return self._replace(width=width, height=height)

    def is_left_hand(self, page_index: int) -> bool:
        """Return whether the page at the zero-based `page_index` is bound along its right edge."""
        return bool(self.gutter and page_index % 2)

    def get_content_rect(self, page_index: int = 0) -> tuple[float, float, float, float]:
        """Return the left, top, width and height inside the margins and the gutter."""
        left = _MARGIN + self.gutter * (not self.is_left_hand(page_index))
        return left, _MARGIN, self.width - 2 * _MARGIN - self.gutter, self.height - 2 * _MARGIN


def parse_page_format(paper: str, gutter: str = "0") -> PageFormat:
    """Return the format of `paper` with `gutter`. Raise `MazeError` if either is invalid."""
    width, height = parse_page_size(paper)
    side, gutter_width = min(width, height), parse_gutter(gutter)
    if gutter_width > side / 4:
        message = _("gutter must be at most a quarter of the page, {limit} mm; got {value}.")
        raise MazeError(message.format(limit=int(side / 4 / _MM), value=_format_value(gutter)))
    scale = side / min(max(side, _MIN_LAYOUT_SIDE), _MAX_LAYOUT_SIDE)
    return PageFormat(width / scale, height / scale, gutter_width / scale, scale)


def parse_page_size(paper: str) -> tuple[float, float]:
    """Return the width and height of `paper`, a name or a size such as "6x9in"."""
    text = _normalize(paper)
    match = re.fullmatch(f"{_NUMBER}{_UNIT}?[x×*]{_NUMBER}{_UNIT}", _NAMED_SIZES.get(text, text))
    if not match:
        message = _(
            "paper must be a width and height with a unit, such as 6x9in or 148x210mm, "
            "or one of {names}; got {value}."
        )
        raise MazeError(message.format(names=", ".join(_NAMED_SIZES), value=_format_value(paper)))
    size = _to_points(match[1], match[2] or match[4]), _to_points(match[3], match[4])
    if not all(_MIN_SIDE <= round(side / _MM) <= _MAX_SIDE for side in size):
        message = _("paper must be from {minimum} to {maximum} mm a side; got {value}.")
        raise MazeError(
            message.format(minimum=_MIN_SIDE, maximum=_MAX_SIDE, value=_format_value(paper))
        )
    return size


def parse_gutter(gutter: str) -> float:
    """Return the length `gutter`, such as "0.5in". Only 0 needs no unit."""
    text = _normalize(gutter)
    if text in ("", "0"):
        return 0
    if not (match := re.fullmatch(_NUMBER + _UNIT, text)):
        message = _("gutter must be a length with a unit, such as 0.25in or 6mm; got {value}.")
        raise MazeError(message.format(value=_format_value(gutter)))
    return _to_points(match[1], match[2])


def _normalize(value: object) -> str:
    return "".join(str(value).lower().split())


def _format_value(value: object) -> str:
    return repr(value)[:40]


def _to_points(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * _UNITS[unit]
