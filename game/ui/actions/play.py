"""The play scene's actions."""

from game.runtime.i18n import N_
from game.ui.actions.base import Action, ActionSpec


class PlayAction(Action):
    DASH = ActionSpec(N_("Run to the next junction"), "shift pad:rt")
    # A maze with a minotaur has no diagonals, so these two can have the keys beside W.
    WAIT = ActionSpec(N_("Wait a turn"), "@e . [5] pad:a")
    LOOK_AHEAD = ActionSpec(N_("Tap or hold to see the minotaur's reply"), "@q pad:r_left")
    HINT = ActionSpec(N_("Hint"), "h pad:y")
    SHORTEST = ActionSpec(N_("Shortest path (BFS)"), "b pad:lb")
    DEPTH_FIRST = ActionSpec(N_("DFS path"), "f pad:rb")
    AUTO_SOLVE = ActionSpec(N_("Auto-solve"), "space pad:lt")
    # Where Z walks diagonally, that binding has precedence.
    UNDO = ActionSpec(N_("Undo"), "u z ctrl+z pad:x", repeats=True)
    REDO = ActionSpec(N_("Redo"), "ctrl+y ctrl+shift+z pad:r_right", repeats=True)
    RESCUE = ActionSpec(N_("Undo to the last winnable move"), "backspace pad:ls")
    RESTART = ActionSpec(N_("Restart"), "r")
    FLAG = ActionSpec(N_("Drop or lift a flag"), "x pad:a")
    GHOST = ActionSpec(N_("Race the ghost"), "g")
    WATCH = ActionSpec(N_("Watch the search"), "tab")
    EDIT = ActionSpec(N_("Edit this maze"), "f2")
    ZOOM_IN = ActionSpec(N_("Zoom in"), "= + shift+= [+] pad:r_up", repeats=True)
    ZOOM_OUT = ActionSpec(N_("Zoom out"), "- [-] pad:r_down", repeats=True)
    OVERVIEW = ActionSpec(N_("Whole maze or close up"), "0 pad:rs")
    NEXT = ActionSpec(N_("Next level"), "return enter")
    NEW_MAZE = ActionSpec(N_("New maze"), "n")
    REPLAY = ActionSpec(N_("Replay"), "p")
    SHARE = ActionSpec(N_("Copy the result and share code"), "ctrl+c")
    COPY_MOVES = ActionSpec(N_("Copy the moves"), "ctrl+shift+c")
