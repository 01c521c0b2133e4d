"""The editor's title bar, tool bar, selection bar and status bar."""

from game.editing.tools.mirror import Mirror
from game.editing.tools.toolbox import Tool
from game.maze.directions import MOVE_RULE_NAMES
from game.runtime.i18n import N_, _
from game.scenes.edit.context import EditorContext
from game.scenes.edit.palette import format_tile_name
from game.ui import ROW_HEIGHT, Area, Command, KeyHint, Ui
from game.ui.actions import Action, Common, Cursor
from game.ui.actions.edit import EditAction
from game.ui.input.controls import Device
from game.ui.widgets.focus import Hotspot
from game.ui.widgets.key_bar import measure_hint

TOOL_BAR_WIDTH = 52

TOOLS = {
    EditAction.BRUSH: Tool.BRUSH,
    EditAction.ERASER: Tool.ERASER,
    EditAction.LINE: Tool.LINE,
    EditAction.RECTANGLE: Tool.RECTANGLE,
    EditAction.FILL: Tool.FILL,
    EditAction.PICKER: Tool.PICKER,
    EditAction.SELECT: Tool.SELECT,
}
_MIRROR_NAMES = {
    Mirror.OFF: N_("No mirror"),
    Mirror.ACROSS: N_("Mirror: left and right"),
    Mirror.DOWN: N_("Mirror: top and bottom"),
    Mirror.BOTH: N_("Mirror: all four quarters"),
}

_TOOL_TIPS = {
    Tool.BRUSH: N_("Shift-click draws a line. The right button erases."),
    Tool.ERASER: N_("The right button erases with any tool."),
    Tool.LINE: N_("Drag from one end to the other."),
    Tool.RECTANGLE: N_("Begin with Shift held for a hollow one."),
    Tool.FILL: N_("Fills the joined tiles of one kind."),
    Tool.PICKER: N_("Picks a tile from the board."),
    Tool.SELECT: N_("Drag to select, then drag the selection to move it."),
}
_TITLE_BUTTONS: tuple[dict[Action, str], ...] = (
    {EditAction.UNDO: "undo", EditAction.REDO: "redo"},
    {EditAction.GENERATE: "dice", EditAction.RESIZE: "resize", EditAction.DETAILS: "pencil"},
    {EditAction.SAVE: "save", EditAction.MENU: "menu"},
)
_SELECTION_BUTTONS: dict[Action, str] = {
    EditAction.CUT: "cut",
    EditAction.COPY: "copy",
    Common.PASTE: "paste",
    EditAction.FLIP_ACROSS: "flip-x",
    EditAction.FLIP_DOWN: "flip-y",
    EditAction.CLOCKWISE: "rotate",
    EditAction.GENERATE: "dice",
    EditAction.LOCK: "lock",
    EditAction.ERASE: "trash",
}


def draw_title_bar(ui: Ui, area: Area, editor: EditorContext, leave: Command) -> None:
    can_undo = editor.draft.can_undo or editor.tools.busy
    ui.draw_cached(_draw_title_buttons, area, leave, can_undo, editor.draft.can_redo)
    _draw_name(ui, area, editor)


def _draw_title_buttons(ui: Ui, area: Area, leave: Command, can_undo: bool, can_redo: bool) -> None:
    back = area.cut_left(TOOL_BAR_WIDTH, gap=8).centre(ROW_HEIGHT, ROW_HEIGHT)
    ui.draw_button(back, "", leave, icon="back", flat=True, tip=_("Leave the editor"))
    label = _("Try it")
    play = area.cut_right(ui.measure_button(label, icon=True), gap=14)
    buttons = area.cut_right(
        sum(len(group) * ROW_HEIGHT + 14 for group in _TITLE_BUTTONS) - 14, gap=12
    )
    enabled: dict[Action, bool] = {EditAction.UNDO: can_undo, EditAction.REDO: can_redo}
    for group in _TITLE_BUTTONS:
        slots = buttons.cut_left(len(group) * ROW_HEIGHT, gap=14)
        ui.draw_panel(slots, radius=8)
        for action, icon in group.items():
            command = action if enabled.get(action, True) else None
            ui.draw_button(
                slots.cut_left(ROW_HEIGHT), "", command, icon=icon, flat=True, tip=action.label
            )
    ui.draw_button(play, label, EditAction.TRY, icon="play", selected=True)


def draw_tool_bar(ui: Ui, area: Area, active_tool: Tool, mirror: Mirror) -> None:
    ui.draw_panel(area)
    column = area.inset(6)
    for action, tool in TOOLS.items():
        slot, icon = column.cut_top(ROW_HEIGHT, gap=4), tool.name.lower()
        hotspot = ui.draw_button(
            slot, "", action, icon=icon, flat=True, selected=tool is active_tool
        )
        hotspot.tip += "\n" + _(_TOOL_TIPS[tool])
    ui.fill(column.cut_top(9, gap=4).centre(28, 1), ui.theme.outline, 0)
    mirrored, tip = mirror is not Mirror.OFF, _(_MIRROR_NAMES[mirror])
    slot = column.cut_top(ROW_HEIGHT)
    icon = "mirror-y" if mirror is Mirror.DOWN else "mirror-x"
    ui.draw_button(slot, "", EditAction.MIRROR, icon=icon, flat=True, selected=mirrored, tip=tip)
    ui.draw_button(column.cut_bottom(ROW_HEIGHT), "", EditAction.FIT, icon="fit", flat=True)


