"""The sound and animation of each `ArcadeEvent`. With reduced motion, nothing here moves."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

import pygame

from game.gameplay.arcade.chase import ArcadeEvent, Chase, EventKind
from game.gameplay.arcade.lasso import Loop
from game.maze import Position
from game.runtime.i18n import N_, _
from game.scenes.play.arcade.chase_view import ChaseView
from game.ui import Area, Session, Ui
from game.view import Particles, fonts, sprites
from game.view.cache import surface_cache

_SNAP_SECONDS, _TIED_SECONDS, _LABEL_SECONDS, _POP_SECONDS = 0.22, 0.7, 1.0, 0.1
_SHAKE_SECONDS, _SHAKE_STEPS, _SHAKE_DEGREES = 0.2, 6, 150  # the offset rotates at each step
_SHAKE_TILES = 0.06  # the amplitude per hunter
_PRELOAD_SECONDS = 0.0015  # per frame
_LABEL_SIZES = 0.5, 0.7, 0.95, 1.25  # in tiles; there are few, as each size loads a font
_LARGE_SCORE = 2000
_NOTE_COUNT, _BEADS_PER_NOTE = 8, 4
_BEAD_STREAK_SECONDS = 0.5  # a longer gap between two beads resets their pitch

# For each kind of event: its sound, and the colour and number of its particles.
# Many particles at once would make the window repaint the whole board.
_EFFECTS = {
    EventKind.GEM: ("gem", "gem", 5),
    EventKind.FLEECE: ("fleece", "gold", 12),
    EventKind.TIED: ("", "gold", 7),
    EventKind.TANGLED: ("twang", "astar", 4),
    EventKind.LIFE_RESTORED: ("perk", "danger", 16),
    EventKind.EXIT_OPENED: ("key", "exit", 12),
    EventKind.CAUGHT: ("caught", "danger", 12),
    EventKind.CLEARED: ("win", "exit", 30),
}
_LABELS = {
    EventKind.FLEECE: N_("Golden thread!"),
    EventKind.TANGLED: N_("Tangled!"),
    EventKind.LIFE_RESTORED: N_("A life back!"),
    EventKind.EXIT_OPENED: N_("The exit is open!"),
}


@dataclass
class _Animation:
    event: ArcadeEvent
    age: float = 0.0  # seconds


class ChaseEffects:
    """Draws `view` of `chase`, with the animations of recent events."""

    def __init__(self, session: Session, chase: Chase) -> None:
        self._session, self._chase = session, chase
        self.view = ChaseView(session, chase)
        self._preloader = self._preload_assets()
        self._particles = Particles()
        self._animations: list[_Animation] = []
        self._shake_left = self._shake_amplitude = 0.0
        self._shaken_tiles: Sequence[Position] = ()
        self._bead_streak, self._since_bead = 0, 0.0

    def update(self, seconds: float, events: Sequence[ArcadeEvent]) -> None:
        """Advance by `seconds`, then start the effects of `events`."""
        self._particles.update(seconds)
        self._shake_left = max(self._shake_left - seconds, 0)
        self._since_bead += seconds
        for animation in self._animations:
            animation.age += seconds
        self._animations = [each for each in self._animations if each.age < _LABEL_SECONDS]
        kinds = []
        for event in events:
            kinds.append(event.kind)
            if event.kind is not EventKind.BEAD:
                self._animations.append(_Animation(event))
            if event.kind in _EFFECTS:
                _sound, colour, count = _EFFECTS[event.kind]
                self._particles.emit_burst(
                    event.point, self.view.style.get_colour(colour), count, 1.4
                )
        self._play_sounds(kinds)
        loop = next((event.loop for event in events if event.loop), None)
        if EventKind.CAUGHT in kinds:
            self._start_shake(2, ())
        elif loop and EventKind.TIED in kinds:
            self._start_shake(kinds.count(EventKind.TIED), loop.tiles)

    def draw(self, ui: Ui, area: Area, is_waiting: bool) -> None:
        view, style = self.view, self.view.style
        if self._shake_left and not style.reduced_motion:
            step = math.ceil(_SHAKE_STEPS * self._shake_left / _SHAKE_SECONDS)
            amplitude = self._shake_amplitude * view.camera.scale * step / _SHAKE_STEPS
            offset = pygame.Vector2(amplitude, 0).rotate(_SHAKE_DEGREES * step)
            view.draw_maze(ui, area, offset, self._shaken_tiles)
        else:
            view.draw_maze(ui, area)
        deadline = time.perf_counter() + _PRELOAD_SECONDS * is_waiting
        for _step in self._preloader:
            if time.perf_counter() > deadline:
                break
        for animation in self._animations:
            if animation.event.loop and animation.age < _SNAP_SECONDS:
                self._draw_snap(ui, animation.event.loop, animation.age / _SNAP_SECONDS)
            elif animation.event.kind is EventKind.TIED and animation.age < _TIED_SECONDS:
                self._draw_tied_hunter(ui, animation)
        self._particles.draw(ui.surface, view.camera, style)
        occupied: list[pygame.Rect] = []
        for animation in self._animations:
            self._draw_label(ui, area, animation, occupied)
        view.draw_figures(ui, is_waiting)  # last, so that no effect hides them

    def _preload_assets(self) -> Iterator[None]:
        """Fill the caches in small steps, so that no frame with a loop has to."""
        notes = (
            f"{kind}-{index + 1}" for kind in ("bead", "chain") for index in range(_NOTE_COUNT)
        )
        for name in ("snap", *notes, *(sound for sound, _colour, _count in _EFFECTS.values())):
            if name and not self._session.settings.muted:
                self._session.audio.load(name)
                yield
        for size in _LABEL_SIZES:
            fonts.render("0123456789,", round(self.view.camera.scale * size), "white", bold=True)
            yield
        yield from self.view.preload_sprites()

    def _start_shake(self, strength: int, tiles: Sequence[Position]) -> None:
        """Shake the walls within `tiles`, or the whole board if that is empty."""
        self._shake_left, self._shaken_tiles = _SHAKE_SECONDS, tiles
        self._shake_amplitude = _SHAKE_TILES * (min(strength, 3) + 1)

    def _play_sounds(self, kinds: list[EventKind]) -> None:
        """Play one sound for each of `kinds`. Pitch rises with the chain and the bead streak."""
        play_sound = self._session.play_sound
        if EventKind.BEAD in kinds:
            is_streak = self._since_bead < _BEAD_STREAK_SECONDS
            self._bead_streak, self._since_bead = (self._bead_streak + 1) * is_streak, 0
            play_sound(f"bead-{min(self._bead_streak // _BEADS_PER_NOTE + 1, _NOTE_COUNT)}")
        if EventKind.TIED in kinds or EventKind.GEM in kinds:
            play_sound(f"chain-{self._chase.tally.multiplier}")
        if EventKind.LOOP in kinds:
            play_sound("snap", 1 if EventKind.TIED in kinds else 0.4)
        for kind in _EFFECTS.keys() & kinds:
            if sound := _EFFECTS[kind][0]:
                play_sound(sound)

    def _draw_snap(self, ui: Ui, loop: Loop, progress: float) -> None:
        """Draw `loop` contracting to its centre, at `progress` from 0 to 1."""
        camera, style = self.view.camera, self.view.style
        points = [pygame.Vector2(camera.to_screen(tile)) for tile in loop.tiles]
        corners = [
            point
            for before, point, after in zip(
                [points[-1], *points], points, [*points[1:], points[0]], strict=False
            )
            if before.x != after.x and before.y != after.y
        ]
        centre = sum(points, pygame.Vector2()) / len(points)
        fraction = 0 if style.reduced_motion else 0.9 * progress**2
        corners = [corner.lerp(centre, fraction) for corner in corners]
        for colour, width in (("thread", 0.15), ("mark", 0.05)):
            radius = max(round(camera.scale * width), 1)
            disc = sprites.render_disc(radius, style.palette[colour])
            for start, end in pairwise([*corners, corners[0]]):
                line = pygame.Rect(start, (0, 0)).union(end, (0, 0))
                margin = (0, 2 * radius) if line.width > line.height else (2 * radius, 0)
                ui.surface.fill(style.palette[colour], line.inflate(margin))
                ui.surface.blit(disc, (int(start.x) - radius, int(start.y) - radius))

    def _draw_tied_hunter(self, ui: Ui, animation: _Animation) -> None:
        view, style, event = self.view, self.view.style, animation.event
        assert event.hunter is not None
        pixels = round(view.camera.scale * 1.25)
        opacity = min(math.ceil((_TIED_SECONDS - animation.age) * 12) / 4, 1)
        image = sprites.render_sprite(f"{event.hunter.kind}-tied", pixels, style)
        view.blit_at(ui, sprites.fade_surface(image, opacity), [event.point])

    def _draw_label(
        self, ui: Ui, area: Area, animation: _Animation, occupied: list[pygame.Rect]
    ) -> None:
        """Draw the text of `animation` in `area`, clear of `occupied`, and add its rectangle."""
        event, camera, style = animation.event, self.view.camera, self.view.style
        if event.kind in _LABELS:
            text = _(_LABELS[event.kind])
        elif event.points and event.kind not in (EventKind.CAUGHT, EventKind.CLEARED):
            text = f"{event.points:,}"
        else:
            return
        is_major = event.kind is EventKind.TIED
        size_index = (is_major or event.kind in _LABELS) + (event.points >= _LARGE_SCORE)
        rise = 0.9
        if not style.reduced_motion:
            size_index += is_major and animation.age < _POP_SECONDS
            rise += 0.7 * math.sqrt(animation.age)
        colour = "gold" if is_major else "gold-light"
        image = _render_outlined_text(
            text,
            round(camera.scale * _LABEL_SIZES[size_index]),
            style.palette[colour],
            style.palette["outline"],
        )
        row, col = event.point
        rect = image.get_rect(center=camera.to_screen((row - rise if row else 1 + rise, col)))
        rect.clamp_ip(area.rect)
        step = rect.height * (1 if rect.centery < area.rect.top + 4 * rect.height else -1) // 2
        while rect.inflate(0, -rect.height // 2).collidelist(occupied) >= 0:
            rect.y += step
        occupied.append(rect)
        ui.surface.blit(image, rect)


@surface_cache
def _render_outlined_text(text: str, pixels: int, colour: str, outline: str) -> pygame.Surface:
    width, shadow = max(pixels // 10, 1), fonts.render(text, pixels, outline, bold=True)
    image = pygame.Surface(shadow.get_rect().inflate(2 * width, 2 * width).size, pygame.SRCALPHA)
    image.fblits((shadow, corner) for corner in product((0, width, 2 * width), repeat=2))
    image.blit(fonts.render(text, pixels, colour, bold=True), (width, width))
    return image
