"""HUD elements that levels and the arcade share: counters, icons and key hints."""

from collections.abc import Sequence
from typing import NamedTuple

from game.gameplay.run.run import Run
from game.maze import Maze, tiles
from game.runtime.i18n import _
from game.ui import Area, KeyHint, Session, Ui
from game.ui.actions import Common, Walk
from game.ui.actions.play import PlayAction
from game.ui.input.controls import Device
from game.ui.widgets.key_bar import measure_hint
from game.view import BoardStyle, draw_path_sample
from game.view.pieces import Pieces
from game.view.sprites import render_sprite

HEADER, STRIP = 52, 32  # heights in points

_ZOOM_TOOLS = {
    PlayAction.OVERVIEW: "grid",
    PlayAction.ZOOM_IN: "plus",
    PlayAction.ZOOM_OUT: "minus",
}


class HudCounter(NamedTuple):
    label: str
    value: str
    colour: str = ""


def format_time(seconds: float, *, precise: bool = False) -> str:
    minutes, tenths = divmod(int(seconds * 10), 600)
    return f"{minutes}:{tenths // 10:02}" + (f".{tenths % 10}" if precise else "")


def draw_name(
    ui: Ui, header: Area, name: str, subtitle: str, stars: Sequence[bool] = (), medal: bool = False
) -> None:
    """Draw `name`, `subtitle`, `stars` and `medal` in the remainder of `header`."""
    ui.draw_text(header.cut_top(30), name, 23, bold=True)
    line = header.cut_top(20)
    line.cut_left(
        ui.draw_text(line.inset(right=20 * (len(stars) + medal)), subtitle, 14, ui.theme.muted),
        gap=10,
    )
    for earned in stars:
        ui.draw_star(line.cut_left(18), earned, 16)
    if medal:
        ui.draw_sprite(line.cut_left(22), "medal", 20)


def draw_labelled_panel(ui: Ui, header: Area, label: str, width: float) -> Area:
    """Draw a panel with `label`, cut from the right of `header`. Return its content area."""
    panel = header.cut_right(max(width, ui.measure_text(label, 12)) + 26, gap=8)
    ui.draw_panel(panel, radius=10)
    inner = panel.inset(6, 4)
    ui.draw_text(inner.cut_top(18), label, 12, ui.theme.muted, align="centre")
    return inner


def draw_counters(ui: Ui, header: Area, counters: Sequence[HudCounter]) -> None:
    for counter in reversed(counters):
        ui.draw_cached(_draw_counter, header, *counter)


def _draw_counter(ui: Ui, header: Area, label: str, value: str, colour: str) -> None:
    # Measure digits as zeros, so that the panel's width is constant.
    zeros = "".join("0" if char.isdigit() else char for char in value)
    content = draw_labelled_panel(ui, header, label, max(ui.measure_text(zeros, 20, bold=True), 36))
    ui.draw_text(content, value, 20, colour, bold=True, align="centre")


def draw_key_ring(ui: Ui, header: Area, run: Run, style: BoardStyle) -> None:
    """Draw each key of the maze, as an outline until it is collected."""
    keys = [chr(key) for key in tiles.KEYS if key in run.maze.tile_types]
    if keys:
        row = draw_labelled_panel(ui, header, _("Keys"), 28 * len(keys)).centre(28 * len(keys), 28)
        for key, cell in zip(keys, row.split_columns(len(keys)), strict=True):
            name = f"key-{key}" if key in run.state.keys else f"key-{key}-missing"
            ui.draw_image(cell, render_sprite(name, ui.to_pixels(32), style))


def create_gem_counters(ui: Ui, run: Run) -> list[HudCounter]:
    colour = ui.theme.good if len(run.gems) == run.gem_count else ""
    return (
        [HudCounter(_("Gems"), f"{len(run.gems)}/{run.gem_count}", colour)] if run.gem_count else []
    )


def create_piece_counters(ui: Ui, pieces: Pieces) -> list[HudCounter]:
    """Return the counters of pressed plates and of the pen's size, where the level has them."""
    derived, counters = pieces.derived, []
    if pieces.plate_count:
        pressed = f"{len(derived.pressed_plates)}/{pieces.plate_count}"
        counters.append(HudCounter(_("Plates"), pressed, ui.theme.good * derived.bars_raised))
    if pieces.pen_text:
        label = _("Penned!") if derived.penned else _("His pen")
        if not derived.penned and len(pieces.pen_tiles) <= pieces.pen_limit:
            label = _("Step away")
        colour = ui.theme.good if derived.penned else ui.theme.bad
        counters.append(HudCounter(label, pieces.pen_text, colour))
    return counters


def draw_tools(ui: Ui, strip: Area, *, zoom: bool) -> None:
    """Draw the mute button and, with `zoom`, the zoom buttons, on the right of `strip`."""
    ui.draw_cached(_draw_tools, strip, zoom)


def _draw_tools(ui: Ui, strip: Area, zoom: bool) -> None:
    sound = Common.MUTE, "mute" if ui.session.settings.muted else "sound"
    for action, icon in [sound, *(_ZOOM_TOOLS.items() if zoom else ())]:
        ui.draw_button(strip.cut_right(STRIP), "", action, icon=icon, flat=True, key=action)
    strip.cut_right(8)


def create_walking_hints(session: Session, maze: Maze) -> list[KeyHint]:
    def format_caps(*walks: Walk) -> str:
        names = [session.get_key_label(walk) for walk in walks]
        return ("" if all(len(name) <= 1 for name in names) else " ").join(names)

    hints = [KeyHint(Walk.N, _("Walk"), key_label=format_caps(Walk.W, Walk.N, Walk.S, Walk.E))]
    if maze.moves != "4" and (cap := format_caps(Walk.NW, Walk.NE, Walk.SW, Walk.SE)):
        hints.append(KeyHint(Walk.NE, _("Diagonals"), key_label=cap))
    return hints


def create_closing_hints(session: Session, back: str) -> list[KeyHint]:
    """Return the help and `back` hints, and for a gamepad the hint that reaches unbound actions."""
    more = [KeyHint(Common.FOCUS, _("More"))] if session.controls.device is Device.GAMEPAD else []
    return [*more, KeyHint(Common.HELP), KeyHint(Common.BACK, back)]


def draw_keys_in_strip(ui: Ui, strip: Area, hints: Sequence[KeyHint]) -> None:
    width = sum(measure_hint(ui, hint) for hint in hints)
    ui.draw_key_bar(strip.cut_right(width + 2).inset(0, -1), hints)


def draw_legend(ui: Ui, row: Area, path_style: str, text: str, style: BoardStyle) -> None:
    """Draw a sample of `path_style` followed by `text`, cut from the left of `row`."""
    draw_path_sample(ui.surface, row.cut_left(40, gap=8).centre(40, 22).rect, path_style, style)
    row.cut_left(ui.draw_text(row, text, 15), gap=18)
