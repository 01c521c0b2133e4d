"""The import dialog, in which the user resolves the ambiguities of another program's file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from game.editing import library
from game.formats import AmbiguousError, ReadResult, read_all
from game.formats.native.level import write_level
from game.formats.reading import FORMAT_NAMES, read_with_answers
from game.maze import Blueprint, Maze, Position, tiles
from game.maze.ends import MissingEndError
from game.runtime.i18n import N_, _
from game.runtime.user_files import write_atomically
from game.ui import (
    ROW_HEIGHT,
    Area,
    Close,
    Command,
    Dialog,
    PointerEvent,
    Reply,
    Session,
    Ui,
)
from game.ui.dialogs.basic import ProgressDialog
from game.ui.widgets.focus import Hotspot
from game.ui.widgets.maze_preview import MazePreview
from game.view import fonts

# Receives the level (a `Blueprint` if unfinished) and its source file.
LevelHandler: TypeAlias = Callable[[Maze | Blueprint, Path | None], Reply]


@dataclass
class ImportSource:
    """A file's content, with the result and the ambiguities of its latest completed parse."""

    content: bytes | str
    name: str
    options: dict[str, Any]
    result: ReadResult | None = None
    ambiguities: list[AmbiguousError] = field(default_factory=list)

    def read(self, answers: Mapping[str, int], options: Mapping[str, Any]) -> Maze:
        """Parse the content with `answers` and `options`, as for `read_with_answers`."""
        ambiguities: list[AmbiguousError] = []
        try:
            self.result = read_with_answers(
                self.content, answers, ambiguities, name=self.name, **options
            )
        finally:
            self.ambiguities = ambiguities
        return self.result.maze


