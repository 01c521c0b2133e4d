"""The drawing of a search, from values that are passed in. Exported images use the same code.

- `search_panels`: one panel for each search, divided by `layout`. Start here.
- `search_board`: the maze and its marks. `marked_path`: a student's answer on it.
- `frontier_view`: the stack, queue or open set. `explanation`: the sentence, code and legend.
- `results`: the final table. `banner`: the message above the boards.
"""

from game.scenes.solve.panels.results import PathDialog
from game.scenes.solve.panels.search_board import BoardContext
from game.scenes.solve.panels.search_panels import PanelExtras

__all__ = ["BoardContext", "PanelExtras", "PathDialog"]
