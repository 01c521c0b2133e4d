"""A live preview of a maze that is being typed, generated or imported."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Literal, TypeAlias

from game.maze import Maze
from game.maze.blueprint import Details
from game.maze.ends import MissingEndError
from game.maze.limits import TooManyStatesError
from game.maze.tiles import Grid
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _, ngettext
from game.runtime.jobs import checkpoint
from game.search import search
from game.ui import Area, Ui
from game.ui.screen_job import ScreenJob
from game.view import BoardView, Camera

_Par: TypeAlias = int | Literal["not checked"] | None  # None if unsolvable

_MISSING_END_MESSAGES = {
    "entry": N_("Nothing shows where the entry is. Click a tile to place it."),
    "exit": N_("Nothing shows where the exit is. Click a tile to place it."),
}


class MazePreview:
    """Builds and solves the latest requested maze in `job`, showing the previous one meanwhile."""

    def __init__(self, job: ScreenJob) -> None:
        self.last_maze: Maze | None = None  # the latest successful result
        self.symbols: Grid | None = None  # displayed: of `last_maze`, or of a maze with no end
        self.error: MazeError | None = None
        self.camera = Camera((1, 1))
        self._par: _Par = None
        self._board: BoardView | None = None
        self._job = job
        self._lock = threading.Lock()

    @property
    def maze(self) -> Maze | None:
        """The result of the latest request; None while it is pending or if it failed."""
        return None if self._job.busy or self.error else self.last_maze

    def request(self, create_maze: Callable[[], Maze]) -> None:
        operation = partial(self._create_and_solve, create_maze)
        self._job.submit(operation, self._set_result, self._set_error)
        self._job.run_callback()

    def draw(self, ui: Ui, area: Area, caption: str = "") -> None:
        """Draw the board above the error message, or else `caption`, or else the size and par."""
        ui.draw_panel(area, ui.theme.background)
        content = area.inset(12)
        text = str(self.error or caption or self._format_summary())
        if isinstance(self.error, MissingEndError):  # its message is for the command line
            text = _(_MISSING_END_MESSAGES[self.error.end])
        height = min(ui.measure_paragraph(text, content.width, 14), content.height / 2)
        footer = content.cut_bottom(height, gap=8)
        if self._board:
            self.camera.viewport = content.rect
            style = ui.session.get_style(self.last_maze.world if self.last_maze else "")
            self._board.draw(ui.surface, self.camera, style, ui.clock)
        if self._job.busy and not self.error:
            ui.draw_progress(footer.centre(200, 8), self._job.progress)
        else:
            colour = ui.theme.bad if self.error or self._par is None else ui.theme.muted
            ui.draw_paragraph(footer, text, 14, colour, align="centre")

    def _format_summary(self) -> str:
        if self.last_maze is None:
            return ""
        size = f"{self.last_maze.rows} × {self.last_maze.cols}"
        if self._par == "not checked":
            return _("{size} · too large to check").format(size=size)
        if self._par is None:
            return _("{size} · no way out").format(size=size)
        message = ngettext("{size} · par {par} move", "{size} · par {par} moves", self._par)
        return message.format(size=size, par=self._par)

    def _create_and_solve(self, create_maze: Callable[[], Maze]) -> tuple[Maze, _Par]:
        # A cancelled job runs until its next checkpoint. The lock prevents rapid changes from
        # building many large mazes concurrently.
        with self._lock:
            checkpoint()
            maze = create_maze()
            return maze, _compute_par(maze)

    def _set_result(self, result: tuple[Maze, _Par]) -> None:
        (self.last_maze, self._par), self.error = result, None
        self._set_board(self.last_maze.symbols, self.last_maze)

    def _set_error(self, error: MazeError) -> None:
        self.error = error
        if isinstance(error, MissingEndError):
            self._set_board(error.symbols, Details())

    def _set_board(self, symbols: Grid, details: Details) -> None:
        self.symbols, self._board = symbols, BoardView(symbols)
        self._board.show_details(details)
        if self.camera.shape != symbols.shape:
            self.camera = Camera(symbols.shape)


def _compute_par(maze: Maze) -> _Par:
    try:
        return search(maze).steps
    except TooManyStatesError:
        return "not checked"
