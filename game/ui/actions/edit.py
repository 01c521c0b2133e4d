"""The edit scene's actions. The tools' keys are those of the Tiled map editor."""

from game.runtime.i18n import N_
from game.ui.actions.base import Action, ActionSpec


class EditAction(Action):
    APPLY = ActionSpec(N_("Use the tool at the cursor"), "return enter pad:a", accepts_shift=True)
    ERASE = ActionSpec(N_("Erase the selection or the tile"), "delete backspace pad:x")
    TRY = ActionSpec(N_("Try the level"), "t f5 f2 pad:y")
    TRY_HERE = ActionSpec(N_("Try it from the pointer"), "shift+t shift+f5")

    BRUSH = ActionSpec(N_("Brush"), "b")
    ERASER = ActionSpec(N_("Eraser"), "e")
    LINE = ActionSpec(N_("Line"), "l")
    RECTANGLE = ActionSpec(N_("Rectangle"), "p")
    FILL = ActionSpec(N_("Fill"), "f")
    PICKER = ActionSpec(N_("Picker"), "i")
    SELECT = ActionSpec(N_("Select"), "r")
    MIRROR = ActionSpec(N_("Mirror symmetry"), "m")

    # Each is named after a family in the table of tiles. The palette keeps their order.
    WALL = ActionSpec(N_("Wall"), "1")
    FLOOR = ActionSpec(N_("Floor"), "2")
    ENTRY = ActionSpec(N_("Entry"), "3")
    EXIT = ActionSpec(N_("Exit"), "4")
    GEM = ActionSpec(N_("Gem"), "5")
    KEY = ActionSpec(N_("Next key"), "6")
    DOOR = ActionSpec(N_("Next door"), "7")
    PORTAL = ActionSpec(N_("Portal"), "8")
    ONE_WAY = ActionSpec(N_("Next one-way"), "9")
    ICE = ActionSpec(N_("Ice"), "0")
    LEVER = ActionSpec(N_("Lever"), "v")
    GATE = ActionSpec(N_("Next gate"), "a")
    MUD = ActionSpec(N_("Mud"), "w")
    MINOTAUR = ActionSpec(N_("Minotaur"), "c")
    PLATE = ActionSpec(N_("Plate"), "k")
    BARS = ActionSpec(N_("Bars"), ";")
    CRATE = ActionSpec(N_("Crate"), "q")
    SCISSORS = ActionSpec(N_("Scissors"), ",")

    UNDO = ActionSpec(N_("Undo"), "ctrl+z u pad:lb", repeats=True)
    REDO = ActionSpec(N_("Redo"), "ctrl+y ctrl+shift+z pad:rb", repeats=True)
    SELECT_ALL = ActionSpec(N_("Select all"), "ctrl+a")
    CUT = ActionSpec(N_("Cut"), "ctrl+x")
    COPY = ActionSpec(N_("Copy"), "ctrl+c")
    FLIP_ACROSS = ActionSpec(N_("Flip left to right"), "x")
    FLIP_DOWN = ActionSpec(N_("Flip top to bottom"), "y")
    CLOCKWISE = ActionSpec(N_("Turn clockwise"), "z")
    ANTICLOCKWISE = ActionSpec(N_("Turn anticlockwise"), "shift+z")

    GENERATE = ActionSpec(N_("Generate a maze"), "g")
    RESIZE = ActionSpec(N_("Resize"), "ctrl+r")
    DETAILS = ActionSpec(N_("Title, author and rules"), "d")

    OPEN_WALLS = ActionSpec(N_("Open the marked walls"), "o")
    NEXT_FINDING = ActionSpec(N_("Show the next finding"), "n")
    PATH = ActionSpec(N_("Shortest path"), "s")
    GEM_ROUTE = ActionSpec(N_("All-gems route"), "j")
    HEAT = ActionSpec(N_("Heat map"), "h")

    EDIT_MAP = ActionSpec(N_("Show what the brush would do"), "tab pad:ls")
    HARDER = ActionSpec(N_("Make harder"), "shift+h pad:r_up")
    SIMPLIFY = ActionSpec(N_("Simplify"), "shift+s pad:r_down")
    LOCK = ActionSpec(N_("Lock tiles against suggestions"), "shift+l pad:r_left")
    STEP = ActionSpec(N_("Step through the solution"), ". pad:r_right")
    FIX_SHORTCUT = ActionSpec(N_("Remove the shortcut"), "shift+o")

    PAN = ActionSpec(N_("Pan with the mouse (hold)"), "space")
    ZOOM_IN = ActionSpec(N_("Zoom in"), "= + [+] pad:rt", repeats=True)
    ZOOM_OUT = ActionSpec(N_("Zoom out"), "- [-] pad:lt", repeats=True)
    FIT = ActionSpec(N_("Show the whole maze"), "home ctrl+0 pad:rs")

    MENU = ActionSpec(N_("File"), "/")
    NEW = ActionSpec(N_("New level"), "ctrl+n")
    OPEN = ActionSpec(N_("Open"), "ctrl+o")
    SAVE = ActionSpec(N_("Save"), "ctrl+s")
    SAVE_AS = ActionSpec(N_("Save as"), "ctrl+shift+s")
    EXPORT = ActionSpec(N_("Export"), "ctrl+e")
    SHARE = ActionSpec(N_("Copy the share code"), "ctrl+shift+c")
