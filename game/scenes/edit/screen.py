"""The editor's screen: action handlers and layout."""

from functools import partial
from pathlib import Path

from game.analysis.route import HeroRoute
from game.editing import layout
from game.editing.project import Project
from game.editing.recovery import OrphanedDraft
from game.editing.tools.toolbox import Tool
from game.editing.tools.transforms import Transform
from game.gameplay.run.move_sequence import Directions
from game.gameplay.run.run import Run
from game.generators import Recipe
from game.maze import Maze, Position, tiles
from game.runtime.i18n import N_, _
from game.scenes.edit import bars, clipboard, palette
from game.scenes.edit.context import EditorContext
from game.scenes.edit.design_tools import DesignTools
from game.scenes.edit.details_dialog import DetailsDialog
from game.scenes.edit.editor_board import EditorBoard
from game.scenes.edit.file_commands import FileCommands
from game.scenes.edit.proof_panel import ProofPanel
from game.scenes.edit.size_dialogs import ResizeDialog
from game.scenes.edit.tool_input import ToolInput
from game.scenes.routes import Edit, Play
from game.ui import (
    ROW_HEIGHT,
    Area,
    Command,
    Leave,
    PointerEvent,
    Quit,
    ReplaceScene,
    Reply,
    Screen,
    Session,
    Ui,
    do_nothing,
)
from game.ui.actions import Action, Common, Cursor
from game.ui.actions.edit import EditAction
from game.ui.dialogs.basic import ChoiceDialog
from game.ui.dialogs.generate import GeneratorDialog
from game.ui.dialogs.help import TAUT_THREAD
from game.ui.dialogs.opening import create_recovery_dialog
from game.ui.dialogs.settings import SettingsDialog

_GAP = 8
_CAMERA_ACTIONS = (EditAction.PAN, EditAction.ZOOM_IN, EditAction.ZOOM_OUT, EditAction.FIT)


