"""The options of an export."""

import os
from dataclasses import dataclass
from typing import Any

from game import art
from game.formats.printing.page_format import PAPERS, PageFormat, parse_page_format
from game.generators.options import check_choice
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _

STYLES = {"art": N_("The game's art"), "lines": N_("Thin lines")}
PER_PAGE = (1, 2, 4, 6)
ORIENTATIONS = {
    "auto": N_("To suit the maze"),
    "portrait": N_("Portrait"),
    "landscape": N_("Landscape"),
}
LINE_WIDTHS = {"thin": N_("Thin"), "medium": N_("Medium"), "thick": N_("Thick")}

_WEIGHTS = {"thin": 0.5, "medium": 1.0, "thick": 2.0}


@dataclass(frozen=True)
class ExportOptions:
    """Options for any format. `ExportFormat.options` lists those that a format uses."""

    solution: bool = False
    style: str = "art"
    theme: str = "light"
    world: str | None = None  # by default, the level's own
    line_width: str = "medium"
    paper: str = "a4"  # a name, or a width and height such as "6x9in"
    gutter: str = "0"  # the extra margin at the binding, such as "0.25in"
    per_page: int = 1
    orientation: str = "auto"
    cover: bool = False
    cover_picture: str | os.PathLike[str] | None = None  # an image file; it implies `cover`
    full_cover: bool = False  # `cover_picture` fills the page, without text
    name_line: bool | None = None  # by default, only where there is no cover
    sort: bool = False  # the easiest maze first
    walls_only: bool = False  # leave out whatever the format cannot hold
    title: str | None = None  # of the book or pack, or else of the one maze
    author: str | None = None

    def __post_init__(self) -> None:
        known: dict[str, Any] = {
            "style": STYLES,
            "theme": art.THEMES,
            "line_width": LINE_WIDTHS,
            "per_page": PER_PAGE,
            "orientation": ORIENTATIONS,
        }
        for name, choices in known.items():
            check_choice(name, getattr(self, name), choices)
        if self.world is not None:
            check_choice("world", self.world, art.WORLDS)
        parse_page_format(self.paper, self.gutter)
        if self.cover_picture is not None:
            object.__setattr__(self, "cover", True)
        elif self.full_cover:
            raise MazeError(_("A full cover needs a cover picture."))

    @property
    def page_formats(self) -> list[PageFormat]:
        """The page's format in each permitted orientation, the default first.

        Only A4 and Letter without a gutter may rotate, as a bound book has one orientation.
        """
        page = parse_page_format(self.paper, self.gutter)
        if self.orientation != "auto":
            return [page.orient(self.orientation == "landscape")]
        can_rotate = self.paper.lower() in PAPERS and not page.gutter
        return [page, page.orient(True)] if can_rotate else [page]

    @property
    def line_weight(self) -> float:
        """The walls' width, as a multiple of the default."""
        return _WEIGHTS[self.line_width]
