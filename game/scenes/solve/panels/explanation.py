"""Draws the sentence that describes a step, the pseudocode, and the legend of a board's marks."""

import pygame

from game.art.interface import Theme
from game.runtime.i18n import _
from game.scenes.solve.panels.search_board import SearchBoard
from game.teaching.lesson import CodeLine
from game.teaching.lessons import LESSONS
from game.teaching.replay.tile_index import IN_FRONTIER
from game.teaching.replay.timeline import Timeline
from game.ui import Area, Ui
from game.ui.widgets.painter import Painter
from game.view import BoardStyle, Camera, draw_marks, draw_path_sample
from game.view.cache import surface_cache

LISTING_LINE_COUNT = max(len(lesson.pseudocode) for lesson in LESSONS.values())
LOOP_BODY = range(2, 6)  # a truncated listing keeps these lines in view, to avoid scrolling
_CODE_LINE_HEIGHT, _CODE_PADDING = 19, 6
_SWATCH_SIZE = 18


def draw_sentence(
    ui: Ui, area: Area, text: str, max_size: int, colour: str = "", centred: bool = False
) -> None:
    """Draw `text` in the largest font size, up to `max_size`, that fits in `area`."""
    sizes = range(max_size, 11, -2)
    size = next((s for s in sizes if ui.measure_paragraph(text, area.width, s) <= area.height), 11)
    if centred:
        area = area.centre(area.width, ui.measure_paragraph(text, area.width, size) + 1)
    ui.draw_paragraph(area, text, size, colour)


def get_code_height(lines: int) -> float:
    return lines * _CODE_LINE_HEIGHT + _CODE_PADDING


def draw_code(ui: Ui, area: Area, timeline: Timeline, active_line: int) -> None:
    """Draw as many lines of `timeline.code` around `active_line` as fit in `area`."""
    code = timeline.code
    count = min(max(int((area.height - _CODE_PADDING + 1) // _CODE_LINE_HEIGHT), 1), len(code))
    if len(code) > LISTING_LINE_COUNT:  # a student's own file
        first = min(max(active_line - count // 2, 0), len(code) - count)
    else:
        first = max(
            min(LOOP_BODY.start, len(code) - count, active_line), active_line - count + 1, 0
        )
    lines = tuple(CodeLine(line.code, _(line.comment)) for line in code[first : first + count])
    colour = getattr(ui.theme, timeline.colour)
    ui.draw_image(
        area,
        _render_listing(lines, active_line - first, colour, area.rect.size, ui.theme, ui.scale),
    )


@surface_cache
def _render_listing(
    lines: tuple[CodeLine, ...],
    active_line: int,
    active_colour: str,
    pixels: tuple[int, int],
    theme: Theme,
    scale: float,
) -> pygame.Surface:
    """Render `lines` to a surface of size `pixels`. A comment that does not fit is omitted."""
    surface = pygame.Surface(pixels, pygame.SRCALPHA)
    ui, area = Painter(surface, theme, scale, 0), Area(surface.get_rect(), scale)
    ui.fill(area, theme.background, 8)
    area = area.centre(area.width - 4, len(lines) * _CODE_LINE_HEIGHT)
    code = max((line.code for line in lines), key=len)
    longest = max((line.comment for line in lines), key=ui.measure_text)
    for size in (14, 13, 12):
        column = ui.measure_text(code, size, mono=True) + 10
        if column + ui.measure_text(longest, size) + 22 <= area.width:
            break
    for number, line in enumerate(lines):
        row = area.cut_top(_CODE_LINE_HEIGHT)
        if number == active_line:
            ui.fill(row, theme.hover, 5)
            ui.draw_icon(row.inset().cut_left(16), "play", 11, active_colour)
        row = row.inset(left=17, right=4)
        code_width = ui.draw_text(
            row, line.code, size, active_colour if number == active_line else theme.muted, mono=True
        )
        comment_width = ui.measure_text(line.comment, size)
        if code_width + 10 + comment_width <= row.width:
            comment_area = row.inset(left=min(column, row.width - comment_width - 1))
            ui.draw_text(
                comment_area,
                line.comment,
                size,
                theme.text if number == active_line else theme.muted,
            )
    return surface


def draw_legend(
    ui: Ui, area: Area, board: SearchBoard, style: BoardStyle, marked: bool, solved: bool
) -> None:
    """Draw the legend of `board`'s tints and marks, cut off the bottom of `area`."""
    labels, is_path = board.timeline.labels, board.timeline.frontier_is_path
    colours = board.get_tint_colours(style, marked, solved)
    items = [
        (_("current"), None, "outline", "thread"),
        (
            _(labels.in_frontier),
            colours[IN_FRONTIER],
            "" if board.stack_is_line else "ring",
            "mark",
        ),
        (_(labels.removed), colours[-1], "cross" if is_path else "", board.colour),
    ]
    items = [item for item in items if item[0]]
    widths = [_SWATCH_SIZE + 7 + ui.measure_text(item[0], 12) for item in items]
    if sum(widths) > area.width:  # too narrow: omit the entry for the current node
        del items[0], widths[0]
    gap = max(min(13, (area.width - sum(widths)) // len(items)), 0)
    widths = [width + gap for width in widths]
    area = area.cut_bottom(_SWATCH_SIZE).centre(sum(widths), _SWATCH_SIZE)
    for (label, tint, mark, colour), width in zip(items, widths, strict=True):
        item = area.cut_left(width)
        swatch = item.cut_left(_SWATCH_SIZE, gap=6)
        floor = style.get_colour("floor")
        ui.fill(swatch, (floor.lerp(tint.rgb, tint.a / 255) if tint else floor).hex, 3)
        if mark and (marked or not tint):
            draw_marks(
                ui.surface, Camera((1, 1), swatch.rect), mark, [(0, 0)], style.get_colour(colour)
            )
        elif is_path and not mark and (marked or solved):
            draw_path_sample(ui.surface, swatch.inset(0, 2).rect, board.colour, style)
        ui.draw_text(item, label, 12, ui.theme.muted)
