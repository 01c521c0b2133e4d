"""The help dialog: the key bindings and tile rules of the current scene."""

from collections.abc import Iterable

from game.maze import tiles
from game.runtime.i18n import N_, _, pgettext
from game.ui import ROW_HEIGHT, Area, Dialog, Scroll, Session, Ui
from game.ui.actions import Action, Common
from game.ui.input.bindings import format_input
from game.ui.input.controls import Device
from game.ui.widgets.focus import Hotspot
from game.ui.widgets.key_bar import draw_keycap, measure_keycap
from game.view import draw_path_sample
from game.view.sprites import render_tile

TAUT_THREAD = b"\0"  # a pseudo-tile: in `Screen.help_tiles`, it lists the taut thread's rule


def _group_tiles_by_rule(symbols: bytes) -> list[tuple[bytes, str]]:
    """Return `(up to four symbols, rule text)` for each distinct rule among `symbols`."""
    by_rule: dict[str, bytes] = {}
    for code, tile in tiles.TILES.items():
        if code in symbols and tile.rule:
            by_rule[tile.rule] = by_rule.get(tile.rule, b"") + bytes([code])
    rows = [(codes[:4], rule) for rule, codes in by_rule.items()]
    rows += [(TAUT_THREAD, tiles.TAUT_RULE)] * (TAUT_THREAD in symbols)
    return rows[::-1]  # the least obvious rules are last in the table


class HelpDialog(Dialog):
    heading = N_("Help")

    def __init__(
        self, session: Session, actions: Iterable[Action], symbols: bytes, pen_size: int = 0
    ) -> None:
        super().__init__(session)
        self._actions = list(actions)
        self._tiles = _group_tiles_by_rule(symbols)
        self._pen_size = pen_size
        if pen_size:
            self._tiles.insert(0, (bytes([tiles.MINOTAUR, tiles.EXIT]), tiles.PEN_RULE))
        self._showing_tiles = False

    def measure_content(self, ui: Ui) -> tuple[float, float]:
        keys, rules = (len(self._actions) + 1) // 2 * 38, len(self._tiles) * 48
        return 900, min(max(keys, rules) + ROW_HEIGHT + 12, 600)

    def draw_content(self, ui: Ui, area: Area) -> None:
        top = area.cut_top(ROW_HEIGHT, gap=12)
        if self._tiles:
            pages = {False: pgettext("keyboard", "Keys"), True: _("Tiles")}
            ui.draw_tabs(top.cut_left(280), pages, self._showing_tiles, self._select_tab)
        # This button makes the settings reachable from any screen by gamepad or mouse.
        target_area = top.cut_right(ui.measure_button(_("Settings"), icon=True))
        ui.draw_button(target_area, _("Settings"), ui.commands[Common.SETTINGS], icon="settings")
        (self._draw_tiles if self._showing_tiles else self._draw_keys)(ui, area)

    def _select_tab(self, showing_tiles: bool) -> None:
        self._showing_tiles, self.scroll = showing_tiles, Scroll()

    def _draw_keys(self, ui: Ui, area: Area) -> None:
        on_pad = self.session.controls.device is Device.GAMEPAD
        bindings = self.session.bindings
        shadowed = bindings.find_shadowed(self._actions)

        def list_effective_inputs(action: Action) -> list[str]:
            names = bindings.get_inputs(action, on_pad)
            return [name for name in names if (action, name) not in shadowed]

        bound = list(filter(list_effective_inputs, self._actions))
        for action, cell in ui.iterate_items(self.scroll, area, bound, 32, columns=2, gap=6):
            ui.draw_background(ui.add_hotspot(Hotspot(cell.rect, action.label, action)), None)
            row = cell.inset(8, 0)
            key_labels = list(dict.fromkeys(map(format_input, list_effective_inputs(action))))
            available = row.width - ui.measure_text(action.label, 15)
            while (
                len(key_labels) > 1
                and sum(measure_keycap(ui, name) + 7 for name in key_labels) > available
            ):
                key_labels.pop()
            keys = row.cut_right(sum(measure_keycap(ui, name) + 7 for name in key_labels))
            for name in key_labels:
                draw_keycap(ui, keys, name)
            ui.draw_text(row, action.label, 15)

    def _draw_tiles(self, ui: Ui, area: Area) -> None:
        max_count = max(len(symbols) for symbols, _rule in self._tiles)
        for (symbols, rule), cell in ui.iterate_items(self.scroll, area, self._tiles, 44, gap=4):
            text = _(rule).format(count=self._pen_size)
            ui.draw_background(ui.add_hotspot(Hotspot(cell.rect, text, symbols)), None)
            images = cell.cut_left(max_count * 42, gap=12)
            for symbol in symbols:
                target_area, style = images.cut_left(42), self.session.get_style()
                if symbol in TAUT_THREAD:
                    draw_path_sample(ui.surface, target_area.centre(38, 26).rect, "taut", style)
                else:
                    ui.draw_image(target_area, render_tile(symbol, ui.to_pixels(38), style))
            ui.draw_fitted_text(cell, text, 16)
