"""Immediate-mode widgets: a screen declares them in every frame, and they store no state."""

import math
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from game.maze.directions import MOVE_RULE_NAMES
from game.runtime.i18n import _, pgettext
from game.ui.actions import Action
from game.ui.replies import Command, Reply
from game.ui.widgets.area import Area
from game.ui.widgets.canvas import WidgetCanvas
from game.ui.widgets.focus import Hotspot
from game.ui.widgets.key_bar import KeyHint, draw_key_bar
from game.ui.widgets.painter import Align
from game.ui.widgets.text_box import draw_text_box
from game.ui.widgets.text_field import TextField
from game.view.sprites import render_sprite

T = TypeVar("T")

ROW_HEIGHT = 40  # points; the usual height of a control
_MAX_GRID_COLUMNS = 5  # with more, long titles are truncated in the smallest window


class Ui(WidgetCanvas):
    def draw_button(
        self,
        area: Area,
        label: str,
        command: Command | Action | None,
        *,
        icon: str = "",
        primary: bool = False,
        selected: bool = False,
        flat: bool = False,
        tip: str = "",
        size: float = 16,
        key: Hashable = None,
        focusable: bool = True,
    ) -> Hotspot:
        """Draw a button, disabled if `command` is None. For an action, the tip shows its key.

        `primary` and `selected` fill it with the accent colour, and `primary` also gives it the
        initial focus. `flat` omits the background. `key` identifies it across frames.
        """
        if isinstance(command, Action):
            key_label = self.session.get_key_label(command)
            tip = (tip or command.label) + (f"  ({key_label})" if key_label else "")
            name, command = label or command.label, self.focus.bind_command(command)
        else:
            name = label or tip
        hotspot = Hotspot(area.rect, name, key, command, tip=tip, preferred=primary)
        hotspot.focusable = focusable and command is not None
        filled = (primary or selected) and command is not None
        background = None if flat else self.theme.control
        self.draw_background(self.add_hotspot(hotspot), self.theme.accent if filled else background)
        colour = (
            self.theme.on_accent if filled else self.theme.text if command else self.theme.muted
        )
        width = self.measure_text(label, size, bold=True) + (28 if icon else 0) if label else 20
        content = area.inset(6, 0).centre(width, area.height) if label else area.inset()
        if icon:
            self.draw_icon(content.cut_left(20, gap=8) if label else content, icon, colour=colour)
        if label:
            self.draw_text(content, label, size, colour, bold=command is not None, align="centre")
        return hotspot

    def measure_button(self, label: str, icon: bool = False, size: float = 16) -> float:
        return self.measure_text(label, size, bold=True) + (60 if icon else 32)

    def draw_button_row(
        self,
        row: Area,
        choices: Mapping[str, Command | Action | None],
        *,
        align: Align = "left",
        size: float = 16,
        min_width: float = 0,
        has_default: bool = False,
    ) -> None:
        """Draw `choices` as buttons that shrink to fit `row`, and cut them off unless centred.

        With `has_default`, the first button is the default.
        """
        widths = [max(self.measure_button(label, size=size), min_width) for label in choices]
        gaps = 8 * (len(widths) - 1)
        shrink_factor = min((row.width - gaps) / sum(widths), 1)
        width = sum(widths) * shrink_factor + gaps
        cut = row.cut_left if align == "left" else row.cut_right
        buttons = row.centre(width, row.height) if align == "centre" else cut(width, gap=8)
        for index, (label, command) in enumerate(choices.items()):
            cell = buttons.cut_left(widths[index] * shrink_factor, gap=8)
            primary = has_default and index == 0
            self.draw_button(
                cell,
                label,
                command,
                primary=primary,
                size=size,
                key=("button", index) if has_default else label,
            )

    def draw_dialog_buttons(
        self, area: Area, choices: Mapping[str, Command | Action | None]
    ) -> None:
        """Draw `choices` as buttons, cut off the bottom of `area`. The first is the default."""
        row = area.cut_bottom(ROW_HEIGHT, gap=16)
        self.draw_button_row(row, choices, align="right", min_width=96, has_default=True)

    def draw_button_grid(
        self,
        area: Area,
        titles: Mapping[str, str],
        selected: str,
        on_select: Callable[[str], Reply],
        disabled: Collection[str] = (),
    ) -> None:
        """Draw a button for each key of `titles`, in a grid cut off the top of `area`."""
        row_count = max(3, math.ceil(len(titles) / _MAX_GRID_COLUMNS))
        grid = area.cut_top(35 * row_count - 5, gap=12)
        cells = grid.split_grid(row_count, math.ceil(len(titles) / row_count), gap=5)
        size = 15 if cells[0].width > 160 else 13
        for (name, title), cell in zip(titles.items(), cells, strict=False):
            select = None if name in disabled else partial(on_select, name)
            self.draw_button(cell, title, select, selected=name == selected, size=size, key=name)

    def draw_sprite(self, area: Area, name: str, size: float) -> None:
        self.draw_image(area, render_sprite(name, self.to_pixels(size), self.session.get_style()))

    def draw_card(
        self,
        area: Area,
        label: str,
        command: Command,
        *,
        key: Hashable = None,
        tip: str = "",
        selected: bool = False,
        preferred: bool = False,
    ) -> Hotspot:
        """Draw a button's background, for the caller to draw on. `label` is not displayed."""
        hotspot = self.add_hotspot(
            Hotspot(area.rect, label, key, command, tip=tip, preferred=preferred)
        )
        self.draw_background(hotspot, self.theme.control)
        if selected:
            self.draw_outline(area, self.theme.accent, width=2.5)
        return hotspot

    def draw_toggle(
        self,
        area: Area,
        label: str,
        value: bool,
        on_change: Callable[[bool], Reply],
        *,
        key: Hashable = None,
    ) -> None:
        """Draw a check box with `label`. Pressing it calls `on_change(not value)`."""
        hotspot = self.add_hotspot(Hotspot(area.rect, label, key, partial(on_change, not value)))
        self.draw_background(hotspot, None)
        row = area.inset(8, 0)
        box = row.cut_left(22, gap=10).centre(22, 22)
        if value:
            self.fill(box, self.theme.accent, 6)
            self.draw_icon(box, "check", 18, self.theme.on_accent)
        else:
            self.draw_outline(box, self.theme.muted, 6, width=2)
        self.draw_text(row, label)

    def draw_choice(
        self,
        area: Area,
        label: str,
        options: Mapping[T, str],
        value: T,
        on_change: Callable[[T], Reply],
        *,
        key: Hashable = None,
    ) -> None:
        """Draw a stepper that cycles through `options`, which maps values to labels."""
        values = list(options)

        def adjust(step: int) -> Reply:
            return on_change(values[(values.index(value) + step) % len(values)])

        hotspot = Hotspot(area.rect, label, key, partial(adjust, 1), adjust)
        self._draw_stepper(hotspot, options[value], "chevron-left", "chevron-right")

    def draw_move_rule(self, area: Area, moves: str, on_change: Callable[[str], Reply]) -> None:
        rules = {rule: _(name) for rule, name in MOVE_RULE_NAMES.items()}
        self.draw_choice(area, pgettext("rule", "Moves"), rules, moves, on_change)

    def draw_number(
        self,
        area: Area,
        label: str,
        value: int,
        allowed: range,
        on_change: Callable[[int], Reply],
        *,
        unit: str = "",
        key: Hashable = None,
    ) -> None:
        """Draw a stepper for an integer in `allowed`. The value can also be typed."""

        def set_number(number: int) -> Reply:
            return on_change(min(max(number, allowed.start), allowed.stop - 1))

        def adjust(step: int) -> Reply:
            self.focus.digits = ""
            return set_number(value + step * allowed.step)

        hotspot = Hotspot(area.rect, label, key, adjust=adjust, on_number=set_number)
        hotspot.tip = _("Type a number from {low} to {high}").format(
            low=allowed.start, high=allowed.stop - 1
        )
        self._draw_stepper(hotspot, f"{value}{unit}", "minus", "plus")

    def draw_tabs(
        self, area: Area, options: Mapping[T, str], value: T, on_change: Callable[[T], Reply]
    ) -> None:
        """Draw `options` as a row of buttons, with `value` selected."""
        for cell, option in zip(area.split_columns(len(options), 6), options, strict=True):
            choose = partial(on_change, option)
            self.draw_button(cell, options[option], choose, selected=option == value, size=15)

    def draw_slider(
        self,
        area: Area,
        label: str,
        fraction: float,
        on_change: Callable[[float], Reply],
        *,
        step: float = 0.05,
        key: Hashable = None,
    ) -> None:
        """Draw a slider at `fraction`, from 0 to 1. `label` is not displayed."""
        track = area.inset(10, 0)

        def set_fraction(to: float) -> Reply:
            return on_change(min(max(to, 0), 1))

        hotspot = Hotspot(
            area.rect,
            label,
            key,
            adjust=lambda direction: set_fraction(fraction + direction * step),
        )
        hotspot.drag = lambda position: set_fraction(
            (position[0] - track.rect.x) / max(track.rect.width, 1)
        )
        self.draw_background(self.add_hotspot(hotspot), None)
        self.draw_progress(track, fraction)
        knob = area.inset(left=fraction * track.width).cut_left(20).centre(20, 20)
        self.fill(knob, self.theme.accent, 10)

    def draw_text_box(
        self, area: Area, field: TextField, label: str, *, preferred: bool = False
    ) -> None:
        """Draw an editor for `field`, with `label` as its placeholder."""
        hotspot = Hotspot(area.rect, label, field, text_field=field, preferred=preferred)
        draw_text_box(self, self.add_hotspot(hotspot), field)

    def draw_key_bar(self, area: Area, hints: Sequence[KeyHint | Action]) -> None:
        """Draw `hints` as clickable keys, cut off the bottom of `area` and wrapped to fit."""
        self.draw_cached(draw_key_bar, area, tuple(hints))

    def _draw_stepper(
        self, hotspot: Hotspot, text: str, decrement_icon: str, increment_icon: str
    ) -> None:
        """Draw the label of `hotspot`, and `text` between two buttons that call its `adjust`."""
        self.draw_background(self.add_hotspot(hotspot), self.theme.control)
        row = Area(hotspot.rect, self.scale).inset(4)
        available = row.width - (self.measure_text(hotspot.label) + 16 if hotspot.label else 0)
        preferred_width = max(self.measure_text(text, bold=True) + 68, row.width / 2)
        stepper = row.cut_right(
            min(preferred_width, max(available, row.width / 2)) if hotspot.label else available
        )
        self.draw_text(row.inset(left=8), hotspot.label, colour=self.theme.muted)
        assert hotspot.adjust is not None
        for end, name, step in (
            (stepper.cut_left(30), decrement_icon, -1),
            (stepper.cut_right(30), increment_icon, 1),
        ):
            press = partial(hotspot.adjust, step)
            self.draw_button(
                end, "", press, icon=name, flat=True, key=(hotspot.key, step), focusable=False
            )
        if self.is_focused(hotspot) and self.focus.digits:
            text = self.focus.digits + "_"
        self.draw_text(stepper, text, bold=True, align="centre")
