"""Rasterises SVG art at any size. The returned surfaces are cached: do not modify them."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from time import perf_counter

import pygame
from pygame.typing import ColorLike

from game import art
from game.runtime.resources import ASSETS
from game.view.cache import surface_cache
from game.view.style import BoardStyle

_GLOW_PIXELS = 96


class RenderTimeoutError(Exception):
    """Raised by `render` after the deadline of `limit_render_time`."""


@dataclass
class _TimeLimit:
    deadline: float
    rendered: bool = False

    def check(self) -> None:
        if self.rendered and perf_counter() > self.deadline:
            raise RenderTimeoutError
        self.rendered = True


_time_limit: ContextVar[_TimeLimit | None] = ContextVar("time_limit", default=None)


@contextmanager
def limit_render_time(deadline: float) -> Iterator[None]:
    """Make `render` raise `RenderTimeoutError` after `deadline`, a `perf_counter` value.

    After a zoom, one patch can need dozens of new sprites, which exceeds a frame's budget. The
    first sprite is always rendered and all are cached, so each retry makes progress.
    """
    token = _time_limit.set(_TimeLimit(deadline))
    try:
        yield
    finally:
        _time_limit.reset(token)


def render_icon(name: str, pixels: int, colour: ColorLike) -> pygame.Surface:
    """Render the icon `name` of assets/icons/ in `colour`."""
    return _render_icon(name, pixels, int(pygame.Color(colour)))


@surface_cache
def render_tile(symbol: int | str, pixels: int, style: BoardStyle) -> pygame.Surface:
    """Render the tile `symbol` on its floor, for palettes and legends."""
    code = ord(symbol) if isinstance(symbol, str) else symbol
    image = render(art.draw_ground(code, style.world, 0, 0) + art.draw_item(code), pixels, style)
    corners = '<rect width="100" height="100" rx="14" fill="#ffffff"/>'
    image.blit(render(corners, pixels, style), special_flags=pygame.BLEND_RGBA_MULT)
    return image


@surface_cache
def render_sprite(name: str, pixels: int, style: BoardStyle) -> pygame.Surface:
    """Render the figure or item `name` on a transparent background: see `art.draw_still`."""
    return render(art.draw_still(name, style.yarn), pixels, style)


@surface_cache
def render_item(symbol: int, pixels: int, style: BoardStyle, phase: float = 0) -> pygame.Surface:
    return render(art.draw_item(symbol, phase), pixels, style)


@surface_cache
def render_glow(tint: str, pixels: int, style: BoardStyle) -> pygame.Surface:
    """Render a radial glow. It is rasterised small and enlarged, as gradients are slow."""
    small = render_cached(art.get_part("sprites/tiles", "glow", tint), _GLOW_PIXELS, style)
    return pygame.transform.smoothscale(small, (max(pixels, 1),) * 2)


@surface_cache
def render_star(pixels: int, outline: str) -> pygame.Surface:
    """Render a gold star whose `outline` colour separates it from a light background."""
    svg = art.get_part("sprites/tiles", "star").replace("var(--tint)", outline)
    return render(svg, pixels, BoardStyle())


@surface_cache
def render_disc(radius: int, colour: str) -> pygame.Surface:
    return render(f'<circle cx="50" cy="50" r="50" fill="{colour}"/>', 2 * radius, BoardStyle())


@surface_cache
def render_cached(svg: str, pixels: int, style: BoardStyle) -> pygame.Surface:
    return render(svg, pixels, style)


def render(svg: str, pixels: int, style: BoardStyle) -> pygame.Surface:
    """Rasterise `svg`, in the art's 100×100 view box, to a new square surface of `pixels`."""
    if limit := _time_limit.get():
        limit.check()
    shapes = art.apply_palette(svg, style.palette)
    return _rasterise(f'<svg viewBox="0 0 100 100">{shapes}</svg>', pixels)


def tint_surface(white: pygame.Surface, colour: ColorLike) -> pygame.Surface:
    image = white.copy()
    image.fill(pygame.Color(colour), special_flags=pygame.BLEND_RGBA_MULT)
    return image


@surface_cache
def fade_surface(image: pygame.Surface, opacity: float) -> pygame.Surface:
    return tint_surface(image, (255, 255, 255, round(255 * opacity)))


def create_opaque_surface(size: tuple[int, int]) -> pygame.Surface:
    """Create a surface of `size` in the fastest pixel format to blit. Needs no window."""
    return pygame.Surface(size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))


@surface_cache
def _render_icon(name: str, pixels: int, colour: int) -> pygame.Surface:
    source = (ASSETS / "icons" / f"{name}.svg").read_text("utf-8")
    return tint_surface(_rasterise(source.replace("currentColor", "#ffffff"), pixels), colour)


def _rasterise(source: str, pixels: int) -> pygame.Surface:
    side = max(pixels, 1)
    # With the size in the document, rounding cannot make the image a pixel too large.
    return load_svg(source.replace("<svg ", f'<svg width="{side}" height="{side}" ', 1))


def load_svg(source: str) -> pygame.Surface:
    """Rasterise the SVG document `source` at its declared size."""
    image = pygame.image.load(io.BytesIO(source.encode()), "svg")
    converted = pygame.Surface(image.size, pygame.SRCALPHA)  # `convert_alpha` needs a display
    converted.blit(image)
    return converted
