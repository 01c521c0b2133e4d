"""The cached images of one patch, and which layers they show."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple, TypeAlias

import pygame

from game.view.items import ItemList
from game.view.patches import Layer, Patch
from game.view.path_layer import PathLayer
from game.view.style import BoardStyle

# Each layer of a group, in drawing order, with its `revision`.
Revisions: TypeAlias = list[tuple[Layer, Hashable]]


class LayerStack(NamedTuple):
    """The layers of one frame. `upper` starts with the first path, as paths change most often."""

    lower: Revisions
    upper: Revisions

    @classmethod
    def from_layers(cls, layers: Sequence[Layer]) -> "LayerStack":
        revisions = [(layer, layer.revision) for layer in layers]
        lower = list(takewhile(lambda pair: not isinstance(pair[0], PathLayer), revisions))
        return cls(lower, revisions[len(lower) :])


@dataclass
class _Composite:
    """A group of layers, painted over `background`."""

    background: pygame.Surface
    image: pygame.Surface
    revisions: Revisions = field(default_factory=list)
    cache_keys: list[tuple[Layer, Hashable]] = field(default_factory=list)

    def update(
        self, background: pygame.Surface, patch: Patch, style: BoardStyle, revisions: Revisions
    ) -> bool:
        """Repaint `image` if `background` or a cache key has changed; return whether one had."""
        if background is self.background and revisions == self.revisions:
            return False
        keys = [
            (layer, key)
            for layer, _revision in revisions
            if (key := layer.get_cache_key(patch)) is not None
        ]
        is_stale = background is not self.background or keys != self.cache_keys
        if is_stale:
            image = keys[-1][0].get_opaque_image(patch, style) if keys else background
            if image is None:
                image = background.copy()
                for layer, _key in keys:
                    layer.paint(image, patch, style)  # may time out, so fields are set afterwards
            self.background, self.image, self.cache_keys = background, image, keys
        self.revisions = revisions
        return is_stale


class PaintedPatch:
    """`items` are left out of `ground`, to be animated.

    `has_state` is whether `ground` shows other items, and so is stale once they switch.
    """

    def __init__(
        self, patch: Patch, ground: pygame.Surface, items: ItemList, has_state: bool
    ) -> None:
        self.corner, self.items, self.has_state = patch.corner, items, has_state
        self._patch = patch
        self._lower, self._upper = _Composite(ground, ground), _Composite(ground, ground)

    @property
    def image(self) -> pygame.Surface:
        return self._upper.image

    def is_showing(self, layers: LayerStack) -> bool:
        return (self._lower.revisions, self._upper.revisions) == layers

    def update(self, style: BoardStyle, layers: LayerStack) -> bool:
        """Repaint the `layers` that have changed; return whether any had."""
        self._lower.update(self._lower.background, self._patch, style, layers.lower)
        return self.update_paths(style, layers)

    def update_paths(self, style: BoardStyle, layers: LayerStack) -> bool:
        """Do the same as `update`, but keep the lower layers even if they are stale."""
        return self._upper.update(self._lower.image, self._patch, style, layers.upper)
