"""The window: its size, scale, title and text input.

SDL gives the window's size and the mouse's position in the desktop's units, and the surface in
pixels. On a screen that the system scales to 200%, a unit is two pixels: see `Window.density`.
"""

import os
import sys

import pygame

from game.runtime import system
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line
from game.ui.settings import MINIMUM_WINDOW, Settings
from game.view.display_list import DisplayList

_REFERENCE_SIZE = (1280, 720)
# Desktop space reserved for the border, title bar and taskbar. The window is centred, so the height
# is twice that of the Windows taskbar.
_DESKTOP_MARGIN = (40, 100)
_DISPLAY_VARIABLES = {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}


class Window:
    def __init__(self, settings: Settings) -> None:
        os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # otherwise a unit is one pixel
        os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # the input method's list of candidates
        if not _open_display():
            raise MazeError(_("There is no display to open a window on. Try: clew solve MAZE"))
        if pygame.display.get_driver() == "x11":
            # Otherwise SDL destroys the window and makes another, for OpenGL, at the first frame.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        self.native = pygame.Window("Clew", resizable=True, allow_high_dpi=True, hidden=True)
        self._fit_to_desktop(settings.window)  # the density is known only once a window exists
        self.native.show()
        self._size_before_full_screen: tuple[int, int] | None = None
        self._last_frame: DisplayList | None = None  # the frame that the surface holds
        self._typing = True, True
        self.set_typing(False)

    @property
    def surface(self) -> pygame.Surface:
        return self.native.get_surface()

    @property
    def full_screen(self) -> bool:
        return self._size_before_full_screen is not None

    @property
    def windowed_size(self) -> tuple[int, int]:
        return self._size_before_full_screen or self.native.size

    @property
    def density(self) -> float:
        """Surface pixels per desktop unit."""
        return self.surface.width / max(self.native.size[0], 1)

    def compute_scale(self, percent: int) -> float:
        """Return pixels per point at `percent` scale, leaving at least `MINIMUM_WINDOW`."""
        size = pygame.Vector2(self.surface.size)
        natural = max(min(size.elementwise() / pygame.Vector2(_REFERENCE_SIZE)), self.density)
        max_scale = min(size.elementwise() / pygame.Vector2(MINIMUM_WINDOW))
        return max(int(min(natural * percent / 100, max_scale) * 20) / 20, 0.5)

    def show(self, frame: DisplayList) -> bool:
        """Repaint where `frame` differs from the last; return whether it does."""
        changes = frame.find_dirty_rects(self._last_frame)
        self._last_frame = frame
        if changes:
            frame.paint(self.surface, changes)
            self.native.flip()
        return bool(changes)

    def invalidate(self) -> None:
        """Repaint the next frame in full, as the system may have discarded the content."""
        self._last_frame = None

    def set_title(self, title: str) -> None:
        title = f"{to_single_line(title, 200)} - Clew"
        if self.native.title != title:
            self.native.title = title

    def set_full_screen(self, full_screen: bool) -> None:
        if full_screen != self.full_screen:
            self._size_before_full_screen = self.native.size if full_screen else None
            if full_screen:
                self.native.set_fullscreen(desktop=True)
            else:
                self.native.set_windowed()

    def set_typing(self, typing: bool, *, for_shortcut: bool = False) -> None:
        """Enable text input only for `typing` or `for_shortcut`: input methods consume WASD."""
        if (typing, for_shortcut) != self._typing:
            self._typing = typing, for_shortcut
            if typing or for_shortcut:
                pygame.key.start_text_input()
            else:
                pygame.key.stop_text_input()
            pygame.key.set_repeat(*((400, 30) if typing else ()))

    def set_input_method_rect(self, caret: pygame.Rect) -> None:
        """Position the input method's candidate list at `caret`, in pixels."""
        density = 1 if system.WINDOWS else self.density  # on Windows, SDL expects pixels
        pygame.key.set_text_input_rect([round(number / density) for number in caret])

    def _fit_to_desktop(self, requested_size: tuple[int, int]) -> None:
        """Centre the window, with `requested_size` clamped to the minimum and to the desktop."""
        desktop = pygame.Vector2(pygame.display.get_desktop_sizes()[0])
        if system.WINDOWS:  # on Windows, SDL reports the desktop's size in pixels
            desktop /= self.density
        available = [round(side) for side in desktop - _DESKTOP_MARGIN]
        self.native.minimum_size = list(map(min, MINIMUM_WINDOW, available))
        self.native.size = list(map(min, map(max, requested_size, MINIMUM_WINDOW), available))
        self.native.position = pygame.WINDOWPOS_CENTERED


def _open_display() -> bool:
    if sys.platform == "linux" and not _DISPLAY_VARIABLES & os.environ.keys():
        return False  # initialising would make Wayland's library print its own error
    try:
        pygame.display.init()
    except pygame.error:
        return False
    # SDL falls back to headless drivers.
    invisible = pygame.display.get_driver() in ("offscreen", "dummy")
    return not invisible or "SDL_VIDEODRIVER" in os.environ
