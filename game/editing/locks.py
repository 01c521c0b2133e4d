"""The tiles that suggestions must leave as they are. Locks last until the editor closes."""

import numpy as np

from game.editing.box import Box
from game.editing.changes import Margins


class Locks:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self.mask = np.zeros(shape, np.bool_)  # unwritten pages use no memory
        self.is_used = False

    def toggle(self, box: Box) -> None:
        """Lock all of `box` or, if it is all locked already, unlock it."""
        self.mask[box.slices] = not self.mask[box.slices].all()
        self.is_used = True

    def apply_margins(self, margins: Margins) -> None:
        """Resize by the draft's `margins`, so that each lock stays on its tile."""
        if self.is_used:
            self.mask = margins.resize_array(self.mask, False)
        else:
            box = margins.expand_box(Box.from_corner((0, 0), self.mask.shape))
            self.mask = np.zeros(box.shape, np.bool_)
