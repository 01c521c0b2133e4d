"""The base classes of every scene, page and dialog."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from game.runtime.i18n import _
from game.ui.actions import Action, Common
from game.ui.replies import Close, Command, Destination, Reply
from game.ui.screen_job import ScreenJob
from game.ui.session import Session
from game.ui.widgets.area import Area
from game.ui.widgets.canvas import DrawCache, Scroll
from game.ui.widgets.focus import Focus
from game.ui.widgets.widgets import Ui
from game.view.style import IDLE_RATE


@dataclass(frozen=True)
class PointerEvent:
    """A mouse event that no widget consumed. Every `down` is followed by an `up`."""

    kind: Literal["down", "move", "up", "wheel"]
    position: tuple[int, int]  # in pixels
    button: int = 0  # pygame.BUTTON_*; in a move, the one that is held
    delta: tuple[int, int] = (0, 0)
    wheel: float = 0.0  # notches, positive away from the user


class Screen(Destination, ABC):
    """A scene, page or dialog. Only the top screen receives input and updates."""

    has_board = False  # if so, arrows go to the commands until a widget is focused
    animating = True  # whether it can change without input
    idle_rate = IDLE_RATE  # frames per second of its idle animations; a multiple of `IDLE_RATE`
    help_tiles = b""  # the tiles that the help explains
    help_pen_size = 0  # if set, the help also explains the `pen` rule

    def __init__(self, session: Session) -> None:
        self.session = session
        self.focus = Focus(self.has_board)
        self.draw_cache = DrawCache()
        self.job = ScreenJob()
        self.scroll = Scroll()  # for the screen's main list, if it has one

    @property
    def title(self) -> str:
        """The window title without the game's name. "" inherits that of the screen below."""
        return ""

    @property
    def music(self) -> str | None:
        """The track: "title", "chase" or a world. "" is silence; None inherits from below."""
        return None

    def get_commands(self) -> dict[Action, Command]:
        """Return the current command of each active action. The help lists these actions."""
        return {Common.BACK: Close}

    @abstractmethod
    def draw(self, ui: Ui, area: Area) -> None:
        """Draw the frame and declare its widgets. This may run several times between updates."""

    def update(self, seconds: float) -> Reply:
        """Advance by `seconds`. An override that uses `job` must call this."""
        return self.job.run_callback()

    def on_pointer(self, pointer: PointerEvent) -> Reply:
        return None

    def on_drop(self, path: Path) -> Reply:
        return None

    def on_input(self, names: list[str]) -> Reply:
        """Handle a press of the inputs `names` before it is mapped to an action.

        A reply consumes it.
        """
        return None

    def on_focus_lost(self) -> Reply:
        return None

    def on_cover(self) -> None:
        """Handle another screen being pushed on top of this one."""

    def on_resume(self) -> None:
        """Handle this screen becoming the top screen again."""

    def confirm_quit(self) -> Reply:
        """Return a dialog to show before quitting, if any. To proceed, it replies `Quit`."""
        return None

    def on_close(self) -> None:
        """Handle removal from the stack. An override that uses `job` must call this."""
        self.job.cancel()

    def save_unsaved_work(self) -> None:
        """Write unsaved work to disk synchronously, because the program is terminating."""


class Dialog(Screen):
    """A panel with a heading, over the dimmed screen below."""

    animating = False
    heading = ""  # untranslated, as the language can change while the dialog is open
    content_size: tuple[float, float]  # in points; for a variable size, override `measure_content`

    def format_heading(self) -> str:
        return _(self.heading)

    def measure_content(self, ui: Ui) -> tuple[float, float]:
        """Return the content's width and height in points. A small window may provide less."""
        return self.content_size

    @abstractmethod
    def draw_content(self, ui: Ui, area: Area) -> None: ...

    def draw(self, ui: Ui, area: Area) -> None:
        width, height = self.measure_content(ui)
        frame = area.inset(12).centre(width + 48, height + 88)
        ui.draw_dimmer()
        ui.draw_panel(frame, outline=ui.theme.outline, radius=16)
        content = frame.inset(24, 20)
        top = content.cut_top(36, gap=12)
        if Common.BACK in self.get_commands():
            ui.draw_button(
                top.cut_right(36), "", Common.BACK, icon="close", flat=True, focusable=False
            )
        top.cut_left(ui.draw_text(top, self.format_heading(), size=22, bold=True))
        below = area.inset(top=(frame.rect.bottom - area.rect.top) / area.scale).inset(8)
        beside = area.inset(left=(frame.rect.right - area.rect.left) / area.scale).inset(8)
        heading_row = top.inset(12, -10, top=-2)
        ui.toast_areas = below, max(beside, heading_row, key=lambda free: free.width)
        self.draw_content(ui, content)
