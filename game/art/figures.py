"""The hero and the hunters, posed from the parts of assets/sprites/actors.svg."""

import math
from functools import lru_cache

from game.art.svg import get_part, rotate_drawing, scale_drawing, wrap_in_group
from game.maze import Position

MOODS = ("happy", "proud", "sad", "scared", "waiting")
HUNTERS = ("minotaur", "prowler", "ambusher")
POSES = ("stand", "walk", "strain", "catch", "frightened", "tying", "tied")

_BODY_COLOURS = ("fur", "wolf", "snake")  # the palette's colours for the hunters' bodies
_COIL_COUNT = 5
_FEET = {"minotaur": "hoof", "prowler": "paw"}


def draw_hero(face: str = "eyes", pattern: str = "plain") -> str:
    """Return the SVG of the hero at rest."""
    return "".join(draw_hero_layers(face=face, pattern=pattern))


@lru_cache(maxsize=512)
def draw_hero_layers(
    facing: Position = (0, 0),
    rotation: int = 0,
    face: str = "eyes",
    squash: float = 0,
    pattern: str = "plain",
) -> tuple[str, ...]:
    """Return the SVG of the hero's body, with the strands rotated by `rotation` degrees, and face.

    They are separate so that a new combination of `facing` and `rotation` needs no new sprite.
    `face` is "eyes", "blink", "wince" or one of `MOODS`.
    """
    dy, dx = facing
    strands = rotate_drawing(_get_part("strands") + _get_part(f"pattern-{pattern}"), rotation)
    body = _get_part("ball") + strands + _get_part("shine")
    features = wrap_in_group(_draw_face(face, facing), f"translate({8 * dx} {8 * dy})")
    flat, wide = 1 - 0.28 * squash, 1 + 0.2 * squash
    scales = (flat, wide) if dx else (wide, flat)
    return tuple(scale_drawing(layer, *scales) for layer in (body, features))


def apply_ghost_style(figure: str) -> str:
    """Return the hero's SVG `figure` with pale colours and a dashed outline."""
    dashed = figure.replace('r="38"', 'r="38" stroke-dasharray="9 7"')
    pale = dashed.replace("var(--yarn-dark)", "#7f9bd1").replace("var(--yarn)", "#dbe8ff")
    return pale.replace("var(--yarn-light)", "#ffffff")


@lru_cache(maxsize=256)
def draw_hunter(
    kind: str = "minotaur", pose: str = "stand", facing: Position = (0, 0), phase: float = 0
) -> str:
    """Return the SVG of `kind` (see `HUNTERS`) in `pose` (see `POSES`), at `phase` 0 to 1 of its
    loop. "tying" does not loop: it winds on the thread that "tied" wears.
    """
    if pose in ("tying", "tied"):
        return _draw_tied_hunter(kind, pose == "tying", phase)
    dy, dx = facing
    swing = math.sin(2 * math.pi * phase)
    stride = 0 if pose in ("stand", "catch") else swing
    prefix = "" if kind == "minotaur" else f"{kind}-"
    body, head = (
        _get_part(f"{prefix}body"),
        _get_part(f"{prefix}head") + _draw_hunter_eyes(pose, facing),
    )
    if kind == "minotaur" and pose == "catch":
        body, head = _get_part("fists") + body, _get_part("roar") + head
    if kind == "minotaur" and pose == "strain":
        head += _get_part("snort")
    reach = 2.5 if pose == "strain" else 1  # the head leans further while straining
    nod = f"translate({3 * dx * reach} {2 + 2 * dy * reach - 2 * abs(swing):.1f})"
    tilt = 18 * dx if pose == "strain" else 4 * stride
    figure = _draw_feet(kind, stride) + body + wrap_in_group(rotate_drawing(head, tilt), nod)
    if pose == "frightened":
        for body_colour in _BODY_COLOURS:
            figure = figure.replace(f"--{body_colour}", "--fright")
        return rotate_drawing(scale_drawing(figure, 0.9, 0.84), 5 * swing)
    return figure


def _draw_tied_hunter(kind: str, is_tying: bool, phase: float) -> str:
    prefix = "" if kind == "minotaur" else f"{kind}-"
    head = _get_part(f"{prefix}head") + _get_part("frightened" if is_tying else "sulking")
    count = math.ceil(phase * _COIL_COUNT) if is_tying else _COIL_COUNT
    strokes = (
        'stroke="var(--outline)" stroke-width="11" stroke-linecap="round"',
        'stroke="var(--yarn)" stroke-width="6.5" stroke-linecap="round"',
        'stroke="var(--yarn-band)" stroke-width="6.5" stroke-dasharray="2 7"',
    )
    coils = "".join(
        f'<g fill="none" stroke-linejoin="round" {stroke}>{_get_part(f"coil-{number}")}</g>'
        for number in range(1, count + 1)
        for stroke in strokes
    )
    body = _draw_feet(kind, 0) + _get_part(f"{prefix}body")
    figure = body + wrap_in_group(head, "translate(0 -2)") + coils
    tilt = 9 * math.sin(4 * math.pi * phase) if is_tying else 3 * math.sin(2 * math.pi * phase)
    return rotate_drawing(scale_drawing(figure, 0.94, 0.94), tilt)


def _draw_face(face: str, facing: Position) -> str:
    dy, dx = facing
    match face:
        case "eyes":
            return _get_part("eyes") + wrap_in_group(
                _get_part("pupils"), f"translate({3.5 * dx} {4 * dy})"
            )
        case "sad" | "waiting":
            return (
                _get_part("eyes")
                + wrap_in_group(_get_part("pupils"), "translate(0 3)")
                + _get_part(face)
            )
        case "scared":
            return _get_part("eyes") + _get_part("scared")
        case "proud":
            return _get_part("happy") + _get_part("wreath")
    return _get_part(face)


def _draw_hunter_eyes(pose: str, facing: Position) -> str:
    if pose in ("strain", "frightened"):
        return _get_part("straining" if pose == "strain" else "frightened")
    return _get_part("brows") + wrap_in_group(
        _get_part("glare"), f"translate({2 * facing[1]} {facing[0]})"
    )


def _draw_feet(kind: str, stride: float) -> str:
    lifts = ((37, 7 * stride), (63, -7 * stride)) if kind in _FEET else ()
    return "".join(
        wrap_in_group(_get_part(_FEET[kind]), f"translate({x} {min(0, y):.1f})") for x, y in lifts
    )


def _get_part(name: str) -> str:
    return get_part("sprites/actors", name)
