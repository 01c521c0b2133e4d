"""A painter that also records a screen's hotspots, for dispatching the next input."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import pygame

from game.art.interface import THEMES
from game.ui.actions import Action
from game.ui.input.controls import Device
from game.ui.input.keyboard import layout
from game.ui.replies import Command
from game.ui.session import Session
from game.ui.widgets.area import Area
from game.ui.widgets.focus import Focus, Hotspot
from game.ui.widgets.painter import Painter
from game.view import Target
from game.view.display_list import DisplayList, DrawCommand

T = TypeVar("T")
_Highlight: TypeAlias = tuple[Hotspot, bool, bool]  # whether it is focused, and hovered

_THROTTLE_PERIOD = 3  # a throttled part is redrawn once in this many frames


@dataclass
class Scroll:
    """A list's scroll position in points. Its screen stores it between frames."""

    offset: float = 0.0
    followed_key: object = None  # the focus key that was last scrolled into view


@dataclass(frozen=True)
class FrameContext:
    """The target, scale, time and session with which a screen is drawn."""

    surface: Target
    scale: float
    clock: float
    session: Session


@dataclass(slots=True)
class CachedPart:
    """The output of one call of a drawing function."""

    inputs: object  # the inputs from which it was drawn
    latest_inputs: object  # the latest requested inputs; newer than `inputs` while throttled
    changing: bool  # whether `latest_inputs` changed in the last frame
    commands: list[DrawCommand]
    hotspots: list[Hotspot]
    auto_key_count: int  # number of hotspots with a generated key
    remaining: pygame.Rect  # the area's rectangle after the call
    highlights: list[_Highlight]


class DrawCache:
    """One screen's cached parts. A part that a frame does not use is evicted."""

    def __init__(self) -> None:
        self.frame_number = 0
        self.last_frame: dict[Hashable, CachedPart] = {}
        self.this_frame: dict[Hashable, CachedPart] = {}
        self._shared_inputs: object = None

    def begin_frame(self, shared_inputs: object) -> None:
        """Start a frame. A change of `shared_inputs`, such as the theme, invalidates all parts."""
        self.last_frame = self.this_frame if shared_inputs == self._shared_inputs else {}
        self.this_frame, self._shared_inputs = {}, shared_inputs
        self.frame_number += 1


