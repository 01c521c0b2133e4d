"""The dialog that selects an ordered subset of the user's levels."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.runtime.i18n import _
from game.scenes.menu.campaign.cards import LevelCard, draw_level_card
from game.ui import ROW_HEIGHT, Area, Close, Dialog, Reply, Session, Ui


class LevelPicker(Dialog):
    """Passes the selected paths to `on_done`. `heading` and `verb` are untranslated."""

    content_size = 900, 520

    def __init__(
        self,
        session: Session,
        heading: str,
        verb: str,
        cards: Sequence[LevelCard],
        on_done: Callable[[list[Path]], Reply],
        *,
        allow_empty: bool = False,
        select_all: bool = False,
    ) -> None:
        super().__init__(session)
        self.heading, self._verb, self._cards = heading, verb, cards
        self._on_done, self._allow_empty = on_done, allow_empty
        self._selected = [card.path for card in cards] if select_all else []
        self.focus.move_to(cards[0].path if cards else None)

    def draw_content(self, ui: Ui, area: Area) -> None:
        footer = area.cut_bottom(ROW_HEIGHT, gap=12)
        label = _("Choose none") if len(self._selected) == len(self._cards) else _("Choose all")
        ui.draw_button(footer.cut_left(140, gap=8), label, self._toggle_all, key="all")
        finish = partial(Close, partial(self._on_done, self._selected))
        ready = self._selected or self._allow_empty
        ui.draw_dialog_buttons(
            footer, {_(self._verb): finish if ready else None, _("Cancel"): Close}
        )
        hint = _("Choose the levels in the order that you want them.")
        ui.draw_text(area.cut_top(24, gap=10), hint, 15, ui.theme.muted)
        for card, cell in ui.iterate_items(self.scroll, area, self._cards, 136, 4, 10):
            is_selected = card.path in self._selected
            ui.draw_card(
                cell,
                card.title,
                partial(self._toggle_level, card.path),
                key=card.path,
                selected=is_selected,
            )
            draw_level_card(ui, cell, card, card.title)
            if is_selected:
                badge = cell.inset(6).cut_top(28).cut_left(34)
                ui.fill(badge, ui.theme.accent, 14)
                number = str(self._selected.index(card.path) + 1)
                ui.draw_text(badge, number, 15, ui.theme.on_accent, bold=True, align="centre")

    def _toggle_level(self, path: Path) -> None:
        if path in self._selected:
            self._selected.remove(path)
        else:
            self._selected.append(path)

    def _toggle_all(self) -> None:
        rest = [card.path for card in self._cards if card.path not in self._selected]
        self._selected = self._selected + rest if rest else []
