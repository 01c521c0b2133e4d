"""The selected box, and the floating block that is being moved or pasted."""

from dataclasses import dataclass

from game.editing.box import Box
from game.editing.draft import Draft
from game.editing.layout import replace_board
from game.editing.tools.transforms import Transform
from game.editing.unique_tiles import resolve_conflicts
from game.maze import Position, tiles
from game.maze.tiles import Grid

LIVE_PREVIEW_TILES = 40_000  # a larger shape is previewed as an outline until it is committed


@dataclass
class _FloatingBlock:
    block: Grid
    anchor: Position  # the tile of the block that is under the pointer
    source: Box | None  # the box that it vacates; None for a pasted block


class Selection:
    """A floating block is written as the draft's open stroke, which is reverted before each move.

    The tiles beneath it are therefore preserved. Only `commit` makes it part of the level.
    """

    def __init__(self, draft: Draft) -> None:
        self.box: Box | None = None
        self._draft = draft
        self._floating: _FloatingBlock | None = None

    @property
    def is_floating(self) -> bool:
        return self._floating is not None

    def select(self, box: Box | None) -> None:
        inside = box and box.intersect(self._draft.box)
        self.box = inside if inside and inside.area else None

    def copy(self) -> Grid | None:
        """Return the floating block or else the selected tiles; None without a selection."""
        if self._floating:
            return self._floating.block.copy()
        return self._draft.symbols[self.box.slices].copy() if self.box else None

    def clear(self) -> None:
        if self.box:
            with self._draft.record_stroke():
                self._draft.write_block(self.box, tiles.FLOOR)

    def detach(self, pointer: Position) -> None:
        """Make the selected tiles a floating block, anchored at `pointer`."""
        if self.box and (block := self.copy()) is not None:
            anchor = pointer[0] - self.box.top, pointer[1] - self.box.left
            self._floating = _FloatingBlock(block, anchor, self.box)

    def paste(self, block: Grid, pointer: Position) -> None:
        self.cancel()
        self._floating = _FloatingBlock(block, _get_centre(block), None)
        self.move_to(pointer)

    def move_to(self, pointer: Position) -> None:
        """Move the floating block's anchor to `pointer`, clamped to keep the block on the board."""
        if floating := self._floating:
            rows, cols = self._draft.box.shape
            slack = rows - floating.block.shape[0], cols - floating.block.shape[1]
            corner = pointer[0] - floating.anchor[0], pointer[1] - floating.anchor[1]
            self.box = Box.from_corner(
                Box.from_corners((0, 0), slack).clamp(corner), floating.block.shape
            )
            if self.box.area <= LIVE_PREVIEW_TILES:
                self._stamp(floating, self.box)

    def commit(self) -> None:
        if self._floating and self.box:
            self._stamp(self._floating, self.box)
            self._draft.commit()
            self._floating = None
            self.select(self.box)

    def cancel(self) -> None:
        """Discard the floating block and restore the original tiles."""
        if self._floating:
            self._draft.revert_stroke()
            self.box, self._floating = self._floating.source, None

    def transform(self, transform: Transform, pointer: Position) -> None:
        """Apply `transform` to the selection.

        A rotated non-square block would cover other tiles, so it becomes floating.
        """
        if floating := self._floating:
            floating.block = transform.apply_to_block(floating.block)
            floating.anchor = _get_centre(floating.block)
            self.move_to(pointer)
        elif self.box:
            block = transform.apply_to_block(self._draft.symbols[self.box.slices])
            if self.box == self._draft.box:
                with self._draft.record_stroke():
                    replace_board(self._draft, block)
                self.box = self._draft.box
            elif block.shape == self.box.shape:
                with self._draft.record_stroke():
                    self._draft.write_block(self.box, block)
            else:
                self._floating = _FloatingBlock(block, _get_centre(block), self.box)
                self.move_to(pointer)

    def _stamp(self, floating: _FloatingBlock, box: Box) -> None:
        """Replace the open stroke with one that moves `floating` to `box`."""
        draft = self._draft
        draft.revert_stroke()
        if box != floating.source:
            for emptied in filter(None, (floating.source, box)):
                draft.write_block(emptied, tiles.FLOOR)
        moved = floating.source is not None  # a move adds no entry or portal, so nothing can clash
        draft.write_block(
            box, floating.block if moved else resolve_conflicts(floating.block, draft.symbols)
        )


def _get_centre(block: Grid) -> Position:
    return block.shape[0] // 2, block.shape[1] // 2
