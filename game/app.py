"""The main loop: process events, advance by the elapsed time, draw.

The loop is active, and draws every frame, while there is input or the frame keeps changing.
Otherwise it is idle: until the next event it steps at the rate of the idle animations, and draws
only if the top screen has one.
"""

import gc
import math
import sys
import time
from collections.abc import Iterable
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pygame

from game.gameplay.daily import load_daily_maze
from game.gameplay.help.warm_up import precompile_kernels
from game.runtime import clock, jit, jobs, system
from game.runtime.crash import CrashError, write_crash_log
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.scenes.routes import Menu, get_scene_name
from game.ui import Area, Command, Quit, Reply, Screen, Session, Ui, mouse
from game.ui.actions import Action, Common, Navigate
from game.ui.dialogs.help import HelpDialog
from game.ui.dialogs.settings import SettingsDialog
from game.ui.dispatch import Dispatcher, collect_commands, get_focused_field
from game.ui.input import gamepad, keyboard
from game.ui.input.controls import Device
from game.ui.replies import Route
from game.ui.screen_stack import ScreenStack
from game.ui.widgets.canvas import FrameContext
from game.ui.widgets.notices import Tooltip, draw_toasts
from game.ui.window import Window
from game.view.display_list import DisplayList
from game.view.sprites import render_sprite

_FRAME_RATE = 60
_MAX_STEP_SECONDS = 0.25  # longer gaps (a stall, system sleep) are clamped to this
_ACTIVE_SECONDS = 0.5  # how long the loop stays active after an input or a change
_WARM_UP_DELAY = 1.0  # seconds; keeps the warm-up from competing with start-up
_FADE_SECONDS = 0.18
_SWITCH_SECONDS = 0.0001  # a frame may wait this long for a job after each call into SDL or NumPy
# A full garbage collection stalls a frame for about 0.1 s once Numba is loaded, so it runs after
# this many middle-generation collections instead of Python's 10.
_FULL_COLLECTION_INTERVAL = 1000
_PRESS_EVENTS = {pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, *gamepad.EVENTS}
_EXPOSE_EVENTS = {pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED}


def run(route: Route | None = None, menu: bool = True) -> None:
    """Open the window at `route` and run the main loop until the user quits.

    With `menu` false, leaving the first scene also returns. Unsaved work is saved on every exit
    path. Raise `CrashError` after an unexpected exception, and `MazeError` if the work cannot be
    saved.
    """
    signals: list[int] = []  # any of these ends the loop without a confirmation
    with (
        system.handle_termination(lambda number, _frame: signals.append(number)),
        closing(App(route or Menu(), menu)) as app,
    ):
        try:
            _run_frames(app, signals, precompute=isinstance(route, Menu | None))
        except KeyboardInterrupt:
            _save_work(app)
            raise
        except Exception as error:
            failures = app.save_unsaved_work()
            raise CrashError(
                write_crash_log([error, *failures]), is_work_saved=not failures
            ) from error
        _save_work(app)


def _run_frames(app: "App", signals: list[int], precompute: bool) -> None:
    """Step `app` until it ends or `signals` is not empty. With `precompute`, start the warm-up."""
    frame_clock = pygame.Clock()
    warm_up_at = time.monotonic() + _WARM_UP_DELAY if precompute else math.inf
    warm_up_job = jobs.JobSlot[None]()
    with jit.force_mode("background_compile"):
        while app.running and not signals:
            if not warm_up_job.busy and time.monotonic() > warm_up_at:
                warm_up_job.start(_precompute, initial_wait=0)
            app.step(frame_clock.get_time() / 1000)
            if app.running and app.is_idle and _wait_for_event(app.seconds_until_idle_frame):
                # The idle time precedes the input, so it must not advance the input's animation.
                app.step(frame_clock.tick() / 1000, process_events=False)
                frame_clock.tick()
            else:
                frame_clock.tick(_FRAME_RATE)


def _precompute() -> None:
    """Generate today's daily maze and compile the hint kernels while the menu is displayed."""
    load_daily_maze(clock.get_today())
    precompile_kernels()


def _wait_for_event(seconds: float) -> bool:
    """Sleep until an event is queued or `seconds` have elapsed; return whether there is an event.

    `pygame.event.wait` is avoided because it polls a thousand times per second.
    """
    end = time.perf_counter() + seconds
    while not pygame.event.peek():
        remaining = end - time.perf_counter()
        if remaining <= 0:
            return False
        time.sleep(min(remaining, 1 / _FRAME_RATE))
    return True


def _save_work(app: "App") -> None:
    if failures := app.save_unsaved_work():
        reason = getattr(failures[0], "strerror", None) or failures[0]
        raise MazeError(_("Your latest work could not be saved: {reason}").format(reason=reason))


