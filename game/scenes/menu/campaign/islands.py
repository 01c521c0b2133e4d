"""Renders the level map's images: one island per world, the sky, and the connecting thread."""

import random
from typing import TypeAlias

import pygame

from game import art
from game.art.islands import draw_island
from game.view import BoardStyle
from game.view.cache import surface_cache
from game.view.sprites import load_svg, render

Points: TypeAlias = tuple[complex, ...]  # in pixels, as x + yi

_SHEET = "sprites/islands"
_SPARKLE = "M0 -4L1 -1L4 0L1 1L0 4L-1 1L-4 0L-1 -1Z"


@surface_cache
def render_island(world: str, pixels: int, board_style: BoardStyle) -> pygame.Surface:
    """Render the island of `world`, `pixels` wide."""
    return render(draw_island(world), pixels, board_style)


@surface_cache
def render_sky(size: tuple[int, int], board_style: BoardStyle) -> pygame.Surface:
    """Render clouds and sparkles at fixed pseudo-random positions."""
    uniform, (width, height) = random.Random(7).uniform, size
    unit = height / 600
    shapes = ""
    for index in range(9):  # one per ninth of the width, to avoid clusters
        x, y = (index + uniform(0, 0.5)) / 10.4 * width, (index * 0.38 % 1) * height * 0.82
        transform = f"translate({x:.0f} {y - 30 * unit:.0f}) scale({uniform(0.9, 1.6) * unit:.2f})"
        shapes += art.wrap_in_group(art.get_part(_SHEET, "cloud"), transform)
    for _index in range(70):
        x, y = uniform(0.02, 0.98) * width, uniform(0.03, 0.97) * height
        transform = f"translate({x:.0f} {y:.0f}) scale({uniform(0.4, 1.1) * unit:.2f})"
        shapes += art.wrap_in_group(
            f'<path d="{_SPARKLE}" fill="var(--ink)"/>', transform, uniform(0.1, 0.35)
        )
    return _rasterise(shapes, size, board_style)


def compute_bounds(curve: Points, width: float) -> pygame.Rect:
    """Return the bounding rectangle of `curve` when stroked `width` pixels wide."""
    xs, ys = [point.real for point in curve], [point.imag for point in curve]
    box = pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    return box.inflate(2 * width + 4, 2 * width + 4)


@surface_cache
def render_thread(
    curve: Points, solid_count: int, width: float, board_style: BoardStyle
) -> pygame.Surface:
    """Render `curve` as yarn up to index `solid_count` and dotted after it, within its bounds."""
    box = compute_bounds(curve, width)

    def format_stroke(points: Points, colour: str, thickness: float, extra_attributes: str) -> str:
        path = "L".join(f"{point.real - box.x:.1f} {point.imag - box.y:.1f}" for point in points)
        style = (
            f'fill="none" stroke="var(--{colour})" stroke-width="{thickness:.1f}" '
            f"{extra_attributes}"
        )
        return f'<path d="M{path}" stroke-linejoin="round" {style}/>' if len(points) > 1 else ""

    behind = curve[: solid_count + 1]
    ahead = curve[solid_count:][::-1]  # reversed, so that the dots do not move with `solid_count`
    round_ends = 'stroke-linecap="round"'
    dots = f'{round_ends} stroke-dasharray="0.1 {2.2 * width:.1f}" opacity=".55"'
    twists = f'stroke-dasharray="{0.4 * width:.1f} {1.1 * width:.1f}" opacity=".6"'
    shapes = format_stroke(ahead, "ink", 0.75 * width, dots) + format_stroke(
        behind, "thread", width, round_ends
    )
    return _rasterise(
        shapes + format_stroke(behind, "yarn-dark", width, twists), box.size, board_style
    )


def _rasterise(shapes: str, size: tuple[int, int], board_style: BoardStyle) -> pygame.Surface:
    width, height = max(size[0], 1), max(size[1], 1)
    body = art.apply_palette(shapes, board_style.palette)
    return load_svg(f'<svg width="{width}" height="{height}">{body}</svg>')
