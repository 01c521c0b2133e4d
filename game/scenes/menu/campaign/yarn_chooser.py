"""The dialog that selects the hero's yarn among those unlocked by campaign stars."""

from dataclasses import replace
from functools import partial

from game import art
from game.gameplay import rewards
from game.runtime.i18n import N_, _, ngettext
from game.scenes.menu.campaign.cards import draw_lock
from game.ui import Area, Close, Dialog, Session, Ui
from game.view.sprites import fade_surface, render_sprite

_COLUMNS = 5


class YarnChooser(Dialog):
    heading = N_("Yarn")
    content_size = 660, 370

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._stars = rewards.count_campaign_stars(session.progress)
        self.focus.move_to(session.get_style().yarn)

    def draw_content(self, ui: Ui, area: Area) -> None:
        footer = area.cut_bottom(40, gap=16)
        ui.draw_dialog_buttons(footer.cut_right(110), {_("Done"): Close})
        ui.draw_text(footer, describe_next_yarn(self._stars), 15, ui.theme.muted)
        cells = area.split_grid(-(-len(art.YARNS) // _COLUMNS), _COLUMNS, gap=10)
        for cell, (name, required_stars) in zip(cells, rewards.YARN_STARS.items(), strict=False):
            locked = required_stars > self._stars
            is_selected = name == self.session.get_style().yarn
            ui.draw_card(
                cell,
                _(art.YARNS[name]),
                partial(self._select_yarn, name),
                key=name,
                selected=is_selected,
            )
            content = cell.inset(8)
            caption = content.cut_bottom(24)
            image = render_sprite(
                "hero", ui.to_pixels(92), replace(self.session.get_style(), yarn=name)
            )
            ui.draw_image(content, fade_surface(image, 0.4) if locked else image)
            if locked:
                draw_lock(ui, caption, required_stars, 15)
            else:
                ui.draw_fitted_text(caption, _(art.YARNS[name]), 15, bold=True, align="centre")

    def _select_yarn(self, name: str) -> None:
        if rewards.YARN_STARS[name] <= self._stars:
            self.session.update_settings(yarn=name)
        else:
            self.session.play_sound("bump")
            message = _("This yarn opens at {needed} stars in the campaign. You have {stars}.")
            self.session.show_toast(
                message.format(needed=rewards.YARN_STARS[name], stars=self._stars)
            )


def describe_next_yarn(stars: int) -> str:
    missing = [
        required_stars - stars
        for required_stars in rewards.YARN_STARS.values()
        if required_stars > stars
    ]
    if not missing:
        return _("Every yarn is yours.")
    message = ngettext(
        "{count} more star opens a new yarn.", "{count} more stars open a new yarn.", missing[0]
    )
    return message.format(count=missing[0])
