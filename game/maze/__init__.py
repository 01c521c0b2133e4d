"""The maze and its rules.

- `maze`, `blueprint`: a playable maze, and a level as it is drawn, which may be unfinished.
- `tiles`: the table of tiles. `directions`: positions, directions and the 4- and 8-way rules.
- `move`: the move rule, on integers. `state`: a state and a move as Python values.
- `board`: converts between the two. `state_table`: the record layout and the table of states.
- `limits`: how large a maze may be. `matrix`, `ends`, `masks`: building a maze from an array.
"""

from game.maze.blueprint import Blueprint
from game.maze.board import Board
from game.maze.directions import COMPASS, MOVE_RULES, Direction, FloatPosition, Position
from game.maze.limits import TooManyStatesError
from game.maze.maze import Maze
from game.maze.state import DerivedState, Move, Outcome, State

__all__ = [
    "COMPASS",
    "MOVE_RULES",
    "Blueprint",
    "Board",
    "DerivedState",
    "Direction",
    "FloatPosition",
    "Maze",
    "Move",
    "Outcome",
    "Position",
    "State",
    "TooManyStatesError",
]
