"""Drives the app with real pygame events, one frame at a time."""

import threading
from unittest import mock

import pygame

from game.app import App
from game.runtime import jobs
from game.scenes.routes import Menu
from game.ui.input.gamepad import BUTTONS
from game.ui.input.keyboard import US_LAYOUT

FRAME_SECONDS = 1 / 60

_MODS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
_SCANCODES = {name: code for code, name in US_LAYOUT.items()}
_BUTTONS = {name: code for code, name in BUTTONS.items()}


_started_jobs = []


def _record_job_start(job):
    _started_jobs.append(job)
    threading.Thread.start(job)


class Driver:
    def __init__(self, route=None, size=(1280, 720)):
        self.app = App(route or Menu())
        self.session = self.app.session
        self._closed = False
        self._mods = 0
        self._buttons = [0, 0, 0]
        self.app.window.native.size = size
        pygame.event.clear()
        self.wait_until_idle()

    @property
    def screen(self):
        return self.app.stack.top

    @property
    def title(self):
        return self.app.window.native.title

    @property
    def toasts(self):
        return [toast.text for toast in self.session.toasts]

    @property
    def labels(self):
        """The labels of the top screen's hotspots."""
        return [hotspot.label for hotspot in self.screen.focus.hotspots if hotspot.label]

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    def step(self, seconds=FRAME_SECONDS):
        self.app.step(seconds)

    def wait(self, seconds, frame=FRAME_SECONDS):
        """Advance the game's clock by `seconds`, in steps of `frame`."""
        for _ in range(round(seconds / frame)):
            self.step(frame)

    def wait_until_idle(self):
        """Step until no background job is running and every result has been consumed."""
        idle_steps = 0
        for _ in range(100):
            running_jobs = jobs.list_running_jobs()
            for job in running_jobs:
                job.join()
            top = self.app.stack.screens[-1:]
            # A job may start and finish within one step, with its result not yet consumed.
            with mock.patch.object(jobs.Job, "start", _record_job_start):
                _started_jobs.clear()
                self.step(0 if idle_steps else FRAME_SECONDS)
            busy = running_jobs or _started_jobs or top != self.app.stack.screens[-1:]
            idle_steps = 0 if busy else idle_steps + 1
            if idle_steps == 2:
                return
        raise AssertionError("the game keeps starting jobs")

    def press_key(self, name):
        """Press the key `name`: pygame's name ("h", "left", "[8]"), or "ctrl", "shift" or "alt"."""
        self._mods |= _MODS.get(name, 0)
        self._post_key(pygame.KEYDOWN, name)

    def release_key(self, name):
        self._mods &= ~_MODS.get(name, 0)
        self._post_key(pygame.KEYUP, name)

    def press(self, *chords):
        """Press and release each of `chords`, such as "ctrl+z", and wait until the app is idle."""
        for chord in chords:
            names = chord.split("+") if len(chord) > 1 else [chord]
            for name in names:
                self.press_key(name)
            self.step()
            for name in reversed(names):
                self.release_key(name)
            self.wait_until_idle()

    def type(self, text):
        for line, part in enumerate(text.split("\n")):
            if line:
                self.press("return")
            for char in part:
                self.post(pygame.TEXTINPUT, text=char)
                self.step(0)  # a frame passes between a person's keys
        self.wait_until_idle()

    def paste(self, text):
        pygame.scrap.put_text(text)
        self.press("ctrl+v")

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.wait_until_idle()

    def press_buttons(self, *buttons):
        """Press and release gamepad buttons: "a", "up", "start"."""
        for button in buttons:
            for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                self.post(kind, instance_id=0, button=_BUTTONS[button])
                self.wait_until_idle()

    def move_mouse(self, position):
        position = tuple(map(round, position))
        self.post(pygame.MOUSEMOTION, pos=position, rel=(0, 0), buttons=tuple(self._buttons))

    def press_mouse(self, position, button=1):
        self.move_mouse(position)
        self._buttons[button - 1] = 1
        self.post(pygame.MOUSEBUTTONDOWN, pos=tuple(map(round, position)), button=button)

    def release_mouse(self, position, button=1):
        self._buttons[button - 1] = 0
        self.post(pygame.MOUSEBUTTONUP, pos=tuple(map(round, position)), button=button)

    def drag(self, *positions, button=1):
        self.press_mouse(positions[0], button)
        self.step()
        for position in positions[1:]:
            self.move_mouse(position)
            self.step()
        self.release_mouse(positions[-1], button)
        self.wait_until_idle()

    def click(self, target, button=1):
        """Click `target`: a pixel position, or a widget's label."""
        self.drag(
            self.find_widget(target).rect.center if isinstance(target, str) else target,
            button=button,
        )

    def scroll_wheel(self, position, notches):
        self.move_mouse(position)
        # As from a touchpad, whose last small movement completes the notches.
        self.post(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=notches / 8)
        self.wait_until_idle()

    def find_widget(self, label):
        assert label in self.labels, f"{label!r} is not among {self.labels}"
        return next(hotspot for hotspot in self.screen.focus.hotspots if hotspot.label == label)

    def resize(self, size):
        self.app.window.native.size = size
        self.post(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])
        self.wait_until_idle()

    def quit(self):
        """Click the window's close button."""
        self.post(pygame.QUIT)
        self.wait_until_idle()

    def save_screenshot(self, path):
        self.wait(0.25)
        pygame.image.save(self.app.window.surface, path)

    def close(self):
        if self._closed:
            return
        self._closed = True
        for screen in reversed(self.app.stack.screens):
            screen.on_close()
        for job in jobs.list_running_jobs():
            job.join()
        self.app.close()

    def _post_key(self, kind, name):
        key = pygame.key.key_code(f"left {name}" if name in _MODS else name.replace("_", " "))
        # Outside the letters and digits, a scancode only has to tell keys apart.
        scancode = _SCANCODES.get(name, 1000 + key % 100_000 + (key >> 30) * 1000)
        self.post(kind, key=key, scancode=scancode, mod=self._mods, unicode="")
