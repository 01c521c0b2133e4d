"""The dialog that groups the tools for designers, students and teachers."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.runtime.i18n import N_, _
from game.ui import Area, Close, Command, Dialog, Session, Ui

_CARD_HEIGHT, _GAP = 64, 8  # points


class ToolCard(NamedTuple):
    label: str  # untranslated, as is `description`
    description: str
    icon: str
    command: Command


class ToolsDialog(Dialog):
    heading = N_("Tools")

    def __init__(self, session: Session, tools: Sequence[ToolCard]) -> None:
        super().__init__(session)
        self._tools = tools
        self.content_size = 480, len(tools) * (_CARD_HEIGHT + _GAP) - _GAP

    def draw_content(self, ui: Ui, area: Area) -> None:
        for tool in self._tools:
            cell = area.cut_top(_CARD_HEIGHT, gap=_GAP)
            ui.draw_card(cell, _(tool.label), partial(Close, tool.command), key=tool.icon)
            draw_card_content(ui, cell, tool.icon, _(tool.label), _(tool.description))


def draw_card_content(ui: Ui, cell: Area, icon: str, label: str, description: str) -> None:
    content = cell.inset(14, 0, right=-8).centre(cell.width, 46)
    ui.draw_icon(content.cut_left(26, gap=12), icon, 26, ui.theme.accent)
    ui.draw_fitted_text(content.cut_top(26), label, 17, bold=True)
    ui.draw_fitted_text(content, description, 13, ui.theme.muted)
