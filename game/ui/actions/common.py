"""The actions that several screens share."""

from game.maze import Direction
from game.runtime.i18n import N_
from game.ui.actions.base import Action, ActionSpec


class Common(Action):
    BACK = ActionSpec(N_("Back"), "escape pad:b pad:start")
    HELP = ActionSpec(N_("Help"), "f1 pad:back")  # on a board, FOCUS has that button
    SETTINGS = ActionSpec(N_("Settings"), "f10 ctrl+,")
    FULL_SCREEN = ActionSpec(N_("Full screen"), "f11")
    MUTE = ActionSpec(N_("Mute"), "ctrl+m")
    FOCUS = ActionSpec(N_("Switch between board and buttons"), "f6 pad:back")
    PASTE = ActionSpec(N_("Paste"), "ctrl+v")


class Navigate(Action):
    """Moves the focus among widgets."""

    UP = ActionSpec(N_("Up"), "up pad:up", repeats=True)
    DOWN = ActionSpec(N_("Down"), "down pad:down", repeats=True)
    LEFT = ActionSpec(N_("Left"), "left pad:left", repeats=True)
    RIGHT = ActionSpec(N_("Right"), "right pad:right", repeats=True)
    NEXT = ActionSpec(N_("Next control"), "tab pad:rb", repeats=True)
    PREVIOUS = ActionSpec(N_("Previous control"), "shift+tab pad:lb", repeats=True)
    ACCEPT = ActionSpec(N_("Choose"), "return enter space pad:a")


class Walk(Action):
    N = ActionSpec(N_("Walk up"), "up @w [8] pad:up", accepts_shift=True)
    W = ActionSpec(N_("Walk left"), "left @a [4] pad:left", accepts_shift=True)
    S = ActionSpec(N_("Walk down"), "down @s [2] pad:down", accepts_shift=True)
    E = ActionSpec(N_("Walk right"), "right @d [6] pad:right", accepts_shift=True)
    NW = ActionSpec(N_("Walk up and left"), "@q [7]", accepts_shift=True)
    NE = ActionSpec(N_("Walk up and right"), "@e [9]", accepts_shift=True)
    SW = ActionSpec(N_("Walk down and left"), "@z [1]", accepts_shift=True)
    SE = ActionSpec(N_("Walk down and right"), "@c [3]", accepts_shift=True)

    @property
    def direction(self) -> Direction:
        return Direction[self.name]


class Cursor(Action):
    """Moves a cursor over the board, for those without a mouse."""

    N = ActionSpec(N_("Cursor up"), "up pad:up", repeats=True, accepts_shift=True)
    W = ActionSpec(N_("Cursor left"), "left pad:left", repeats=True, accepts_shift=True)
    S = ActionSpec(N_("Cursor down"), "down pad:down", repeats=True, accepts_shift=True)
    E = ActionSpec(N_("Cursor right"), "right pad:right", repeats=True, accepts_shift=True)

    @property
    def direction(self) -> Direction:
        return Direction[self.name]
