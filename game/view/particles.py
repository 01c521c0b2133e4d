"""Particle effects. They use board coordinates, so they move with the camera."""

import cmath
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

import pygame
from pygame.typing import ColorLike

from game.maze import FloatPosition
from game.view.cache import surface_cache
from game.view.camera import Camera
from game.view.display_list import Target, clip_to
from game.view.style import BoardStyle

_MAX_PARTICLES = 300
_DRAG = 3.5  # per second
_TURNS = 12  # sprite frames per half turn; both shapes have 180° symmetry
_CONFETTI = ("key-a", "key-b", "key-c", "key-d", "gem", "thread")
_STAR = tuple(cmath.rect(0.38 if point % 2 else 1, point * math.pi / 4) for point in range(8))
_STRIP = 0.8 + 0.4j, -0.8 + 0.4j, -0.8 - 0.4j, 0.8 - 0.4j


@dataclass
class _Particle:
    """`position` and `velocity` are in tiles, as the complex number column + row × i."""

    position: complex
    velocity: complex
    colour: pygame.Color
    shape: tuple[complex, ...]
    gravity: float
    life: float  # seconds left
    spin: float


class Particles:
    def __init__(self) -> None:
        self._particles: list[_Particle] = []
        self._random = random.Random(0)

    @property
    def active(self) -> bool:
        return bool(self._particles)

    def emit_burst(
        self, position: FloatPosition, colour: ColorLike, count: int = 14, power: float = 1
    ) -> None:
        for _index in range(count):
            self._add(position, pygame.Color(colour), _STAR, 4.5 * power, gravity=1.5, life=0.7)

    def emit_confetti(self, position: FloatPosition, style: BoardStyle) -> None:
        for name in _CONFETTI * 14:
            self._add(position, style.get_colour(name), _STRIP, 15, gravity=7, life=1.9)

    def update(self, seconds: float) -> None:
        damping = math.exp(-_DRAG * seconds)
        for particle in self._particles:
            particle.velocity = particle.velocity * damping + 1j * particle.gravity * seconds
            particle.position += particle.velocity * seconds
            particle.life -= seconds
        self._particles = [particle for particle in self._particles if particle.life > 0]

    def draw(
        self, target: Target, camera: Camera, style: BoardStyle, masked: Sequence[pygame.Rect] = ()
    ) -> None:
        """Draw the particles, except those that overlap one of the rectangles `masked`."""
        if style.reduced_motion or not self._particles:
            return
        origin, scale = complex(*camera.to_screen((0, 0))), camera.scale
        blits = []
        for particle in self._particles:
            radius = round(max(scale, 24) * 0.15 * min(particle.life * 3, 1))
            turn = round(particle.spin * particle.life / math.pi * _TURNS) % _TURNS
            corner = origin + particle.position * scale - radius * (1 + 1j)
            image = _render_particle(particle.shape, int(particle.colour), radius, turn)
            rect = pygame.Rect(round(corner.real), round(corner.imag), *image.size)
            if rect.collidelist(masked) < 0:
                blits.append((image, rect))
        with clip_to(target, camera.viewport):
            target.fblits(blits)

    def _add(
        self,
        position: FloatPosition,
        colour: pygame.Color,
        shape: tuple[complex, ...],
        power: float,
        gravity: float,
        life: float,
    ) -> None:
        uniform = self._random.uniform
        point = complex(position[1], position[0])
        velocity = cmath.rect(power * uniform(0.3, 1), uniform(0, math.tau)) - 0.25j * power
        life *= uniform(0.6, 1)
        spin = uniform(-9, 9)
        self._particles.append(_Particle(point, velocity, colour, shape, gravity, life, spin))
        del self._particles[:-_MAX_PARTICLES]


@surface_cache
def _render_particle(
    shape: tuple[complex, ...], colour: int, radius: int, turn: int
) -> pygame.Surface:
    image = pygame.Surface((2 * radius + 1,) * 2, pygame.SRCALPHA)
    spin = cmath.rect(radius, math.pi * turn / _TURNS)
    corners = [radius * (1 + 1j) + spin * corner for corner in shape]
    pygame.draw.polygon(image, pygame.Color(colour), [(p.real, p.imag) for p in corners])
    return image
