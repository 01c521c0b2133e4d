"""A scrolling list of widgets that edit named values."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from game.runtime.i18n import _
from game.ui.replies import Reply
from game.ui.widgets.area import Area
from game.ui.widgets.canvas import Scroll
from game.ui.widgets.widgets import Ui


class Form:
    """One frame's rows. Each shows `values[name]` and calls `on_change(name, value)` on an edit.

    `name` is also the widget's key. To add any other widget, append its draw function to `rows`.
    """

    def __init__(
        self, ui: Ui, values: Mapping[str, Any], on_change: Callable[[str, Any], Reply]
    ) -> None:
        self._ui, self._values, self._on_change = ui, values, on_change
        self.rows: list[Callable[[Area], object]] = []

    def add_choice(self, name: str, label: str, titles: Mapping[Any, str]) -> None:
        """Add a stepper through the keys of `titles`, whose values are untranslated."""
        options = {value: _(title) for value, title in titles.items()}
        self._add(self._ui.draw_choice, name, label=label, options=options)

    def add_number(self, name: str, label: str, allowed: range, unit: str = "") -> None:
        """Add a stepper through `allowed` for the value `name`, which is shown with `unit`."""
        self._add(self._ui.draw_number, name, label=label, allowed=allowed, unit=unit)

    def add_percentage(self, name: str, label: str) -> None:
        """Add a stepper that shows the value `name`, from 0 to 1, as a percentage."""
        self.rows.append(
            lambda row: self._ui.draw_number(
                row,
                label,
                round(self._values[name] * 100),
                range(0, 101, 5),
                lambda percent: self._on_change(name, percent / 100),
                unit="%",
                key=name,
            )
        )

    def add_toggle(self, name: str, label: str) -> None:
        self._add(self._ui.draw_toggle, name, label=label)

    def draw(self, scroll: Scroll, area: Area, row_height: float = 35, gap: float = 5) -> None:
        """Draw the rows in `area`, each `row_height` points high, at the offset in `scroll`."""
        for draw_row, row in self._ui.iterate_items(scroll, area, self.rows, row_height, gap=gap):
            draw_row(row)

    def _add(self, draw: Callable[..., None], name: str, **options: object) -> None:
        on_change = partial(self._on_change, name)
        self.rows.append(
            partial(draw, value=self._values[name], on_change=on_change, key=name, **options)
        )
