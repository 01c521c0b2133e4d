"""The buttons under the results: the path count, path selection and copying."""

from decimal import Decimal
from functools import partial

from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _, ngettext
from game.scenes.solve.model import SolveModel
from game.scenes.solve.model.path_browser import PathBrowser, PathList
from game.ui import Area, Command, Reply, Ui
from game.ui.actions.solve import SolveAction
from game.ui.dialogs.basic import PromptDialog, QuestionDialog

_MAX_DISPLAYED_DIGITS = 600
_MAX_LABEL_DIGITS = 12
_ROW_HEIGHT = 30


def draw_path_footer(model: SolveModel, ui: Ui, area: Area) -> None:
    """Draw the buttons in one row, or in two if `area` is tall enough."""
    narrow = area.height >= 2 * _ROW_HEIGHT
    row, icon = (area.cut_bottom(_ROW_HEIGHT, gap=6), "") if narrow else (area, "copy")
    for label, action in (
        (_("Copy steps"), SolveAction.COPY_TABLE),
        (_("Copy path"), SolveAction.COPY_PATH),
    ):
        button = row.cut_right(ui.measure_button(label, icon=not narrow, size=14) - 8, gap=6)
        ui.draw_button(button, label, action, icon=icon, size=14, key=action)
    label, lists_all = _("All paths"), model.browser.lists_all
    button = row.cut_left(ui.measure_button(label, size=14) - 8, gap=6)
    ui.draw_button(button, label, SolveAction.ALL_PATHS, selected=lists_all, size=14, key="all")
    _draw_count(model, ui, area)
    hint = _("To ask again, click a tile or drag the entry or exit.")
    if area.width >= ui.measure_text(hint, 14) + 24:
        ui.draw_text(area.inset(right=8), hint, 14, ui.theme.muted, align="right")


def _draw_count(model: SolveModel, ui: Ui, area: Area) -> None:
    """Draw the path count and the selection buttons, cut off the left of `area`."""
    browser, paths = model.browser, model.browser.paths
    if paths is None:
        failed = browser.has_failed
        text = _("The paths are too many to count.") if failed else _("Counting the paths…")
        area.cut_left(ui.draw_text(area, text, 14, ui.theme.muted))
    elif paths.count <= 1 and not browser.selected:
        text = _format_count(browser, paths) if paths.count else ""
        area.cut_left(ui.draw_text(area, text, 14, bold=True))
    else:
        text, tip = _format_count(browser, paths), _("See the exact number, or go to any path")
        area = area.cut_left(max(ui.measure_button(text, size=14), 230) + 76)
        ui.draw_button(area.cut_left(34, gap=4), "", SolveAction.PREVIOUS_PATH, icon="chevron-left")
        ui.draw_button(area.cut_right(34, gap=4), "", SolveAction.NEXT_PATH, icon="chevron-right")
        open_dialog = partial(_open_count_dialog, model, paths)
        ui.draw_button(area, text, open_dialog, tip=tip, size=14, key="count")


def _format_count(browser: PathBrowser, paths: PathList) -> str:
    """Return the count of `paths`, with the number of the one that `browser` has selected."""
    count, plural = (
        _format_large_number(paths.count) + "+" * (not paths.complete),
        min(paths.count, 2),
    )
    if not browser.selected:
        return (
            ngettext("{count} path", "{count} paths", plural)
            if browser.lists_all
            else ngettext("{count} shortest path", "{count} shortest paths", plural)
        ).format(count=count)
    steps = browser.selected.result.steps or 0
    return (
        ngettext(
            "Path {number} of {count}: {steps} step",
            "Path {number} of {count}: {steps} steps",
            steps,
        )
        if browser.lists_all
        else _("Shortest path {number} of {count}")
    ).format(number=_format_large_number(browser.selected.number), count=count, steps=steps)


def _format_large_number(number: int) -> str:
    """Return `number`, which may have thousands of digits, in a form that fits a label."""
    if number < 10**_MAX_LABEL_DIGITS:
        return f"{number:,}"
    leading, power = f"{Decimal(number):.2e}".split("e+")
    return _("about {leading} × 10^{power}").format(leading=leading, power=power)


def _open_count_dialog(model: SolveModel, paths: PathList) -> Reply:
    """Return a dialog with the exact count of `paths`."""
    digits = f"{Decimal(paths.count):f}"  # `str` rejects integers of over 4,300 digits

    def format_text() -> str:
        if not paths.complete:
            sentence = _("The list stopped after {digits} paths. There may be many more.")
        elif model.browser.lists_all:
            sentence = _("Exactly {digits} paths visit no state twice.")
        elif len(digits) > _MAX_DISPLAYED_DIGITS:
            sentence = _("The number has {length} digits, and begins {digits}…")
        else:
            sentence = _("Exactly {digits} paths have the fewest steps.")
        return sentence.format(length=len(digits), digits=digits[:_MAX_DISPLAYED_DIGITS])

    answers: dict[str, Command | None] = {
        N_("Go to a path…"): partial(_prompt_for_number, model, paths.count),
        N_("Copy the number"): partial(model.session.copy_text, digits),
        N_("Close"): None,
    }
    heading = N_("All paths") if model.browser.lists_all else N_("Shortest paths")
    return QuestionDialog(model.session, heading, format_text, answers)


def _prompt_for_number(model: SolveModel, path_count: int) -> Reply:
    """Return a dialog that selects a path by its number, from 1 to `path_count`."""

    def format_hint() -> str:
        return _("Type a number from 1 to {count}.").format(count=_format_large_number(path_count))

    def parse_number(text: str) -> int:
        digits = text.replace(",", "").strip()
        if not (digits.isdecimal() and 1 <= int(digits) <= path_count):
            raise MazeError(format_hint())
        return int(digits)

    return PromptDialog(
        model.session, N_("Go to a path"), "", parse_number, model.select_path, hint=format_hint
    )
