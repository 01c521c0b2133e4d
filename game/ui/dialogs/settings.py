"""The settings dialog. Each change is applied and stored immediately."""

from msgspec.structs import asdict

from game.art.interface import THEMES
from game.runtime.i18n import LANGUAGES, N_, _
from game.ui import ROW_HEIGHT, Area, Close, Dialog, Ui
from game.ui.dialogs.rebinding import RebindingDialog
from game.ui.widgets.form import Form


class SettingsDialog(Dialog):
    heading = N_("Settings")
    content_size = 520, 10 * (ROW_HEIGHT + 6) + 12

    def draw_content(self, ui: Ui, area: Area) -> None:
        settings = self.session.settings
        footer = area.cut_bottom(ROW_HEIGHT, gap=14)
        form = Form(ui, asdict(settings), self._set_value)
        form.add_choice("language", _("Language"), {"": N_("As the system"), **LANGUAGES})
        form.add_choice("theme", _("Theme"), {name: theme.title for name, theme in THEMES.items()})
        scales = {size: f"{size}%" for size in sorted({70, 85, 100, 115, 130, settings.scale})}
        form.add_choice("scale", _("Interface scale"), scales)
        form.add_number("volume", _("Volume"), range(0, 101, 10), "%")
        form.add_number("music", _("Music"), range(0, 101, 10), "%")
        form.add_toggle("muted", _("Mute"))
        form.add_toggle("full_screen", _("Full screen"))
        form.add_toggle("reduced_motion", _("Reduced motion"))
        form.add_toggle("relaxed_arcade", _("Relaxed arcade: untimed and slower"))
        form.draw(self.scroll, area, ROW_HEIGHT, gap=6)
        keys, done = footer.split_columns(2, gap=8)
        ui.draw_button(
            keys, _("Keys and buttons"), lambda: RebindingDialog(self.session), icon="keyboard"
        )
        ui.draw_button(done, _("Done"), Close, selected=True)

    def _set_value(self, name: str, value: object) -> None:
        self.session.update_settings(**{name: value})
        self.session.play_sound("tick")
