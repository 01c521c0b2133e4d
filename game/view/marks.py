"""Draws marks, labels and sprites on single tiles, skipping those outside the viewport."""

from collections.abc import Sequence, Set
from functools import lru_cache
from typing import TypeAlias

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame.typing import ColorLike

from game import art
from game.maze import Position
from game.view import fonts, sprites
from game.view.cache import surface_cache
from game.view.camera import Camera
from game.view.display_list import Target, clip_to
from game.view.style import BoardStyle

Positions: TypeAlias = ArrayLike | Set[Position]

MARK_SCALE = 10  # minimum pixels per tile at which marks are legible
LABEL_SCALE = 22  # minimum pixels per tile at which numbers are legible


def draw_marks(
    target: Target,
    camera: Camera,
    kind: str,
    positions: Positions,
    colour: ColorLike,
    directions: ArrayLike | None = None,
) -> None:
    """Draw the mark `kind` of assets/sprites/marks.svg at `positions`, rotated to `directions`."""
    pixels, tint = max(int(camera.scale), MARK_SCALE), int(pygame.Color(colour))
    indices, corners = find_visible(camera, positions, pixels)
    if not indices:
        return
    rotations = (
        [0] * len(indices) if directions is None else np.asarray(directions)[indices].tolist()
    )
    images = {rotation: render_mark(kind, rotation, pixels, tint) for rotation in set(rotations)}
    with clip_to(target, camera.viewport):
        target.fblits(zip(map(images.__getitem__, rotations), corners, strict=True))


def draw_labels(
    target: Target,
    camera: Camera,
    positions: Positions,
    texts: Sequence[object],
    colour: ColorLike,
    corner: bool = False,
) -> None:
    """Draw `texts` centred on `positions`, or smaller at the top left if `corner` is true."""
    pixels = int(camera.scale)
    labels, tint = [], int(pygame.Color(colour))
    for index, (x, y) in zip(*find_visible(camera, positions, pixels), strict=True):
        label, right, down = _render_label(str(texts[index]), pixels, tint, corner)
        labels.append((label, (x + right, y + down)))
    with clip_to(target, camera.viewport):
        target.fblits(labels)


def draw_sprite(
    target: Target,
    camera: Camera,
    style: BoardStyle,
    sprite: str | int,
    positions: Positions,
) -> None:
    """Draw `sprite`, a sprite name such as "flag" or a tile symbol, at `positions`."""
    pixels = max(int(camera.scale), MARK_SCALE)
    corners = find_visible(camera, positions, pixels)[1]
    if not corners:
        return
    if isinstance(sprite, str):
        image = sprites.render_sprite(sprite, pixels, style)
    else:
        image = sprites.render_tile(sprite, pixels, style)
    with clip_to(target, camera.viewport):
        target.fblits((image, corner) for corner in corners)


def draw_badge(
    target: Target, camera: Camera, style: BoardStyle, position: Position, text: str, colour: str
) -> None:
    """Draw `text` on a pill of the palette's `colour`, across the bottom edge of `position`."""
    if camera.scale >= LABEL_SCALE:
        image = _render_badge(text, max(round(camera.scale * 0.24), 11), colour, style)
        centre = camera.to_screen((position[0] + 0.42, position[1]))
        with clip_to(target, camera.viewport):
            target.blit(image, image.get_rect(center=centre).clamp(camera.board_rect))


def find_visible(
    camera: Camera, positions: Positions, pixels: int
) -> tuple[list[int], list[list[int]]]:
    """Return the indices of the visible `positions`, and the top left of a square on each."""
    listed = list(positions) if isinstance(positions, Set) else positions
    points = np.asarray(listed, float).reshape(-1, 2)[:, ::-1]
    if not len(points):
        return [], []
    corners = np.floor((points + 0.5) * camera.scale - pixels / 2).astype(int)
    corners += camera.board_rect.topleft
    view = camera.viewport
    is_inside = (corners + pixels > view.topleft) & (corners < view.bottomright)
    indices = np.flatnonzero(is_inside[:, 0] & is_inside[:, 1])
    return indices.tolist(), corners[indices].tolist()


@lru_cache(maxsize=1024)
def _render_label(
    text: str, pixels: int, colour: int, corner: bool
) -> tuple[pygame.Surface, int, int]:
    """Return the image of `text` for a tile of `pixels`, and its x and y offset in the tile."""
    size = pixels * min(0.26 if corner else 0.42, 1.45 / max(len(text), 1))
    label = fonts.render(text, int(size), colour)
    if corner:
        return label, pixels // 12, 0
    return label, (pixels - label.width) // 2, (pixels - label.height) // 2


@surface_cache
def _render_badge(text: str, size: int, colour: str, style: BoardStyle) -> pygame.Surface:
    label = fonts.render(text, size, style.get_colour("floor"), bold=True)
    image = pygame.Surface((label.width + size, round(1.35 * size)), pygame.SRCALPHA)
    rect = image.get_rect()
    pygame.draw.rect(image, style.get_colour("outline"), rect, border_radius=size)
    pygame.draw.rect(image, style.get_colour(colour), rect.inflate(-3, -3), border_radius=size)
    bounds = label.get_bounding_rect()
    image.blit(label, pygame.Vector2(rect.center) - bounds.center)
    return image


@surface_cache
def render_mark(kind: str, rotation: int, pixels: int, colour: int) -> pygame.Surface:
    svg = art.get_part("sprites/marks", kind).replace("var(--tint)", "#ffffff")
    return sprites.tint_surface(
        sprites.render(art.rotate_drawing(svg, 45 * rotation), pixels, BoardStyle()), colour
    )
