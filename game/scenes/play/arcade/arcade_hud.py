"""The counters and meters around the arcade's board, and the banner over it."""

from game.gameplay.arcade.chase import CHAIN_SECONDS, FLEECE_SECONDS, Chase
from game.gameplay.arcade.perks import Perk
from game.gameplay.arcade.saved import LIVES
from game.runtime.i18n import _
from game.scenes.play import hud
from game.ui import Area, Ui
from game.view import Camera

_METER_STEPS = 40  # a meter's resolution, which limits how often it is redrawn


def draw_hud(ui: Ui, area: Area, chase: Chase, subtitle: str) -> None:
    """Draw the header and the status line of `chase`, cut from the top of `area`."""
    header, strip = area.cut_top(hud.HEADER, gap=2), area.cut_top(hud.STRIP, gap=2)
    tally, theme, thread = chase.tally, ui.theme, chase.thread
    ui.draw_cached(_draw_lives, header, tally.lives)
    ui.draw_cached(_draw_score, header, tally.score)
    has_chain = tally.multiplier > 1
    meters = [
        (
            _("Chain"),
            f"×{tally.multiplier}",
            chase.chain_left / CHAIN_SECONDS * has_chain,
            theme.accent,
        ),
        (_("Thread"), str(thread.length), thread.length / thread.max_length, theme.accent),
        (_("Bonus"), f"{chase.bonus:,}", 1, theme.good)
        if chase.is_exit_open and not chase.is_cleared
        else (
            _("Beads"),
            f"{min(chase.bead_count, chase.quota)}/{chase.quota}",
            chase.bead_count / chase.quota,
            theme.good,
        ),
    ]
    for label, value, fraction, colour in meters:
        steps = round(min(fraction, 1) * _METER_STEPS)
        ui.draw_cached(_draw_meter, header, label, value, steps, colour)
    name = _("Maze {number}").format(number=chase.number)
    ui.draw_cached(hud.draw_name, header, name, subtitle)
    hud.draw_tools(ui, strip, zoom=False)
    ui.draw_cached(_draw_perks, strip, tuple(tally.perks), chase.is_chain_held)
    if chase.fleece_left:
        ui.draw_progress(strip.cut_right(100, gap=8), chase.fleece_left / FLEECE_SECONDS)
    ui.draw_cached(_draw_status, strip, *_choose_status(ui, chase))


def draw_banner(ui: Ui, area: Area, chase: Chase, camera: Camera, points: int) -> None:
    """Announce a catch that cost `points`, or a clear that scored them, far from the hero."""
    if chase.captor:
        text = _("{hunter} caught you!").format(hunter=_(chase.captor.name))
        text += " " + _("Bonus lost: {points}").format(points=f"{points:,}") if points else ""
    elif chase.is_cleared:
        text = _("Cleared! +{points}").format(points=f"{points:,}")
    else:
        return
    colour = ui.theme.bad if chase.captor else ui.theme.good
    is_hero_high = camera.to_screen(chase.hero.point)[1] < area.rect.centery
    row = area.split_rows(3)[2 if is_hero_high else 0]
    box = row.centre(ui.measure_text(text, 26, bold=True) + 64, 60)
    ui.draw_panel(box, outline=colour, radius=30)
    ui.draw_text(box, text, 26, colour, bold=True, align="centre")


def _choose_status(ui: Ui, chase: Chase) -> tuple[str, str]:
    """Return the one line of text above the board, and its colour."""
    if chase.fleece_left:
        return _("Golden thread! It ties every hunter that touches it."), ui.theme.accent
    if chase.thread.length < chase.thread.max_length / 2:
        return _("Your thread is running out. Beads spin more."), ui.theme.bad
    if chase.is_exit_open and chase.tally.lives < LIVES:
        text = _("Double points! Leave with a chain of ×{number} to win back a life.")
        return text.format(number=chase.life_multiplier), ui.theme.good
    if chase.is_exit_open and chase.tally.relaxed:
        return _("Leave now, or stay for double points."), ui.theme.good
    if chase.is_exit_open:
        return _("Leave now, or stay for double points as the hunters speed up."), ui.theme.good
    if chase.rage:
        return _("Hurry! The hunters are speeding up."), ui.theme.bad
    if chase.number == 1 and chase.tally.tied_count:
        return _("Well roped! Now gather beads to open the exit."), ui.theme.accent
    return _(chase.plan.tip), ui.theme.accent


def _draw_status(ui: Ui, strip: Area, text: str, colour: str) -> None:
    ui.draw_fitted_text(strip, text, 17, colour, bold=True)


def _draw_score(ui: Ui, header: Area, score: int) -> None:
    content = hud.draw_labelled_panel(ui, header, _("Score"), 104)
    ui.draw_fitted_text(content, f"{score:,}", 24, ui.theme.accent, bold=True, align="centre")


def _draw_lives(ui: Ui, header: Area, lives: int) -> None:
    hearts = hud.draw_labelled_panel(ui, header, _("Lives"), 24 * LIVES).centre(24 * LIVES, 24)
    for index, cell in enumerate(hearts.split_columns(LIVES)):
        ui.draw_icon(cell, "heart" if index < lives else "heart-empty", 21, ui.theme.bad)


def _draw_meter(ui: Ui, header: Area, label: str, value: str, steps: int, colour: str) -> None:
    """Draw `value` over a bar that is filled to `steps` out of `_METER_STEPS`."""
    content = hud.draw_labelled_panel(ui, header, label, 66)
    track = content.cut_bottom(5).inset(4, 0)
    ui.draw_text(content.translate(0, -2), value, 18, bold=True, align="centre")
    ui.fill(track, ui.theme.control, 2)
    ui.fill(track.cut_left(track.width * steps / _METER_STEPS), colour, 2)


def _draw_perks(ui: Ui, strip: Area, owned: tuple[Perk, ...], is_chain_held: bool) -> None:
    for perk in reversed(owned):
        is_active = perk is Perk.DAREDEVIL and is_chain_held
        colour = ui.theme.accent if is_active else ui.theme.muted
        ui.draw_icon(strip.cut_right(22), perk.icon, 18, colour)
    strip.cut_right(8)