class EditScreen(Screen):
    has_board = True
    help_tiles = tiles.ALL + TAUT_THREAD

    def __init__(
        self,
        session: Session,
        project: Project,
        notes: tuple[str, ...] = (),
        orphan: OrphanedDraft | None = None,
    ) -> None:
        """Open `project`. `notes` lists an import's assumptions; `orphan` is an autosave to offer
        for recovery.
        """
        super().__init__(session)
        self.editor = editor = EditorContext(session, project)
        self._tools = editor.tools
        self._input = ToolInput(editor)
        self.design = DesignTools(editor, self._input, partial(self._play_trial, None))
        self._board = EditorBoard(editor, self.design)
        self._panel = ProofPanel(editor, self._input, notes)
        self._files = FileCommands(editor)
        self._orphan = orphan
        self._trial_run: Run | None = None  # the latest one from the entry
        self._recipe: Recipe | None = None
        self._commands = self._create_drawing_commands() | {
            action: partial(self._interrupt_and_run, command)
            for action, command in self._create_level_commands().items()
        }

    @property
    def title(self) -> str:
        return _("{title} - Edit").format(title=self.editor.project.name)

    @property
    def animating(self) -> bool:  # type: ignore[override]
        return self.editor.proof.busy or self.design.busy

    @property
    def music(self) -> str:
        return self.editor.style.world

    def get_commands(self) -> dict[Action, Command]:
        commands = self._commands | self._panel.get_commands()
        if not (viewer := self.design.viewer):
            return commands
        close = self.design.close_viewer
        return {
            action: command
            if action in _CAMERA_ACTIONS
            else partial(self._close_viewer_and_run, command)
            for action, command in commands.items()
        } | {**viewer.get_commands(), Common.BACK: close, EditAction.STEP: close}

    def update(self, seconds: float) -> Reply:
        if orphan := self._orphan:
            self._orphan = None
            return create_recovery_dialog(
                self.session, orphan, partial(ReplaceScene, Edit(recovered=orphan))
            )
        self._input.update(seconds)
        self.editor.proof.update(seconds)
        self.design.update()
        self.editor.project.autosave(seconds, self.session.show_warning)
        return None

    def draw(self, ui: Ui, area: Area) -> None:
        editor = self.editor
        area = area.inset(_GAP, bottom=-4)
        bars.draw_status(ui, area, editor, is_stepping=self.design.viewer is not None)
        bars.draw_title_bar(ui, area.cut_top(ROW_HEIGHT, _GAP), editor, self._confirm_exit)
        palette.draw_palette(ui, area.cut_bottom(palette.HEIGHT, _GAP), editor)
        tool_bar = area.cut_left(bars.TOOL_BAR_WIDTH, _GAP)
        ui.draw_cached(bars.draw_tool_bar, tool_bar, self._tools.tool, self._tools.mirror)
        self._panel.draw(ui, area.cut_right(min(max(area.width / 4, 232), 290), _GAP))
        self.design.draw(ui, area)
        self._board.draw(
            ui,
            area,
            self._panel.highlighted,
            is_picking_start=self._input.on_tile_picked == self._play_trial_from_cursor,
        )
        if not self.design.viewer:
            bars.draw_selection_bar(ui, area, editor)

    def on_pointer(self, pointer: PointerEvent) -> Reply:
        if self.design.viewer and pointer.kind == "down":
            self._input.on_tile_picked = self.design.close_viewer  # the click paints nothing
        reply = self._input.on_pointer(pointer)
        if self.design.viewer:
            self._input.on_tile_picked = None
        return reply

    def on_drop(self, path: Path) -> Reply:
        return self._interrupt_and_run(partial(self._files.open_file, path))

    def on_cover(self) -> None:
        self._input.on_tile_picked = None
        self._tools.interrupt()
        self.design.edit_map.stop()
        self.editor.project.start_autosave()

    def on_resume(self) -> None:
        """Keep the route of a trial run that the designer has won."""
        run = self._trial_run
        if run and run.won and not run.auto_solved:
            self.editor.intended.set_route(
                HeroRoute(run.route.directions.copy(), run.route.positions)
            )
            self.design.close_viewer()
        self._trial_run = None

    def confirm_quit(self) -> Reply:
        self.on_cover()
        return self._files.confirm_close(Quit) if self._files.needs_save_prompt else None

    def on_close(self) -> None:
        self.editor.proof.stop()
        self.editor.intended.set_route(None)
        self.design.edit_map.stop()
        self.design.close_viewer()
        self._files.close()

    def save_unsaved_work(self) -> None:
        self._tools.selection.cancel()
        self.editor.project.flush_autosave()

    def _create_drawing_commands(self) -> dict[Action, Command]:
        """Return the commands that may run during a stroke."""
        tools, tool_input, camera = self._tools, self._input, self.editor.camera
        families = [(action, family) for action, family in palette.FAMILIES if action]
        return {
            **{action: partial(tool_input.step, action.direction) for action in Cursor},
            EditAction.APPLY: tool_input.apply,
            EditAction.ERASE: tool_input.erase,
            EditAction.CUT: partial(clipboard.cut, self.editor),
            EditAction.COPY: partial(clipboard.copy, self.editor),
            **{action: partial(tools.choose_tool, tool) for action, tool in bars.TOOLS.items()},
            EditAction.MIRROR: self._cycle_mirror,
            **{action: partial(tools.choose_family, family) for action, family in families},
            EditAction.UNDO: tools.undo,
            EditAction.REDO: tools.redo,
            **{
                EditAction[transform.name]: partial(self._transform, transform)
                for transform in Transform
            },
            EditAction.PAN: do_nothing,
            EditAction.ZOOM_IN: partial(self._zoom, 1),
            EditAction.ZOOM_OUT: partial(self._zoom, -1),
            EditAction.FIT: camera.fit,
            Common.BACK: lambda: None if tool_input.cancel() else self._confirm_exit(),
        }

    def _create_level_commands(self) -> dict[Action, Command]:
        """Return the commands that must first end the stroke and cancel a floating block."""
        editor = self.editor
        return {
            EditAction.TRY: partial(self._play_trial, None),
            EditAction.TRY_HERE: self._play_trial_from_cursor,
            EditAction.SELECT_ALL: self._select_all,
            Common.PASTE: partial(clipboard.paste, editor, self._files),
            EditAction.GENERATE: self._generate,
            EditAction.RESIZE: partial(ResizeDialog, editor),
            EditAction.DETAILS: partial(DetailsDialog, editor),
            EditAction.MENU: self._open_menu,
            **self.design.get_commands(),
            **self._files.get_commands(),
        }

    def _interrupt_and_run(self, command: Command) -> Reply:
        self._tools.interrupt()
        return command()

    def _close_viewer_and_run(self, command: Command) -> Reply:
        self.design.close_viewer()
        return command()

    def _confirm_exit(self) -> Reply:
        self.on_cover()
        return self._files.confirm_close(Leave)

    def _open_menu(self) -> Reply:
        return ChoiceDialog(self.session, N_("File"), self._list_menu_items)

    def _list_menu_items(self) -> dict[str, Command | None]:
        items: dict[str, Command | None] = {
            action.label: command for action, command in self._files.get_commands().items()
        }
        items[Common.PASTE.label] = self._commands[Common.PASTE]
        items[Common.SETTINGS.label] = partial(SettingsDialog, self.session)
        return items

    def _cycle_mirror(self) -> None:
        self._tools.interrupt()
        self._tools.mirror = self._tools.mirror.cycle()

    def _transform(self, transform: Transform) -> None:
        self._tools.transform(transform, self.editor.cursor)

    def _zoom(self, notches: int) -> None:
        editor, camera = self.editor, self.editor.camera
        camera.zoom(
            notches, at=camera.to_screen(editor.cursor) if editor.is_cursor_visible else None
        )

    def _select_all(self) -> None:
        self._tools.choose_tool(Tool.SELECT)
        self._tools.selection.select(self.editor.draft.box)

    def _generate(self) -> Reply:
        draft, box = self.editor.draft, self._tools.selection.box
        if box and box.area == 1:  # an accidental click, not a selection
            self._tools.selection.select(box := None)

        def insert_maze(recipe: Recipe, maze: Maze) -> None:
            self._recipe = recipe
            layout.insert_generated_maze(draft, maze, box)

        recipe = layout.suggest_recipe(draft, box, self._recipe)
        if box:
            return GeneratorDialog(
                self.session, insert_maze, recipe, size=box.shape, moves=recipe.moves
            )
        return GeneratorDialog(self.session, insert_maze, recipe)

    def _play_trial_from_cursor(self) -> Reply:
        editor = self.editor
        if not editor.is_cursor_visible:
            self._input.on_tile_picked = self._play_trial_from_cursor
            self.session.show_toast(_("Click the tile to start from."))
            return None
        if editor.draft.symbols[editor.cursor] in (tiles.WALL, tiles.EXIT):
            editor.report_error(_("Point at an open tile to try the level from there."))
            return None
        return self._play_trial(editor.cursor)

    def _play_trial(self, start: Position | None, directions: Directions | None = None) -> Reply:
        """Play from `start`, or from the entry after the moves `directions`."""

        def prepare_run(run: Run) -> None:
            self._trial_run = run if start is None else None
            if directions is not None:
                run.advance(directions)

        playable = partial(layout.create_maze, self.editor.draft, start)
        play = partial(Play, path=self.editor.project.source.path, trial=True, on_start=prepare_run)
        return self.editor.run_job(N_("Preparing the level…"), playable, play)
