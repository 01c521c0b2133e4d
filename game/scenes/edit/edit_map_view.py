"""Draws the edit map and the locks on the board, and the map's legend below it."""

import numpy as np
import pygame

from game import art
from game.analysis.edits import Evaluation
from game.art.interface import Theme
from game.editing import edit_map
from game.editing.edit_map import EditMapResult
from game.maze import Position
from game.runtime.i18n import N_, _
from game.ui import Area, Ui
from game.ui.widgets.focus import Hotspot
from game.view import BoardStyle, Camera, TintLayer, fonts, sprites
from game.view.cache import surface_cache

LEGEND_HEIGHT = 44
MIN_BADGE_SCALE = 16  # pixels per tile; smaller tiles are tinted instead

_MIN_NUMBER_SCALE, _MAX_BADGE_PIXELS = 24, 72
_CORNER_SIZE = 0.42  # of a tile
_SHAPES = {
    edit_map.UNCHANGED: "unchanged",
    edit_map.LONGER: "longer",
    edit_map.SHORTER: "shorter",
    edit_map.UNWINNABLE: "unwinnable",
    edit_map.NOT_CHECKED: "unchecked",
}
# The fields of `Theme` that colour each shape.
_COLOURS = {
    "unchanged": "muted",
    "longer": "good",
    "shorter": "bfs",
    "unwinnable": "bad",
    "unchecked": "muted",
    "unique": "accent",
    "lock": "text",
}
_LEGEND = {
    "longer": N_("Longer"),
    "shorter": N_("Shorter"),
    "unchanged": N_("Same par"),
    "unwinnable": N_("No way out"),
    "unique": N_("One solution"),
}


class EditMapView:
    def __init__(self, result: EditMapResult) -> None:
        self.result = result
        self._tints = TintLayer(lambda rows, cols: result.kinds[rows, cols], [(0, 0, 0, 0)])

    def get_tint_layer(self, theme: Theme) -> TintLayer:
        """Return the map as colours alone, for tiles that are too small for badges."""
        colours = [pygame.Color(getattr(theme, _COLOURS[shape])) for shape in _SHAPES.values()]
        alphas = [40 if shape == "unchanged" else 200 for shape in _SHAPES.values()]
        tints = [(*colour.rgb, alpha) for colour, alpha in zip(colours, alphas, strict=True)]
        self._tints.colours, self._tints.version = [(0, 0, 0, 0), *tints], self.result.done_count
        return self._tints

    def draw_badges(self, ui: Ui, camera: Camera) -> None:
        result, pixels = self.result, min(int(camera.scale), _MAX_BADGE_PIXELS)
        base, badges = result.base or Evaluation(None, 0), []
        for position, point in _list_visible(camera, result.kinds, pixels):
            evaluation = result.get_evaluation(position) or base
            shape = _SHAPES[result.kinds[position]]
            text = "?" if shape == "unchecked" else ""
            if evaluation.par and evaluation.par != base.par and pixels >= _MIN_NUMBER_SCALE:
                text = f"{evaluation.par - base.par:+}" if base.par else str(evaluation.par)
            is_unique = evaluation.solutions == 1 and evaluation != base
            badges.append((_render_badge(shape, text, is_unique, pixels, ui.theme), point))
        ui.surface.fblits(badges)


def draw_locks(ui: Ui, camera: Camera, mask: np.ndarray) -> None:
    """Draw a padlock in the top left corner of each visible tile of `mask`."""
    pixels = int(camera.scale)
    image = _render_shape(
        "lock", max(round(min(pixels, _MAX_BADGE_PIXELS) * _CORNER_SIZE), 7), ui.theme
    )
    ui.surface.fblits([(image, point) for _position, point in _list_visible(camera, mask, pixels)])


def draw_legend(ui: Ui, area: Area, readout: str) -> None:
    row = area.cut_top(LEGEND_HEIGHT / 2)
    for shape, label in _LEGEND.items():
        size = 15 if shape == "unique" else 24
        ui.draw_image(row.cut_left(22), _render_shape(shape, ui.to_pixels(size), ui.theme))
        row.cut_left(ui.draw_text(row, _(label), 13, ui.theme.muted) + 8)
    ui.add_hotspot(Hotspot(area.rect, readout, "edit map readout", focusable=False))
    ui.draw_fitted_text(area.inset(left=4), readout, 14, bold=True)


def _list_visible(
    camera: Camera, grid: np.ndarray, pixels: int
) -> list[tuple[Position, tuple[int, int]]]:
    """Return each visible non-zero position of `grid`, and the corner of a square centred on it."""
    rows, cols = camera.get_visible_slices()
    positions = np.argwhere(grid[rows, cols]) + np.array((rows.start, cols.start))
    points = ((positions[:, ::-1] + 0.5) * camera.scale - pixels / 2).astype(int)
    points += camera.board_rect.topleft
    return list(zip(map(tuple, positions.tolist()), map(tuple, points.tolist()), strict=True))


@surface_cache
def _render_shape(shape: str, pixels: int, theme: Theme) -> pygame.Surface:
    svg = art.get_part("sprites/edits", shape).replace("var(--edge)", theme.on_accent)
    svg = svg.replace("var(--tint)", getattr(theme, _COLOURS[shape]))
    return sprites.render(svg, pixels, BoardStyle())


@surface_cache
def _render_badge(
    shape: str, text: str, is_unique: bool, pixels: int, theme: Theme
) -> pygame.Surface:
    """Return `shape` with `text` on it, `pixels` wide, and with a star if `is_unique`."""
    image = _render_shape(shape, pixels, theme).copy()
    if text:
        size = round(pixels * min(0.36, 0.78 / len(text)))
        label = fonts.render(text.replace("-", "\N{MINUS SIGN}"), size, theme.on_accent, bold=True)
        label = label.subsurface(label.get_bounding_rect())
        image.blit(label, label.get_rect(center=image.get_rect().center))
    if is_unique:
        star = _render_shape("unique", round(pixels * _CORNER_SIZE), theme)
        anchor = "center" if shape == "unchanged" else "topright"
        image.blit(star, star.get_rect(**{anchor: getattr(image.get_rect(), anchor)}))
    return image