def draw_selection_bar(ui: Ui, board: Area, editor: EditorContext) -> None:
    """Draw the selection's buttons at the bottom of `board`, or at the top if they would cover the
    selection.
    """
    box = editor.tools.selection.box
    if box is None or editor.tools.busy:
        return
    width = 36 * len(_SELECTION_BUTTONS) + 8
    bar = board.inset(14).cut_bottom(44).centre(width, 44)
    if editor.camera.get_tile_rect((box.bottom - 1, box.left)).bottom > bar.rect.top:
        bar = board.inset(top=30).cut_top(44).centre(width, 44)
    ui.draw_panel(bar, outline=ui.theme.outline)
    ui.add_hotspot(Hotspot(bar.rect, key="selection bar", drag=lambda at: None, focusable=False))
    row = bar.inset(4)
    for action, icon in _SELECTION_BUTTONS.items():
        ui.draw_button(
            row.cut_left(36), "", action, icon=icon, flat=True, key=("selection", action)
        )


def draw_status(ui: Ui, area: Area, editor: EditorContext, is_stepping: bool) -> None:
    """Draw the key hints that fit in one row, and the tile and position under the cursor."""
    row = area.cut_bottom(34, gap=6)
    readout = row.cut_right(210).inset(right=6)
    ui.draw_text(readout, _format_readout(editor), 14, bold=True, align="right")
    ui.draw_cached(_draw_keys, row, _list_viewer_hints() if is_stepping else _list_hints(editor))


def _draw_keys(ui: Ui, row: Area, candidates: list[KeyHint]) -> None:
    """Draw as many of `candidates` as fit in `row`, followed by the hint for help."""
    hints: list[KeyHint] = []
    available_width = row.width - measure_hint(ui, KeyHint(Common.HELP))
    for hint in candidates:
        if (available_width := available_width - measure_hint(ui, hint)) > 0:
            hints.append(hint)
    ui.draw_key_bar(row, [*hints, Common.HELP])


def _draw_name(ui: Ui, area: Area, editor: EditorContext) -> None:
    project, (rows, cols) = editor.project, editor.draft.box.shape
    summary_parts = [f"{rows} × {cols}", _(MOVE_RULE_NAMES[editor.draft.details.moves])]
    if editor.draft.details.taut:
        summary_parts.append(_("Taut thread"))
    if pen := editor.draft.details.pen:
        summary_parts.append(f"{_('Pen')} {pen}")
    if project.has_unsaved_changes:
        summary_parts.append(_("not saved"))
    ui.draw_text(area.cut_top(24), project.name, 18, bold=True)
    ui.draw_fitted_text(area, " · ".join(summary_parts), 13, ui.theme.muted)


def _list_viewer_hints() -> list[KeyHint]:
    return [
        KeyHint(Cursor.E, _("Next move")),
        KeyHint(Cursor.S, _("Next solution")),
        KeyHint(Common.BACK, _("Back")),
        KeyHint(EditAction.TRY, _("Play from here")),
    ]


def _list_hints(editor: EditorContext) -> list[KeyHint]:
    tools = editor.tools
    if tools.selection.is_floating:
        return [
            KeyHint(EditAction.APPLY, _("Put down")),
            KeyHint(Common.BACK, _("Cancel")),
            KeyHint(EditAction.CLOCKWISE, _("Turn")),
            KeyHint(EditAction.FLIP_ACROSS, _("Flip")),
        ]
    hints = [KeyHint(EditAction.TRY, _("Try it")), KeyHint(EditAction.TRY_HERE, _("Try from here"))]
    if editor.session.controls.device is Device.MOUSE:
        return [
            *hints,
            KeyHint(EditAction.PAN, _("Pan")),
            KeyHint(EditAction.GENERATE, _("Generate")),
        ]
    apply = KeyHint(EditAction.APPLY, _("Finish") if tools.gesture else _("Use tool"))
    return [
        apply,
        KeyHint(EditAction.ERASE, _("Erase")),
        KeyHint(Common.FOCUS, _("Buttons")),
        *hints,
    ]


def _format_readout(editor: EditorContext) -> str:
    gesture, parts = editor.tools.gesture, []
    spans = gesture and gesture.tool in (Tool.LINE, Tool.RECTANGLE)
    if box := gesture.box if gesture and spans else editor.tools.selection.box:
        parts.append("{} × {}".format(*box.shape))
    elif editor.is_cursor_visible:
        parts.append(format_tile_name(int(editor.draft.symbols[editor.cursor])))
    if editor.is_cursor_visible:
        parts.append("({}, {})".format(*editor.cursor))
    return "  ·  ".join(parts)
