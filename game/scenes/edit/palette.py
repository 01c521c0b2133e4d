"""The tile palette: every entry of `TILES`, grouped by family and captioned with its shortcut."""

from functools import partial

from game.maze import tiles
from game.maze.tiles import TILES
from game.runtime.i18n import _
from game.scenes.edit.context import EditorContext
from game.teaching.wording import format_arrows
from game.ui import Area, Ui
from game.ui.actions.edit import EditAction
from game.view import sprites

HEIGHT = 66

_MAX_SWATCH_SIZE, _CAPTION_HEIGHT = 44, 16


def _list_families() -> list[tuple[EditAction | None, bytes]]:
    """Return `(action, tiles)` for each family, in `EditAction` order.

    Families without an action come last.
    """
    names = {tile.family.upper().replace("-", "_"): tile.family for tile in TILES.values()}
    keyed = [(action, names.pop(action.name)) for action in EditAction if action.name in names]
    return [
        (action, _list_members(name))
        for action, name in (*keyed, *((None, name) for name in names.values()))
    ]


def _list_members(name: str) -> bytes:
    """Return the tiles of the family `name`, arrows clockwise.

    One portal represents all, since the editor numbers them.
    """
    members = bytes(
        sorted(tiles.get_family_symbols(name), key=lambda code: TILES[code].direction or 0)
    )
    return members[:1] if members == tiles.PORTALS else members


FAMILIES = _list_families()
_SWATCH_COUNT = sum(len(family) for _action, family in FAMILIES)


def draw_palette(ui: Ui, area: Area, editor: EditorContext) -> None:
    tools = editor.tools
    ui.draw_cached(_draw_families, area, editor, state=(tools.tool, tools.tile, editor.style))


def _draw_families(ui: Ui, area: Area, editor: EditorContext) -> None:
    tools = editor.tools
    ui.draw_panel(area)
    row = area.inset(8, 0, top=6, bottom=1)
    gap = min(max((row.width - _SWATCH_COUNT * _MAX_SWATCH_SIZE) / len(FAMILIES), 5), 18)
    pitch = min((row.width - gap * (len(FAMILIES) - 1)) // _SWATCH_COUNT, _MAX_SWATCH_SIZE + 2)
    row = row.centre(pitch * _SWATCH_COUNT + gap * (len(FAMILIES) - 1), row.height)
    for action, family in FAMILIES:
        group = row.cut_left(pitch * len(family), gap)
        is_selected = tools.tool.uses_tile and tools.tile in family
        colour = ui.theme.accent if is_selected else ui.theme.muted
        cap = ui.session.get_key_label(action) if action else ""
        ui.draw_text(group.cut_bottom(_CAPTION_HEIGHT), cap, 12, colour, bold=True, align="centre")
        for tile in family:
            slot = group.cut_left(pitch).centre(pitch - 2, pitch - 2)
            _draw_swatch(ui, slot, tile, editor, is_selected and tile == tools.tile)


def format_tile_name(tile: int) -> str:
    name, direction = _(TILES[tile].name), TILES[tile].direction
    return name if direction is None else f"{name} {format_arrows([direction])}"


def _draw_swatch(ui: Ui, area: Area, tile: int, editor: EditorContext, is_selected: bool) -> None:
    name = format_tile_name(tile)
    choose = partial(editor.tools.choose_tile, tile)
    tip = f"{name}\n{_(rule)}" if (rule := TILES[tile].rule) else name
    ui.draw_card(
        area, name, choose, key=("tile", tile), tip=tip, selected=is_selected, preferred=is_selected
    )
    ui.draw_image(
        area, sprites.render_tile(tile, area.inset(area.width / 11).rect.width, editor.style)
    )
