"""The level editor's scene. Its model is in `game.editing`.

- `screen`: action handlers and layout. `context`: the state that the components share.
- `editor_board`, `rulers`, `bars`, `palette`: the board and the controls around it.
- `proof_panel`, `proof_summary`, `proof_overlay`: the live proof, beside the board and on it.
- `design_tools`: the row below the board, for `edit_map_view`, `suggestion_dialog` and
  `solution_viewer`.
- `tool_input`: the mouse and the keyboard cursor.
- `file_commands`, `clipboard`: saving and opening, cut and paste.
- `size_dialogs`, `details_dialog`: a level's size; its title, world and rules.
"""

from game.editing.layout import create_blank_level
from game.editing.project import Project
from game.editing.recovery import list_orphaned_drafts
from game.maze import Maze
from game.runtime.errors import MazeError
from game.scenes.edit.screen import EditScreen
from game.scenes.routes import Edit
from game.ui import Screen, Session

_DEFAULT_SIZE = (13, 19)


def open_scene(session: Session, route: Edit) -> Screen:
    if route.recovered:
        try:
            return EditScreen(session, Project.recover(route.recovered))
        except MazeError as error:
            session.show_warning(str(error))
    level = route.level or create_blank_level(*_DEFAULT_SIZE)
    blueprint, notes = (
        (level.to_blueprint(), level.notes) if isinstance(level, Maze) else (level, ())
    )
    project = Project.open(blueprint, route.path)
    # A pasted or generated maze also has no path, but must not match an untitled draft.
    drafts = list_orphaned_drafts() if route.path or not route.level else []
    orphan = next((draft for draft in drafts if draft.source.path == project.source.path), None)
    return EditScreen(session, project, notes, orphan)
