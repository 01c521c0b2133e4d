"""The solve scene: searches and generators, replayed forwards and backwards.

- `search_screen`, `carving_screen`: the two screens. `replay/`: their shared base.
- `model/`: the search screen's state. Only `SolveModel` changes it.
- `controls/`: widgets and dialogs, which read the model and call its methods.
- `panels/`: the drawing of a search, from values that it is given.
"""

from game.scenes.routes import Carve, Solve
from game.scenes.solve.carving_screen import CarvingScreen
from game.scenes.solve.search_screen import SearchScreen
from game.ui import Screen, Session


def open_scene(session: Session, route: Solve | Carve) -> Screen:
    if isinstance(route, Carve):
        return CarvingScreen(session, route.recipe)
    return SearchScreen(session, route)
