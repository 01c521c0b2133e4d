"""The dialog that edits a pack's title, author, description and scenery."""

from collections.abc import Callable
from functools import partial

from game import art
from game.formats.pack import Pack
from game.gameplay.campaign import load_worlds
from game.runtime.i18n import N_, _
from game.scenes.menu.campaign.islands import render_island
from game.ui import ROW_HEIGHT, Area, Close, Dialog, Reply, Session, TextField, Ui
from game.view.sprites import render_tile

_FIELDS = {"title": N_("Title"), "author": N_("Author"), "description": N_("Description")}


class PackDetailsDialog(Dialog):
    """Passes the manifest's fields to `on_done` by name. `pack` is None for a new pack."""

    content_size = 700, 380

    def __init__(
        self, session: Session, pack: Pack | None, on_done: Callable[[dict[str, str]], Reply]
    ) -> None:
        super().__init__(session)
        self.heading = N_("Pack details") if pack else N_("New pack")
        self._on_done = on_done
        self._fields = {
            name: TextField(getattr(pack, name, ""), limit=200 if name == "description" else 80)
            for name in _FIELDS
        }
        self._world = session.get_style(pack.world if pack else "").world
        self.focus.move_to(self._fields["title"])

    def draw_content(self, ui: Ui, area: Area) -> None:
        form = area.cut_top(3 * (ROW_HEIGHT + 8), gap=8)
        for name, label in _FIELDS.items():
            row = form.cut_top(ROW_HEIGHT, gap=8)
            ui.draw_text(row.cut_left(110), _(label), colour=ui.theme.muted)
            ui.draw_text_box(row, self._fields[name], _(label))
        titles = {world.id: _(world.title) for world in load_worlds()}
        row = area.cut_top(26, gap=6)
        ui.draw_text(row.cut_left(110), _("Look"), colour=ui.theme.muted)
        ui.draw_text(row, titles.get(self._world, ""), bold=True)
        for cell, world in zip(
            area.cut_top(104, gap=8).split_columns(len(art.WORLDS), 6), art.WORLDS, strict=True
        ):
            choose, name = partial(setattr, self, "_world", world), titles.get(world, world)
            ui.draw_card(cell, name, choose, key=world, tip=name, selected=world == self._world)
            style, content = self.session.get_style(world), cell.inset(4, 6)
            for target_area, symbol in zip(
                content.cut_bottom(24).centre(52, 24).split_columns(2), "#.", strict=True
            ):
                ui.draw_image(target_area, render_tile(symbol, ui.to_pixels(24), style))
            ui.draw_image(
                content, render_island(world, ui.to_pixels(min(content.width, 64)), style)
            )
        ui.draw_dialog_buttons(area, {_("OK"): self._submit, _("Cancel"): Close})
        note = _("A level keeps a look of its own if you gave it one in the editor.")
        ui.draw_text(area, note, 14, ui.theme.muted)

    def _submit(self) -> Reply:
        settings = {name: field.text.strip() for name, field in self._fields.items()}
        if not settings["title"]:
            self.session.show_warning(_("Give the pack a title."))
            self.focus.move_to(self._fields["title"])
            return None
        return Close(partial(self._on_done, {**settings, "world": self._world}))
