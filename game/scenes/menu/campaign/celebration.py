"""The base class of the endings: animation clock, fanfare, confetti and statistics."""

from collections.abc import Sequence
from typing import NamedTuple

from game.scenes.menu.page import MenuPage
from game.ui import Area, Command, Leave, Reply, Session, Ui
from game.ui.actions import Action, Common, Navigate
from game.view import Camera, Particles

_CONFETTI_SHAPE = (12, 20)  # rows and columns of the confetti's virtual board
_BURST_POSITIONS = ((5, 6), (4, 14), (3, 10), (6, 3), (5, 17))
_BURST_INTERVAL = 0.7
_COUNTING_SECONDS = 1.5


class Statistic(NamedTuple):
    icon: str  # "star", "medal" or an icon's name
    label: str
    value: int
    maximum: int = 0


class Celebration(MenuPage):
    """An animated ending page. Its buttons are enabled from the first frame."""

    duration = 4.0  # seconds until the animation ends

    def __init__(self, session: Session, fanfare: str) -> None:
        super().__init__(session)
        self.elapsed = self.duration if session.settings.reduced_motion else 0.0
        self._camera, self._confetti = Camera(_CONFETTI_SHAPE), Particles()
        self._burst_count = 0
        session.play_sound(fanfare)

    def get_commands(self) -> dict[Action, Command]:
        return {**super().get_commands(), Common.BACK: Leave}

    def update(self, seconds: float) -> Reply:
        self.elapsed += seconds
        self._confetti.update(seconds)
        if self._burst_count * _BURST_INTERVAL < self.elapsed < self.duration - 1:
            self._confetti.emit_confetti(
                _BURST_POSITIONS[self._burst_count % len(_BURST_POSITIONS)],
                self.session.get_style(),
            )
            self._burst_count += 1
        self.animating = self.elapsed < self.duration or self._confetti.active
        return super().update(seconds)

    def get_eased_progress(self, start: float, seconds: float) -> float:
        """Return smoothstep progress, 0 to 1, through the `seconds` that begin at `start`."""
        fraction = min(max((self.elapsed - start) / seconds, 0), 1)
        return fraction * fraction * (3 - 2 * fraction)

    def draw_footer(self, ui: Ui, area: Area) -> Area:
        """Draw the key bar in `area`, and return the area of the page above it."""
        page = area.inset(24, 12).centre(1300, 860)
        ui.draw_key_bar(page, [Navigate.ACCEPT, Common.BACK])
        return page

    def draw_confetti(self, ui: Ui, area: Area, masked: Sequence[Area] = ()) -> None:
        """Draw the confetti in `area`, but not over the areas `masked`."""
        self._camera.viewport = area.rect
        rects = [mask.rect for mask in masked]
        self._confetti.draw(ui.surface, self._camera, self.session.get_style(), rects)

    def draw_statistics(self, ui: Ui, area: Area, statistics: Sequence[Statistic]) -> None:
        """Draw `statistics` in a row, each counting up to its value."""
        for cell, statistic in zip(
            area.split_columns(len(statistics), gap=10), statistics, strict=True
        ):
            ui.draw_panel(cell)
            content = cell.inset(12, 8)
            icon_area = content.cut_left(32, gap=10)
            if statistic.icon == "star":
                ui.draw_star(icon_area, True, 30)
            elif statistic.icon == "medal":
                ui.draw_sprite(icon_area, "medal", 34)
            else:
                ui.draw_icon(icon_area, statistic.icon, 26, ui.theme.accent)
            value = f"{round(statistic.value * self.get_eased_progress(0.2, _COUNTING_SECONDS)):,}"
            ui.draw_fitted_text(content.cut_bottom(20), statistic.label, 14, ui.theme.muted)
            text = f"{value} / {statistic.maximum}" if statistic.maximum else value
            ui.draw_fitted_text(content, text, 22, bold=True)

    def draw_buttons(self, ui: Ui, area: Area, buttons: dict[str, Command]) -> None:
        """Draw `buttons` in a centred row. The first is the default."""
        ui.draw_button_row(area, buttons, align="centre", size=17, min_width=150, has_default=True)
