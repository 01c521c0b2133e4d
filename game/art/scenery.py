"""A world's walls and floor.

The outline of a wall is computed from its neighbours. Its texture comes from the world's sheet
in assets/worlds/, which has these parts:

    floor, top       the middle of a floor tile, and of a wall's top
    floor-N, top-N   what is added to a few of them, for N from 1 to 3
    across, down     the joint with a wall to the side (around x = 0), or above (around y = 0)
    face, eaves      a wall's front side: its middle, and the joint under `across`
    backdrop         the scenery at the window's left edge, 60 wide; the right is its mirror image
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.art.svg import get_part, wrap_in_group
from game.maze import COMPASS, Direction, tiles
from game.maze.tiles import Grid

VARIANT_COUNT = 4  # of each world's wall and floor, the plain one included

# The bounds of a wall's top at each open edge, and the y at which its side and shadow end.
_LEFT, _TOP, _RIGHT, _BOTTOM, _SIDE, _SHADOW = 15, 6, 85, 70, 90, 100
_RIM = 5
_STRICT_MARGIN = 1  # replaces the margins and the corner radius of a wall that blocks diagonals
_OVERLAY_OPACITY = 0.62  # of the wall's colour over its pattern, to reduce the pattern's contrast
_CORNER_RADIUS = {
    "courtyard": 14,
    "labyrinth": 5,
    "garden": 28,
    "glacier": 18,
    "loom": 22,
    "observatory": 30,
    "clockwork": 12,
    "depths": 9,
    "palace": 8,
}
_BLEED = 20  # joined edges run on past the tile, so that no seam shows
# The E, S, W and N half of a tile, clockwise. They form one path, so that no seam is antialiased.
_HALVES = "M50 -5H105V105H50Z", "M-5 50H105V105H-5Z", "M-5 -5H50V105H-5Z", "M-5 -5H105V50H-5Z"


def compute_join_masks(walls: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """Return a bit mask per tile, with a bit set for each `Direction` in which `walls` has a
    neighbour to join.
    """
    rows, cols = walls.shape
    padded = np.zeros((rows + 2, cols + 2), np.uint8)
    padded[1:-1, 1:-1] = walls
    offsets = (direction.offset for direction in COMPASS)
    neighbours = [padded[1 + dr : 1 + dr + rows, 1 + dc : 1 + dc + cols] for dr, dc in offsets]
    bits = np.zeros((rows, cols), np.uint8)
    for direction in range(0, 8, 2):
        corner = neighbours[direction] & neighbours[direction + 1] & neighbours[(direction + 2) % 8]
        bits |= (neighbours[direction] + 2 * corner) << direction
    return bits


def compute_ground_masks(symbols: Grid) -> NDArray[np.uint8]:
    """Return the `joins` of each tile: a wall's join mask, 1 on a bank beside ice, otherwise 0."""
    walls, ice = symbols == tiles.WALL, symbols == tiles.ICE
    masks: NDArray[np.uint8] = compute_join_masks(walls) * walls
    if ice.any():
        masks |= (compute_join_masks(ice) > 0) & ~(walls | ice)
    return masks


def compute_variants(rows: slice, cols: slice) -> NDArray[np.uint8]:
    """Return the decoration index of each tile in `rows` and `cols`: a hash of its position, mostly
    0.
    """
    down = np.arange(rows.start, rows.stop, dtype=np.uint32)[:, None] * np.uint32(0x9E3779B1)
    mixed = down ^ np.arange(cols.start, cols.stop, dtype=np.uint32) * np.uint32(0x85EBCA77)
    hashes = ((mixed ^ mixed >> 15) * np.uint32(0x2C1B3C6D) >> 28).astype(np.uint8)
    return hashes * (hashes < VARIANT_COUNT)


def draw_floor(world: str, variant: int, textured: bool) -> str:
    plain = '<rect x="-5" y="-5" width="110" height="110" fill="var(--floor)"/>'
    return plain + (_get_decorated_part(world, "floor", variant) if textured else "")


