"""Mirror symmetry: what is painted on one side of the board is painted on the other too."""

from collections.abc import Callable
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from game.editing.box import Box
from game.editing.draft import Draft
from game.editing.tools.transforms import Transform
from game.editing.unique_tiles import SINGLETONS, add_portal, move_singleton
from game.maze import Position, tiles
from game.maze.board import IntArray

_AXES = {Transform.FLIP_DOWN: 0, Transform.FLIP_ACROSS: 1}


class Mirror(Enum):
    """Paints a shape and its reflections."""

    OFF = auto()
    ACROSS = auto()
    DOWN = auto()
    BOTH = auto()

    @property
    def flips(self) -> list[Transform]:
        """The flips that leave the painted shapes unchanged."""
        flips = {Mirror.ACROSS: Transform.FLIP_ACROSS, Mirror.DOWN: Transform.FLIP_DOWN}
        return [flip for mirror, flip in flips.items() if self in (mirror, Mirror.BOTH)]

    def cycle(self) -> "Mirror":
        mirrors = list(Mirror)
        return mirrors[(mirrors.index(self) + 1) % len(mirrors)]

    def list_reflections(self, draft: Draft, position: Position) -> list[Position]:
        """Return `position`, followed by its mirror images."""
        images = self._list_images(np.array([position]), tiles.FLOOR, _create_reflector(draft))
        return [(int(image[0, 0]), int(image[0, 1])) for image, _tile in reversed(images)]

    def paint_unique(self, draft: Draft, position: Position, tile: int) -> None:
        """Paint the unique `tile` at `position`.

        Singletons are not mirrored; a portal's image is its twin.
        """
        if tile in SINGLETONS:
            move_singleton(draft, position, tile)
        else:
            for image in self.list_reflections(draft, position):
                add_portal(draft, image)

    def paint_tiles(self, draft: Draft, positions: IntArray, tile: int) -> None:
        for image, image_tile in self._list_images(positions, tile, _create_reflector(draft)):
            draft.write_tiles(image, image_tile)

    def paint_box(self, draft: Draft, box: Box, tile: int) -> None:
        corners = np.array([box.corner, (box.bottom - 1, box.right - 1)])
        for image, image_tile in self._list_images(corners, tile, _create_reflector(draft)):
            draft.write_block(Box.from_corners(*image.tolist()), image_tile)

    def paint_mask(self, draft: Draft, mask: NDArray[np.bool_], tile: int) -> None:
        for image, image_tile in self._list_images(mask, tile, np.flip):
            draft.write_block(draft.box, np.where(image, np.uint8(image_tile), draft.symbols))

    def _list_images(
        self, shape: np.ndarray, tile: int, reflect: Callable[[np.ndarray, int], np.ndarray]
    ) -> list[tuple[np.ndarray, int]]:
        """Return `(shape, tile)` for each image.

        The original is last, so that it wins where they overlap.
        """
        images = [(shape, tile)]
        for flip in self.flips:
            images = [
                (reflect(old, _AXES[flip]), flip.apply_to_tile(old_tile))
                for old, old_tile in images
            ] + images
        return images


def _create_reflector(draft: Draft) -> Callable[[np.ndarray, int], np.ndarray]:
    def reflect(positions: np.ndarray, axis: int) -> np.ndarray:
        image = positions.copy()
        image[:, axis] = draft.symbols.shape[axis] - 1 - positions[:, axis]
        return image

    return reflect
