"""The page for typing or pasting a 0/1 matrix, with a live preview."""

import re
from functools import partial

from game.formats import AmbiguousError, read
from game.formats.native import share
from game.formats.native.level import is_level
from game.formats.text.matrix import MatrixError, read_matrix
from game.maze import Maze, Position, tiles
from game.maze.blueprint import format_symbols
from game.maze.ends import MissingEndError
from game.maze.limits import MAX_FILE_BYTES
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.scenes.menu.page import LEVEL_HANDLERS, MenuPage
from game.ui import ROW_HEIGHT, Area, PointerEvent, Reply, Session, TextField, Ui
from game.ui.dialogs.importing import LevelHandler
from game.ui.dialogs.opening import open_text
from game.ui.widgets.maze_preview import MazePreview

_DRAWN_WALL = re.compile(r"##|--|[\u2500-\u259f]")  # the last are box and block characters
_MATRIX_ROW = re.compile(r"[01][ \t,]*[01]")


class MatrixPage(MenuPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # The session stores the text, so closing the page by mistake loses nothing.
        self.field = TextField(
            session.typed_matrix,
            multiline=True,
            limit=MAX_FILE_BYTES,
            on_change=self._update_preview,
        )
        self._border: bool | None = None  # None: automatic
        self._moves: str | None = None  # None: automatic
        self._has_border = False
        self._preview = MazePreview(self.job)
        self._update_preview(self.field.text)

    def update(self, seconds: float) -> Reply:
        super().update(seconds)
        error = self._preview.error
        self.field.error_offset = error.offset if isinstance(error, MatrixError) else None
        return None

    def on_pointer(self, pointer: PointerEvent) -> Reply:
        position = self._preview.camera.get_tile_at(pointer.position)
        if pointer.kind == "down" and position and isinstance(self._preview.error, MissingEndError):
            return self._ask_for_ends(self._preview.error, position)
        return None

    def draw(self, ui: Ui, area: Area) -> None:
        top, body = self.draw_frame(ui, area, _("Type a matrix"))
        ui.draw_text(top, _("0 is floor and 1 is wall, a line a row."), colour=ui.theme.muted)
        left, right = body.split_columns(2, gap=16)
        rules_row, border_row = (
            left.cut_bottom(ROW_HEIGHT, gap=8),
            left.cut_bottom(ROW_HEIGHT, gap=8),
        )
        ui.draw_text_box(left, self.field, "0 0 0 1\n1 0 0 1\n1 0 0 0", preferred=True)
        border = not self._has_border if self._border is None else self._border
        ui.draw_toggle(border_row, _("Add an outer wall"), border, self._set_border)
        moves = self._moves or (self._preview.last_maze.moves if self._preview.last_maze else "4")
        ui.draw_move_rule(rules_row, moves, self._set_moves)
        ui.draw_dialog_buttons(
            right,
            {_(label): partial(self._accept, handler) for label, handler in LEVEL_HANDLERS.items()},
        )
        if self.field.text.strip():
            self._preview.draw(ui, right)
        else:
            ui.draw_panel(right)
            ui.draw_text(
                right, _("Your maze will show here."), colour=ui.theme.muted, align="centre"
            )

    def _accept(self, handler: LevelHandler) -> Reply:
        if maze := self._preview.maze:
            return handler(maze, None)
        if isinstance(self._preview.error, MissingEndError):
            return self._ask_for_ends(self._preview.error)
        if isinstance(self._preview.error, AmbiguousError):
            return open_text(self.session, self.field.text, LEVEL_HANDLERS)
        self.session.play_sound("error")
        self.focus.move_to(self.field)
        self.field.set_caret(self.field.error_offset or self.field.caret)
        return None

    def _ask_for_ends(self, error: MissingEndError, clicked: Position | None = None) -> Reply:
        """Open the import dialog for the missing end in `error`, at `clicked` if given."""
        symbols = error.symbols.copy()
        if clicked and symbols[clicked] == tiles.FLOOR:
            symbols[clicked] = tiles.ENTRY if error.end == "entry" else tiles.EXIT
        return open_text(self.session, format_symbols(symbols), LEVEL_HANDLERS, moves=self._moves)

    def _set_border(self, border: bool) -> None:
        self._border = border
        self._update_preview(self.field.text)

    def _set_moves(self, moves: str) -> None:
        self._moves = moves
        self._update_preview(self.field.text)

    def _update_preview(self, text: str) -> None:
        self.session.typed_matrix = text
        self._preview.request(partial(self._parse_maze, text, self._border, self._moves))

    def _parse_maze(self, text: str, border: bool | None, moves: str | None) -> Maze:
        if maze := _parse_non_matrix(text, bool(border)):
            self._has_border = True
        else:
            maze, self._has_border = read_matrix(text, border)
        return maze.copy_with(moves=moves or maze.moves)


def _parse_non_matrix(text: str, border: bool) -> Maze | None:
    """Parse `text` as a share code, level file or drawing; return None if it is none of them."""
    if share.is_code(text) or is_level(text):
        return read(text, border=border).maze
    if _DRAWN_WALL.search(text) and not _MATRIX_ROW.search(text):
        try:
            return read(text, border=border).maze
        except (MissingEndError, AmbiguousError):
            raise
        except MazeError:
            pass  # the matrix parser reports the error's offset
    return None
