"""The dialogs for a new level's size, and for resizing."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

import pygame

from game.editing import layout
from game.editing.box import Box
from game.editing.changes import Margins
from game.maze.limits import MAX_SIDE
from game.runtime.i18n import N_, _
from game.scenes.edit.context import EditorContext
from game.ui import ROW_HEIGHT, Area, Close, Dialog, Reply, Session, Ui
from game.view import render_thumbnail

_SIDES = range(1, MAX_SIDE + 1)
_GAP = 8
_PREVIEW_PIXELS = 480


class NewDialog(Dialog):
    heading = N_("New level")

    def __init__(
        self, session: Session, shape: tuple[int, int], on_done: Callable[[int, int], Reply]
    ) -> None:
        super().__init__(session)
        self._shape = list(shape)
        self._on_done = on_done
        self.focus.move_to(0)

    def measure_content(self, ui: Ui) -> tuple[float, float]:
        return 380, 3 * ROW_HEIGHT + _GAP + 20

    def draw_content(self, ui: Ui, area: Area) -> None:
        for axis, label in enumerate((_("Rows"), _("Columns"))):
            change = partial(self._shape.__setitem__, axis)
            ui.draw_number(
                area.cut_top(ROW_HEIGHT, _GAP), label, self._shape[axis], _SIDES, change, key=axis
            )
        create = partial(Close, partial(self._on_done, *self._shape))
        ui.draw_dialog_buttons(area, {_("Create"): create, _("Cancel"): Close})


class ResizeDialog(Dialog):
    """Sets each side's margin independently. Typing a size adjusts the bottom or right margin."""

    heading = N_("Resize")

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(editor.session)
        self._draft = draft = editor.draft
        self._selection = editor.tools.selection
        self._margins = Margins()
        self._move_wall = True
        shrink = _PREVIEW_PIXELS / max(draft.box.shape)
        size = math.ceil(draft.box.right * shrink), math.ceil(draft.box.bottom * shrink)
        picture = render_thumbnail(draft.symbols, size, editor.style)
        self._scale_preview = lru_cache(1)(partial(pygame.transform.smoothscale, picture))
        self.focus.move_to("bottom size")

    def measure_content(self, ui: Ui) -> tuple[float, float]:
        return 660, 8 * ROW_HEIGHT + 6 * _GAP + 28

    def draw_content(self, ui: Ui, area: Area) -> None:
        footer = area.cut_bottom(ROW_HEIGHT, gap=16)
        controls = area.cut_left(310, gap=24)
        frame = self._margins.expand_box(self._draft.box)
        self._draw_sizes(ui, controls, frame)
        self._draw_sides(ui, controls.inset(top=8), frame)
        label = _("Move the outer wall too")
        ui.draw_toggle(controls.cut_bottom(ROW_HEIGHT), label, self._move_wall, self._set_move_wall)
        self._draw_preview(ui, area, frame)
        ui.draw_dialog_buttons(footer, {_("Resize"): self._resize, _("Cancel"): Close})

    def _draw_sizes(self, ui: Ui, area: Area, frame: Box) -> None:
        labels = {"bottom": _("Rows"), "right": _("Columns")}
        for (side, label), size in zip(labels.items(), frame.shape, strict=True):
            change = partial(self._set_margin, side, getattr(self._margins, side) - size)
            ui.draw_number(
                area.cut_top(ROW_HEIGHT, _GAP), label, size, _SIDES, change, key=f"{side} size"
            )

    def _draw_sides(self, ui: Ui, area: Area, frame: Box) -> None:
        rows, cols = frame.shape
        for side, label, size in (
            ("top", _("Add above"), rows),
            ("bottom", _("Add below"), rows),
            ("left", _("Add on the left"), cols),
            ("right", _("Add on the right"), cols),
        ):
            margin = getattr(self._margins, side)
            allowed = range(margin - size + _SIDES.start, margin - size + _SIDES.stop)
            change = partial(self._set_margin, side, 0)
            ui.draw_number(area.cut_top(ROW_HEIGHT, _GAP), label, margin, allowed, change, key=side)

    def _draw_preview(self, ui: Ui, area: Area, frame: Box) -> None:
        """Draw the level's thumbnail with the outline of `frame`, its new bounds."""
        old = self._draft.box
        union = Box(*map(min, old[:2], frame[:2]), *map(max, old[2:], frame[2:]))
        ui.draw_panel(area, ui.theme.background)
        inner = area.inset(16)
        tile = min(inner.height / union.shape[0], inner.width / union.shape[1])
        whole = inner.centre(union.shape[1] * tile, union.shape[0] * tile)

        def get_box_area(box: Box) -> Area:
            top, left = (box.top - union.top) * tile, (box.left - union.left) * tile
            piece = whole.inset(left=left, top=top)
            piece.rect.size = (
                max(ui.to_pixels(box.shape[1] * tile), 2),
                max(ui.to_pixels(box.shape[0] * tile), 2),
            )
            return piece

        ui.fill(get_box_area(frame), ui.theme.control, 0)
        ui.draw_image(get_box_area(old), self._scale_preview(get_box_area(old).rect.size))
        ui.draw_outline(get_box_area(frame).inset(-2), ui.theme.accent, 3, width=2)

    def _set_margin(self, side: str, offset: int, value: int) -> None:
        self._margins = self._margins._replace(**{side: value + offset})

    def _set_move_wall(self, move_wall: bool) -> None:
        self._move_wall = move_wall

    def _resize(self) -> Reply:
        layout.resize(self._draft, self._margins, move_wall=self._move_wall)
        self._selection.select(None)
        return Close()
