"""Clew: load, generate and solve mazes. Importing this loads neither pygame nor Numba."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from game.runtime.notebook import NotebookDisplay

if TYPE_CHECKING:
    from game.commands.window import play, watch
    from game.formats import load
    from game.generators import generate
    from game.maze import Maze
    from game.runtime.errors import MazeError
    from game.search import Result, solve

__all__ = ["Maze", "MazeError", "Result", "generate", "load", "play", "solve", "watch"]

# Each is imported at its first use, so that a command pays only for what it needs.
_EXPORT_MODULES = {
    "Maze": "maze",
    "MazeError": "runtime.errors",
    "Result": "search",
    "generate": "generators",
    "load": "formats",
    "play": "commands.window",
    "solve": "search",
    "watch": "commands.window",
}
_MODULES = ("export", "formats", "generators", "maze", "search")


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"{__name__}.{name}")
    if name not in _EXPORT_MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_EXPORT_MODULES[name]}"), name)


def _render_in_notebook(value: "Maze | Result") -> dict[str, str]:
    from game.formats.printing.notebook import create_mime_bundle
    from game.maze import Maze

    if isinstance(value, Maze):
        return create_mime_bundle(value)
    return create_mime_bundle(value.maze, value)


NotebookDisplay.register(_render_in_notebook)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, *_MODULES})
