"""The screen stack, which applies replies."""

from collections.abc import Callable

from game.ui.dialogs.on_screen_keyboard import OnScreenKeyboard
from game.ui.dispatch import get_focused_field
from game.ui.replies import Close, Leave, Quit, ReplaceScene, Reply, Route, ShowKeyboard
from game.ui.screen import Dialog, Screen


class ScreenStack:
    """Empty when the program should exit. Closing the last scene opens `home`, unless None."""

    def __init__(
        self, open_scene: Callable[[Route], Screen], first: Route, home: Route | None
    ) -> None:
        self.screens: list[Screen] = []
        self._scenes: list[Screen] = []  # the screens that routes opened
        self._open_scene = open_scene
        self._home = home
        self._quit_confirmation: Reply = None  # the latest `confirm_quit` dialog
        self.apply(first)

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def visible(self) -> list[Screen]:
        """The topmost screen that is not a dialog, followed by the top dialog, if any."""
        base = next(screen for screen in self.screens[::-1] if not isinstance(screen, Dialog))
        return [base] if base is self.top else [base, self.top]

    @property
    def title(self) -> str:
        return next((screen.title for screen in self.screens[::-1] if screen.title), "")

    @property
    def music(self) -> str:
        return next((screen.music for screen in self.screens[::-1] if screen.music is not None), "")

    def apply(self, reply: Reply) -> None:
        """Push or pop screens as `reply` specifies. None changes nothing."""
        match reply:
            case Screen():
                self._push(reply)
            case Route():
                while self.screens and isinstance(self.top, Dialog):
                    self._pop()
                self._scenes.append(self._open_scene(reply))
                self._push(self._scenes[-1])
            case ReplaceScene(route):
                self._pop_scene()
                self.apply(route)
            case Close(then):
                self._pop()
                self._resume()
                self.apply(then() if then else None)
            case Leave():
                self._pop_scene()
                self._resume()
            case Quit():
                self._quit()
            case ShowKeyboard() if field := get_focused_field(self.top):
                self.apply(OnScreenKeyboard(self.top.session, field))

    def _quit(self) -> None:
        if self._quit_confirmation in self.screens:  # still open
            return
        for screen in self.screens[::-1]:
            if confirmation := screen.confirm_quit():
                self._quit_confirmation = confirmation
                self.apply(confirmation)
                return
        while self.screens:
            self._pop()

    def _push(self, screen: Screen) -> None:
        if self.screens:
            self.top.on_cover()
        self.screens.append(screen)

    def _resume(self) -> None:
        if self.screens:
            self.top.on_resume()
        else:
            self.apply(self._home)

    def _pop_scene(self) -> None:
        scene = self._scenes[-1]
        while scene in self.screens:
            self._pop()

    def _pop(self) -> None:
        screen = self.screens.pop()
        if screen in self._scenes:
            self._scenes.remove(screen)
        screen.on_close()
