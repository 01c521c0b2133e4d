"""The export dialog: a format and its options, then the output path."""

from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from game.art.interface import THEMES
from game.formats import export
from game.formats.pack import Pack
from game.formats.printing.options import LINE_WIDTHS, STYLES, ExportOptions
from game.formats.reading import read_source_text
from game.formats.writers import FORMATS
from game.gameplay.campaign import is_shipped, load_worlds, resolve_world
from game.generators import Recipe
from game.generators.recipe import is_seed_title
from game.maze import Maze
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.runtime.text import to_file_stem
from game.ui import ROW_HEIGHT, Area, Close, Command, Dialog, Reply, Session, Ui
from game.ui.dialogs.book import BookDialog
from game.ui.dialogs.printing import ask_and_write
from game.ui.widgets.form import Form
from game.ui.widgets.maze_preview import MazePreview

_MIN_PREVIEW_HEIGHT = 130  # points of height
_STYLE_OPTIONS = {"art": ("theme", "world"), "lines": ("line_width",)}


class ExportDialog(Dialog):
    """Exports `maze`. With a `recipe`, a printed book can contain more mazes of that kind.

    `path` is the level's file; its pack supplies the scenery if the level specifies none.
    """

    heading = N_("Export")
    content_size = 680, 420

    def __init__(
        self, session: Session, maze: Maze, recipe: Recipe | None = None, path: Path | None = None
    ) -> None:
        super().__init__(session)
        self._maze, self._recipe = maze, recipe
        self._format = "pdf" if recipe else "png"
        self._options: dict[str, Any] = asdict(ExportOptions()) | {"walls_only": False}

        self._preview = MazePreview(self.job)
        self._preview.request(lambda: replace(maze, world=resolve_world(maze, path)))
        self._path = path
        self.focus.move_to(self._format)

    def draw_content(self, ui: Ui, area: Area) -> None:
        formats = {name: format for name, format in FORMATS.items() if name != "pack"}
        titles = {name: _(format.title) for name, format in formats.items()}
        ui.draw_button_grid(area, titles, self._format, partial(setattr, self, "_format"))
        error = self._find_export_error()
        strippable = isinstance(error, export.MechanicsLostError)
        stripped = strippable and self._options["walls_only"]
        error_message = "" if error is None or stripped else str(error)
        command: Command = partial(self._ask_export_path, stripped)
        label, note = _("Export…"), " ".join(export.describe_losses(self._maze, self._format))
        if self._format == "pdf":
            label, command = _("Lay out…"), partial(Close, self._open_book_dialog)
            note = _("Next, choose the paper, the answers and a cover, and see the pages.")
        elif self._format == "html":
            note = _("One file that plays in any browser, on a phone too, with nothing to install.")
        ui.draw_dialog_buttons(
            area, {label: None if error_message else command, _("Cancel"): Close}
        )
        form = Form(ui, self._options, self._options.__setitem__)
        if self._format != "pdf":
            self._add_options(form)
        if strippable:
            form.add_toggle("walls_only", _("Walls only: turn all other pieces into floor"))
        form.draw(self.scroll, area.cut_top(len(form.rows) * (ROW_HEIGHT + 6)), ROW_HEIGHT, gap=6)
        text, area = error_message or note, area.inset(top=8)
        target_area = area.cut_top(ui.measure_paragraph(text, area.width, 15), gap=8)
        ui.draw_paragraph(target_area, text, 15, ui.theme.bad if error_message else ui.theme.muted)
        if area.height >= _MIN_PREVIEW_HEIGHT:
            self._preview.draw(ui, area)

    def _add_options(self, form: Form) -> None:
        sceneries = {world.id: world.title for world in load_worlds()}
        choices: dict[str, tuple[str, dict[Any, str]]] = {
            "style": (_("Style"), STYLES),
            "theme": (_("Theme"), {name: theme.title for name, theme in THEMES.items()}),
            "world": (_("World"), {None: N_("The level's own"), **sceneries}),
            "line_width": (_("Lines"), LINE_WIDTHS),
        }
        for name in FORMATS[self._format].options:
            if name == "solution":
                form.add_toggle(name, _("With the solution"))
            elif name in ("style", *_STYLE_OPTIONS[self._options["style"]]):
                form.add_choice(name, *choices[name])

    def _find_export_error(self) -> MazeError | None:
        try:
            export.check_representable(self._maze, self._format, self._options["style"])
        except MazeError as error:
            return error
        return None

    def _open_book_dialog(self) -> Reply:
        title = "" if is_seed_title(self._maze.title) else self._maze.title
        return BookDialog(self.session, self._recipe or [self._maze], title)

    def _ask_export_path(self, walls_only: bool) -> Reply:
        options = {**self._options, "walls_only": walls_only}

        def save(target: Path) -> None:
            if not (options["world"] or self._maze.world):
                options["world"] = resolve_world(self._maze, self._path)
            maze = self._maze
            if self._format == "level" or FORMATS[self._format].has_tileset:
                maze = replace(maze, source_text=maze.source_text or read_source_text(self._path))
            export.save(maze, target, self._format, replace=True, **options)

        name = to_file_stem(self._maze.title) + FORMATS[self._format].extension
        return ask_and_write(self.session, name, save)


def export_pack_page(session: Session, pack: Pack) -> Reply:
    """Ask for an output path, and write `pack` there as a web page."""

    def save(target: Path) -> None:
        from game.formats.web.page import Section, write_page

        content = write_page([Section.from_pack(pack, is_shipped(pack))], ExportOptions())
        export.write_file(target, content, replace=True)

    return ask_and_write(session, f"{to_file_stem(pack.title)}.html", save, closes_caller=False)
