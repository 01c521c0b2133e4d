"""A sentence above the boards: the quiz's question, or the verdict on an answer or a solver."""

from typing import Literal, NamedTuple

from game.scenes.solve.panels.explanation import draw_sentence
from game.ui import Area, Ui
from game.ui.actions import Action

_STYLES = {"question": ("quiz", "accent"), "right": ("check", "good"), "wrong": ("warning", "bad")}
_TALL_LAYOUT_HEIGHT = 480  # points; with this much available, the banner is taller


class Banner(NamedTuple):
    text: str
    kind: Literal["question", "right", "wrong"] = "question"
    buttons: tuple[tuple[str, Action], ...] = ()  # each with its label


def draw_banner(ui: Ui, area: Area, banner: Banner) -> None:
    """Draw `banner`, cut off the top of `area`."""
    icon, colour = _STYLES[banner.kind][0], getattr(ui.theme, _STYLES[banner.kind][1])
    row = area.cut_top(58 if area.height >= _TALL_LAYOUT_HEIGHT else 46, gap=8)
    ui.draw_panel(row, outline=colour)
    row = row.inset(12, 3)
    ui.draw_icon(row.cut_left(24, gap=10), icon, 24, colour)
    for label, action in reversed(banner.buttons):
        button_area = row.cut_right(ui.measure_button(label, size=14) - 8, gap=6)
        ui.draw_button(
            button_area.centre(button_area.width, 32),
            label,
            action,
            size=14,
            key=("banner", action),
        )
    draw_sentence(ui, row, banner.text, 19, centred=True)
