"""The state that the editor's components share: the project, tools, camera and proof."""

from collections.abc import Callable
from typing import TypeVar

from game.editing.intended_route import IntendedRoute
from game.editing.live_proof import MAX_SYNCHRONOUS_TILES, LiveProof
from game.editing.locks import Locks
from game.editing.project import Project
from game.editing.tools.toolbox import Toolbox
from game.gameplay.campaign import find_pack_world
from game.maze import Position, tiles
from game.runtime.errors import MazeError
from game.scenes.edit.proof_overlay import iterate_overlays
from game.ui import Reply, Session
from game.ui.dialogs.basic import ProgressDialog, create_error_dialog
from game.view import BoardStyle, Camera, Minimap

T = TypeVar("T")

_MIN_SIDE_FOR_MINIMAP = 30  # tiles; on a smaller board it would only hide tiles


class EditorContext:
    def __init__(self, session: Session, project: Project) -> None:
        self.session = session
        self.project = project
        self.draft = project.draft
        self.tools = Toolbox(self.draft)
        self.camera = Camera(self.draft.box.shape)
        self.minimap = Minimap(self.draft.symbols)
        self.proof = LiveProof(self.draft, iterate_overlays)
        self.locks = Locks(self.draft.box.shape)
        self.intended = IntendedRoute(self.draft)
        first_entry = int((self.draft.symbols == tiles.ENTRY).argmax())
        # The mouse and the arrow keys move the same cursor. A drag can take it off the board.
        self.cursor: Position = divmod(first_entry, self.draft.box.right)
        self.is_cursor_visible = True
        self.show_path = True
        self.show_heat = False
        self.show_gem_route = False
        self._pack_world = find_pack_world(project.source.path)

    @property
    def style(self) -> BoardStyle:
        return self.get_world_style(self.draft.details.world)

    def get_world_style(self, world: str) -> BoardStyle:
        """Return the style of `world`. An empty name selects the pack's world, as in play."""
        return self.session.get_style(world or self._pack_world)

    @property
    def is_minimap_visible(self) -> bool:
        """Whether the board is large and partly outside the viewport."""
        camera = self.camera
        return max(camera.shape) >= _MIN_SIDE_FOR_MINIMAP and not (
            camera.fitted or camera.viewport.contains(camera.board_rect)
        )

    def run_job(
        self,
        heading: str,
        operation: Callable[[], T],
        on_done: Callable[[T], Reply],
        tiles: int = 0,
    ) -> Reply:
        """Run `operation` and pass its result to `on_done`: synchronously for a small board (or
        `tiles` count), otherwise in a job with a progress bar.
        """
        if (tiles or self.draft.symbols.size) > MAX_SYNCHRONOUS_TILES:
            return ProgressDialog(self.session, heading, operation, on_done)
        try:
            result = operation()
        except MazeError as error:
            return create_error_dialog(self.session, error)
        return on_done(result)

    def report_error(self, reason: str) -> None:
        self.session.play_sound("error")
        self.session.show_warning(reason)
