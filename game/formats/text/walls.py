"""Lists the symbols of a grid that could be its walls, with the evidence for each."""

import numpy as np

from game.formats.candidates import Evidence, ParseCandidate
from game.formats.parsed_maze import ParsedMaze
from game.formats.text.ends import find_marks
from game.formats.text.symbols import MARK_LETTERS, SymbolGrid
from game.maze import Maze, Position
from game.maze.ends import find_outer_gaps, is_open, is_walled
from game.maze.masks import Mask, get_border_values
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.search import solve

BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))
BLANK = " ._·"  # never a wall
_SOLID_SYMBOLS = "#%█▉▇▓▒■◼▪⬛🧱墙" + BOX_DRAWING
_LIKELY_WALL_SYMBOLS = "XxWw@*+1"
_FRAMES = ("+-|", "[]")
_MIN_CORRIDOR_RATIO = 0.35  # of the interior
_MIN_CAVE_TILES = 16
# Random obstacles produce a flaw (see `score_enclosure`) in every four or five tiles. One in
# twelve, beyond the first forty, is far from random at any size.
_NOISE_TILES, _TILES_PER_FLAW = 40, 12


def parse_wall_option(symbols: SymbolGrid, wall: str) -> str:
    """Return the `symbols` named by `wall`, such as `#@` or `255,-1`; raise `MazeError` if none."""
    symbols_by_name = {name: symbol for symbol, name in symbols.names.items()}
    wall = str(wall)  # from Python, 0 is accepted for "0"
    words = wall.replace(",", " ").split() if symbols_by_name else [wall]
    if walls := symbols.filter_present("".join(symbols_by_name.get(word, word) for word in words)):
        return walls
    message = _("--wall must name a symbol of the grid ({symbols}); got {wall}.")
    present = symbols.format_symbols(symbols.list_others(""))
    raise MazeError(message.format(wall=repr(wall[:20]), symbols=present))


def create_wall_candidate(
    symbols: SymbolGrid, walls: str, evidence: Evidence = Evidence.NONE
) -> ParseCandidate:
    """Return the candidate, with `evidence`, in which `walls` are the walls among `symbols`."""
    option = ("," if symbols.names else "").join(
        symbols.names.get(symbol, symbol) for symbol in walls
    )
    label = _("The wall is {symbols}.").format(symbols=symbols.format_symbols(walls))
    return ParseCandidate(label, {"wall": option}, evidence)