def _exclude_navigation(actions: Iterable[Action]) -> list[Action]:
    """Return `actions` without `Navigate`: the key bar and the help always describe the board."""
    return [action for action in actions if not isinstance(action, Navigate)]


class App:
    def __init__(self, route: Route, menu: bool = True) -> None:
        self.session = Session()
        self.window = Window(self.session.settings)
        self.window.native.set_icon(render_sprite("logo", 64, self.session.get_style()))
        keyboard.read_layout()
        self.stack = ScreenStack(self._open_scene, route, home=Menu() if menu else None)
        self._global_commands: dict[Action, Command] = {
            Common.HELP: self._open_help,
            Common.SETTINGS: self._open_settings,
            Common.FULL_SCREEN: lambda: self.session.update_settings(
                full_screen=not self.session.settings.full_screen
            ),
            Common.MUTE: self._toggle_mute,
        }
        self._dispatcher = Dispatcher(self._global_commands)
        self._mouse = mouse.MouseDispatcher()
        self._tooltip = Tooltip()
        self._clock = 0.0
        self._active_until = _ACTIVE_SECONDS
        self._uncovered_at = 0.0  # a screen's clock is frozen while a dialog covers it
        self._idle_frame = 0  # index of the last idle animation frame displayed
        self._has_idle_animation = False
        self._minimised = False
        self._stale = True  # whether the recorded hotspots may be out of date
        # The previous screen's image, and the time at which it began to fade.
        self._fade: tuple[pygame.Surface, float] | None = None
        # Interpreter-wide settings come last, so that a failed start-up leaves them unchanged.
        self._previous_switch_interval = sys.getswitchinterval()
        self._previous_gc_thresholds = gc.get_threshold()
        sys.setswitchinterval(_SWITCH_SECONDS)
        gc.set_threshold(*self._previous_gc_thresholds[:2], _FULL_COLLECTION_INTERVAL)

    @property
    def running(self) -> bool:
        return bool(self.stack.screens)

    @property
    def is_idle(self) -> bool:
        """Whether the next frame would equal the last, apart from idle animations."""
        moving = self.stack.top.animating or self.session.toasts or self.session.controls.held
        return self._minimised or not (moving or self._clock < self._active_until)

    @property
    def seconds_until_idle_frame(self) -> float:
        """The time until just after the idle animations next advance."""
        return -self._clock % (1 / self.stack.top.idle_rate) + 0.002

    def step(self, seconds: float, process_events: bool = True) -> None:
        """Run one frame, `seconds` after the last.

        With `process_events` false, events stay queued.
        """
        seconds = min(seconds, _MAX_STEP_SECONDS)
        events = pygame.event.get() if process_events else []
        animating = self.running and self.stack.top.animating
        if events or animating or self.session.toasts or jobs.list_running_jobs():
            self._active_until = self._clock + seconds + _ACTIVE_SECONDS
        self._clock += seconds
        for event in events:
            if self.running:
                self._handle_event(event)
        if self.running and (action := self.session.controls.poll_repeat(seconds)):
            self._apply_reply(self._dispatcher.run_action(self.stack.top, action))
        if self.running:
            self._apply_reply(self.stack.top.update(seconds))
        if self.running:
            self.session.update_toasts(seconds)
            self.session.update_music("" if self._minimised else self.stack.music, seconds)
            self.window.set_title(self.stack.title)
            self.window.set_full_screen(self.session.settings.full_screen)
            self._show_frame()

    def save_unsaved_work(self) -> list[Exception]:
        """Save every screen's unsaved work, and return the exceptions that this raised."""
        failures = []
        for screen in self.stack.screens:
            try:
                screen.save_unsaved_work()
            except Exception as error:
                failures.append(error)
        return failures

    def close(self) -> None:
        sys.setswitchinterval(self._previous_switch_interval)
        gc.set_threshold(*self._previous_gc_thresholds)
        self.session.audio.stop_music()
        self.session.progress.saved_runs.flush()
        if self.window.windowed_size != self.session.settings.window:
            self.session.update_settings(window=self.window.windowed_size)
        self.window.native.destroy()

    def _handle_event(self, event: pygame.Event) -> None:
        """Dispatch the SDL `event` to the top screen, or update the window's state."""
        if event.type in _EXPOSE_EVENTS:
            self.window.invalidate()
        if event.type in _PRESS_EVENTS:
            if self._stale:
                self._record_frame()
            self._stale = True
        screen, controls = self.stack.top, self.session.controls
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                self._apply_reply(self._dispatcher.handle_key(screen, event))
            case pygame.TEXTINPUT | pygame.TEXTEDITING:
                self._dispatcher.handle_text(screen, event)
            case kind if kind in mouse.EVENTS:
                self._apply_reply(self._mouse.handle_event(screen, event, self.window.density))
            case kind if kind in gamepad.EVENTS:
                pressed, released = self._dispatcher.gamepads.translate(event)
                for name in released:
                    controls.release(name)
                for name in pressed:
                    if self.running and self.stack.top is screen:
                        controls.device = Device.GAMEPAD
                        self._apply_reply(self._dispatcher.handle_press(screen, name, [name]))
            case pygame.KEYMAPCHANGED:
                keyboard.read_layout()
            case pygame.DROPFILE:
                self._apply_reply(screen.on_drop(Path(event.file)))
            case pygame.WINDOWFOCUSLOST:
                controls.release_all()
                self._mouse.end_drag(screen)
                self._apply_reply(screen.on_focus_lost())
            case pygame.WINDOWMINIMIZED:
                self._minimised = True
            case pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED | pygame.WINDOWFOCUSGAINED:
                self._minimised = False
            case pygame.QUIT:
                self._apply_reply(Quit())

    def _apply_reply(self, reply: Reply) -> None:
        """Apply `reply` to the screen stack, and start a fade if the background screen changes."""
        if reply is None:
            return
        top, backdrop = self.stack.top, self.stack.visible[0]
        self._mouse.end_drag(top)
        self.stack.apply(reply)
        self.session.controls.ignore_held()
        self._stale = True
        self._active_until = self._clock + _ACTIVE_SECONDS
        screen_changed = self.running and self.stack.visible[0] is not backdrop
        if screen_changed and not self.session.settings.reduced_motion:
            self._fade = self.window.surface.copy(), self._clock

    def _show_frame(self) -> None:
        idle_frame = int(self._clock * self.stack.top.idle_rate)
        idle_step = idle_frame != self._idle_frame
        if self._minimised or (self.is_idle and not (idle_step and self._has_idle_animation)):
            return
        self._idle_frame = idle_frame
        # A change between two idle animation frames means that another animation is running.
        if self.window.show(self._record_frame()) and not idle_step:
            self._active_until = max(self._active_until, self._clock + _ACTIVE_SECONDS)

    def _record_frame(self) -> DisplayList:
        """Record a frame's display list, and the hotspots that receive the next input."""
        surface = DisplayList(self.window.surface.size)
        scale = self.window.compute_scale(self.session.settings.scale)
        if len(self.stack.visible) == 1:
            self._uncovered_at = self._clock
        for index, screen in enumerate(self.stack.visible):
            on_top = screen is self.stack.top
            frame = FrameContext(
                surface, scale, self._clock if on_top else self._uncovered_at, self.session
            )
            commands = collect_commands(screen, self._global_commands)
            self.session.shadowed_bindings = self.session.bindings.find_shadowed(
                _exclude_navigation(commands)
            )
            ui = Ui(frame, screen.focus, commands, on_top, screen.draw_cache)
            if index == 0:
                ui.fill(Area(surface.get_rect(), scale), ui.theme.background, 0)
            screen.draw(ui, Area(surface.get_rect(), scale))
            screen.focus.ensure_valid()
        self._has_idle_animation = ui.used_clock
        self._draw_fade(surface)
        draw_toasts(ui, Area(surface.get_rect(), scale))
        self._tooltip.draw(ui, Area(surface.get_rect(), scale))
        typing = get_focused_field(self.stack.top) is not None
        self.window.set_typing(typing, for_shortcut=keyboard.needs_text_input())
        if typing:
            self.window.set_input_method_rect(self.session.controls.caret)
        self._stale = False
        return surface

    def _draw_fade(self, surface: DisplayList) -> None:
        """Draw the previous screen's image over `surface` until it has faded out."""
        if self._fade:
            image, start_time = self._fade
            remaining = 1 - (self._clock - start_time) / _FADE_SECONDS
            if remaining > 0 and image.size == surface.size:
                faded = image.subsurface(image.get_rect())  # shared pixels, new identity
                faded.set_alpha(round(255 * remaining**2))
                surface.blit(faded)
            else:
                self._fade = None

    def _open_scene(self, route: Route) -> Screen:
        # Imported lazily, so that start-up loads only one scene.
        scene: Screen = import_module(f"game.scenes.{get_scene_name(route)}").open_scene(
            self.session, route
        )
        return scene

    def _open_help(self) -> Reply:
        if any(isinstance(screen, HelpDialog) for screen in self.stack.screens):
            return None
        scene = self.stack.visible[0]
        commands = collect_commands(scene, self._global_commands)
        actions = _exclude_navigation(commands) if scene.has_board else commands
        return HelpDialog(self.session, actions, scene.help_tiles, scene.help_pen_size)

    def _open_settings(self) -> Reply:
        is_open = any(isinstance(screen, SettingsDialog) for screen in self.stack.screens)
        return None if is_open else SettingsDialog(self.session)

    def _toggle_mute(self) -> None:
        self.session.update_settings(muted=not self.session.settings.muted)
        self.session.show_toast(
            _("Sound is off") if self.session.settings.muted else _("Sound is on")
        )
