"""The instructions and icon legend of a printed page."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from game.formats.printing import piece_marks, shapes
from game.formats.printing.drawing import Drawing
from game.formats.printing.icons import get_icon
from game.formats.printing.shapes import Shape
from game.formats.printing.solution import (
    create_wait_badge,
    create_wait_badges,
    describe_moves,
    needs_move_list,
)
from game.maze import Maze, tiles
from game.runtime.i18n import N_, _, ngettext

NOTE_SIZE = 1 / 31  # of the picture's width, at which a full line of its notes fits

_NOTE_WIDTH = 52  # bytes of UTF-8, as a Chinese character is wider than a letter
_MAX_ICONS_PER_ROW = 2  # of one family's icons

# By family. These replace `Tile.rule`, which assumes that the game applies the rule for the player.
_PRINTED_RULES = {
    "gem": N_("A gem. Pass over it to collect it."),
    "minotaur": N_(
        "The minotaur. After each of your moves he takes two steps towards you: sideways if he "
        "can, or else up or down. Walls, locked doors and shut gates stop him. You may wait "
        "a turn. Do not let him catch you."
    ),
    "plate": N_("A plate. It is pressed while you, a crate or the minotaur is on it."),
    "crate": N_(
        "A crate. Walk into it to push it one tile, if the tile beyond is free. It slides on ice, "
        "and stops the minotaur."
    ),
    "scissors": N_("Scissors. Stop on them to cut away all of your line so far."),
}
_TAUT_EFFECTS = {
    tiles.MINOTAUR: N_("The minotaur cannot cross it."),
    tiles.CRATE: N_("No crate can cross it."),
    tiles.PLATE: N_("It presses every plate that it lies on."),
}
_MOVE_RULE_TEXTS = {
    "8": N_("You may move diagonally, even between two walls."),
    "8-strict": N_("You may move diagonally, but not past a corner."),
}


class LegendRow(NamedTuple):
    icons: list[list[Shape]]
    text: str


def build_puzzle_legend(drawings: Sequence[Drawing]) -> list[LegendRow]:
    """Return the legend rows for the ends and the tiles of `drawings`."""
    arrows: list[list[Shape]] = [
        [shapes.create_arrow((-0.45, 0), (0.9, 0), colour)]
        for colour in (shapes.ENTRY, shapes.EXIT)
    ]
    marks = [get_icon(tiles.ENTRY), get_icon(tiles.EXIT)]
    if not any(drawing.list_marked_ends() for drawing in drawings):
        task = _("Enter where an arrow points in. Find the way to an arrow that points out.")
        rows = [LegendRow(arrows, task)]
    elif not any(drawing.gaps for drawing in drawings):
        rows = [LegendRow(marks, _("Find a way from the circle to a square."))]
    else:
        rows = [
            LegendRow(
                [marks[0], arrows[0]], _("Start at the circle, or where an arrow points in.")
            ),
            LegendRow(
                [marks[1], arrows[1]], _("Finish at a square, or where an arrow points out.")
            ),
        ]
    return rows + build_tile_legend([drawing.maze for drawing in drawings])


def build_tile_legend(mazes: Sequence[Maze]) -> list[LegendRow]:
    """Return a legend row for each tile family in `mazes`."""
    kinds = {code for maze in mazes for code in maze.tile_types}
    families: dict[str, LegendRow] = {}
    for code, tile in tiles.TILES.items():
        if code in kinds:
            rule = _(_PRINTED_RULES.get(tile.family, tile.rule))
            row = families.setdefault(tile.family, LegendRow([], rule))
            if len(row.icons) < _MAX_ICONS_PER_ROW:
                row.icons.append(get_icon(code))
    return list(families.values())


def build_answer_legend(drawings: Sequence[Drawing]) -> list[LegendRow]:
    """Return a legend row for each kind of mark that the solutions of `drawings` have."""
    solutions = [drawing.solution for drawing in drawings if drawing.solution is not None]
    marks = (
        (create_wait_badges, create_wait_badge(1), _("Wait here for that many turns.")),
        (piece_marks.find_crate_points, piece_marks.CRATE_MARK, _("A crate is pushed to here.")),
        (piece_marks.count_cut_moves, piece_marks.CUT_MARK, _("Scissors cut this part away.")),
        (piece_marks.find_pen_points, piece_marks.PEN_MARK, _("The minotaur is penned here.")),
    )
    return [LegendRow([icon], text) for find, icon, text in marks if any(map(find, solutions))]


def describe_move_rules(maze: Maze) -> str:
    """Return the rules of `maze` that no icon stands for: diagonals, the taut thread, the pen."""
    rules = [_(_MOVE_RULE_TEXTS.get(maze.moves, ""))]
    if maze.taut:
        if tiles.SCISSORS in maze.tile_types:
            rules.append(_("Your own line is a wall until scissors cut it away."))
        else:
            rules.append(_("Your own line is a wall: never enter a tile twice."))
        rules += [_(text) for tile, text in _TAUT_EFFECTS.items() if tile in maze.tile_types]
    if maze.pen:
        rules.append(_(tiles.PEN_RULE).format(count=maze.pen))
    return " ".join(filter(None, rules))


def build_image_notes(drawing: Drawing) -> list[str]:
    """Return the lines printed below a PNG or SVG of `drawing`: its rules and the move list."""
    notes = [describe_move_rules(drawing.maze)] * bool(drawing.maze.taut or drawing.maze.pen)
    if drawing.solution is not None and needs_move_list(drawing.solution):
        notes.append(describe_moves(drawing.solution))
    return [
        line
        for note in notes
        for line in textwrap.wrap(note, _NOTE_WIDTH * len(note) // len(note.encode()))
    ]


def describe_special_rules(maze: Maze) -> str:
    """Return the rules that are specific to `maze`, to print beside it."""
    rules = [describe_move_rules(maze)]
    if gems := len(tiles.find_tiles(maze.terrain, tiles.GEM)):
        message = ngettext(
            "Collect the gem on the way.", "Collect the {count} gems on the way.", gems
        )
        rules.append(message.format(count=gems))
    return " ".join(filter(None, rules))