class WidgetCanvas(Painter):
    def __init__(
        self,
        frame: FrameContext,
        focus: Focus,
        commands: dict[Action, Command],
        on_top: bool = True,
        draw_cache: DrawCache | None = None,
    ) -> None:
        theme = THEMES[frame.session.settings.theme]
        super().__init__(frame.surface, theme, frame.scale, frame.clock)
        self.session = frame.session
        self.focus = focus
        self.commands = commands
        self.on_top = on_top
        self.hint_images: dict[Hashable, pygame.Surface] = {}  # measured often, then drawn
        # Set by a dialog: the free area below it, and a fallback beside it or in its heading row.
        self.toast_areas: tuple[Area, Area] | None = None
        self._auto_key_count = 0
        focus.hotspots, focus.commands = [], commands
        self._draw_cache = draw_cache or DrawCache()
        self._draw_cache.begin_frame(self._get_shared_inputs())

    def draw_cached(
        self,
        draw: Callable[..., object],
        area: Area,
        *args: Any,
        state: object = None,
        throttle_phase: int | None = None,
    ) -> None:
        """Call `draw(self, area, *args)`, or replay its output from the last frame.

        `draw` is called if `area`, `args` or `state` changed, so `state` must contain any other
        mutable input. Settings, commands, focus, mouse and clock are tracked automatically. `draw`
        may cut `area`, but must not draw a board.

        `throttle_phase` (0, 1 or 2) is for text that can change faster than it can be read: while
        its inputs change in every frame, it is redrawn only in every third.
        """
        frame, draw_cache = self.surface, self._draw_cache
        if not isinstance(frame, DisplayList):  # rendering to an image file
            draw(self, area, *args)
            return
        key, inputs = (draw, self._auto_key_count, *area.rect, *frame.get_clip()), (args, state)
        last = draw_cache.last_frame.get(key)
        changing = last is not None and inputs != last.latest_inputs
        if last and last.highlights == self._list_highlights(last.hotspots):
            is_throttled = throttle_phase not in (None, draw_cache.frame_number % _THROTTLE_PERIOD)
            if inputs == last.inputs or (is_throttled and changing and last.changing):
                last.latest_inputs, last.changing = inputs, changing
                draw_cache.this_frame[key] = last
                self._replay_part(frame, last, area)
                return
        first_command, first_hotspot, auto_key_count = (
            len(frame.commands),
            len(self.focus.hotspots),
            self._auto_key_count,
        )
        used_clock, self.used_clock = self.used_clock, False
        draw(self, area, *args)
        commands, hotspots = frame.commands[first_command:], self.focus.hotspots[first_hotspot:]
        remaining = area.rect.copy()
        new = CachedPart(
            inputs,
            inputs,
            changing,
            commands,
            hotspots,
            self._auto_key_count - auto_key_count,
            remaining,
            self._list_highlights(hotspots),
        )
        if not (self.used_clock or any(_has_edit_state(each[0]) for each in new.highlights)):
            draw_cache.this_frame[key] = new
        self.used_clock |= used_clock

    def add_hotspot(self, hotspot: Hotspot) -> Hotspot:
        """Register and return `hotspot`.

        Without a `key`, it gets one from its declaration order.
        """
        if hotspot.key is None:
            hotspot.key = "unnamed", self._auto_key_count
            self._auto_key_count += 1
        hotspot.viewport = self.surface.get_clip()
        hotspot.visible = hotspot.rect.clip(hotspot.viewport)
        self.focus.hotspots.append(hotspot)
        return hotspot

    def is_hovered(self, hotspot: Hotspot) -> bool:
        controls = self.session.controls
        pointing = self.on_top and controls.device is Device.MOUSE
        return pointing and hotspot.visible.collidepoint(controls.pointer)

    def is_focused(self, hotspot: Hotspot) -> bool:
        return self.on_top and self.focus.on_widgets and self.focus.key == hotspot.key

    def draw_background(self, hotspot: Hotspot, colour: str | None, radius: float = 8) -> None:
        """Draw the background of `hotspot` (none if `colour` is None), its hover and focus ring."""
        area = Area(hotspot.rect, self.scale)
        if self.is_hovered(hotspot) and (hotspot.focusable or hotspot.press):
            if colour in (None, self.theme.control, self.theme.panel):
                colour = self.theme.hover
            else:
                colour = pygame.Color(colour).lerp(self.theme.text, 0.25).hex
        if colour:
            self.draw_panel(area, colour, radius=radius)
        if self.is_focused(hotspot) and self.session.controls.device is not Device.MOUSE:
            self.draw_outline(area.inset(-3), self.theme.text, radius + 3, width=2)

    def iterate_grid(
        self,
        scroll: Scroll,
        area: Area,
        total: int,
        height: float,
        columns: int = 1,
        gap: float = 8,
    ) -> Iterator[tuple[int, Area]]:
        """Yield `(index, area)` for the cells of a scrolling grid that are in or near the view.

        The grid has `total` cells, each `height` points high. Each cell's widgets need an explicit
        `key`.
        """
        pitch = height + gap
        overflow = max(-(-total // columns) * pitch - gap - area.height, 0)
        scroll.offset = min(max(scroll.offset, 0), overflow)
        view = area.inset()
        if overflow:
            self._draw_scroll_bar(scroll, view.cut_right(8, gap=8), area, overflow)
        first_hotspot = len(self.focus.hotspots)
        with self.clip_to(view.inset(-3)):
            top, bottom = scroll.offset // pitch - 1, (scroll.offset + view.height) // pitch + 1
            for row in range(max(int(top), 0), int(bottom) + 1):
                line = Area(view.rect, self.scale)
                line.rect.height = self.to_pixels(height)
                cells = line.translate(0, row * pitch - scroll.offset).split_columns(columns, gap)
                yield from zip(range(row * columns, total), cells, strict=False)
        current = self.focus.current
        if current in self.focus.hotspots[first_hotspot:] and scroll.followed_key != self.focus.key:
            assert current is not None
            above, below = current.rect.top - view.rect.top, current.rect.bottom - view.rect.bottom
            scroll.offset += (min(above, 0) or max(below, 0)) / self.scale
        scroll.followed_key = self.focus.key

    def iterate_items(
        self,
        scroll: Scroll,
        area: Area,
        items: Sequence[T],
        height: float,
        columns: int = 1,
        gap: float = 8,
    ) -> Iterator[tuple[T, Area]]:
        """Yield `(item, area)` for a scrolling grid of `items`. See `iterate_grid`."""
        for index, cell in self.iterate_grid(scroll, area, len(items), height, columns, gap):
            yield items[index], cell

    def _get_shared_inputs(self) -> object:
        session = self.session
        keys = session.controls.device, tuple(self.commands), tuple(layout.values())
        return self.scale, repr(session.settings), keys, self.on_top, self.focus.on_widgets

    def _list_highlights(self, hotspots: list[Hotspot]) -> list[_Highlight]:
        """Return those of `hotspots` that are focused or hovered.

        The focus counts under a dialog too, as the on-screen keyboard edits the focused text box.
        """
        key = self.focus.key if self.focus.on_widgets else None
        states = ((hotspot, hotspot.key == key, self.is_hovered(hotspot)) for hotspot in hotspots)
        return [state for state in states if state[1] or state[2]]

    def _replay_part(self, frame: DisplayList, part: CachedPart, area: Area) -> None:
        """Append the output of `part` to `frame`, and cut `area` as its drawing function did."""
        frame.commands += part.commands
        self.focus.hotspots += part.hotspots
        self._auto_key_count += part.auto_key_count
        area.rect = part.remaining.copy()

    def _draw_scroll_bar(self, scroll: Scroll, bar: Area, area: Area, overflow: float) -> None:
        """Draw `bar` for a list that exceeds `area` by `overflow` points.

        Input changes `scroll`.
        """
        length = max(bar.height**2 / (bar.height + overflow), 24)
        travel = max(bar.height - length, 1)

        def on_wheel(notches: float) -> None:
            scroll.offset -= notches * 60

        def on_drag(position: tuple[int, int]) -> None:
            offset = (position[1] - bar.rect.top) / self.scale - length / 2
            scroll.offset = offset / travel * overflow

        self.add_hotspot(
            Hotspot(area.rect, key=(id(scroll), "wheel"), wheel=on_wheel, focusable=False)
        )
        grip = bar.inset(-4, 0).rect
        self.add_hotspot(Hotspot(grip, key=(id(scroll), "bar"), drag=on_drag, focusable=False))
        self.fill(bar, self.theme.control, 4)
        thumb = bar.inset(top=scroll.offset / overflow * travel).cut_top(length)
        self.fill(thumb, self.theme.muted, 4)


def _has_edit_state(hotspot: Hotspot) -> bool:
    """Return whether input can change how `hotspot` is drawn, other than by its highlight."""
    return any((hotspot.text_field, hotspot.on_number, hotspot.adjust, hotspot.drag, hotspot.wheel))
