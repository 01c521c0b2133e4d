"""Output arguments shared by the commands that write mazes."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

from game import art
from game.commands.terminal import print_message, run_with_progress
from game.formats import export
from game.formats.printing import options as choices
from game.formats.printing.options import ExportOptions
from game.formats.writers import COMMON_OPTIONS, FORMATS
from game.maze import Maze
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_printable

_OPTIONAL_FLAG: dict[str, Any] = {"action": "store_true", "default": None}  # None is "not given"


def add_output_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(_("writing")).add_argument
    known = ", ".join(f"{name} ({format.extension})" for name, format in FORMATS.items())
    format_help = _("{formats}; by default the extension chooses").format(formats=known)
    add("--format", choices=FORMATS, metavar="NAME", help=format_help)
    add("--force", action="store_true", help=_("replace the file if it exists"))
    add("--title", help=_("the title to give it"))
    add("--author", metavar="NAME", help=_("the author to name in it"))
    add("--walls-only", help=_("turn keys, ice and all other pieces into floor"), **_OPTIONAL_FLAG)
    add(
        "--solution",
        help=_("draw a shortest path in; in a PDF, add answer pages"),
        **_OPTIONAL_FLAG,
    )
    style_help = _("PNG and SVG: the game's art (default) or thin lines")
    add("--style", choices=choices.STYLES, help=style_help)
    add("--theme", choices=art.THEMES, help=_("the colours of the art"))
    add(
        "--world",
        choices=art.WORLDS,
        help=_("the scenery of the art (default: the level's, or else its pack's)"),
    )
    add("--line-width", choices=choices.LINE_WIDTHS, help=_("of printed walls (default: medium)"))
    _add_book_arguments(parser)


def _add_book_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(_("books (PDF)")).add_argument
    paper_help = _(
        "a3 to a6 (default: a4), b5, letter, legal, or a size such as 6x9in or 170x240mm, "
        "from 75 to 1,200 mm a side; the 15 mm margins and the text scale on a page under 170"
        " or over 216 mm wide"
    )
    add("--paper", metavar="SIZE", help=paper_help)
    gutter_help = _(
        "extra margin at the binding of a two-sided book, such as 0.25in or 6mm; a blank page"
        " follows the cover, so that page 1 is on the right"
    )
    add("--gutter", metavar="LENGTH", help=gutter_help)
    add("--per-page", choices=choices.PER_PAGE, type=int, help=_("mazes on a page (default: 1)"))
    orientation_help = _(
        "by default, an A4 or Letter page without a gutter turns to landscape if that "
        "enlarges its mazes by 15 percent"
    )
    add("--orientation", choices=choices.ORIENTATIONS, help=orientation_help)
    add("--cover", help=_("add a cover with the title"), **_OPTIONAL_FLAG)
    add(
        "--cover-picture",
        metavar="PICTURE",
        help=_("add a cover with your own picture, stored as a JPEG of up to 300 pixels an inch"),
    )
    full_cover_help = _("crop that picture to fill the cover, with no title over it and no bleed")
    add("--full-cover", help=full_cover_help, **_OPTIONAL_FLAG)
    name_line_help = _("blanks for a name and date (default: only without a cover)")
    add("--name-line", action=BooleanOptionalAction, help=name_line_help)
    add(
        "--sort",
        help=_(
            "put the easiest maze first, in a pack too; a book marks each with one to five stars "
            "by its rank"
        ),
        **_OPTIONAL_FLAG,
    )


def check_output_path(path: Path, force: bool) -> None:
    """Raise `MazeError` if `path` cannot be written, or exists and `force` is false."""
    with _suggest_options():
        export.check_output_path(path, force)


@contextmanager
def _suggest_options() -> Iterator[None]:
    """Add the option that overrides an export error to its message."""
    try:
        yield
    except export.ExistsError as error:
        raise MazeError(_("{problem} Add --force to replace it.").format(problem=error)) from None
    except export.MechanicsLostError as error:
        raise MazeError(f"{error} (--walls-only)") from None


class OutputTarget:
    """An output file or stream and its format.

    The constructor validates them, so that errors precede long computations.
    """

    def __init__(self, target: str, options: Namespace) -> None:
        self.path = None if target == "-" else Path(target)
        self.format: str = options.format or (
            export.infer_format(self.path) if self.path else "level"
        )
        self._replace: bool = options.force
        requested = {field.name: vars(options).get(field.name) for field in fields(ExportOptions)}
        self.options = {name: value for name, value in requested.items() if value is not None}
        self._check_options()
        if picture_path := ExportOptions(**self.options).cover_picture:
            from game.formats.printing.cover import read_cover_picture

            read_cover_picture(picture_path)
        if self.path:
            check_output_path(self.path, self._replace)
        elif self.format in ("png", "pdf", "pack") and sys.stdout.isatty():
            message = _("The {format} format cannot be written to a terminal. Give an output file.")
            raise MazeError(message.format(format=self.format))

    def write(self, mazes: Sequence[Maze], **defaults: str) -> None:
        """Render and write `mazes`.

        `defaults` are export options that the user's options override.
        """
        options: dict[str, Any] = {**defaults, **self.options}
        with _suggest_options():
            if self.path and len(mazes) > 1 and FORMATS[self.format].is_image:
                save = partial(export.save_numbered, mazes, self.path, self.format, **options)
                for path in run_with_progress(_("Writing…"), partial(save, replace=self._replace)):
                    print(to_printable(str(path)))
                return
            content = run_with_progress(
                _("Writing…"), lambda: export.render(mazes, self.format, **options)
            )
        self.write_content(content)
        if self.path:
            export.write_tileset(self.path, mazes[0], self.format, **options)
        for note in export.describe_losses(mazes[0], self.format):
            print_message(note)

    def write_content(self, content: bytes) -> None:
        """Write `content` to the output file, or else to standard output."""
        if self.path:
            export.write_file(self.path, content, self._replace)
        else:
            # An unbuffered standard output may write partially; a buffered stream does not.
            with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
                stream.write(content)

    def _check_options(self) -> None:
        applicable = (*COMMON_OPTIONS, *FORMATS[self.format].options)
        for name in sorted(self.options.keys() - applicable):
            supporting_formats = [key for key, format in FORMATS.items() if name in format.options]
            message = _("--{option} does not apply to {format}. It is for: {formats}.")
            option = name.replace("_", "-")
            raise MazeError(
                message.format(
                    option=option, format=self.format, formats=", ".join(supporting_formats)
                )
            )
