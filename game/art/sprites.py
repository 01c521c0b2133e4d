"""Draws each tile by the sprite that the `Tile` table names, and single sprites by name.

A sprite is normally the part of that name in assets/sprites/tiles.svg, lying flat on the floor.
It is drawn pointing east, and rotated if the tile has a direction. At low zoom, the tile is a
square in the colour of that name in assets/palettes.toml, if there is one.
Those in `_ITEM_RENDERERS` stand on the floor and move, so a function draws each frame of theirs.
"""

import math
from collections.abc import Callable

from game.art import figures, scenery
from game.art.colours import get_palette, get_yarn_pattern
from game.art.svg import apply_palette, get_part, rotate_drawing, scale_drawing, wrap_in_group
from game.maze import tiles
from game.maze.tiles import TILES

# Added to a symbol in a static image: the tile is in its other state, or is an exit that is shut.
SWITCHED = 0x80
MAX_LAMPS = 6

_LEVER_SWING = 40  # degrees to either side


def draw_tile(
    symbol: int, theme: str, world: str, joins: int = 0, variant: int = 0, strict: bool = False
) -> str:
    """Return the coloured SVG of the tile `symbol` with its floor. `symbol` may include `SWITCHED`.

    The caller must clip it to the tile.
    """
    ground = draw_ground(symbol & ~SWITCHED, world, joins, variant, strict=strict)
    return apply_palette(ground + draw_static_item(symbol), get_palette(theme, world))


def draw_ground(
    symbol: int,
    world: str,
    joins: int,
    variant: int,
    textured: bool = True,
    edges: int = 0,
    strict: bool = False,
) -> str:
    """Return the static SVG of the tile `symbol`. `joins` is from `compute_ground_masks`.

    The other parameters are those of `scenery.draw_wall`.
    """
    if symbol == tiles.WALL:
        return scenery.draw_wall(world, joins, variant, textured, edges, strict)
    is_bare = symbol == tiles.FLOOR or is_item(symbol)
    ground = scenery.draw_floor(world, variant * (symbol == tiles.FLOOR), textured and is_bare)
    if joins:
        ground += _get_part("bank")
    if is_bare:
        return ground + (_get_part("plate-bed") if symbol == tiles.PLATE else "")
    tile = TILES[symbol]
    return ground + rotate_drawing(_get_part(tile.sprite), 45 * (tile.direction or 0))


def is_item(symbol: int) -> bool:
    return TILES[symbol].sprite in _ITEM_RENDERERS


def draw_item(symbol: int, phase: float = 0) -> str:
    """Return the SVG of the animated item on the tile `symbol`, or "" if it has none.

    `phase` runs from 0 to 1: through a looping animation, or from the initial state of a door,
    gate, lever, plate or bars to its other state.
    """
    draw = _ITEM_RENDERERS.get(TILES[symbol].sprite)
    return draw(chr(symbol).lower(), phase) if draw else ""


def draw_static_item(symbol: int) -> str:
    """Return the SVG of the item on the tile `symbol`, which may include `SWITCHED`."""
    if symbol == tiles.EXIT | SWITCHED:
        return draw_shut_exit(0)
    return draw_item(symbol & ~SWITCHED, symbol >= SWITCHED)


def draw_shut_exit(openness: float) -> str:
    """Return an exit that waits for the minotaur to be penned, opened by `openness` (0 to 1)."""
    fold = f"translate(27 0) scale({min(1.5 - 1.49 * openness, 1):.2f} 1) translate(-27 0)"
    leaf = wrap_in_group(_get_part("exit-leaf"), fold)
    seal = wrap_in_group(
        _get_part("exit-seal"), f"translate(0 {30 * openness:.0f})", max(1 - 2 * openness, 0)
    )
    return _get_part("exit") + leaf + scale_drawing(leaf, -1, 1) + seal


def draw_lamps(pressed_count: int, plate_count: int) -> str:
    """Return a lamp per plate for the frame of the bars, or "" above `MAX_LAMPS` plates."""
    spacing = min(21, 92 / max(plate_count, 1))
    return "".join(
        wrap_in_group(
            _get_part("lamp-on" if index < pressed_count else "lamp-off"),
            f"translate({50 + spacing * (index - (plate_count - 1) / 2):.1f} 11.5)",
        )
        for index in range(plate_count if plate_count <= MAX_LAMPS else 0)
    )


