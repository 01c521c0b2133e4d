"""The search engines. To see the textbook's stack and queue, read the first two modules.

- `depth_first`: a stack. `breadth_first`: a queue. `best_first`: A*, Dijkstra and greedy.
- `tuning`, `priority_queue`, `buffers`: the optimisations. `heuristic`: the h of A*.
- `engines`: the registry. `solving`: runs an engine. `order`: the order of directions.
- `record`: an engine's input and output. `events`: the same output, step by step.
- `result`: the path and its metrics. `straightest`: the shortest path that a player is shown.
"""

from game.search.engines import DEFAULT_ENGINES, ENGINES, MAIN_ENGINES, Engine
from game.search.result import Result
from game.search.solving import search, solve
from game.search.straightest import find_shortest_path

__all__ = [
    "DEFAULT_ENGINES",
    "ENGINES",
    "MAIN_ENGINES",
    "Engine",
    "Result",
    "find_shortest_path",
    "search",
    "solve",
]
