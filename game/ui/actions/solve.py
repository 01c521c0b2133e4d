"""The actions of the solve scene. Watching a maze being carved shares the first group."""

from game.runtime.i18n import N_
from game.ui.actions.base import Action, Default


class ReplayAction(Action):
    PLAY = Default(N_("Play or pause"), "space pad:x")
    FORWARD = Default(N_("Step forwards"), "right . page_down pad:rb pad:right", repeats=True)
    BACKWARD = Default(N_("Step backwards"), "left , page_up pad:lb pad:left", repeats=True)
    START = Default(N_("Jump to the start"), "home")
    END = Default(N_("Jump to the end"), "end")
    FASTER = Default(N_("Faster"), "up ] pad:up")
    SLOWER = Default(N_("Slower"), "down [ pad:down")
    ZOOM_IN = Default(N_("Zoom in"), "= + [+] pad:rt", repeats=True)
    ZOOM_OUT = Default(N_("Zoom out"), "- [-] pad:lt", repeats=True)
    FIT = Default(N_("Show the whole maze"), "0")
    POINT = Default(N_("Show the cursor, or click where it is"), "return enter pad:a")
    NEW_MAZE = Default(N_("Another maze"), "n")
    CARVE = Default(N_("Watch a maze being carved"), "g")
    SAVE_PICTURE = Default(N_("Save a picture (PNG)"), "ctrl+s")
    SAVE_ANIMATION = Default(N_("Save an animation (GIF)"), "ctrl+g")
    MORE = Default(N_("More"), "/ pad:y")


class SolveAction(Action):
    DFS = Default(N_("Show or hide depth-first search"), "1")
    BFS = Default(N_("Show or hide breadth-first search"), "2")
    ASTAR = Default(N_("Show or hide A*"), "3")
    ENTRY = Default(N_("Place the entry"), "s")
    EXIT = Default(N_("Place the exit"), "e")
    WALL = Default(N_("Toggle walls"), "w")
    TYPE_ENDS = Default(N_("Type the entry and exit"), "t")
    MOVES = Default(N_("Change the move rule"), "m")
    ORDER = Default(N_("Order of directions"), "o")
    HISTORY = Default(N_("Earlier questions"), "h")
    QUIZ = Default(N_("Quiz"), "q")
    NEXT_PATH = Default(N_("Next shortest path"), "p", repeats=True)
    PREVIOUS_PATH = Default(N_("Previous shortest path"), "shift+p", repeats=True)
    COPY_PATH = Default(N_("Copy the path"), "ctrl+c")
    COPY_TABLE = Default(N_("Copy the table of steps"), "ctrl+shift+c")
    COPY_RESULTS = Default(N_("Copy the table of results"), "ctrl+r")
    CHOOSE_MAZE = Default(N_("Choose another kind of maze"), "shift+n")
    LEAVE = Default(N_("Leave the search"), "tab")
    SEARCH_MAZE = Default(N_("Search the carved maze"), "f")
    PLAY_MAZE = Default(N_("Play the carved maze"), "f5")
