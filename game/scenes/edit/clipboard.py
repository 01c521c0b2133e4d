"""Cut, copy and paste.

The clipboard format is a level's grid text, which other programs can edit. Other programs' mazes
use the symbols of format 3 for walls and floor, so a block that has them starts with a header.
"""

from functools import partial

from game.editing import layout
from game.editing.changes import Margins
from game.editing.tools.toolbox import Tool
from game.maze import tiles
from game.maze.blueprint import format_symbols, parse_symbols
from game.maze.tiles import Grid
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.scenes.edit.context import EditorContext
from game.scenes.edit.file_commands import FileCommands
from game.ui import Reply

_HEADER = "format = 3\n"


def copy(editor: EditorContext) -> None:
    if (block := editor.tools.selection.copy()) is None:
        editor.report_error(_("Select some tiles first."))
    else:
        editor.session.copy_text(_HEADER * _needs_header(block) + format_symbols(block))


def cut(editor: EditorContext) -> None:
    copy(editor)
    editor.tools.interrupt()  # discards a pasted block, and returns a moved one to its source
    editor.tools.selection.clear()


def paste(editor: EditorContext, files: FileCommands) -> Reply:
    """Paste grid text as a floating block. Open any other text, such as a share code, as a maze."""
    text = editor.session.read_clipboard()
    if not text or text.isspace():
        editor.report_error(_("There is nothing to paste."))
        return None

    def handle_block(block: Grid | None) -> Reply:
        if block is None:
            return files.open_text(text)
        _paste_block(editor, block)
        return None

    return editor.run_job(
        N_("Pasting…"), partial(_parse_tiles, text), handle_block, tiles=len(text)
    )


def _parse_tiles(text: str) -> Grid | None:
    """Return the block in `text`, or None if `text` is not in the clipboard format."""
    try:
        grid_text = text.removeprefix(_HEADER.strip())
        block = parse_symbols(grid_text)
    except MazeError:
        return None
    return None if grid_text == text and _needs_header(block) else block


def _needs_header(block: Grid) -> bool:
    return bool(block.tobytes().translate(None, tiles.TEXT_SYMBOLS))


def _paste_block(editor: EditorContext, block: Grid) -> None:
    """Make `block` float at the cursor, first enlarging the board if it does not fit."""
    editor.tools.choose_tool(Tool.SELECT)
    rows, cols = editor.draft.box.shape
    growth = Margins(bottom=max(block.shape[0] - rows, 0), right=max(block.shape[1] - cols, 0))
    if any(growth):
        layout.resize(editor.draft, growth)
        editor.session.show_toast(_("The board has grown to hold the pasted tiles."))
    editor.tools.selection.paste(block, editor.cursor)
