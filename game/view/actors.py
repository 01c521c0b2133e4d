"""Draws the hero, its ghost, the minotaur, and the arcade's hunters and fleece."""

import math
from collections.abc import Sequence
from itertools import pairwise

import pygame

from game import art
from game.art import figures
from game.art.colours import get_yarn_pattern
from game.maze import FloatPosition, Position
from game.view import sprites
from game.view.camera import Camera
from game.view.display_list import Target, clip_to
from game.view.style import BoardStyle

_MIN_PIXELS = 16  # keeps a figure visible at any zoom
_HERO_SIZE, _HUNTER_SIZE, _FLEECE_SIZE = 1.12, 1.25, 1.45  # in tiles
_ROLL, _ROLL_STEP = 150, 15  # degrees per tile, and per sprite frame
# The length of each idle animation's loop, in frames.
_BLINK, _BREATH, _HOP = 37, 24, 6
_POSE_FRAMES = {"stand": 20, "walk": 6, "strain": 4, "catch": 4, "frightened": 4, "tied": 12}
_POSE_GLOWS = {"frightened": "fright", "tying": "yarn", "tied": "yarn"}
_PREVIEW_OPACITY = 0.5


def draw_hero(
    target: Target,
    camera: Camera,
    style: BoardStyle,
    time: float,
    position: FloatPosition,
    facing: Position = (0, 0),
    rolled: float = 0,
    bump: float = 0,
    size: float = 1,
    ghost: bool = False,
    mood: str = "",
) -> None:
    """Draw the hero at `position`.

    `rolled` is the distance travelled in tiles, `bump` the progress of a collision from 0 to 1, and
    `mood` is empty or one of `figures.MOODS`.
    """
    down, across = facing
    impact = math.sin(math.pi * bump)
    blinking = style.get_phase(time, _BLINK) == (_BLINK - 1) / _BLINK
    face = mood or ("wince" if 0 < bump < 1 else "blink" if blinking else "eyes")
    turn, squash = 0, 0.0
    if not style.reduced_motion:
        backwards = (across or down) < 0
        turn = round(rolled * _ROLL / _ROLL_STEP) * _ROLL_STEP * (-1 if backwards else 1) % 360
        resting = not (position[0] % 1 or position[1] % 1)  # fewer poses stay in the cache
        breath = 0.06 * math.sin(2 * math.pi * style.get_phase(time, _BREATH)) * resting
        squash = round(impact * 5) / 5 or round(breath, 2)
        hop = 0.12 * math.sin(math.pi * style.get_phase(time, _HOP)) * (mood in ("happy", "proud"))
        position = position[0] + 0.26 * impact * down - hop, position[1] + 0.26 * impact * across
    pixels = round(max(camera.scale * _HERO_SIZE, _MIN_PIXELS) * size)
    pose = (down, across), turn, face, squash
    if ghost:
        figure = figures.apply_ghost_style("".join(figures.draw_hero_layers(*pose)))
        pale = sprites.fade_surface(sprites.render_cached(figure, pixels, style), 0.55)
        _blit_centred(target, camera, position, [pale])
    else:
        layers = figures.draw_hero_layers(*pose, get_yarn_pattern(style.yarn))
        _draw_figure(target, camera, style, position, layers, pixels, "yarn")


