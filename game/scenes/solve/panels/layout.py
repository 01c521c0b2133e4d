"""Divides a search's panel, when it stands beside others, so that its board is large."""

from typing import NamedTuple

from game.scenes.solve.panels.explanation import LISTING_LINE_COUNT, LOOP_BODY, get_code_height
from game.scenes.solve.panels.frontier_view import STRIP_HEIGHT
from game.ui import Area

GAP, PAD = 10, 12
_SENTENCE_HEIGHT = 46
_WIDE_LAYOUT_WIDTH = 540  # points; from this width, the pseudocode is beside the sentence
_BOARD_MARGINS = 56, 90  # points (x, y), for margins, rulers, the heading and the legend
_MIN_TILE_SIZE_RATIO = 0.85  # of the largest tile size; smaller tiles may allow more text


class PanelLayout(NamedTuple):
    beside: float  # the width of the frontier beside the board, or 0 for a strip below it
    below: float  # the height under the board

    def get_tile_size(self, panel: Area, shape: tuple[int, ...]) -> float:
        width = panel.width - self.beside - _BOARD_MARGINS[0]
        height = panel.height - self.below - _BOARD_MARGINS[1]
        return min(width / shape[1], height / shape[0])


def choose_layout(
    panel: Area, shape: tuple[int, ...], frontier_width: float, min_below: float
) -> PanelLayout:
    """Return the layout with the most text whose tiles are nearly as large as any layout's.

    `shape` is the maze's, and at least `min_below` points stay under the board.
    """
    layouts = []
    for lines in (LISTING_LINE_COUNT, len(LOOP_BODY)):
        text_height = (
            get_code_height(lines)
            + PAD
            + (0 if panel.width >= _WIDE_LAYOUT_WIDTH else _SENTENCE_HEIGHT)
        )
        layouts += [
            PanelLayout(frontier_width, max(text_height, min_below)),
            PanelLayout(0, max(text_height + STRIP_HEIGHT + GAP, min_below)),
        ]
    sizes = [max(layout.get_tile_size(panel, shape), 0) for layout in layouts]
    threshold = _MIN_TILE_SIZE_RATIO * max(sizes)
    return next(layout for layout, size in zip(layouts, sizes, strict=True) if size >= threshold)


def split_explanation_area(area: Area) -> tuple[Area, Area]:
    """Return the areas of the sentence and of the pseudocode."""
    if area.width + 2 * PAD >= _WIDE_LAYOUT_WIDTH:
        code = area.cut_right(max(area.width * 0.62, 360), gap=PAD)
        return area.inset(top=4), code
    return area.cut_top(_SENTENCE_HEIGHT), area