def draw_pen_tile(edges: int, penned: bool) -> str:
    """Return a tile of the minotaur's pen. `edges` has a bit for each side (E, S, W, N) at its
    boundary.
    """
    tint = "exit" if penned else "danger"
    edge = _get_part("pen-fence" if penned else "pen-edge", tint)
    sides = (rotate_drawing(edge, 90 * side) for side in range(4) if edges >> side & 1)
    return _get_part("pen", tint) + "".join(sides)


def get_colour_name(symbol: int) -> str:
    """Return the palette colour that represents `symbol` when tiles are too small to draw."""
    sprite = TILES[symbol].sprite
    name = _COLOUR_NAMES.get(sprite, sprite).format(chr(symbol).lower())
    return name if name in get_palette("dark", "courtyard") else "ink"


def draw_still(name: str, yarn: str = "gold") -> str:
    """Return the SVG of the sprite `name`, without a floor. `name` is one of these:

    logo, hero, ghost, and hero-MOOD for each of `figures.MOODS`
    minotaur, prowler, ambusher, alone or as minotaur-POSE for each of `figures.POSES`
    key-a, key-a-missing, door-a (and so on to d)
    the sprite of a tile that stands on the floor, such as gem, exit or lever
    any part of assets/sprites/tiles.svg, such as entry, flag, fleece or medal
    """
    pattern = get_yarn_pattern(yarn)
    match name.split("-"):
        case ["logo"]:
            ball = scale_drawing(figures.draw_hero(pattern=pattern), 0.74, 0.74)
            return get_part("sprites/actors", "badge") + ball
        case ["hero", *mood]:
            return figures.draw_hero(face="".join(mood) or "eyes", pattern=pattern)
        case ["ghost"]:
            return figures.apply_ghost_style(figures.draw_hero())
        case [kind, *pose] if kind in figures.HUNTERS:
            return figures.draw_hunter(kind, "".join(pose) or "stand")
        case ["key", letter, "missing"]:
            return _draw_missing_key(letter)
        case ["key" | "door" as kind, letter]:
            return draw_item(ord(letter if kind == "key" else letter.upper()))
    symbols = (symbol for symbol, tile in TILES.items() if tile.sprite == name)
    return draw_item(next(symbols, tiles.FLOOR)) or _get_part(name)


def _draw_missing_key(letter: str) -> str:
    """Return the outline of the key `letter`, shown while it is not held."""
    tint = f"key-{letter}"
    blade = _get_part("blade-outline", tint)
    return blade + _draw_lock_shape(letter, "translate(32 49) scale(1.25)", "backdrop", tint, 4)


def _apply_hover(drawing: str, phase: float) -> str:
    return _get_part("shadow") + wrap_in_group(
        drawing, f"translate(0 {-4 * math.sin(2 * math.pi * phase):.1f})"
    )


def _draw_sparks(phase: float) -> str:
    """Return the particles that rise in the exit's doorway, at animation `phase`."""
    sparks = []
    for index, x in enumerate((41, 58, 49)):
        age = (phase + index / 3) % 1
        transform = (
            f"translate({x} {72 - 44 * age:.1f}) scale({0.05 + 0.6 * math.sin(math.pi * age):.2f})"
        )
        sparks.append(wrap_in_group(_get_part("spark", "exit"), transform))
    return "".join(sparks)


def _draw_lock_shape(
    letter: str, transform: str, fill: str, stroke: str = "outline", stroke_width: int = 3
) -> str:
    paint = f'fill="var(--{fill})" stroke="var(--{stroke})" stroke-width="{stroke_width}"'
    shape = _get_part(f"shape-{letter}")
    return f'<g transform="{transform}" {paint} stroke-linejoin="round">{shape}</g>'


def _draw_key(letter: str, phase: float) -> str:
    tint = f"key-{letter}"
    bow = _draw_lock_shape(letter, "translate(32 49) scale(1.25)", tint)
    hole = _draw_lock_shape(letter, "translate(32 49) scale(.4)", "outline")
    return _apply_hover(_get_part("blade", tint) + bow + hole, phase)


def _draw_door(letter: str, openness: float) -> str:
    tint = f"key-{letter}"
    leaf = wrap_in_group(_get_part("leaf", tint), f"scale({1 - 0.8 * openness:.2f} 1)")
    lock = _draw_lock_shape(letter, "translate(50 45) scale(1.25)", "outline", "horn")
    lock += _draw_lock_shape(letter, "translate(50 45) scale(.55)", tint, tint)
    trace = wrap_in_group(_draw_lock_shape(letter, "translate(50 50)", tint, tint), opacity=0.25)
    leaves = wrap_in_group(leaf + scale_drawing(leaf, -1, 1), opacity=min(1, 3 - 3 * openness))
    return (
        _get_part("posts", tint)
        + trace
        + leaves
        + wrap_in_group(lock, opacity=max(0, 1 - 2 * openness))
    )


