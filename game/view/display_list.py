"""Dirty-rectangle rendering: repaints only the parts of the window that changed.

Screens draw everything in every frame, which keeps them simple. Their target is a `DisplayList`,
which has the interface of a surface but only records draw commands. A diff against the previous
frame's commands gives the dirty rectangles, and the commands are executed only inside those.

Surfaces are compared by identity, not by content. This works because text, sprites and board
patches are cached, and it requires that a surface is never modified after it has been drawn.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import filterfalse, zip_longest
from operator import itemgetter
from typing import Any, TypeAlias

import pygame
from pygame.typing import ColorLike, RectLike

from game.view.cache import surface_cache
from game.view.sprites import create_opaque_surface

_HashableRect: TypeAlias = tuple[int, ...]  # a rectangle that can be hashed

_MIN_BATCH_SIZE = 200  # minimum size of an `fblits` that is recorded as one command
_MAX_CHANGES = 150  # above this many commands, one bounding rectangle is faster
_SMALL_AREA = 20_000  # pixels
_STRIP_HEIGHT = 8  # pixels


class _Batch(list[Any]):
    """Many surfaces and their positions, recorded as one command."""

    def __hash__(self) -> int:  # type: ignore[override]
        return len(self)


# A surface or fill colour, the surface's x and y, and the bounding box of the affected pixels.
DrawCommand: TypeAlias = tuple[pygame.Surface | int | _Batch, int, int, _HashableRect]
_get_box = itemgetter(-1)  # of a command


class DisplayList:
    """The draw commands of one frame.

    Implements the subset of `pygame.Surface` that screens use.
    """

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = self.width, self.height = size
        self.commands: list[DrawCommand] = []
        self._clip = self.get_rect()

    def get_rect(self) -> pygame.Rect:
        return pygame.Rect((0, 0), self.size)

    def get_clip(self) -> pygame.Rect:
        return self._clip.copy()

    def set_clip(self, rect: RectLike) -> None:
        self._clip = self.get_rect().clip(rect)

    def blit(self, image: pygame.Surface, corner: Any = (0, 0), area: Any = None) -> None:
        x, y = int(corner[0]), int(corner[1])
        if area is None:
            box = self._clip.clip(x, y, image.width, image.height)
        else:
            part = image.get_rect().clip(area)
            box = self._clip.clip(x, y, part.width, part.height)
            x, y = x - part.x, y - part.y
        if box:
            self.commands.append((image, x, y, tuple(box)))

    def fblits(self, blits: Iterable[tuple[pygame.Surface, Any]]) -> None:
        batch = _Batch(blits)
        if len(batch) >= _MIN_BATCH_SIZE:
            self.commands.append((batch, 0, 0, tuple(self._clip)))
        else:
            for image, corner in batch:
                self.blit(image, corner)

    def fill(self, colour: ColorLike, rect: RectLike) -> None:
        if box := self._clip.clip(rect):
            self.commands.append((int(pygame.Color(colour)), 0, 0, tuple(box)))

    def skip_fills_under(self, rect: pygame.Rect) -> None:
        """Subtract `rect`, which an opaque image will cover, from the large fills and images that
        are recorded so far.
        """
        hole = self._clip.clip(rect)
        if hole.width * hole.height > _SMALL_AREA:
            for index in reversed(hole.collidelistall(list(map(_get_box, self.commands)))):
                source, x, y, box = self.commands[index]
                covered = hole.clip(box)
                if covered.width * covered.height > _SMALL_AREA and not isinstance(source, _Batch):
                    parts = subtract_rect(covered, pygame.Rect(box))
                    self.commands[index : index + 1] = [
                        (source, x, y, tuple(part)) for part in parts
                    ]

    def find_dirty_rects(self, before: "DisplayList | None") -> list[pygame.Rect]:
        """Return rectangles that contain every pixel that may differ from the frame `before`."""
        if before is None or before.size != self.size:
            return [self.get_rect()]
        if before.commands == self.commands:
            return []
        changed = set(before.commands) ^ set(self.commands)
        old, new = (list(filterfalse(changed.__contains__, f.commands)) for f in (before, self))
        # Commands common to both frames may still differ in order or multiplicity.
        for old_command, new_command in zip_longest(old, new) if old != new else ():
            if old_command != new_command:
                changed.update(filter(None, (old_command, new_command)))
        return _merge_rects([pygame.Rect(box) for box in {command[-1] for command in changed}])

    def paint(self, surface: pygame.Surface, rects: Iterable[pygame.Rect]) -> None:
        """Execute the commands on `surface`, clipped to `rects`.

        The commands must cover every pixel.
        """
        boxes = list(map(pygame.Rect, map(_get_box, self.commands)))
        for rect in rects:
            for index in rect.collidelistall(boxes):
                source, x, y, _box = self.commands[index]
                surface.set_clip(rect.clip(boxes[index]))
                if isinstance(source, pygame.Surface):
                    surface.blit(source, (x, y))
                elif isinstance(source, int):
                    _fill_clip(surface, source)
                else:
                    surface.fblits(source)
        surface.set_clip(None)


Target: TypeAlias = pygame.Surface | DisplayList  # what can be drawn on


@contextmanager
def clip_to(target: Target, rect: pygame.Rect) -> Iterator[None]:
    before = target.get_clip()
    target.set_clip(before.clip(rect))
    try:
        yield
    finally:
        target.set_clip(before)


def subtract_rect(hole: pygame.Rect, whole: pygame.Rect) -> list[pygame.Rect]:
    """Return up to four rectangles that cover `whole` except `hole`."""
    parts = (
        pygame.Rect(whole.left, whole.top, whole.width, hole.top - whole.top),
        pygame.Rect(whole.left, hole.bottom, whole.width, whole.bottom - hole.bottom),
        pygame.Rect(whole.left, hole.top, hole.left - whole.left, hole.height),
        pygame.Rect(hole.right, hole.top, whole.right - hole.right, hole.height),
    )
    return [part for part in parts if part]


def _merge_rects(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    """Return disjoint rectangles that cover `rects`, so that no pixel is painted twice."""
    if len(rects) > _MAX_CHANGES:
        return [rects[0].unionall(rects)]
    merged: list[pygame.Rect] = []
    for rect in rects:
        while (other := rect.collidelist(merged)) >= 0:
            rect.union_ip(merged.pop(other))
        merged.append(rect)
    return merged


def _fill_clip(surface: pygame.Surface, colour: int) -> None:
    """Fill the clip area. Large areas are blitted, as SDL's fill bypasses the CPU cache."""
    rect = surface.get_clip()
    if rect.width * rect.height <= _SMALL_AREA:
        surface.fill(pygame.Color(colour))
    else:
        strip = _render_strip(colour, surface.width)
        surface.fblits(
            [(strip, (rect.x, top)) for top in range(rect.top, rect.bottom, _STRIP_HEIGHT)]
        )


@surface_cache
def _render_strip(colour: int, width: int) -> pygame.Surface:
    # An odd width disables SDL's non-temporal copy, which is slower.
    strip = create_opaque_surface((width | 1, _STRIP_HEIGHT))
    strip.fill(pygame.Color(colour))
    return strip
