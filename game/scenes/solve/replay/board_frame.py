"""The frame around a board, with row and column numbers."""

from game.ui import Area, Ui
from game.view import Camera, fonts

_FONT_SIZE = 11
_STRIDES = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)


def draw_board_frame(ui: Ui, area: Area, camera: Camera) -> None:
    """Draw the frame in `area`, and set `camera.viewport` to its interior for the board."""
    ui.fill(area, ui.theme.background, 8)
    width, height = (ui.measure_text(str(size - 1), _FONT_SIZE) for size in reversed(camera.shape))
    camera.viewport = area.inset(4, left=height + 3, top=_FONT_SIZE + 2).rect
    ui.draw_cached(
        _draw_numbers, area, camera, width, state=(camera.board_rect, camera.viewport.copy())
    )


def _draw_numbers(ui: Ui, area: Area, camera: Camera, width: float) -> None:
    board, scale, (rows, cols) = camera.board_rect, camera.scale, camera.get_visible_slices()
    visible_rect, colour = camera.viewport.clip(board), ui.theme.muted
    labels = []
    for row in _choose_labelled_indices(rows, scale, ui.to_pixels(_FONT_SIZE + 4)):
        if visible_rect.top <= (y := board.top + (row + 0.5) * scale) <= visible_rect.bottom:
            label = fonts.render(str(row), ui.to_pixels(_FONT_SIZE), colour)
            labels.append(
                (label, label.get_rect(right=visible_rect.left - ui.to_pixels(3), centery=y))
            )
    for col in _choose_labelled_indices(cols, scale, ui.to_pixels(width + 5)):
        if visible_rect.left <= (x := board.left + (col + 0.5) * scale) <= visible_rect.right:
            label = fonts.render(str(col), ui.to_pixels(_FONT_SIZE), colour)
            labels.append(
                (label, label.get_rect(centerx=x, bottom=visible_rect.top).clamp(area.rect))
            )
    ui.surface.fblits(labels)


def _choose_labelled_indices(visible: slice, scale: float, label_size: int) -> range:
    """Return every index in `visible` if labels of `label_size` pixels fit, else multiples of a
    stride.
    """
    min_spacing = label_size if scale >= label_size / 2 else 3 * label_size
    stride = next((stride for stride in _STRIDES if stride * scale >= min_spacing), _STRIDES[-1])
    return range(-(-visible.start // stride) * stride, visible.stop, stride)
