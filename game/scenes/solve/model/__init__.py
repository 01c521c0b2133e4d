"""The state of the search screen.

- `solve_model`: the object that owns it. Start here.
- `outcome`: a requested setup, and the job that turns it into panels.
- `path_browser`: the selection among the maze's paths.
"""

from game.scenes.solve.model.outcome import SearchOutcome, SearchSetup
from game.scenes.solve.model.path_browser import create_path_layer
from game.scenes.solve.model.solve_model import SolveModel

__all__ = ["SearchOutcome", "SearchSetup", "SolveModel", "create_path_layer"]