def draw_minotaur(
    target: Target,
    camera: Camera,
    style: BoardStyle,
    time: float,
    position: FloatPosition,
    facing: Position = (0, 0),
    pose: str = "walk",
    kind: str = "minotaur",
    phase: float | None = None,
) -> None:
    """Draw the hunter `kind` (see `figures.HUNTERS`) in `pose` (see `figures.POSES`).

    `phase`, from 0 to 1, is required for "tying". Otherwise the pose loops with `time`.
    """
    down, across = facing
    if phase is None:
        phase = style.get_phase(time, _POSE_FRAMES[pose])
    figure = figures.draw_hunter(kind, pose, (down, across), phase)
    pixels = round(max(camera.scale * _HUNTER_SIZE, _MIN_PIXELS) * (1.15 if pose == "catch" else 1))
    lean = 0.13 + 0.05 * math.cos(2 * math.pi * phase) if pose == "strain" else 0
    point = position[0] + lean * down, position[1] + lean * across
    glow = _POSE_GLOWS.get(pose, "danger")
    _draw_figure(target, camera, style, point, [figure], pixels, glow)
    if lean and (down or across):
        impact = sprites.render_cached(_rotate_part("impact", facing), round(pixels * 0.8), style)
        at_wall = position[0] + 0.34 * down, position[1] + 0.34 * across
        _blit_centred(target, camera, at_wall, [impact])


def draw_minotaur_preview(
    target: Target,
    camera: Camera,
    style: BoardStyle,
    steps: Sequence[Position],
    caught: bool,
    penned: bool = False,
) -> None:
    """Draw hoofprints along `steps`, which start at the minotaur's tile, and a ghost at the end.

    Nothing is drawn if the minotaur would not move.
    """
    pixels = round(max(camera.scale, _MIN_PIXELS))
    facing = 0, 0
    for (row, col), (to_row, to_col) in pairwise(dict.fromkeys(steps)):
        facing = down, across = to_row - row, to_col - col
        hoofprint = sprites.render_cached(
            _rotate_part("hoofprint", facing), round(pixels * 0.75), style
        )
        for along, aside in ((0.55, 0.11), (0.9, -0.11)):
            point = row + along * down + aside * across, col + along * across + aside * down
            _blit_centred(target, camera, point, [hoofprint])
    if facing != (0, 0):
        figure = figures.draw_hunter(
            pose="catch" if caught else "tied" if penned else "stand", facing=facing
        )
        ghost = sprites.render_cached(figure, round(pixels * 1.1), style)
        warning = [sprites.render_glow("danger", 2 * pixels, style)] if caught else []
        opacity = 0.8 if caught else _PREVIEW_OPACITY
        _blit_centred(target, camera, steps[-1], [*warning, sprites.fade_surface(ghost, opacity)])


def draw_fleece(
    target: Target, camera: Camera, style: BoardStyle, time: float, position: FloatPosition
) -> None:
    """Draw the fleece at `position`, with a glow in the colour of frightened hunters."""
    pixels = round(max(camera.scale * _FLEECE_SIZE, _MIN_PIXELS))
    lift = 0.08 * math.sin(2 * math.pi * style.get_phase(time, _BREATH))
    images = [
        sprites.render_glow("fright", 2 * pixels, style),
        sprites.render_sprite("fleece", pixels, style),
    ]
    _blit_centred(target, camera, (position[0] - lift, position[1]), images)


def _rotate_part(name: str, facing: Position) -> str:
    """Return the SVG part `name`, which points east, rotated to `facing`."""
    return art.rotate_drawing(
        art.get_part("sprites/actors", name), math.degrees(math.atan2(*facing))
    )


def _draw_figure(
    target: Target,
    camera: Camera,
    style: BoardStyle,
    position: FloatPosition,
    layers: Sequence[str],
    pixels: int,
    glow: str,
) -> None:
    shadow = art.scale_drawing(art.get_part("sprites/tiles", "shadow"), 1.35, 1.08)
    halo = sprites.render_glow(glow, round(pixels * 1.9), style)
    images = [sprites.render_cached(svg, pixels, style) for svg in (shadow, *layers)]
    _blit_centred(target, camera, position, [halo, *images])


def _blit_centred(
    target: Target, camera: Camera, position: FloatPosition, images: list[pygame.Surface]
) -> None:
    x, y = camera.to_screen(position)
    with clip_to(target, camera.viewport):
        for image in images:
            target.blit(image, image.get_rect(center=(round(x), round(y))))
