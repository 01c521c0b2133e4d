"""The level being edited, with undo and redo.

A stroke is one undo unit: a brush drag, a paste or a resize.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from game.editing.box import Box
from game.editing.changes import DetailsChange, DraftChange, Margins, TileChange
from game.maze import Blueprint, tiles
from game.maze.blueprint import Details, get_details
from game.maze.board import IntArray
from game.maze.limits import check_size
from game.maze.tiles import Grid

Stroke = list[DraftChange]


class Draft:
    """Changes apply immediately, and accumulate in the open stroke until `commit` or
    `revert_stroke`.
    """

    def __init__(self, level: Blueprint) -> None:
        self.symbols: Grid = level.symbols.copy()
        self.details = Details(**get_details(level))
        self.version = 0  # incremented by every change, including undo
        self.on_change: Callable[[DraftChange], None] = lambda change: None
        self._open_stroke: Stroke = []
        # the first element is a sentinel for the initial level
        self._undo_stack: list[Stroke] = [[]]
        self._redo_stack: list[Stroke] = []
        self._lock = threading.Lock()

    @property
    def box(self) -> Box:
        return Box.from_corner((0, 0), self.symbols.shape)

    @property
    def has_open_stroke(self) -> bool:
        return bool(self._open_stroke)

    @property
    def last_stroke(self) -> Stroke:
        """The newest stroke.

        Its identity (`is`) identifies the level's revision across undo and redo.
        """
        return self._open_stroke or self._undo_stack[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._undo_stack) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._redo_stack)

    def to_blueprint(self) -> Blueprint:
        """Return an immutable copy of the level. Thread-safe."""
        with self._lock:
            symbols, details = self.symbols.copy(), self.details
        symbols.flags.writeable = False
        return Blueprint(symbols, **get_details(details))

    def write_tiles(self, positions: IntArray, tile: int) -> None:
        """Write `tile` at each of the n×2 `positions`, ignoring those out of bounds."""
        rows, cols = positions[((positions >= 0) & (positions < self.symbols.shape)).all(axis=1)].T
        if (difference := self.symbols[rows, cols] ^ np.uint8(tile)).any():
            self._record(TileChange.from_tiles(rows, cols, difference))

    def write_block(self, box: Box, block: Grid | int) -> None:
        """Fill `box` with `block`, a single tile or a grid of the box's shape, clipped to the
        board.
        """
        inside = box.intersect(self.box)
        part = Box.from_corner((inside.top - box.top, inside.left - box.left), inside.shape)
        new = np.broadcast_to(np.asarray(block, np.uint8), box.shape)[part.slices]
        if inside.area and (difference := self.symbols[inside.slices] ^ new).any():
            self._record(TileChange.from_block(inside, difference))

    def apply_margins(self, margins: Margins) -> None:
        """Pad with floor where `margins` is positive, and crop where it is negative.

        Raise `MazeError` if the new size is invalid.
        """
        frame, (rows, cols) = margins.expand_box(self.box), self.box.shape
        check_size(frame.bottom - frame.top, frame.right - frame.left)
        # Clear the cropped strips first, so that the history records their tiles for undo.
        for strip in (
            Box(0, 0, frame.top, cols),
            Box(0, 0, rows, frame.left),
            Box(frame.bottom, 0, rows, cols),
            Box(0, frame.right, rows, cols),
        ):
            self.write_block(strip, tiles.FLOOR)
        if any(margins):
            self._record(margins)

    def set_details(self, **details: Any) -> None:
        new = replace(self.details, **details)
        if get_details(new) != get_details(self.details):
            self._record(DetailsChange(self.details, new))

    def commit(self) -> None:
        """Push the open stroke onto the undo stack, and clear the redo stack."""
        if self._open_stroke:
            self._undo_stack.append(self._open_stroke)
            self._open_stroke, self._redo_stack = [], []

    def revert_stroke(self) -> None:
        """Revert the open stroke without recording it in the history."""
        self._revert(self._open_stroke)
        self._open_stroke = []

    @contextmanager
    def record_stroke(self) -> Iterator[None]:
        """Commit the changes made in the `with` block as one stroke, or revert them on an
        exception.
        """
        try:
            yield
        except Exception:
            self.revert_stroke()
            raise
        self.commit()

    def undo(self) -> None:
        self.commit()
        if self.can_undo:
            self._redo_stack.append(self._undo_stack.pop())
            self._revert(self._redo_stack[-1])

    def redo(self) -> None:
        self.commit()
        if self.can_redo:
            self._undo_stack.append(self._redo_stack.pop())
            for change in self._undo_stack[-1]:
                self._apply(change)

    def _record(self, change: DraftChange) -> None:
        self._open_stroke.append(change)
        self._apply(change)

    def _revert(self, stroke: Stroke) -> None:
        for change in reversed(stroke):
            self._apply(change.invert())

    def _apply(self, change: DraftChange) -> None:
        with self._lock:
            match change:
                case TileChange():
                    self.symbols[change.index] ^= change.difference
                case Margins():
                    self.symbols = change.resize_array(self.symbols, tiles.FLOOR)
                case DetailsChange():
                    self.details = change.new
            self.version += 1
        self.on_change(change)
