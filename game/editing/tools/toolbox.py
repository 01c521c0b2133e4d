"""Applies press, drag and release events to the draft, independently of the input device."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from game.analysis.flood_fill import flood_fill
from game.editing.box import Box
from game.editing.draft import Draft
from game.editing.tools import shapes
from game.editing.tools.mirror import Mirror
from game.editing.tools.selection import LIVE_PREVIEW_TILES, Selection
from game.editing.tools.transforms import Transform
from game.editing.unique_tiles import is_unique
from game.maze import Position, tiles


class Tool(Enum):
    BRUSH = auto()
    ERASER = auto()
    LINE = auto()
    RECTANGLE = auto()
    FILL = auto()
    PICKER = auto()
    SELECT = auto()

    @property
    def uses_tile(self) -> bool:
        """Whether it paints with the tile that is chosen in the palette."""
        return self not in (Tool.ERASER, Tool.PICKER, Tool.SELECT)


@dataclass
class Gesture:
    tool: Tool
    tile: int
    start: Position
    end: Position
    hollow: bool

    @property
    def box(self) -> Box:
        return Box.from_corners(self.start, self.end)


@dataclass(frozen=True)
class Fill:
    """A flood fill in two phases, because `find` is slow on a large board and may run in a job."""

    draft: Draft
    start: Position
    tile: int
    mirror: Mirror

    def find(self) -> NDArray[np.bool_]:
        symbols = self.draft.symbols
        return flood_fill(symbols == symbols[self.start], self.start)

    def paint(self, mask: NDArray[np.bool_]) -> None:
        with self.draft.record_stroke():
            self.mirror.paint_mask(self.draft, mask, self.tile)


class Toolbox:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.selection = Selection(draft)
        self.tool = Tool.BRUSH
        self.tile: int = tiles.WALL
        self.mirror = Mirror.OFF
        self.gesture: Gesture | None = None
        self.last_painted: Position | None = None
        self._painting_tool = Tool.BRUSH

    @property
    def busy(self) -> bool:
        return self.gesture is not None or self.selection.is_floating

    def choose_tool(self, tool: Tool) -> None:
        self.interrupt()
        self.tool = tool
        if tool is not Tool.SELECT:
            self.selection.select(None)
        if tool.uses_tile:
            self._painting_tool = tool

    def choose_tile(self, tile: int) -> None:
        """Select `tile`, and switch to the last painting tool."""
        self.choose_tool(self._painting_tool)
        self.tile = tiles.PORTALS[0] if tile in tiles.PORTALS else tile

    def choose_family(self, family: bytes) -> None:
        """Select the first tile of `family`, or the next one if a member is already selected."""
        is_active = self.tile in family and self.tool is self._painting_tool
        index = family.find(self.tile)
        self.choose_tile(family[(index + 1) % len(family) if is_active else max(index, 0)])

    def press(self, position: Position, *, erase: bool = False, shift: bool = False) -> Fill | None:
        """Start the active tool at `position`. Return a `Fill` for the caller to run, since it may
        need a job.

        With `shift`, the brush draws a line from the last painted tile, and a rectangle is hollow.
        """
        if self.selection.is_floating or (erase and self.tool is Tool.SELECT):
            (self.cancel if erase else self.selection.commit)()
            return None
        self.release()
        tile = tiles.FLOOR if erase or self.tool is Tool.ERASER else self.tile
        tool = Tool.BRUSH if erase and self.tool is Tool.PICKER else self.tool
        if tool is Tool.PICKER:
            if self.draft.box.contains(position):
                self.choose_tile(int(self.draft.symbols[position]))
        elif tool is Tool.SELECT:
            self._begin_selection(position)
        elif is_unique(tile):
            with self.draft.record_stroke():
                self.mirror.paint_unique(self.draft, position, tile)
        elif tool is Tool.FILL:
            if self.draft.box.contains(position):
                return Fill(self.draft, position, tile, self.mirror)
        else:
            previous = shift and tool is not Tool.RECTANGLE and self.last_painted
            start = previous or position
            self.gesture = Gesture(tool, tile, start, start, hollow=shift)
            self._extend(self.gesture, position)
        return None

    def move(self, position: Position) -> None:
        """Handle a pointer move to `position`, whether or not a button is held."""
        if self.selection.is_floating:
            self.selection.move_to(position)
        elif self.gesture and position != self.gesture.end:
            self._extend(self.gesture, position)

    def release(self) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture is None:
            return
        if gesture.tool is Tool.SELECT:
            self.selection.commit()
            return
        if gesture.tool is Tool.RECTANGLE:
            self._draw_rectangle(gesture)
        self.draft.commit()
        self.last_painted = gesture.end

    def erase(self, position: Position) -> None:
        """Clear the selection or, if there is none, the tile at `position`."""
        was_floating = self.selection.is_floating
        self.interrupt()
        if self.selection.box:
            self.selection.clear()
        elif not was_floating:  # `interrupt` has already discarded a pasted block
            with self.draft.record_stroke():
                self.mirror.paint_tiles(self.draft, np.array([position]), tiles.FLOOR)

    def interrupt(self) -> None:
        """End the current stroke and cancel a floating block, before another command runs.

        The block follows the pointer towards a button, so its position is not the intended one.
        """
        self.selection.cancel()
        self.release()

    def cancel(self) -> bool:
        """Cancel the operation in progress, or else clear the selection.

        Return whether there was either.
        """
        if not self.busy:
            box, self.selection.box = self.selection.box, None
            return box is not None
        if self.selection.is_floating:
            self.selection.cancel()
        else:
            self.draft.revert_stroke()
            self.selection.select(None)
        self.gesture = None
        return True

    def undo(self) -> None:
        if self.busy:
            self.cancel()
        else:
            self.selection.select(None)
            self.draft.undo()

    def redo(self) -> None:
        if not self.busy:
            self.selection.select(None)
            self.draft.redo()

    def transform(self, transform: Transform, pointer: Position) -> None:
        """Apply `transform` to the selection or, if there is none, to the active tile."""
        if not self.selection.is_floating:
            self.release()
        if self.selection.box:
            self.selection.transform(transform, pointer)
        else:
            self.tile = transform.apply_to_tile(self.tile)

    def _begin_selection(self, position: Position) -> None:
        self.gesture = Gesture(Tool.SELECT, self.tile, position, position, hollow=False)
        if self.selection.box and self.selection.box.contains(position):
            self.selection.detach(position)
        else:
            self.selection.select(self.gesture.box)

    def _extend(self, gesture: Gesture, position: Position) -> None:
        """Move the end of `gesture` to `position`, and update the draft or the selection."""
        previous, gesture.end = gesture.end, position
        match gesture.tool:
            case Tool.SELECT:
                self.selection.select(gesture.box)
            case Tool.RECTANGLE if gesture.hollow or gesture.box.area <= LIVE_PREVIEW_TILES:
                self._draw_rectangle(gesture)
            case Tool.RECTANGLE:
                self.draft.revert_stroke()
            case Tool.LINE:
                self.draft.revert_stroke()
                line = shapes.rasterize_line(gesture.start, position)
                self.mirror.paint_tiles(self.draft, line, gesture.tile)
            case _:
                self.mirror.paint_tiles(
                    self.draft, shapes.rasterize_line(previous, position), gesture.tile
                )

    def _draw_rectangle(self, gesture: Gesture) -> None:
        self.draft.revert_stroke()
        for box in gesture.box.get_sides() if gesture.hollow else [gesture.box]:
            self.mirror.paint_box(self.draft, box, gesture.tile)