def _draw_portal(digit: str, phase: float) -> str:
    tint = f"portal-{digit}"
    whirl = "".join(
        rotate_drawing(_get_part("whirl", tint), 120 * (arm + phase)) for arm in range(3)
    )
    stroke = 'fill="none" stroke="#ffffff" stroke-width="6" stroke-linecap="round"'
    number = f'<g {stroke} stroke-linejoin="round">{_get_part(f"digit-{digit}")}</g>'
    return whirl + _get_part("portal", tint) + number


def _draw_gate(tint: str, openness: float) -> str:
    """Return a gate whose bars are lowered by `openness` (0 to 1), with an arrow for their next
    movement.
    """
    raised = f"translate(0 87) scale(1 {1 - openness:.2f}) translate(0 -87)"
    bars = (
        wrap_in_group(_get_part("bars", tint) + _get_part("will-open", tint), raised)
        if openness < 1
        else ""
    )
    return (
        wrap_in_group(_get_part("will-shut", tint), opacity=openness)
        + bars
        + _get_part("sill", tint)
    )


def _draw_lever(phase: float) -> str:
    """Return a lever at `phase` 0 to 1. Its handle has the colour of the gates that are open."""
    tint = "shut-gate" if phase > 0.5 else "open-gate"
    lean = f"translate(50 74) rotate({_LEVER_SWING * (2 * phase - 1):.0f}) translate(-50 -74)"
    handle = wrap_in_group(_get_part("lever-handle", tint), lean)
    return _get_part("lever-plate", tint) + handle + _get_part("lever-base")


def _draw_plate(depth: float) -> str:
    """Return a plate pressed by `depth` (0 to 1). At 1 it leaves the thread on it visible."""
    corners = scale_drawing(_get_part("plate-corners"), *[0.7 + 0.3 * depth] * 2)
    if depth > 0.6:
        return corners
    cap = wrap_in_group(_get_part("plate-cap"), f"translate(0 {20 * depth:.1f})")
    return _get_part("plate-socket") + _get_part("plate-side") + cap


def _draw_bars(height: float) -> str:
    """Return the bars, raised by `height` (0 to 1)."""
    lift = f"translate(0 14) scale(1 {1 - 0.8 * height:.2f}) translate(0 -14)"
    grille = wrap_in_group(_get_part("grille"), lift) if height < 1 else _get_part("grille-tips")
    return grille + _get_part("grille-frame")


def _draw_scissors(phase: float) -> str:
    """Return scissors that close twice at the end of their loop."""
    closure = math.sin(5 * math.pi * (phase - 0.6)) ** 2 if phase > 0.6 else 0
    half = rotate_drawing(_get_part("shear"), -27 + 24 * closure)
    return half + scale_drawing(half, -1, 1) + _get_part("shear-pin")


def _get_part(name: str, tint: str | None = None) -> str:
    return get_part("sprites/tiles", name, tint)


# Each takes the tile's symbol in lower case, and the phase.
_ITEM_RENDERERS: dict[str, Callable[[str, float], str]] = {
    "exit": lambda _symbol, phase: _get_part("exit") + _draw_sparks(phase),
    "gem": lambda _symbol, phase: _apply_hover(_get_part("gem"), phase),
    "key": _draw_key,
    "door": _draw_door,
    "portal": _draw_portal,
    "lever": lambda _symbol, phase: _draw_lever(phase),
    "shut-gate": lambda _symbol, phase: _draw_gate("shut-gate", phase),
    "open-gate": lambda _symbol, phase: _draw_gate("open-gate", 1 - phase),
    "minotaur": lambda _symbol, phase: figures.draw_hunter(phase=phase),
    "plate": lambda _symbol, phase: _draw_plate(phase),
    "portcullis": lambda _symbol, phase: _draw_bars(phase),
    "crate": lambda _symbol, _phase: _get_part("crate"),
    "scissors": lambda _symbol, phase: _draw_scissors(phase),
}

# The sprites whose colour in the palette has another name. The symbol replaces the braces.
_COLOUR_NAMES = {
    "entry": "thread",
    "key": "key-{}",
    "door": "key-{}",
    "portal": "portal-{}",
    "one-way": "arrow",
    "portcullis": "plate-dark",
    "minotaur": "danger",
}
