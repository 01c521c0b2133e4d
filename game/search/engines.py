"""The registry of engines. The command line, Python and the solve scene all read it."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.search.best_first import search_a_star, search_dijkstra, search_greedy
from game.search.breadth_first import search_bfs
from game.search.depth_first import search_dfs, search_dfs_push_all
from game.search.record import SearchRecord, SearchTask

# The engines that other code needs for their guarantees: the textbook's path, the fewest steps,
# and the least length.
DFS, BFS, A_STAR = "dfs", "bfs", "astar"
DEFAULT_ENGINES = (DFS, BFS)  # compared when the user names none


class Engine(NamedTuple):
    name: str  # as typed on the command line
    display_name: str  # before translation
    structure: Literal["stack", "queue", "open set"]
    run: Callable[[SearchTask], SearchRecord]
    variant_of: str | None = None  # the main engine under which it is listed

    @property
    def label(self) -> str:
        return _(self.display_name)


ENGINES = {
    engine.name: engine
    for engine in (
        Engine(DFS, "DFS", "stack", search_dfs),
        Engine(BFS, "BFS", "queue", search_bfs),
        Engine(A_STAR, "A*", "open set", search_a_star),
        Engine("dfs-unmark", N_("DFS (unmark)"), "stack", partial(search_dfs, unmark=True), DFS),
        Engine("dfs-push-all", N_("DFS (push all)"), "stack", search_dfs_push_all, DFS),
        Engine(
            "bfs-late", N_("BFS (late test)"), "queue", partial(search_bfs, late_test=True), BFS
        ),
        Engine("dijkstra", "Dijkstra", "open set", search_dijkstra, A_STAR),
        Engine("greedy", N_("Greedy"), "open set", search_greedy, A_STAR),
    )
}
MAIN_ENGINES = tuple(name for name, engine in ENGINES.items() if engine.variant_of is None)


def get_engine(name: str) -> Engine:
    if name not in ENGINES:
        message = _("{engine} is not an engine. Use one of: {known}.")
        raise MazeError(message.format(engine=repr(name), known=", ".join(ENGINES)))
    return ENGINES[name]