def list_wall_candidates(symbols: SymbolGrid, stated: list[Position]) -> dict[str, Evidence]:
    """Map each possible set of wall `symbols` to its evidence; return {} for a grid of only floor.

    Evidence comes from convention, the shape of the grid and the `stated` positions of the ends.
    """
    # Only exit marks may cover much of the grid.
    max_count = max(4, symbols.codes.size // 5)
    marks = "".join(
        [digit for digit in "23456789" if symbols.count(digit) == 1]
        + [mark for mark in MARK_LETTERS if mark in "EG" or symbols.count(mark) <= max_count]
    )
    terrain = symbols.list_others(marks)
    if conventional := _find_conventional_walls(symbols, terrain):
        evidence = {conventional: Evidence.CONVENTION}
        if (other := symbols.list_others(conventional + marks)[:1]) not in BLANK:
            evidence[other] = _score_inverted_walls(symbols, conventional, other, stated)
        return evidence
    if len(terrain) <= 1 and terrain in BLANK + "0Oo":
        return {}
    has_blank = symbols.filter_present(BLANK + "-")
    return {
        symbol: Evidence.PROOF
        if has_blank and symbol != "-" and is_walled(symbols.build_mask(symbol))
        else score_enclosure(symbols.build_mask(symbol))
        for symbol in symbols.list_others(BLANK)[:4] or terrain
    }


def _find_conventional_walls(symbols: SymbolGrid, terrain: str) -> str:
    """Return the symbols that are walls by convention, given the non-mark symbols `terrain`."""
    walls = symbols.filter_present(_SOLID_SYMBOLS)
    if len(walls) > 1 and set(walls) == set(terrain) and not symbols.filter_present(BOX_DRAWING):
        return min(walls, key=_SOLID_SYMBOLS.index)  # shades of block: the darkest
    for frame in _FRAMES:
        if len(symbols.filter_present(frame)) > 1 and is_walled(symbols.build_mask(frame)):
            walls += symbols.filter_present(frame)
    if {"0", "1"} <= set(terrain) and symbols.count(walls) <= symbols.count("1"):
        return "1"
    if walls:
        return walls
    if likely := symbols.filter_present(set(terrain[:2]) & set(_LIKELY_WALL_SYMBOLS)):
        wall = min(likely, key=_LIKELY_WALL_SYMBOLS.index)
        return symbols.filter_present(wall + wall.swapcase())
    numbers = [symbol for symbol in terrain[:2] if symbols.is_number(symbol)]
    if len(numbers) == 2 and "0" in numbers and min(map(symbols.count, numbers)) > 1:
        return numbers[numbers[0] == "0"]
    return ""


def _score_inverted_walls(
    symbols: SymbolGrid, conventional: str, other: str, stated: list[Position]
) -> Evidence:
    """Return the evidence that `other`, such as 0, is the wall instead of `conventional`."""
    walls, others = symbols.build_mask(conventional), symbols.build_mask(other)
    if is_walled(walls) and len(find_outer_gaps(walls)) <= 2:
        return Evidence.NONE
    ends = [symbols.find_first(mark) for mark in find_marks(symbols, conventional + other) if mark]
    shape = score_enclosure(others, marked=len(ends) == 2)
    if shape == Evidence.PROOF or not (
        symbols.is_number(conventional[0]) and symbols.is_number(other)
    ):
        return shape
    if len(stated) > 1 and not ends and all(is_open(others, position) for position in stated):
        return Evidence.HINT
    if len(ends) == 2:  # a path in the inverted grid justifies asking, never swapping
        is_ambiguous = has_path(others, ends[0], ends[1:]) and (
            is_walled(others) or not has_path(walls, ends[0], ends[1:])
        )
    elif len(stated) > 1 and all(
        is_open(walls, position) and not is_open(others, position) for position in stated
    ):
        return Evidence.NONE
    else:  # neither corner could be an end, or a winding corridor leads from gap to gap
        is_ambiguous = (not ends and walls[0, 0] and walls[-1, -1]) or _has_winding_path(others)
    return Evidence.HINT if is_ambiguous else shape


def _has_winding_path(walls: Mask) -> bool:
    """Return whether `walls` has an outer wall whose two gaps are joined by a bent path."""
    if min(walls.shape) < 4 or not is_walled(walls) or len(gaps := find_outer_gaps(walls)) != 2:
        return False
    (entry, *_rest), exits = gaps
    offset = np.abs(np.subtract(entry, exits[0]))
    return bool(offset.all() and offset.sum() >= min(walls.shape)) and has_path(walls, entry, exits)


def score_enclosure(walls: Mask, marked: bool = False) -> Evidence:
    """Return the evidence that `walls` encloses corridors, rather than being obstacles in a field.

    Only shape counts, never whether the ends are connected; `marked` says that both are marked.
    Corridors fill the interior, are connected, and have few flaws: 2×2 open squares, or tiles that
    touch only diagonally. Random obstacles rarely meet all three conditions in a large grid.
    """
    rows, cols = walls.shape
    if (
        min(rows, cols) < 3
        or not walls[:: rows - 1, :: cols - 1].all()
        or get_border_values(walls).mean() < 0.7
    ):
        return Evidence.NONE
    floor = ~walls
    inside = floor[1:-1, 1:-1]
    across, down = floor[:, 1:] & floor[:, :-1], floor[1:] & floor[:-1]
    squares = np.count_nonzero(across[1:] & across[:-1])
    # Euler's formula: the connected components of the floor, less their cycles.
    component_count = (
        np.count_nonzero(floor) - np.count_nonzero(across) - np.count_nonzero(down) + squares
    )
    # A cave, whole or cut in two, reaches the sides. Sparse random obstacles seldom do.
    sides = inside[0], inside[-1], inside[:, 0], inside[:, -1]
    is_cave = (
        component_count <= 2 and inside.sum() >= _MIN_CAVE_TILES and sum(map(np.any, sides)) >= 3
    )
    if inside.size < 4 + bool(squares) or not (inside.any(0).all() and inside.any(1).all()):
        return Evidence.HINT if is_cave or (marked and component_count <= 1) else Evidence.NONE
    if not is_walled(walls) or inside.mean() < _MIN_CORRIDOR_RATIO:
        return Evidence.HINT if is_cave or component_count <= 1 else Evidence.NONE
    gaps, regular = len(find_outer_gaps(walls)), is_lattice(walls)
    # In a maze without its outer wall, these components are the walls.
    if regular and component_count >= gaps > 2:
        return Evidence.NONE
    changes = floor[:, 1:] != floor[:, :-1]
    touching = np.count_nonzero(changes[1:] & changes[:-1] & (floor[1:, 1:] != floor[:-1, 1:]))
    has_few_flaws = squares + touching <= (inside.size - _NOISE_TILES) / _TILES_PER_FLAW
    # With one gap and no marks, it could equally be a maze with no outer wall and one long wall.
    if (
        component_count <= 1
        and (has_few_flaws or (regular and inside.size >= 25))
        and (marked or gaps != 1)
    ):
        return Evidence.PROOF
    # An unsolvable maze has a few components. Obstacles form many.
    has_few_components = component_count <= 1 + marked + inside.size // _NOISE_TILES
    has_posts = not gaps and walls[::2, ::2].all()
    return (
        Evidence.HINT
        if is_cave or has_few_components or has_few_flaws or has_posts
        else Evidence.NONE
    )


def is_lattice(walls: Mask) -> bool:
    """Return whether posts and cells alternate in `walls`, as in a generated maze."""
    return bool(min(walls.shape) > 4 and walls[::2, ::2].all() and not walls[1::2, 1::2].any())


def has_path(walls: Mask, entry: Position, exits: list[Position], moves: str = "4") -> bool:
    """Return whether `walls` leave a path from `entry` to one of `exits` under the rule `moves`."""
    return solve(Maze(ParsedMaze.from_walls(walls).grid, entry, tuple(exits), moves=moves)).found