class ImportDialog(Dialog):
    """Lists the parse candidates and assumptions, and lets the user set the entry and exit."""

    content_size = 980, 560

    def __init__(
        self,
        session: Session,
        source: ImportSource,
        path: Path | None,
        handlers: Mapping[str, LevelHandler],
    ) -> None:
        super().__init__(session)
        self._source, self._path, self._handlers = source, path, handlers
        self._options: dict[str, Any] = {"swap": False, "border": False, **source.options}
        self._answers: dict[str, int] = {}
        self._ends: dict[str, Position] = {}  # set by the user
        self._selected_end = "entry"
        self._language = session.settings.language
        self._select_missing_end = True  # whether to select the end that a parse lacks
        self._preview = MazePreview(self.job)
        if first := source.result:
            self._preview.request(lambda: first.maze)
        else:
            self._update_preview()

    def format_heading(self) -> str:
        if not (result := self._source.result):
            return _("Import a maze")
        return _("Import: {format}").format(format=_(FORMAT_NAMES[result.format]))

    def update(self, seconds: float) -> Reply:
        if self._language != (language := self.session.settings.language):
            self._language = language
            self._update_preview()  # labels and notes are translated during parsing
        super().update(seconds)
        if self._select_missing_end and not self.job.busy:
            self._select_missing_end = False
            if isinstance(self._preview.error, MissingEndError):
                self._selected_end = self._preview.error.end
        return None

    def on_pointer(self, pointer: PointerEvent) -> Reply:
        camera, symbols = self._preview.camera, self._preview.symbols
        if pointer.kind == "wheel":
            camera.zoom(pointer.wheel, pointer.position)
        elif pointer.kind == "move" and pointer.button > 1:
            camera.pan(*pointer.delta)
        elif pointer.kind == "down" and pointer.button == 1 and symbols is not None:
            position = camera.get_tile_at(pointer.position)
            if position and symbols[position] != tiles.WALL:
                self._select_missing_end = True
                self._set_end(position)
            elif position:
                self.session.play_sound("error")
        return None

    def draw_content(self, ui: Ui, area: Area) -> None:
        footer = area.cut_bottom(ROW_HEIGHT, gap=12)
        if ambiguities := self._source.ambiguities:
            self._draw_candidates(ui, area, ambiguities)
        self._draw_form(ui, area.cut_left(310, gap=16))
        handlers: dict[str, Command] = {
            _(label): partial(self._accept, handler) for label, handler in self._handlers.items()
        }
        if ambiguities and ambiguities[0].picks:
            handlers[_("Add all to My levels")] = self._add_all
        ui.draw_dialog_buttons(footer, {**handlers, _("Cancel"): Close})
        hint = _("Click a tile to move the chosen end there. The wheel zooms.")
        ui.draw_paragraph(area.cut_top(24 if area.width > 440 else 44), hint, 14, ui.theme.muted)
        self._preview.draw(ui, area)

    def _draw_candidates(self, ui: Ui, area: Area, ambiguities: list[AmbiguousError]) -> None:
        """Draw the candidates of the first three `ambiguities`, cut off the top of `area`."""
        if ambiguities[0].picks:
            text = _("There are {count} mazes here. Choose one.").format(
                count=len(ambiguities[0].picks)
            )
        else:
            text = _("This can be read in more than one way. Choose the one that looks right.")
        ui.draw_text(area.cut_top(22, gap=4), text, 15)
        for ambiguity in ambiguities[:3]:
            labels = dict(enumerate(candidate.label for candidate in ambiguity.candidates))
            selected = self._answers.get(ambiguity.key, 0)
            answer = partial(self._select_candidate, ambiguity.key)
            row = area.cut_top(36, gap=8)
            if (
                len(labels) < 9
                and max(map(ui.measure_button, labels.values())) * len(labels) < row.width
            ):
                ui.draw_tabs(row, labels, selected, answer)
            else:
                counter = f"{selected + 1} / {len(labels)}"
                ui.draw_choice(row, counter, labels, selected, answer, key=ambiguity.key)

    def _draw_form(self, ui: Ui, form: Area) -> None:
        row = partial(form.cut_top, 36, gap=5)
        toggles = {"swap": _("Swap walls and floor"), "border": _("Add an outer wall")}
        for name, label in toggles.items():
            ui.draw_toggle(row(), label, self._options[name], partial(self._set_option, name))
        maze = None if self._preview.error else self._preview.last_maze
        moves = self._options.get("moves") or (maze.moves if maze else "4")
        ui.draw_move_rule(row(), moves, partial(self._set_option, "moves"))
        ends = {"entry": _("Place the entry"), "exit": _("Place the exit")}
        ui.draw_tabs(row(), ends, self._selected_end, partial(setattr, self, "_selected_end"))
        rows, cols = self._preview.camera.shape
        found = {"entry": maze.entry, "exit": maze.exits[0]} if maze else self._get_known_ends()
        corner = (0, 0) if self._selected_end == "entry" else (rows - 1, cols - 1)
        position = {**found, **self._ends}.get(self._selected_end, corner)
        ui.draw_number(
            row(), _("Row"), position[0], range(rows), lambda to: self._set_end((to, position[1]))
        )
        ui.draw_number(
            row(),
            _("Column"),
            position[1],
            range(cols),
            lambda to: self._set_end((position[0], to)),
        )
        if maze:
            self._draw_notes(ui, form.inset(top=6), [maze.title, *maze.notes])

    def _get_known_ends(self) -> dict[str, Position]:
        return error.known if isinstance(error := self._preview.error, MissingEndError) else {}

    def _draw_notes(self, ui: Ui, area: Area, notes: list[str]) -> None:
        width, size = ui.to_pixels(area.width - 20), ui.to_pixels(14)
        lines = [line for note in notes if note for line in fonts.wrap(note, width, size)]
        for index, row in ui.iterate_grid(self.scroll, area, len(lines), 19, gap=1):
            if index and index % 3 == 0:  # a focus target, for scrolling by keyboard
                ui.draw_background(ui.add_hotspot(Hotspot(row.rect, key=("note", index))), None)
            ui.draw_text(row, lines[index], 14, ui.theme.muted)

    def _accept(self, handler: LevelHandler) -> Reply:
        """Close the dialog and pass the maze to `handler`, once any pending parse has ended."""

        def call_handler(maze: Maze) -> Reply:
            # Saving one of several mazes must not replace the file that holds them all.
            several = any(ambiguity.picks for ambiguity in self._source.ambiguities)
            return Close(partial(handler, maze, None if several else self._path))

        if maze := self._preview.maze:
            return call_handler(maze)
        if self.job.busy or not isinstance(self._preview.error, MissingEndError):
            return ProgressDialog(self.session, N_("Opening…"), self._create_reader(), call_handler)
        self.session.play_sound("error")  # the preview asks for the end
        return None

    def _add_all(self) -> Reply:
        def write_levels() -> int:
            results = read_all(self._source.content, name=self._source.name)
            library.get_library_directory().mkdir(parents=True, exist_ok=True)
            for maze, content in [(result.maze, write_level(result.maze)) for result in results]:
                write_atomically(library.choose_level_path(maze.title), content)
            return len(results)

        def report_count(count: int) -> Reply:
            self.session.show_toast(
                _("{count} levels were added to My levels.").format(count=count)
            )
            return Close()

        return ProgressDialog(self.session, N_("Opening…"), write_levels, report_count)

    def _select_candidate(self, key: str, candidate: int) -> None:
        self._answers[key] = candidate
        self._reset_ends()

    def _set_option(self, name: str, value: bool | str) -> None:
        self._options[name] = value
        if name == "moves":
            self._update_preview()
        else:
            self._reset_ends()

    def _reset_ends(self) -> None:
        self._ends.clear()  # their positions refer to the previous grid
        self._select_missing_end = True
        self._update_preview()

    def _set_end(self, position: Position) -> None:
        self._ends[self._selected_end] = position
        self._update_preview()

    def _update_preview(self) -> None:
        self._preview.request(self._create_reader())

    def _create_reader(self) -> Callable[[], Maze]:
        return partial(self._source.read, dict(self._answers), {**self._options, **self._ends})
