"""Compiles kernels ahead of use, so that no frame blocks on the compiler. Call these in a job."""

from game.gameplay.run.move_sequence import MoveSequence
from game.gameplay.run.run import Run
from game.maze import Direction, Maze
from game.runtime import jit
from game.search import find_shortest_path, search
from game.search.engines import DFS

_MAZE = Maze.from_text("S.E", fog=1)


def precompile_kernels() -> None:
    """Compile the kernels of hints, drawn paths and auto-solve, in order of priority."""
    if jit.has_compiler():
        with jit.force_mode("compiled"):
            MoveSequence.from_result(find_shortest_path(_MAZE))
            Run(_MAZE).move(Direction.E)
            search(_MAZE, DFS)


def precompile_for_path(path: MoveSequence) -> None:
    """Compile the kernels that follow `path`, if it is long enough to trigger compilation."""
    if path.steps * max(path.maze.fog, 1) >= jit.MIN_COMPILED_WORK * 10:
        with jit.force_mode("compiled"):
            Run(_MAZE).move(Direction.E)
