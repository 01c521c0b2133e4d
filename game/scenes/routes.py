"""Routes: the navigation targets that a screen can return. The app maps each to its scene."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from game.editing.recovery import OrphanedDraft
from game.formats.pack import Pack
from game.gameplay.arcade.saved import SavedArcade
from game.gameplay.run.move_sequence import MoveSequence
from game.gameplay.run.run import Run
from game.gameplay.saves.saved_runs import Origin, SavedRun
from game.generators import Recipe
from game.maze import Blueprint, Direction, Maze
from game.search.engines import DEFAULT_ENGINES
from game.teaching.marking.answers import Answer
from game.teaching.marking.mark import Convention
from game.teaching.solvers.solver import Solver
from game.ui.replies import Route


class Menu(Route):
    pass


@dataclass(frozen=True)
class Play(Route):
    maze: Maze
    path: Path | None = None  # the file that it came from
    recipe: Recipe | None = None  # the generator parameters, for generating a similar maze
    trial: bool = False  # editor test run: records nothing, and returns to the editor
    from_python: bool = False  # Esc returns to the calling program instead of pausing
    on_start: Callable[[Run], None] | None = None  # called in a job, before the run is shown


@dataclass(frozen=True)
class Resume(Route):
    """Resume a saved run."""

    run: SavedRun | None = None  # None is the latest


@dataclass(frozen=True)
class Replay(Route):
    """Show the moves of `route`, which starts at its maze's entry."""

    route: MoveSequence
    origin: Origin = field(default_factory=Origin)


@dataclass(frozen=True)
class Daily(Route):
    day: date | None = None  # None is today


@dataclass(frozen=True)
class OpenPack(Route):
    """Install a pack and list its levels."""

    source: Path  # a zip file or a directory


@dataclass(frozen=True)
class Ending(Route):
    """Show the ending of a world or pack. The last world's ending is the finale."""

    pack: Pack


@dataclass(frozen=True)
class Arcade(Route):
    first: int = 1  # number of the first maze
    saved: SavedArcade | None = None  # a saved run to resume; None starts a new one
    day: date | None = None  # starts the daily run of this date
    replay: bool = False  # plays `saved` back instead of resuming it


@dataclass(frozen=True)
class Edit(Route):
    level: Blueprint | Maze | None = None  # None starts a new one
    path: Path | None = None  # the source file, or the file to save to
    recovered: OrphanedDraft | None = None


@dataclass(frozen=True)
class Solve(Route):
    maze: Maze
    recipe: Recipe | None = None
    engines: tuple[str, ...] = DEFAULT_ENGINES
    order: tuple[Direction, ...] | None = None
    solver: Solver | None = None  # a student's code, to run and show beside the engines
    answer: Answer | None = None  # a student's answer, to mark and overlay on the maze
    convention: Convention = Convention()  # noqa: RUF009 (it is a tuple)
    world: str = ""  # the scenery, if the maze names none


@dataclass(frozen=True)
class Carve(Route):
    """Animate the generation of a maze."""

    recipe: Recipe


def create_level_route(level: Maze | Blueprint, path: Path | None) -> Play | Edit:
    """Return `Play` for a `Maze`, or `Edit` for an unfinished `Blueprint`."""
    return Play(level, path) if isinstance(level, Maze) else Edit(level, path)


_SCENES = {
    "menu": (Menu, OpenPack, Ending),
    "play": (Play, Resume, Replay, Daily, Arcade),
    "edit": (Edit,),
    "solve": (Solve, Carve),
}


def get_scene_name(route: Route) -> str:
    """Return the name of the package under `game.scenes` that handles `route`."""
    return next(name for name, routes in _SCENES.items() if isinstance(route, routes))
