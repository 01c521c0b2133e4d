"""`clew`, `clew play`, `clew edit` and `clew watch`: the commands that open the window.

`game.play` and `game.watch` do the same from Python.
"""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from game.commands import EXIT_SUCCESS
from game.commands.arguments import add_maze_arguments, get_read_options, read_maze, run_reader
from game.commands.class_options import (
    add_convention_options,
    add_engine_option,
    add_order_option,
    get_convention,
    get_direction_order,
)
from game.commands.terminal import print_message
from game.formats import load_draft
from game.formats.native import share
from game.formats.pack import is_pack, read_pack
from game.gameplay.campaign import find_pack_world
from game.maze import Blueprint, Direction, Maze
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line
from game.runtime.user_files import write_atomically
from game.search.engines import BFS, DEFAULT_ENGINES, get_engine
from game.search.order import parse_order
from game.teaching.marking.answers import Answer, read_answer, read_answer_text
from game.teaching.marking.mark import Convention
from game.teaching.solvers import CHILD_ENVIRONMENT_VARIABLE
from game.teaching.solvers.solver import STARTER_SOURCE, Solver

_MAX_SEARCHES = 3


def configure(parser: ArgumentParser) -> None:
    add_maze_arguments(parser, nargs="?" if parser.prog.endswith("edit") else None)
    if parser.prog.endswith("watch"):
        add = parser.add_argument
        add(
            "--solver",
            metavar="FILE.py",
            help=_("run your own solve(maze), with no sandbox; a new file gets a starter"),
        )
        add("--answer", metavar="FILE", help=_("mark a path or a visiting order, and show it"))
        add_engine_option(parser)
        add_order_option(parser)
        add_convention_options(parser)


def play(maze: Maze) -> None:
    """Play `maze` in a window, and return when the window is closed."""
    _check_maze(maze)
    _open_window(lambda routes: routes.Play(maze, from_python=True), menu=False)


def watch(
    maze: Maze,
    solver: Callable[[Maze], Any] | str | os.PathLike[str] | None = None,
    *,
    engines: str | Iterable[str] | None = None,
    order: str | None = None,
    answer: str | None = None,
) -> None:
    """Show searches of `maze` in a window, and return when the window is closed.

    `solver` is a `solve(maze)` function, or a file that defines one. `engines` names built-in
    searches, `order` is the direction order, and `answer` is a path or visiting order to mark.
    """
    _check_maze(maze)
    parsed_answer = (
        None if answer is None else read_answer(str(answer), diagonals=maze.moves != "4")
    )
    directions = None if order is None else parse_order(order, maze.moves)
    _open_solve_scene(
        maze,
        None if solver is None else Solver.from_source(solver),
        engines,
        directions,
        parsed_answer,
        Convention(),
        menu=False,
    )


def run(options: Namespace) -> int:
    """Open the window at the scene for `options.command`. Bad input is reported before it opens."""
    if options.command is None:
        _open_window(lambda routes: routes.Menu())
    elif options.command == "edit":
        level, path = _load_for_editing(options)
        _open_window(lambda routes: routes.Edit(level, path))
    elif options.command == "watch":
        maze = read_maze(options).maze
        _open_solve_scene(
            maze,
            answer=None if options.answer is None else _load_answer(options.answer, maze),
            solver=None if options.solver is None else _load_or_create_solver(options.solver),
            engines=options.engine,
            order=get_direction_order(options, maze, options.maze),
            convention=get_convention(options),
            path=_resolve_source_path(options.maze),
        )
    elif is_pack(options.maze):
        run_reader(options.maze, lambda: read_pack(options.maze).load_mazes())
        _open_window(lambda routes: routes.OpenPack(Path(options.maze)))
    else:
        maze = read_maze(options).maze
        _open_window(lambda routes: routes.Play(maze, _resolve_source_path(options.maze)))
    return EXIT_SUCCESS


def _open_solve_scene(
    maze: Maze,
    solver: Solver | None,
    engines: str | Iterable[str] | None,
    order: tuple[Direction, ...] | None,
    answer: Answer | None,
    convention: Convention,
    path: Path | None = None,
    menu: bool = True,
) -> None:
    """Open the window on `solver` and `engines` searching `maze` in the direction `order`.

    `answer` is marked under `convention`. `path` is the maze's file, which selects its pack's
    world. With `menu` false, leaving the scene closes the window.
    """
    requested = [engines] if isinstance(engines, str) else list(engines or ())
    defaults = [BFS] if solver else list(DEFAULT_ENGINES)
    names = tuple(dict.fromkeys(get_engine(name).name for name in requested or defaults))
    if (count := len(names) + bool(solver)) > _MAX_SEARCHES:
        message = _("At most {limit} searches fit side by side; got {count}. Omit an --engine.")
        raise MazeError(message.format(limit=_MAX_SEARCHES, count=count))
    world = find_pack_world(path)
    _open_window(
        lambda routes: routes.Solve(maze, None, names, order, solver, answer, convention, world),
        menu,
    )


def _open_window(route: Callable[[ModuleType], Any], menu: bool = True) -> None:
    """Run the app at `route(routes)`.

    The `routes` module is passed in because importing it loads pygame.
    """
    # A solver file that calls `game.watch` must not open a window when it is run as a solver.
    if os.environ.get(CHILD_ENVIRONMENT_VARIABLE):
        return
    _check_pygame()
    from game import app
    from game.scenes import routes

    app.run(route(routes), menu)


def _check_maze(maze: object) -> None:
    if not isinstance(maze, Maze):
        raise MazeError(
            _("maze must be a Maze; got {type}. Use load, generate or Maze.from_matrix.").format(
                type=type(maze).__name__
            )
        )


def _load_answer(name: str, maze: Maze) -> Answer:
    try:
        return read_answer(read_answer_text(name), diagonals=maze.moves != "4")
    except MazeError as error:
        raise MazeError(f"{to_single_line(name)}: {error}") from error


def _load_or_create_solver(name: str) -> Solver:
    """Return the solver in the file `name`. A missing `.py` file is created with starter code."""
    if Path(name).suffix == ".py" and not os.path.lexists(name):
        write_atomically(Path(name), STARTER_SOURCE.encode())
        print_message(
            _("Created {name} with starter code. Clew runs it again each time you save it.").format(
                name=name
            )
        )
    return Solver.from_source(name)


def _resolve_source_path(source: str) -> Path | None:
    is_file = os.path.isfile(source)  # noqa: PTH113 (Path raises on a long share code)
    return Path(source).resolve() if is_file and source != "-" else None


def _load_for_editing(options: Namespace) -> tuple[Blueprint | Maze | None, Path | None]:
    """Return the level `options.maze`, playable or not, and its path.

    A new file's level is None.
    """
    source = options.maze
    if source is None:
        return None, None
    absent = source not in ("-", "") and not share.is_code(source) and not os.path.lexists(source)
    if absent and Path(source).suffix.lower() in ("", ".toml"):
        source = source if Path(source).suffix else f"{source}.toml"
        if not os.path.lexists(source) and Path(source).parent.is_dir():
            return None, Path(source).resolve()
    level = run_reader(source, lambda: load_draft(source, **get_read_options(options)))
    return level, _resolve_source_path(source)


def _check_pygame() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    with suppress(ImportError):
        import pygame

        if getattr(pygame, "IS_CE", False):
            return
    raise MazeError(
        _(
            "The window needs pygame-ce, which pygame overwrites. Run: "
            "pip uninstall -y pygame pygame-ce, and then: pip install pygame-ce"
        )
    )
