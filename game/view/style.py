"""The theme, world and yarn of a board.

Passed to every draw call, so they can change at any time.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import pygame

from game import art

# Frame rate of idle animations. They all advance at the same instants, so an idle screen is redrawn
# only at this rate.
IDLE_RATE = 10


@dataclass(frozen=True)
class BoardStyle:
    theme: str = "dark"
    world: str = "courtyard"
    reduced_motion: bool = False
    yarn: str = "gold"
    surround: str = "backdrop"  # the name of the colour that the board is drawn on

    @classmethod
    @lru_cache(maxsize=64)
    def create_with_defaults(
        cls, theme: str, world: str, reduced_motion: bool = False, yarn: str = ""
    ) -> "BoardStyle":
        """Create a style, replacing an empty or unknown `world` or `yarn` with the default."""
        world = world if world in art.WORLDS else cls.world
        return cls(theme, world, reduced_motion, yarn if yarn in art.YARNS else cls.yarn)

    @property
    def palette(self) -> Mapping[str, str]:
        return art.get_palette(self.theme, self.world, self.yarn, self.surround)

    def get_colour(self, name: str, alpha: int = 255) -> pygame.Color:
        colour = pygame.Color(self.palette[name])
        colour.a = alpha
        return colour

    def get_phase(self, time: float, frames: int, frame_offset: int = 0) -> float:
        """Return the phase, from 0 to 1, of an idle animation of `frames` frames at `time`."""
        return (
            0 if self.reduced_motion else (int(time * IDLE_RATE) + frame_offset) % frames / frames
        )
