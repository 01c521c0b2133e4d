"""The dialog for a level's title, author, tip, rules and world."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pygame

from game import art
from game.analysis.findings import Finding, Severity
from game.gameplay.campaign import load_worlds
from game.maze import tiles
from game.maze.blueprint import get_details, parse_symbols
from game.maze.limits import MAX_SIDE, MUD_COSTS, PEN_SIZES, needs_four_directions
from game.runtime.i18n import N_, _
from game.runtime.text import to_printable
from game.scenes.edit.context import EditorContext
from game.ui import ROW_HEIGHT, Area, Close, Dialog, Reply, TextField, Ui
from game.view import BoardStyle, render_thumbnail
from game.view.cache import surface_cache

_GAP = 8
_NOTE_HEIGHT = 44  # the height of two lines
_MAX_TEXT_LENGTH = 200
_SAMPLE = "#########\n#S..#..*#\n#.#...#E#\n#########"


class DetailsDialog(Dialog):
    heading = N_("Title, author and rules")

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(editor.session)
        self._editor, self._details = editor, editor.draft.details
        self._tile_types = tiles.find_tile_types(editor.draft.symbols)
        self._fields = {
            name: TextField(
                to_printable(getattr(self._details, name)[:_MAX_TEXT_LENGTH]),
                limit=_MAX_TEXT_LENGTH,
                on_change=self._create_setter(name),
                on_submit=self._apply,
            )
            for name in ("title", "author", "tip")
        }

    def measure_content(self, ui: Ui) -> tuple[float, float]:
        return 680, 9 * (ROW_HEIGHT + _GAP) + _NOTE_HEIGHT + 8

    def draw_content(self, ui: Ui, area: Area) -> None:
        self._draw_texts(ui, area)
        rules, world_area = area.cut_top(5 * (ROW_HEIGHT + _GAP) - _GAP, _GAP).split_columns(
            2, gap=16
        )
        self._draw_rules(ui, rules)
        self._draw_world(ui, world_area)
        conflict = self._describe_conflict()
        ui.draw_dialog_buttons(
            area, {_("OK"): None if conflict else self._apply, _("Cancel"): Close}
        )
        note = conflict or _(
            "Fog is how many tiles far the player sees; 0 shows everything. "
            "Mud is how many times as long a move into mud counts. "
            "With a pen size, the exit opens only while the minotaur is shut in that many tiles."
        )
        ui.draw_paragraph(
            area.inset(left=12), note, 14, ui.theme.bad if conflict else ui.theme.muted
        )

    def _draw_texts(self, ui: Ui, area: Area) -> None:
        labels = {"title": _("Title"), "author": _("Author"), "tip": _("Tip in play")}
        placeholders = {
            "title": _("Untitled"),
            "author": _("Your name"),
            "tip": _("A line of advice"),
        }
        label_width = max(map(ui.measure_text, labels.values())) + 12
        for name, label in labels.items():
            row = area.cut_top(ROW_HEIGHT, _GAP)
            ui.draw_text(
                row.cut_left(label_width, gap=12).inset(left=12), label, colour=ui.theme.muted
            )
            ui.draw_text_box(row, self._fields[name], placeholders[name], preferred=name == "title")

    def _draw_rules(self, ui: Ui, area: Area) -> None:
        details, (moves, fog, mud, pen, taut) = self._details, area.split_rows(5, gap=_GAP)
        ui.draw_move_rule(moves, details.moves, self._create_setter("moves"))
        ui.draw_number(fog, _("Fog"), details.fog, range(MAX_SIDE + 1), self._create_setter("fog"))
        ui.draw_number(mud, _("Mud"), details.mud, MUD_COSTS, self._create_setter("mud"))
        ui.draw_number(
            pen, _("Pen"), details.pen, range(PEN_SIZES.stop), self._create_setter("pen")
        )
        ui.draw_toggle(taut, _("Taut thread"), details.taut, self._create_setter("taut"))

    def _draw_world(self, ui: Ui, area: Area) -> None:
        world = self._details.world
        titles = {pack.world: _(pack.title) for pack in load_worlds()}
        names = {name: titles.get(name, name) for name in ("", *art.WORLDS, world)}
        names[""] = _("Not chosen")
        ui.draw_choice(
            area.cut_top(ROW_HEIGHT, _GAP), _("World"), names, world, self._create_setter("world")
        )
        ui.draw_image(area, _render_sample(area.rect.size, self._editor.get_world_style(world)))

    def _describe_conflict(self) -> str:
        """Return the reason why the details are inconsistent, or an empty string."""
        details = self._details
        if details.moves != "4" and needs_four_directions(self._tile_types, details):
            return Finding("needs-four-ways", Severity.ERROR).message
        return ""

    def _create_setter(self, name: str) -> Callable[[Any], None]:
        return partial(self._set, name)

    def _set(self, name: str, value: Any) -> None:
        self._details = replace(self._details, **{name: value})

    def _apply(self) -> Reply:
        if self._describe_conflict():
            return None
        with self._editor.draft.record_stroke():
            self._editor.draft.set_details(**get_details(self._details))
        return Close()


@surface_cache
def _render_sample(size: tuple[int, int], style: BoardStyle) -> pygame.Surface:
    return render_thumbnail(parse_symbols(_SAMPLE), size, style)
