"""The last frame's hotspots, and keyboard focus among them."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import pygame

from game.ui.actions import Action
from game.ui.replies import Command, Reply
from game.ui.widgets.text_field import TextField


@dataclass(eq=False)
class Hotspot:
    """An interactive rectangle with its handlers. `key` identifies it across frames."""

    rect: pygame.Rect
    label: str = ""
    key: Hashable = None
    press: Command | None = None
    adjust: Callable[[int], Reply] | None = None  # left is -1, right is 1
    drag: Callable[[tuple[int, int]], Reply] | None = None
    wheel: Callable[[float], Reply] | None = None
    on_number: Callable[[int], Reply] | None = None  # receives the number typed so far
    text_field: TextField | None = None
    repeating_action: Action | None = None  # runs on mouse-down, and repeats while held
    tip: str = ""
    focusable: bool = True
    preferred: bool = False  # receives the initial focus
    visible: pygame.Rect = field(default_factory=pygame.Rect)  # `rect` clipped to `viewport`
    viewport: pygame.Rect = field(default_factory=pygame.Rect)  # its scrolling list, or the window


class Focus:
    def __init__(self, has_board: bool) -> None:
        self.has_board = has_board
        self.on_widgets = not has_board  # rather than on the board
        self.hotspots: list[Hotspot] = []
        self.commands: dict[Action, Command] = {}  # of the frame that declared the hotspots
        self.key: Hashable = None
        self.digits = ""  # typed into the focused number so far
        self._centre: tuple[int, int] | None = None

    @property
    def current(self) -> Hotspot | None:
        return self.find_hotspot(self.key) if self.on_widgets else None

    def find_hotspot(self, key: Hashable) -> Hotspot | None:
        return next((hotspot for hotspot in self.hotspots if hotspot.key == key), None)

    def find_hotspots_at(self, position: tuple[int, int]) -> list[Hotspot]:
        """Return the hotspots that contain the pixel `position`, the topmost first."""
        return [
            hotspot for hotspot in reversed(self.hotspots) if hotspot.visible.collidepoint(position)
        ]

    def bind_command(self, action: Action) -> Command | None:
        """Return a late-bound command for `action`, as a cached widget outlives its frame."""
        return (lambda: self.commands[action]()) if action in self.commands else None

    def move_to(self, key: Hashable) -> None:
        self.key, self.digits, self.on_widgets = key, "", True

    def ensure_valid(self) -> None:
        """If the focused hotspot is gone, focus the nearest (at first, the preferred)."""
        hotspots = self._list_focusable()
        if not hotspots or not self.on_widgets:
            return
        if self.current not in hotspots:
            if (centre := self._centre) is None:
                selected = max(hotspots, key=lambda hotspot: hotspot.preferred)
            else:
                selected = min(hotspots, key=lambda hotspot: math.dist(hotspot.rect.center, centre))
            self.move_to(selected.key)
        self._centre = self.current.rect.center if self.current else None

    def cycle(self, step: int) -> None:
        hotspots = self._list_focusable()
        if self.current in hotspots:
            self.move_to(hotspots[(hotspots.index(self.current) + step) % len(hotspots)].key)

    def move_in_direction(self, x: int, y: int) -> None:
        """Focus the nearest hotspot in the direction `(x, y)`, preferring aligned ones."""
        if (current := self.current) is None:
            return
        current_rect = current.rect

        def get_reachable_rect(hotspot: Hotspot) -> pygame.Rect:
            """Return the rectangle of `hotspot`, clipped unless it is in the focused list."""
            return hotspot.rect if hotspot.viewport == current.viewport else hotspot.visible

        def compute_cost(hotspot: Hotspot) -> tuple[float, float]:
            other_rect = get_reachable_rect(hotspot)
            # The gaps between the two, which are negative where they overlap.
            across = max(other_rect.left - current_rect.right, current_rect.left - other_rect.right)
            down = max(other_rect.top - current_rect.bottom, current_rect.top - other_rect.bottom)
            ahead, aside = (across, down) if x else (down, across)
            # A rectangle that only touches this row is not aligned, and costs a row's height.
            detour = 0 if aside < 0 else aside + current_rect.height
            return max(ahead, 0) + 3 * detour, math.dist(current_rect.topleft, other_rect.topleft)

        def is_ahead(other_rect: pygame.Rect) -> bool:
            return {
                (1, 0): other_rect.left > current_rect.centerx,
                (-1, 0): other_rect.right < current_rect.centerx,
                (0, 1): other_rect.top > current_rect.centery,
                (0, -1): other_rect.bottom < current_rect.centery,
            }[x, y]

        if ahead := [
            hotspot
            for hotspot in self._list_focusable()
            if get_reachable_rect(hotspot) and is_ahead(get_reachable_rect(hotspot))
        ]:
            self.move_to(min(ahead, key=compute_cost).key)

    def _list_focusable(self) -> list[Hotspot]:
        return [hotspot for hotspot in self.hotspots if hotspot.focusable]
