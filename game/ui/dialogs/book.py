"""The dialog that prints a list of mazes as a book or worksheet."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from game.formats import export
from game.formats.printing.options import LINE_WIDTHS, ORIENTATIONS, PER_PAGE, ExportOptions
from game.formats.printing.page_format import PAPERS, parse_page_format
from game.generators import Recipe, generate_series
from game.maze import Maze
from game.runtime.i18n import N_, _
from game.runtime.text import to_file_stem, to_single_line
from game.ui import Area, Command, Reply, Session, Ui
from game.ui.dialogs.basic import ChoiceDialog, PromptDialog
from game.ui.dialogs.browser import OpenDialog
from game.ui.dialogs.printing import PrintDialog, ask_and_write
from game.ui.widgets.form import Form
from game.ui.widgets.page_preview import Printable

_GROWTH = {1: N_("All the same"), 2: N_("Up to twice the size"), 3: N_("Up to three times")}

_BOOK_PAPERS = {**PAPERS, "a5": "A5", "6x9in": "6×9 in", "8x10in": "8×10 in"}
_OUTPUT_FORMATS = {"pdf": N_("One PDF"), "svg": N_("An SVG for each maze")}
_SVG_OPTIONS = ("solution", "line_width")


class BookDialog(PrintDialog):
    """`mazes` is a sequence, a function that loads one in a job, or the recipe of a series."""

    heading = N_("Print")

    def __init__(
        self,
        session: Session,
        mazes: Sequence[Maze] | Callable[[], Sequence[Maze]] | Recipe,
        title: str = "",
        author: str = "",
    ) -> None:
        self._recipe = mazes if isinstance(mazes, Recipe) else None
        self._single = isinstance(mazes, Sequence) and len(mazes) == 1
        is_book = not (self._single or self._recipe)
        values = {"cover": is_book, "name_line": not is_book, "solution": True, "sort": False}
        layout = {"per_page": 1, "paper": "a4", "orientation": "auto", "line_width": "medium"}
        binding = {"gutter": "0", "cover_picture": None, "full_cover": False}
        series = {"count": 1, "growth": 1, "format": "pdf"}
        super().__init__(session, title, {**values, **layout, **binding, **series})
        self._author = author or None

        self._mazes = mazes
        self._warning = ""
        # Cached, so that a layout change does not reload or rate the mazes.
        self._get_cached_mazes = lru_cache(2)(self._prepare_mazes)

    def add_rows(self, ui: Ui, form: Form) -> None:
        if self._warning:
            form.rows.append(lambda row: ui.draw_paragraph(row, self._warning, 13, ui.theme.bad))
        if self._recipe:
            form.add_number("count", _("Mazes"), range(1, export.MAX_MAZES + 1))
            form.add_choice("growth", _("Sizes"), _GROWTH)
        if not self._single:
            form.add_choice("format", _("Save as"), _OUTPUT_FORMATS)
            form.add_toggle("sort", _("Easiest first, with stars"))
        if self.values["format"] == "svg":
            form.add_toggle("solution", _("With the solution"))
        else:
            self._add_page_rows(ui, form)
        form.add_choice("line_width", _("Lines"), LINE_WIDTHS)

    def create_document(self, values: Mapping[str, Any]) -> Printable:
        from game.formats.printing.book import Book

        mazes = self._get_cached_mazes(values["count"], values["growth"], values["sort"])
        if values["format"] == "svg":  # a page for each file
            options = {name: values[name] for name in _SVG_OPTIONS}
            return Book(mazes, ExportOptions(**options, name_line=False))
        options = {name: values[name] for name in values.keys() - {"count", "growth", "format"}}
        if not (values["cover"] and values["cover_picture"]):
            options |= {"cover_picture": None, "full_cover": False}
        return Book(mazes, ExportOptions(**options, author=self._author))

    def save(self) -> Reply:
        values = self.snapshot
        stem = to_file_stem(values["title"] or "mazes")
        if values["format"] == "svg":
            return ask_and_write(self.session, stem, partial(self._write_svg_files, values))
        return ask_and_write(
            self.session,
            f"{stem}.pdf",
            lambda path: export.write_file(
                path, self.create_document(values).write(), replace=True
            ),
        )

    def _write_svg_files(self, values: Mapping[str, Any], output_directory: Path) -> None:
        mazes = self._get_cached_mazes(values["count"], values["growth"], values["sort"])
        options = {name: values[name] for name in _SVG_OPTIONS}
        with suppress(OSError):  # `save_numbered` reports a directory that is missing
            output_directory.mkdir()
        export.save_numbered(mazes, output_directory / "maze.svg", "svg", style="lines", **options)

    def _add_page_rows(self, ui: Ui, form: Form) -> None:
        def add_button(name: str, label: str, command: Command) -> None:
            def draw_row(row: Area) -> None:
                ui.draw_button(row, label, command, key=name)

            form.rows.append(draw_row)

        values = self.values
        if not self._single:
            form.add_choice("per_page", _("Mazes a page"), {n: str(n) for n in PER_PAGE})
        form.add_toggle("solution", _("Answers at the back"))
        form.add_toggle("cover", _("A cover"))
        if values["cover"]:
            path = values["cover_picture"]
            name = to_single_line(path.name, 24) if path else _("A round maze")
            add_button("cover_picture", _("Picture: {name}").format(name=name), self._ask_picture)
            if path:
                form.add_toggle("full_cover", _("It fills the cover, with no title"))
        form.add_toggle("name_line", _("Blanks for a name and date"))
        size = _(_BOOK_PAPERS.get(values["paper"], values["paper"]))
        add_button("paper", _("Paper: {size}").format(size=size), self._ask_paper)
        add_button(
            "gutter", _("Gutter: {length}").format(length=values["gutter"]), self._ask_gutter
        )
        form.add_choice("orientation", _("Pages"), ORIENTATIONS)

    def _ask_picture(self) -> Reply:
        set_picture = partial(self.values.__setitem__, "cover_picture")
        browse = partial(OpenDialog, self.session, set_picture, N_("Choose a picture"))
        return ChoiceDialog(
            self.session,
            N_("A cover"),
            lambda: {_("Picture…"): browse, _("A round maze"): partial(set_picture, None)},
        )

    def _ask_paper(self) -> Reply:
        def create_commands() -> dict[str, Command]:
            hint = N_("The width and height with a unit, such as 6x9in or 170x240mm.")
            set_paper = partial(self.values.__setitem__, "paper")
            return {
                **{_(title): partial(set_paper, paper) for paper, title in _BOOK_PAPERS.items()},
                _("Another size…"): partial(self._ask_page_setting, "paper", N_("Paper"), hint),
            }

        return ChoiceDialog(self.session, N_("Paper"), create_commands)

    def _ask_gutter(self) -> Reply:
        hint = N_("Extra margin at the binding of a two-sided book, such as 0.25in or 6mm.")
        return self._ask_page_setting("gutter", N_("Gutter"), hint)

    def _ask_page_setting(self, name: str, heading: str, hint: str) -> Reply:
        """Prompt for the value `name`, "paper" or "gutter", until the page format is valid."""

        def validate(text: str) -> str:
            values = self.values | {name: to_single_line(text).strip() or "0"}
            parse_page_format(values["paper"], values["gutter"])
            return str(values[name])

        set_value = partial(self.values.__setitem__, name)
        return PromptDialog(
            self.session, heading, self.values[name], validate, set_value, hint=partial(_, hint)
        )

    def _prepare_mazes(self, count: int, growth: int, sort: bool) -> Sequence[Maze]:
        mazes = self._mazes
        if isinstance(mazes, Recipe):
            rows, cols = ((side - 1) * growth + 1 for side in (mazes.rows, mazes.cols))
            export.check_limits("pdf", (rows, cols), count)
            mazes = generate_series(mazes, count, (rows, cols), rising=sort)
        mazes = export.prepare_mazes(
            mazes() if callable(mazes) else mazes, "pdf", ExportOptions(sort=sort)
        )
        if not self._recipe:
            self._warning = export.describe_unsolvable(mazes)
        return mazes
