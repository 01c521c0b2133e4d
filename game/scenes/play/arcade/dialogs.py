"""The choice of a perk, and the guide to the hunters and the perks that the player holds."""

from functools import partial

from game.gameplay.arcade.arcade_run import ArcadeRun
from game.gameplay.arcade.hunters import HUNTERS
from game.gameplay.arcade.perks import Perk
from game.runtime.i18n import N_, _
from game.ui import Area, Close, Command, Dialog, Reply, Session, Ui
from game.ui.actions import Action, Common
from game.ui.widgets.arcade import draw_hunter_card


class PerkDialog(Dialog):
    """It cannot be skipped: `Common.BACK` runs `pause`, after which the dialog reopens."""

    heading = N_("Choose a perk")

    def __init__(self, session: Session, arcade: ArcadeRun, pause: Command) -> None:
        super().__init__(session)
        self._arcade, self._offer, self._pause = arcade, arcade.offer, pause

    def get_commands(self) -> dict[Action, Command]:
        return {Common.BACK: partial(Close, self._pause)}

    def measure_content(self, ui: Ui) -> tuple[float, float]:
        return 720, 310

    def draw_content(self, ui: Ui, area: Area) -> None:
        chase, footer = self._arcade.chase, area.cut_bottom(36, gap=12)
        for hunter in dict.fromkeys(chase.plan.hunters):
            ui.draw_sprite(footer.cut_right(36), hunter.kind, 36)
        coming = _("Next, maze {number}: {news}")
        ui.draw_fitted_text(footer, coming.format(number=chase.number, news=_(chase.plan.tip)), 15)
        for cell, perk in zip(
            area.split_columns(len(self._offer), gap=12), self._offer, strict=True
        ):
            choose, first = partial(self._choose, perk), perk is self._offer[0]
            ui.draw_card(cell, perk.label, choose, key=perk, preferred=first)
            face = cell.inset(16)
            ui.draw_icon(face.cut_top(76, gap=4), perk.icon, 56, ui.theme.accent)
            ui.draw_text(face.cut_top(32, gap=6), perk.label, 20, bold=True, align="centre")
            ui.draw_paragraph(face, perk.rule, 15, align="centre")

    def _choose(self, perk: Perk) -> Reply:
        self._arcade.choose_perk(perk)
        self.session.play_sound("perk")
        return Close()


class GuideDialog(Dialog):
    heading = N_("Hunters and perks")

    def __init__(self, session: Session, perks: list[Perk]) -> None:
        super().__init__(session)
        self._perks = perks

    def measure_content(self, ui: Ui) -> tuple[float, float]:
        return (860 if self._perks else 420), max(280, 60 * len(self._perks))

    def draw_content(self, ui: Ui, area: Area) -> None:
        side = area.cut_left(area.width * 0.4 if self._perks else area.width, gap=20).cut_top(280)
        for row, hunter in zip(side.split_rows(len(HUNTERS)), HUNTERS, strict=True):
            draw_hunter_card(ui, row, hunter)
        height = min(area.height / max(len(self._perks), 1), 70)
        for perk in self._perks:
            row = area.cut_top(height)
            ui.draw_icon(row.cut_left(28, gap=10), perk.icon, 26, ui.theme.accent)
            text = _("{name}: {rule}").format(name=perk.label, rule=perk.rule)
            ui.draw_paragraph(
                row.centre(row.width, ui.measure_paragraph(text, row.width, 14)), text, 14
            )