def draw_wall(
    world: str, joins: int, variant: int, textured: bool, edges: int, strict: bool
) -> str:
    """Return the SVG of a wall tile.

    `edges` has a bit for each side (E, S, W, N) at the board's boundary. If `strict`, the wall
    blocks diagonal moves, so it reaches the corners of its tile.
    """

    def draw_layer(top: int, bottom: int, colour: str, opacity: float = 1) -> str:
        if strict:
            box = _STRICT_MARGIN, top - _TOP, 100 - _STRICT_MARGIN, min(bottom + 9, _SHADOW)
            path = _compute_outline_path(joins, *box, _STRICT_MARGIN)
        else:
            path = _compute_outline_path(joins, _LEFT, top, _RIGHT, bottom, _CORNER_RADIUS[world])
        return f'<path d="{path}" fill="var(--{colour})" opacity="{opacity}"/>'

    outside = "".join(half for side, half in enumerate(_HALVES) if edges >> side & 1)
    pieces = [
        draw_floor(world, 0, textured=False),
        f'<path d="{outside}" fill="var(--backdrop)"/>' if outside else "",
        draw_layer(_TOP + _RIM, _SHADOW, "shadow", 0.25),
        draw_layer(_TOP + _RIM, _SIDE, "side"),
        draw_layer(_TOP, _BOTTOM - _RIM, "rim"),
        draw_layer(_TOP + _RIM, _BOTTOM, "wall"),
    ]
    if textured:
        texture = _draw_wall_texture(world, joins, variant)
        pieces.append(wrap_in_group(texture, "translate(0 9)") if strict else texture)
        pieces.append(draw_layer(_TOP + _RIM, _BOTTOM, "wall", _OVERLAY_OPACITY))
    return "".join(pieces)


def draw_backdrop(world: str) -> str:
    """Return the scenery of `world` for the left of the window, 60 wide and 100 high."""
    return get_part(f"worlds/{world}", "backdrop") + get_part("sprites/tiles", "haze")


def _draw_wall_texture(world: str, joins: int, variant: int) -> str:
    """Return the pattern of `world` for a wall's top, its `joins` and its visible side."""
    sheet = f"worlds/{world}"
    pieces = [_get_decorated_part(world, "top", variant)]
    for direction, y in ((Direction.N, 0), (Direction.S, 100)):
        if joins >> direction & 1:
            pieces.append(wrap_in_group(get_part(sheet, "down"), f"translate(0 {y})"))
    for direction, below, x in ((Direction.W, Direction.SW, 0), (Direction.E, Direction.SE, 100)):
        if joins >> direction & 1:
            eaves = "" if joins >> below & 1 else get_part(sheet, "eaves")
            pieces.append(wrap_in_group(get_part(sheet, "across") + eaves, f"translate({x} 0)"))
    if not joins >> Direction.S & 1:
        pieces.append(get_part(sheet, "face"))
    return "".join(pieces)


@cache
def _compute_outline_path(
    joins: int, left: int, top: int, right: int, bottom: int, radius: int
) -> str:
    """Return the SVG path of a wall's outline, in four quarters that each depend on three bits of
    `joins`.
    """
    quarters = []
    for corner in (Direction.SE, Direction.SW, Direction.NW, Direction.NE):
        dy, dx = corner.offset
        x, y = right if dx > 0 else left, bottom if dy > 0 else top
        far_x, far_y = 50 + dx * (50 + _BLEED), 50 + dy * (50 + _BLEED)
        joins_horizontally = joins >> Direction.from_offset((0, dx)) & 1
        joins_vertically = joins >> Direction.from_offset((dy, 0)) & 1
        if joins >> corner & 1:
            points = [(far_x, far_y)]
        elif joins_horizontally and joins_vertically:
            points = [(far_x, y), (x, y), (x, far_y)]
        elif joins_horizontally or joins_vertically:
            points = [(far_x, y) if joins_horizontally else (x, far_y)]
        else:
            points = [(x, y - dy * radius), (x, y), (x - dx * radius, y)]
        first, *rest = (f"{px} {py}" for px, py in points[:: dy * dx])
        curve = "L" if joins_horizontally or joins_vertically else "Q"
        quarters.append(f"{first}{curve}{' '.join(rest)}" if rest else first)
    return f"M{'L'.join(quarters)}Z"


def _get_decorated_part(world: str, name: str, variant: int) -> str:
    sheet = f"worlds/{world}"
    return get_part(sheet, name) + (get_part(sheet, f"{name}-{variant}") if variant else "")
